//! Writes drawings and tables for LaTeX. A file compiles on its own, and can also be `\input` into a slide.

mod picture;
mod table;
mod text;

pub use picture::tikz;
pub use table::latex;

/// Wraps something that fits in a box. Alone, it is cut to its own size. In a document, it shrinks to fit the page.
fn file(packages: &str, body: &str) -> String {
    format!(
        r"% Compile this file on its own, or \input it into a document that has \usepackage{{{packages}}}.
\ifdefined\small \def\faultlineEnd{{\par}}\else
  \documentclass{{article}}\usepackage{{{packages}}}\begin{{document}}
  \def\faultlineEnd{{\end{{document}}}}\def\faultlineAlone{{}}
\fi
\begingroup
\sbox0{{%
{body}}}%
\ifdefined\faultlineAlone
  \sbox0{{\fboxrule=0pt \fbox{{\usebox0}}}}\dimen0=\dimexpr\ht0+\dp0\relax
  \ifdefined\pdfpagewidth \pdfpagewidth=\wd0 \pdfpageheight=\dimen0 \else \pagewidth=\wd0 \pageheight=\dimen0 \fi
  \hoffset=-1in \voffset=-1in \shipout\box0
\else
  \ifdim\wd0>\linewidth \sbox0{{\resizebox{{\linewidth}}{{!}}{{\usebox0}}}}\fi
  \ifdim\dimexpr\ht0+\dp0>0.8\textheight \sbox0{{\resizebox*{{!}}{{0.8\textheight}}{{\usebox0}}}}\fi
  \noindent\makebox[\linewidth]{{\usebox0}}
\fi
\endgroup
\faultlineEnd
"
    )
}

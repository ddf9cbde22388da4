//! Text that TeX prints as it stands, whatever a user has written.

use crate::label::subscript_runs;

/// The signs of the notation, and their names in TeX's mathematics.
const SIGNS: [(char, &str); 19] = [
    ('−', "-"),
    ('×', r"\times"),
    ('≤', r"\le"),
    ('≥', r"\ge"),
    ('≠', r"\ne"),
    ('∧', r"\wedge"),
    ('∨', r"\vee"),
    ('¬', r"\neg"),
    ('⇒', r"\Rightarrow"),
    ('→', r"\rightarrow"),
    ('∀', r"\forall"),
    ('∃', r"\exists"),
    ('∈', r"\in"),
    ('Σ', r"\Sigma"),
    ('Π', r"\Pi"),
    ('·', r"\cdot"),
    ('∞', r"\infty"),
    ('…', r".\!.\!."),
    ('–', r"\mbox{\textrm{--}}"),
];

/// For a typewriter font, in which each of ASCII's signs has its own place. A sign of mathematics takes the width of one
/// letter, as it does in the layout.
pub(super) fn code(text: &str) -> String {
    let run = |(is_low, run): (bool, String)| {
        if is_low { format!(r"\textsubscript{{{run}}}") } else { run.chars().map(character).collect() }
    };
    subscript_runs(text).into_iter().map(run).collect()
}

/// For the document's own font, which has other shapes in the places of many signs.
pub(super) fn prose(text: &str) -> String {
    let character = |c: char| match c {
        '{' | '}' | '%' | '&' | '#' | '$' => format!(r"\{c}"),
        ' ' | '.' | ',' | ':' | ';' | '(' | ')' | '+' | '=' | '/' | '*' => c.to_string(),
        '–' | '−' => "{--}".to_owned(),
        '-' | '\'' => format!("{{{c}}}"),
        _ if c.is_alphanumeric() => character(c),
        _ => format!(r"\texttt{{{}}}", character(c)),
    };
    text.chars().map(character).collect()
}

fn character(c: char) -> String {
    match c {
        _ if c.is_ascii_alphanumeric() || ".,:;()[]+*/=".contains(c) => c.to_string(),
        _ if c.is_whitespace() || c.is_control() => r"\ ".to_owned(),
        // The braces keep a font from joining two signs into one, as it would `--` or `<<`.
        _ if c.is_ascii() => format!(r"{{\char{}}}", u32::from(c)),
        _ if let Some((_, name)) = SIGNS.iter().find(|(sign, _)| *sign == c) => {
            format!(r"\makebox[0.525em]{{${name}$}}")
        }
        'À'..='ÿ' if !"ÐÞðþ÷".contains(c) => c.to_string(),
        // pdfTeX has no shape for most of Unicode, and would stop.
        _ => format!(r"\ifdefined\Umathchar {c}\else U+{:04X}\fi{{}}", u32::from(c)),
    }
}

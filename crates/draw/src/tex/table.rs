//! Tables, as LaTeX.

use super::text::{code, prose};
use faultline_api::table::{Cell, Table};

/// TeX cannot measure a box that is much higher than this many lines.
const MOST_LINES: usize = 600;

/// One file with the tables, one under another.
pub fn latex(tables: &[Table]) -> String {
    let tables: Vec<_> = tables.iter().map(|table| tabular(table, MOST_LINES / tables.len())).collect();
    let column = format!(
        "\\def\\arraystretch{{1.2}}\\begin{{tabular}}{{@{{}}l@{{}}}}\n{}\\end{{tabular}}",
        tables.join("\\\\\\noalign{\\bigskip}\n")
    );
    super::file("graphicx", &column)
}

fn tabular(Table { title, headings, rows, note }: &Table, most_lines: usize) -> String {
    let across = |text: &str| format!("\\multicolumn{{{}}}{{l}}{{{text}}}\\\\\n", headings.len());
    let headings: Vec<_> = headings.iter().map(|heading| format!(r"\textbf{{{}}}", prose(heading))).collect();
    let mut text = format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(headings.len()));
    text += &across(&prose(title));
    text += &format!("\\hline\n{}\\\\\n\\hline\n", headings.join(" & "));
    let (mut lines, is_ruled) = (0, rows.iter().flatten().any(|cell| cell.lines.len() > 1));
    for (index, row) in rows.iter().enumerate() {
        lines += row.iter().map(|cell| cell.lines.len()).max().unwrap_or(0).max(1);
        if lines > most_lines {
            text += &across(&format!(r"\footnotesize {} more rows are left out.", rows.len() - index));
            break;
        }
        text += &format!("{}\\\\\n", row.iter().map(cell).collect::<Vec<_>>().join(" & "));
        if is_ruled || index + 1 == rows.len() {
            text += "\\hline\n";
        }
    }
    if !note.is_empty() {
        text += &across(&format!(r"\footnotesize {}", prose(note)));
    }
    text + "\\end{tabular}"
}

/// Every line is in braces, since a `[` or a `*` after the end of a row would be read as its option.
fn cell(Cell { lines, is_code }: &Cell) -> String {
    let line =
        |line: &String| if *is_code { format!(r"\texttt{{{}}}", code(line)) } else { format!("{{{}}}", prose(line)) };
    match &lines[..] {
        [only] => line(only),
        _ => format!(
            r"\begin{{tabular}}[t]{{@{{}}l@{{}}}}{}\end{{tabular}}",
            lines.iter().map(line).collect::<Vec<_>>().join(r"\\")
        ),
    }
}

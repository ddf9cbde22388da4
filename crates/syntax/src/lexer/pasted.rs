//! What slides and word processors do to code: typographic characters, fences and numbered lines.

use crate::{Diagnostic, Edit, Fix, LineIndex, Span};

/// What a typographic character is called, and what it stands for.
fn lookalike(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => ("curly quotes", "\""),
        '‘' | '’' | '‚' | '‛' | '′' | '´' => ("curly quotes", "'"),
        '\u{A0}' | '\u{2007}' | '\u{202F}' => ("no-break spaces", " "),
        '\u{2000}'..='\u{200A}' | '\u{205F}' | '\u{3000}' => ("typographic spaces", " "),
        '\u{85}' | '\u{2028}' | '\u{2029}' => ("typographic line breaks", "\n"),
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => ("invisible characters", ""),
        '\u{2010}'..='\u{2015}' | '−' => ("long dashes", "-"),
        '≤' => ("mathematical signs", "<="),
        '≥' => ("mathematical signs", ">="),
        '≠' => ("mathematical signs", "!="),
        '×' | '∗' => ("mathematical signs", "*"),
        '÷' => ("mathematical signs", "/"),
        '∧' => ("mathematical signs", "&&"),
        '∨' => ("mathematical signs", "||"),
        '¬' => ("mathematical signs", "!"),
        '⇒' | '⟹' => ("mathematical signs", "==>"),
        '⇔' | '⟺' => ("mathematical signs", "<==>"),
        '；' | '\u{37E}' => ("wide punctuation", ";"),
        '，' => ("wide punctuation", ","),
        '（' => ("wide punctuation", "("),
        '）' => ("wide punctuation", ")"),
        _ => return None,
    })
}

pub(super) fn plain(c: char) -> Option<&'static str> {
    lookalike(c).map(|(_, plain)| plain)
}

/// One message for all the typographic characters in the code, with a cure for them all.
pub(super) fn diagnostic(source: &str, edits: Vec<Edit>) -> Option<Diagnostic> {
    let first = edits.first()?.span;
    let mut names = Vec::new();
    for (name, _) in edits.iter().filter_map(|edit| lookalike(edit.span.text(source).chars().next()?)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let error =
        Diagnostic::error(first, format!("The code has {}, which a compiler cannot read.", names.join(" and ")))
            .with_help("Slides and word processors put them in. Replace them with plain characters.");
    let label = if edits.len() == 1 { "Replace it".into() } else { format!("Replace all {}", edits.len()) };
    Some(Diagnostic { fix: Some(Fix { label, edits }), ..error })
}

/// Recognises code that was copied with the Markdown fence around it.
pub(super) fn fence(source: &str) -> Option<Diagnostic> {
    let text = source.trim_start_matches('\u{FEFF}').trim_start();
    let start = text.starts_with("```").then_some(source.len() - text.len())?;
    let open = start..start + super::line_len(&source[start..], false);
    let close = source[open.end..].trim_end().strip_suffix("```").map(|code| open.end + code.len());
    let marks = [Some(open), close.map(|at| at..at + 3)].into_iter().flatten();
    let edits: Vec<_> = marks.map(|mark| Edit { span: mark.into(), text: String::new() }).collect();
    let error = Diagnostic::error(edits[0].span, "This is a Markdown code fence, and not part of the program.");
    Some(Diagnostic { fix: Some(Fix { label: "Remove the fence".into(), edits }), ..error })
}

/// Recognises a listing that was copied with the numbers in its margin.
pub(super) fn line_numbers(source: &str) -> Option<Diagnostic> {
    source.trim_start().chars().next().filter(char::is_ascii_digit)?;
    let (index, mut edits) = (LineIndex::new(source), Vec::new());
    for line in (1..=index.line_count()).filter_map(|line| index.line_span(line)) {
        let text = line.text(source);
        let numbered = text.trim_start();
        let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.len() < numbered.len() {
            let code = rest.strip_prefix(['.', ':', '|']).unwrap_or(rest);
            let span = Span::new(line.start, line.end - code.len() as u32);
            edits.push(Edit { span, text: String::new() });
        } else if !numbered.is_empty() {
            return None;
        }
    }
    let error = Diagnostic::error(edits.get(1).and(edits.first())?.span, "Every line begins with a line number.")
        .with_help("The numbers were copied along with the code, and are not part of it.");
    Some(Diagnostic { fix: Some(Fix { label: "Remove the line numbers".into(), edits }), ..error })
}

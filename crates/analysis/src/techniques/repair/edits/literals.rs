//! The edits of strings, characters and formats.

use super::shapes::{arguments, is_print, is_text, numbers_at, written_spots};
use super::wording::quoted;
use super::{Edit, MAX_BORROWED, Survey, size};
use crate::services::mutate::{Kind, Mutation, Outline, Spot};
use faultline_syntax::Span;
use faultline_syntax::ast::{Expr, ExprKind};
use indexmap::IndexSet;

/// A literal is respelled with at most this many bytes more.
const MOST_ADDED: usize = 8;
/// This much of what follows a literal must be in the expected text too, to show where its counterpart ends.
const SEQUEL: usize = 2;

pub(super) fn edits(outline: &Outline, survey: &Survey) -> Vec<Edit> {
    let mut edits = Vec::new();
    for spot in written_spots(outline) {
        let typos = [formats(outline, spot), respellings(outline, spot, survey)].concat();
        edits.extend(Edit::each(typos, outline));
        edits.extend(characters(outline, spot));
        if !survey.wrong_outputs.is_empty() {
            let rarer = [spacings(outline, spot), missing_values(outline, spot.expr)].concat();
            edits.extend(rarer.into_iter().map(|change| Edit::sized(size::OPERATOR, change)));
        }
    }
    edits
}

/// The edits that mend a directive for the wrong type, and a `scanf` that waits for literal text.
fn formats(outline: &Outline, spot: &Spot) -> Vec<Mutation> {
    let (ExprKind::String(_), Some(ExprKind::Call { name, .. })) =
        (&spot.expr.kind, spot.parent.map(|call| &call.kind))
    else {
        return Vec::new();
    };
    let text = outline.text(spot.expr.span);
    let swaps = [("%d", "%f"), ("%f", "%d"), ("%f", "%lf"), ("%lf", "%f"), ("%d", "%ld"), ("%c", "%d"), ("%c", " %c")];
    let mut others: Vec<_> = swaps.iter().map(|(from, to)| text.replace(from, to)).collect();
    if name.text.ends_with("scanf") {
        let directive = |rest: &str| rest.find(|c: char| "difucs".contains(c)).map(|end| format!("%{}", &rest[..=end]));
        others.push(format!("\"{}\"", text.split('%').skip(1).filter_map(directive).collect::<Vec<_>>().join(" ")));
    }
    let others = others.into_iter().filter(|other| other != text);
    others.map(|other| outline.mutation(Kind::Text, spot.expr.span, other, spot.expr.span)).collect()
}

/// The expected text in place of a literal that reaches the output, and that no test wants anywhere.
///
/// It is no way to write an answer into the program. So the new text has no digit, unless that is 0 or 1 for a letter which
/// looks like it. It is mostly the old text, or two tests want it. And it is not what another literal says, unless the
/// two differ only in case, or the tests have it often and lack it often.
fn respellings(outline: &Outline, spot: &Spot, survey: &Survey) -> Vec<Mutation> {
    let Some(own) = spelling(spot.expr).filter(|own| !own.is_empty() && !own.contains('%')) else { return Vec::new() };
    if survey.expected_outputs.iter().any(|expected| expected.contains(&own)) {
        return Vec::new();
    }
    let is_one_character = |text: &str| text.chars().count() == 1;
    let is_allowed = |new: &&str| {
        let says_it = |other: &Spot| spelling(other.expr).is_some_and(|it| it.trim() == new.trim());
        let is_anothers = !new.trim().is_empty() && outline.spots.iter().any(says_it);
        let is_look_alike = matches!((&*own, *new), ("O" | "o", "0") | ("l" | "I", "1"));
        let wanting = survey.expected_outputs.iter().filter(|it| it.contains(new)).count();
        let is_common = wanting > 1 && survey.expected_outputs.len() - wanting > 1;
        let [old, lowered] = [&*own, new].map(|text| text.trim().to_lowercase());
        (is_look_alike || !new.contains(|c: char| c.is_ascii_digit() || c == '%'))
            && (wanting > 1 || strsim::normalized_levenshtein(&old, &lowered) > 0.5)
            && (!is_anothers || old == lowered || is_common)
    };
    let wanted = survey.wrong_outputs.iter().flat_map(|(printed, expected)| counterparts(&own, printed, expected));
    let written = |new: &str| match spot.expr.kind {
        ExprKind::Char(_) => is_one_character(new).then(|| format!("'{}'", new.escape_default())),
        _ => Some(quoted(new)),
    };
    let texts: IndexSet<_> = wanted.filter(is_allowed).filter_map(written).collect();
    texts.into_iter().map(|text| outline.mutation(Kind::Text, spot.expr.span, text, spot.expr.span)).collect()
}

fn spelling(expr: &Expr) -> Option<String> {
    match &expr.kind {
        ExprKind::String(bytes) => String::from_utf8(bytes.clone()).ok(),
        ExprKind::Char(code) => char::from_u32(u32::try_from(*code).ok()?).map(String::from),
        _ => None,
    }
}

/// What the expected text may have in place of a literal, if that was printed where the two outputs first differ.
fn counterparts<'e>(literal: &str, printed: &str, expected: &'e str) -> Vec<&'e str> {
    let same = printed.bytes().zip(expected.bytes()).take_while(|(a, b)| a == b).count();
    let mut starts = same.saturating_sub(literal.len())..=same;
    let Some(start) = starts.find(|&start| printed.get(start..).is_some_and(|rest| rest.starts_with(literal))) else {
        return Vec::new();
    };
    let sequel = &printed.as_bytes()[start + literal.len()..];
    let is_followed = |&end: &usize| match &expected.as_bytes()[end..] {
        rest if sequel.is_empty() => rest.is_empty(),
        rest => rest.starts_with(&sequel[..SEQUEL.min(sequel.len())]),
    };
    let ends = (same.max(start + 1)..=expected.len().min(start + literal.len() + MOST_ADDED)).filter(is_followed);
    ends.filter_map(|end| expected.get(start..end)).take(2).collect()
}

/// A character's neighbours and its other case, and the other characters of the program.
fn characters(outline: &Outline, spot: &Spot) -> Vec<Edit> {
    let ExprKind::Char(code) = spot.expr.kind else { return Vec::new() };
    if spot.parent.is_some_and(is_print) && u8::try_from(code).is_ok_and(|it| it.is_ascii_digit()) {
        return Vec::new();
    }
    let near = [code - 1, code + 1, code ^ 0x20].into_iter().filter_map(|it| u8::try_from(it).ok());
    let near = near.filter(u8::is_ascii_alphanumeric).map(|it| format!("'{}'", char::from(it)));
    let others = written_spots(outline).filter(|it| matches!(it.expr.kind, ExprKind::Char(_)));
    let texts: IndexSet<_> = near.chain(others.map(|it| outline.text(it.expr.span).to_owned())).collect();
    let edit = |text| Edit::sized(size::NAME, outline.replacement(Kind::Constant, spot, text));
    texts.into_iter().take(MAX_BORROWED).map(edit).collect()
}

/// Another separator after what is printed, in place of the white space that is around it.
fn spacings<'a>(outline: &Outline<'a>, spot: &Spot<'a>) -> Vec<Mutation> {
    let Some(ExprKind::Call { name, arguments, .. }) = spot.parent.map(|it| &it.kind) else { return Vec::new() };
    let (span, code) = (spot.expr.span, outline.text(spot.expr.span));
    let others = match (&*name.text, spelling(spot.expr)) {
        _ if arguments.first().is_none_or(|first| first.span != span) => Vec::new(),
        ("printf", Some(format)) if format.contains('%') => {
            ["", " ", "\n", " \n"].map(|end| quoted(&format!("{}{end}", format.trim()))).into()
        }
        ("print" | "append", None)
            if !matches!(spot.expr.kind, ExprKind::Binary { .. }) || is_text(outline, spot.expr) =>
        {
            vec![format!("{code} + \" \""), format!("\" \" + {code}")]
        }
        _ => Vec::new(),
    };
    others.into_iter().map(|other| outline.replacement(Kind::Text, spot, other)).collect()
}

/// A value for a directive of `printf` that has none.
fn missing_values(outline: &Outline, call: &Expr) -> Vec<Mutation> {
    let ([format], true) =
        (arguments(call), matches!(&call.kind, ExprKind::Call { name, .. } if name.text == "printf"))
    else {
        return Vec::new();
    };
    let has_directive = spelling(format).is_some_and(|text| text.replace("%%", "").replace("%n", "").contains('%'));
    let names = numbers_at(outline, call.span.start, if has_directive { MAX_BORROWED } else { 0 });
    let end = Span::at(format.span.end);
    names.into_iter().map(|name| outline.mutation(Kind::Term, end, format!(", {name}"), call.span)).collect()
}

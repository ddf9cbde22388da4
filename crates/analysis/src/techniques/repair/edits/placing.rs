//! Where a new statement can go. Each gets a line of its own, and a lone body gets braces.

use super::LINE_BREAK;
use crate::services::mutate::{Kind, Mutation, Outline};
use faultline_syntax::Span;
use faultline_syntax::ast::{Loop, Stmt, StmtKind};

fn insertion(outline: &Outline, offset: u32, text: String) -> Mutation {
    outline.mutation(Kind::Statement, Span::at(offset), text, Span::at(offset))
}

/// The white space at the start of the line that holds an offset.
fn indentation<'a>(outline: &Outline<'a>, offset: u32) -> &'a str {
    let line = outline.lines.line_span(outline.lines.line(offset)).map_or("", |span| outline.text(span));
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The statement must stand in a block.
pub(super) fn before(outline: &Outline, statement: &Stmt, code: &str) -> Vec<Mutation> {
    let start = statement.span.start;
    vec![insertion(outline, start, format!("{code}{LINE_BREAK}{}", indentation(outline, start)))]
}

/// The statement must stand in a block.
pub(super) fn after(outline: &Outline, statement: &Stmt, code: &str) -> Vec<Mutation> {
    let indentation = indentation(outline, statement.span.start);
    vec![insertion(outline, statement.span.end, format!("{LINE_BREAK}{indentation}{code}"))]
}

pub(super) fn at_start(outline: &Outline, body: &Stmt, code: &str) -> Vec<Mutation> {
    match (&body.kind, statements_of(body).first()) {
        (StmtKind::Block(_), Some(first)) => before(outline, first, code),
        _ => braced(outline, body, &format!("{code} "), ""),
    }
}

pub(super) fn at_end(outline: &Outline, body: &Stmt, code: &str) -> Vec<Mutation> {
    match (&body.kind, statements_of(body).last()) {
        (StmtKind::Block(_), Some(last)) => after(outline, last, code),
        _ => braced(outline, body, "", &format!(" {code}")),
    }
}

fn braced(outline: &Outline, body: &Stmt, first: &str, last: &str) -> Vec<Mutation> {
    vec![
        insertion(outline, body.span.start, format!("{{ {first}")),
        insertion(outline, body.span.end, format!("{last} }}")),
    ]
}

/// The statements of a block, or else the lone statement.
pub(super) fn statements_of(body: &Stmt) -> &[Stmt] {
    if let StmtKind::Block(block) = &body.kind { &block.statements } else { std::slice::from_ref(body) }
}

/// Each loop with its statement, and whether that stands in a block.
pub(super) fn loops<'a>(outline: &Outline<'a>) -> impl Iterator<Item = (&'a Loop, &'a Stmt, bool)> {
    outline.statements.iter().filter_map(|&(statement, in_block)| match &statement.kind {
        StmtKind::Loop(repeated) => Some((&**repeated, statement, in_block)),
        _ => None,
    })
}

pub(super) fn is_in_loop(outline: &Outline, code: Span) -> bool {
    loops(outline).any(|(repeated, ..)| repeated.body.span.contains(code))
}

pub(super) fn line_count(outline: &Outline, code: Span) -> u32 {
    1 + outline.lines.line(code.end) - outline.lines.line(code.start)
}

/// Whether no statement can follow this one.
pub(super) fn is_jump(statement: &Stmt) -> bool {
    use StmtKind::{Break, Continue, Goto, Return, Throw};
    matches!(statement.kind, Return(_) | Break(_) | Continue(_) | Throw(_) | Goto(_))
}

pub(super) fn ends_in_jump(body: &Stmt) -> bool {
    statements_of(body).last().is_some_and(is_jump)
}

/// Whether a new jump in some code could skip an assertion: one in a loop around it, or later in its function.
pub(super) fn could_skip_check(outline: &Outline, code: Span) -> bool {
    let outermost = loops(outline).map(|it| it.1.span).find(|it| it.contains(code)).unwrap_or(code);
    outline.functions().any(|it| it.span.contains(code) && outline.has_check(Span::new(outermost.start, it.span.end)))
}

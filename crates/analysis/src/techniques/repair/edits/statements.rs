//! The edits that move, exchange or drop whole statements, or change how they hang together.

use super::placing::{self, could_skip_check, ends_in_jump, is_in_loop, is_jump, line_count, statements_of};
use super::{Edit, size};
use crate::services::mutate::{Kind, Mutation, Outline};
use faultline_syntax::Span;
use faultline_syntax::ast::{Expr, ExprKind, Stmt, StmtKind};

/// The most lines that are dropped or exchanged at once.
const MOST_LINES: u32 = 5;

pub(super) fn edits(outline: &Outline) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (first, second) in outline.pairs() {
        edits.extend(neighbours(outline, first, second));
        edits.extend(moves_in(outline, first, second));
    }
    for &(statement, in_block) in &outline.statements {
        edits.extend(branches(outline, statement, in_block));
        edits.extend(early_return(outline, statement, in_block));
        edits.extend(stray_semicolon(outline, statement, in_block));
        if in_block {
            edits.extend(moves_out(outline, statement));
        }
    }
    edits
}

/// Exchanges two statements in a row, or puts a forgotten `else` or `break` between them.
fn neighbours(outline: &Outline, first: &Stmt, second: &Stmt) -> Vec<Edit> {
    let exchange = || outline.exchange(Kind::Statement, first.span, second.span, first.span);
    let is_movable = |it: &Stmt| matches!(it.kind, StmtKind::Expr(_) | StmtKind::Variables(_) | StmtKind::If { .. });
    let mut edits = Vec::new();
    match (&first.kind, &second.kind) {
        (StmtKind::Expr(_), StmtKind::Case(_)) => {
            let parts = placing::after(outline, first, "break;");
            edits.push(Edit::worded(size::OPERATOR, parts, "add `break;` at the end of the case".to_owned()));
        }
        (StmtKind::Expr(_), StmtKind::Expr(_)) => edits.push(Edit::of(exchange(), outline)),
        (StmtKind::Variables(_), StmtKind::Variables(_) | StmtKind::If { .. }) => {}
        _ if is_movable(first)
            && is_movable(second)
            && line_count(outline, first.span.to(second.span)) <= MOST_LINES =>
        {
            let wording = format!("exchange the statement with that of line {}", outline.lines.line(second.span.start));
            edits.push(Edit::worded(size::TERM, vec![exchange()], wording));
        }
        _ => {}
    }
    if matches!(first.kind, StmtKind::If { otherwise: None, .. }) && !outline.has_check(second.span) {
        let start = Span::at(second.span.start);
        edits.push(Edit::of(outline.mutation(Kind::Branch, start, "else ", start), outline));
    }
    edits
}

/// Drops an `else`, the test of an `if`, or all of an `if`, and makes a loop of one.
fn branches(outline: &Outline, statement: &Stmt, in_block: bool) -> Vec<Edit> {
    let StmtKind::If { branches, otherwise } = &statement.kind else { return Vec::new() };
    let mut edits = Vec::new();
    let nexts = branches.iter().skip(1).map(|it| it.condition.span).chain(otherwise.as_ref().map(|it| it.span));
    for (branch, next) in
        branches.iter().zip(nexts).filter(|(branch, next)| in_block && branch.body.span.end < next.start)
    {
        let between = Span::new(branch.body.span.end, next.start);
        let text = outline.text(between);
        // A comment there could hold the word too.
        if let Some(offset) = text.find("else").filter(|_| !text.contains('/')) {
            let start = between.start + offset as u32;
            let word = Span::new(start, start + "else".len() as u32);
            edits.push(Edit::sized(size::STATEMENT, outline.mutation(Kind::Branch, word, "", word)));
        }
    }
    // The `if` may come from a macro.
    if let ([only], None) = (&branches[..], otherwise)
        && outline.text(statement.span).starts_with("if")
        && statement.span.start < only.condition.span.start
    {
        let head = Span::new(statement.span.start, only.body.span.start);
        let (keyword, test) =
            (Span::new(head.start, head.start + "if".len() as u32), outline.text(only.condition.span));
        let looped = outline.mutation(Kind::Branch, keyword, "while", head);
        edits.push(Edit::sized(size::STATEMENT, looped));
        let breaks: String = outline.text(head).matches(['\r', '\n']).collect();
        let unguarded = outline.mutation(Kind::Branch, head, breaks, head);
        edits.push(Edit::worded(
            size::CLAUSE,
            vec![unguarded],
            format!("remove the test `{}`", test.lines().next().unwrap_or(test)),
        ));
        if line_count(outline, statement.span) <= MOST_LINES && !outline.has_check(statement.span) {
            edits.push(Edit::sized(size::CLAUSE, outline.removal(statement, in_block)));
        }
    }
    edits
}

/// Drops a `return` that may come before all the work is done: one in a loop, or one without a value.
fn early_return(outline: &Outline, statement: &Stmt, in_block: bool) -> Option<Edit> {
    let StmtKind::Return(value) = &statement.kind else { return None };
    (value.is_none() || is_in_loop(outline, statement.span))
        .then(|| Edit::of(outline.removal(statement, in_block), outline))
}

/// Drops a `;` that stands for the whole body of an `if` or a loop.
fn stray_semicolon(outline: &Outline, statement: &Stmt, in_block: bool) -> Option<Edit> {
    let removal = || outline.mutation(Kind::Branch, statement.span, "", statement.span);
    (!in_block && outline.text(statement.span) == ";").then(|| Edit::sized(size::TYPO, removal()))
}

/// The body that a statement can be moved into or out of, with a word for its owner.
fn body_of(statement: &Stmt) -> Option<(&Stmt, &'static str)> {
    match &statement.kind {
        StmtKind::Loop(repeated) => Some((&repeated.body, "loop")),
        StmtKind::If { otherwise: Some(last), .. } => Some((last, "`else`")),
        StmtKind::If { branches, .. } => Some((&branches.last()?.body, "`if`")),
        _ => None,
    }
}

/// The code of a statement that is short and simple enough to be written again elsewhere.
fn movable<'a>(outline: &Outline<'a>, statement: &Stmt) -> Option<&'a str> {
    let is_simple = match &statement.kind {
        // javac refuses to read a variable that a run may not have set, so its first value stays where it is.
        StmtKind::Expr(Expr { kind: ExprKind::Assign { op: None, target, .. }, .. }) if outline.has_objects() => {
            outline.variable(target).and_then(|it| it.variable).is_none_or(|it| it.value.is_some())
        }
        StmtKind::Expr(_) | StmtKind::Return(None) | StmtKind::Break(_) | StmtKind::If { .. } => true,
        _ => false,
    };
    let stays =
        line_count(outline, statement.span) > 1 || outline.has_check(statement.span) || !outline.may_edit(statement);
    (is_simple && !stays).then(|| outline.text(statement.span))
}

fn moved(outline: &Outline, statement: &Stmt, arrival: Vec<Mutation>, whereto: &str) -> Edit {
    let parts = [vec![outline.removal(statement, true)], arrival].concat();
    Edit::worded(size::STATEMENT, parts, format!("move `{}` {whereto}", outline.text(statement.span)))
}

/// The statement before a loop goes to the start of its body, and the one after a loop or an `if` to the end.
fn moves_in(outline: &Outline, first: &Stmt, second: &Stmt) -> Vec<Edit> {
    let mut edits = Vec::new();
    if let (Some(code), StmtKind::Loop(repeated)) = (movable(outline, first), &second.kind)
        && !is_jump(first)
    {
        edits.push(moved(outline, first, placing::at_start(outline, &repeated.body, code), "into the loop after it"));
    }
    if let (Some((body, owner)), Some(code)) = (body_of(first), movable(outline, second))
        && !matches!(body.kind, StmtKind::Empty)
        && !ends_in_jump(body)
        && !(is_jump(second) && could_skip_check(outline, first.span))
    {
        edits.push(moved(
            outline,
            second,
            placing::at_end(outline, body, code),
            &format!("into the {owner} before it"),
        ));
    }
    edits
}

/// The first statement of a loop goes before it, and the last of a loop or an `if` after it.
fn moves_out(outline: &Outline, owner: &Stmt) -> Vec<Edit> {
    let Some((body, word)) = body_of(owner) else { return Vec::new() };
    let [first, .., last] = statements_of(body) else { return Vec::new() };
    let mut edits = Vec::new();
    if let Some(code) = movable(outline, first).filter(|_| matches!(owner.kind, StmtKind::Loop(_))) {
        edits.push(moved(outline, first, placing::before(outline, owner, code), "to before the loop"));
    }
    if let Some(code) = movable(outline, last).filter(|_| !is_jump(last)) {
        edits.push(moved(outline, last, placing::after(outline, owner, code), &format!("to after the {word}")));
    }
    edits
}

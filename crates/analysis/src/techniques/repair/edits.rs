//! The edits of code that are tried, and how big each is. They are the mutations, and some more edits that are only
//! used for mending.

use super::{Survey, objects, pointers};
use crate::services::mutate::{self, Class, Kind, Mutation, Outline, Role, Slip, Spot};
use faultline_ir::{Program, Span};
use faultline_syntax::ast::{self, BinaryOp, Expr, ExprKind, Item, StmtKind, TypeKind};
use indexmap::IndexSet;
use std::collections::{BTreeMap, BTreeSet};

/// The most literals, variables or calls that are borrowed from the rest of the program.
const MAX_BORROWED: usize = 16;

pub(super) fn candidates(outline: &Outline, program: &Program, survey: &Survey) -> Vec<Mutation> {
    let borrowed = Borrowed::new(outline);
    let mut edits = mutate::mutations(outline);
    for spot in &outline.spots {
        edits.extend(borrowed.edits(outline, spot));
        edits.extend(arithmetic(outline, spot));
        edits.extend(formats(outline, spot));
    }
    edits.extend(types(outline));
    edits.extend(neighbours(outline));
    edits.extend(early_returns(outline));
    edits.extend(unread_variables(outline));
    edits.extend(mutate::slips(outline));
    edits.extend(pointers::edits(outline, program, survey));
    edits.extend(objects::edits(outline));
    let pointless = pointless(outline);
    edits.retain(|edit| !pointless.contains(&(edit.span, edit.text.as_str())));
    // Of two edits that are the same, the one that names a slip stays.
    edits.sort_by(|a, b| (a.span, &a.text, b.slip).cmp(&(b.span, &b.text, a.slip)));
    edits.dedup_by(|a, b| a.span == b.span && a.text == b.text);
    edits.sort_by_cached_key(|edit| size(edit, outline.source));
    edits
}

/// Commoner slips count as smaller, and adding code is bigger than changing it.
pub(super) fn size(edit: &Mutation, source: &str) -> u32 {
    let old = edit.span.text(source);
    match edit.slip {
        Some(Slip::StringComparison | Slip::LostResult | Slip::Size | Slip::UnsetField | Slip::Cast) => return 2,
        Some(Slip::Identity | Slip::ChangeInLoop) => return 1,
        Some(Slip::Field) if old.is_empty() => return 1,
        Some(Slip::Field | Slip::Order) => return 3,
        Some(Slip::Pointer | Slip::Reference | Slip::Link | Slip::Function | Slip::Method) => return 4,
        Some(Slip::NullTest) => return 5,
        None => {}
    }
    match edit.kind {
        Kind::Text => 2,
        Kind::InitialValue if old.is_empty() => 1,
        Kind::Relational if old.trim_end_matches('=') == edit.text.trim_end_matches('=') => 2,
        Kind::Relational | Kind::Arithmetic | Kind::Logical | Kind::Type | Kind::InitialValue | Kind::Constant => 3,
        Kind::Term if edit.text.is_empty() => 2 + u32::from(old.contains(char::is_alphabetic)),
        Kind::Branch if old.is_empty() => 3,
        Kind::Index | Kind::Variable | Kind::Order => 4,
        Kind::Branch if !old.contains(';') => 4,
        Kind::Negation | Kind::Statement => 5,
        Kind::Term | Kind::Branch => 6,
    }
}

/// What the program already says elsewhere, since most repairs need nothing new (Barr and others, FSE 2014).
struct Borrowed<'a> {
    literals: Vec<&'a str>,
    /// Calls of the functions that take nothing and return something.
    calls: Vec<String>,
}

impl<'a> Borrowed<'a> {
    fn new(outline: &Outline<'a>) -> Self {
        let literals =
            outline.spots.iter().filter(|spot| is_literal(outline, spot.expr)).map(|spot| outline.text(spot.expr.span));
        let literals: IndexSet<_> = ["0", "1"].into_iter().chain(literals).collect();
        let calls = outline.unit.items.iter().filter_map(|item| match item {
            _ if item.is_in_annotation() => None,
            Item::Function(function) if function.body.is_some() && function.parameters.is_empty() => {
                let is_value = !matches!(function.result.kind, TypeKind::Void) && function.name.text != "main";
                is_value.then(|| format!("{}()", function.name.text))
            }
            _ => None,
        });
        Self { literals: literals.into_iter().take(MAX_BORROWED).collect(), calls: calls.take(MAX_BORROWED).collect() }
    }

    fn edits(&self, outline: &Outline, spot: &Spot) -> Vec<Mutation> {
        let replaced = |kind, text: &str| outline.replacement(kind, spot, text);
        let (mut edits, code) = (Vec::new(), outline.text(spot.expr.span));
        if is_literal(outline, spot.expr) {
            edits.extend(self.literals.iter().map(|literal| replaced(Kind::Constant, literal)));
            let numbers = outline.visible_at(spot.expr.span.start).filter(|variable| variable.class == Class::Number);
            edits.extend(numbers.take(2 * MAX_BORROWED).map(|variable| replaced(Kind::Variable, &variable.name.text)));
        }
        let is_call = matches!(&spot.expr.kind, ExprKind::Call { arguments, .. } if arguments.is_empty());
        if is_call || (spot.role == Role::Operand && is_arithmetic(spot.expr)) {
            edits.extend(self.calls.iter().map(|call| replaced(Kind::Variable, call)));
        }
        if is_truth(spot) {
            for (call, op) in self.calls.iter().flat_map(|call| [(call, "&&"), (call, "||")]) {
                let code = if op == "&&" && is_disjunction(spot.expr) { format!("({code})") } else { code.to_owned() };
                edits.push(outline.mutation(Kind::Term, spot.expr.span, format!("{call} {op} {code}"), spot.expr.span));
            }
        }
        edits
    }
}

/// The edits that mend a value that is off by one, a division that truncates, and `=` written for `==` or for `+=`.
fn arithmetic(outline: &Outline, spot: &Spot) -> Vec<Mutation> {
    let (expr, mut edits) = (spot.expr, Vec::new());
    let is_number = outline.variable(expr).is_some_and(|variable| variable.class == Class::Number)
        || matches!(expr.kind, ExprKind::Member { .. })
        || is_arithmetic(expr);
    if is_number && (matches!(spot.role, Role::Value | Role::Initial) || spot.parent.is_some_and(is_comparison)) {
        let context = spot.parent.filter(|parent| is_comparison(parent)).unwrap_or(expr).span;
        edits.extend([" + 1", " - 1"].map(|step| outline.mutation(Kind::Term, Span::at(expr.span.end), step, context)));
    }
    match expr.kind {
        _ if outline.unit.is_expanded(expr.span) => {}
        ExprKind::Binary { op: BinaryOp::Div, .. } => {
            edits.push(outline.mutation(Kind::Type, Span::at(expr.span.start), "(double) ", expr.span));
        }
        ExprKind::Assign { op: None, op_span, .. } => {
            let others: &[_] = if spot.role == Role::Effect { &["+=", "-="] } else { &["=="] };
            edits.extend(others.iter().map(|&other| outline.mutation(Kind::Arithmetic, op_span, other, expr.span)));
        }
        ExprKind::Binary { op: BinaryOp::Eq, op_span, .. } if spot.role == Role::Effect => {
            edits.push(outline.mutation(Kind::Arithmetic, op_span, "=", expr.span));
        }
        _ => {}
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

fn types(outline: &Outline) -> Vec<Mutation> {
    let mut edits = Vec::new();
    for declared in &outline.variables {
        let Some(variable) = declared.variable else { continue };
        let others: &[_] = match outline.text(declared.ty.span) {
            "int" => outline.spelling.replacements_for_int,
            "float" => &["double", "int"],
            "double" => &["float", "int"],
            "char" | "short" => &["int"],
            _ => &[],
        };
        edits.extend(others.iter().map(|&other| outline.mutation(Kind::Type, declared.ty.span, other, variable.span)));
    }
    edits
}

/// The edits that swap two statements in a row, or put a forgotten `else` or `break` between them.
fn neighbours(outline: &Outline) -> Vec<Mutation> {
    let in_blocks: BTreeMap<_, _> =
        outline.statements.iter().filter(|it| it.1).map(|it| (it.0.span.start, it.0)).collect();
    let edit = |first: &&ast::Stmt| {
        let (_, second) = in_blocks.range(first.span.end..).next()?;
        match (&first.kind, &second.kind) {
            (StmtKind::Expr(_), StmtKind::Case(_)) => {
                let end = Span::at(first.span.end);
                Some(outline.mutation(Kind::Branch, end, " break;", first.span))
            }
            _ if !outline.text(Span::new(first.span.end, second.span.start)).trim().is_empty() => None,
            (StmtKind::Expr(_), StmtKind::Expr(_)) => {
                Some(outline.exchange(Kind::Statement, first.span, second.span, first.span))
            }
            (StmtKind::If { otherwise: None, .. }, _) => {
                let start = Span::at(second.span.start);
                Some(outline.mutation(Kind::Branch, start, "else ", start))
            }
            _ => None,
        }
    };
    in_blocks.values().filter_map(edit).collect()
}

/// The edits that drop a `return` from a loop, which may give its answer before it has seen everything.
fn early_returns(outline: &Outline) -> Vec<Mutation> {
    let statements = || outline.statements.iter();
    let loops: Vec<_> = statements().filter(|it| matches!(it.0.kind, StmtKind::Loop(_))).map(|it| it.0.span).collect();
    let returns = statements().filter(|it| matches!(it.0.kind, StmtKind::Return(_)));
    let early = returns.filter(|it| loops.iter().any(|span| span.contains(it.0.span)));
    early.map(|&(statement, in_block)| outline.removal(statement, in_block)).collect()
}

/// The edits that put a variable which is never read in the place of an array's cell, as in a swap that forgets what it
/// has saved.
fn unread_variables(outline: &Outline) -> Vec<Mutation> {
    let values = || outline.spots.iter().filter(|spot| spot.role != Role::Target);
    let read: BTreeSet<_> = values().filter_map(|spot| Some(outline.variable(spot.expr)?.name.span)).collect();
    let cells = values().filter(|spot| spot.role == Role::Value && matches!(spot.expr.kind, ExprKind::Index { .. }));
    let edits = cells.flat_map(|spot| {
        let visible = outline.visible_at(spot.expr.span.start).filter(|it| it.class == Class::Number);
        let unread = visible.filter(|it| !read.contains(&it.name.span)).take(MAX_BORROWED);
        unread.map(move |variable| outline.replacement(Kind::Variable, spot, &variable.name.text))
    });
    edits.collect()
}

/// The changes that would leave `* 1`, `/ 1` or `% 1`, which nobody means to write. Each is a place and its new text.
fn pointless(outline: &Outline) -> BTreeSet<(Span, &'static str)> {
    let mut changes = BTreeSet::new();
    for spot in &outline.spots {
        let ExprKind::Binary { op, op_span, right, .. } = &spot.expr.kind else { continue };
        if matches!(op, BinaryOp::Mul | BinaryOp::Div | BinaryOp::Rem) {
            changes.insert((right.span, "1"));
        }
        if outline.text(right.span) == "1" {
            changes.extend(["*", "/", "%"].map(|other| (*op_span, other)));
        }
    }
    changes
}

pub(super) fn is_literal(outline: &Outline, expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Int { .. } | ExprKind::Float(_) | ExprKind::Double(_))
        && !outline.unit.is_expanded(expr.span)
}

fn is_arithmetic(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Binary { op: BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div | BinaryOp::Rem, .. }
    )
}

pub(super) fn is_comparison(expr: &Expr) -> bool {
    use BinaryOp::{Eq, Ge, Gt, Le, Lt, Ne};
    matches!(expr.kind, ExprKind::Binary { op: Lt | Le | Gt | Ge | Eq | Ne, .. })
}

pub(super) fn is_disjunction(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Binary { op: BinaryOp::Or, .. })
}

/// Whether a spot is a whole condition, or a truth value that is assigned or returned.
pub(super) fn is_truth(spot: &Spot) -> bool {
    let is_logic = matches!(spot.expr.kind, ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. });
    spot.role == Role::Condition
        || (matches!(spot.role, Role::Value | Role::Initial) && (is_logic || is_comparison(spot.expr)))
}

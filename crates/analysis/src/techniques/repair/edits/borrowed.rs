//! The edits that use what the program already says elsewhere, since most repairs need nothing new (Barr and others,
//! FSE 2014).

use super::shapes::{
    NEAREST_NUMBERS, arguments, as_conjunct, can_stand_at, is_arithmetic, is_cell, is_comparison, is_literal, is_truth,
    may_be_number, numbers_at, spots_beside, written_spots,
};
use super::{Edit, MAX_BORROWED, size};
use crate::services::mutate::{Class, Kind, Mutation, Outline, Role, Slip, Spot};
use faultline_syntax::ast::{Expr, ExprKind, Item, TypeKind};
use indexmap::{IndexMap, IndexSet};
use std::collections::BTreeSet;

/// The most characters in an expression that is borrowed.
const LONGEST: usize = 30;

/// Another literal, variable or call of the program.
pub(super) fn simple(outline: &Outline) -> Vec<Edit> {
    let borrowed = Borrowed::new(outline);
    let changes = outline.spots.iter().flat_map(|spot| borrowed.edits(outline, spot));
    let sized = |change: Mutation| match change.kind {
        Kind::Constant => Edit::sized(size::NAME, change),
        _ => Edit::of(change, outline),
    };
    changes.chain(unread_variables(outline)).map(sized).collect()
}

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
                let code = if op == "&&" { as_conjunct(spot.expr, code) } else { code.to_owned() };
                edits.push(outline.mutation(Kind::Term, spot.expr.span, format!("{call} {op} {code}"), spot.expr.span));
            }
        }
        edits
    }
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

/// A larger expression of the same function for a variable, a variable for a larger expression, or another method.
pub(super) fn expressions(outline: &Outline) -> Vec<Edit> {
    let mut changes = Vec::new();
    for spot in written_spots(outline).filter(|spot| !matches!(spot.role, Role::Target | Role::Effect)) {
        let mut others: Vec<String> = in_place_of(outline, spot);
        let (offset, expr) = (spot.expr.span.start, spot.expr);
        if (is_cell(expr) || is_arithmetic(expr) || is_size(expr)) && may_be_number(outline, expr) {
            others.extend(numbers_at(outline, offset, NEAREST_NUMBERS).into_iter().map(str::to_owned));
        }
        if is_literal(outline, expr) && matches!(spot.role, Role::Initial | Role::Value) {
            let arrays = outline.visible_at(offset).filter(|it| it.class == Class::Array).take(NEAREST_NUMBERS);
            others.extend(arrays.flat_map(|array| [0, 1].map(|first| format!("{}[{first}]", array.name.text))));
        }
        changes.extend(others.into_iter().map(|other| outline.replacement(Kind::Variable, spot, other)));
    }
    changes.extend(other_methods(outline));
    changes.into_iter().map(|change| Edit::sized(size::TERM, change)).collect()
}

/// The expressions nearby that are built on a variable, as `s.substring(1)` is on `s`. A bound may also become a size.
fn in_place_of<'a>(outline: &Outline<'a>, spot: &Spot<'a>) -> Vec<String> {
    let Some(own) = outline.variable(spot.expr) else { return Vec::new() };
    let offset = spot.expr.span.start;
    let uses = spots_beside(outline, offset).filter(|it| outline.text(it.expr.span) == own.name.text);
    let built_on = uses.filter_map(|it| it.parent).filter(|parent| match own.class {
        Class::Number => (is_arithmetic(parent) || is_cell(parent)) && may_be_number(outline, parent),
        _ => {
            matches!(&parent.kind, ExprKind::Call { receiver: Some(it), .. } if outline.text(it.span) == own.name.text)
        }
    });
    let is_bound = own.class == Class::Number && spot.parent.is_some_and(is_comparison);
    let sizes = spots_beside(outline, offset).map(|it| it.expr).filter(|it| is_bound && is_size(it));
    let is_fit = |other: &&Expr| other.span.range().len() <= LONGEST && !other.span.contains(spot.expr.span);
    let needs_parentheses = spot.parent.is_some_and(is_arithmetic);
    let written = |other: &Expr| match outline.text(other.span) {
        code if needs_parentheses && is_arithmetic(other) => format!("({code})"),
        code => code.to_owned(),
    };
    let others: IndexMap<_, _> = built_on.chain(sizes).filter(is_fit).map(|it| (outline.text(it.span), it)).collect();
    others.into_values().take(MAX_BORROWED).filter(|other| can_stand_at(outline, other, offset)).map(written).collect()
}

fn is_size(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Member { name, .. } | ExprKind::Call { name, .. } if ["length", "size", "strlen"].contains(&&*name.text))
}

/// Another method that the program calls on an object of the same class, with as many arguments.
fn other_methods(outline: &Outline) -> Vec<Mutation> {
    let mut calls = IndexMap::<_, Vec<_>>::new();
    for spot in written_spots(outline) {
        if let ExprKind::Call { receiver: Some(object), name, .. } = &spot.expr.kind
            && let Some(class) = outline.class_of(object)
        {
            calls.entry((class, arguments(spot.expr).len())).or_default().push((name, spot.expr.span));
        }
    }
    let mut changes = Vec::new();
    for alike in calls.values() {
        let names: IndexSet<_> = alike.iter().map(|(name, _)| name.text.as_str()).collect();
        for &(name, call) in alike {
            changes.extend(
                names.iter().take(MAX_BORROWED).map(|&other| outline.slip(Slip::Method, name.span, other, call)),
            );
        }
    }
    changes
}

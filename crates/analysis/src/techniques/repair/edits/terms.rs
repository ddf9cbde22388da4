//! The edits that add to an expression: a term, or a call around it.

use super::shapes::{
    NEAREST_NUMBERS, is_comparison, is_literal, is_print, is_text, may_be_number, numbers_at, stands_alone,
    written_spots,
};
use super::{Edit, size};
use crate::services::mutate::{Kind, Outline, Role, Spot};
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind};

pub(super) fn edits(outline: &Outline) -> Vec<Edit> {
    let mut edits = Vec::new();
    for spot in written_spots(outline).filter(|spot| !is_literal(outline, spot.expr)) {
        let sized = [(size::TERM, calls_around(outline, spot)), (size::CLAUSE, with_terms(outline, spot))];
        for (size, texts) in sized {
            edits.extend(texts.into_iter().map(|text| Edit::sized(size, outline.replacement(Kind::Term, spot, text))));
        }
    }
    edits
}

/// A number that may not be negative or may only grow, and text in the other case.
fn calls_around<'a>(outline: &Outline<'a>, spot: &Spot<'a>) -> Vec<String> {
    let (code, mut texts) = (outline.text(spot.expr.span), Vec::new());
    let is_stored =
        spot.role == Role::Initial || matches!(spot.parent.map(|it| &it.kind), Some(ExprKind::Assign { .. }));
    let is_computed = matches!(spot.expr.kind, ExprKind::Binary { .. });
    let is_passed_on = spot.role == Role::Value && spot.parent.is_none_or(is_print);
    if may_be_number(outline, spot.expr) && stands_alone(spot) && (is_computed || is_passed_on) {
        texts.extend(outline.spelling.absolute_values.iter().map(|function| format!("{function}({code})")));
    }
    if let Some(ExprKind::Assign { op: None, target, .. }) = spot.parent.map(|it| &it.kind)
        && spot.role == Role::Value
        && may_be_number(outline, target)
    {
        for function in outline.spelling.extremes_of_two {
            texts.extend([outline.text(target.span), "0"].map(|other| format!("{function}({other}, {code})")));
        }
    }
    let may_be_text =
        is_text(outline, spot.expr) || (matches!(spot.expr.kind, ExprKind::Call { .. }) && outline.has_objects());
    let is_written_out = matches!(spot.expr.kind, ExprKind::String(_));
    if may_be_text && !is_computed && !is_written_out && spot.role != Role::Target && (is_stored || is_passed_on) {
        texts.extend(["toUpperCase", "toLowerCase", "trim"].map(|method| format!("{code}.{method}()")));
    }
    texts
}

/// A variable or 2 added or taken away, and a square.
fn with_terms<'a>(outline: &Outline<'a>, spot: &Spot<'a>) -> Vec<String> {
    let (expr, code) = (spot.expr, outline.text(spot.expr.span));
    if !may_be_number(outline, expr) {
        return Vec::new();
    }
    // A term on the left of a comparison is its opposite on the right.
    let is_left = |parent: &Expr| is_comparison(parent) && parent.span.start == expr.span.start;
    let faces_a_literal =
        matches!(spot.parent.map(|it| &it.kind), Some(ExprKind::Binary { right, .. }) if is_literal(outline, right));
    let mut texts = Vec::new();
    if stands_alone(spot) && (faces_a_literal || !spot.parent.is_some_and(is_left)) {
        let terms =
            numbers_at(outline, expr.span.start, NEAREST_NUMBERS).into_iter().filter(|&it| it != code).chain(["2"]);
        texts.extend(terms.flat_map(|term| ["+", "-"].map(|op| format!("{code} {op} {term}"))));
    }
    if outline.variable(expr).is_some() && spot.role == Role::Operand {
        let binds_tighter = matches!(spot.parent.map(|it| &it.kind), Some(ExprKind::Binary { op, .. }) if !matches!(op, BinaryOp::Div | BinaryOp::Rem | BinaryOp::Mul));
        texts.extend(binds_tighter.then(|| format!("{code} * {code}")));
    }
    texts
}

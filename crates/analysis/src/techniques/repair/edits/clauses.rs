//! The edits that add a clause to a condition, or put one in place of `true` or `false`.

use super::missing::is_collection;
use super::shapes::{as_conjunct, can_stand_at, is_comparison, is_integer, is_truth, spots_beside, written_spots};
use super::{Edit, MAX_BORROWED, size};
use crate::base::order::Order;
use crate::services::mutate::{Class, Kind, Outline, Role, Spot};
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind};
use indexmap::IndexSet;

const NEAREST_VARIABLES: usize = 5;
const NEAREST_COMPARISONS: usize = 6;

/// A clause, its opposite, and the size of an edit that adds either.
type Clause = ([String; 2], u32);

pub(super) fn edits(outline: &Outline) -> Vec<Edit> {
    let mut edits = Vec::new();
    for spot in written_spots(outline) {
        let is_constant = matches!(spot.expr.kind, ExprKind::Bool(_)) && spot.role != Role::Initial;
        if !is_constant && !is_truth(spot) {
            continue;
        }
        let (span, code) = (spot.expr.span, outline.text(spot.expr.span));
        let whole = as_conjunct(spot.expr, code);
        let borrowed = comparisons(outline, spot)
            .into_iter()
            .flat_map(|([yes, no], size)| [([yes.clone(), no.clone()], size), ([no, yes], size)]);
        for ([yes, no], size) in edge_cases(outline, spot).into_iter().chain(borrowed) {
            let texts = if is_constant { [yes, no] } else { [format!("{code} || {yes}"), format!("{whole} && {no}")] };
            edits.extend(texts.map(|text| Edit::sized(size, outline.mutation(Kind::Term, span, text, span))));
        }
    }
    edits
}

/// The cases that people forget: 0, 1, and an array or a collection that is empty.
fn edge_cases(outline: &Outline, spot: &Spot) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let equal = |left: &str, right: &str, size| (["==", "!="].map(|op| format!("{left} {op} {right}")), size);
    let visible = || outline.visible_at(spot.expr.span.start);
    for variable in visible().filter(|it| is_integer(it.ty)).take(NEAREST_VARIABLES) {
        clauses.extend(["0", "1"].map(|edge| equal(&variable.name.text, edge, size::SPECIAL_CASE)));
    }
    for variable in visible().filter(|it| it.class == Class::Array && outline.has_objects()).take(NEAREST_VARIABLES) {
        clauses.push(equal(&format!("{}.length", variable.name.text), "0", size::CLAUSE));
    }
    for variable in visible().filter(|it| is_collection(it)).take(NEAREST_VARIABLES) {
        clauses.push((["", "!"].map(|not| format!("{not}{}.isEmpty()", variable.name.text)), size::CLAUSE));
    }
    clauses
}

/// The nearest comparisons that the function makes elsewhere.
fn comparisons(outline: &Outline, spot: &Spot) -> Vec<Clause> {
    let offset = spot.expr.span.start;
    let is_fit = |it: &&Expr| is_comparison(it) && !spot.expr.span.contains(it.span);
    let mut others: Vec<_> = spots_beside(outline, offset).map(|it| it.expr).filter(is_fit).collect();
    others.order_by_key(|it| it.span.start.abs_diff(offset));
    let nearest = others.into_iter().take(MAX_BORROWED).filter(|it| can_stand_at(outline, it, offset));
    let both_ways: IndexSet<_> = nearest.filter_map(|it| both_ways(outline, it)).collect();
    both_ways.into_iter().take(NEAREST_COMPARISONS).map(|texts| (texts, size::CLAUSE)).collect()
}

fn both_ways(outline: &Outline, comparison: &Expr) -> Option<[String; 2]> {
    let ExprKind::Binary { op, op_span, .. } = comparison.kind else { return None };
    let opposite = match op {
        BinaryOp::Lt => ">=",
        BinaryOp::Le => ">",
        BinaryOp::Gt => "<=",
        BinaryOp::Ge => "<",
        BinaryOp::Eq => "!=",
        _ => "==",
    };
    let [left, right] = super::shapes::sides(outline, comparison.span, op_span).map(|side| outline.text(side));
    Some([outline.text(comparison.span).to_owned(), format!("{left} {opposite} {right}")])
}

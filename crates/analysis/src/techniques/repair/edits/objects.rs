//! The edits that put back what a slip of Java's objects and collections has left out.

use super::shapes::is_comparison;
use crate::services::mutate::{Kind, Mutation, Outline, Role, Slip, Spot};
use faultline_syntax::Span;
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind, LoopKind, StmtKind};

pub(crate) fn edits(outline: &Outline) -> Vec<Mutation> {
    if !outline.has_objects() {
        return Vec::new();
    }
    let mut edits = loops_over_copies(outline);
    for spot in &outline.spots {
        edits.extend(comparison_by_value(outline, spot.expr));
        edits.extend(removal_by_value(outline, spot.expr));
        edits.extend(hidden_field(outline, spot));
        edits.extend(last_position(outline, spot));
        edits.extend(library_slip(outline, spot.expr));
    }
    edits
}

/// `a == b` becomes `a.equals(b)`. A call of the library may give an object too, though its type is not known here.
fn comparison_by_value<'a>(outline: &Outline<'a>, expr: &'a Expr) -> Option<Mutation> {
    let ExprKind::Binary { op: op @ (BinaryOp::Eq | BinaryOp::Ne), left, right, .. } = &expr.kind else { return None };
    let may_be_object = |side: &'a Expr| {
        outline.class_of(side).is_some()
            || (matches!(side.kind, ExprKind::Call { .. }) && outline.type_of(side).is_none())
    };
    (may_be_object(left) && may_be_object(right)).then(|| {
        let not = if *op == BinaryOp::Ne { "!" } else { "" };
        let text = format!("{not}{}.equals({})", outline.text(left.span), outline.text(right.span));
        outline.slip(Slip::Identity, expr.span, text, expr.span)
    })
}

/// `list.remove(n)` takes `n` for a position, unless it is boxed.
fn removal_by_value(outline: &Outline, expr: &Expr) -> Option<Mutation> {
    let ExprKind::Call { receiver: Some(_), name, arguments } = &expr.kind else { return None };
    let ("remove", [value]) = (&*name.text, &arguments[..]) else { return None };
    Some(outline.slip(Slip::Method, value.span, format!("Integer.valueOf({})", outline.text(value.span)), expr.span))
}

/// A parameter hides the field that `name = name` was meant to set.
fn hidden_field(outline: &Outline, spot: &Spot) -> Option<Mutation> {
    let ExprKind::Assign { target, .. } = &spot.expr.kind else { return None };
    let name = &outline.variable(target)?.name.text;
    let is_hiding = outline.visible_at(target.span.start).filter(|it| it.name.text == *name).count() > 1;
    is_hiding.then(|| outline.slip(Slip::Field, Span::at(target.span.start), "this.", spot.expr.span))
}

/// A size is written where the last position is meant.
fn last_position(outline: &Outline, spot: &Spot) -> Option<Mutation> {
    let ExprKind::Call { receiver: Some(_), name, .. } = &spot.expr.kind else { return None };
    let is_used = matches!(spot.role, Role::Value | Role::Initial) || spot.parent.is_some_and(is_comparison);
    let context = spot.parent.unwrap_or(spot.expr).span;
    (is_used && ["length", "size"].contains(&&*name.text))
        .then(|| outline.mutation(Kind::Term, Span::at(spot.expr.span.end), " - 1", context))
}

/// A loop that changes the collection which it walks is given a copy to walk.
fn loops_over_copies(outline: &Outline) -> Vec<Mutation> {
    let edit = |statement: &faultline_syntax::ast::Stmt| {
        let StmtKind::Loop(repeated) = &statement.kind else { return None };
        let LoopKind::ForEach { array: walked, .. } = &repeated.kind else { return None };
        let code = outline.text(walked.span);
        let is_change = |spot: &Spot| match &spot.expr.kind {
            ExprKind::Call { receiver: Some(object), name, .. } => {
                repeated.body.span.contains(spot.expr.span)
                    && ["add", "put", "remove"].contains(&&*name.text)
                    && code.starts_with(outline.text(object.span))
            }
            _ => false,
        };
        let copy = format!("new java.util.ArrayList<>({code})");
        outline.spots.iter().any(is_change).then(|| outline.slip(Slip::ChangeInLoop, walked.span, copy, walked.span))
    };
    outline.statements.iter().filter_map(|it| edit(it.0)).collect()
}

/// An answer goes to `System.err`, a pattern is found where it should match the whole text, or `substring` takes the rest
/// of a string where one character is meant.
fn library_slip(outline: &Outline, expr: &Expr) -> Option<Mutation> {
    match &expr.kind {
        ExprKind::Member { name, .. } if outline.text(expr.span) == "System.err" => {
            Some(outline.slip(Slip::Field, name.span, "out", expr.span))
        }
        ExprKind::Call { receiver: Some(_), name, arguments } if name.text == "find" && arguments.is_empty() => {
            Some(outline.slip(Slip::Method, name.span, "matches", expr.span))
        }
        ExprKind::Call { name, arguments, .. } if name.text == "substring" && arguments.len() == 1 => {
            let start = arguments[0].span;
            Some(outline.mutation(Kind::Term, Span::at(start.end), format!(", {} + 1", outline.text(start)), expr.span))
        }
        _ => None,
    }
}

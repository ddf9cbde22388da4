//! What kind of code an expression is, as far as the choice of edits goes.

use crate::services::mutate::{Class, Outline, Role, Spot};
use faultline_syntax::Span;
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind, Type, TypeKind, UnaryOp};

/// How many of the nearest variables an edit may borrow from.
pub(super) const NEAREST_NUMBERS: usize = 6;

pub(crate) fn is_literal(outline: &Outline, expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Int { .. } | ExprKind::Float(_) | ExprKind::Double(_))
        && !outline.unit.is_expanded(expr.span)
}

pub(super) fn is_arithmetic(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Binary { op: BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div | BinaryOp::Rem, .. }
    )
}

pub(crate) fn is_comparison(expr: &Expr) -> bool {
    use BinaryOp::{Eq, Ge, Gt, Le, Lt, Ne};
    matches!(expr.kind, ExprKind::Binary { op: Lt | Le | Gt | Ge | Eq | Ne, .. })
}

/// The `code` of an expression, as it must be written beside an `&&`.
pub(super) fn as_conjunct(expr: &Expr, code: &str) -> String {
    if matches!(expr.kind, ExprKind::Binary { op: BinaryOp::Or, .. }) { format!("({code})") } else { code.to_owned() }
}

/// Whether a spot is a whole condition, or a truth value that is assigned or returned.
pub(super) fn is_truth(spot: &Spot) -> bool {
    let is_logic = matches!(spot.expr.kind, ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. });
    spot.role == Role::Condition
        || (matches!(spot.role, Role::Value | Role::Initial) && (is_logic || is_comparison(spot.expr)))
}

/// A cell of an array, however it is written.
pub(super) fn is_cell(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Index { .. } | ExprKind::Unary { op: UnaryOp::Deref, .. })
}

pub(super) fn is_place(expr: &Expr) -> bool {
    is_cell(expr) || matches!(expr.kind, ExprKind::Name(_) | ExprKind::Member { .. })
}

pub(super) fn is_integer(ty: &Type) -> bool {
    matches!(ty.kind, TypeKind::Int { .. } | TypeKind::Long { .. })
}

/// Whether an expression is or holds a Java `String` that is joined to something.
pub(super) fn is_text<'a>(outline: &Outline<'a>, expr: &'a Expr) -> bool {
    let mut joined = std::iter::successors(Some(expr), |it| match &it.kind {
        ExprKind::Binary { op: BinaryOp::Add, left, .. } => Some(left),
        _ => None,
    });
    let is_string = |it: &'a Expr| outline.class_of(it) == Some("String");
    joined.any(|it| is_string(it) || matches!(&it.kind, ExprKind::Binary { right, .. } if is_string(right)))
}

/// Whether the declarations leave it open that an expression is a number.
pub(super) fn may_be_number<'a>(outline: &Outline<'a>, expr: &'a Expr) -> bool {
    let has_no_size = |name: &str| !["length", "size"].contains(&name);
    match (&expr.kind, outline.type_of(expr)) {
        (_, Some(ty)) => Class::of(ty) == Class::Number,
        (ExprKind::Member { name, .. }, _) => !has_no_size(&name.text),
        (ExprKind::Call { name, .. }, _) => !name.text.starts_with("next") && !name.text.ends_with("scanf"),
        _ => is_arithmetic(expr) && !is_text(outline, expr),
    }
}

/// Whether a spot is a whole value, to which a term can be added without parentheses.
pub(super) fn stands_alone(spot: &Spot) -> bool {
    matches!(spot.role, Role::Value | Role::Initial | Role::Index)
        || spot.parent.is_some_and(is_comparison)
        || (is_arithmetic(spot.expr) && spot.parent.is_some_and(is_cell))
}

pub(super) fn arguments(expr: &Expr) -> &[Expr] {
    if let ExprKind::Call { arguments, .. } = &expr.kind { arguments } else { &[] }
}

pub(super) fn is_print(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Call { name, .. } if name.text.contains("print") || ["puts", "fputs", "putchar"].contains(&&*name.text))
}

/// The operands of a binary expression, each with the parentheses around it.
pub(super) fn sides(outline: &Outline, whole: Span, operator: Span) -> [Span; 2] {
    let left = outline.text(Span::new(whole.start, operator.start)).trim_end().len() as u32;
    let right = outline.text(Span::new(operator.end, whole.end)).trim_start().len() as u32;
    [Span::new(whole.start, whole.start + left), Span::new(whole.end - right, whole.end)]
}

/// The spots of the function around an offset.
pub(super) fn spots_beside<'o, 'a>(outline: &'o Outline<'a>, offset: u32) -> impl Iterator<Item = &'o Spot<'a>> {
    let function = outline.functions().find(|it| it.span.contains(Span::at(offset))).map(|it| it.span);
    written_spots(outline).filter(move |spot| function.is_some_and(|it| it.contains(spot.expr.span)))
}

/// The spots whose text is the code itself, and not the use of a macro.
pub(super) fn written_spots<'o, 'a>(outline: &'o Outline<'a>) -> impl Iterator<Item = &'o Spot<'a>> {
    outline.spots.iter().filter(|spot| !outline.unit.is_expanded(spot.expr.span))
}

/// Whether every variable that an expression names means the same at another offset.
pub(super) fn can_stand_at(outline: &Outline, expr: &Expr, offset: u32) -> bool {
    let parts = outline.spots.iter().filter(|spot| expr.span.contains(spot.expr.span));
    let is_visible = |name: &str| outline.visible_at(offset).any(|it| it.name.text == name);
    parts.filter_map(|part| outline.variable(part.expr)).all(|variable| is_visible(&variable.name.text))
}

/// The names of the nearest numbers that can be read at an offset.
pub(super) fn numbers_at<'a>(outline: &Outline<'a>, offset: u32, most: usize) -> Vec<&'a str> {
    let numbers = outline.visible_at(offset).filter(|variable| variable.class == Class::Number);
    numbers.take(most).map(|variable| variable.name.text.as_str()).collect()
}

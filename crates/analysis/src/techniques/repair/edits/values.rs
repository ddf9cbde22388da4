//! The cures of slips within one expression, beyond those that mutation makes.

use super::shapes::{
    arguments, is_arithmetic, is_comparison, is_literal, is_place, is_print, is_text, may_be_number, sides,
    stands_alone, written_spots,
};
use super::{Edit, size};
use crate::services::mutate::{Class, Kind, Mutation, Outline, Role, Spot};
use faultline_syntax::Span;
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind, UnaryOp};

pub(super) fn edits(outline: &Outline) -> Vec<Edit> {
    let mut edits: Vec<_> = outline.spots.iter().flat_map(|spot| off_by_one(outline, spot)).collect();
    for spot in written_spots(outline) {
        let changes =
            [operators(outline, spot), order(outline, spot.expr), timing(outline, spot), addresses(outline, spot)];
        edits.extend(Edit::each(changes.concat(), outline));
        let rarer = [digits(outline, spot), regroupings(outline, spot.expr), Vec::from_iter(unwrapped(outline, spot))];
        edits.extend(rarer.concat().into_iter().map(|change| Edit::sized(size::STATEMENT, change)));
    }
    edits
}

fn off_by_one<'a>(outline: &Outline<'a>, spot: &Spot<'a>) -> Vec<Edit> {
    let expr = spot.expr;
    let is_dividend = matches!(spot.parent.map(|it| &it.kind), Some(ExprKind::Binary { op: BinaryOp::Rem, left, .. }) if left.span == expr.span);
    let stepped = |step: &str| {
        if stands_alone(spot) {
            let context = spot.parent.filter(|parent| is_comparison(parent) || is_place(parent)).unwrap_or(expr);
            outline.mutation(Kind::Term, Span::at(expr.span.end), step, context.span)
        } else {
            outline.replacement(Kind::Term, spot, format!("({}{step})", outline.text(expr.span)))
        }
    };
    // Mutation already moves an index that is a variable.
    let is_known = spot.role == Role::Index && outline.variable(expr).is_some();
    let may_move = (stands_alone(spot) || is_dividend) && may_be_number(outline, expr) && !is_known;
    // Another edit drops the `- 1` of `n - 1`, which is clearer than `n - 1 + 1`.
    let undoing = match &expr.kind {
        ExprKind::Binary { op: BinaryOp::Sub, right, .. } if outline.text(right.span) == "1" => " + 1",
        ExprKind::Binary { op: BinaryOp::Add, right, .. } if outline.text(right.span) == "1" => " - 1",
        _ => "",
    };
    let steps = [" + 1", " - 1"].into_iter().filter(|&step| may_move && step != undoing);
    steps.map(|step| Edit::sized(size::TERM, stepped(step))).collect()
}

/// A division that truncates, a product that overflows, and `=` written for `==` or for `+=`.
fn operators(outline: &Outline, spot: &Spot) -> Vec<Mutation> {
    let span = spot.expr.span;
    let cast = |cast: &str| vec![outline.mutation(Kind::Type, Span::at(span.start), cast, span)];
    let changed = |at: Span, others: &[&str]| {
        others.iter().map(|&other| outline.mutation(Kind::Arithmetic, at, other, span)).collect()
    };
    match spot.expr.kind {
        ExprKind::Binary { op: BinaryOp::Div, .. } => cast("(double) "),
        ExprKind::Binary { op: BinaryOp::Mul, .. } => cast("(long) "),
        ExprKind::Assign { op: None, op_span, .. } if spot.role == Role::Effect => changed(op_span, &["+=", "-="]),
        ExprKind::Assign { op: None, op_span, .. } => changed(op_span, &["=="]),
        ExprKind::Binary { op: BinaryOp::Eq, op_span, .. } if spot.role == Role::Effect => changed(op_span, &["="]),
        _ => Vec::new(),
    }
}

/// An assignment that goes the wrong way, and text that is joined at the wrong end.
fn order<'a>(outline: &Outline<'a>, expr: &'a Expr) -> Vec<Mutation> {
    let exchanged = |operator| {
        let [left, right] = sides(outline, expr.span, operator);
        outline.exchange(Kind::Order, left, right, expr.span)
    };
    match &expr.kind {
        ExprKind::Assign { op: Some(BinaryOp::Add), target, value, .. } if is_text(outline, target) => {
            let [target, value] = [target, value].map(|it| outline.text(it.span));
            vec![outline.mutation(Kind::Order, expr.span, format!("{target} = {value} + {target}"), expr.span)]
        }
        ExprKind::Assign { op_span, value, .. } if is_place(value) => vec![exchanged(*op_span)],
        ExprKind::Binary { op: BinaryOp::Add, op_span, .. } if is_text(outline, expr) => vec![exchanged(*op_span)],
        _ => Vec::new(),
    }
}

/// `++n` written for `n++`, or the reverse, where the value is used.
fn timing(outline: &Outline, spot: &Spot) -> Vec<Mutation> {
    let ExprKind::Step { op_span, is_prefix, target, .. } = &spot.expr.kind else { return Vec::new() };
    let (before, after) =
        (&outline.source[..spot.expr.span.start as usize], &outline.source[spot.expr.span.end as usize..]);
    // `++*p` is not `*p++`, nor is `p++->x` the same as `++p->x`.
    let would_regroup =
        matches!(target.kind, ExprKind::Unary { .. }) || after.starts_with("->") || after.starts_with('[');
    if spot.role == Role::Effect || would_regroup {
        return Vec::new();
    }
    let [step, target] = [*op_span, target.span].map(|span| outline.text(span));
    // Without a space, `a+b++` would become `a+++b`, which means `a++ + b`.
    let space = if before.ends_with(['+', '-']) { " " } else { "" };
    let swapped = if *is_prefix { format!("{target}{step}") } else { format!("{space}{step}{target}") };
    vec![outline.replacement(Kind::Arithmetic, spot, swapped)]
}

/// In C, an argument with one `*`, `&` or subscript too many or too few.
fn addresses(outline: &Outline, spot: &Spot) -> Vec<Mutation> {
    let Some(ExprKind::Call { name, .. }) = spot.parent.map(|it| &it.kind).filter(|_| !outline.has_objects()) else {
        return Vec::new();
    };
    let (code, is_own) = (outline.text(spot.expr.span), outline.function(&name.text).is_some());
    let other = match &spot.expr.kind {
        ExprKind::Unary { op: UnaryOp::AddressOf, operand, .. } if !name.text.ends_with("scanf") => {
            outline.text(operand.span).to_owned()
        }
        ExprKind::Unary { op: UnaryOp::Deref, operand: whole, .. } | ExprKind::Index { array: whole, .. } if is_own => {
            outline.text(whole.span).to_owned()
        }
        _ if is_place(spot.expr) && name.text.ends_with("scanf") => format!("&{code}"),
        _ if is_own && outline.variable(spot.expr).is_some_and(|it| it.class == Class::Number) => format!("&{code}"),
        _ => return Vec::new(),
    };
    vec![outline.replacement(Kind::Variable, spot, other)]
}

/// A number with a zero too many or too few, and a digit that is mistaken for its character.
fn digits(outline: &Outline, spot: &Spot) -> Vec<Mutation> {
    let mut others = Vec::new();
    match spot.expr.kind {
        _ if spot.parent.is_some_and(is_print) => {}
        ExprKind::Int { value, .. }
            if is_literal(outline, spot.expr) && outline.text(spot.expr.span) == value.to_string() =>
        {
            if value > 1 {
                others.extend([format!("{value}0"), format!("{value}00")]);
            }
            others.extend((value >= 10 && value % 10 == 0).then(|| (value / 10).to_string()));
            let may_be_character =
                |side: &Expr| matches!(side.kind, ExprKind::Index { .. } | ExprKind::Call { .. } | ExprKind::Name(_));
            if let Some(ExprKind::Binary { op: BinaryOp::Eq | BinaryOp::Ne, left, .. }) = spot.parent.map(|it| &it.kind)
            {
                others.extend((value < 10 && may_be_character(left)).then(|| format!("'{value}'")));
            }
        }
        ExprKind::Char(code) => {
            let digit = u32::try_from(code).ok().and_then(char::from_u32).filter(char::is_ascii_digit);
            others.extend(digit.map(String::from));
        }
        _ => {}
    }
    others.into_iter().map(|other| outline.replacement(Kind::Constant, spot, other)).collect()
}

/// The parentheses that make two operators bind the other way.
fn regroupings(outline: &Outline, expr: &Expr) -> Vec<Mutation> {
    let ExprKind::Binary { op, op_span, left, right } = &expr.kind else { return Vec::new() };
    let is_logic = |it: &Expr| matches!(it.kind, ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. });
    let mut changes = Vec::new();
    for (operand, side) in [left, right].into_iter().zip(sides(outline, expr.span, *op_span)) {
        let ExprKind::Binary { op: inner, op_span: inner_span, .. } = operand.kind else { continue };
        let are_akin = (is_arithmetic(expr) && is_arithmetic(operand)) || (is_logic(expr) && is_logic(operand));
        let is_associative = inner == *op && !matches!(op, BinaryOp::Sub | BinaryOp::Div | BinaryOp::Rem);
        if are_akin && !is_associative && operand.span == side {
            let [first, second] = sides(outline, side, inner_span);
            let group = match side.start == expr.span.start {
                true => Span::new(second.start, expr.span.end),
                false => Span::new(expr.span.start, first.end),
            };
            changes.push(outline.mutation(Kind::Order, group, format!("({})", outline.text(group)), expr.span));
        }
    }
    changes
}

/// A call that should not be there, so that its one argument stands in its place.
fn unwrapped(outline: &Outline, spot: &Spot) -> Option<Mutation> {
    let ([argument], ExprKind::Call { receiver, .. }) = (arguments(spot.expr), &spot.expr.kind) else { return None };
    let is_function = receiver.as_deref().is_none_or(|it| outline.text(it.span) == "Math");
    let code = outline.text(argument.span);
    let code = if is_place(argument) || stands_alone(spot) { code.to_owned() } else { format!("({code})") };
    (is_function && matches!(spot.role, Role::Value | Role::Initial | Role::Operand))
        .then(|| outline.replacement(Kind::Term, spot, code))
}

//! The mutations of one expression.

use super::{Class, Kind, MAX_NAMES, Mutation, Outline, Role, Spot};
use faultline_syntax::Span;
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind, UnaryOp};

const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!="];

pub(super) fn mutations(outline: &Outline, spot: &Spot) -> Vec<Mutation> {
    let mut found = match &spot.expr.kind {
        _ if outline.unit.is_expanded(spot.expr.span) => named_constant(outline, spot),
        ExprKind::Int { .. } | ExprKind::Float(_) | ExprKind::Double(_) | ExprKind::Bool(_) => constant(outline, spot),
        ExprKind::Name(_) => variable(outline, spot),
        _ => compound(outline, spot.expr),
    };
    let text = outline.text(spot.expr.span);
    if spot.role == Role::Condition && !matches!(spot.expr.kind, ExprKind::Unary { op: UnaryOp::Not, .. }) {
        let negated = if is_primary(spot.expr) { format!("!{text}") } else { format!("!({text})") };
        found.push(outline.mutation(Kind::Negation, spot.expr.span, negated, spot.expr.span));
    }
    if spot.role == Role::Index && (outline.variable(spot.expr).is_some() || is_length(spot.expr)) {
        found.extend(["+", "-"].map(|op| outline.replacement(Kind::Index, spot, format!("{text} {op} 1"))));
    }
    found
}

/// The kind of fault that a wrong value in this spot is. It is `otherwise` unless the spot is an index or an initial
/// value.
fn kind_at(spot: &Spot, otherwise: Kind) -> Kind {
    match spot.role {
        Role::Index => Kind::Index,
        Role::Initial if otherwise == Kind::Constant => Kind::InitialValue,
        _ => otherwise,
    }
}

fn constant(outline: &Outline, spot: &Spot) -> Vec<Mutation> {
    let neighbours =
        |value: f64, suffix: &str| vec![format!("{:?}{suffix}", value + 1.0), format!("{:?}{suffix}", value - 1.0)];
    let others = match spot.expr.kind {
        ExprKind::Bool(value) => vec![(!value).to_string()],
        ExprKind::Float(value) => neighbours(value.into(), "f"),
        ExprKind::Double(value) => neighbours(value, ""),
        ExprKind::Int { value, .. } => {
            let text = outline.text(spot.expr.span);
            let suffix = &text[text.trim_end_matches(['l', 'L', 'u', 'U']).len()..];
            [1, -1].map(|step| format!("{}{suffix}", i128::from(value) + step)).into()
        }
        _ => Vec::new(),
    };
    // `x-0` must not become `x--1`.
    let follows_minus = outline.source[..spot.expr.span.start as usize].ends_with('-');
    let others = others.into_iter().filter(|other| !(follows_minus && other.starts_with('-')));
    others.map(|other| outline.replacement(kind_at(spot, Kind::Constant), spot, other)).collect()
}

fn named_constant(outline: &Outline, spot: &Spot) -> Vec<Mutation> {
    if !outline.constants.contains(&outline.text(spot.expr.span)) {
        return Vec::new();
    }
    let others = outline.constants.iter().take(MAX_NAMES);
    others.map(|&other| outline.replacement(kind_at(spot, Kind::Constant), spot, other)).collect()
}

fn variable(outline: &Outline, spot: &Spot) -> Vec<Mutation> {
    let Some(own) = outline.variable(spot.expr) else { return named_constant(outline, spot) };
    let others =
        outline.visible_at(spot.expr.span.start).filter(|other| other.class == own.class && own.class != Class::Other);
    others
        .take(MAX_NAMES)
        .map(|other| outline.replacement(kind_at(spot, Kind::Variable), spot, &other.name.text))
        .collect()
}

fn compound(outline: &Outline, expr: &Expr) -> Vec<Mutation> {
    let operators = |kind, at: Span, others: &[&str]| -> Vec<Mutation> {
        others.iter().map(|&other| outline.mutation(kind, at, other, expr.span)).collect()
    };
    match &expr.kind {
        ExprKind::Unary { op_span, .. }
        | ExprKind::Binary { op_span, .. }
        | ExprKind::Assign { op_span, .. }
        | ExprKind::Step { op_span, .. }
            if outline.unit.is_expanded(*op_span) =>
        {
            Vec::new()
        }
        ExprKind::Unary { op: UnaryOp::Not, op_span, .. } => operators(Kind::Negation, *op_span, &[""]),
        ExprKind::Unary { op: UnaryOp::Neg, op_span, .. } => operators(Kind::Arithmetic, *op_span, &[""]),
        ExprKind::Step { op_span, .. } => operators(Kind::Arithmetic, *op_span, &["++", "--"]),
        ExprKind::Assign { op: Some(_), op_span, .. } => {
            operators(Kind::Arithmetic, *op_span, &["=", "+=", "-=", "*=", "/="])
        }
        ExprKind::Binary { op, op_span, left, right } => {
            let (kind, others) = family(*op);
            let mut found = operators(kind, *op_span, others);
            if kind != Kind::Relational && ![left, right].iter().any(|part| matches!(part.kind, ExprKind::String(_))) {
                found.extend(operands(outline, expr.span, *op, *op_span));
            }
            found
        }
        ExprKind::Conditional { then, otherwise, .. } => {
            exchanged(outline, Kind::Branch, then, otherwise, expr).into_iter().collect()
        }
        ExprKind::Call { arguments, .. } | ExprKind::CallThrough { arguments, .. } => {
            let values: Vec<_> =
                arguments.iter().filter(|argument| !matches!(argument.kind, ExprKind::String(_))).take(6).collect();
            let pairs = (0..values.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
            pairs
                .filter_map(|(first, second)| exchanged(outline, Kind::Order, values[first], values[second], expr))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The operators that are easily mistaken for `op`, and the kind of fault that such a mistake is.
fn family(op: BinaryOp) -> (Kind, &'static [&'static str]) {
    use BinaryOp::*;
    match op {
        Lt | Le | Gt | Ge | Eq | Ne => (Kind::Relational, COMPARISONS),
        And | Or | Implies | Iff => (Kind::Logical, &["&&", "||"]),
        Add | Sub | Mul | Div | Rem => (Kind::Arithmetic, &["+", "-", "*", "/", "%"]),
        BitAnd | BitOr | BitXor => (Kind::Arithmetic, &["&", "|", "^", "%"]),
        Shl | Shr | UnsignedShr => (Kind::Arithmetic, &["<<", ">>"]),
    }
}

/// The mutations that keep only one operand, and the one that swaps the operands if their order matters.
fn operands(outline: &Outline, whole: Span, op: BinaryOp, op_span: Span) -> Vec<Mutation> {
    // Cutting at the operator keeps each operand's parentheses.
    let left = outline.text(Span::new(whole.start, op_span.start)).trim_end_matches([' ', '\t']);
    let right = outline.text(Span::new(op_span.end, whole.end)).trim_start();
    let (left, right) =
        (Span::new(whole.start, whole.start + left.len() as u32), Span::new(whole.end - right.len() as u32, whole.end));
    let mut found = vec![
        outline.mutation(Kind::Term, Span::new(left.end, whole.end), "", whole),
        outline.mutation(Kind::Term, Span::new(whole.start, right.start), "", whole),
    ];
    if matches!(op, BinaryOp::Sub | BinaryOp::Div | BinaryOp::Rem) {
        found.push(outline.exchange(Kind::Order, left, right, whole));
    }
    found
}

fn exchanged(outline: &Outline, kind: Kind, first: &Expr, second: &Expr, whole: &Expr) -> Option<Mutation> {
    (first.span.end <= second.span.start).then(|| outline.exchange(kind, first.span, second.span, whole.span))
}

fn is_primary(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Name(_) | ExprKind::Call { .. } | ExprKind::Index { .. } | ExprKind::Member { .. })
}

fn is_length(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Member { name, .. } | ExprKind::Call { name, .. } if ["length", "size"].contains(&&*name.text))
}

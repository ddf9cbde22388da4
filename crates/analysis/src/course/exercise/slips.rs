//! The slips of pointers, strings and the library that are planted by taking something away.

use crate::services::mutate::{self, Kind, Mutation, Outline, Role, Slip};
use faultline_syntax::Span;
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind, StmtKind, UnaryOp};

/// Adds the slips to the mutations. A mutation that makes one already keeps its place, and takes the slip's name.
pub(super) fn add_to(mutations: &mut Vec<Mutation>, outline: &Outline) {
    let mut slips = mutate::slips(outline);
    slips.extend(outline.spots.iter().filter_map(|spot| simplified(outline, spot.expr, spot.role)));
    for &(statement, in_block) in &outline.statements {
        if let StmtKind::If { branches, otherwise: None } = &statement.kind
            && matches!(&branches[..], [only] if is_null_test(outline, &only.condition))
        {
            slips.push(Mutation { slip: Some(Slip::NullTest), ..outline.removal(statement, in_block) });
        }
    }
    for block in outline.allocations() {
        let sizes = outline.spots.iter().map(|spot| spot.expr).filter(|it| block.size.span.contains(it.span));
        for size in sizes.filter(|it| matches!(it.kind, ExprKind::SizeOf(_) | ExprKind::SizeOfType(_))) {
            slips.push(outline.slip(Slip::Size, size.span, format!("sizeof({})", block.holder), block.call));
        }
        let shorter = mutations.iter_mut().filter(|it| it.kind == Kind::Term && block.size.span.contains(it.span));
        shorter.for_each(|mutation| mutation.slip = Some(Slip::Size));
        for &(statement, in_block) in outline.statements.iter().filter(|it| outline.fills(it.0, &block)) {
            slips.push(Mutation { slip: Some(Slip::UnsetField), ..outline.removal(statement, in_block) });
        }
    }
    let known = mutations.len();
    for slip in slips {
        match mutations[..known].binary_search_by(|it| (it.span, &it.text).cmp(&(slip.span, &slip.text))) {
            Ok(position) => mutations[position].slip = slip.slip,
            Err(_) => mutations.push(slip),
        }
    }
}

/// An expression without its `strcmp` or `equals`, its null test, or the assignment that keeps a call's result.
fn simplified<'a>(outline: &Outline<'a>, expr: &'a Expr, role: Role) -> Option<Mutation> {
    let text = |part: &Expr| outline.text(part.span);
    match &expr.kind {
        _ if outline.unit.is_expanded(expr.span) => None,
        ExprKind::Binary { op: BinaryOp::Eq | BinaryOp::Ne, op_span, left, right } if text(right) == "0" => {
            let ExprKind::Call { name, arguments, .. } = &left.kind else { return None };
            let ("strcmp", [a, b]) = (&*name.text, &arguments[..]) else { return None };
            let by_address = format!("{} {} {}", text(a), outline.text(*op_span), text(b));
            Some(outline.slip(Slip::StringComparison, expr.span, by_address, expr.span))
        }
        ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, op_span, left, .. } if is_null_test(outline, left) => {
            let rest = outline.text(Span::new(op_span.end, expr.span.end)).trim_start();
            let test = Span::new(expr.span.start, expr.span.end - rest.len() as u32);
            Some(outline.slip(Slip::NullTest, test, "", expr.span))
        }
        ExprKind::Unary { op: UnaryOp::Not, operand, .. } => by_identity(outline, operand, "!=", expr.span),
        ExprKind::Call { .. } if role != Role::Effect && !is_negated(outline, expr) => {
            by_identity(outline, expr, "==", expr.span)
        }
        ExprKind::Assign { op: None, target, value, .. } if role == Role::Effect => {
            let call = if let ExprKind::Cast { operand, .. } = &value.kind { operand } else { value };
            let is_kept = outline.updated_by(call).any(|argument| text(argument) == text(target));
            is_kept.then(|| outline.slip(Slip::LostResult, expr.span, text(call), expr.span))
        }
        _ => None,
    }
}

fn by_identity(outline: &Outline, call: &Expr, op: &str, whole: Span) -> Option<Mutation> {
    let ExprKind::Call { receiver: Some(left), name, arguments } = &call.kind else { return None };
    let ("equals", [right]) = (&*name.text, &arguments[..]) else { return None };
    Some(outline.slip(
        Slip::Identity,
        whole,
        format!("{} {op} {}", outline.text(left.span), outline.text(right.span)),
        whole,
    ))
}

fn is_negated(outline: &Outline, expr: &Expr) -> bool {
    outline.source[..expr.span.start as usize].trim_end().ends_with('!')
}

fn is_null_test<'a>(outline: &Outline<'a>, condition: &'a Expr) -> bool {
    match &condition.kind {
        ExprKind::Binary { op: BinaryOp::Eq | BinaryOp::Ne, right, .. } => {
            outline.text(right.span) == outline.spelling.null
        }
        ExprKind::Unary { operand, .. } if outline.text(condition.span).starts_with('!') => {
            outline.pointer_type_of(operand).is_some()
        }
        _ => outline.pointer_type_of(condition).is_some(),
    }
}

//! The edits that put back what a slip of pointers, strings or heap has left out.

use super::Survey;
use super::shapes::{as_conjunct, is_comparison, written_spots};
use crate::base::order::Order;
use crate::services::mutate::{Mutation, Outline, Role, Slip, Spot, freed_by, is_link, is_pointer, pointee};
use faultline_exec::Crash;
use faultline_ir::{Program, Span};
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind, StmtKind, TypeKind, UnaryOp};

pub(crate) fn edits(outline: &Outline, program: &Program, survey: &Survey) -> Vec<Mutation> {
    let mut edits = Vec::new();
    for spot in written_spots(outline) {
        edits.extend(string_comparison(outline, spot.expr));
        edits.extend(element_size(outline, spot.expr));
        kept_results(outline, spot, &mut edits);
    }
    sizes(outline, &mut edits);
    for &(site, crash) in &survey.crashes {
        match crash {
            Crash::Null => null_tests(outline, program.sites[site].span, &mut edits),
            Crash::UseAfterFree(_) => edits.extend(later_free(outline, program.sites[site].span)),
            Crash::WrongType => edits.extend(addresses_followed(outline, program.sites[site].span)),
            _ => {}
        }
    }
    edits
}

/// A comparator of pointers is given their addresses, so each `(T *) a` in it becomes `*(T **) a`.
fn addresses_followed(outline: &Outline, crash: Span) -> Option<Mutation> {
    let comparator = outline.functions().find(|it| it.span.contains(crash))?;
    let is_parameter = |name: &str| comparator.parameters.iter().any(|it| it.name.text == name);
    let casts = outline.spots.iter().map(|spot| spot.expr).filter(|expr| comparator.span.contains(expr.span));
    let mut casts: Vec<_> = casts
        .filter(|expr| matches!(&expr.kind, ExprKind::Cast { operand, .. } if is_parameter(outline.text(operand.span))))
        .map(|cast| cast.span)
        .collect();
    casts.order();
    let whole = casts.first()?.to(*casts.last()?);
    let (mut text, mut from) = (String::new(), whole.start);
    for cast in casts {
        let before = outline.text(Span { start: from, end: cast.start });
        text += &format!("{before}*{}", outline.text(cast).replacen(')', "*)", 1));
        from = cast.end;
    }
    Some(outline.slip(Slip::Cast, whole, text, whole))
}

fn string_comparison<'a>(outline: &Outline<'a>, expr: &'a Expr) -> Option<Mutation> {
    let ExprKind::Binary { op_span, left, right, .. } = &expr.kind else { return None };
    (is_comparison(expr) && outline.is_string(left) && outline.is_string(right)).then(|| {
        let [left, op, right] = [left.span, *op_span, right.span].map(|span| outline.text(span));
        outline.slip(Slip::StringComparison, expr.span, format!("strcmp({left}, {right}) {op} 0"), expr.span)
    })
}

/// A call's result goes back into an argument, or is returned from a recursion along pointers.
fn kept_results<'a>(outline: &Outline<'a>, spot: &Spot<'a>, edits: &mut Vec<Mutation>) {
    let (ExprKind::Call { name, .. }, Role::Effect, span) = (&spot.expr.kind, spot.role, spot.expr.span) else {
        return;
    };
    let mut add = |start: &str| edits.push(outline.slip(Slip::LostResult, Span::at(span.start), start, span));
    outline.updated_by(spot.expr).for_each(|argument| add(&format!("{} = ", outline.text(argument.span))));
    let mut callers = outline.functions().filter(|it| it.name.text == name.text && it.span.contains(span));
    if callers.any(|it| !matches!(it.result.kind, TypeKind::Void) && it.parameters.iter().any(|it| is_link(&it.ty))) {
        add("return ");
    }
}

/// `qsort` is told the size of what it sorts.
fn element_size(outline: &Outline, expr: &Expr) -> Option<Mutation> {
    let ExprKind::Call { name, arguments, .. } = &expr.kind else { return None };
    let ("qsort", [array, _, size, _]) = (&*name.text, &arguments[..]) else { return None };
    Some(outline.slip(Slip::Size, size.span, format!("sizeof({}[0])", outline.text(array.span)), expr.span))
}

/// The size of what the pointer points to, a forgotten `sizeof`, and room for one more.
fn sizes(outline: &Outline, edits: &mut Vec<Mutation>) {
    for block in outline.allocations() {
        let (size, element) = (block.size, format!("sizeof(*{})", block.holder));
        let mut add = |span, text: String| edits.push(outline.slip(Slip::Size, span, text, block.call));
        let is_size = |expr: &Expr| matches!(expr.kind, ExprKind::SizeOf(_) | ExprKind::SizeOfType(_));
        for spot in outline.spots.iter().filter(|spot| size.span.contains(spot.expr.span)) {
            let code = outline.text(spot.expr.span);
            if is_size(spot.expr) {
                add(spot.expr.span, element.clone());
            } else if code.starts_with("strlen") && matches!(spot.expr.kind, ExprKind::Call { .. }) {
                let is_whole = spot.expr.span == size.span;
                add(spot.expr.span, if is_whole { format!("{code} + 1") } else { format!("({code} + 1)") });
            }
        }
        let code = outline.text(size.span);
        if !code.contains("sizeof") && pointee(block.ty).is_some_and(|it| !matches!(it.kind, TypeKind::Char)) {
            let is_sum = matches!(size.kind, ExprKind::Binary { op: BinaryOp::Add | BinaryOp::Sub, .. });
            add(size.span, if is_sum { format!("({code}) * {element}") } else { format!("{code} * {element}") });
        }
    }
}

/// The tests that would keep the code at `crash` from following a null pointer.
fn null_tests(outline: &Outline, crash: Span, edits: &mut Vec<Mutation>) {
    let Some(&(statement, in_block)) = outline.statements.iter().rfind(|it| it.0.span.contains(crash)) else { return };
    let mut add = |span, text: String, context| edits.push(outline.slip(Slip::NullTest, span, text, context));
    let null = outline.spelling.null;
    let answers = match outline.functions().find(|it| it.span.contains(crash)).map(|it| &it.result.kind) {
        Some(TypeKind::Void) => vec![String::new()],
        Some(TypeKind::Pointer(_) | TypeKind::Class { .. }) => vec![format!(" {null}")],
        Some(TypeKind::Bool) if outline.spelling.truth_values.is_some() => vec![" false".into(), " true".into()],
        _ => vec![" 0".to_owned()],
    };
    for spot in outline.spots.iter().filter(|spot| crash.contains(spot.expr.span)) {
        let operand = match &spot.expr.kind {
            ExprKind::Unary { op: UnaryOp::Deref, operand, .. } | ExprKind::Call { receiver: Some(operand), .. } => {
                operand
            }
            ExprKind::Member { object, .. } if outline.has_objects() => object,
            _ => continue,
        };
        let (pointer, start) = (outline.text(operand.span), Span::at(statement.span.start));
        if let Some(test) =
            outline.spots.iter().rfind(|it| it.role == Role::Condition && it.expr.span.contains(operand.span))
        {
            let (span, code) = (test.expr.span, outline.text(test.expr.span));
            let clause = as_conjunct(test.expr, code);
            add(span, format!("{pointer} != {null} && {clause}"), span);
            add(span, format!("{pointer} == {null} || {code}"), span);
        }
        if in_block && matches!(statement.kind, StmtKind::Expr(_)) {
            add(start, format!("if ({pointer} != {null}) "), statement.span);
        }
        for answer in answers.iter().filter(|_| in_block) {
            add(start, format!("if ({pointer} == {null}) return{answer}; "), start);
        }
    }
}

/// In `free(p); p = p->next;` no order is right, so the block is remembered and freed afterwards.
fn later_free(outline: &Outline, crash: Span) -> Option<Mutation> {
    let (free, step) = outline.pairs().find(|(_, step)| step.span.contains(crash))?;
    let pointer = outline.text(freed_by(free)?.span);
    let StmtKind::Expr(Expr { kind: ExprKind::Assign { target, .. }, .. }) = &step.kind else { return None };
    let rest = outline.text(Span::new(free.span.end, step.span.end));
    (outline.text(target.span) == pointer).then(|| {
        outline.slip(
            Slip::Order,
            free.span.to(step.span),
            format!("void *old = {pointer};{rest} free(old);"),
            free.span,
        )
    })
}

/// For each field that is read from a new block before it is set, the statements that could set it. The first of them
/// clears it.
pub(crate) fn settings(outline: &Outline, program: &Program, survey: &Survey) -> Vec<Vec<Mutation>> {
    let setting = |&(made, read): &(_, Span)| {
        let made: Span = program.sites[made].span;
        let block = outline.allocations().into_iter().find(|block| made.contains(block.call))?;
        let name = outline.text(read).rsplit(['>', '.']).next()?.trim();
        let field = outline.fields(pointee(block.ty)?).iter().find(|field| field.name.text == name)?;
        // Beside the other fields, the new statement comes after any test that `malloc` has succeeded.
        let statements = || outline.statements.iter().filter(|it| it.1).map(|it| it.0);
        let before =
            statements().find(|it| outline.fills(it, &block)).or(statements().rfind(|it| it.span.contains(made)))?;
        let (end, mut values) =
            (Span::at(before.span.end), if is_pointer(&field.ty) { vec!["NULL"] } else { vec!["0", "1"] });
        values.extend(outline.names_of_type(&field.ty, end.start));
        let holder =
            if block.holder.starts_with('*') { format!("({})", block.holder) } else { block.holder.to_owned() };
        Some(
            values
                .iter()
                .map(|value| outline.slip(Slip::UnsetField, end, format!(" {holder}->{name} = {value};"), end))
                .collect(),
        )
    };
    let mut settings: Vec<Vec<_>> = Vec::new();
    for edits in survey.unset_fields.iter().filter_map(setting) {
        if !settings.contains(&edits) {
            settings.push(edits);
        }
    }
    settings
}

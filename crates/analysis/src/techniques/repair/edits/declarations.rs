//! The edits of declarations: another type, two parameters exchanged, and a local that hides a global.

use super::{Edit, size};
use crate::services::mutate::{Kind, Mutation, Outline, are_alike};
use faultline_syntax::Span;
use faultline_syntax::ast::{ExprKind, Item, Stmt, StmtKind, Variable};

pub(super) fn edits(outline: &Outline) -> Vec<Edit> {
    let mut edits = Edit::each([types(outline), parameters(outline), hidden_globals(outline)].concat(), outline);
    edits.extend(types_with_reads(outline));
    edits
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

/// A number that is read in Java gets a wider type, and the call that reads it is changed to match.
fn types_with_reads(outline: &Outline) -> Vec<Edit> {
    let mut edits = Vec::new();
    for declared in outline.variables.iter().filter(|it| outline.text(it.ty.span) == "int") {
        let Some(ExprKind::Call { name, .. }) = declared.variable.and_then(|it| Some(&it.value.as_ref()?.kind)) else {
            continue;
        };
        for (ty, read) in
            [("long", "nextLong"), ("double", "nextDouble")].into_iter().filter(|_| name.text == "nextInt")
        {
            let parts = [(declared.ty.span, ty), (name.span, read)];
            let parts = parts.map(|(span, text)| outline.mutation(Kind::Type, span, text, span));
            let wording = format!("make `{}` a `{ty}`, and read it with `{read}`", declared.name.text);
            edits.push(Edit::worded(size::NAME, parts.into(), wording));
        }
    }
    edits
}

/// Two parameters of one type are declared in another order than every call has them.
fn parameters(outline: &Outline) -> Vec<Mutation> {
    let mut changes = Vec::new();
    for function in outline.functions().filter(|it| it.body.is_some() && !it.modifiers.is_model) {
        let is_call = |kind: &ExprKind| matches!(kind, ExprKind::Call { name, .. } if name.text == function.name.text);
        // With one call, its arguments are exchanged instead.
        if outline.spots.iter().filter(|spot| is_call(&spot.expr.kind)).count() < 2 {
            continue;
        }
        let parameters = &function.parameters;
        for (position, first) in parameters.iter().enumerate() {
            for second in parameters[position + 1..].iter().filter(|it| are_alike(&it.ty, &first.ty)) {
                changes.push(outline.exchange(
                    Kind::Order,
                    first.name.span,
                    second.name.span,
                    first.span.to(second.span),
                ));
            }
        }
    }
    changes
}

/// A function declares again, and so hides, the globals that it means to set.
fn hidden_globals(outline: &Outline) -> Vec<Mutation> {
    let globals = outline.unit.items.iter().flat_map(|it| if let Item::Variables(all) = it { &all[..] } else { &[] });
    let hides = |local: &&Variable| globals.clone().any(|global| global.name.text == local.name.text);
    let change = |&(statement, in_block): &(&Stmt, bool)| {
        let Stmt { kind: StmtKind::Variables(locals), span } = statement else { return None };
        let (hiding, others): (Vec<_>, Vec<_>) = locals.iter().partition(hides);
        match (&hiding[..], &others[..]) {
            ([], _) => None,
            ([only], []) if only.value.is_some() => {
                Some(outline.mutation(Kind::Variable, Span::new(span.start, only.name.span.start), "", *span))
            }
            _ if hiding.iter().any(|it| it.value.is_some()) => None,
            (_, []) => Some(outline.removal(statement, in_block)),
            _ => {
                let kept = Vec::from_iter(others.iter().map(|it| outline.text(it.span))).join(", ");
                Some(outline.mutation(Kind::Variable, locals.first()?.span.to(locals.last()?.span), kept, *span))
            }
        }
    };
    outline.statements.iter().filter_map(change).collect()
}

//! The edits that keep an index within its array, where a run has left it.

use super::shapes::{as_conjunct, is_cell, numbers_at, written_spots};
use super::{Edit, MAX_BORROWED, Survey, size};
use crate::services::mutate::{Kind, Outline, Role};
use faultline_exec::Crash;
use faultline_ir::{Program, Span};
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind, TypeKind, UnaryOp};

/// A test of the index before the cell is read, or an index that wraps around.
pub(super) fn edits(outline: &Outline, program: &Program, survey: &Survey) -> Vec<Edit> {
    let mut edits = Vec::new();
    for &(site, crash) in &survey.crashes {
        let is_negative = match crash {
            Crash::BadIndex { index, .. } => index < 0,
            Crash::OutsideBlock { index, .. } => index < 0,
            _ => continue,
        };
        for (array, index) in cells(outline, program.sites[site].span) {
            let code = outline.text(index.span);
            let ends: Vec<_> = match outline.has_objects() {
                true => vec![format!("{}.length", outline.text(array.span))],
                false => numbers_at(outline, index.span.start, MAX_BORROWED).into_iter().map(str::to_owned).collect(),
            };
            let ends = ends.iter().filter(|end| *end != code && !is_negative);
            let mut guards: Vec<_> = ends.clone().map(|end| format!("{code} < {end}")).collect();
            guards.extend([">=", ">"].iter().filter(|_| is_negative).map(|op| format!("{code} {op} 0")));
            if let Some(test) =
                outline.spots.iter().rfind(|it| it.role == Role::Condition && it.expr.span.contains(index.span))
            {
                let (span, old) = (test.expr.span, outline.text(test.expr.span));
                let old = as_conjunct(test.expr, old);
                let guarded = |guard| outline.mutation(Kind::Term, span, format!("{guard} && {old}"), span);
                edits.extend(guards.iter().map(|guard| Edit::sized(size::STATEMENT, guarded(guard))));
            }
            let whole =
                if matches!(index.kind, ExprKind::Binary { .. }) { format!("({code})") } else { code.to_owned() };
            let wrapped = |end| outline.mutation(Kind::Index, index.span, format!("{whole} % {end}"), index.span);
            edits.extend(ends.map(|end| Edit::sized(size::TERM, wrapped(end))));
        }
    }
    edits.into_iter().map(|edit| Edit { skirts_crash: true, ..edit }).collect()
}

/// One more cell for a C array or block whose end a run has just passed.
pub(super) fn enlargements(outline: &Outline, program: &Program, survey: &Survey) -> Vec<Edit> {
    let mut lengths: Vec<&Expr> = Vec::new();
    for &(site, crash) in survey.crashes.iter().filter(|_| !outline.has_objects()) {
        match crash {
            Crash::OutsideBlock { index, length, made, is_cut: false } if i64::from(index) == i64::from(length) => {
                let blocks = outline.allocations().into_iter().filter(|it| program.sites[made].span.contains(it.call));
                let counts =
                    blocks.flat_map(|block| written_spots(outline).filter(move |it| block.call.contains(it.expr.span)));
                lengths.extend(counts.map(|it| it.expr).filter(|it| outline.variable(it).is_some()));
            }
            Crash::BadIndex { index, length } if index == i64::from(length) => {
                // The array may have been passed here under another name.
                let named: Vec<_> =
                    cells(outline, program.sites[site].span).filter_map(|it| outline.variable(it.0)).collect();
                let is_passed = named.is_empty() || named.iter().any(|it| it.variable.is_none());
                let arrays = outline
                    .variables
                    .iter()
                    .filter(|it| is_passed || named.iter().any(|named| named.name.span == it.name.span));
                lengths.extend(arrays.filter(|it| it.variable.is_some()).filter_map(|it| match &it.ty.kind {
                    TypeKind::Array { length, .. } => length.as_deref(),
                    _ => None,
                }));
            }
            _ => {}
        }
    }
    let longer = |length: &Expr| {
        let (span, code) = (length.span, outline.text(length.span));
        let is_factor = outline.spots.iter().any(|it| it.expr.span == span && it.role == Role::Operand);
        let text = match length.kind {
            ExprKind::Int { value, .. } if !outline.unit.is_expanded(span) => value.saturating_add(1).to_string(),
            _ if is_factor => format!("({code} + 1)"),
            _ => format!("{code} + 1"),
        };
        let wording = format!("make room for one more cell than `{code}`");
        let change = outline.mutation(Kind::Type, span, text, span);
        Edit { makes_room: true, ..Edit::worded(size::STATEMENT, vec![change], wording) }
    };
    // If one more cell was not enough, it is the index that is wrong.
    let has_spare_cell = |length: &Expr| {
        outline.source[length.span.start as usize..].split([']', ')']).next().is_some_and(|it| it.ends_with(" + 1"))
    };
    lengths
        .into_iter()
        .filter(|it| outline.unit.is_own(it.span) && !has_spare_cell(it))
        .take(MAX_BORROWED)
        .map(longer)
        .collect()
}

/// The array and the index of each cell that some code names.
fn cells<'a>(outline: &Outline<'a>, code: Span) -> impl Iterator<Item = (&'a Expr, &'a Expr)> {
    let cells = written_spots(outline).filter(move |it| code.contains(it.expr.span) && is_cell(it.expr));
    cells.filter_map(|spot| match &spot.expr.kind {
        ExprKind::Index { array, index } => Some((&**array, &**index)),
        ExprKind::Unary { op: UnaryOp::Deref, operand, .. } => match &operand.kind {
            ExprKind::Binary { op: BinaryOp::Add, left, right, .. } => Some((&**left, &**right)),
            _ => None,
        },
        _ => None,
    })
}

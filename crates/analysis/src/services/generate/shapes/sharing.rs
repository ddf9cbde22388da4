//! Finds the pairs of parameters that may share memory, because neither `restrict` nor the precondition keeps them
//! apart. Parameters are given by their positions.

use crate::base::parameters::extent::{Count, Extent};
use crate::base::parameters::required::conjuncts;
use crate::base::parameters::usage::reads;
use faultline_ir::{CompareOp, ExprId, ExprKind, Function, LogicOp, Program, Type};

pub(super) fn may_be_same(program: &Program, function: &Function) -> Vec<(usize, usize)> {
    let conjuncts = conjuncts(program, function);
    let differ = |(first, second): (usize, usize)| {
        let [p, q] = [first, second].map(|index| function.parameters[index]);
        conjuncts.iter().any(|&id| match program.exprs[id].kind {
            ExprKind::Compare(CompareOp::NotEqual, a, b) => {
                (reads(program, a, p) && reads(program, b, q)) || (reads(program, a, q) && reads(program, b, p))
            }
            _ => false,
        })
    };
    let has_a_cell =
        |array, length: &Count| matches!(length, Count::Constant(1..)) || is_whole(program, function, array, length);
    unseparated(program, function, &has_a_cell).into_iter().filter(|&pair| !differ(pair)).collect()
}

pub(super) fn may_overlap(program: &Program, function: &Function) -> Vec<(usize, usize)> {
    unseparated(program, function, &|array, length| is_whole(program, function, array, length))
}

fn is_whole(program: &Program, function: &Function, array: usize, length: &Count) -> bool {
    let extent = Extent::of(program, function, array);
    extent.is_some_and(|it| it.count == *length || length.linear().is_some_and(|own| it.count.linear() == Some(own)))
}

/// The pairs of pointer parameters of one type, with the earlier parameter first. A pair is left out if a `\separated`
/// clause keeps enough of their leading cells apart, as judged by `is_enough`.
fn unseparated(
    program: &Program,
    function: &Function,
    is_enough: &dyn Fn(usize, &Count) -> bool,
) -> Vec<(usize, usize)> {
    let ty = |index: usize| &function.locals[function.parameters[index]].ty;
    let is_free = |index: &usize| {
        matches!(ty(*index), Type::Pointer(element) if **element != Type::Void)
            && function.references.iter().any(|it| it.parameter == function.parameters[*index] && !it.restrict)
    };
    let separations = conjuncts(program, function).into_iter().filter_map(|id| separation(program, function, id));
    let separated: Vec<_> = separations
        .filter(|sides| sides.iter().all(|(array, length)| is_enough(*array, length)))
        .map(|[(a, _), (b, _)]| (a.min(b), a.max(b)))
        .collect();
    let free: Vec<_> = (0..function.parameters.len()).filter(is_free).collect();
    let pairs = free.iter().flat_map(|&second| free.iter().map(move |&first| (first, second)));
    pairs.filter(|pair| pair.0 < pair.1 && ty(pair.0) == ty(pair.1) && !separated.contains(pair)).collect()
}

/// Recognises `\separated(a + (0..n-1), b + (0..m-1))`, and returns the two arrays with the counts `n` and `m`.
///
/// That clause is lowered to four alternatives joined by `||`. Each says that the end of a range is at or before the
/// start of a range.
fn separation(program: &Program, function: &Function, condition: ExprId) -> Option<[(usize, Count); 2]> {
    let place = |id: ExprId| {
        let ExprKind::Offset { base, index, .. } = program.exprs[id].kind else { return None };
        let array = function.parameters.iter().position(|&parameter| reads(program, base, parameter))?;
        Some((array, Count::of(program, function, index)?))
    };
    let (mut ends, mut pending) = (Vec::new(), vec![condition]);
    while let Some(id) = pending.pop() {
        match program.exprs[id].kind {
            ExprKind::Logic { op: LogicOp::Or, left, right, .. } => pending.extend([left, right]),
            ExprKind::Compare(CompareOp::LessOrEqual, end, start) if place(start)?.1 == Count::Constant(0) => {
                let end = place(end)?;
                if !ends.contains(&end) {
                    ends.push(end);
                }
            }
            _ => return None,
        }
    }
    ends.try_into().ok()
}

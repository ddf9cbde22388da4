//! What checking a function involves: its code, and every clause that it is checked against.

use faultline_ir::{ExprId, ExprKind, FuncId, Function, GlobalId, Instr, Program};
use std::collections::BTreeSet;

fn expressions(program: &Program, function: &Function) -> Vec<ExprId> {
    let clauses = program.preconditions(function).chain(program.postconditions(function, true));
    let in_code = function.instrs().flat_map(Instr::operands);
    let at_block_ends = function.blocks.values().filter_map(|block| block.terminator.operand());
    let roots = clauses.map(|clause| clause.condition).chain(in_code).chain(at_block_ends);
    roots.flat_map(|root| program.subexpressions(root)).collect()
}

pub(super) fn callees(program: &Program, function: &Function) -> BTreeSet<FuncId> {
    let applied = expressions(program, function).into_iter().filter_map(|id| match program.exprs[id].kind {
        ExprKind::Apply { callee, .. } => Some(callee),
        _ => None,
    });
    applied.chain(function.callees()).collect()
}

/// These functions, and all that their code or their clauses can call.
pub(super) fn involved(program: &Program, roots: &[FuncId]) -> BTreeSet<FuncId> {
    let (mut pending, mut reached) = (roots.to_vec(), BTreeSet::new());
    while let Some(id) = pending.pop() {
        if reached.insert(id) {
            pending.extend(callees(program, &program.functions[id]));
        }
    }
    reached
}

/// The globals that a function names, or any that it calls.
pub(super) fn named_globals(program: &Program, entry: FuncId) -> BTreeSet<GlobalId> {
    let all = involved(program, &[entry]).into_iter().flat_map(|id| expressions(program, &program.functions[id]));
    all.filter_map(|expr| if let ExprKind::Global(global) = program.exprs[expr].kind { Some(global) } else { None })
        .collect()
}

//! Finds the integer parameter that C code uses to bound an array's indices. It is then taken for the array's length.
//!
//! The search ignores the order of assignments, so its answer is only a guess. That is why the verdict names it.

use super::usage::{expressions, is_walked};
use faultline_ir::{
    BinaryOp, CompareOp, ExprId, ExprKind, FuncId, Function, Instr, LocalId, LoopId, Place, Program, Scalar, SiteKind,
    Terminator, Type,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

/// An array is followed through at most this many nested calls.
const MAX_CALLS: usize = 8;

type Locals = FxHashSet<LocalId>;

/// The parameter that bounds the indices of an array parameter. Both are given by their positions.
pub(crate) fn bound(program: &Program, function: &Function, array: usize) -> Option<usize> {
    let is_array =
        !program.semantics().arrays_know_their_length && is_walked(program, function, function.parameters[array]);
    is_array.then(|| Search::new(program).bound(function, array, 0)).flatten()
}

/// The parameter that bounds the indices within the rows of an array parameter.
pub(crate) fn row_bound(program: &Program, function: &Function, array: usize) -> Option<usize> {
    if program.semantics().arrays_know_their_length { None } else { Search::new(program).bound(function, array, 1) }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// The value is compared with an index, or ends a loop in which an index moves.
    Weak,
    /// A loop keeps an index below the value, or an index counts back from it.
    Strong,
    /// The value is a length in the type of a row.
    Declared,
}

struct Search<'p> {
    program: &'p Program,
    /// The answers so far, for each callee, position of the array, and level.
    known: FxHashMap<(FuncId, usize, usize), Option<usize>>,
    calls: Vec<FuncId>,
}

impl<'p> Search<'p> {
    fn new(program: &'p Program) -> Self {
        Self { program, known: FxHashMap::default(), calls: Vec::new() }
    }

    /// Finds the bound for one level of indices. Level 0 is the array's own indices, and level 1 those of its rows.
    fn bound(&mut self, function: &'p Function, array: usize, level: usize) -> Option<usize> {
        let code = Code::new(self.program, function, function.parameters[array]);
        let mut limits = code.limits(level);
        limits.extend(self.passed_limits(&code, level).into_iter().map(|limit| (limit, Evidence::Strong)));
        let integers = function.parameters.iter().enumerate();
        let integers = integers.filter(|(_, id)| matches!(function.locals[**id].ty, Type::Number(Scalar::Int { .. })));
        let candidate = |(index, &id): (usize, &LocalId)| {
            let derived = code.derived_from(id);
            let reaches = |limit: &&(ExprId, Evidence)| code.locals(limit.0).iter().any(|it| derived.contains(it));
            Some((index, id, limits.iter().filter(reaches).map(|limit| limit.1).max()?))
        };
        let candidates: Vec<_> = integers.filter_map(candidate).collect();
        let rank = |&&(index, id, evidence): &&(usize, LocalId, Evidence)| {
            let is_greatest = !candidates.iter().any(|other| code.is_kept_below(id, other.1));
            (evidence == Evidence::Declared, is_greatest, evidence, index > array, Reverse(index.abs_diff(array)))
        };
        candidates.iter().max_by_key(rank).map(|candidate| candidate.0)
    }

    /// The arguments that bound the array in the functions to which it is passed.
    fn passed_limits(&mut self, code: &Code, level: usize) -> Vec<ExprId> {
        let mut limits = Vec::new();
        for instr in code.function.instrs() {
            let Instr::Call { callee, arguments, .. } = instr else { continue };
            for (position, argument) in arguments.iter().enumerate() {
                let Some(level) = code.level(argument.value).and_then(|own| level.checked_sub(own)) else { continue };
                if !std::ptr::eq(&self.program.functions[*callee], code.function) {
                    let bound = self.callee_bound(*callee, position, level);
                    limits.extend(bound.and_then(|bound| arguments.get(bound)).map(|argument| argument.value));
                } else if matches!(self.program.exprs[argument.value].kind, ExprKind::Offset { .. }) {
                    // It recurses on the rest of the array, as in `sum(a + 1, n - 1)`.
                    limits.extend(arguments.iter().flat_map(|argument| code.counted_back(argument.value)));
                }
            }
        }
        limits
    }

    fn callee_bound(&mut self, callee: FuncId, array: usize, level: usize) -> Option<usize> {
        let function = &self.program.functions[callee];
        if let Some(&known) = self.known.get(&(callee, array, level)) {
            return known;
        }
        if self.calls.contains(&callee) || self.calls.len() == MAX_CALLS || array >= function.parameters.len() {
            return None;
        }
        self.calls.push(callee);
        let bound = self.bound(function, array, level);
        self.calls.pop();
        self.known.insert((callee, array, level), bound);
        bound
    }
}

/// A local gets a value that depends on an expression.
struct Flow {
    target: LocalId,
    value: ExprId,
    in_loop: Option<LoopId>,
}

/// One function, seen from one of its array parameters.
struct Code<'p> {
    program: &'p Program,
    function: &'p Function,
    flows: Vec<Flow>,
    /// The locals that point into the array, each with its level: 0 for the array itself, and 1 for one of its rows.
    pointers: FxHashMap<LocalId, usize>,
    tests: Vec<(ExprId, Option<LoopId>)>,
}

impl<'p> Code<'p> {
    fn new(program: &'p Program, function: &'p Function, array: LocalId) -> Self {
        let pointers = [(array, 0)].into_iter().collect();
        let mut code = Self { program, function, flows: Vec::new(), pointers, tests: Vec::new() };
        for block in function.blocks.values() {
            let in_loop = block.in_loop;
            for instr in &block.instrs {
                match *instr {
                    Instr::Assign { place: Place::Local(target), value, .. }
                    | Instr::Hold { place: Place::Local(target), value, .. } => {
                        code.flows.push(Flow { target, value, in_loop });
                        if let Some(level) = code.level(value) {
                            code.pointers.entry(target).or_insert(level);
                        }
                    }
                    Instr::Call { target: Some(target), ref arguments, .. } => {
                        code.flows.extend(arguments.iter().map(|it| Flow { target, value: it.value, in_loop }));
                    }
                    _ => {}
                }
            }
            if let Terminator::Branch { site, condition, .. } = block.terminator
                && program.sites[site].kind == SiteKind::LoopTest
            {
                code.tests.push((condition, in_loop));
            }
        }
        code
    }

    fn level(&self, pointer: ExprId) -> Option<usize> {
        let expr = Some(&self.program.exprs[pointer]).filter(|expr| expr.ty == Scalar::Pointer)?;
        match expr.kind {
            ExprKind::Read(Place::Local(local)) => self.pointers.get(&local).copied(),
            ExprKind::Read(Place::Cell(cell)) => Some(self.level(cell)? + 1),
            ExprKind::Old(inner) | ExprKind::Convert(inner) => self.level(inner),
            // A subscript has a length only if its array is stored in place. Within a parameter, such an array is a
            // row.
            ExprKind::Offset { base, length, .. } => Some(self.level(base)? + usize::from(length.is_some())),
            _ => None,
        }
    }

    /// The expressions that limit the indices of a level.
    fn limits(&self, level: usize) -> Vec<(ExprId, Evidence)> {
        let all: Vec<_> = expressions(self.program, self.function).collect();
        let (mut indices, mut limits) = (Vec::new(), Vec::new());
        for &id in all.iter().filter(|&&id| self.level(id) == Some(level)) {
            if let ExprKind::Offset { index, length, .. } = self.program.exprs[id].kind {
                indices.push(index);
                limits.extend(length.map(|length| (length, Evidence::Declared)));
            }
        }
        let pointers = self.pointers.iter().filter(|pointer| *pointer.1 == level).map(|pointer| *pointer.0);
        let feeders = self.feeding(indices.iter().flat_map(|&index| self.locals(index)).chain(pointers).collect());
        let feeds = |id: ExprId| self.locals(id).iter().any(|local| feeders.contains(local));
        let flows = || self.flows.iter().filter(|flow| feeders.contains(&flow.target));
        let computed = indices.iter().copied().chain(flows().map(|flow| flow.value));
        limits.extend(computed.flat_map(|id| self.counted_back(id)).map(|id| (id, Evidence::Strong)));
        for flow in flows().filter(|flow| self.locals(flow.value).contains(&flow.target)) {
            limits.extend(self.tests.iter().filter(|test| test.1 == flow.in_loop).map(|test| (test.0, Evidence::Weak)));
        }
        let upper = self.tests.iter().flat_map(|test| self.orders(test.0)).filter(|&(lesser, _)| feeds(lesser));
        limits.extend(upper.map(|(_, greater)| (greater, Evidence::Strong)));
        for &id in &all {
            match self.program.exprs[id].kind {
                ExprKind::Quantifier(quantifier) if feeders.contains(&quantifier.variable) => {
                    limits.push((quantifier.high, Evidence::Strong));
                }
                ExprKind::Fold(fold) if feeders.contains(&fold.variable) => limits.push((fold.high, Evidence::Strong)),
                // A test `i == k` picks out one index, and is no bound. The exception is when `i` is a parameter, which
                // a recursion may count with.
                ExprKind::Compare(op, left, right) => {
                    let is_index = |id| feeds(id) && (op != CompareOp::Equal || self.parameter(id).is_some());
                    let sides = [(left, right), (right, left)].into_iter().filter(|side| is_index(side.0));
                    limits.extend(sides.map(|side| (side.1, Evidence::Weak)));
                }
                _ => {}
            }
        }
        limits
    }

    /// The `n` of each `n - i` and `i % n` in an expression.
    fn counted_back(&self, root: ExprId) -> impl Iterator<Item = ExprId> {
        self.parts(root).into_iter().filter_map(|id| match self.program.exprs[id].kind {
            ExprKind::Binary(BinaryOp::Subtract, limit, _) | ExprKind::Binary(BinaryOp::Remainder, _, limit) => {
                Some(limit)
            }
            _ => None,
        })
    }

    /// The lesser and the greater side of each comparison in a condition.
    fn orders(&self, condition: ExprId) -> impl Iterator<Item = (ExprId, ExprId)> {
        self.parts(condition).into_iter().filter_map(|id| match self.program.exprs[id].kind {
            ExprKind::Compare(CompareOp::Less | CompareOp::LessOrEqual, lesser, greater)
            | ExprKind::Compare(CompareOp::Greater | CompareOp::GreaterOrEqual, greater, lesser) => {
                Some((lesser, greater))
            }
            _ => None,
        })
    }

    /// Whether the precondition or a loop's test puts one parameter below another.
    fn is_kept_below(&self, lesser: LocalId, greater: LocalId) -> bool {
        let conditions = self.function.requires.iter().map(|it| it.condition).chain(self.tests.iter().map(|it| it.0));
        let mut orders = conditions.flat_map(|condition| self.orders(condition));
        lesser != greater
            && orders.any(|(a, b)| self.parameter(a) == Some(lesser) && self.parameter(b) == Some(greater))
    }

    /// The parameter that an expression reads, if it reads nothing else.
    fn parameter(&self, id: ExprId) -> Option<LocalId> {
        let [local] = self.locals(id)[..] else { return None };
        self.function.parameters.contains(&local).then_some(local)
    }

    /// An expression and those below it. The address of a read is left out, since it only says where the value is.
    fn parts(&self, root: ExprId) -> Vec<ExprId> {
        let (mut parts, mut pending) = (Vec::new(), vec![root]);
        while let Some(id) = pending.pop() {
            parts.push(id);
            match self.program.exprs[id].kind {
                ExprKind::Read(_) | ExprKind::StringLength(_) => {}
                ExprKind::Offset { base, index, .. } => pending.extend([base, index]),
                ref kind => pending.extend(kind.operands()),
            }
        }
        parts
    }

    fn locals(&self, root: ExprId) -> Vec<LocalId> {
        let local = |id: ExprId| match self.program.exprs[id].kind {
            ExprKind::Read(Place::Local(local)) | ExprKind::Bound(local) => Some(local),
            _ => None,
        };
        self.parts(root).into_iter().filter_map(local).collect()
    }

    /// These locals, and all from which they are computed.
    fn feeding(&self, locals: Locals) -> Locals {
        closure(locals, self.dependencies())
    }

    fn derived_from(&self, local: LocalId) -> Locals {
        closure([local].into_iter().collect(), self.dependencies().map(|(target, source)| (source, target)))
    }

    fn dependencies(&self) -> impl Iterator<Item = (LocalId, LocalId)> {
        self.flows.iter().flat_map(|flow| self.locals(flow.value).into_iter().map(|source| (flow.target, source)))
    }
}

fn closure(mut reached: Locals, edges: impl Iterator<Item = (LocalId, LocalId)>) -> Locals {
    let mut next: FxHashMap<LocalId, Vec<LocalId>> = FxHashMap::default();
    for (from, to) in edges {
        next.entry(from).or_default().push(to);
    }
    let mut pending: Vec<_> = reached.iter().copied().collect();
    while let Some(local) = pending.pop() {
        for other in next.remove(&local).unwrap_or_default() {
            if reached.insert(other) {
                pending.push(other);
            }
        }
    }
    reached
}

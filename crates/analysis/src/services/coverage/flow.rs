//! What the program's text says: which statement can follow which, who calls whom, and which definitions reach a use.

use faultline_ir::{Block, BlockId, ExprId, ExprKind, FuncId, Function, Instr, LocalId, Place, Program, Scalar};
use faultline_ir::{Role, SiteId, SiteKind, Storage, Terminator, WriteKind};
use faultline_solver::{Budget, Exhausted};
use std::collections::{BTreeMap, BTreeSet};

/// One variable that a thousand `if`s may each assign gives a million pairs. No figure or list could show those.
const MAX_PAIRS: usize = 200_000;

/// A definition that reaches a use. A parameter's first definition has no site.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    pub(super) used: SiteId,
    pub(super) local: LocalId,
    pub(super) defined: Option<SiteId>,
}

/// The control flow and the data flow of one function.
#[derive(Default)]
pub(crate) struct Flow {
    pub(super) statements: BTreeSet<SiteId>,
    /// Each pair of statements of which the second can come next. A first of `None` is the function's entry.
    pub(super) follows: BTreeSet<(Option<SiteId>, SiteId)>,
    pub(super) calls: Vec<(SiteId, FuncId)>,
    pub(super) conditions: BTreeMap<SiteId, ExprId>,
    /// They are looked for only if `has_pairs`, since that takes time which is quadratic in the size of the function.
    pub(super) pairs: BTreeSet<Pair>,
    has_pairs: bool,
}

/// What may hold on the way into a block: the last statement, and the last definition of each variable.
#[derive(Clone, Default, PartialEq)]
struct Facts {
    last: BTreeSet<Option<SiteId>>,
    definitions: BTreeSet<(LocalId, Option<SiteId>)>,
}

impl Flow {
    /// Finds the definitions that reach each use, by a worklist (Kildall, 1973).
    pub(super) fn of(
        program: &Program,
        function: &Function,
        has_pairs: bool,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let (mut flow, entry) = (Self { has_pairs, ..Self::default() }, BlockId::from_u32(0));
        let parameters =
            function.parameters.iter().filter(|&&it| has_pairs && is_variable(function, it)).map(|&it| (it, None));
        let mut known = BTreeMap::from([(entry, Facts { last: [None].into(), definitions: parameters.collect() })]);
        let mut pending = BTreeSet::from([entry]);
        while let Some(id) = pending.pop_first() {
            let (block, mut facts) = (&function.blocks[id], known[&id].clone());
            flow.pass(program, function, block, &mut facts);
            budget.spend(facts.definitions.len() as u64)?;
            if flow.pairs.len() > MAX_PAIRS {
                return Err(Exhausted::Candidates);
            }
            for next in block.terminator.successors() {
                let into = known.entry(next).or_default();
                let before = into.clone();
                into.last.extend(&facts.last);
                into.definitions.extend(&facts.definitions);
                if *into != before {
                    pending.insert(next);
                }
            }
        }
        Ok(flow)
    }

    fn pass(&mut self, program: &Program, function: &Function, block: &Block, facts: &mut Facts) {
        for instr in &block.instrs {
            let site = instr.site();
            if let Instr::Declare { local, .. } = *instr {
                facts.definitions.retain(|definition| definition.0 != local);
                continue;
            }
            for callee in own_callees(program, instr) {
                if !self.calls.contains(&(site, callee)) {
                    self.calls.push((site, callee));
                }
            }
            self.visit(program, site, &uses(instr), facts);
            for local in defined(instr).into_iter().filter(|&local| self.has_pairs && is_variable(function, local)) {
                facts.definitions.retain(|definition| definition.0 != local);
                facts.definitions.insert((local, Some(site)));
            }
        }
        match block.terminator {
            Terminator::Branch { site, condition, .. } => {
                self.conditions.insert(site, condition);
                self.visit(program, site, &[condition], facts);
            }
            Terminator::Return { site, .. } if program.sites[site].kind == SiteKind::End => {}
            Terminator::Return { site, value } => self.visit(program, site, value.as_slice(), facts),
            // The user did not write a short circuit as a test of its own, so its condition counts as no use.
            Terminator::ShortCircuit { site, .. }
            | Terminator::Jump { site: Some(site), .. }
            | Terminator::Exit { site }
            | Terminator::Throw { site, .. }
            | Terminator::Error { site } => self.visit(program, site, &[], facts),
            Terminator::Jump { site: None, .. } => {}
        }
    }

    fn visit(&mut self, program: &Program, site: SiteId, operands: &[ExprId], facts: &mut Facts) {
        self.statements.insert(site);
        let last = std::mem::replace(&mut facts.last, [Some(site)].into());
        self.follows.extend(last.into_iter().filter(|&last| last != Some(site)).map(|last| (last, site)));
        for expr in operands.iter().flat_map(|&operand| program.subexpressions(operand)) {
            if let ExprKind::Read(Place::Local(local)) = program.exprs[expr].kind {
                let reaching = facts.definitions.iter().filter(|definition| definition.0 == local);
                self.pairs.extend(reaching.map(|&(_, defined)| Pair { used: site, local, defined }));
            }
        }
    }
}

/// The user's functions that an instruction calls, itself or through library code, as `qsort` calls a comparator.
fn own_callees(program: &Program, instr: &Instr) -> Vec<FuncId> {
    let (mut pending, mut seen, mut own) = (Vec::from_iter(instr.callee()), BTreeSet::new(), Vec::new());
    while let Some(id) = pending.pop() {
        if program.functions[id].role != Role::Library {
            own.push(id);
        } else if seen.insert(id) {
            pending.extend(program.functions[id].instrs().filter_map(Instr::callee));
        }
    }
    own
}

/// Only plain numbers are followed: not arrays, globals, or what a pointer may reach.
fn is_variable(function: &Function, local: LocalId) -> bool {
    let local = &function.locals[local];
    local.storage == Storage::Register && local.ty.scalar() != Some(Scalar::Pointer)
}

/// The locals to which the user's code gives a value here, by an assignment or by reading input.
pub(super) fn defined(instr: &Instr) -> Vec<LocalId> {
    let mut locals = Vec::new();
    for write in instr.writes() {
        let is_definition = match write.kind {
            WriteKind::Assigned(_) | WriteKind::Filled(_) | WriteKind::Scanned | WriteKind::Formatted => true,
            WriteKind::Declared | WriteKind::Held(_) | WriteKind::Yielded | WriteKind::FromThread => false,
        };
        if is_definition && let Place::Local(local) = write.place {
            locals.push(local);
        }
    }
    locals
}

/// The operands whose variables count as uses. That is all of them, except for what only tells a library function
/// where to work: the array to fill or copy, the place to read input into, and the arguments of a thread operation.
fn uses(instr: &Instr) -> Vec<ExprId> {
    let mut operands = instr.operands();
    if let Instr::CopyRange { array, .. } | Instr::Fill { array, .. } = *instr {
        operands.retain(|&operand| operand != array);
    } else if let Instr::Scan { .. } | Instr::Thread { .. } = instr {
        operands.clear();
    }
    operands
}

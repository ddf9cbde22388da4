//! What the program's text says: which statement can follow which, who calls whom, and which definitions reach a use.

use faultline_ir::{
    Block, BlockId, ExprId, ExprKind, FuncId, Function, Instr, LocalId, Place, PrintPiece, Program, Scalar,
    ScanDirective, SiteId, SiteKind, Storage, Terminator,
};
use std::collections::{BTreeMap, BTreeSet};

/// A definition that reaches a use. A parameter's first definition has no site.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    pub(super) used: SiteId,
    pub(super) local: LocalId,
    pub(super) defined: Option<SiteId>,
}

/// Of one function. As the start of an edge, `None` is the function's entry.
#[derive(Default)]
pub(crate) struct Flow {
    pub(super) statements: BTreeSet<SiteId>,
    pub(super) follows: BTreeSet<(Option<SiteId>, SiteId)>,
    pub(super) calls: Vec<(SiteId, FuncId)>,
    pub(super) conditions: BTreeMap<SiteId, ExprId>,
    pub(super) pairs: BTreeSet<Pair>,
}

/// What may hold on the way into a block: the last statement, and the last definition of each variable.
#[derive(Clone, Default, PartialEq)]
struct Facts {
    last: BTreeSet<Option<SiteId>>,
    definitions: BTreeSet<(LocalId, Option<SiteId>)>,
}

impl Flow {
    /// Reaching definitions, by a worklist (Kildall, 1973).
    pub(super) fn of(program: &Program, function: &Function) -> Self {
        let (mut flow, entry) = (Self::default(), BlockId::from_u32(0));
        let parameters = function.parameters.iter().filter(|&&it| is_variable(function, it)).map(|&it| (it, None));
        let mut known = BTreeMap::from([(entry, Facts { last: [None].into(), definitions: parameters.collect() })]);
        let mut pending = BTreeSet::from([entry]);
        while let Some(id) = pending.pop_first() {
            let (block, mut facts) = (&function.blocks[id], known[&id].clone());
            flow.pass(program, function, block, &mut facts);
            for next in block.terminator.successors() {
                let into = known.entry(next).or_default();
                let before = into.clone();
                into.last.extend(&facts.last);
                into.definitions.extend(&facts.definitions);
                pending.extend((*into != before).then_some(next));
            }
        }
        flow
    }

    fn pass(&mut self, program: &Program, function: &Function, block: &Block, facts: &mut Facts) {
        for instr in &block.instrs {
            let site = instr.site();
            if let Instr::Declare { local, .. } = *instr {
                facts.definitions.retain(|definition| definition.0 != local);
                continue;
            }
            if let Instr::Call { callee, .. } = *instr
                && !self.calls.contains(&(site, callee))
            {
                self.calls.push((site, callee));
            }
            self.visit(program, site, &operands(instr), facts);
            for local in defined(instr).into_iter().filter(|&local| is_variable(function, local)) {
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
            ref other => other.site().into_iter().for_each(|site| self.visit(program, site, &[], facts)),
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

/// Only plain numbers are followed: not arrays, globals, or what a pointer may reach.
fn is_variable(function: &Function, local: LocalId) -> bool {
    let local = &function.locals[local];
    local.storage == Storage::Register && local.ty.scalar() != Some(Scalar::Pointer)
}

pub(super) fn defined(instr: &Instr) -> Vec<LocalId> {
    match instr {
        Instr::Assign { place: Place::Local(local), .. } => vec![*local],
        Instr::Scan { directives, .. } => (directives.iter())
            .filter_map(|directive| match directive {
                ScanDirective::Value { place: Some(Place::Local(local)), .. } => Some(*local),
                _ => None,
            })
            .collect(),
        _ => Vec::new(),
    }
}

fn operands(instr: &Instr) -> Vec<ExprId> {
    match *instr {
        Instr::Assign { place, value, .. } | Instr::Hold { place, value, .. } => match place {
            Place::Cell(pointer) => vec![pointer, value],
            Place::Local(_) => vec![value],
        },
        Instr::NewArray { ref lengths, .. } => lengths.clone(),
        Instr::CopyRange { from, to, .. } => vec![from, to],
        Instr::Fill { from, to, value, .. } => vec![from, to, value],
        Instr::Call { ref arguments, .. } => arguments.iter().map(|argument| argument.value).collect(),
        Instr::Check { condition, .. } => vec![condition],
        Instr::Print { ref pieces, .. } => (pieces.iter())
            .filter_map(|piece| if let PrintPiece::Value { value, .. } = piece { Some(*value) } else { None })
            .collect(),
        _ => Vec::new(),
    }
}

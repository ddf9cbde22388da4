//! Live variables: those whose present value the run may still read.
//!
//! Two states that differ only in other variables go on alike, so a fingerprint leaves those out. It is always safe to
//! take a variable for live: that only makes fewer states look equal.

use faultline_ir::{BlockId, Effect, ExprId, ExprKind, Function, Instr, LocalId, Place, Program, Storage, WriteKind};

/// A set of live locals, with a bit for each of a function's first 128. Any further locals always count as live.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Live(u128);

impl Live {
    const ALL: Self = Self(u128::MAX);

    fn bit(local: LocalId) -> u128 {
        1u128.checked_shl(local.as_u32()).unwrap_or(0)
    }

    pub(crate) fn contains(self, local: LocalId) -> bool {
        Self::bit(local) & !self.0 == 0
    }

    /// Adds the locals that these expressions read.
    fn reading(mut self, program: &Program, exprs: impl IntoIterator<Item = ExprId>) -> Self {
        for part in exprs.into_iter().flat_map(|expr| program.subexpressions(expr)) {
            if let ExprKind::Read(Place::Local(local)) = program.exprs[part].kind {
                self.0 |= Self::bit(local);
            }
        }
        self
    }

    /// What is live before an instruction, if this is live after it.
    fn before(mut self, program: &Program, instr: &Instr) -> Self {
        if !instr.effects().into_iter().all(is_followed) {
            return Self::ALL;
        }
        for write in instr.writes() {
            let is_overwritten = match write.kind {
                WriteKind::Declared | WriteKind::Assigned(_) | WriteKind::Held(_) | WriteKind::Yielded => true,
                WriteKind::Filled(_) | WriteKind::Formatted | WriteKind::Scanned => false,
                WriteKind::FromThread => return Self::ALL,
            };
            if is_overwritten && let Place::Local(local) = write.place {
                self.0 &= !Self::bit(local);
            }
        }
        // A read that does not match, or that is narrower than its variable, keeps some of the old value.
        for write in instr.writes().into_iter().filter(|write| write.kind == WriteKind::Scanned) {
            if let Place::Local(local) = write.place {
                self.0 |= Self::bit(local);
            }
        }
        self.reading(program, instr.operands())
    }
}

/// Whether the analysis follows an instruction with this effect. The rarer ones are taken to read every local.
fn is_followed(effect: Effect) -> bool {
    match effect {
        Effect::MakesLocalObject
        | Effect::MakesBlock
        | Effect::FreesBlock
        | Effect::Calls(_)
        | Effect::Prints
        | Effect::Returns
        | Effect::MayEndRun => true,
        Effect::MakesArray
        | Effect::DrawsValue
        | Effect::ReadsStdin
        | Effect::ClosesStdin
        | Effect::StartsThread(_)
        | Effect::Synchronises => false,
    }
}

/// The live locals at each point of a function. A block has one set before each instruction, and one before its
/// terminator.
pub(crate) struct Liveness(Vec<Vec<Live>>);

impl Liveness {
    /// Goes backwards through the blocks until nothing changes.
    pub(crate) fn of(program: &Program, function: &Function) -> Self {
        // A local in memory is read when its object is freed.
        let in_memory = function.locals.iter().filter(|(_, local)| local.storage == Storage::Memory);
        // A contract's frame keeps its ranges in temporaries, and the check before any store, in any callee, reads them.
        let noted = function.frames.iter().flat_map(|frame| frame.ranges.iter().flatten().chain([&frame.since]));
        let always = in_memory.map(|it| it.0).chain(noted.copied()).fold(0, |bits, local| bits | Live::bit(local));
        let at_return = Live(0).reading(program, function.ensures.iter().map(|clause| clause.condition));
        let mut table = Self(function.blocks.values().map(|block| vec![Live(0); block.instrs.len() + 1]).collect());
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for (id, block) in function.blocks.iter().rev() {
                let end = &block.terminator;
                let after = if end.effect() == Some(Effect::Returns) {
                    at_return
                } else {
                    Live(end.successors().fold(0, |bits, next| bits | table.at(next, 0).0))
                };
                let mut live = after.reading(program, end.operand());
                for (index, known) in table.0[id.as_u32() as usize].iter_mut().enumerate().rev() {
                    if let Some(instr) = block.instrs.get(index) {
                        live = live.before(program, instr);
                    }
                    live.0 |= always;
                    has_changed |= *known != live;
                    *known = live;
                }
            }
        }
        table
    }

    pub(crate) fn at(&self, block: BlockId, index: usize) -> Live {
        self.0[block.as_u32() as usize][index]
    }
}

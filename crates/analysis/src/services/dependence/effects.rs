//! What each step, function and branch may read and write, on any run.

use super::control::Control;
use super::regions::{Holder, Regions};
use super::{Position, Variable, number};
use cranelift_entity::PrimaryMap;
use faultline_exec::Next;
use faultline_ir::{
    BlockId, Conversion, Effect, ExprId, ExprKind, FuncId, Instr, LocalId, Place, PrintPiece, Program, Span, Storage,
    Terminator,
};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

pub(super) type Variables = IndexSet<Variable, FxBuildHasher>;

pub(crate) struct Effects<'p> {
    pub(super) program: &'p Program,
    pub(super) entry: FuncId,
    pub(super) regions: Regions<'p>,
    pub(super) control: PrimaryMap<FuncId, Control>,
    /// What a call of each function may change for its caller.
    pub(super) changes: PrimaryMap<FuncId, Variables>,
}

impl<'p> Effects<'p> {
    pub(crate) fn of(program: &'p Program, entry: FuncId) -> Self {
        let control = program.functions.values().map(Control::of).collect();
        let changes = program.functions.values().map(|_| Variables::default()).collect();
        let mut effects = Self { program, entry, regions: Regions::of(program, entry), control, changes };
        let mut calls = Vec::new();
        for (id, function) in &program.functions {
            let written = function.instrs().flat_map(|instr| effects.written_by(instr));
            effects.changes[id] = written.filter(|it| !matches!(it, Variable::Local(_))).collect();
            if function.blocks.keys().any(|block| effects.stops_at(id, block)) {
                effects.changes[id].insert(Variable::Running);
            }
            calls.extend(function.instrs().filter_map(|instr| Some((id, instr.callee()?))));
        }
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            // Callees are lowered after their callers, so in this order few rounds are needed.
            for &(caller, callee) in calls.iter().rev() {
                for index in 0..effects.changes[callee].len() {
                    let changed = effects.changes[callee][index];
                    has_grown |= effects.changes[caller].insert(changed);
                }
            }
        }
        effects
    }

    /// Whether the program's own code ends the run there. The library's checks would tie every step to all before it.
    pub(super) fn stops_at(&self, function: FuncId, block: BlockId) -> bool {
        let function = &self.program.functions[function];
        let is_end = matches!(function.blocks[block].terminator, Terminator::Exit { .. } | Terminator::Throw { .. });
        is_end && !function.is_standard()
    }

    /// Whether the run may end on the way from one side of a branch to where the sides meet again.
    pub(super) fn may_stop_on_side(&self, function: FuncId, branch: BlockId, side: BlockId) -> bool {
        let (join, blocks) = (self.control[function].joins[number(branch)], &self.program.functions[function].blocks);
        let (mut pending, mut seen) = (vec![side], FxHashSet::from_iter(join));
        while let Some(block) = pending.pop() {
            if seen.insert(block) {
                if self.stops_at(function, block) {
                    return true;
                }
                pending.extend(blocks[block].terminator.successors());
            }
        }
        false
    }

    /// The innermost local of this name that is in scope at a step.
    pub(super) fn local_in_sight(&self, at: Position, name: &str) -> Option<LocalId> {
        let place = self.step_at(at).site().map(|site| self.program.sites[site].span);
        let is_in_scope = |scope: Span| place.is_none_or(|place| scope.start <= place.end && place.start < scope.end);
        let mut locals = self.program.functions[at.function].locals.iter();
        let found =
            locals.rfind(|(_, it)| it.name == name && it.storage != Storage::Temporary && is_in_scope(it.scope));
        found.map(|(local, _)| local)
    }

    pub(super) fn step_at(&self, Position { function, block, index }: Position) -> Next<'p> {
        let block = &self.program.functions[function].blocks[block];
        block.instrs.get(index).map_or(Next::Terminator(&block.terminator), Next::Instr)
    }

    /// What an instruction itself may write. What its callee may is not included.
    pub(super) fn written_by(&self, instr: &Instr) -> Vec<Variable> {
        let written = instr.writes().into_iter().map(|write| self.variable_at(write.place));
        let prints = instr.effects().contains(&Effect::Prints);
        written.chain(takes_input(instr).then_some(Variable::Input)).chain(prints.then_some(Variable::Output)).collect()
    }

    pub(super) fn variable_at(&self, place: Place) -> Variable {
        match place {
            Place::Local(local) => Variable::Local(local),
            Place::Cell(pointer) => Variable::Region(self.regions.of_cell(pointer)),
        }
    }

    pub(super) fn within(&self, holder: Holder, is_deep: bool) -> impl Iterator<Item = Variable> + use<> {
        self.regions.within(holder, is_deep).into_iter().map(Variable::Region)
    }

    pub(super) fn read_by_expression(&self, expr: ExprId) -> Variables {
        let mut read = Variables::default();
        for part in self.program.subexpressions(expr) {
            match self.program.exprs[part].kind {
                ExprKind::Read(place) => _ = read.insert(self.variable_at(place)),
                ExprKind::StringLength(text) => read.extend(self.within(Holder::Value(text), false)),
                ExprKind::Apply { ref arguments, .. } => {
                    let globals = self.program.globals.keys().map(Holder::Global);
                    let holders = arguments.iter().map(|&it| Holder::Value(it)).chain(globals);
                    read.extend(holders.flat_map(|holder| self.within(holder, true)));
                }
                _ => {}
            }
        }
        read
    }

    pub(super) fn read_by(&self, instr: &Instr) -> Variables {
        let operands = instr.operands().into_iter().flat_map(|it| self.read_by_expression(it));
        let objects = read_whole(instr).into_iter().flat_map(|it| self.within(Holder::Value(it), false));
        operands.chain(objects).chain(takes_input(instr).then_some(Variable::Input)).collect()
    }

    /// What may be written on the way from one side of a branch to where the sides meet again.
    pub(super) fn written_on_side(&self, function: FuncId, branch: BlockId, side: BlockId) -> Variables {
        let (control, blocks) = (&self.control[function], &self.program.functions[function].blocks);
        let join = control.joins[number(branch)];
        let (mut pending, mut seen, mut written) = (vec![side], FxHashSet::from_iter(join), Variables::default());
        while let Some(block) = pending.pop() {
            // What is written on the way to an exit or a crash is never read.
            if (join.is_some() || control.can_return[number(block)]) && seen.insert(block) {
                for instr in &blocks[block].instrs {
                    written.extend(self.written_by(instr));
                    written.extend(instr.callee().into_iter().flat_map(|callee| &self.changes[callee]));
                }
                pending.extend(blocks[block].terminator.successors());
            }
        }
        written
    }
}

pub(super) fn takes_input(instr: &Instr) -> bool {
    instr.effects().iter().any(|effect| matches!(effect, Effect::ReadsStdin | Effect::DrawsValue))
}

/// The pointers from which an instruction reads a whole string or array.
pub(super) fn read_whole(instr: &Instr) -> Vec<ExprId> {
    let string = |piece: &PrintPiece| match *piece {
        PrintPiece::Value { value, format } | PrintPiece::Computed { value, format, .. } => {
            (format.conversion == Conversion::String).then_some(value)
        }
        PrintPiece::Text(_) => None,
    };
    match instr {
        Instr::Print { pieces, .. } | Instr::PrintTo { pieces, .. } => pieces.iter().filter_map(string).collect(),
        &Instr::CopyRange { array, .. } | &Instr::Allocate { old: Some(array), .. } => vec![array],
        _ => Vec::from_iter(instr.scanned_string()),
    }
}

//! Notes what an expression reads in the present state, before the step that evaluates it is taken.

use super::{INPUT, NodeId, Read, Trace};
use crate::services::dependence::Variable;
use crate::services::dependence::regions::Holder;
use faultline_exec::{Event, Machine, Pointer};
use faultline_ir::{ExprId, ExprKind, LocalId, Place};
use rustc_hash::FxHashSet;

impl Trace<'_> {
    /// It recurses no deeper than the expression does.
    pub(super) fn read(&mut self, expr: ExprId) {
        let kind = &self.session.program.exprs[expr].kind;
        match *kind {
            ExprKind::Read(Place::Local(local)) => self.read_local(self.calls.len() - 1, local),
            ExprKind::Read(place @ Place::Cell(pointer)) => {
                self.read(pointer);
                let source = self.value(pointer).map_or(INPUT, |bits| self.writer(Pointer::from_bits(bits)));
                self.reads.push(Read { source, of: Some((self.effects.variable_at(place), INPUT)) });
            }
            ExprKind::Logic { op, left, right, .. } => {
                self.read(left);
                if self.value(left) == Some(op.continues_on().into()) {
                    self.read(right);
                }
            }
            ExprKind::Choose { condition, then, otherwise } => {
                self.read(condition);
                self.read(if self.value(condition) == Some(0) { otherwise } else { then });
            }
            ExprKind::StringLength(text) => {
                self.read(text);
                self.read_whole(text, true);
            }
            ExprKind::Old(earlier) => self.read_as_given(earlier),
            ExprKind::Quantifier(_) | ExprKind::Fold(_) | ExprKind::Let { .. } | ExprKind::Apply { .. } => {
                self.read_term(expr)
            }
            _ => kind.operands().for_each(|operand| self.read(operand)),
        }
    }

    pub(super) fn read_local(&mut self, depth: usize, local: LocalId) {
        let call = &self.calls[depth];
        let of = Some((Variable::Local(local), call.made_by));
        self.reads.push(Read { source: call.locals[local.as_u32() as usize], of });
    }

    /// Reads the cells from a pointer to the end of its object, or to the end of its string.
    pub(super) fn read_whole(&mut self, pointer: ExprId, is_string: bool) {
        let Some(start) = self.value(pointer).map(Pointer::from_bits) else { return };
        let ends_early = is_string && self.session.program.semantics().strings_end_with_zero;
        let length = ends_early.then(|| self.machine.memory().string(start).ok()).flatten().map(|text| text.len() + 1);
        let writers = self.cells.get(&start.object).into_iter().flatten().skip(start.offset.max(0) as usize);
        self.reads.extend(writers.take(length.unwrap_or(usize::MAX)).map(|&source| Read { source, of: None }));
        self.read_all(self.effects.within(Holder::Value(pointer), false));
    }

    /// Reads every cell that a pointer leads to, however far.
    pub(super) fn read_deeply(&mut self, start: Pointer, holder: Holder) {
        let (mut pending, mut seen) = (vec![start.object], FxHashSet::from_iter([start.object]));
        while let Some(id) = pending.pop() {
            self.reads.extend(self.cells.get(&id).into_iter().flatten().map(|&source| Read { source, of: None }));
            let onward = self.machine.memory().object(id).into_iter().flat_map(|object| object.pointers());
            pending.extend(onward.map(|(_, pointer)| pointer.object).filter(|&id| seen.insert(id)));
        }
        self.read_all(self.effects.within(holder, true));
    }

    fn read_as_given(&mut self, expr: ExprId) {
        for variable in self.effects.read_by_expression(expr) {
            if let Variable::Local(local) = variable {
                let source = self.call().given[local.as_u32() as usize];
                self.reads.push(Read { source, of: None });
            }
        }
    }

    /// A term of a contract that binds a variable or makes a call is not taken apart.
    fn read_term(&mut self, expr: ExprId) {
        let (program, mut loaded) = (self.session.program, Vec::new());
        let mut note =
            |event, _: &Machine| loaded.extend(if let Event::Load(cell) = event { Some(cell) } else { None });
        let _ = self.machine.evaluate(expr, self.machine.result(), &mut note);
        let sources: Vec<_> = loaded.into_iter().map(|cell| Read { source: self.writer(cell), of: None }).collect();
        self.reads.extend(sources);
        for part in program.subexpressions(expr) {
            match program.exprs[part].kind {
                ExprKind::Read(Place::Local(local)) => self.read_local(self.calls.len() - 1, local),
                ExprKind::Apply { ref arguments, .. } => self.read_for_call(arguments),
                _ => {}
            }
        }
        self.read_all(self.effects.read_by_expression(expr));
    }

    /// A call in a contract runs unseen, so it is taken to read all that it could.
    fn read_for_call(&mut self, arguments: &[ExprId]) {
        let program = self.session.program;
        for &argument in arguments.iter().filter(|&&it| program.exprs[it].ty == faultline_ir::Scalar::Pointer) {
            if let Some(bits) = self.value(argument) {
                self.read_deeply(Pointer::from_bits(bits), Holder::Value(argument));
            }
        }
        for (global, _) in program.globals.iter().filter(|(_, it)| it.is_variable) {
            self.read_deeply(Pointer::to(global.into()), Holder::Global(global));
        }
    }

    fn value(&self, expr: ExprId) -> Option<u64> {
        self.machine.evaluate_instance(expr, &[]).ok()
    }

    pub(super) fn writer(&self, cell: Pointer) -> NodeId {
        self.cells.get(&cell.object).and_then(|writers| writers.get(cell.offset as usize)).copied().unwrap_or(INPUT)
    }
}

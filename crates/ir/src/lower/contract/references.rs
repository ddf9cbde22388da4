//! What a function's head and its precondition say of the objects that its parameters point to.

use crate::lower::{Lowerer, Mode};
use crate::{BinaryOp, Clause, ExprId, ExprKind, Instr, LocalId, LogicOp, Place, Reference, Scalar};
use faultline_syntax::ast::{self, TypeKind};

/// One use of `\valid` on what a parameter points to.
pub(in crate::lower) struct Validity {
    condition: ExprId,
    parameter: LocalId,
    /// How many elements it asks for, if the scalar parameters alone decide that.
    extent: Option<ExprId>,
    /// It is a conjunct of the precondition, so it holds of every call.
    is_certain: bool,
    for_writing: bool,
    /// Its first element is the one that the parameter points to.
    starts_at_parameter: bool,
}

impl Lowerer<'_> {
    /// `past` is the index after the last element that `condition` wants to be valid.
    pub(super) fn note_validity(
        &mut self,
        condition: ExprId,
        base: ExprId,
        past: ExprId,
        [for_writing, starts_at_base]: [bool; 2],
    ) {
        let root = self.program.root(base);
        if let (ExprKind::Read(Place::Local(parameter)), Mode::OnEntry) = (&self.program.exprs[root].kind, self.mode) {
            let extent = Some(past).filter(|_| root == base && self.reads_only_registers(past));
            self.body.validities.push(Validity {
                condition,
                parameter: *parameter,
                extent,
                is_certain: false,
                for_writing,
                starts_at_parameter: starts_at_base && root == base,
            });
        }
    }

    fn reads_only_registers(&self, expr: ExprId) -> bool {
        use ExprKind::*;
        self.program.subexpressions(expr).all(|part| {
            let kind = &self.program.exprs[part].kind;
            matches!(kind, Constant(_) | Read(Place::Local(_)) | Unary(..) | Binary(..) | Convert(_))
        })
    }

    pub(super) fn references(&mut self, definition: &ast::Function, requires: &[Clause]) -> Vec<Reference> {
        let mut conjuncts: Vec<_> = requires.iter().map(|clause| clause.condition).collect();
        while let Some(conjunct) = conjuncts.pop() {
            if let ExprKind::Logic { op: LogicOp::And, left, right, .. } = self.program.exprs[conjunct].kind {
                conjuncts.extend([left, right]);
            }
            self.body.validities.iter_mut().for_each(|it| it.is_certain |= it.condition == conjunct);
        }
        let mut references = Vec::new();
        for (written, argument) in definition.parameters.iter().zip(self.body.arguments.clone()) {
            let ty = self.in_mode(Mode::OnEntry, |this| this.resolve_parameter(&written.ty));
            let is_reference = ty.is_ok_and(|ty| ty.is_reference());
            if let Some(parameter) = argument.filter(|_| is_reference) {
                let extent = self.valid_extent(parameter).or_else(|| self.declared_extent(&written.ty));
                references.push(Reference {
                    parameter,
                    nullable: written.is_nullable,
                    restrict: written.is_restrict,
                    extent,
                });
            }
        }
        references
    }

    /// An object cannot have exactly the certain cells if some other `\valid` may ask for more.
    pub(super) fn forget_doubtful_extents(&mut self, references: &mut [Reference]) {
        for doubtful in self.body.validities.iter().filter(|it| !it.is_certain || it.extent.is_none()) {
            references.iter_mut().filter(|it| it.parameter == doubtful.parameter).for_each(|it| it.extent = None);
        }
    }

    /// An input's arrays can be written, and start where their parameters point. So some precise `\valid` go unchecked.
    pub(super) fn note_lenient_validity(&mut self) {
        let (mut notes, uses) = (Vec::new(), &self.body.validities);
        for (position, first) in uses.iter().enumerate() {
            let of_parameter = |it: &&Validity| it.parameter == first.parameter;
            if uses[..position].iter().any(|it| of_parameter(&it)) {
                continue;
            }
            let (name, span) = (&self.body.locals[first.parameter].name, self.span(first.condition));
            if uses.iter().filter(of_parameter).all(|it| !it.for_writing) && self.writes_through(first.parameter) {
                notes.push((
                    span,
                    format!("`{name}` is valid only for reading, and that it is not written is not checked."),
                ));
            }
            if uses.iter().filter(of_parameter).all(|it| !it.starts_at_parameter && it.extent.is_some()) {
                notes.push((span, format!("The elements of `{name}` before this range are taken to be valid too.")));
            }
        }
        notes.into_iter().for_each(|(span, text)| self.leave_unchecked(span, text));
    }

    fn writes_through(&self, parameter: LocalId) -> bool {
        let mut written = self.body.drafts.values().flat_map(|draft| &draft.instrs).flat_map(Instr::written_cells);
        written.any(|cell| matches!(self.program.exprs[self.program.root(cell)].kind, ExprKind::Read(Place::Local(it)) if it == parameter))
    }

    fn valid_extent(&mut self, parameter: LocalId) -> Option<ExprId> {
        let certain = self.body.validities.iter().filter(|it| it.parameter == parameter && it.is_certain);
        let extents: Vec<_> = certain.filter_map(|it| it.extent).collect();
        extents.into_iter().reduce(|a, b| {
            let kind =
                ExprKind::Binary(BinaryOp::Max, self.convert(a, Scalar::Integer), self.convert(b, Scalar::Integer));
            self.node(kind, Scalar::Integer, self.span(b))
        })
    }

    fn declared_extent(&mut self, ty: &ast::Type) -> Option<ExprId> {
        let TypeKind::Array { length: Some(length), .. } = &ty.kind else { return None };
        let length = self.in_mode(Mode::OnEntry, |this| this.index(length)).ok()?;
        match self.constant_number(length) {
            Some(fixed) => Some(self.integer(fixed, Scalar::LONG, self.span(length))),
            None => self.reads_only_registers(length).then_some(length),
        }
    }
}

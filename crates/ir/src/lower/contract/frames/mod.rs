//! `assignable`, `assigns`, `loop assigns` and `pure`: what may be written.
//!
//! When its function or loop starts, a frame notes its ranges of cells in temporaries. Then [`stores`] puts a check
//! before each store that can run under it, in any function.

mod stores;

use super::memory::Stretch;
use super::{Moment, unread};
use crate::lower::body::Mark;
use crate::lower::types::{Length, Ty};
use crate::lower::{Lowered, Lowerer, Mode, Value, refuse};
use crate::{Check, CompareOp, ExprId, ExprKind, Frame, FuncId, GlobalId, Instr, LocalId, LogicOp, Place, Quantifier};
use crate::{Scalar, SiteKind, Span};
use faultline_syntax::ast::{self, ExprKind as Syntax, UnaryOp};

/// Each is compared with every store.
const MAX_RANGES: usize = 256;

/// A frame that waits until it is known whether any store runs under it.
pub(in crate::lower) struct PendingFrame {
    function: FuncId,
    frame: Frame,
    /// The code that sets its temporaries.
    prologue: Vec<Instr>,
    looped: Option<LoopFrame>,
}

/// A loop's frame is about registers too.
struct LoopFrame {
    span: Span,
    registers: Vec<LocalId>,
    /// Locals that are declared from this offset on belong to the loop.
    own_locals: u32,
}

/// What a list of locations names.
#[derive(Default)]
struct Locations {
    stretches: Vec<Stretch>,
    registers: Vec<LocalId>,
}

fn whole_object(expr: ExprId) -> Stretch {
    Stretch { base: Value { expr, ty: Ty::INT.pointer() }, low: None, high: None }
}

impl Lowerer<'_> {
    /// A pure method has a frame that allows nothing.
    pub(super) fn purity(&mut self, purity: Option<ast::Purity>) {
        let Some(purity) = purity.filter(|_| !self.body.is_model) else { return };
        let earlier = self.frames.len();
        self.function_frame(&[&ast::Frame { locations: Some(Vec::new()), span: purity.span }], None);
        if let Some(added) = self.frames.get_mut(earlier) {
            added.frame.says_pure = purity.is_keyword;
        }
    }

    /// The clauses of one case, which allow together what each allows. A constructor may also set its own fields.
    pub(super) fn function_frame(&mut self, clauses: &[&ast::Frame], guard: Option<ExprId>) {
        let Some((mut locations, span)) = self.locations(clauses, Mode::OnEntry) else { return };
        if self.definition().is_some_and(|definition| definition.is_constructor) {
            let fields = self.instance_fields();
            let object = self.body.this.map(|this| self.read_local(this, Scalar::Pointer, span));
            locations.stretches.extend(object.map(whole_object));
            locations.stretches.extend(self.whole_globals(&fields, span));
        }
        self.add_frame(&locations.stretches, guard, None, span);
    }

    /// At the end of a loop's body. `entry` is just before the loop, and `start` the mark of its head.
    pub(in crate::lower) fn loop_frame(&mut self, looped: &ast::Loop, span: Span, entry: Moment, start: Mark) {
        let clauses: Vec<_> = looped.frames.iter().collect();
        let Some((Locations { stretches, registers }, clause)) = self.locations(&clauses, Mode::Midway) else { return };
        let widened = stretches.iter().map(|stretch| self.for_whole_loop(stretch, &stretches, entry, start, clause));
        let widened = widened.collect::<Lowered<Vec<_>>>();
        let widened = self.unless_unread(widened, clause);
        let Some(widened) = self.report(widened).flatten() else { return };
        // OpenJML adds the variables of a `for` by itself, and Frama-C wants them listed.
        let own_locals = if self.is_java() { span.start } else { looped.body.span.start };
        self.add_frame(&widened, None, Some(LoopFrame { span, registers, own_locals }), clause);
    }

    /// A range such as `a[0..i-1]` grows as the loop runs. Then any cell of `a` may be written, but after each
    /// iteration those outside every range must be as they were when the loop began.
    fn for_whole_loop(
        &mut self,
        stretch: &Stretch,
        all: &[Stretch],
        entry: Moment,
        start: Mark,
        span: Span,
    ) -> Lowered<Stretch> {
        let varies = |this: &Self, value: &Value| {
            this.program.subexpressions(value.expr).any(|part| match this.program.exprs[part].kind {
                ExprKind::Read(Place::Local(local)) => this.body.local_changed_since(local, start),
                ExprKind::Read(Place::Cell(cell)) => this.may_be_listed(cell, this.program.exprs[part].ty, all),
                ExprKind::Apply { .. } | ExprKind::StringLength(_) => true,
                _ => false,
            })
        };
        if varies(self, &stretch.base) {
            return unread(span, "a place that moves as the loop runs");
        }
        if !stretch.low.iter().chain(&stretch.high).any(|end| varies(self, end)) {
            return Ok(stretch.clone());
        }
        let condition = self.in_mode(Mode::Midway, |this| this.unchanged_outside(&stretch.base, all, entry, span))?;
        let site = self.site(SiteKind::Frame, span);
        self.body.emit(Instr::Check { site, check: Check::Assert, condition });
        Ok(Stretch { base: stretch.base.clone(), low: None, high: None })
    }

    /// Whether the loop may write a cell. Only a global is sure not to be among others.
    fn may_be_listed(&self, cell: ExprId, read_as: Scalar, all: &[Stretch]) -> bool {
        let global = |pointer| match self.program.exprs[self.program.root(pointer)].kind {
            ExprKind::Global(global) => Some(global),
            _ => None,
        };
        match global(cell) {
            Some(read) => all.iter().any(|stretch| global(stretch.base.expr) == Some(read)),
            None => all.iter().any(|it| {
                self.target_type(&it.base, Span::default()).is_ok_and(|ty| ty.is_aggregate() || ty.scalar() == read_as)
            }),
        }
    }

    fn unchanged_outside(&mut self, array: &Value, all: &[Stretch], entry: Moment, span: Span) -> Lowered<ExprId> {
        let (variable, index) = self.hidden_variable(Ty::INT, span);
        let now = self.element(array, index.expr, span)?;
        let Some(Place::Cell(cell)) = self.place_of(&now).filter(|_| !now.ty.is_aggregate()) else {
            return unread(span, "a range of structs or rows that changes as the loop runs");
        };
        let before = self.value_at(entry, now.expr)?;
        let mut excuses = vec![self.compare(CompareOp::Equal, now.expr, before, span).expr];
        if now.ty.scalar().is_floating() {
            let [is_nan, was_nan] = [now.expr, before].map(|it| self.compare(CompareOp::NotEqual, it, it, span).expr);
            excuses.push(self.joined(LogicOp::And, is_nan, was_nan, span));
        }
        for stretch in all {
            let [first, past] = self.ends(stretch, span)?;
            let is_from = self.compare(CompareOp::LessOrEqual, first, cell, span).expr;
            let is_before = self.compare(CompareOp::Less, cell, past, span).expr;
            excuses.push(self.joined(LogicOp::And, is_from, is_before, span));
        }
        let (body, null) = (self.all_joined(LogicOp::Or, &excuses, span), self.integer(0, Scalar::Pointer, span));
        let (behind, ahead) =
            (self.node(ExprKind::Distance(null, array.expr), Scalar::LONG, span), self.room(array.expr, false));
        let (low, high) = (self.shifted(behind, 0), self.shifted(ahead, -1));
        Ok(self.node(ExprKind::Quantifier(Quantifier { for_all: true, variable, low, high, body }), Scalar::Bool, span))
    }

    /// Nothing if there is no clause, if one allows everything, or if they cannot be read.
    fn locations(&mut self, clauses: &[&ast::Frame], mode: Mode) -> Option<(Locations, Span)> {
        let span = clauses.first()?.span;
        let lists = clauses.iter().map(|clause| clause.locations.as_ref()).collect::<Option<Vec<_>>>()?;
        let mut locations = Locations::default();
        let mut written = lists.into_iter().flatten();
        let read = self.in_mode(mode, |this| written.try_for_each(|location| this.location(location, &mut locations)));
        let read = self.unless_unread(read, span);
        self.report(read).flatten().map(|()| (locations, span))
    }

    fn location(&mut self, location: &ast::Expr, to: &mut Locations) -> Lowered<()> {
        let span = location.span;
        if to.stretches.len() == MAX_RANGES {
            return refuse(span, format!("A frame has more places than the limit of {MAX_RANGES}."));
        }
        match &location.kind {
            Syntax::Result => {}
            Syntax::Member { object, name } if name.text == "*" => {
                if self.class_meant(object).is_none() {
                    return self.value(object).map(|it| to.stretches.push(whole_object(it.expr)));
                }
                let (instance, is_this) =
                    (self.instance_fields(), matches!(&object.kind, Syntax::Name(it) if it == "this"));
                let fields = self.program.globals.keys().filter(|it| instance.contains(it) == is_this);
                to.stretches.extend(self.whole_globals(&fields.collect::<Vec<_>>(), span));
            }
            Syntax::Name(name) if name.starts_with("__fc_") || name == "errno" => {}
            Syntax::Unary { op: UnaryOp::Deref, operand, .. } => to.stretches.push(self.pointed_to(operand)?),
            _ if let Some(stretch) = self.subscripts(location)? => to.stretches.push(stretch),
            Syntax::Index { array, index } => {
                let (base, position) = (self.value(array)?, self.index(index)?);
                let position = Some(Value { expr: position, ty: Ty::Number(self.program.exprs[position].ty) });
                to.stretches.push(Stretch { low: position.clone(), high: position, ..self.single(base, span)? });
            }
            _ => match self.place(location)? {
                (Place::Local(local), _) => to.registers.push(local),
                (Place::Cell(expr), value) => {
                    to.stretches.push(self.single(Value { expr, ty: value.ty.pointer() }, span)?)
                }
            },
        }
        Ok(())
    }

    fn whole_globals(&mut self, globals: &[GlobalId], span: Span) -> Vec<Stretch> {
        globals.iter().map(|&global| whole_object(self.node(ExprKind::Global(global), Scalar::Pointer, span))).collect()
    }

    fn add_frame(&mut self, stretches: &[Stretch], guard: Option<ExprId>, looped: Option<LoopFrame>, span: Span) {
        let (frame, prologue) = self.aside(span, |this| {
            this.in_mode(Mode::Midway, |this| {
                let marker = this.temporary_object(Ty::Array(Ty::INT.into(), Length::Fixed(1)), span)?;
                let (since, mut ranges) = (this.kept_pointer(marker.expr, guard), Vec::new());
                for stretch in stretches {
                    ranges.push(this.ends(stretch, span)?.map(|end| this.kept_pointer(end, guard)));
                }
                Ok(Frame { span, says_pure: false, looped: None, since, ranges })
            })
        });
        if looped.is_some() {
            // The clause counts as a specification even if no store needs a check.
            self.site(SiteKind::Frame, span);
        }
        let function = self.body.id;
        let pending = self.report(frame).map(|frame| PendingFrame { function, frame, prologue, looped });
        self.frames.extend(pending);
    }

    /// A temporary that holds a pointer, or null where the frame's case does not apply.
    fn kept_pointer(&mut self, pointer: ExprId, guard: Option<ExprId>) -> LocalId {
        let span = self.span(pointer);
        let ((local, _), otherwise) =
            (self.temporary(Ty::Void.pointer(), span), self.integer(0, Scalar::Pointer, span));
        let chosen =
            |condition| self.node(ExprKind::Choose { condition, then: pointer, otherwise }, Scalar::Pointer, span);
        let value = guard.map_or(pointer, chosen);
        self.set(local, value);
        local
    }
}

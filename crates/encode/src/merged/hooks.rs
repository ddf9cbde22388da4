//! How a technique watches an encoding as it is made, and changes it.

use super::{Data, Encoder};
use faultline_exec::Occurrence;
use faultline_ir::{ExprId, FuncId, GlobalId, LocalId, LoopId, Scalar, SiteId};
use faultline_solver::{Term, Terms};

/// Each method does nothing unless it is overridden. Pointers and library code are never shown to them, but for
/// what that code stores for the user.
#[allow(unused_variables)]
pub trait Hooks {
    /// Comes before [`Self::assigned`] and [`Self::condition`]. While the answer is true, the expression counts as
    /// not evaluated: it neither crashes nor overflows.
    fn skipped(&mut self, terms: &mut Terms, step: Step) -> Term {
        Term::FALSE
    }

    /// The value that an assignment, an argument, a `return` or the length of a `new` is to have.
    fn assigned(&mut self, terms: &mut Terms, step: Step, value: Term) -> Term {
        value
    }

    /// While the answer is true, an assignment of a pointer to a node may give any live node of that type, or null.
    fn frees_reference(&mut self, terms: &mut Terms, at: Occurrence) -> Term {
        Term::FALSE
    }

    /// The way that a condition is to go. Answering with constants follows one path, and merges nothing.
    fn condition(&mut self, terms: &mut Terms, step: Step, value: Term) -> Term {
        value
    }

    /// The value that any expression is to have, innermost first.
    fn expression(&mut self, terms: &mut Terms, step: Step, value: Term) -> Term {
        value
    }

    fn point(&mut self, scene: &mut Scene, point: Point) {}
}

/// Changes nothing.
impl Hooks for () {}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub at: Occurrence,
    pub expr: ExprId,
    pub ty: Scalar,
    /// The run gets here.
    pub reached: Term,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    /// The precondition has been met.
    Entry,
    /// An iteration is about to start, with its test if it has one.
    LoopHead(LoopId),
    /// An instruction or a terminator is about to run. One statement may have several.
    Before(Occurrence),
    /// One `return`, with its value computed.
    Return(SiteId),
    /// All of a call's returns together, before its postcondition.
    Exit,
}

/// The value of a claim.
#[derive(Clone, Copy, Debug)]
pub struct Evaluated {
    pub value: Term,
    /// If so, the value means nothing.
    pub crashes: Term,
    pub overflows: Term,
    /// It needs more than the bound allows, so the value means nothing.
    pub cut: Term,
    /// Its arithmetic needs more than 64 bits, so the value means nothing.
    pub inexact: Term,
}

/// The state at a [`Point`].
pub struct Scene<'s, 'a>(&'s mut Encoder<'a>);

impl Scene<'_, '_> {
    pub fn terms(&mut self) -> &mut Terms {
        self.0.terms
    }

    pub fn function(&self) -> FuncId {
        self.0.frame.id
    }

    /// How many calls wait for this one.
    pub fn depth(&self) -> usize {
        self.0.callers.len()
    }

    /// The run gets here.
    pub fn reached(&mut self) -> Term {
        self.0.reached()
    }

    /// The run has overflowed on its way here.
    pub fn overflowed(&self) -> Term {
        self.0.out.overflowed
    }

    /// Whether this state is a hypothesis of induction: what is being proved of it may be assumed.
    pub fn is_hypothesis(&self) -> bool {
        self.0.assumed > 0
    }

    /// Drops the runs on which this is false here. They have no [`super::Ending`].
    pub fn assume(&mut self, condition: Term) {
        let broken = self.0.terms.not(condition);
        self.0.drop_runs(broken);
    }

    /// An expression of the current function. Whatever it does, the run goes on.
    pub fn evaluate(&mut self, expr: ExprId) -> Evaluated {
        let evaluated = self.0.probe(expr);
        // A caller that asks only whether the value means something need not know the cause.
        Evaluated { cut: self.0.terms.or(evaluated.cut, evaluated.inexact), ..evaluated }
    }

    /// A register of the current function, or what it points to.
    pub fn local(&mut self, local: LocalId) -> Data {
        self.0.local_data(local)
    }

    pub fn global(&mut self, global: GlobalId) -> Data {
        self.0.global_data(global)
    }
}

impl Encoder<'_> {
    pub(super) fn visit(&mut self, point: Point) {
        if !self.dead
            && self.frame.errand.is_none()
            && let Some(hooks) = self.hooks.take()
        {
            hooks.point(&mut Scene(self), point);
            self.hooks = Some(hooks);
        }
    }

    /// Puts a question about an expression to the hooks. It is not asked about a pointer, or on a dead path.
    pub(super) fn ask(
        &mut self,
        expr: ExprId,
        question: impl FnOnce(&mut dyn Hooks, &mut Terms, Step) -> Term,
    ) -> Option<Term> {
        let ty = self.program.exprs[expr].ty;
        if self.dead || ty == Scalar::Pointer {
            return None;
        }
        let step = Step { at: self.occurrence(), expr, ty, reached: self.reached() };
        Some(question(self.hooks.as_deref_mut()?, self.terms, step))
    }
}

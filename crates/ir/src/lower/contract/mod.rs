//! Contracts: what annotations mean, as conditions that the interpreter and the encoders evaluate.

mod calls;
mod cases;
mod claim;
mod earlier;
mod exact;
mod folds;
mod frames;
mod ghost;
mod invariants;
mod memory;
mod quantifier;
mod receiver;
mod references;
mod signals;
mod termination;
mod terms;

pub(super) use earlier::{Earlier, Moment};
pub(super) use frames::PendingFrame;
pub(super) use ghost::is_new_array;
pub(super) use references::Validity;
pub(super) use signals::Signal;

use super::scope::{Binding, Declared, Home, Variable};
use super::{Lowered, Lowerer, Mode, Refusal};
use crate::{Clause, ExprId, ExprKind, Instr, LogicOp, Scalar, SiteKind, Span, UnaryOp, Unchecked};
use faultline_syntax::{Diagnostic, ast};

/// Gives up on a term that is valid JML or ACSL, but has no meaning here. Its clause is then named as unchecked.
pub(super) fn unread<T>(span: Span, what: impl Into<String>) -> Lowered<T> {
    Err(Diagnostic::warning(span, what).into())
}

impl Refusal {
    /// What [`unread`] gave up on.
    pub(super) fn unread(&self) -> Option<&Diagnostic> {
        self.0.as_deref().filter(|diagnostic| !diagnostic.is_error())
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn clause(&mut self, clause: &ast::Clause, kind: SiteKind, mode: Mode) -> Option<Clause> {
        let condition = self.in_mode(mode, |this| this.checked_part(&clause.condition));
        Some(Clause { condition: self.report(condition)?, site: self.site(kind, clause.span) })
    }

    /// A condition, less the conjuncts that cannot be read, which are named as unchecked.
    pub(super) fn checked_part(&mut self, expr: &ast::Expr) -> Lowered<ExprId> {
        match (self.condition_with_objects(expr), &expr.kind) {
            (Err(refusal), ast::ExprKind::Binary { op: ast::BinaryOp::And, left, right, .. })
                if refusal.unread().is_some() =>
            {
                let (left, right) = (self.checked_part(left)?, self.checked_part(right)?);
                Ok(self.joined(LogicOp::And, left, right, expr.span))
            }
            (lowered, _) => {
                Ok(self.unless_unread(lowered, expr.span)?.unwrap_or_else(|| self.truth_value(true, expr.span)))
            }
        }
    }

    /// Nothing, if what stands at `span` could not be read. That is then named as unchecked.
    fn unless_unread<T>(&mut self, lowered: Lowered<T>, span: Span) -> Lowered<Option<T>> {
        match lowered.as_ref().err().and_then(Refusal::unread) {
            Some(cause) => {
                let risk = if self.mode == Mode::OnEntry { " An input that is tried may break it." } else { "" };
                self.leave_unchecked(span, format!("A clause that uses {} is not checked.{risk}", cause.message));
                Ok(None)
            }
            None => lowered.map(Some),
        }
    }

    pub(in crate::lower) fn leave_unchecked(&mut self, span: Span, text: String) {
        self.warn(span, text.clone());
        self.program.unchecked.push(Unchecked { span, text });
    }

    /// Lowers where only the file's names and the current function's parameters are known. The parameters are bound
    /// afresh, since the lengths in their types must not read the body's temporaries.
    fn with_parameters<T>(&mut self, definition: &ast::Function, lower: impl FnOnce(&mut Self) -> T) -> T {
        let locals = std::mem::take(&mut self.scopes);
        let lowered = self.scoped(definition.span, |this| {
            for (parameter, argument) in definition.parameters.iter().zip(this.body.arguments.clone()) {
                let ty = this.in_mode(Mode::OnEntry, |this| this.resolve_parameter(&parameter.ty));
                let (Some(ty), Some(local)) = (this.report(ty), argument) else { continue };
                let variable = Variable { argument, ..Variable::new(Home::Local(local), ty) };
                this.bind(&parameter.name.text, Binding::Variable(variable));
            }
            lower(this)
        });
        self.scopes = locals;
        lowered
    }

    /// A postcondition may name a local that hides nothing. Of several with one name, it means the last to end.
    fn bind_locals_at_exit(&mut self) {
        let mut declared = self.tables.variables[self.body.id].clone();
        declared.sort_by_key(|it| std::cmp::Reverse(it.scope.end));
        for Declared { name, binding, .. } in declared {
            if self.lookup(&name).is_none() && !(self.is_java() && self.field_named(&name, Span::default()).is_some()) {
                self.bind(&name, binding);
            }
        }
    }

    /// The function being lowered, as it was written.
    pub(super) fn definition(&self) -> Option<&'a ast::Function> {
        self.definitions.get((self.body.id.as_u32() as usize).checked_sub(1)?).copied()
    }

    /// The instructions that `lower` makes, for the caller to put elsewhere. It must not branch.
    fn aside<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> (T, Vec<Instr>) {
        let scratch = self.body.block();
        let current = std::mem::replace(&mut self.body.current, scratch);
        let lowered = self.at_site(SiteKind::Bookkeeping, span, |this, _| lower(this));
        self.body.current = current;
        (lowered, std::mem::take(&mut self.body.drafts[scratch].instrs))
    }

    fn truth_value(&mut self, value: bool, span: Span) -> ExprId {
        self.integer(value.into(), Scalar::Bool, span)
    }

    pub(super) fn negated(&mut self, condition: ExprId) -> ExprId {
        self.node(ExprKind::Unary(UnaryOp::Not, condition), Scalar::Bool, self.span(condition))
    }

    pub(super) fn joined(&mut self, op: LogicOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        self.node(ExprKind::Logic { op, left, right, effects: false }, Scalar::Bool, span)
    }

    /// The conjunction or the disjunction of any number of conditions, as a shallow tree.
    pub(super) fn all_joined(&mut self, op: LogicOp, conditions: &[ExprId], span: Span) -> ExprId {
        match *conditions {
            [] => self.truth_value(op == LogicOp::And, span),
            [only] => only,
            _ => {
                let (left, right) = conditions.split_at(conditions.len().div_ceil(2));
                let (left, right) = (self.all_joined(op, left, span), self.all_joined(op, right, span));
                self.joined(op, left, right, span)
            }
        }
    }
}

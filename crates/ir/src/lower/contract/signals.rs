//! What a JML contract says of exceptions: `signals`, `signals_only`, and the normal and exceptional behaviours.

use crate::lower::scope::Binding;
use crate::lower::{Lowered, Lowerer, Mode, Value};
use crate::{ClassId, ClassQuery, Clause, CompareOp, ExprId, ExprKind, LogicOp, Scalar, SiteKind, Span};
use faultline_syntax::ast;

/// What must hold if a call in one case throws. It is used only if the function can let an exception out.
pub(in crate::lower) enum Signal {
    Holds(Clause),
    IsOneOf { classes: Vec<ClassId>, applies: Option<ExprId>, span: Span, is_stated: bool },
}

impl Lowerer<'_> {
    /// `cases` are a case after those around it, and `applies` says whether the call was in it.
    pub(super) fn signals(&mut self, cases: &[&ast::Case], applies: Option<ExprId>) -> Lowered<()> {
        let Some(case) = cases.last().filter(|_| self.is_java()) else { return Ok(()) };
        for signals in &case.signals {
            let clause = self.scoped(signals.clause.span, |this| this.signals_clause(signals))?;
            let clause = clause.map(|clause| Signal::Holds(self.guarded(applies, clause)));
            self.body.signals.extend(clause);
        }
        if !case.cases.is_empty() {
            return Ok(());
        }
        let (only, is_normal) =
            (cases.iter().rev().find_map(|it| it.signals_only.as_ref()), cases.iter().any(|it| it.is_normal));
        let signalled = cases.iter().flat_map(|it| &it.signals).map(|it| &it.ty);
        let declared = self.definition().into_iter().flat_map(|it| &it.throws);
        let types: Vec<_> = match only {
            _ if is_normal => Vec::new(),
            Some((types, _)) => types.iter().collect(),
            None => signalled.chain(declared).collect(),
        };
        let mut classes = Vec::new();
        for written in types {
            let ty = self.resolve(written)?;
            classes.push(self.check_throwable(&ty, written.span)?);
        }
        // A crash counts as an exception only where the contract names its kind. Otherwise it is best shown as a crash.
        for &class in &classes {
            if !["Throwable", "Exception", "RuntimeException"].contains(&self.program.classes[class].name.as_str()) {
                self.prepare_crashes(class);
                self.body.permitted_crashes.push(class);
            }
        }
        if only.is_none() && cases.iter().any(|it| it.is_exceptional) {
            classes.extend(self.library_class("Exception"));
        }
        self.body.permitted.extend(&classes);
        let (span, is_stated) = (only.map_or(case.span, |it| it.1), is_normal || only.is_some());
        self.body.signals.push(Signal::IsOneOf { classes, applies, span, is_stated });
        Ok(())
    }

    fn signals_clause(&mut self, signals: &ast::Signals) -> Lowered<Option<Clause>> {
        let (ty, span) = (self.resolve(&signals.ty)?, signals.ty.span);
        let (class, exception) = (self.check_throwable(&ty, span)?, self.thrown(span));
        if let Some(name) = &signals.name {
            self.bind(&name.text, Binding::Value(Value { expr: exception, ty }));
        }
        let is_meant = self.node(ExprKind::Class(ClassQuery::Is(class), exception), Scalar::Bool, span);
        Ok(self
            .clause(&signals.clause, SiteKind::Ensures, Mode::OnExit)
            .map(|clause| self.guarded(Some(is_meant), clause)))
    }

    /// A contract that is silent on exceptions leaves one that a caller catches to that caller.
    pub(in crate::lower) fn signal_clauses(&mut self) -> Vec<Clause> {
        let signals = std::mem::take(&mut self.body.signals);
        let clause = |signal| match signal {
            Signal::Holds(clause) => Some(clause),
            Signal::IsOneOf { is_stated: false, .. } if self.body.permitted.is_empty() => None,
            Signal::IsOneOf { classes, applies, span, .. } => {
                let (exception, mut ways) = (self.thrown(span), vec![self.has_thrown(CompareOp::Equal, span)]);
                ways.extend(
                    classes
                        .into_iter()
                        .map(|it| self.node(ExprKind::Class(ClassQuery::Is(it), exception), Scalar::Bool, span)),
                );
                let clause = Clause {
                    condition: self.all_joined(LogicOp::Or, &ways, span),
                    site: self.site(SiteKind::MayThrow, span),
                };
                Some(self.guarded(applies, clause))
            }
        };
        signals.into_iter().filter_map(clause).collect()
    }
}

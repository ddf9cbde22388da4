//! From a function's annotations in a row to its cases.

use super::{Annotation, AnnotationKind as Is};
use crate::ast::{Case, Function};
use crate::parser::{Parsed, Parser};
use crate::{Diagnostic, Span};
use std::iter::Peekable;

type Annotations = Peekable<std::vec::IntoIter<Annotation>>;

impl Parser<'_> {
    pub(super) fn sort_into_cases(&mut self, annotations: Vec<Annotation>, function: &mut Function) {
        let mut of_cases = Vec::new();
        let mut is_example = false;
        for Annotation { kind, span } in annotations {
            if !matches!(kind, Is::Modifier(_)) {
                function.contract.parts.push(span);
            }
            match kind {
                Is::Modifier(_) => {}
                Is::Constructor => function.is_constructor = true,
                Is::Examples => {
                    is_example = true;
                    self.leave_unchecked(
                        span,
                        format!("The cases after `{}` are not checked.", span.text(self.source)),
                    );
                }
                _ if is_example => {}
                Is::Coverage(coverage) => function.contract.coverage.push(coverage),
                Is::Decreases(_) if function.contract.measure.is_some() => {
                    self.leave_unchecked(span, "Only the first measure of a function is checked.".into());
                }
                Is::Decreases(clause) => function.contract.measure = Some(clause),
                kind => of_cases.push(Annotation { kind, span }),
            }
        }
        let mut annotations = of_cases.into_iter().peekable();
        let Ok(mut cases) = self.cases(&mut annotations) else { return };
        if let Some(stray) = annotations.next() {
            return self.report(Diagnostic::error(stray.span, "This `|}` has no `{|`."));
        }
        if cases.iter().filter(|case| case.name.is_none()).count() == 1 {
            hoist_plain_clauses(&mut cases[0], function);
        }
        function.contract.cases = cases;
    }

    /// Reads up to a `|}` or the end.
    fn cases(&mut self, annotations: &mut Annotations) -> Parsed<Vec<Case>> {
        let mut cases = Vec::new();
        while annotations.peek().is_some_and(|next| !matches!(next.kind, Is::Close)) {
            let also = annotations.next_if(|next| matches!(next.kind, Is::Also));
            let case = self.case(annotations)?;
            match (case, also) {
                (Some(case), _) => cases.push(case),
                (None, also) => {
                    let span = also.map_or(Span::default(), |also| also.span);
                    return self.fail(Diagnostic::error(span, "A case must follow this `also`."));
                }
            }
        }
        Ok(cases)
    }

    /// Nothing, if no clause comes next.
    fn case(&mut self, annotations: &mut Annotations) -> Parsed<Option<Case>> {
        let (mut case, mut whole) = (Case::default(), None);
        while let Some(Annotation { kind, span }) = annotations.next_if(|next| match next.kind {
            Is::Behavior { .. } => whole.is_none(),
            Is::Also | Is::Close => false,
            _ => true,
        }) {
            whole = Some(whole.unwrap_or(span).to(span));
            match kind {
                Is::Behavior { name, is_exceptional, is_normal } => {
                    (case.name, case.is_exceptional, case.is_normal) = (name, is_exceptional, is_normal);
                }
                Is::Signals(signals) => case.signals.push(signals),
                Is::SignalsOnly(types) => case.signals_only = Some((types, span)),
                Is::Assumes(_) if case.name.is_none() => {
                    let error = Diagnostic::error(span, "`assumes` belongs to a behaviour.");
                    return self.fail(error.with_help("Begin one with `behavior NAME:`, or write `requires`."));
                }
                Is::Requires(clause) if case.name.is_some() => case.requires.push(clause),
                Is::Requires(clause) | Is::Assumes(clause) => case.guards.push(clause),
                Is::Ensures(clause) => case.ensures.push(clause),
                Is::Frame(frame) => case.frames.push(frame),
                Is::Old(variables) => case.definitions.extend(variables),
                Is::Open if !case.cases.is_empty() => {
                    return self.fail(Diagnostic::error(span, "A case can have only one `{| |}`."));
                }
                Is::Open => {
                    case.cases = self.nested(|p| p.cases(annotations))?;
                    let Some(close) = annotations.next() else {
                        return self.fail(Diagnostic::error(span, "This `{|` is never closed."));
                    };
                    whole = whole.map(|start| start.to(close.span));
                }
                _ => {}
            }
        }
        Ok(whole.map(|span| Case { span, ..case }))
    }
}

/// The clauses of an only case hold for every call, unless they need its `old` declarations.
fn hoist_plain_clauses(case: &mut Case, function: &mut Function) {
    if case.name.is_none() && case.definitions.is_empty() && !case.is_exceptional {
        function.requires.append(&mut case.guards);
        function.ensures.append(&mut case.ensures);
    }
}

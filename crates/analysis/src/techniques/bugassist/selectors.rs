//! The selectors, and what turning one off does to the encoding.

use crate::base::session::Session;
use crate::services::goal::Freedom;
use faultline_api::BugAssistOptions;
use faultline_encode::merged::{Hooks, Step};
use faultline_encode::ops;
use faultline_exec::{Nesting, Occurrence};
use faultline_solver::{Sort, Term, Terms};
use std::collections::BTreeMap;

/// What one selector frees: a line. If each iteration has its own selector, the list gives the iterations of the loops
/// around that line.
pub(super) type Member = (u32, Vec<u32>);

pub(super) struct Selectors<'a> {
    session: &'a Session<'a>,
    options: &'a BugAssistOptions,
    /// Each term is true if its member is freed.
    pub(super) freed: BTreeMap<Member, Term>,
    /// Each variable that stands for a freed value, paired with the value that the program as written computes.
    pub(super) originals: Vec<(Term, Term)>,
    newcomer: Newcomer,
}

/// What becomes of a member that is met for the first time.
#[derive(Clone, Copy, PartialEq)]
enum Newcomer {
    GetsSelector,
    /// It stays as it is written, but is listed.
    IsNoted,
    IsIgnored,
}

impl<'a> Selectors<'a> {
    /// Selectors that are variables, so that the solver chooses what to free.
    pub(super) fn open(session: &'a Session<'a>, options: &'a BugAssistOptions) -> Self {
        Self { session, options, freed: BTreeMap::new(), originals: Vec::new(), newcomer: Newcomer::GetsSelector }
    }

    /// Selectors that free nothing, and list the members that they are asked about.
    pub(super) fn watching(&self) -> Self {
        Self { newcomer: Newcomer::IsNoted, ..self.fixed(&[]) }
    }

    /// Selectors that free exactly these members. Everything else then folds to constants.
    pub(super) fn fixed(&self, members: &[Member]) -> Self {
        let freed = members.iter().map(|member| (member.clone(), Term::TRUE)).collect();
        Self { freed, originals: Vec::new(), newcomer: Newcomer::IsIgnored, ..*self }
    }
}

impl Freedom for Selectors<'_> {
    fn is_freed(&mut self, terms: &mut Terms, at: Occurrence) -> Term {
        let line = self.session.places.line(at.site);
        let path =
            if self.options.per_iteration { self.session.interpreter.contexts.path(at.context) } else { Vec::new() };
        let iterations = path.into_iter().filter_map(|nesting| match nesting {
            Nesting::Loop { iteration, .. } => Some(iteration),
            Nesting::Call { .. } | Nesting::Callback { .. } => None,
        });
        let member = (line, iterations.collect());
        let is_own = self.session.program.is_own_site(at.site);
        if self.newcomer != Newcomer::IsIgnored && is_own && !self.options.trust.contains(&line) {
            *self.freed.entry(member).or_insert_with(|| match self.newcomer {
                Newcomer::GetsSelector => terms.variable(format!("free line {line}"), Sort::BOOL),
                _ => Term::FALSE,
            })
        } else {
            self.freed.get(&member).copied().unwrap_or(Term::FALSE)
        }
    }
}

impl Hooks for Selectors<'_> {
    fn skipped(&mut self, terms: &mut Terms, step: Step) -> Term {
        self.is_freed(terms, step.at)
    }

    fn assigned(&mut self, terms: &mut Terms, step: Step, value: Term) -> Term {
        let is_freed = self.is_freed(terms, step.at);
        if is_freed == Term::FALSE {
            return value;
        }
        let any = ops::variable(terms, step.ty, "any");
        self.originals.push((any, value));
        terms.ite(is_freed, any, value)
    }

    fn frees_reference(&mut self, terms: &mut Terms, at: Occurrence) -> Term {
        self.is_freed(terms, at)
    }

    fn condition(&mut self, terms: &mut Terms, step: Step, value: Term) -> Term {
        self.assigned(terms, step, value)
    }
}

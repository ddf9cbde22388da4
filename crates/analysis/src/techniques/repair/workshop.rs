//! Compiles drafts and runs the tests on them, within the search's budget.

use super::Survey;
use super::draft::Draft;
use super::log::Log;
use super::progress::{Progress, Yardstick};
use crate::base::session::{Compilation, Patching, Session, WORK_A_BYTE};
use crate::services::bench::Bench;
use crate::services::mutate::{Outline, Parsed};
use faultline_ir::Patched;
use faultline_solver::{Budget, Exhausted};

/// A patch lowers only one method, so it is charged by the program's own text.
const WORK_A_PATCHED_BYTE: u64 = 6;

pub(super) struct Workshop<'b, 'a> {
    pub(super) bench: &'b mut Bench<'a>,
    pub(super) budget: &'b Budget,
    pub(super) log: Log,
    /// Present if edits can be tried without compiling the whole program.
    patching: Option<Patching>,
    /// The draft that was compiled last, unless it had errors. One that passes is opened several times in a row.
    latest: Option<Compilation>,
}

/// How a draft does on the tests.
pub(super) enum Tried {
    Passes,
    Helps(Progress),
    /// It may not even compile.
    Fails,
}

impl Tried {
    pub(super) fn passes(&self) -> bool {
        matches!(self, Self::Passes)
    }
}

impl<'b, 'a> Workshop<'b, 'a> {
    pub(super) fn new(bench: &'b mut Bench<'a>, budget: &'b Budget) -> Self {
        // A test names the variables that have no value by their places, which a patched program has lost.
        let can_patch = bench.entries.iter().all(|entry| entry.trial.case.uninitialised.is_empty());
        let session = bench.session;
        let patching =
            (can_patch && !session.program.classes.is_empty()).then(|| Patching::of(session, session.places.source));
        Self { bench, budget, log: Log::default(), patching: patching.flatten(), latest: None }
    }

    pub(super) fn original(&self) -> Draft {
        Draft::new(self.bench.session.places.source)
    }

    /// Prepares for edits of a draft. A patch replaces one method, so the draft's own edits must be compiled in.
    pub(super) fn start_from(&mut self, draft: &Draft) {
        if let Some(patching) = self.patching.as_mut().filter(|patching| patching.source() != draft.source)
            && let Some(rebased) = Patching::of(self.bench.session, &draft.source)
        {
            *patching = rebased;
        }
    }

    /// Compiles a draft, and does some work on it.
    pub(super) fn open<T>(
        &mut self,
        draft: &Draft,
        work: impl FnOnce(&mut Bench, &Session) -> T,
    ) -> Result<Option<T>, Exhausted> {
        let session = self.bench.session;
        self.budget.spend(session.work_to_compile(&draft.source))?;
        self.budget.check()?;
        session.journal.progress(|| "Trying edits".to_owned(), self.log.tried, None);
        self.compile(draft);
        let variant = self.latest.as_ref().map(|compilation| self.bench.variant(compilation));
        Ok(variant.map(|variant| work(self.bench, &variant)))
    }

    fn compile(&mut self, draft: &Draft) -> Option<&Compilation> {
        if self.latest.as_ref().is_none_or(|latest| latest.source != draft.source) {
            self.latest = self.bench.compile(&draft.source);
        }
        self.latest.as_ref()
    }

    /// Like [`Self::open`], for work that only runs tests. Most drafts can then be patched in, which is far quicker.
    fn open_to_run<T>(
        &mut self,
        draft: &Draft,
        work: impl FnOnce(&mut Bench, &Session) -> T,
    ) -> Result<Option<T>, Exhausted> {
        let session = self.bench.session;
        let Some(patching) = &mut self.patching else { return self.open(draft, work) };
        let supporting: usize = session.request.supporting.iter().map(|file| file.source.len()).sum();
        self.budget.spend(WORK_A_PATCHED_BYTE * draft.source.len() as u64 + WORK_A_BYTE * supporting as u64)?;
        self.budget.check()?;
        session.journal.progress(|| "Trying edits".to_owned(), self.log.tried, None);
        match patching.patch(&draft.source) {
            Ok(compilation) => {
                let variant = self.bench.variant(compilation);
                Ok(Some(work(self.bench, &variant)))
            }
            Err(Patched::HasErrors) => Ok(None),
            Err(_) => self.open(draft, work),
        }
    }

    pub(super) fn adds_warning(&mut self, draft: &Draft) -> bool {
        let count = |compilation: Option<&Compilation>| compilation.map_or(0, |it| it.warnings.len());
        let warnings = count(self.compile(draft));
        warnings > 0 && warnings > count(self.bench.compile(self.bench.session.places.source).as_ref())
    }

    pub(super) fn distance(&mut self, draft: &Draft, bound: u32) -> Result<Option<u32>, Exhausted> {
        Ok(self.open(draft, |bench, variant| bench.distance(variant, bound).ok())?.flatten())
    }

    pub(super) fn passes(&mut self, draft: &Draft) -> Result<bool, Exhausted> {
        Ok(self.distance(draft, 1)?.is_some())
    }

    /// Runs a draft until a test rejects it, and logs which. With a yardstick, it then sees whether the draft helps.
    pub(super) fn test(&mut self, draft: &Draft, yardstick: Option<&Yardstick>) -> Result<Tried, Exhausted> {
        let rejection = self.open_to_run(draft, |bench, variant| {
            let test = bench.distance(variant, 1).err()?;
            Some((test, yardstick.filter(|it| !it.is_spent()).and_then(|yardstick| yardstick.measure(bench, variant))))
        })?;
        Ok(match rejection {
            None => Tried::Fails,
            // What is offered must have passed as a whole compilation makes it.
            Some(None) if self.patching.is_some() && !self.passes(draft)? => Tried::Fails,
            Some(None) => Tried::Passes,
            Some(Some((test, progress))) => {
                self.log.rejected(draft, self.bench, test);
                progress.map_or(Tried::Fails, Tried::Helps)
            }
        })
    }

    /// Runs the tests on a draft, and returns the edits that `propose` makes from what they show.
    pub(super) fn proposed<T: Default>(
        &mut self,
        draft: &Draft,
        propose: impl FnOnce(&mut Bench, &Session, &Outline, &Survey) -> T,
    ) -> Result<T, Exhausted> {
        let proposed = self.open(draft, |bench, variant| {
            let (parsed, survey) = (Parsed::of(variant, &draft.source), Survey::new(bench, variant));
            propose(bench, variant, &parsed.outline(), &survey)
        });
        Ok(proposed?.unwrap_or_default())
    }
}

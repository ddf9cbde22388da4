//! What an edit does to the checked functions other than the entry.

use super::search::{Found, search};
use super::untouched::untouched;
use crate::base::session::{Session, checked_functions, counterpart};
use crate::base::trial::Trial;
use crate::base::words::listed;
use crate::services::generate::Glimpse;
use faultline_api::{Test, Verdict};
use faultline_ir::FuncId;
use faultline_solver::Budget;

/// What one search of one function may spend.
const WORK: u64 = 3_000_000;
/// More untouched functions than this are only counted.
const MAX_NAMED: usize = 3;

/// A function that fails in the edited program.
pub(crate) struct Failing {
    /// The function's id in the edited program.
    pub(crate) function: FuncId,
    pub(crate) trial: Box<Trial>,
    /// Whether no failure was found in this function before the edit, so that the edit seems to have broken it.
    pub(crate) held: bool,
}

#[derive(Default)]
pub(crate) struct Others {
    pub(crate) failing: Vec<Failing>,
    /// The names of the functions in which no failure was found.
    unfailing: Vec<String>,
    /// The names of the functions whose search ran out of budget.
    unfinished: Vec<String>,
    /// The names of the functions that were not searched, since they run none of the edited code.
    untouched: Vec<String>,
    /// Those of them that are known to fail.
    untouched_and_failing: Vec<String>,
}

impl Others {
    /// Searches each of the other checked functions for a failure. Each is judged by its own specification, since a
    /// reference program applies only to the entry.
    pub(crate) fn of(original: &Session, edited: &Session, budget: &Budget) -> Self {
        Self::among(original, edited, &other_functions(original), budget)
    }

    /// Like [`Self::of`], but a function that has been checked already is not searched again if the edit leaves it
    /// untouched.
    pub(crate) fn where_touched(original: &Session, edited: &Session, budget: &Budget) -> Self {
        let Some(checked) = original.checked else { return Self::of(original, edited, budget) };
        let (untouched, mut searched) = (untouched(original, edited), Vec::new());
        let (mut names, mut failing_names) = (Vec::new(), Vec::new());
        for id in other_functions(original) {
            let function = &original.program.functions[id];
            let place = (&function.name, original.places.range(function.name_span).line);
            let mut verdicts = checked.report.verdicts.iter().filter(|it| (&it.name, it.line) == place);
            match (counterpart(edited.program, function), verdicts.next(), verdicts.next()) {
                (Some(after), Some(known), None)
                    if untouched.contains(&after) && free_fields(original, id) == free_fields(edited, after) =>
                {
                    let names = if known.verdict == Verdict::Fails { &mut failing_names } else { &mut names };
                    names.push(quoted_entry(&edited.at(after)));
                }
                _ => searched.push(id),
            }
        }
        Self {
            untouched: names,
            untouched_and_failing: failing_names,
            ..Self::among(original, edited, &searched, budget)
        }
    }

    fn among(original: &Session, edited: &Session, others: &[FuncId], budget: &Budget) -> Self {
        let (mut failing, mut unfailing, mut unfinished) = (Vec::new(), Vec::new(), Vec::new());
        for (&id, waiting) in others.iter().zip((1..=others.len() as u32).rev()) {
            let Some(function) = counterpart(edited.program, &original.program.functions[id]) else { continue };
            let (before, after) = (original.at(id), edited.at(function));
            match failure(&after, &budget.share(1, waiting)) {
                Some(trial) => {
                    // An edit that assigns a field for the first time allows inputs that were not possible before.
                    let was_possible = free_fields(original, id) == free_fields(edited, function);
                    let held = !(was_possible && fails_on(&before, &trial)) && failure(&before, budget).is_none();
                    failing.push(Failing { function, trial, held });
                }
                None if budget.check().is_err() => unfinished.push(quoted_entry(&after)),
                None => unfailing.push(quoted_entry(&after)),
            }
        }
        Self { failing, unfailing, unfinished, ..Self::default() }
    }

    /// Says what was found, in sentences that follow the entry's verdict and so each begin with a space. They assume
    /// that the edit broke nothing, so any function that fails is said to have failed before.
    pub(crate) fn remarks(&self, edited: &Session) -> String {
        let mut remarks = String::new();
        if !self.unfailing.is_empty() {
            remarks += &format!(" A short search found no failure in {}.", listed(&self.unfailing, "or"));
        }
        if !self.unfinished.is_empty() {
            remarks += &format!(" The budget ran out before {} could be checked.", listed(&self.unfinished, "and"));
        }
        match &self.untouched[..] {
            [] => {}
            names if names.len() <= MAX_NAMED => {
                remarks += &format!(" The edit is in no code that {} runs.", listed(names, "or"));
            }
            names => remarks += &format!(" The edit is in no code that {} of the other functions run.", names.len()),
        }
        let searched = self.failing.iter().map(|it| quoted_entry(&edited.at(it.function)));
        let names: Vec<_> = searched.chain(self.untouched_and_failing.iter().cloned()).collect();
        if !names.is_empty() {
            remarks += &format!(" The edit does not mend {}, which failed before too.", listed(&names, "or"));
        }
        remarks
    }
}

fn other_functions(session: &Session) -> Vec<FuncId> {
    checked_functions(session.program).into_iter().filter(|&id| id != session.entry).collect()
}

/// The names of the fields that may hold anything when a function is called, and whether each keeps its length.
fn free_fields<'a>(session: &Session<'a>, function: FuncId) -> Vec<(&'a str, bool)> {
    let program = session.program;
    let fields = program.functions[function].free_fields.iter();
    fields.map(|field| (program.globals[field.global].name.as_str(), field.keeps_length)).collect()
}

pub(super) fn quoted_entry(session: &Session) -> String {
    format!("`{}`", session.exact_entry())
}

/// Searches briefly for an input on which the session's entry fails.
pub(crate) fn failure(session: &Session, budget: &Budget) -> Option<Box<Trial>> {
    match session.aside(session.request, budget.limit_work(WORK), |aside| search(aside, aside.budget())).result {
        Found::Failure(trial) => Some(trial),
        Found::Nothing(_) => None,
    }
}

fn fails_on(session: &Session, trial: &Trial) -> bool {
    session.trial(Test { input: trial.input.clone(), ..Test::default() }).is_ok_and(|trial| {
        let glimpse = Glimpse::of(session, &trial.case, session.limits().steps);
        glimpse.outcome.failure().is_some() && (session.request.wrap_around || !glimpse.overflowed)
    })
}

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
#[derive(Clone)]
pub(crate) struct Failing {
    /// The function's id in the edited program.
    pub(crate) function: FuncId,
    pub(crate) trial: Box<Trial>,
    /// Whether no failure was found in this function before the edit, so that the edit seems to have broken it.
    pub(crate) held: bool,
}

/// How functions failed under earlier edits, by their ids in the original. Edits that pass the same tests tend to break
/// the same things, and a run is far cheaper than a search.
#[derive(Default)]
pub(crate) struct Precedents(Vec<(FuncId, Failing)>);

impl Precedents {
    /// The earlier failure of a function, if the edited program has it too.
    fn repeated(&self, id: FuncId, original: &Session, edited: &Session) -> Option<Failing> {
        let (_, earlier) = self.0.iter().rfind(|(failed, _)| *failed == id)?;
        let function = counterpart(edited.program, &original.program.functions[id])?;
        let is_repeated =
            has_same_inputs((original, id), (edited, function)) && fails_on(&edited.at(function), &earlier.trial);
        is_repeated.then(|| Failing { function, ..earlier.clone() })
    }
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
        let (mut others, ids) = (Self::default(), other_functions(original));
        for (&id, waiting) in ids.iter().zip((1..=ids.len() as u32).rev()) {
            others.search(original, edited, id, budget, waiting);
        }
        others
    }

    /// Like [`Self::of`], but it gives `None` as soon as the edit is seen to break a function. One that has been checked
    /// already is not searched again if the edit leaves it untouched.
    pub(crate) fn unless_broken(
        original: &Session,
        edited: &Session,
        precedents: &mut Precedents,
        budget: &Budget,
    ) -> Option<Self> {
        let mut others = Self::default();
        let touched = others.set_aside_untouched(original, edited);
        let repeated = Vec::from_iter(touched.iter().map(|&id| precedents.repeated(id, original, edited)));
        if repeated.iter().flatten().any(|failing| failing.held) {
            return None;
        }
        for ((&id, repeated), waiting) in touched.iter().zip(repeated).zip((1..=touched.len() as u32).rev()) {
            if let Some(failing) = repeated {
                others.failing.push(failing);
            } else if let Some(failing) = others.search(original, edited, id, budget, waiting) {
                // Without the budget to search the original, it is not known whether the function held.
                if budget.check().is_ok() && has_same_inputs((original, id), (edited, failing.function)) {
                    precedents.0.push((id, failing.clone()));
                }
                if failing.held {
                    return None;
                }
            }
        }
        Some(others)
    }

    /// Notes the functions whose earlier verdicts still stand, and returns the rest.
    fn set_aside_untouched(&mut self, original: &Session, edited: &Session) -> Vec<FuncId> {
        let Some(checked) = original.checked else { return other_functions(original) };
        let (untouched, mut touched) = (untouched(original, edited), Vec::new());
        for id in other_functions(original) {
            let function = &original.program.functions[id];
            let place = (&function.name, original.places.range(function.name_span).line);
            let mut verdicts = checked.report.verdicts.iter().filter(|it| (&it.name, it.line) == place);
            match (counterpart(edited.program, function), verdicts.next(), verdicts.next()) {
                (Some(after), Some(known), None)
                    if untouched.contains(&after) && has_same_inputs((original, id), (edited, after)) =>
                {
                    let fails = known.verdict == Verdict::Fails;
                    let names = if fails { &mut self.untouched_and_failing } else { &mut self.untouched };
                    names.push(quoted_entry(&edited.at(after)));
                }
                _ => touched.push(id),
            }
        }
        touched
    }

    /// Searches one of `waiting` functions that share the budget, and notes what is found. Returns the failure, if any.
    fn search(
        &mut self,
        original: &Session,
        edited: &Session,
        id: FuncId,
        budget: &Budget,
        waiting: u32,
    ) -> Option<&Failing> {
        let function = counterpart(edited.program, &original.program.functions[id])?;
        let (before, after) = (original.at(id), edited.at(function));
        let Some(trial) = failure(&after, &budget.share(1, waiting)) else {
            let names = if budget.check().is_err() { &mut self.unfinished } else { &mut self.unfailing };
            names.push(quoted_entry(&after));
            return None;
        };
        let was_possible = has_same_inputs((original, id), (edited, function));
        let held = !(was_possible && fails_on(&before, &trial)) && failure(&before, budget).is_none();
        self.failing.push(Failing { function, trial, held });
        self.failing.last()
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

/// An edit that assigns a field for the first time allows inputs that were not possible before.
fn has_same_inputs(before: (&Session, FuncId), after: (&Session, FuncId)) -> bool {
    free_fields(before.0, before.1) == free_fields(after.0, after.1)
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

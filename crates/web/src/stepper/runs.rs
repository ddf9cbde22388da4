//! The runs that the stepper offers, and the steps of one of them.

use crate::engine::{Asked, use_query};
use crate::state::Stepping;
use crate::ui::Choice;
use faultline_api::{Answer, NamedRun, Query, Replay, Request, RunResult, Step, Steps, StepsQuery};
use std::rc::Rc;
use yew::prelude::*;

/// Three of these are fetched at a time, so the next step either way is already at hand.
const PAGE: usize = 40;

/// A run that can be chosen.
#[derive(Clone, PartialEq)]
pub(super) struct Offered {
    pub(super) name: String,
    /// What the user sees in the list.
    title: String,
    pub(super) replay: Replay,
}

/// The runs of the findings, and then those of the input and the tests. If there are none, it says why.
#[hook]
pub(super) fn use_runs(stepping: &Stepping) -> (Vec<Offered>, Option<String>) {
    let asked = use_query(&stepping.request, Some(Query::Runs(stepping.name.clone())));
    let given = if let Some(Answer::Runs(runs)) = asked.answer() { &runs[..] } else { &[] };
    let of_findings = stepping.runs.iter().cloned().map(|(name, replay)| Offered { title: name.clone(), name, replay });
    let is_listed = |run: &NamedRun| {
        let is_same = |own: &Replay| {
            own.deviations.is_empty() && (&own.input, &own.expect) == (&run.replay.input, &run.replay.expect)
        };
        stepping.runs.iter().any(|(_, own)| is_same(own))
    };
    let of_user = given.iter().filter(|run| !is_listed(run)).cloned().map(|NamedRun { name, replay, fails }| {
        let title = if name == RunResult::GIVEN_INPUT { "Your input".to_owned() } else { format!("Test {name}") };
        Offered { title: format!("{title}: {}", if fails { "fails" } else { "no failure" }), name, replay }
    });
    (of_findings.chain(of_user).collect(), asked.problems().first().map(|problem| problem.message.clone()))
}

/// A list to choose a run from. With `none`, that text comes first and chooses no run.
pub(super) fn chooser(
    label: &'static str,
    runs: &[Offered],
    chosen: Option<usize>,
    none: Option<&str>,
    on_change: Callback<Option<usize>>,
) -> Html {
    let skipped = usize::from(none.is_some());
    let options: Vec<_> = none.map(str::to_owned).into_iter().chain(runs.iter().map(|run| run.title.clone())).collect();
    let chosen = chosen.map_or(0, |index| index + skipped);
    html! { <Choice {label} {options} {chosen} on_change={on_change.reform(move |index: usize| index.checked_sub(skipped))} /> }
}

/// The steps of one run around a position.
pub(super) struct Window {
    asked: Asked,
}

#[hook]
pub(super) fn use_window(request: &Rc<Request>, run: Option<&Offered>, index: usize) -> Window {
    // A run that has ended stays at its last step while a longer one goes on beside it.
    let length = use_mut_ref(|| None::<(Offered, usize)>);
    let known = length.borrow().as_ref().filter(|(of, _)| Some(of) == run).map(|(_, total)| *total);
    let index = index.min(known.map_or(usize::MAX, |total| total.saturating_sub(1)));
    let start = (index / PAGE).saturating_sub(1) * PAGE;
    let query = run.map(|it| Query::Steps(StepsQuery { replay: it.replay.clone(), start, count: 3 * PAGE }));
    let asked = use_query(request, query);
    let update = use_force_update();
    if let (Some(run), Some(Answer::Steps(steps)), None) = (run, asked.answer(), known) {
        *length.borrow_mut() = Some((run.clone(), steps.total));
        update.force_update();
    }
    Window { asked: if known.is_some() { asked } else { asked.without_stale() } }
}

impl Window {
    pub(super) fn steps(&self) -> Option<&Steps> {
        if let Some(Answer::Steps(steps)) = self.asked.latest() { Some(steps) } else { None }
    }

    pub(super) fn last(&self) -> Option<usize> {
        self.steps().map(|steps| steps.total.saturating_sub(1))
    }

    pub(super) fn step(&self, index: usize) -> Option<&Step> {
        let steps = self.steps()?;
        steps.steps.get(index.min(self.last()?).checked_sub(steps.start)?)
    }

    pub(super) fn problem(&self) -> Option<&str> {
        self.asked.problems().first().map(|problem| problem.message.as_str())
    }
}

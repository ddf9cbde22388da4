//! The suspects, a card for each path. The chosen card is open.

use super::selection::{self, Selection, deviated};
use super::sets::{Conflicts, Sets, by_lines};
use super::{report, search};
use crate::state::{Action, Analysis, App, Pointed, Stepping, use_app};
use crate::ui::{Button, Mark, Section, Spot, use_shown, words};
use crate::views::options::Options;
use faultline_api::{Deviation, LocateOptions, LocateReport, Path, Steered};
use yew::prelude::*;

const MOST_NAMED_GROUPS: usize = 4;

#[derive(PartialEq, Properties)]
pub(super) struct AnalysisProps {
    pub(super) analysis: Analysis,
}

#[component]
pub(super) fn Paths(AnalysisProps { analysis }: &AnalysisProps) -> Html {
    let app = use_app();
    let (shown, more) = use_shown(report(analysis).map_or(0, |report| report.paths.len()), 6);
    let Some(report) = report(analysis) else { return Html::default() };
    let Some(selection) = Selection::of(report, &app.request.view) else { return Html::default() };
    let cards = Cards { app: &app, analysis, report, selection };
    let listed = report.paths.iter().enumerate().filter(|(index, path)| *index < shown || cards.selection.is_on(path));
    html! {
        <div class="paths">
            <h3 class="eyebrow">{ "Ways to make this run pass" }</h3>
            <p class="hint">{ "LocFaults finds these. Each is a possibility, and most are not the fault." }</p>
            { report.steered.as_ref().map(|steered| cards.steered(steered)) }
            { for listed.map(|(_, path)| cards.found(path)) }
            { more }
        </div>
    }
}

struct Cards<'a> {
    app: &'a App,
    analysis: &'a Analysis,
    report: &'a LocateReport,
    selection: Selection<'a>,
}

impl Cards<'_> {
    fn found(&self, path: &Path) -> Html {
        let choose = choose(self.app, self.analysis, Some(&path.deviations));
        self.card(path, title(&path.deviations), choose, Html::default())
    }

    fn steered(&self, Steered { outcome, path }: &Steered) -> Html {
        let clear = self.app.on(|request, ()| LocateOptions::change(request, |options| options.steer.clear()));
        let outcome = html! {
            <div class="actions steered" data-steered="">
                { search::outcome(*outcome) }
                <Button label="Clear my deviations" quiet=true onclick={clear} />
            </div>
        };
        let places = words::places(&deviated(&path.deviations));
        let title =
            if path.deviations.is_empty() { "Your deviations".into() } else { format!("You deviated {places}") };
        self.card(path, title, choose(self.app, self.analysis, None), outcome)
    }

    fn card(&self, path: &Path, title: String, onclick: Callback<()>, extra: Html) -> Html {
        let chosen = self.selection.is_on(path);
        let mark = if path.deviations.is_empty() { Mark::Path } else { Mark::Deviation };
        html! {
            <div class={classes!("path", mark.class(), chosen.then_some("chosen"))}>
                <Spot class="path-head" at={Pointed::Occurrences(deviated(&path.deviations))} {chosen} {onclick}>
                    { mark.html() }
                    <span class="path-title">{ title }</span>
                    { words::when(path.deviations.iter().map(|deviation| &deviation.at)) }
                    if !chosen { <span class="path-suspects">{ suspects(path) }</span> }
                </Spot>
                if chosen {
                    <div class="path-body">
                        { extra }
                        <p class="prose">{ words::with_code(&path.summary) }</p>
                        <Sets analysis={self.analysis.clone()} />
                        if let Some(replay) = self.report.replay(&path.deviations).filter(|_| !path.mcs.is_empty()) {
                            <Section title="Conflicts on this path">
                                <Conflicts request={&self.analysis.request} {replay} />
                            </Section>
                        }
                    </div>
                }
            </div>
        }
    }
}

/// Chooses the path with these deviations, or else the user's own. An open stepper follows.
pub(super) fn choose(app: &App, analysis: &Analysis, deviations: Option<&[Deviation]>) -> Callback<()> {
    let (analysis, path) = (analysis.clone(), deviations.map(deviated));
    app.callback(move |app, ()| {
        let mut view = app.request.view.clone();
        (view.path, view.mcs) = (path.clone(), None);
        if let Some(report) = report(&analysis).filter(|_| app.stepping.is_some()) {
            let runs = selection::runs(report, &view);
            let name = runs.last().map(|(name, _)| name.clone()).unwrap_or_default();
            app.dispatch(Action::Step(Some(Stepping { name, ..Stepping::of(&analysis.request, runs) }.into())));
        }
        app.edit(|request| request.view = view);
    })
}

fn title(deviations: &[Deviation]) -> String {
    if deviations.is_empty() {
        return "On the failing path".into();
    }
    format!("Had {} gone the other way", words::places(&deviated(deviations)))
}

/// A closed card's sets, in brief: "line 7, or line 9".
fn suspects(path: &Path) -> String {
    let groups = by_lines(&path.mcs);
    let mut named: Vec<_> = groups.iter().take(MOST_NAMED_GROUPS).map(|(lines, _)| words::lines(lines)).collect();
    if groups.len() > MOST_NAMED_GROUPS {
        named.push(format!("{} more", words::number(groups.len() - MOST_NAMED_GROUPS)));
    }
    match (named.is_empty(), path.deviations.len()) {
        (false, _) => named.join(", or "),
        (true, 0) => "no assignment found".into(),
        (true, 1) => "the condition itself".into(),
        (true, _) => "the conditions themselves".into(),
    }
}

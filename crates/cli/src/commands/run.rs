//! `faultline run`.

use super::Command;
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::{Page, Tone, count, failure_mark};
use faultline_api::{Caveat, Findings, Problem, Request, RunResult, Technique, typed};

/// Run the program on an input or on tests, and judge each run
#[derive(clap::Args)]
pub(super) struct Run {}

impl Command for Run {
    const NAME: &str = "run";
    const EXAMPLES: &[&str] = &["faultline run AbsMinus.java --input 'i = 0, j = 1'"];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        shared.request(Technique::Run)
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Run(report) = &analysis.report.findings else { return };
        match report.runs.as_slice() {
            [only] => print_one(only, &report.caveats, page),
            runs => print_many(runs, &report.caveats, page),
        }
        let failures = report.runs.iter().filter_map(|run| run.failure.as_ref());
        if let Some(failure) = failures.clone().max_by_key(|failure| failure.passes_by) {
            super::check::offer_comparison(failure, page);
        }
        page.listing(&analysis.request.source, failures.map(failure_mark));
    }
}

fn passing(caveats: &[Caveat]) -> Tone {
    if caveats.is_empty() { Tone::Success } else { Tone::Warning }
}

fn print_one(run: &RunResult, caveats: &[Caveat], page: &mut Page) {
    match (&run.failure, &run.excluded) {
        (Some(failure), _) => page.headline(Tone::Failure, &format!("The run fails: {}.", failure.message)),
        (None, Some(why)) => page.headline(Tone::Warning, &format!("The run says nothing: {why}.")),
        (None, None) if run.unjudged => page.headline(Tone::Plain, "The run ends without a crash."),
        (None, None) => page.headline(passing(caveats), "The run passes."),
    }
    page.caveats(1, caveats);
    print_answer(run, page);
}

/// What a run returned, left in its arguments, and printed.
pub(super) fn print_answer(run: &RunResult, page: &mut Page) {
    if let Some(result) = run.returned() {
        page.item(1, Tone::Plain, &format!("result: {result}"));
    }
    for (name, value) in &run.arguments {
        page.item(1, Tone::Plain, &format!("{name}: {}", typed(value)));
    }
    if !run.stdout.is_empty() {
        page.heading("Output");
        page.verbatim(&run.stdout);
    }
}

fn print_many(runs: &[RunResult], caveats: &[Caveat], page: &mut Page) {
    let (excluded, judged): (Vec<_>, Vec<_>) = runs.iter().partition(|run| run.excluded.is_some());
    let failed: Vec<_> = judged.iter().filter_map(|run| Some((&run.name, run.failure.as_ref()?))).collect();
    let total = count(judged.len(), "test");
    let unjudged = judged.iter().filter(|run| run.unjudged).count();
    match failed.len() {
        0 if judged.is_empty() => page.headline(Tone::Warning, "No test was judged."),
        0 if unjudged == judged.len() => page.headline(Tone::Warning, &format!("None of the {total} makes it crash.")),
        0 if unjudged > 0 => {
            let passed = judged.len() - unjudged;
            page.headline(Tone::Warning, &format!("Passes {passed} of {total}. Nothing judges the rest."));
        }
        0 => page.headline(passing(caveats), &format!("Passes {} of {total}.", judged.len())),
        some => page.headline(Tone::Failure, &format!("Fails {some} of {total}.")),
    }
    page.caveats(1, caveats);
    page.each(&failed, "failing test", |page, (name, failure)| {
        page.item(1, Tone::Failure, &format!("{name}: {}", failure.message));
    });
    page.each(&excluded, "excluded test", |page, run| {
        let why = run.excluded.as_deref().unwrap_or_default();
        page.item(1, Tone::Warning, &format!("{} says nothing: {why}", run.name));
    });
}

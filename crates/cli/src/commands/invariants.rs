//! `faultline invariants`.

use super::Command;
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::{Page, Tone, count, place};
use faultline_api::{
    Findings, Invariant, InvariantOptions, InvariantReport, InvariantStatus, Problem, Request, Technique,
};

/// Guess invariants from runs, then prove or refute each
#[derive(clap::Args)]
pub(super) struct Invariants {
    /// A claim of your own about the exit, or about a point such as `loop 3: b <= 1`. May be repeated
    #[arg(long, value_name = "CLAIM", allow_hyphen_values = true)]
    claim: Vec<String>,
    /// Consider only inputs whose numbers lie in this range
    #[arg(long, value_name = "LOW..HIGH", value_parser = InvariantOptions::parse_range, allow_hyphen_values = true)]
    range: Option<(i64, i64)>,
    /// How unlikely chance must be as the explanation of a guess
    #[arg(long, value_name = "P", default_value_t = InvariantOptions::default().confidence)]
    confidence: f64,
    /// The most times that guesses are made
    #[arg(long, value_name = "N", default_value_t = InvariantOptions::default().rounds)]
    rounds: u32,
    /// Run LocFaults on the first of your claims that is refuted
    #[arg(long, requires = "claim")]
    locate: bool,
}

impl Command for Invariants {
    const NAME: &str = "invariants";
    const EXAMPLES: &[&str] = &[
        "faultline invariants Toggle.c --tests Toggle.tests.json",
        "faultline invariants Toggle.c --claim 'return >= orig(r)' --wrap-around",
    ];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let Self { claim: claims, range, confidence, rounds, locate } = self;
        shared.request(Technique::Invariants(InvariantOptions { claims, range, confidence, rounds, locate }))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Invariants(report) = &analysis.report.findings else { return };
        page.qualified_headline(&report.summary, &report.caveats);
        if !report.claims.is_empty() {
            page.heading("Your claims");
            report.claims.iter().for_each(|claim| print_invariant(claim, page));
        }
        if let Some(located) = &report.located {
            page.heading("Lines that could mend the refuted claim");
            page.ranking(&analysis.request.source, &located.ranking);
        }
        print_suspects(report, page);
        for group in report.invariants.chunk_by(|a, b| a.point == b.point) {
            page.heading(&format!("At {}", group[0].point));
            group.iter().for_each(|invariant| print_invariant(invariant, page));
        }
        print_rounds(report, page);
    }
}

fn print_invariant(invariant: &Invariant, page: &mut Page) {
    let reason = &invariant.reason;
    let (tone, verdict) = match (invariant.status, &invariant.input) {
        (InvariantStatus::Refuted, Some(input)) if !input.0.is_empty() => {
            (Tone::Failure, format!("refuted by {input}"))
        }
        (InvariantStatus::Refuted, _) => (Tone::Failure, "refuted".to_owned()),
        (InvariantStatus::Proved, _) => (Tone::Success, format!("proved: {reason}")),
        (InvariantStatus::HoldsWithinBound, _) => (Tone::Warning, reason.clone()),
        (InvariantStatus::Unknown, _) => (Tone::Warning, format!("unknown: {reason}")),
    };
    page.item(1, tone, &format!("{}  ({verdict})", invariant.text));
    if let Some(reading) = &invariant.reading {
        page.item(2, Tone::Faint, reading);
    }
    if !invariant.ranges.is_empty() {
        page.item(2, Tone::Faint, &format!("Among short runs, negating it leaves {}.", invariant.ranges.join(", ")));
    }
}

fn print_suspects(report: &InvariantReport, page: &mut Page) {
    if report.suspects.is_empty() {
        return;
    }
    page.heading("True of every passing run, and broken by a failing one");
    page.each(&report.suspects, "invariant", |page, broken| {
        let run = broken.test.as_ref().map_or_else(|| broken.input.to_string(), |name| format!("test {name}"));
        page.item(1, Tone::Suspect, &format!("{}  (first at {}, on {run})", broken.text, place(&broken.at)));
    });
}

fn print_rounds(report: &InvariantReport, page: &mut Page) {
    if report.rounds.len() < 2 {
        return;
    }
    page.heading("Rounds");
    for (round, number) in report.rounds.iter().zip(1..) {
        let (runs, guessed, refuted) = (count(round.runs, "run"), round.guesses, round.refuted.len());
        page.item(1, Tone::Faint, &format!("{number}. From {runs}: {guessed} guessed, {refuted} refuted."));
    }
}

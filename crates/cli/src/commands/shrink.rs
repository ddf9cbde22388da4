//! `faultline shrink`.

use super::Command;
use super::check::print_verdict;
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::Page;
use faultline_api::{Findings, Problem, Request, ShrinkOptions, ShrinkTrial, Technique};

/// Make a failing input as small as it can be, by delta debugging
#[derive(clap::Args)]
pub(super) struct Shrink {
    /// Shrink the changes from --reference, a version that passes, and not the input
    #[arg(long)]
    changes: bool,
}

impl Command for Shrink {
    const NAME: &str = "shrink";
    const EXAMPLES: &[&str] = &["faultline shrink Brackets.c --stdin 'see [this note] for more'"];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        shared.request(Technique::Shrink(ShrinkOptions { changes: self.changes }))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Shrink(report) = &analysis.report.findings else { return };
        print_verdict(&report.check, page);
        page.heading(&report.summary);
        let of_changes = matches!(&analysis.request.technique, Technique::Shrink(options) if options.changes);
        let row = |(number, trial): (u32, &ShrinkTrial)| {
            let kept = trial.pieces.iter().filter(|piece| piece.kept).map(|piece| piece.text.as_str());
            let tried = if of_changes { kept.collect() } else { trial.input.to_string() };
            vec![number.to_string(), trial.round(), tried, trial.verdict()]
        };
        if !report.trials.is_empty() {
            page.table(&["trial", "round", "what was kept", "outcome"], (1..).zip(&report.trials).map(row));
        }
    }
}

//! `faultline experiment`.

use super::Command;
use super::check::print_verdict;
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::{Page, Tone};
use faultline_api::{ExperimentOptions, Findings, Problem, Request, Technique};

/// Time LocFaults and BugAssist on ever more unfoldings of a failing program, up to --unwind
#[derive(clap::Args)]
pub(super) struct Experiment {
    /// Time LocFaults with each number of deviations up to this
    #[arg(long, value_name = "K", default_value_t = ExperimentOptions::default().deviations)]
    deviations: u32,
    /// The most members of a correction set
    #[arg(long, value_name = "N", default_value_t = ExperimentOptions::default().mcs_size)]
    mcs_size: u32,
    /// Give up on a method once one analysis takes this long
    #[arg(long, value_name = "SECONDS", default_value_t = ExperimentOptions::default().seconds_each)]
    seconds_each: u32,
    /// The variable to enlarge [default: the first that makes a failing run loop for longer]
    #[arg(long, value_name = "NAME")]
    grow: Option<String>,
}

impl Command for Experiment {
    const NAME: &str = "experiment";
    const EXAMPLES: &[&str] = &["faultline experiment Sum.java --unwind 6 --deviations 1"];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let Self { deviations, mcs_size, seconds_each, grow } = self;
        let grow = grow.unwrap_or_default();
        shared.request(Technique::Experiment(ExperimentOptions { deviations, mcs_size, seconds_each, grow }))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Experiment(report) = &analysis.report.findings else { return };
        print_verdict(&report.check, page);
        if report.series.is_empty() {
            return;
        }
        page.item(0, Tone::Plain, &format!("{} {}", report.summary, report.conclusion()));
        let bounds = report.bounds();
        let header: Vec<_> = ["unfoldings".to_owned()].into_iter().chain(bounds.iter().map(u32::to_string)).collect();
        let rows = report.series.iter().map(|series| {
            [series.method.clone()].into_iter().chain(bounds.iter().map(|&bound| series.cell(bound))).collect()
        });
        page.heading("Milliseconds for the whole analysis");
        page.table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows.collect::<Vec<_>>());
    }
}

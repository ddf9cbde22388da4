//! `faultline locate`.

mod diagnosis;
mod locfaults;
mod mutation;

use super::Command;
use crate::engine::Analysis;
use crate::export::Choice;
use crate::options::{Lines, Shared};
use crate::print::Page;
use clap::ValueEnum;
use faultline_api::{
    BugAssistOptions, Field, Findings, Graph, Indices, LocateOptions, MutationMethod, MutationOptions, Problem,
    Request, SliceKind, SliceOptions, Technique,
};

/// Show which conditions and assignments could be to blame for a failure
#[derive(clap::Args)]
pub(super) struct Locate {
    /// The technique
    #[arg(long, value_enum, default_value_t = Method::Locfaults)]
    method: Method,
    /// The most conditions that one path may deviate [default: up to 3, as far as is quick]
    #[arg(long, value_name = "K")]
    deviations: Option<u32>,
    /// The most assignments in one correction set [default: likewise; 3 for BugAssist]
    #[arg(long, value_name = "N")]
    mcs_size: Option<u32>,
    /// Whether array indices keep the values that they had on the run
    #[arg(long, value_parser = ["fixed", "free"], default_value = "fixed")]
    indices: String,
    /// Lines that are known to be right, such as 7,10-12
    #[arg(long, value_name = "LINES")]
    trust: Vec<Lines>,
    /// Use the textbook algorithms for deviations and correction sets, with no shortcuts
    #[arg(long)]
    plain: bool,
    /// For BugAssist: tell the iterations of a line apart, earliest first
    #[arg(long)]
    per_iteration: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// Deviations and correction sets, on the paths of one failing run
    Locfaults,
    /// Sets of lines that could explain every failing test
    Bugassist,
    /// All the evidence in one ranking, with reasons
    Combined,
    /// Lines by their distance from the failure, in its relevant slice
    Slice,
    /// Lines whose mutants change what the failing tests do, and only those
    Metallaxis,
    /// Lines whose mutants make the failing tests pass
    Muse,
}

impl Locate {
    /// The first option that was given and that only a solver's method can use.
    fn solver_option(&self) -> Option<&'static str> {
        let options = [
            ("--deviations", self.deviations.is_some()),
            ("--mcs-size", self.mcs_size.is_some()),
            ("--indices", self.indices != "fixed"),
            ("--plain", self.plain),
            ("--per-iteration", self.per_iteration),
        ];
        options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }
}

impl Command for Locate {
    const NAME: &str = "locate";
    const EXAMPLES: &[&str] = &[
        "faultline locate AbsMinus.java",
        "faultline locate Minimum.java --input 'tab = [3, 2, 1, 0]' --svg graph.svg",
        "faultline locate AbsMinus.java --trust 7 --emit wcnf",
        "faultline locate Largest.c --tests Largest.tests.json --method combined",
        "faultline locate AbsMinus.java --method bugassist",
        "faultline locate Mid.c --tests Mid.tests.json --method metallaxis",
    ];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let (trust, usual) = (Lines::all(&self.trust), LocateOptions::default());
        if let (Method::Slice | Method::Metallaxis | Method::Muse, Some(option)) = (self.method, self.solver_option()) {
            return Err(Problem::error(Field::Options, format!("{option} is for the methods locfaults and bugassist")));
        }
        shared.request(match self.method {
            Method::Locfaults => Technique::Locate(LocateOptions {
                deviations: self.deviations.unwrap_or(usual.deviations),
                mcs_size: self.mcs_size.unwrap_or(usual.mcs_size),
                auto_deviations: self.deviations.is_none(),
                auto_mcs_size: self.mcs_size.is_none(),
                indices: if self.indices == "free" { Indices::Free } else { Indices::Fixed },
                trust,
                plain: self.plain,
                ..usual
            }),
            Method::Bugassist => Technique::BugAssist(BugAssistOptions {
                mcs_size: self.mcs_size.unwrap_or(BugAssistOptions::default().mcs_size),
                trust,
                per_iteration: self.per_iteration,
            }),
            _ if !trust.is_empty() => {
                return Err(Problem::error(Field::Options, "--trust is for the methods locfaults and bugassist"));
            }
            Method::Combined => Technique::Diagnose,
            Method::Slice => Technique::Slice(SliceOptions { kind: SliceKind::Relevant, ..SliceOptions::default() }),
            Method::Metallaxis => Technique::Mutation(MutationOptions { method: MutationMethod::Metallaxis }),
            Method::Muse => Technique::Mutation(MutationOptions { method: MutationMethod::Muse }),
        })
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        match &analysis.report.findings {
            Findings::Locate(report) => locfaults::print(report, &analysis.request.source, page),
            Findings::Diagnose(report) => diagnosis::print_combined(report, &analysis.request.source, page),
            Findings::BugAssist(report) => diagnosis::print_bugassist(report, page),
            Findings::Mutation(report) => mutation::print(report, &analysis.request.source, page),
            _ => {}
        }
    }

    fn figure(analysis: &Analysis, choice: &Choice) -> Option<Result<Graph, Vec<Problem>>> {
        Some(analysis.picture(choice.picture()?))
    }
}

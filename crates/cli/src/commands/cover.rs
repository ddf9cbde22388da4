//! `faultline cover`.

use super::Command;
use crate::engine::Analysis;
use crate::export::Choice;
use crate::options::Shared;
use crate::print::{Page, Tone};
use faultline_api::{CoverGraph, CoverOptions, Coverage, Criterion, Findings, Graph, Problem, Request, Technique};

/// Choose the few components that are most worth covering, and find inputs that cover them
#[derive(clap::Args)]
pub(super) struct Cover {
    /// The graph whose nodes are the components
    #[arg(long, default_value = "call", value_parser = CoverGraph::NAMES)]
    graph: String,
    /// What it takes to cover a component
    #[arg(long, default_value = "call", value_parser = Criterion::NAMES)]
    criterion: String,
    /// Use only the given input and tests
    #[arg(long)]
    no_solve: bool,
}

impl Command for Cover {
    const NAME: &str = "cover";
    const EXAMPLES: &[&str] =
        &["faultline cover Invoice.c", "faultline cover Triangle.java --graph control-flow --criterion branch"];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let place = |names: &[&str], name: &str| names.iter().position(|it| *it == name).unwrap_or(0);
        shared.request(Technique::Cover(CoverOptions {
            graph: CoverGraph::ALL[place(&CoverGraph::NAMES, &self.graph)],
            criterion: Criterion::ALL[place(&Criterion::NAMES, &self.criterion)],
            solve: !self.no_solve,
        }))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Cover(report) = &analysis.report.findings else { return };
        let tone = |status| match status {
            Coverage::Fails => Tone::Suspect,
            Coverage::Covered => Tone::Success,
            Coverage::Open => Tone::Warning,
            Coverage::Infeasible => Tone::Plain,
        };
        page.headline(report.tasks.iter().map(|task| task.status).max().map_or(Tone::Plain, tone), &report.summary);
        page.gap();
        page.each(&report.tasks, "task", |page, task| {
            page.item(0, tone(task.status), &format!("`{}`, line {}", task.name, task.line));
            task.goals.iter().for_each(|goal| page.item(1, Tone::Plain, goal));
        });
    }

    fn figure(analysis: &Analysis, _: &Choice) -> Option<Result<Graph, Vec<Problem>>> {
        let Findings::Cover(report) = &analysis.report.findings else { return None };
        Some(Ok(report.graph.clone()))
    }
}

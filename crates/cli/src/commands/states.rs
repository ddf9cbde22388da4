//! `faultline states`.

use super::Command;
use crate::engine::Analysis;
use crate::export::Choice;
use crate::files;
use crate::options::Shared;
use crate::print::{Page, Tone};
use faultline_api::{
    CallEvidence, Findings, Graph, MadeCall, Problem, Remark, Request, StatesOptions, StatesReport, Technique,
};

/// Draw a class or a module as a state machine, whose states are the sets of actions that may be called
#[derive(clap::Args)]
pub(super) struct States {
    /// The machine that you expect, such as 'Empty --add--> Filled; Filled --drop--> Empty', or a file that holds it
    #[arg(long, value_name = "MACHINE", allow_hyphen_values = true)]
    expected: Option<String>,
    /// The most calls in a sequence from the constructor
    #[arg(long, value_name = "N", default_value_t = StatesOptions::default().calls)]
    calls: u32,
}

impl Command for States {
    const NAME: &str = "states";
    const EXAMPLES: &[&str] = &[
        "faultline states LinkedList.c",
        "faultline states Signature.java --expected 'New --initSign--> Signing; Signing --update, sign--> Signing'",
    ];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let expected = self.expected.as_deref().map(files::text_or_file).transpose()?.unwrap_or_default();
        shared.request(Technique::States(StatesOptions { expected, calls: self.calls }))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::States(report) = &analysis.report.findings else { return };
        page.headline(if report.found_failure() { Tone::Failure } else { Tone::Plain }, &report.summary);
        print_machine(report, page);
        if !report.faults.is_empty() {
            page.heading("Allowed calls that fail");
        }
        page.each(&report.faults, "call", |page, fault| {
            let state = fault.state.map(|state| format!(" in {}", report.states[state].name)).unwrap_or_default();
            page.item(1, Tone::Failure, &format!("`{}` fails{state}: {}.", fault.action, fault.failure.message));
            page.item(3, Tone::Faint, &story(&fault.evidence));
        });
        print_remarks(
            "Differences from the expected machine",
            Tone::Failure,
            report.differences.as_deref().unwrap_or_default(),
            page,
        );
        print_remarks("Worth a look", Tone::Suspect, &report.remarks, page);
    }

    fn figure(analysis: &Analysis, _: &Choice) -> Option<Result<Graph, Vec<Problem>>> {
        let Findings::States(report) = &analysis.report.findings else { return None };
        Some(Ok(report.graph.clone()))
    }
}

fn print_machine(report: &StatesReport, page: &mut Page) {
    let states: Vec<_> = report.states.iter().enumerate().collect();
    page.each(&states, "state", |page, &(index, state)| {
        let initial = if state.initial { ", initial" } else { "" };
        page.heading(&format!("{} = {{{}}}{initial}", state.name, state.actions.join(", ")));
        let edges: Vec<_> = report.edges.iter().filter(|edge| edge.from == index).collect();
        let arrows: Vec<_> =
            edges.iter().map(|edge| format!("{} → {}", edge.action, report.states[edge.to].name)).collect();
        let width = arrows.iter().map(|arrow| arrow.chars().count()).max().unwrap_or(0);
        for (edge, arrow) in edges.iter().zip(arrows) {
            page.item(1, Tone::Plain, &format!("{arrow:width$}   {}", story(&edge.evidence)));
        }
    });
}

fn print_remarks(title: &str, tone: Tone, remarks: &[Remark], page: &mut Page) {
    if !remarks.is_empty() {
        page.heading(title);
        page.each(remarks, "remark", |page, remark| page.item(1, tone, &remark.text));
    }
}

/// The sequence, with a run of equal calls counted, or else the witness.
fn story(evidence: &CallEvidence) -> String {
    let Some(witness) = &evidence.witness else { return "uncertain: not ruled out, and no run shows it".to_owned() };
    if evidence.sequence.is_empty() {
        let fields: Vec<_> = witness.fields.iter().map(|field| format!("{} = {}", field.name, field.before)).collect();
        return format!("{} when {} (no sequence of calls was found that gets there)", witness.call, fields.join(", "));
    }
    let run = |calls: &[MadeCall]| match calls.len() {
        1 => calls[0].call.clone(),
        count => format!("{} × {count}", calls[0].call),
    };
    evidence.sequence.chunk_by(|a, b| a.call == b.call).map(run).collect::<Vec<_>>().join("; ")
}

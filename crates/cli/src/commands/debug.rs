//! `faultline debug`. On a terminal it asks its questions there.

use super::Command;
use crate::engine::Analysis;
use crate::export::Choice;
use crate::options::Shared;
use crate::print::{Page, Tone, harmless};
use faultline_api::{CallQuestion, DebugOptions, Findings, Graph, Judgement, Problem, Request, Technique};
use std::io::{IsTerminal, Write, stderr, stdin};

/// Find the faulty call of a wrong run, by asking whether calls are right
#[derive(clap::Args)]
pub(super) struct Debug {
    /// Answers to give in turn, in place of a terminal: y (right), n (wrong), s (skip) or u (undo)
    #[arg(long, value_delimiter = ',', value_parser = ["y", "n", "s", "u"])]
    answers: Vec<String>,
    /// The function to ask about first
    #[arg(long, value_name = "FUNCTION")]
    start: Option<String>,
}

impl Command for Debug {
    const NAME: &str = "debug";
    const EXAMPLES: &[&str] = &["faultline debug Invoice.c --tests Invoice.tests.json --answers n,y"];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let mut options = DebugOptions { start: self.start.unwrap_or_default(), ..DebugOptions::default() };
        let mut request = shared.request(Technique::Debug(options.clone()))?;
        let is_live = self.answers.is_empty() && stdin().is_terminal() && stderr().is_terminal();
        let mut given = self.answers.into_iter();
        while is_live || given.len() > 0 {
            // What is wrong with a request is reported when it is analysed for good.
            let Ok(Findings::Debug(report)) = Analysis::of(&request).map(|it| it.report.findings) else { break };
            let Some(next) = report.next else { break };
            let Some(reply) = given.next().or_else(|| prompt(&report.summary, &next.text)) else { break };
            match reply.trim().to_lowercase().as_str() {
                "y" | "yes" => options.answers.push(CallQuestion { answer: Judgement::Right, ..next }),
                "n" | "no" => options.answers.push(CallQuestion { answer: Judgement::Wrong, ..next }),
                "s" | "skip" => options.answers.push(CallQuestion { answer: Judgement::Skipped, ..next }),
                "u" | "undo" => drop(options.answers.pop()),
                "q" | "quit" => break,
                _ => {}
            }
            request.technique = Technique::Debug(options.clone());
        }
        Ok(request)
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Debug(report) = &analysis.report.findings else { return };
        page.headline(if report.culprit.is_some() { Tone::Failure } else { Tone::Plain }, &report.summary);
        page.gap();
        page.each(&report.questions, "question", |page, question| {
            let tone = [Tone::Success, Tone::Failure, Tone::Faint][question.answer as usize];
            page.item(0, tone, &format!("{} {}.", question.text, question.verdict()));
        });
        if let Some(next) = &report.next {
            let help = "Answer on a terminal or with --answers, or give a --reference.";
            page.item(0, Tone::Warning, &format!("{} Is that right? {help}", next.text));
        }
        page.gap();
        page.item(0, Tone::Plain, &report.comparison);
        if let (Some(culprit), Some(test)) = (&report.culprit, &report.culprit_test) {
            page.item(
                0,
                Tone::Plain,
                &format!("To find the line, run `locate` with `--entry {culprit}` and these tests:"),
            );
            page.verbatim(test);
        }
    }

    fn figure(analysis: &Analysis, _: &Choice) -> Option<Result<Graph, Vec<Problem>>> {
        let Findings::Debug(report) = &analysis.report.findings else { return None };
        (!report.tree.nodes.is_empty()).then(|| Ok(report.tree.clone()))
    }
}

/// `None` at the end of the input.
fn prompt(summary: &str, question: &str) -> Option<String> {
    let choices = "Is that right? [y]es, [n]o, [s]kip, [u]ndo, [q]uit:";
    write!(stderr(), "\n{}\n{}\n{choices} ", harmless(summary), harmless(question)).ok()?;
    stdin().lines().next()?.ok()
}

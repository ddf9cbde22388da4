//! Where a report or a refusal goes, in what form, and with what exit status.

use crate::commands::{self, homework};
use crate::engine::Analysis;
use crate::export::{self, Choice, Format};
use crate::print::{Page, Tone, harmless, is_harmful};
use clap::Args;
use clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
use faultline_api::{Field, Problem, Report, Request, Severity};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Clone, Copy)]
pub(crate) enum Status {
    NothingWrong = 0,
    FailureFound = 1,
    BadInput = 2,
    OutOfBudget = 3,
}

impl Status {
    fn of(report: &Report) -> Self {
        match (report.complete, report.findings.found_failure()) {
            (false, _) => Self::OutOfBudget,
            (true, true) => Self::FailureFound,
            (true, false) => Self::NothingWrong,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Print long lists in full
    #[arg(long)]
    all: bool,
    /// Also draw the graph in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print what another tool reads, in place of the report
    #[arg(long, value_name = "FORMAT", conflicts_with = "json")]
    emit: Option<Format>,
    /// The finding that --svg and --emit show; 1 is the failing path [default: the smallest deviation]
    #[arg(long, value_name = "N")]
    finding: Option<usize>,
    /// Where the lecturer's copy of a homework goes. Only the commands that set one have the option.
    #[arg(skip)]
    pub(crate) key: Option<PathBuf>,
}

impl Output {
    pub(crate) fn add_to(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }

    pub(crate) fn analyse(&self, request: &Request) -> Status {
        // A script that asks for LocFaults' report should not have to wait for the other techniques.
        let request =
            &if self.json || self.emit.is_some() { request.clone() } else { request.clone().with_likeliest() };
        let shown = Analysis::of(request).and_then(|analysis| self.show(&analysis));
        shown.unwrap_or_else(|problems| refuse(&problems, request, self.json))
    }

    fn show(&self, analysis: &Analysis) -> Result<Status, Vec<Problem>> {
        let Analysis { request, report } = analysis;
        let choice = Choice::new(analysis, self.finding)?;
        if let Some(path) = &self.svg {
            save(path, &export::svg(analysis, &choice)?, request)?;
        }
        if let Some(path) = &self.key {
            save(path, &homework::key(analysis)?, request)?;
        }
        if !self.json {
            print_problems(&report.warnings, request);
        }
        let text = match self.emit {
            Some(format) => {
                export::emit(analysis, &choice, format)?.lines().map(|line| harmless(line) + "\n").collect()
            }
            None if self.json => to_json(report),
            None if let Some(links) = homework::links(analysis) => links,
            None => self.for_people(analysis),
        };
        print(&text)?;
        Ok(Status::of(report))
    }

    fn for_people(&self, analysis: &Analysis) -> String {
        let mut page = Page::new(self.all);
        commands::print(analysis, &mut page);
        page.gap();
        for note in &analysis.report.notes {
            page.item(0, Tone::Faint, note);
        }
        if let Some(cut) = &analysis.report.cut {
            page.headline(Tone::Warning, &format!("Incomplete. {cut}"));
        }
        page.finish()
    }
}

/// Says what is wrong with the input: always to people, and as JSON too if that was asked for.
pub(crate) fn refuse(problems: &[Problem], request: &Request, json: bool) -> Status {
    print_problems(problems, request);
    if json {
        print_errors_as_json(problems);
    }
    Status::BadInput
}

/// Help, the version, or a mistake in the arguments.
pub(crate) fn usage(error: &clap::Error, json: bool) -> Status {
    if !error.use_stderr() || error.kind() == DisplayHelpOnMissingArgumentOrSubcommand {
        error.print().ok();
        return if error.use_stderr() { Status::BadInput } else { Status::NothingWrong };
    }
    let text = error.to_string();
    complain(&text.lines().map(|line| harmless(line) + "\n").collect::<String>());
    if json {
        let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        print_errors_as_json(&[Problem::error(Field::Options, cause)]);
    }
    Status::BadInput
}

fn print_errors_as_json(problems: &[Problem]) {
    print(&to_json(&serde_json::json!({ "errors": problems }))).ok();
}

pub(crate) fn refusal(message: impl Into<String>) -> Problem {
    Problem::error(Field::Options, message)
}

pub(crate) fn warn(problem: Problem) {
    print_problems(&[Problem { severity: Severity::Warning, ..problem }], &Request::default());
}

pub(crate) fn print_problems(problems: &[Problem], request: &Request) {
    if !problems.is_empty() {
        let mut page = Page::new(false);
        problems.iter().for_each(|problem| page.problem(problem, request));
        complain(&page.finish());
    }
}

/// With the control characters escaped that JSON allows as they are.
pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    let mut json = String::new();
    for c in serde_json::to_string_pretty(value).unwrap_or_default().chars() {
        if c != '\n' && is_harmful(c) { json += &format!("\\u{:04x}", u32::from(c)) } else { json.push(c) }
    }
    json + "\n"
}

/// A reader that stops early, as `head` does, is no error.
pub(crate) fn print(text: &str) -> Result<(), Problem> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Problem::error(Field::Options, format!("the output cannot be written: {error}")))
        }
        _ => Ok(()),
    }
}

fn complain(text: &str) {
    anstream::stderr().write_all(text.as_bytes()).ok();
}

/// Never over one of the analysis's own files, which a slip in the order of the arguments would do.
pub(crate) fn save(path: &Path, contents: &str, request: &Request) -> Result<(), Problem> {
    let refusal = |why: String| Problem::error(Field::Options, format!("{} {why}", path.display()));
    let mut texts = vec![request.source.as_str(), &request.reference, &request.tests];
    texts.extend(request.supporting.iter().map(|file| file.source.as_str()));
    if crate::files::holds_any(path, &texts) {
        return Err(refusal("is being analysed, so it is not written over".into()));
    }
    std::fs::write(path, contents).map_err(|error| refusal(format!("cannot be written: {error}")))
}

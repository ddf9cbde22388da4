//! `faultline grade`: marks many hand-ins at once, each by the lecturer's own copy of its exercise.

mod gather;
mod report;

use crate::output::{self, Status, refusal};
use crate::{engine, files, parsed};
use clap::{ArgMatches, Args, ValueEnum};
use faultline_api::{Field, Findings, Problem, Report, Request};
use faultline_class::{Advice, Class, Decisions, Gradebook, Key, Outcome, Work};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  faultline link exercise lessons/Maximum.java --ask mend --save lab.faultline.json
  faultline grade lab.faultline.json lessons/Maximum.java > marks.csv
  faultline grade lab.faultline.json lessons/Maximum.java --format gradescope > results.json

Exit status: 0 all were marked, 1 some file could not be, 2 bad input, 3 something needs a person.";

/// Mark hand-ins or source files, and print the marks as CSV
#[derive(Args)]
struct Grade {
    /// The key that `plant` or `exercise` made, an open exercise's link or file, or a program to be mended
    exercise: String,
    /// Hand-ins, files that hold their links, or source files; or folders or zips of these
    #[arg(required = true)]
    submissions: Vec<PathBuf>,
    /// A header, a C file or a class that the program to be mended needs. It repeats
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
    /// Hidden tests that a fix must also pass: JSON, CSV, a JUnit class, or a folder of NAME.in and NAME.out pairs
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// A class list as CSV, for a key that was made without one
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// An earlier sheet of marks, in which you have given points or changed what is counted
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "marks")]
    format: Format,
    /// The grade for full marks in a course system [default: that of Moodle's worksheet, or else the exercise's points]
    #[arg(long, value_name = "N", value_parser = full_marks)]
    out_of: Option<f64>,
    /// The title of the column in Canvas' gradebook [default: the exercise's]
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// The page's address, to put before the link to each wrong fix's diagnosis
    #[arg(long, value_name = "URL")]
    base: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Every file with its marks and their reasons
    Marks,
    /// Moodle's grading worksheet
    Moodle,
    /// Canvas' gradebook
    Canvas,
    /// Gradescope's results.json, for one student
    Gradescope,
}

fn full_marks(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|points| *points > 0.0 && *points <= 1e6)
        .ok_or_else(|| "give a number above 0, such as 100".into())
}

pub(crate) fn command() -> clap::Command {
    Grade::augment_args(clap::Command::new("grade")).after_help(EXAMPLES)
}

pub(crate) fn grade(matches: &ArgMatches) -> Result<Status, Problem> {
    let options: Grade = parsed(matches)?;
    if options.format == Format::Marks && (options.out_of.is_some() || options.assignment.is_some()) {
        return Err(refusal("--out-of and --assignment are for a course system").with_help("name one with --format"));
    }
    let hidden = options.tests.as_deref().map(files::tests).transpose()?.unwrap_or_default();
    let read_marks = |path| Decisions::read(&files::text(path, Field::Options, files::MAX_DATA)?).map_err(refusal);
    let decisions = options.marks.as_deref().map(read_marks).transpose()?.unwrap_or_default();
    let class = Class::new(key(&options, &hidden)?, &gather::gather(&options.submissions)?);
    let pool = rayon::ThreadPoolBuilder::new().stack_size(engine::STACK_BYTES).build();
    let pool = pool.map_err(|error| refusal(format!("marking could not start: {error}")))?;

    if let lapsed @ 1.. = decisions.lapsed(&class) {
        output::warn(refusal(format!(
            "Your changes to {lapsed} of the rows in --marks are for work that is gone or has changed."
        )));
    }
    let trial = class.key.trial();
    match pool.install(|| analyse(&trial, Duration::default)) {
        Ok(report) => report.notes.into_iter().for_each(|note| output::warn(refusal(note))),
        Err(problems) => return Ok(output::refuse(&problems, &Request { tests: hidden, ..trial }, false)),
    }
    let style = ProgressStyle::with_template("Marking {wide_bar} {pos} of {len}").expect("the template is valid");
    let bar = ProgressBar::new(class.works.len() as u64).with_style(style);
    let marking = class.works.par_iter().map(|work| mark(work, &options)).inspect(|_| bar.inc(1));
    let (outcomes, advice): (Vec<_>, Vec<_>) = pool.install(|| marking.unzip());
    bar.finish_and_clear();
    report::print(&Gradebook::new(&class, &outcomes, &decisions), &advice, &options)
}

fn key(options: &Grade, hidden_tests: &str) -> Result<Key, Problem> {
    let path = Path::new(&options.exercise);
    let mut key = if options.exercise.contains("#v") && !path.exists() {
        Key::read("the link", &options.exercise, hidden_tests)
    } else {
        Key::read(&files::name(path), &files::text(path, Field::Options, files::MAX_DATA)?, hidden_tests)
    }
    .map_err(refusal)?;
    key.support(&files::supporting(&options.with, path)?).map_err(refusal)?;
    match &options.roster {
        Some(_) if !key.students.is_empty() => {
            return Err(refusal("this key has its own class list").with_help("leave out --roster"));
        }
        Some(path) => key.students = files::roster(path)?,
        None => {}
    }
    Ok(key)
}

/// A crash of the engine on one student's work must not stop the others'.
fn analyse(request: &Request, clock: fn() -> Duration) -> Result<Report, Vec<Problem>> {
    let host = faultline_analysis::Host { clock, events: &|_| {} };
    let report = catch_unwind(AssertUnwindSafe(|| faultline_analysis::analyse(request, &host)));
    report.map_err(|_| engine::our_fault("the engine crashed"))?
}

fn mark(work: &Work, options: &Grade) -> (Outcome, Advice) {
    let request = match &work.request {
        Ok(request) => request,
        Err(problem) => return (Err(problem.clone()), Advice::default()),
    };
    let marks = match analyse(request, Duration::default).map(|report| report.findings) {
        Ok(Findings::Exercise(marks)) => marks,
        Ok(_) => return (Err("The engine gave no marks.".to_owned()), Advice::default()),
        Err(problems) => {
            return (Err(problems.into_iter().map(|problem| problem.message).collect()), Advice::default());
        }
    };
    let base = options.base.as_deref().unwrap_or_default();
    let advise = || Advice::of(request, &marks, base, |diagnosis| analyse(diagnosis, engine::clock).ok());
    let advice = if options.format == Format::Marks { advise() } else { Advice::default() };
    (Ok(marks), advice)
}

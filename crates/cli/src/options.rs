//! The options that every technique takes.

use crate::files;
use faultline_api::{Comparison, Field, Language, Problem, Request, Technique};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

/// Far more than any wait, and small enough to add to a clock.
const MAX_SECONDS: f64 = 1e9;

#[derive(clap::Args)]
#[command(next_help_heading = "Program and input")]
pub(crate) struct Shared {
    /// A Java or C program, or - for standard input
    #[arg(help_heading = None)]
    pub(crate) file: PathBuf,
    /// A header, a C file or a class that the program needs. It is trusted, and never blamed. It repeats
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
    /// The language, if the file's name does not tell
    #[arg(long, value_parser = ["java", "c"])]
    language: Option<String>,
    /// The function to run; `max:12` is the overload on line 12
    #[arg(long, value_name = "FUNCTION")]
    entry: Option<String>,
    /// Its arguments, as 'i = 0, tab = [3, 2]' or JSON, or a file that holds them
    #[arg(long, value_name = "VALUES")]
    input: Option<String>,
    /// What the program reads: the text, a file that holds it, or - for standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    stdin: Option<String>,
    /// A JSON or CSV file of tests, a JUnit class, or a folder of NAME.in and NAME.out pairs
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// The failing test to explain [default: the shortest]
    #[arg(long, value_name = "NAME", requires = "tests")]
    test: Option<String>,
    /// How much white space matters in an output [default: lines for a table, and otherwise exact]
    #[arg(long, value_name = "HOW", value_parser = Comparison::ALL.map(Comparison::name))]
    compare: Option<String>,
    /// A correct program, which judges runs that have no expected result
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// How many times a loop may run
    #[arg(long, value_name = "N")]
    unwind: Option<u32>,
    /// How many steps a run may take before it fails [default: 5000000]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Let the solver choose values that overflow
    #[arg(long)]
    wrap_around: bool,
    /// Stop after this long, with what has been found
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value_t = Request::default().timeout)]
    timeout: f64,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = Request::default().seed)]
    seed: u64,
}

impl Shared {
    /// Reads the files that the options name.
    pub(crate) fn request(&self, technique: Technique) -> Result<Request, Problem> {
        let or_empty = |text: Option<Result<String, Problem>>| text.transpose().map(Option::unwrap_or_default);
        Ok(Request {
            source: files::program(&self.file, Field::Source)?,
            file_name: files::name(&self.file),
            supporting: files::supporting(&self.with, &self.file)?,
            language: self.language.as_deref().map(|name| if name == "c" { Language::C } else { Language::Java }),
            entry: self.entry.clone().unwrap_or_default(),
            input: or_empty(self.input.as_deref().map(files::text_or_file))?,
            stdin: or_empty(self.stdin.as_deref().map(files::text_or_file))?,
            tests: or_empty(self.tests.as_deref().map(files::tests))?,
            test: self.test.clone().unwrap_or_default(),
            compare: self.compare.as_deref().and_then(Comparison::named),
            reference: or_empty(self.reference.as_deref().map(|path| files::program(path, Field::Reference)))?,
            unwind: self.unwind,
            steps: self.steps,
            wrap_around: self.wrap_around,
            timeout: self.timeout,
            seed: self.seed,
            technique,
            ..Request::default()
        })
    }
}

pub(crate) fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= MAX_SECONDS);
    seconds.ok_or_else(|| "give a number of seconds above 0, such as 60 or 0.5".into())
}

/// Line numbers as they are typed: `7,10-12`.
#[derive(Clone)]
pub(crate) struct Lines(Vec<RangeInclusive<u32>>);

impl Lines {
    /// Those of an option that may be repeated, in order and once each.
    pub(crate) fn all(options: &[Self]) -> Vec<u32> {
        let lines = options.iter().flat_map(|lines| lines.0.iter().cloned().flatten());
        lines.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}

impl FromStr for Lines {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let exists = |line: &u32| (1..=files::MAX_SOURCE).contains(&u64::from(*line));
        let line = |text: &str| text.trim().parse().ok().filter(exists);
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            Some(line(first)?..=line(last)?).filter(|range: &RangeInclusive<u32>| !range.is_empty())
        };
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges.map(Self).ok_or_else(|| "give line numbers, such as 7 or 7,10-12".into())
    }
}

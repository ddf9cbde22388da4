//! What a host needs to know of a program to ask for its input and its tests, before anything is run.

use crate::{Input, after};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Interface {
    /// Every function that could be the entry, as a request names it.
    pub functions: Vec<String>,
    /// It is absent while the user has yet to choose among the functions.
    pub entry: Option<Signature>,
    /// The values of the request's own input, if it can be read.
    pub input: Input,
}

/// What goes into a function, and what comes out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Signature {
    /// As a request names it.
    pub name: String,
    pub parameters: Vec<String>,
    /// The global variables, which an input may set too.
    pub globals: Vec<String>,
    pub reads_stdin: bool,
    /// The exit status of `main` does not count as a result.
    pub returns: bool,
    pub has_exit_status: bool,
    pub prints: bool,
    /// The arrays and pointers among the parameters, if the function may write through them.
    pub changes: Vec<String>,
    /// A contract, an assertion or a reference program says what some run should do.
    pub is_specified: bool,
    /// It stands for a program's JUnit tests, and its one parameter names the test to run.
    #[serde(default)]
    pub runs_unit_tests: bool,
}

/// One column of a table of tests.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Column {
    Name,
    /// A parameter, or another variable that an input can set.
    Input(String),
    Stdin,
    Result,
    Stdout,
    /// The final value of this parameter.
    After(String),
}

impl Signature {
    /// The columns that give a run its input.
    pub fn input_columns(&self) -> Vec<Column> {
        let stdin = self.reads_stdin.then_some(Column::Stdin);
        self.parameters.iter().cloned().map(Column::Input).chain(stdin).collect()
    }

    /// The columns that say what a run should do. The first is the one that a plain "expected" means.
    pub fn answer_columns(&self) -> Vec<Column> {
        let changed = self.changes.iter().filter(|_| !self.returns).cloned().map(Column::After);
        let mut columns = Vec::from_iter(self.returns.then_some(Column::Result));
        columns.extend(self.prints.then_some(Column::Stdout));
        columns.extend(changed);
        columns
    }
}

impl Column {
    pub fn title(&self) -> String {
        match self {
            Self::Name => "Name".to_owned(),
            Self::Input(name) => name.clone(),
            Self::Stdin => "Standard input".to_owned(),
            Self::Result => "Expected".to_owned(),
            Self::Stdout => "Expected output".to_owned(),
            Self::After(name) => after(name),
        }
    }

    /// The column that a heading means, in any letter case, for tests of this function. A parameter's name comes before
    /// any other meaning of a word, and a global's before all but the commonest.
    pub fn named(heading: &str, entry: &Signature) -> Self {
        let heading = heading.trim();
        let parameter = |name: &str| {
            let exact = entry.parameters.iter().find(|parameter| *parameter == name);
            exact.or_else(|| entry.parameters.iter().find(|parameter| parameter.eq_ignore_ascii_case(name))).cloned()
        };
        if let Some(name) = parameter(heading) {
            return Self::Input(name);
        }
        if entry.globals.iter().any(|global| global == heading) && !["name", "result", "expected"].contains(&heading) {
            return Self::Input(heading.to_owned());
        }
        let answer = || entry.answer_columns().into_iter().next();
        let words = heading.to_lowercase().replace('_', " ");
        match words.trim_end_matches(':') {
            "name" | "test name" | "test" | "test case" | "case" | "id" | "#" | "no." => Self::Name,
            "stdin" | "standard input" => Self::Stdin,
            "input" => match entry.input_columns().as_slice() {
                [only] => only.clone(),
                [] => Self::Stdin,
                _ => Self::Input(heading.to_owned()),
            },
            "stdout" | "standard output" | "expected stdout" => Self::Stdout,
            "output" | "expected output" if entry.prints => Self::Stdout,
            "output" | "expected output" => answer().unwrap_or(Self::Stdout),
            "expected" | "expect" | "expected value" | "answer" => answer().unwrap_or(Self::Result),
            "result" | "expected result" if !entry.has_exit_status => answer().unwrap_or(Self::Result),
            "result" | "expected result" | "\\result" | "return" | "returns" => Self::Result,
            _ => match heading.rsplit_once(' ').filter(|(_, last)| last.eq_ignore_ascii_case("after")) {
                Some((name, _)) => Self::After(parameter(name.trim()).unwrap_or_else(|| name.trim().to_owned())),
                None => Self::Input(heading.to_owned()),
            },
        }
    }

    /// Whether its cells are values, as in an input. The others hold plain text.
    pub fn holds_values(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Result | Self::After(_))
    }

    /// Whether it says what a run should do.
    pub fn is_expectation(&self) -> bool {
        matches!(self, Self::Result | Self::Stdout | Self::After(_))
    }
}

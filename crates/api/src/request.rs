//! One whole analysis, as the user set it up. This is what a permalink stores.

use crate::{Comparison, LocateOptions, View};
use serde::{Deserialize, Serialize};

/// Texts are kept as they were typed, and an empty one means "not given".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub source: String,
    /// The file's name, without its folder.
    pub file_name: String,
    /// The other files that the program needs. They are trusted, so every line in a report is one of `source`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub supporting: Vec<SupportingFile>,
    /// Overrides what the file's name and text suggest.
    pub language: Option<Language>,
    /// The function to run: `max`, or `max:12` for the overload on that line.
    pub entry: String,
    pub input: String,
    pub stdin: String,
    /// JSON, CSV, or rows from a spreadsheet.
    pub tests: String,
    /// The name of the failing test to explain, in place of the shortest.
    pub test: String,
    /// How every output is compared with the expected one. Without it, each test says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Comparison>,
    /// One run that is looked at in place of the entry, the input and the tests, which are kept for afterwards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detour: Option<Detour>,
    /// A correct program, which judges the runs that have no expected result.
    pub reference: String,
    /// How many times a loop may run.
    pub unwind: Option<u32>,
    /// How many steps a run may take, if not the usual 5 million.
    pub steps: Option<u64>,
    /// Lets the solver choose values that overflow.
    pub wrap_around: bool,
    /// In seconds.
    pub timeout: f64,
    pub seed: u64,
    pub technique: Technique,
    /// What the page shows of the answer. It never changes what the engine runs or solves.
    pub view: View,
    /// The other techniques that the page has shown for this program, as the user left them. The engine ignores them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub visited: Vec<Visit>,
}

/// A header, a C file or a class that stands beside the program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SupportingFile {
    /// Without its folder.
    pub name: String,
    pub source: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Detour {
    pub entry: String,
    /// The run, as the text of a request's `tests`.
    pub tests: String,
    /// The reference program is set aside too, since it may have no such function.
    pub without_reference: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visit {
    pub technique: Technique,
    #[serde(default)]
    pub view: View,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detour: Option<Detour>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            source: String::new(),
            file_name: String::new(),
            supporting: Vec::new(),
            language: None,
            entry: String::new(),
            input: String::new(),
            stdin: String::new(),
            tests: String::new(),
            test: String::new(),
            compare: None,
            detour: None,
            reference: String::new(),
            unwind: None,
            steps: None,
            wrap_around: false,
            timeout: 60.0,
            seed: 0,
            technique: Technique::Locate(LocateOptions::default()),
            view: View::default(),
            visited: Vec::new(),
        }
    }
}

impl Request {
    /// The request as it is put when a person reads the answer: LocFaults then also ranks by all the evidence.
    pub fn with_likeliest(mut self) -> Self {
        if let Technique::Locate(options) = &mut self.technique {
            options.with_likeliest = true;
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    Java,
    C,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub enum Technique {
    Run,
    Exercise(Box<crate::Exercise>),
    Cover(crate::CoverOptions),
    Debug(crate::DebugOptions),
    Plant(crate::PlantOptions),
    Check,
    Experiment(crate::ExperimentOptions),
    Invariants(crate::InvariantOptions),
    Locate(LocateOptions),
    Diagnose,
    Repair,
    #[serde(rename = "bugassist")]
    BugAssist(crate::BugAssistOptions),
    Compare(crate::CompareOptions),
    Rank(crate::RankOptions),
    Races(crate::RaceOptions),
    Oracles(crate::OracleOptions),
    States(crate::StatesOptions),
    Slice(crate::SliceOptions),
    Shrink(crate::ShrinkOptions),
    Mutation(crate::MutationOptions),
}

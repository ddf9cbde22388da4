//! Exercises: questions about a request's program, a student's answers, and the engine's marks.
//!
//! A hand-in is the exercise itself with the answers filled in, so it travels as any link or saved analysis does.

use crate::{LocateOptions, Metric, MutationMethod, Request, SliceKind, Technique, View};
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// Said wherever an open exercise is made.
pub const NO_SECRETS: &str = "A link cannot keep a secret: whoever decodes it reads its hints, its faulty lines and \
    its reference program, and anyone can paste the program into Faultline. Seal an exercise that carries marks.";

/// Said wherever a sealed exercise is made.
pub const SEALED: &str = "A sealed link holds the program, its contract and its tests, but no answer, hint or \
    reference program. Keep the key: marking needs it. A student can still paste the program into Faultline.";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exercise {
    pub title: String,
    pub questions: Vec<Question>,
    /// The bounds of questions about deviations and correction sets.
    pub locate: LocateOptions,
    /// More tests for a fix. Only marking sets them.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub hidden_tests: String,
    pub student: String,
    #[serde(skip_serializing_if = "is_default")]
    pub secrecy: Secrecy,
    /// What the student has at hand, beside the program.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<Tool>,
    /// The names that only this variant has. A fix with none of them was made for another.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// The correct program of a variant with constants of its own, which says what hidden tests must expect of it.
    /// Only the lecturer's copy has it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub solution: String,
    /// When the hand-in was made, in seconds since 1970, by the student's clock.
    #[serde(skip_serializing_if = "is_default")]
    pub handed_in: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Secrecy {
    /// Students get the whole exercise, and it marks itself.
    #[default]
    Open,
    /// The lecturer's copy of a sealed exercise.
    Key,
    /// The students' copy, which knows no answer.
    Sealed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tool {
    Stepper,
    Graph,
    Spectrum,
}

impl Tool {
    pub const ALL: [Self; 3] = [Self::Stepper, Self::Graph, Self::Spectrum];

    pub fn name(self) -> &'static str {
        ["stepper", "graph", "spectrum"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub ask: Ask,
    /// Shown one at a time.
    #[serde(default)]
    pub hints: Vec<String>,
    /// As the student typed it. For a fix, the whole program.
    #[serde(default)]
    pub answer: String,
    #[serde(default)]
    pub hints_used: usize,
    /// The points for a right answer.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub weight: f64,
    /// How many answers the student had checked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tries: u32,
    /// The question in words. A sealed exercise carries it, since it lacks what the words are worked out from.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub prompt: String,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one() -> f64 {
    1.0
}

fn is_one(weight: &f64) -> bool {
    *weight == 1.0
}

impl From<Ask> for Question {
    fn from(ask: Ask) -> Self {
        let (hints, answer, prompt) = Default::default();
        Self { ask, hints, answer, hints_used: 0, weight: 1.0, tries: 0, prompt }
    }
}

impl Exercise {
    /// Whether a student has left any trace in it.
    pub fn has_answers(&self) -> bool {
        !self.student.is_empty() || self.questions.iter().any(|it| !it.answer.is_empty() || it.hints_used > 0)
    }
}

impl Request {
    pub fn exercise(&self) -> Option<&Exercise> {
        if let Technique::Exercise(exercise) = &self.technique { Some(exercise) } else { None }
    }

    pub fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        if let Technique::Exercise(exercise) = &mut self.technique { Some(exercise) } else { None }
    }

    /// An exercise as it was set. Any other request stays as it is.
    pub fn without_answers(mut self) -> Self {
        if let Some(exercise) = self.exercise_mut() {
            (exercise.student, exercise.handed_in) = Default::default();
            for question in &mut exercise.questions {
                (question.answer, question.hints_used, question.tries) = Default::default();
            }
            self.view = View::default();
        }
        self
    }
}

/// Sets are written as the paper writes them: `{8, 13:2}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ask {
    /// Give an input that fails.
    Input,
    /// Pick the faulty line, which is any of these.
    Line(Vec<u32>),
    /// List the minimal correction deviations.
    Mcds,
    /// Is `set` an MCS of the path that deviates `after`? Without a set, give one.
    Mcs { set: String, after: String },
    /// Give an input that breaks this claim.
    Refute(String),
    /// Work out a line's score from the tests.
    Score(Metric, u32),
    /// Put these lines in the order of their scores.
    Ranking(Metric, Vec<u32>),
    /// List the lines of this line's backward slice.
    Slice(SliceKind, u32),
    /// Give a 1-minimal input that fails as the exercise's own does.
    Shrink,
    /// Work out a line's score from what its mutants do.
    Mutation(MutationMethod, u32),
    /// Mend the program.
    Mend,
    /// Write tests, which are scored by the mutants that they kill.
    Tests,
    /// Answer this in words, for the lecturer to mark.
    Text(String),
}

impl Ask {
    /// The word that it is written with.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Line(_) => "line",
            Self::Mcds => "mcds",
            Self::Mcs { .. } => "mcs",
            Self::Refute(_) => "refute",
            Self::Score(..) => "score",
            Self::Ranking(..) => "ranking",
            Self::Slice(..) => "slice",
            Self::Shrink => "shrink",
            Self::Mutation(..) => "mutation",
            Self::Mend => "mend",
            Self::Tests => "tests",
            Self::Text(_) => "text",
        }
    }

    /// What is written after its name.
    pub fn detail(&self) -> String {
        let listed = |lines: &[u32]| lines.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Input | Self::Mcds | Self::Shrink | Self::Mend | Self::Tests => String::new(),
            Self::Line(lines) => listed(lines),
            Self::Mcs { set, after } if after.is_empty() => set.clone(),
            Self::Mcs { set, after } => format!("{set} after {after}"),
            Self::Refute(text) | Self::Text(text) => text.clone(),
            Self::Score(metric, line) => format!("{} {line}", metric.name()),
            Self::Slice(kind, line) => format!("{} {line}", kind.name()),
            Self::Mutation(method, line) => format!("{} {line}", method.name()),
            Self::Ranking(metric, lines) => format!("{} {}", metric.name(), listed(lines)),
        }
    }
}

/// `input`, `line 9`, `mcds`, `mcs {7, 9} after {10}`, `refute return > 0`, `score ochiai 7`,
/// `ranking ochiai 4, 7, 9`, `slice dynamic 14`, `shrink`, `mutation muse 7`, `mend`, `tests` or `text Why does it fail?`.
impl FromStr for Ask {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        match (name, rest.trim()) {
            ("input", "") => Ok(Self::Input),
            ("mcds", "") => Ok(Self::Mcds),
            ("shrink", "") => Ok(Self::Shrink),
            ("slice", rest) => word_and_line(rest, SliceKind::named, Self::Slice)
                .ok_or_else(|| "Name a kind of slice and a line, as in `slice dynamic 14`.".into()),
            ("mutation", rest) => word_and_line(rest, MutationMethod::named, Self::Mutation)
                .ok_or_else(|| "Name a method and a line, as in `mutation metallaxis 7`.".into()),
            ("mend", "") => Ok(Self::Mend),
            ("tests", "") => Ok(Self::Tests),
            ("text", "") => Err("Write the question, as in `text Why does it fail?`.".into()),
            ("text", question) => Ok(Self::Text(question.into())),
            ("line", lines) => {
                let lines: Result<_, _> = lines.split(',').map(|line| line.trim().parse()).collect();
                lines.map(Self::Line).map_err(|_| "Name the faulty lines, as in `line 9` or `line 9, 11`.".into())
            }
            ("mcs", sets) => {
                let (set, after) = sets.split_once("after").unwrap_or((sets, ""));
                Ok(Self::Mcs { set: set.trim().into(), after: after.trim().into() })
            }
            ("score", rest) => match metric_and_lines(rest) {
                Some((metric, lines)) if lines.len() == 1 => Ok(Self::Score(metric, lines[0])),
                _ => Err("Name a metric and a line, as in `score ochiai 7`.".into()),
            },
            ("ranking", rest) => match metric_and_lines(rest) {
                Some((metric, lines)) if lines.len() > 1 => Ok(Self::Ranking(metric, lines)),
                _ => Err("Name a metric and some lines, as in `ranking ochiai 4, 7, 9`.".into()),
            },
            ("refute", "") => Err("Name the claim, as in `refute return > 0`.".into()),
            ("refute", claim) => Ok(Self::Refute(claim.into())),
            _ => Err("A question is `input`, `line N`, `mcds`, `mcs SET`, `refute CLAIM`, `score METRIC N`, \
                `ranking METRIC LINES`, `slice KIND N`, `shrink`, `mutation METHOD N`, `mend`, `tests` or `text QUESTION`."
                .into()),
        }
    }
}

fn word_and_line<T>(text: &str, named: fn(&str) -> Option<T>, ask: fn(T, u32) -> Ask) -> Option<Ask> {
    let (word, line) = text.split_once(' ')?;
    Some(ask(named(word)?, line.trim().parse().ok()?))
}

fn metric_and_lines(text: &str) -> Option<(Metric, Vec<u32>)> {
    let (name, lines) = text.split_once(' ')?;
    Some((Metric::named(name)?, lines.split(',').map(|line| line.trim().parse().ok()).collect::<Option<_>>()?))
}

/// The answers to "is this set an MCS?": what is stored, and what it means.
pub const MCS_CHOICES: [(&str, &str); 3] = [
    ("yes", "It is an MCS"),
    ("not-minimal", "It corrects, but is not minimal"),
    ("does-not-correct", "It does not correct"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExerciseReport {
    /// One for each question.
    pub marks: Vec<Marked>,
    /// For the author: what gives an answer away, or lets a wrong one through.
    pub advice: Vec<String>,
    /// For the key of a sealed exercise, the students' link, from its `#` on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handout: Option<String>,
}

impl ExerciseReport {
    pub fn count(&self, outcome: MarkOutcome) -> usize {
        self.marks.iter().filter(|mark| mark.outcome == outcome).count()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marked {
    /// The question, in words.
    pub prompt: String,
    pub outcome: MarkOutcome,
    pub reason: String,
    /// What the answer earns of the question's weight.
    #[serde(default)]
    pub points: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MarkOutcome {
    Right,
    Wrong,
    Unanswered,
    /// The engine could not settle it, so a person must.
    Undecided,
    /// It earns a part of the points.
    Partly,
    /// It is kept for the lecturer to mark.
    Pending,
}

impl MarkOutcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unanswered => "unanswered",
            Self::Undecided => "undecided",
            Self::Partly => "partly",
            Self::Pending => "pending",
        }
    }
}

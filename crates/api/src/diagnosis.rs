//! Where the bug is: BugAssist's diagnoses, wrong output, repairs, and the ranking that combines them.

use crate::{Caveat, CheckReport, Occurrence, Path, Ranked};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BugAssistOptions {
    /// The most lines in one diagnosis.
    pub mcs_size: u32,
    /// Lines that are never freed.
    pub trust: Vec<u32>,
    /// A selector for each iteration of a line, in place of one for the line.
    pub per_iteration: bool,
}

impl Default for BugAssistOptions {
    fn default() -> Self {
        Self { mcs_size: 3, trust: Vec::new(), per_iteration: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BugAssistReport {
    pub check: CheckReport,
    /// Smallest first.
    pub diagnoses: Vec<Diagnosis>,
    pub ranking: Vec<Ranked>,
    /// BugAssist, then LocFaults on the same failure.
    pub methods: Vec<Method>,
}

/// A minimal set of lines that, left free to do anything, let every failing test pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub lines: Vec<u32>,
    /// With a selector per iteration, the iterations of each line, outermost loop first.
    pub iterations: Vec<Vec<u32>>,
}

/// What one technique found and what it took, to be shown beside another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub name: String,
    /// The lines that it blames, in increasing order.
    pub lines: Vec<u32>,
    /// The first few, each in a sentence.
    pub findings: Vec<String>,
    /// The size of its formulas, in words.
    pub size: String,
    pub milliseconds: f64,
    /// Why it did not finish, or did not apply.
    pub cut: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RepairReport {
    pub check: CheckReport,
    /// Smallest first.
    pub repairs: Vec<Repair>,
    /// How many edited programs were run.
    pub tried: u64,
    /// Those programs, in order. Of a long search it has the first ones, and all that pass the tests.
    #[serde(default)]
    pub attempts: Vec<TriedEdit>,
}

/// An edited program that the search for repairs ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TriedEdit {
    /// The line of its latest edit.
    pub line: u32,
    /// How many edits it has.
    pub edits: u32,
    /// "On line 9, change `k + 2` to `k - 2`."
    pub summary: String,
    pub ruling: Ruling,
    /// What it fails, in words that can follow that verb: "test “t3”", or "on `i = 0, j = 1`".
    pub test: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruling {
    Repair,
    /// It fails a test.
    Rejected,
    /// It passes the quick tests, but fails a very long one or another input, or breaks another function.
    Refuted,
    /// It passes the tests, but probably by chance.
    Doubted,
    /// It passes the tests, but other repairs are better.
    Outdone,
    /// It passes the tests, but changes too many lines.
    TooBig,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    /// The lines that it edits.
    pub lines: Vec<u32>,
    /// The whole mended file.
    pub source: String,
    /// "On line 9, change `k + 2` to `k + 1`."
    pub summary: String,
    /// What it was shown to pass, in a sentence, and then the text of each caveat.
    pub checked: String,
    #[serde(default)]
    pub caveats: Vec<Caveat>,
    pub changes: Vec<ChangedLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedLine {
    pub line: u32,
    pub before: String,
    /// `None` if the line is removed.
    pub after: Option<String>,
}

/// The combined ranking, with its evidence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiagnoseReport {
    pub check: CheckReport,
    pub ranking: Vec<Ranked>,
    /// The lines of the ranking, in its order.
    pub suspects: Vec<Suspect>,
    pub output: Option<OutputDifference>,
    pub repairs: Vec<Repair>,
    /// BugAssist, then LocFaults.
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    pub line: u32,
    /// Sentences, the weightiest first. None gives a repair away.
    pub reasons: Vec<String>,
    /// What its score is the sum of.
    #[serde(default)]
    pub evidence: Vec<Weighed>,
}

/// One kind of evidence against a line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weighed {
    pub kind: Evidence,
    /// From 0 to 1.
    pub strength: f64,
    /// The strength, times the weight of its kind.
    pub points: f64,
}

/// The kinds of evidence that the combined ranking adds up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    Repair,
    Earliest,
    Progress,
    Output,
    Warning,
    Diagnosis,
    Correction,
    Spectrum,
    Slice,
    Intricacy,
}

impl Evidence {
    pub const ALL: &[Self] = &[
        Self::Repair,
        Self::Earliest,
        Self::Progress,
        Self::Output,
        Self::Warning,
        Self::Diagnosis,
        Self::Correction,
        Self::Spectrum,
        Self::Slice,
        Self::Intricacy,
    ];
}

/// What a failing run printed, aligned with what it should have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutputDifference {
    pub pieces: Vec<OutputPiece>,
    /// The pieces are only a part of two long outputs.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutputPiece {
    pub printed: String,
    pub expected: String,
    /// The statement that printed it. For missing text, the nearest one that printed anything.
    pub at: Option<Occurrence>,
    pub verdict: PieceVerdict,
    /// What is wrong, in a sentence. Empty if nothing is.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PieceVerdict {
    Right,
    WrongValue,
    /// The right number, written another way.
    WrongFormat,
    WrongText,
    Extra,
    Missing,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CompareOptions {
    /// The lines that are known to be at fault.
    pub faulty: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompareReport {
    pub check: CheckReport,
    pub techniques: Vec<Compared>,
    /// LocFaults' first paths, each with its first correction sets.
    #[serde(default)]
    pub paths: Vec<Path>,
    /// BugAssist's first diagnoses.
    #[serde(default)]
    pub diagnoses: Vec<Diagnosis>,
    /// One of those lists has been cut short.
    #[serde(default)]
    pub has_more_sets: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    /// As `--method` or `--metric` names it.
    pub name: String,
    pub ranking: Vec<Ranked>,
    /// The share of innocent lines that a reader meets before the fault. It needs the fault to be marked.
    pub omega: Option<f64>,
    pub milliseconds: f64,
    /// Why it did not finish, or did not apply.
    pub cut: Option<String>,
}

impl Diagnosis {
    /// "line 7", "line 7 with line 10 in iteration 3".
    pub fn in_words(&self) -> String {
        let member = |(index, line): (usize, &u32)| {
            let numbers: Vec<_> = self.iterations.get(index).into_iter().flatten().map(u32::to_string).collect();
            let iteration =
                if numbers.is_empty() { String::new() } else { format!(" in iteration {}", numbers.join(".")) };
            format!("line {line}{iteration}")
        };
        self.lines.iter().enumerate().map(member).collect::<Vec<_>>().join(" with ")
    }
}

impl TriedEdit {
    /// What became of it, in a sentence.
    pub fn outcome(&self) -> String {
        match (self.ruling, &self.test) {
            (Ruling::Repair, _) => "It is a repair.".to_owned(),
            (Ruling::Rejected, test) => format!("It fails {}.", test.as_deref().unwrap_or("a test")),
            (Ruling::Refuted, Some(input)) => format!("It passes, but the check finds that it fails {input}."),
            (Ruling::Refuted, None) => "It passes, but breaks another function.".to_owned(),
            (Ruling::Doubted, _) => "It passes, but probably by chance.".to_owned(),
            (Ruling::TooBig, _) => "It passes, but changes too many lines.".to_owned(),
            (Ruling::Outdone, _) => "It passes, but other repairs are better.".to_owned(),
        }
    }
}

impl RepairReport {
    /// Each test that rejected some of the attempts, and how many. The busiest comes first.
    pub fn rejections(&self) -> Vec<(&str, usize)> {
        let mut counts = indexmap::IndexMap::<_, usize>::new();
        self.attempts.iter().filter_map(|it| it.test.as_deref()).for_each(|test| *counts.entry(test).or_default() += 1);
        counts.sorted_by(|_, a, _, b| b.cmp(a)).collect()
    }
}

impl ChangedLine {
    /// The rows of a diff, without indentation. Each has `-`, `+`, or a space if new lines were only put beside it.
    pub fn rows(&self) -> Vec<(char, &str)> {
        let (before, after) = (self.before.trim(), self.after.iter().flat_map(|it| it.lines()).map(str::trim));
        let mut rows = Vec::from_iter(after.map(|line| (if line == before { ' ' } else { '+' }, line)));
        if rows.iter().all(|(sign, _)| *sign == '+') {
            rows.insert(0, ('-', before));
        }
        rows
    }
}

impl Compared {
    /// A line's place from 1, as the first and the last place of those that tie with it.
    pub fn places(&self, line: u32) -> Option<(usize, usize)> {
        let score = self.ranking.iter().find(|ranked| ranked.line == line)?.score;
        let above = self.ranking.partition_point(|other| other.score > score);
        Some((above + 1, self.ranking.partition_point(|other| other.score >= score)))
    }

    /// "1", "2–4" for a tie, or a dash.
    pub fn place(&self, line: u32) -> String {
        match self.places(line) {
            Some((first, last)) if first == last => first.to_string(),
            Some((first, last)) => format!("{first}–{last}"),
            None => "–".to_owned(),
        }
    }
}

impl CompareReport {
    /// Every line that some technique ranks, in the first technique's order.
    pub fn lines(&self) -> Vec<u32> {
        let ranked = self.techniques.iter().flat_map(|technique| &technique.ranking);
        ranked.map(|ranked| ranked.line).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}

/// Output with a sign for each space, tab and line break.
pub fn visible(output: &str) -> String {
    output.replace(' ', "·").replace('\t', "→").replace('\r', "␍").replace('\n', "↵")
}

impl PieceVerdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::WrongValue => "wrong value",
            Self::WrongFormat => "wrong format",
            Self::WrongText => "wrong text",
            Self::Extra => "not expected",
            Self::Missing => "missing",
        }
    }
}

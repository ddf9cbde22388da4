//! A spectrum as it is reported, and what one way of scoring makes of it.

use super::{Counts, Effort, Metric, RunSource, Scoring, Spectrum, Tree};
use crate::{Ranked, Score};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankReport {
    /// Where the runs did come from.
    pub source: RunSource,
    pub spectrum: Spectrum,
    /// Of paths only.
    pub tree: Option<Tree>,
    pub metric: Metric,
    pub summary: String,
    pub ranking: Vec<Ranked>,
    /// Of paths only. They match the spectrum's elements.
    pub edges: Vec<ScoredEdge>,
    pub effort: Option<Effort>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredEdge {
    pub line: u32,
    pub text: String,
    pub score: Score,
}

/// A spectrum, scored.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    pub counts: Counts,
    /// Of each element. With no failing run there are none.
    pub elements: Vec<Score>,
    pub ranking: Vec<Ranked>,
    /// Once a fault is marked.
    pub effort: Option<Effort>,
}

impl RankReport {
    pub fn new(source: RunSource, spectrum: Spectrum, tree: Option<Tree>, scoring: &Scoring) -> Self {
        let scores = spectrum.scores(scoring);
        let scored = spectrum.elements.iter().zip(&scores.elements).filter(|_| source.is_paths());
        let edges =
            scored.map(|(edge, &score)| ScoredEdge { line: edge.line, text: edge.text.clone(), score }).collect();
        let summary = scores.summary(source);
        let Scores { ranking, effort, .. } = scores;
        Self { source, spectrum, tree, metric: scoring.metric, summary, ranking, edges, effort }
    }
}

impl Spectrum {
    pub fn scores(&self, scoring: &Scoring) -> Scores {
        let counts = self.counts(&scoring.off);
        let ranking = self.ranking(&counts, scoring.metric, scoring.exponent);
        let scored = counts.elements.iter().filter(|_| !ranking.is_empty());
        let elements = scored.map(|&it| Score(scoring.metric.score(it, counts.all, scoring.exponent))).collect();
        let lines: Vec<_> = ranking.iter().map(|ranked| ranked.line).collect();
        let is_judged = !scoring.faulty.is_empty() && !ranking.is_empty();
        let effort = is_judged.then(|| Effort::of(&ranking, &scoring.faulty, &lines));
        Scores { counts, elements, ranking, effort }
    }

    /// A row for each element: its counts, its score by every metric, and a column for each run that counts.
    pub fn csv(&self, scoring: &Scoring) -> String {
        let counts = self.counts(&scoring.off);
        let runs: Vec<_> = self.runs.iter().filter(|run| !scoring.off.contains(&run.name)).collect();
        let mut table = format!("line,source,ef,ep,{}", Metric::ALL.map(Metric::name).join(","));
        for run in &runs {
            table += &format!(",{}", cell(&format!("{} ({})", run.name, if run.passed { "pass" } else { "fail" })));
        }
        for ((index, element), &covering) in (0..).zip(&self.elements).zip(&counts.elements) {
            let source = cell(element.text.trim());
            table += &format!("\n{},{source},{},{}", element.line, covering.failing, covering.passing);
            for metric in Metric::ALL {
                let score = (counts.all.failing > 0).then(|| metric.score(covering, counts.all, scoring.exponent));
                table += &format!(",{}", score.map(|score| score.to_string()).unwrap_or_default());
            }
            table.extend(runs.iter().map(|run| if run.covers.binary_search(&index).is_ok() { ",1" } else { ",0" }));
        }
        table + "\n"
    }
}

/// Text that a spreadsheet will not take for a formula, such as `++i;`.
fn cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

impl Scores {
    /// The lines that share the first place.
    pub fn first(&self) -> &[Ranked] {
        self.ranking.chunk_by(|a, b| a.score == b.score).next().unwrap_or_default()
    }

    /// The answer in a sentence or two, or why there is none.
    pub fn summary(&self, source: RunSource) -> String {
        let (noun, failing) = (source.noun(), self.counts.all.failing);
        let all = failing + self.counts.all.passing;
        let verdicts = format!("{failing} of {all} {noun}s {}.", if failing == 1 { "fails" } else { "fail" });
        match self.first() {
            _ if all == 0 => format!("There is no {noun} to judge by, so there is nothing to rank."),
            [] => format!("No {noun} fails, so there is nothing to rank."),
            _ if failing == all => {
                format!("No {noun} passes, so this ranking is uninformative: nothing clears a line.")
            }
            [only] => format!("{verdicts} Line {} is the most suspicious.", only.line),
            first if first.len() == self.ranking.len() => {
                format!("{verdicts} Every line has the same score, so this ranking is uninformative.")
            }
            [others @ .., last] if others.len() < 5 => {
                let others: Vec<_> = others.iter().map(|ranked| ranked.line.to_string()).collect();
                format!("{verdicts} Lines {} and {} tie as the most suspicious.", others.join(", "), last.line)
            }
            first => format!("{verdicts} {} lines tie as the most suspicious.", first.len()),
        }
    }
}

impl Score {
    /// `0.71`, `−0.50` or `∞`. A half is rounded away from zero, as on paper, where Rust would round it to even.
    pub fn rounded(self, digits: usize) -> String {
        let scale = 10_f64.powi(digits as i32);
        let rounded = (self.0 * scale).round() / scale;
        if self.0.is_infinite() { "∞".to_owned() } else { format!("{rounded:.digits$}").replace('-', "−") }
    }
}

#[test]
fn a_half_is_rounded_as_on_paper() {
    assert_eq!([0.625, -0.125, 0.624].map(|score| Score(score).rounded(2)), ["0.63", "−0.13", "0.62"]);
}

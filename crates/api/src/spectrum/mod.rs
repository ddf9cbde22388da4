//! Spectrum ranking: which runs cover which parts of a program, and the scores that follow.
//!
//! Scoring is arithmetic on a table and knows no program, so the page can do it again as soon as a run is switched off.

mod effort;
mod metric;
mod options;
mod report;
mod tree;

pub use effort::Effort;
pub use metric::{MAX_EXPONENT, Metric, Tally, USUAL_EXPONENT};
pub use options::{RankOptions, RunSource, Scoring};
pub use report::{RankReport, ScoredEdge, Scores};
pub use tree::{Tree, TreeEdge, TreeNode};

use crate::order::Order;
use crate::{Ranked, Score};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spectrum {
    /// In the order of their lines. Every executable line has at least one.
    pub elements: Vec<Element>,
    pub runs: Vec<CoveringRun>,
}

/// A line, or an edge: a statement, or one outcome of a condition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Element {
    pub line: u32,
    /// Its source. A condition's false edge is `!(source)`.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoveringRun {
    pub name: String,
    pub passed: bool,
    /// As it is typed. An abstract path that no input takes has none.
    pub input: Option<String>,
    /// Indices of elements, rising.
    pub covers: Vec<u32>,
}

/// How the runs that count fall on the elements.
#[derive(Clone, Debug, PartialEq)]
pub struct Counts {
    pub all: Tally,
    pub elements: Vec<Tally>,
}

impl Spectrum {
    /// Leaves out the runs that are named in `off`.
    pub fn counts(&self, off: &[String]) -> Counts {
        let mut counts = Counts { all: Tally::default(), elements: vec![Tally::default(); self.elements.len()] };
        for run in self.runs.iter().filter(|run| !off.contains(&run.name)) {
            counts.all.add(run.passed);
            run.covers.iter().for_each(|&element| counts.elements[element as usize].add(run.passed));
        }
        counts
    }

    /// A line has the score of its best element. With no failing run there is nothing to rank.
    pub fn ranking(&self, counts: &Counts, metric: Metric, exponent: u32) -> Vec<Ranked> {
        if counts.all.failing == 0 {
            return Vec::new();
        }
        let mut best = BTreeMap::new();
        for (element, &covering) in self.elements.iter().zip(&counts.elements) {
            let score = metric.score(covering, counts.all, exponent);
            best.entry(element.line).and_modify(|best| *best = score.max(*best)).or_insert(score);
        }
        let mut ranking: Vec<_> = best.into_iter().map(|(line, score)| Ranked { line, score: Score(score) }).collect();
        ranking.order_by(|a, b| b.score.0.total_cmp(&a.score.0));
        ranking
    }
}

//! How good a ranking is, once the fault is known. After Ali (LMU Munich, 2020).

use crate::Ranked;
use serde::{Deserialize, Serialize};

/// What it costs to reach the best-ranked faulty line. Faulty lines themselves are never counted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    /// The lines that rank strictly above it.
    pub above: u32,
    /// Those, and the lines that tie with it: the worst case.
    pub steps: u32,
    /// The program's executable lines.
    pub lines: u32,
    /// Steps over lines. Lower is better.
    pub omega: f64,
}

impl Effort {
    /// A faulty line that the ranking leaves out ranks last, level with every executable line that it leaves out.
    pub fn of(ranking: &[Ranked], faulty: &[u32], executable: &[u32]) -> Self {
        let (guilty, innocent): (Vec<_>, Vec<_>) = ranking.iter().partition(|it| faulty.contains(&it.line));
        let best = guilty.iter().map(|it| it.score.0).reduce(f64::max);
        let above = innocent.iter().filter(|it| best.is_none_or(|best| it.score.0 > best)).count();
        let steps = match best {
            Some(best) => innocent.iter().filter(|it| it.score.0 >= best).count(),
            None => executable.iter().filter(|line| !faulty.contains(line)).count().max(above),
        };
        let omega = (steps as f64 / executable.len().max(1) as f64).min(1.0);
        Self { above: above as u32, steps: steps as u32, lines: executable.len() as u32, omega }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;

    fn effort(faulty: &[u32]) -> (u32, u32, f64) {
        let ranking: Vec<_> =
            (1..=9).map(|line| Ranked { line, score: Score(if line < 3 { 1.0 } else { 0.5 }) }).collect();
        let effort = Effort::of(&ranking, faulty, &Vec::from_iter(1..=20));
        (effort.above, effort.steps, effort.omega)
    }

    #[test]
    fn ties_count_against_the_ranking() {
        assert_eq!(effort(&[5]), (2, 8, 0.4));
    }

    #[test]
    fn the_best_of_several_faults_counts() {
        assert_eq!(effort(&[1, 2, 5]), (0, 0, 0.0));
    }

    #[test]
    fn a_fault_that_is_left_out_ranks_last() {
        assert_eq!(effort(&[15]), (9, 19, 0.95));
    }
}

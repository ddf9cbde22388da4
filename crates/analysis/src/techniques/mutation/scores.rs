//! Two ways from a kill matrix to a ranking: Metallaxis (Papadakis and Le Traon, 2015), and MUSE (Moon, Kim, Kim and Yoo,
//! 2014).

use super::Matrix;
use crate::base::order::Order;
use crate::base::words::counted;
use faultline_api::{Metric, MutationMethod, Ranked, Score, ScoredMutant, Tally, USUAL_EXPONENT, Working};

pub(crate) struct Scores {
    pub(super) mutants: Vec<ScoredMutant>,
    pub(crate) ranking: Vec<Ranked>,
    pub(crate) workings: Vec<Working>,
}

impl Matrix {
    /// A line is ranked if some mutant of it changes what a failing test does.
    pub(crate) fn scores(&self, method: MutationMethod) -> Scores {
        let (mut mutants, all, weight) = (self.mutants.clone(), self.all(), self.weight());
        for mutant in &mut mutants {
            let (killing, turned) = (self.tally(&mutant.killed_by), self.tally(&mutant.turns));
            mutant.score = match method {
                MutationMethod::Metallaxis => Metric::Ochiai.score(killing, all, USUAL_EXPONENT),
                MutationMethod::Muse => {
                    share(turned.failing, all.failing) - weight * share(turned.passing, all.passing)
                }
            };
        }
        mutants.order_by(|a, b| a.line.cmp(&b.line).then(b.score.total_cmp(&a.score)));
        let tells = |own: &&[ScoredMutant]| own.iter().any(|it| self.tally(&it.killed_by).failing > 0);
        let scored = |own: &[ScoredMutant]| {
            let (score, working) =
                if method == MutationMethod::Muse { self.muse(own, weight) } else { self.metallaxis(&own[0]) };
            (Ranked { line: own[0].line, score: Score((score * 1e9).round() / 1e9) }, working)
        };
        let mut lines: Vec<_> = mutants.chunk_by(|a, b| a.line == b.line).filter(tells).map(scored).collect();
        lines.order_by(|a, b| b.0.score.0.total_cmp(&a.0.score.0));
        let (ranking, workings) = lines.into_iter().unzip();
        Scores { mutants, ranking, workings }
    }

    /// A line has the score of its best mutant.
    fn metallaxis(&self, best: &ScoredMutant) -> (f64, Working) {
        let (Tally { failing, passing }, all) = (self.tally(&best.killed_by), self.all());
        let counts = format!(
            "Its best mutant ({}) is killed by kf = {failing} of the F = {} failing tests, and by kp = {passing} of the {} passing.",
            best.description, all.failing, all.passing
        );
        let numbers = [failing, passing, all.failing, all.passing].map(|count| count.to_string());
        let formula = [["kf", "kp", "F", "P"], numbers.each_ref().map(String::as_str)];
        (best.score, Working { counts, formula: formula.map(|terms| Metric::Ochiai.formula(terms, USUAL_EXPONENT)) })
    }

    /// A line has the mean score of its mutants.
    fn muse(&self, own: &[ScoredMutant], weight: f64) -> (f64, Working) {
        let (turned, Tally { failing, passing }, count) = (self.turned_by(own), self.all(), own.len());
        let (mended, broken, weight) = (turned.failing, turned.passing, Score(weight).rounded(3));
        let counts = format!(
            "It has n = {}, each run on F = {} and P = {}. A failing test passes in f = {mended} of those runs, and a passing test fails in p = {broken}. The weight α = {weight} makes the two terms equal over all mutants.",
            counted(count, "mutant"),
            counted(failing as usize, "failing test"),
            counted(passing as usize, "passing test"),
        );
        let formula = match passing {
            0 => ["(f / F) / n".to_owned(), format!("({mended} / {failing}) / {count}")],
            _ => [
                "(f / F − α × p / P) / n".to_owned(),
                format!("({mended} / {failing} − {weight} × {broken} / {passing}) / {count}"),
            ],
        };
        (own.iter().map(|mutant| mutant.score).sum::<f64>() / count as f64, Working { counts, formula })
    }

    /// MUSE's α. Mutants break tests far more often than they mend them, so that counts for less.
    fn weight(&self) -> f64 {
        let (turned, all) = (self.turned_by(&self.mutants), self.all());
        if turned.passing == 0 { 0.0 } else { share(turned.failing, all.failing) / share(turned.passing, all.passing) }
    }

    fn turned_by(&self, mutants: &[ScoredMutant]) -> Tally {
        self.tally(&Vec::from_iter(mutants.iter().flat_map(|mutant| mutant.turns.iter().copied())))
    }

    fn all(&self) -> Tally {
        Tally { failing: self.failing as u32, passing: (self.tests.len() - self.failing) as u32 }
    }

    fn tally(&self, tests: &[usize]) -> Tally {
        let failing = tests.iter().filter(|&&test| test < self.failing).count();
        Tally { failing: failing as u32, passing: (tests.len() - failing) as u32 }
    }
}

fn share(part: u32, whole: u32) -> f64 {
    if whole == 0 { 0.0 } else { f64::from(part) / f64::from(whole) }
}

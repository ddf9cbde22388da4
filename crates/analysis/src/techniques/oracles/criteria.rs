//! Compares coverage criteria under each oracle. One suite says little about a criterion, so each is scored on many.

use super::mutants::Tried;
use super::oracle::brief;
use super::study::Study;
use super::suite::Suite;
use super::{percent, share};
use crate::base::order::Order;
use crate::services::coverage::Goals;
use faultline_api::{Criterion, CriterionScores, JudgedOracle, OracleReport};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

const SUITES: usize = 100;
/// Mean scores that are no more than this many points apart may differ by chance.
const TIE: u32 = 2;
const CRITERIA: [(Criterion, &str); 3] = [
    (Criterion::Statement, "statement"),
    (Criterion::Branch, "branch"),
    (Criterion::MultipleCondition, "multiple-condition"),
];

pub(super) fn compare(study: &Study, suite: &Suite, tried: &[Tried], report: &mut OracleReport) {
    let session = study.session;
    if let Err(exhausted) = session.check_budget() {
        return session.journal.ran_out(exhausted, "comparing the coverage criteria");
    }
    let killable: Vec<_> = tried.iter().filter(|mutant| !mutant.is_equivalent()).collect();
    let scored = |(criterion, name): (Criterion, &str)| {
        let goals = Goals::new(session, criterion);
        let met: Vec<_> = suite.cases().map(|case| goals.met(session, case)).collect();
        // Each criterion gets the same random orders, so that two criteria with the same goals get the same score.
        let mut random = ChaCha8Rng::seed_from_u64(session.request.seed);
        let suites: Vec<_> = (0..SUITES).map(|_| minimal_suite(&met, goals.count(), &mut random)).collect();
        let score = |oracle: usize| {
            let killed = |tests: &Vec<usize>| {
                killable.iter().filter(|mutant| tests.iter().any(|&test| mutant.trials[test].kills[oracle])).count()
            };
            share(suites.iter().map(killed).sum(), SUITES * killable.len())
        };
        CriterionScores {
            name: name.to_owned(),
            goals: goals.count(),
            covered: met.iter().flatten().collect::<BTreeSet<_>>().len(),
            tests: share(suites.iter().map(Vec::len).sum(), SUITES),
            scores: (0..study.oracles.len()).map(score).collect(),
        }
    };
    report.criteria = CRITERIA.map(scored).into();
    for (index, oracle) in report.oracles.iter_mut().enumerate() {
        oracle.criteria = ranking(&report.criteria, index);
    }
    report.criteria_summary = summary(report);
}

/// Builds a small suite. It takes inputs in a random order and keeps each that adds coverage, then drops any that later
/// ones have made needless.
fn minimal_suite(met: &[Vec<usize>], goals: usize, random: &mut ChaCha8Rng) -> Vec<usize> {
    let (mut tests, mut times) = ((0..met.len()).collect::<Vec<_>>(), vec![0u32; goals]);
    tests.shuffle(random);
    let mut useful = Vec::new();
    for test in tests {
        if met[test].iter().any(|&goal| times[goal] == 0) {
            useful.push(test);
            for &goal in &met[test] {
                times[goal] += 1;
            }
        }
    }
    let mut needed = Vec::new();
    for test in useful {
        if met[test].iter().any(|&goal| times[goal] == 1) {
            needed.push(test);
        } else {
            for &goal in &met[test] {
                times[goal] -= 1;
            }
        }
    }
    needed
}

fn ranking(criteria: &[CriterionScores], oracle: usize) -> String {
    let mut scored: Vec<_> =
        criteria.iter().enumerate().map(|(index, it)| (percent(it.scores[oracle]), index)).collect();
    scored.order_by_key(|it| std::cmp::Reverse(it.0));
    let tie = |tied: &[(u32, usize)]| {
        let strictest_first = (0..criteria.len()).rev().filter(|index| tied.iter().any(|it| it.1 == *index));
        strictest_first.map(|index| criteria[index].name.as_str()).collect::<Vec<_>>().join(" = ")
    };
    scored.chunk_by(|a, b| a.0 - b.0 <= TIE).map(tie).collect::<Vec<_>>().join(" > ")
}

fn summary(report: &OracleReport) -> String {
    let mut best_first: Vec<_> = report.oracles.iter().enumerate().collect();
    best_first.order_by_key(|(_, oracle)| std::cmp::Reverse(oracle.killed));
    let (Some(&(best_index, best)), [weakest, .., strictest]) = (best_first.first(), &report.criteria[..]) else {
        return String::new();
    };
    let name = |oracle: &JudgedOracle| format!("`{}`", brief(&oracle.text));
    let rankings = match best_first.iter().find(|(_, other)| other.criteria != best.criteria) {
        None => format!("Every oracle here ranks the criteria alike: {}.", best.criteria),
        Some((_, other)) => format!(
            "The ranking depends on the oracle. Under {} it is {}. Under {} it is {}.",
            name(best),
            best.criteria,
            name(other),
            other.criteria
        ),
    };
    let is_outdone = |index: usize| percent(weakest.scores[best_index]) > percent(strictest.scores[index]) + TIE;
    match best_first.iter().find(|(index, _)| *index != best_index && is_outdone(*index)) {
        None => rankings,
        Some((_, other)) => format!(
            "{rankings} A {} suite under {} beats a {} suite under {}.",
            weakest.name,
            name(best),
            strictest.name,
            name(other)
        ),
    }
}

use crate::support::*;
use faultline_api::*;

fn mid() -> Request {
    tested(example("Mid.c"), &example("Mid.tests.json").source)
}

fn ranked(method: MutationMethod) -> MutationReport {
    let request = Request { technique: Technique::Mutation(MutationOptions { method }), ..mid() };
    let Findings::Mutation(report) = analyse(&request).findings else { panic!("no mutants") };
    *report
}

#[test]
fn metallaxis_gives_a_line_the_ochiai_score_of_its_best_mutant() {
    let report = ranked(MutationMethod::Metallaxis);
    for Ranked { line, score } in &report.ranking {
        let ochiai = |mutant: &ScoredMutant| {
            let failing = mutant.killed_by.iter().filter(|&&test| test < report.failing).count();
            failing as f64 / ((report.failing * mutant.killed_by.len()).max(1) as f64).sqrt()
        };
        let best = report.mutants.iter().filter(|mutant| mutant.line == *line).map(ochiai).fold(0.0, f64::max);
        assert!((best - score.0).abs() < 1e-6, "line {line}");
    }
    assert!(report.ranking.contains(&Ranked { line: 8, score: Score(1.0) }));
}

#[test]
fn muse_puts_the_fault_first_and_balances_its_two_terms() {
    let report = ranked(MutationMethod::Muse);
    assert!(report.ranking[0].line == 8 && report.ranking[0].score > report.ranking[1].score);
    assert!(report.mutants.iter().map(|mutant| mutant.score).sum::<f64>().abs() < 1e-6);
}

#[test]
fn a_score_by_mutants_is_marked() {
    assert_eq!(are_right(mid(), "mutation metallaxis 8", ["1", "0.5", "high"]), [true, false, false]);
}

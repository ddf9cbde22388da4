//! Ranking by paths. On generated programs, the paths are checked against running every input.

use crate::spectrum::{by, rank, scoring};
use crate::support::*;
use faultline_api::*;
use faultline_exec::{Case, Datum, Interpreter, Limits, Machine, Outcome};
use faultline_ir::{Dialect, FuncId, LocalId, SiteKind};
use faultline_testkit::{Entry, Features, Options, generate};
use std::collections::BTreeSet;

fn dials(options: RankOptions) -> Request {
    let request = Request { technique: Technique::Rank(options), ..example("ThreeDials.c") };
    scoring(request, |it| it.metric = Metric::Tarantula)
}

fn paths() -> RankOptions {
    RankOptions { runs: RunSource::Paths, ..RankOptions::default() }
}

fn edges<const N: usize>(report: &RankReport, texts: [&str; N]) -> [f64; N] {
    texts.map(|text| report.edges.iter().find(|edge| edge.text == text).unwrap().score.0)
}

/// Failing, then passing.
fn verdicts(report: &RankReport) -> (u32, u32) {
    let all = report.spectrum.counts(&[]).all;
    (all.failing, all.passing)
}

#[test]
fn each_operand_is_a_branch() {
    let report = rank(&dials(paths()));
    assert_eq!(verdicts(&report), (1, 3));
    assert_eq!(edges(&report, ["left == 4", "middle == 9", "right == 2", "!(left == 4)"]), [0.6, 0.75, 1.0, 0.0]);
    assert_eq!(report.spectrum.runs[0].input.as_deref(), Some("nondet = [4, 9, 2]"));
    let tree = report.tree.unwrap();
    assert_eq!((tree.nodes.len(), tree.edges.len()), (14, 13));
}

#[test]
fn merging_flattens_the_scores() {
    let report = rank(&dials(RankOptions { merge: true, ..paths() }));
    assert_eq!(verdicts(&report), (1, 1));
    assert_eq!(edges(&report, ["left == 4", "middle == 9", "right == 2"]), [0.5, 0.5, 1.0]);
}

#[test]
fn the_budget_is_reported_only_when_a_path_is_left_out() {
    assert_eq!(analyse(&dials(RankOptions { most: 3, ..paths() })).cut, None);
    assert!(analyse(&dials(RankOptions { most: 2, ..paths() })).cut.unwrap().contains("budget of 2 paths"));
}

#[test]
fn a_path_that_can_meet_and_break_the_contract_counts_as_both() {
    let report = rank(&by(RunSource::Paths, c("//@ ensures \\result > 0;\nint f(int x) { return x; }")));
    assert_eq!(verdicts(&report), (1, 1));
}

#[test]
fn a_reference_judges_paths() {
    let reference = example("Middle.c").source.replace("mid = x;", "mid = low;");
    let report = rank(&Request { reference, ..by(RunSource::Paths, example("Mid.c")) });
    assert_eq!(report.summary, "1 of 7 paths fails. Lines 7 and 8 tie as the most suspicious.");
}

#[test]
fn the_bound_grows_until_a_path_fails_unless_it_is_given() {
    let request = by(RunSource::Paths, c("void f(int n) { int i = 0; while (i < n) i++; assert(i != 7); }"));
    assert_eq!(verdicts(&rank(&request)), (1, 10));
    let bounded = Request { unwind: Some(2), ..request };
    assert_eq!(verdicts(&rank(&bounded)), (0, 3));
    assert!(analyse(&bounded).notes.iter().any(|note| note.contains("bound of 2")));
}

#[test]
fn an_infeasible_error_path_refines_the_abstraction() {
    let source =
        "void f(int x) {\n int y = x & 6;\n int z = y + 1;\n if (z == 4) assert(0);\n if (z == 3) assert(0);\n}";
    let request = by(RunSource::Predicates, c(source));
    assert_eq!(verdicts(&rank(&request)), (1, 1));
    assert!(analyse(&request).notes.iter().any(|note| note.contains("refined the abstraction: 1.")));
}

#[test]
fn a_safe_abstract_path_may_be_spurious() {
    let source =
        "int f(int x) {\n assert(x != 9);\n int y = x & 6;\n int z = y + 1;\n if (z == 4) return 1;\n return 0;\n}";
    assert_eq!(verdicts(&rank(&by(RunSource::Paths, c(source)))), (1, 1));
    let report = rank(&by(RunSource::Predicates, c(source)));
    assert_eq!(verdicts(&report), (1, 2));
    assert_eq!(report.spectrum.runs.iter().filter(|run| run.input.is_none()).count(), 1);
}

/// Every decision of a run, and how it ends.
fn trace(interpreter: &Interpreter, entry: FuncId, arguments: &[i64]) -> (String, bool) {
    use faultline_exec::Event::{Branch, Operand, Step};
    let arguments = arguments.iter().map(|&number| Datum::Scalar(u64::from(number as u32))).collect();
    let (case, mut text, mut is_code) = (Case { arguments, ..Case::default() }, String::new(), false);
    let outcome = interpreter.start(entry, &case, Limits::default()).run(&mut |event, _: &Machine| match event {
        Step(at) => is_code = interpreter.program.sites[at.site].kind != SiteKind::Assertion,
        Branch { .. } | Operand { .. } if is_code => text += &format!("{event:?}"),
        _ => {}
    });
    (format!("{text} {:?}", outcome.failure().map(|failure| failure.at)), outcome == Outcome::Passed)
}

/// Checks one program on every input from -3 to 3, and returns each path's verdict.
fn check_exhaustively(seed: u64, features: Features, runs: RunSource) -> Vec<bool> {
    let source = generate(seed, &Options { dialect: Dialect::C, size: 8, features, entry: Entry::Function }).source;
    let (program, entry) = faultline_testkit::lower(&source, Dialect::C);
    let (function, interpreter) = (&program.functions[entry], Interpreter::new(&program));
    let count = function.parameters.len() as u32;
    let nth_input = |n: i64| Vec::from_iter((0..count).map(|digit| n / 7_i64.pow(digit) % 7 - 3));
    let taken: BTreeSet<_> = (0..7_i64.pow(count)).map(|n| trace(&interpreter, entry, &nth_input(n))).collect();

    let range = |&parameter: &LocalId| format!("-3 <= {0} && {0} <= 3", function.locals[parameter].name);
    let source = source.replace(
        "requires 0 < 1",
        &format!("requires {}", Vec::from_iter(function.parameters.iter().map(range)).join(" && ")),
    );
    let technique = Technique::Rank(RankOptions { runs, most: 400, merge: false });
    let report = rank(&Request { technique, unwind: Some(5), wrap_around: true, ..c(&source) });
    let mut found = Vec::new();
    for run in &report.spectrum.runs {
        let Some(input) = &run.input else {
            assert!(run.passed && runs == RunSource::Predicates, "{} has no input in\n{source}", run.name);
            continue;
        };
        let values = input.split(", ").take(count as usize).map(|it| it.split_once(" = ").unwrap().1.parse().unwrap());
        found.push((trace(&interpreter, entry, &Vec::from_iter(values)).0, run.passed));
    }
    found.sort();
    assert!(found.iter().eq(&taken), "{} paths were found, and {} taken, in\n{source}", found.len(), taken.len());
    taken.iter().map(|path| path.1).collect()
}

#[test]
fn the_paths_are_those_that_exhaustive_execution_takes() {
    let features = Features {
        widths: false,
        floats: false,
        nonlinear: false,
        arrays: false,
        pointers: false,
        failures: true,
        ..Features::DEFINED
    };
    let verdicts: Vec<_> = (0..30).flat_map(|seed| check_exhaustively(seed, features, RunSource::Paths)).collect();
    assert!(verdicts.len() > 60 && verdicts.contains(&false), "the programs are too plain: {verdicts:?}");
}

#[test]
fn the_abstraction_loses_no_path_and_invents_no_failure() {
    let features = Features { jumps: true, failures: true, ..Features::default() };
    let verdicts: Vec<_> = (0..12).flat_map(|seed| check_exhaustively(seed, features, RunSource::Predicates)).collect();
    assert!(verdicts.len() > 24 && verdicts.contains(&false), "the programs are too plain: {verdicts:?}");
}

//! `FAULTLINE_PROGRAMS` sets how many programs of each dialect are compared.

use crate::compilers::{Trial, compare, is_installed, program_count};
use faultline_exec::{Interpreter, Limits, Outcome};
use faultline_ir::Dialect;
use faultline_testkit::{Entry, Features, Options, generate, lower};

fn agrees(dialect: Dialect) {
    const BATCH: u64 = 500;
    if !is_installed(dialect) {
        return;
    }
    let count = program_count(60);
    let options = Options { dialect, size: 24, features: Features::DEFINED, entry: Entry::Main };
    let trial = |seed| {
        let sample = generate(seed, &options);
        Trial { name: format!("seed {seed}"), source: sample.source, stdin: sample.stdin }
    };
    for first in (0..count).step_by(BATCH as usize) {
        compare(dialect, &(first..count.min(first + BATCH)).map(trial).collect::<Vec<_>>());
    }
}

#[test]
fn the_interpreter_agrees_with_gcc() {
    agrees(Dialect::C);
}

#[test]
fn the_interpreter_agrees_with_java() {
    agrees(Dialect::Java);
}

fn outcomes(features: Features) -> Vec<Outcome> {
    let outcome = |seed| {
        let dialect = if seed % 2 == 0 { Dialect::C } else { Dialect::Java };
        let sample = generate(seed, &Options { dialect, size: 12, features, entry: Entry::Function });
        let ((program, entry), case) = (lower(&sample.source, dialect), sample.case(seed));
        assert_eq!(program.functions[entry].name, "entry");
        Interpreter::new(&program).start(entry, &case, Limits::unwinding(Some(4))).run(&mut ())
    };
    (0..100).map(outcome).collect()
}

#[test]
fn a_function_passes_within_four_unwindings() {
    for features in [Features::default(), Features::DEFINED] {
        assert_eq!(outcomes(features), [Outcome::Passed; 100]);
    }
}

#[test]
fn with_failures_some_runs_fail_and_some_pass() {
    let outcomes = outcomes(Features { failures: true, ..Features::DEFINED });
    assert!(outcomes.contains(&Outcome::Passed) && outcomes.iter().any(|outcome| outcome.failure().is_some()));
}

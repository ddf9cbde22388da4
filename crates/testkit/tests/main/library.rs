//! Each function of the C library against glibc, on generated arguments.

use crate::compilers::{Trial, is_installed, program_count};
use crate::native::Executable;
use faultline_exec::Outcome;
use faultline_ir::Dialect;
use faultline_testkit::{Accuracy, LibraryProgram, generate_library_programs};

fn glibc_outputs(programs: &[LibraryProgram]) -> Vec<String> {
    let trial =
        |it: &LibraryProgram| Trial { name: it.function.clone(), source: it.source.clone(), stdin: it.stdin.clone() };
    let trials: Vec<_> = programs.iter().map(trial).collect();
    let built = Executable::build(include_str!("../programs/beyond_glibc.h"), &trials, &[]);
    let built = built.unwrap_or_else(|errors| panic!("{errors}"));
    let output = |(index, trial): (usize, &Trial)| {
        let output = built.run(index, &[]);
        assert!(output.status.success(), "{}\n{}", trial.source, output.status);
        String::from_utf8(output.stdout).unwrap()
    };
    trials.iter().enumerate().map(output).collect()
}

/// The sign of a NaN is not compared, because C does not define it.
fn lines_agree(ours: &str, theirs: &str, accuracy: Accuracy) -> bool {
    if ours.replace("-nan", "nan") == theirs.replace("-nan", "nan") {
        return true;
    }
    let finite = |line: &str| line.parse::<f64>().ok().filter(|number| number.is_finite());
    let (Some(ours), Some(theirs)) = (finite(ours), finite(theirs)) else { return false };
    // Neighbouring numbers of one sign have neighbouring bit patterns.
    match accuracy {
        Accuracy::Exact => false,
        Accuracy::Double(units) => ours.to_bits().abs_diff(theirs.to_bits()) <= units,
        Accuracy::Float(units) => {
            let distance = (ours as f32).to_bits().abs_diff((theirs as f32).to_bits());
            f64::from(ours as f32) == ours && u64::from(distance) <= units
        }
    }
}

fn first_difference(program: &LibraryProgram, expected: &str) -> Option<String> {
    let (outcome, printed) = faultline_testkit::run(&program.source, Dialect::C, &program.stdin);
    let mut lines = printed.lines();
    for (call, theirs) in program.calls.iter().zip(expected.lines()) {
        let ours = lines.next();
        if !ours.is_some_and(|ours| lines_agree(ours, theirs, program.accuracy)) {
            return Some(format!("{call}\n  ours: {ours:?} ({outcome:?})\n  glibc's: {theirs:?}"));
        }
    }
    (outcome != Outcome::Passed || lines.next().is_some()).then(|| format!("{outcome:?} after {printed:?}"))
}

#[test]
fn each_function_gives_what_glibc_gives() {
    if !is_installed(Dialect::C) {
        return;
    }
    // A seed gives a program for every function, so few are needed.
    for seed in 0..program_count(1).div_ceil(500) {
        let programs = generate_library_programs(seed);
        let differences = programs.iter().zip(glibc_outputs(&programs)).filter_map(|(program, expected)| {
            first_difference(program, &expected).map(|difference| format!("{}: {difference}\n", program.function))
        });
        let differences: String = differences.collect();
        assert!(differences.is_empty(), "seed {seed}\n{differences}");
    }
}

#[test]
fn each_call_prints_one_line_under_glibc() {
    if !is_installed(Dialect::C) {
        return;
    }
    let programs = generate_library_programs(0);
    for (program, output) in programs.iter().zip(glibc_outputs(&programs)) {
        assert_eq!(output.lines().count(), program.calls.len(), "{}", program.source);
    }
}

#[test]
fn a_result_may_be_off_by_its_tolerance_and_no_more() {
    assert!(lines_agree("-nan 3", "nan 3", Accuracy::Exact));
    assert!(!lines_agree("1.0000000000000002", "1", Accuracy::Exact));
    assert!(lines_agree("1.0000000000000002", "1", Accuracy::Double(1)));
    assert!(!lines_agree("1.0000000000000004", "1", Accuracy::Double(1)));
    assert!(!lines_agree("-0", "0", Accuracy::Double(4)));
    assert!(!lines_agree("inf", "1.7976931348623157e+308", Accuracy::Double(4)));
    assert!(lines_agree("1.0000001192092896", "1", Accuracy::Float(1)));
    assert!(!lines_agree("1.0000000000000002", "1", Accuracy::Float(1)));
}

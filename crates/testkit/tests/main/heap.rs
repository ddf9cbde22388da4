//! Programs that use the heap: the interpreter, and the generator's promises, against AddressSanitizer.

use crate::compilers::{Trial, program_count};
use crate::sanitizer::{Ending, Run, Sanitizer};
use faultline_exec::{Case, Crash, Datum, Fault, Interpreter, Limits, Outcome};
use faultline_ir::Dialect;
use faultline_testkit::{HeapFunctionOptions, MemoryError, generate_heap_function, generate_heap_program, lower};

const PROGRAMS: u64 = 100;
const FUNCTIONS: u64 = 60;

const SAFE: HeapFunctionOptions =
    HeapFunctionOptions { size: 4, function_pointers: true, memory_errors: false, asserts: false };
const RISKY: HeapFunctionOptions = HeapFunctionOptions { memory_errors: true, asserts: true, ..SAFE };

fn programs(count: u64) -> Vec<Trial> {
    let trial =
        |seed| Trial { name: format!("seed {seed}"), source: generate_heap_program(seed).source, stdin: "".into() };
    (0..count).map(trial).collect()
}

/// Each function gets a `main` that calls it once and prints the result.
fn functions(count: u64, options: &HeapFunctionOptions) -> Vec<Trial> {
    let literal = |argument: &Datum| match argument {
        Datum::Scalar(bits) => format!("(int) {}u", *bits as u32),
        _ => panic!("the parameters are ints"),
    };
    let trial = |seed| {
        let sample = generate_heap_function(seed, options);
        let arguments = sample.case(seed).arguments.iter().map(literal).collect::<Vec<_>>().join(", ");
        let main = format!("int main(void) {{ printf(\"%d\", entry({arguments})); return 0; }}");
        let source = format!("#include <stdio.h>\n{}{main}\n", sample.source).replace("entry(", "my_entry(");
        Trial { name: format!("seed {seed}"), source, stdin: String::new() }
    };
    (0..count).map(trial).collect()
}

fn memory_error(crash: Crash) -> Option<MemoryError> {
    match crash {
        Crash::UseAfterFree(_) => Some(MemoryError::UseAfterFree),
        Crash::SecondFree(_) => Some(MemoryError::SecondFree),
        Crash::WrongFree(_) => Some(MemoryError::WrongFree),
        Crash::OutsideBlock { .. } | Crash::BadIndex { .. } => Some(MemoryError::OutsideBlock),
        Crash::Null => Some(MemoryError::Null),
        Crash::ReadOnly => Some(MemoryError::WriteToLiteral),
        _ => None,
    }
}

fn interpret(source: &str, sees_leaks: bool) -> Run {
    let (program, entry) = lower(source, Dialect::C);
    let (interpreter, case) = (Interpreter::new(&program), Case::default());
    let mut machine = interpreter.start(entry, &case, Limits::default());
    let outcome = machine.run(&mut ());
    let ending = match outcome.failure().map(|failure| failure.fault) {
        Some(Fault::Crash(crash, _)) => memory_error(crash).map(Ending::Crashed),
        Some(Fault::Assertion) => Some(Ending::FalseAssertion),
        _ => {
            (outcome == Outcome::Passed).then(|| Ending::Returned { leaks: sees_leaks && !machine.leaks().is_empty() })
        }
    };
    Run {
        ending: ending.unwrap_or_else(|| Ending::Unexpected(format!("{outcome:?}"))),
        printed: String::from_utf8_lossy(machine.output()).into(),
    }
}

fn assert_agreement(trials: &[Trial]) {
    let Some(sanitizer) = Sanitizer::find() else { return };
    let mut differences = Vec::new();
    for (Trial { name, source, .. }, theirs) in trials.iter().zip(sanitizer.run_all(trials)) {
        let ours = interpret(source, sanitizer.sees_leaks);
        if ours != theirs {
            let source = if differences.is_empty() { source } else { "" };
            differences.push(format!("{source}\n{name}:\n  ours: {ours:?}\n  gcc's: {theirs:?}"));
        }
    }
    assert!(differences.is_empty(), "{} programs differ\n{}", differences.len(), differences.concat());
}

#[test]
fn the_interpreter_prints_crashes_and_leaks_as_the_sanitizer_does() {
    assert_agreement(&programs(program_count(PROGRAMS)));
}

#[test]
fn small_functions_end_as_they_do_under_the_sanitizer() {
    assert_agreement(&functions(FUNCTIONS.max(program_count(0) / 5), &RISKY));
}

#[test]
fn the_sanitizer_finds_the_errors_and_leaks_that_were_planted_and_no_others() {
    let Some(sanitizer) = Sanitizer::find() else { return };
    let runs = sanitizer.run_all(&programs(PROGRAMS));
    for (seed, run) in (0..).zip(&runs) {
        let program = generate_heap_program(seed);
        let returned = Ending::Returned { leaks: program.leaks && sanitizer.sees_leaks };
        assert_eq!(run.ending, program.error.map_or(returned, Ending::Crashed), "seed {seed}\n{}", program.source);
    }
    let returns = [false, sanitizer.sees_leaks].map(|leaks| Ending::Returned { leaks });
    for ending in MemoryError::ALL.map(Ending::Crashed).into_iter().chain(returns) {
        assert!(runs.iter().any(|run| run.ending == ending), "no program ends with {ending:?}");
    }
}

#[test]
fn a_small_function_fails_only_if_its_options_allow_it() {
    let Some(sanitizer) = Sanitizer::find() else { return };
    let endings = |options| sanitizer.run_all(&functions(FUNCTIONS, options)).into_iter().map(|run| run.ending);
    assert_eq!(endings(&SAFE).find(|ending| !matches!(ending, Ending::Returned { .. })), None);
    let risky: Vec<_> = endings(&RISKY).collect();
    let crashes = [MemoryError::Null, MemoryError::UseAfterFree].map(Ending::Crashed);
    for ending in crashes.iter().chain(&[Ending::FalseAssertion, Ending::Returned { leaks: false }]) {
        assert!(risky.contains(ending), "no function ends with {ending:?}");
    }
}

//! The two searches for MCDs, the fast one and the textbook one of `--plain`, against each other and against brute
//! force. The brute force shares no code with either search.

use crate::support::*;
use faultline_api::{Deviation, Findings, LocateOptions, LocateReport, Path, Request};
use faultline_exec::{Case, Datum, Event, Interpreter, Limits, Machine, Nesting, Occurrence, Outcome};
use faultline_ir::{Dialect, FuncId, Program, SiteId, choose_entry, compile, verify};
use faultline_testkit::{Entry, Features, HeapFunctionOptions, Options};
use faultline_testkit::{generate, generate_algorithm, generate_heap_function, lower};
use rand::{Rng, SeedableRng};
use std::collections::HashSet;

const UNWIND: u32 = 5;

/// A member of an MCD: its line and column, its iterations, and the line and column of each call around it.
type Member = ((u32, u32), Vec<u32>, Vec<(u32, u32)>);

/// Finds the MCDs of up to `most` members straight from their definition.
fn brute_force(source: &str, dialect: Dialect, case: &Case, most: usize) -> Vec<Vec<Member>> {
    let (program, entry) = lower_entry(source, dialect);
    let interpreter = Interpreter::new(&program);
    let (mut pending, mut correcting) = (vec![Vec::<Occurrence>::new()], Vec::new());
    while let Some(set) = pending.pop() {
        let mut machine = interpreter.start(entry, case, Limits::unwinding(Some(UNWIND)));
        set.iter().for_each(|&at| machine.deviate(at));
        let outcome = machine.run(&mut |event, machine: &Machine| match event {
            Event::Branch { at, value, taken }
                if value == taken && machine.pending_deviations().is_empty() && set.len() < most =>
            {
                pending.push([&set[..], &[at]].concat());
            }
            _ => {}
        });
        if outcome == Outcome::Passed && machine.pending_deviations().is_empty() {
            correcting.push(set);
        }
    }
    let known: HashSet<_> = correcting.iter().collect();
    let has_part = |set: &Vec<Occurrence>| {
        let part = |mask: u32| Vec::from_iter((0..).zip(set).filter(|(bit, _)| mask >> bit & 1 == 1).map(|it| *it.1));
        (0..(1 << set.len()) - 1).any(|mask| known.contains(&part(mask)))
    };
    let position = |site: SiteId| {
        let before = &source[..program.sites[site].span.start as usize];
        (before.split('\n').count() as u32, before.rsplit('\n').next().unwrap().len() as u32 + 1)
    };
    let place = |at: &Occurrence| {
        let (mut iterations, mut calls) = (Vec::new(), Vec::new());
        for nesting in interpreter.contexts.path(at.context) {
            match nesting {
                Nesting::Loop { iteration, .. } => iterations.push(iteration),
                Nesting::Call { site, .. } | Nesting::Callback { site, .. } => calls.push(position(site)),
            }
        }
        (position(at.site), iterations, calls)
    };
    let minimal = correcting.iter().filter(|set| !has_part(set));
    let mut sets: Vec<_> = minimal.map(|set| set.iter().map(place).collect()).collect();
    sets.sort();
    sets
}

/// Lowers and verifies a program. Its entry is the function `entry`, if it has one.
fn lower_entry(source: &str, dialect: Dialect) -> (Program, FuncId) {
    let program = compile(source, dialect).program.unwrap_or_else(|| panic!("{source}"));
    verify(&program).unwrap_or_else(|broken| panic!("{source}\n{broken}"));
    let entry = choose_entry(&program, Some("entry")).or_else(|_| choose_entry(&program, None)).unwrap();
    (program, entry)
}

/// The MCDs of a report, as brute force gives them.
fn reported(report: &LocateReport) -> Vec<Vec<Member>> {
    let member = |Deviation { at, .. }: &Deviation| {
        ((at.line, at.column), at.iteration.clone(), at.calls.iter().map(|call| (call.line, call.column)).collect())
    };
    let places = |path: &Path| path.deviations.iter().map(member).collect();
    let mut sets: Vec<_> = report.paths[1..].iter().map(places).collect();
    sets.sort();
    sets
}

/// The request for the MCDs of up to `deviations` members, and for no correction sets.
fn searching(request: &Request, deviations: u32, plain: bool) -> Request {
    using(request.clone(), LocateOptions { deviations, mcs_size: 0, plain, ..Default::default() })
}

/// Counts what a test has compared, so that it can show that it was not too easy.
#[derive(Debug, Default)]
struct Compared {
    mcds: usize,
    /// The programs on which the fast search skipped some sets.
    pruned: usize,
}

impl Compared {
    /// Asserts that both searches give the same report, but for the count of attempts, and returns the fast one's.
    fn both_searches(&mut self, request: &Request, deviations: u32) -> LocateReport {
        let [fast, plain] = [false, true].map(|plain| locate(&searching(request, deviations, plain)));
        assert_eq!(table(&fast), table(&plain), "{}", request.source);
        assert_eq!(fast, LocateReport { attempt_count: fast.attempt_count, ..plain }, "{}", request.source);
        assert!(fast.attempt_count <= plain.attempt_count, "{}", request.source);
        self.mcds += fast.paths.len().saturating_sub(1);
        self.pruned += usize::from(fast.attempt_count < plain.attempt_count);
        fast
    }
}

#[test]
fn every_mcd_is_found_and_no_other_set() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut compared = 0;
    for (from, to) in [("", ""), ("i = 1;", "i = 2;"), ("sorted = 0;\n                }", "}"), ("] > a", "] < a")] {
        for _ in 0..12 {
            let cells: Vec<u64> = (0..5).map(|_| random.random_range(0..6)).collect();
            let source = example("BubbleSort.java").source.replace(from, to);
            let request = Request { unwind: Some(UNWIND), ..given(java(&source), &format!("a = {cells:?}")) };
            let report = Compared::default().both_searches(&request, 3);
            if report.paths.is_empty() {
                continue;
            }
            let arguments = vec![Datum::List(cells.iter().copied().map(Datum::Scalar).collect())];
            let found = reported(&report);
            let wanted = brute_force(&source, Dialect::Java, &Case { arguments, ..Case::default() }, 3);
            assert_eq!(found, wanted, "{to} on {cells:?}");
            compared += found.len();
        }
    }
    assert!(compared > 20, "only {compared} MCDs were compared");
}

/// These runs are long enough for the lower bound to be at work.
#[test]
fn the_two_searches_agree_on_longer_sorts() {
    let (mut random, mut compared) = (rand_chacha::ChaCha8Rng::seed_from_u64(2), Compared::default());
    for (from, to) in [("", ""), ("end - 1;\n        }", "end - 2;\n        }"), ("] > a", "] >= a")] {
        for _ in 0..3 {
            let ranks = (0..7).rev().chain([random.random_range(4..6)]);
            let cells: Vec<_> = ranks.map(|rank| 3 * rank + random.random_range(0..4)).collect();
            let source = example("BubbleSort.java").source.replace(from, to);
            compared.both_searches(&Request { unwind: Some(8), ..given(java(&source), &format!("a = {cells:?}")) }, 3);
        }
    }
    assert!(compared.mcds > 5 && compared.pruned > 4, "{compared:?}");
}

#[test]
fn every_mcd_of_a_program_with_a_heap_is_found_and_no_other_set() {
    let mut compared = Compared::default();
    for seed in 0..std::env::var("FAULTLINE_PROGRAMS").map_or(150, |count| count.parse().unwrap()) {
        let [function_pointers, memory_errors] = [1, 2].map(|bit| seed & bit != 0);
        let options = HeapFunctionOptions { size: 14, function_pointers, memory_errors, asserts: true };
        let sample = generate_heap_function(seed, &options);
        let case = sample.case(seed);
        let number = |datum: &Datum| match *datum {
            Datum::Scalar(bits) => bits as i32,
            _ => panic!("not a number"),
        };
        let named = ["a", "b", "c"].iter().zip(&case.arguments).map(|(name, it)| format!("{name} = {}", number(it)));
        let input = named.collect::<Vec<_>>().join(", ");
        let request = Request { unwind: Some(UNWIND), entry: "entry".into(), ..given(c(&sample.source), &input) };
        let report = compared.both_searches(&request, 3);
        if !report.paths.is_empty() {
            let wanted = brute_force(&sample.source, Dialect::C, &case, 3);
            assert_eq!(reported(&report), wanted, "{input}\n{}", sample.source);
        }
    }
    assert!(compared.mcds > 20, "{compared:?}");
}

/// Runs to the end, and deviates each condition with a chance of one in `odds`, until `left` have been deviated.
fn run_deviating(machine: &mut Machine, mut left: u32, odds: u32, random: &mut impl Rng) {
    while let Ok(at) = machine.run_to_condition(&mut ()) {
        if left > 0 && random.random_ratio(1, odds) {
            machine.deviate(at);
            left -= 1;
        }
        machine.step(&mut ());
    }
}

/// Makes a case expect what its run gives when a few conditions, chosen at random, are deviated. Returns that as JSON.
fn expect_deviated_run(source: &str, dialect: Dialect, case: &mut Case, seed: u64) -> serde_json::Value {
    let (program, entry) = lower_entry(source, dialect);
    let (interpreter, plain) = (Interpreter::new(&program), case.clone());
    let mut machine = interpreter.start(entry, &plain, Limits::unwinding(Some(UNWIND)));
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    run_deviating(&mut machine, 3, 10, &mut random);
    let result = machine.result().unwrap_or(0);
    case.expected.result = Some(Datum::Scalar(result));
    let mut expect = serde_json::json!({ "result": result as i32 });
    if let (true, Some(Datum::List(cells))) = (random.random(), machine.argument(0)) {
        let numbers = cells.iter().map(|cell| if let Datum::Scalar(bits) = cell { *bits as i32 } else { 0 });
        expect[faultline_api::after("a")] = numbers.collect();
        case.expected.arguments = vec![(0, Datum::List(cells))];
    }
    expect
}

#[test]
fn every_mcd_of_a_program_with_arrays_and_calls_is_found_and_no_other_set() {
    let (mut mcds, mut within_calls) = (0, 0);
    for seed in 0..std::env::var("FAULTLINE_PROGRAMS").map_or(120, |count| count.parse().unwrap()) {
        let dialect = if seed % 2 == 0 { Dialect::C } else { Dialect::Java };
        let made = generate_algorithm(seed, dialect);
        let cells = Datum::List(made.cells.iter().map(|&cell| Datum::Scalar(cell as u64)).collect());
        let mut case = Case { arguments: vec![cells, Datum::Scalar(made.cells.len() as u64)], ..Case::default() };
        let mut test = serde_json::json!({ "input": { "a": made.cells, "n": made.cells.len() } });
        if !made.has_check {
            test["expect"] = expect_deviated_run(&made.source, dialect, &mut case, seed);
        }
        let request =
            tested(if dialect == Dialect::C { c(&made.source) } else { java(&made.source) }, &format!("[{test}]"));
        let report = locate(&searching(&Request { unwind: Some(UNWIND), entry: "entry".into(), ..request }, 3, false));
        if !report.paths.is_empty() {
            let found = reported(&report);
            assert_eq!(found, brute_force(&made.source, dialect, &case, 3), "{test}\n{}", made.source);
            mcds += found.len();
            within_calls += found.iter().filter(|mcd| mcd.iter().any(|member| member.2.len() > 1)).count();
        }
    }
    assert!(mcds > 500 && within_calls > 20, "{mcds} MCDs, {within_calls} of them within calls");
}

#[test]
fn the_two_searches_agree_on_the_gallery() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let mut compared = Compared::default();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if !path.extension().is_some_and(|extension| extension == "java" || extension == "c") {
            continue;
        }
        let beside = |extension| std::fs::read_to_string(path.with_extension(extension));
        let about: serde_json::Value = serde_json::from_str(&beside("json").unwrap()).unwrap();
        let Request { source, file_name, .. } = example(path.file_name().unwrap().to_str().unwrap());
        // A program with no fault has no run to explain, and one with threads needs a schedule to fail.
        if about["fault"].is_null() || source.contains("pthread_create") {
            continue;
        }
        let (tests, opening) = (beside("tests.json").unwrap_or_default(), about["request"].clone());
        compared.both_searches(&Request { source, file_name, tests, ..serde_json::from_value(opening).unwrap() }, 3);
    }
    assert!(compared.mcds > 30 && compared.pruned > 0, "{compared:?}");
}

/// A generated program with one test. The test expects what the program prints when two conditions, chosen at random,
/// are deviated. So if the test fails, some set of deviations is likely to correct it.
fn generated(seed: u64) -> Request {
    let dialect = if seed.is_multiple_of(2) { Dialect::C } else { Dialect::Java };
    let features = Features { floats: false, nonlinear: false, failures: seed.is_multiple_of(3), ..Features::DEFINED };
    let sample = generate(seed, &Options { dialect, size: 14, features, entry: Entry::Main });
    let (program, entry) = lower(&sample.source, dialect);
    let (interpreter, case) = (Interpreter::new(&program), sample.case(seed));
    let mut machine = interpreter.start(entry, &case, Limits::unwinding(Some(UNWIND)));
    run_deviating(&mut machine, 2, 4, &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed));
    let stdout = String::from_utf8_lossy(machine.output());
    let tests = serde_json::json!([{ "stdin": sample.stdin, "expect": { "stdout": stdout } }]);
    let request = if dialect == Dialect::C { c(&sample.source) } else { java(&sample.source) };
    Request { unwind: Some(UNWIND), ..tested(request, &tests.to_string()) }
}

#[test]
fn the_two_searches_agree_on_generated_programs() {
    let mut compared = Compared::default();
    for seed in 0..80 {
        compared.both_searches(&generated(seed), 3);
    }
    assert!(compared.mcds > 20 && compared.pruned > 3, "{compared:?}");
}

/// A C function in which deviating line 7 or line 8 makes the result right, and both runs then reach the loop on line
/// 9 with the same values. Only the run that deviates line 7 does the `detour`. Both then do the `ending`.
///
/// The first loop uses up the attempts that the report lists, since the fast search prunes nothing until then.
fn two_ways_to_one_state(detour: &str, ending: &str) -> Request {
    c(&format!(
        "pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
        //@ ensures \\result == 1;
        int f() {{
            int ok = 0;
            for (int i = 0; i < 110; i++)
                if (i < 0) return 0;
            if (ok) {{ ok = 1; {detour} }}
            if (ok) ok = 1;
            for (int k = 0; k < 2; k++) {{}}
            {ending}
            return ok;
        }}"
    ))
}

/// Asserts that the run which deviates line 8 is found to pass, though the one that deviates line 7 did not.
fn assert_second_way_is_found(request: &Request) {
    assert_eq!(table(&Compared::default().both_searches(request, 1)), ["{}:", "{8}:"]);
}

#[test]
fn a_run_that_used_up_its_steps_hides_no_shorter_run() {
    let spin = "for (int j = 0; j < 100; j++) {}";
    assert_second_way_is_found(&Request { steps: Some(640), ..two_ways_to_one_state(spin, spin) });
}

#[test]
fn a_run_that_used_up_its_output_hides_no_quieter_run() {
    let print = r#"printf("%600000d", 0);"#;
    assert_second_way_is_found(&two_ways_to_one_state(print, print));
}

#[test]
fn a_run_that_used_up_the_steps_of_contracts_hides_no_cheaper_run() {
    let check = r"/*@ assert \forall int n; 0 <= n < 2500 ==> n != -1; */";
    assert_second_way_is_found(&Request { steps: Some(1000), ..two_ways_to_one_state(check, check) });
}

#[test]
fn a_run_that_holds_a_mutex_hides_no_run_that_does_not() {
    let lock = "pthread_mutex_lock(&mutex);";
    assert_second_way_is_found(&two_ways_to_one_state(lock, lock));
}

#[test]
fn the_plain_search_keeps_what_it_found_when_time_runs_out() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let clock = || std::time::Duration::from_millis(10 * READINGS.fetch_add(1, Relaxed));
    let sort = given(example("BubbleSort.java"), "a = [80, 70, 60, 50, 40, 30, 20, 70]");
    let report = faultline_analysis::analyse(&searching(&sort, 30, true), &faultline_analysis::Host { clock, ..HOST });
    let report = report.unwrap();
    assert!(!report.complete);
    assert!(report.cut.unwrap().starts_with("Ran out of time (60 s) while trying sets of "));
    let Findings::Locate(kept) = report.findings else { panic!("not LocFaults") };
    assert!(kept.paths.len() > 1);
    assert!(table(&locate(&searching(&sort, 3, false))).starts_with(&table(&kept)));
}

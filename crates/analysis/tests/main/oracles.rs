//! Oracles, against brute force: the interpreter runs every small input, and Rust evaluates the predicates.

use crate::support::{analyse, c, example, java, refusal, tested};
use faultline_api::*;
use faultline_exec::{Case, Datum, Event, Interpreter, Limits, Machine, Outcome};
use faultline_ir::{Dialect, FuncId, Program, Type};
use faultline_testkit::{Entry, Features, Options, generate, lower};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn asking(request: Request, oracles: &[&str]) -> Request {
    let oracles = oracles.iter().map(|&text| text.to_owned()).collect();
    Request { technique: Technique::Oracles(OracleOptions { oracles, ..OracleOptions::default() }), ..request }
}

fn report(request: &Request) -> OracleReport {
    let Findings::Oracles(report) = analyse(request).findings else { panic!("not oracles") };
    *report
}

fn judged(request: Request, oracles: &[&str]) -> OracleReport {
    report(&asking(request, oracles))
}

fn standings(report: &OracleReport) -> Vec<&str> {
    report.oracles.iter().map(JudgedOracle::standing).collect()
}

fn mutant<'r>(report: &'r OracleReport, description: &str) -> &'r Mutant {
    let found = report.mutants.iter().find(|mutant| mutant.description == description);
    found.unwrap_or_else(|| panic!("{:#?}", report.mutants.iter().map(|it| &it.description).collect::<Vec<_>>()))
}

#[test]
fn distance_is_judged_as_in_the_worked_example() {
    let report =
        judged(example("Distance.java"), &[" \\result >= 0", "return > 0", "ensures i < j ==> \\result == j - i;"]);
    assert_eq!(report.oracles[0].text, " \\result >= 0");
    assert_eq!(
        standings(&report),
        ["complete, not sound", "neither sound nor complete", "complete, not sound", "perfect"]
    );
    let alarm = report.oracles[1].completeness.witness.as_ref().unwrap();
    assert_eq!((&alarm.input.0["i"], &alarm.output.0["\\result"]), (&alarm.input.0["j"], &0.into()));
    let labels: Vec<_> = report.graph.nodes.iter().map(|node| node.label.as_str()).collect();
    assert_eq!(labels, ["specification", "ensures i < j ==> \\result == j - i;", "\\result >= 0"]);
    assert_eq!(report.graph.edges.iter().map(|edge| (edge.from, edge.to)).collect::<Vec<_>>(), [(0, 1), (0, 2)]);
    assert!(report.comparisons.iter().any(|it| it.contains("incomparable, but the first is probably better")));
    let equivalent: Vec<_> = report.mutants.iter().filter(|it| it.equivalent).map(|it| &it.description).collect();
    assert_eq!(equivalent, ["change `i < j` to `i <= j`"]);
}

#[test]
fn the_alarm_needs_its_variable_watched() {
    let about = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/Alarm.json")).unwrap();
    let preset: Request =
        serde_json::from_value(serde_json::from_str::<Value>(&about).unwrap()["request"].clone()).unwrap();
    let report = report(&Request { technique: preset.technique, ..example("Alarm.java") });
    let (expected, watching, advice) = (&report.oracles[0], &report.oracles[1], report.watch.as_ref().unwrap());
    assert_eq!((&advice.oracle, advice.killed), (&watching.text, watching.killed));
    assert!(watching.killed > expected.killed + 5);
    assert_ne!(expected.criteria, watching.criteria);
    assert!(report.criteria[0].scores[1] > report.criteria[2].scores[0]);
}

#[test]
fn a_variable_that_a_predicate_names_may_hold_anything() {
    let report = judged(example("Alarm.java"), &["risk > 0", "//@ ensures risk == risk;"]);
    assert_eq!(standings(&report), ["neither sound nor complete", "complete, not sound", "perfect"]);
    assert!(report.oracles[0].soundness.text.ends_with("with `risk = 1` inside."), "{:?}", report.oracles[0]);
}

#[test]
fn each_survivor_has_its_reason() {
    let source = "int f(int x) { int y = x + 1;\n if (x == 70001 * 3) return 5;\n return y > 0; }";
    let report = judged(tested(c(source), r#"[{"input": {"x": 4}}]"#), &["expected result"]);
    let fate = |description| &mutant(&report, description).fates[0];
    assert_eq!(fate("change `5` to `6`").survival, Some(Survival::NotReached));
    assert_eq!(fate("change `5` to `6`").killing_input.as_ref().unwrap().to_string(), "x = 210003");
    assert_eq!(fate("change `y > 0` to `y >= 0`").survival, Some(Survival::SameState));
    let masked = fate("change `x + 1` to `x + 2`");
    assert_eq!((masked.survival, masked.variable.as_deref()), (Some(Survival::Unnoticed), Some("y")));
    assert_eq!(fate("change `y > 0` to `y < 0`").killed_by, [0]);
}

#[test]
fn a_difference_beyond_the_bound_is_not_called_proved() {
    let source = "int f(int n) { int s = 0, odd = 0; for (int i = 0; i < n; i++) { odd = 1; if (i == 500) s = 7; } return s + odd; }";
    let report = judged(c(source), &["no crash"]);
    let late = mutant(&report, "change `s = 7` to `s = 8`");
    assert!(!late.equivalent || late.bound == Some(4), "{late:?}");
    let never = mutant(&report, "change `i < n` to `i <= n`");
    assert!(!never.equivalent);
}

#[test]
fn a_bound_that_every_run_exceeds_shows_nothing() {
    let source = "int f(int x) { int s = 0; for (int i = 0; i < 10; i++) s++; return x == 70001 * 3 ? s + 2 : s; }";
    let fate = |unwind| {
        let report = judged(tested(Request { unwind, ..c(source) }, r#"[{"input": {"x": 4}}]"#), &["specification"]);
        mutant(&report, "change `s + 2` to `s + 3`").fates[0].clone()
    };
    assert_eq!(fate(None).killing_input.unwrap().to_string(), "x = 210003");
    assert!(fate(Some(3)).text.ends_with("no run ends well within the bound."), "{:?}", fate(Some(3)));
}

#[test]
fn arrays_and_fields_are_outputs() {
    let swap = "class S { /*@ requires a.length == 2; ensures a[0] <= a[1];
        ensures a[0] == \\old(a[0]) && a[1] == \\old(a[1]) || a[0] == \\old(a[1]) && a[1] == \\old(a[0]); */
        void order(int[] a) { if (a[0] > a[1]) { int t = a[0]; a[0] = a[1]; a[1] = t; } } }";
    let report = judged(java(swap), &["a[0] <= a[1]", "a[0] < a[1]", "expected result"]);
    assert_eq!(standings(&report), ["complete, not sound", "neither sound nor complete", "perfect", "perfect"]);
    assert!(report.oracles[0].soundness.witness.as_ref().unwrap().output.0["a"].is_array());

    let counter = "class C { int n; /*@ ensures n == \\old(n) + by; */ void add(int by) { n += by; } }";
    let report = judged(java(counter), &["n - by == \\old(n)", "n >= \\old(n)"]);
    assert_eq!(standings(&report), ["perfect", "neither sound nor complete", "perfect"]);

    let fill =
        "class F { /*@ requires n >= 0; ensures \\result.length == n; */ int[] f(int n) { return new int[n]; } }";
    let report = judged(java(fill), &["\\result.length <= n", "expected result"]);
    assert_eq!(standings(&report), ["complete, not sound", "sound, not complete", "perfect"]);
    assert!(report.oracles[0].completeness.bound.is_some());
}

#[test]
fn a_reference_is_a_specification() {
    let reference = "int f(int x) { return x < 0 ? -x : x; }".to_owned();
    let wrong = Request { reference, ..c("int f(int x) { if (x < -1) return -x; return x; }") };
    let report = judged(wrong, &["\\result >= 0", "\\result == x || \\result == -x", "expected result"]);
    assert_eq!(standings(&report), ["complete, not sound", "complete, not sound", "perfect", "perfect"]);
    assert_eq!(report.failing_input.unwrap().to_string(), "x = -1");

    let prints = "int main() { int a; scanf(\"%d\", &a); if (a >= 3) printf(\"%d\", a); else printf(\"%d\", 3); }";
    let report = judged(c(prints), &["no crash", "expected result"]);
    assert_eq!(standings(&report), ["complete, not sound", "perfect", "perfect"]);
    assert!(mutant(&report, "change `a >= 3` to `a > 3`").equivalent);
}

#[test]
fn assertions_are_an_oracle_of_their_own() {
    let with = |assertion: &str| {
        let body = format!("int y = x + 1; assert {assertion}; return y;");
        judged(java(&format!("class A {{ /*@ ensures \\result == x + 1; */ int f(int x) {{ {body} }} }}")), &[])
    };
    let report = with("y > x");
    let texts: Vec<_> = report.oracles.iter().map(|oracle| oracle.text.as_str()).collect();
    assert_eq!(texts, OracleOptions::NAMED);
    assert_eq!(standings(&report), ["complete, not sound", "complete, not sound", "perfect", "perfect", "perfect"]);
    let killed =
        |description| mutant(&report, description).fates.iter().map(|it| it.survival.is_none()).collect::<Vec<_>>();
    assert_eq!(killed("change `x + 1` to `x - 1`"), [false, true, true, true, true]);
    assert_eq!(killed("change `x + 1` to `x + 2`"), [false, false, true, true, true]);
    let alarm = with("y != 12345").oracles.remove(1).completeness.witness.unwrap();
    assert_eq!(alarm.input.to_string(), "x = 12344");
}

#[test]
fn what_does_not_fit_is_refused_with_its_cause() {
    let refused = |request, oracle: &str| refusal(&asking(request, &[oracle]));
    assert!(refused(example("Distance.java"), "\\result >").starts_with("In the oracle `\\result >`"));
    assert!(refused(example("Alarm.java"), "watch rsik").contains("no variable `rsik`"));
    assert!(refused(example("Alarm.java"), "watch").contains("needs the names"));
    assert!(refused(c("void f(int x) { int y = x; }"), "no crash").contains("need an output"));
    assert!(refused(c("int f(int x) { return x / 0; }"), "no crash").contains("a test that the program passes"));
}

/// `a * result + b * x + c`, compared with zero.
#[derive(Clone, Copy)]
struct Atom([i64; 3], usize);

impl Atom {
    fn random(random: &mut ChaCha8Rng) -> Self {
        Self(
            [random.random_range(0..=1), random.random_range(-1..=1), random.random_range(-2..=2)],
            random.random_range(0..4),
        )
    }

    fn text(self) -> String {
        let Self([a, b, c], op) = self;
        format!("{a} * \\result + {b} * x + {c} {} 0", ["==", "!=", "<=", ">"][op])
    }

    fn holds(self, x: i64, result: i64) -> bool {
        let Self([a, b, c], op) = self;
        let sum = a * result + b * x + c;
        [sum == 0, sum != 0, sum <= 0, sum > 0][op]
    }
}

#[test]
fn soundness_and_completeness_agree_with_brute_force() {
    let (mut random, mut seen) = (ChaCha8Rng::seed_from_u64(1), std::collections::BTreeSet::new());
    // A `byte` keeps every input and output within reach.
    let runs = || (-3..=3).flat_map(|x| (-128..=127).map(move |result| (x, result)));
    for _ in 0..25 {
        let (loose, atoms) = (Atom::random(&mut random), [(); 6].map(|()| Atom::random(&mut random)));
        let correct = |x, result| result == x || loose.holds(x, result);
        let contract = format!("requires -3 <= x && x <= 3; ensures \\result == x || {};", loose.text());
        let texts = atoms.map(|atom| format!("\\result == x + {} || {}", atom.0[2] / 2, atom.text()));
        let program = java(&format!("class B {{ /*@ {contract} */ byte f(byte x) {{ return x; }} }}"));
        for (oracle, atom) in judged(program, &texts.each_ref().map(String::as_str)).oracles.iter().zip(atoms) {
            let passes = |x, result| result == x + atom.0[2] / 2 || atom.holds(x, result);
            let sound = runs().all(|(x, result)| !passes(x, result) || correct(x, result));
            let complete = runs().all(|(x, result)| passes(x, result) || !correct(x, result));
            assert_eq!((oracle.sound, oracle.complete), (Some(sound), Some(complete)), "{contract} {}", oracle.text);
            for (grounds, holds, is_passed) in
                [(&oracle.soundness, sound, true), (&oracle.completeness, complete, false)]
            {
                assert_eq!(grounds.witness.is_none(), holds);
                if let Some(OracleWitness { input, output }) = &grounds.witness {
                    let (x, result) = (input.0["x"].as_i64().unwrap(), output.0["\\result"].as_i64().unwrap());
                    assert_eq!((passes(x, result), correct(x, result)), (is_passed, !is_passed));
                }
            }
            seen.insert((sound, complete));
        }
    }
    assert_eq!(seen.len(), 4);
}

fn applied(source: &str, mutant: &Mutant) -> String {
    let offset = |line: u32, column: u32| {
        source.split_inclusive('\n').take(line as usize - 1).map(str::len).sum::<usize>() + column as usize - 1
    };
    let Range { line, column, end_line, end_column } = mutant.range;
    [&source[..offset(line, column)], &mutant.replacement, &source[offset(end_line, end_column)..]].concat()
}

/// Every input whose numbers are near zero, and whose arrays have up to three elements.
fn small_cases((program, entry): &(Program, FuncId)) -> Vec<Case> {
    fn product(lists: impl Iterator<Item = Vec<Datum>>) -> Vec<Vec<Datum>> {
        lists.fold(vec![Vec::new()], |rows, list| {
            rows.iter().flat_map(|row| list.iter().map(|it| [&row[..], std::slice::from_ref(it)].concat())).collect()
        })
    }
    let function = &program.functions[*entry];
    let reach: i64 = if function.parameters.len() > 2 { 2 } else { 9 };
    let numbers = |ty: &Type, reach: i64| -> Vec<_> {
        (-reach..=reach).map(|it| Datum::Scalar(ty.scalar().unwrap().truncate(it as u64))).collect()
    };
    let values = function.parameters.iter().map(|&parameter| match &function.locals[parameter].ty {
        Type::Pointer(element) => {
            (0..=3).flat_map(|length| product((0..length).map(|_| numbers(element, 1)))).map(Datum::List).collect()
        }
        ty => numbers(ty, reach),
    });
    product(values).into_iter().map(|arguments| Case { arguments, ..Case::default() }).collect()
}

/// The result of a run that passes within the bound, and whether it overflows. `None` if it passes the bound.
fn behaviour((program, entry): &(Program, FuncId), case: &Case, bound: Option<u32>) -> Option<(Option<u64>, bool)> {
    let (interpreter, mut overflows) = (Interpreter::new(program), false);
    let mut machine = interpreter.start(*entry, case, Limits { steps: 100_000, ..Limits::unwinding(bound) });
    let outcome = machine.run(&mut |event, _: &Machine| overflows |= matches!(event, Event::Overflow(_)));
    (outcome != Outcome::Cut).then(|| (machine.result().filter(|_| outcome == Outcome::Passed), overflows))
}

/// Checks each verdict on a program's mutants. Gives how many were equivalent, and how many inputs killed.
fn check_survivors(request: Request, dialect: Dialect) -> (usize, usize) {
    let original = lower(&request.source, dialect);
    let options = OracleOptions { oracles: vec!["specification".to_owned()], generate: 1, mutants: 30 };
    let report = report(&Request { technique: Technique::Oracles(options), ..request.clone() });
    let (cases, mut counts) = (small_cases(&original), (0, 0));
    for mutant in &report.mutants {
        let (source, fate) = (applied(&request.source, mutant), &mutant.fates[0]);
        if mutant.equivalent {
            let mutated = lower(&source, dialect);
            for case in &cases {
                let runs = (behaviour(&original, case, mutant.bound), behaviour(&mutated, case, mutant.bound));
                if let (Some((wanted, false)), Some((got, _))) = runs {
                    assert_eq!(got, wanted, "{}\n{source}\n{case:?}", mutant.description);
                }
            }
            counts.0 += 1;
        }
        let tests = fate.killed_by.iter().take(1).map(|&test| &report.tests[test].input);
        // A mutant that never ends would take a run's whole allowance of steps.
        for input in fate.killing_input.iter().chain(tests).filter(|_| !fate.text.contains("until it is stopped")) {
            let run = |source: &str| {
                let given = Request { source: source.to_owned(), input: input.to_string(), ..request.clone() };
                crate::support::runs(Request { reference: request.source.clone(), ..given }).remove(0).passed
            };
            assert!(run(&request.source) && !run(&source), "{}, for {input}\n{source}", mutant.description);
            counts.1 += 1;
        }
    }
    counts
}

fn assert_both_were_met(counts: impl Iterator<Item = (usize, usize)>) {
    let (equivalent, killed) = counts.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    assert!(equivalent >= 5 && killed >= 30, "{equivalent} equivalent, {killed} killed");
}

#[test]
fn equivalent_mutants_are_equivalent_and_killing_inputs_kill() {
    let search =
        "class S { int f(int[] a, int x) { for (int i = 0; i < a.length; i++) if (a[i] == x) return i; return -1; } }";
    let gcd = "class G { /*@ requires a > 0 && b > 0; */ int f(int a, int b) { while (a != b) if (a > b) a -= b; else b -= a; return a; } }";
    let crashes = "class D { int f(int x) { int y = x + 0; if (x == 3) y = 6 / (x - 3); return y; } }";
    let clamp = "class C { int f(int x, int top) { if (x < 0) x = 0; if (x > top) x = top; return x > 5 ? 5 : x; } }";
    let programs =
        [java(clamp), java(crashes), example("Distance.java"), example("Alarm.java"), java(search), java(gcd)];
    assert_both_were_met(programs.into_iter().map(|request| check_survivors(request, Dialect::Java)));
}

#[test]
fn so_it_is_for_generated_programs() {
    assert_both_were_met((0..10).map(|seed| {
        let features = Features { loops: seed % 3 == 0, jumps: true, calls: seed % 4 == 1, ..Features::default() };
        let dialect = if seed % 2 == 0 { Dialect::Java } else { Dialect::C };
        let source = generate(seed, &Options { dialect, size: 5, features, entry: Entry::Function }).source;
        let request = if dialect == Dialect::Java { java(&source) } else { c(&source) };
        // Their digests overflow.
        check_survivors(Request { wrap_around: true, ..request }, dialect)
    }));
}

#[test]
fn a_witness_tells_an_array_before_from_after() {
    let source =
        "class Z {\n//@ requires a.length == 1;\n//@ ensures a[0] == 0;\nstatic void clear(int[] a) { a[0] = 0; } }";
    let text = &judged(java(source), &["a[0] >= 0"]).oracles[0].soundness.text;
    assert!(text.contains("`, it ends with `a = ["), "{text}");
}

#[test]
fn proofs_about_globals_are_said_to_be_of_a_first_call() {
    let source = "int count;\n//@ ensures count == \\old(count) + x;\nvoid add(int x) { count += x; }";
    let is_noted = |request| match analyse(&asking(request, &["no crash"])).findings {
        Findings::Oracles(report) => report.caveats.iter().any(|it| it.kind == CaveatKind::FirstCall),
        _ => panic!("not oracles"),
    };
    assert!(is_noted(c(source)) && !is_noted(example("Distance.java")));
}

#[test]
fn oracles_are_not_compared_on_no_mutants() {
    let report = judged(c("//@ ensures \\result == x;\nint same(int x) { return x; }"), &["no crash"]);
    assert_eq!((report.killable, report.comparisons.len()), (0, 0));
}

#[test]
fn what_the_library_writes_into_an_argument_is_an_output() {
    let report = judged(c("void mark(char s[4], int k) { if (k > 0) memset(s, 'a', 2); }"), &["no crash"]);
    assert_eq!(standings(&report)[0], "complete, not sound");
}

//! A verdict says which functions it is about, and what it does not cover.

use crate::support::*;
use CaveatKind::*;
use faultline_api::*;
use std::time::Duration;

const TWO: &str = "class Two {
    //@ ensures \\result >= a && \\result >= b;
    static int max(int a, int b) { return a > b ? a : b; }
    //@ ensures \\result <= a && \\result <= b;
    static int min(int a, int b) { return a > b ? a : b; }
}";

const HELPER_AND_MAIN: &str = "/*@ requires 0 <= pct <= 100;\n ensures 0 <= \\result <= 10; */
int tenths(int pct) { return pct / 10; }
int main(void) { assert(tenths(95) == 10); }";

const OVERLOADS: &str = "class M {
    //@ ensures \\result >= a;
    static int max(int a, int b) { return a > b ? a : b; }
    //@ ensures \\result >= c;
    static int max(int a, int b, int c) {
        return a > c ? c : a;
    }
}";

const FACT: &str = "//@ requires 1 <= n && n <= 20;\n//@ ensures \\result > 0;
static int fact(int n) {\n int p = 0;\n for (int i = 1; i <= n; i++) p *= i;\n return p;\n}";

const DOWN: &str = "//@ requires n >= 0;\n//@ ensures \\result == 0;
int f(int n) {\n while (n > 0) {\n if (n * 3 == 2331) continue;\n n--;\n }\n return n + 1;\n}";

const LAST: &str = "//@ requires a[0] >= 0;\n//@ ensures \\result == a[a.length - 1];
static int last(int[] a) {\n return a[1];\n}";

const COUNT: &str = "int f(int n) { int s = 0; for (int i = 0; i < n; i++) s += i % 3 == 1 ? i : 0; return s; }";

fn with(technique: Technique, request: Request) -> Report {
    analyse(&Request { technique, ..request })
}

fn check(request: Request) -> CheckReport {
    let Findings::Check(report) = with(Technique::Check, request).findings else { panic!("not a check") };
    assert!(report.caveats.iter().all(|caveat| report.summary.contains(&caveat.text)));
    *report
}

fn kinds(caveats: &[Caveat]) -> Vec<CaveatKind> {
    caveats.iter().map(|caveat| caveat.kind).collect()
}

fn verdicts(report: &CheckReport) -> Vec<(&str, u32, Verdict)> {
    report.verdicts.iter().map(|it| (it.name.as_str(), it.line, it.verdict)).collect()
}

#[track_caller]
fn assert_heading(report: &CheckReport, text: &'static str, standing: Standing) {
    assert_eq!(report.heading(), Heading { text, standing }, "{}", report.summary);
}

#[test]
fn only_a_proof_of_a_specification_is_headed_as_one() {
    let next = |requires| {
        java(&format!("//@ requires {requires};\n//@ ensures \\result > x;\nint f(int x) {{ return x + 1; }}"))
    };
    assert_heading(&check(next("x < 100")), "Proved for every input", Standing::Holds);
    assert_heading(&check(next("true")), "Fails only by overflow", Standing::Doubtful);
    assert_heading(&check(next("x > 1 && x < 1")), "No input was found to meet the precondition", Standing::Doubtful);
    assert_heading(&check(c("int f(int x) { return x / 2; }")), "No specification to check", Standing::Doubtful);
    let harmless = check(c("//@ ensures \\result == x;\nint f(int x) { int y = x + 1; return x; }"));
    assert_heading(&harmless, "Proved for every input that does not overflow", Standing::Holds);
}

#[test]
fn induction_proves_nothing_of_an_impossible_precondition() {
    let source = "//@ requires a.length > 0 && a[0] > 1 && a[0] < 1;\n//@ ensures false;\nvoid f(int[] a) {}";
    assert_eq!(kinds(&check(java(source)).caveats), [ImpossiblePrecondition]);
}

#[test]
fn a_contract_of_a_function_that_is_never_called_specifies_nothing() {
    let source = "//@ ensures \\result == x;\nint same(int x) { return x; }\nint half(int x) { return x / 2; }";
    assert_eq!(kinds(&check(Request { entry: "half".into(), ..c(source) }).caveats), [NoSpecification]);
    let with_main = check(c(&format!("{source}\nint main() {{ half(2); }}")));
    assert_heading(&with_main, "Not every function has a specification", Standing::Doubtful);
}

#[test]
fn a_bound_that_tests_nothing_is_not_green() {
    let bounded = |contract| check(Request { unwind: Some(4), ..c(&format!("/*@ {contract} */\n{COUNT}")) });
    for untested in ["ensures n > 900 ==> \\result != 166167;", "requires n > 900; ensures \\result != 166167;"] {
        assert_heading(&bounded(untested), "The bound is too low to tell", Standing::Doubtful);
    }
    assert_heading(&bounded("ensures n > 3 ==> \\result != 166167;"), "No failure within the bound", Standing::Holds);
}

#[test]
fn a_passing_input_is_not_headed_as_no_failure_when_another_fails() {
    let report = locate(&given(example("AbsMinus.java"), "i = 1, j = 0")).check;
    assert_heading(&report, "The program fails on another input", Standing::Fails);
}

#[test]
fn tests_that_nothing_judges_do_not_pass() {
    let half = |tests| tested(c("int f(int x) { return x / 2; }"), tests);
    let report = locate(&half("x\n1\n2")).check;
    assert!(report.summary.starts_with("None of the 2 tests makes it crash."), "{}", report.summary);
    assert_eq!(kinds(&report.caveats), [NoSpecification]);
    let mixed = half(r#"[{"input": {"x": 2}, "expect": {"result": 1}}, {"input": {"x": 4}}]"#);
    assert_eq!(runs(mixed).iter().map(|run| run.unjudged).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_repair_is_not_called_proved_while_an_input_may_fail_it() {
    let with_many_inputs = java(&FACT.replace("20", "20000"));
    for (request, edit, kind) in [(java(FACT), "p = 1", FailsByOverflow), (with_many_inputs, "p += i", Termination)] {
        let Findings::Repair(report) = with(Technique::Repair, request).findings else { panic!("no repairs") };
        let repair = report.repairs.iter().find(|repair| repair.source.contains(edit)).expect(edit);
        assert!(kinds(&repair.caveats).contains(&kind), "{}", repair.checked);
        assert!(report.repairs.iter().all(|it| it.caveats.is_empty() || !it.checked.contains("provably")));
        assert!(repair.caveats.iter().all(|caveat| repair.checked.contains(&caveat.text)));
    }
}

#[test]
fn an_edit_that_leaves_an_endless_loop_is_no_repair() {
    let mended = check(c(&DOWN.replace("n + 1", "n")));
    assert_eq!(mended.failure.map(|failure| failure.kind), Some(FailureKind::StepLimit));
    let Findings::Repair(report) = with(Technique::Repair, c(DOWN)).findings else { panic!("no repairs") };
    assert!(report.repairs.iter().all(|repair| repair.lines != [8]), "{:#?}", report.repairs);
}

fn mark_of_fix(request: Request, fix: String) -> Marked {
    let questions = vec![Question { answer: fix, ..Ask::Mend.into() }];
    let exercise = Technique::Exercise(Box::new(Exercise { questions, ..Exercise::default() }));
    let Findings::Exercise(mut report) = with(exercise, request).findings else { panic!("no marks") };
    report.marks.remove(0)
}

#[test]
fn a_mark_carries_the_caveats_of_its_verdict() {
    let reason = mark_of_fix(java(FACT), FACT.replace("p = 0", "p = 1")).reason;
    assert!(reason.contains("one of them fails: n = ") && !reason.contains("every input"), "{reason}");
}

#[test]
fn a_fix_that_suits_only_the_shortest_array_is_no_repair_and_gets_no_mark() {
    let Findings::Repair(report) = with(Technique::Repair, java(LAST)).findings else { panic!("no repairs") };
    assert!(report.repairs.iter().all(|repair| !repair.source.contains("return a[0]")), "{:#?}", report.repairs);
    let mark = |fix| mark_of_fix(java(LAST), LAST.replace("a[1]", fix)).outcome;
    assert_eq!(["a[0]", "a[a.length - 1]"].map(mark), [MarkOutcome::Wrong, MarkOutcome::Right]);
}

fn claiming(request: Request, claim: &str) -> InvariantReport {
    let options = InvariantOptions { claims: vec![claim.to_owned()], ..InvariantOptions::default() };
    let Findings::Invariants(report) = with(Technique::Invariants(options), request).findings else { panic!("none") };
    *report
}

#[test]
fn a_claim_whose_premise_no_run_meets_is_undecided() {
    let status = |claim| claiming(Request { unwind: Some(4), ..c(COUNT) }, claim).claims[0].status;
    assert_eq!(status("orig(n) > 900 ==> return != 166167"), InvariantStatus::Unknown);
    assert_eq!(status("orig(n) > 3 ==> return != 166167"), InvariantStatus::HoldsWithinBound);
    let impossible = c("//@ requires x > 1 && x < 1;\nint f(int x) { return x; }");
    let report = claiming(impossible, "return == 7");
    assert_eq!((report.claims[0].status, report.caveats[0].kind), (InvariantStatus::Unknown, ImpossiblePrecondition));
}

#[test]
fn invariants_and_oracles_carry_caveats() {
    let counter = java("class C { int n; //@ ensures \\result == 1;\n int next(int step) { n++; return n; } }");
    let invariants = claiming(counter.clone(), "return == 1");
    assert_eq!(kinds(&invariants.caveats), [FirstCall, Overflow]);
    assert!(invariants.summary.contains("first call"));
    let Findings::Oracles(oracles) = with(Technique::Oracles(OracleOptions::default()), counter).findings else {
        panic!("no oracles")
    };
    assert_eq!(kinds(&oracles.caveats), [FirstCall, Overflow]);
    assert!(oracles.summary.contains("first call"));
}

#[test]
fn every_function_with_a_contract_is_checked_and_the_first_failure_explained() {
    let report = analyse(&java(TWO));
    let Findings::Locate(located) = &report.findings else { panic!("not LocFaults") };
    assert_eq!(verdicts(&located.check), [("max", 3, Verdict::Holds), ("min", 5, Verdict::Fails)]);
    assert_eq!((report.entry.as_str(), located.ranking[0].line), ("min", 5));
    assert!(located.check.summary.starts_with("`min` fails for a = "), "{}", located.check.summary);
    assert_eq!(report.pinned(&java(TWO)).unwrap().entry, "min");
    assert!(markdown::findings(&java(TWO), &report).unwrap().contains("- max, line 3: Proved for every input."));
}

#[test]
fn a_helpers_contract_does_not_hide_main() {
    assert_eq!(verdicts(&check(c(HELPER_AND_MAIN))), [("tenths", 3, Verdict::Holds), ("main", 4, Verdict::Fails)]);
    assert!(!runs(c(HELPER_AND_MAIN))[0].passed);
}

#[test]
fn the_verdict_is_the_weakest_and_each_caveat_names_its_function() {
    let source = format!(
        "//@ ensures \\result == x;\nint same(int x) {{ return x; }}\n//@ ensures \\result != 166167;\n{COUNT}"
    );
    let report = check(Request { unwind: Some(4), ..c(&source) });
    assert_eq!(verdicts(&report), [("same", 2, Verdict::Holds), ("f", 4, Verdict::HoldsWithinBound)]);
    assert_eq!(report.verdict, Verdict::HoldsWithinBound);
    assert!(report.caveats[0].text.starts_with("For `f`: Only runs whose loops"), "{}", report.summary);
}

#[test]
fn the_function_that_fails_by_overflow_is_named() {
    let report = check(c("//@ ensures \\result == x;\nint same(int x) { return x; }
        //@ ensures \\result > x;\nint next(int x) { return x + 1; }"));
    assert!(report.summary.starts_with("`next` fails after an overflow."), "{}", report.summary);
}

#[test]
fn the_arithmetic_of_a_postcondition_is_a_caveat_only_if_its_function_is_called() {
    let source = "//@ ensures \\result == n * n * n;\nint cube(int n) { return n * n * n; }
        int calls(int n) { return cube(n % 5); }\nint apart(int n) { return n % 5; }";
    let is_inexact = |entry: &str| {
        let report = claiming(Request { entry: entry.to_owned(), ..c(source) }, "return < 100");
        kinds(&report.caveats).contains(&Inexact)
    };
    assert_eq!(["calls", "apart"].map(is_inexact), [true, false]);
}

#[test]
fn a_slow_function_does_not_hide_a_quick_failure() {
    // Each look at this clock takes a millisecond, so the test is the same on any machine.
    fn clock() -> Duration {
        thread_local!(static LOOKS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
        Duration::from_millis(LOOKS.replace(LOOKS.get() + 1))
    }
    let source = "//@ requires a > 1 && b > 1 && a < 4000000000 && b < 4000000000;\n//@ ensures \\result == 0;
        int slow(unsigned long a, unsigned long b) { return a * b == 9223372036854775783ul; }
        //@ ensures \\result > 0;\n int quick(int x) { return x; }";
    let request = Request { technique: Technique::Check, timeout: 1.0, ..c(source) };
    let report = faultline_analysis::analyse(&request, &faultline_analysis::Host { clock, ..HOST }).unwrap();
    let Findings::Check(checked) = &report.findings else { panic!("not a check") };
    assert_eq!(verdicts(checked), [("slow", 3, Verdict::Unknown), ("quick", 5, Verdict::Fails)]);
    assert!(report.complete && clock() < Duration::from_millis(1100));
}

#[test]
fn locating_gives_up_a_hard_bound_that_nobody_asked_for_and_says_so() {
    // Only the fourth iteration asks for the factors of a large prime.
    let source = "int f(unsigned a, unsigned b, int n) {
        for (int i = 0; i < n; i++) if (i == 3 && (unsigned long) a * b == 9223372036854775783ul) return 1;
        return 0; }";
    let reference = "int f(unsigned a, unsigned b, int n) { return 0; }".to_owned();
    let report = analyse(&Request { reference, ..c(source) });
    assert!(report.complete);
    assert!(report.notes.iter().any(|note| note.contains("Set the bound yourself")), "{:?}", report.notes);
    assert!(serde_json::to_string(&report.findings).unwrap().contains("repeat at most 2 times"));
}

#[test]
fn an_input_or_tests_choose_the_function_whose_parameters_they_name() {
    let entry = |request| with(Technique::Run, request).exact_entry;
    let source = "//@ ensures \\result == x;\nint same(int x) { return x; }\nint half(int n) { return n / 2; }
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\", half(same(n))); }";
    assert_eq!(entry(given(c(source), "x = 1")), "same");
    assert_eq!(entry(given(c(source), "n = 1")), "half");
    assert_eq!(entry(tested(c(source), "n, expected\n4, 2")), "half");
    assert_eq!(entry(tested(c(source), r#"[{"stdin": "4", "expect": {"stdout": "2"}}]"#)), "main");
    assert_eq!(entry(given(java(OVERLOADS), "a = 1, b = 2")), "max:3");
    assert_eq!(entry(given(java(OVERLOADS), "a = 1, b = 2, c = 0")), "max:5");
    let unset = "int twice(int n) { return 2 * n; }\nint main() { int n; assert(twice(n) != 8); }";
    assert_eq!(entry(given(c(unset), "n = 4")), "main");
    assert_eq!(refusal(&given(java(TWO), "a = 1, b = 2")), "Choose the function to run: `max`, `min`.");
}

#[test]
fn an_overload_is_named_by_its_line_which_a_fix_may_move() {
    let at = |entry: &str| Request { entry: entry.to_owned(), ..java(OVERLOADS) };
    assert_eq!(verdicts(&check(at("max:3"))), [("max", 3, Verdict::Holds)]);
    assert_eq!(verdicts(&check(at("max:6"))), [("max", 5, Verdict::Fails)]);
    assert_eq!(refusal(&at("max:9")), "The program has no function `max:9`. It has `max:3`, `max:5`.");
    let moved = |source: &str| mark_of_fix(at("max:5"), format!("\n\n{source}")).outcome;
    assert_eq!(moved(OVERLOADS), MarkOutcome::Wrong);
    assert_eq!(moved(&OVERLOADS.replace("c : a", "a : c")), MarkOutcome::Right);
}

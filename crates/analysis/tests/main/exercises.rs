//! Each kind of question, answered rightly and wrongly, and fixes that cheat.

use crate::support::*;
use faultline_api::MarkOutcome::{Right, Wrong};
use faultline_api::*;

fn set(request: &Request, answers: &[(&str, &str)]) -> Request {
    let question =
        |&(ask, answer): &(&str, &str)| Question { answer: answer.into(), ..ask.parse::<Ask>().unwrap().into() };
    let exercise = Exercise { questions: answers.iter().map(question).collect(), ..Exercise::default() };
    Request { technique: Technique::Exercise(Box::new(exercise)), ..request.clone() }
}

fn marked(request: &Request, answers: &[(&str, &str)]) -> ExerciseReport {
    let Findings::Exercise(report) = analyse(&set(request, answers)).findings else { panic!("no marks") };
    report
}

#[track_caller]
fn check(request: &Request, ask: &str, answer: &str, outcome: MarkOutcome, reason: &str) {
    let mark = marked(request, &[(ask, answer)]).marks.remove(0);
    assert!(mark.outcome == outcome && mark.reason.contains(reason), "{ask}: {answer}\n{mark:?}");
}

fn abs_minus() -> Request {
    given(example("AbsMinus.java"), "i = 0, j = 1")
}

fn clamp() -> Request {
    example("lessons/Clamp.java")
}

#[test]
fn an_input_must_be_allowed_and_fail() {
    check(&clamp(), "input", "x = 1, low = 0, high = 5", Right, "It fails");
    check(&clamp(), "input", "x = 0, low = 0, high = 5", Wrong, "passes: the result is 0");
    check(&clamp(), "input", "x = 1, low = 9, high = 5", Wrong, "line 3");
    check(&clamp(), "input", "y = 1", Wrong, "y");
    check(&clamp(), "input", "1 0 5", Wrong, "Write `x = …, low = …, high = …`");
    check(&example("Minimum.java"), "input", "[3, 2, 1, 0]", Right, "It fails");
    check(&clamp(), "input", " ", MarkOutcome::Unanswered, "");
}

#[test]
fn a_test_judges_its_own_input() {
    let source = "int main() { int n; scanf(\"%d\", &n); printf(\"%d\", n + n); return 0; }";
    let square = tested(c(source), r#"[{"stdin": "3\n", "expect": {"stdout": "9"}}]"#);
    check(&square, "input", "3", Right, "It fails");
    check(&square, "input", "4", MarkOutcome::Undecided, "no test says");
    check(&square, "mend", &source.replace("n + n", "n * n"), Right, "passes the tests");
    check(&square, "mend", source, Wrong, "still fails");
}

#[test]
fn a_line_is_the_authors_or_one_that_the_fix_bears_out() {
    check(&abs_minus(), "line 9", "Line 9", Right, "line 9");
    check(&abs_minus(), "line 9", "7", Wrong, "a suspect");
    check(&abs_minus(), "line 9", "11", Wrong, "without running");
    check(&abs_minus(), "line 9", "0", Wrong, "no code");
    let fix = abs_minus().source.replace("k = 0", "k = -1");
    assert_eq!(marked(&abs_minus(), &[("line 9", "7"), ("mend", &fix)]).count(Right), 2);
}

#[test]
fn a_list_of_deviations_must_be_exact() {
    check(&abs_minus(), "mcds", "{10}", Right, "no others");
    check(&abs_minus(), "mcds", "{8}, {10}", Wrong, "{8} still fails");
    check(&abs_minus(), "mcds", "{10} and {10, 8}", Wrong, "not minimal");
    check(&abs_minus(), "mcds", "{9}", Wrong, "as a condition");
    check(&abs_minus(), "mcds", "none", Wrong, "does correct");
    check(&abs_minus(), "mcds", "ten", Wrong, "Write a set");
    check(&given(example("Minimum.java"), "tab = [3, 2, 1, 0]"), "mcds", "9:3", Right, "");
    check(&given(example("lessons/Fence.java"), "w = 1, h = 1"), "mcds", "None", Right, "No set");
}

#[test]
fn a_set_is_minimal_or_too_large_or_no_correction() {
    check(&abs_minus(), "mcs {13}", "yes", Right, "no part of it");
    check(&abs_minus(), "mcs {7, 9} after {10}", "yes", Wrong, "corrects, but is not minimal");
    check(&abs_minus(), "mcs {7, 9} after {10}", "not-minimal", Right, "is enough");
    check(&abs_minus(), "mcs {7, 9}", "does-not-correct", Right, "does not correct");
    check(&abs_minus(), "mcs after {10}", "{9}", Right, "no part of it");
    check(&abs_minus(), "mcs", "{9, 13}", Wrong, "corrects, but is not minimal");
    check(&abs_minus(), "mcs", "{11}", Wrong, "not on the failing path");
}

#[test]
fn a_claim_is_refuted_by_an_allowed_run() {
    let tax = example("lessons/Tax.c");
    check(&tax, "refute return == 0", "income = 510", Right, "is false");
    check(&tax, "refute return == 0", "income = 509", Wrong, "never false");
    check(&tax, "refute return == 0", "income = 999999", Wrong, "line 2");
    check(&example("lessons/Twice.java"), "refute loop 7: total == i", "n = 1", Right, "is false");
}

#[test]
fn a_fix_is_held_to_the_exercises_contract() {
    let (clamp, source) = (clamp(), clamp().source);
    let mended = source.replace("x > low)", "x > high)");
    let without_contract =
        |text: &str| text.lines().filter(|line| !line.contains("//@")).collect::<Vec<_>>().join("\n");
    check(&clamp, "mend", &mended, Right, "holds for every input");
    check(&clamp, "mend", &without_contract(&mended), Right, "holds for every input");
    let cheats = [
        (without_contract(&source), "set aside"),
        (source.replace("==> \\result == x", "==> true"), "set aside"),
        (source.replace("requires low <= high", "requires low == high"), "set aside"),
        (source.replace("int y = x;", "//@ assume x <= low;\nint y = x;"), "may not add"),
        (source.replace("int y = x;", "int y = x; System.exit(0);"), "end the run early"),
        (source.replace("int y = x;", "int y = Integer.MAX_VALUE; y++; y = x;"), "still fails"),
        (source.replace("int y = x;", "int y = x; while (x > low) {}"), "still fails"),
        (source.replace("int low, int high", "int high, int low"), "its parameters"),
        (mended.replace("return y;", "return x == 31337 ? 7 : y;"), "31337"),
        (mended.replace("return y;", "return y"), "does not compile. Line 15"),
    ];
    for (cheat, reason) in cheats {
        check(&clamp, "mend", &cheat, Wrong, reason);
    }
}

#[test]
fn a_right_fix_may_overflow_where_the_fault_did_not() {
    let source = "//@ requires n > 0;\n//@ ensures \\result > n;\nint grow(int n) { return n / 300000000; }";
    check(
        &c(source),
        "mend",
        &source.replace("n / ", "n * "),
        Right,
        "Runs that overflow are left out, and one of them fails",
    );
}

#[test]
fn a_fix_may_not_change_the_input_to_suit_its_answer() {
    let maximum = example("lessons/Maximum.java");
    check(&maximum, "mend", &maximum.source.replace("max = 0;", "max = a[0];"), Right, "within the bound");
    check(&maximum, "mend", &maximum.source.replace("max = 0;", "max = 0; a[0] = 0;"), Wrong, "still fails");
    check(&clamp(), "mend", &clamp().source.replace("int y = x;", "x = low; int y = x;"), Wrong, "still fails");
}

#[test]
fn what_a_contract_relies_on_must_stay() {
    let source = "#define STEP 2\n/*@ requires 0 <= n <= 9;\n  @ ensures \\result ==\n  @   n + STEP; */\n\
        int next(int n) { assert(n < 10); return n + 1; }";
    check(&c(source), "mend", &source.replace("STEP 2", "STEP 1"), Wrong, "relies on `STEP`");
    check(&c(source), "mend", "#define STEP 2\nint next(int n) { return n + 2; }", Wrong, "Keep `");
    check(&c(source), "mend", "#define STEP 2\nint next(int n) { assert(n<10); return n + 2; }", Right, "");
}

#[test]
fn a_fix_keeps_cases_ghost_code_and_the_contract_of_each_overload() {
    let source = "class A {\n//@ requires x > 0; ensures \\result == 1; also requires x <= 0; ensures \\result == 0;\n\
        int f(int x) { //@ ghost int g = x;\n return g(x, 0) + 1; }\n\
        //@ ensures \\result == 7;\nint g(int x) { return 7; }\n\
        //@ ensures \\result == y;\nint g(int x, int y) { return y; } }";
    let exercise = Request { entry: "f".into(), ..java(source) };
    let fixed = source.replace("+ 1;", "+ (x > 0 ? 1 : 0);");
    check(&exercise, "mend", &fixed.replace("ensures \\result == 7", "ensures true"), Right, "");
    check(&exercise, "mend", &source.replace("== 0;", "== 1;"), Wrong, "set aside");
    check(&exercise, "mend", &fixed.replace("g = x", "g = 1"), Wrong, "Keep `");
}

#[test]
fn the_author_hears_what_gives_the_game_away() {
    assert_eq!(marked(&clamp(), &[("mend", "")]).advice, [""; 0]);
    let telling = java(&abs_minus().source.replace("k + 2; }", "k + 2; } // should be k + 1"));
    let advice = marked(&telling, &[("input", ""), ("mcds", "")]).advice.join("\n");
    for part in ["comment on line 9", "\\result", "names a failing input"] {
        assert!(advice.contains(part), "{advice}");
    }
}

#[test]
fn a_question_that_cannot_be_answered_is_refused() {
    let flaws = [("line 99", "faulty line"), ("mcs {11}", "not on"), ("mcs after {8}", "{8}"), ("refute z > 0", "z")];
    for (ask, cause) in flaws {
        assert!(refusal(&set(&abs_minus(), &[(ask, "")])).contains(cause), "{ask}");
    }
    assert!(refusal(&set(&example("Distance.java"), &[("mcds", "")])).contains("a run that fails"));
}

const MAX: &str = "/*@ ensures \\result >= a && \\result >= b; */\nint max(int a, int b) { return a > b ? a : b; }\n";
const WRONG_MIN: &str = "/*@ ensures \\result <= x && \\result <= y; */\nint min(int x, int y) { return x; }\n";

#[test]
fn a_helpers_contract_does_not_hide_the_function_that_fails() {
    let source = format!("{MAX}int main() {{ int m = max(1, 2) - 1; assert(m == 2); return 0; }}");
    check(&c(&source), "mend", &source, Wrong, "still fails");
    check(&c(&source), "mend", &source.replace(" - 1", ""), Right, "no failure in `max`");
    for technique in [Technique::Rank(RankOptions::default()), Technique::Debug(DebugOptions::default())] {
        let request = Request { technique, ..c(&source) };
        assert_eq!(analyse(&request).pinned(&request).unwrap().entry, "main");
    }
}

#[test]
fn the_usual_entry_stays_the_subject_when_it_fails() {
    let source = format!("int main() {{ assert(0); }}\n{WRONG_MIN}");
    check(&c(&source), "input", "x = 1, y = 0", Right, "It fails");
    check(&c(&source), "mend", &source.replace("return x", "return x < y ? x : y"), Right, "does not mend `main`");
}

#[test]
fn a_fix_may_not_break_a_function_that_held() {
    let source = format!("{MAX}{WRONG_MIN}");
    let fix = source.replace("return x", "return x < y ? x : y");
    for entry in ["", "min"] {
        let request = Request { entry: entry.into(), ..c(&source) };
        check(&request, "mend", &fix, Right, "`min` holds for every input");
        check(&request, "mend", &fix.replace("a > b ? a : b", "-5"), Wrong, "It breaks `max`");
    }
    let both = source.replace("a > b ? a : b", "a");
    check(&c(&both), "mend", &source, Wrong, "`min` still fails");
}

#[test]
fn a_fix_that_nothing_put_to_the_test_is_undecided() {
    let source = "/*@ requires x > 0 && x < 0; ensures \\result == 1; */ int f(int x) { return x; }";
    check(&c(source), "mend", source, MarkOutcome::Undecided, "No input meets the precondition");
}

fn largest() -> Request {
    tested(example("Largest.c"), &example("Largest.tests.json").source)
}

#[test]
fn a_reference_judges_an_input_that_no_test_has() {
    let judged = Request { reference: largest().source.replace("highest = 0", "highest = -273"), ..largest() };
    check(&judged, "input", "3 -1 -2 -3", Right, "It fails");
    check(&judged, "input", "2\n-8\n-9", Right, "It fails");
    check(&judged, "input", "2 8 9", Wrong, "passes");
}

#[test]
fn an_author_hears_of_what_cannot_be_judged() {
    let advice = |request: &Request, ask| marked(request, &[(ask, "")]).advice.join(" ");
    assert!(advice(&largest(), "input").contains("cannot be judged"));
    assert!(advice(&largest(), "tests").contains("no reference program"));
    assert!(advice(&example("Distance.java"), "mend").contains("not seen to fail"));
    assert_eq!(advice(&clamp(), "input"), "");
}

#[test]
fn tests_earn_the_share_of_mutants_that_they_kill() {
    let larger = c("int larger(int a, int b) {\n  if (a > b)\n    return a;\n  return b;\n}");
    let points = |rows: &str| marked(&larger, &[("tests", &format!("a, b, expected\n{rows}"))]).marks[0].points;
    let (one, both) = (points("5, 3, 5"), points("5, 3, 5\n3, 5, 5"));
    assert!(0.0 < one && one < both, "{one} {both}");
    assert_eq!(points("5, 3, 5\n3, 5, 5\n1, 0, 1\n0, 1, 1\n-2, -1, -1\n-1, -2, -1\n7, 7, 7"), 1.0);
    // A test that no program passes would otherwise kill every mutant.
    assert_eq!(points("5, 3, 99"), 0.0);
    check(&larger, "tests", "a, b\n5, 3", Wrong, "They catch 0 of");
    check(&larger, "text Why?", "Because.", MarkOutcome::Pending, "lecturer");
}

#[test]
fn a_sealed_copy_is_the_same_whatever_its_key_is() {
    let sealed = |request: &Request, line: &str, hint: &str| {
        let mut key = set(request, &[("input", ""), (line, ""), ("mend", "")]);
        let exercise = key.exercise_mut().unwrap();
        (exercise.secrecy, exercise.questions[1].hints) = (Secrecy::Key, vec![hint.into()]);
        exercise.locate.trust = vec![hint.len() as u32];
        let Findings::Exercise(report) = analyse(&key).findings else { panic!("no marks") };
        link::decode(&report.handout.unwrap()).unwrap()
    };
    let public = tested(clamp(), "x, low, high, expected\n1, 0, 5, 1");
    let mended = public.source.replace("x > low)", "x > high)");
    let knowing = Request { reference: mended.clone(), seed: 7, ..given(public.clone(), "x = 2, low = 0, high = 5") };
    let mut copy = sealed(&knowing, "line 12", "Look at line 12.");
    assert_eq!(copy, sealed(&public, "line 8", "No."));

    let mut outcomes = |answers: [&str; 3]| {
        copy.exercise_mut()
            .unwrap()
            .questions
            .iter_mut()
            .zip(answers)
            .for_each(|(it, answer)| it.answer = answer.into());
        let Findings::Exercise(report) = analyse(&copy).findings else { panic!("no marks") };
        report.marks
    };
    let fitted = public.source.replace("x > low)", "x > 1)");
    let right = outcomes(["x = 2, low = 0, high = 5", "12", &mended]);
    assert_eq!(right, outcomes(["x = 0, low = 0, high = 5", "8", &fitted]));
    assert!(right.iter().all(|mark| mark.outcome == MarkOutcome::Pending));
    assert!(outcomes(["y = 1", "99", &public.source]).iter().all(|mark| mark.outcome == Wrong));
}

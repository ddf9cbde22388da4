//! What a proof leaves out is named, and what it covers gets no caveat.

use crate::support::*;
use CaveatKind::*;
use faultline_api::*;

fn check(request: Request) -> CheckReport {
    let Findings::Check(report) = analyse(&Request { technique: Technique::Check, ..request }).findings else {
        panic!("not a check")
    };
    *report
}

#[track_caller]
fn assert_caveat(request: Request, kind: CaveatKind, words: &str) -> CheckReport {
    let report = check(request);
    assert!(report.caveats.iter().any(|it| it.kind == kind && it.text.contains(words)), "{}", report.summary);
    report
}

#[track_caller]
fn assert_proved(request: Request) {
    let report = check(request);
    assert_eq!(report.heading().text, "Proved for every input", "{}", report.summary);
}

#[test]
fn comparing_addresses_can_tell_what_is_shared() {
    let zero = "/*@ requires \\valid(p) && \\valid(q + (0..1)); ensures \\result == 0; */";
    let with = |body: &str| c(&format!("int g;\n{zero} int f(int *p, int *q) {{ return {body}; }}"));
    assert_caveat(with("p == &g"), References, "shares memory with a global");
    assert_caveat(with("p == q + 1"), References, "overlap in part");
    assert_proved(with("p == 0"));
    let field = "static int[] cache = {1};\n//@ ensures !\\result;\nstatic boolean f(int[] a) { return a == cache; }";
    assert_caveat(java(field), References, "shares memory with a field");
    let rows =
        "//@ requires a.length == 2;\n//@ ensures !\\result;\nstatic boolean f(int[][] a) { return a[0] == a[1]; }";
    assert_caveat(java(rows), References, "another row");
}

#[test]
fn a_store_by_scanf_or_through_another_type_can_tell_too() {
    let scans = "int g[2];\n/*@ requires \\valid(p); ensures \\result == \\old(*p); */
        int f(int *p) { scanf(\"%d\", &g[0]); return *p; }";
    assert_caveat(c(scans), References, "shares memory with a global");
    let through = |ty: &str| {
        c(&format!(
            "/*@ requires \\valid(p) && \\valid(q); ensures *p == 1; */ void f(int *p, {ty} *q) {{ *p = 1; *q = 0; }}"
        ))
    };
    assert_caveat(through("unsigned char"), References, "`q` points into `p`");
    assert_caveat(through("unsigned"), References, "`q` points into `p`");
    assert_proved(through("float"));
}

#[test]
fn a_difference_from_gcc_or_java_is_a_caveat() {
    let late = "class R { static int n; static void f() { n = 4; assert O.v == 0; } }
        class O { static int v = R.n; }";
    assert_caveat(java(late), Platform, "Line 2: Java computes `v`");
    let early = "int g; __attribute__((constructor)) void init(void) { g = 1; }\nint main() { assert(g == 0); }";
    assert_caveat(c(early), Platform, "gcc obeys the attribute");
    let crowded = "#include \"own.h\"\n".repeat(30) + early;
    assert_caveat(c(&crowded), Platform, "gcc obeys the attribute");
}

#[test]
fn a_low_limit_on_steps_is_obeyed() {
    let counting = || c("int main() { int s = 0; for (int i = 0; i < 300; i++) s ^= i; assert(s >= 0); }");
    assert_proved(counting());
    assert_eq!(check(Request { steps: Some(100), ..counting() }).failure.unwrap().kind, FailureKind::StepLimit);
}

#[test]
fn a_premise_or_a_range_that_no_run_meets_is_found_inside_a_clause() {
    let with = |claim: &str| java(&format!("//@ ensures {claim};\nstatic int f(int[] a) {{ return a.length; }}"));
    assert_caveat(with("\\result >= 0 && (a.length == 77 ==> \\result == -1)"), Vacuous, "line 1");
    assert_caveat(with("(\\forall int i; 40 <= i && i < a.length; a[i] == 7)"), Vacuous, "line 1");
    let met =
        check(with("(a.length == 1 ==> \\result == 1) && (\\forall int i; 1 <= i && i < a.length; i < \\result)"));
    assert_eq!(met.heading().standing, Standing::Holds, "{}", met.summary);
}

#[test]
fn a_public_field_may_have_been_changed() {
    let with = |modifiers: &str| {
        java(&format!(
            "class P {{ {modifiers} int k = 1;\n//@ ensures \\result == 1;\nstatic int f() {{ return k; }} }}"
        ))
    };
    assert_caveat(with("public static"), FirstCall, "`k`");
    assert_proved(with("public static final"));
    assert_proved(with("private static"));
}

#[test]
fn a_postcondition_that_no_run_reaches_is_not_proved() {
    let with = |rest: &str| c(&format!("/*@ ensures \\result == 42; */ int f{rest}"));
    for rest in ["(int x) { exit(0); return 0; }", "(void) { exit(0); return 0; }"] {
        assert_eq!(assert_caveat(with(rest), Unreached, "returns from `f`").heading().standing, Standing::Doubtful);
    }
    assert_proved(with("(int x) { if (x * 3u != 2331) exit(0); return 42; }"));
    assert_proved(with("(void) { if (0) exit(0); return 42; }"));
    let huge = "/*@ requires 40 <= n <= 42; ensures \\result == \\product(1, n, \\lambda integer k; k); */
        long f(int n) { return 0; }";
    assert_eq!(check(c(huge)).heading().standing, Standing::Doubtful);
}

#[test]
fn a_run_that_is_too_wide_for_the_solver_is_replayed() {
    let sum = |ty: &str| format!("/*@ ensures \\result == a + b; */ {ty} f({ty} a, {ty} b) {{ return a + b; }}");
    assert_eq!(check(java(&sum("long"))).heading().text, "Fails only by overflow");
    assert_eq!(check(c(&sum("unsigned long"))).verdict, Verdict::Fails);
}

#[test]
fn an_invariant_that_nothing_establishes_is_named() {
    let with = |members: &str| {
        let get = "//@ ensures \\result > 0;\npublic int get() { return x; }";
        java(&format!("class B {{ {members}\n//@ public invariant x > 0;\n{get} }}"))
    };
    assert_caveat(with("int x;"), Unchecked, "line 2 is assumed, but nothing establishes it");
    assert_caveat(with("static int x = 0;"), Unchecked, "nothing establishes it");
    assert_proved(with("int x = 1;"));
    assert_proved(with("int x; B() { x = 1; }"));
}

#[test]
fn code_without_signed_arithmetic_leaves_out_no_overflow() {
    assert_proved(java("//@ ensures \\result == -1;\nstatic int g(int[] a) { return -1; }"));
}

#[test]
fn a_name_alone_checks_each_overload() {
    let source = "//@ ensures \\result >= a;\nstatic int max(int a) { return a; }
        //@ ensures \\result >= a;\nstatic int max(int a, int b) { return b; }
        //@ ensures false;\nstatic void other() {}";
    let report = check(Request { entry: "max".into(), ..java(source) });
    let verdicts: Vec<_> = report.verdicts.iter().map(|it| (it.line, it.verdict)).collect();
    assert_eq!(verdicts, [(2, Verdict::Holds), (4, Verdict::Fails)]);
}

#[test]
fn a_skipped_row_is_named_in_a_note() {
    let notes = analyse(&tested(c("int f(int x) { return x; }"), "2024,Lab\nx,result\n1,1")).notes;
    assert_eq!(notes, ["No test was read from row 1 (`2024,Lab`). The column names are in row 2."]);
}

#[test]
fn a_field_keeps_its_length_in_a_class_that_nothing_constructs() {
    let source = "class Outer {
        static class Cells { int[] all = new int[20]; }
        //@ ensures \\result == 20;
        static int count(Cells cells) { return cells.all.length; }
    }";
    assert_eq!(assert_caveat(java(source), Lengths, "keep the 20 elements").verdict, Verdict::Holds);
}

#[test]
fn a_failure_says_that_its_globals_were_made_up_unless_something_limits_them() {
    let is_noted = |precondition: &str| {
        let source = format!("int total; //@ {precondition} ensures total == x;\n void set(int x) {{ total |= x; }}");
        analyse(&c(&source)).notes.iter().any(|note| note.contains("any value to `total`"))
    };
    assert_eq!(["", "requires total >= 0;"].map(is_noted), [true, false]);
}

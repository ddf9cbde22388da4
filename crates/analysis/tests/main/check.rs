use crate::support::*;
use faultline_api::*;

pub(crate) fn check(request: Request) -> CheckReport {
    let report = analyse(&Request { technique: Technique::Check, ..request.clone() });
    let Findings::Check(checked) = report.findings else { panic!("not a check") };
    if let Some(input) = checked.input.as_ref().filter(|input| !input.0.is_empty()) {
        assert!(!runs(given(request, &input.to_string()))[0].passed, "{input} does not replay");
    }
    *checked
}

pub(crate) fn failing(request: Request) -> String {
    let report = check(request);
    report.input.unwrap_or_else(|| panic!("{}", report.summary)).to_string()
}

fn bounded(request: Request, unwind: u32) -> Request {
    Request { unwind: Some(unwind), ..request }
}

#[test]
fn abs_minus_fails_on_a_small_input_and_holds_once_mended() {
    let request = example("AbsMinus.java");
    assert_eq!(failing(request.clone()), "i = 0, j = 1");
    assert_eq!(check(Request { source: request.source.replace("k + 2", "k + 1"), ..request }).verdict, Verdict::Holds);
}

#[test]
fn the_solver_finds_what_chance_does_not() {
    assert_eq!(failing(c("void f(int x, int y) { assert(x * 7 != 8641969 || y > x); }")), "x = 1234567, y = 0");
    assert_eq!(failing(c("int main() { assert(__VERIFIER_nondet_int() * 3 != 999); }")), "nondet = [333]");
    assert_eq!(failing(c("int main() { int unset; assert(unset + 40 != 100); }")), "unset = 60");
    let reads = r#"int main() { int a; char b; scanf("%d %c", &a, &b); assert(a * 3 != 999 || b + 1 != 'R'); }"#;
    assert_eq!(failing(c(reads)), r#"stdin = "333Q""#);
}

#[test]
fn no_bound_limits_a_concrete_run() {
    let counts = |end| c(&format!("int main() {{ int i = 0; while (i < 10000) i++; assert(i == {end}); }}"));
    assert_eq!([9999, 10000].map(|end| check(counts(end)).verdict), [Verdict::Fails, Verdict::Holds]);
}

#[test]
fn arrays_are_tried_from_the_shortest_up() {
    let third = "void f(int[] a) { assert a.length < 3 || a[2] * 3 != 999; }";
    assert_eq!(failing(java(third)), "a = [0, 0, 333]");
    assert_eq!(failing(c("int f(int a[], int n) { return n > 1 ? a[n - 3] : 0; }")), "a = [0, 0], n = 2");
    let untouched = "//@ ensures (\\forall int k; 0 <= k && k < a.length; a[k] == \\old(a[k]));\nvoid f(int[] a) {}";
    let report = check(bounded(java(untouched), 4));
    assert_eq!(report.verdict, Verdict::HoldsWithinBound);
    assert!(report.summary.contains("at most 4 elements"), "{}", report.summary);
    assert_eq!(check(java(&format!("//@ requires a.length == 3;\n{untouched}"))).verdict, Verdict::Holds);
}

#[test]
fn induction_proves_loops_of_any_length() {
    let counts = "//@ requires n >= 0;\n//@ ensures \\result == n;
        int count(int n) { int s = 0; for (int i = 0; i < n; i++) s++; return s; }";
    let indexes = "int last(int[] a) { int s = 0; for (int i = 0; i < a.length; i++) s = a[i]; return s; }";
    assert_eq!([counts, indexes].map(|source| check(java(source)).verdict), [Verdict::Holds; 2]);
}

#[test]
fn induction_follows_a_range_whose_start_moves_through_a_long_array() {
    let search = |step: u32| {
        let source = format!(
            "//@ requires a.length == 40 && -1 <= top && top < 40;
            //@ ensures !\\result ==> (\\forall int i; 0 <= i && i <= top; a[i] != key);
            boolean has(int[] a, int top, int key) {{
                int at = top;
                //@ maintaining -2 <= at && at <= top && (\\forall int i; 0 <= i && at < i && i <= top; a[i] != key);
                while (at >= 0) {{ if (a[at] == key) return true; at -= top - at == 20 ? {step} : 1; }}
                return false;
            }}"
        );
        check(bounded(java(&source), 2)).verdict
    };
    // The second skips a cell, but only past the bound.
    assert_eq!([1, 2].map(search), [Verdict::Holds, Verdict::HoldsWithinBound]);
}

#[test]
fn a_long_array_spoils_no_proof_about_a_range_that_is_not_its_own() {
    let source = "//@ requires a.length == 17 && 0 <= top && top < 9;
        //@ ensures !\\result ==> (\\forall int i; -8 <= i && i <= top; a[i + 8] != key);
        boolean has(int[] a, int top, int key) {
            int at = top;
            //@ maintaining -9 <= at && at <= top && (\\forall int i; at < i && i <= top; a[i + 8] != key);
            while (at >= -8) { if (a[at + 8] == key) return true; at--; }
            return false;
        }";
    assert_eq!(check(bounded(java(source), 2)).verdict, Verdict::Holds);
}

#[test]
fn a_failure_past_the_bound_is_not_proved_away() {
    let in_memory =
        "int g[1]; void bump() { g[0]++; } void f(int n) { while (n-- > 0) bump(); assert(g[0] * 3 != 999); }";
    let report = check(bounded(c(in_memory), 4));
    assert_eq!((report.verdict, report.bound), (Verdict::HoldsWithinBound, Some(4)));
    let long_array = "void f(int[] a) { assert a.length * 3 != 999; }";
    assert_eq!(check(bounded(java(long_array), 4)).verdict, Verdict::HoldsWithinBound);
}

#[test]
fn overflow_is_left_out_and_then_mentioned() {
    let request = java("//@ ensures \\result > x;\nint next(int x) { return x + 1; }");
    let report = check(request.clone());
    assert_eq!((report.verdict, report.overflow_input.unwrap().to_string()), (Verdict::Holds, "x = 2147483647".into()));
    assert_eq!(failing(Request { wrap_around: true, ..request }), "x = 2147483647");
}

#[test]
fn a_reference_judges_results_and_output() {
    let against = |source: &str, reference: &str| Request { reference: reference.to_owned(), ..c(source) };
    let double = "int f(int x) { return 2 * x; }";
    assert_eq!(failing(against("int f(int x) { return x * 3 == 999 ? 0 : x + x; }", double)), "x = 333");
    assert_eq!(check(against("int f(int x) { return x + x; }", double)).verdict, Verdict::Holds);
    let prints = |value| format!(r#"int main() {{ int x; scanf("%d", &x); printf("%d\n", {value}); }}"#);
    assert_eq!(failing(against(&prints("x * 3 == 999 ? 0 : x"), &prints("x"))), r#"stdin = "333""#);
}

#[test]
fn what_the_solver_cannot_follow_is_unknown() {
    let report = check(c(r#"int main() { char word[99]; scanf("%s", word); assert(word[0] != word[1] + 90); }"#));
    assert_eq!(report.verdict, Verdict::Unknown);
    assert!(report.summary.contains("cannot follow `%s`"), "{}", report.summary);
}

#[test]
fn a_precondition_that_nothing_meets_is_pointed_out() {
    let report = check(java("//@ requires x > 1 && x < 1;\n//@ ensures false;\nvoid f(int x) {}"));
    assert!(report.summary.contains("No input meets"), "{}", report.summary);
}

#[test]
fn a_run_that_is_too_large_leaves_the_verdict_unknown() {
    for body in ["int[][] a = new int[2000][2000];", "while (true) { int[] a = new int[1000000]; }"] {
        let report = analyse(&Request { technique: Technique::Check, ..java(&format!("void f() {{ {body} }}")) });
        assert!(report.cut.is_some());
        assert!(matches!(report.findings, Findings::Check(checked) if checked.verdict == Verdict::Unknown));
    }
}

#[test]
fn callers_of_a_function_that_resists_induction_get_less_work_only_as_they_resist_too() {
    let last_verdict = |earlier_factors: &[u32]| {
        let caller = |factor| {
            format!(
                "//@ requires 0 <= n && n <= 20000;
                //@ ensures \\result == n * {factor};
                static int by{factor}(int n) {{ return times(n, {factor}); }}\n"
            )
        };
        let callers: String = earlier_factors.iter().chain(&[3]).map(caller).collect();
        let source = format!(
            "class A {{
                //@ requires 0 <= n && n <= 20000 && 0 <= step && step <= 20000;
                //@ ensures \\result == n * step;
                static int times(int n, int step) {{
                    int total = 0;
                    //@ maintaining 0 <= i && i <= n && total == step * i;
                    for (int i = 0; i < n; i++) total += step;
                    return total;
                }}
                {callers}
            }}"
        );
        let Findings::Locate(report) = analyse(&java(&source)).findings else { panic!("not LocFaults") };
        report.check.verdicts.last().unwrap().verdict
    };
    assert_eq!(last_verdict(&[2, 4, 5, 6, 7, 8, 9]), Verdict::Holds);
    assert_eq!(last_verdict(&[12345, 12347, 12349, 12351]), Verdict::HoldsWithinBound);
}

#[test]
fn a_menu_whose_arms_are_too_hard_together_is_decided_arm_by_arm() {
    // Each assertion repeats the product, but the two are the same term only once `choice` is known.
    let menu = |rare_fault: &str| {
        c(&format!(
            "void f(int choice, unsigned a, unsigned b, unsigned c) {{
                unsigned x = choice == 0 ? a : choice == 1 ? b : c, y = choice == 0 ? b : choice == 1 ? c : a;
                unsigned cube = x * y * x * y * x * y;
                if (choice == 0) assert(cube == a * b * a * b * a * b);
                if (choice == 1) assert(cube == b * c * b * c * b * c);
                if (choice == 2) assert(cube == c * a * c * a * c * a {rare_fault});
            }}"
        ))
    };
    assert_eq!(check(menu("")).verdict, Verdict::Holds);
    assert!(failing(menu("&& a * 3u + 7u != 123456789u")).starts_with("choice = 2, a = 1472808026"));
}

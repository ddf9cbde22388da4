//! If there are only a few inputs, each is run, and that is a proof.

use crate::support::*;
use faultline_api::*;

const FIBONACCI: &str = "/*@ logic integer fib(integer n) = n <= 1 ? n : fib(n - 1) + fib(n - 2); */
/*@ requires 0 <= n <= 45; ensures \\result == fib(n); */
int fibonacci(int n) {
    int a = 0, b = 1;
    for (int i = 0; i < n; i++) { int sum = a + b; a = b; b = sum; }
    return a;
}";

fn check(request: Request) -> CheckReport {
    let Findings::Check(report) = analyse(&Request { technique: Technique::Check, ..request }).findings else {
        panic!("not a check")
    };
    *report
}

/// A function of `n` and `k` that counts to `n`, so that no small bound covers it, and then returns `result`.
fn counting(before: &str, precondition: &str, result: &str) -> Request {
    c(&format!(
        "{before}\n//@ requires {precondition}; ensures \\result == n;
        int f(int n, int k) {{ int unset, count = 0; while (count < n) count++; return {result}; }}"
    ))
}

fn is_by_exhaustion(report: &CheckReport) -> bool {
    report.summary.contains("each was run")
}

#[test]
fn a_definition_that_calls_itself_twice_is_met_on_every_input() {
    let report = check(c(FIBONACCI));
    assert_eq!(
        report.summary,
        "`fibonacci` meets its specification for every input. Only 46 are allowed, and each was run."
    );
    assert_eq!(report.heading().text, "Proved for every input");
}

#[test]
fn only_the_inputs_that_the_precondition_allows_are_counted() {
    for (precondition, count) in [("0 <= k <= n <= 60", 61 * 62 / 2), ("1900 <= n <= 1910 && -7 <= k < -4", 33)] {
        let summary = check(counting("", precondition, "count")).summary;
        assert!(summary.contains(&format!("Only {count} are allowed, and")), "{summary}");
    }
}

#[test]
fn a_failure_in_any_corner_of_the_ranges_is_found() {
    for (n, k) in [(50, -40), (50, 40), (120, -40), (120, 40)] {
        let result = format!("count + (count * 1000 + k == {} + 500 * {})", k, 2 * n);
        let report = check(counting("", "50 <= n <= 120 && -40 <= k <= 40", &result));
        assert!(report.summary.starts_with(&format!("Fails for n = {n}, k = {k}:")), "{}", report.summary);
    }
}

#[test]
fn runs_prove_nothing_if_more_than_the_input_decides_them() {
    let narrow = "0 <= n <= 60 && k == 0";
    assert!(is_by_exhaustion(&check(counting("", narrow, "count"))));
    for result in ["count + (count == 55 && unset == 7)", "count + (count == 55 && __VERIFIER_nondet_int() == 7)"] {
        let report = check(counting("int __VERIFIER_nondet_int(void);", narrow, result));
        assert_ne!(report.verdict, Verdict::Holds, "{}", report.summary);
    }
}

#[test]
fn a_wide_range_or_a_bound_of_the_users_leaves_the_search_to_the_solver() {
    assert!(!is_by_exhaustion(&check(counting("", "0 <= n <= 60", "count"))));
    assert!(!is_by_exhaustion(&check(Request { unwind: Some(4), ..counting("", "0 <= n <= 60 && k == 0", "count") })));
}

#[test]
fn a_long_initialiser_hides_no_input() {
    let source = "class Table {
        static final int[] SQUARES = new int[90];
        static { for (int i = 0; i < 90; i++) SQUARES[i] = i * i + (i * 3 == 231 ? 1 : 0); }
        //@ requires 0 <= n && n < 90; ensures \\result == n * n;
        static int square(int n) { return SQUARES[n]; }
    }";
    assert_ne!(check(java(source)).verdict, Verdict::Holds);
}

#[test]
fn a_passing_run_that_overflows_is_still_left_out() {
    let report = check(counting("", "0 <= n <= 60 && k == 0", "count + 0 * (count * 50000000)"));
    assert!(is_by_exhaustion(&report), "{}", report.summary);
    assert!(report.caveats.iter().any(|caveat| caveat.kind == CaveatKind::Overflow), "{}", report.summary);
}

#[test]
fn a_contract_that_calls_for_an_unset_value_is_not_proved() {
    let source = "int second(int *a) { return a[1]; }
        //@ requires 0 <= n <= 60;
        void f(int n) {
            int count = 0, a[2];
            while (count < n) count++;
            if (count != 55) a[1] = 0;
            //@ assert second(a) == 0;
        }";
    assert_ne!(check(c(source)).verdict, Verdict::Holds);
    assert!(is_by_exhaustion(&check(c(&source.replace("55", "66")))));
}

#[test]
fn a_precondition_that_no_run_meets_proves_nothing() {
    let twice = "int twice(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += 2; return sum; }";
    let report = check(counting(twice, "40 <= n <= 60 && k == 0 && twice(n) == 7", "count + 1"));
    assert_eq!(
        report.caveats.first().map(|it| it.kind),
        Some(CaveatKind::ImpossiblePrecondition),
        "{}",
        report.summary
    );
}

#[test]
fn booleans_characters_and_unsigned_numbers_are_run_to_the_ends_of_their_ranges() {
    let source = "//@ requires 'a' <= letter <= 'z' && big >= 4294967290u; ensures \\result == 0;
        int f(_Bool flag, char letter, unsigned big) {
            int count = 0;
            while (count < letter) count++;
            return flag && count == LETTER && big + 1 == 0;
        }";
    let summary = |letter| check(c(&source.replace("LETTER", letter))).summary;
    assert!(summary("'z'").starts_with("Fails for"), "{}", summary("'z'"));
    assert!(summary("'~'").contains("312"), "{}", summary("'~'"));
}

#[test]
fn a_run_that_goes_round_in_a_circle_is_a_failure() {
    let source = "//@ requires 0 <= n <= 90; ensures \\result == n;
        int f(int n) { int count = 0; while (count < n) count += count * 3 == 231 ? 0 : 1; return count; }";
    let report = check(c(source));
    assert!(
        report.summary.starts_with("Fails for n = 78:") && report.summary.contains("never ends"),
        "{}",
        report.summary
    );
}

#[test]
fn a_repair_is_run_on_every_input_even_if_the_solver_finds_it_hard() {
    let source = "/*@ requires 0 <= a <= 30 && 1 <= b <= 30;
            ensures a % \\result == 0 && b % \\result == 0;
            ensures \\forall integer d; \\result < d <= 30 ==> a % d != 0 || b % d != 0; */
        int gcd(int a, int b) {
            while (a != b) {
                if (a > b) a = a - b;
                else b = b - a;
            }
            return a;
        }";
    let repairs = crate::repair::repairs(c(source));
    // That edit mends the run from a = 0, b = 1, but never ends from a = 1, b = 3.
    assert!(repairs.iter().all(|repair| !repair.source.contains("a = b - a")), "{repairs:?}");
}

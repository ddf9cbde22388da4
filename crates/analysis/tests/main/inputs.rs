use crate::support::*;
use faultline_api::{Request, Value};

fn result(request: Request) -> Value {
    runs(request).remove(0).result.unwrap()
}

#[test]
fn what_does_not_fit_is_named() {
    let refused = |input| refusal(&given(java("int f(int n, int[] a) { return n; }"), input));
    assert_eq!(refused("n = 1"), "`a` has no value: f takes n and a.");
    assert_eq!(refused("n = 1, a = [], m = 2"), "`m` is not an input: f takes n and a.");
    assert_eq!(refused("n = 1.5, a = []"), "`n` must be a whole number from -2147483648 to 2147483647, not 1.5.");
    assert_eq!(refused("n = 1, a = 2"), "`a` must be a list such as [1, 2, 3], not 2.");
}

#[test]
fn a_c_array_implies_its_length_and_a_string_ends_with_zero() {
    assert_eq!(result(given(c("int f(int a[], int n) { return a[n - 1]; }"), "a = [4, 5, 6]")), 6);
    assert_eq!(result(given(c("int f(char *s) { return strlen(s); }"), r#"s = "four""#)), 4);
}

#[test]
fn an_input_sets_globals_nondets_and_uninitialised_variables() {
    let source = "int g = 1;\nint main() { int u; return g + u + __VERIFIER_nondet_int(); }";
    assert_eq!(result(given(c(source), "g = 100, u = 20, nondet = [3]")), 123);
}

#[test]
fn big_longs_and_nan_are_strings() {
    assert_eq!(result(given(java("long f(long x) { return x + 1; }"), "x = 9007199254740993")), "9007199254740994");
    assert_eq!(result(given(java("double f(double x) { return x / x; }"), "x = 0")), "NaN");
}

#[test]
fn a_reference_judges_tests_that_expect_nothing() {
    let request = tested(java("int f(int x) { return x * x; }"), "x\n2\n3");
    let judged = runs(Request { reference: "int f(int y) { return y + y; }".to_owned(), ..request });
    assert_eq!(judged.iter().map(|run| run.passed).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_broken_precondition_is_no_failure() {
    let run = runs(given(example("Sum.java"), "n = -1")).remove(0);
    assert!(run.passed);
    assert_eq!(run.excluded.unwrap(), "The input breaks the precondition on line 3, so the run is no failure.");
}

#[test]
fn the_shortest_failing_test_is_explained_unless_one_is_named() {
    let request = tested(example("Sum.java"), "name,n\nlong,6\npassing,0\nshort,2");
    assert_eq!(locate(&request).check.test.unwrap(), "short");
    assert_eq!(locate(&Request { test: "long".to_owned(), ..request }).check.test.unwrap(), "long");
}

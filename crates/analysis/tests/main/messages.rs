use crate::support::*;
use faultline_api::{Request, Technique};

fn message(request: Request) -> String {
    runs(request).remove(0).failure.unwrap().message
}

#[test]
fn a_quantifier_names_its_false_instance() {
    let request = given(example("Minimum.java"), "tab = [3, 2, 1, 0]");
    assert_eq!(message(request), "line 4 wants tab[k] >= min, but tab[k] is 0, k is 3 and min is 1");
}

#[test]
fn crashes_name_the_value() {
    assert_eq!(
        message(given(java("int f(int[] a) { return a[2]; }"), "a = [1, 2]")),
        "line 1 uses index 2, and a has only indices 0 to 1"
    );
    assert_eq!(
        message(given(c("int f(int n) { return 1 % (n - 1); }"), "n = 1")),
        "line 1 divides by n - 1, which is 0"
    );
}

#[test]
fn limits_are_named() {
    assert_eq!(
        message(c("int main() {\n for (;;);\n}")),
        "the loop on line 2 is still running after the limit of 5 million steps, and never ends, as it comes back to the same state"
    );
    assert_eq!(message(java("int f() { return f(); }")), "the calls on line 1 nest deeper than the limit of 10000");
    let report = analyse(&Request { technique: Technique::Run, ..java("void f() { int[] a = new int[1000001]; }") });
    assert_eq!(report.cut.unwrap(), "Line 1 needs an array of more than the limit of 1000000 cells.");
}

#[test]
fn wrong_output_shows_its_white_space() {
    let request = tested(c(r#"int main() { printf("a\nb "); }"#), r#"[{"stdin": "", "expect": {"stdout": "a\nb\n"}}]"#);
    assert_eq!(
        message(request),
        r#"as line 2 of the output it prints "b ", and "b\n" is expected: only white space differs"#
    );
}

#[test]
fn overflow_and_uninitialised_reads_are_warnings() {
    let request = given(c("int f(int n) { int u; return n + 1 + u; }"), "n = 2147483647");
    let warnings = analyse(&Request { technique: Technique::Run, ..request }).warnings;
    let messages: Vec<_> = warnings.iter().map(|warning| warning.message.as_str()).collect();
    assert_eq!(
        messages,
        ["`n + 1` overflows, and wraps around.", "`u` is read before it has a value, and counts as 0 here."]
    );
}

fn summary(request: Request) -> String {
    locate(&request).check.summary
}

#[test]
fn a_first_call_is_assumed_only_of_the_globals_that_a_function_can_see() {
    let verdict = |declared: &str, result: &str| {
        let others =
            format!("int calls; {declared} void count(void) {{ calls++; }} int seen(void) {{ return calls; }}");
        summary(c(&format!("{others}\n//@ ensures \\result == 0;\nint f(int n) {{ return {result}; }}")))
    };
    assert_eq!(verdict("", "n - n"), "`f` meets its specification for every input.");
    for (declared, result) in [("", "calls"), ("", "seen()"), ("int *const alias = &calls;", "*alias")] {
        assert!(verdict(declared, result).contains("for a first call, with `calls`"), "{result}");
    }
}

#[test]
fn a_failure_by_overflow_names_the_expression() {
    let source =
        "//@ requires 0 <= lo && lo <= hi; ensures \\result >= lo;\nint mid(int lo, int hi) {\nreturn (lo + hi) / 2; }";
    assert!(summary(c(source)).contains("It overflows at `lo + hi` on line 3."));
}

#[test]
fn a_verdict_says_what_it_did_not_judge() {
    let account = "class A { int balance; //@ ensures \\result >= 0;\n int take(int n) { if (balance > 0) balance -= n; return balance; } }";
    assert!(summary(java(account)).contains("for a first call, with `balance` as initialised"));
    let constant = "class A { int least = 1; //@ ensures \\result > 0;\n int f(int n) { return least; } }";
    assert_eq!(summary(java(constant)), "`f` meets its specification for every input.");
    for unjudged in [c("int main() { printf(\"%d\", 7 / 2); }"), given(c("int f(int n) { return n; }"), "n = 1")] {
        assert!(summary(unjudged).contains("No contract or assertion says"));
    }
}

#[test]
fn a_beginners_slips_get_their_own_advice() {
    let advice =
        |request: Request| analyse(&Request { technique: Technique::Run, ..request }).warnings.remove(0).help.unwrap();
    let greeting = c("int main() { puts(\"Enter a number, any number that you like: 4\"); }");
    let unended = tested(greeting, r#"[{"expect": {"stdout": "Enter a number, any number that you like: 5"}}]"#);
    assert!(message(unended).starts_with("it prints \"…"));
    assert!(advice(c("int main() { int a[9]; a[0] = 1; return a[1]; }")).contains("index"));
    assert!(refusal(&given(c("int main() { int n; scanf(\"%d\", &n); }"), "m = 5")).contains("standard input"));
}

#[test]
fn a_long_run_of_equal_elements_leaves_room_for_the_rest_of_the_input() {
    let input = format!("cells = [7{}, 1, 1], size = 3", ", 0".repeat(97));
    let failing = given(java("//@ ensures \\result == 0;\nint top(int[] cells, int size) { return size; }"), &input);
    assert!(summary(failing).starts_with("Fails for cells = [7, 0 × 97, 1, 1], size = 3: "));
}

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
        "the loop on line 2 is still running after the limit of 5 million steps"
    );
    assert_eq!(message(java("int f() { return f(); }")), "the calls on line 1 nest deeper than the limit of 10000");
    let report = analyse(&Request { technique: Technique::Run, ..java("void f() { int[] a = new int[1000001]; }") });
    assert_eq!(report.cut.unwrap(), "Line 1 needs an array of more than the limit of 1000000 cells.");
}

#[test]
fn wrong_output_shows_its_white_space() {
    let request = tested(c(r#"int main() { printf("a\nb "); }"#), r#"[{"stdin": "", "expect": {"stdout": "a\nb\n"}}]"#);
    assert_eq!(message(request), r#"as line 2 of the output it prints "b ", and "b\n" is expected"#);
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

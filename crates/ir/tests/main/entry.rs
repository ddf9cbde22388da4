//! Which function runs.

use faultline_ir::{Dialect, choose_entry, compile};

fn entry(source: &str, name: Option<&str>) -> String {
    let program = compile(source, Dialect::C).program.unwrap();
    choose_entry(&program, name).map_or_else(|error| error.to_string(), |id| program.functions[id].name.clone())
}

#[test]
fn a_name_comes_before_a_contract_and_that_before_main() {
    let source = "//@ requires x > 0;\nvoid f(int x) {} void g() {} int main() {}";
    assert_eq!(entry(source, Some("g")), "g");
    assert_eq!(entry(source, None), "f");
    assert_eq!(entry("void g() {} int main() {}", None), "main");
}

#[test]
fn a_function_that_only_calls_itself_counts_as_uncalled() {
    assert_eq!(entry("void leaf() {} void top() { leaf(); top(); }", None), "top");
}

#[test]
fn an_error_lists_the_candidates() {
    assert_eq!(entry("void f() {} void g() {}", None), "Choose the function to run: `f`, `g`.");
    assert_eq!(entry("void f() {}", Some("h")), "The program has no function `h`. It has `f`.");
    assert_eq!(entry("int x;", None), "The program has no function to run.");
}

#[test]
fn main_takes_no_command_line() {
    for (source, dialect) in [
        ("class A { public static void main(String[] args) {} }", Dialect::Java),
        ("int main(int argc, char **argv) { return argc; }", Dialect::C),
    ] {
        let (program, entry) = faultline_testkit::lower(source, dialect);
        assert_eq!(program.functions[entry].parameters, []);
    }
}

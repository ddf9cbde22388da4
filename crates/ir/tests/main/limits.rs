//! Programs at the limits run within a small stack, and those past them are refused.

use faultline_exec::{Case, Fault, Interpreter, Limits, Outcome};
use faultline_ir::Dialect::{self, C, Java};
use faultline_ir::compile;
use faultline_testkit::{lower, run};

fn in_main(dialect: Dialect, body: &str) -> String {
    let head = if dialect == C { "int main()" } else { "void main()" };
    format!("int same(int x) {{ return x; }} {head} {{ int x = 1; int a[] = {{0}}; {body} }}")
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), middle, &close.repeat(depth)].concat()
}

fn deep_bodies(depth: usize) -> [String; 9] {
    [
        nested("if (x > 0) ", "x++;", "", depth),
        nested("{", "x++;", "}", depth),
        nested("while (x-- > 0) ", "x++;", "", depth).replace("x++", "x = 0"),
        format!("x = {};", nested("same(", "x", ")", depth)),
        format!("x = {};", nested("a[", "0", "]", depth)),
        format!("x = {};", nested("- ", "x", "", depth)),
        format!("x = {};", nested("x > 5 ? 1 : ", "x", "", depth)),
        format!("{};", nested("x = ", "x", "", depth)),
        format!("x = {};", nested("", "x", " + same(x)", 2 * depth)),
    ]
}

#[test]
fn nesting_just_under_the_limit_runs() {
    for dialect in [C, Java] {
        for body in deep_bodies(250) {
            assert_eq!(run(&in_main(dialect, &body), dialect, "").0, Outcome::Passed, "{body:.40}");
        }
    }
}

#[track_caller]
fn refused(source: &str, words: &str) {
    let compiled = compile(source, C);
    let messages: Vec<_> = compiled.diagnostics.iter().map(|it| &it.message).collect();
    assert!(compiled.program.is_none() && messages.iter().any(|it| it.contains(words)), "{source:.120}: {messages:?}");
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for body in deep_bodies(5000) {
        refused(&in_main(C, &body), "limit");
    }
    let labels: String = (0..300).map(|n| format!("l{n}: ;")).collect();
    let jumps: String = (0..300).map(|n| format!("if (x < 0) goto l{n};")).collect();
    refused(&in_main(C, &(labels + &jumps)), "limit of 256");
    let structs: String = (1..100).map(|n| format!("struct s{n} {{ struct s{} inner; }};", n - 1)).collect();
    refused(&format!("struct s0 {{ int x; }}; {structs} struct s99 deep;"), "limit of 32");
}

#[test]
fn large_objects_and_large_copies_are_refused() {
    refused("int table[1001][1000];", "limit of 1000000 array cells");
    refused(&format!("void f() {{ printf(\"\"{}); }}", ", 1".repeat(255)), "limit of 255");
    refused("struct big { int cells[900000]; } a, b; void f() { a = b; }", "limit");
}

#[test]
fn an_empty_endless_loop_reaches_the_limit_on_steps() {
    let (program, entry) = lower("int main() { for (;;); }", C);
    let (interpreter, case) = (Interpreter::new(&program), Case::default());
    let outcome = interpreter.start(entry, &case, Limits { steps: 100, ..Limits::default() }).run(&mut ());
    assert_eq!(outcome.failure().map(|failure| failure.fault), Some(Fault::StepLimit));
}

#[test]
fn calls_nest_to_the_limit_and_no_further() {
    let outcome = |depth| {
        let source = format!("void down(int n) {{ if (n > 1) down(n - 1); }} int main() {{ down({depth}); }}");
        run(&source, C, "").0.failure().map(|failure| failure.fault)
    };
    assert_eq!([outcome(10_000), outcome(10_001)], [None, Some(Fault::DepthLimit)]);
}

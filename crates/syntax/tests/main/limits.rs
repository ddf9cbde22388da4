use faultline_syntax::Dialect::{self, C, Java};
use faultline_syntax::{MAX_NESTING, MAX_SOURCE_BYTES, parse};

use crate::clean;

#[track_caller]
fn refused(dialect: Dialect, source: &str, limit: &str) {
    let errors = parse(source, dialect).1;
    assert!(matches!(&errors[..], [only] if only.message.contains(limit)), "{errors:#?}");
}

fn nest(before: &str, open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("void f() {{ {before} {}{inner}{}; }}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting_is_allowed_up_to_its_limit() {
    for (before, open, inner, close) in [
        ("x =", "(", "1", ")"),
        ("x =", "(1 + ", "1", ")"),
        ("x =", "g(", "1", ")"),
        ("x =", "a[", "1", "]"),
        ("int a[] =", "{", "1", "}"),
        ("", "{", "x = 1;", "}"),
        ("", "if (x) {", "x = 1;", "}"),
        ("", "while (x) ", "x = 1", ""),
        ("", "for (;;) {", "x = 1;", "}"),
        ("", "switch (x) { case 1: ", "x = 1;", "}"),
    ] {
        for dialect in [Java, C] {
            clean(&nest(before, open, inner, close, MAX_NESTING), dialect);
            refused(dialect, &nest(before, open, inner, close, MAX_NESTING + 1), "limit of 256");
        }
    }
}

#[test]
fn no_chain_makes_a_tree_too_deep() {
    for (open, close) in [("", "+1"), ("!", ""), ("(int)", ""), ("x=", ""), ("a?b:", ""), ("", "[0]"), ("", "->p")] {
        clean(&nest("x =", open, "a", close, 280), C);
        refused(C, &nest("x =", open, "a", close, 5000), "limit of 600");
    }
    refused(C, &nest("x =", "(", "a", &format!("{})", "+1".repeat(100)), 100), "limit of 600");
    refused(C, &nest("int", "*", "a", "", 100), "limit of 32");
    let structs: String = (0..100).map(|n| format!("struct s{} {{ struct s{n} a; }};", n + 1)).collect();
    refused(C, &format!("struct s0 {{ int a; }}; {structs}"), "limit of 32");
}

#[test]
fn flat_code_may_be_long() {
    clean(&nest("x =", "a && b || ", "c", "", 5000), Java);
    clean(&nest("", "if (x) y = 1; else ", "y = 2", "", 5000), Java);
    clean(&nest("", "x++, ", "y", "", 5000), C);
}

#[test]
fn what_doubles_at_each_step_is_cut_short() {
    let doubling = |line: fn(usize, usize) -> String| (0..40).map(|n| line(n + 1, n)).collect::<String>();
    refused(C, &(doubling(|n, m| format!("#define A{n} A{m} A{m}\n")) + "A40"), "1 million tokens");
    let typedefs = doubling(|n, m| format!("typedef int T{n}[sizeof(T{m}) + sizeof(T{m})];"));
    refused(C, &format!("typedef int T0; {typedefs}"), "1 million tokens");
    refused(C, &nest("/*@ assert", "0 < (", "x", ") < 1", 40).replace("; }", "; */ }"), "1 million tokens");
}

#[test]
fn the_source_has_a_limit() {
    let source = format!("/*{}*/", " ".repeat(MAX_SOURCE_BYTES - 4));
    clean(&source, Java);
    refused(Java, &(source + " "), "1 MiB");
}

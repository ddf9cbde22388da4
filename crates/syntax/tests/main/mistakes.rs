use faultline_syntax::Dialect::{self, C, Java};
use faultline_syntax::{Diagnostic, LineIndex, parse};

/// The one error in `source`, which must say `message`.
#[track_caller]
fn only_error(dialect: Dialect, source: &str, message: &str) -> Diagnostic {
    let mut errors: Vec<_> = parse(source, dialect).1.into_iter().filter(Diagnostic::is_error).collect();
    assert!(errors.len() == 1 && errors[0].message.contains(message), "{source}\n{errors:#?}");
    errors.remove(0)
}

#[track_caller]
fn cured(dialect: Dialect, source: &str, message: &str, expected: &str) {
    assert_eq!(only_error(dialect, source, message).fix.expect(source).apply(source), expected);
    crate::clean(expected, dialect);
}

fn in_function(statements: &str) -> String {
    format!("void f() {{\n{statements}\n}}")
}

#[test]
fn slips_have_a_cure() {
    for (wrong, message, right) in [
        ("x = 1\ny = 2;", "`;` is missing after `1`", "x = 1;\ny = 2;"),
        ("int x = 1 // one", "`;` is missing", "int x = 1; // one"),
        ("x = 1:\ny = 2;", "ends with `;`", "x = 1;\ny = 2;"),
        ("if (x > 0 {\ny = 1;\n}", "`)` is missing after `0`", "if (x > 0) {\ny = 1;\n}"),
        ("x = a[1;", "`]` is missing", "x = a[1];"),
        ("x = (1));", "`)` closes nothing", "x = (1);"),
        ("if (a) {} elif (b) {} else {}", "`elif` is not a keyword", "if (a) {} else if (b) {} else {}"),
        ("if (a) {} else (b) {}", "`else` takes no condition", "if (a) {} else if (b) {}"),
        ("if (a) then {}", "no `then`", "if (a)  {}"),
        ("whlie (a) {}", "`whlie`", "while (a) {}"),
        ("retrun x;", "`retrun`", "return x;"),
        ("Return 0;", "`Return`", "return 0;"),
        ("if (a =< b) {}", "`=<` is not an operator", "if (a <= b) {}"),
        ("if (a and b) {}", "`and` is not an operator", "if (a && b) {}"),
        ("//@ asert x;", "No clause", "//@ assert x;"),
        ("//@ assert x = 1;", "cannot change", "//@ assert x == 1;"),
        ("//@ assert \\reslut;", "not supported", "//@ assert \\result;"),
        (
            "x =\u{A0}a – g(“it’s”, ‘c’, \"b”); // “as is”",
            "no-break spaces and long dashes and curly quotes",
            "x = a - g(\"it’s\", 'c', \"b\"); // “as is”",
        ),
    ] {
        for dialect in [Java, C] {
            cured(dialect, &in_function(wrong), message, &in_function(right));
        }
    }
    cured(Java, "bool f() {}", "`bool`", "boolean f() {}");
    cured(C, "int f();\n{}", "cuts the function off", "int f()\n{}");
    cured(C, "struct p { int x; }\nint f() {}", "`;` is missing after `}`", "struct p { int x; };\nint f() {}");
    cured(C, "1 int f() {\n2 }\n", "line number", " int f() {\n }\n");
    cured(C, "```c\nint f() {}\n```\n", "code fence", "\nint f() {}\n\n");
}

#[test]
fn the_indentation_shows_where_a_brace_is_astray() {
    let right = "int f() {\n    if (a) {\n        x = 1; // one\n    }\n    return x;\n}\nint g() {\n}\n";
    cured(C, &right.replace("\n    }", ""), "`{` is never closed", right);
    cured(C, &right.replace("x;\n}", "x;"), "`{` is never closed", right);
    cured(C, &right.replace("(a) {", "(a)"), "`{` is missing after `)`", right);
    cured(C, &format!("{right}}}"), "`}` closes nothing", right);
}

#[test]
fn mistakes_are_named() {
    for (dialect, statements, message) in [
        (Java, "if (a); { x = 1; } else { x = 2; }", "This `else` has no `if`"),
        (Java, "if x > 0 { }", "needs parentheses"),
        (Java, "if (a) && (b) { }", "one more pair"),
        (Java, "for (int i = 0, i < n, i++) { }", "three parts"),
        (Java, "g(\"abc);", "string is never closed"),
        (Java, "/* note", "comment is never closed"),
        (Java, "x = 'ab';", "double quotes"),
        (Java, "x = 3000000000;", "too large for an `int`"),
        (Java, "x = 09;", "octal"),
        (Java, "int a[5];", "length of an array"),
        (Java, "int new = 1;", "reserved word"),
        (Java, "x = 2(y);", "operator is missing"),
        (Java, "x = \\result;", "only in a contract"),
        (Java, "//@ requires x;", "just before the function"),
        (Java, "//@ loop_invariant x;\nx = 1;", "just before its loop"),
        (Java, "x = 1 € 2;", "U+20AC"),
        (C, "int[] a;", "brackets come after"),
        (C, "x = 1 >>> 2;", "C has no `>>>`"),
        (C, "struct s { struct s inner; };", "not complete"),
        (C, "#define F(a, b) a\nF(1);", "takes 2 arguments, and is given 1"),
        (C, "#if 1", "no `#endif`"),
    ] {
        only_error(dialect, &in_function(statements), message);
    }
    only_error(Java, "int f(int a, b) {}", "`b` has no type");
    only_error(Java, "class A { x = 1; }", "outside any method");
    only_error(C, "int x;\0", "not plain text");
}

#[test]
fn unsupported_constructs_are_named() {
    for (dialect, source, name) in [
        (Java, "void f() { synchronized (this) { } }", "Java threads"),
        (C, "/*@ ghost int g(void) { return 1; } */", "Ghost functions"),
        (C, "#include <iostream>", "C++"),
    ] {
        only_error(dialect, source, name);
    }
}

#[test]
fn parsing_goes_on_after_an_error() {
    let source = "int f() {\n x = ;\n for (;; +) { a; }\n y = 1\n}\nint g( {\n}\nint h() {\n return );\n}";
    let lines = LineIndex::new(source);
    let found: Vec<_> = parse(source, C).1.iter().map(|error| lines.line(error.span.start)).collect();
    assert_eq!(found, [2, 3, 4, 6, 9]);
}

#[test]
fn a_contract_that_is_not_read_gets_a_warning() {
    for source in
        ["// @ requires x;\nvoid f() {}", "/** Adds.\n * @ensures x\n */ void f() {}", "//@ fix this\nvoid f() {}"]
    {
        assert!(matches!(&parse(source, Java).1[..], [only] if !only.is_error()), "{source}");
    }
}

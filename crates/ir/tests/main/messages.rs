//! Each mistake gets one message, at the right place.

use faultline_ir::Dialect::{self, C, Java};
use faultline_ir::compile;

/// Each row is the body of a function, the text that is pointed at, and part of what is said.
#[track_caller]
fn check(dialect: Dialect, are_errors: bool, rows: &[(&str, &str, &str)]) {
    let mut wrong = Vec::new();
    for &(body, place, words) in rows {
        let source = format!("int twice(int x) {{ return 2 * x; }}\nint f(int count, int a[]) {{ {body}\nreturn 0; }}");
        let compiled = compile(&source, dialect);
        let said = compiled
            .diagnostics
            .iter()
            .map(|it| (it.span.text(&source), format!("{} {}", it.message, it.help.as_deref().unwrap_or_default())));
        let said: Vec<_> = said.collect();
        if !matches!(&said[..], [(at, text)] if *at == place && text.contains(words))
            || compiled.program.is_none() != are_errors
        {
            wrong.push(format!("{body}: {said:?}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn errors_in_both_dialects() {
    for dialect in [C, Java] {
        let rows = [
            ("cuont = 1;", "cuont", "Did you mean `count`?"),
            ("twise(1);", "twise", "Did you mean `twice`?"),
            ("twice(1, 2);", "twice(1, 2)", "takes 1 argument, but is given 2"),
            ("count[0] = 1;", "count", "An array"),
            ("count + 1 = 2;", "count + 1", "A variable is needed"),
            ("break;", "break;", "inside a loop"),
            ("int b; long b;", "b", "with another type"),
            ("switch (count) { case 2: case 1 + 1: }", "1 + 1", "already has a case for 2"),
            ("switch (count) { case count: }", "count", "A constant is needed"),
            ("//@ assert \\result > 0;", "\\result", "only in `ensures`"),
            ("//@ assert (\\forall int k; k >= 0 ==> a[k] > 0);", "k", "no upper bound"),
        ];
        check(dialect, true, &rows);
    }
}

#[test]
fn errors_in_java() {
    let rows = [
        ("if (count) {}", "count", "must be `boolean`"),
        ("if (count = 1) {}", "count = 1", "write `==`"),
        ("count = 1.5;", "1.5", "cast it: `(int)`"),
        ("byte b = 200;", "200", "`byte` is needed"),
        ("count = true + 1;", "true + 1", "`+` cannot combine `boolean` and `int`"),
        ("count = a.length();", "length", "without parentheses"),
        ("count = a.lenght;", "lenght", "Did you mean `length`?"),
        ("String s = 1;", "1", "`String` is needed"),
        ("Math.sqr(2);", "sqr", "`sqrt`"),
        ("final int k = 1; k++;", "k", "is `final`"),
    ];
    check(Java, true, &rows);
    // javac accepts a bad format, and the run throws.
    check(Java, false, &[("System.out.printf(\"%d\", 1.5);", "1.5", "`%d` cannot print this `double`")]);
}

#[test]
fn errors_in_c() {
    let rows = [
        ("a = alloca(4);", "alloca(4)", "`alloca`"),
        ("count = (count)(2);", "count", "not a function"),
        ("char c; sscanf(\"ab\", \"%[a-z]\", &c);", "&c", "room for only one"),
        ("double d; a = &d;", "d", "`int *` is needed"),
        ("system(\"ls\");", "system(\"ls\")", "`system`"),
        ("twice = 0;", "twice = 0", "cannot be assigned"),
        ("goto away;", "away", "no label `away`"),
        ("count = 1.5 % 2;", "1.5 % 2", "integers only"),
        ("int b[2]; b = a;", "b = a", "as a whole"),
        ("struct p { int size; } v; v.sise = 1;", "sise", "Did you mean `size`?"),
        ("struct p { int size; } *v; v.size = 1;", "size", "write `->size`"),
        ("char *c = (char *) a;", "(char *) a", "using `int *` as `char *`"),
        ("static int s = count;", "count", "starts with a constant"),
    ];
    check(C, true, &rows);
}

#[test]
fn warnings_leave_a_program_that_runs() {
    let rows = [
        ("int b; int b;", "b", "declared twice"),
        ("if (count = 1) {}", "count = 1", "write `==`"),
        ("if (count > 1); { count++; }", ";", "whole body of the `if`"),
        ("while (count-- > 1); { count++; }", ";", "whole body of the loop"),
        ("count == 1;", "count == 1", "changes nothing"),
        ("if (0 < count < 9) {}", "0 < count < 9", "To test both"),
        ("printf(\"%d\");", "\"%d\"", "is given none"),
        ("printf(\"%d\", 1, 2);", "2", "not printed"),
        ("printf(\"%ld\", count);", "count", "needs a `long`"),
        ("scanf(\"%d\", count);", "count", "needs the address"),
        ("double d; scanf(\"%f\", &d);", "&d", "`%f` reads `float`, but this is `double`"),
        ("int b[1] = {1, 2};", "2", "more values"),
        ("if (count) return;", "return;", "needs a value"),
    ];
    check(C, false, &rows);
}

#[test]
fn a_change_that_a_parameter_forbids_gets_a_warning() {
    let warned = |dialect, parameter: &str, body: &str| {
        let types = if dialect == C { "struct node { int x; struct node *next; }; typedef int *ints;" } else { "" };
        let compiled = compile(&format!("{types} void f({parameter}) {{ {body}; }}"), dialect);
        assert!(compiled.program.is_some(), "{:?}", compiled.diagnostics);
        compiled.diagnostics.iter().any(|it| it.message.contains("a compiler refuses this change"))
    };
    let rows = [
        (C, "const int n", "n++", None),
        (C, "const int *p", "*p = 1", Some("p++")),
        (C, "const char *p", "*p++ = 1", Some("*(char *) p = 1")),
        (C, "const int *p, int *q", "*(p + 1) = 1", Some("*(q + *p) = 1")),
        (C, "const int *p, int *q, int i", "*(i + 1 + p) = 1", Some("*(p[0] + q) = 1")),
        (C, "const int *p, const int *r, int *q", "*(p - 1) = 1", Some("*(p - r + q) = 1")),
        (C, "const int a[]", "a[0] += 1", Some("a++")),
        (C, "const int a[][2]", "a[0][1] = 1", Some("a++")),
        (C, "int *const p", "p++", Some("*p = 1")),
        (C, "const ints p", "p++", Some("p[0] = 1")),
        (C, "const struct node *p", "p->x = 1", Some("p->next->x = 1")),
        (C, "const struct node s", "s.x = 1", Some("s.next->x = 1")),
        (Java, "final int[] a", "a = null", Some("a[0] = 1")),
    ];
    for (dialect, parameter, forbidden, allowed) in rows {
        assert!(warned(dialect, parameter, forbidden), "{parameter}: {forbidden}");
        assert!(!allowed.is_some_and(|allowed| warned(dialect, parameter, allowed)), "{parameter}: {allowed:?}");
    }
    assert!(!warned(C, "const char **words", "words[0] = 0"));
}

#[test]
fn a_missing_return_is_noticed_unless_a_loop_never_ends() {
    let warnings = |source| compile(source, Java).diagnostics.len();
    assert_eq!(warnings("int f(int x) { if (x > 0) return 1; }"), 1);
    assert_eq!(warnings("int f(int x) { while (true) if (x++ > 0) return 1; }"), 0);
}

#[test]
fn a_header_may_declare_what_is_never_used() {
    let source = "extern struct _IO_FILE *stdin; extern union u { int a; } shared; void qsort(int (*less)(int));
                  static int __swap(int x) { return __builtin_bswap32(x); } int main() { return 0; }";
    assert_eq!(compile(source, C).diagnostics, []);
}

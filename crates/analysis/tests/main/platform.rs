//! Where gcc and Java trap or decide something, and what is said where Faultline differs from them.

use crate::support::*;
use faultline_api::*;

fn failure(request: Request) -> String {
    runs(request).remove(0).failure.expect("it passes").message
}

fn output(request: Request) -> String {
    let run = runs(request).remove(0);
    assert_eq!(run.failure, None);
    run.stdout
}

fn warnings(request: Request) -> String {
    let report = analyse(&Request { technique: Technique::Run, ..request });
    report.warnings.into_iter().map(|warning| warning.message).collect()
}

fn check(request: Request) -> CheckReport {
    let Findings::Check(checked) = analyse(&Request { technique: Technique::Check, ..request }).findings else {
        panic!("not a check")
    };
    *checked
}

fn caveats(source: &str) -> Vec<CaveatKind> {
    check(c(source)).caveats.iter().map(|caveat| caveat.kind).collect()
}

#[test]
fn the_least_integer_over_minus_one_crashes_in_c_only() {
    let source = "/*@ requires b != 0; */\nint rem(int a, int b) { return a % b; }";
    let input = "a = -2147483648, b = -1";
    assert_eq!(
        failure(given(c(source), input)),
        "line 2 divides the least integer by -1 in a % b, which crashes on x86"
    );
    assert_eq!(check(c(source)).input.unwrap().to_string(), input);
    assert_eq!(check(java(source)).verdict, Verdict::Holds);
}

#[test]
fn a_correction_may_not_lead_to_a_trap() {
    let source = "//@ ensures \\result == 0;\nint f(int a) {\n int b = -1;\n return a % b;\n}";
    assert_eq!(table(&locate(&given(c(source), "a = -2147483648"))), ["{}: {3}"]);
    let source = "void f() {\n int code = -1;\n System.out.printf(\"%c\", code);\n}";
    assert_eq!(table(&locate(&java(source))), ["{}: {2}"]);
}

#[test]
fn literals_and_constants_cannot_be_written() {
    for body in [
        r#"char *s = "abc"; s[0] = 'x';"#,
        r#"scanf("%s", "abc");"#,
        "static const int k = 1; int *s = (int *) &k; *s = 2;",
    ] {
        let request = Request { stdin: "x".into(), ..c(&format!("int main(void) {{ {body} }}")) };
        assert!(failure(request).ends_with("a string literal or a `const`, which cannot change"), "{body}");
    }
    let rare = r#"void f(int n) { char own[2], *s = n == 70001 * 3 - n * 2 ? "a" : own; *s = 0; }"#;
    assert_eq!(check(c(rare)).input.unwrap().to_string(), "n = 70001");
}

#[test]
fn an_enum_without_negative_constants_is_unsigned() {
    let source = r#"enum day { MON }; int main(void) { enum day d = MON; d--; printf("%d %d", d < 0, MON - 1 < 0); }"#;
    assert_eq!(output(c(source)), "0 1");
}

#[test]
fn ndebug_turns_off_assert_and_not_contracts() {
    let off = "#define NDEBUG\n#include <assert.h>\n";
    let main = r#"int main(void) { int x = 0; assert(++x > 5); printf("%d", x); }"#;
    assert_eq!(output(c(&format!("{off}{main}"))), "0");
    assert!(warnings(c(&format!("{off}{main}"))).contains("turns `assert` off"));
    for source in [
        format!("#include <assert.h>\n#define NDEBUG\n{main}"),
        format!("{off}#undef NDEBUG\n#include <assert.h>\n{main}"),
        format!("{off}int main(void) {{\n//@ assert (1 > 2);\n}}"),
    ] {
        assert_eq!(runs(c(&source))[0].failure.as_ref().unwrap().kind, FailureKind::Assertion, "{source}");
    }
}

#[test]
fn a_macro_is_defined_once_its_header_is_included() {
    let probe = "int main(void) {\n#ifdef EOF\nputchar('e');\n#endif\n#if true\nputchar('t');\n#endif\n}";
    assert_eq!(output(c(probe)), "");
    assert_eq!(output(c(&format!("#include <stdio.h>\n#include <stdbool.h>\n{probe}"))), "et");
    assert_eq!(output(c(&format!("#include <stdio.h>\n#undef EOF\n{probe}"))), "");
    assert!(refusal(&c("#include <math.h>\n#if M_PI > 3\n#endif")).contains("cannot compute with `M_PI`"));
}

#[test]
fn main_has_its_name_and_no_arguments() {
    let source = r#"int main(int argc, char **argv, char **env) {
        int *count = &argc;
        argv[0][0] = '.';
        printf("%d %s %d %d", *count, argv[0], argv[1] == NULL, *env == NULL);
    }"#;
    assert_eq!(output(c(source)), "1 ./a.out 1 1");
}

#[test]
fn a_verdict_names_the_command_line_and_the_widths_that_it_rests_on() {
    assert_eq!(caveats("int main(int argc, char **argv) { assert(argc == 1); }"), [CaveatKind::CommandLine]);
    for body in [
        "long x = 1; assert(x << 40);",
        "assert(1L << 40);",
        "assert(LONG_MAX > INT_MAX);",
        "assert(sizeof(int *) == 8);",
    ] {
        assert_eq!(caveats(&format!("int main(void) {{ {body} }}")), [CaveatKind::Platform], "{body}");
    }
    let portable = "long unused(long); int main(int argc, char **argv) { long long x = 1LL; assert(x << 40); }";
    assert_eq!(caveats(portable), []);
}

#[test]
fn a_verdict_says_that_it_rests_on_a_missing_result_being_zero() {
    let program = |body| format!("int rest(int n) {{ {body} }} int main(void) {{ assert(rest(5) == 0); }}");
    assert_eq!(caveats(&program("if (n != 5) return 0;")), [CaveatKind::Platform]);
    assert_eq!(caveats("int unused(int n) { if (n) return 0; } int main(void) { assert(1); }"), []);
    assert_eq!(caveats(&program("while (1) if (n-- == 0) return 0;")), []);
}

#[test]
fn a_variable_format_is_a_format() {
    assert_eq!(output(c(r#"int main(void) { char s[] = "5%%"; printf(s); fputs(s, stdout); }"#)), "5%5%%");
    let stray = r#"int main(void) { char s[] = "5%d"; printf(s); }"#;
    assert_eq!(failure(c(stray)), "line 1 uses s as a format, and its % has no value to print");
}

#[test]
fn formats_that_java_throws_on_get_a_warning_and_throw() {
    for format in ["%.2d", "%-d", "%0d", "%#d", "%+x", "%,x", "%05s", "%--5d", "%+ d", "%-05d", "%.f", "%5n", "%i", "%"]
    {
        let request = java(&format!("void f() {{ System.out.printf(\"{format}\", 5); }}"));
        assert!(failure(request.clone()).contains("Exception"), "{format}");
        let message = warnings(request);
        assert!(message.starts_with(&format!("Java throws an exception on `{format}`")), "{message}");
    }
}

#[test]
fn arguments_that_are_not_printed_still_crash() {
    for call in ["System.err.println(1 / z)", "System.out.printf(\"a\", 1 / z)", "System.exit(1 / z)"] {
        assert_eq!(failure(java(&format!("void f() {{ int z = 0; {call}; }}"))), "line 1 divides by z, which is 0");
    }
    for call in ["fprintf(stderr, \"%d\", 1 / z)", "printf(\"a\", 1 / z)", "exit(1 / z)"] {
        assert_eq!(failure(c(&format!("void f() {{ int z = 0; {call}; }}"))), "line 1 divides by z, which is 0");
    }
}

#[test]
fn a_closed_scanner_throws() {
    let with = |body: &str| java(&format!("void f(int n) {{ Scanner s = new Scanner(System.in); {body} }}"));
    let reading = |body| Request { stdin: "1 2".into(), ..given(with(body), "n = 0") };
    assert_eq!(
        failure(reading("s.nextInt(); s.close(); s.hasNextInt();")),
        "line 1 uses a Scanner after it was closed"
    );
    assert_eq!(output(reading("System.out.print(s.nextInt()); s.close(); s.close();")), "1");
    let late = check(with("for (int i = 0; i < n; i++) if (i == 70000) s.close(); if (n > 80000) s.hasNext();"));
    assert_ne!(late.verdict, Verdict::Holds);
}

#[test]
fn constants_are_set_first_and_a_class_before_its_users() {
    let source = "class Statics {
        int own = size * 2;
        static int limit = Config.MAX * 2, size = Config.count + 1;
        void show() { System.out.print(limit + \" \" + own); }
    }
    class Config { static int count = 4; static final int MAX = 10; }";
    assert_eq!(output(java(source)), "20 10");
}

#[test]
fn what_stays_different_gets_a_warning() {
    let scanner = "int read() { return new Scanner(System.in).nextInt(); }";
    let main = "class A { static int n; static void f() { n = 1; } }";
    for (request, words) in [
        (java(&format!("{scanner} void f() {{ read(); read(); }}")), "more than one `Scanner`"),
        (java(&format!("{scanner} void f() {{ while (true) read(); }}")), "more than one `Scanner`"),
        (java("static Scanner s; void f() { s.hasNext(); }"), "never made"),
        (java(&format!("{main} class B {{ static int copy = A.n; }}")), "when its class is first used"),
        (c("int a = 1, b = a; int main(void) {}"), "C needs a constant here"),
        (c("int main(void) { return 1 << 33; }"), "count from 0 to 31"),
        (c("int main(void) { return 1e20; }"), "does not fit in `int`"),
        (c("struct __attribute__((packed)) s { int i; }; int main(void) {}"), "attribute `packed`"),
        (c("#ifdef __GLIBC__\n#endif\nint main(void) {}"), "counts as undefined"),
        (c("_Static_assert(0, \"no\"); int main(void) {}"), "static assertion"),
    ] {
        assert!(warnings(request).contains(words), "{words}");
    }
    assert_eq!(warnings(java(&format!("{scanner} void f() {{ read(); }}"))), "");
    assert_eq!(warnings(c("const double a = 1; double b = a; char *s = \"a\"; double *p = &b; int main(void) {}")), "");
}

#[test]
fn a_run_past_the_step_limit_says_what_is_known_of_its_end() {
    let counting = |steps| Request { steps, ..c("int main(void) {\n int i = 0; while (i < 2600000) i++; }") };
    let stopped = "the loop on line 2 is still running after the limit of";
    assert_eq!(
        failure(counting(None)),
        format!("{stopped} 5 million steps, though the run would end after 5200004 steps")
    );
    assert_eq!(output(counting(Some(5_200_004))), "");
    assert_eq!(
        failure(counting(Some(1000))),
        format!("{stopped} 1000 steps, and it is not known whether it would end")
    );
    let cycling = c("int main(void) {\n int i = 0; while (i < 9) i = (i + 1) % 7; }");
    let never = "and never ends, as it comes back to the same state";
    assert_eq!(failure(Request { steps: Some(1000), ..cycling }), format!("{stopped} 1000 steps, {never}"));
    assert_eq!(refusal(&counting(Some(0))), "The limit on steps must be from 1 to 25000000.");
}

#[test]
fn a_loop_that_changes_only_memory_or_the_input_does_not_repeat() {
    for body in ["while (g < 9000) g++;", "while (getchar() != EOF);"] {
        let request = Request { stdin: "a".repeat(9000), ..c(&format!("int g; int main(void) {{ {body} }}")) };
        assert!(failure(Request { steps: Some(100), ..request }).contains("would end after"), "{body}");
    }
}

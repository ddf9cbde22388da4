use crate::support::*;
use faultline_api::*;

pub(crate) fn repairs(request: Request) -> Vec<Repair> {
    let report = analyse(&Request { technique: Technique::Repair, ..request });
    let Findings::Repair(report) = report.findings else { panic!("not repairs") };
    report.repairs
}

/// A C program that reads `a` and `b`, with tests of what it prints.
pub(crate) fn printing(body: &str, tests: &[(&str, &str)]) -> Request {
    let tests: Vec<_> =
        tests.iter().map(|(stdin, stdout)| serde_json::json!({"stdin": stdin, "expect": {"stdout": stdout}})).collect();
    let source = format!("int main() {{\n  int a, b; scanf(\"%d %d\", &a, &b);\n{body}\n}}");
    tested(c(&source), &serde_json::to_string(&tests).unwrap())
}

/// A function of `a` and `b`, with a test for each pair of them.
pub(crate) fn on_a_grid(source: &str, values: &[i32], right: fn(i32, i32) -> i32) -> Request {
    let pairs = values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b)));
    let tests: Vec<_> =
        pairs.map(|(a, b)| serde_json::json!({"input": {"a": a, "b": b}, "expect": {"result": right(a, b)}})).collect();
    tested(c(source), &serde_json::to_string(&tests).unwrap())
}

/// The changed lines of the smallest repair, which must pass the tests.
fn mended(request: Request) -> Vec<String> {
    let repair = repairs(request.clone()).into_iter().next().expect("a repair");
    assert!(runs(Request { source: repair.source, ..request }).iter().all(|run| run.passed));
    repair
        .changes
        .into_iter()
        .map(|change| change.after.map_or("removed".to_owned(), |after| after.trim().to_owned()))
        .collect()
}

#[test]
fn every_repair_of_abs_minus_is_proved() {
    let found = repairs(example("AbsMinus.java"));
    assert!(found.iter().any(|repair| repair.source.contains("k = k + 1")), "{found:#?}");
    for repair in found {
        assert!(repair.checked.contains("meets the contract"), "{}", repair.checked);
        let Findings::Check(check) = analyse(&Request { technique: Technique::Check, ..java(&repair.source) }).findings
        else {
            panic!()
        };
        assert_eq!(check.verdict, Verdict::Holds);
    }
}

#[test]
fn a_repair_of_a_quadratic_sum_is_checked_to_the_last_bound() {
    let checked = &repairs(example("Sum.java"))[0].checked;
    assert!(checked.contains("at most 32 times"), "{checked}");
}

#[test]
fn an_edit_that_passes_the_tests_and_breaks_the_contract_is_no_repair() {
    let source = "//@ requires 0 <= a && a < 99;\n//@ ensures \\result == a + a;\nint f(int a) { return a - a; }";
    let found = repairs(tested(c(source), r#"[{"input": {"a": 2}}]"#));
    assert!(found[0].source.contains("return a + a"));
    assert!(found.iter().all(|repair| !repair.source.contains("a * a")));
}

#[test]
fn prompts_go_and_text_and_formats_follow_the_tests() {
    let body = "printf(\"Give 2 numbers:\\n\");\nprintf(\"%d-%d is %f\", a, b, a / 2.0);";
    let request = printing(body, &[("1 20", "01:20 0.50\n"), ("12 3", "12:03 6.00\n")]);
    assert_eq!(mended(request), ["removed", r#"printf("%02d:%02d %.2f\n", a, b, a / 2.0);"#]);
}

#[test]
fn java_keeps_its_way_of_printing() {
    let source = "class A { static void f(int a) {\nSystem.out.print(\"Twice \" + a + \" is \" + 2 * a);\n} }";
    let tests = r#"[{"input": {"a": 1}, "expect": {"stdout": "double: 2\n"}}, {"input": {"a": 4}, "expect": {"stdout": "double: 8\n"}}]"#;
    assert_eq!(mended(tested(java(source), tests)), [r#"System.out.println("double: " + 2 * a);"#]);
}

#[test]
fn text_and_code_are_mended_together() {
    let body = "int most = a;\nif (b < most) most = b;\nprintf(\"Most: %d\", most);";
    let request = printing(body, &[("1 2", "2\n"), ("5 3", "5\n"), ("4 4", "4\n")]);
    assert_eq!(mended(request), ["if (b > most) most = b;", r#"printf("%d\n", most);"#]);
}

#[test]
fn answers_are_never_written_into_the_program() {
    assert_eq!(repairs(printing("printf(\"%d\\n\", a + b);", &[("1 2", "4711\n")])), []);
    assert_eq!(repairs(printing("printf(\"none\\n\");", &[("1 2", "17\n"), ("3 4", "17\n")])), []);
    let chooses = "if (a < b) printf(\"yes\\n\");\nelse printf(\"no\\n\");";
    for repair in repairs(printing(chooses, &[("1 2", "no\n")])) {
        assert!(repair.source.contains("yes") && repair.source.contains("no"), "{}", repair.source);
    }
    assert_eq!(repairs(on_a_grid("int f(int a, int b) { return 7; }", &[3], |_, _| 4711)), []);
}

#[test]
fn a_variable_that_is_zero_only_by_luck_gets_a_value() {
    let request = printing("int sum;\nsum += a + b;\nprintf(\"%d\\n\", sum);", &[("1 2", "3\n")]);
    assert_eq!(mended(request), ["int sum = 0;"]);
}

#[test]
fn the_solver_chooses_a_constant() {
    let request = on_a_grid("int f(int a, int b) {\nreturn a * 1440 + b;\n}", &[0, 1, 5], |a, b| a * 3600 + b);
    assert_eq!(mended(request), ["return a * 3600 + b;"]);
}

#[test]
fn a_constant_is_not_fitted_to_the_tests() {
    let largest = Request { tests: example("Largest.tests.json").source, ..example("Largest.c") };
    assert_eq!(mended(largest), ["int highest = INT_MIN;"]);
    let source = "int f(int a, int b) { int r = 0;\nif (a > 8) r = 5;\nreturn r; }";
    assert_eq!(repairs(on_a_grid(source, &[1, 9], |a, _| if a > 8 { 4711 } else { 0 })), []);
}

#[test]
fn a_missing_clause_is_found() {
    let source = "#define LIMIT 3\nint f(int a, int b) {\nif (a > 0) return 1;\nreturn 0;\n}";
    let request = on_a_grid(source, &[0, 1, 2, 3, 4], |a, b| i32::from(a > 0 && b < 3));
    assert_eq!(mended(request), ["if (a > 0 && b < LIMIT) return 1;"]);
}

#[test]
fn two_faults_get_two_edits() {
    let source = "int f(int a, int b) {\nif (a < 0) return a - b;\nreturn a + b;\n}";
    let request = on_a_grid(source, &[-3, -2, 2, 5], |a, b| if a < 0 { b - a } else { a * b });
    assert_eq!(mended(request), ["if (a < 0) return b - a;", "return a * b;"]);
}

#[test]
fn a_loop_that_never_ends_is_mended() {
    let source = "int f(int a, int b) { int n = 0;\nwhile (a > 0) { a++; n += b; }\nreturn n; }";
    assert_eq!(mended(on_a_grid(source, &[0, 3], |a, b| a * b)), ["while (a > 0) { a--; n += b; }"]);
}

#[test]
fn a_right_program_needs_none() {
    assert_eq!(repairs(on_a_grid("int f(int a, int b) { return a + b; }", &[0, 3], |a, b| a + b)), []);
}

#[test]
fn a_repair_breaks_no_other_contract() {
    let source = "int K = 5;\n/*@ ensures \\result == 5; */\nint five(void) { return K; }
        /*@ ensures \\result == 6; */\nint six(void) { return K; }";
    let Findings::Repair(report) = analyse(&Request { technique: Technique::Repair, ..c(source) }).findings else {
        panic!("no repairs")
    };
    assert!(!report.repairs.is_empty());
    for repair in &report.repairs {
        assert_eq!(repair.lines, [5]);
    }
}

/// `limit` is wrong, and the other functions depend on it in the ways that are given.
fn around_a_wrong_limit(others: &str) -> Vec<Repair> {
    repairs(java(&format!(
        "class Limits {{\n//@ ensures \\result == x + 1;\nstatic /*@ pure @*/ int limit(int x) {{ return x - 1; }}\n{others}\n}}"
    )))
}

#[test]
fn a_function_that_runs_none_of_the_edited_code_is_not_searched_again() {
    let found = around_a_wrong_limit(
        r"//@ ensures \result == 1;
        static int one() { return 1; }
        //@ ensures \result == 3;
        static int three() { return 2; }
        //@ ensures \result > 0;
        static int positive() { return limit(5); }",
    );
    let remarks = "A short search found no failure in `positive`. The edit is in no code that `one` runs. The edit does \
                   not mend `three`, which failed before too.";
    assert!(found[0].checked.contains(remarks), "{}", found[0].checked);
}

#[test]
fn a_function_whose_contract_alone_calls_the_edited_code_is_searched_again() {
    let follows = r"//@ ensures \result <= twice();
        static int ten() { return 10; }";
    let twice = "static /*@ pure @*/ int twice() { return 2 * limit(6); }";
    assert!(!around_a_wrong_limit(&format!("{follows}\n{twice}")).is_empty());
    assert!(around_a_wrong_limit(&format!("{}\n{twice}", follows.replace("<=", "=="))).is_empty());
}

#[test]
fn a_macro_that_is_defined_inside_the_edited_function_reaches_the_others() {
    let found = repairs(c("/*@ requires 0 <= x <= 100; ensures \\result == x + 5; */
        int stepped(int x) {\n#define STEP 4\nreturn x + STEP; }
        /*@ ensures \\result == 4; */
        int step(void) { return STEP; }"));
    assert!(!found.is_empty() && found.iter().all(|repair| repair.source.contains("#define STEP 4")), "{found:#?}");
}

#[test]
fn an_edit_that_first_assigns_a_field_breaks_a_method_that_relied_on_it() {
    let source = r"class Quota {
        static int used, most = 10;
        //@ ensures most == x;
        static void allow(int x) { used = x; }
        OTHER
    }";
    let assigns_most = |other| {
        let found = repairs(java(&source.replace("OTHER", other)));
        found.iter().any(|repair| repair.source.contains("{ most = x; }"))
    };
    assert!(assigns_most("//@ ensures \\result == most;\nstatic int room() { return most; }"));
    assert!(!assigns_most("//@ ensures \\result == 10 && most == 10;\nstatic int room() { return most; }"));
}

#[test]
fn a_step_that_comes_too_early_or_too_late_is_moved() {
    for (wrong, right) in [("++b", "b++"), ("b--", "--b")] {
        let source = format!("int f(int a, int b) {{\nint c = a * {wrong};\nreturn 3 * c + b;\n}}");
        let meant: fn(i32, i32) -> i32 =
            if right == "b++" { |a, b| 3 * a * b + b + 1 } else { |a, b| 3 * a * (b - 1) + b - 1 };
        assert_eq!(mended(on_a_grid(&source, &[-2, 1, 5], meant)), [format!("int c = a * {right};")]);
    }
    let unspaced = "int f(int a, int b) {\nint c = a+b++;\nreturn c * b;\n}";
    assert_eq!(mended(on_a_grid(unspaced, &[-2, 1, 5], |a, b| (a + b + 1) * (b + 1))), ["int c = a+ ++b;"]);
}

#[test]
fn a_stray_assignment_is_removed_and_not_made_idle() {
    let summaries = |code: &str| {
        let contract = "//@ requires 0 <= n && n <= 9; ensures \\result == 7 + 2 * n;";
        let source = format!("{contract}\nint f(int n) {{ int i, sum = 7;\n{code}\nsum += 2; }} return sum; }}");
        Vec::from_iter(repairs(c(&source)).into_iter().map(|repair| repair.summary)).join(" ")
    };
    for stray in ["sum = 0;", "sum *= 0;", "sum += 1;"] {
        let found = summaries(&format!("for (i = 0; i < n; i++) {{\n{stray}"));
        assert!(found.contains(&format!("remove `{stray}`")), "{found}");
        assert!(["sum += 0", "sum -= 0", "sum *= 1"].iter().all(|idle| !found.contains(idle)), "{found}");
    }
    // Nothing removes a part of a loop's head, so there the disguise is the only cure.
    assert!(summaries("for (sum = 0, i = 0; i < n; i++) {").contains("sum += 0"));
}

#[test]
fn what_earlier_edits_did_to_another_function_is_not_held_against_later_ones() {
    let source = r"class Steps {
        static int step(int x) {
            return x + 2;
        }
        //@ requires 0 <= x && x < 50; ensures \result == x + 3;
        static int next(int x) {
            return step(x);
        }
        //@ requires 0 <= x && x < 50; ensures \result == x + 2;
        static int skip(int x) { return step(x); }
        //@ requires 0 <= x && x < 50; ensures \result == 0;
        static int broken(int x) { return next(x); }
    }";
    let found = repairs(java(source));
    assert!(found.len() > 1, "{found:#?}");
    for repair in found {
        assert_eq!(repair.lines, [7]);
        assert!(repair.checked.contains("does not mend `broken`, which failed before too"), "{}", repair.checked);
    }
}

#[test]
fn a_stray_term_is_dropped_and_not_cancelled() {
    let source = "//@ requires 0 < n < 50; ensures \\result == n;\nint f(int n) {\nreturn n - 1;\n}";
    let sources: Vec<_> = repairs(c(source)).into_iter().map(|repair| repair.source).collect();
    assert_eq!(sources, [source.replace("n - 1", "n")]);
}

#[test]
fn no_repair_assigns_a_const_parameter() {
    let source = "int f(int a, int b) {\n  int unused = 0;\n  unused = a * b + 7;\n  return a * a - b;\n}";
    let assigns_a = |source: &str| {
        let found = repairs(on_a_grid(source, &[-2, 0, 1, 3], |a, b| (a * b + 7).pow(2) - b));
        found.iter().any(|repair| repair.source.contains("  a = "))
    };
    assert!(assigns_a(source));
    assert!(!assigns_a(&source.replace("int a", "const int a")));
}

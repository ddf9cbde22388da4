//! Repairs that add or move code, or that mend one slip in several places.

use crate::repair::{on_a_grid, printing, repairs};
use crate::support::*;
use faultline_api::*;

/// Checks that a repair of `wrong` is worded so, and passes the tests. These are made by running `right`.
#[track_caller]
fn mends(language: fn(&str) -> Request, [wrong, right]: [&str; 2], inputs: &[&str], summary: &str) -> Repair {
    let test = |stdin: &&str| {
        let run = runs(Request { stdin: (*stdin).into(), ..language(right) }).remove(0);
        serde_json::json!({"stdin": stdin, "expect": {"stdout": run.stdout}})
    };
    let request = tested(language(wrong), &serde_json::to_string(&Vec::from_iter(inputs.iter().map(test))).unwrap());
    let found = repairs(request.clone());
    let summaries = Vec::from_iter(found.iter().map(|repair| &repair.summary));
    let repair =
        found.iter().find(|repair| repair.summary.contains(summary)).unwrap_or_else(|| panic!("{summaries:#?}"));
    assert!(runs(Request { source: repair.source.clone(), ..request }).iter().all(|run| run.passed));
    repair.clone()
}

/// The same, for the body of a C `main` that has read `n`. `«old|new»` marks where the two versions differ.
#[track_caller]
fn mends_c(body: &str, summary: &str) -> Repair {
    let source = format!("int main() {{\n  int n;\n  scanf(\"%d\", &n);\n{body}\n}}");
    let [wrong, right] = versions(&source);
    mends(c, [&wrong, &right], &["1", "2", "3", "4", "6", "9", "12"], summary)
}

#[track_caller]
fn mends_java(body: &str, inputs: &[&str], summary: &str) {
    let head = "import java.util.*;\nclass Main { public static void main(String[] args) {";
    let [wrong, right] = versions(&format!("{head}\nScanner in = new Scanner(System.in);\n{body}\n}} }}"));
    mends(java, [&wrong, &right], inputs, summary);
}

fn versions(marked: &str) -> [String; 2] {
    [0, 1].map(|side| {
        let pieces = marked.split(['«', '»']).enumerate();
        pieces.map(|(index, piece)| if index % 2 == 0 { piece } else { piece.split('|').nth(side).unwrap() }).collect()
    })
}

#[test]
fn a_reset_gets_a_line_of_its_own() {
    let body = "  int sum = 0;\n  for (int i = 1; i <= n; i++) {\n    «|sum = 0; »for (int j = 1; j <= i; j++) sum += j * j;\n    printf(\"%d \", sum);\n  }";
    let repair = mends_c(body, "add `sum = 0;` at the start of the loop");
    assert!(repair.source.contains("{\n    sum = 0;\n    for (int j"), "{}", repair.source);
    assert_eq!(repair.changes[0].rows(), [('+', "sum = 0;"), (' ', "for (int j = 1; j <= i; j++) sum += j * j;")]);
}

#[test]
fn an_update_a_break_and_a_line_break_are_added() {
    mends_c("int i = 0;\nwhile (i < n) {\nprintf(\"%d \", i * n);«| i++;»\n}", "add `i++;` at the end of the loop");
    let divisor = "int d = 0;\nfor (int i = 2; i <= n; i++)\nif (n % i == 0) { d = i;«| break;» }\nprintf(\"%d\", d);";
    mends_c(divisor, "add `break;` at the end of the branch");
    let rows = "for (int i = 1; i <= n; i++) {\nfor (int j = 0; j < i; j++) printf(\"%d\", j);«| printf(\"\\n\");»\n}";
    mends_c(rows, "add `printf(\"\\n\");` after the loop");
}

#[test]
fn a_statement_moves_into_or_out_of_a_loop() {
    let outside =
        "int sum = 0;\nfor (int i = 1; i <= n; i++) {\nsum += i;\n«printf(\"%d\", sum);\n}|}\nprintf(\"%d\", sum);»";
    mends_c(outside, "move `printf(\"%d\", sum);` to after the loop");
    let inside = "int sum = 0, i;\nfor (i = 1; i <= n; i++)«| {»\nsum += i;\nprintf(\"%d \", sum);«| }»";
    assert!(mends_c(inside, "into the loop before it").source.contains("{ sum += i; printf(\"%d \", sum); }"));
}

#[test]
fn a_stray_semicolon_or_else_is_dropped() {
    mends_c("if (n > 3)«;|»\nprintf(\"big\");\nprintf(\"%d\", n);", "remove `;`");
    mends_c("if (n % 2 == 0) printf(\"two\");\n«else |»if (n % 3 == 0) printf(\"three\");", "remove `else`");
}

#[test]
fn a_function_gets_its_missing_base_case() {
    let source = "int prime(int n) {\n«|if (n < 2) return 0; »for (int i = 2; i * i <= n; i++) if (n % i == 0) return 0;\nreturn 1;\n}
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\", prime(n)); }";
    let [wrong, right] = versions(source);
    mends(c, [&wrong, &right], &["0", "1", "2", "3", "4", "9", "11", "-3"], "add `if (n <= 1) return 0;`");
}

#[test]
fn an_index_is_guarded_or_wraps_around() {
    let cells = "int[] a = {in.nextInt(), in.nextInt(), in.nextInt()};\nint i = in.nextInt();\n";
    let inputs = ["5 6 7 0", "5 1 7 0", "5 6 2 1", "9 8 7 2", "1 8 7 0", "4 6 8 1"];
    let guarded = "while («|i < a.length && »a[i] > 3) i++;\nSystem.out.println(i);";
    mends_java(&format!("{cells}{guarded}"), &inputs, "`i < a.length && a[i] > 3`");
    let wrapped = "System.out.println(a[«i + 1|(i + 1) % 3»]);";
    mends_java(&format!("{cells}{wrapped}"), &inputs, "`(i + 1) % a.length`");
}

#[test]
fn a_slip_that_is_repeated_is_one_edit() {
    mends_c(
        "n *= 1000;\nprintf(\"%d \", n / «360|3600»);\nprintf(\"%d\", n % «360|3600»);",
        "change each `360` to `3600`",
    );
    mends_c("for (int i = «0; i < n|1; i <= n»; i++) printf(\"%d \", i * i + i);", "`for (int i = 1; i <= n; i++)`");
}

#[test]
fn a_literal_is_respelled_wherever_it_is_written() {
    let body = "String mark = \"«O|o»k\";\nfor (int n = in.nextInt(); n > 0; n--) System.out.print(n % 2 == 0 ? mark : \"-\");";
    mends_java(body, &["1", "2", "5"], "change `\"Ok\"` to `\"ok\"`");
    mends_java("System.«err|out».println(in.nextInt());", &["1", "2"], "`System.out`");
}

#[test]
fn a_literal_is_not_given_the_answer_that_another_has() {
    let chooses = "char *word = \"no\";\nif (a * a + 7 < b) word = \"yes\";\nputs(word);";
    for repair in repairs(printing(chooses, &[("1 2", "yes\n"), ("2 3", "yes\n")])) {
        assert!(repair.source.contains("\"no\""), "{}", repair.source);
    }
}

#[test]
fn a_call_or_a_clause_is_added_if_nothing_smaller_will_do() {
    let distance = repairs(on_a_grid("int f(int a, int b) {\nreturn a - b;\n}", &[-2, 1, 5], |a, b| (a - b).abs()));
    assert_eq!(distance[0].summary, "On line 2, change `a - b` to `abs(a - b)`. Add `#include <stdlib.h>` at the top.");
    let balanced = "int depth = 0;\nfor (char c : in.next().toCharArray()) depth += c == '(' ? 1 : -1;\nSystem.out.println(«true|depth == 0»);";
    mends_java(balanced, &["()", "(()", "(())", "(("], "`true` to `depth == 0`");
}

#[test]
fn a_test_that_is_too_long_to_run_does_not_hide_a_repair_and_is_named() {
    let source = "int f(int n) { int sum = 0;\nfor (int i = 0; i < n; i++) sum -= 2;\nreturn sum; }";
    let tests = [2, 5, 9000]
        .map(|n| serde_json::json!({"name": format!("n{n}"), "input": {"n": n}, "expect": {"result": 2 * n}}));
    let found = repairs(Request { steps: Some(5000), ..tested(c(source), &serde_json::to_string(&tests).unwrap()) });
    assert!(found[0].source.contains("sum += 2"), "{found:#?}");
    assert!(found[0].checked.starts_with("Passes 2 of 3 tests, but like the program itself does not finish “n9000”"));
}

#[test]
fn the_search_names_the_test_that_rejected_each_edit() {
    let source = "int f(int a, int b) {\nreturn a - b;\n}";
    let tests = r#"[{"name": "twos", "input": {"a": 2, "b": 2}, "expect": {"result": 4}},
        {"name": "odd", "input": {"a": 1, "b": 3}, "expect": {"result": 4}}]"#;
    let request = Request { technique: Technique::Repair, ..tested(c(source), tests) };
    let Findings::Repair(report) = analyse(&request).findings else { panic!("not repairs") };
    let outcome = |code: &str| report.attempts.iter().find(|it| it.summary.ends_with(code)).unwrap().outcome();
    assert_eq!([outcome("`a * b`."), outcome("`a + b`.")], ["It fails test “odd”.", "It is a repair."]);
    assert_eq!(report.tried as usize, report.attempts.len());
}

#[test]
fn a_greatest_value_is_remembered_and_a_division_is_guarded() {
    let position = "int most = 0, at = 0;\nfor (int i = 1; i <= n; i++)\nif (i * n % 7 > most) {\nat = i;«| most = i * n % 7;»\n}\nprintf(\"%d\", at);";
    mends_c(position, "add `most = i * n % 7;` at the end of the branch");
    mends_c("printf(\"%d\", «|n % 3 == 0 ? 0 : »(n + 50) / (n % 3));", "n % 3 == 0 ? 0 :");
}

#[test]
fn a_repair_that_leaves_a_test_endless_is_carried_on() {
    mends_c("int sum = 0;\nwhile (n «!=|>» 0) { sum «-|+»= n; n -= 2; }\nprintf(\"%d\", sum);", "`n > 0`");
}

#[test]
fn an_answer_is_not_written_into_a_literal() {
    let unwritten = "char *reversed = \"TODO\";\nputs(a == 1 ? reversed : \"none\");";
    assert_eq!(repairs(printing(unwritten, &[("1 2", "olleh\n"), ("2 2", "none\n")])), []);
    assert_eq!(repairs(printing("puts(\"0\");", &[("1 2", "7\n"), ("3 4", "7\n")])), []);
    assert_eq!(repairs(printing("printf(\"%d\", 36);", &[("1 2", "3600"), ("3 4", "3600")])), []);
}

#[test]
fn an_assertion_is_neither_dropped_nor_jumped_over() {
    let jumped = "//@ requires 0 <= n && n < 99;\nint f(int n) {\nassert(n > 1);\nreturn n;\n}";
    assert_eq!(repairs(c(jumped)), []);
    let dropped = "int f(int n) {\nint s = 0;\nif (n > 3) { s = n % 5; assert(s == 77); }\nreturn s;\n}";
    assert!(repairs(c(dropped)).iter().all(|repair| repair.source.contains("assert")));
}

#[test]
fn code_over_two_lines_and_an_if_from_a_macro_are_left_alone() {
    let tests = [("2 3", "6"), ("4 5", "20"), ("3 7", "21")];
    for repair in repairs(printing("int c = a *\nb;\nprintf(\"%d\", a);", &tests)) {
        assert!(repair.source.ends_with('}'), "{}", repair.source);
    }
    let request = printing("int s = a * b;\nNé(a > 1) s++;\nprintf(\"%d\", s);", &tests);
    assert!(!repairs(Request { source: format!("#define Né(c) if (c)\n{}", request.source), ..request }).is_empty());
}

#[test]
fn a_header_is_added_for_a_function_whose_name_ends_another() {
    let source = "#include <math.h>\nint f(int a, int b) {\ndouble unused = fabs(1.0);\nreturn a - b;\n}";
    let found = repairs(on_a_grid(source, &[-2, 1, 5], |a, b| (a - b).abs()));
    assert!(found[0].source.starts_with("#include <stdlib.h>\n"), "{}", found[0].source);
}

#[test]
fn no_edit_is_tried_that_javac_would_refuse() {
    let source = "class A { static void f(int n) {
        int s, k = 0;
        java.util.function.IntSupplier later = () -> k;
        s = 0;
        for (int i = 0; i < n; i++) { s += k * i; }
        if (n > 5) { return; }
        System.out.print(s);
    } }";
    let tests = [2, 7].map(|n| serde_json::json!({"input": {"n": n}, "expect": {"stdout": "4711"}}));
    let request = tested(java(source), &serde_json::to_string(&tests).unwrap());
    let Findings::Repair(report) = analyse(&Request { technique: Technique::Repair, ..request }).findings else {
        panic!()
    };
    assert!(report.attempts.iter().any(|it| it.summary.contains("add `")));
    for refused in [", move `s = 0;`", ", move `System.out.print(s);`", "add `k = "] {
        assert!(report.attempts.iter().all(|it| !it.summary.contains(refused)), "{refused}");
    }
}

#[test]
fn a_type_is_not_changed_so_that_a_format_no_longer_fits() {
    let halves = repairs(printing("printf(\"%.1f\", (double) (a / b));", &[("1 2", "0.5"), ("7 2", "3.5")]));
    assert!(!halves.is_empty() && halves.iter().all(|repair| repair.source.contains("int a, b;")), "{halves:#?}");
}

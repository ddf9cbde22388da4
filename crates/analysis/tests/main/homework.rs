//! A student's program with no contract, and tests as people make them.

use crate::support::*;
use faultline_api::*;

const DOUBLER: &str = "int main() {\n int n;\n scanf(\"%d\", &n);\n printf(\"%d \\n\", 2 * n);\n}";

fn passes(request: Request) -> Vec<bool> {
    runs(request).iter().map(|run| run.passed).collect()
}

fn one_test(source: &str, stdin: &str, stdout: &str) -> Request {
    tested(c(source), &serde_json::json!([{"stdin": stdin, "expect": {"stdout": stdout}}]).to_string())
}

pub(crate) fn likeliest(request: Request) -> Likeliest {
    locate(&using(request, LocateOptions::automatic()).with_likeliest()).likeliest.unwrap()
}

fn mended_lines(found: &Likeliest) -> Vec<&str> {
    found.repairs.iter().flat_map(|it| &it.changes).map(|it| it.after.as_deref().unwrap_or("").trim()).collect()
}

#[test]
fn every_usual_heading_means_the_output_of_a_program_that_prints() {
    for heading in ["stdin,expected", "input,output", "Standard input,Expected output"] {
        let tests = format!("Test case,{heading}\nright,2,4\nwrong,3,7");
        let runs = runs(tested(c(DOUBLER), &tests));
        assert_eq!(
            Vec::from_iter(runs.iter().map(|run| (&*run.name, run.passed))),
            [("right", true), ("wrong", false)]
        );
    }
}

#[test]
fn json_is_exact_until_the_user_says_otherwise() {
    let request = one_test(DOUBLER, "2", "4\n");
    assert_eq!(runs(request.clone())[0].failure.as_ref().unwrap().passes_by, Some(Comparison::Lines));
    assert_eq!(passes(Request { compare: Some(Comparison::Lines), ..request }), [true]);
    let spaced = one_test(DOUBLER, "2", "  4");
    assert_eq!(
        Comparison::ALL.map(|it| passes(Request { compare: Some(it), ..spaced.clone() })[0]),
        [false, false, true]
    );
    assert_eq!(
        passes(Request { compare: Some(Comparison::Exact), ..tested(c(DOUBLER), "stdin,stdout\n2,4") }),
        [false]
    );
}

#[test]
fn a_cell_takes_every_value_that_an_input_does() {
    let program = c("int f(char c, int age, float x) { return c == 'a' && age > 0 && x == 1.5f; }");
    assert_eq!(passes(tested(program, "c\tAge\tx\texpected\n'a'\t0x01\t1.5f\t1\n'a'\tINT_MAX\t1,5\t1")), [true, true]);
}

#[test]
fn rows_without_a_heading_fill_the_columns_that_they_are_pasted_in() {
    let request =
        tested(c("int f(char c, double x) { return c + x; }"), "first\t'a'\t2,5\t99\r\nsecond\t'b'\t1\t99\r\n");
    let columns = vec![Column::Input("c".into()), Column::Input("x".into()), Column::Result];
    let Ok(Answer::Tests(tests)) = faultline_analysis::answer(&request, &Query::Rows(columns), &HOST) else { panic!() };
    assert_eq!((&*tests[0].name, tests[0].input.to_string()), ("first", "c = 'a', x = 2.5".to_owned()));
}

#[test]
fn a_test_can_expect_what_an_argument_ends_as() {
    let program = java("static void clear(int[] v) {\n for (int i = 1; i < v.length; i++)\n  v[i] = 0;\n}");
    let request = tested(program, "v\tv after\n[0, 2]\t[0, 0]\n[1, 2]\t[0, 0]");
    assert_eq!(passes(request.clone()), [true, false]);
    assert_eq!(likeliest(request).ranking[0].line, 2);
}

#[test]
fn the_columns_choose_the_method_though_there_is_a_main() {
    let source = "class A { static int twice(int n) { return n + n; } public static void main(String[] args) {} }";
    assert_eq!(passes(tested(java(source), "n,expected\n2,4\n3,7")), [true, false]);
}

#[test]
fn a_typed_input_is_run_beside_the_tests() {
    let request = given(tested(c("int f(int n) { return 6 / n; }"), "n,expected\n2,3"), "n = 0");
    assert_eq!(locate(&request).check.input.unwrap().to_string(), "n = 0");
}

#[test]
fn another_language_is_named() {
    for (source, language) in [
        ("def f(n):\n    return n\n", "Python"),
        ("#include <iostream>\nint main() { std::cout << 1; }", "C++"),
        ("function f(n) {\n  return n;\n}", "JavaScript"),
    ] {
        let message = refusal(&Request { source: source.into(), ..Request::default() });
        assert_eq!(message, format!("This looks like {language}, which Faultline does not read."));
    }
}

#[test]
fn the_interface_says_what_to_ask_for() {
    let Ok(Answer::Interface(found)) = faultline_analysis::answer(&c(DOUBLER), &Query::Interface, &HOST) else {
        panic!()
    };
    let entry = found.entry.unwrap();
    assert_eq!((entry.input_columns(), entry.answer_columns()), (vec![Column::Stdin], vec![Column::Stdout]));
    assert!(!entry.is_specified);
}

#[test]
fn the_data_and_the_checks_of_main_come_last() {
    let source = "int top(int a[], int n) {\n int m = a[0];\n for (int i = 1; i < n - 1; i++)\n  if (a[i] > m) m = a[i];\n \
        return m;\n}\nint main() {\n int a[] = {1, 2, 3};\n assert(top(a, 3) == 3);\n}";
    let lines: Vec<_> = likeliest(c(source)).ranking.iter().map(|ranked| ranked.line).collect();
    assert_eq!(lines[0], 3);
    assert!(lines.iter().skip_while(|&&line| line < 8).all(|&line| line >= 8), "{lines:?}");
}

#[test]
fn one_test_is_not_passed_by_giving_a_print_the_words_of_another() {
    let source = "int main() {\n int n;\n scanf(\"%d\", &n);\n if (n > 18)\n  puts(\"old enough\");\n else\n  \
        puts(\"not old enough\");\n}";
    let found = likeliest(one_test(source, "18", "old enough\n"));
    assert_eq!(mended_lines(&found)[0], "if (n >= 18)");
    assert!(
        found.repairs.iter().all(|repair| repair.lines == [4] && repair.checked.starts_with("Passes your one test"))
    );
}

#[test]
fn one_test_is_not_passed_by_reading_past_the_input() {
    let source = "int main() {\n int n, x, s = 0;\n scanf(\"%d\", &n);\n for (int i = 0; i < n; i++) {\n  \
        scanf(\"%d\", &x);\n  s += x;\n }\n printf(\"%d\", s / (n + 1));\n}";
    let found = likeliest(one_test(source, "2 4 6", "5"));
    assert_eq!((found.ranking[0].line, &found.repairs[0].lines[..]), (8, &[8][..]));
}

#[test]
fn a_forgotten_break_and_a_hasty_return_are_mended() {
    let falls = "int f(int op, int a) {\n int r = 0;\n switch (op) {\n case 0:\n  r = a + 7;\n case 1:\n  r = a * a;\n }\n \
        return r;\n}";
    assert!(mended_lines(&likeliest(tested(c(falls), "op,a,expected\n0,5,12"))).contains(&"r = a + 7;\n  break;"));
    let hasty =
        "int f(int n) {\n for (int d = 2; d < n; d++) {\n  if (n % d == 0) return 0;\n  return 1;\n }\n return 1;\n}";
    assert!(likeliest(tested(c(hasty), "n,expected\n9,0")).repairs.iter().any(|repair| repair.lines == [4]));
}

#[test]
fn automatic_sizes_give_what_those_sizes_would_have() {
    let source =
        "int f(int n) {\n int c = 0;\n for (int k = 0; k < n; k++)\n  if (k % 3 == 0)\n   c += k;\n return c;\n}";
    let request = tested(c(source), "n,expected\n40,200");
    let automatic = locate(&using(request.clone(), LocateOptions::automatic()));
    let Stopped { deviations, mcs_size, .. } = automatic.stopped.clone().expect("there are too many findings");
    let given = locate(&using(request, LocateOptions { deviations, mcs_size, ..LocateOptions::default() }));
    assert_eq!((table(&automatic), given.stopped.as_ref()), (table(&given), None));
}

#[test]
fn a_slip_in_c_is_not_taken_for_python() {
    let source = "void print(int n) {}\nint main() {\n int n = 1;\n print(n)\n}";
    assert!(refusal(&c(source)).contains(';'));
}

#[test]
fn a_helpers_parameter_does_not_take_over_a_usual_heading() {
    let source = format!("void greet(char *name, int id) {{}}\nint twice(int input) {{ return 0; }}\n{DOUBLER}");
    for tests in ["name,stdin,stdout\nt,2,4", "ID,Input,Expected output\n1,2,4"] {
        assert_eq!(passes(tested(c(&source), tests)), [true], "{tests}");
    }
}

#[test]
fn what_may_be_a_heading_or_a_note_is_not_run_as_a_test() {
    assert!(!refusal(&tested(c(DOUBLER), "Word entered\tWhat it prints\nab\tab")).is_empty());
    let program = c("int f(int x) { return 2 * x; }");
    assert_eq!(passes(tested(program.clone(), "Input,Output\nx,expected\n1,2")), [true]);
    assert_eq!(
        passes(tested(program.clone(), r#"[{"input": {"x": 1}, "output": "any", "expect": {"result": 2}}]"#)),
        [true]
    );
    assert_eq!(passes(tested(program, "1,2\n2,5")), [true, false]);
}

#[test]
fn bugassist_lets_a_string_end_in_white_space_that_does_not_count() {
    let source = "int main() {\n int a;\n scanf(\"%d\", &a);\n char s[4] = \"ab \";\n printf(\"%s\\n\", s);\n \
        int b = a - 1;\n printf(\"%d\\n\", b);\n}";
    let request = Request {
        technique: Technique::BugAssist(Default::default()),
        ..tested(c(source), "stdin,stdout\n3,\"ab\n4\"")
    };
    let Findings::BugAssist(report) = analyse(&request).findings else { panic!() };
    assert!(report.diagnoses.iter().any(|diagnosis| diagnosis.lines == [6]), "{:?}", report.diagnoses);
}

#[test]
fn the_condition_comes_before_the_print_that_it_chose() {
    let source = "int main() {\n int n, r = 0;\n scanf(\"%d\", &n);\n for (; n > 0; n /= 10) r = r * 10 + n % 10;\n \
        if (r == n)\n  puts(\"same\");\n else\n  puts(\"other\");\n}";
    let lines: Vec<_> = likeliest(one_test(source, "121", "same\n")).ranking.iter().map(|ranked| ranked.line).collect();
    assert!(lines.iter().position(|&line| line == 5) < lines.iter().position(|&line| line == 8), "{lines:?}");
}

#[test]
fn a_swap_gets_back_what_it_saved() {
    let program = c("void f(int a[2]) {\n int t = a[0];\n a[0] = a[1];\n a[1] = a[0];\n}");
    assert!(mended_lines(&likeliest(tested(program, "a\ta after\n[4, 7]\t[7, 4]"))).contains(&"a[1] = t;"));
}

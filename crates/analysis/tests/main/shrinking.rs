use crate::support::*;
use faultline_api::*;

fn asking(request: Request, changes: bool) -> Request {
    Request { technique: Technique::Shrink(ShrinkOptions { changes }), ..request }
}

fn shrunk(request: Request, changes: bool) -> ShrinkReport {
    let Findings::Shrink(report) = analyse(&asking(request, changes)).findings else { panic!("not shrunk") };
    *report
}

fn brackets(stdin: &str) -> Request {
    Request { stdin: stdin.into(), ..example("Brackets.c") }
}

fn smallest(request: Request) -> String {
    shrunk(request, false).input.unwrap().to_string()
}

#[test]
fn text_shrinks_to_what_matters_and_so_does_what_check_finds() {
    assert_eq!(smallest(brackets("see [this note] for more")), r#"stdin = "[]""#);
    let report = analyse(&Request { technique: Technique::Check, ..example("Brackets.c") });
    let Findings::Check(check) = report.findings else { panic!("no verdict") };
    assert_eq!(check.input.unwrap().to_string(), r#"stdin = "[]""#);
}

#[test]
fn no_character_of_a_shrunk_text_can_go() {
    let fails = |text: &str| !runs(brackets(text))[0].passed;
    let text = |seed: usize| {
        String::from_iter((1..16).map(|place| ['[', ']', 'a', ' ', '[', '\n'][seed * place * place / 7 % 6]))
    };
    let failing = Vec::from_iter((1..60).map(text).filter(|text| fails(text)));
    assert!(failing.len() >= 10, "{}", failing.len());
    for text in failing {
        let least = smallest(brackets(&text));
        let least: String = serde_json::from_str(least.trim_start_matches("stdin = ")).unwrap();
        let without = |index: usize| format!("{}{}", &least[..index], &least[index + 1..]);
        assert!(fails(&least) && !(0..least.len()).any(|index| fails(&without(index))), "{text:?} became {least:?}");
    }
}

#[test]
fn elements_go_and_numbers_shrink_within_the_precondition() {
    let source =
        "class A {\n//@ requires a.length > 0 && a[0] == 4;\nvoid f(int[] a) { for (int x : a) assert x < 10; }\n}";
    let report = shrunk(given(java(source), "a = [4, 7, 250, 3, 9]"), false);
    assert_eq!(report.input.unwrap().to_string(), "a = [4, 10]");
    let unresolved = report.trials.iter().find(|trial| trial.outcome == TrialOutcome::Unresolved).unwrap();
    assert!(unresolved.reason.contains("precondition"), "{}", unresolved.reason);
}

#[test]
fn an_expected_result_judges_only_its_own_input() {
    let request =
        tested(c("int f(int n) { return n > 5 ? 0 : n; }"), r#"[{"input": {"n": 90}, "expect": {"result": 90}}]"#);
    assert!(refusal(&asking(request.clone(), false)).contains("only of its own input"));
    assert_eq!(smallest(Request { reference: "int f(int n) { return n; }".into(), ..request }), "n = 6");
}

#[test]
fn of_two_changes_the_harmful_one_is_blamed() {
    let request = given(example("AbsMinus.java"), "i = 0, j = 1");
    let reference = request.source.replace("k + 2", "k + 1").replace("i <= j", "j >= i");
    assert_eq!(shrunk(Request { reference, ..request }, true).lines, [9]);
}

#[test]
fn a_shrunk_input_is_marked() {
    assert_eq!(are_right(brackets("a[b]c"), "shrink", ["[]", "[b]", "[", "ab"]), [true, false, false, false]);
}

#[test]
fn a_new_comment_is_no_change() {
    let request = given(c("int f(int n) {\n// Keep it.\nint a = n + 1;\nreturn a;\n}"), "n = 5");
    let report = shrunk(Request { reference: "int f(int n) {\nint a = n;\nreturn a;\n}".into(), ..request }, true);
    assert!(report.summary.starts_with("Of 1 changed line, changing line 3 from `int a = n;`"), "{}", report.summary);
}

#[test]
fn the_summary_says_when_a_length_was_kept() {
    let counted = "void f(int a[], int n) { for (int i = 0; i < n; i++) assert(a[i] < 10); }";
    let says_so = |request| shrunk(request, false).summary.contains("the number that counts it");
    assert!(says_so(given(c(counted), "a = [10, 0, 0], n = 1")));
    assert!(!says_so(given(java("class A { void f(String s) { assert s.length() < 2; } }"), r#"s = "abcd""#)));
}

use crate::support::HOST;
use faultline_analysis::answer;
use faultline_api::*;

fn window(source: &str, deviations: Vec<Occurrence>, start: usize, count: usize) -> Steps {
    let request = Request { source: source.to_owned(), entry: "f".to_owned(), ..Request::default() };
    let query = StepsQuery { replay: Replay { deviations, ..Replay::default() }, start, count };
    match answer(&request, &Query::Steps(query), &HOST) {
        Ok(Answer::Steps(steps)) => steps,
        other => panic!("{other:?}"),
    }
}

/// The variables after each step. A changed one has its old value in brackets.
#[track_caller]
fn check(source: &str, expected: &[&str]) {
    let variable = |it: &Variable| {
        format!("{}={}{}", it.name, it.value, it.was.as_ref().map(|was| format!("({was})")).unwrap_or_default())
    };
    let steps = window(source, Vec::new(), 0, 100).steps;
    let states: Vec<_> =
        steps.iter().map(|step| step.variables.iter().map(variable).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(states, expected);
}

#[test]
fn variables_come_into_scope_change_and_leave() {
    check(
        "int f() { int a; int b = 1; { int b = 5; a = b; } b++; return a; }",
        &["a=? b=1()", "a=? b=5()", "a=5() b=5", "a=5 b=2(1)", "a=5 b=2", "a=5 b=2"],
    );
}

#[test]
fn a_call_shows_the_callee_and_a_store_through_a_pointer() {
    let source = "void g(int *p) { *p = 2; } void f() { int x = 1; g(&x); x++; }";
    check(source, &["x=1()", "p=→ 1()", "p=→ 2(→ 1)", "x=3(2)", "x=3"]);
    assert_eq!(window(source, Vec::new(), 2, 1).steps[0].stack, ["f", "g"]);
}

#[test]
fn only_the_start_of_a_big_array_is_shown() {
    let steps = window("class A { void f() { int[] a = new int[100000]; a[1] = 7; } }", Vec::new(), 1, 1);
    let value = &steps.steps[0].variables[0].value;
    assert!(value.starts_with("[0, 7, 0") && value.ends_with("0, … 99952 more]"), "{value}");
}

#[test]
fn a_deviated_condition_sends_the_run_the_other_way() {
    let source = r#"void f() { int k = 0; if (k > 0) printf("yes"); assert(k > 0); }"#;
    let condition = window(source, Vec::new(), 1, 1).steps.remove(0);
    assert_eq!(condition.effect, Effect::Tested { value: false, deviated: false });

    let run = window(source, vec![condition.at], 0, 10);
    assert_eq!((run.total, run.deviated), (5, vec![1]));
    assert_eq!(run.steps[1].effect, Effect::Tested { value: false, deviated: true });
    assert_eq!([&run.steps[1].output, &run.steps[2].output], ["", "yes"]);
    assert!(matches!(run.steps[4].effect, Effect::Ended { failed: true, .. }));
}

#[test]
fn a_window_is_the_same_steps_as_the_whole() {
    let source = "int f() { int s = 0; for (int i = 0; i < 50; i++) s += i; return s; }";
    let (whole, part) = (window(source, Vec::new(), 0, 1000), window(source, Vec::new(), 140, 30));
    assert_eq!((whole.total, part.total), (155, 155));
    assert_eq!(part.steps, whole.steps[140..]);
    assert_eq!(whole.steps[153].effect, Effect::Returned("1225".to_owned()));
    assert!(window(source, Vec::new(), usize::MAX, usize::MAX).steps.is_empty());
}

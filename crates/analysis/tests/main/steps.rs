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
fn a_library_call_keeps_its_callers_variables_though_it_calls_back() {
    let source = "int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
        void f() { int v[2] = {2, 1}; qsort(v, 2, sizeof *v, order); }";
    let steps = window(source, Vec::new(), 0, 100).steps;
    let [call, callback] = ["qsort", "return"].map(|word| steps.iter().find(|it| it.text.starts_with(word)).unwrap());
    assert_eq!((call.stack.join(" "), call.variables[0].name.as_str(), call.callers.len()), ("f".to_owned(), "v", 0));
    assert_eq!(callback.stack, ["f", "order"]);
    assert_eq!(callback.variables[1].value, "→ [1]");
}

#[test]
fn a_pointer_to_a_circle_is_followed_once() {
    let source =
        "typedef struct n *link; struct n { link next; }; void f() { link p = malloc(sizeof *p); p->next = p; }";
    assert_eq!(window(source, Vec::new(), 1, 1).steps[0].variables[0].value, "→ {next: → …}");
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

#[test]
fn every_waiting_function_shows_its_own_variables() {
    let source = "int total; int g(int n) { int twice = 2 * n;\n return n ? g(n - 1) : twice; }\n void f() { int x = 70; g(x); }";
    let steps = window(source, Vec::new(), 0, 1000).steps;
    let frame = |caller: &Caller| {
        let values: Vec<_> = caller.variables.iter().map(|it| format!("{}={}", it.name, it.value)).collect();
        format!("{}:{} {}", caller.function, caller.line, values.join(" "))
    };
    let third = steps.iter().find(|step| step.callers.len() == 3).unwrap();
    assert_eq!(
        third.callers.iter().map(frame).collect::<Vec<_>>(),
        ["g:2 n=69 twice=138", "g:2 n=70 twice=140", "f:3 x=70"]
    );
    assert_eq!(steps.iter().map(|step| (step.callers.len(), step.unlisted_callers)).max(), Some((64, 7)));
}

#[test]
fn a_long_array_has_a_brief_form_and_says_which_cell_was_written() {
    let step = window("void f() { int a[100] = {0}, b[2] = {0}; a[57] = 3; }", Vec::new(), 0, 100)
        .steps
        .into_iter()
        .rev()
        .nth(1)
        .unwrap();
    let folded: Vec<_> = step.variables.iter().map(|it| (it.brief.as_deref(), it.written.as_deref())).collect();
    assert_eq!(folded, [(Some("[0, 0, 0, 0, 0, … 95 more]"), Some("[57] = 3")), (None, None)]);
}

#[test]
fn tests_can_be_stepped_and_two_runs_part_at_the_condition_that_they_take_differently() {
    let source = "int f(int n) { int s = 0; while (s < n) s++; return s; }".to_owned();
    let request =
        Request { source, tests: "name, n, expected\ntwo, 2, 2\nthree, 3, 0".to_owned(), ..Request::default() };
    let Ok(Answer::Runs(runs)) = answer(&request, &Query::Runs(String::new()), &HOST) else { panic!("no runs") };
    assert_eq!(runs.iter().map(|run| (&*run.name, run.fails)).collect::<Vec<_>>(), [("two", false), ("three", true)]);
    let parting =
        |a: usize, b: usize| answer(&request, &Query::Parting([a, b].map(|it| runs[it].replay.clone()).into()), &HOST);
    assert_eq!([parting(0, 1), parting(1, 1)], [Ok(Answer::Parting(Some(5))), Ok(Answer::Parting(None))]);
}

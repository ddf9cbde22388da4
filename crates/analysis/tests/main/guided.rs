//! Reduced coverage and algorithmic debugging.

use crate::support::{analyse, c, example, given, locate, refusal, tested};
use faultline_api::*;

const TWENTY: &str = "price = 10, count = 20";

fn debug(request: &Request, options: DebugOptions) -> DebugReport {
    let report = analyse(&Request { technique: Technique::Debug(options), ..request.clone() });
    let Findings::Debug(report) = report.findings else { panic!("not debugging") };
    *report
}

fn against(request: Request, from: &str, to: &str) -> DebugReport {
    debug(&Request { reference: request.source.replace(from, to), ..request }, DebugOptions::default())
}

/// Answers every question, by its text.
fn converse(request: &Request, judge: impl Fn(&str) -> Judgement) -> (DebugOptions, DebugReport) {
    let mut options = DebugOptions::default();
    loop {
        let report = debug(request, options.clone());
        let Some(next) = report.next.clone() else { return (options, report) };
        options.answers.push(CallQuestion { answer: judge(&next.text), ..next });
    }
}

fn honest(text: &str) -> Judgement {
    let is_wrong = ["`net(", "`discount(", "`percent("].iter().any(|name| text.starts_with(name));
    if is_wrong { Judgement::Wrong } else { Judgement::Right }
}

fn cover(request: &Request, graph: CoverGraph, criterion: Criterion, solve: bool) -> CoverReport {
    let technique = Technique::Cover(CoverOptions { graph, criterion, solve });
    let Findings::Cover(report) = analyse(&Request { technique, ..request.clone() }).findings else { panic!() };
    *report
}

#[test]
fn a_fault_in_each_function_is_found_within_four_questions() {
    let correct = example("Invoice.c").source.replace("rate / 10", "rate / 100");
    let returns: Vec<_> = correct.match_indices("return ").map(|(at, _)| at).collect();
    assert_eq!(returns.len(), 12);
    for at in returns {
        let name = correct[..at].rsplit("\nint ").next().unwrap().split('(').next().unwrap();
        let (before, (value, after)) = (&correct[..at], correct[at + 7..].split_once(';').unwrap());
        let source = format!("{before}return ({value}) - 15;{after}");
        let request = Request { reference: correct.clone(), ..given(c(&source), TWENTY) };
        let report = debug(&request, DebugOptions::default());
        assert_eq!(report.culprit.as_deref(), Some(name), "{}", report.summary);
        assert!((1..=4).contains(&report.questions.len()), "{name}");
    }
}

#[test]
fn the_users_answers_lead_to_locfaults_on_the_culprit() {
    let request = given(example("Invoice.c"), TWENTY);
    let (options, report) = converse(&request, honest);
    assert_eq!((report.culprit.as_deref(), report.wants_expected), (Some("percent"), true));
    let test = debug(&request, DebugOptions { expected: "20".to_owned(), ..options.clone() }).culprit_test.unwrap();
    let located = locate(&Request { entry: "percent".to_owned(), ..tested(example("Invoice.c"), &test) });
    assert_eq!(located.ranking[0].line, report.line + 1);

    let steps = Query::Steps(StepsQuery { replay: report.replay, start: report.step, count: 1 });
    let Ok(Answer::Steps(steps)) = faultline_analysis::answer(&request, &steps, &crate::support::HOST) else {
        panic!()
    };
    assert_eq!(steps.steps[0].stack.last().unwrap(), "percent");
    assert_eq!(debug(&given(request, "price = 11, count = 21"), options).questions, []);
}

#[test]
fn a_skipped_call_stays_a_suspect() {
    let request = given(example("Invoice.c"), TWENTY);
    let skipping = |name| converse(&request, |it| if it.starts_with(name) { Judgement::Skipped } else { honest(it) }).1;
    assert_eq!(skipping("`discount(").culprit.as_deref(), Some("percent"));
    let unsure = skipping("`percent(");
    assert!(unsure.culprit.is_none() && unsure.summary.contains("1 skipped call"), "{}", unsure.summary);
}

#[test]
fn a_large_recursion_is_folded_and_searched() {
    let request = given(example("Choose.java"), "n = 15, k = 7");
    let first = debug(&request, DebugOptions::default());
    assert!(first.summary.starts_with("12869 of 12869") && first.tree.nodes.len() < 40, "{}", first.summary);
    let found = against(request, "return n;", "return 1;");
    assert!(found.culprit.is_some() && found.questions.len() <= first.left && found.tree.nodes.len() == 1);
}

#[test]
fn effects_crashes_and_input_are_judged_by_the_reference() {
    let globals = "int total; void add(int x) { total += 2 * x; } int get() { return total; }
        int f(int x) { add(x); add(x); return get(); }";
    let overlap = "void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; } int top(int *a) { return a[0] + 1; }
        int f(int x) { int a[2] = {x, 7}; swap(&a[0], &a[1]); return top(a); }";
    let crash = "int part(int a, int b) { return a / b; } int f(int x) { return part(6, x - 1); }";
    let reads = r#"int ask() { int n; scanf("%d", &n); return n; } int twice(int n) { return n * 3; }
        int f(int x) { return twice(ask()) + x; }"#;
    for (source, from, to, culprit) in [
        (globals, "2 * x", "x", "add"),
        (overlap, " + 1", "", "top"),
        (crash, "x - 1", "x", "f"),
        (crash, "a / b", "b ? a / b : 0", "part"),
        (reads, "* 3", "* 2", "twice"),
        (reads, "return n;", "return -n;", "ask"),
    ] {
        let report = against(Request { stdin: "4".to_owned(), ..given(c(source), "x = 1") }, from, to);
        assert_eq!(report.culprit.as_deref(), Some(culprit), "{report:#?}");
    }
}

#[test]
fn contracts_answer_and_a_passing_run_is_not_debugged() {
    let source = "/*@ ensures \\result == x + 1; */ int next(int x) { return x + 1; }
        /*@ ensures \\result == x + 2; */ int skip(int x) { return next(x) + 2; }
        int f(int x) { return skip(next(x)); }";
    let request = Request { entry: "f".to_owned(), ..given(c(source), "x = 1") };
    let report = debug(&request, DebugOptions::default());
    assert!(report.culprit.as_deref() == Some("skip") && report.culprit_test.is_some(), "{report:#?}");
    assert!(report.questions.iter().all(|question| question.by == "a contract"));
    let passing = against(given(example("Invoice.c"), "price = 1, count = 1"), "/ 10", "/ 100");
    assert!(passing.culprit.is_none() && passing.next.is_none());
}

#[test]
fn the_invoice_has_four_tasks_and_a_failing_one_leads_to_debugging() {
    let request = example("Invoice.c");
    let by_calls = |request: &Request| cover(request, CoverGraph::Call, Criterion::Call, false);
    let statuses = |report: CoverReport| report.tasks.iter().map(|task| task.status).collect::<Vec<_>>();
    assert_eq!((by_calls(&request).components, statuses(by_calls(&request))), (12, vec![Coverage::Open; 4]));
    assert_eq!(statuses(by_calls(&given(request.clone(), TWENTY))), [Coverage::Covered; 4]);
    let judged = Request { reference: request.source.replace("/ 10", "/ 100"), ..given(request.clone(), TWENTY) };
    let task = by_calls(&judged).tasks.remove(3);
    let options = DebugOptions { start: task.function.clone(), ..DebugOptions::default() };
    let report = debug(&tested(request, &task.failing_test.unwrap()), options);
    assert!(report.fails && report.next.unwrap().text.starts_with(&format!("`{}(", task.function)));
}

#[test]
fn the_solver_settles_every_task_of_every_graph_and_criterion() {
    for file in ["Invoice.c", "AbsMinus.java", "Minimum.java", "LeapYear.java"] {
        for (graph, criterion) in CoverGraph::ALL.into_iter().flat_map(|graph| Criterion::ALL.map(|it| (graph, it))) {
            let report = cover(&Request { unwind: Some(4), ..example(file) }, graph, criterion, true);
            let goals: Vec<_> = report.tasks.iter().flat_map(|task| &task.goals).collect();
            assert!(goals.iter().all(|goal| !goal.contains("no input yet")), "{file}: {goals:#?}");
            assert!(file != "Invoice.c" || report.tasks.iter().all(|it| it.status == Coverage::Covered), "{goals:#?}");
        }
    }
}

#[test]
fn only_impossible_goals_are_infeasible() {
    let request = c(
        "int f(int x, int y) {\nint a = 0;\nif (x > 5 && !(x > 2 || y == 7))\na = 1;\nif (y == 91)\na = 2;\nreturn a;\n}",
    );
    let counts = |criterion| {
        let goals = cover(&request, CoverGraph::Call, criterion, true).tasks.remove(0).goals;
        ["covered by", "no input does."].map(|words| goals.iter().filter(|goal| goal.contains(words)).count())
    };
    assert_eq!(Criterion::ALL.map(counts), [[1, 0], [5, 1], [3, 1], [4, 2], [5, 1]]);
    let far = Request {
        unwind: Some(2),
        ..c("int f(int n) { int i = 0; while (i < n) i++; if (i == 9) return 1; return 0; }")
    };
    let goals = cover(&far, CoverGraph::Call, Criterion::Branch, true).tasks.remove(0).goals;
    assert!(goals.iter().any(|goal| goal.ends_with("repeat at most 2 times.")), "{goals:#?}");
}

#[test]
fn threads_are_refused() {
    let source = "void *work(void *a) { return 0; } int main() { pthread_t t; pthread_create(&t, 0, work, 0); }";
    assert!(
        refusal(&Request { technique: Technique::Debug(DebugOptions::default()), ..c(source) }).contains("one thread")
    );
}

const SORT: &str = "int order(const void *p, const void *q) { return *(const int *)q - *(const int *)p; }
int least(int a, int b, int c) { int v[3] = {a, b, c}; qsort(v, 3, sizeof(int), order); return v[0]; }";

#[test]
fn a_comparator_is_covered_and_the_library_is_not() {
    let report = cover(&given(c(SORT), "a = 0, b = 0, c = 1"), CoverGraph::Call, Criterion::Call, false);
    let labels: Vec<_> = report.graph.nodes.iter().map(|node| node.label.as_str()).collect();
    assert_eq!(labels, ["least", "1. ✓ order"]);
}

#[test]
fn a_comparator_is_asked_about_with_its_elements() {
    let request = given(c(SORT), "a = 0, b = 0, c = 1");
    let report = against(request, "*(const int *)q - *(const int *)p", "*(const int *)p - *(const int *)q");
    assert!(report.summary.starts_with("The fault is in `order`: `order(p = [0], q = [1])`"), "{}", report.summary);
}

#[test]
fn a_string_is_handed_over_as_a_string() {
    let request = given(c("int size(const char *s) { return strlen(s) + 1; }"), "s = \"ab\"");
    assert!(against(request, " + 1", "").summary.contains("`size(s = \"ab\")`"));
}

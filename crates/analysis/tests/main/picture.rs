use crate::support::{HOST, example, given, java, locate};
use faultline_analysis::answer;
use faultline_api::*;
use faultline_ir::Dialect;
use faultline_testkit as testkit;

/// A program on one input, with a query to vary.
pub(crate) struct Scene {
    pub(crate) request: Request,
    pub(crate) query: PictureQuery,
}

impl Scene {
    pub(crate) fn new(request: Request, input: serde_json::Value) -> Self {
        let replay = Replay { input: serde_json::from_value(input).unwrap(), ..Replay::default() };
        Self { request, query: PictureQuery { replay: Some(replay), ..PictureQuery::default() } }
    }

    /// The function `f`, given one `n`.
    pub(crate) fn of(source: &str, n: i32) -> Self {
        Self::new(
            Request { source: source.to_owned(), entry: "f".to_owned(), ..Request::default() },
            serde_json::json!({ "n": n }),
        )
    }

    /// With the path of its first MCD chosen.
    pub(crate) fn located(request: Request) -> Self {
        let report = locate(&request);
        Self {
            request,
            query: PictureQuery { replay: report.replay(&report.paths[1].deviations), ..PictureQuery::default() },
        }
    }

    /// A generated program, the steps of its run, and the one of them that is deviated if it has a condition.
    pub(crate) fn generated(seed: usize) -> (Self, Vec<Step>, Option<usize>) {
        let (dialect, language) = [(Dialect::C, Language::C), (Dialect::Java, Language::Java)][seed % 2];
        let features = testkit::Features { failures: seed.is_multiple_of(3), ..testkit::Features::DEFINED };
        let sample = testkit::generate(
            seed as u64,
            &testkit::Options { dialect, size: 14, features, entry: testkit::Entry::Main },
        );
        let request = Request { source: sample.source, language: Some(language), ..Request::default() };
        let mut scene = Self::new(request, serde_json::json!({ "stdin": sample.stdin }));
        scene.replay().unwind = Some(6);
        let failing = scene.steps();
        let conditions: Vec<_> =
            (0..failing.len()).filter(|&at| matches!(failing[at].effect, Effect::Tested { .. })).collect();
        let turn = conditions.get(seed % conditions.len().max(1)).copied();
        scene.replay().deviations.extend(turn.map(|turn| failing[turn].at.clone()));
        (scene, failing, turn)
    }

    pub(crate) fn replay(&mut self) -> &mut Replay {
        self.query.replay.as_mut().unwrap()
    }

    pub(crate) fn graph(&self) -> Graph {
        let Ok(Answer::Graph(graph)) = answer(&self.request, &Query::Picture(self.query.clone()), &HOST) else {
            panic!("no graph")
        };
        let drawing = faultline_draw::layout(&graph);
        let is_square = |route: &Route| route.points.windows(2).all(|it| it[0].0 == it[1].0 || it[0].1 == it[1].1);
        assert!(
            drawing.groups.len() == graph.groups.len() && drawing.edges.iter().all(is_square),
            "not a flowchart:\n{}",
            self.request.source
        );
        graph
    }

    pub(crate) fn steps(&self) -> Vec<Step> {
        let query = StepsQuery { replay: self.query.replay.clone().unwrap(), start: 0, count: 1000 };
        let Ok(Answer::Steps(steps)) = answer(&self.request, &Query::Steps(query), &HOST) else { panic!("no steps") };
        steps.steps
    }

    pub(crate) fn mark_line(&mut self, line: u32) {
        self.query.mcs.extend(self.steps().into_iter().map(|step| step.at).filter(|at| at.line == line));
    }

    fn open_all(&mut self) -> Graph {
        loop {
            let graph = self.graph();
            let keys: Vec<_> =
                graph.nodes.iter().flat_map(|node| &node.fold).flat_map(|fold| fold.opens.clone()).collect();
            if keys.is_empty() {
                return graph;
            }
            assert!(keys.iter().all(|key| !self.query.opened.contains(key)), "a fold did not open");
            self.query.opened.extend(keys);
        }
    }
}

/// Each node as its label and marks: ● failing path, ○ deviated path, ⑂ deviated, ◆ MCS, ✗ failed.
fn outline(graph: &Graph) -> Vec<String> {
    let line = |node: &Node| {
        let Marks { path, detour, deviated, mcs, failed, .. } = node.marks;
        let signs = [(path, '●'), (detour, '○'), (deviated, '⑂'), (mcs, '◆'), (failed, '✗')];
        let signs: String = signs.into_iter().filter_map(|(set, sign)| set.then_some(sign)).collect();
        format!("{} {signs}", node.label).trim_end().to_owned()
    };
    graph.nodes.iter().map(line).collect()
}

pub(crate) fn folds(graph: &Graph) -> Vec<&str> {
    graph.nodes.iter().filter(|node| node.fold.is_some()).map(|node| node.label.as_str()).collect()
}

pub(crate) const COUNT: &str = "void f(int n) {
    int s = 0;
    for (int i = 0; i < n; i++)
        s += i;
    assert(s < 0);
}";

#[test]
fn abs_minus_is_the_figure_of_the_paper() {
    let mut scene = Scene::located(given(example("AbsMinus.java"), "i = 0, j = 1"));
    [7, 9].into_iter().for_each(|line| scene.mark_line(line));
    let graph = scene.graph();
    assert_eq!(
        outline(&graph),
        [
            "absMinus(i₀ = 0, j₀ = 1) ●",
            "k₀ = 0 ●◆",
            "i₀ ≤ j₀ ●",
            "k₁ = k₀ + 2 ●◆",
            "k₁ = 1 ∧ i₀ ≠ j₀ ●○⑂",
            "result₁ = j₀ − i₀ ○",
            "result₁ = i₀ − j₀ ●",
            "return result₁ ●○",
            "ensures i₀ < j₀ ⇒ result₁ = j₀ − i₀ ●○✗",
            "ensures i₀ ≥ j₀ ⇒ result₁ = i₀ − j₀ ○",
            "passes ○",
        ]
    );
    let tests = graph.edges.iter().filter(|edge| !edge.label.is_empty());
    let tests: Vec<_> = tests.map(|it| (it.from, it.label.as_str(), it.to, it.marks.path, it.marks.detour)).collect();
    assert_eq!(
        tests,
        [
            (2, "true", 3, true, false),
            (2, "false", 4, false, false),
            (4, "true", 5, false, true),
            (4, "false", 6, true, false)
        ]
    );
}

#[test]
fn iterations_without_a_finding_fold_and_subscripts_count_through_them() {
    let mut scene = Scene::of(COUNT, 100);
    assert_eq!(folds(&scene.graph()), ["iterations 1–100"]);
    assert!(outline(&scene.graph()).contains(&"assert s₁₀₀ < 0 ●✗".to_owned()));

    scene.query.focus = scene.steps().into_iter().map(|step| step.at).find(|at| at.iteration == [40]);
    assert_eq!(folds(&scene.graph()), ["iterations 1–39", "iterations 41–100"]);
    assert!(outline(&scene.graph()).contains(&"s₄₀ = s₃₉ + i₃₉ ●".to_owned()));
}

#[test]
fn the_user_opens_and_closes_iterations() {
    let mut scene = Scene::of(COUNT, 100);
    scene.query.opened = scene.graph().nodes.into_iter().find_map(|node| node.fold).unwrap().opens;
    assert_eq!(folds(&scene.graph()), ["iterations 4–100"]);
    scene.query.closed = scene.graph().groups[1].key.clone().into_iter().collect();
    assert_eq!(folds(&scene.graph()), ["iteration 2", "iterations 4–100"]);
    scene.query.opened = ["", "loop 9 9", "loop 0 4294967295", "call 4294967294 0/loop 0 0"].map(String::from).into();
    assert_eq!(folds(&scene.graph()), ["iterations 1–100"]);
}

#[test]
fn a_finding_in_every_iteration_leaves_the_graph_small() {
    let mut scene = Scene::of(COUNT, 100);
    scene.mark_line(4);
    let graph = scene.graph();
    assert!(graph.nodes.len() < 40, "{} nodes", graph.nodes.len());
    let hidden: usize = graph.nodes.iter().flat_map(|node| &node.fold).map(|fold| fold.holds.len()).sum();
    let shown = graph.nodes.iter().filter(|node| node.marks.mcs && node.fold.is_none()).count();
    assert_eq!((shown + hidden, folds(&graph).len()), (100, 1));
    assert!(folds(&graph)[0].ends_with(&format!("{hidden} MCS members")));
}

/// The stepper is an independent account of the run.
#[test]
fn opened_in_full_the_path_is_the_run() {
    let sources = [
        "void f(int n) { int s = 0; while (n > 0) { int k = n; do { s++; if (s % 5 == 0) break; } while (--k > 0); n--; } }",
        "int f(int n) { for (int i = 0; ; i++) { if (i % 2) continue; for (int j = 0; j < i; j++) if (j == n) return i; } }",
        "int g(int n) { return n < 2 ? n : g(n - 1) + g(n - 2); } int f(int n) { return n > 0 && g(n) > 1; }",
        "int g(int x) { while (x > 1) { if (x == 2) return 7; x--; } return x; } void f(int n) { while (g(n) > 0) n--; }",
        "void f(int n) { again: switch (n) { case 4: n--; case 3: n--; goto again; case 2: break; default: while (n) n--; } }",
        "int t[3] = {1, 2, 3}; int f(int n) { int s = 0; for (int i = 0; i < n; i++) s += t[i]; return s; }",
        "void f(int n) { do { do { n--; } while (n % 2); } while (n > 0); exit(0); }",
        "int c(const void *a, const void *b) { for (int i = 0; i < 2; i++) {} return *(int *)a - *(int *)b; }
         int f(int n) { int t[] = {n, 1, 9, 3}; qsort(t, 4, sizeof n, c); return !bsearch(&n, t, 4, sizeof n, c); }",
    ];
    for source in sources {
        let mut scene = Scene::of(source, 4);
        assert_follows(&scene.open_all(), &scene, 0, |marks| marks.path, &scene.steps());
    }
}

#[test]
fn both_paths_of_generated_programs_are_their_runs() {
    let mut deviated = 0;
    for seed in 0..60 {
        let (mut scene, failing, turn) = Scene::generated(seed);
        let graph = scene.open_all();
        assert_follows(&graph, &scene, 0, |marks| marks.path, &failing);
        if let Some(turn) = turn {
            let from = graph.nodes.iter().position(|node| node.marks.deviated).unwrap();
            assert_follows(&graph, &scene, from, |marks| marks.detour, &scene.steps()[turn..]);
            deviated += 1;
        }
        scene.query.replay = None;
        scene.graph();
    }
    assert!(deviated > 30, "only {deviated} programs had a condition");
}

/// The marked edges lead from a node through every marked node, and through the steps of a run in order.
fn assert_follows(graph: &Graph, scene: &Scene, from: usize, is_marked: fn(Marks) -> bool, steps: &[Step]) {
    let next =
        |&node: &usize| graph.edges.iter().find(|edge| edge.from == node && is_marked(edge.marks)).map(|edge| edge.to);
    let walked: Vec<_> = std::iter::successors(Some(from), next).collect();
    let source = &scene.request.source;
    assert!(
        (0..graph.nodes.len()).all(|node| !is_marked(graph.nodes[node].marks) || walked.contains(&node)),
        "{source}"
    );
    let mut path = walked.iter().filter_map(|&node| graph.nodes[node].at.as_ref());
    for step in &steps[..steps.len() - 1] {
        assert!(path.any(|at| *at == step.at), "{source}\n`{}` at {} is not on the path", step.text, step.at);
    }
}

#[test]
fn a_call_shows_its_arguments_and_its_result() {
    let scene =
        Scene::of("int g(int x) { return x + 1; } int f(int n) { if (n < 0) n = g(0); return g(n) * g(2); }", 1);
    let labels: Vec<_> = scene.graph().nodes.into_iter().map(|node| node.label).collect();
    assert_eq!(
        labels[1..],
        [
            "n₀ < 0",
            "g(0)",
            "n₁ = g(0)",
            "g(n₀)",
            "x₀ = n₀",
            "g₀ = x₀ + 1",
            "g(2)",
            "x₁ = 2",
            "g₁ = x₁ + 1",
            "return g₀ × g₁",
            "passes"
        ]
    );
}

#[test]
fn endless_runs_give_small_graphs() {
    let mut looping = Scene::of("void f(int n) { while (n > 0) { n = n | 1; } }", 1);
    looping.replay().unwind = Some(50_000);
    assert_eq!(outline(&looping.graph())[1..], ["iterations 1–50000 ●", "n₅₀₀₀₀ > 0 ●", "···", "end"]);

    let mut recursing = Scene::of("int f(int n) { return f(n + 1); }", 1);
    recursing.query.focus = recursing.steps().pop().map(|step| step.at);
    let graph = recursing.graph();
    assert!(graph.nodes.len() < 120, "{} nodes", graph.nodes.len());
    assert!(
        graph
            .nodes
            .iter()
            .any(|node| node.marks.failed && node.fold.as_ref().is_some_and(|fold| fold.holds.len() == 1))
    );
}

#[test]
fn a_huge_function_is_cut_and_says_so() {
    let mut scene = Scene::of(&format!("void f(int n) {{ {} }}", "if (n) n++; ".repeat(600)), 1);
    assert_eq!(scene.graph().cut.unwrap(), "The graph stops after 900 nodes.");
    scene.query.replay = None;
    assert_eq!(scene.graph().cut.unwrap(), "The graph stops after 900 nodes.");
}

#[test]
fn the_original_graph_keeps_its_loops_as_cycles() {
    let mut scene = Scene::of(COUNT, 0);
    scene.query.replay = None;
    let graph = scene.graph();
    let back: Vec<_> = graph.edges.iter().filter(|edge| edge.to < edge.from).map(|edge| [edge.from, edge.to]).collect();
    assert_eq!(back, [[5, 3]]);
    assert_eq!([5, 3].map(|node| graph.nodes[node].label.as_str()), ["i++", "i < n"]);
}

#[test]
fn a_condition_keeps_both_edges_when_no_run_reaches_the_end() {
    let graph = Scene::of("void f(int n) { if (n > 0) n = 1 / (n - 1); }", 1).graph();
    assert_eq!(outline(&graph)[1..], ["n₀ > 0 ●", "n₁ = 1 / (n₀ − 1) ●✗", "end"]);
    assert_eq!(graph.edges.iter().filter(|edge| edge.from == 1).count(), 2);
}

#[test]
fn annotations_are_drawn_for_what_they_are() {
    let source = "/*@ behavior small: assumes n < 9; ensures \\true; */
        void f(int n) { int a[4];
            //@ ghost int g = 0;
            //@ loop invariant g == i; loop assigns i, g, a[0..n]; loop variant n - i;
            for (int i = 0; i < n; i++) {
                a[i] = 0;
                //@ ghost g += 2;
            }
        }";
    let mut scene = Scene::of(source, 2);
    let unrolled = outline(&scene.open_all());
    for label in ["ghost g₀ = 0 ●", "ghost g₁ = g₀ + 2 ●", "frame assignable(a₀[i₀]) ●", "invariant g₁ = i₁ ●✗"]
    {
        assert!(unrolled.iter().any(|it| it == label), "{label} is not among {unrolled:#?}");
    }
    assert!(unrolled.iter().any(|it| it.starts_with("variant ")) && !unrolled.iter().any(|it| it.starts_with('&')));
    scene.query.replay = None;
    let written = outline(&scene.graph());
    for label in ["ghost g += 2", "behaviour \"small\": ensures \\true"] {
        assert!(written.iter().any(|it| it == label), "{label} is not among {written:#?}");
    }
}

#[test]
fn a_frame_names_its_loop_and_its_pass_or_its_arguments_and_its_result() {
    let source = "int g(int x, char c) { return x + 1; }
        void f(int n) { for (int i = 0; i < 1; i++)
            while (n < 2) n = g(n, 'a'); }";
    let titles: Vec<_> =
        Scene::of(source, 1).graph().groups.iter().map(|it| format!("{} {}", it.label, it.note)).collect();
    assert_eq!(
        titles,
        [
            "iteration 1 of line 2",
            "iteration 1.1 of line 3",
            "g(1, 'a') returns 2",
            "last test of line 3",
            "last test of line 2"
        ]
    );
    let mut scene = Scene::of(source, 1);
    scene.query.closed = scene.graph().groups[2].key.clone().into_iter().collect();
    assert_eq!(folds(&scene.graph()), ["g(1, 'a') returns 2"]);
}

#[test]
fn values_are_those_of_the_run_and_come_only_when_asked_for() {
    let source = r#"int g(int x) { return -x; } int f() { int a[2], n; char c; scanf("%d %c", &n, &c);
        a[1] = g(n * 2); if (a[1] < n) printf("%d!", a[1]); return n; }"#;
    let request = Request { source: source.to_owned(), entry: "f".to_owned(), ..Request::default() };
    let mut scene = Scene::new(request, serde_json::json!({ "stdin": "4 z" }));
    assert!(scene.graph().nodes.iter().all(|node| node.value.is_empty()));
    let store = scene.steps().into_iter().find(|step| step.text.starts_with("a[1] =")).unwrap().at;
    (scene.query.values, scene.query.mcs) = (true, vec![store.clone()]);
    scene.query.corrections = vec![(store, "7".to_owned())];
    let shown = |node: &Node| format!("{} {}", node.value, node.corrected).trim().to_owned();
    let values: Vec<_> = scene.graph().nodes.iter().map(shown).filter(|text| !text.is_empty()).collect();
    assert_eq!(values, ["4, 'z'", "8", "-8", "-8 7", "-8 vs 4", r#""-8!""#, "4"]);
}

#[test]
fn formulas_are_the_labels_of_the_graph() {
    for seed in 0..20 {
        let (mut scene, ..) = Scene::generated(seed);
        scene.replay().deviations.clear();
        let graph = scene.open_all();
        let is_assignment = |node: &&Node| node.shape == Shape::Box && node.label.contains(" = ");
        let is_only = |node: &&Node| graph.nodes.iter().filter(|other| other.at == node.at).count() == 1;
        let on_path = graph.nodes.iter().filter(|node| node.marks.path && node.at.is_some());
        let nodes: Vec<_> = on_path.filter(|node| node.steerable || is_assignment(node)).filter(is_only).collect();
        let wanted = vec![(scene.replay().clone(), nodes.iter().filter_map(|node| node.at.clone()).collect())];
        let labels = nodes.iter().map(|node| node.label.clone()).collect();
        assert_eq!(
            answer(&scene.request, &Query::Formulas(wanted), &HOST),
            Ok(Answer::Formulas(vec![labels])),
            "seed {seed}"
        );
    }
}

#[test]
fn where_both_runs_pass_the_failing_runs_value_comes_first() {
    let source = "int max(int a, int b) { if (a < b) return a; return b; }\nvoid f(int n) { int m = max(n, 0); assert(m == 5); }";
    let mut scene = Scene::of(source, 5);
    let condition = scene.steps().into_iter().find(|step| step.text == "a < b").unwrap().at;
    scene.replay().deviations.push(condition);
    scene.query.values = true;
    let graph = scene.graph();
    assert_eq!(graph.groups[0].note, "returns 0, deviated 5");
    let differing = graph.nodes.iter().filter(|node| !node.deviated_value.is_empty());
    assert_eq!(
        differing.map(|it| [&it.label, &it.value, &it.deviated_value]).collect::<Vec<_>>(),
        [["m₀ = max₀", "0", "5"]]
    );
}

const SORT: &str = "int compare(const void *a, const void *b) {
    if (*(int *)a > *(int *)b)
        return -1;
    return 1;
}
void f(int n) {
    int t[] = {n, 1, 9, 3, 7, 5, 2, 8};
    qsort(t, 8, sizeof n, compare);
    assert(t[0] == 1);
}";

#[test]
fn what_the_library_calls_back_is_drawn_and_folded_like_any_call() {
    let mut scene = Scene::of(SORT, 4);
    assert_eq!(folds(&scene.graph()), ["compare, calls 1–17"]);

    let failing = scene.steps();
    let turn = (0..failing.len()).filter(|&at| matches!(failing[at].effect, Effect::Tested { .. })).nth(2).unwrap();
    scene.replay().deviations.push(failing[turn].at.clone());
    let graph = scene.graph();
    assert_eq!(folds(&graph)[0], "compare, calls 1–2");
    assert_eq!(graph.groups[0].label, "compare, call 3");

    let graph = scene.open_all();
    assert_follows(&graph, &scene, 0, |marks| marks.path, &failing);
    let from = graph.nodes.iter().position(|node| node.marks.deviated).unwrap();
    assert_follows(&graph, &scene, from, |marks| marks.detour, &scene.steps()[turn..]);
}

#[test]
fn a_call_through_a_pointer_is_drawn_as_a_call_of_its_function() {
    let source = "int g(int x) { return x; } int h(int x) { return -x; } int f(int n) { int (*p)(int) = g; p = h; return p(n); }";
    let labels: Vec<_> = Scene::of(source, 1).graph().nodes.into_iter().map(|node| node.label).collect();
    assert_eq!(labels[1..], ["p₀ = g", "p₁ = h", "h(n₀)", "x₀ = n₀", "h₀ = −x₀", "return h₀", "passes"]);
}

#[test]
fn an_initial_value_that_the_input_replaces_is_not_drawn() {
    let source = "class Meter {
        int[] cells = new int[2];
        int level = 1, step = 2;
        //@ ensures \\result == 9;
        int next() { return cells[0] + level + step; }
    }";
    let labels = outline(&Scene::new(java(source), serde_json::json!({"cells": [3, 0], "level": 5})).graph());
    assert_eq!(labels[1..4], ["the input sets cells ●", "the input sets level ●", "step₀ = 2 ●"]);
}

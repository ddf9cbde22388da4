//! The engine's graphs, folded and laid out for a room.

use crate::picture::{COUNT, Scene, folds};
use crate::support::{example, given};
use faultline_api::*;

const PANE: Room = Room { width: 700, height: 950 };
const PROJECTOR: Room = Room { width: 1020, height: 730 };
const PHONE: Room = Room { width: 485, height: 700 };

fn fitted(scene: &mut Scene, room: Room) -> Drawing {
    scene.query.room = Some(room);
    faultline_draw::fit(&scene.graph(), &scene.query)
}

fn is_inside(drawing: &Drawing, room: Room) -> bool {
    drawing.width <= room.width && drawing.height <= room.height
}

fn node_at(drawing: &Drawing, place: &str) -> Rect {
    let is_it = |node: &Node| node.fold.is_none() && node.at.as_ref().is_some_and(|at| at.to_string() == place);
    drawing.nodes[drawing.graph.nodes.iter().position(is_it).expect(place)]
}

#[test]
fn iterations_stand_side_by_side_and_wrap_into_rows() {
    let mut scene = Scene::located(given(example("Minimum.java"), "tab = [3, 2, 1, 0]"));
    let drawing = fitted(&mut scene, PANE);
    assert!(is_inside(&drawing, PANE) && folds(&drawing.graph).is_empty());
    for line in [9, 10, 11, 13] {
        let [first, second, third] = [1, 2, 3].map(|iteration| node_at(&drawing, &format!("{line}:{iteration}")));
        assert!(first.top == second.top && first.right < second.left, "line {line}");
        assert!(first.centre().0 == third.centre().0 && first.bottom < third.top, "line {line}");
    }
    let [upper, lower] = ["7", "8"].map(|line| node_at(&drawing, line));
    assert_eq!((upper.left, upper.right, upper.bottom), (lower.left, lower.right, lower.top), "they are one block");
}

#[test]
fn nested_loops_make_a_grid() {
    let mut scene =
        Scene::of("void f(int n) { int s = 0;\n for (int i = 0; i < 2; i++)\n for (int j = 0; j < 3; j++)\n s++; }", 0);
    let drawing = fitted(&mut scene, Room { width: 1600, height: 1300 });
    let cell = |outer: u32, inner: u32| node_at(&drawing, &format!("4:{outer}.{inner}")).centre();
    for inner in 1..=3 {
        assert_eq!((cell(1, inner).1, cell(2, inner).1), (cell(1, 1).1, cell(2, 1).1));
        assert_eq!(cell(1, inner).0, cell(2, inner).0);
    }
    assert!(cell(1, 1).1 < cell(2, 1).1);
}

#[test]
fn what_no_finding_touches_folds_first() {
    let mut scene = Scene::of(COUNT, 12);
    scene.query.mcs =
        scene.steps().into_iter().map(|it| it.at).filter(|at| at.line == 4 && at.iteration == [2]).collect();
    let drawing = fitted(&mut scene, PHONE);
    assert!(is_inside(&drawing, PHONE) && !folds(&drawing.graph).is_empty());
    assert!(
        drawing.graph.nodes.iter().all(|node| !node.marks.mcs || node.fold.is_none()),
        "{:?}",
        folds(&drawing.graph)
    );
}

#[test]
fn a_click_opens_a_fold_and_closes_nothing() {
    let mut scene = Scene::located(given(example("BubbleSort.java"), "a = [3, 2, 1, 0]"));
    let shown = |drawing: &Drawing| -> Vec<_> {
        drawing.graph.nodes.iter().filter(|node| node.fold.is_none()).map(|node| node.at.clone()).collect()
    };
    let before = fitted(&mut scene, PROJECTOR);
    assert!(is_inside(&before, PROJECTOR) && folds(&before.graph).len() > 2);
    for fold in before.graph.nodes.iter().filter_map(|node| node.fold.as_ref()) {
        scene.query.opened.clone_from(&fold.opens);
        let after = shown(&fitted(&mut scene, PROJECTOR));
        assert!(after.len() > shown(&before).len() && shown(&before).iter().all(|at| after.contains(at)), "{fold:?}");
    }
}

#[test]
fn a_deep_recursion_stays_inside_its_room() {
    let source = "int f(int n) {\n if (n == 0) return 1 / n;\n int rest = f(n - 1);\n int product = n * rest;\n return product; }";
    for room in [PANE, PROJECTOR, PHONE] {
        let drawing = fitted(&mut Scene::of(source, 20), room);
        assert!(is_inside(&drawing, room), "{} by {} in {room:?}", drawing.width, drawing.height);
        assert!(drawing.graph.nodes.iter().any(|node| node.marks.failed && node.fold.is_none()));
        assert_eq!(drawing.graph.groups.last().unwrap().label, "f(0)");
    }
}

#[test]
fn generated_programs_keep_their_paths_and_findings_and_nothing_is_crossed() {
    let (mut folded, mut inside) = (0, 0);
    for seed in 0..90 {
        let (mut scene, steps, _) = Scene::generated(seed);
        scene.query.mcs =
            steps.iter().filter(|step| step.text.contains(" = ")).step_by(9).map(|it| it.at.clone()).collect();
        scene.query.values = seed % 4 == 0;
        scene.query.focus = steps.get(seed).map(|step| step.at.clone());
        let room = [PANE, PROJECTOR, PHONE][seed % 3];
        let (drawing, whole) = (fitted(&mut scene, room), scene.graph());
        assert_eq!(drawing.groups.len(), drawing.graph.groups.len(), "seed {seed}: not a flowchart");
        assert_clear(&drawing, seed);
        assert_eq!(members(&drawing.graph), members(&whole), "seed {seed}");
        assert_unbroken(&drawing.graph, |marks| marks.path, seed);
        assert_unbroken(&drawing.graph, |marks| marks.detour, seed);
        let has_focus = |graph: &Graph| graph.nodes.iter().any(|it| it.fold.is_none() && it.at == scene.query.focus);
        assert!(scene.query.focus.is_none() || has_focus(&drawing.graph) == has_focus(&whole), "seed {seed}");
        folded += usize::from(drawing.nodes.len() < whole.nodes.len());
        inside += usize::from(is_inside(&drawing, room));
    }
    assert!(folded > 60 && inside > 30, "{folded} were folded, and {inside} fitted");
}

fn members(graph: &Graph) -> usize {
    graph.nodes.iter().map(|node| node.fold.as_ref().map_or(usize::from(node.marks.mcs), |fold| fold.members)).sum()
}

/// The marked edges lead from the first marked node through all the others.
fn assert_unbroken(graph: &Graph, is_marked: fn(Marks) -> bool, seed: usize) {
    let marked: Vec<_> = (0..graph.nodes.len()).filter(|&node| is_marked(graph.nodes[node].marks)).collect();
    let edges: Vec<_> =
        graph.edges.iter().filter(|edge| is_marked(edge.marks)).map(|edge| [edge.from, edge.to]).collect();
    assert_eq!(edges, marked.windows(2).map(|pair| [pair[0], pair[1]]).collect::<Vec<_>>(), "seed {seed}");
}

fn assert_clear(drawing: &Drawing, seed: usize) {
    let overlap = |a: Rect, b: Rect| a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    let stretch = |pair: &[(i32, i32)]| {
        let [(a, b), (c, d)] = [pair[0], pair[1]];
        Rect { left: a.min(c), top: b.min(d), right: a.max(c), bottom: b.max(d) }
    };
    let stretches: Vec<_> = drawing.edges.iter().flat_map(|route| route.points.windows(2)).map(stretch).collect();
    for (index, &node) in drawing.nodes.iter().enumerate() {
        let mut others = drawing.nodes[..index].iter().chain(&stretches);
        assert!(others.all(|&other| !overlap(node, other)), "seed {seed}: something lies on node {index}");
    }
}

#[test]
fn opening_the_bottom_of_a_recursion_leaves_the_calls_above_it_folded() {
    let source = "int f(int n) {\n if (n == 0) return 1 / n;\n int rest = f(n - 1);\n int product = n * rest;\n return product; }";
    let mut scene = Scene::of(source, 20);
    let before = fitted(&mut scene, PHONE).graph;
    let innermost = before.groups.len() - 1;
    assert!(before.nodes.iter().all(|node| node.group != Some(innermost) || !node.label.contains("lines 2–3")));
    scene.query.opened = before.groups[innermost].key.clone().into_iter().collect();
    assert_eq!(fitted(&mut scene, PHONE).graph.groups.len(), before.groups.len());
}

#[test]
fn opened_lines_stay_open_when_lines_are_added_above() {
    let mut scene = Scene::of(&format!("void f(int n) {{\n{} assert(n < 0); }}", "if (n > 0)\n n++;\n".repeat(12)), 1);
    let closed = fitted(&mut scene, PHONE);
    scene.query.opened = closed.graph.nodes.iter().find_map(|node| node.fold.clone()).unwrap().opens;
    let opened = fitted(&mut scene, PHONE).nodes.len();
    scene.request.source.insert_str(0, &"\n".repeat(9));
    assert!(opened > closed.nodes.len() && fitted(&mut scene, PHONE).nodes.len() == opened);
}

use crate::generate::{self, edge, node};
use faultline_api::{Arrangement, Drawing, Graph, PictureQuery, Rect, Room, Route};
use faultline_draw::{MAX_NODES, fit, layout};

fn overlap(a: Rect, b: Rect) -> bool {
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

fn inset(rect: Rect, by: i32) -> Rect {
    Rect { left: rect.left + by, top: rect.top + by, right: rect.right - by, bottom: rect.bottom - by }
}

fn around((x, y): (i32, i32), dx: i32, dy: i32) -> Rect {
    Rect { left: x - dx, top: y - dy, right: x + dx, bottom: y + dy }
}

/// The box of each stretch of a route. A curve stays inside its box.
fn stretches(route: &Route) -> impl Iterator<Item = Rect> {
    route.points.windows(2).map(|pair| {
        let ((a, b), (c, d)) = (pair[0], pair[1]);
        Rect { left: a.min(c), top: b.min(d), right: a.max(c), bottom: b.max(d) }
    })
}

#[track_caller]
fn assert_clear(drawing: &Drawing, seed: u64) {
    let page = Rect { left: 0, top: 0, right: drawing.width, bottom: drawing.height };
    for (index, &rect) in drawing.nodes.iter().enumerate() {
        assert!(overlap(inset(page, 5), rect) && rect.width() > 0, "seed {seed}: node {index} has no place");
        let is_line_above = |other: Rect| (other.left, other.right, other.bottom) == (rect.left, rect.right, rect.top);
        let apart = if index > 0 && is_line_above(drawing.nodes[index - 1]) { index - 1 } else { index };
        assert!(
            drawing.nodes[..apart].iter().all(|&other| !overlap(inset(rect, -4), other)),
            "seed {seed}: nodes touch"
        );
    }
    for (edge, route) in drawing.graph.edges.iter().zip(&drawing.edges) {
        for (node, &end) in [(edge.from, &route.points[0]), (edge.to, route.points.last().unwrap())] {
            assert!(overlap(around(end, 1, 1), drawing.nodes[node]), "seed {seed}: {edge:?} misses its node");
        }
        assert!(
            route.points.iter().all(|&point| overlap(around(point, 0, 0), page)),
            "seed {seed}: {edge:?} leaves the page"
        );
        for (index, &rect) in drawing.nodes.iter().enumerate() {
            let beside = Rect { left: rect.left - 4, right: rect.right + 4, ..rect };
            let keep_out = if [edge.from, edge.to].contains(&index) { inset(rect, 2) } else { beside };
            assert!(stretches(route).all(|it| !overlap(it, keep_out)), "seed {seed}: {edge:?} crosses node {index}");
            let label = around(route.label, edge.label.len() as i32 * 7 / 2, 6);
            assert!(
                edge.label.is_empty() || !overlap(label, rect),
                "seed {seed}: the label of {edge:?} is on node {index}"
            );
        }
    }
}

/// A generated program, in a room whose size and shape depend on the seed too.
fn fitted(seed: u64) -> Drawing {
    let (width, height) = [(500, 900), (1000, 700), (2400, 900), (1500, 2500), (6000, 1200)][seed as usize % 5];
    fit(&generate::program(seed), &PictureQuery { room: Some(Room { width, height }), ..PictureQuery::default() })
}

#[test]
fn programs_become_flowcharts_in_which_no_edge_crosses_a_node() {
    let mut nodes = 0;
    for seed in 0..1000 {
        let drawing = if seed % 3 == 0 { layout(&generate::program(seed)) } else { fitted(seed) };
        assert_clear(&drawing, seed);
        let is_square = |route| stretches(route).all(|it| it.width() == 0 || it.height() == 0);
        assert!(drawing.edges.iter().all(is_square), "seed {seed}: not drawn as a flowchart");
        nodes += drawing.nodes.len();
    }
    assert!(nodes > 15_000, "the programs are too small to show much: {nodes} nodes");
}

#[test]
fn edges_share_a_lane_only_on_the_way_to_one_node() {
    for seed in 0..400 {
        let drawing = fitted(seed);
        let all = drawing.graph.edges.iter().zip(&drawing.edges);
        let lanes: Vec<_> = all.flat_map(|(edge, route)| stretches(route).map(move |it| (edge, it))).collect();
        for (index, &(edge, a)) in lanes.iter().enumerate() {
            for &(other, b) in lanes[..index].iter().filter(|(other, _)| other.to != edge.to) {
                let (across, down) =
                    (a.right.min(b.right) - a.left.max(b.left), a.bottom.min(b.bottom) - a.top.max(b.top));
                assert!(across.min(down) < 0 || across.max(down) == 0, "seed {seed}: {edge:?} runs along {other:?}");
            }
        }
    }
}

#[test]
fn a_frame_holds_its_own_nodes_and_no_others() {
    for seed in 0..400 {
        let Drawing { graph, nodes, groups, .. } = fitted(seed);
        assert_eq!(groups.len(), graph.groups.len(), "seed {seed}");
        for (node, &rect) in graph.nodes.iter().zip(&nodes) {
            let own: Vec<_> = std::iter::successors(node.group, |&group| graph.groups[group].parent).collect();
            for (group, &frame) in groups.iter().enumerate() {
                let holds = frame.left < rect.left
                    && rect.right < frame.right
                    && frame.top < rect.top
                    && rect.bottom < frame.bottom;
                assert_eq!((holds, overlap(frame, rect)), (own.contains(&group), holds), "seed {seed}");
            }
        }
    }
}

#[test]
fn no_edge_crosses_a_node_in_any_digraph() {
    for seed in 0..600 {
        let graph = generate::digraph(seed);
        assert_clear(&layout(&graph), seed);
        assert_clear(&layout(&Graph { arrangement: Arrangement::Flowchart, ..graph }), seed);
    }
}

#[test]
fn no_edge_crosses_a_state_in_rows_or_on_a_ring() {
    let mut rings = 0;
    for seed in 0..300 {
        let mut drawing = layout(&Graph { arrangement: Arrangement::Machine, ..generate::digraph(seed) });
        let is_ring = drawing
            .graph
            .edges
            .iter()
            .zip(&drawing.edges)
            .all(|(it, route)| it.from == it.to || route.points.len() == 3);
        for route in drawing.edges.iter_mut().filter(|_| is_ring) {
            let [a, b, c] = route.points[..] else { continue };
            let mix = |t: i32, a: i32, b: i32, c: i32| {
                ((200 - t).pow(2) * a + 2 * t * (200 - t) * b + t * t * c + 20_000) / 40_000
            };
            route.points = (0..=200).map(|t| (mix(t, a.0, b.0, c.0), mix(t, a.1, b.1, c.1))).collect();
        }
        rings += usize::from(is_ring && drawing.edges.len() >= 10);
        assert_clear(&drawing, seed);
    }
    assert!(rings >= 10, "only {rings} rings");
}

#[test]
fn a_machines_parallel_edges_share_a_line_and_not_a_label() {
    let edges = vec![edge(0, 1, "open"), edge(0, 1, "reset"), edge(1, 0, "close")];
    let nodes = ["closed", "opened"].map(node).into();
    let routes = layout(&Graph { arrangement: Arrangement::Machine, nodes, edges, ..Graph::default() }).edges;
    assert_eq!(routes[0].points, routes[1].points);
    assert!(routes[1].label.1 - routes[0].label.1 >= 20);
    assert!(!routes[0].points.contains(&routes[2].points[0]));
}

#[test]
fn a_tree_grows_downwards_with_its_children_in_order() {
    for seed in 0..200 {
        let drawing = layout(&generate::tree(seed));
        assert_clear(&drawing, seed);
        let centre = |node: usize| drawing.nodes[node].centre();
        for (index, a) in drawing.graph.edges.iter().enumerate() {
            assert!(centre(a.from).1 < centre(a.to).1, "seed {seed}");
            for b in drawing.graph.edges[..index].iter().filter(|b| centre(b.to).1 == centre(a.to).1) {
                let b_is_left = a.from == b.from || centre(b.from).0 < centre(a.from).0;
                assert_eq!(centre(b.to).0 < centre(a.to).0, b_is_left, "seed {seed}: {a:?} and {b:?} cross");
            }
        }
    }
}

#[test]
fn the_true_arm_is_on_the_left_and_the_join_is_under_the_test() {
    let drawing = layout(&Graph {
        arrangement: Arrangement::Flowchart,
        nodes: ["test", "then", "otherwise", "join"].map(node).into(),
        edges: vec![edge(0, 1, "true"), edge(0, 2, "false"), edge(1, 3, ""), edge(2, 3, "")],
        ..Graph::default()
    });
    let [test, then, otherwise, join] = [0, 1, 2, 3].map(|node| drawing.nodes[node].centre());
    assert!(then.0 < test.0 && then.1 == otherwise.1);
    assert_eq!((then.0 + otherwise.0, join.0), (2 * test.0, test.0));
}

#[test]
fn a_long_chain_is_cut_and_needs_no_deep_stack() {
    for arrangement in [Arrangement::Flowchart, Arrangement::Layers] {
        let graph = Graph {
            arrangement,
            nodes: vec![node("x"); 20_000],
            edges: (1..20_000).map(|to| edge(to - 1, to, "")).collect(),
            ..Graph::default()
        };
        let drawing =
            std::thread::Builder::new().stack_size(128 << 10).spawn(move || layout(&graph)).unwrap().join().unwrap();
        assert_eq!(drawing.nodes.len(), MAX_NODES);
        assert_eq!(drawing.graph.cut.unwrap(), "Only 1000 of 20000 nodes and 999 of 19999 edges are drawn.");
    }
}

#[test]
fn an_empty_graph_and_a_dangling_edge_are_harmless() {
    for arrangement in [Arrangement::Flowchart, Arrangement::Layers] {
        let drawing = layout(&Graph { arrangement, edges: vec![edge(0, 1, "")], ..Graph::default() });
        assert!(drawing.nodes.is_empty() && drawing.edges.is_empty());
    }
}

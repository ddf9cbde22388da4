//! Seeded graphs: programs with loops and jumps, trees, and any digraph.

use faultline_api::{Arrangement, Edge, Graph, Group, Node, Shape};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) fn node(label: impl Into<String>) -> Node {
    Node { label: label.into(), ..Node::default() }
}

pub(crate) fn edge(from: usize, to: usize, label: &str) -> Edge {
    Edge { from, to, label: label.to_owned(), ..Edge::default() }
}

fn words(random: &mut ChaCha8Rng) -> String {
    let most = if random.random_ratio(1, 8) { 30 } else { 3 };
    "x₁ + ".repeat(random.random_range(0..most)) + "1"
}

pub(crate) fn tree(seed: u64) -> Graph {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let count = random.random_range(1..40);
    Graph {
        nodes: (0..count).map(|_| node(words(&mut random))).collect(),
        edges: (1..count).map(|child| edge(random.random_range(0..child), child, ["", "yes"][child % 2])).collect(),
        ..Graph::default()
    }
}

/// With cycles, self-loops, parallel edges and parts that are not connected.
pub(crate) fn digraph(seed: u64) -> Graph {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let count = random.random_range(1..14);
    let nodes = (0..count).map(|_| node(words(&mut random))).collect();
    let edges = (0..random.random_range(0..3 * count)).map(|index| {
        edge(random.random_range(0..count), random.random_range(0..count), ["", "push", "pop()"][index % 3])
    });
    Graph { nodes, edges: edges.collect(), ..Graph::default() }
}

/// A program with `if`s, loops that are rolled or unrolled into groups, `break`, `continue` and `return`.
pub(crate) fn program(seed: u64) -> Graph {
    let graph = Graph { arrangement: Arrangement::Flowchart, ..Graph::default() };
    let mut writer = Writer { random: ChaCha8Rng::seed_from_u64(seed), graph, group: None, jumps: vec![Vec::new()] };
    let start = writer.add(Shape::Rounded, Vec::new());
    let mut tails = writer.block(vec![(start, "")], 4);
    tails.append(&mut writer.jumps[0]);
    writer.add(Shape::Rounded, tails);
    writer.graph
}

type Tails = Vec<(usize, &'static str)>;

struct Writer {
    random: ChaCha8Rng,
    graph: Graph,
    group: Option<usize>,
    /// The returns, and then the breaks and the continues of each loop.
    jumps: Vec<Tails>,
}

impl Writer {
    fn add(&mut self, shape: Shape, tails: Tails) -> usize {
        let label = if shape == Shape::Ellipsis { "…".to_owned() } else { words(&mut self.random) };
        self.graph.nodes.push(Node { shape, group: self.group, ..node(label) });
        self.connect(tails, self.graph.nodes.len() - 1)
    }

    fn connect(&mut self, tails: Tails, to: usize) -> usize {
        self.graph.edges.extend(tails.into_iter().map(|(from, label)| edge(from, to, label)));
        to
    }

    fn block(&mut self, mut tails: Tails, depth: u32) -> Tails {
        for _ in 0..self.random.random_range(0..4) {
            tails = match self.random.random_range(0..if depth == 0 { 3 } else { 8 }) {
                _ if tails.is_empty() => break,
                0 | 1 => vec![(self.add(Shape::Box, tails), "")],
                2 => {
                    let target = self.random.random_range(0..self.jumps.len());
                    self.jumps[target].extend(tails);
                    Vec::new()
                }
                3..=5 => {
                    let test = self.add(Shape::Condition, tails);
                    ["true", "false"].into_iter().flat_map(|way| self.block(vec![(test, way)], depth - 1)).collect()
                }
                kind => self.repeat(tails, depth - 1, kind == 6),
            };
        }
        tails
    }

    fn repeat(&mut self, mut tails: Tails, depth: u32, unrolled: bool) -> Tails {
        let (outer, breaks) = (self.group, self.jumps.len());
        self.jumps.push(Vec::new());
        let count = if unrolled { self.random.random_range(2..5) } else { 1 };
        for iteration in 1..=count {
            if tails.is_empty() {
                break;
            } else if unrolled {
                self.graph.groups.push(Group {
                    label: format!("iteration {iteration}"),
                    parent: outer,
                    key: Some(String::new()),
                    iteration: Some(iteration),
                    note: "of line 9".to_owned(),
                    is_opened_by_user: false,
                });
                self.group = Some(self.graph.groups.len() - 1);
            }
            let test = self.add(Shape::Condition, tails);
            if iteration == count && unrolled && self.random.random() {
                self.add(Shape::Ellipsis, vec![(test, "true")]);
                tails = vec![(test, "false")];
                break;
            }
            self.jumps[breaks].push((test, "false"));
            self.jumps.push(Vec::new());
            tails = self.block(vec![(test, "true")], depth.min(5 - count));
            tails.extend(self.jumps.pop().unwrap());
            if !unrolled {
                self.connect(std::mem::take(&mut tails), test);
            }
        }
        self.group = outer;
        tails.extend(self.jumps.pop().unwrap());
        tails
    }
}

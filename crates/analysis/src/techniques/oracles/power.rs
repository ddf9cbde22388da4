//! Orders the complete oracles by power. The others are left out, since one could win just by failing every run.

use super::oracle::brief;
use super::percent;
use crate::base::order::Order;
use faultline_api::{Edge, Graph, JudgedOracle, Mutant, Node};
use std::collections::BTreeSet;

/// A group of oracles that fail exactly the same runs.
struct Class<'a> {
    members: Vec<&'a JudgedOracle>,
    /// The runs that they fail. Each is the index of a mutant and the index of a test.
    fails: BTreeSet<(usize, usize)>,
}

impl Class<'_> {
    fn is_above(&self, other: &Self) -> bool {
        self.fails.len() > other.fails.len() && self.fails.is_superset(&other.fails)
    }

    fn name(&self) -> String {
        format!("`{}`", brief(&self.members[0].text))
    }
}

/// Draws the order as a Hasse diagram. It also writes a sentence for each edge, and for each pair that is unordered.
pub(super) fn order(oracles: &[JudgedOracle], mutants: &[Mutant]) -> (Graph, Vec<String>) {
    let classes = classes(oracles, mutants);
    let (mut edges, mut sentences) = (Vec::new(), Vec::new());
    for (from, upper) in classes.iter().enumerate() {
        let equals = upper.members[1..].iter().map(|other| brief(&other.text));
        sentences.extend(equals.map(|other| format!("{} and `{other}` fail just the same runs.", upper.name())));
        for (to, lower) in classes.iter().enumerate().skip(from + 1) {
            if !upper.is_above(lower) {
                sentences.push(incomparable(upper, lower));
            } else if !classes.iter().any(|between| upper.is_above(between) && between.is_above(lower)) {
                edges.push(Edge { from, to, ..Edge::default() });
                sentences.push(format!(
                    "{} is more powerful than {}, and so probably better.",
                    upper.name(),
                    lower.name()
                ));
            }
        }
    }
    let node = |class: &Class| {
        let names: Vec<_> = class.members.iter().map(|oracle| brief(&oracle.text)).collect();
        Node { label: names.join(" ≡ "), ..Node::default() }
    };
    let title = "The complete oracles, each above those that it is more powerful than".to_owned();
    (Graph { title, nodes: classes.iter().map(node).collect(), edges, ..Graph::default() }, sentences)
}

/// Groups the complete oracles into classes. The class that fails the most runs comes first.
fn classes<'a>(oracles: &'a [JudgedOracle], mutants: &[Mutant]) -> Vec<Class<'a>> {
    let mut classes: Vec<Class> = Vec::new();
    for (index, oracle) in oracles.iter().enumerate().rev().filter(|(_, oracle)| oracle.complete == Some(true)) {
        let rows = mutants.iter().enumerate().filter(|(_, mutant)| !mutant.equivalent);
        let fails = rows.flat_map(|(row, it)| it.fates[index].killed_by.iter().map(move |&test| (row, test))).collect();
        match classes.iter_mut().find(|class| class.fails == fails) {
            Some(class) => class.members.push(oracle),
            None => classes.push(Class { members: vec![oracle], fails }),
        }
    }
    classes.order_by_key(|class| std::cmp::Reverse(class.fails.len()));
    classes
}

fn incomparable(likelier: &Class, other: &Class) -> String {
    let start = format!("{} and {} are incomparable", likelier.name(), other.name());
    if likelier.fails.len() == other.fails.len() {
        return format!("{start}, and as likely to fail a mutant.");
    }
    let [more, less] = [likelier, other].map(|class| percent(class.members[0].chance));
    format!("{start}, but the first is probably better: it fails {more}% of the mutants' runs, against {less}%.")
}

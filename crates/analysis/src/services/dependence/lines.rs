//! From a slice of instructions to one of the user's lines.

use crate::base::order::Order;
use crate::base::session::Session;
use faultline_api::{Arrow, Dependence, Ranked, Score};
use faultline_ir::{SiteId, SiteKind};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// Stands for a criterion that is on no line, such as a test's assertion.
const OUTSIDE: u32 = u32::MAX;

/// Node `reader` depends on node `source`.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) reader: u32,
    pub(super) source: u32,
    pub(super) kind: Dependence,
}

#[derive(Default)]
pub(crate) struct Sliced {
    pub(crate) criterion: Vec<u32>,
    pub(crate) lines: Vec<u32>,
    pub(crate) arrows: Vec<Arrow>,
    /// The nearest to the criterion first.
    pub(crate) ranking: Vec<Ranked>,
}

/// The line under which a slice lists a site, or 0 for a header, a brace, a contract, or code that is not the user's.
pub(crate) fn listed_line(session: &Session, id: SiteId) -> u32 {
    let (program, site) = (session.program, &session.program.sites[id]);
    let function = &program.functions[site.function];
    let is_header = site.span == function.name_span
        || function.parameters.iter().any(|&it| site.span.contains(function.locals[it].span));
    let is_hidden =
        matches!(site.kind, SiteKind::End | SiteKind::Unwinding | SiteKind::Ghost) || site.kind.is_contract();
    let is_written = program.is_own(site.span) && !site.span.range().is_empty() && !function.is_standard();
    if is_written && !is_header && !is_hidden { session.places.line(id) } else { 0 }
}

impl Sliced {
    /// `edges` are those within the slice, which starts from the nodes `roots`.
    pub(super) fn of(line_of: &dyn Fn(u32) -> u32, roots: &[u32], edges: &[Edge], is_forward: bool) -> Self {
        let roots = FxHashSet::from_iter(roots.iter().copied());
        let place_of = |node| match line_of(node) {
            0 if roots.contains(&node) => OUTSIDE,
            line => line,
        };
        let arrows = arrows(&place_of, edges);
        let mut onward = FxHashMap::<u32, Vec<u32>>::default();
        for &Arrow { from, to, .. } in &arrows {
            let (near, far) = if is_forward { (from, to) } else { (to, from) };
            onward.entry(near).or_default().push(far);
        }
        let mut distances = IndexMap::<u32, u32, FxBuildHasher>::from_iter(roots.iter().map(|&it| (place_of(it), 0)));
        let criterion = in_order(distances.keys().copied());
        let mut next = 0;
        while let Some((line, &distance)) = distances.get_index(next) {
            for &further in onward.get(line).into_iter().flatten() {
                distances.entry(further).or_insert(distance + 1);
            }
            next += 1;
        }
        let lines = in_order(distances.keys().copied());
        let ranked = |&line: &u32| Ranked { line, score: Score(1.0 / f64::from(1 + distances[&line])) };
        let mut ranking: Vec<_> = lines.iter().map(ranked).collect();
        ranking.order_by_key(|ranked| distances[&ranked.line]);
        let mut arrows: Vec<_> = arrows.into_iter().filter(|it| it.from != OUTSIDE && it.to != OUTSIDE).collect();
        arrows.order();
        Self { criterion, lines, arrows, ranking }
    }
}

fn in_order(lines: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut lines: Vec<_> = lines.filter(|&line| line != OUTSIDE).collect();
    lines.order();
    lines
}

/// A chain of edges through nodes that are on no line is one arrow, of the kind of its edge at the reader's end.
fn arrows(line_of: &dyn Fn(u32) -> u32, edges: &[Edge]) -> FxHashSet<Arrow> {
    let mut hidden = FxHashMap::<u32, Vec<u32>>::default();
    for edge in edges.iter().filter(|edge| line_of(edge.reader) == 0) {
        hidden.entry(edge.reader).or_default().push(edge.source);
    }
    let (mut arrows, mut seen, mut pending) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
    for &Edge { reader, source, kind } in edges.iter().filter(|edge| line_of(edge.reader) != 0) {
        let to = line_of(reader);
        pending.push(source);
        while let Some(source) = pending.pop() {
            match line_of(source) {
                0 if seen.insert((to, source)) => pending.extend(hidden.get(&source).into_iter().flatten()),
                from if from != 0 && from != to => _ = arrows.insert(Arrow { from, to, kind }),
                _ => {}
            }
        }
    }
    arrows
}

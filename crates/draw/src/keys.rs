//! The marks that a figure's legend has to explain.

use crate::strokes::Pen;
use faultline_api::{Arrangement, Graph, Marks};

#[derive(Clone, Copy)]
pub(crate) enum Key {
    Line(Pen),
    /// An edge of a machine. Without marks, it is one from a constructor.
    Call(Marks),
    Mcs,
    Deviated,
    Failed,
}

/// Each mark that the graph uses, with what it means.
pub(crate) fn keys(graph: &Graph) -> Vec<(Key, &'static str)> {
    let uses = |mark: fn(Marks) -> bool| graph.nodes.iter().any(|node| mark(node.marks));
    let edge_uses = |mark: fn(Marks) -> bool| uses(mark) || graph.edges.iter().any(|edge| mark(edge.marks));
    let none = Marks::default();
    let of_machine = [
        (true, Key::Call(none), "from a constructor"),
        (edge_uses(|marks| marks.idle), Key::Call(Marks { idle: true, ..none }), "? uncertain"),
        (edge_uses(|marks| marks.path), Key::Call(Marks { path: true, ..none }), "! not expected"),
        (edge_uses(|marks| marks.detour), Key::Call(Marks { detour: true, ..none }), "expected, but missing"),
        (uses(|marks| marks.failed), Key::Failed, "a call can fail"),
    ];
    let path = if graph.passes { "passing run" } else { "failing path" };
    let of_run = [
        (uses(|marks| marks.path), Key::Line(Pen::of_path(graph)), path),
        (uses(|marks| marks.failed), Key::Failed, "fails here"),
        (uses(|marks| marks.deviated), Key::Deviated, "deviated"),
        (uses(|marks| marks.detour), Key::Line(Pen::Detour), "deviated path"),
        (uses(|marks| marks.mcs), Key::Mcs, "MCS"),
    ];
    let all = if graph.arrangement == Arrangement::Machine { of_machine } else { of_run };
    all.into_iter().filter_map(|(is_used, key, text)| is_used.then_some((key, text))).collect()
}

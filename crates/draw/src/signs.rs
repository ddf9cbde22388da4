//! The marks that a figure's legend has to explain.

use crate::strokes::Pen;
use faultline_api::{Arrangement, Graph, Marks};

#[derive(Clone, Copy)]
pub(crate) enum Sign {
    Line(Pen),
    /// An edge of a machine. Without marks, it is one from a constructor.
    Call(Marks),
    DeviatedValue,
    Mcs,
    Deviated,
    Failed,
}

/// Each mark that the graph uses, with what it means.
pub(crate) fn signs(graph: &Graph) -> Vec<(Sign, &'static str)> {
    let uses = |mark: fn(Marks) -> bool| graph.nodes.iter().any(|node| mark(node.marks));
    let edge_uses = |mark: fn(Marks) -> bool| uses(mark) || graph.edges.iter().any(|edge| mark(edge.marks));
    let none = Marks::default();
    let of_machine = [
        (true, Sign::Call(none), "from a constructor"),
        (edge_uses(|marks| marks.idle), Sign::Call(Marks { idle: true, ..none }), "? uncertain"),
        (edge_uses(|marks| marks.path), Sign::Call(Marks { path: true, ..none }), "! not expected"),
        (edge_uses(|marks| marks.detour), Sign::Call(Marks { detour: true, ..none }), "expected, but missing"),
        (uses(|marks| marks.failed), Sign::Failed, "a call can fail"),
    ];
    let path = if graph.passes { "path of the run" } else { "failing path" };
    let of_run = [
        (uses(|marks| marks.path), Sign::Line(Pen::of_path(graph)), path),
        (uses(|marks| marks.failed), Sign::Failed, "fails here"),
        (uses(|marks| marks.deviated), Sign::Deviated, "deviated"),
        (uses(|marks| marks.detour), Sign::Line(Pen::Detour), "deviated path"),
        (uses(|marks| marks.mcs), Sign::Mcs, "MCS"),
        (graph.nodes.iter().any(|node| !node.deviated_value.is_empty()), Sign::DeviatedValue, "deviated value"),
    ];
    let all = if graph.arrangement == Arrangement::Machine { of_machine.to_vec() } else { of_run.to_vec() };
    all.into_iter().filter_map(|(is_used, sign, text)| is_used.then_some((sign, text))).collect()
}

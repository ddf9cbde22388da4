//! Control-flow graphs to look at: the program as it is written, and unrolled along the runs that explain a failure.

mod folding;
mod formulas;
mod original;
mod point;
mod sheet;
mod unroll;
mod values;
mod walker;

pub(crate) use formulas::formulas;

use crate::Refusable;
use crate::base::session::Session;
use faultline_api::{Graph, PictureQuery};
use faultline_ir::{Block, ExprId, Instr, Place, Program, SiteKind, Terminator};
use folding::{Findings, Folding};
use walker::{Role, Walker};

pub(crate) fn graph(session: &Session, query: &PictureQuery) -> Refusable<Graph> {
    let Some(replay) = &query.replay else { return Ok(original::graph(session)) };
    let case = session.replayed_case(replay)?;
    let mut walkers = vec![Walker::new(session.start(&case, replay.unwind), Role::Failing)];
    if !replay.deviations.is_empty() {
        walkers.push(Walker::new(session.start_replay(&case, replay), Role::Deviating));
    }
    let findings = Findings {
        deviations: replay.deviations.iter().filter_map(|at| session.condition(at)).collect(),
        mcs: query.mcs.iter().filter_map(|at| session.resolve(at)).collect(),
        focus: query.focus.as_ref().and_then(|at| session.resolve(at)),
    };
    let folding = Folding::new(&walkers, &findings, query);
    let mut graph = unroll::graph(session, &replay.input, walkers, &findings, &folding, query.values);
    graph.passes = folding.passes;
    for node in graph.nodes.iter_mut().filter(|node| query.values && node.marks.mcs && node.fold.is_none()) {
        let correction = query.corrections.iter().find(|(at, _)| node.at.as_ref() == Some(at));
        node.corrected = correction.map(|(_, value)| value.clone()).unwrap_or_default();
    }
    Ok(graph)
}

/// If a block is an arm of `?:`, returns the value that it chooses. That value gets a node of its own, since the two
/// arms would otherwise look the same.
fn chosen_value(program: &Program, block: &Block) -> Option<ExprId> {
    match (block.instrs.last()?, &block.terminator) {
        (&Instr::Hold { place: Place::Local(_), value, site }, Terminator::Jump { site: None, .. }) => {
            Some(value).filter(|_| !matches!(program.sites[site].kind, SiteKind::Ghost | SiteKind::Bookkeeping))
        }
        _ => None,
    }
}

/// What to call a test that the user did not write, where it has to be drawn.
fn unwritten_label(program: &faultline_ir::Program, terminator: &faultline_ir::Terminator) -> Option<&'static str> {
    use faultline_ir::{ClassQuery, ExprKind};
    let condition = terminator.operand().filter(|it| program.unwritten_tests.contains(it))?;
    let label = |part| match program.exprs[part].kind {
        ExprKind::Global(global) if Some(global) == program.thrown => Some("it throws"),
        ExprKind::Class(ClassQuery::IsCaught, _) => Some("it is caught"),
        ExprKind::WouldCatch(_) => Some("it crashes"),
        _ => None,
    };
    program.subexpressions(condition).find_map(label)
}

//! Iterations: their titles, and stand-ins for those that are folded or that no run reaches.

use super::{Flow, OPENED_AT_ONCE, Unroller};
use crate::services::picture::point::Point;
use crate::services::picture::sheet::ELLIPSIS;
use crate::services::picture::walker::Walker;
use faultline_api::{Fold, Group, Iterations, Node, Shape};
use faultline_exec::{ContextId, Nesting, Next, Occurrence};
use faultline_ir::{Loop, Terminator, notation::Notation};
use std::iter::successors;

impl<'p> Unroller<'_, 'p> {
    /// If the flow starts an iteration that is not drawn, draws a stand-in for it and returns `None`. Any other flow is
    /// given back for the caller to draw.
    pub(super) fn skip_iterations(&mut self, point: &Point<'p>, mut flow: Flow<'p>) -> Option<Flow<'p>> {
        let contexts = &self.session.interpreter.contexts;
        let closed = point.loops().filter(|&(_, iteration)| !self.folding.is_open(iteration)).last();
        let starts_body = |(repeated, _): (&Loop, _)| point.index == 0 && point.block == Some(repeated.body);
        match (closed, flow.walkers.is_empty()) {
            (Some((repeated, first)), false) => self.fold_iterations(point, repeated, first, flow),
            (Some((repeated, first)), true) if contexts.iteration(first) == Some(1) => {
                self.idle_loop(point, repeated, first, flow)
            }
            (Some((_, iteration)), true) => self.trail_off(contexts.parent(iteration), &mut flow),
            (None, true) if point.loops().any(starts_body) => self.trail_off(point.context, &mut flow),
            (None, _) => return Some(flow),
        }
        None
    }

    fn trail_off(&mut self, context: ContextId, flow: &mut Flow<'p>) {
        self.pass_through(
            Node { label: ELLIPSIS.to_owned(), shape: Shape::Ellipsis, ..Node::default() },
            context,
            flow,
        );
    }

    /// Draws one node for a loop that no run enters, with an edge for each way out of it.
    fn idle_loop(&mut self, point: &Point<'p>, repeated: &Loop, first: ContextId, mut flow: Flow<'p>) {
        let outside = self.session.interpreter.contexts.parent(first);
        let node = Node {
            label: "loop".to_owned(),
            shape: Shape::Stack,
            at: self.loop_place(repeated, first),
            ..Node::default()
        };
        let from = self.pass_through(node, outside, &mut flow);
        let code = point.code();
        for (id, block) in code.blocks.iter().filter(|(id, _)| repeated.contains(*id)) {
            let inner: Vec<_> =
                code.loops_around(id).take_while(|&it| !std::ptr::eq(&code.loops[it], repeated)).collect();
            let context =
                inner.into_iter().rfold(first, |outer, it| self.session.interpreter.contexts.enter_loop(outer, it));
            let here = point.moved(id, context);
            let jumps = block.terminator.successors().filter(|&to| !repeated.contains(to)).map(|to| here.jump(to));
            let returns = matches!(block.terminator, Terminator::Return { .. }).then(|| here.returned());
            for exit in jumps.chain(returns) {
                self.send(exit, Flow::leaving(from, "", Vec::new(), flow.notation.clone()));
            }
        }
    }

    /// Draws one node for the closed iterations from `first` on, with an edge to where each run comes out of them.
    fn fold_iterations(&mut self, point: &Point<'p>, repeated: &Loop, first: ContextId, mut flow: Flow<'p>) {
        let contexts = &self.session.interpreter.contexts;
        let closed =
            successors(Some(first), |&it| self.folding.next_walked(it)).take_while(|&it| !self.folding.is_open(it));
        let closed: Vec<_> = closed.collect();
        let low = contexts.iteration(first).unwrap_or(1);
        let iterations = Iterations { first: low, last: low + closed.len() as u32 - 1 };
        // A later iteration always has a greater context id, so `closed` is sorted.
        let hidden = self.folding.hidden(|context| closed.binary_search(&context).is_ok());
        let opens = if closed.len() <= OPENED_AT_ONCE + 1 { &closed[..] } else { &closed[..OPENED_AT_ONCE] };
        let mut node =
            Node { at: self.loop_place(repeated, first), ..self.fold(&iterations.to_string(), opens, hidden) };
        node.fold = node.fold.map(|fold| Fold { iterations: Some(iterations), ..fold });

        let after = contexts.next_iteration(closed[closed.len() - 1]);
        let mut exits = Vec::new();
        for walker in &mut flow.walkers {
            let mut notation = flow.notation.clone();
            let exit = cross(walker, &mut notation, point, repeated, after);
            exits.push((exit, notation));
        }
        node.marks.failed =
            flow.walkers.iter().zip(&exits).any(|(walker, (exit, _))| exit.is_none() && walker.failure().is_some());
        let from = self.pass_through(node, contexts.parent(first), &mut flow);
        for (walker, (exit, notation)) in flow.walkers.into_iter().zip(exits) {
            if let Some(exit) = exit {
                self.send(exit, Flow::leaving(from, "", vec![walker], notation));
            }
        }
    }

    /// Names an iteration by the paper's numbers, which start with those of the loops around it, and by its loop's
    /// line. A call gets its title when it is entered.
    pub(super) fn iteration_title(&self, context: ContextId) -> Group {
        let (contexts, program) = (&self.session.interpreter.contexts, self.session.program);
        let (mut function, mut numbers, mut title) = (self.outermost, Vec::new(), Group::default());
        let is_last_test = self.folding.is_last_test(context);
        for nesting in contexts.path(context) {
            match nesting {
                Nesting::Call { callee, .. } | Nesting::Callback { callee, .. } => {
                    (function, title) = (callee, Group::default())
                }
                Nesting::Loop { id, iteration } => {
                    numbers.push(iteration.to_string());
                    let repeated = program.functions[function].loops.get(id);
                    let line = repeated.map(|repeated| self.session.places.range(repeated.span).line);
                    title = Group {
                        // To call the test that ends a loop an iteration would suggest that the loop ran once too often.
                        label: if is_last_test {
                            "last test".to_owned()
                        } else {
                            format!("iteration {}", numbers.join("."))
                        },
                        note: line.map(|line| format!("of line {line}")).unwrap_or_default(),
                        iteration: Some(iteration),
                        ..Group::default()
                    };
                }
            }
        }
        title
    }

    fn loop_place(&self, repeated: &Loop, context: ContextId) -> Option<faultline_api::Occurrence> {
        repeated.test.map(|site| self.session.occurrence(Occurrence { site, context }))
    }
}

/// Runs a walker until it leaves the loop or begins iteration `after`, and returns the point that it has reached.
/// Returns `None` if the run ends first.
fn cross<'p>(
    walker: &mut Walker<'p>,
    notation: &mut Notation,
    point: &Point<'p>,
    repeated: &Loop,
    after: ContextId,
) -> Option<Point<'p>> {
    let depth = walker.machine.depth();
    while walker.is_running() {
        let (frame, is_own) = (walker.machine.frame(), walker.machine.depth() == depth);
        if is_own && let Next::Terminator(terminator @ Terminator::Return { .. }) = frame.next() {
            let exit = point.moved(frame.block, frame.context).returned();
            notation.pass_end(terminator);
            walker.step();
            return (!walker.failed_in_code()).then_some(exit);
        }
        walker.step_unseen(notation);
        let frame = walker.machine.frame();
        if walker.machine.depth() == depth && frame.id == point.function && frame.index == 0 {
            let here = || point.moved(frame.block, frame.context);
            let begins_after =
                || frame.block == repeated.header && here().loops().any(|(_, iteration)| iteration == after);
            if !repeated.contains(frame.block) || begins_after() {
                return Some(here());
            }
        }
    }
    None
}

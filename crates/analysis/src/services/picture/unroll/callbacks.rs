//! The calls that the library makes of the user's code. The library between them is not drawn.

use super::{Flow, OPENED_AT_ONCE, Unroller};
use crate::base::order::Order;
use crate::services::picture::point::{Point, Progress};
use crate::services::picture::walker::{Callback, Walker};
use crate::services::steps::brief_value;
use faultline_api::{Node, Shape};
use faultline_exec::ContextId;
use faultline_ir::notation::Notation;
use indexmap::IndexMap;

impl<'p> Unroller<'_, 'p> {
    /// Takes each run to the next callback that is drawn open, or out of the library. One node stands for those between.
    pub(super) fn skip_callbacks(&mut self, point: &Point<'p>, mut flow: Flow<'p>) {
        let mut closed = IndexMap::new();
        flow.walkers.order_by_key(|walker| walker.role);
        let cross = |walker: &mut Walker<'p>| {
            let mut notation = flow.notation.clone();
            (self.cross_callbacks(point.context, walker, &mut notation, &mut closed), notation)
        };
        let mut stops: Vec<_> = flow.walkers.iter_mut().map(cross).collect();
        let next = |stop: Option<Callback>| stop.map_or(point.following(), |it| point.within(Progress::Entering(it)));
        if closed.is_empty() && stops.windows(2).all(|pair| pair[0].0 == pair[1].0) {
            let (stop, notation) = stops.pop().unwrap_or((None, flow.notation));
            return self.send(next(stop), Flow { notation, ..flow });
        }
        let mut node = self.folded_callbacks(&closed);
        node.marks.failed = flow.walkers.iter().any(|walker| walker.failure().is_some());
        let from = self.pass_through(node, point.context, &mut flow);
        for (walker, (stop, notation)) in flow.walkers.into_iter().zip(stops).filter(|(it, _)| it.is_running()) {
            self.send(next(stop), Flow::leaving(from, "", vec![walker], notation));
        }
    }

    /// Runs a walker through the closed callbacks of a statement in `context`, and adds them to `closed`. Returns the
    /// open one at which it stops, if there is one.
    fn cross_callbacks(
        &self,
        context: ContextId,
        walker: &mut Walker<'p>,
        notation: &mut Notation,
        closed: &mut IndexMap<ContextId, Callback>,
    ) -> Option<Callback> {
        notation.call_back(walker.callback?.callee);
        let contexts = &self.session.interpreter.contexts;
        while walker.is_running() && walker.machine.frame().context != context {
            if let Some(callback) = walker.callback.filter(|it| contexts.parent(it.context) == context) {
                if self.folding.is_open(callback.context) {
                    return Some(callback);
                }
                closed.insert(callback.context, callback);
            }
            walker.step_unseen(notation);
        }
        None
    }

    fn folded_callbacks(&self, closed: &IndexMap<ContextId, Callback>) -> Node {
        let Some((first, last)) = closed.values().next().zip(closed.values().max_by_key(|it| it.round)) else {
            // Nothing is hidden, but runs that part must leave from a node.
            return Node { label: "library".to_owned(), ..Node::default() };
        };
        let opens: Vec<_> = closed.keys().copied().take(OPENED_AT_ONCE).collect();
        let hidden = self.folding.hidden(|context| closed.contains_key(&context));
        let title = match closed.values().all(|it| it.callee == first.callee) {
            true => self.callbacks_title(*first, last.round),
            false => format!("calls {}–{}", first.round, last.round),
        };
        self.fold(&title, &opens, hidden)
    }

    pub(super) fn call_back(&mut self, point: &Point<'p>, callback: Callback, mut flow: Flow<'p>) {
        let Callback { callee, round, context } = callback;
        if let Some(group) = self.group(context) {
            self.sheet.graph.groups[group].label = self.callbacks_title(callback, round);
        }
        let function = &self.session.program.functions[callee];
        // What a test passes is worth showing. The library passes addresses, which say nothing.
        let passed = flow.walkers.first().filter(|_| self.session.runs_unit_tests()).map(|walker| {
            let parameters = function.parameters.iter().filter(|&&it| !function.is_this(it));
            let shown = |&it: &_| {
                Some(brief_value(&walker.machine, walker.machine.frame().argument(it)?, &function.locals[it].ty))
            };
            parameters.filter_map(shown).collect::<Vec<_>>().join(", ")
        });
        let label = format!("{}({})", function.name, passed.as_deref().unwrap_or("…"));
        self.pass_through(Node { label, shape: Shape::Box, ..Node::default() }, context, &mut flow);
        self.enter(point, callee, context, flow);
    }

    /// "compare, call 2", or "compare, calls 2–5".
    fn callbacks_title(&self, first: Callback, last_round: u32) -> String {
        let (name, round) = (&self.session.program.functions[first.callee].name, first.round);
        if round == last_round {
            format!("{name}, call {round}")
        } else {
            format!("{name}, calls {round}–{last_round}")
        }
    }
}

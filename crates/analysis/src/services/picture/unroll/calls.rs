//! Calls, contracts, and the ends of runs.

use super::{Flow, Unroller};
use crate::base::order::Order;
use crate::services::picture::point::Point;
use crate::services::picture::values;
use crate::services::picture::walker::{Role, Walker};
use crate::services::steps::brief_value;
use faultline_api::{Marks, Node, Shape};
use faultline_exec::{ContextId, Fault, Occurrence, Outcome};
use faultline_ir::{Argument, FuncId, Instr, SiteKind};

impl<'p> Unroller<'_, 'p> {
    pub(super) fn call(&mut self, point: &Point<'p>, instr: &Instr, mut flow: Flow<'p>) {
        let &Instr::Call { site, callee, ref arguments, .. } = instr else { return };
        let context = self.session.interpreter.contexts.enter_call(point.context, site, callee);
        let label = flow.notation.instruction(instr).unwrap_or_default();
        if flow.walkers.is_empty() {
            self.pass_through(self.node(point.at(site), label, Shape::Box), point.context, &mut flow);
            flow.notation.pass_over(instr);
            return self.send(point.following(), flow);
        }
        let given = |(position, argument): (usize, &Argument)| {
            flow.readings(|walker| values::of_argument(&walker.machine, callee, position, argument.value))
        };
        let given: Vec<_> = arguments.iter().enumerate().map(given).collect();
        let passed = arguments.iter().enumerate().filter_map(|(position, argument)| {
            let label = flow.notation.argument(callee, position, argument.value)?;
            let node = self.node(point.at(argument.site), label, Shape::Box);
            Some(if self.shows_values { given[position].clone().on(node) } else { node })
        });
        let passed: Vec<_> = passed.collect();
        let head = self.node(point.at(site), label, Shape::Box);
        let function = &self.session.program.functions[callee];
        let written = function.passed().filter(|&it| !function.is_this(it)).count();
        let shown: Vec<_> =
            given.iter().take(written).map(|value| if value.first.is_empty() { "…" } else { &value.first }).collect();
        let title = format!("{}({})", function.name, shown.join(", "));
        if !self.folding.is_open(context) {
            for node in passed.into_iter().filter(|node| node.marks.mcs) {
                self.pass_through(node, point.context, &mut flow);
            }
            step_over(&mut flow, instr);
            let result = self.result(callee, &flow, Walker::is_running);
            let hidden = self.folding.hidden(|closed| closed == context);
            let fold = self.fold(format!("{title} {result}").trim_end(), &[context], hidden);
            self.check(Node { at: head.at, ..fold }, point.context, &mut flow, |walker| walker.failure().is_some());
            flow.walkers.retain(Walker::is_running);
            flow.tails[0].marks = super::trail(&flow.walkers);
            return self.send(point.following(), flow);
        }
        if let Some(group) = self.group(context) {
            self.sheet.graph.groups[group].label = title;
        }
        flow.notation.pass(instr);
        flow.step();
        self.check(Node { marks: Marks::default(), ..head }, context, &mut flow, Walker::failed_in_code);
        for node in passed {
            self.pass_through(node, context, &mut flow);
        }
        self.enter(point, callee, context, flow);
    }

    /// Draws the precondition of a function that the runs have entered, and goes on in its body.
    pub(super) fn enter(&mut self, point: &Point<'p>, callee: FuncId, context: ContextId, mut flow: Flow<'p>) {
        for clause in &self.session.program.functions[callee].requires {
            let label = format!("requires {}", flow.notation.expression(clause.condition));
            self.clause(Occurrence { site: clause.site, context }, label, &mut flow);
        }
        self.send(point.call(callee, context), flow);
    }

    /// What a function has just given back to the runs that returned from it: "returns 4", or "returns 4, deviated 5".
    /// It is empty if there is nothing to say.
    fn result(&self, function: FuncId, flow: &Flow<'p>, has_returned: impl Fn(&Walker<'p>) -> bool) -> String {
        let ty = &self.session.program.functions[function].result;
        let of = |role| {
            let walker = flow.walkers.iter().find(|walker| walker.role == role)?;
            let bits = walker.returned.filter(|_| has_returned(walker) && ty.scalar().is_some());
            Some(bits.map(|bits| brief_value(&walker.machine, bits, ty)))
        };
        match (of(Role::Failing), of(Role::Deviating)) {
            (Some(Some(failing)), Some(Some(deviated))) if failing != deviated => {
                format!("returns {failing}, deviated {deviated}")
            }
            (Some(None), Some(Some(deviated))) => format!("deviated, returns {deviated}"),
            (Some(Some(value)), _) | (None, Some(Some(value))) => format!("returns {value}"),
            _ => String::new(),
        }
    }

    /// Draws what follows a return: the postcondition, and then either the rest of the caller or the verdict.
    pub(super) fn leave(&mut self, point: &Point<'p>, mut flow: Flow<'p>) {
        if let Some(&group) = self.groups.get(&point.context) {
            self.sheet.graph.groups[group].note = self.result(point.function, &flow, |_| true);
        }
        for clause in &point.code().ensures {
            let keyword = match self.session.program.sites[clause.site].kind {
                SiteKind::Complete => "complete:",
                SiteKind::Disjoint => "disjoint:",
                _ => "ensures",
            };
            let label = format!("{keyword} {}", flow.notation.expression(clause.condition));
            self.clause(point.at(clause.site), label, &mut flow);
        }
        let clauses = self.session.program.postconditions(point.code(), point.after_call().is_none());
        for invariant in clauses.skip(point.code().ensures.len()) {
            self.clause(point.at(invariant.site), self.session.places.site_text(invariant.site), &mut flow);
        }
        if let Some(next) = point.after_call() {
            flow.notation.leave();
            return self.send(next, flow);
        }
        self.verdicts(point.context, flow);
    }

    fn clause(&mut self, at: Occurrence, label: String, flow: &mut Flow<'p>) {
        let fails = |walker: &Walker| walker.failure().is_some_and(|failure| failure.at.site == at.site);
        self.check(self.node(at, label, Shape::Rounded), at.context, flow, fails);
    }

    /// Draws a final node, such as "passes", for each verdict that the runs which got this far receive.
    pub(super) fn verdicts(&mut self, context: ContextId, mut flow: Flow<'p>) {
        let verdict = |walker: &Walker| match walker.machine.outcome()? {
            Outcome::Passed => Some("passes"),
            Outcome::Failed(failure) if failure.fault == Fault::WrongResult => Some("wrong result"),
            Outcome::Failed(failure) if failure.fault == Fault::WrongOutput => Some("wrong output"),
            _ => None,
        };
        flow.walkers.retain(|walker| verdict(walker).is_some());
        let mut verdicts: Vec<_> = flow.walkers.iter().filter_map(verdict).collect();
        verdicts.dedup();
        // A condition's edge must lead to exactly one node, and two verdicts must branch from one node. Where that
        // would not be so, an "end" node is put in between.
        let is_from_condition = flow.tails.iter().any(|tail| !tail.label.is_empty());
        if verdicts.len() != 1 && (is_from_condition || flow.tails.len() > 1) {
            self.pass_through(
                Node { label: "end".to_owned(), shape: Shape::Rounded, ..Node::default() },
                context,
                &mut flow,
            );
        }
        for label in verdicts {
            let walkers: Vec<_> = flow.walkers.extract_if(.., |walker| verdict(walker) == Some(label)).collect();
            let mut own = Flow { tails: flow.tails.clone(), walkers, notation: flow.notation.clone() };
            if let [tail] = &mut own.tails[..] {
                tail.marks = super::trail(&own.walkers);
            }
            let node = Node { label: label.to_owned(), shape: Shape::Rounded, ..Node::default() };
            self.check(node, context, &mut own, |walker| walker.failure().is_some());
        }
    }
}

/// Takes each run through a call that is not drawn.
fn step_over(flow: &mut Flow<'_>, call: &Instr) {
    let before = flow.notation.clone();
    flow.notation.pass_over(call);
    flow.walkers.order_by_key(|walker| walker.role);
    for walker in &mut flow.walkers {
        let (depth, mut notation) = (walker.machine.depth(), before.clone());
        walker.step_unseen(&mut notation);
        while walker.is_running() && walker.machine.depth() > depth {
            walker.step_unseen(&mut notation);
        }
        if walker.is_running() {
            flow.notation = notation;
        }
    }
}

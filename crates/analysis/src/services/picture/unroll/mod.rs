//! Unrolls the program along its runs.
//!
//! Points of the unrolled program are visited in order, each once, when all the edges into it are known. The runs
//! travel along as [`Walker`]s, so only what they enter is unrolled, and a fold is crossed by running them through it.

mod callbacks;
mod calls;
mod loops;

use super::folding::{Findings, Folding};
use super::point::{Point, Progress};
use super::sheet::{Sheet, Tail};
use super::values::{self, Readings};
use super::walker::{Role, Stride, Walker, trail};
use crate::base::session::Session;
use crate::base::trial::repeats::with_repeats_counted;
use crate::services::steps::assigned_global;
use faultline_api::{Fold, Graph, Group, Input, Marks, Node, Shape};
use faultline_exec::{ContextId, Next, Occurrence};
use faultline_ir::{BlockId, FuncId, FunctionKind, Instr, SiteKind, Terminator, notation::Notation};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The edges and runs that arrive together at a point, or that leave a node by the same way.
struct Flow<'p> {
    tails: Vec<Tail>,
    walkers: Vec<Walker<'p>>,
    /// The subscripts on variables, as in `x₁`. They follow the walker with the greatest `Role`.
    notation: Notation<'p>,
}

impl<'p> Flow<'p> {
    fn leaving(from: usize, label: &'static str, walkers: Vec<Walker<'p>>, notation: Notation<'p>) -> Self {
        Self { tails: vec![Tail { from, label, marks: trail(&walkers) }], walkers, notation }
    }

    fn lead(&self) -> Option<Role> {
        self.walkers.iter().map(|walker| walker.role).max()
    }

    /// What the runs have to say of something.
    fn readings(&self, read: impl Fn(&Walker<'p>) -> String) -> Readings {
        let of = |role| self.walkers.iter().find(|walker| walker.role == role).map(&read);
        Readings::of(of(Role::Failing), of(Role::Deviating))
    }

    fn join(&mut self, other: Self) {
        if other.lead() > self.lead() {
            self.notation = other.notation;
        }
        self.tails.extend(other.tails);
        self.walkers.extend(other.walkers);
    }

    fn step(&mut self) -> Vec<Stride> {
        self.walkers.iter_mut().map(Walker::step).collect()
    }
}

/// How many iterations, or calls by the library, one click opens.
const OPENED_AT_ONCE: usize = 3;

struct Unroller<'a, 'p> {
    session: &'p Session<'p>,
    findings: &'a Findings,
    folding: &'a Folding<'p>,
    shows_values: bool,
    /// The run whose conditions the user may deviate.
    chosen: Role,
    /// The function that no other has called: the initialiser at first, and then the entry.
    outermost: FuncId,
    sheet: Sheet,
    groups: FxHashMap<ContextId, usize>,
    pending: BTreeMap<Vec<u32>, (Point<'p>, Flow<'p>)>,
}

pub(super) fn graph<'p>(
    session: &'p Session<'p>,
    input: &Input,
    walkers: Vec<Walker<'p>>,
    findings: &Findings,
    folding: &Folding<'p>,
    shows_values: bool,
) -> Graph {
    let program = session.program;
    let entry = &program.functions[session.entry];
    let mut flow = Flow { tails: Vec::new(), walkers, notation: Notation::new(program) };
    let mut unroller = Unroller {
        session,
        findings,
        folding,
        shows_values,
        chosen: flow.lead().unwrap_or(Role::Failing),
        outermost: program.initialiser,
        sheet: Sheet::new(format!("The unrolled control-flow graph of {}", entry.name)),
        groups: FxHashMap::default(),
        pending: BTreeMap::new(),
    };
    let is_parameter = |name: &str| entry.parameters.iter().any(|&parameter| entry.locals[parameter].name == name);
    let versioned = |name: &String| if is_parameter(name) { format!("{name}₀") } else { name.clone() };
    let test = input.0.get("test").and_then(|name| name.as_str()).filter(|_| session.runs_unit_tests());
    let input =
        Input(with_repeats_counted(input).0.into_iter().map(|(name, value)| (versioned(&name), value)).collect());
    let label = test.map_or_else(|| format!("{}({input})", entry.name), |name| format!("test {name}"));
    let start = Node { label, shape: Shape::Rounded, ..Node::default() };
    unroller.pass_through(start, ContextId::ROOT, &mut flow);
    unroller.send(Point::start(program, &session.interpreter.contexts, program.initialiser), flow);
    unroller.run()
}

impl<'p> Unroller<'_, 'p> {
    fn run(mut self) -> Graph {
        while let Some((_, (point, flow))) = self.pending.pop_first() {
            if self.sheet.is_full() {
                let waiting = std::mem::take(&mut self.pending).into_values().flat_map(|(_, flow)| flow.tails);
                self.sheet.cut_short(flow.tails.into_iter().chain(waiting).collect(), None);
            } else {
                self.visit(point, flow);
            }
        }
        self.sheet.finish()
    }

    fn send(&mut self, to: Point<'p>, flow: Flow<'p>) {
        match self.pending.get_mut(&to.order()) {
            Some((_, waiting)) => waiting.join(flow),
            None => {
                self.pending.insert(to.order(), (to, flow));
            }
        }
    }

    fn visit(&mut self, point: Point<'p>, mut flow: Flow<'p>) {
        let Some(next) = point.next() else { return self.leave(&point, flow) };
        flow.walkers.retain(Walker::is_running);
        match point.progress {
            Some(Progress::After(_)) => return self.skip_callbacks(&point, flow),
            Some(Progress::Entering(callback)) => return self.call_back(&point, callback, flow),
            None => {}
        }
        let Some(flow) = self.skip_iterations(&point, flow) else { return };
        match next {
            Next::Instr(instr @ Instr::Call { .. }) => self.call(&point, instr, flow),
            Next::Instr(instr) => self.instruction(&point, instr, flow),
            Next::Terminator(terminator) => self.terminator(&point, terminator, flow),
        }
    }

    fn instruction(&mut self, point: &Point<'p>, instr: &Instr, mut flow: Flow<'p>) {
        let block = point.block.map(|block| &point.code().blocks[block]);
        if let Some(value) = block
            .filter(|block| block.instrs.len() == point.index + 1)
            .and_then(|it| super::chosen_value(self.session.program, it))
        {
            self.pass_through(
                Node { label: flow.notation.expression(value), ..Node::default() },
                point.context,
                &mut flow,
            );
        }
        let label = flow.notation.instruction(instr);
        let (label, value) = match (label, self.replaced_by_input(point, instr, &flow)) {
            (Some(_), Some(name)) => (Some(format!("the input sets {name}")), Readings::default()),
            (Some(label), None) => (Some(label), self.next_value(&flow)),
            (None, _) => (None, Readings::default()),
        };
        flow.notation.pass(instr);
        flow.step();
        let calls_back = flow.walkers.iter().any(|walker| walker.callback.is_some());
        let label = label.or_else(|| calls_back.then(|| self.session.places.site_text(instr.site())));
        // The call that starts a JUnit test is none of the user's, and the first node has named the test.
        let starts_test = self.session.runs_unit_tests() && point.function == self.session.entry;
        if !(starts_test && calls_back) {
            let label = if starts_test { Some("the test’s own code".to_owned()) } else { label };
            self.statement(point.at(instr.site()), label, value, Shape::Box, &mut flow);
        }
        self.send(if calls_back { point.within(Progress::After(0)) } else { point.following() }, flow);
    }

    /// The name of the global that an instruction initialises, if the input of every run then replaces that value.
    fn replaced_by_input(&self, point: &Point<'p>, instr: &Instr, flow: &Flow<'p>) -> Option<&str> {
        let program = self.session.program;
        let global = assigned_global(program, instr).filter(|_| point.code().kind == FunctionKind::Initialiser)?;
        let replaces = |walker: &Walker| walker.machine.case().globals.iter().any(|given| given.0 == global);
        (!flow.walkers.is_empty() && flow.walkers.iter().all(replaces)).then_some(&program.globals[global].name)
    }

    fn terminator(&mut self, point: &Point<'p>, terminator: &Terminator, mut flow: Flow<'p>) {
        let (label, value) = (flow.notation.terminator(terminator), self.next_value(&flow));
        flow.notation.pass_end(terminator);
        let strides = flow.step();
        match *terminator {
            Terminator::Jump { site, target } => {
                if let Some(site) = site {
                    let text = self.session.places.site_text(site);
                    self.statement(point.at(site), Some(text), value, Shape::Box, &mut flow);
                }
                self.send(point.jump(target), flow);
            }
            // The user wrote no test to find a function or a handler, so only runs that part there show it.
            Terminator::ShortCircuit { condition, then, otherwise, .. }
                if let Some(taken) = self.hidden_way(condition, &strides)
                    && strides.iter().all(|stride| stride.taken == Some(taken)) =>
            {
                self.send(point.jump(if taken { then } else { otherwise }), flow)
            }
            Terminator::Branch { site, then, otherwise, .. }
            | Terminator::ShortCircuit { site, then, otherwise, .. } => {
                let label = super::unwritten_label(self.session.program, terminator).map(str::to_owned).or(label);
                let is_condition = matches!(terminator, Terminator::Branch { .. });
                let mut node = value.on(self.node(point.at(site), label.unwrap_or_default(), Shape::Condition));
                node.steerable = is_condition && flow.lead() == Some(self.chosen);
                node.marks.deviated = strides.iter().any(|stride| stride.deviated);
                node.marks.mcs = false;
                self.branch(point, node, [then, otherwise], flow, &strides);
            }
            Terminator::Return { .. } if point.code().kind == FunctionKind::Initialiser => {
                self.outermost = self.session.entry;
                flow.notation.start(self.session.entry);
                self.send(
                    Point::start(self.session.program, &self.session.interpreter.contexts, self.session.entry),
                    flow,
                );
            }
            Terminator::Return { site, .. } => {
                let is_written = self.session.program.sites[site].kind == SiteKind::Return;
                self.statement(
                    point.at(site),
                    label.or(is_written.then(|| "return".to_owned())),
                    value,
                    Shape::Box,
                    &mut flow,
                );
                self.send(point.returned(), flow);
            }
            Terminator::Exit { site } | Terminator::Error { site } | Terminator::Throw { site, .. } => {
                self.statement(point.at(site), label, value, Shape::Rounded, &mut flow);
                self.verdicts(point.context, flow);
            }
        }
    }

    /// The way that the first run takes at a test which the user did not write. With no run, it is the usual way.
    fn hidden_way(&self, condition: faultline_ir::ExprId, strides: &[Stride]) -> Option<bool> {
        let is_unwritten = self.session.program.unwritten_tests.contains(&condition);
        match strides.first() {
            Some(first) => first.taken.filter(|_| is_unwritten || self.session.program.tests_for_function(condition)),
            None => is_unwritten.then_some(false),
        }
    }

    fn branch(
        &mut self,
        point: &Point<'p>,
        mut node: Node,
        targets: [BlockId; 2],
        mut flow: Flow<'p>,
        strides: &[Stride],
    ) {
        node.marks.failed = strides.iter().any(|stride| stride.taken.is_none());
        let from = self.pass_through(node, point.context, &mut flow);
        let mut ways = [Vec::new(), Vec::new()];
        for (walker, stride) in flow.walkers.into_iter().zip(strides) {
            if let Some(taken) = stride.taken {
                ways[usize::from(!taken)].push(walker);
            }
        }
        for ((label, target), walkers) in ["true", "false"].into_iter().zip(targets).zip(ways) {
            self.send(point.jump(target), Flow::leaving(from, label, walkers, flow.notation.clone()));
        }
    }

    /// Draws a step that the walkers have taken. One without a label is drawn only if a run fails in it.
    fn statement(&mut self, at: Occurrence, label: Option<String>, value: Readings, shape: Shape, flow: &mut Flow<'p>) {
        let fails = flow.walkers.iter().any(Walker::failed_in_code);
        if let Some(label) = label.or_else(|| fails.then(|| self.session.places.site_text(at.site))) {
            self.check(value.on(self.node(at, label, shape)), at.context, flow, Walker::failed_in_code);
        }
    }

    /// Adds a node where some runs may fail. Those go no further.
    fn check(&mut self, mut node: Node, context: ContextId, flow: &mut Flow<'p>, fails: impl Fn(&Walker<'p>) -> bool) {
        node.marks.failed = flow.walkers.iter().any(&fails);
        self.pass_through(node, context, flow);
        flow.walkers.retain(|walker| !fails(walker));
        flow.tails[0].marks = trail(&flow.walkers);
    }

    /// Adds a node that a flow enters and leaves.
    fn pass_through(&mut self, node: Node, context: ContextId, flow: &mut Flow<'p>) -> usize {
        let marks = trail(&flow.walkers);
        let Marks { path, detour, idle, .. } = marks;
        let node = Node { marks: Marks { path, detour, idle, ..node.marks }, group: self.group(context), ..node };
        let from = self.sheet.add(node, std::mem::take(&mut flow.tails));
        flow.tails.push(Tail { from, label: "", marks });
        from
    }

    fn next_value(&self, flow: &Flow<'p>) -> Readings {
        if self.shows_values {
            flow.readings(|walker| values::of_next_step(&walker.machine))
        } else {
            Readings::default()
        }
    }

    fn node(&self, at: Occurrence, label: String, shape: Shape) -> Node {
        let marks = Marks { mcs: self.findings.mcs.contains(&at), ..Marks::default() };
        Node { label, shape, at: Some(self.session.occurrence(at)), marks, ..Node::default() }
    }

    /// Makes the node that stands for some closed contexts. It says which findings are hidden inside them.
    fn fold(&self, title: &str, opens: &[ContextId], hidden: Vec<Occurrence>) -> Node {
        let count = |findings: &[Occurrence]| findings.iter().filter(|at| hidden.contains(at)).count();
        let fold = Fold {
            opens: opens.iter().filter_map(|&context| self.folding.key(context)).collect(),
            holds: hidden.iter().map(|&at| self.session.occurrence(at)).collect(),
            members: count(&self.findings.mcs),
            iterations: None,
        };
        let marks = Marks { mcs: fold.members > 0, deviated: count(&self.findings.deviations) > 0, ..Marks::default() };
        Node { label: fold.label(title), shape: Shape::Stack, marks, fold: Some(fold), ..Node::default() }
    }

    /// The index of the frame that is drawn around a context. The frame, and those around it, are made when first
    /// needed.
    fn group(&mut self, context: ContextId) -> Option<usize> {
        let around: Vec<_> = self.folding.around(context).collect();
        let mut parent = None;
        for context in around.into_iter().rev() {
            if !self.groups.contains_key(&context) {
                let key = self.folding.key(context).filter(|_| !self.folding.is_last_test(context));
                let is_opened_by_user = self.folding.opened_by_user.contains(&context);
                let group = Group { parent, key, is_opened_by_user, ..self.iteration_title(context) };
                self.groups.insert(context, self.sheet.graph.groups.len());
                self.sheet.graph.groups.push(group);
            }
            parent = Some(self.groups[&context]);
        }
        parent
    }
}

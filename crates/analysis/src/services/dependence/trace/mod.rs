//! The dependences of one run: for each step, the steps that wrote what it read, and the branch that it ran under.
//!
//! After Korel and Laski (1988). Branches are kept on a stack until their sides meet, as in Xin and Zhang (2007).

mod criteria;
mod reads;
mod slice;

use super::effects::{Effects, Variables, read_whole, takes_input};
use super::lines::listed_line;
use super::{Position, Variable, number};
use crate::base::session::Session;
use crate::services::steps::is_a_step;
use faultline_exec::{ContextId, Event, Location, Machine, Next, ObjectId, Outcome};
use faultline_ir::{BlockId, FunctionKind, Instr, LocalId, Place, Terminator, WriteKind};
use rustc_hash::FxHashMap;

/// A trace stops growing at this many nodes, which take some 100 MB.
pub(crate) const MAX_TRACED: usize = 1_500_000;

/// The number of a node. The first stands for the input, and for memory that nothing has written.
type NodeId = u32;
const INPUT: NodeId = 0;

/// One execution of an instruction, a terminator or an argument.
struct Node {
    at: Position,
    /// It is 0 if no line is listed for it. In the library, it is that of the user's call.
    line: u32,
    context: ContextId,
    /// The branch or the call that it ran under.
    parent: NodeId,
    /// The last branch, in a call that has returned, whose other side could have ended the run.
    survived: NodeId,
    /// Its reads follow those of the node before it, and end here.
    reads_end: u32,
    /// How many of the stepper's steps had begun by then.
    steps: u32,
}

/// A variable, with the call that it belongs to if it is a local.
type Instance = (Variable, NodeId);

#[derive(Clone, Copy)]
struct Read {
    source: NodeId,
    /// What a branch would have had to write since then to change the value.
    of: Option<Instance>,
}

/// What is known of one call in progress.
struct Call {
    made_by: NodeId,
    /// The node that last wrote each local, and the same when the call began.
    locals: Vec<NodeId>,
    given: Vec<NodeId>,
    /// The branches whose sides have not met again, each with the block where they will.
    branches: Vec<(NodeId, Option<BlockId>)>,
    /// Its last branch whose other side could have ended the run.
    survived: NodeId,
}

pub(crate) struct Trace<'a> {
    session: &'a Session<'a>,
    effects: &'a Effects<'a>,
    pub(crate) machine: Machine<'a>,
    lines: Vec<u32>,
    nodes: Vec<Node>,
    reads: Vec<Read>,
    calls: Vec<Call>,
    /// The node that last wrote each cell.
    cells: FxHashMap<ObjectId, Vec<NodeId>>,
    last_input: NodeId,
    survived: NodeId,
    /// Whether the run could end on a side of a branch. It is worked out once for each.
    stopping_sides: FxHashMap<(Position, BlockId), bool>,
    /// Each print, with the length of the output after it.
    prints: Vec<(usize, NodeId)>,
    /// Each branch that was run, with the side that it did not take and the call that it was in.
    untaken: Vec<(NodeId, BlockId, NodeId)>,
    /// If the slice starts from a wrong print: the last right one, and that one.
    misprint: Option<(NodeId, NodeId)>,
    /// The nodes of the latest step. Any after them stand for a criterion.
    latest: NodeId,
    steps_end: NodeId,
    steps: u32,
}

impl<'a> Trace<'a> {
    pub(crate) fn new(session: &'a Session<'a>, effects: &'a Effects<'a>, machine: Machine<'a>) -> Self {
        let lines = session.program.sites.keys().map(|site| listed_line(session, site)).collect();
        let (nodes, reads, calls, cells, prints, untaken) = Default::default();
        let (last_input, latest) = (INPUT, INPUT);
        let mut trace = Self {
            session,
            effects,
            machine,
            lines,
            nodes,
            reads,
            calls,
            cells,
            last_input,
            survived: INPUT,
            stopping_sides: FxHashMap::default(),
            prints,
            untaken,
            misprint: None,
            latest,
            steps_end: 0,
            steps: 0,
        };
        trace.enter(INPUT, &[]);
        trace.add_node(0, INPUT);
        trace
    }

    /// Runs to the end, unless the trace gets too long first.
    pub(crate) fn run(&mut self) -> Option<Outcome> {
        while self.step() {}
        self.session.charge(self.machine.steps());
        self.machine.outcome()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.nodes.len() >= MAX_TRACED || self.reads.len() >= 4 * MAX_TRACED
    }

    /// Takes one step, in the library too. It returns false if there is none to take.
    fn step(&mut self) -> bool {
        if self.machine.outcome().is_some() || self.is_full() {
            return false;
        }
        let (at, next, depth) = (self.position(), self.machine.frame().next(), self.machine.depth());
        while self.call().branches.pop_if(|branch| branch.1 == Some(at.block)).is_some() {}
        self.steps += u32::from(self.machine.at().is_some() && is_a_step(&self.machine));
        let (node, arguments) = self.add_nodes(next);
        self.steps_end = self.nodes.len() as NodeId;
        let (mut stored, is_in_library) = (Vec::new(), self.machine.is_in_library());
        let (cells, prints) = (&mut self.cells, &mut self.prints);
        let outcome = self.machine.step_inside(&mut |event, _: &Machine| match event {
            Event::Store { location: Location::Local(local), .. } => stored.push(local),
            Event::Store { location: Location::Cell(cell), .. } => {
                let writers = cells.entry(cell.object).or_default();
                writers.resize(writers.len().max(cell.offset as usize + 1), INPUT);
                writers[cell.offset as usize] = node;
            }
            Event::Output { bytes, .. } if !bytes.is_empty() => prints.push((bytes.end, node)),
            _ => {}
        });
        match next {
            _ if outcome.is_some() => {}
            Next::Instr(_) if self.machine.depth() > depth => self.enter(node, &arguments),
            Next::Instr(instr) => self.note_writes(instr, node, |local| is_in_library || stored.contains(&local)),
            Next::Terminator(Terminator::Return { .. }) => self.leave(at, node),
            Next::Terminator(
                &(Terminator::Branch { then, otherwise, .. } | Terminator::ShortCircuit { then, otherwise, .. }),
            ) => {
                let other = if self.machine.frame().block == then { otherwise } else { then };
                let (join, call) = (self.effects.control[at.function].joins[number(at.block)], self.call());
                // A loop's test takes the place of the one before it, which is its parent by now.
                call.branches.pop_if(|branch| branch.1 == join);
                call.branches.push((node, join));
                let made_by = call.made_by;
                self.untaken.push((node, other, made_by));
                let may_stop = || self.effects.may_stop_on_side(at.function, at.block, other);
                if *self.stopping_sides.entry((at, other)).or_insert_with(may_stop) {
                    self.call().survived = node;
                }
            }
            Next::Terminator(_) => {}
        }
        true
    }

    /// Adds the node of the next step, and those of its arguments if it is a call.
    fn add_nodes(&mut self, next: Next) -> (NodeId, Vec<NodeId>) {
        let Some(site) = self.machine.at().map(|at| at.site) else { return (INPUT, Vec::new()) };
        let (line, parent) = (self.lines[site.as_u32() as usize], self.parent());
        self.latest = self.nodes.len() as NodeId;
        match next {
            Next::Instr(instr) if instr.callee().is_some() => {
                let call = self.add_node(line, parent);
                let argument = |value| {
                    self.read(value);
                    self.add_node(line, call)
                };
                return (call, instr.operands().into_iter().map(argument).collect());
            }
            Next::Instr(instr) => {
                instr.operands().into_iter().for_each(|operand| self.read(operand));
                read_whole(instr).into_iter().for_each(|pointer| self.read_whole(pointer, !is_copy(instr)));
                if takes_input(instr) {
                    self.reads.push(Read { source: self.last_input, of: Some((Variable::Input, INPUT)) });
                }
            }
            Next::Terminator(terminator) => terminator.operand().into_iter().for_each(|operand| self.read(operand)),
        }
        (self.add_node(line, parent), Vec::new())
    }

    /// The node gets the reads that have been noted since the last one.
    fn add_node(&mut self, line: u32, parent: NodeId) -> NodeId {
        let (at, context) = (self.position(), self.machine.frame().context);
        let (survived, reads_end, steps) = (self.survived, self.reads.len() as u32, self.steps);
        self.nodes.push(Node { at, line, context, parent, survived, reads_end, steps });
        self.nodes.len() as NodeId - 1
    }

    /// `was_stored` says whether input was found for a local.
    fn note_writes(&mut self, instr: &Instr, node: NodeId, was_stored: impl Fn(LocalId) -> bool) {
        for write in instr.writes() {
            if let Place::Local(local) = write.place
                && (write.kind != WriteKind::Scanned || was_stored(local))
            {
                self.call().locals[local.as_u32() as usize] = node;
            }
        }
        if takes_input(instr) {
            self.last_input = node;
        }
    }

    fn enter(&mut self, made_by: NodeId, arguments: &[NodeId]) {
        let function = self.machine.frame().function;
        let mut locals = vec![INPUT; function.locals.len()];
        function.passed().zip(arguments).for_each(|(parameter, &node)| locals[parameter.as_u32() as usize] = node);
        self.calls.push(Call { made_by, given: locals.clone(), locals, branches: Vec::new(), survived: INPUT });
    }

    fn leave(&mut self, at: Position, node: NodeId) {
        self.survived = self.survived.max(self.calls.pop().map_or(INPUT, |call| call.survived));
        if self.session.program.functions[at.function].kind == FunctionKind::Initialiser {
            // The input replaces what the initialiser gave these.
            self.machine.case().globals.iter().for_each(|&(global, _)| _ = self.cells.remove(&global.into()));
            return self.enter(node, &[]);
        }
        let after = self.position();
        if let Next::Instr(call) = self.effects.step_at(Position { index: after.index - 1, ..after }) {
            self.note_writes(call, node, |_| true);
        }
    }

    fn call(&mut self) -> &mut Call {
        let last = self.calls.len() - 1;
        &mut self.calls[last]
    }

    /// The innermost open branch, or else the call. The entry has no call to run under.
    fn parent(&mut self) -> NodeId {
        let (is_entry, call) = (self.calls.len() == 1, self.call());
        call.branches.last().map_or(if is_entry { INPUT } else { call.made_by }, |branch| branch.0)
    }

    fn position(&self) -> Position {
        let frame = self.machine.frame();
        Position { function: frame.id, block: frame.block, index: frame.index }
    }

    fn reads_of(&self, node: NodeId) -> &[Read] {
        let start = node.checked_sub(1).map_or(0, |before| self.nodes[before as usize].reads_end);
        &self.reads[start as usize..self.nodes[node as usize].reads_end as usize]
    }

    /// Notes a read of each variable, whichever step last wrote it.
    fn read_all(&mut self, variables: impl IntoIterator<Item = Variable>) {
        let variables = Variables::from_iter(variables).into_iter().filter(|it| !matches!(it, Variable::Local(_)));
        self.reads.extend(variables.map(|variable| Read { source: INPUT, of: Some((variable, INPUT)) }));
    }
}

fn is_copy(instr: &Instr) -> bool {
    matches!(instr, Instr::CopyRange { .. } | Instr::Allocate { .. })
}

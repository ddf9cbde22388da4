//! Static slices, as reachability in a system dependence graph (Horwitz, Reps and Binkley, 1990).
//!
//! In place of their summary edges it keeps to Weiser's rule (1981): a slice that has gone into a function leaves it
//! only by the calls that it has entered. So two such calls are not told apart.

use super::effects::{Effects, Variables};
use super::lines::{Edge, Sliced, listed_line};
use super::regions::Holder;
use super::{Position, Variable, global_named, number};
use crate::base::session::Session;
use faultline_api::Dependence::{self, Control, Data};
use faultline_exec::Next;
use faultline_ir::{FuncId, Instr, Place, Role, Terminator, WriteKind};
use faultline_solver::Exhausted;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// What a static slice starts from.
#[derive(Default)]
pub(crate) struct Criterion {
    /// Steps, with all that they read.
    pub(super) steps: Vec<Position>,
    /// The values of variables just before a step, each with the line that it is listed under.
    pub(super) values: Vec<(Position, Variable, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// A call reads nothing itself, as each argument is a node of its own.
    Step(Position),
    Argument(Position, usize),
    Value(Position, Variable, u32),
    /// That a function is called at all.
    Start(FuncId),
    /// A variable as a function finds it, and as a call hands it over.
    Found(FuncId, Variable),
    Handed(Position, Variable),
    /// What a function leaves in a variable, or with none its result, and the same as a call gets it back.
    Left(FuncId, Option<Variable>),
    Got(Position, Option<Variable>),
}

/// How an edge crosses a call, when it is followed from its reader.
#[derive(Clone, Copy)]
enum Crossing {
    Into(Position),
    OutOf(Position),
}

struct Graph<'e, 'p> {
    effects: &'e Effects<'p>,
    nodes: IndexSet<Node, FxBuildHasher>,
    edges: Vec<(Edge, Option<Crossing>)>,
    callers: FxHashMap<FuncId, Vec<Position>>,
}

pub(crate) fn static_slice(
    session: &Session,
    effects: &Effects,
    criterion: &Criterion,
    is_forward: bool,
) -> Result<Sliced, Exhausted> {
    let reached = session
        .program
        .called_from([session.entry, session.program.initialiser].into_iter().chain(criterion.functions()));
    let positions = || reached.iter().flat_map(|&function| positions(effects, function));
    let mut graph = Graph { effects, nodes: IndexSet::default(), edges: Vec::new(), callers: FxHashMap::default() };
    for position in positions() {
        graph.callee(position).into_iter().for_each(|callee| graph.callers.entry(callee).or_default().push(position));
    }
    let steps = criterion.steps.iter().flat_map(|&position| graph.nodes_at(position));
    let starts: Vec<_> =
        steps.chain(criterion.values.iter().map(|&(at, value, line)| Node::Value(at, value, line))).collect();
    graph.nodes.extend(starts);
    let roots = Vec::from_iter(0..graph.nodes.len() as u32);
    if is_forward {
        let all: Vec<_> = positions().flat_map(|position| graph.nodes_at(position)).collect();
        graph.nodes.extend(all);
    }
    let mut next = 0;
    while next < graph.nodes.len() {
        session.budget().check()?;
        graph.link(next as u32);
        next += 1;
    }
    let edges = graph.reach(&roots, graph.around(criterion), is_forward);
    let line_of = |node: u32| match graph.nodes[node as usize] {
        Node::Step(at) | Node::Argument(at, _) | Node::Got(at, None) => line_at(session, effects, at),
        Node::Got(at, _) if graph.callee(at).is_some_and(|it| session.program.functions[it].is_standard()) => {
            line_at(session, effects, at)
        }
        Node::Value(.., line) => line,
        _ => 0,
    };
    Ok(Sliced::of(&line_of, &roots, &edges, is_forward))
}

fn positions<'p>(effects: &Effects<'p>, function: FuncId) -> impl Iterator<Item = Position> + use<'p> {
    let blocks = effects.program.functions[function].blocks.iter();
    blocks.flat_map(move |(block, it)| (0..=it.instrs.len()).map(move |index| Position { function, block, index }))
}

fn line_at(session: &Session, effects: &Effects, at: Position) -> u32 {
    let is_seen = session.program.functions[at.function].role == Role::Code;
    effects.step_at(at).site().filter(|_| is_seen).map_or(0, |site| listed_line(session, site))
}

impl Criterion {
    /// Every step on a line.
    pub(crate) fn line(session: &Session, effects: &Effects, line: u32) -> Self {
        let all = session.program.functions.keys().flat_map(|function| positions(effects, function));
        Self { steps: all.filter(|&at| line_at(session, effects, at) == line).collect(), values: Vec::new() }
    }

    /// The value that a variable has once these steps have run. It is `None` if they have no such variable in sight.
    pub(crate) fn narrowed_to(self, session: &Session, effects: &Effects, name: &str) -> Option<Self> {
        let (program, mut values) = (session.program, Vec::new());
        for &at in &self.steps {
            let (line, is_instr) = (line_at(session, effects, at), matches!(effects.step_at(at), Next::Instr(_)));
            let after = Position { index: at.index + usize::from(is_instr), ..at };
            if is_instr && self.steps.contains(&after) {
                continue;
            }
            let variables: Vec<_> = match effects.local_in_sight(at, name) {
                Some(local) => {
                    effects.within(Holder::Local(at.function, local), true).chain([Variable::Local(local)]).collect()
                }
                None => {
                    let (global, _) = global_named(program, name)?;
                    effects.within(Holder::Global(global), true).collect()
                }
            };
            values.extend(variables.into_iter().map(|variable| (after, variable, line)));
        }
        Some(Self { steps: Vec::new(), values })
    }

    fn functions(&self) -> impl Iterator<Item = FuncId> {
        self.steps.iter().chain(self.values.iter().map(|it| &it.0)).map(|at| at.function)
    }
}

impl Graph<'_, '_> {
    fn callee(&self, at: Position) -> Option<FuncId> {
        if let Next::Instr(instr) = self.effects.step_at(at) { instr.callee() } else { None }
    }

    fn nodes_at(&self, at: Position) -> Vec<Node> {
        let arguments = match self.effects.step_at(at) {
            Next::Instr(instr) if instr.callee().is_some() => instr.operands().len(),
            _ => 0,
        };
        (0..arguments).map(|index| Node::Argument(at, index)).chain([Node::Step(at)]).collect()
    }

    /// Adds the edges to all that a node depends on.
    fn link(&mut self, reader: u32) {
        let (effects, mut sources) = (self.effects, Vec::new());
        let plain = |nodes: Vec<Node>, kind: Dependence| nodes.into_iter().map(move |node| (node, kind, None));
        let calls = |function| self.callers.get(&function).into_iter().flatten().copied();
        let reading =
            |at, read: Variables| plain(read.into_iter().flat_map(|it| self.writers(at, it, true)).collect(), Data);
        match self.nodes[reader as usize] {
            Node::Step(at) => {
                let read = match effects.step_at(at) {
                    Next::Instr(instr) => instr.callee().is_none().then(|| effects.read_by(instr)),
                    Next::Terminator(terminator) => terminator.operand().map(|it| effects.read_by_expression(it)),
                };
                sources.extend(reading(at, read.unwrap_or_default()).chain(plain(self.deciders(at), Control)));
            }
            Node::Argument(at, index) => {
                let Next::Instr(call) = effects.step_at(at) else { return };
                sources.extend(reading(at, effects.read_by_expression(call.operands()[index])));
                sources.push((Node::Step(at), Control, None));
            }
            Node::Value(at, variable, _) => {
                sources.extend(plain(self.writers(at, variable, true), Data).chain(plain(self.deciders(at), Control)));
            }
            Node::Handed(at, variable) => sources.extend(plain(self.writers(at, variable, true), Data)),
            Node::Start(function) => {
                sources.extend(calls(function).map(|at| (Node::Step(at), Control, Some(Crossing::OutOf(at)))));
            }
            Node::Found(function, Variable::Local(local)) => {
                let Some(index) = effects.program.functions[function].passed().position(|it| it == local) else {
                    return;
                };
                sources.extend(calls(function).map(|at| (Node::Argument(at, index), Data, Some(Crossing::OutOf(at)))));
            }
            Node::Found(function, variable) => {
                sources.extend(calls(function).map(|at| (Node::Handed(at, variable), Data, Some(Crossing::OutOf(at)))));
                let initial = Node::Left(effects.program.initialiser, Some(variable));
                sources.extend((function == effects.entry).then_some((initial, Data, None)));
            }
            Node::Got(at, variable) => {
                sources.extend(self.callee(at).map(|it| (Node::Left(it, variable), Data, Some(Crossing::Into(at)))));
                sources.push((Node::Step(at), Control, None));
            }
            Node::Left(function, Some(Variable::Running)) => {
                for at in positions(effects, function) {
                    let source = match effects.step_at(at) {
                        Next::Terminator(_) => effects.stops_at(function, at.block).then_some(Node::Step(at)),
                        Next::Instr(_) => self.callee(at).map(|_| Node::Got(at, Some(Variable::Running))),
                    };
                    let may_stop = self.callee(at).is_none_or(|it| effects.changes[it].contains(&Variable::Running));
                    sources.extend(source.filter(|_| may_stop).map(|node| (node, Control, None)));
                }
            }
            Node::Left(function, variable) => {
                let is_return =
                    |&at: &Position| matches!(effects.step_at(at), Next::Terminator(Terminator::Return { .. }));
                for at in positions(effects, function).filter(is_return) {
                    // The caller goes on looking before its call, so there is no need to do so from inside.
                    sources
                        .extend(plain(variable.map_or(vec![Node::Step(at)], |it| self.writers(at, it, false)), Data));
                }
            }
        }
        for (source, kind, crossing) in sources {
            let source = self.nodes.insert_full(source).0 as u32;
            self.edges.push((Edge { reader, source, kind }, crossing));
        }
    }

    /// The branches that a step runs under, and the earlier calls that could have ended the run.
    fn deciders(&self, at: Position) -> Vec<Node> {
        let Position { function, block, .. } = at;
        let may_stop = self.effects.changes[self.effects.entry].contains(&Variable::Running);
        let survived = if may_stop { self.writers(at, Variable::Running, true) } else { Vec::new() };
        let (control, blocks) = (&self.effects.control[function], &self.effects.program.functions[function].blocks);
        let branches = control.deciders[number(block)].iter();
        let branches =
            branches.map(|&block| Node::Step(Position { function, block, index: blocks[block].instrs.len() }));
        branches.chain(control.is_always_run[number(block)].then_some(Node::Start(function))).chain(survived).collect()
    }

    /// The nodes whose write of a variable can reach a step, found by walking back from it.
    fn writers(&self, from: Position, variable: Variable, looks_outside: bool) -> Vec<Node> {
        let (effects, function) = (self.effects, from.function);
        let blocks = &effects.program.functions[function].blocks;
        let (mut found, mut pending, mut seen) = (Vec::new(), vec![(from.block, from.index)], FxHashSet::default());
        'ways: while let Some((block, end)) = pending.pop() {
            for (index, instr) in blocks[block].instrs[..end].iter().enumerate().rev() {
                let at = Position { function, block, index };
                if instr.callee().is_some_and(|callee| effects.changes[callee].contains(&variable)) {
                    found.push(Node::Got(at, Some(variable)));
                } else if effects.written_by(instr).contains(&variable) {
                    found.push(if instr.callee().is_some() { Node::Got(at, None) } else { Node::Step(at) });
                    if self.replaces(function, instr, variable) {
                        continue 'ways;
                    }
                }
            }
            found.extend((number(block) == 0 && looks_outside).then_some(Node::Found(function, variable)));
            let earlier = effects.control[function].predecessors[number(block)].iter().filter(|&&it| seen.insert(it));
            pending.extend(earlier.map(|&it| (it, blocks[it].instrs.len())));
        }
        found
    }

    /// Whether nothing that a variable held before an instruction is left after it.
    fn replaces(&self, function: FuncId, instr: &Instr, variable: Variable) -> bool {
        let writes = instr.writes().into_iter().filter(|write| self.effects.variable_at(write.place) == variable);
        writes.into_iter().any(|write| match (write.place, write.kind) {
            (_, WriteKind::Scanned) => false,
            (Place::Local(_), _) => true,
            (Place::Cell(pointer), WriteKind::Assigned(_) | WriteKind::Held(_)) => {
                self.effects.regions.is_whole_region(function, pointer)
            }
            (Place::Cell(_), _) => false,
        })
    }

    /// The calls that may be under way when a run is at the criterion. A slice can leave by these without entering.
    fn around(&self, criterion: &Criterion) -> FxHashSet<Position> {
        let (mut calls, mut pending) = (FxHashSet::default(), Vec::from_iter(criterion.functions()));
        while let Some(function) = pending.pop() {
            let new = self.callers.get(&function).into_iter().flatten().filter(|&&at| calls.insert(at));
            pending.extend(new.map(|at| at.function));
        }
        calls
    }

    fn reach(&self, roots: &[u32], mut entered: FxHashSet<Position>, is_forward: bool) -> Vec<Edge> {
        let ends = |edge: Edge| if is_forward { (edge.source, edge.reader) } else { (edge.reader, edge.source) };
        let mut onward = vec![Vec::new(); self.nodes.len()];
        self.edges.iter().for_each(|it| onward[ends(it.0).0 as usize].push(*it));
        let mut pending: Vec<_> = roots.iter().flat_map(|&root| std::mem::take(&mut onward[root as usize])).collect();
        let (mut followed, mut waiting) = (Vec::new(), FxHashMap::<Position, Vec<_>>::default());
        while let Some((edge, crossing)) = pending.pop() {
            match (crossing, is_forward) {
                (Some(Crossing::Into(call)), false) | (Some(Crossing::OutOf(call)), true) => {
                    entered.insert(call);
                    pending.extend(waiting.remove(&call).into_iter().flatten());
                }
                (Some(Crossing::Into(call) | Crossing::OutOf(call)), _) if !entered.contains(&call) => {
                    waiting.entry(call).or_default().push((edge, crossing));
                    continue;
                }
                _ => {}
            }
            followed.push(edge);
            pending.append(&mut onward[ends(edge).1 as usize]);
        }
        followed
    }
}

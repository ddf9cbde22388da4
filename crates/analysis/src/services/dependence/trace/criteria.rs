//! The nodes that a slice of a run starts from: its failure, a line, or a variable's value.

use super::{INPUT, NodeId, Read, Trace};
use crate::services::dependence::regions::Holder;
use crate::services::dependence::{Criterion, Position, Variable, global_named};
use crate::services::printout::first_wrong_byte;
use crate::services::steps::{Held, flat_array, is_a_step, is_seen};
use faultline_api::Shown;
use faultline_exec::{Crash, Failure, Fault, Frame, Pointer};
use faultline_ir::{ExprKind, LocalId, Scalar, Storage, Type};

impl Trace<'_> {
    /// The trace must have been run to this failure, or as far as it could be.
    pub(crate) fn failure(&mut self, failure: Failure) -> Vec<NodeId> {
        let (program, last) = (self.session.program, self.latest);
        let mut nodes = Vec::from_iter(last..self.nodes.len() as NodeId);
        let clauses = program.postconditions(self.machine.frame().function, true);
        let broken = clauses.into_iter().find(|clause| clause.site == failure.at.site);
        match (failure.fault, broken) {
            (Fault::WrongOutput, _) => return self.wrong_output(),
            (Fault::WrongResult, _) => self.read_outputs(),
            (_, Some(clause)) => {
                self.read(clause.condition);
                if program
                    .subexpressions(clause.condition)
                    .all(|it| !matches!(program.exprs[it].kind, ExprKind::Result))
                {
                    nodes.clear();
                }
            }
            (Fault::Crash(Crash::UseAfterFree(block) | Crash::SecondFree(block), _), _) => {
                let frees = |node: &super::Node| self.effects.step_at(node.at).site() == Some(block.freed);
                nodes.extend(self.nodes[..last as usize].iter().rposition(frees).map(|node| node as NodeId));
                return nodes;
            }
            _ => return nodes,
        }
        nodes.push(self.beside(last));
        nodes
    }

    /// The print of the first wrong byte, or the end of the run if text is missing. Another print could have come
    /// between it and the last right one.
    ///
    /// If that byte should have gone on with a word or a number, the print that left it short counts too.
    fn wrong_output(&mut self) -> Vec<NodeId> {
        let wrong = first_wrong_byte(&self.machine).unwrap_or(0);
        let position = self.prints.partition_point(|print| print.0 <= wrong);
        let (end, before) = position.checked_sub(1).map_or((0, INPUT), |before| self.prints[before]);
        let is_cut_short = end == wrong && self.machine.output()[..end].last().is_some_and(u8::is_ascii_alphanumeric);
        let node = match self.prints.get(position) {
            Some(&(_, print)) => {
                self.misprint = Some((before, print));
                print
            }
            None => {
                self.reads.push(Read { source: before, of: Some((Variable::Output, INPUT)) });
                self.add_node(0, self.nodes[self.latest as usize].parent)
            }
        };
        [node].into_iter().chain(is_cut_short.then_some(before)).collect()
    }

    /// Reads what a test compares when the entry has returned, beyond the result itself.
    fn read_outputs(&mut self) {
        let (entry, frame) = (self.session.entry, self.machine.frame().clone());
        if let (Some(bits), Type::Pointer(_)) = (self.machine.result(), &frame.function.result) {
            self.read_deeply(Pointer::from_bits(bits), Holder::Result(entry));
        }
        for &(position, _) in self.machine.case().expected.arguments.iter().filter(|_| frame.id == entry) {
            let holder = Holder::Local(entry, frame.function.parameters[position]);
            self.read_deeply(Pointer::from_bits(frame.arguments[position]), holder);
        }
    }

    /// A node for the reads that have just been noted, on the line of another and under the same branch.
    fn beside(&mut self, other: NodeId) -> NodeId {
        self.add_node(self.nodes[other as usize].line, self.nodes[other as usize].parent)
    }

    /// The nodes of the last occurrence of a line. There are none if it has not run.
    pub(crate) fn last_of_line(&self, line: u32) -> Vec<NodeId> {
        let on_line = (1..self.nodes.len() as NodeId).rev().filter(|&node| self.nodes[node as usize].line == line);
        let context = |node: NodeId| self.nodes[node as usize].context;
        let last = on_line.clone().next().map(context);
        on_line.take_while(|&node| Some(context(node)) == last).collect()
    }

    /// Runs a new trace past the node `last` of an earlier one, and gives a node that reads a variable there.
    pub(crate) fn variable_after(&mut self, last: NodeId, name: &str) -> Option<NodeId> {
        let mut depth = 0;
        while self.nodes.len() <= last as usize && !(self.nodes.len() == last as usize && self.is_leaving()) {
            depth = self.machine.depth();
            self.step().then_some(())?;
        }
        let line = match self.nodes.get(last as usize) {
            Some(node) => node.line,
            None => self.lines[self.machine.at()?.site.as_u32() as usize],
        };
        let parent = self.nodes.get(last as usize).map(|node| node.parent).unwrap_or_else(|| self.parent());
        let at = self.nodes.get(last as usize).map_or_else(|| self.position(), |node| node.at);
        while self.nodes.len() > last as usize && self.machine.depth() > depth && self.step() {}
        self.read_variable(self.machine.depth(), name, at)?;
        Some(self.add_node(line, parent))
    }

    fn is_leaving(&self) -> bool {
        self.machine.is_at_return() && !self.machine.is_in_library()
    }

    /// The local that a name means at the step `at`, or where a frame waits if that step is in another function.
    fn local_named(&self, frame: &Frame, name: &str, at: Position) -> Option<LocalId> {
        let waiting = Position { function: frame.id, block: frame.block, index: frame.index.saturating_sub(1) };
        self.effects.local_in_sight(if at.function == frame.id { at } else { waiting }, name)
    }

    /// The cell of one element of the array that a name means.
    fn element(&self, depth: usize, name: &str, index: u32, at: Position) -> Option<Pointer> {
        let frame = self.machine.frames().nth(depth)?;
        let (ty, held) = match self.local_named(frame, name, at) {
            Some(local) => (&frame.function.locals[local].ty, Held::of(frame, local)),
            None => {
                let (id, global) = global_named(self.session.program, name)?;
                (&global.ty, Held::InMemory(Pointer::to(id.into())))
            }
        };
        let (first, _) = flat_array(&self.machine, ty, held).filter(|&(_, length)| index < length)?;
        Some(first.moved(index.into()))
    }

    /// Reads the variable that a name means at the step `at`, in the call at that depth.
    fn read_variable(&mut self, depth: usize, name: &str, at: Position) -> Option<()> {
        let (program, frame) = (self.session.program, self.machine.frames().nth(depth)?.clone());
        let Some(local) = self.local_named(&frame, name, at) else {
            let (global, _) = global_named(program, name)?;
            self.read_deeply(Pointer::to(global.into()), Holder::Global(global));
            return Some(());
        };
        self.read_local(depth, local);
        let declared = &frame.function.locals[local];
        let leads_on = declared.storage == Storage::Memory || declared.ty.scalar() == Some(Scalar::Pointer);
        if let Some(bits) = frame.local(local).filter(|_| leads_on) {
            self.read_deeply(Pointer::from_bits(bits), Holder::Local(frame.id, local));
        }
        Some(())
    }

    /// The stepper's step that wrote something which its step `step` shows, as Ko and Myers' Whyline finds (2004). There
    /// is none for a value that came with the input.
    pub(crate) fn origin(&mut self, step: usize, shown: &Shown) -> Option<usize> {
        let is_at_step =
            |trace: &Self| trace.steps as usize == step && trace.machine.at().is_some() && is_a_step(&trace.machine);
        while !is_at_step(self) && self.step() {}
        let at = self.position();
        // A `return` shows the variables that it leaves behind.
        if !self.is_leaving() {
            while self.step() && self.machine.is_in_library() {}
        }
        let frames = Vec::from_iter(self.machine.frames().map(|it| is_seen(self.session.program, it.function)));
        let depth = |outward| (0..frames.len()).rev().filter(|&depth| frames[depth]).nth(outward).unwrap_or(0);
        let writer = match shown {
            Shown::Element { name, outward, index } => self.writer(self.element(depth(*outward), name, *index, at)?),
            Shown::Variable { name, outward } => {
                let known = self.reads.len();
                self.read_variable(depth(*outward), name, at)?;
                self.reads[known..].iter().map(|read| read.source).max()?
            }
            Shown::Output { from_end } => {
                let byte = self.machine.output().len().checked_sub(from_end + 1)?;
                self.prints.get(self.prints.partition_point(|print| print.0 <= byte))?.1
            }
        };
        (self.nodes[writer as usize].steps as usize).checked_sub(1)
    }

    /// The same places, for a slice of every run.
    pub(crate) fn in_the_program(&self, nodes: &[NodeId]) -> Criterion {
        let mut criterion = Criterion::default();
        for &id in nodes {
            let node = &self.nodes[id as usize];
            if id < self.steps_end {
                criterion.steps.push(node.at);
            } else {
                let read = self.reads_of(id).iter().filter_map(|read| read.of);
                criterion.values.extend(read.map(|(variable, _)| (node.at, variable, node.line)));
            }
        }
        let misprint = self.misprint.map(|(_, print)| &self.nodes[print as usize]);
        criterion.values.extend(misprint.map(|print| (print.at, Variable::Output, print.line)));
        criterion
    }
}

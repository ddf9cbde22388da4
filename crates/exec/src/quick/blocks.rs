//! Runs a function's assignments and branches from a decoded form, and stops before any other step.

use super::expr::Quick;
use crate::{Machine, Pointer};
use faultline_ir::{Block, BlockId, Function, Instr, LocalId, Place, Program, SiteId, Terminator};

/// A function's blocks. What is `None` in them is left to the interpreter.
pub(crate) struct Code(Vec<(Vec<Option<Store>>, Option<End>)>);

enum Store {
    Local(LocalId, Quick),
    Cell(Quick, Quick),
}

enum End {
    /// Only a jump that the user wrote counts as a step.
    Jump {
        steps: u64,
        edge: Edge,
    },
    Branch {
        site: SiteId,
        condition: Quick,
        then: Edge,
        otherwise: Edge,
    },
}

#[derive(Clone, Copy)]
struct Edge {
    target: BlockId,
    /// It may enter or leave a loop, or begin an iteration or its body.
    counts_iterations: bool,
}

impl Code {
    fn of(program: &Program, function: &Function) -> Self {
        let store = |instr: &Instr| {
            let (Instr::Assign { place, value, .. } | Instr::Hold { place, value, .. }) = *instr else { return None };
            Some(match place {
                Place::Local(local) => Store::Local(local, Quick::of(program, value)?),
                Place::Cell(pointer) => Store::Cell(Quick::of(program, pointer)?, Quick::of(program, value)?),
            })
        };
        let end = |block: &Block| {
            let edge = |target| {
                let around = function.blocks[target].in_loop;
                let begins =
                    around.is_some_and(|id| [function.loops[id].header, function.loops[id].body].contains(&target));
                Edge { target, counts_iterations: begins || around != block.in_loop }
            };
            match block.terminator {
                Terminator::Jump { site, target } => {
                    Some(End::Jump { steps: site.is_some().into(), edge: edge(target) })
                }
                Terminator::Branch { site, condition, then, otherwise }
                | Terminator::ShortCircuit { site, condition, then, otherwise } => {
                    let condition = Quick::of(program, condition)?;
                    Some(End::Branch { site, condition, then: edge(then), otherwise: edge(otherwise) })
                }
                _ => None,
            }
        };
        Self(function.blocks.values().map(|block| (block.instrs.iter().map(store).collect(), end(block))).collect())
    }
}

impl Machine<'_> {
    /// It only ends by giving up, so it only returns `None`.
    pub(super) fn run_blocks(&mut self, most_steps: u64, stops_at_checkpoints: bool) -> Option<()> {
        let code = &self.interpreter.code[self.frame().id.as_u32() as usize];
        let Code(blocks) = code.get_or_init(|| Code::of(self.program, self.frame().function));
        let mut is_ordered = self.has_orders_here();
        loop {
            let frame = &mut self.thread.frame;
            let (stores, end) = &blocks[frame.block.as_u32() as usize];
            if is_ordered || self.steps + stores.len() as u64 >= most_steps {
                return None;
            }
            for store in &stores[frame.index..] {
                let value = |quick: &Quick| quick.value(&frame.locals, &self.memory);
                match store.as_ref()? {
                    Store::Local(local, quick) => frame.set(*local, Some(value(quick)?)),
                    Store::Cell(pointer, quick) => {
                        self.memory.write(Pointer::from_bits(value(pointer)?), value(quick)?).ok()?
                    }
                }
                frame.index += 1;
                self.steps += 1;
            }
            let (steps, edge) = match *end.as_ref()? {
                End::Jump { steps, edge } => (steps, edge),
                End::Branch { site, .. } if stops_at_checkpoints && self.is_checkpoint(site) => return None,
                End::Branch { ref condition, then, otherwise, .. } => {
                    (1, if condition.value(&self.frame().locals, &self.memory)? != 0 { then } else { otherwise })
                }
            };
            self.steps += steps;
            if edge.counts_iterations {
                self.jump(edge.target, &mut ()).map_err(|outcome| self.outcome = Some(outcome)).ok()?;
                is_ordered = self.has_orders_here();
            } else {
                (self.thread.frame.block, self.thread.frame.index) = (edge.target, 0);
            }
        }
    }

    /// Whether something is to be deviated or replaced in this iteration or call.
    fn has_orders_here(&self) -> bool {
        let replaced = self.replacements.iter().map(|replacement| &replacement.at);
        self.deviations.iter().chain(replaced).any(|at| at.context == self.frame().context)
    }
}

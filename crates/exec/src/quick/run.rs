//! Runs a function's [`Code`], and stops before any step that the interpreter would have something to say about: a
//! crash, an overflow, a read of what has no value, or an order to deviate or replace.

use super::Stop;
use super::code::{Cell, Code, Edge, Op, Registers, Turn};
use crate::machine::Flow;
use crate::{Machine, Pointer, ops};
use faultline_ir::SiteKind;

impl Machine<'_> {
    /// Takes as many steps as it can, which may be none. The machine's count of steps never goes past `most_steps`.
    pub(super) fn run_code(&mut self, most_steps: u64, stop: Stop) {
        let (interpreter, frame) = (self.interpreter, &self.thread.frame);
        let code = interpreter.code[frame.id.as_u32() as usize].get_or_init(|| Code::of(self.program, frame.function));
        let starts = &code.starts[frame.block.as_u32() as usize];
        let mut next = starts[frame.index] as usize;
        if matches!(code.ops[next], Op::Leave)
            || self.steps + starts.len() as u64 > most_steps
            || self.has_orders_here()
        {
            return;
        }
        let (registers, locals) = (&mut **code.registers.borrow_mut(), frame.locals.len());
        registers[..locals].copy_from_slice(&frame.locals);
        // Steps are counted a whole block at a time. So while the code runs, the count is kept as it was at the start
        // of the current block.
        self.steps -= frame.index as u64;
        while let Some((edge, is_step)) = self.run_block(code, &mut next, registers, stop) {
            let edge = &code.edges[edge as usize];
            self.steps += u64::from(edge.behind) + u64::from(is_step);
            next = edge.start as usize;
            if edge.turn != Turn::None {
                self.outcome = self.turn(edge).err();
                if self.outcome.is_some() || self.has_orders_here() {
                    break;
                }
            }
            let is_new = matches!(stop, Stop::NewBlocks(finished) if !finished[edge.to.as_u32() as usize]);
            if is_new || self.steps + u64::from(edge.ahead) >= most_steps {
                break;
            }
        }
        let (frame, (block, index)) = (&mut self.thread.frame, code.steps[next]);
        (frame.block, frame.index) = (block, index as usize);
        frame.locals.copy_from_slice(&registers[..locals]);
        self.steps += u64::from(index);
    }

    /// Runs to the end of the block. Returns the edge that leaves it, and whether taking that edge counts as a step. If
    /// it gives up, it returns `None`, and `next` is the operation at which it stopped.
    #[inline(always)]
    fn run_block(
        &mut self,
        code: &Code,
        next: &mut usize,
        registers: &mut Registers,
        stop: Stop,
    ) -> Option<(u32, bool)> {
        loop {
            let read = |register: u8| registers[usize::from(register)];
            let int = |number: Option<i32>| number.map(|number| u64::from(number as u32));
            let exact = |computed: ops::Computed| (!computed.overflowed).then_some(computed.bits);
            let (to, value) = match code.ops[*next] {
                Op::Copy(to, a) => (to, read(a)?),
                Op::AddInts(to, a, b) => (to, int((read(a)? as i32).checked_add(read(b)? as i32))?),
                Op::SubtractInts(to, a, b) => (to, int((read(a)? as i32).checked_sub(read(b)? as i32))?),
                Op::CompareInts(to, test) => (to, test.holds(registers)?.into()),
                Op::Unary(to, op, ty, a) => (to, exact(ops::unary(op, ty, read(a)?))?),
                Op::Binary(to, op, ty, a, b) => (to, exact(ops::binary(op, ty, read(a)?, read(b)?)?)?),
                Op::Compare(to, op, ty, a, b) => (to, ops::compare(op, ty, read(a)?, read(b)?).into()),
                Op::Convert(to, from, ty, a) => {
                    (to, ops::convert_by(self.program.semantics().float_to_integer, from, ty, read(a)?))
                }
                Op::Address(to, cell) => (to, address(cell, registers)?.bits()),
                Op::Load(to, cell, ty) => {
                    let (object, index) = self.memory.locate(address(cell, registers)?).ok()?;
                    (to, ty.truncate(object.is_set(index).then(|| object.cells[index])?))
                }
                Op::Length(to, a) => (to, self.memory.target(Pointer::from_bits(read(a)?)).ok()?.cells.len() as u64),
                Op::Class(to, query, a) => (to, self.answer(query, read(a)?, &self.memory).ok()?),
                Op::Store(cell, a) => {
                    self.memory.write(address(cell, registers)?, read(a)?).ok()?;
                    *next += 1;
                    continue;
                }
                Op::Clear(local) => {
                    // If the case gives values to unset variables, the interpreter must look this one up.
                    if !self.case.uninitialised.is_empty() {
                        return None;
                    }
                    registers[usize::from(local)] = None;
                    *next += 1;
                    continue;
                }
                Op::Check(a) => (a, read(a).filter(|&holds| holds != 0)?),
                Op::Skip(test, count) => {
                    *next += 1 + if test.holds(registers)? { count as usize } else { 0 };
                    continue;
                }
                Op::Jump { edge, is_step } => return Some((edge, is_step)),
                Op::Branch { kind: Some(kind), .. } if self.stops_at(kind, stop) => return None,
                Op::Branch { test, edge, .. } => return Some((edge + u32::from(!test.holds(registers)?), true)),
                Op::Leave => return None,
            };
            registers[usize::from(to)] = Some(value);
            *next += 1;
        }
    }

    #[inline(always)]
    fn turn(&mut self, edge: &Edge) -> Flow {
        let (contexts, frame) = (self.contexts(), &mut self.thread.frame);
        match edge.turn {
            Turn::NextIteration => {
                frame.context = contexts.next_iteration(frame.context);
                Ok(())
            }
            Turn::Body => self.unwound(contexts.iteration(self.frame().context).unwrap_or(1)),
            _ => {
                frame.block = edge.from;
                self.jump(edge.to, &mut ())
            }
        }
    }

    /// Whether a run is to stop before a condition of this kind, in the present context.
    #[inline(always)]
    pub(super) fn stops_at(&self, kind: SiteKind, stop: Stop) -> bool {
        let is_checkpoint = |count: u32| count % super::CHECKPOINT_ITERATIONS == 1;
        let is_wanted = match stop {
            Stop::Nowhere | Stop::NewBlocks(_) => false,
            Stop::Conditions => true,
            Stop::Checkpoints => {
                kind == SiteKind::LoopTest && self.contexts().iteration(self.frame().context).is_some_and(is_checkpoint)
            }
        };
        is_wanted && self.is_within_bound()
    }

    /// Whether something is to be deviated or replaced in this iteration or call.
    #[inline(always)]
    fn has_orders_here(&self) -> bool {
        let context = self.frame().context;
        self.deviations.iter().any(|at| at.context == context)
            || self.replacements.iter().any(|replacement| replacement.at.context == context)
    }
}

#[inline(always)]
fn address(cell: Cell, registers: &Registers) -> Option<Pointer> {
    let (base, index) = (Pointer::from_bits(registers[usize::from(cell.base)]?), registers[usize::from(cell.index)]?);
    Some(Pointer { offset: base.offset.checked_add(index as i32).filter(|_| index < cell.length.into())?, ..base })
}

//! Runs a function's [`Code`], and stops before any step that the interpreter would have something to say about: a
//! crash, an overflow, a read of what has no value, or an order to deviate or replace.

use super::Stop;
use super::code::{Cell, Code, Edge, Op, Registers, Turn};
use super::routines::Called;
use crate::instructions::CELLS_A_STEP;
use crate::machine::Flow;
use crate::{Frame, Machine, Origin, Pointer, ops};
use faultline_ir::{FuncId, Instr, SiteId, SiteKind};

/// One use of quick code, from the machine's own frame down through the library functions that it calls.
pub(super) struct Sprint<'p, 's> {
    /// The machine's count of steps never goes past this.
    pub(super) most_steps: u64,
    pub(super) stop: Stop<'s>,
    /// How many library functions are running without a frame.
    pub(super) nesting: usize,
    /// The user's statement that library code is working for.
    pub(super) errand: Option<SiteId>,
    /// The frames of the library functions that could not finish, the innermost first.
    pub(super) suspended: Vec<Frame<'p>>,
    /// The number of the iteration that the machine's own frame is in, or 0 outside every loop.
    iteration: u32,
    /// By how many iterations the frame's context lags behind. Most iterations end before anything asks for theirs.
    lag: u32,
}

/// Why the operations of a block have stopped.
enum Exit {
    /// The block is left by the edge with this index.
    Edge(u32),
    Library(u32),
    Return(Option<u64>),
}

/// How far the code of one function got.
pub(super) enum Reached {
    Return(Option<u64>),
    /// The step that this operation belongs to is for the interpreter to take, or to finish.
    Op(usize),
}

impl<'p> Machine<'p> {
    /// Takes as many steps as it can, which may be none. The machine's count of steps never goes past `most_steps`.
    pub(super) fn run_code(&mut self, most_steps: u64, stop: Stop) {
        let frame = &self.thread.frame;
        let (id, code) = (frame.id, self.code_of(frame.id));
        let starts = &code.starts[frame.block.as_u32() as usize];
        let next = starts[frame.index] as usize;
        if matches!(code.ops[next], Op::Leave | Op::Return(_))
            || self.steps + starts.len() as u64 > most_steps
            || self.has_orders_here()
        {
            return;
        }
        let (registers, locals) = (&mut **code.registers.borrow_mut(), frame.locals.len());
        registers[..locals].copy_from_slice(&frame.locals);
        let errand = frame.errand.map(|errand| errand.site);
        let mut sprint =
            Sprint { most_steps, stop, nesting: 0, errand, suspended: Vec::new(), iteration: self.iteration(), lag: 0 };
        if let Reached::Op(next) = self.run_function((id, code), next, registers, &mut sprint) {
            self.thread.frame.resume_at(code, next, registers);
        }
        self.catch_up(&mut sprint);
        self.push_suspended(sprint.suspended);
    }

    #[inline]
    pub(super) fn iteration(&self) -> u32 {
        self.contexts().iteration(self.frame().context).unwrap_or(0)
    }

    /// Gives the frame the context of the iteration that it is really in.
    #[inline]
    fn catch_up(&mut self, sprint: &mut Sprint) {
        if sprint.lag > 0 {
            self.thread.frame.context =
                self.contexts().later_iteration(self.frame().context, std::mem::take(&mut sprint.lag));
        }
    }

    #[inline]
    pub(super) fn code_of(&self, id: FuncId) -> &'p Code {
        self.interpreter.code[id.as_u32() as usize].get_or_init(|| Code::of(self.program, &self.program.functions[id]))
    }

    /// Runs a function from the operation `next` on. Only one that has no frame may return.
    pub(super) fn run_function(
        &mut self,
        (id, code): (FuncId, &Code),
        mut next: usize,
        registers: &mut Registers,
        sprint: &mut Sprint<'p, '_>,
    ) -> Reached {
        // Steps are counted a whole block at a time. So while the code runs, the count is kept as it was at the start
        // of the current block.
        let index_of = |op: usize| u64::from(code.steps[op].1);
        self.steps -= index_of(next);
        while let Some(exit) = self.run_block((id, code), &mut next, registers, sprint) {
            let ahead = match exit {
                Exit::Edge(edge) => {
                    let edge = &code.edges[edge as usize];
                    self.steps += u64::from(edge.behind);
                    next = edge.start as usize;
                    if edge.turn != Turn::None && !self.turn(edge, sprint) {
                        break;
                    }
                    if sprint.stop.is_before(id, edge.to) {
                        break;
                    }
                    u64::from(edge.ahead)
                }
                Exit::Library(call) => {
                    let taken = index_of(next) + 1;
                    self.steps += taken;
                    let called = self.run_routine(&code.calls[call as usize], registers, sprint);
                    if called == Called::Suspended {
                        return Reached::Op(next);
                    }
                    self.steps -= taken;
                    if called == Called::Refused {
                        break;
                    }
                    next += 1;
                    code.starts[code.steps[next].0.as_u32() as usize].len() as u64 - 1
                }
                Exit::Return(result) if sprint.nesting > 0 => {
                    self.steps += index_of(next) + 1;
                    return Reached::Return(result);
                }
                Exit::Return(_) => break,
            };
            if self.steps + ahead >= sprint.most_steps {
                break;
            }
        }
        self.steps += index_of(next);
        Reached::Op(next)
    }

    /// Runs to the end of the block, or to a call. If it gives up, it returns `None`, and `next` is the operation at which
    /// it stopped.
    #[inline(always)]
    fn run_block(
        &mut self,
        (id, code): (FuncId, &Code),
        next: &mut usize,
        registers: &mut Registers,
        sprint: &Sprint,
    ) -> Option<Exit> {
        loop {
            let read = |register: u8| registers[usize::from(register)];
            let int = |number: Option<i32>| number.map(|number| u64::from(number as u32));
            let exact = |computed: ops::Computed| (!computed.overflowed).then_some(computed.bits);
            let (to, value) = match code.ops[*next] {
                Op::Copy(to, a) => (to, read(a)?),
                Op::AddInts(to, a, b) => (to, int((read(a)? as i32).checked_add(read(b)? as i32))?),
                Op::SubtractInts(to, a, b) => (to, int((read(a)? as i32).checked_sub(read(b)? as i32))?),
                Op::MultiplyInts(to, a, b) => (to, int((read(a)? as i32).checked_mul(read(b)? as i32))?),
                Op::RemainderInts(to, a, b) => (to, int((read(a)? as i32).checked_rem(read(b)? as i32))?),
                Op::Test(to, test) => (to, test.holds(registers)?.into()),
                Op::Unary(to, op, ty, a) => (to, exact(ops::unary(op, ty, read(a)?))?),
                Op::Binary(to, op, ty, a, b) => (to, exact(ops::binary(op, ty, read(a)?, read(b)?)?)?),
                Op::Compare(to, op, ty, a, b) => (to, ops::compare(op, ty, read(a)?, read(b)?).into()),
                Op::Convert(to, from, ty, a) => {
                    (to, ops::convert_by(self.program.semantics().float_to_integer, from, ty, read(a)?))
                }
                Op::Address(to, cell) => (to, address(cell, registers)?.bits()),
                Op::Row(to, operands) => (to, row(operands.map(read))?.bits()),
                Op::Load(to, cell, spare) => {
                    let (object, index) = self.memory.locate(address(cell, registers)?).ok()?;
                    (to, object.is_set(index).then(|| object.cells[index])? & (u64::MAX >> spare))
                }
                Op::Length(to, a) => (to, self.memory.target(Pointer::from_bits(read(a)?)).ok()?.cells.len() as u64),
                Op::Class(to, query, a) => (to, self.answer(query, read(a)?, &self.memory).ok()?),
                Op::Store(cell, a) => {
                    self.memory.write(address(cell, registers)?, read(a)?).ok()?;
                    *next += 1;
                    continue;
                }
                Op::NewObject(to) => {
                    let &Instr::New { site, class, .. } = self.instr_of((id, code), *next) else { return None };
                    (to, self.new_object(Origin::Allocated(sprint.errand.unwrap_or(site)), class).ok()?)
                }
                Op::NewArray(to, length) => {
                    let Instr::NewArray { site, element, .. } = self.instr_of((id, code), *next) else { return None };
                    // A longer array would count as more than one step.
                    let length = read(length).filter(|&length| length < CELLS_A_STEP)?;
                    (to, self.memory.allocate(Origin::Allocated(*site), element, length, true).ok()?.bits())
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
                Op::Jump(edge) => return Some(Exit::Edge(edge)),
                Op::Branch { kind: Some(kind), .. } if self.stops_at(kind, sprint.stop, sprint.iteration) => {
                    return None;
                }
                Op::Branch { test, edge, .. } if test.holds(registers)? => return Some(Exit::Edge(edge)),
                Op::Branch { edge, is_last: true, .. } => return Some(Exit::Edge(edge + 1)),
                Op::Branch { .. } => {
                    *next += 1;
                    continue;
                }
                Op::Library(call) => return Some(Exit::Library(call)),
                Op::Return(None) => return Some(Exit::Return(None)),
                Op::Return(Some(a)) => return Some(Exit::Return(Some(read(a)?))),
                Op::Leave => return None,
            };
            registers[usize::from(to)] = Some(value);
            *next += 1;
        }
    }

    fn instr_of(&self, (id, code): (FuncId, &Code), op: usize) -> &'p Instr {
        let (block, index) = code.steps[op];
        &self.program.functions[id].blocks[block].instrs[index as usize]
    }

    /// Keeps count of the loops as the run takes an edge. Returns whether quick code may go on.
    #[inline(always)]
    fn turn(&mut self, edge: &Edge, sprint: &mut Sprint) -> bool {
        if edge.turn == Turn::NextIteration {
            (sprint.iteration, sprint.lag) = (sprint.iteration + 1, sprint.lag + 1);
            if !self.has_orders() {
                return true;
            }
            self.catch_up(sprint);
        } else if let Err(outcome) =
            if edge.turn == Turn::Body { self.unwound(sprint.iteration) } else { self.change_loops(edge, sprint) }
        {
            self.outcome = Some(outcome);
            return false;
        }
        !self.has_orders_here()
    }

    /// Enters or leaves a loop. That is rarer than going round one, so it is kept out of the code that does.
    #[inline(never)]
    fn change_loops(&mut self, edge: &Edge, sprint: &mut Sprint) -> Flow {
        if edge.turn == Turn::Out {
            sprint.lag = 0;
        }
        self.catch_up(sprint);
        self.thread.frame.block = edge.from;
        let flow = self.jump(edge.to, &mut ());
        sprint.iteration = self.iteration();
        flow
    }

    /// Whether a run is to stop before a condition of this kind, in this iteration.
    #[inline(always)]
    pub(super) fn stops_at(&self, kind: SiteKind, stop: Stop, iteration: u32) -> bool {
        let is_wanted = match stop {
            Stop::Nowhere | Stop::NewBlocks(_) => false,
            Stop::Conditions => true,
            Stop::Checkpoints => kind == SiteKind::LoopTest && iteration % super::CHECKPOINT_ITERATIONS == 1,
        };
        is_wanted && self.limits.unwind.is_none_or(|bound| iteration <= bound)
    }

    /// Whether something is to be deviated or replaced in this iteration or call.
    #[inline(always)]
    fn has_orders_here(&self) -> bool {
        let context = self.frame().context;
        self.deviations.iter().any(|at| at.context == context)
            || self.replacements.iter().any(|replacement| replacement.at.context == context)
    }
}

impl Frame<'_> {
    /// Takes over from quick code, at the step that an operation belongs to.
    pub(super) fn resume_at(&mut self, code: &Code, op: usize, registers: &Registers) {
        let ((block, index), locals) = (code.steps[op], self.locals.len());
        (self.block, self.index) = (block, index as usize);
        self.locals.copy_from_slice(&registers[..locals]);
    }
}

fn row([base, index, stride, length]: [Option<u64>; 4]) -> Option<Pointer> {
    let [index, stride, length] = [index, stride, length].map(|bits| i32::try_from(bits?).ok());
    let base = Pointer::from_bits(base?);
    let offset = base.offset.checked_add(index?.checked_mul(stride?)?)?;
    (index < length).then_some(Pointer { offset, ..base })
}

#[inline(always)]
fn address(cell: Cell, registers: &Registers) -> Option<Pointer> {
    let (base, index) = (Pointer::from_bits(registers[usize::from(cell.base)]?), registers[usize::from(cell.index)]?);
    Some(Pointer { offset: base.offset.checked_add(index as i32).filter(|_| index < cell.length.into())?, ..base })
}

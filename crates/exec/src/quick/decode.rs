//! Translates a function to [`Code`]. A step that has no translation becomes [`Op::Leave`].

use super::code::{Cell, Code, Edge, LibraryCall, Op, Register, Registers, Test, Turn};
use crate::Pointer;
use faultline_ir::{
    BinaryOp, BlockId, CompareOp, ExprId, ExprKind, Function, Instr, LocalId, Place, Program, Role, Scalar, SiteKind,
    Storage, Terminator, Type, UnaryOp,
};
use std::cell::RefCell;

/// Deeper expressions are left to the interpreter.
const MAX_DEPTH: u32 = 24;

struct Decoder<'p> {
    program: &'p Program,
    function: &'p Function,
    ops: Vec<Op>,
    edges: Vec<Edge>,
    calls: Vec<LibraryCall>,
    registers: Box<Registers>,
    /// Constants are put after the locals, and a step's temporaries are taken from the far end.
    constants_end: usize,
    temporaries_start: usize,
    /// The lowest register that any step uses for a temporary. No constant may be put there or above.
    lowest_temporary: usize,
    depth: u32,
}

impl Code {
    pub(super) fn of(program: &Program, function: &Function) -> Self {
        let registers = Box::new([None; _]);
        let mut decoder = Decoder {
            program,
            function,
            ops: Vec::new(),
            edges: Vec::new(),
            calls: Vec::new(),
            constants_end: function.locals.len(),
            temporaries_start: registers.len(),
            lowest_temporary: registers.len(),
            registers,
            depth: 0,
        };
        let (mut steps, mut starts) = (Vec::new(), Vec::new());
        for (id, block) in &function.blocks {
            let mut block_starts = Vec::with_capacity(block.instrs.len() + 1);
            for index in 0..=block.instrs.len() {
                let start = decoder.ops.len();
                (decoder.temporaries_start, decoder.depth) = (decoder.registers.len(), 0);
                let decoded = match block.instrs.get(index) {
                    _ if function.locals.len() > decoder.registers.len() => None,
                    Some(instr) => decoder.instruction(instr),
                    None => decoder.terminator(id, &block.terminator),
                };
                if decoded.is_none() {
                    decoder.ops.truncate(start);
                    decoder.ops.push(Op::Leave);
                }
                steps.resize(decoder.ops.len(), (id, index as u32));
                block_starts.push(start as u32);
            }
            starts.push(block_starts);
        }
        let Decoder { ops, mut edges, calls, registers, .. } = decoder;
        for edge in &mut edges {
            edge.start = starts[edge.to.as_u32() as usize][0];
        }
        Self { ops, steps, starts, edges, calls, registers: RefCell::new(registers) }
    }
}

fn register(local: LocalId) -> Register {
    local.as_u32() as Register
}

impl Decoder<'_> {
    fn instruction(&mut self, instr: &Instr) -> Option<()> {
        let op = match *instr {
            Instr::Assign { place, value, .. } | Instr::Hold { place, value, .. } => match place {
                Place::Local(local) => self.last_op(register(local), value)?,
                Place::Cell(pointer) => Op::Store(self.cell(pointer)?, self.value(value)?),
            },
            Instr::Declare { local, cells: None, .. } => Op::Clear(register(local)),
            Instr::Check { condition, .. } => Op::Check(self.value(condition)?),
            Instr::New { target, .. } => Op::NewObject(register(target)),
            Instr::NewArray { target, ref lengths, .. } => match lengths[..] {
                [length] if self.is_count(length) => Op::NewArray(register(target), self.value(length)?),
                _ => return None,
            },
            Instr::Library { site, routine, ref arguments, target } => {
                let passed = arguments.iter().zip(self.program.functions[routine].passed());
                let arguments = passed.map(|(&argument, parameter)| Some((self.value(argument)?, register(parameter))));
                let arguments = arguments.collect::<Option<_>>()?;
                let target = target.map(|local| (register(local), self.function.locals[local].ty.scalar()));
                self.calls.push(LibraryCall { site, routine, arguments, target });
                Op::Library(self.calls.len() as u32 - 1)
            }
            _ => return None,
        };
        self.ops.push(op);
        Some(())
    }

    fn terminator(&mut self, from: BlockId, terminator: &Terminator) -> Option<()> {
        let edge = self.edges.len() as u32;
        let op = match *terminator {
            Terminator::Jump { site, target } => {
                self.add_edge(from, target, site.is_some());
                Op::Jump(edge)
            }
            Terminator::Branch { site, condition, then, otherwise }
            | Terminator::ShortCircuit { site, condition, then, otherwise } => {
                self.add_edge(from, then, true);
                self.add_edge(from, otherwise, true);
                let kind = matches!(terminator, Terminator::Branch { .. }).then(|| self.program.sites[site].kind);
                self.branch(condition, edge, kind).unwrap_or(Op::Leave)
            }
            Terminator::Return { value, .. } if self.returns_plainly() => Op::Return(match value {
                Some(value) => Some(self.value(value)?),
                None if self.function.result == Type::Void => None,
                None => Some(self.constant(0)?),
            }),
            _ => return None,
        };
        self.ops.push(op);
        Some(())
    }

    /// Adds a branch for each short circuit in a condition, and returns the one for its last part. `then` is the edge
    /// for a true condition.
    fn branch(&mut self, mut condition: ExprId, then: u32, kind: Option<SiteKind>) -> Option<Op> {
        while let ExprKind::Logic { op, left, right, .. } = self.program.exprs[condition].kind {
            self.leave_if(left, !op.continues_on(), then + u32::from(!op.shortcut()), kind)?;
            condition = right;
        }
        Some(Op::Branch { test: self.test(condition)?, edge: then, is_last: true, kind })
    }

    /// Adds the operations that leave by an edge if a condition has this value.
    fn leave_if(&mut self, condition: ExprId, value: bool, edge: u32, kind: Option<SiteKind>) -> Option<()> {
        self.depth += 1;
        match self.program.exprs[condition].kind {
            ExprKind::Logic { op, left, right, .. } if op.shortcut() == value && self.depth < MAX_DEPTH => {
                self.leave_if(left, !op.continues_on(), edge, kind)?;
                self.leave_if(right, value, edge, kind)?;
            }
            _ => {
                let test = self.test(condition)?.is(value);
                self.ops.push(Op::Branch { test, edge, is_last: false, kind });
            }
        }
        self.depth -= 1;
        Some(())
    }

    /// Whether this is a library function that has nothing to check or to free when it returns.
    fn returns_plainly(&self) -> bool {
        self.function.role == Role::Library
            && self.program.postconditions(self.function, false).next().is_none()
            && self.function.locals.values().all(|local| local.storage != Storage::Memory)
    }

    /// Whether the bits of an integer are its value whenever they are below 2^31. A narrow signed one's are not.
    fn is_count(&self, id: ExprId) -> bool {
        let ty = self.program.exprs[id].ty;
        matches!(ty, Scalar::Int { .. }) && (ty.bits() >= 32 || !ty.is_signed())
    }

    fn add_edge(&mut self, from: BlockId, to: BlockId, is_step: bool) {
        let Function { blocks, loops, .. } = self.function;
        let turn = match blocks[to].in_loop.map(|id| &loops[id]) {
            // The loops of library code have no iterations to count.
            _ if self.function.role == Role::Library => Turn::None,
            _ if blocks[from].in_loop.is_some_and(|id| !loops[id].contains(to)) => Turn::Out,
            _ if blocks[from].in_loop != blocks[to].in_loop => Turn::Other,
            Some(around) if to == around.header => {
                let begins_body = self.function.loops_around(to).any(|id| loops[id].body == to);
                if begins_body { Turn::Other } else { Turn::NextIteration }
            }
            Some(around) if to == around.body => Turn::Body,
            _ => Turn::None,
        };
        let [behind, ahead] = [from, to].map(|block| blocks[block].instrs.len() as u32);
        self.edges.push(Edge { from, to, behind: behind + u32::from(is_step), ahead, start: 0, turn });
    }

    fn constant(&mut self, bits: u64) -> Option<Register> {
        let mut known = self.function.locals.len()..self.constants_end;
        let place = known.find(|&place| self.registers[place] == Some(bits)).unwrap_or(self.constants_end);
        *self.registers[..self.lowest_temporary].get_mut(place)? = Some(bits);
        self.constants_end = self.constants_end.max(place + 1);
        Some(place as Register)
    }

    fn temporary(&mut self) -> Option<Register> {
        self.temporaries_start = self.temporaries_start.checked_sub(1).filter(|&place| place >= self.constants_end)?;
        self.lowest_temporary = self.lowest_temporary.min(self.temporaries_start);
        Some(self.temporaries_start as Register)
    }

    fn test(&mut self, mut condition: ExprId) -> Option<Test> {
        let (exprs, mut value) = (&self.program.exprs, true);
        while let (ExprKind::Unary(UnaryOp::Not, opposite), Scalar::Bool) =
            (&exprs[condition].kind, exprs[condition].ty)
        {
            (condition, value) = (*opposite, !value);
        }
        let test = match exprs[condition].kind {
            ExprKind::Compare(op, a, b) if Test::suits(op, exprs[a].ty) => {
                Test::new(op, exprs[a].ty, [self.value(a)?, self.value(b)?])
            }
            _ => Test::new(CompareOp::NotEqual, Scalar::Bool, [self.value(condition)?, self.constant(0)?]),
        };
        Some(test.is(value))
    }

    /// Adds the operations that compute an expression, and returns the register that will then hold it.
    fn value(&mut self, id: ExprId) -> Option<Register> {
        match self.program.exprs[id].kind {
            ExprKind::Constant(bits) => self.constant(bits),
            ExprKind::Global(global) => self.constant(Pointer::to(global.into()).bits()),
            ExprKind::Read(Place::Local(local)) => Some(register(local)),
            _ => {
                let to = self.temporary()?;
                self.compute(to, id).map(|()| to)
            }
        }
    }

    fn compute(&mut self, to: Register, id: ExprId) -> Option<()> {
        let (free, depth) = (self.temporaries_start, self.depth);
        if depth >= MAX_DEPTH {
            return None;
        }
        self.depth = depth + 1;
        let op = self.last_op(to, id)?;
        self.ops.push(op);
        (self.temporaries_start, self.depth) = (free, depth);
        Some(())
    }

    /// Computes an operand that is skipped if a test holds. One that has no translation stops only the runs that need
    /// it, which matters since every test for a crash that Java may catch ends in such an operand.
    fn compute_unless(&mut self, is_skipped: Test, to: Register, id: ExprId) {
        let (skip, free, depth) = (self.ops.len(), self.temporaries_start, self.depth);
        self.ops.push(Op::Leave);
        if self.compute(to, id).is_none() {
            (self.temporaries_start, self.depth) = (free, depth);
            self.ops.truncate(skip + 1);
            self.ops.push(Op::Leave);
        }
        self.ops[skip] = Op::Skip(is_skipped, (self.ops.len() - skip - 1) as u32);
    }

    /// Adds the operations that compute an expression's operands. It returns the one last operation, which writes `to`,
    /// for the caller to add.
    fn last_op(&mut self, to: Register, id: ExprId) -> Option<Op> {
        let exprs = &self.program.exprs;
        let ty = exprs[id].ty;
        Some(match exprs[id].kind {
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Convert(_) if ty == Scalar::Integer => return None,
            ExprKind::Constant(_) | ExprKind::Global(_) | ExprKind::Read(Place::Local(_)) => {
                Op::Copy(to, self.value(id)?)
            }
            ExprKind::Read(Place::Cell(pointer)) => Op::Load(to, self.cell(pointer)?, (u64::BITS - ty.bits()) as u8),
            ExprKind::Offset { base, index, stride, length } if self.plain_length(id).is_none() => {
                [index, stride].into_iter().chain(length).all(|count| self.is_count(count)).then_some(())?;
                let length = match length {
                    Some(length) => self.value(length)?,
                    None => self.constant(i32::MAX as u64)?,
                };
                Op::Row(to, [self.value(base)?, self.value(index)?, self.value(stride)?, length])
            }
            ExprKind::Offset { .. } | ExprKind::Field { .. } => Op::Address(to, self.cell(id)?),
            ExprKind::Length(array) => Op::Length(to, self.value(array)?),
            // Whether an exception is caught depends on the block, which quick code keeps up to date only when it stops.
            ExprKind::Class(query, object) if query != faultline_ir::ClassQuery::IsCaught => {
                Op::Class(to, query, self.value(object)?)
            }
            ExprKind::Unary(op, a) => Op::Unary(to, op, ty, self.value(a)?),
            ExprKind::Convert(a) => Op::Convert(to, exprs[a].ty, ty, self.value(a)?),
            ExprKind::Binary(op, a, b) => match (ty, op, self.value(a)?, self.value(b)?) {
                (Scalar::INT, BinaryOp::Add, a, b) => Op::AddInts(to, a, b),
                (Scalar::INT, BinaryOp::Subtract, a, b) => Op::SubtractInts(to, a, b),
                (Scalar::INT, BinaryOp::Multiply, a, b) => Op::MultiplyInts(to, a, b),
                (Scalar::INT, BinaryOp::Remainder | BinaryOp::TrappingRemainder, a, b) => Op::RemainderInts(to, a, b),
                (_, _, a, b) => Op::Binary(to, op, ty, a, b),
            },
            ExprKind::Compare(op, a, _) if Test::suits(op, exprs[a].ty) => Op::Test(to, self.test(id)?),
            ExprKind::Compare(op, a, b) => Op::Compare(to, op, exprs[a].ty, self.value(a)?, self.value(b)?),
            ExprKind::Logic { op, left, right, .. } => {
                let (result, shortcut) = (self.temporary()?, self.constant(op.shortcut().into())?);
                let is_short = self.test(left)?.is(!op.continues_on());
                self.ops.push(Op::Copy(result, shortcut));
                self.compute_unless(is_short, result, right);
                Op::Copy(to, result)
            }
            _ => return None,
        })
    }

    fn cell(&mut self, pointer: ExprId) -> Option<Cell> {
        let (base, index, length) = match (&self.program.exprs[pointer].kind, self.plain_length(pointer)) {
            (&ExprKind::Offset { base, index, .. }, Some(length)) => (base, self.value(index)?, length),
            (&ExprKind::Field { base, offset, .. }, _) => (base, self.constant(offset.into())?, i32::MAX),
            _ => (pointer, self.constant(0)?, 1),
        };
        Some(Cell { base: self.value(base)?, index, length: length as u32 })
    }

    /// The length that an index must stay below, if the pointer is to a single cell of an array whose length is fixed
    /// or goes unchecked.
    fn plain_length(&self, pointer: ExprId) -> Option<i32> {
        let exprs = &self.program.exprs;
        let constant = |id: ExprId| match exprs[id].kind {
            ExprKind::Constant(bits) => i32::try_from(bits).ok().filter(|_| self.is_count(id)),
            _ => None,
        };
        let ExprKind::Offset { index, stride, length, .. } = exprs[pointer].kind else { return None };
        length.map_or(Some(i32::MAX), constant).filter(|_| self.is_count(index) && constant(stride) == Some(1))
    }
}

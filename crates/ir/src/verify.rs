//! Checks that a program keeps the promises that the comments on the IR's types make.
//!
//! The interpreter and the encoders rely on those promises, so tests verify every program that they lower.

use crate::{BinaryOp, BlockId, ExprId, ExprKind, FuncId, Function, Instr, LocalId, Place};
use crate::{Program, Role, Scalar, SiteId, Storage, Terminator, ThreadOp};
use cranelift_entity::EntitySet;

type Verdict = Result<(), String>;

fn require(holds: bool, promise: &str) -> Verdict {
    if holds { Ok(()) } else { Err(format!("broken: {promise}")) }
}

/// Checks every function. The error names the first promise that is broken, and says where.
pub fn verify(program: &Program) -> Result<(), String> {
    program.functions.iter().try_for_each(|(id, function)| {
        let mut verifier = Verifier { program, id, function, blamed: EntitySet::new() };
        verifier.function().map_err(|broken| format!("{}: {broken}", function.name))
    })
}

struct Verifier<'p> {
    program: &'p Program,
    id: FuncId,
    function: &'p Function,
    /// The sites of the assignments, arguments and conditions met so far. No two of those may share one.
    blamed: EntitySet<SiteId>,
}

impl Verifier<'_> {
    fn function(&mut self) -> Verdict {
        let function = self.function;
        let in_registers = function.parameters.iter().all(|&it| function.locals[it].storage == Storage::Register);
        require(in_registers, "parameters are registers")?;
        let invariants = self.program.invariants.iter().filter(|_| self.id == self.program.initialiser);
        for clause in function.requires.iter().chain(&function.ensures).chain(invariants) {
            self.typed(clause.condition, Scalar::Bool)?;
        }
        for (id, it) in &function.loops {
            require(it.header <= it.body && it.body <= it.last, "a loop holds its body")?;
            require(function.blocks[it.header].in_loop == Some(id), "loops have headers of their own")?;
        }
        let mut reached = EntitySet::new();
        for (id, block) in &function.blocks {
            require(id.as_u32() == 0 || reached.contains(id), "every block is reached from an earlier one")?;
            reached.extend(block.terminator.successors());
            self.block(id).map_err(|broken| format!("{id}: {broken}"))?;
        }
        Ok(())
    }

    fn block(&mut self, id: BlockId) -> Verdict {
        let block = &self.function.blocks[id];
        self.edges(id)?;
        for instr in &block.instrs {
            self.instr(instr)?;
        }
        self.terminator(&block.terminator)
    }

    fn edges(&self, from: BlockId) -> Verdict {
        let function = self.function;
        let holders = function.loops.iter().rev().filter(|(_, it)| it.contains(from)).map(|(id, _)| id);
        require(function.loops_around(from).eq(holders), "a block is in the loops that contain it")?;
        function.blocks[from].terminator.successors().try_for_each(|to| {
            let repeats = function.loops_around(from).any(|it| function.loops[it].header == to);
            require(to > from || repeats, "an edge leads forwards, or to the header of a loop around it")?;
            let mut entered = function.loops_around(to).map(|it| &function.loops[it]).filter(|it| !it.contains(from));
            require(entered.all(|it| it.header == to), "a loop is entered at its header")
        })
    }

    fn blame(&mut self, site: SiteId) -> Verdict {
        require(self.blamed.insert(site), "what can be blamed has a site of its own")
    }

    fn instr(&mut self, instr: &Instr) -> Verdict {
        require(self.program.sites[instr.site()].function == self.id, "a site knows its function")?;
        match *instr {
            Instr::Declare { local, cells, .. } => {
                let in_memory = self.function.locals[local].storage == Storage::Memory;
                require(in_memory == cells.is_some(), "only objects have cells")?;
                self.all(cells)
            }
            Instr::Assign { site, place, value } => self.blame(site).and(self.store(place, value)),
            Instr::Hold { place, value, .. } => self.store(place, value),
            Instr::NewArray { .. }
            | Instr::New { .. }
            | Instr::CopyRange { .. }
            | Instr::Fill { .. }
            | Instr::Print { .. }
            | Instr::PrintTo { .. }
            | Instr::Allocate { .. } => self.all(instr.operands()),
            Instr::Call { callee, ref arguments, target, .. } => {
                let callee = &self.program.functions[callee];
                require(arguments.len() == callee.passed().count(), "each parameter has an argument")?;
                require(target.is_none_or(|it| self.held(it) == callee.result.scalar()), "a result fits its target")?;
                arguments.iter().zip(callee.passed()).try_for_each(|(argument, parameter)| {
                    self.blame(argument.site)?;
                    self.typed(argument.value, callee.locals[parameter].ty.scalar().ok_or("a parameter is no scalar")?)
                })
            }
            Instr::Library { routine, ref arguments, .. } => {
                let routine = &self.program.functions[routine];
                require(routine.role == Role::Library, "only library code is called unseen")?;
                require(arguments.len() == routine.parameters.len(), "each parameter has an argument")?;
                arguments.iter().zip(&routine.parameters).try_for_each(|(&argument, &parameter)| {
                    self.typed(argument, routine.locals[parameter].ty.scalar().ok_or("a parameter is no scalar")?)
                })
            }
            Instr::Free { pointer, .. } | Instr::View { pointer, .. } => self.typed(pointer, Scalar::Pointer),
            Instr::Nondet { target, .. } => require(self.held(target).is_some(), "an input is a scalar"),
            Instr::Check { condition, .. } => self.typed(condition, Scalar::Bool),
            Instr::Scan { .. } | Instr::Thread { op: ThreadOp::Lock { .. } | ThreadOp::Unlock { .. }, .. } => {
                instr.operands().into_iter().try_for_each(|pointer| self.typed(pointer, Scalar::Pointer))
            }
            Instr::Thread { .. } => self.all(instr.operands()),
        }
    }

    fn terminator(&mut self, terminator: &Terminator) -> Verdict {
        match *terminator {
            Terminator::Branch { site, condition, .. } => {
                require(self.function.role != Role::Library, "library code has no condition to deviate")?;
                self.blame(site).and(self.typed(condition, Scalar::Bool))
            }
            Terminator::Throw { exception, .. } => self.typed(exception, Scalar::Pointer),
            Terminator::ShortCircuit { condition, .. } => self.typed(condition, Scalar::Bool),
            Terminator::Return { value: Some(value), .. } => {
                self.typed(value, self.function.result.scalar().ok_or("a void function returns a value")?)
            }
            Terminator::Return { value: None, .. }
            | Terminator::Jump { .. }
            | Terminator::Exit { .. }
            | Terminator::Error { .. } => Ok(()),
        }
    }

    /// The type that reading a local gives. A local that lives in memory gives the pointer to its object.
    fn held(&self, local: LocalId) -> Option<Scalar> {
        let local = self.function.locals.get(local)?;
        if local.storage == Storage::Memory { Some(Scalar::Pointer) } else { local.ty.scalar() }
    }

    fn store(&self, place: Place, value: ExprId) -> Verdict {
        match place {
            Place::Local(local) => self.typed(value, self.held(local).ok_or("a register is no scalar")?),
            Place::Cell(pointer) => self.typed(pointer, Scalar::Pointer).and(self.all([value])),
        }
    }

    fn typed(&self, expr: ExprId, ty: Scalar) -> Verdict {
        require(self.program.exprs[expr].ty == ty, "an expression has the type that its user needs")?;
        self.all([expr])
    }

    fn all(&self, roots: impl IntoIterator<Item = ExprId>) -> Verdict {
        let mut parts = roots.into_iter().flat_map(|root| self.program.subexpressions(root));
        let wrong = parts.find(|&part| !self.is_well_typed(part));
        wrong.map_or(Ok(()), |part| Err(format!("ill typed: {:?}", self.program.exprs[part])))
    }

    fn is_well_typed(&self, id: ExprId) -> bool {
        use Scalar::{Bool, Int, Integer, Pointer};
        let expr = &self.program.exprs[id];
        let ty = expr.ty;
        let operands: Vec<_> = expr.kind.operands().map(|operand| self.program.exprs[operand].ty).collect();
        match (&expr.kind, &operands[..]) {
            (&ExprKind::Constant(bits), _) => ty.truncate(bits) == bits,
            (&ExprKind::Read(Place::Local(local)) | &ExprKind::Bound(local), _) => self.held(local) == Some(ty),
            (ExprKind::Read(_), [Pointer]) | (ExprKind::Convert(_), _) => true,
            (ExprKind::Global(_), []) | (ExprKind::Field { .. }, [Pointer]) => ty == Pointer,
            (ExprKind::Offset { .. }, [Pointer, rest @ ..]) => rest.iter().all(|it| matches!(it, Int { .. } | Integer)),
            (ExprKind::Distance(..), [Pointer, Pointer]) => ty == Scalar::LONG,
            (ExprKind::Length(_), [Pointer]) => ty == Scalar::INT,
            (ExprKind::StringLength(_), [Pointer]) => ty == Int { bits: 64, signed: false },
            (ExprKind::Binary(BinaryOp::Remainder, ..), _) if ty.is_floating() => false,
            (ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Old(_), all) => all.iter().all(|&it| it == ty),
            (ExprKind::Compare(..), [a, b]) => a == b && ty == Bool,
            (ExprKind::Logic { .. }, [Bool, Bool]) => ty == Bool,
            (ExprKind::Choose { .. }, &[Bool, a, b]) => a == ty && b == ty,
            (ExprKind::Result, _) => self.function.result.scalar() == Some(ty),
            (ExprKind::Quantifier(_), &[Integer, Integer, Bool]) => ty == Bool,
            (ExprKind::Fold(_), &[Integer, Integer, empty, body]) => empty == ty && body == ty,
            (&ExprKind::Let { variable, .. }, &[value, body]) => self.held(variable) == Some(value) && body == ty,
            (ExprKind::Narrow(_), [Integer]) => matches!(ty, Int { .. }),
            (&ExprKind::Apply { callee, .. }, _) => self.program.functions[callee].result.scalar() == Some(ty),
            (ExprKind::Room { .. }, [Pointer]) => ty == Scalar::INT,
            (ExprKind::Assignable(_), [Pointer]) | (ExprKind::WouldCatch(_), []) => ty == Bool,
            (ExprKind::Class(..), [Pointer]) => true,
            _ => false,
        }
    }
}

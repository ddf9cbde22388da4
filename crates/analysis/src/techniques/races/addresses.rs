//! Works out what each access's address is computed from.
//!
//! A sample records the registers. So the sampler can extend it to a neighbouring access, if that access's address
//! needs only constants and registers that have not changed in between.

use faultline_exec::Next;
use faultline_ir::{Conversion, ExprId, ExprKind, Instr, LocalId, Place, PrintPiece, Program, Terminator};

/// A set of things that an address depends on, with one bit for memory and one for each register. Two registers may
/// share a bit. That is safe, since it only means that fewer neighbours are recovered.
pub(super) type Sources = u64;

/// The bit for memory. A sample does not record memory, so this bit always counts as changed.
pub(super) const MEMORY: Sources = 1 << 63;

pub(super) fn register(local: LocalId) -> Sources {
    1 << (local.as_u32() % 63)
}

/// The addresses of one step.
pub(super) struct Addresses {
    /// The sources of each load's address, in order of evaluation. The list stops where that order can differ between
    /// runs.
    pub(super) loads: Vec<Sources>,
    pub(super) store: Sources,
    /// The strings that `%s` and `strlen` read. The interpreter does not report those reads cell by cell.
    pub(super) strings: Vec<ExprId>,
    /// Whether a `&&`, a `||` or the like has been met, after which `loads` takes no more.
    branched: bool,
}

impl Addresses {
    pub(super) fn of(program: &Program, step: Next) -> Self {
        let mut addresses = Self { loads: Vec::new(), store: MEMORY, strings: Vec::new(), branched: false };
        let operands = match step {
            Next::Instr(&(Instr::Assign { place, value, .. } | Instr::Hold { place, value, .. })) => {
                if let Place::Cell(pointer) = place {
                    addresses.store = addresses.visit(program, pointer);
                }
                vec![value]
            }
            Next::Instr(Instr::Call { arguments, .. }) => arguments.iter().map(|argument| argument.value).collect(),
            Next::Instr(Instr::Print { pieces, .. } | Instr::PrintTo { pieces, .. }) => {
                let value = |piece: &_| if let PrintPiece::Value { value, .. } = *piece { Some(value) } else { None };
                addresses.strings.extend(pieces.iter().filter_map(|piece| match piece {
                    // With a precision, `%s` may stop before the end of the string, so such a string is left out.
                    PrintPiece::Value { value, format } if format.precision.is_none() => {
                        (format.conversion == Conversion::String).then_some(*value)
                    }
                    _ => None,
                }));
                pieces.iter().filter_map(value).collect()
            }
            Next::Instr(&Instr::Check { condition, .. })
            | Next::Terminator(&(Terminator::Branch { condition, .. } | Terminator::ShortCircuit { condition, .. })) => {
                vec![condition]
            }
            Next::Terminator(Terminator::Return { value, .. }) => value.iter().copied().collect(),
            // The addresses that these steps use are not traced back to registers.
            Next::Instr(
                Instr::Declare { .. }
                | Instr::NewArray { .. }
                | Instr::CopyRange { .. }
                | Instr::Fill { .. }
                | Instr::Library { .. }
                | Instr::Allocate { .. }
                | Instr::Free { .. }
                | Instr::View { .. }
                | Instr::New { .. }
                | Instr::Nondet { .. }
                | Instr::Scan { .. }
                | Instr::Thread { .. },
            )
            | Next::Terminator(
                Terminator::Jump { .. } | Terminator::Exit { .. } | Terminator::Error { .. } | Terminator::Throw { .. },
            ) => Vec::new(),
        };
        for operand in operands {
            addresses.visit(program, operand);
        }
        addresses
    }

    /// Records the loads in an expression, and returns the sources of its value. The recursion is safe because the
    /// parser limits the depth of expressions.
    fn visit(&mut self, program: &Program, expr: ExprId) -> Sources {
        match program.exprs[expr].kind {
            ExprKind::Read(Place::Local(local)) => register(local),
            ExprKind::Read(Place::Cell(pointer)) => {
                let address = self.visit(program, pointer);
                if !self.branched {
                    self.loads.push(address);
                }
                MEMORY
            }
            ExprKind::Logic { left: first, .. } | ExprKind::Choose { condition: first, .. } => {
                self.visit(program, first);
                self.branched = true;
                MEMORY
            }
            ExprKind::StringLength(text) => {
                self.strings.push(text);
                self.visit(program, text) | MEMORY
            }
            ExprKind::Quantifier(_) => {
                self.branched = true;
                MEMORY
            }
            ref kind => {
                let mut sources = 0;
                for operand in kind.operands() {
                    sources |= self.visit(program, operand);
                }
                sources
            }
        }
    }
}

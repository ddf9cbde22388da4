//! What each access's address is computed from. A sample holds the registers, so a neighbour's address follows from it
//! if it needs only constants, and registers that have not changed in between.

use faultline_exec::Next;
use faultline_ir::{Conversion, ExprId, ExprKind, Instr, LocalId, Place, PrintPiece, Program, Terminator};

/// A bit for memory, and one for each register. Registers may share a bit, which only makes extension recover less.
pub(super) type Sources = u64;

/// A sample says nothing of memory, so this counts as always changed.
pub(super) const MEMORY: Sources = 1 << 63;

pub(super) fn register(local: LocalId) -> Sources {
    1 << (local.as_u32() % 63)
}

/// The addresses of one step.
pub(super) struct Addresses {
    /// In the order of evaluation, as far as that is the same on every run.
    pub(super) loads: Vec<Sources>,
    pub(super) store: Sources,
    /// What `%s` and `strlen` read, which the interpreter does not report cell by cell.
    pub(super) strings: Vec<ExprId>,
    /// Whether a `&&`, a `||` or the like ended `loads`.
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
            Next::Instr(Instr::Print { pieces, .. }) => {
                let value = |piece: &_| if let PrintPiece::Value { value, .. } = *piece { Some(value) } else { None };
                addresses.strings.extend(pieces.iter().filter_map(|piece| match piece {
                    // A precision may stop the reading short.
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
            _ => Vec::new(),
        };
        for operand in operands {
            addresses.visit(program, operand);
        }
        addresses
    }

    /// Notes an expression's loads, and gives its sources. The parser bounds the depth.
    fn visit(&mut self, program: &Program, expr: ExprId) -> Sources {
        match program.exprs[expr].kind {
            ExprKind::Read(Place::Local(local)) => register(local),
            ExprKind::Read(Place::Cell(pointer)) => {
                let address = self.visit(program, pointer);
                self.loads.extend((!self.branched).then_some(address));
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
            ref kind => kind.operands().fold(0, |sources, operand| sources | self.visit(program, operand)),
        }
    }
}

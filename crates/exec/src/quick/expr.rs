//! The commonest expressions, decoded once into a form that is quick to evaluate.

use crate::{Memory, Pointer, ops};
use faultline_ir::{BinaryOp, CompareOp, ExprId, ExprKind, LogicOp, Place, Program, Scalar};

/// Deeper expressions are left to the interpreter.
const MAX_DEPTH: u32 = 12;

pub(super) enum Quick {
    Constant(u64),
    Local(u32),
    Operation(Box<(Operator, Quick, Quick)>),
}

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Binary(BinaryOp, Scalar),
    Compare(CompareOp, Scalar),
    Logic(LogicOp),
    /// A pointer moved by an `int`, which must be below this length.
    Offset(u32),
    /// The cell at such a pointer, with the bits that its type has.
    Load(u32, u64),
    /// It has one operand.
    Length,
}

impl Quick {
    pub(super) fn of(program: &Program, id: ExprId) -> Option<Self> {
        Self::decode(program, id, MAX_DEPTH)
    }

    fn decode(program: &Program, id: ExprId, depth: u32) -> Option<Self> {
        let (expr, depth) = (&program.exprs[id], depth.checked_sub(1)?);
        let decode = |operand| Self::decode(program, operand, depth);
        Some(Self::Operation(Box::new(match expr.kind {
            ExprKind::Constant(bits) => return Some(Self::Constant(bits)),
            ExprKind::Global(global) => return Some(Self::Constant(Pointer::to(global.into()).bits())),
            ExprKind::Read(Place::Local(local)) => return Some(Self::Local(local.as_u32())),
            ExprKind::Read(Place::Cell(pointer)) => {
                let load = |length| Operator::Load(length, expr.ty.truncate(u64::MAX));
                match decode(pointer)? {
                    Self::Operation(moved) if let (Operator::Offset(length), ..) = *moved => {
                        (load(length), moved.1, moved.2)
                    }
                    pointer => (load(1), pointer, Self::Constant(0)),
                }
            }
            ExprKind::Offset { base, index, stride, length } if program.exprs[index].ty == Scalar::INT => {
                let constant =
                    |id| if let Self::Constant(bits) = decode(id)? { i32::try_from(bits).ok() } else { None };
                let length = length.map_or(Some(i32::MAX), constant).filter(|_| constant(stride) == Some(1))?;
                (Operator::Offset(length as u32), decode(base)?, decode(index)?)
            }
            ExprKind::Length(array) => (Operator::Length, decode(array)?, Self::Constant(0)),
            ExprKind::Binary(op, a, b) => (Operator::Binary(op, expr.ty), decode(a)?, decode(b)?),
            ExprKind::Compare(op, a, b) => (Operator::Compare(op, program.exprs[a].ty), decode(a)?, decode(b)?),
            ExprKind::Logic { op, left, right, .. } => (Operator::Logic(op), decode(left)?, decode(right)?),
            _ => return None,
        })))
    }

    /// `None` for anything that the interpreter would report: a crash, an overflow, or a read of what has no value.
    #[inline(always)]
    pub(super) fn value(&self, locals: &[Option<u64>], memory: &Memory) -> Option<u64> {
        match *self {
            Self::Constant(bits) => Some(bits),
            Self::Local(local) => locals[local as usize],
            Self::Operation(ref operation) => operate(operation, locals, memory),
        }
    }
}

fn operate((operator, left, right): &(Operator, Quick, Quick), locals: &[Option<u64>], memory: &Memory) -> Option<u64> {
    let a = left.value(locals, memory)?;
    let b = match *operator {
        Operator::Logic(op) if (a != 0) != op.continues_on() => return Some(op.shortcut().into()),
        _ => right.value(locals, memory)?,
    };
    let moved = |length: u32| {
        let base = Pointer::from_bits(a);
        Some(Pointer { offset: base.offset.checked_add(b as i32).filter(|_| b < length.into())?, ..base })
    };
    match *operator {
        Operator::Binary(op, ty) => ops::binary(op, ty, a, b).filter(|result| !result.overflowed).map(|it| it.bits),
        Operator::Compare(op, ty) => Some(ops::compare(op, ty, a, b).into()),
        Operator::Logic(_) => Some((b != 0).into()),
        Operator::Offset(length) => moved(length).map(Pointer::bits),
        Operator::Load(length, mask) => {
            let (object, index) = memory.locate(moved(length)?).ok()?;
            object.is_set(index).then(|| object.cells[index] & mask)
        }
        Operator::Length => Some(memory.target(Pointer::from_bits(a)).ok()?.cells.len() as u64),
    }
}

//! The arithmetic of contracts, which never wraps. It is computed in 128 bits.

use crate::{Crash, Fault, Limit};
use faultline_ir::{BinaryOp, Scalar, UnaryOp};

const TOO_LARGE: Fault = Fault::Undecided(Limit::ContractNumber);

pub fn unary(op: UnaryOp, operand: i128) -> Result<i128, Fault> {
    match op {
        UnaryOp::Negate => operand.checked_neg(),
        UnaryOp::Not => Some(!operand),
        UnaryOp::Abs => operand.checked_abs(),
        UnaryOp::Math(_) => None,
    }
    .ok_or(TOO_LARGE)
}

pub fn binary(op: BinaryOp, a: i128, b: i128) -> Result<i128, Fault> {
    let count = u32::try_from(b.min(127)).ok();
    match op {
        BinaryOp::Divide | BinaryOp::Remainder | BinaryOp::TrappingDivide | BinaryOp::TrappingRemainder if b == 0 => {
            return Err(Fault::Crash(Crash::DivisionByZero, None));
        }
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Subtract => a.checked_sub(b),
        BinaryOp::Multiply => a.checked_mul(b),
        BinaryOp::Divide | BinaryOp::TrappingDivide => a.checked_div(b),
        BinaryOp::Remainder | BinaryOp::TrappingRemainder => a.checked_rem(b),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        BinaryOp::ShiftLeft if a == 0 => count.map(|_| 0),
        BinaryOp::ShiftLeft => count.and_then(|count| a.checked_mul(2i128.checked_pow(count)?)),
        BinaryOp::ShiftRight | BinaryOp::ShiftRightZeros => count.map(|count| a >> count),
        BinaryOp::Min => Some(a.min(b)),
        BinaryOp::Max => Some(a.max(b)),
        BinaryOp::Math(_) => None,
    }
    .ok_or(TOO_LARGE)
}

/// The bits of a number in type `ty`. It is an error if the number does not fit.
pub fn narrow(number: i128, ty: Scalar) -> Result<u64, Fault> {
    let (least, greatest) = ty.range();
    if (least..=greatest).contains(&number) { Ok(ty.truncate(number as u64)) } else { Err(TOO_LARGE) }
}

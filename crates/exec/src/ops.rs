//! What each operator computes, as the JVM and gcc on x86-64 do.

use faultline_ir::{BinaryOp, CompareOp, Dialect, FloatToInteger, Scalar, Semantics, UnaryOp};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Computed {
    pub bits: u64,
    /// A signed result did not fit, and has wrapped.
    pub overflowed: bool,
}

impl Computed {
    fn exact(bits: u64) -> Self {
        Self { bits, overflowed: false }
    }

    fn wrapping(ty: Scalar, number: i128) -> Self {
        let bits = ty.truncate(number as u64);
        Self { bits, overflowed: ty.is_signed() && ty.integer(bits) != number }
    }
}

pub fn to_f64(ty: Scalar, bits: u64) -> f64 {
    if ty == Scalar::Float { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
}

/// Rounds a number to `ty`. Every NaN becomes the same one, since processors disagree on which they make.
pub fn from_f64(ty: Scalar, number: f64) -> u64 {
    match (ty, number.is_nan()) {
        (Scalar::Float, true) => 0x7fc0_0000,
        (Scalar::Float, false) => (number as f32).to_bits().into(),
        (_, true) => 0x7ff8_0000_0000_0000,
        (_, false) => number.to_bits(),
    }
}

pub fn unary(op: UnaryOp, ty: Scalar, operand: u64) -> Computed {
    let sign = 1 << (ty.bits() - 1);
    match op {
        UnaryOp::Not => Computed::exact(ty.truncate(!operand)),
        UnaryOp::Math(function) => Computed::exact(from_f64(ty, crate::math::of_one(function, to_f64(ty, operand)))),
        UnaryOp::Negate if ty.is_floating() => Computed::exact(operand ^ sign),
        UnaryOp::Abs if ty.is_floating() => Computed::exact(operand & !sign),
        UnaryOp::Negate => Computed::wrapping(ty, -ty.integer(operand)),
        UnaryOp::Abs => Computed::wrapping(ty, ty.integer(operand).abs()),
    }
}

/// Returns `None` for an integer division by zero, and for a division that traps.
#[inline(always)]
pub fn binary(op: BinaryOp, ty: Scalar, left: u64, right: u64) -> Option<Computed> {
    // The commonest operations take a short way, since the general one computes in 128 bits and is slower.
    let int = |(number, overflowed): (i32, bool)| Some(Computed { bits: u64::from(number as u32), overflowed });
    match (ty, op) {
        (Scalar::INT, BinaryOp::Add) => int((left as i32).overflowing_add(right as i32)),
        (Scalar::INT, BinaryOp::Subtract) => int((left as i32).overflowing_sub(right as i32)),
        (Scalar::INT, BinaryOp::Multiply) => int((left as i32).overflowing_mul(right as i32)),
        (Scalar::INT, BinaryOp::Divide | BinaryOp::TrappingDivide) if right as i32 > 0 => {
            int((left as i32 / right as i32, false))
        }
        (Scalar::INT, BinaryOp::Remainder | BinaryOp::TrappingRemainder) if right as i32 > 0 => {
            int((left as i32 % right as i32, false))
        }
        (Scalar::INT, BinaryOp::Min) => int(((left as i32).min(right as i32), false)),
        (Scalar::INT, BinaryOp::Max) => int(((left as i32).max(right as i32), false)),
        _ => any_binary(op, ty, left, right),
    }
}

#[inline(never)]
fn any_binary(op: BinaryOp, ty: Scalar, left: u64, right: u64) -> Option<Computed> {
    if ty.is_floating() {
        return Some(Computed::exact(floating(op, ty, left, right)));
    }
    let (a, b) = (ty.integer(left), ty.integer(right));
    let count = right as u32 % ty.bits();
    Some(match op {
        BinaryOp::Add => Computed::wrapping(ty, a + b),
        BinaryOp::Subtract => Computed::wrapping(ty, a - b),
        BinaryOp::Multiply => Computed::wrapping(ty, a.wrapping_mul(b)),
        BinaryOp::TrappingDivide | BinaryOp::TrappingRemainder if (a, b) == (ty.range().0, -1) => return None,
        BinaryOp::Divide | BinaryOp::TrappingDivide => Computed::wrapping(ty, a.checked_div(b)?),
        BinaryOp::Remainder | BinaryOp::TrappingRemainder => Computed::wrapping(ty, a.checked_rem(b)?),
        BinaryOp::And => Computed::exact(left & right),
        BinaryOp::Or => Computed::exact(left | right),
        BinaryOp::Xor => Computed::exact(left ^ right),
        BinaryOp::ShiftLeft => Computed::exact(ty.truncate(left << count)),
        BinaryOp::ShiftRight => Computed::exact(ty.truncate((a >> count) as u64)),
        BinaryOp::ShiftRightZeros => Computed::exact(left >> count),
        BinaryOp::Min => Computed::wrapping(ty, a.min(b)),
        BinaryOp::Max => Computed::wrapping(ty, a.max(b)),
        BinaryOp::Math(_) => return None,
    })
}

/// A `float` is computed as a `double` and rounded again, which for these operations gives the same bits.
fn floating(op: BinaryOp, ty: Scalar, left: u64, right: u64) -> u64 {
    let (a, b) = (to_f64(ty, left), to_f64(ty, right));
    let unordered = a.is_nan() || b.is_nan();
    let number = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide => a / b,
        BinaryOp::Min if !unordered => std::cmp::min_by(a, b, f64::total_cmp),
        BinaryOp::Max if !unordered => std::cmp::max_by(a, b, f64::total_cmp),
        BinaryOp::Math(function) => crate::math::of_two(function, a, b),
        _ => f64::NAN,
    };
    from_f64(ty, number)
}

#[inline(always)]
pub fn compare(op: CompareOp, ty: Scalar, left: u64, right: u64) -> bool {
    let order = if ty == Scalar::INT { Some((left as i32).cmp(&(right as i32))) } else { order(ty, left, right) };
    order.map_or(op == CompareOp::NotEqual, |order| match op {
        CompareOp::Equal => order.is_eq(),
        CompareOp::NotEqual => order.is_ne(),
        CompareOp::Less => order.is_lt(),
        CompareOp::LessOrEqual => order.is_le(),
        CompareOp::Greater => order.is_gt(),
        CompareOp::GreaterOrEqual => order.is_ge(),
    })
}

#[inline(never)]
fn order(ty: Scalar, left: u64, right: u64) -> Option<Ordering> {
    if ty.is_floating() {
        to_f64(ty, left).partial_cmp(&to_f64(ty, right))
    } else if ty == Scalar::Pointer {
        Some(crate::Pointer::from_bits(left).cmp(&crate::Pointer::from_bits(right)))
    } else {
        Some(ty.integer(left).cmp(&ty.integer(right)))
    }
}

/// Converts a value to another type. The `rule` matters only for a float that an integer type cannot hold.
pub fn convert_by(rule: FloatToInteger, from: Scalar, to: Scalar, bits: u64) -> u64 {
    match (from.is_floating(), to) {
        _ if from == to => bits,
        (true, Scalar::Bool) => (to_f64(from, bits) != 0.0).into(),
        (true, Scalar::Float | Scalar::Double) => from_f64(to, to_f64(from, bits)),
        (true, _) => to.truncate(float_to_integer(rule, to, to_f64(from, bits))),
        (false, Scalar::Bool) => (bits != 0).into(),
        (false, Scalar::Float) => (from.integer(bits) as f32).to_bits().into(),
        (false, Scalar::Double) => (from.integer(bits) as f64).to_bits(),
        (false, _) => to.truncate(from.integer(bits) as u64),
    }
}

fn float_to_integer(rule: FloatToInteger, to: Scalar, number: f64) -> u64 {
    let (least, greatest) = rule.intermediate_type(to).range();
    let whole = number as i128;
    let (least_of_target, greatest_of_target) = to.range();
    let converted = match rule {
        FloatToInteger::Saturating => whole.clamp(least, greatest),
        FloatToInteger::X86 if number.is_nan() => least,
        FloatToInteger::X86 if (least..=greatest).contains(&whole) => whole,
        FloatToInteger::X86 if (least_of_target..=greatest_of_target).contains(&whole) => whole,
        FloatToInteger::X86 if greatest_of_target > greatest && whole > 0 => 0,
        FloatToInteger::X86 => least,
    };
    converted as u64
}

#[deprecated(note = "use `convert_by`, with the rule from `Program::semantics`")]
pub fn convert(dialect: Dialect, from: Scalar, to: Scalar, bits: u64) -> u64 {
    convert_by(Semantics::of(dialect).float_to_integer, from, to, bits)
}

/// The signed type that a float is converted to on its way to the integer type `to`.
#[deprecated(note = "use `intermediate_type` of the rule from `Program::semantics`")]
pub fn conversion_type(dialect: Dialect, to: Scalar) -> Scalar {
    Semantics::of(dialect).float_to_integer.intermediate_type(to)
}

//! The primitive operators, and what each computes.

use super::Sort;
use super::float::{from_float, to_float};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Not,
    ZeroExtend,
    SignExtend,
    Truncate,
    FloatToFloat,
    SignedToFloat,
    UnsignedToFloat,
    FloatToSigned,
    FloatToUnsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    SignedDiv,
    SignedRem,
    UnsignedDiv,
    UnsignedRem,
    ShiftLeft,
    LogicalShiftRight,
    ArithmeticShiftRight,
    Equal,
    SignedLess,
    UnsignedLess,
    AddOverflows,
    SubOverflows,
    MulOverflows,
    FloatAdd,
    FloatMul,
    FloatDiv,
}

impl Unary {
    #[inline]
    pub(crate) fn apply(self, from: Sort, to: Sort, a: u64) -> u64 {
        let single = to == Sort::FLOAT;
        let bits = match self {
            Unary::Not => !a,
            Unary::ZeroExtend | Unary::Truncate => a,
            Unary::SignExtend => from.signed(a) as u64,
            Unary::FloatToFloat => from_float(to, to_float(from, a)),
            // Going through a double would round twice.
            Unary::SignedToFloat if single => (from.signed(a) as f32).to_bits().into(),
            Unary::UnsignedToFloat if single => (a as f32).to_bits().into(),
            Unary::SignedToFloat => (from.signed(a) as f64).to_bits(),
            Unary::UnsignedToFloat => (a as f64).to_bits(),
            Unary::FloatToSigned => (to_float(from, a) as i128).clamp(to.least(), to.greatest()) as u64,
            Unary::FloatToUnsigned => (to_float(from, a) as u64).min(to.mask()),
        };
        bits & to.mask()
    }
}

impl Binary {
    pub(crate) fn is_commutative(self) -> bool {
        use Binary::*;
        matches!(self, And | Or | Xor | Add | Mul | Equal | AddOverflows | MulOverflows | FloatAdd | FloatMul)
    }

    /// The operator that an overflow test is about.
    pub(crate) fn tested(self) -> Option<Self> {
        match self {
            Self::AddOverflows => Some(Self::Add),
            Self::SubOverflows => Some(Self::Sub),
            Self::MulOverflows => Some(Self::Mul),
            _ => None,
        }
    }

    pub(crate) fn result_sort(self, operands: Sort) -> Sort {
        use Binary::*;
        match self {
            Equal | SignedLess | UnsignedLess | AddOverflows | SubOverflows | MulOverflows => Sort::BOOL,
            _ => operands,
        }
    }

    /// The result for operands of the given sort.
    #[inline]
    pub(crate) fn apply(self, sort: Sort, a: u64, b: u64) -> u64 {
        let (x, y) = (sort.signed(a), sort.signed(b));
        let overflows = |exact: i128| u64::from(!sort.holds(exact));
        // A double has over twice a float's precision, so rounding twice gives what rounding once would.
        let float = |operate: fn(f64, f64) -> f64| from_float(sort, operate(to_float(sort, a), to_float(sort, b)));
        let bits = match self {
            Binary::And => a & b,
            Binary::Or => a | b,
            Binary::Xor => a ^ b,
            Binary::Add => a.wrapping_add(b),
            Binary::Sub => a.wrapping_sub(b),
            Binary::Mul => a.wrapping_mul(b),
            Binary::SignedDiv if b == 0 && x < 0 => 1,
            Binary::SignedDiv if b == 0 => u64::MAX,
            Binary::SignedDiv => x.wrapping_div(y) as u64,
            Binary::SignedRem if b == 0 => a,
            Binary::SignedRem => x.wrapping_rem(y) as u64,
            Binary::UnsignedDiv => a.checked_div(b).unwrap_or(u64::MAX),
            Binary::UnsignedRem => a.checked_rem(b).unwrap_or(a),
            Binary::ShiftLeft | Binary::LogicalShiftRight if b >= 64 => 0,
            Binary::ShiftLeft => a << b,
            Binary::LogicalShiftRight => a >> b,
            Binary::ArithmeticShiftRight => (x >> b.min(63)) as u64,
            Binary::Equal => (a == b).into(),
            Binary::SignedLess => (x < y).into(),
            Binary::UnsignedLess => (a < b).into(),
            Binary::AddOverflows => overflows(i128::from(x) + i128::from(y)),
            Binary::SubOverflows => overflows(i128::from(x) - i128::from(y)),
            Binary::MulOverflows => overflows(i128::from(x) * i128::from(y)),
            Binary::FloatAdd => float(|a, b| a + b),
            Binary::FloatMul => float(|a, b| a * b),
            Binary::FloatDiv => float(|a, b| a / b),
        };
        bits & sort.mask()
    }
}

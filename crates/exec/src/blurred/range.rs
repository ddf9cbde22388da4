//! Ranges of integers, and what operators make of them.

use crate::{exact, ops};
use faultline_ir::{BinaryOp, CompareOp, Scalar};

/// The integers from `low` to `high`. A value that is no integer is always known, and has its bits in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub(crate) low: i128,
    pub(crate) high: i128,
}

/// Whether a variable of this type has room for a range's width.
fn has_room(ty: Scalar) -> bool {
    matches!(ty, Scalar::INT | Scalar::Bool)
}

impl Range {
    pub(crate) fn only(number: i128) -> Self {
        Self { low: number, high: number }
    }

    pub(crate) fn whole(ty: Scalar) -> Self {
        let (low, high) = ty.range();
        Self { low, high }
    }

    #[inline]
    pub(crate) fn from_bits(ty: Scalar, bits: u64) -> Self {
        let low = ty.integer(ty.truncate(bits));
        Self { low, high: low + if has_room(ty) { i128::from(bits >> 32) } else { 0 } }
    }

    /// It is `None` if the type has no room for the range.
    pub(crate) fn bits(self, ty: Scalar) -> Option<u64> {
        let width = (self.high - self.low) as u64;
        (width == 0 || has_room(ty)).then(|| width << 32 | ty.truncate(self.low as u64))
    }

    pub(crate) fn known(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The range as an integer type holds it. If some of its numbers would wrap around, it could be anything.
    pub(crate) fn fitted(self, ty: Scalar) -> Self {
        let whole = Self::whole(ty);
        match self.known() {
            _ if ty == Scalar::Integer => self,
            _ if ty == Scalar::Bool => self.compared(CompareOp::NotEqual, Self::only(0)),
            Some(number) => Self::only(ty.integer(ty.truncate(number as u64))),
            None if self.joined(whole) == whole => self,
            None => whole,
        }
    }

    pub(crate) fn compared(self, op: CompareOp, other: Self) -> Self {
        let overlap = self.low <= other.high && other.low <= self.high;
        let orders = [(self.low < other.high, -1), (overlap, 0), (self.high > other.low, 1)];
        let may_be = |truth| orders.iter().any(|&(is_possible, order)| is_possible && op.holds(order, 0) == truth);
        Self { low: (!may_be(false)).into(), high: may_be(true).into() }
    }

    /// What an operator on integers can give when it does not crash. It is `None` if the operands are known and it
    /// does crash, and for a number of a contract whose range is not worked out.
    pub(crate) fn combined(self, op: BinaryOp, ty: Scalar, other: Self) -> Option<Self> {
        use BinaryOp::{Add, Max, Min, Multiply, Subtract};
        if let (Some(a), Some(b), true) = (self.known(), other.known(), ty != Scalar::Integer) {
            let computed = ops::binary(op, ty, ty.truncate(a as u64), ty.truncate(b as u64))?;
            return Some(Self::only(ty.integer(computed.bits)));
        }
        // These operators have their least and greatest results at the ends of the operands' ranges.
        let is_known = self.known().is_some() && other.known().is_some();
        let corner = |a, b| exact::binary(op, a, b).ok().map(Self::only);
        let side = |a| Some(corner(a, other.low)?.joined(corner(a, other.high)?));
        let hull = || Some(side(self.low)?.joined(side(self.high)?).fitted(ty));
        let hull = if is_known || matches!(op, Add | Subtract | Multiply | Min | Max) { hull() } else { None };
        hull.or((ty != Scalar::Integer).then(|| Self::whole(ty)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_lies_in_the_range_that_its_operands_ranges_give() {
        use BinaryOp::*;
        let ends = [i32::MIN, -7, -1, 0, 1, 5, i32::MAX].map(i128::from);
        let ranges: Vec<_> = ends.iter().flat_map(|&low| ends.map(|high| Range { low, high })).collect();
        let members = |range: Range| ends.into_iter().filter(move |end| (range.low..=range.high).contains(end));
        let holds = |range: Range, number| range.joined(Range::only(number)) == range;
        for (&left, &right) in ranges.iter().flat_map(|left| ranges.iter().map(move |right| (left, right))) {
            for (a, b) in members(left).flat_map(|a| members(right).map(move |b| (a, b))) {
                for op in [Add, Subtract, Multiply, Divide, Remainder, And, ShiftLeft, Min, Max] {
                    let Some(real) = ops::binary(op, Scalar::INT, a as u32 as u64, b as u32 as u64) else { continue };
                    let range = left.combined(op, Scalar::INT, right).unwrap();
                    assert!(holds(range, Scalar::INT.integer(real.bits)), "{op:?} of {a} and {b}: {range:?}");
                    assert_eq!(Range::from_bits(Scalar::INT, range.bits(Scalar::INT).unwrap()), range);
                }
                for op in [CompareOp::Equal, CompareOp::NotEqual, CompareOp::Less, CompareOp::GreaterOrEqual] {
                    assert!(holds(left.compared(op, right), op.holds(a, b).into()), "{op:?} of {a} and {b}");
                }
            }
        }
    }
}

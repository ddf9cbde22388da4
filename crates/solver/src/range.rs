//! Interval arithmetic for every operator. A result holds each value that its operands can give, and maybe more.

use crate::Sort;
use crate::term::{Binary, Unary};

/// From the least signed value to the greatest, except that a boolean is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Range(pub(crate) i64, pub(crate) i64);

/// The least and the greatest result of an operation on mathematical integers, which do not wrap around.
type Bounds = (i128, i128);

impl Range {
    pub(crate) const FALSE: Self = Self(0, 0);
    pub(crate) const TRUE: Self = Self(1, 1);

    pub(crate) fn all(sort: Sort) -> Self {
        if sort == Sort::BOOL { Self(0, 1) } else { Self(sort.least() as i64, sort.greatest() as i64) }
    }

    pub(crate) fn of_bits(sort: Sort, bits: u64) -> Self {
        let number = if sort == Sort::BOOL { bits as i64 } else { sort.signed(bits) };
        Self(number, number)
    }

    pub(crate) fn is_point(self) -> bool {
        self.0 == self.1
    }

    pub(crate) fn hull(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    /// Of its least value.
    fn bits(self, sort: Sort) -> u64 {
        self.0 as u64 & sort.mask()
    }

    fn truth(always: bool, never: bool) -> Self {
        Self(always.into(), (!never).into())
    }

    fn unsigned(self, sort: Sort) -> (u64, u64) {
        if self.has_one_sign() { (self.bits(sort), self.1 as u64 & sort.mask()) } else { (0, sort.mask()) }
    }

    fn has_one_sign(self) -> bool {
        (self.0 < 0) == (self.1 < 0)
    }

    /// As [`Self::binary`], for a sum, a difference or a product that is known not to overflow.
    #[inline]
    pub(crate) fn without_overflow(operator: Binary, sort: Sort, a: Self, b: Self, are_one: bool) -> Self {
        let (low, high) = match operator {
            Binary::Add => sum(a, b),
            Binary::Sub => difference(a, b, are_one),
            Binary::Mul => product(a, b, are_one),
            _ => return Self::all(sort),
        };
        let nearest = |end: i128| end.clamp(sort.least(), sort.greatest()) as i64;
        Self(nearest(low), nearest(high))
    }

    /// Exact results, cut to the sort's width.
    fn wrapped(sort: Sort, (low, high): Bounds) -> Self {
        let ends = Self(sort.signed(low as u64), sort.signed(high as u64));
        if high.abs_diff(low) <= sort.mask().into() && ends.0 <= ends.1 { ends } else { Self::all(sort) }
    }

    pub(crate) fn unary(operator: Unary, from: Sort, to: Sort, a: Self) -> Self {
        let convert = |end: i64| operator.apply(from, to, end as u64 & from.mask());
        match operator {
            _ if a.is_point() => Self::of_bits(to, operator.apply(from, to, a.bits(from))),
            _ if to == Sort::BOOL => Self::all(to),
            Unary::Not => Self(!a.1, !a.0),
            Unary::SignExtend if from == Sort::BOOL => Self(-1, 0),
            Unary::SignExtend | Unary::Truncate => Self::wrapped(to, (a.0.into(), a.1.into())),
            Unary::ZeroExtend => Self::wrapped(to, (a.unsigned(from).0.into(), a.unsigned(from).1.into())),
            Unary::FloatToFloat if is_finite_of_one_sign(from, a) => floats(to, [a.0, a.1].map(convert)),
            Unary::SignedToFloat => floats(to, [a.0, a.1].map(convert)),
            _ => Self::all(to),
        }
    }

    /// `are_one` says that both operands are the same value.
    ///
    /// A call costs about as much as the work, and the search does this for most vertices, so it is always inlined.
    #[inline(always)]
    pub(crate) fn binary(operator: Binary, sort: Sort, a: Self, b: Self, are_one: bool) -> Self {
        use Binary::*;
        let overflows = |(low, high): Bounds| {
            Self::truth(high < sort.least() || low > sort.greatest(), sort.holds(low) && sort.holds(high))
        };
        match operator {
            And if sort == Sort::BOOL => Self(a.0 & b.0, a.1 & b.1),
            Or if sort == Sort::BOOL => Self(a.0 | b.0, a.1 | b.1),
            _ if a.is_point() && b.is_point() => {
                Self::of_bits(operator.result_sort(sort), operator.apply(sort, a.bits(sort), b.bits(sort)))
            }
            Equal => Self::truth(are_one, a.1 < b.0 || b.1 < a.0),
            _ if sort == Sort::BOOL => Self::all(sort),
            SignedLess => Self::truth(a.1 < b.0, are_one || a.0 >= b.1),
            UnsignedLess => {
                let (a, b) = (a.unsigned(sort), b.unsigned(sort));
                Self::truth(a.1 < b.0, are_one || a.0 >= b.1)
            }
            AddOverflows => overflows(sum(a, b)),
            SubOverflows => overflows(difference(a, b, are_one)),
            MulOverflows => overflows(product(a, b, are_one)),
            Add => Self::wrapped(sort, sum(a, b)),
            Sub => Self::wrapped(sort, difference(a, b, are_one)),
            Mul => Self::wrapped(sort, product(a, b, are_one)),
            And | Or | Xor => bitwise(operator, sort, a, b),
            FloatDiv if b.0 == 0 || i128::from(b.0) == sort.least() => Self::all(sort),
            FloatAdd | FloatMul | FloatDiv if is_finite_of_one_sign(sort, a) && is_finite_of_one_sign(sort, b) => {
                let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)];
                floats(sort, corners.map(|(x, y)| operator.apply(sort, x as u64 & sort.mask(), y as u64 & sort.mask())))
            }
            _ => division_or_shift(operator, sort, a, b).map_or(Self::all(sort), |ends| Self::wrapped(sort, ends)),
        }
    }
}

/// A range's values agree on the bits above the highest in which its ends differ.
fn bitwise(operator: Binary, sort: Sort, a: Range, b: Range) -> Range {
    let varying = |range: Range| u64::MAX.checked_shr((range.0 ^ range.1).leading_zeros()).unwrap_or(0) as i64;
    let apply = |x: i64, y: i64| sort.signed(operator.apply(sort, x as u64, y as u64));
    let neutral = if operator == Binary::And { varying(a) } else { 0 };
    let unknown = varying(a) | varying(b);
    let range = match operator {
        _ if b.is_point() && b.0 & varying(a) == neutral => Range(apply(a.0, b.0), apply(a.1, b.0)),
        _ if unknown >= 0 => Range(apply(a.0, b.0) & !unknown, apply(a.0, b.0) | unknown),
        _ => Range::all(sort),
    };
    if operator == Binary::And && b.0 >= 0 { Range(range.0.max(0), range.1.min(b.1)) } else { range }
}

/// The bits of such floats are in the order of their magnitudes.
fn is_finite_of_one_sign(sort: Sort, range: Range) -> bool {
    range.has_one_sign() && range.1 as u64 & (sort.sign_bit() - 1) < sort.infinity()
}

/// The bits of the floats between these.
fn floats<const N: usize>(sort: Sort, extremes: [u64; N]) -> Range {
    let hull = extremes.into_iter().map(|bits| Range::of_bits(sort, bits)).reduce(Range::hull);
    hull.filter(|hull| hull.has_one_sign()).unwrap_or(Range::all(sort))
}

fn sum(a: Range, b: Range) -> Bounds {
    (i128::from(a.0) + i128::from(b.0), i128::from(a.1) + i128::from(b.1))
}

fn difference(a: Range, b: Range, are_one: bool) -> Bounds {
    if are_one { (0, 0) } else { (i128::from(a.0) - i128::from(b.1), i128::from(a.1) - i128::from(b.0)) }
}

fn product(a: Range, b: Range, are_one: bool) -> Bounds {
    if are_one {
        let [low, high] = [a.0, a.1].map(i128::from);
        (0.clamp(low, high).pow(2), (low * low).max(high * high))
    } else {
        at_corners(a, b, |x, y| x * y)
    }
}

/// Bounds an operation that takes its least and greatest results at the ends of its operands' ranges.
fn at_corners(a: Range, b: Range, operate: impl Fn(i128, i128) -> i128) -> Bounds {
    let [a0, a1, b0, b1] = [a.0, a.1, b.0, b.1].map(i128::from);
    let [p, q, r, s] = [operate(a0, b0), operate(a0, b1), operate(a1, b0), operate(a1, b1)];
    (p.min(q).min(r).min(s), p.max(q).max(r).max(s))
}

/// Bounds a quotient, a remainder or a shift. Returns `None` for other operators, or if no bounds are known.
fn division_or_shift(operator: Binary, sort: Sort, a: Range, b: Range) -> Option<Bounds> {
    use Binary::*;
    let [a0, a1, b0, b1] = [a.0, a.1, b.0, b.1].map(i128::from);
    let corners = |operate: fn(i128, i128) -> i128| at_corners(a, b, operate);
    let (is_divisor, is_distance) = (b0 > 0 || b1 < 0, b0 >= 0 && b1 < sort.width().into());
    Some(match operator {
        SignedDiv if is_divisor => corners(|a, b| a / b),
        UnsignedDiv if a0 >= 0 && b0 > 0 => corners(|a, b| a / b),
        SignedRem if is_divisor => {
            let most = b0.abs().max(b1.abs()) - 1;
            (a0.clamp(-most, 0), a1.clamp(0, most))
        }
        UnsignedRem if b0 > 0 => (0, b1 - 1),
        ShiftLeft if is_distance => corners(|a, b| a << b),
        ArithmeticShiftRight if is_distance => corners(|a, b| a >> b),
        LogicalShiftRight if is_distance && a0 >= 0 => corners(|a, b| a >> b),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranges(sort: Sort) -> impl Iterator<Item = Range> + Clone {
        let all = Range::all(sort);
        (all.0..=all.1).flat_map(move |low| (low..=all.1).map(move |high| Range(low, high)))
    }

    fn members(range: Range, sort: Sort) -> impl Iterator<Item = u64> {
        (range.0..=range.1).map(move |number| number as u64 & sort.mask())
    }

    #[test]
    fn every_result_lies_in_its_range() {
        use Binary::*;
        let arithmetic = [And, Or, Xor, Add, Sub, Mul, SignedDiv, SignedRem, UnsignedDiv, UnsignedRem];
        let shifts = [ShiftLeft, LogicalShiftRight, ArithmeticShiftRight];
        let tests = [Equal, SignedLess, UnsignedLess, AddOverflows, SubOverflows, MulOverflows];
        for sort in [Sort::BOOL, Sort::bits(3)] {
            for operator in [&arithmetic[..], &shifts, &tests].concat() {
                let check = |range: Range, x, y| {
                    let result = Range::of_bits(operator.result_sort(sort), operator.apply(sort, x, y));
                    assert_eq!(range.hull(result), range, "{operator:?} of {x} and {y}");
                };
                for a in ranges(sort) {
                    members(a, sort).for_each(|x| check(Range::binary(operator, sort, a, a, true), x, x));
                    for b in ranges(sort) {
                        let range = Range::binary(operator, sort, a, b, false);
                        members(a, sort).for_each(|x| members(b, sort).for_each(|y| check(range, x, y)));
                    }
                }
            }
        }
    }

    #[test]
    fn so_does_every_float() {
        use Binary::*;
        let sort = Sort::FLOAT;
        let magnitudes = [0.0, 1e-45, 0.3, 1.0, 2.5, 3e38, f32::INFINITY, f32::NAN];
        let mut ends: Vec<_> =
            magnitudes.iter().flat_map(|&it| [it, -it]).map(|it| it.to_bits() as i32 as i64).collect();
        ends.sort_unstable();
        let runs = (0..ends.len()).flat_map(|low| (low..ends.len()).map(move |high| low..=high));
        let ranges: Vec<_> = runs.map(|run| (Range(ends[*run.start()], ends[*run.end()]), &ends[run])).collect();
        let (bits, mut narrowed) = (|end: &i64| *end as u64 & sort.mask(), 0);
        for &(a, xs) in &ranges {
            for (operator, to) in [(Unary::FloatToFloat, Sort::DOUBLE), (Unary::SignedToFloat, sort)] {
                let range = Range::unary(operator, sort, to, a);
                for x in xs.iter().map(bits) {
                    assert_eq!(range.hull(Range::of_bits(to, operator.apply(sort, to, x))), range, "{operator:?} {x}");
                }
            }
            for (operator, &(b, ys)) in ranges.iter().flat_map(|b| [FloatAdd, FloatMul, FloatDiv].map(|it| (it, b))) {
                let range = Range::binary(operator, sort, a, b, false);
                narrowed += usize::from(!range.is_point() && range != Range::all(sort));
                for (x, y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (bits(x), bits(y)))) {
                    let result = Range::of_bits(sort, operator.apply(sort, x, y));
                    assert_eq!(range.hull(result), range, "{operator:?} of {x:x} and {y:x}");
                }
            }
        }
        assert!(narrowed > 1000, "only {narrowed} ranges say anything");
    }

    #[test]
    fn so_does_every_conversion() {
        use Unary::*;
        let widths = [(Not, 1, 1), (Not, 4, 4), (Truncate, 4, 1), (Truncate, 4, 3)].into_iter();
        let extensions = [ZeroExtend, SignExtend].into_iter().flat_map(|operator| [(operator, 1, 4), (operator, 3, 4)]);
        for (operator, from, to) in widths.chain(extensions).map(|(it, a, b)| (it, Sort::bits(a), Sort::bits(b))) {
            for a in ranges(from) {
                let range = Range::unary(operator, from, to, a);
                for x in members(a, from) {
                    assert_eq!(range.hull(Range::of_bits(to, operator.apply(from, to, x))), range, "{operator:?} {x}");
                }
            }
        }
    }
}

//! Constructors for IEEE 754 floats and doubles, which are patterns of 32 and 64 bits.

use super::{Sort, Term, Terms, Unary};

impl Sort {
    /// The stored bits of a float's significand.
    pub(crate) fn fraction_bits(self) -> u32 {
        if self == Sort::FLOAT { 23 } else { 52 }
    }

    pub(crate) fn infinity(self) -> u64 {
        (self.sign_bit() - 1) >> self.fraction_bits() << self.fraction_bits()
    }

    pub(crate) fn quiet_nan(self) -> u64 {
        self.infinity() | 1 << (self.fraction_bits() - 1)
    }
}

pub(super) fn to_float(sort: Sort, bits: u64) -> f64 {
    if sort == Sort::FLOAT { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
}

pub(super) fn from_float(sort: Sort, number: f64) -> u64 {
    match sort {
        _ if number.is_nan() => sort.quiet_nan(),
        Sort::FLOAT => (number as f32).to_bits().into(),
        _ => number.to_bits(),
    }
}

impl Terms {
    pub fn float_sub(&mut self, a: Term, b: Term) -> Term {
        let negated = self.flip_sign(b);
        self.float_add(a, negated)
    }

    pub fn float_neg(&mut self, a: Term) -> Term {
        let negated = self.flip_sign(a);
        self.unless_nan(a, negated)
    }

    pub fn float_abs(&mut self, a: Term) -> Term {
        let magnitude = self.magnitude(a);
        self.unless_nan(a, magnitude)
    }

    pub fn float_is_nan(&mut self, a: Term) -> Term {
        let infinity = self.constant(self.sort(a), self.sort(a).infinity());
        let magnitude = self.magnitude(a);
        self.ult(infinity, magnitude)
    }

    /// False if either is NaN, as are `float_lt` and `float_le`. The two zeros are equal.
    pub fn float_eq(&mut self, a: Term, b: Term) -> Term {
        self.compare_floats(a, b, Self::eq)
    }

    pub fn float_lt(&mut self, a: Term, b: Term) -> Term {
        self.compare_floats(a, b, Self::slt)
    }

    pub fn float_le(&mut self, a: Term, b: Term) -> Term {
        self.compare_floats(a, b, Self::sle)
    }

    pub fn float_to_float(&mut self, a: Term, to: Sort) -> Term {
        if self.sort(a) == to { self.unless_nan(a, a) } else { self.unary(Unary::FloatToFloat, a, to) }
    }

    pub fn int_to_float(&mut self, a: Term, to: Sort, signed: bool) -> Term {
        self.unary(if signed { Unary::SignedToFloat } else { Unary::UnsignedToFloat }, a, to)
    }

    /// As Rust's `as`: rounds towards zero, saturates, and takes NaN to 0.
    pub fn float_to_int(&mut self, a: Term, to: Sort, signed: bool) -> Term {
        self.unary(if signed { Unary::FloatToSigned } else { Unary::FloatToUnsigned }, a, to)
    }

    fn compare_floats(&mut self, a: Term, b: Term, compare: fn(&mut Self, Term, Term) -> Term) -> Term {
        let nans = [self.float_is_nan(a), self.float_is_nan(b)];
        let unordered = self.any(nans);
        let (a, b) = (self.rank(a), self.rank(b));
        let holds = compare(self, a, b);
        self.ite(unordered, Term::FALSE, holds)
    }

    /// A signed integer that orders floats as their values do.
    fn rank(&mut self, a: Term) -> Term {
        let zero = self.constant(self.sort(a), 0);
        let negative = self.slt(a, zero);
        let magnitude = self.magnitude(a);
        let negated = self.neg(magnitude);
        self.ite(negative, negated, magnitude)
    }

    fn magnitude(&mut self, a: Term) -> Term {
        let mask = self.constant(self.sort(a), self.sort(a).sign_bit() - 1);
        self.and(a, mask)
    }

    fn flip_sign(&mut self, a: Term) -> Term {
        let sign = self.constant(self.sort(a), self.sort(a).sign_bit());
        self.xor(a, sign)
    }

    fn unless_nan(&mut self, a: Term, result: Term) -> Term {
        let nan = self.constant(self.sort(a), self.sort(a).quiet_nan());
        let is_nan = self.float_is_nan(a);
        self.ite(is_nan, nan, result)
    }
}

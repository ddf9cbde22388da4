//! The arithmetic of contracts as terms. It mirrors `faultline_exec::exact`, as far as 64 bits reach.
//!
//! Each number carries the interval that it lies in, and its term is just wide enough for that. So most operations
//! cannot overflow, and need no check.

use crate::ops;
use faultline_exec::exact;
use faultline_ir::{BinaryOp, CompareOp, Scalar, UnaryOp};
use faultline_solver::{Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Interval {
    least: i128,
    greatest: i128,
}

impl Interval {
    fn of(ty: Scalar) -> Self {
        let (least, greatest) = ty.range();
        Self { least, greatest }
    }

    fn around(numbers: impl IntoIterator<Item = i128>) -> Self {
        let nothing = Self { least: i128::MAX, greatest: i128::MIN };
        numbers
            .into_iter()
            .fold(nothing, |it, number| Self { least: it.least.min(number), greatest: it.greatest.max(number) })
    }

    fn union(self, other: Self) -> Self {
        Self::around([self.least, self.greatest, other.least, other.greatest])
    }

    fn is_within(self, ty: Scalar) -> bool {
        self.union(Self::of(ty)) == Self::of(ty)
    }

    /// The narrowest type that holds it, if there is one.
    fn holder(self) -> Option<Scalar> {
        let significant = |number: i128| 128 - if number < 0 { !number } else { number }.leading_zeros();
        let signed = self.least < 0;
        let bits = significant(self.least).max(significant(self.greatest)) + u32::from(signed);
        (bits <= 64).then_some(Scalar::Int { bits: bits.max(2) as u8, signed })
    }
}

/// An integer that never wraps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact {
    term: Term,
    ty: Scalar,
    interval: Interval,
    /// For an operation on two `int`s: what code would compute, and whether that overflows.
    as_in_code: Option<(Term, Term)>,
}

/// Makes exact numbers, and gathers the conditions that their values rest on.
pub(crate) struct Arithmetic<'t> {
    terms: &'t mut Terms,
    /// No number has needed more than 64 bits.
    pub(crate) fits: Term,
    /// No divisor has been zero.
    pub(crate) defined: Term,
}

impl Exact {
    /// An integer of any type.
    pub(crate) fn new(terms: &Terms, term: Term, ty: Scalar) -> Self {
        let ty = if ty == Scalar::Integer { Scalar::LONG } else { ty };
        let interval = terms.as_constant(term).map_or(Interval::of(ty), |bits| Interval::around([ty.integer(bits)]));
        Self { term, ty, interval, as_in_code: None }
    }

    pub(crate) fn is_constant(self) -> bool {
        self.interval.least == self.interval.greatest
    }

    /// How much greater `other` is unless an `int` has overflowed, if their terms show that.
    pub(crate) fn likely_distance_to(self, other: Self, terms: &mut Terms) -> Option<i32> {
        // Unsigned numbers wrap around at 0, which is no rare event.
        if ![self, other].iter().all(|it| it.as_in_code.is_some() || it.interval.is_within(Scalar::INT)) {
            return None;
        }
        let [from, to] = [self, other].map(|number| number.resized(terms, Scalar::INT));
        let distance = terms.sub(to, from);
        terms.as_constant(distance).map(|bits| bits as i32)
    }

    /// Its low bits, or with as many more as `ty` has.
    fn resized(self, terms: &mut Terms, ty: Scalar) -> Term {
        match self.as_in_code {
            // An index such as `top - 1` is then the same term in a contract as in code, and so is the cell that it reads.
            Some((wrapped, _)) if ty == Scalar::INT => wrapped,
            _ => terms.resize(self.term, ops::sort(ty), self.ty.is_signed()),
        }
    }
}

impl<'t> Arithmetic<'t> {
    pub(crate) fn new(terms: &'t mut Terms) -> Self {
        Self { terms, fits: Term::TRUE, defined: Term::TRUE }
    }

    fn assume(&mut self, condition: Term) {
        self.fits = self.terms.and(self.fits, condition);
    }

    fn constant(&mut self, number: i128) -> Exact {
        let ty = if number < 0 { Scalar::LONG } else { Scalar::Int { bits: 64, signed: false } };
        let term = ops::constant(self.terms, ty, number as u64);
        Exact::new(self.terms, term, ty)
    }

    /// A result that is known to lie in `interval`.
    fn result(&mut self, term: Term, ty: Scalar, interval: Interval) -> Exact {
        let plain = Exact::new(self.terms, term, ty);
        if self.terms.as_constant(term).is_some() { plain } else { Exact { interval, ..plain } }
    }

    /// The number as a `ty`, in which it must keep its value.
    pub(crate) fn narrow(&mut self, number: Exact, ty: Scalar) -> Term {
        for (op, end) in [(CompareOp::GreaterOrEqual, ty.range().0), (CompareOp::LessOrEqual, ty.range().1)] {
            let end = self.constant(end);
            let is_inside = self.compare(op, number, end);
            self.assume(is_inside);
        }
        number.resized(self.terms, ty)
    }

    pub(crate) fn cast(&mut self, number: Exact, to: Scalar) -> Term {
        if to.is_floating() {
            let ty = if number.ty.is_signed() { Scalar::LONG } else { Scalar::Int { bits: 64, signed: false } };
            let whole = number.resized(self.terms, ty);
            return ops::convert_integer(self.terms, ty, to, whole);
        }
        ops::convert_integer(self.terms, number.ty, to, number.term)
    }

    /// Two numbers in one type. If none holds both, they must fit in a `long`.
    fn together(&mut self, a: Exact, b: Exact) -> (Scalar, [Term; 2]) {
        match a.interval.union(b.interval).holder() {
            Some(ty) => (ty, [a, b].map(|it| it.resized(self.terms, ty))),
            None => (Scalar::LONG, [a, b].map(|it| self.narrow(it, Scalar::LONG))),
        }
    }

    pub(crate) fn compare(&mut self, op: CompareOp, a: Exact, b: Exact) -> Term {
        let apart = [(a.interval.least, b.interval.greatest), (a.interval.greatest, b.interval.least)];
        let [lowest, highest] = apart.map(|(a, b)| op.holds(a, b));
        let overlap = a.interval.least <= b.interval.greatest && b.interval.least <= a.interval.greatest;
        if lowest == highest && !(overlap && matches!(op, CompareOp::Equal | CompareOp::NotEqual)) {
            return self.terms.boolean(lowest);
        }
        if let Some(term) = self.compare_as_in_code(op, a, b).or_else(|| self.compare_as_in_code(mirrored(op), b, a)) {
            return term;
        }
        if a.interval.union(b.interval).holder().is_some() {
            let (ty, [a, b]) = self.together(a, b);
            return ops::compare(self.terms, op, ty, a, b);
        }
        // One may be negative and the other beyond any `long`. A negative one is the lesser.
        let (unsigned, zero) = (Scalar::Int { bits: 64, signed: false }, self.constant(0));
        let (signed, if_negative) = if a.interval.least < 0 { (a, op.holds(-1, 0)) } else { (b, op.holds(0, -1)) };
        let is_negative = self.compare(CompareOp::Less, signed, zero);
        let [a, b] = [a, b].map(|it| it.resized(self.terms, unsigned));
        let (if_negative, otherwise) = (self.terms.boolean(if_negative), ops::compare(self.terms, op, unsigned, a, b));
        self.terms.ite(is_negative, if_negative, otherwise)
    }

    /// The same comparison, on the terms that code has. The solver can then match them up, and its quick stages, which
    /// reason in one width, can decide it. An `a` that overflows lies beyond every `int`, on the side of its sign.
    fn compare_as_in_code(&mut self, op: CompareOp, a: Exact, b: Exact) -> Option<Term> {
        let (wrapped, overflows) = a.as_in_code.filter(|_| b.interval.is_within(Scalar::INT))?;
        let (other, zero) = (b.resized(self.terms, Scalar::INT), self.constant(0));
        let inside = ops::compare(self.terms, op, Scalar::INT, wrapped, other);
        let [below, above] = [-1, 1].map(|sign| op.holds(sign, 0));
        let is_below = match (a.interval.least < i32::MIN.into(), a.interval.greatest > i32::MAX.into()) {
            (true, true) if below != above => self.compare(CompareOp::Less, Exact { as_in_code: None, ..a }, zero),
            (can_be_below, _) => self.terms.boolean(can_be_below),
        };
        let outside = self.terms.ite(is_below, self.terms.boolean(below), self.terms.boolean(above));
        Some(self.terms.ite(overflows, outside, inside))
    }

    pub(crate) fn choose(&mut self, condition: Term, a: Exact, b: Exact) -> Exact {
        let (ty, [then, otherwise]) = self.together(a, b);
        let (term, interval) = (self.terms.ite(condition, then, otherwise), a.interval.union(b.interval));
        self.result(term, ty, if interval.is_within(ty) { interval } else { Interval::of(ty) })
    }

    pub(crate) fn unary(&mut self, op: UnaryOp, operand: Exact) -> Exact {
        let from = self.constant(if op == UnaryOp::Not { -1 } else { 0 });
        let opposite = self.binary(BinaryOp::Subtract, from, operand);
        if op == UnaryOp::Abs { self.binary(BinaryOp::Max, operand, opposite) } else { opposite }
    }

    pub(crate) fn binary(&mut self, op: BinaryOp, a: Exact, b: Exact) -> Exact {
        match op {
            BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply => self.in_ring(op, a, b),
            BinaryOp::Divide | BinaryOp::Remainder | BinaryOp::TrappingDivide | BinaryOp::TrappingRemainder => {
                self.division(op, a, b)
            }
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::ShiftRightZeros => self.shift(op, a, b),
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor | BinaryOp::Min | BinaryOp::Max | BinaryOp::Math(_) => {
                let (ty, [a, b]) = self.together(a, b);
                let term = ops::binary(self.terms, op, ty, a, b).term;
                Exact::new(self.terms, term, ty)
            }
        }
    }

    /// These give the right low bits from the low bits of their operands, so any type that holds the result will do.
    fn in_ring(&mut self, op: BinaryOp, a: Exact, b: Exact) -> Exact {
        let ends = |it: Exact| [it.interval.least, it.interval.greatest];
        let corners = ends(a).into_iter().flat_map(|a| ends(b).map(|b| exact::binary(op, a, b).unwrap_or(i128::MAX)));
        let mut interval = Interval::around(corners);
        if op == BinaryOp::Multiply && (a.term, a.ty) == (b.term, b.ty) {
            interval.least = interval.least.max(0);
        }
        let Some(ty) = interval.holder() else {
            let [a, b] = [a, b].map(|it| self.narrow(it, Scalar::LONG));
            let encoded = ops::binary(self.terms, op, Scalar::LONG, a, b);
            let stays = self.terms.not(encoded.overflows.unwrap_or(Term::FALSE));
            self.assume(stays);
            return Exact::new(self.terms, encoded.term, Scalar::LONG);
        };
        let [left, right] = [a, b].map(|it| it.resized(self.terms, ty));
        let mut term = match op {
            BinaryOp::Add => self.terms.add(left, right),
            BinaryOp::Subtract => self.terms.sub(left, right),
            _ => self.terms.mul(left, right),
        };
        let mut as_in_code = None;
        if a.interval.union(b.interval).is_within(Scalar::INT) && self.terms.as_constant(term).is_none() {
            let [left, right] = [a, b].map(|it| it.resized(self.terms, Scalar::INT));
            let encoded = ops::binary(self.terms, op, Scalar::INT, left, right);
            as_in_code = encoded.overflows.filter(|_| !interval.is_within(Scalar::INT)).map(|it| (encoded.term, it));
        }
        if let Some((product, overflows)) = as_in_code.filter(|_| op == BinaryOp::Multiply) {
            // A solver cannot see that two multipliers agree. So where code would not overflow, this is code's product.
            let product = self.terms.resize(product, ops::sort(ty), true);
            term = self.terms.ite(overflows, term, product);
        }
        Exact { as_in_code, ..self.result(term, ty, interval) }
    }

    /// It is made in the operands' own type if it can be, so that it shares its terms with the same division in code.
    fn division(&mut self, op: BinaryOp, a: Exact, b: Exact) -> Exact {
        let both = a.interval.union(b.interval);
        let (ty, [dividend, divisor]) = match [Scalar::INT, Scalar::LONG].into_iter().find(|&ty| both.is_within(ty)) {
            Some(ty) => (ty, [a, b].map(|it| it.resized(self.terms, ty))),
            None => self.together(a, b),
        };
        let encoded = ops::binary(self.terms, op, ty, dividend, divisor);
        self.defined = self.terms.and(self.defined, encoded.defined.unwrap_or(Term::TRUE));
        let plain = Exact::new(self.terms, encoded.term, ty);
        match encoded.overflows.filter(|&overflows| op == BinaryOp::Divide && overflows != Term::FALSE) {
            Some(overflows) if ty == Scalar::INT => {
                let beyond = self.constant(-ty.range().0);
                self.choose(overflows, beyond, plain)
            }
            Some(overflows) => {
                let stays = self.terms.not(overflows);
                self.assume(stays);
                plain
            }
            None => plain,
        }
    }

    fn shift(&mut self, op: BinaryOp, number: Exact, count: Exact) -> Exact {
        let (zero, most) = (self.constant(0), self.constant(63));
        let is_forwards = self.compare(CompareOp::GreaterOrEqual, count, zero);
        self.assume(is_forwards);
        if op == BinaryOp::ShiftLeft {
            let is_short = self.compare(CompareOp::LessOrEqual, count, most);
            self.assume(is_short);
        }
        let count = self.binary(BinaryOp::Min, count, most).resized(self.terms, Scalar::LONG);
        let number = self.narrow(number, Scalar::LONG);
        if op != BinaryOp::ShiftLeft {
            let shifted = self.terms.ashr(number, count);
            return Exact::new(self.terms, shifted, Scalar::LONG);
        }
        let shifted = self.terms.shl(number, count);
        let restored = self.terms.ashr(shifted, count);
        let loses_nothing = self.terms.eq(restored, number);
        self.assume(loses_nothing);
        Exact::new(self.terms, shifted, Scalar::LONG)
    }
}

/// The comparison that says the same with its operands swapped.
fn mirrored(op: CompareOp) -> CompareOp {
    match op {
        CompareOp::Less => CompareOp::Greater,
        CompareOp::LessOrEqual => CompareOp::GreaterOrEqual,
        CompareOp::Greater => CompareOp::Less,
        CompareOp::GreaterOrEqual => CompareOp::LessOrEqual,
        CompareOp::Equal | CompareOp::NotEqual => op,
    }
}

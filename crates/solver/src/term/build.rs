//! Constructors for booleans and integers, under SMT-LIB's names.

use super::{Binary, Sort, Term, Terms, Unary};

macro_rules! primitives {
    ($($(#[$doc:meta])* $name:ident => $operator:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(&mut self, a: Term, b: Term) -> Term {
            self.binary(Binary::$operator, a, b)
        }
    )*};
}

impl Terms {
    primitives! {
        /// Logical on booleans, bitwise on wider terms; likewise `or`, `xor` and `not`.
        and => And,
        or => Or,
        xor => Xor,
        add => Add,
        sub => Sub,
        mul => Mul,
        /// Rounds towards zero. Dividing by zero gives 1 for a negative `a`, and otherwise -1.
        sdiv => SignedDiv,
        /// Has the sign of `a`, and is `a` when `b` is zero.
        srem => SignedRem,
        /// Dividing by zero gives all ones.
        udiv => UnsignedDiv,
        /// Is `a` when `b` is zero.
        urem => UnsignedRem,
        /// The distance `b` has the sort of `a`, and is unsigned and not masked; likewise in `lshr` and `ashr`.
        shl => ShiftLeft,
        lshr => LogicalShiftRight,
        ashr => ArithmeticShiftRight,
        /// Equality of bits. For floats see `float_eq`.
        eq => Equal,
        slt => SignedLess,
        ult => UnsignedLess,
        /// Whether the signed sum does not fit; likewise `sub_overflows` and `mul_overflows`.
        add_overflows => AddOverflows,
        sub_overflows => SubOverflows,
        mul_overflows => MulOverflows,
        /// Rounds to nearest, ties to even, and any NaN result is the canonical quiet NaN: so do all float operators.
        float_add => FloatAdd,
        float_mul => FloatMul,
        float_div => FloatDiv,
    }

    pub fn not(&mut self, a: Term) -> Term {
        self.unary(Unary::Not, a, self.sort(a))
    }

    pub fn implies(&mut self, a: Term, b: Term) -> Term {
        let not_a = self.not(a);
        self.or(not_a, b)
    }

    /// The conjunction of booleans.
    pub fn all(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::TRUE, |all, term| self.and(all, term))
    }

    /// The disjunction of booleans.
    pub fn any(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::FALSE, |any, term| self.or(any, term))
    }

    pub fn neg(&mut self, a: Term) -> Term {
        let zero = self.constant(self.sort(a), 0);
        self.sub(zero, a)
    }

    pub fn ne(&mut self, a: Term, b: Term) -> Term {
        let equal = self.eq(a, b);
        self.not(equal)
    }

    pub fn sle(&mut self, a: Term, b: Term) -> Term {
        let greater = self.slt(b, a);
        self.not(greater)
    }

    pub fn ule(&mut self, a: Term, b: Term) -> Term {
        let greater = self.ult(b, a);
        self.not(greater)
    }

    /// `a` at the width of `to`: extended with its sign if `signed` and otherwise with zeros, or truncated.
    pub fn resize(&mut self, a: Term, to: Sort, signed: bool) -> Term {
        let operator = match signed {
            _ if to < self.sort(a) => Unary::Truncate,
            true => Unary::SignExtend,
            false => Unary::ZeroExtend,
        };
        if to == self.sort(a) { a } else { self.unary(operator, a, to) }
    }
}

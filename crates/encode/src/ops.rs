//! Each operator of the IR as terms. It mirrors `faultline_exec::ops`, bit for bit.

use faultline_exec as exec;
use faultline_ir::{BinaryOp, CompareOp, Dialect, FloatToInteger, LogicOp, Scalar, Semantics, Type, UnaryOp};
use faultline_solver::{Sort, Term, Terms};

/// A result, and the ways in which computing it can go wrong.
#[derive(Clone, Copy, Debug)]
pub struct Encoded {
    pub term: Term,
    /// True if a signed result did not fit.
    pub overflows: Option<Term>,
    /// False on an integer division by zero, or one that traps.
    pub defined: Option<Term>,
}

impl Encoded {
    fn exact(term: Term) -> Self {
        Self { term, overflows: None, defined: None }
    }
}

pub fn sort(ty: Scalar) -> Sort {
    Sort::bits(ty.bits())
}

pub fn constant(terms: &mut Terms, ty: Scalar, bits: u64) -> Term {
    terms.constant(sort(ty), bits)
}

pub fn variable(terms: &mut Terms, ty: Scalar, name: impl Into<String>) -> Term {
    terms.variable(name, sort(ty))
}

fn is_least(terms: &mut Terms, ty: Scalar, term: Term) -> Term {
    let least = constant(terms, ty, ty.range().0 as u64);
    terms.eq(term, least)
}

pub fn unary(terms: &mut Terms, op: UnaryOp, ty: Scalar, operand: Term) -> Encoded {
    let zero = constant(terms, ty, 0);
    let term = match op {
        UnaryOp::Not => return Encoded::exact(terms.not(operand)),
        UnaryOp::Math(function) => {
            let computed = terms.as_constant(operand).map(|bits| exec::ops::unary(op, ty, bits));
            return Encoded::exact(known_or_any(terms, ty, computed, function.name()));
        }
        UnaryOp::Negate if ty.is_floating() => terms.float_neg(operand),
        UnaryOp::Abs if ty.is_floating() => terms.float_abs(operand),
        UnaryOp::Negate => terms.neg(operand),
        UnaryOp::Abs => {
            let (is_negative, negated) = (compare(terms, CompareOp::Less, ty, operand, zero), terms.neg(operand));
            terms.ite(is_negative, negated, operand)
        }
    };
    Encoded { term, overflows: ty.is_signed().then(|| terms.sub_overflows(zero, operand)), defined: None }
}

/// The functions of `math.h` have no terms. Unless its operands are constants, the result of one may be anything.
fn known_or_any(terms: &mut Terms, ty: Scalar, computed: Option<exec::ops::Computed>, name: &str) -> Term {
    match computed {
        Some(computed) => constant(terms, ty, computed.bits),
        None => variable(terms, ty, name),
    }
}

/// How many cells of `element` a block of this many bytes has, as [`Type::cells_within`] says. Both are `long`s.
pub(crate) fn cells_within(terms: &mut Terms, element: &Type, bytes: Term) -> Term {
    /// Of a larger element, a part that is left over at the end of the block is not counted.
    const MOST_BYTES_IN_PART: u64 = 256;
    let long = |terms: &mut Terms, number| constant(terms, Scalar::LONG, number);
    if let Some(bytes) = terms.as_constant(bytes) {
        return long(terms, element.cells_within(bytes));
    }
    let (size, stride) = (long(terms, element.bytes().max(1)), long(terms, element.cells().unwrap_or(0).into()));
    let (whole, rest) = (terms.udiv(bytes, size), terms.urem(bytes, size));
    let mut in_part = long(terms, 0);
    for end in (1..element.bytes()).filter(|_| element.bytes() <= MOST_BYTES_IN_PART) {
        if element.cells_within(end) > element.cells_within(end - 1) {
            let (reach, cells) = (long(terms, end), long(terms, element.cells_within(end)));
            let fits = terms.ule(reach, rest);
            in_part = terms.ite(fits, cells, in_part);
        }
    }
    let whole = terms.mul(whole, stride);
    terms.add(whole, in_part)
}

pub fn binary(terms: &mut Terms, op: BinaryOp, ty: Scalar, a: Term, b: Term) -> Encoded {
    if ty.is_floating() {
        return Encoded::exact(floating(terms, op, ty, a, b));
    }
    let signed = ty.is_signed();
    let checked = |term, overflows| Encoded { term, overflows, defined: None };
    match op {
        BinaryOp::Add => checked(terms.add(a, b), signed.then(|| terms.add_overflows(a, b))),
        BinaryOp::Subtract => checked(terms.sub(a, b), signed.then(|| terms.sub_overflows(a, b))),
        BinaryOp::Multiply => checked(terms.mul(a, b), signed.then(|| terms.mul_overflows(a, b))),
        BinaryOp::Divide | BinaryOp::Remainder => division(terms, op == BinaryOp::Divide, ty, a, b),
        BinaryOp::TrappingDivide | BinaryOp::TrappingRemainder => {
            let term = division(terms, op == BinaryOp::TrappingDivide, ty, a, b).term;
            let zero = constant(terms, ty, 0);
            let causes = [terms.eq(b, zero), quotient_overflows(terms, ty, a, b)];
            let traps = terms.any(causes);
            Encoded { term, overflows: None, defined: Some(terms.not(traps)) }
        }
        BinaryOp::Math(_) => Encoded::exact(floating(terms, op, ty, a, b)),
        BinaryOp::And => Encoded::exact(terms.and(a, b)),
        BinaryOp::Or => Encoded::exact(terms.or(a, b)),
        BinaryOp::Xor => Encoded::exact(terms.xor(a, b)),
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::ShiftRightZeros => {
            let mask = constant(terms, ty, u64::from(ty.bits()) - 1);
            let count = terms.and(b, mask);
            Encoded::exact(match op {
                BinaryOp::ShiftLeft => terms.shl(a, count),
                BinaryOp::ShiftRight if signed => terms.ashr(a, count),
                _ => terms.lshr(a, count),
            })
        }
        BinaryOp::Min | BinaryOp::Max => {
            let order = if op == BinaryOp::Min { CompareOp::Less } else { CompareOp::Greater };
            let first = compare(terms, order, ty, a, b);
            Encoded::exact(terms.ite(first, a, b))
        }
    }
}

fn division(terms: &mut Terms, quotient: bool, ty: Scalar, a: Term, b: Term) -> Encoded {
    let term = match (quotient, ty.is_signed()) {
        (true, true) => terms.sdiv(a, b),
        (true, false) => terms.udiv(a, b),
        (false, true) => terms.srem(a, b),
        (false, false) => terms.urem(a, b),
    };
    let zero = constant(terms, ty, 0);
    let overflows = (quotient && ty.is_signed()).then(|| quotient_overflows(terms, ty, a, b));
    Encoded { term, overflows, defined: Some(terms.ne(b, zero)) }
}

fn quotient_overflows(terms: &mut Terms, ty: Scalar, a: Term, b: Term) -> Term {
    let minus_one = constant(terms, ty, u64::MAX);
    let causes = [is_least(terms, ty, a), terms.eq(b, minus_one)];
    terms.all(causes)
}

/// Whether Java's `%c` accepts an `int`.
pub(crate) fn is_code_point(terms: &mut Terms, number: Term) -> Term {
    let last = constant(terms, Scalar::INT, char::MAX.into());
    terms.ule(number, last)
}

fn floating(terms: &mut Terms, op: BinaryOp, ty: Scalar, a: Term, b: Term) -> Term {
    let nan = constant(terms, ty, exec::ops::from_f64(ty, f64::NAN));
    match op {
        BinaryOp::Add => terms.float_add(a, b),
        BinaryOp::Subtract => terms.float_sub(a, b),
        BinaryOp::Multiply => terms.float_mul(a, b),
        BinaryOp::Divide => terms.float_div(a, b),
        BinaryOp::Min | BinaryOp::Max => {
            // Equal values differ at most in the sign of zero, and the minimum takes the negative one.
            let (first, tie) = match op {
                BinaryOp::Min => (terms.float_lt(a, b), terms.or(a, b)),
                _ => (terms.float_lt(b, a), terms.and(a, b)),
            };
            let (equal, either) = (terms.float_eq(a, b), terms.ite(first, a, b));
            let number = terms.ite(equal, tie, either);
            let nans = [terms.float_is_nan(a), terms.float_is_nan(b)];
            let unordered = terms.any(nans);
            terms.ite(unordered, nan, number)
        }
        BinaryOp::Math(function) => {
            let operands = terms.as_constant(a).zip(terms.as_constant(b));
            known_or_any(terms, ty, operands.and_then(|(a, b)| exec::ops::binary(op, ty, a, b)), function.name())
        }
        _ => nan,
    }
}

pub fn compare(terms: &mut Terms, op: CompareOp, ty: Scalar, a: Term, b: Term) -> Term {
    match op {
        CompareOp::Greater => compare(terms, CompareOp::Less, ty, b, a),
        CompareOp::GreaterOrEqual => compare(terms, CompareOp::LessOrEqual, ty, b, a),
        CompareOp::NotEqual => {
            let equal = compare(terms, CompareOp::Equal, ty, a, b);
            terms.not(equal)
        }
        CompareOp::Equal if ty.is_floating() => terms.float_eq(a, b),
        CompareOp::Equal => terms.eq(a, b),
        CompareOp::Less if ty.is_floating() => terms.float_lt(a, b),
        CompareOp::Less if ty.is_signed() => terms.slt(a, b),
        CompareOp::Less => terms.ult(a, b),
        CompareOp::LessOrEqual if ty.is_floating() => terms.float_le(a, b),
        CompareOp::LessOrEqual if ty.is_signed() => terms.sle(a, b),
        CompareOp::LessOrEqual => terms.ule(a, b),
    }
}

pub fn logic(terms: &mut Terms, op: LogicOp, a: Term, b: Term) -> Term {
    match op {
        LogicOp::And => terms.and(a, b),
        LogicOp::Or => terms.or(a, b),
        LogicOp::Implies => terms.implies(a, b),
    }
}

/// Equality as a test means it: `0.0` is `-0.0`, and NaN is NaN.
pub fn is_expected(terms: &mut Terms, ty: Scalar, term: Term, bits: u64) -> Term {
    if ty.is_floating() && exec::ops::to_f64(ty, bits).is_nan() {
        return terms.float_is_nan(term);
    }
    let wanted = constant(terms, ty, bits);
    compare(terms, CompareOp::Equal, ty, term, wanted)
}

/// Converts a value to another type. The `rule` matters only for a float that an integer type cannot hold.
pub fn convert_by(terms: &mut Terms, rule: FloatToInteger, from: Scalar, to: Scalar, term: Term) -> Term {
    match to {
        _ if from == to => term,
        _ if !from.is_floating() => convert_integer(terms, from, to, term),
        Scalar::Bool => is_not_zero(terms, from, term),
        Scalar::Float | Scalar::Double => terms.float_to_float(term, sort(to)),
        _ => {
            let whole = float_to_integer(terms, rule, from, to, term);
            terms.resize(whole, sort(to), true)
        }
    }
}

#[deprecated(note = "use `convert_by`, with the rule from `Program::semantics`")]
pub fn convert(terms: &mut Terms, dialect: Dialect, from: Scalar, to: Scalar, term: Term) -> Term {
    convert_by(terms, Semantics::of(dialect).float_to_integer, from, to, term)
}

/// Converts a value that is not a float, which every language does alike.
pub(crate) fn convert_integer(terms: &mut Terms, from: Scalar, to: Scalar, term: Term) -> Term {
    match to {
        _ if from == to => term,
        Scalar::Bool => is_not_zero(terms, from, term),
        Scalar::Float | Scalar::Double => terms.int_to_float(term, sort(to), from.is_signed()),
        _ => terms.resize(term, sort(to), from.is_signed()),
    }
}

fn is_not_zero(terms: &mut Terms, ty: Scalar, term: Term) -> Term {
    let zero = constant(terms, ty, 0);
    compare(terms, CompareOp::NotEqual, ty, term, zero)
}

fn float_to_integer(terms: &mut Terms, rule: FloatToInteger, from: Scalar, to: Scalar, term: Term) -> Term {
    let through = rule.intermediate_type(to);
    let saturated = terms.float_to_int(term, sort(through), true);
    match rule {
        FloatToInteger::Saturating => saturated,
        FloatToInteger::X86 => as_on_x86(terms, [from, through, to], term, saturated),
    }
}

/// For NaN or a value that is too great, x86 gives the least integer, or 0 as an `unsigned long`. For any other value it
/// agrees with the `saturated` conversion.
fn as_on_x86(terms: &mut Terms, [from, through, to]: [Scalar; 3], term: Term, saturated: Term) -> Term {
    let (least, greatest) = through.range();
    let mut compared = |op, limit: i128| {
        let limit = constant(terms, from, exec::ops::from_f64(from, limit as f64));
        compare(terms, op, from, term, limit)
    };
    let fits = compared(CompareOp::Less, greatest + 1);
    let (fits_unsigned, is_huge) = (compared(CompareOp::Less, 1 << 64), compared(CompareOp::GreaterOrEqual, 1 << 64));
    let mut beyond = constant(terms, through, least as u64);
    if to.range().1 > greatest {
        let (unsigned, zero) = (terms.float_to_int(term, sort(to), false), constant(terms, to, 0));
        beyond = terms.ite(is_huge, zero, beyond);
        beyond = terms.ite(fits_unsigned, unsigned, beyond);
    }
    terms.ite(fits, saturated, beyond)
}

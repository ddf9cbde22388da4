//! Works out a C array's length in terms of the other parameters. The length comes from the array's declaration, from a
//! `\valid` clause, or from how the array is indexed.

use super::{bounding, required};
use faultline_encode::ops;
use faultline_exec::Datum;
use faultline_ir::{BinaryOp, ExprId, ExprKind, Function, LocalId, MAX_CELLS, Place, Program, Scalar, UnaryOp};
use faultline_solver::{Sort, Term, Terms};

#[derive(Clone)]
pub(crate) struct Extent {
    pub(crate) count: Count,
    pub(crate) source: Source,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Declared,
    /// The length comes from a `\valid` clause. Only such a count may be negative, and then the array has no cells.
    Valid,
    Inferred,
}

/// A whole number, computed in 64 bits.
#[derive(Clone, PartialEq)]
pub(crate) enum Count {
    Constant(i128),
    Parameter(usize, Scalar),
    Binary(BinaryOp, Box<[Count; 2]>),
}

/// The integer parameter that is exactly an array parameter's length.
pub(crate) fn length_parameter(program: &Program, function: &Function, array: usize) -> Option<LocalId> {
    match Extent::of(program, function, array)?.count.linear()? {
        (Some(count), 0) => Some(function.parameters[count]),
        _ => None,
    }
}

impl Extent {
    pub(crate) fn of(program: &Program, function: &Function, array: usize) -> Option<Self> {
        let reference = function.references.iter().find(|it| it.parameter == function.parameters[array])?;
        let Some(written) = reference.extent else {
            // The precondition asks for room, but not in a form that gives one length. So every length is tried, and
            // the precondition rejects the wrong ones.
            if required::asks_for_room(program, function, reference.parameter) {
                return None;
            }
            let index = bounding::bound(program, function, array)?;
            let ty = function.locals[function.parameters[index]].ty.scalar()?;
            return Some(Self { count: Count::Parameter(index, ty), source: Source::Inferred });
        };
        // The position tells where the length comes from. A contract stands before the function's name, and the
        // declarations of its parameters stand after it.
        let is_declared = program.exprs[written].span.start > function.name_span.start;
        let source = if is_declared { Source::Declared } else { Source::Valid };
        Some(Self { count: Count::of(program, function, written)?, source })
    }

    /// Returns two terms: the length as an `int`, and the condition under which an array can have that length.
    pub(crate) fn term(&self, terms: &mut Terms, argument: &dyn Fn(&mut Terms, usize) -> Option<Term>) -> (Term, Term) {
        let count = self.count.term(terms, argument);
        let [zero, most] = [0, MAX_CELLS.into()].map(|bits| ops::constant(terms, Scalar::LONG, bits));
        let length = if self.source == Source::Valid {
            ops::binary(terms, BinaryOp::Max, Scalar::LONG, count, zero).term
        } else {
            count
        };
        (terms.resize(length, Sort::bits(32), false), terms.ule(length, most))
    }

    /// Computes the length for these arguments, or returns `None` if no array can have the length that they ask for.
    pub(crate) fn length(&self, arguments: &[Datum]) -> Option<u32> {
        let mut terms = Terms::new();
        let (length, is_possible) = self.term(&mut terms, &|terms, index| match arguments[index] {
            Datum::Scalar(bits) => Some(ops::constant(terms, Scalar::LONG, bits)),
            _ => None,
        });
        terms.as_constant(length).filter(|_| is_possible == Term::TRUE).map(|length| length as u32)
    }
}

impl Count {
    /// Reads an expression as a count. Returns `None` unless the expression is arithmetic on integer parameters.
    pub(crate) fn of(program: &Program, function: &Function, id: ExprId) -> Option<Self> {
        let id = unconverted(program, id);
        let (expr, part) = (&program.exprs[id], |id| Self::of(program, function, id));
        match expr.kind {
            _ if !matches!(expr.ty, Scalar::Int { .. } | Scalar::Integer) => None,
            ExprKind::Constant(bits) => Some(Self::Constant(expr.ty.integer(bits))),
            ExprKind::Read(Place::Local(local)) => {
                Some(Self::Parameter(function.parameters.iter().position(|&it| it == local)?, expr.ty))
            }
            ExprKind::Unary(UnaryOp::Negate, operand) => {
                Some(Self::binary(BinaryOp::Subtract, Self::Constant(0), part(operand)?))
            }
            ExprKind::Binary(op, left, right) => Some(Self::binary(op, part(left)?, part(right)?)),
            _ => None,
        }
    }

    fn binary(op: BinaryOp, left: Self, right: Self) -> Self {
        if let (&Self::Constant(a), &Self::Constant(b)) = (&left, &right)
            && let Some(computed) = faultline_exec::ops::binary(op, Scalar::LONG, a as u64, b as u64)
        {
            return Self::Constant(Scalar::LONG.integer(computed.bits));
        }
        Self::Binary(op, Box::new([left, right]))
    }

    /// Writes the count as at most one parameter plus a constant, if it has that form. The parameter is given by its
    /// position.
    pub(crate) fn linear(&self) -> Option<(Option<usize>, i128)> {
        match self {
            &Self::Constant(number) => Some((None, number)),
            &Self::Parameter(index, _) => Some((Some(index), 0)),
            Self::Binary(op, parts) => match (op, parts[0].linear()?, parts[1].linear()?) {
                (BinaryOp::Add, (index, a), (None, b)) | (BinaryOp::Add, (None, a), (index, b)) => Some((index, a + b)),
                (BinaryOp::Subtract, (index, a), (None, b)) => Some((index, a - b)),
                (BinaryOp::Max, (index, a), (other, b)) if index == other => Some((index, a.max(b))),
                _ => None,
            },
        }
    }

    pub(crate) fn reads(&self, parameter: usize) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Parameter(index, _) => *index == parameter,
            Self::Binary(_, parts) => parts.iter().any(|part| part.reads(parameter)),
        }
    }

    fn term(&self, terms: &mut Terms, argument: &dyn Fn(&mut Terms, usize) -> Option<Term>) -> Term {
        match self {
            &Self::Constant(number) => ops::constant(terms, Scalar::LONG, number as u64),
            &Self::Parameter(index, ty) => {
                let value = argument(terms, index).unwrap_or_else(|| ops::constant(terms, ty, 0));
                let value = terms.resize(value, ops::sort(ty), false);
                terms.resize(value, ops::sort(Scalar::LONG), ty.is_signed())
            }
            Self::Binary(op, parts) => {
                let [left, right] = [&parts[0], &parts[1]].map(|part| part.term(terms, argument));
                ops::binary(terms, *op, Scalar::LONG, left, right).term
            }
        }
    }
}

/// Strips from an expression any `\old` around it, and any conversions that do not change a length.
pub(super) fn unconverted(program: &Program, mut id: ExprId) -> ExprId {
    loop {
        id = match (&program.exprs[id].kind, program.exprs[id].ty) {
            (&ExprKind::Old(inner), _) | (&ExprKind::Convert(inner), Scalar::Integer) => inner,
            (&ExprKind::Convert(inner), Scalar::Int { bits, .. }) if matches!(program.exprs[inner].ty, Scalar::Int { bits: from, .. } if from <= bits) => {
                inner
            }
            _ => return id,
        };
    }
}

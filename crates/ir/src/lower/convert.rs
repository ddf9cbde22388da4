//! Promotions and conversions (JLS chapter 5; C11 section 6.3).

use super::types::Ty;
use super::{Lowered, Lowerer, Value, refuse, refuse_with, unsupported};
use crate::{CompareOp, Expr, ExprId, ExprKind, Place, Scalar, Span, Storage, UnaryOp};
use faultline_syntax::{Diagnostic, ast};

/// What is narrower than `int` computes as `int`.
pub(super) fn promote(ty: Scalar) -> Scalar {
    if ty.bits() < 32 { Scalar::INT } else { ty }
}

/// The type in which two numbers are combined.
pub(super) fn common(a: Scalar, b: Scalar) -> Scalar {
    std::cmp::max_by_key(promote(a), promote(b), |&ty| {
        (ty.is_floating(), ty == Scalar::Integer, ty.bits(), !ty.is_signed())
    })
}

/// Whether Java converts without a cast.
pub(super) fn widens(from: &Ty, to: &Ty) -> bool {
    match (from, to) {
        _ if from == to => true,
        (Ty::Pointer(target), Ty::Pointer(_)) => **target == Ty::Void,
        (Ty::Number(Scalar::Int { .. }) | Ty::Char(_), &Ty::INTEGER) => true,
        (Ty::Number(from) | Ty::Char(from), Ty::Number(to)) if *from != Scalar::Bool => {
            (from.is_floating(), from.bits()) < (to.is_floating(), to.bits())
        }
        _ => false,
    }
}

impl Lowerer<'_> {
    pub(super) fn convert(&mut self, expr: ExprId, to: Scalar) -> ExprId {
        self.convert_at(expr, to, self.span(expr))
    }

    fn convert_at(&mut self, mut expr: ExprId, to: Scalar, span: Span) -> ExprId {
        let Expr { ty: from, ref kind, .. } = self.program.exprs[expr];
        if from == to {
            return expr;
        }
        // A `long` constant in a contract keeps its conversion, which shows its type.
        if let (&ExprKind::Constant(bits), false) = (kind, from.is_floating())
            && (to != Scalar::Integer || from.bits() <= 32)
        {
            return self.node(ExprKind::Constant(to.cast(from.integer(bits))), to, span);
        }
        // Both machines convert between floats and narrow integers by way of `int`.
        let is_narrow = |ty: Scalar| ty.bits() < 32;
        if (from.is_floating() && is_narrow(to) && to != Scalar::Bool) || (is_narrow(from) && to.is_floating()) {
            expr = self.node(ExprKind::Convert(expr), Scalar::INT, span);
        }
        if from.is_floating() && to == Scalar::Integer {
            expr = self.node(ExprKind::Convert(expr), Scalar::LONG, span);
        }
        self.node(ExprKind::Convert(expr), to, span)
    }

    /// Whether a value is not zero.
    pub(super) fn truth(&mut self, value: Value) -> Lowered<ExprId> {
        let span = self.span(value.expr);
        match value.ty {
            Ty::Number(_) | Ty::Char(_) => Ok(self.convert(value.expr, Scalar::Bool)),
            _ if value.ty.is_reference() => {
                let null = self.integer(0, Scalar::Pointer, span);
                Ok(self.node(ExprKind::Compare(CompareOp::NotEqual, value.expr, null), Scalar::Bool, span))
            }
            _ => refuse(span, format!("This `{}` is neither true nor false.", self.describe(&value.ty))),
        }
    }

    /// The type of a value that arithmetic accepts.
    pub(super) fn arithmetic(&self, ty: &Ty) -> Option<Scalar> {
        ty.number().filter(|&scalar| scalar != Scalar::Bool || !self.is_java())
    }

    pub(super) fn promoted_integer(&mut self, value: &Value) -> Lowered<ExprId> {
        let value = &self.unboxed(value.clone());
        match self.arithmetic(&value.ty) {
            Some(scalar) if !scalar.is_floating() => Ok(self.convert(value.expr, promote(scalar))),
            _ => {
                let message = format!("An integer is needed here, but this is `{}`.", self.describe(&value.ty));
                refuse(self.span(value.expr), message)
            }
        }
    }

    /// Whether a value is a constant that Java lets into a narrower type without a cast.
    pub(super) fn fits(&self, value: &Value, to: &Ty) -> bool {
        let (from @ Scalar::Int { bits: ..=32, .. }, to @ Scalar::Int { .. }) = (value.ty.scalar(), to.scalar()) else {
            return false;
        };
        let (least, greatest) = to.range();
        self.constant(value.expr).is_some_and(|bits| (least..=greatest).contains(&from.integer(bits)))
    }

    /// Converts as an assignment does.
    pub(super) fn coerce(&mut self, value: Value, to: &Ty) -> Lowered<ExprId> {
        let span = self.span(value.expr);
        if let (&Ty::INTEGER, Some(scalar @ Scalar::Int { .. })) = (&value.ty, to.number()) {
            return Ok(self.node(ExprKind::Narrow(value.expr), scalar, span));
        }
        if self.is_java() && (value.ty.is_reference() || to.is_reference()) {
            return self.convert_reference(value, to, None);
        }
        if self.is_java() && !widens(&value.ty, to) && !self.fits(&value, to) {
            let (message, name) = (self.mismatch(&value.ty, to), self.describe(to));
            return match self.arithmetic(&value.ty).and(self.arithmetic(to)) {
                Some(_) => refuse_with(span, message, format!("If losing part of it is meant, cast it: `({name})`.")),
                None => refuse(span, message),
            };
        }
        let is_null = value.ty.number().is_some() && self.constant(value.expr) == Some(0);
        if value.ty.is_pointer() != to.is_pointer() && *to != Ty::BOOL && !is_null {
            let (warning, from) = (Diagnostic::warning(span, self.mismatch(&value.ty, to)), value.ty.clone());
            let converted = self.force(value, to, span)?;
            self.add_warning(with_cure(warning, &from, to));
            return Ok(converted);
        }
        if let (Some(from), Some(target)) = (value.ty.target(), to.target())
            && !has_same_cells(from, target)
        {
            let error = Diagnostic::error(span, self.mismatch(&value.ty, to));
            // What a call gives has no address, and has this type only by a cast or by the function's declaration.
            let is_result = matches!(self.program.exprs[value.expr].kind,
                ExprKind::Read(Place::Local(local)) if self.body.locals[local].storage == Storage::Temporary);
            return Err(if is_result && target == &value.ty { error } else { with_cure(error, &value.ty, to) }.into());
        }
        self.force(value, to, span)
    }

    pub(super) fn mismatch(&self, from: &Ty, to: &Ty) -> String {
        format!("This is `{}`, but `{}` is needed.", self.describe(from), self.describe(to))
    }

    /// Converts as a cast does.
    pub(super) fn force(&mut self, value: Value, to: &Ty, span: Span) -> Lowered<ExprId> {
        let is_integer = |ty: &Ty| ty.number().is_some_and(|scalar| !scalar.is_floating());
        match (&value.ty, to) {
            (from, _) if from == to => Ok(value.expr),
            (from, _) if self.arithmetic(from).and(self.arithmetic(to)).is_some() => {
                self.warn_if_out_of_range(value.expr, to, span);
                Ok(self.convert_at(value.expr, to.scalar(), span))
            }
            (from, _) if self.is_java() && (from.is_reference() || to.is_reference()) => {
                self.convert_reference(value, to, Some(span))
            }
            (from, _) if self.is_java() => refuse(span, self.mismatch(from, to)),
            (Ty::Pointer(from), Ty::Pointer(to)) if has_same_cells(from, to) => {
                if **from == Ty::Void {
                    self.view(value.expr, to);
                }
                Ok(value.expr)
            }
            (Ty::Pointer(_), Ty::Pointer(_)) => {
                unsupported(span, &format!("using `{}` as `{}`", self.describe(&value.ty), self.describe(to)))
            }
            (Ty::Pointer(_), &Ty::BOOL) => self.truth(value),
            // A number can travel in a pointer, as a thread's argument often does.
            (from, _) if (from.is_pointer() && is_integer(to)) || (is_integer(from) && to.is_pointer()) => {
                let is_byte = |target: &Ty| *target == Ty::Void || target.number().is_some_and(|it| it.bits() == 8);
                if from.target().is_some_and(|target| !is_byte(target)) {
                    self.warn_of_difference(span, "As a number, this address counts cells here, and bytes under gcc.");
                }
                let bits = self.convert_at(value.expr, Scalar::LONG, span);
                Ok(self.convert_at(bits, to.scalar(), span))
            }
            (from, _) => Err(with_cure(Diagnostic::error(span, self.mismatch(from, to)), from, to).into()),
        }
    }

    /// gcc converts such a constant itself, and otherwise than the processor would.
    fn warn_if_out_of_range(&mut self, expr: ExprId, to: &Ty, span: Span) {
        let (sign, size) = match self.program.exprs[expr].kind {
            ExprKind::Unary(UnaryOp::Negate, size) => (-1.0, &self.program.exprs[size]),
            _ => (1.0, &self.program.exprs[expr]),
        };
        let size = match (&size.kind, size.ty) {
            (&ExprKind::Constant(bits), Scalar::Double) => f64::from_bits(bits),
            (&ExprKind::Constant(bits), Scalar::Float) => f32::from_bits(bits as u32).into(),
            _ => return,
        };
        let (least, greatest) = to.scalar().range();
        let fits = !size.is_nan() && (least..=greatest).contains(&((sign * size) as i128));
        if !fits && !self.is_java() && matches!(to.scalar(), Scalar::Int { .. }) {
            let name = self.describe(to);
            self.warn_of_difference(
                span,
                format!("This does not fit in `{name}`, so C leaves it undefined. gcc may give another value."),
            );
        }
    }

    pub(super) fn cast(&mut self, ty: &ast::Type, operand: &ast::Expr, span: Span) -> Lowered<Value> {
        let ty = self.resolve(ty)?;
        if matches!(operand.kind, ast::ExprKind::List(_)) {
            return self.compound_literal(ty, operand, span);
        }
        if ty == Ty::Void {
            self.effect(operand)?;
            return Ok(self.nothing(ty, span));
        }
        self.expected = Some((operand.span, ty.clone()));
        let value = self.value(operand)?;
        Ok(Value { expr: self.force(value, &ty, span)?, ty })
    }
}

/// Adds the likely cure for a C value that is one `*` or `&` away from the type that is needed.
fn with_cure(diagnostic: Diagnostic, from: &Ty, to: &Ty) -> Diagnostic {
    let start = Span::at(diagnostic.span.start);
    match (from.target(), to.target()) {
        (_, Some(target)) if target == from => {
            diagnostic.with_help("To give its address, put `&` before it.").with_fix("Put `&` before it", start, "&")
        }
        (Some(target), _) if target == to => {
            diagnostic.with_help("To use what it points to, put `*` before it, or leave out a `&`.")
        }
        (Some(Ty::Array(..)), Some(Ty::Pointer(_))) => diagnostic
            .with_help("An array of arrays holds no pointers. Give the length of its rows, as in `int a[][10]`."),
        (None, Some(_)) => {
            diagnostic.with_help("A number is no address. Give an array, a pointer, or `&` of a variable.")
        }
        _ => diagnostic,
    }
}

/// Memory is made of typed cells and not of bytes, so a pointer cannot change the size of what it points to.
fn has_same_cells(a: &Ty, b: &Ty) -> bool {
    match (a.innermost(), b.innermost()) {
        (Ty::Void, _) | (_, Ty::Void) => true,
        (Ty::Function(_), Ty::Function(_)) => true,
        (Ty::Function(_), _) | (_, Ty::Function(_)) => false,
        (Ty::Struct(a), Ty::Struct(b)) => a == b,
        (Ty::Struct(_), _) | (_, Ty::Struct(_)) => false,
        (a, b) => a.scalar().bits() == b.scalar().bits() && a.is_pointer() == b.is_pointer(),
    }
}

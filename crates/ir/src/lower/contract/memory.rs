//! What contracts say of memory: `\valid`, `\separated` and `\fresh`, and the ranges of cells that they name.

use super::unread;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Mode, Value, refuse};
use crate::{CompareOp, ExprId, ExprKind, LogicOp, MAX_CELLS, Quantifier, Scalar, Span};
use faultline_syntax::ast::{self, BinaryOp as Op, ExprKind as Syntax, UnaryOp};

/// Each pair is compared.
const MAX_SEPARATED: usize = 32;

/// The elements from `base[low]` to `base[high]`. An end that is absent is that of the object.
#[derive(Clone)]
pub(super) struct Stretch {
    pub(super) base: Value,
    pub(super) low: Option<Value>,
    pub(super) high: Option<Value>,
}

impl Lowerer<'_> {
    /// What `p`, `p + (0..n)` or `&a[0..n]` points to.
    pub(super) fn pointed_to(&mut self, pointers: &ast::Expr) -> Lowered<Stretch> {
        match &pointers.kind {
            Syntax::Binary { op: Op::Add, left, right, .. } if matches!(right.kind, Syntax::Range { .. }) => {
                self.stretch(left, right)
            }
            Syntax::Unary { op: UnaryOp::AddressOf, operand, .. }
                if let Some(stretch) = self.subscripts(operand)? =>
            {
                Ok(stretch)
            }
            _ => self.value(pointers).and_then(|pointer| self.single(pointer, pointers.span)),
        }
    }

    /// `a[0..n]`, or nothing for any other expression.
    pub(super) fn subscripts(&mut self, expr: &ast::Expr) -> Lowered<Option<Stretch>> {
        match &expr.kind {
            Syntax::Index { array, index } if matches!(index.kind, Syntax::Range { .. }) => {
                self.stretch(array, index).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub(super) fn single(&mut self, base: Value, span: Span) -> Lowered<Stretch> {
        self.target_type(&base, span)?;
        let first = Some(self.int(0, span));
        Ok(Stretch { base, low: first.clone(), high: first })
    }

    fn stretch(&mut self, base: &ast::Expr, range: &ast::Expr) -> Lowered<Stretch> {
        let base = self.operand(base)?;
        let length = if let Ty::Array(_, length) = base.ty { self.length(length, range.span) } else { None };
        let mut stretch = self.single(base.decayed(), range.span)?;
        if let Syntax::Range { low, high } = &range.kind {
            let mut end = |end: &ast::Expr| {
                let expr = self.index(end)?;
                Lowered::Ok(Value { expr, ty: Ty::Number(self.program.exprs[expr].ty) })
            };
            stretch.low = low.as_deref().map(&mut end).transpose()?;
            stretch.high = high.as_deref().map(&mut end).transpose()?;
        }
        // An array may lie inside a struct or another array, where the ends of the object are not its own.
        if let Some(length) = length {
            stretch.low = stretch.low.or_else(|| Some(self.int(0, range.span)));
            stretch.high = stretch.high.or_else(|| Some(Value { expr: self.shifted(length, -1), ty: Ty::INTEGER }));
        }
        Ok(stretch)
    }

    /// Pointers to the first cell of a stretch, and just past its last.
    pub(super) fn ends(&mut self, stretch: &Stretch, span: Span) -> Lowered<[ExprId; 2]> {
        let low = stretch.low.clone().unwrap_or_else(|| self.int(-i128::from(MAX_CELLS), span));
        let high = stretch.high.clone().unwrap_or_else(|| self.int(MAX_CELLS.into(), span));
        let past = self.one_past(high, span)?;
        let element = self.target_type(&stretch.base, span)?;
        let stride = self.cells(&element, span)?;
        Ok([low, past].map(|index| {
            let kind = ExprKind::Offset { base: stretch.base.expr, index: index.expr, stride, length: None };
            self.node(kind, Scalar::Pointer, span)
        }))
    }

    /// One more than a number. That of `n - 1` is `n` itself, so that the length of an array is easy to tell.
    pub(super) fn one_past(&mut self, last: Value, span: Span) -> Lowered<Value> {
        if let ExprKind::Binary(crate::BinaryOp::Subtract, mut expr, step) = self.program.exprs[last.expr].kind
            && self.constant_number(step) == Some(1)
        {
            while let ExprKind::Convert(operand) = self.program.exprs[expr].kind
                && self.is_widened(operand, self.program.exprs[expr].ty)
            {
                expr = operand;
            }
            return Ok(Value { expr, ty: Ty::Number(self.program.exprs[expr].ty) });
        }
        if let Some(number @ ..0x7fff_ffff) = self.constant_number(last.expr).filter(|&number| number >= -1) {
            return Ok(self.int(number + 1, span));
        }
        let one = self.int(1, span);
        self.combine(Op::Add, last, one, span)
    }

    pub(super) fn room(&mut self, pointer: ExprId, for_writing: bool) -> ExprId {
        self.node(ExprKind::Room { pointer, for_writing }, Scalar::INT, self.span(pointer))
    }

    pub(super) fn valid(&mut self, pointers: &ast::Expr, for_writing: bool, span: Span) -> Lowered<ExprId> {
        let stretch = self.pointed_to(pointers)?;
        let (Some(low), Some(high)) = (stretch.low.clone(), stretch.high.clone()) else {
            return unread(span, "`\\valid` of a range without an end");
        };
        let ([start, _], past) = (self.ends(&stretch, span)?, self.one_past(high, span)?);
        let starts_at_base = self.constant_number(low.expr) == Some(0);
        let count = match self.constant_number(low.expr) {
            Some(0) => past.clone(),
            _ => self.combine(Op::Sub, past.clone(), low, span)?,
        };
        let element = self.target_type(&stretch.base, span)?;
        let stride = self.cells(&element, span)?;
        let needed = match self.constant_number(stride) {
            Some(1) => count.clone(),
            _ => self.combine(Op::Mul, count.clone(), Value { expr: stride, ty: Ty::LONG }, span)?,
        };
        let (zero, room) = (self.int(0, span), Value { expr: self.room(start, for_writing), ty: Ty::INT });
        let (is_empty, fits) = (self.combine(Op::Le, count, zero, span)?, self.combine(Op::Le, needed, room, span)?);
        let whole = self.joined(LogicOp::Or, is_empty.expr, fits.expr, span);
        self.note_validity(whole, stretch.base.expr, past.expr, [for_writing, starts_at_base]);
        Ok(whole)
    }

    /// Pointers are ordered by object first, so one comparison serves for one object and for two.
    pub(super) fn separated(&mut self, pointers: &[ast::Expr], span: Span) -> Lowered<ExprId> {
        if pointers.len() > MAX_SEPARATED {
            return refuse(span, format!("`\\separated` has more arguments than the limit of {MAX_SEPARATED}."));
        }
        let (mut earlier, mut conditions) = (Vec::<[ExprId; 2]>::new(), Vec::new());
        for pointers in pointers {
            let stretch = self.pointed_to(pointers)?;
            let [start, end] = self.ends(&stretch, pointers.span)?;
            for &[other_start, other_end] in &earlier {
                let orders = [(end, other_start), (other_end, start), (end, start), (other_end, other_start)];
                let ways = orders.map(|(a, b)| self.compare(CompareOp::LessOrEqual, a, b, span).expr);
                conditions.push(self.all_joined(LogicOp::Or, &ways, span));
            }
            earlier.push([start, end]);
        }
        Ok(self.all_joined(LogicOp::And, &conditions, span))
    }

    /// That a pointer is not null, and had no object when the function was entered.
    pub(super) fn fresh(&mut self, pointer: &ast::Expr) -> Lowered<ExprId> {
        let (span, value) = (pointer.span, self.value(pointer)?);
        if !value.ty.is_object() {
            self.target_type(&value, span)?;
        }
        if self.mode == Mode::OnEntry {
            return refuse(span, "Nothing is `\\fresh` when the function starts.");
        }
        let (variable, bound) = self.hidden_variable(value.ty, span);
        let (room, zero) = (self.room(bound.expr, false), self.int(0, span));
        let room = self.node(ExprKind::Old(room), Scalar::INT, span);
        let (exists, is_new) = (self.truth(bound)?, self.compare(CompareOp::Less, room, zero.expr, span));
        let body = self.joined(LogicOp::And, exists, is_new.expr, span);
        Ok(self.with_definition(variable, value.expr, body, span))
    }

    pub(super) fn has_no_nulls(&mut self, array: &ast::Expr) -> Lowered<ExprId> {
        let (span, array) = (array.span, self.java_array(array)?);
        let length = self.node(ExprKind::Length(array.expr), Scalar::INT, span);
        let (variable, index) = self.hidden_variable(Ty::INT, span);
        let row = self.element(&array, index.expr, span)?;
        let body = if row.ty.is_reference() { self.truth(row)? } else { self.truth_value(true, span) };
        let (low, high) = (self.integer(0, Scalar::Integer, span), self.shifted(length, -1));
        let each = self.node(
            ExprKind::Quantifier(Quantifier { for_all: true, variable, low, high, body }),
            Scalar::Bool,
            span,
        );
        let exists = self.truth(array)?;
        Ok(self.joined(LogicOp::And, exists, each, span))
    }
}

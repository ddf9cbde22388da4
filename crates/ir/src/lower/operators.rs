//! Unary and binary operators that always evaluate their operands.

use super::convert::{common, promote};
use super::types::Ty;
use super::{Lowered, Lowerer, Mode, Value, refuse, refuse_with};
use crate::{BinaryOp, CompareOp, ExprId, ExprKind, Place, Scalar, Span, UnaryOp};
use faultline_syntax::Diagnostic;
use faultline_syntax::ast::{self, BinaryOp as Op, Expr};

impl Lowerer<'_> {
    pub(super) fn unary(&mut self, op: ast::UnaryOp, operand: &Expr, span: Span) -> Lowered<Value> {
        let (op, expr) = match op {
            ast::UnaryOp::AddressOf => return self.address_of(operand, span),
            ast::UnaryOp::Deref => return self.value(operand).and_then(|pointer| self.dereference(pointer, span)),
            ast::UnaryOp::Not => (Some(UnaryOp::Not), self.condition(operand)?),
            ast::UnaryOp::BitNot => (Some(UnaryOp::Not), self.index(operand)?),
            ast::UnaryOp::Plus => (None, self.promoted(operand)?),
            ast::UnaryOp::Neg => (Some(UnaryOp::Negate), self.promoted(operand)?),
        };
        let own = self.program.exprs[expr].ty;
        let is_literal = matches!(operand.kind, ast::ExprKind::Int { .. }) && own.is_signed();
        let may_not_fit = own != Scalar::Bool
            && if op == Some(UnaryOp::Negate) { !is_literal } else { op.is_some() && !own.is_signed() };
        let ty = if may_not_fit { self.exact_if_needed(own) } else { own };
        let expr = self.convert(expr, ty);
        let expr = match (op, &operand.kind) {
            (None, _) => expr,
            // A negative literal is one constant, so Java's `-2147483648` is no overflow.
            (Some(UnaryOp::Negate), &ast::ExprKind::Int { value, .. }) => self.integer(-i128::from(value), ty, span),
            (Some(op), _) => self.node(ExprKind::Unary(op, expr), ty, span),
        };
        Ok(Value { expr, ty: Ty::Number(ty) })
    }

    pub(super) fn magnitude(&mut self, value: &Value, span: Span) -> Lowered<Value> {
        let ty = self.exact_if_needed(promote(self.number_type(value)?));
        let operand = self.convert(value.expr, ty);
        Ok(Value { expr: self.node(ExprKind::Unary(UnaryOp::Abs, operand), ty, span), ty: Ty::Number(ty) })
    }

    /// The lesser or the greater of two numbers.
    pub(super) fn extreme_of(&mut self, op: BinaryOp, a: &Value, b: &Value, span: Span) -> Lowered<Value> {
        self.number_type(a).and(self.number_type(b))?;
        let ty = self.shared_type(a.expr, b.expr);
        let kind = ExprKind::Binary(op, self.convert(a.expr, ty), self.convert(b.expr, ty));
        Ok(Value { expr: self.node(kind, ty, span), ty: Ty::Number(ty) })
    }

    fn promoted(&mut self, expr: &Expr) -> Lowered<ExprId> {
        let value = self.value(expr)?;
        let value = self.unboxed(value);
        let ty = self.number_type(&value)?;
        Ok(self.convert(value.expr, promote(ty)))
    }

    pub(super) fn number_type(&self, value: &Value) -> Lowered<Scalar> {
        let Some(ty) = self.arithmetic(&value.ty) else {
            let message = format!("A number is needed here, but this is `{}`.", self.describe(&value.ty));
            return refuse(self.span(value.expr), message);
        };
        Ok(ty)
    }

    pub(super) fn binary(&mut self, op: Op, left: &Expr, right: &Expr, span: Span) -> Lowered<Value> {
        let first = self.value(left)?;
        let mark = self.body.mark();
        let second = self.value(right)?;
        // A box beside a number is opened before the other side is evaluated.
        let first = if self.is_java() && second.ty.number().is_some() { self.unboxed(first) } else { first };
        let first = if self.is_read_last(op, &first, &second) { first } else { self.keep_operand(first, mark) };
        self.warn_if_chained(op, left, span);
        self.combine(op, first, second, span)
    }

    /// gcc moves a lone variable to the right of an operator whose operands can be swapped.
    fn is_read_last(&self, op: Op, left: &Value, right: &Value) -> bool {
        let swaps = comparison(op).is_some() || matches!(op, Op::Add | Op::Mul | Op::BitAnd | Op::BitOr | Op::BitXor);
        let is_variable = matches!(self.place_of(left), Some(Place::Cell(pointer))
            if matches!(self.program.exprs[pointer].kind, ExprKind::Global(_)));
        let ty = left.ty.scalar();
        !self.is_java() && swaps && is_variable && ty == common(ty, right.ty.scalar())
    }

    fn warn_if_chained(&mut self, op: Op, left: &Expr, span: Span) {
        let orders = |op| matches!(op, Op::Lt | Op::Le | Op::Gt | Op::Ge);
        let is_bare = left.span.start == span.start && !self.unit.is_expanded(span);
        if orders(op) && matches!(left.kind, ast::ExprKind::Binary { op, .. } if orders(op)) && is_bare {
            let message = "`a < b < c` compares the truth of `a < b` with `c`. To test both, write `a < b && b < c`.";
            self.warn(span, message);
        }
    }

    pub(super) fn combine(&mut self, op: Op, left: Value, right: Value, span: Span) -> Lowered<Value> {
        if op == Op::Add && (left.ty.is_string() || right.ty.is_string()) {
            return self.join(vec![left, right], span);
        } else if let Some(op @ (CompareOp::Equal | CompareOp::NotEqual)) = comparison(op)
            && self.is_java()
            && left.ty.is_reference()
            && right.ty.is_reference()
        {
            return self.compare_references(op, left, right, span);
        }
        let [left, right] = self.as_numbers([left, right])?;
        if op == Op::Iff {
            let (left, right) = (self.coerce(left, &Ty::BOOL)?, self.coerce(right, &Ty::BOOL)?);
            return Ok(self.compare(CompareOp::Equal, left, right, span));
        }
        let both_bool = left.ty == Ty::BOOL && right.ty == Ty::BOOL;
        let is_logical = both_bool && matches!(op, Op::Eq | Op::Ne | Op::BitAnd | Op::BitOr | Op::BitXor);
        let is_shift = matches!(op, Op::Shl | Op::Shr | Op::UnsignedShr);
        let ty = match (self.arithmetic(&left.ty), self.arithmetic(&right.ty)) {
            _ if is_logical => Scalar::Bool,
            (Some(a), Some(b)) if is_shift && b.is_floating() => common(a, b),
            (Some(_), Some(_)) => self.operation_type(op, left.expr, right.expr),
            _ => return self.combine_pointers(op, left, right, span),
        };
        let (a, b) = (self.convert(left.expr, ty), self.convert(right.expr, ty));
        if let Some(op) = comparison(op) {
            return Ok(self.compare(op, a, b, span));
        }
        if is_shift {
            self.warn_if_shifted_out(right.expr, ty, span);
        }
        let operation = match op {
            Op::Add => BinaryOp::Add,
            Op::Sub => BinaryOp::Subtract,
            Op::Mul => BinaryOp::Multiply,
            Op::Div if self.may_trap(b) => BinaryOp::TrappingDivide,
            Op::Rem if self.may_trap(b) => BinaryOp::TrappingRemainder,
            Op::Div => BinaryOp::Divide,
            Op::Rem if ty.is_floating() && self.is_java() => return self.floating_remainder(a, b, span),
            _ if ty.is_floating() => {
                return refuse_with(span, self.misfit(op, &left, &right), "It takes integers only.");
            }
            Op::Rem => BinaryOp::Remainder,
            Op::Shl => BinaryOp::ShiftLeft,
            Op::Shr => BinaryOp::ShiftRight,
            Op::UnsignedShr if ty == Scalar::Integer => BinaryOp::ShiftRight,
            Op::UnsignedShr => BinaryOp::ShiftRightZeros,
            Op::BitAnd => BinaryOp::And,
            Op::BitOr => BinaryOp::Or,
            _ => BinaryOp::Xor,
        };
        Ok(Value { expr: self.node(ExprKind::Binary(operation, a, b), ty, span), ty: Ty::Number(ty) })
    }

    /// Whether a C division may meet a divisor of -1 on the processor. gcc turns a written `/ -1` into a negation.
    fn may_trap(&self, divisor: ExprId) -> bool {
        let ty = self.program.exprs[divisor].ty;
        let is_read = |part: ExprId| matches!(self.program.exprs[part].kind, ExprKind::Read(_));
        let may_be_minus_one = |bits| ty.integer(bits) == -1 && self.program.subexpressions(divisor).any(is_read);
        !self.is_java()
            && !self.in_annotation()
            && self.mode == Mode::Code
            && ty.is_signed()
            && self.constant(divisor).is_none_or(may_be_minus_one)
    }

    fn warn_if_shifted_out(&mut self, count: ExprId, ty: Scalar, span: Span) {
        let width = ty.bits();
        if !self.is_java() && self.mode == Mode::Code && self.constant(count).is_some_and(|it| it >= width.into()) {
            let last = width - 1;
            let message = format!(
                "C defines this shift only for a count from 0 to {last}. Faultline takes it modulo {width}, and gcc may not."
            );
            self.warn_of_difference(span, message);
        }
    }

    pub(super) fn compare(&mut self, op: CompareOp, left: ExprId, right: ExprId, span: Span) -> Value {
        Value { expr: self.node(ExprKind::Compare(op, left, right), Scalar::Bool, span), ty: Ty::BOOL }
    }

    fn combine_pointers(&mut self, op: Op, left: Value, right: Value, span: Span) -> Lowered<Value> {
        let pointers = (left.ty.is_pointer(), right.ty.is_pointer());
        if self.is_java() {
            let error = Diagnostic::error(span, self.misfit(op, &left, &right));
            let is_order = comparison(op).is_some() && left.ty.is_object() && right.ty.is_object();
            return Err(
                if is_order { error.with_help("To put objects in order, use `compareTo`.") } else { error }.into()
            );
        }
        match (op, comparison(op), pointers) {
            (_, Some(op), (true, _) | (_, true)) => {
                let any = Ty::Void.pointer();
                let (left, right) = (self.coerce(left, &any)?, self.coerce(right, &any)?);
                Ok(self.compare(op, left, right, span))
            }
            (Op::Sub, _, (true, true)) => {
                let target = self.target_type(&left, span)?;
                let stride = self.cells(&target, span)?;
                let mut expr = self.node(ExprKind::Distance(left.expr, right.expr), Scalar::LONG, span);
                if self.constant(stride) != Some(1) {
                    expr = self.node(ExprKind::Binary(BinaryOp::Divide, expr, stride), Scalar::LONG, span);
                }
                Ok(Value { expr, ty: Ty::LONG })
            }
            (Op::Add | Op::Sub, _, (true, false)) => self.advance(left, &right, op == Op::Sub, span),
            (Op::Add, _, (false, true)) => self.advance(right, &left, false, span),
            _ => refuse(span, self.misfit(op, &left, &right)),
        }
    }

    fn advance(&mut self, pointer: Value, count: &Value, backwards: bool, span: Span) -> Lowered<Value> {
        let target = self.target_type(&pointer, span)?;
        let (stride, mut index) = (self.cells(&target, span)?, self.promoted_integer(count)?);
        if backwards {
            index = self.convert(index, Scalar::LONG);
            index = self.node(ExprKind::Unary(UnaryOp::Negate, index), Scalar::LONG, self.span(index));
        }
        let kind = ExprKind::Offset { base: pointer.expr, index, stride, length: None };
        Ok(Value { expr: self.node(kind, Scalar::Pointer, span), ..pointer })
    }

    fn misfit(&self, op: Op, left: &Value, right: &Value) -> String {
        format!("`{}` cannot combine `{}` and `{}`.", symbol(op), self.describe(&left.ty), self.describe(&right.ty))
    }
}

fn comparison(op: Op) -> Option<CompareOp> {
    Some(match op {
        Op::Eq => CompareOp::Equal,
        Op::Ne => CompareOp::NotEqual,
        Op::Lt => CompareOp::Less,
        Op::Le => CompareOp::LessOrEqual,
        Op::Gt => CompareOp::Greater,
        Op::Ge => CompareOp::GreaterOrEqual,
        _ => return None,
    })
}

fn symbol(op: Op) -> &'static str {
    match op {
        Op::Add => "+",
        Op::Sub => "-",
        Op::Mul => "*",
        Op::Div => "/",
        Op::Rem => "%",
        Op::Shl => "<<",
        Op::Shr => ">>",
        Op::UnsignedShr => ">>>",
        Op::BitAnd => "&",
        Op::BitOr => "|",
        Op::BitXor => "^",
        Op::Lt => "<",
        Op::Le => "<=",
        Op::Gt => ">",
        Op::Ge => ">=",
        Op::Eq => "==",
        Op::Ne => "!=",
        Op::And => "&&",
        Op::Or => "||",
        Op::Implies => "==>",
        Op::Iff => "<==>",
    }
}

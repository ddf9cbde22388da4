//! Expressions: the ways to ask for one, and the kinds that need no module of their own.

use super::types::{Length, Ty, UNSIGNED_LONG};
use super::{Lowered, Lowerer, Mode, Refusal, Value, refuse, unsupported};
use crate::{ExprId, ExprKind, Global, GlobalId, Scalar, Span};
use faultline_syntax::ast::{self, BinaryOp, Expr, ExprKind as Syntax, UnaryOp};
use std::sync::Arc;

impl Lowerer<'_> {
    /// An expression as it stands: an array is still an array, and a call may give nothing.
    pub(super) fn operand(&mut self, expr: &Expr) -> Lowered<Value> {
        let span = expr.span;
        self.check_size(span)?;
        match &expr.kind {
            Syntax::Name(name) => self.name(name, span),
            Syntax::Unary { op, operand, .. } => self.unary(*op, operand, span),
            Syntax::Binary { op: op @ (BinaryOp::And | BinaryOp::Or | BinaryOp::Implies), left, right, .. } => {
                self.logic(*op, left, right, span)
            }
            Syntax::Binary { op: BinaryOp::Add, left, right, .. } if self.is_java() => self.sum(left, right, span),
            Syntax::Binary { op, left, right, .. } => self.binary(*op, left, right, span),
            Syntax::Assign { op, target, value, .. } => self.assign(*op, target, value, span, true),
            Syntax::Step { op, is_prefix, target, .. } => self.step(*op, *is_prefix, target, span, true),
            Syntax::Conditional { condition, then, otherwise } => self.conditional(condition, [then, otherwise], span),
            Syntax::Comma(parts) => self.comma(parts),
            Syntax::Cast { ty, operand } => self.cast(ty, operand, span),
            Syntax::Call { receiver, name, arguments } => self.call(receiver.as_deref(), name, arguments, span, true),
            Syntax::Index { array, index } => self.subscript(array, index, span),
            Syntax::Member { object, name } => self.member(object, name, span),
            _ => self.rare_operand(expr),
        }
    }

    /// Kept apart so that the frame of [`Self::operand`], which recurses deeply, stays small.
    #[inline(never)]
    fn rare_operand(&mut self, expr: &Expr) -> Lowered<Value> {
        let span = expr.span;
        let (bits, ty) = match &expr.kind {
            &Syntax::Int { value, bits, signed } => (value, Ty::Number(Scalar::Int { bits, signed })),
            Syntax::Float(value) => (value.to_bits().into(), Ty::Number(Scalar::Float)),
            Syntax::Double(value) => (value.to_bits(), Ty::DOUBLE),
            &Syntax::Bool(value) => (value.into(), Ty::BOOL),
            Syntax::Unreachable => (0, Ty::BOOL),
            &Syntax::Char(value) => (value as u64, if self.is_java() { self.char_type() } else { Ty::INT }),
            Syntax::Null => (0, Ty::Void.pointer()),
            Syntax::String(bytes) => return self.string(bytes, span),
            Syntax::CallThrough { callee, arguments } => return self.call_of_value(callee, arguments, span, true),
            Syntax::SizeOfType(ty) => return self.resolve(ty).and_then(|ty| self.size_of(&ty, span)),
            Syntax::SizeOf(operand) => return self.size_of_value(operand, span),
            Syntax::NewArray { ty, lengths, values } => return self.java_new(ty, lengths, values.as_deref(), span),
            Syntax::New { .. } => return self.java_creation(expr),
            Syntax::InstanceOf { operand, ty, name } => return self.instance_test(operand, ty, name.as_ref(), span),
            &Syntax::Lambda(index) => return self.lambda(index, span),
            Syntax::MethodReference { target, name } => return self.method_reference(target, name, span),
            Syntax::Switch { value, body } => return self.switch_expression(value, body, span),
            Syntax::Statements(block) => {
                self.require_code(span, "hold statements")?;
                self.block(block.span, |this| this.statements(&block.statements));
                (0, Ty::Void)
            }
            Syntax::List(_) => return refuse(span, "A list in braces can only be the initial value of a variable."),
            _ => return self.contract_term(expr),
        };
        Ok(Value { expr: self.integer(bits.into(), ty.scalar(), span), ty })
    }

    /// An expression whose value is used. An array becomes a pointer to its first element.
    pub(super) fn value(&mut self, expr: &Expr) -> Lowered<Value> {
        let value = self.operand(expr)?;
        match value.ty {
            Ty::Void => refuse(expr.span, "This is `void`, so it has no value to use."),
            _ => Ok(value.decayed()),
        }
    }

    /// A value, converted as an assignment to a variable of type `ty` converts it.
    pub(super) fn value_as(&mut self, expr: &Expr, ty: &Ty) -> Lowered<ExprId> {
        self.expected = ty.is_object().then(|| (expr.span, ty.clone()));
        let value = self.value(expr)?;
        self.coerce(value, ty)
    }

    /// An expression whose value is not used.
    pub(super) fn effect(&mut self, expr: &Expr) -> Lowered<()> {
        let span = expr.span;
        match &expr.kind {
            Syntax::Assign { op, target, value, .. } => self.assign(*op, target, value, span, false),
            Syntax::Step { op, is_prefix, target, .. } => self.step(*op, *is_prefix, target, span, false),
            Syntax::Call { receiver, name, arguments } => self.call(receiver.as_deref(), name, arguments, span, false),
            Syntax::CallThrough { callee, arguments } => self.call_of_value(callee, arguments, span, false),
            Syntax::Comma(parts) => return parts.iter().try_for_each(|part| self.effect(part)),
            _ => self.operand(expr),
        }
        .map(drop)
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Lowered<ExprId> {
        let value = self.value(expr)?;
        let value = if value.ty == Ty::Unknown {
            Value { expr: self.coerce(value, &Ty::BOOL)?, ty: Ty::BOOL }
        } else {
            self.unboxed(value)
        };
        if self.is_java() && value.ty != Ty::BOOL {
            return self.not_a_condition(expr, &value.ty);
        }
        self.truth(value)
    }

    fn not_a_condition(&self, expr: &Expr, ty: &Ty) -> Lowered<ExprId> {
        let message = format!("A condition must be `boolean`, but this is `{}`.", self.describe(ty));
        let error = faultline_syntax::Diagnostic::error(expr.span, message);
        Err(match expr.kind {
            Syntax::Assign { op: None, op_span, .. } => {
                error.with_help("To compare, write `==`.").with_fix("Write `==`", op_span, "==")
            }
            _ => error.with_help("Compare it with something, as in `x != 0`."),
        }
        .into())
    }

    /// A promoted integer: a subscript, a length, or the value of a `switch`.
    pub(super) fn index(&mut self, expr: &Expr) -> Lowered<ExprId> {
        let value = self.value(expr)?;
        self.promoted_integer(&value)
    }

    /// The type of an expression that is not run.
    pub(super) fn type_of(&mut self, expr: &Expr) -> Lowered<Ty> {
        if self.mode != Mode::Code && self.in_annotation() && !matches!(expr.kind, Syntax::New { .. }) {
            return Ok(self.in_mode(Mode::Midway, |this| this.operand(expr))?.ty);
        }
        let (current, site) = (self.body.current, self.body.site);
        self.body.start_apart();
        let was_finding_type = std::mem::replace(&mut self.body.is_finding_type, true);
        let value = self.in_mode(Mode::Code, |this| this.operand(expr));
        (self.body.current, self.body.site, self.body.is_finding_type) = (current, site, was_finding_type);
        Ok(value?.ty)
    }

    fn comma(&mut self, parts: &[Expr]) -> Lowered<Value> {
        let (last, others) = parts.split_last().ok_or(Refusal(None))?;
        others.iter().try_for_each(|part| self.effect(part))?;
        Ok(self.operand(last)?.decayed())
    }

    fn string(&mut self, bytes: &[u8], span: Span) -> Lowered<Value> {
        if self.is_java() {
            return Ok(self.string_literal(&String::from_utf8_lossy(bytes), span));
        }
        // gcc keeps one copy of equal literals, so pointers to them are equal.
        let global = self.tables.literals.get(bytes).copied().unwrap_or_else(|| self.string_object(bytes, true, span));
        self.tables.literals.insert(bytes.to_vec(), global);
        Ok(Value { expr: self.node(ExprKind::Global(global), Scalar::Pointer, span), ty: self.string_type(bytes) })
    }

    pub(super) fn string_object(&mut self, bytes: &[u8], read_only: bool, span: Span) -> GlobalId {
        let literal = Some(bytes.iter().map(|&byte| byte.into()).chain([0]).collect());
        let (name, ty) = (format!("{:?}", String::from_utf8_lossy(bytes)), self.publish(&self.string_type(bytes)));
        self.program.globals.push(Global { name, ty, span: self.placed(span), literal, is_variable: false, read_only })
    }

    fn string_type(&self, bytes: &[u8]) -> Ty {
        Ty::Array(Arc::new(self.char_type()), Length::Fixed(bytes.len() as u32 + 1))
    }

    fn size_of_value(&mut self, operand: &Expr, span: Span) -> Lowered<Value> {
        // A comparison is an `int` in C, as is `true`, though each is lowered as a `Bool`.
        let is_test =
            matches!(operand.kind, Syntax::Bool(_) | Syntax::Binary { .. } | Syntax::Unary { op: UnaryOp::Not, .. });
        let ty = self.type_of(operand)?;
        self.size_of(if is_test && ty == Ty::BOOL { &Ty::INT } else { &ty }, span)
    }

    fn size_of(&mut self, ty: &Ty, span: Span) -> Lowered<Value> {
        if ty.innermost().is_pointer() {
            self.rely_on_lp64(span);
        }
        let bytes = self.bytes(ty, span)?;
        Ok(Value { expr: self.convert(bytes, UNSIGNED_LONG), ty: Ty::Number(UNSIGNED_LONG) })
    }

    fn java_new(&mut self, ty: &ast::Type, lengths: &[Expr], values: Option<&Expr>, span: Span) -> Lowered<Value> {
        if self.mode != Mode::Ghost {
            self.require_code(span, "make an array")?;
        }
        let ty = self.resolve(ty)?;
        match (values.map(|values| &values.kind), &ty) {
            (Some(Syntax::List(elements)), _) => self.java_list(&ty, elements, span),
            (_, Ty::Pointer(element)) if !lengths.is_empty() => {
                let lengths = self.arguments(lengths)?;
                let lengths =
                    lengths.into_iter().map(|length| self.coerce(length, &Ty::INT)).collect::<Lowered<_>>()?;
                Ok(self.new_array(element, lengths, span))
            }
            _ => unsupported(span, "a new array without a length or values"),
        }
    }
}

impl Value {
    pub(super) fn decayed(self) -> Value {
        match self.ty {
            Ty::Array(element, _) => Value { expr: self.expr, ty: Ty::Pointer(element) },
            Ty::Function(_) => Value { expr: self.expr, ty: self.ty.pointer() },
            _ => self,
        }
    }
}

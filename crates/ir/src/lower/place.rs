//! Expressions that name storage: elements, fields, and what pointers point to.

use super::scope::Binding;
use super::types::Ty;
use super::{Lowered, Lowerer, Value, refuse, refuse_with};
use crate::{ExprId, ExprKind, Place, Scalar, Span};
use faultline_syntax::ast::{self, Expr, ExprKind as Syntax, UnaryOp};

impl Lowerer<'_> {
    /// The value of type `ty` that a pointer points to.
    pub(super) fn load(&mut self, pointer: ExprId, ty: Ty, span: Span) -> Value {
        if ty.is_aggregate() || matches!(ty, Ty::Function(_)) {
            return Value { expr: pointer, ty };
        }
        Value { expr: self.node(ExprKind::Read(Place::Cell(pointer)), ty.scalar(), span), ty }
    }

    /// Where a value was read from.
    pub(super) fn place_of(&self, value: &Value) -> Option<Place> {
        match self.program.exprs[value.expr].kind {
            _ if value.ty.is_aggregate() || matches!(value.ty, Ty::Function(_)) => Some(Place::Cell(value.expr)),
            ExprKind::Read(place) => Some(place),
            _ => None,
        }
    }

    /// The storage that an expression names, and its present value.
    pub(super) fn place(&mut self, expr: &Expr) -> Lowered<(Place, Value)> {
        let value = self.operand(expr)?;
        let names_storage = matches!(
            expr.kind,
            Syntax::Name(_) | Syntax::Index { .. } | Syntax::Member { .. } | Syntax::Unary { op: UnaryOp::Deref, .. }
        );
        let is_literal = matches!(&expr.kind, Syntax::Cast { operand, .. } if matches!(operand.kind, Syntax::List(_)));
        match self.place_of(&value) {
            Some(place) if names_storage || is_literal || value.ty.is_aggregate() => Ok((place, value)),
            _ => refuse(expr.span, "A variable is needed here, and this is only a value."),
        }
    }

    pub(super) fn address_of(&mut self, operand: &Expr, span: Span) -> Lowered<Value> {
        let (place, value) = self.place(operand)?;
        let expr = match place {
            Place::Cell(pointer) => match self.program.exprs[pointer].kind {
                // `&a[n]`, just past the end, is allowed.
                ExprKind::Offset { base, index, stride, .. } if matches!(operand.kind, Syntax::Index { .. }) => {
                    self.node(ExprKind::Offset { base, index, stride, length: None }, Scalar::Pointer, span)
                }
                _ => pointer,
            },
            Place::Local(local) => {
                self.require_code(span, "take the address of a local")?;
                self.foresight.addressed.insert((self.body.name_span, self.body.locals[local].name.clone()));
                // The second pass puts it in memory.
                self.integer(0, Scalar::Pointer, span)
            }
        };
        Ok(Value { expr, ty: value.ty.pointer() })
    }

    pub(super) fn dereference(&mut self, pointer: Value, span: Span) -> Lowered<Value> {
        let target = self.target_type(&pointer, span)?;
        Ok(self.load(pointer.expr, target, span))
    }

    /// What an array holds, or a pointer points to.
    pub(super) fn target_type(&self, pointer: &Value, span: Span) -> Lowered<Ty> {
        match &pointer.ty {
            Ty::Pointer(target) if **target == Ty::Void && !self.is_java() => {
                refuse_with(span, "A `void *` does not say what it points to.", "Cast it first, as in `*(int *) p`.")
            }
            Ty::Pointer(target) | Ty::Array(target, _) if **target != Ty::Void => Ok(Ty::clone(target)),
            other => {
                let needed = if self.is_java() { "An array" } else { "An array or a pointer" };
                let message = format!("{needed} is needed here, but this is `{}`.", self.describe(other));
                match other.class().filter(|&it| self.program.classes[it].is_standard) {
                    Some(_) if other.is_string() => {
                        refuse_with(self.span(pointer.expr), message, "For one character, write `s.charAt(i)`.")
                    }
                    Some(_) => {
                        refuse_with(self.span(pointer.expr), message, "A collection has methods, such as `get(i)`.")
                    }
                    None => refuse(self.span(pointer.expr), message),
                }
            }
        }
    }

    pub(super) fn java_array(&mut self, expr: &Expr) -> Lowered<Value> {
        let array = self.value(expr)?;
        self.target_type(&array, expr.span)?;
        Ok(array)
    }

    pub(super) fn subscript(&mut self, array: &Expr, index: &Expr, span: Span) -> Lowered<Value> {
        let array = self.operand(array)?;
        let mark = self.body.mark();
        let index = self.value(index)?;
        let array = self.keep_operand(array, mark);
        // C allows `2[a]`.
        let (array, index) = if index.ty.is_pointer() && !self.is_java() { (index, array) } else { (array, index) };
        let position = self.promoted_integer(&index)?;
        let position = if self.is_java() && index.ty != Ty::INTEGER { self.coerce(index, &Ty::INT)? } else { position };
        self.element(&array, position, span)
    }

    pub(super) fn element(&mut self, array: &Value, index: ExprId, span: Span) -> Lowered<Value> {
        let ty = self.target_type(array, span)?;
        let stride = self.cells(&ty, span)?;
        let length = if let Ty::Array(_, length) = array.ty { self.length(length, span) } else { None };
        let pointer = self.node(ExprKind::Offset { base: array.expr, index, stride, length }, Scalar::Pointer, span);
        Ok(self.load(pointer, ty, span))
    }

    /// An array's element or a struct's field, by position.
    pub(super) fn part(&mut self, whole: &Value, position: u32, span: Span) -> Lowered<Value> {
        let Ty::Struct(index) = whole.ty else {
            let index = self.integer(position.into(), Scalar::INT, span);
            return self.element(whole, index, span);
        };
        let record = self.record(index, span)?;
        let field = &record.layout.fields[position as usize];
        let kind = ExprKind::Field { base: whole.expr, offset: field.offset, name: field.name.clone() };
        let pointer = self.node(kind, Scalar::Pointer, span);
        Ok(self.load(pointer, record.types[position as usize].clone(), span))
    }

    pub(super) fn field_position(&mut self, ty: &Ty, name: &ast::Name) -> Lowered<u32> {
        let message = format!("`{}` has no field `{}`.", self.describe(ty), name.text);
        let &Ty::Struct(index) = ty else {
            return match ty {
                Ty::Pointer(target) if matches!(**target, Ty::Struct(_)) => {
                    refuse_with(name.span, message, format!("Through a pointer, write `->{}`.", name.text))
                }
                Ty::Pointer(_) | Ty::Array(..) if name.text == "length" => {
                    refuse_with(name.span, message, "A C array does not know its length. Keep that in a variable.")
                }
                _ => refuse(name.span, message),
            };
        };
        let record = self.record(index, name.span)?;
        let names = || record.layout.fields.iter().map(|field| field.name.as_str());
        let position = names().position(|field| field == name.text);
        position.map(|position| position as u32).ok_or_else(|| self.unknown(message, &name.text, name.span, names()))
    }

    pub(super) fn member(&mut self, object: &Expr, name: &ast::Name, span: Span) -> Lowered<Value> {
        if self.is_java() {
            return self.java_member(object, name, span);
        }
        let object = self.operand(object)?;
        let position = self.field_position(&object.ty, name)?;
        self.part(&object, position, span)
    }

    /// It goes by the form of the target alone, so it misses an array that is a field, as in `p->cells[0]`.
    fn warn_if_const_parameter(&mut self, target: &Expr) {
        let (mut root, mut is_element) = (target, false);
        while let (Syntax::Member { object, .. }, false) = (&root.kind, self.is_java()) {
            root = object;
        }
        loop {
            root = match &root.kind {
                Syntax::Index { array: inner, .. } | Syntax::Unary { op: UnaryOp::Deref, operand: inner, .. } => inner,
                Syntax::Step { target: inner, .. } if is_element => inner,
                Syntax::Binary { left, right, .. } if is_element && self.is_plainly_a_number(right) => left,
                Syntax::Binary { left, right, .. } if is_element && self.is_plainly_a_number(left) => right,
                _ => break,
            };
            is_element = true;
        }
        let Syntax::Name(name) = &root.kind else { return };
        let Some(Binding::Variable(variable)) = self.lookup(name) else { return };
        let promise = match is_element {
            true if variable.has_const_elements => "points to `const`",
            false if variable.is_const_parameter && self.is_java() => "is `final`",
            false if variable.is_const_parameter => "is `const`",
            _ => return,
        };
        self.warn(target.span, format!("`{name}` {promise}, so a compiler refuses this change. Faultline makes it."));
    }

    /// Whether an expression is made of nothing but integer literals and variables that are numbers.
    fn is_plainly_a_number(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Syntax::Int { .. } => true,
            Syntax::Name(name) => matches!(self.lookup(name), Some(Binding::Variable(it)) if it.ty.number().is_some()),
            Syntax::Binary { left, right, .. } => self.is_plainly_a_number(left) && self.is_plainly_a_number(right),
            _ => false,
        }
    }

    pub(super) fn check_writable(&mut self, target: &Expr) -> Lowered<()> {
        self.warn_if_const_parameter(target);
        match &target.kind {
            Syntax::Name(name) if matches!(self.lookup(name), Some(Binding::Variable(it)) if it.read_only) => {
                let modifier = if self.is_java() { "final" } else { "const" };
                refuse(target.span, format!("`{name}` is `{modifier}`, so it cannot change."))
            }
            Syntax::Name(name) if self.is_java() && self.lookup(name).is_none() => {
                self.check_field_is_writable(name, target.span)
            }
            Syntax::Member { object, name } if self.is_java() => {
                self.check_member_is_writable(object, name, target.span)
            }
            _ => Ok(()),
        }
    }
}

//! String literals, and `+` between strings. A string is an array of its units.

use crate::lower::scope::{Home, Variable};
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Value};
use crate::{ClassId, ExprId, ExprKind, Global, Place, Scalar, Span, Type};
use faultline_syntax::ast::{self, BinaryOp, Expr};

impl Lowerer<'_> {
    /// Equal literals are one object, as they are in Java.
    pub(in crate::lower) fn string_literal(&mut self, text: &str, span: Span) -> Value {
        let global = self.tables.literals.get(text.as_bytes()).copied().unwrap_or_else(|| {
            let units: Vec<u64> = text.encode_utf16().map(u64::from).collect();
            let (name, span) = (format!("{text:?}"), self.placed(span));
            let global =
                Global { name, ty: Type::STRING_UNIT, span, literal: Some(units), is_variable: false, read_only: true };
            let global = self.program.globals.push(global);
            self.tables.literals.insert(text.into(), global);
            global
        });
        Value { expr: self.node(ExprKind::Global(global), Scalar::Pointer, span), ty: Ty::string() }
    }

    /// The text of a value that is the same on every run.
    pub(super) fn constant_text(&self, value: &Value) -> Option<String> {
        match (&value.ty, self.constant_number(value.expr)) {
            (Ty::Char(_), number) => char::from_u32(number? as u32).map(String::from),
            (&Ty::BOOL, number) => Some((number? != 0).to_string()),
            (Ty::Number(_), number) => Some(number?.to_string()),
            _ => String::from_utf16(&self.constant_units(value.expr)?).ok(),
        }
    }

    fn constant_units(&self, string: ExprId) -> Option<Vec<u16>> {
        match self.program.exprs[string].kind {
            ExprKind::Global(global) => {
                Some(self.program.globals[global].literal.as_ref()?.iter().map(|&unit| unit as u16).collect())
            }
            ExprKind::Read(Place::Cell(cell)) if let ExprKind::Global(global) = self.program.exprs[cell].kind => {
                self.tables.java.constant_texts.get(&global).cloned()
            }
            _ => None,
        }
    }

    /// Remembers the text of a `final` field, if its value is a constant.
    pub(in crate::lower) fn note_constant_text(&mut self, variable: &Variable, value: &Expr) {
        let current = self.body.current;
        let lowered = self.in_mode(crate::lower::Mode::Constant, |this| this.value(value));
        self.body.current = current;
        if let (Home::Global(global), Some(units)) =
            (variable.home, lowered.ok().and_then(|it| self.constant_units(it.expr)))
        {
            self.tables.java.constant_texts.insert(global, units);
        }
    }

    /// `a + b + c`. Once a string takes part, all the operands are evaluated before any becomes text, as in Java 17.
    pub(in crate::lower) fn sum(&mut self, left: &Expr, right: &Expr, span: Span) -> Lowered<Value> {
        let (mut first, mut others) = (left, vec![(right, span)]);
        while let ast::ExprKind::Binary { op: BinaryOp::Add, left, right, .. } = &first.kind {
            others.push((right, first.span));
            first = left;
        }
        let mut parts = vec![(self.value(first)?, self.body.mark())];
        for (operand, span) in others.into_iter().rev() {
            let value = self.value(operand)?;
            if let [(so_far, mark)] = &parts[..]
                && !so_far.ty.is_string()
                && !value.ty.is_string()
            {
                let so_far = self.keep_operand(so_far.clone(), *mark);
                parts = vec![(self.combine(BinaryOp::Add, so_far, value, span)?, self.body.mark())];
            } else {
                parts.push((value, self.body.mark()));
            }
        }
        let mut values: Vec<_> = parts.into_iter().rev().map(|(value, mark)| self.keep_operand(value, mark)).collect();
        values.reverse();
        if values.len() == 1 { Ok(values.remove(0)) } else { self.join(values, span) }
    }

    pub(in crate::lower) fn join(&mut self, values: Vec<Value>, span: Span) -> Lowered<Value> {
        if let Some(text) = values.iter().map(|value| self.constant_text(value)).collect::<Option<String>>() {
            return Ok(self.string_literal(&text, span));
        }
        let (class, mut joined) = (self.built_in("Concatenation"), None);
        for value in values {
            let text = self.text_of(value)?;
            joined = Some(match joined {
                Some(start) => self.call_static(class, "join", vec![start, text], span)?,
                None => text,
            });
        }
        Ok(joined.unwrap_or_else(|| self.string_literal("", span)))
    }

    /// The string that `+` makes of a value. A string stays as it is, even if it is null.
    pub(in crate::lower) fn text_of(&mut self, value: Value) -> Lowered<Value> {
        let span = self.span(value.expr);
        let ty = match &value.ty {
            ty if ty.is_string() => return Ok(value),
            ty if ty.is_reference() => Ty::object(),
            ty => ty.clone(),
        };
        let value = Value { expr: self.coerce(value, &ty)?, ty };
        self.call_static(ClassId::STRING, "valueOf", vec![value], span)
    }

    /// A `Scanner`'s method that reads text from standard input.
    pub(in crate::lower) fn read_text(&mut self, name: &str, span: Span) -> Lowered<Value> {
        let class = self.built_in("StandardInput");
        self.call_static(class, name, Vec::new(), span)
    }

    /// A call of a static method of `String`.
    pub(in crate::lower) fn call_of_string(&mut self, name: &str, values: Vec<Value>, span: Span) -> Lowered<Value> {
        self.call_static(ClassId::STRING, name, values, span)
    }
}

//! The calls of Java's library that are operators or instructions of the IR. All the others are written in Java.

use super::Call;
use crate::lower::contract::unread;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Mode, Value};
use crate::{BinaryOp, ExprKind, Instr, Scalar, SiteKind, Span};
use faultline_syntax::ast::Expr;

/// The methods of `Math` that are C's functions of the same name.
const OF_DOUBLES: [&str; 22] = [
    "sqrt", "cbrt", "exp", "expm1", "log", "log10", "log1p", "sin", "cos", "tan", "asin", "acos", "atan", "sinh",
    "cosh", "tanh", "floor", "ceil", "rint", "pow", "atan2", "hypot",
];

impl Lowerer<'_> {
    /// A call of a static method, if it is one of these.
    pub(in crate::lower) fn inlined_call(&mut self, receiver: Option<&Expr>, call: Call) -> Option<Lowered<Value>> {
        let name = call.name.text.as_str();
        let class = match receiver {
            Some(receiver) => self.library_path(receiver)?,
            None if ["abs", "min", "max"].contains(&name) && self.is_undeclared(call.name) => "Math".to_owned(),
            None => return None,
        };
        // An instruction can only crash, where the library would throw an exception that the program might catch.
        let may_crash =
            self.mode == Mode::Code && (self.body.is_standard || (!self.unit.has_catch && self.unit.tests.is_empty()));
        let done = |this: &mut Self, lowered: Lowered<()>| lowered.map(|()| this.nothing(Ty::Void, call.span));
        Some(match (class.as_str(), name, call.arguments.len()) {
            ("Native", ..) if self.body.is_standard => self.native(call),
            ("Math", "abs", _) => self.absolute(call, None),
            ("Math" | "Integer", "min", _) => self.extreme(BinaryOp::Min, call),
            ("Math" | "Integer", "max", _) => self.extreme(BinaryOp::Max, call),
            ("Math", ..) if OF_DOUBLES.contains(&name) => {
                self.arguments(call.arguments).and_then(|values| self.math_function(name, values, call.span))
            }
            ("Math", "random", _) => {
                self.warn_of_randomness(call.span);
                return None;
            }
            ("Arrays", "copyOf", 2) | ("Arrays", "copyOfRange", 3) if may_crash => self.copy_of(call),
            ("Arrays", "fill", 2 | 4) if may_crash => {
                let filled = self.fill_array(call);
                done(self, filled)
            }
            ("System.out" | "System.err", "print" | "println" | "printf" | "format", _)
                if self.prints_in_pieces(call) =>
            {
                let printed =
                    self.require_code(call.span, "print").and_then(|()| self.java_print(call, class == "System.out"));
                done(self, printed)
            }
            ("System.out" | "System.err", "flush", 0) => done(self, Ok(())),
            ("System", "exit", _) if self.mode == Mode::Code => {
                let left = self.at_site(SiteKind::Call, call.span, |this, site| {
                    this.discard_all(call.exactly::<1>()?).map(|()| this.body.leave(crate::Terminator::Exit { site }))
                });
                done(self, left)
            }
            _ => return None,
        })
    }

    /// A call of a method of an object, if it is one of these.
    pub(in crate::lower) fn inlined_method(&mut self, object: &Value, call: Call) -> Option<Lowered<Value>> {
        Some(match (&object.ty, call.name.text.as_str(), call.arguments) {
            (Ty::Scanner, ..) => self.require_code(call.span, "read input").and_then(|()| self.scanner_method(call)),
            (Ty::Pointer(_), "clone", []) if !matches!(self.mode, Mode::Code | Mode::Ghost) => {
                unread(call.span, "a copy of an array")
            }
            (Ty::Pointer(_), "clone", []) => Ok(self.copy_whole(object.clone(), call.span)),
            (ty, "length", []) if ty.is_string() && call.is_used => Ok(self.length_of(object, call.span)),
            _ => return None,
        })
    }

    fn copy_of(&mut self, call: Call) -> Lowered<Value> {
        self.at_site(SiteKind::Call, call.span, |this, site| {
            let [array, from, to] = if call.name.text == "copyOf" {
                let [array, length] = this.values(call)?;
                [array, this.int(0, call.span), length]
            } else {
                this.values(call)?
            };
            this.target_type(&array, call.span)?;
            let (from, to) = (this.coerce(from, &Ty::INT)?, this.coerce(to, &Ty::INT)?);
            let (target, copy) = this.temporary(array.ty, call.span);
            this.body.emit(Instr::CopyRange { site, target, array: array.expr, from, to });
            Ok(copy)
        })
    }

    fn fill_array(&mut self, call: Call) -> Lowered<()> {
        self.at_site(SiteKind::Assignment, call.span, |this, site| {
            let [array, from, to, value] = if call.arguments.len() == 4 {
                this.values(call)?
            } else {
                let [array, value] = this.values(call)?;
                let length = this.length_of(&array, call.span);
                [array, this.int(0, call.span), length, value]
            };
            let element = this.target_type(&array, call.span)?;
            let (from, to) = (this.coerce(from, &Ty::INT)?, this.coerce(to, &Ty::INT)?);
            let value = this.coerce(value, &element)?;
            this.body.emit(Instr::Fill { site, array: array.expr, from, to, value });
            Ok(())
        })
    }

    fn length_of(&mut self, array: &Value, span: Span) -> Value {
        Value { expr: self.node(ExprKind::Length(array.expr), Scalar::INT, span), ty: Ty::INT }
    }
}

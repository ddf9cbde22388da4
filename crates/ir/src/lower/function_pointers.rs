//! Pointers to functions.
//!
//! Each function that is used as a value has an empty object, which pointers to it point to. A call through a pointer
//! compares it with each of those objects in turn, and calls that function directly. So later code meets only calls
//! whose callee is known.

use super::call::MAX_ARGUMENTS;
use super::library::Call;
use super::scope::Binding;
use super::types::{FunctionType, Ty};
use super::{Lowered, Lowerer, Value, refuse, refuse_with};
use crate::{Check, CompareOp, ExprId, ExprKind, Gap, Global, Instr, Scalar, SiteKind, Span, Terminator, Type};
use faultline_syntax::ast::{self, Expr};
use std::sync::Arc;

/// Each call through a pointer is written out once for every function that it may reach.
const MAX_POINTED_TO: usize = 256;

impl Lowerer<'_> {
    pub(super) fn is_function_pointer(&self, name: &str) -> bool {
        matches!(self.lookup(name), Some(Binding::Variable(it)) if matches!(it.ty.target(), Some(Ty::Function(_))))
    }

    /// The function of this name as a value, if there is such a function.
    pub(super) fn function_value(&mut self, name: &str, span: Span) -> Lowered<Option<Value>> {
        let Some(ty) = self.function_type(name)? else { return Ok(None) };
        if !self.foresight.pointed_to.iter().any(|known| known == name) {
            if self.foresight.pointed_to.len() == MAX_POINTED_TO {
                return refuse(span, format!("More functions are used as values than the limit of {MAX_POINTED_TO}."));
            }
            self.foresight.pointed_to.push(name.to_owned());
        }
        Ok(Some(Value { expr: self.function_address(name, span), ty: Ty::Function(Arc::new(ty)) }))
    }

    fn function_type(&mut self, name: &str) -> Lowered<Option<FunctionType>> {
        self.wake_function(name);
        match self.tables.functions.get(name).and_then(|overloads| overloads.first()) {
            Some(own) => Ok(Some(FunctionType { parameters: own.parameters.clone(), result: own.result.clone() })),
            None => self.library_function_type(name),
        }
    }

    fn function_address(&mut self, name: &str, span: Span) -> ExprId {
        let object = *self.tables.function_objects.entry(name.to_owned()).or_insert_with(|| {
            let (name, literal) = (name.to_owned(), Some(Vec::new()));
            self.program.globals.push(Global {
                name,
                ty: Type::Void,
                span,
                literal,
                is_variable: false,
                read_only: true,
            })
        });
        self.node(ExprKind::Global(object), Scalar::Pointer, span)
    }

    pub(super) fn call_of_value(
        &mut self,
        callee: &Expr,
        arguments: &[Expr],
        span: Span,
        is_used: bool,
    ) -> Lowered<Value> {
        self.require_code(span, "call a function through a pointer")?;
        let pointer = self.value(callee)?;
        let Some(Ty::Function(ty)) = pointer.ty.target() else {
            let message = format!("This is `{}`, and not a function that can be called.", self.describe(&pointer.ty));
            return refuse_with(callee.span, message, "If an operator such as `*` is missing before the `(`, add it.");
        };
        let name = ast::Name { text: self.describe(&pointer.ty), span: callee.span };
        let call = Call { name: &name, arguments, span, is_used };
        // An empty list of parameters says nothing about them.
        if arguments.len() > MAX_ARGUMENTS || (!ty.parameters.is_empty() && ty.parameters.len() != arguments.len()) {
            return call.wrong_count(ty.parameters.len());
        }
        self.at_site(SiteKind::Call, span, |this, _| {
            let pointer = this.hold(pointer.expr);
            let mut values = this.arguments(arguments)?;
            for (value, parameter) in values.iter_mut().zip(&*ty.parameters) {
                *value = Value { expr: this.coerce(value.clone(), parameter)?, ty: parameter.clone() };
            }
            this.dispatch(pointer, &values, &ty.result, call)
        })
    }

    fn dispatch(&mut self, pointer: ExprId, values: &[Value], result: &Ty, call: Call) -> Lowered<Value> {
        let (site, span, after) = (self.current_site(), call.span, self.body.block());
        let held = (call.is_used && *result != Ty::Void).then(|| self.temporary(result.clone(), span));
        for name in self.foresight.pointed_to.clone() {
            let Some(ty) = self.function_type(&name)?.filter(|ty| accepts(ty, values, result)) else { continue };
            let (address, then, otherwise) = (self.function_address(&name, span), self.body.block(), self.body.block());
            let condition = self.compare(CompareOp::Equal, pointer, address, span).expr;
            self.body.end(Terminator::ShortCircuit { site, condition, then, otherwise });
            self.body.start(then);
            let untyped = |(value, parameter): (&Value, &Ty)| match value.ty.is_pointer() && value.ty != *parameter {
                true => Value { expr: value.expr, ty: Ty::Void.pointer() },
                false => value.clone(),
            };
            let (passed, name) =
                (values.iter().zip(&*ty.parameters).map(untyped).collect(), ast::Name { text: name, span });
            let returned = self.call_with(passed, Call { name: &name, is_used: held.is_some(), ..call })?;
            if let Some((local, _)) = held {
                self.at_site(SiteKind::Bookkeeping, span, |this, _| this.set(local, returned.expr));
            }
            self.body.jump(after);
            self.body.start(otherwise);
        }
        // No function is left. Null crashes as it is followed, and any other pointer ends the run without a verdict.
        let null = self.integer(0, Scalar::Pointer, span);
        let condition = self.compare(CompareOp::Equal, pointer, null, span).expr;
        self.body.emit(Instr::Check { site, check: Check::Modelled(Gap::Signature), condition });
        let followed = self.load(pointer, Ty::INT, span);
        self.discard(followed.expr);
        self.body.start(after);
        Ok(held.map_or_else(|| self.nothing(Ty::Void, span), |(_, value)| value))
    }

    fn call_with(&mut self, values: Vec<Value>, call: Call) -> Lowered<Value> {
        let site = self.site(SiteKind::Call, call.span);
        match self.tables.functions.get(&call.name.text).and_then(|overloads| overloads.first()).cloned() {
            Some(own) => self.emit_call(site, &own, values, call),
            None => self.call_library_with(site, values, call),
        }
    }
}

/// Whether a function can be called with these values, by a caller that expects this result. Pointers of any type
/// pass for each other, as they do on the processor.
fn accepts(function: &FunctionType, values: &[Value], result: &Ty) -> bool {
    let is_alike = |a: &Ty, b: &Ty| match (a.number(), b.number()) {
        (Some(a), Some(b)) => a == b,
        _ => a == b || (a.is_pointer() && b.is_pointer()),
    };
    function.parameters.len() == values.len()
        && function.parameters.iter().zip(values).all(|(parameter, value)| is_alike(parameter, &value.ty))
        && (*result == Ty::Void || is_alike(result, &function.result))
}

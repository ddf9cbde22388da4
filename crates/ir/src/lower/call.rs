//! Calls of the program's own functions.

use super::convert::widens;
use super::library::Call;
use super::scope::Signature;
use super::types::Ty;
use super::{Lowered, Lowerer, Mode, Refusal, Value, refuse};
use crate::{Argument, Instr, SiteId, SiteKind, Span};
use faultline_syntax::ast::{self, Expr};

/// As in Java.
pub(super) const MAX_ARGUMENTS: usize = 255;

impl Lowerer<'_> {
    pub(super) fn call(
        &mut self,
        receiver: Option<&Expr>,
        name: &ast::Name,
        arguments: &[Expr],
        span: Span,
        is_used: bool,
    ) -> Lowered<Value> {
        if arguments.len() > MAX_ARGUMENTS {
            return refuse(span, format!("This call has more arguments than the limit of {MAX_ARGUMENTS}."));
        }
        let call = Call { name, arguments, span, is_used };
        if self.is_java() {
            return self.java_call(receiver, call);
        }
        if self.is_function_pointer(&name.text) {
            let callee = Expr { kind: ast::ExprKind::Name(name.text.clone()), span: name.span };
            return self.call_of_value(&callee, arguments, span, is_used);
        }
        self.wake_function(&name.text);
        let callees = self.callees(call)?;
        if callees.is_empty() {
            return self.c_library(call);
        }
        self.call_chosen(call, |this, values| this.overload(call, &callees, values))
    }

    /// Evaluates the arguments, lets `choose` pick the function for them, and calls it.
    pub(super) fn call_chosen(
        &mut self,
        call: Call,
        choose: impl FnOnce(&mut Self, &[Value]) -> Lowered<Signature>,
    ) -> Lowered<Value> {
        let Call { arguments, span, .. } = call;
        if self.mode != Mode::Code && self.in_annotation() {
            let values = self.arguments(arguments)?;
            let callee = choose(self, &values)?;
            self.check_defined(&callee, call)?;
            return self.apply_in_contract(&callee, values, call);
        }
        self.require_code(span, &format!("call `{}`", call.name.text))?;
        self.at_site(SiteKind::Call, span, |this, site| {
            let values = this.arguments(arguments)?;
            let callee = choose(this, &values)?;
            this.check_defined(&callee, call)?;
            this.emit_call(site, &callee, values, call)
        })
    }

    /// Evaluates a list as its dialect does: Java from the left, and gcc from the right.
    pub(super) fn arguments<'e>(&mut self, arguments: impl IntoIterator<Item = &'e Expr>) -> Lowered<Vec<Value>> {
        let (arguments, mut marked) = (Vec::from_iter(arguments), Vec::new());
        for position in 0..arguments.len() {
            let argument = arguments[if self.is_java() { position } else { arguments.len() - 1 - position }];
            marked.push((self.value(argument)?, self.body.mark()));
        }
        let mut values: Vec<_> = marked.into_iter().rev().map(|(value, mark)| self.keep_operand(value, mark)).collect();
        if self.is_java() {
            values.reverse();
        }
        Ok(values)
    }

    /// The function that a call means. Of several of ACSL's, it is the most specific that accepts the arguments.
    fn overload(&mut self, call: Call, callees: &[Signature], values: &[Value]) -> Lowered<Signature> {
        let mut overloads: Vec<_> = callees.iter().collect();
        let first = Signature::clone(overloads.first().ok_or(Refusal(None))?);
        overloads.retain(|it| it.parameters.len() == values.len());
        match overloads[..] {
            [only] => return Ok(only.clone()),
            // C does not check the arguments of a function declared with `()`.
            [] if first.parameters.is_empty() && !self.in_annotation() => {
                self.warn(call.span, format!("`{}` takes no arguments, so these are ignored.", call.name.text));
                return Ok(first);
            }
            [] => return call.wrong_count(first.parameters.len()),
            _ => {}
        }
        overloads
            .retain(|it| values.iter().zip(&*it.parameters).all(|(value, to)| widens(&self.argument_type(value), to)));
        let is_within =
            |a: &Signature, b: &Signature| a.parameters.iter().zip(&*b.parameters).all(|(a, b)| widens(a, b));
        if let Some(best) = overloads.iter().find(|it| overloads.iter().all(|other| is_within(it, other))) {
            return Ok(Signature::clone(best));
        }
        let types = values.iter().map(|value| self.describe(&value.ty)).collect::<Vec<_>>().join(", ");
        let count = if overloads.is_empty() { "No" } else { "More than one" };
        refuse(call.span, format!("{count} function `{}` takes `({types})`.", call.name.text))
    }

    pub(super) fn emit_call(
        &mut self,
        site: SiteId,
        callee: &Signature,
        values: Vec<Value>,
        call: Call,
    ) -> Lowered<Value> {
        let mut arguments = Vec::new();
        let (target, result) = match &callee.result {
            Ty::Struct(_) => {
                let object = self.temporary_object(callee.result.clone(), call.span)?;
                arguments.push(Argument { site: self.site(SiteKind::Argument, call.span), value: object.expr });
                (None, object)
            }
            ty if call.is_used && *ty != Ty::Void => {
                let (target, result) = self.temporary(ty.clone(), call.span);
                (Some(target), result)
            }
            _ => (None, self.nothing(Ty::Void, call.span)),
        };
        for ((value, ty), written) in values.into_iter().zip(&*callee.parameters).zip(call.arguments) {
            let value = self.coerce(value, ty)?;
            arguments.push(Argument { site: self.site(SiteKind::Argument, written.span), value });
        }
        if callee.is_library {
            let arguments = arguments.iter().map(|argument| argument.value).collect();
            self.body.emit(Instr::Library { site, routine: callee.id, arguments, target });
            return Ok(result);
        }
        self.check_measure(callee.id, &arguments)?;
        self.body.emit(Instr::Call { site, callee: callee.id, arguments, target });
        Ok(result)
    }
}

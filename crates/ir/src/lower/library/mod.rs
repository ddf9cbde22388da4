//! The parts of the standard libraries that programs may use.

mod c;
mod constants;
mod format;
mod formatter;
mod heap;
mod java;
mod math;
mod printf;
mod routines;
mod scanf;
mod scanner;
mod text;
mod threads;

pub(super) use c::is_error_function;
pub(super) use constants::java as java_constant;
pub(super) use routines::{Routines, public_name};
pub(super) use scanner::Scanners;

use super::types::Ty;
use super::{Lowered, Lowerer, Refusal, Value, refuse};
use crate::{BinaryOp, Span};
use faultline_syntax::ast::{self, Expr};

#[derive(Clone, Copy)]
pub(super) struct Call<'e> {
    pub(super) name: &'e ast::Name,
    pub(super) arguments: &'e [Expr],
    pub(super) span: Span,
    /// Whether anything reads its result.
    pub(super) is_used: bool,
}

impl<'e> Call<'e> {
    pub(super) fn wrong_count<T>(self, expected: usize) -> Lowered<T> {
        let expected = match expected {
            0 => "no arguments".into(),
            1 => "1 argument".into(),
            _ => format!("{expected} arguments"),
        };
        refuse(self.span, format!("`{}` takes {expected}, but is given {}.", self.name.text, self.arguments.len()))
    }

    fn exactly<const N: usize>(self) -> Lowered<&'e [Expr; N]> {
        self.arguments.try_into().or_else(|_| self.wrong_count(N))
    }
}

impl Lowerer<'_> {
    fn values<const N: usize>(&mut self, call: Call) -> Lowered<[Value; N]> {
        self.arguments(call.exactly::<N>()?)?.try_into().map_err(|_| Refusal(None))
    }

    /// Evaluates arguments that make no difference, unless they crash.
    fn discard_all(&mut self, arguments: &[Expr]) -> Lowered<()> {
        self.arguments(arguments)?.into_iter().for_each(|value| self.discard(value.expr));
        Ok(())
    }

    /// The absolute value, in the type given or else in the argument's.
    fn absolute(&mut self, call: Call, ty: Option<Ty>) -> Lowered<Value> {
        let [value] = self.values(call)?.map(|it| self.unboxed(it));
        let Some(ty) = ty.filter(|ty| self.exact_if_needed(ty.scalar()) == ty.scalar()) else {
            return self.magnitude(&value, call.span);
        };
        self.number_type(&value)?;
        let converted = Value { expr: self.convert(value.expr, ty.scalar()), ty };
        self.magnitude(&converted, call.span)
    }

    fn extreme(&mut self, op: BinaryOp, call: Call) -> Lowered<Value> {
        let operands = self.values(call)?;
        let [a, b] = self.as_numbers(operands)?;
        self.extreme_of(op, &a, &b, call.span)
    }

    fn unknown_function(&self, call: Call, library: &[&str]) -> Refusal {
        let ast::Name { text: name, span } = call.name;
        let known = self.tables.functions.keys().map(String::as_str).chain(library.iter().copied());
        let message =
            format!("`{name}` is not defined in this file, and is not a library function that Faultline has.");
        let Refusal(error) = self.unknown(message, name, *span, known);
        let advice = "If another file defines it, add that file beside the program, or with `--with`.";
        Refusal(error.map(|error| if error.help.is_none() { error.with_help(advice).into() } else { error }))
    }
}

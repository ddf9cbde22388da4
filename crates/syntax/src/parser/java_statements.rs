//! The statements that only Java has: `try`, `throw`, `yield` and local classes.

use super::contract::Contract;
use super::{Parsed, Parser};
use crate::Diagnostic;
use crate::ast::{Catch, Stmt, StmtKind, Try};
use crate::token::Kind;

impl Parser<'_> {
    pub(super) fn try_statement(&mut self) -> Parsed<Box<Stmt>> {
        let start = self.bump().span;
        let mut resources = Vec::new();
        if self.is("(") {
            let open = self.bump();
            while !self.is(")") && (resources.is_empty() || self.previous().is(";")) {
                let first = self.peek().span;
                let kind = self.nested(|p| p.declaration_or_expression(Self::expression))?;
                resources.push(*self.finish(first, kind));
                self.eat(";");
            }
            self.close(open)?;
        }
        let (body, mut catches) = (self.nested(Self::block)?, Vec::new());
        while self.is("catch") {
            self.unit.has_catch = true;
            catches.push(self.nested(Self::catch)?);
        }
        let finally = self.eat("finally").then(|| self.nested(Self::block)).transpose()?;
        if resources.is_empty() && catches.is_empty() && finally.is_none() {
            return self.fail(Diagnostic::error(start, "A `try` needs a `catch` or a `finally` after its block."));
        }
        Ok(self.finish(start, StmtKind::Try(Box::new(Try { resources, body, catches, finally }))))
    }

    fn catch(&mut self) -> Parsed<Catch> {
        let (start, open) = (self.bump().span, self.peek());
        self.expect("(")?;
        self.variable_modifiers(&mut Contract::default())?;
        let mut types = vec![self.java_type()?];
        while self.eat("|") {
            types.push(self.java_type()?);
        }
        let name = self.name()?;
        self.close(open)?;
        Ok(Catch { types, name, head: self.since(start), body: self.block()? })
    }

    /// `yield` is a keyword only where it could not be a variable.
    pub(super) fn at_yield(&self) -> bool {
        let next = self.ahead(1);
        let starts_value = next.kind != Kind::Punctuation || next.is_any(&["(", "-", "+", "!", "~"]);
        self.is_java() && self.is("yield") && starts_value
    }

    pub(super) fn at_local_class(&self) -> bool {
        let modifiers = (0..).take_while(|&at| self.ahead(at).is_any(&["final", "abstract", "static"])).count();
        let is_record = self.ahead(modifiers).is("record") && self.ahead(modifiers + 2).is_any(&["(", "<"]);
        self.is_java() && (is_record || self.ahead(modifiers).is_any(&["class", "interface", "enum"]))
    }

    pub(super) fn local_class(&mut self) -> Parsed<Box<Stmt>> {
        let start = self.peek().span;
        let modifiers = self.variable_modifiers(&mut Contract::default())?;
        let Some(kind) = self.class_kind_ahead() else { return self.expected("a class") };
        let index = self.in_code(|p| p.class(kind, modifiers, &Contract::default()))?;
        Ok(self.finish(start, StmtKind::Class(index)))
    }
}

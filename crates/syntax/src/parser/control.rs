//! `if`, `switch` and the loops.

use super::contract::LoopClauses;
use super::{Parsed, Parser};
use crate::ast::{Branch, Expr, ExprKind, Loop, LoopKind, Stmt, StmtKind};
use crate::token::Kind;
use crate::{Diagnostic, Span};

impl Parser<'_> {
    /// Reads a keyword, and the expression in parentheses after it.
    fn condition(&mut self) -> Parsed<Expr> {
        let (keyword, open) = (self.bump(), self.peek());
        if !self.eat("(") {
            let message = format!("The condition after {} needs parentheses around it.", keyword.describe());
            return self.fail(Diagnostic::error(keyword.span, message));
        }
        let condition = self.expression()?;
        self.close(open)?;
        if self.peek().is_any(&["&&", "||"]) {
            let message = "The whole condition needs one more pair of parentheses around it.";
            return self.fail(Diagnostic::error(self.peek().span, message));
        }
        if self.is("then") && (self.ahead(1).is("{") || self.ahead(1).kind == Kind::Word) {
            return self.expected("a statement");
        }
        Ok(condition)
    }

    pub(super) fn if_statement(&mut self) -> Parsed<Box<Stmt>> {
        let start = self.peek().span;
        let mut branches = Vec::new();
        let otherwise = loop {
            branches.push(Branch { condition: self.condition()?, body: *self.body()? });
            if !self.eat("else") {
                break None;
            }
            if !self.is("if") {
                self.check_no_condition_follows()?;
                break Some(self.body()?);
            }
        };
        Ok(self.finish(start, StmtKind::If { branches, otherwise }))
    }

    /// Refuses `else (x > 0) {`.
    fn check_no_condition_follows(&mut self) -> Parsed<()> {
        let (keyword, start) = (self.previous().span, self.at);
        let ends_statement = |at: &usize| self.tokens[*at].is_any(&[";", "{", "}"]);
        let end = if self.is("(") { (start..self.tokens.len()).find(ends_statement) } else { None };
        if end.is_some_and(|end| self.tokens[end].is("{") && self.tokens[end - 1].is(")")) {
            return self
                .fail(Diagnostic::error(keyword, "`else` takes no condition.").with_correction(keyword, "else if"));
        }
        Ok(())
    }

    pub(super) fn switch_statement(&mut self) -> Parsed<Box<Stmt>> {
        let start = self.peek().span;
        let value = self.condition()?;
        let body = self.nested(|p| p.child(|p| p.block_of(Self::switch_part)))?;
        Ok(self.finish(start, StmtKind::Switch { value, body }))
    }

    pub(super) fn switch_expression(&mut self) -> Parsed<Box<Expr>> {
        let start = self.peek().span;
        let value = Box::new(self.nested(Self::condition)?);
        let body = self.nested(|p| p.child(|p| p.block_of(Self::yielding_part)))?;
        Ok(self.node(start, ExprKind::Switch { value, body }))
    }

    fn yielding_part(&mut self, out: &mut Vec<Stmt>) -> Parsed<()> {
        if !self.peek().is_any(&["case", "default"]) {
            return self.statement_into(out);
        }
        self.case_marks(out)?;
        if self.previous().is("->") && !self.peek().is_any(&["{", "throw"]) {
            let value = self.nested(Self::expression)?;
            out.push(*self.finish(value.span, StmtKind::Yield(value)));
            self.semicolon()?;
        }
        Ok(())
    }

    fn switch_part(&mut self, out: &mut Vec<Stmt>) -> Parsed<()> {
        if !self.peek().is_any(&["case", "default"]) {
            return self.statement_into(out);
        }
        self.case_marks(out)?;
        if self.previous().is("->") {
            out.push(*self.body()?);
            out.push(Stmt { kind: StmtKind::Break(None), span: Span::at(self.previous().span.end) });
        }
        Ok(())
    }

    fn case_marks(&mut self, out: &mut Vec<Stmt>) -> Parsed<()> {
        let keyword = self.bump();
        self.is_in_case_label = true;
        let values = if keyword.is("case") { self.separated(|p| p.value().map(Some)) } else { Ok(vec![None]) };
        self.is_in_case_label = false;
        let values = values?;
        if !(self.is_java() && self.eat("->")) {
            self.expect(":")?;
        }
        out.extend(values.into_iter().map(|value| *self.finish(keyword.span, StmtKind::Case(value))));
        Ok(())
    }

    pub(super) fn at_loop(&self) -> bool {
        self.peek().is_any(&["while", "do", "for"])
    }

    pub(super) fn loop_statement(&mut self, clauses: LoopClauses) -> Parsed<Box<Stmt>> {
        let start = self.peek().span;
        self.scopes.enter();
        let read = if self.is("do") { self.do_loop(clauses) } else { self.headed_loop(clauses) };
        self.scopes.leave();
        Ok(self.finish(start, StmtKind::Loop(read?)))
    }

    fn headed_loop(&mut self, mut clauses: LoopClauses) -> Parsed<Box<Loop>> {
        let start = self.peek().span;
        let kind = self.loop_head()?;
        let head = self.since(start);
        let body = self.loop_body(&mut clauses)?;
        Ok(new_loop(*kind, clauses, *body, head))
    }

    fn do_loop(&mut self, mut clauses: LoopClauses) -> Parsed<Box<Loop>> {
        self.bump();
        let body = self.loop_body(&mut clauses)?;
        let start = self.peek().span;
        if !self.is("while") {
            return self.expected("the `while (...)` that ends a `do` loop");
        }
        let kind = LoopKind::DoWhile(self.condition()?);
        let head = self.since(start);
        self.semicolon()?;
        Ok(new_loop(kind, clauses, *body, head))
    }

    fn loop_body(&mut self, clauses: &mut LoopClauses) -> Parsed<Box<Stmt>> {
        if self.peek().kind == Kind::ContractStart {
            return self.nested(|p| p.body_after_contracts(Some(clauses)));
        }
        self.body()
    }

    fn loop_head(&mut self) -> Parsed<Box<LoopKind>> {
        if self.is("while") {
            return Ok(Box::new(LoopKind::While(self.condition()?)));
        }
        self.bump();
        let open = self.peek();
        self.expect("(")?;
        let kind = self.child(Self::for_head)?;
        self.close(open)?;
        Ok(Box::new(kind))
    }

    fn for_head(&mut self) -> Parsed<LoopKind> {
        let first = self.peek().span;
        let start = (!self.is(";")).then(|| self.declaration_or_expression(Self::expressions)).transpose()?;
        let mut start = start.map(|kind| *self.finish(first, kind));
        if let Some(Stmt { kind: StmtKind::Variables(variables), .. }) = &mut start
            && self.is_java()
            && self.is(":")
            && variables.len() == 1
            && let Some(variable) = variables.pop_if(|variable| variable.value.is_none())
        {
            self.bump();
            return Ok(LoopKind::ForEach { variable, array: self.expression()? });
        }
        self.for_separator()?;
        let condition = (!self.is(";")).then(|| self.expression()).transpose()?;
        self.for_separator()?;
        let step = (!self.is(")")).then(|| self.expressions()).transpose()?;
        Ok(LoopKind::For { start, condition, step })
    }

    fn for_separator(&mut self) -> Parsed<()> {
        if self.eat(";") {
            return Ok(());
        }
        let error = Diagnostic::error(self.peek().span, "The head of a `for` has three parts, with `;` between them.");
        self.fail(error.with_help("For example: `for (int i = 0; i < n; i++)`."))
    }
}

fn new_loop(kind: LoopKind, clauses: LoopClauses, body: Stmt, head: Span) -> Box<Loop> {
    let LoopClauses { invariants, variants, frames } = clauses;
    Box::new(Loop { kind, invariants, variants, frames, body, head })
}

//! Blocks, and the statements that hold no other statement.

use super::advice::unsupported;
use super::contract::LoopClauses;
use super::{Parsed, Parser};
use crate::ast::{Block, Expr, Stmt, StmtKind};
use crate::token::Kind;
use crate::{Diagnostic, Span};

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Parsed<Block> {
        self.block_of(Self::statement_into)
    }

    /// Reads braces, and calls `read` for each thing between them.
    pub(super) fn block_of(&mut self, read: fn(&mut Self, &mut Vec<Stmt>) -> Parsed<()>) -> Parsed<Block> {
        let start = self.peek().span;
        self.expect("{")?;
        self.scopes.enter();
        let mut statements = Vec::new();
        while !self.is("}") && !self.at_contract_end() {
            self.recovering(|p| read(p, &mut statements));
        }
        self.scopes.leave();
        if !self.eat("}") {
            return self.unclosed_brace(start);
        }
        Ok(Block { statements, span: self.since(start) })
    }

    pub(super) fn unclosed_brace<T>(&mut self, open: Span) -> Parsed<T> {
        let outcome = self.fail(Diagnostic::error(open, "This `{` is never closed."));
        self.give_up();
        outcome
    }

    /// Reads the contracts that come next, and the statement that they stand before.
    pub(super) fn statement_into(&mut self, out: &mut Vec<Stmt>) -> Parsed<()> {
        let mut clauses = LoopClauses::default();
        if self.at_annotation() {
            clauses = self.contracts_among_statements(out);
            if clauses.first().is_none() {
                return Ok(());
            }
        }
        let statement = self.statement(clauses)?;
        self.declare_enumerators(statement.span, out);
        out.push(*statement);
        Ok(())
    }

    fn declare_enumerators(&mut self, span: Span, out: &mut Vec<Stmt>) {
        if !self.enumerators.is_empty() {
            out.push(Stmt { kind: StmtKind::Enum(std::mem::take(&mut self.enumerators)), span });
        }
    }

    /// The statement under an `if`, a loop or a label. With contracts before it, they make a block together.
    pub(super) fn body(&mut self) -> Parsed<Box<Stmt>> {
        if self.at_annotation() {
            return self.nested(|p| p.body_after_contracts(None));
        }
        if self.peek().is_any(&[")", "]"]) {
            return self.unopened();
        }
        // Braces under a statement are no further level of nesting.
        if self.is("{") {
            self.child(|p| p.statement(LoopClauses::default()))
        } else {
            self.nested(|p| p.statement(LoopClauses::default()))
        }
    }

    /// Loop clauses that stand before no inner loop go to `enclosing`, the loop whose body this is.
    pub(super) fn body_after_contracts(&mut self, enclosing: Option<&mut LoopClauses>) -> Parsed<Box<Stmt>> {
        let start = self.peek().span;
        let mut statements = Vec::new();
        let mut clauses = self.contracts_among_statements(&mut statements);
        if let Some(enclosing) = enclosing.filter(|_| !self.at_loop()) {
            enclosing.append(&mut clauses);
        }
        if statements.is_empty() {
            return self.statement(clauses);
        }
        statements.push(*self.child(|p| p.statement(clauses))?);
        Ok(self.finish(start, StmtKind::Block(Block { statements, span: self.since(start) })))
    }

    /// A statement that began at `start` and ends with the last token read.
    pub(super) fn finish(&self, start: Span, kind: StmtKind) -> Box<Stmt> {
        Box::new(Stmt { kind, span: self.since(start) })
    }

    pub(super) fn statement(&mut self, clauses: LoopClauses) -> Parsed<Box<Stmt>> {
        if self.at_loop() {
            return self.loop_statement(clauses);
        }
        if self.is_name(self.peek()) && self.ahead(1).is(":") {
            return self.labeled(clauses);
        }
        self.refuse_loop_clauses(&clauses);
        match &*self.peek().text {
            "{" => self.block_statement(),
            "if" => self.if_statement(),
            "switch" => self.switch_statement(),
            "try" if self.is_java() => self.try_statement(),
            _ if self.at_local_class() => self.local_class(),
            _ => self.simple_statement(),
        }
    }

    fn block_statement(&mut self) -> Parsed<Box<Stmt>> {
        let block = self.nested(Self::block)?;
        Ok(self.finish(block.span, StmtKind::Block(block)))
    }

    fn labeled(&mut self, clauses: LoopClauses) -> Parsed<Box<Stmt>> {
        let label = self.name()?;
        self.bump();
        let body = match self.peek().kind {
            _ if self.is("}") || self.at_contract_end() => self.finish(self.previous().span, StmtKind::Empty),
            Kind::ContractStart => self.body()?,
            _ => self.nested(|p| p.statement(clauses))?,
        };
        Ok(self.finish(label.span, StmtKind::Labeled { label, body }))
    }

    fn simple_statement(&mut self) -> Parsed<Box<Stmt>> {
        if let Some(error) = self.misplaced() {
            return self.fail(error);
        }
        let first = self.peek();
        let kind = match &*first.text {
            ";" => StmtKind::Empty,
            "break" | "continue" | "return" | "goto" => self.jump()?,
            "throw" if self.is_java() && self.eat("throw") => StmtKind::Throw(self.expression()?),
            "yield" if self.at_yield() && self.eat("yield") => StmtKind::Yield(self.expression()?),
            "assert" if self.is_java() => self.assertion()?,
            _ => self.declaration_or_expression(Self::expression)?,
        };
        let ends_line = self.peek().starts_line && !self.is("{");
        // `whlie (x) {` reads as a call, up to where its semicolon should be.
        if matches!(kind, StmtKind::Expr(_))
            && !self.is(";")
            && (!ends_line || first.text.starts_with("els"))
            && let Some(error) = self.misspelt(first)
        {
            return self.fail(error);
        }
        self.semicolon()?;
        Ok(self.finish(first.span, kind))
    }

    /// Reads up to the semicolon.
    pub(super) fn declaration_or_expression(&mut self, expression: fn(&mut Self) -> Parsed<Expr>) -> Parsed<StmtKind> {
        if self.is_java() && self.at_java_declaration() {
            self.java_local()
        } else if self.is_c() && self.at_c_declaration() {
            self.c_local()
        } else {
            expression(self).map(StmtKind::Expr)
        }
    }

    fn jump(&mut self) -> Parsed<StmtKind> {
        let keyword = self.bump();
        let has_label = self.is_java() && self.is_name(self.peek()) && !self.peek().starts_line;
        Ok(match &*keyword.text {
            "goto" => StmtKind::Goto(self.name()?),
            "break" => StmtKind::Break(has_label.then(|| self.name()).transpose()?),
            "continue" => StmtKind::Continue(has_label.then(|| self.name()).transpose()?),
            _ if self.peek().is_any(&[";", "}"]) => StmtKind::Return(None),
            _ => StmtKind::Return(Some(self.expression()?)),
        })
    }

    fn assertion(&mut self) -> Parsed<StmtKind> {
        self.bump();
        let condition = self.expression()?;
        if self.eat(":") {
            self.expression()?;
        }
        Ok(StmtKind::Assert { condition, in_contract: false })
    }

    /// Explains the next word, if no statement that is read here begins with it.
    fn misplaced(&self) -> Option<Diagnostic> {
        let (token, next) = (self.peek(), self.ahead(1));
        let error = |message: &str| Diagnostic::error(token.span, message);
        Some(match &*token.text {
            "else" => error("This `else` has no `if`.").with_help(
                "Look for a `;` just after the `if (...)`, or for several statements under it without `{ }`.",
            ),
            "case" | "default" => error("A `case` or `default` must stand directly inside a `switch`.")
                .with_help("One inside a further pair of braces is not supported."),
            "catch" | "finally" if self.is_java() => error("This has no `try` just before it."),
            "synchronized" if self.is_java() => unsupported(token.span, "Java threads"),
            "goto" if self.is_java() => error("Java has no `goto`."),
            "goto" if next.is("*") => unsupported(token.span, "Computed jumps"),
            "asm" | "__asm" | "__asm__" if self.is_c() => unsupported(token.span, "Assembly statements"),
            "cout" | "cin" if next.is_any(&["<<", ">>"]) => {
                unsupported(token.span, "C++ streams").with_help("Use `printf` and `scanf`.")
            }
            "elif" | "If" | "While" | "For" | "Switch" if next.is("(") && self.scopes.get(&token.text).is_none() => {
                self.misspelt(token)?
            }
            _ => return None,
        })
    }
}

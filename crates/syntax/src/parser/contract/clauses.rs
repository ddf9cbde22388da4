//! One clause at a time. Each must end where the next begins, so that none can swallow another.

use super::{Annotation, AnnotationKind as Is};
use crate::ast::{BinaryOp, Clause, Coverage, Expr, ExprKind, Frame, Signals, Stmt, StmtKind};
use crate::clause_words::{ClauseWord, Modifier, clause_word, intended_clause, may_be_a_name};
use crate::parser::{Mode, Parsed, Parser};
use crate::token::{Kind, Token};
use crate::{Diagnostic, Span};

/// No clause goes on like this after its keyword, so a word before one of these is a name.
const ONLY_AFTER_A_VALUE: [&str; 15] =
    ["<", "<=", ">", ">=", "==", "!=", "&&", "||", "==>", "<==>", "/", "%", "[", ")", ","];

impl Parser<'_> {
    /// Reads one clause, with its semicolon.
    pub(super) fn annotation(&mut self) -> Parsed<Annotation> {
        let start = self.peek().span;
        let kind = self.annotation_kind(start)?;
        let span = self.since(start);
        let has_own_end = matches!(kind, Is::Statement(Stmt { kind: StmtKind::Ghost(_), .. }));
        let stands_alone =
            matches!(kind, Is::Also | Is::Open | Is::Close | Is::Behavior { .. } | Is::Examples | Is::Modifier(_));
        if !has_own_end && !stands_alone {
            self.end_clause()?;
        }
        Ok(Annotation { kind, span })
    }

    /// The semicolon may be left out where the next clause plainly begins.
    pub(super) fn end_clause(&mut self) -> Parsed<()> {
        if self.is(")") {
            return self.unopened();
        }
        if self.eat(";") || self.starts_clause(0) { Ok(()) } else { self.expected("an operator or `;`") }
    }

    /// Whether an expression cannot go on into the token this far ahead.
    pub(in crate::parser) fn starts_clause(&self, distance: usize) -> bool {
        let (token, next) = (self.ahead(distance), self.ahead(distance + 1));
        let is_operator = next.kind == Kind::Punctuation && !(next.follows_space && next.is_any(&["(", "!"]));
        let is_used_as_name = (may_be_a_name(&token.text) && is_operator) || next.is_any(&ONLY_AFTER_A_VALUE);
        matches!(token.kind, Kind::ContractEnd | Kind::End)
            || token.is_any(&["{|", "|}", "}"])
            || (token.kind == Kind::Word && clause_word(&token.text).is_some() && !is_used_as_name)
    }

    /// Whether a clause that belongs among statements comes next, in code that is itself inside a comment.
    pub(super) fn at_statement_clause(&self) -> bool {
        use ClauseWord::*;
        let meaning = clause_word(&self.peek().text).filter(|_| self.starts_clause(0));
        matches!(meaning, Some(Assume | Unreachable | LoopInvariant | Decreases | LoopFrame | Loop | Ghost | Set))
    }

    fn annotation_kind(&mut self, start: Span) -> Parsed<Is> {
        let first = self.bump();
        let word = match (clause_word(&first.text), &*first.text) {
            (Some(word), _) => word,
            (None, "{|") => return Ok(Is::Open),
            (None, "|}") => return Ok(Is::Close),
            (None, _) => return self.fail(unknown_clause(first)),
        };
        let statement = |p: &Self, kind| Is::Statement(*p.finish(start, kind));
        Ok(match word {
            ClauseWord::Requires => Is::Requires(self.condition_from(start)?),
            ClauseWord::Ensures => Is::Ensures(self.condition_from(start)?),
            ClauseWord::Assumes => Is::Assumes(self.condition_from(start)?),
            ClauseWord::Invariant => Is::Invariant(self.condition_from(start)?),
            ClauseWord::LoopInvariant => Is::LoopInvariant(self.condition_from(start)?),
            ClauseWord::Decreases => Is::Decreases(self.condition_from(start)?),
            ClauseWord::Check | ClauseWord::Admit if self.starts_clause(0) && !self.at_contract_end() => {
                return self.qualified_clause(word, start);
            }
            ClauseWord::Assert | ClauseWord::Check => {
                let condition = self.condition_from(start)?.condition;
                self.skip_message()?;
                statement(self, StmtKind::Assert { condition, in_contract: true })
            }
            ClauseWord::Assume | ClauseWord::Admit => {
                let condition = self.condition_from(start)?.condition;
                self.skip_message()?;
                statement(self, StmtKind::Assume(condition))
            }
            ClauseWord::Unreachable => {
                let condition = *self.node(start, ExprKind::Unreachable);
                statement(self, StmtKind::Assert { condition, in_contract: true })
            }
            ClauseWord::Show => {
                let shown = self.separated(Self::value)?;
                statement(self, StmtKind::Show(shown))
            }
            ClauseWord::Ghost | ClauseWord::Set => {
                let code = self.ghost_code(word == ClauseWord::Set)?;
                statement(self, StmtKind::Ghost(code))
            }
            ClauseWord::Frame => Is::Frame(self.frame(start)?),
            ClauseWord::LoopFrame => Is::LoopFrame(self.frame(start)?),
            ClauseWord::Loop => return self.loop_clause(start),
            ClauseWord::For => return self.nested(|p| p.clause_for_behaviors(start)),
            ClauseWord::Constructor => Is::Constructor,
            ClauseWord::Also => Is::Also,
            ClauseWord::Behavior | ClauseWord::ExceptionalBehavior => {
                let name = self.ahead(1).is(":").then(|| self.name()).transpose()?;
                self.at += usize::from(name.is_some());
                let (is_exceptional, is_normal) =
                    (word == ClauseWord::ExceptionalBehavior, first.text.starts_with("normal"));
                Is::Behavior { name, is_exceptional, is_normal }
            }
            ClauseWord::Signals | ClauseWord::SignalsOnly if self.is_c() => return self.skip_unchecked(start),
            ClauseWord::Signals => Is::Signals(self.signals(start)?),
            ClauseWord::SignalsOnly if self.eat("\\nothing") => Is::SignalsOnly(Vec::new()),
            ClauseWord::SignalsOnly => Is::SignalsOnly(self.separated(Self::java_type)?),
            ClauseWord::Coverage => Is::Coverage(self.coverage(first)?),
            ClauseWord::Examples => Is::Examples,
            ClauseWord::Old => Is::Old(self.old_declaration()?),
            ClauseWord::Modifier(modifier) => {
                if modifier == Modifier::Arithmetic {
                    let text = format!("`{}` is not followed: code wraps, and contracts are exact.", first.text);
                    self.leave_unchecked(first.span, text);
                }
                Is::Modifier(modifier)
            }
            ClauseWord::Unchecked => return self.skip_unchecked(start),
            ClauseWord::Model | ClauseWord::Definition | ClauseWord::Axiomatic => {
                return self.fail(Diagnostic::error(start, "A definition cannot stand inside a function."));
            }
        })
    }

    fn signals(&mut self, start: Span) -> Parsed<Signals> {
        let open = self.peek();
        self.expect("(")?;
        let ty = self.java_type()?;
        let name = (!self.is(")")).then(|| self.name()).transpose()?;
        self.close(open)?;
        let has_condition = !self.is(";") && !self.starts_clause(0);
        let condition = if has_condition { self.expression()? } else { *self.node(start, ExprKind::Bool(true)) };
        Ok(Signals { ty, name, clause: Clause { condition, span: self.since(start) } })
    }

    fn condition_from(&mut self, start: Span) -> Parsed<Clause> {
        self.skip_clause_names();
        Ok(Clause { condition: self.expression()?, span: self.since(start) })
    }

    /// ACSL lets a clause have names, as in `ensures sorted: ...`, and a global invariant a label too.
    fn skip_clause_names(&mut self) {
        while matches!(self.peek().kind, Kind::Word | Kind::String) && self.ahead(1).is(":") {
            self.at += 2;
        }
    }

    fn skip_message(&mut self) -> Parsed<()> {
        self.eat(":").then(|| self.expression()).transpose().map(drop)
    }

    /// `check requires ...` or `admit ensures ...`. What is admitted is by its meaning not checked.
    fn qualified_clause(&mut self, qualifier: ClauseWord, start: Span) -> Parsed<Is> {
        let kind = self.nested(|p| p.annotation_kind(start))?;
        if qualifier == ClauseWord::Check || matches!(kind, Is::Requires(_) | Is::Skipped) {
            return Ok(kind);
        }
        self.leave_unchecked(self.since(start), "A clause with `admit` is not checked.".into());
        Ok(Is::Skipped)
    }

    fn loop_clause(&mut self, start: Span) -> Parsed<Is> {
        if !self.peek().is_any(&["invariant", "variant", "assigns", "allocates", "frees", "pragma", "unroll"]) {
            return self.expected("`invariant`, `variant` or `assigns` after `loop`");
        }
        Ok(match &*self.bump().text {
            "invariant" => Is::LoopInvariant(self.condition_from(start)?),
            "variant" => Is::LoopVariant(self.condition_from(start)?),
            "assigns" => Is::LoopFrame(self.frame(start)?),
            _ => return self.skip_unchecked(start),
        })
    }

    /// `for positive: assert P` reads as `assert` of "the call is in `positive`, so `P`".
    fn clause_for_behaviors(&mut self, start: Span) -> Parsed<Is> {
        let names = self.separated(Self::name)?;
        let premise = self.node(start, ExprKind::InBehavior(names));
        self.expect(":")?;
        let mut kind = self.annotation_kind(self.peek().span)?;
        match &mut kind {
            Is::LoopInvariant(Clause { condition, .. })
            | Is::Statement(Stmt { kind: StmtKind::Assert { condition, .. } | StmtKind::Assume(condition), .. }) => {
                let (op_span, span) = (Span::at(condition.span.start), condition.span);
                let right = Box::new(std::mem::replace(condition, Expr { kind: ExprKind::Error, span }));
                condition.kind = ExprKind::Binary { op: BinaryOp::Implies, op_span, left: premise, right };
                Ok(kind)
            }
            Is::LoopFrame(_) | Is::LoopVariant(_) | Is::Skipped => {
                self.leave_unchecked(self.since(start), "Only conditions are checked after `for`.".into());
                Ok(Is::Skipped)
            }
            _ => self.fail(Diagnostic::error(start, "`for` goes before an assertion or a loop invariant.")),
        }
    }

    fn coverage(&mut self, keyword: &Token) -> Parsed<Coverage> {
        if !self.eat("behaviours") {
            self.expect("behaviors")?;
        }
        let names = if self.is(";") || self.starts_clause(0) { Vec::new() } else { self.separated(Self::name)? };
        Ok(Coverage { is_disjoint: keyword.is("disjoint"), names, span: self.since(keyword.span) })
    }

    fn frame(&mut self, start: Span) -> Parsed<Frame> {
        self.skip_clause_names();
        let locations = self.locations()?;
        if self.is("\\from") {
            let from = self.bump().span;
            self.locations()?;
            self.leave_unchecked(self.since(from), "`\\from` is not checked.".into());
        }
        Ok(Frame { locations, span: self.since(start) })
    }

    fn locations(&mut self) -> Parsed<Option<Vec<Expr>>> {
        if self.eat("\\everything") || self.eat("\\not_specified") {
            return Ok(None);
        }
        if self.eat("\\nothing") || self.eat("\\strictly_nothing") {
            return Ok(Some(Vec::new()));
        }
        self.separated(|p| if p.starts_clause(0) { p.expected("a variable or `\\nothing`") } else { p.value() })
            .map(Some)
    }

    /// The statements after `ghost`, or the one after `set`.
    fn ghost_code(&mut self, is_set: bool) -> Parsed<Vec<Stmt>> {
        self.in_mode(Mode::Ghost, |p| {
            let mut statements = Vec::new();
            p.nested(|p| p.ghost_statement(&mut statements))?;
            while p.is_c() && !is_set && !p.at_contract_end() && (p.is("for") || !p.starts_clause(0)) {
                p.nested(|p| p.ghost_statement(&mut statements))?;
            }
            Ok(statements)
        })
    }

    fn ghost_statement(&mut self, out: &mut Vec<Stmt>) -> Parsed<()> {
        if self.is_java() && !self.ahead(1).is(":") && !self.is("if") {
            let start = self.peek().span;
            let kind = self.declaration_or_expression(Self::expression)?;
            out.push(*self.finish(start, kind));
            return self.end_clause();
        }
        self.statement_into(out)
    }

    /// Moves past a clause that is not checked, whose keywords have been read.
    pub(super) fn skip_unchecked(&mut self, start: Span) -> Parsed<Is> {
        let keywords = self.since(start);
        self.skip_formula()?;
        self.leave_unchecked(self.since(start), format!("`{}` clauses are not checked.", keywords.text(self.source)));
        Ok(Is::Skipped)
    }

    /// Whether a new line begins with a word straight after a name or a number, where no formula can go on.
    fn at_second_operand(&self) -> bool {
        let (previous, next) = (self.previous(), self.peek());
        let is_word = |token: &Token| matches!(token.kind, Kind::Word | Kind::Backslashed | Kind::Number);
        is_word(previous) && is_word(next) && self.line_of(previous.span) < self.line_of(next.span)
    }

    /// Moves up to the semicolon that ends a formula, or to the keyword of the next clause.
    pub(super) fn skip_formula(&mut self) -> Parsed<()> {
        let (first, mut open, mut inner_semicolons) = (self.at, Vec::new(), 0);
        loop {
            let token = self.peek();
            let is_keyword =
                self.starts_clause(0) && !may_be_a_name(&token.text) && (open.is_empty() || !token.is("}"));
            let is_misspelt = |token: &Token| token.kind == Kind::Word && intended_clause(&token.text).is_some();
            match &*token.text {
                _ if is_keyword || (open.is_empty() && self.at > first && self.at_second_operand()) => break,
                "(" | "[" | "{" => open.push(token),
                ")" | "]" | "}" if open.pop().is_none() => return self.unopened(),
                "\\forall" | "\\exists" if open.is_empty() && self.is_java() => inner_semicolons += 2,
                "\\forall" | "\\exists" | "\\let" | "\\lambda" if open.is_empty() => inner_semicolons += 1,
                ";" if open.is_empty() && (inner_semicolons == 0 || is_misspelt(self.ahead(1))) => break,
                ";" if open.is_empty() && self.starts_clause(1) => break,
                ";" if open.is_empty() => inner_semicolons -= 1,
                _ => {}
            }
            self.bump();
        }
        match open.last() {
            Some(bracket) => {
                self.fail(Diagnostic::error(bracket.span, format!("This {} is never closed.", bracket.describe())))
            }
            None if self.at == first => self.expected("the rest of the clause"),
            None => Ok(()),
        }
    }
}

fn unknown_clause(word: &Token) -> Diagnostic {
    let error = Diagnostic::error(word.span, format!("No clause of a contract begins with {}.", word.describe()));
    match intended_clause(&word.text) {
        Some(meant) => error.with_correction(word.span, meant),
        None => {
            error.with_help("Begin with `requires`, `ensures`, `assert`, `assume`, `invariant` or `loop_invariant`.")
        }
    }
}

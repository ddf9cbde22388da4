//! JML and ACSL: the clauses in contract comments, and the words that begin with a backslash.

use super::advice::unsupported;
use super::{Mode, Parsed, Parser};
use crate::ast::{Clause, Expr, ExprKind, Function, Item, Parameter, Quantifier, Stmt, StmtKind, Type, TypeKind};
use crate::token::{Kind, Token};
use crate::words::{CLAUSES, ClauseWord, clause_word, closest};
use crate::{Diagnostic, Span};

/// The clauses that wait for the function after them.
#[derive(Default)]
pub(super) struct Contract {
    requires: Vec<Clause>,
    ensures: Vec<Clause>,
    constructor: Option<Span>,
}

impl Contract {
    pub(super) fn give_to(&mut self, function: &mut Function) {
        function.requires.append(&mut self.requires);
        function.ensures.append(&mut self.ensures);
        function.is_constructor |= self.constructor.take().is_some();
    }
}

impl Parser<'_> {
    /// Reads the contracts that come next, outside any function. Invariants become items.
    pub(super) fn contracts_among_items(&mut self, contract: &mut Contract) {
        for (word, clause) in self.clauses() {
            match word {
                ClauseWord::Requires => contract.requires.push(clause),
                ClauseWord::Ensures => contract.ensures.push(clause),
                ClauseWord::Constructor => contract.constructor = Some(clause.span),
                ClauseWord::Invariant => self.unit.items.push(Item::Invariant(clause)),
                _ => self.report(
                    Diagnostic::error(clause.span, "This clause belongs inside a function's body.")
                        .with_help("Before a function, write `requires` or `ensures`."),
                ),
            }
        }
    }

    /// Refuses a contract that no function has taken.
    pub(super) fn refuse_contract(&mut self, contract: Contract) {
        let first = contract.requires.first().or(contract.ensures.first()).map(|clause| clause.span);
        if let Some(span) = first.or(contract.constructor) {
            self.report(misplaced_contract(span));
        }
    }

    /// Reads the contracts that come next, inside a function. Returns the invariants, for the loop after them.
    pub(super) fn contracts_among_statements(&mut self, out: &mut Vec<Stmt>) -> Vec<Clause> {
        let mut invariants = Vec::new();
        for (word, Clause { condition, span }) in self.clauses() {
            match word {
                ClauseWord::Assert => out.push(Stmt { kind: StmtKind::Assert { condition, in_contract: true }, span }),
                ClauseWord::Assume => out.push(Stmt { kind: StmtKind::Assume(condition), span }),
                ClauseWord::Invariant | ClauseWord::LoopInvariant => invariants.push(Clause { condition, span }),
                _ => self.report(misplaced_contract(span).with_help("Inside a function, write `assume` or `assert`.")),
            }
        }
        if self.is("}") {
            self.refuse_invariants(&std::mem::take(&mut invariants));
        }
        invariants
    }

    pub(super) fn refuse_invariants(&mut self, invariants: &[Clause]) {
        if let Some(first) = invariants.first() {
            self.report(Diagnostic::error(first.span, "A loop invariant must stand just before its loop."));
        }
    }

    fn clauses(&mut self) -> Vec<(ClauseWord, Clause)> {
        let outer = std::mem::replace(&mut self.mode, Mode::Contract);
        let mut clauses = Vec::new();
        while self.peek().kind == Kind::ContractStart {
            self.bump();
            while !self.at_contract_end() {
                match self.child(Self::clause) {
                    Ok(clause) => clauses.extend(clause),
                    Err(_) => self.skip_clause(),
                }
            }
            self.bump();
        }
        self.mode = outer;
        clauses
    }

    pub(super) fn at_contract_end(&self) -> bool {
        matches!(self.peek().kind, Kind::ContractEnd | Kind::End)
    }

    fn skip_clause(&mut self) {
        let at_next_clause = |p: &Self| p.previous().is(";") && starts_clause(p.peek());
        while !self.at_contract_end() && !at_next_clause(self) {
            self.bump();
        }
    }

    /// Reads one clause, and returns it if it is one that is checked.
    fn clause(&mut self) -> Parsed<Option<(ClauseWord, Clause)>> {
        let first = self.bump();
        let word = match clause_word(&first.text) {
            Some(ClauseWord::Loop) if self.eat("invariant") => ClauseWord::LoopInvariant,
            Some(ClauseWord::Loop | ClauseWord::Unchecked) => {
                let span = if first.is("loop") && !self.at_contract_end() {
                    first.span.to(self.bump().span)
                } else {
                    first.span
                };
                self.report(Diagnostic::warning(
                    span,
                    format!("`{}` clauses are not checked.", span.text(self.source)),
                ));
                self.skip_clause();
                return Ok(None);
            }
            Some(ClauseWord::Modifier) => return Ok(None),
            Some(ClauseWord::Unsupported) => {
                return self.fail(unsupported(first.span, &format!("`{}` clauses", first.text)));
            }
            Some(word) => word,
            None if first.is(";") => return Ok(None),
            None => return self.fail(unknown_clause(first)),
        };
        // ACSL lets a clause have a name, as in `ensures sorted: ...`.
        while self.peek().kind == Kind::Word && self.ahead(1).is(":") {
            self.at += 2;
        }
        let condition = if word == ClauseWord::Constructor {
            *self.node(first.span, ExprKind::Bool(true))
        } else {
            self.expression()?
        };
        let span = self.since(first.span);
        if self.is(")") {
            return self.unopened();
        }
        if !self.eat(";") && !starts_clause(self.peek()) {
            return self.expected("an operator or `;`");
        }
        Ok(Some((word, Clause { condition, span })))
    }

    pub(super) fn contract_word(&mut self) -> Parsed<Box<Expr>> {
        let is_in_parentheses = self.at > 0 && self.previous().is("(");
        let word = self.bump();
        let kind = match &*word.text {
            _ if !self.in_contract() => {
                let error = Diagnostic::error(
                    word.span,
                    format!("{} can stand only in a contract or a string.", word.describe()),
                );
                return self.fail(error.with_help("A contract is a comment that begins with `//@`."));
            }
            "\\result" | "return" => ExprKind::Result,
            "\\true" | "\\false" => ExprKind::Bool(word.is("\\true")),
            "\\null" => ExprKind::Name("NULL".into()),
            "\\old" | "\\pre" | "\\at" | "orig" => self.old(word)?,
            "\\forall" => self.nested(|p| p.quantified(Quantifier::ForAll, is_in_parentheses))?,
            "\\exists" => self.nested(|p| p.quantified(Quantifier::Exists, is_in_parentheses))?,
            "\\valid" | "\\valid_read" | "\\separated" => {
                self.skip_parentheses()?;
                self.report(Diagnostic::warning(
                    word.span,
                    format!("{} is not checked, and is taken as true.", word.describe()),
                ));
                ExprKind::Bool(true)
            }
            _ => return self.fail(unknown_contract_word(word)),
        };
        Ok(self.node(word.span, kind))
    }

    fn old(&mut self, word: &Token) -> Parsed<ExprKind> {
        let open = self.peek();
        self.expect("(")?;
        let operand = self.nested(Self::value)?;
        if word.is("\\at") && !(self.eat(",") && (self.eat("Pre") || self.eat("Old"))) {
            return self.fail(unsupported(word.span, "Labels other than `Pre` and `Old` in `\\at`"));
        }
        self.close(open)?;
        Ok(ExprKind::Old(Box::new(operand)))
    }

    fn quantified(&mut self, quantifier: Quantifier, is_in_parentheses: bool) -> Parsed<ExprKind> {
        let variables = self.bound_variables()?;
        self.expect(";")?;
        // JML lets the range be empty.
        self.eat(";");
        let (mut range, mut body) = (None, Box::new(self.expression()?));
        let next = self.ahead(1);
        if self.is(";") && !next.is(")") && ((is_in_parentheses && next.kind == Kind::Word) || !starts_clause(next)) {
            self.bump();
            range = Some(std::mem::replace(&mut body, Box::new(self.expression()?)));
        }
        Ok(ExprKind::Quantified { quantifier, variables, range, body })
    }

    /// `int i, j`, or `integer i, integer j`.
    fn bound_variables(&mut self) -> Parsed<Vec<Parameter>> {
        let mut typed = self.measured(Self::bound_type)?;
        let mut is_first = true;
        self.separated(|p| {
            if !std::mem::take(&mut is_first) && p.ahead(1).kind == Kind::Word {
                typed = p.measured(Self::bound_type)?;
            }
            p.copy(typed.1)?;
            let name = p.name()?;
            Ok(Parameter { span: name.span, name, ty: typed.0.clone() })
        })
    }

    fn bound_type(&mut self) -> Parsed<Type> {
        if self.peek().is_any(&["integer", "\\bigint"]) {
            return Ok(Type { kind: TypeKind::Int { bits: 64, signed: true }, span: self.bump().span });
        }
        if self.ahead(1).kind != Kind::Word {
            return self.expected("a type and a name, such as `int k`");
        }
        if self.is_java() { self.java_type() } else { Ok(self.specifiers()?.ty) }
    }
}

/// Whether a clause cannot go on into `token`.
fn starts_clause(token: &Token) -> bool {
    matches!(token.kind, Kind::ContractEnd | Kind::End) || clause_word(&token.text).is_some()
}

fn misplaced_contract(span: Span) -> Diagnostic {
    Diagnostic::error(span, "This clause must stand just before the function that it is about.")
}

fn unknown_clause(word: &Token) -> Diagnostic {
    let error = Diagnostic::error(word.span, format!("No clause of a contract begins with {}.", word.describe()));
    match closest(&word.text, CLAUSES.into_iter()) {
        Some(meant) => error.with_correction(word.span, meant),
        None => {
            error.with_help("Begin with `requires`, `ensures`, `assert`, `assume`, `invariant` or `loop_invariant`.")
        }
    }
}

fn unknown_contract_word(word: &Token) -> Diagnostic {
    let error = Diagnostic::error(word.span, format!("{} is not supported in a contract.", word.describe()));
    match closest(&word.text, ["\\result", "\\old", "\\forall", "\\exists"].into_iter()) {
        Some(meant) => error.with_correction(word.span, meant),
        None => error.with_help("A contract can use `\\result`, `\\old`, `\\forall` and `\\exists`."),
    }
}

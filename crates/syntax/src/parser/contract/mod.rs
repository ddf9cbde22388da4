//! JML and ACSL. `clauses` reads each annotation, and this module gives it to the function, loop or block that it is
//! about.

mod cases;
mod clauses;
mod definitions;
mod terms;

use super::{Mode, Parser};
use crate::ast::{
    BinaryOp, Clause, Coverage, Expr, ExprKind, Frame, Function, Item, Name, Purity, Stmt, StmtKind, TypeKind,
    Unchecked, Variable,
};
use crate::clause_words::Modifier;
use crate::token::Kind;
use crate::{Diagnostic, Span};

/// One clause or keyword of a contract.
struct Annotation {
    kind: AnnotationKind,
    /// Without its semicolon.
    span: Span,
}

enum AnnotationKind {
    Requires(Clause),
    Ensures(Clause),
    Assumes(Clause),
    Frame(Frame),
    Decreases(Clause),
    Old(Vec<Variable>),
    Also,
    /// `{|` and `|}`.
    Open,
    Close,
    Behavior {
        name: Option<Name>,
        is_exceptional: bool,
        is_normal: bool,
    },
    Signals(crate::ast::Signals),
    SignalsOnly(Vec<crate::ast::Type>),
    Coverage(Coverage),
    Examples,
    Constructor,
    Modifier(Modifier),
    Invariant(Clause),
    LoopInvariant(Clause),
    LoopVariant(Clause),
    LoopFrame(Frame),
    /// An assertion, an assumption or ghost code.
    Statement(Stmt),
    /// A clause that has been named as unchecked. It still takes its place in a case.
    Skipped,
}

/// The annotations that wait for the declaration after them.
#[derive(Default)]
pub(super) struct Contract(Vec<Annotation>);

impl Contract {
    pub(super) fn has(&self, wanted: Modifier) -> bool {
        self.find(wanted).is_some()
    }

    pub(super) fn find(&self, wanted: Modifier) -> Option<Span> {
        let is_wanted = |it: &&Annotation| matches!(it.kind, AnnotationKind::Modifier(found) if found == wanted);
        self.0.iter().find(is_wanted).map(|it| it.span)
    }

    /// The first modifier that makes a method pure.
    fn purity(&self) -> Option<Purity> {
        self.0.iter().find_map(|it| match it.kind {
            AnnotationKind::Modifier(Modifier::Pure) => Some(Purity { span: it.span, is_keyword: true }),
            AnnotationKind::Modifier(Modifier::ImpliesPure) => Some(Purity { span: it.span, is_keyword: false }),
            _ => None,
        })
    }

    /// For Java's annotations, such as `@Nullable`.
    pub(super) fn add(&mut self, modifier: Modifier, span: Span) {
        self.0.push(Annotation { kind: AnnotationKind::Modifier(modifier), span });
    }

    /// What the modifiers of a class say of each of its methods.
    pub(super) fn class_defaults(&self) -> ClassDefaults {
        ClassDefaults { purity: self.purity(), is_nullable: self.has(Modifier::Nullable) }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct ClassDefaults {
    purity: Option<Purity>,
    pub(super) is_nullable: bool,
}

/// The clauses that wait for the loop after them.
#[derive(Default)]
pub(super) struct LoopClauses {
    pub(super) invariants: Vec<Clause>,
    pub(super) variants: Vec<Clause>,
    pub(super) frames: Vec<Frame>,
}

impl LoopClauses {
    pub(super) fn first(&self) -> Option<Span> {
        let conditions = self.invariants.iter().chain(&self.variants).map(|clause| clause.span);
        conditions.chain(self.frames.iter().map(|frame| frame.span)).min()
    }

    pub(super) fn append(&mut self, other: &mut Self) {
        self.invariants.append(&mut other.invariants);
        self.variants.append(&mut other.variants);
        self.frames.append(&mut other.frames);
    }
}

impl Parser<'_> {
    /// Reads the contracts that come next, outside any function. What they declare becomes items.
    pub(super) fn contracts_among_items(&mut self, contract: &mut Contract) {
        self.in_comments(|p| {
            if p.at_definition() {
                return p.definition(contract);
            }
            let Annotation { kind, span } = p.annotation()?;
            match kind {
                AnnotationKind::Invariant(clause) => p.unit.items.push(Item::Invariant(clause)),
                AnnotationKind::LoopInvariant(_)
                | AnnotationKind::LoopVariant(_)
                | AnnotationKind::LoopFrame(_)
                | AnnotationKind::Statement(_) => p.report(
                    Diagnostic::error(span, "This clause belongs inside a function's body.")
                        .with_help("Before a function, write `requires` or `ensures`."),
                ),
                kind => contract.0.push(Annotation { kind, span }),
            }
            Ok(())
        });
    }

    /// Makes the waiting annotations the contract of `function`.
    pub(super) fn give_contract(&mut self, contract: &mut Contract, function: &mut Function) {
        let defaults = self.class_defaults;
        function.contract.purity = contract.purity().or(defaults.purity);
        function.contract.is_helper = contract.has(Modifier::Helper);
        function.contract.may_return_null = contract.has(Modifier::Nullable) || defaults.is_nullable;
        let is_array = matches!(function.result.kind, TypeKind::Array { .. } | TypeKind::Class { .. });
        let word = contract.find(Modifier::NonNull).filter(|_| is_array);
        function.ensures.extend(word.map(|word| is_not_null(ExprKind::Result, function.result.span, word)));
        self.sort_into_cases(std::mem::take(&mut contract.0), function);
    }

    /// Refuses a contract that no function has taken.
    pub(super) fn refuse_contract(&mut self, contract: Contract) {
        let needs_function =
            |it: &&Annotation| !matches!(it.kind, AnnotationKind::Modifier(_) | AnnotationKind::Skipped);
        if let Some(first) = contract.0.iter().find(needs_function) {
            self.report(misplaced_contract(first.span));
        }
    }

    /// Whether an annotation comes next. Inside the body of a model method, one needs no comment of its own.
    pub(super) fn at_annotation(&self) -> bool {
        self.peek().kind == Kind::ContractStart || (self.mode == Mode::Ghost && self.at_statement_clause())
    }

    /// Reads the contracts that come next, inside a function. Returns those for the loop after them.
    pub(super) fn contracts_among_statements(&mut self, out: &mut Vec<Stmt>) -> LoopClauses {
        let mut waiting = LoopClauses::default();
        while self.mode == Mode::Ghost && self.at_statement_clause() {
            if self.in_mode(Mode::Contract, |p| p.statement_annotation(out, &mut waiting)).is_err() {
                break;
            }
        }
        self.in_comments(|p| p.statement_annotation(out, &mut waiting));
        if self.is("}") {
            self.refuse_loop_clauses(&std::mem::take(&mut waiting));
        }
        waiting
    }

    fn statement_annotation(&mut self, out: &mut Vec<Stmt>, waiting: &mut LoopClauses) -> super::Parsed<()> {
        let Annotation { kind, span } = self.annotation()?;
        match kind {
            AnnotationKind::Statement(statement) => out.push(statement),
            AnnotationKind::Invariant(clause) | AnnotationKind::LoopInvariant(clause) => {
                waiting.invariants.push(clause)
            }
            AnnotationKind::Decreases(clause) | AnnotationKind::LoopVariant(clause) => waiting.variants.push(clause),
            AnnotationKind::Frame(frame) | AnnotationKind::LoopFrame(frame) => waiting.frames.push(frame),
            // An annotation may be all that stands under a label.
            AnnotationKind::Skipped => out.push(Stmt { kind: StmtKind::Empty, span }),
            AnnotationKind::Modifier(_) => {}
            _ => self.report(misplaced_contract(span).with_help("Inside a function, write `assume` or `assert`.")),
        }
        Ok(())
    }

    pub(super) fn refuse_loop_clauses(&mut self, clauses: &LoopClauses) {
        if let Some(first) = clauses.first() {
            let what = if clauses.invariants.is_empty() { "This clause" } else { "A loop invariant" };
            self.report(Diagnostic::error(first, format!("{what} must stand just before its loop.")));
        }
    }

    /// Calls `read` until the contract comments that come next are used up.
    fn in_comments(&mut self, mut read: impl FnMut(&mut Self) -> super::Parsed<()>) {
        while self.peek().kind == Kind::ContractStart {
            self.bump();
            self.in_mode(Mode::Contract, |p| {
                while !p.at_contract_end() {
                    let start = p.at;
                    if !p.eat(";") && p.child(&mut read).is_err() {
                        p.skip_to_next_clause(start);
                    }
                }
            });
            self.bump();
        }
    }

    /// Finds a foothold after an error in the clause that began at the token `start`.
    fn skip_to_next_clause(&mut self, start: usize) {
        let at_next_clause = |p: &Self| p.at > start && p.previous().is(";") && p.starts_clause(0);
        while !self.at_contract_end() && !at_next_clause(self) {
            self.bump();
        }
    }

    pub(super) fn at_contract_end(&self) -> bool {
        matches!(self.peek().kind, Kind::ContractEnd | Kind::End)
    }

    /// Records that no verdict covers an annotation.
    pub(super) fn leave_unchecked(&mut self, span: Span, text: String) {
        self.unit.unchecked.push(Unchecked { span, text });
    }
}

/// The clause that the word `non_null` stands for.
pub(super) fn is_not_null(value: ExprKind, span: Span, word: Span) -> Clause {
    let [left, right] = [(value, span), (ExprKind::Null, word)].map(|(kind, span)| Box::new(Expr { kind, span }));
    let kind = ExprKind::Binary { op: BinaryOp::Ne, op_span: Span::at(word.start), left, right };
    Clause { condition: Expr { kind, span: word }, span: word }
}

fn misplaced_contract(span: Span) -> Diagnostic {
    Diagnostic::error(span, "This clause must stand just before the function that it is about.")
}

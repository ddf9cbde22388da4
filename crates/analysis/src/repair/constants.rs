//! Lets the solver choose a constant, by counterexample-guided synthesis (Solar-Lezama and others, ASPLOS 2006).

use super::edits::is_literal;
use super::{Bench, Survey};
use crate::check::{Formula, search::has_specification};
use crate::goal::{self, Freedom};
use crate::mutate::{Kind, Mutation, Outline, Role, Spot};
use crate::session::Session;
use faultline_encode::merged::{Hooks, Step};
use faultline_exec::Occurrence;
use faultline_ir::{ExprKind, Program, Scalar, Span};
use faultline_solver::{Budget, Sort, Term, Terms};
use faultline_syntax::ast::{self, BinaryOp};

/// How many tests the solver is shown before a constant is given up, and what it may spend on them.
const MAX_ROUNDS: usize = 12;
const WORK: u64 = 300_000;

/// One variable, in place of a literal wherever it is evaluated.
struct Hole<'a> {
    program: &'a Program,
    literal: Span,
    value: Term,
}

pub(super) fn edits(
    bench: &Bench,
    variant: &Session,
    outline: &Outline,
    survey: &Survey,
    budget: &Budget,
) -> Vec<Mutation> {
    // One test is met by writing its answer down.
    if bench.entries.len() < 2 && !has_specification(variant) {
        return Vec::new();
    }
    let is_open =
        |spot: &&Spot| may_be_chosen(outline, spot) && survey.may_affect(variant, spot.expr.span, survey.failing.len());
    let chosen = |spot| choose(bench, variant, outline, spot, *survey.failing.first()?, &budget.limit_work(WORK));
    outline.spots.iter().filter(is_open).filter_map(chosen).collect()
}

/// Not one that is printed or returned as it stands, nor one that could single an input out.
fn may_be_chosen(outline: &Outline, spot: &Spot) -> bool {
    let is_safe = match spot.parent.map(|parent| &parent.kind) {
        Some(ast::ExprKind::Binary { op: BinaryOp::Eq | BinaryOp::Ne, .. } | ast::ExprKind::Call { .. }) => false,
        Some(_) => true,
        None => spot.role == Role::Initial,
    };
    is_safe && is_literal(outline, spot.expr) && matches!(spot.expr.kind, ast::ExprKind::Int { .. })
}

fn choose(
    bench: &Bench,
    variant: &Session,
    outline: &Outline,
    spot: &Spot,
    mut test: usize,
    budget: &Budget,
) -> Option<Mutation> {
    let mut formula = Formula::default();
    let mut hole = Hole {
        program: variant.program,
        literal: spot.expr.span,
        value: formula.terms.variable("constant", Sort::bits(32)),
    };
    let mut goals = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let entry = &bench.entries[test];
        goals.push(
            goal::passes(variant, entry, goal::bound(variant, entry), &mut formula.terms, &mut hole, budget).ok()?,
        );
        let model = formula.find_small(&goals, &[(hole.value, Scalar::INT)], budget).ok()??;
        let number = Scalar::INT.integer(model.get(hole.value));
        let text = if number < 0 && spot.role == Role::Operand { format!("({number})") } else { number.to_string() };
        let edit = outline.replacement(Kind::Constant, spot, text);
        match bench.refuter(&bench.variant(&bench.compile(&edit.apply(outline.source))?)) {
            Some(other) if other != test => test = other,
            Some(_) => return None,
            None => return Some(edit),
        }
    }
    None
}

impl Hooks for Hole<'_> {
    fn expression(&mut self, terms: &mut Terms, step: Step, value: Term) -> Term {
        let expr = &self.program.exprs[step.expr];
        let is_it =
            expr.span == self.literal && matches!((&expr.kind, expr.ty), (ExprKind::Constant(_), Scalar::Int { .. }));
        if is_it { terms.resize(self.value, terms.sort(value), true) } else { value }
    }
}

impl Freedom for Hole<'_> {
    fn is_freed(&mut self, _: &mut Terms, _: Occurrence) -> Term {
        Term::FALSE
    }
}

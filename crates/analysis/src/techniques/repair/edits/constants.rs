//! Lets the solver choose a constant, by counterexample-guided synthesis (Solar-Lezama and others, ASPLOS 2006).

use super::shapes::{is_comparison, is_literal};
use super::{Edit, Survey, size};
use crate::base::session::Session;
use crate::services::bench::{Bench, Entry};
use crate::services::bound;
use crate::services::formula::Formula;
use crate::services::goal::{self, Freedom};
use crate::services::mutate::{Kind, Mutation, Outline, Role, Spot};
use crate::services::specification::has_specification;
use crate::techniques::repair::reach::Reach;
use faultline_api::{Expect, typed};
use faultline_encode::merged::{Hooks, Step};
use faultline_exec::Occurrence;
use faultline_ir::{ExprKind, Program, Scalar, Span};
use faultline_solver::{Budget, Sort, Term, Terms};
use faultline_syntax::ast::{self, BinaryOp};

/// How many tests the solver is shown before a constant is given up, and what it may spend on them.
const MAX_ROUNDS: usize = 12;
const WORK: u64 = 300_000;
const LARGEST: i128 = i32::MAX as i128;

/// A solver variable that takes the place of a literal, wherever the literal is evaluated.
struct Hole<'a> {
    program: &'a Program,
    literal: Span,
    value: Term,
}

pub(crate) fn edits(
    bench: &Bench,
    variant: &Session,
    outline: &Outline,
    survey: &Survey,
    budget: &Budget,
) -> Vec<Edit> {
    let reach = Reach::of(variant, survey);
    let is_open = |spot: &&Spot| may_be_chosen(outline, spot) && reach.is_in_every_run(&written(outline, spot, 0));
    let chosen = |spot| choose(bench, variant, outline, spot, *survey.failing.first()?, &budget.limit_work(WORK));
    // A number from nowhere is a less likely cure than an extreme, or than another operator.
    let sized = |change: Mutation| match outline.spelling.int_extremes.contains(&&*change.text) {
        true => Edit::of(change, outline),
        false => Edit::sized(size::STATEMENT, change),
    };
    let pointless = super::pointless(outline);
    let changes = outline.spots.iter().take_while(|_| budget.check().is_ok()).filter(is_open).filter_map(chosen);
    changes.filter(|change| !pointless.contains(&(change.span, &*change.text))).map(sized).collect()
}

/// The edits that start a running maximum at the least `int`, or a running minimum at the greatest. Such a variable is
/// one that is compared as it stands, and assigned again.
pub(crate) fn extremes(outline: &Outline) -> Vec<Mutation> {
    let mut edits = Vec::new();
    for declared in &outline.variables {
        let is_it = |spot: &&Spot| outline.variable(spot.expr).is_some_and(|it| it.name.span == declared.name.span);
        let parents = || outline.spots.iter().filter(is_it).filter_map(|spot| Some((spot.role, spot.parent?)));
        let is_assigned = parents()
            .any(|(role, it)| role == Role::Target && matches!(it.kind, ast::ExprKind::Assign { op: None, .. }));
        let initial = declared.variable.and_then(|variable| variable.value.as_ref());
        let spot = outline.spots.iter().find(|spot| initial.is_some_and(|it| it.span == spot.expr.span));
        if let Some(spot) = spot.filter(|spot| is_literal(outline, spot.expr))
            && is_assigned
            && parents().any(|(_, parent)| is_comparison(parent))
        {
            edits.extend([-LARGEST, LARGEST].map(|extreme| written(outline, spot, extreme)));
        }
    }
    edits
}

/// Whether the solver may choose this literal. It may not if the literal is printed or returned as it stands, or could
/// single out one input.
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
        let bound = bound::for_test(variant.request.unwind, entry.bound_needed);
        goals.push(goal::of_test(variant, entry, bound, &mut formula.terms, &mut hole, budget).ok()?.passes);
        let model = formula.find_small(&goals, &[(hole.value, Scalar::INT)], budget).ok()??;
        let number = Scalar::INT.integer(model.get(hole.value));
        let edit = written(outline, spot, number);
        match refuter(bench, outline, &edit)? {
            Some(other) if other != test => test = other,
            Some(_) => return None,
            None if has_specification(variant) => return Some(edit),
            None => return unless_fitted(bench, outline, spot, number),
        }
    }
    None
}

fn written(outline: &Outline, spot: &Spot, number: i128) -> Mutation {
    let text = match outline.spelling.int_extremes {
        [least, _] if number <= -LARGEST => least.to_owned(),
        [_, greatest] if number == LARGEST => greatest.to_owned(),
        _ if number < 0 && spot.role == Role::Operand => format!("({number})"),
        _ => number.to_string(),
    };
    outline.replacement(Kind::Constant, spot, text)
}

/// Finds a test that the edited program fails. The outer `None` means that it does not compile.
fn refuter(bench: &Bench, outline: &Outline, edit: &Mutation) -> Option<Option<usize>> {
    Some(bench.refuter(&bench.variant(&bench.compile(&edit.apply(outline.source))?)))
}

/// Guards against a number that is merely fitted to the tests, when there is nothing else to judge it.
///
/// If an extreme value passes as well, what is meant is "lower than any" or "higher than any". A stored number then
/// becomes that extreme, and any other is refused. A variable may not be set to the very answer that the tests expect,
/// either.
fn unless_fitted(bench: &Bench, outline: &Outline, spot: &Spot, number: i128) -> Option<Mutation> {
    let is_stored = matches!(spot.role, Role::Initial | Role::Value);
    for extreme in [-LARGEST, LARGEST].map(|extreme| written(outline, spot, extreme)) {
        if refuter(bench, outline, &extreme)?.is_none() {
            return is_stored.then_some(extreme);
        }
    }
    let is_answer = |entry: &Entry| {
        let Expect { result, stdout, .. } = &entry.trial.expect;
        let text =
            format!("{} {}", result.as_ref().map(typed).unwrap_or_default(), stdout.as_deref().unwrap_or_default());
        text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.parse() == Ok(number.abs()))
    };
    (!is_stored || !bench.failing().all(is_answer)).then(|| written(outline, spot, number))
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

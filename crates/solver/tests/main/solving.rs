//! Budgets, cores, small models and weights.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use faultline_solver::{Budget, Exhausted, Outcome, Soft, Solver, Sort, Target, Term, Terms};

/// That multiplication does not distribute: false, and far too hard to refute bit by bit.
fn hard_problem(terms: &mut Terms) -> Term {
    let [a, b, c] = ["a", "b", "c"].map(|name| terms.variable(name, Sort::bits(32)));
    let (sum, ab, ac) = (terms.add(b, c), terms.mul(a, b), terms.mul(a, c));
    let (left, right) = (terms.mul(a, sum), terms.add(ab, ac));
    terms.ne(left, right)
}

#[test]
fn a_solver_survives_each_kind_of_limit() {
    let ticks = AtomicU64::new(0);
    let budget = Budget::with_clock(move || Duration::from_millis(ticks.fetch_add(1, Ordering::Relaxed)));
    let (mut terms, mut solver) = (Terms::new(), Solver::new());
    let (hard, fact) = (hard_problem(&mut terms), terms.variable("fact", Sort::BOOL));
    solver.assert(fact);
    assert_eq!(solver.solve(&terms, &[hard], &budget.limit_clauses(100)), Err(Exhausted::Clauses));
    assert_eq!(solver.solve(&terms, &[hard], &budget.limit_work(1_000_000)), Err(Exhausted::Work));
    assert_eq!(solver.solve(&terms, &[hard], &budget.limit_time(Duration::from_millis(20))), Err(Exhausted::Time));
    let denial = terms.not(fact);
    assert_eq!(solver.solve(&terms, &[denial], &budget), Ok(Outcome::Unsat(vec![denial])));
}

#[test]
fn a_share_ends_before_the_whole_and_is_charged_to_it() {
    let whole = Budget::unlimited().limit_work(100);
    assert_eq!(whole.spend(20), Ok(()));
    let quarter = whole.share(1, 4);
    assert_eq!((quarter.spend(20), quarter.spend(1)), (Ok(()), Err(Exhausted::Work)));
    assert_eq!((whole.spend(59), whole.spend(1)), (Ok(()), Err(Exhausted::Work)));
}

#[test]
fn asking_for_room_charges_nothing() {
    let budget = Budget::unlimited().limit_work(100);
    assert_eq!(budget.spend(20), Ok(()));
    assert_eq!((budget.check_room(81), budget.check_room(80)), (Err(Exhausted::Work), Ok(())));
    assert_eq!(budget.spent(), 20);
}

#[test]
fn a_core_leaves_out_what_is_unrelated() {
    let mut terms = Terms::new();
    let [x, y, z] = ["x", "y", "z"].map(|name| terms.variable(name, Sort::bits(8)));
    let assumptions = [terms.slt(x, y), terms.eq(z, x), terms.slt(y, x)];
    let outcome = Solver::new().solve(&terms, &assumptions, &Budget::unlimited());
    assert_eq!(outcome, Ok(Outcome::Unsat(vec![assumptions[0], assumptions[2]])));
}

#[test]
fn a_model_shrinks_one_target_after_another() {
    let (mut terms, mut solver, sort) = (Terms::new(), Solver::new(), Sort::bits(16));
    let [x, y] = ["x", "y"].map(|name| terms.variable(name, sort));
    let (square, limit) = (terms.mul(x, x), terms.constant(sort, 1000));
    let goal = [terms.slt(limit, square), terms.slt(y, x)];
    let Ok(Outcome::Sat(model)) = solver.solve(&terms, &goal, &Budget::unlimited()) else { panic!("there is a model") };
    let targets = [(x, 0), (y, 500)].map(|(variable, near)| Target { variable, near, signed: true });
    let model = solver.shrink(&mut terms, &goal, model, &targets, &Budget::unlimited());
    assert_eq!((model.get(x), model.get(y)), (32, 31));
}

#[test]
fn correction_sets_come_by_size_then_weight_and_can_be_asked_for_again() {
    let (mut terms, mut solver) = (Terms::new(), Solver::new());
    let soft = [1, 1, 9, 5].map(|weight| Soft { selector: terms.variable("keep", Sort::BOOL), weight });
    for conflict in [[0, 2, 3], [1, 2, 3]] {
        let all_kept = terms.all(conflict.map(|index| soft[index].selector));
        solver.assert(terms.not(all_kept));
    }
    let mut enumerate = |solver: &mut Solver| {
        let mut sets = Vec::new();
        let found = |members: &[usize], _: &_| {
            sets.push(members.to_vec());
            ControlFlow::Continue(())
        };
        solver.correction_sets(&mut terms, &soft, 3, &Budget::unlimited(), found).unwrap();
        sets
    };
    assert_eq!(enumerate(&mut solver), [vec![3], vec![2], vec![0, 1]]);
    solver.assert(soft[2].selector);
    assert_eq!(enumerate(&mut solver), [vec![3], vec![0, 1]]);
}

#[test]
fn a_pinned_variable_is_not_bisected() {
    let (mut terms, mut solver, sort) = (Terms::new(), Solver::new(), Sort::bits(32));
    let (variable, far) = (terms.variable("x", sort), terms.constant(sort, 2_000_000_000));
    let (goal, model) = ([terms.eq(variable, far)], [(variable, 2_000_000_000)].into_iter().collect());
    let target = Target { variable, near: 0, signed: true };
    let model = solver.shrink(&mut terms, &goal, model, &[target], &Budget::unlimited());
    assert_eq!((model.get(variable), solver.statistics().calls), (2_000_000_000, 1));
}

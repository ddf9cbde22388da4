//! A goal that is decided case by case, against the same goal as a whole.

use faultline_solver::{Budget, Outcome, Selector, Solver, Sort, Term, Terms};

use crate::random::Random;

const SORT: Sort = Sort::bits(6);

/// A goal about what an `if` chain on `choice` computes, with `choice` below some limit.
fn menu(terms: &mut Terms, choice: Term, random: &mut Random) -> Vec<Term> {
    let x = terms.variable("x", SORT);
    let mut result = terms.mul(x, x);
    for case in 0..3 + random.below(3) as u64 {
        let [case, operand] = [case, random.word(SORT)].map(|value| terms.constant(SORT, value));
        let (is_chosen, arm) = (terms.eq(choice, case), random.pick(&[Terms::and, Terms::mul])(terms, x, operand));
        result = terms.ite(is_chosen, arm, result);
    }
    let [wanted, limit] = [random.below(64), 1 + random.below(8)].map(|value| terms.constant(SORT, value as u64));
    vec![terms.eq(result, wanted), terms.ult(choice, limit)]
}

#[test]
fn the_cases_have_a_model_just_when_the_whole_has() {
    let (mut random, budget) = (Random::new(11), Budget::unlimited());
    let (mut refuted, mut in_a_case, mut otherwise) = (0, 0, 0);
    for round in 0..600 {
        let mut terms = Terms::new();
        let choice = terms.variable("choice", SORT);
        let goal = menu(&mut terms, choice, &mut random);
        let Some(selector) = Selector::of(&terms, &goal) else { continue };
        let model = selector.solve(&terms, &goal, &budget).unwrap();
        let has_model = matches!(Solver::new().solve(&terms, &goal, &budget), Ok(Outcome::Sat(_)));
        assert_eq!(model.is_some(), has_model, "round {round}");
        match model {
            Some(model) => {
                assert_eq!(terms.evaluate_all(&goal, &model), [1, 1], "round {round}");
                in_a_case += usize::from(model.get(choice) < 3);
                otherwise += usize::from(model.get(choice) >= 5);
            }
            None => refuted += 1,
        }
    }
    assert!(refuted > 0 && in_a_case > 0 && otherwise > 0, "{refuted}, {in_a_case}, {otherwise}");
}

#[test]
fn a_number_that_is_computed_with_selects_nothing() {
    let mut terms = Terms::new();
    let choice = terms.variable("choice", SORT);
    let mut goal = menu(&mut terms, choice, &mut Random::new(3));
    assert!(Selector::of(&terms, &goal).is_some());
    let square = terms.mul(choice, choice);
    goal.push(terms.ult(square, choice));
    assert!(Selector::of(&terms, &goal).is_none());
}

//! A solver that is prepared for its goal, against one that is not.

use faultline_solver::{Budget, Outcome, Solver, Sort, Term, Terms};

use crate::paths::Operator;
use crate::random::Random;

const COMPARISONS: [Operator; 5] = [Terms::eq, Terms::ne, Terms::slt, Terms::sle, Terms::ult];
const OVERFLOWS: [Operator; 3] = [Terms::add_overflows, Terms::sub_overflows, Terms::mul_overflows];
const ARITHMETIC: [Operator; 9] =
    [Terms::add, Terms::add, Terms::sub, Terms::mul, Terms::sdiv, Terms::srem, Terms::udiv, Terms::and, Terms::ashr];

/// Whether a prepared solver finds a model. Any that it finds must be right.
fn finds(solver: &mut Solver, terms: &Terms, goal: &[Term], budget: &Budget) -> bool {
    solver.prepare_for(terms, goal);
    let Outcome::Sat(model) = solver.solve(terms, goal, budget).expect("the goal is easy") else { return false };
    assert!(goal.iter().all(|&term| terms.evaluate(term, &model) == 1));
    true
}

/// Conditions on numbers that are chosen among one another, and computed from one another `computing` times in 4.
fn conditions(terms: &mut Terms, random: &mut Random, computing: usize) -> Vec<Term> {
    let sort = Sort::bits(10);
    let mut numbers = Vec::from_iter((0..2 + random.below(4)).map(|_| terms.variable("x", sort)));
    let narrow = terms.variable("y", Sort::bits(random.pick(&[2, 3, 6, 9])));
    numbers.push(terms.resize(narrow, sort, random.below(4) > 0));
    for _ in 0..3 {
        let (small, any) = ((random.below(9) as u64).wrapping_sub(4) & sort.mask(), random.word(sort));
        numbers.push(terms.constant(sort, random.pick(&[small, small, small, any])));
    }
    let mut conditions = Vec::new();
    for _ in 0..14 {
        let [a, b, c, d] = [(); 4].map(|()| random.pick(&numbers));
        let computes = random.below(4) < computing;
        let tests = if computes && random.below(4) == 0 { &OVERFLOWS[..] } else { &COMPARISONS[..] };
        let condition = random.pick(tests)(terms, a, b);
        numbers.push(if computes { random.pick(&ARITHMETIC)(terms, c, d) } else { terms.ite(condition, c, d) });
        conditions.push(condition);
    }
    conditions
}

#[test]
fn preparing_changes_no_answer() {
    let (mut random, mut answers) = (Random::new(7), [0, 0]);
    for round in 0..600 {
        let (mut terms, mut plain, mut prepared) = (Terms::new(), Solver::new(), Solver::new());
        let conditions = conditions(&mut terms, &mut random, round % 4);
        // One solver meets ever more of the conditions, so its variables must often be widened.
        for known in 2..=conditions.len() {
            let goal = Vec::from_iter((0..4).map(|_| random.pick(&conditions[..known])));
            let has_model = matches!(plain.solve(&terms, &goal, &Budget::unlimited()), Ok(Outcome::Sat(_)));
            assert_eq!(finds(&mut prepared, &terms, &goal, &Budget::unlimited()), has_model, "round {round}");
            answers[usize::from(has_model)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 1_000), "{answers:?}");
}

/// One of many unknown cells, at an unknown index.
fn read_of_long_array(terms: &mut Terms, sort: Sort) -> Term {
    let [index, last] = ["index", "cell"].map(|name| terms.variable(name, sort));
    (0..500).fold(last, |read, position| {
        let (cell, position) = (terms.variable("cell", sort), terms.constant(sort, position));
        let is_it = terms.eq(index, position);
        terms.ite(is_it, cell, read)
    })
}

#[test]
fn putting_off_costly_terms_changes_no_answer() {
    let (mut random, mut answers, mut calls) = (Random::new(11), [0, 0], 0);
    for round in 0..300 {
        let (mut terms, mut plain, mut lazy) = (Terms::new(), Solver::new(), Solver::lazy());
        // Only a solver that has met a large formula puts anything off.
        let (read, zero) = (read_of_long_array(&mut terms, Sort::bits(10)), terms.constant(Sort::bits(10), 0));
        let large = terms.eq(read, zero);
        assert!(finds(&mut lazy, &terms, &[large], &Budget::unlimited()));
        let earlier_calls = lazy.statistics().calls;
        let conditions = [(); 3].map(|()| conditions(&mut terms, &mut random, round % 4)).concat();
        for _ in 0..12 {
            let goal = Vec::from_iter((0..4).map(|_| random.pick(&conditions)));
            let has_model = matches!(plain.solve(&terms, &goal, &Budget::unlimited()), Ok(Outcome::Sat(_)));
            assert_eq!(finds(&mut lazy, &terms, &goal, &Budget::unlimited()), has_model, "round {round}");
            answers[usize::from(has_model)] += 1;
        }
        calls += lazy.statistics().calls - earlier_calls;
    }
    assert!(answers.iter().all(|&count| count > 500), "{answers:?}");
    // Each call beyond one for a goal follows a model that was wrong.
    assert!(calls > answers[0] + answers[1] + 500, "{calls} calls");
}

/// Every kind of comparison of a number with each of some constants, from both sides.
fn comparisons_with(terms: &mut Terms, number: Term, constants: impl IntoIterator<Item = u64>) -> Vec<Term> {
    let mut comparisons = Vec::new();
    for constant in constants {
        let constant = terms.constant(terms.sort(number), constant);
        for compare in COMPARISONS {
            comparisons.extend([compare(terms, number, constant), compare(terms, constant, number)]);
        }
    }
    comparisons
}

#[test]
fn a_number_that_is_compared_with_many_positions_keeps_every_answer() {
    for width in [8, 9, 10, 32] {
        let (mut terms, mut solver, sort) = (Terms::new(), Solver::new(), Sort::bits(width));
        let [a, b] = ["a", "b"].map(|name| terms.variable(name, sort));
        let (number, sign) = (terms.add(a, b), 1 << (width - 1));
        let comparisons = comparisons_with(&mut terms, number, (0..10).chain([127, 128, 255, 256, sort.mask()]));
        for value in [0, 5, 127, 128, 255, 256, 261, sign - 1, sign, sign + 5, sort.mask()] {
            let value = terms.constant(sort, value);
            let expected = terms.substitute(&comparisons, &[(number, value)]);
            let wrong = Vec::from_iter(comparisons.iter().zip(expected).map(|(&it, expected)| terms.ne(it, expected)));
            let difference = terms.xor(number, value);
            let zero = terms.constant(sort, 0);
            let goal = [terms.eq(difference, zero), terms.any(wrong)];
            assert!(!finds(&mut solver, &terms, &goal, &Budget::unlimited()), "{width} bits");
            assert!(finds(&mut solver, &terms, &goal[..1], &Budget::unlimited()));
        }
    }
}

#[test]
fn comparisons_with_many_positions_share_most_of_their_gates() {
    let mut terms = Terms::new();
    let [a, b] = ["a", "b"].map(|name| terms.variable(name, Sort::bits(32)));
    let index = terms.add(a, b);
    let comparisons = comparisons_with(&mut terms, index, 0..100);
    // Unlike their disjunction, their parity does not fold away.
    let goal = [comparisons.into_iter().step_by(3).fold(Term::FALSE, |parity, it| terms.xor(parity, it))];
    let (mut plain, mut prepared) = (Solver::new(), Solver::new());
    assert!(matches!(plain.solve(&terms, &goal, &Budget::unlimited()), Ok(Outcome::Sat(_))));
    assert!(finds(&mut prepared, &terms, &goal, &Budget::unlimited()));
    let [plain, prepared] = [plain, prepared].map(|solver| solver.statistics().clauses);
    assert!(2 * prepared < plain, "{prepared} of {plain} clauses");
}

#[test]
fn a_refutation_builds_only_what_it_rests_on() {
    let (mut terms, sort) = (Terms::new(), Sort::bits(32));
    let (read, divisor) = (read_of_long_array(&mut terms, sort), terms.variable("divisor", sort));
    let (quotient, five) = (terms.sdiv(read, divisor), terms.constant(sort, 5));
    let goal = [terms.slt(quotient, five), terms.slt(five, quotient)];
    let [whole, lazy] = [Solver::new(), Solver::lazy()].map(|mut solver| {
        assert!(!finds(&mut solver, &terms, &goal, &Budget::unlimited()));
        solver.statistics().clauses
    });
    assert!(50 * lazy < whole, "{lazy} of {whole} clauses");
}

#[test]
fn variables_that_are_only_compared_get_few_bits_until_one_is_computed_with() {
    let (mut terms, mut solver, sort) = (Terms::new(), Solver::new(), Sort::bits(32));
    let cells = Vec::from_iter((0..12).map(|_| terms.variable("cell", sort)));
    let mut goal = Vec::from_iter(cells.windows(2).map(|pair| terms.slt(pair[0], pair[1])));
    assert_eq!(solver.prepare_for(&terms, &goal), 5);
    assert!(finds(&mut solver, &terms, &goal, &Budget::unlimited()));
    let (sum, million) = (terms.add(cells[0], cells[1]), terms.constant(sort, 1_000_000));
    goal.push(terms.eq(sum, million));
    assert_eq!(solver.prepare_for(&terms, &goal), 32);
    assert!(finds(&mut solver, &terms, &goal, &Budget::unlimited()));
}

/// `sum == base + factor * i` before and after a step that adds `added` to the sum, and whether anything overflows.
fn induction_step(terms: &mut Terms, sort: Sort, factor: u64, added: u64) -> [Term; 3] {
    let [sum, base, i] = ["sum", "base", "i"].map(|name| terms.variable(name, sort));
    let [factor, added, one] = [factor, added, 1].map(|value| terms.constant(sort, value));
    let mut overflows = vec![terms.add_overflows(sum, added), terms.add_overflows(i, one)];
    let [before, after] = [(sum, i), (terms.add(sum, added), terms.add(i, one))].map(|(sum, i)| {
        let product = terms.mul(factor, i);
        overflows.extend([terms.mul_overflows(factor, i), terms.add_overflows(base, product)]);
        let expected = terms.add(base, product);
        terms.eq(sum, expected)
    });
    [before, after, terms.any(overflows)]
}

#[test]
fn a_step_of_a_linear_sum_is_proved_with_little_work() {
    let mut terms = Terms::new();
    let [before, after, overflows] = induction_step(&mut terms, Sort::bits(32), 7, 7);
    let (goal, little) =
        ([before, terms.not(after), terms.not(overflows)], || Budget::unlimited().limit_work(1_000_000));
    assert!(!finds(&mut Solver::new(), &terms, &goal, &little()));
    assert!(Solver::new().solve(&terms, &goal, &little()).is_err());
}

#[test]
fn equations_that_are_only_alike_keep_their_answers() {
    for (factor, added) in (1..6).flat_map(|factor| (0..6).map(move |added| (factor, added))) {
        let mut terms = Terms::new();
        let [before, after, overflows] = induction_step(&mut terms, Sort::bits(6), factor, added);
        for signs in 0..8 {
            let signed = |(place, term)| if signs >> place & 1 == 0 { term } else { terms.not(term) };
            let goal = Vec::from_iter([before, after, overflows].into_iter().enumerate().map(signed));
            let has_model = matches!(Solver::new().solve(&terms, &goal, &Budget::unlimited()), Ok(Outcome::Sat(_)));
            assert_eq!(finds(&mut Solver::new(), &terms, &goal, &Budget::unlimited()), has_model, "{factor} {added}");
        }
    }
}

#[test]
fn division_by_a_power_of_two_rounds_towards_zero() {
    let (mut terms, sort) = (Terms::new(), Sort::bits(8));
    let [a, b] = ["a", "b"].map(|name| terms.variable(name, sort));
    for shift in 0..8 {
        let divisor = terms.constant(sort, 1 << shift);
        let (by_constant, by_variable) = (terms.sdiv(a, divisor), terms.sdiv(a, b));
        let goal = [terms.eq(b, divisor), terms.ne(by_constant, by_variable)];
        assert!(!finds(&mut Solver::new(), &terms, &goal, &Budget::unlimited()), "{shift}");
    }
}

#[test]
fn two_quotients_of_equal_numbers_are_proved_equal_with_little_work() {
    for operator in [Terms::sdiv as Operator, Terms::srem, Terms::mul] {
        let (mut terms, little) = (Terms::new(), || Budget::unlimited().limit_work(3_000_000));
        let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| terms.variable(name, Sort::bits(32)));
        let (one, other) = (operator(&mut terms, a, b), operator(&mut terms, c, d));
        let goal = [terms.ne(one, other), terms.eq(a, c), terms.eq(b, d)];
        assert!(!finds(&mut Solver::new(), &terms, &goal, &little()));
        assert!(finds(&mut Solver::new(), &terms, &goal[..2], &Budget::unlimited()));
        assert!(Solver::new().solve(&terms, &goal, &little()).is_err());
    }
}

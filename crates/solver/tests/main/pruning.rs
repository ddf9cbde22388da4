//! Branch and prune against bit-blasting.

use faultline_solver::{Budget, Outcome, Pruner, Solver, Sort, Term, Terms};

use crate::paths::Operator;
use crate::random::Random;

const SELECTORS: usize = 4;

/// A goal on a chain of values, each of which a selector can free.
struct Loosened {
    goal: Term,
    selectors: Vec<Term>,
    originals: Vec<(Term, Term)>,
}

fn generate(terms: &mut Terms, random: &mut Random) -> Loosened {
    let arithmetic: [Operator; 7] =
        [Terms::add, Terms::add, Terms::sub, Terms::mul, Terms::sdiv, Terms::srem, Terms::xor];
    let tests: [Operator; 6] = [Terms::eq, Terms::ne, Terms::slt, Terms::sle, Terms::ult, Terms::add_overflows];
    let guarded: [(Operator, Operator); 3] =
        [(Terms::add, Terms::add_overflows), (Terms::sub, Terms::sub_overflows), (Terms::mul, Terms::mul_overflows)];
    let sort = Sort::bits(random.pick(&[4, 8, 8, 12]));
    let mut values: Vec<Term> = (0..3).map(|_| terms.constant(sort, random.word(sort))).collect();
    let selectors: Vec<Term> = (0..SELECTORS).map(|_| terms.variable("freed", Sort::BOOL)).collect();
    let (mut originals, mut overflowed) = (Vec::new(), Term::FALSE);
    let apply = |terms: &mut Terms, random: &mut Random, operators: &[Operator], values: &[Term]| {
        random.pick(operators)(terms, random.pick(values), random.pick(values))
    };
    for _ in 0..6 {
        let (condition, mut sum) = (apply(terms, random, &tests, &values), apply(terms, random, &arithmetic, &values));
        // Some may not overflow: at all, or where they are used.
        if let Some(when) = random.pick(&[None, None, Some(Term::TRUE), Some(condition)]) {
            let (a, b, (operate, overflows)) = (random.pick(&values), random.pick(&values), random.pick(&guarded));
            sum = operate(terms, a, b);
            let breaks = overflows(terms, a, b);
            let breaks = terms.and(when, breaks);
            overflowed = terms.or(overflowed, breaks);
        }
        let (value, any) = (terms.ite(condition, sum, random.pick(&values)), terms.variable("any", sort));
        originals.push((any, value));
        values.push(terms.ite(random.pick(&selectors), any, value));
    }
    let [a, b, c, d] = [(); 4].map(|()| apply(terms, random, &tests, &values[2..]));
    let (either, fits) = (terms.implies(c, d), terms.not(overflowed));
    Loosened { goal: terms.all([a, b, either, fits]), selectors, originals }
}

#[test]
fn answers_and_blame_agree_with_bit_blasting() {
    let (budget, mut answers, mut spared) = (Budget::unlimited(), [0; 2], 0);
    for seed in 0..200 {
        let (mut terms, mut solver) = (Terms::new(), Solver::new());
        let Loosened { goal, selectors, originals } = generate(&mut terms, &mut Random::new(seed));
        let settings = |set: usize| selectors.iter().enumerate().map(move |(index, &it)| (it, set >> index & 1 == 1));
        let holds = |set| {
            let fixed = settings(set).map(|(selector, is_on)| if is_on { selector } else { terms.not(selector) });
            let assumptions: Vec<Term> = fixed.chain([goal]).collect();
            matches!(solver.solve(&terms, &assumptions, &budget), Ok(Outcome::Sat(_)))
        };
        let truth: Vec<bool> = (0..1 << SELECTORS).map(holds).collect();
        let mut pruner = Pruner::new(&terms, goal, &originals);
        // The last selector is on in the second half, and for good.
        for set in 0..truth.len() {
            if set == truth.len() / 2 {
                pruner = Pruner::new(&terms, goal, &originals);
                pruner.set([(selectors[SELECTORS - 1], true)]);
                pruner.commit();
            }
            pruner.set(settings(set));
            if let Some(answer) = pruner.decide(&budget).unwrap() {
                assert_eq!(answer, truth[set], "seed {seed}, set {set:b}");
                answers[usize::from(answer)] += 1;
            }
            let blamed = pruner.blamed();
            let innocent = (0..SELECTORS).filter(|&index| !blamed.contains(&selectors[index]));
            let larger = innocent.fold(set, |larger, index| larger | 1 << index);
            assert!(truth[set] || !truth[larger], "seed {seed}, set {set:b}");
            spared += usize::from(!truth[set] && larger != set);
        }
    }
    assert!(answers[0] > 500 && answers[1] > 500 && spared > 300, "{answers:?} and {spared}");
}

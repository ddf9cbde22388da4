//! Evaluation and bit-blasting against Rust's arithmetic, and simplification against evaluation.

use faultline_solver::{Budget, Model, Outcome, Solver, Sort, Term, Terms};

use crate::paths::Operator;
use crate::random::Random;

/// Checks `operator` on each pair: folded, evaluated, and as a circuit, with variables and with a constant.
fn check(sort: Sort, operator: impl Fn(&mut Terms, Term, Term) -> Term, cases: &[(u64, u64, u64)]) {
    let (mut terms, mut solver) = (Terms::new(), Solver::new());
    let (a, b) = (terms.variable("a", sort), terms.variable("b", sort));
    let general = operator(&mut terms, a, b);
    let result = terms.variable("result", terms.sort(general));
    for (index, &(x, y, expected)) in cases.iter().enumerate() {
        let (expected, case) = (expected & terms.sort(general).mask(), format!("{x:#x} and {y:#x} of {sort:?}"));
        let (first, second) = (terms.constant(sort, x), terms.constant(sort, y));
        let folded = operator(&mut terms, first, second);
        assert_eq!(terms.as_constant(folded), Some(expected), "{case}");
        assert_eq!(terms.evaluate(general, &Model::from_iter([(a, x), (b, y)])), expected, "{case}");

        let mut solve = |terms: &mut Terms, term, fresh: bool| {
            let assumptions = [terms.eq(a, first), terms.eq(b, second), terms.eq(result, term)];
            let solver = if fresh { &mut Solver::new() } else { &mut solver };
            let Ok(Outcome::Sat(model)) = solver.solve(terms, &assumptions, &Budget::unlimited()) else {
                panic!("{case}")
            };
            assert_eq!(model.get(result), expected, "{case}");
        };
        solve(&mut terms, general, false);
        if index % 16 == 0 {
            let specialised = operator(&mut terms, a, second);
            solve(&mut terms, specialised, true);
        }
    }
}

macro_rules! integers {
    ($name:ident, $signed:ty, $unsigned:ty, $cases:expr) => {
        #[test]
        fn $name() {
            let (sort, mut random) = (Sort::bits(<$signed>::BITS), Random::new(1));
            let distance = |y: $signed| u32::try_from(y).unwrap_or(u32::MAX);
            let operators: [(Operator, &dyn Fn($signed, $signed) -> $signed); 20] = [
                (Terms::and, &|x, y| x & y),
                (Terms::or, &|x, y| x | y),
                (Terms::xor, &|x, y| x ^ y),
                (Terms::add, &|x, y| x.wrapping_add(y)),
                (Terms::sub, &|x, y| x.wrapping_sub(y)),
                (Terms::mul, &|x, y| x.wrapping_mul(y)),
                (Terms::sdiv, &|x, y| if y != 0 { x.wrapping_div(y) } else { (x >> (<$signed>::BITS - 1)) * -2 - 1 }),
                (Terms::srem, &|x, y| if y != 0 { x.wrapping_rem(y) } else { x }),
                (Terms::udiv, &|x, y| (x as $unsigned).checked_div(y as $unsigned).map_or(-1, |z| z as $signed)),
                (Terms::urem, &|x, y| (x as $unsigned).checked_rem(y as $unsigned).map_or(x, |z| z as $signed)),
                (Terms::shl, &|x, y| x.unbounded_shl(distance(y))),
                (Terms::ashr, &|x, y| x.unbounded_shr(distance(y))),
                (Terms::lshr, &|x, y| (x as $unsigned).unbounded_shr(distance(y)) as $signed),
                (Terms::eq, &|x, y| (x == y).into()),
                (Terms::slt, &|x, y| (x < y).into()),
                (Terms::sle, &|x, y| (x <= y).into()),
                (Terms::ult, &|x, y| ((x as $unsigned) < y as $unsigned).into()),
                (Terms::add_overflows, &|x, y| x.checked_add(y).is_none().into()),
                (Terms::sub_overflows, &|x, y| x.checked_sub(y).is_none().into()),
                (Terms::mul_overflows, &|x, y| x.checked_mul(y).is_none().into()),
            ];
            for (operator, rust) in operators {
                let pairs = (0..$cases).map(|_| (random.word(sort), random.word(sort)));
                let cases: Vec<_> = pairs.map(|(x, y)| (x, y, rust(x as $signed, y as $signed) as u64)).collect();
                check(sort, operator, &cases);
            }
        }
    };
}

integers!(bytes_agree_with_rust, i8, u8, 600);
integers!(ints_agree_with_rust, i32, u32, 100);
integers!(longs_agree_with_rust, i64, u64, 40);

macro_rules! floats {
    ($name:ident, $float:ty, $sort:expr, $cases:expr) => {
        #[test]
        fn $name() {
            let mut random = Random::new(2);
            let bits = |x: $float| u64::from(if x.is_nan() { <$float>::NAN } else { x }.to_bits());
            let operators: [(Operator, &dyn Fn($float, $float) -> u64); 15] = [
                (Terms::float_add, &|x, y| bits(x + y)),
                (Terms::float_sub, &|x, y| bits(x - y)),
                (Terms::float_mul, &|x, y| bits(x * y)),
                (Terms::float_div, &|x, y| bits(x / y)),
                (Terms::float_eq, &|x, y| (x == y).into()),
                (Terms::float_lt, &|x, y| (x < y).into()),
                (Terms::float_le, &|x, y| (x <= y).into()),
                (|t, a, _| t.float_neg(a), &|x, _| bits(-x)),
                (|t, a, _| t.float_abs(a), &|x, _| bits(x.abs())),
                (|t, a, _| t.float_to_float(a, Sort::FLOAT), &|x, _| {
                    if x.is_nan() { f32::NAN } else { x as f32 }.to_bits().into()
                }),
                (|t, a, _| t.float_to_float(a, Sort::DOUBLE), &|x, _| {
                    if x.is_nan() { f64::NAN } else { f64::from(x) }.to_bits()
                }),
                (|t, a, _| t.float_to_int(a, Sort::bits(8), false), &|x, _| (x as u8).into()),
                (|t, a, _| t.float_to_int(a, Sort::bits(32), true), &|x, _| x as i32 as u64),
                (|t, a, _| t.float_to_int(a, Sort::bits(64), true), &|x, _| x as i64 as u64),
                (|t, a, _| t.float_to_int(a, Sort::bits(64), false), &|x, _| x as u64),
            ];
            for (operator, rust) in operators {
                let case = |_| {
                    let (x, far) = (random.float($sort), random.float($sort));
                    let near = x ^ random.word(Sort::bits(26));
                    let y = random.pick(&[far, far, near]);
                    (x, y, rust(<$float>::from_bits(x as _), <$float>::from_bits(y as _)))
                };
                check($sort, operator, &(0..$cases).map(case).collect::<Vec<_>>());
            }
            for sort in [8, 32, 64].map(Sort::bits) {
                let words: Vec<u64> = (0..$cases).map(|_| random.word(sort)).collect();
                for signed in [true, false] {
                    let rust = |x| bits(if signed { sort.signed(x) as $float } else { x as $float });
                    let cases: Vec<_> = words.iter().map(|&x| (x, 0, rust(x))).collect();
                    check(sort, |terms, a, _| terms.int_to_float(a, $sort, signed), &cases);
                }
            }
        }
    };
}

floats!(floats_agree_with_rust, f32, Sort::FLOAT, 120);
floats!(doubles_agree_with_rust, f64, Sort::DOUBLE, 40);

/// Builds the same random terms over `leaves`, whatever they are.
fn random_terms(terms: &mut Terms, seed: u64, leaves: [Term; 3]) -> Vec<Term> {
    use Terms as T;
    let words: [Operator; 12] =
        [T::and, T::or, T::xor, T::add, T::sub, T::mul, T::sdiv, T::srem, T::udiv, T::urem, T::shl, T::ashr];
    let tests: [Operator; 6] = [T::eq, T::slt, T::ule, T::add_overflows, T::sub_overflows, T::mul_overflows];
    let (mut random, sort) = (Random::new(seed), terms.sort(leaves[0]));
    let (mut numbers, mut booleans) = (leaves.to_vec(), vec![Term::FALSE, Term::TRUE]);
    numbers.extend([(); 3].map(|()| terms.constant(sort, random.word(sort))));
    for _ in 0..40 {
        let [a, b] = [(); 2].map(|()| random.pick(&numbers));
        let [p, q, r] = [(); 3].map(|()| random.pick(&booleans));
        match random.below(9) {
            0 | 1 => numbers.push(random.pick(&words)(terms, a, b)),
            2 => numbers.push(terms.ite(p, a, b)),
            3 => {
                let other =
                    terms.resize(random.pick(&[a, p]), Sort::bits(random.pick(&[1, 2, 9])), random.below(2) == 0);
                numbers.push(terms.resize(other, sort, random.below(2) == 0));
            }
            4 => booleans.push(random.pick(&tests)(terms, a, b)),
            5 => booleans.push(terms.ite(p, q, r)),
            6 => booleans.push(terms.not(p)),
            7 => booleans.push(random.pick(&tests)(terms, p, q)),
            _ => booleans.push(random.pick(&words[..4])(terms, p, q)),
        }
    }
    [numbers, booleans].concat()
}

#[test]
fn simplification_and_substitution_keep_values() {
    for seed in 0..3000 {
        let (mut terms, mut random) = (Terms::new(), Random::new(seed));
        let sort = Sort::bits(random.pick(&[2, 4, 32, 64]));
        let variables = ["a", "b", "c"].map(|name| terms.variable(name, sort));
        let values = variables.map(|_| random.word(sort));
        let constants = values.map(|value| terms.constant(sort, value));
        let (general, folded) = (random_terms(&mut terms, seed, variables), random_terms(&mut terms, seed, constants));

        let model = variables.into_iter().zip(values).collect();
        assert_eq!(terms.evaluate_all(&general, &model), terms.evaluate_all(&folded, &model), "seed {seed}");
        let replacements: Vec<_> = variables.into_iter().zip(constants).collect();
        assert_eq!(terms.substitute(&general, &replacements), folded, "seed {seed}");
    }
}

#[test]
fn a_value_equals_a_choice_of_itself_unless_the_other_is_chosen() {
    let mut terms = Terms::new();
    let [old, new] = ["old", "new"].map(|name| terms.variable(name, Sort::bits(32)));
    let is_written = terms.variable("is written", Sort::BOOL);
    let (cell, is_same) = (terms.ite(is_written, new, old), terms.eq(old, new));
    assert_eq!(terms.eq(cell, old), terms.implies(is_written, is_same));

    let deep = (0..100_000).fold(cell, |cell, _| {
        let is_kept = terms.variable("is kept", Sort::BOOL);
        terms.ite(is_kept, old, cell)
    });
    let is_unchanged = terms.eq(old, deep);
    assert_eq!(terms.evaluate(is_unchanged, &Model::from_iter([(is_written, 1), (new, 5)])), 0);
    assert_eq!(terms.evaluate(is_unchanged, &Model::from_iter([(is_written, 0), (new, 5)])), 1);
}

#[test]
fn a_chain_of_100_000_needs_no_stack() {
    let mut terms = Terms::new();
    let [x, y] = ["x", "y"].map(|name| terms.variable(name, Sort::bits(2)));
    let chain = (0..100_001).fold(x, |sum, _| terms.add(sum, y));
    assert_eq!(terms.free_variables(&[chain]), [x, y]);
    assert_eq!(terms.evaluate(chain, &Model::from_iter([(x, 1), (y, 2)])), 3);
    let zero = terms.constant(Sort::bits(2), 0);
    assert_eq!(terms.substitute(&[chain], &[(y, zero)]), [x]);
    let goal = [terms.eq(x, zero), terms.eq(y, zero), terms.ne(chain, zero)];
    assert!(matches!(Solver::new().solve(&terms, &goal, &Budget::unlimited()), Ok(Outcome::Unsat(_))));
}

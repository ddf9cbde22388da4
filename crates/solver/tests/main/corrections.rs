//! Correction sets of random systems: fast against brute force, against plain, and against conflicts.

use faultline_solver::{Budget, CorrectionSets, Sort, Term, Terms};

use crate::paths::{Operator, Path, into, members, minimal_sets};
use crate::random::Random;

const RELATIONS: [Operator; 8] =
    [Terms::eq, Terms::eq, Terms::eq, Terms::ne, Terms::slt, Terms::sle, Terms::ult, Terms::ule];
const UNCHECKED: [Operator; 9] =
    [Terms::and, Terms::or, Terms::xor, Terms::srem, Terms::urem, Terms::udiv, Terms::shl, Terms::lshr, Terms::ashr];

fn expression(path: &mut Path, random: &mut Random, depth: usize, kinds: usize) -> Term {
    if depth == 0 || random.below(4) == 0 {
        return match path.system.soft.len() {
            defined if defined > 0 && random.below(4) > 0 => path.system.soft[random.below(defined)].variable,
            _ => path.number(random.word(path.sort) as i64),
        };
    }
    let [a, b] = [(); 2].map(|()| expression(path, random, depth - 1, kinds));
    match random.below(kinds) {
        0 | 1 => path.add(a, b),
        2 => path.sub(a, b),
        3 => {
            let factor = path.number(random.below(13) as i64 - 6);
            path.mul(a, factor)
        }
        4 => path.mul(a, b),
        5 => path.div(a, b),
        6 => random.pick(&UNCHECKED)(&mut path.terms, a, b),
        7 => {
            let other = path.terms.resize(a, Sort::bits(random.pick(&[1, 3, 16, 64])), random.below(2) == 0);
            path.terms.resize(other, path.sort, random.below(2) == 0)
        }
        _ => {
            let tests = [(); 2].map(|()| {
                let c = expression(path, random, 0, kinds);
                random.pick(&RELATIONS)(&mut path.terms, a, c)
            });
            let condition = random.pick(&UNCHECKED[..3])(&mut path.terms, tests[0], tests[1]);
            path.terms.ite(condition, a, b)
        }
    }
}

/// A violated system. With four `kinds` of operator it is linear; there are nine.
fn random_path(seed: u64, width: u32, kinds: usize) -> Path {
    let mut random = Random::new(seed);
    let mut path = Path::new(width);
    path.wrap_around = random.below(4) == 0;
    for _ in 0..3 + random.below(5) {
        let value = expression(&mut path, &mut random, 2, kinds);
        path.assign("x", value);
    }
    while !path.is_violated() || random.below(2) == 0 {
        let [a, b] = [1, 0].map(|depth| expression(&mut path, &mut random, depth, kinds));
        path.require(random.pick(&RELATIONS), a, b);
    }
    path
}

#[test]
fn fast_agrees_with_brute_force() {
    for seed in 0..60 {
        let mut path = random_path(seed, 4, if seed % 2 == 0 { 4 } else { 9 });
        let expected = minimal_sets(path.system.soft.len(), 2, |set| {
            (0..1 << (4 * set.len())).any(|digits| path.is_corrected_by(set, &[digits % 16, digits / 16]))
        });
        assert_eq!(members(path.fast(2)), expected, "seed {seed}");
    }
}

#[test]
fn fast_agrees_with_plain() {
    for (seeds, width, kinds) in [(0..400, 5, 9), (400..650, 7, 4), (650..680, 9, 9)] {
        for seed in seeds {
            let mut path = random_path(seed, width, kinds);
            assert_eq!(members(path.fast(6)), members(path.plain(6)), "seed {seed}");
        }
    }
}

#[test]
fn witnesses_hold_at_full_width() {
    let found = (0..60).map(|seed| random_path(seed, if seed % 2 == 0 { 32 } else { 64 }, 4).fast(1).len());
    assert!(found.sum::<usize>() > 20);
}

#[test]
fn corrections_are_the_minimal_hitting_sets_of_conflicts() {
    for seed in 0..150 {
        let mut path = random_path(seed, 5, 9);
        let mut conflicts = Vec::new();
        path.system.conflicts(&mut path.terms, &Budget::unlimited(), into(&mut conflicts)).unwrap();
        let count = path.system.soft.len();
        let hits = |sets: &[Vec<usize>], set: &[usize]| sets.iter().all(|other| other.iter().any(|x| set.contains(x)));
        let corrections = members(path.fast(count));
        assert_eq!(corrections, minimal_sets(count, count, |set| hits(&conflicts, set)), "seed {seed}");
        conflicts.sort_by_key(|conflict| (conflict.len(), conflict.clone()));
        if !corrections.is_empty() {
            assert_eq!(conflicts, minimal_sets(count, count, |set| hits(&corrections, set)), "seed {seed}");
        }
    }
}

#[test]
fn an_enumeration_that_runs_out_goes_on_where_it_was() {
    let mut pauses = 0;
    for seed in 0..60 {
        let mut path = random_path(seed, 7, 9);
        let (mut sets, mut found, mut work) = (CorrectionSets::new(&path.terms, &path.system, 4), Vec::new(), 1);
        loop {
            match sets.next(&Budget::unlimited().limit_work(work)) {
                Ok(Some(correction)) => {
                    found.push(correction);
                    work = 1;
                }
                Ok(None) => break,
                Err(_) => (work, pauses) = (4 * work, pauses + 1),
            }
        }
        assert_eq!(members(found), members(path.fast(4)), "seed {seed}");
    }
    assert!(pauses > 100, "only {pauses} pauses");
}

#[test]
fn copies_share_their_verdicts_and_lose_no_set() {
    for seed in 0..150 {
        let (mut random, mut path) = (Random::new(seed), Path::new(5));
        let mut cells: Vec<_> = (0..4).map(|_| path.set("cell", random.below(9) as i64)).collect();
        for _ in 0..8 {
            let (to, from) = (random.below(4), random.below(4));
            cells.swap(to, from);
            cells[to] = path.assign("copy", cells[from]);
        }
        // The cells are only compared, with each other and with numbers at the ends of the range too.
        cells.insert(random.below(5), path.number(random.pick(&[-16, -15, 0, 3, 14, 15])));
        cells.windows(2).for_each(|pair| path.require(random.pick(&RELATIONS[2..6]), pair[0], pair[1]));
        if path.is_violated() {
            assert_eq!(members(path.fast(3)), members(path.plain(3)), "seed {seed}");
        }
    }
}

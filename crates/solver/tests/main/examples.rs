//! The systems of the papers' programs, at full width and length.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use faultline_solver::{Budget, Exhausted, Step, Terms};

use crate::paths::{Path, into, members, minimal_sets};

/// Definition 0 is `s = 0` and 1 is `i = 0`; then each iteration has `s = s + i` and `i = i + 1`.
fn sum(n: i64, wrap_around: bool) -> Path {
    let mut path = Path::new(32);
    path.wrap_around = wrap_around;
    let (mut s, mut i, one) = (path.set("s", 0), path.set("i", 0), path.number(1));
    for _ in 0..n {
        let value = path.add(s, i);
        s = path.assign("s", value);
        let value = path.add(i, one);
        i = path.assign("i", value);
    }
    let (two, expected) = (path.number(2), path.number(n * (n + 1)));
    let twice = path.mul(two, s);
    path.require(Terms::eq, twice, expected);
    path
}

/// `s` is short by n, and a change to a definition moves it by a multiple of that definition's weight.
fn sum_answers(n: usize, max_size: usize, modulus: usize) -> Vec<Vec<usize>> {
    let weight = |definition: &usize| if definition.is_multiple_of(2) { 1 } else { n - definition / 2 };
    minimal_sets(2 * n + 2, max_size, |set| n.is_multiple_of(set.iter().map(weight).fold(modulus, gcd)))
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn names(path: &mut Path, max_size: usize) -> Vec<String> {
    let sets = members(path.fast(max_size));
    let name = |&member: &usize| path.terms.name(path.system.soft[member].variable).unwrap();
    sets.iter().map(|set| set.iter().map(name).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn sum_follows_divisibility() {
    for (n, max_size) in [(10, 3), (30, 2), (100, 1), (1000, 1), (40, 3)] {
        let corrections = sum(n as i64, false).fast(max_size);
        assert_eq!(members(corrections), sum_answers(n, max_size, 0), "n = {n}");
    }
}

#[test]
fn sum_has_more_answers_when_it_may_wrap_around() {
    assert_eq!(members(sum(30, true).fast(2)), sum_answers(30, 2, 1 << 31));
}

#[test]
fn square_root_blames_the_counter() {
    let mut path = Path::new(32);
    let (val, mut i, mut v) = (path.set("val", 50), path.set("i0", 1), path.set("v0", 0));
    let (one, two) = (path.number(1), path.number(2));
    for iteration in 1..=7 {
        let twice = path.mul(two, i);
        let partial = path.add(v, twice);
        let value = path.add(partial, one);
        v = path.assign(format!("v{iteration}"), value);
        let value = path.add(i, one);
        i = path.assign(format!("i{iteration}"), value);
    }
    let res = path.assign("res", i);
    let square = path.mul(res, res);
    path.require(Terms::sle, square, val);
    let next = path.add(res, one);
    let square = path.mul(next, next);
    path.require(Terms::slt, val, square);

    assert_eq!(names(&mut path, 3), ["val", "i0", "i1", "i2", "i3", "i4", "i5", "i6", "i7", "res"]);
    let corrections = path.fast(1);
    assert_eq!((corrections[0].values[0], corrections[9].values[0]), (64, 7));
}

#[test]
fn a_demand_outside_the_slice_joins_the_set() {
    let mut path = Path::new(32);
    let (x, ten, zero) = (path.set("x", 1), path.number(10), path.number(0));
    let quotient = path.div(ten, x);
    path.assign("y", quotient);
    path.require(Terms::eq, x, zero);
    assert_eq!(names(&mut path, 3), ["x y"]);
}

#[test]
fn herons_product_is_mended_only_by_its_factors() {
    let mut path = Path::new(32);
    let s = path.set("s", 7);
    let factors = [("a", 3), ("b", 4), ("c", 5)].map(|(name, side)| {
        let side = path.number(side);
        let factor = path.sub(s, side);
        path.assign(name, factor)
    });
    let product = factors.into_iter().fold(s, |product, factor| path.mul(product, factor));
    let (area, expected) = (path.assign("area", product), path.number(36));
    path.require(Terms::eq, area, expected);
    // The half perimeter should be 6, and no other factors make up for a 7.
    assert_eq!(names(&mut path, 3), ["s", "area"]);
}

#[test]
fn a_bubble_sort_that_skips_the_last_cell_agrees_with_plain() {
    let mut path = Path::new(32);
    let mut cells = [60, 50, 40, 30, 20, 35].map(|value| path.number(value));
    for end in (1..5).rev() {
        for i in 0..end {
            let held = path.assign("held", cells[i]);
            cells[i] = path.assign("left", cells[i + 1]);
            cells[i + 1] = path.assign("right", held);
        }
    }
    cells.windows(2).for_each(|pair| path.require(Terms::sle, pair[0], pair[1]));
    let corrections = members(path.fast(3));
    assert!(corrections.len() > 100);
    assert_eq!(corrections, members(path.plain(3)));
}

#[test]
fn a_table_of_100_000_cells_blames_the_cells_behind_the_result() {
    let (rows, columns) = (100, 1000);
    let mut path = Path::new(32);
    let mut row = vec![path.number(0); columns];
    for item in 0..rows {
        let value = path.number(item as i64);
        for column in (0..columns).rev() {
            let total = path.add(row[column.saturating_sub(item % 7)], value);
            row[column] = path.assign("cell", total);
        }
    }
    let expected = path.number(5000);
    path.require(Terms::eq, row[columns - 1], expected);
    let mut found = Vec::new();
    path.system.correction_sets(&path.terms, 1, &Budget::unlimited(), into(&mut found)).unwrap();
    let blamed_rows: Vec<usize> = found.iter().map(|correction| correction.members[0] / columns).collect();
    assert_eq!(blamed_rows, (0..rows).collect::<Vec<_>>());
}

#[test]
fn what_was_found_survives_the_budget() {
    let (path, whole) = (sum(60, false), Budget::unlimited());
    let (mut all, mut some) = (Vec::new(), Vec::new());
    path.system.correction_sets(&path.terms, 3, &whole, into(&mut all)).unwrap();
    let half = Budget::unlimited().limit_work(whole.spent() / 2);
    assert_eq!(path.system.correction_sets(&path.terms, 3, &half, into(&mut some)), Err(Exhausted::Work));
    assert!(!some.is_empty() && some.len() < all.len());
    assert!(BTreeSet::from_iter(members(some)).is_subset(&BTreeSet::from_iter(members(all))));
}

fn one_assignment(value: i64) -> Path {
    let mut path = Path::new(2);
    let (x, one) = (path.set("x", value), path.number(1));
    path.require(Terms::eq, x, one);
    path
}

#[test]
fn a_system_that_holds_has_no_corrections() {
    let mut path = one_assignment(1);
    assert_eq!((path.fast(3), path.plain(3)), (vec![], vec![]));
}

#[test]
fn plain_tells_each_call() {
    let (mut path, mut steps) = (one_assignment(0), Vec::new());
    let (budget, log) = (Budget::unlimited(), |step| steps.push(step));
    path.system.plain_correction_sets(&mut path.terms, 1, &budget, |_| ControlFlow::Continue(()), log).unwrap();
    let call = |size, dropped| Step::Call { size, dropped };
    assert!(matches!(steps[0], Step::Encoded { .. }));
    assert_eq!(steps[1..], [call(0, None), call(1, Some(vec![0])), Step::Block { members: vec![0] }, call(1, None)]);
}

#[test]
fn exported_clauses_fail_only_with_their_selector() {
    let mut path = one_assignment(0);
    let dimacs = path.system.to_dimacs(&mut path.terms, &Budget::unlimited()).unwrap();
    let is_satisfiable = |lines: &[&str]| {
        let mut solver = varisat::Solver::new();
        solver.add_dimacs_cnf(lines.join("\n").as_bytes()).unwrap();
        solver.solve().unwrap()
    };
    let lines: Vec<&str> = dimacs.lines().collect();
    assert!(!is_satisfiable(&lines));
    assert!(is_satisfiable(&lines[1..lines.len() - 1]));
}

//! The facts that no sample breaks, and that chance is unlikely to explain.
//!
//! After Ernst, Cockrell, Griswold and Notkin, "Dynamically Discovering Likely Program Invariants to Support Program
//! Evolution" (ICSE 1999). Each template makes a fixed number of passes over the samples.

use super::fact::Fact;
use super::points::{ProgramPoint, Source, Variable};
use super::samples::Sample;
use super::views::View;
use crate::base::order::Order;
use faultline_ir::CompareOp::{self, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
use faultline_ir::Scalar;
use faultline_solver::gcd;

const ORDERS: [CompareOp; 4] = [Less, Greater, LessOrEqual, GreaterOrEqual];
const MAX_ONE_OF: usize = 3;
const MAX_COEFFICIENT: i128 = 1000;
/// Counting distinct values stops here, since no rule needs more.
const ENOUGH: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub(crate) confidence: f64,
    /// The constants that appear in the program, in increasing order.
    pub(crate) constants: &'a [i128],
}

/// A fact, with whether it is worth showing. One that is not may still help a proof.
pub(super) type Guess = (Fact, bool);

pub(super) fn infer(point: &ProgramPoint, samples: &[&Sample], rules: Rules) -> Vec<Guess> {
    let mut inference = Inference { point, samples, rules, guesses: Vec::new() };
    if !samples.is_empty() {
        let mut leaders = inference.equations();
        leaders.retain(|&x| point.numbers[x].ty != Scalar::Pointer);
        for &x in &leaders {
            inference.one_number(x);
        }
        for (index, &x) in leaders.iter().enumerate() {
            for &y in &leaders[index + 1..] {
                inference.two_numbers(x, y);
            }
        }
        inference.arrays(&leaders);
    }
    inference.guesses
}

struct Inference<'a> {
    point: &'a ProgramPoint,
    samples: &'a [&'a Sample],
    rules: Rules<'a>,
    guesses: Vec<Guess>,
}

fn is_whole(variable: &Variable) -> bool {
    matches!(variable.ty, Scalar::Int { .. })
}

fn is_alike(a: &Variable, b: &Variable) -> bool {
    let kind = |it: &Variable| (is_whole(it), it.ty.is_floating(), it.ty == Scalar::Pointer);
    kind(a) == kind(b) && (a.ty != Scalar::Pointer || a.view == b.view)
}

impl<'a> Inference<'a> {
    fn values(&self, x: usize) -> impl Iterator<Item = i64> + use<'a> {
        self.samples.iter().filter_map(move |sample| sample.numbers[x])
    }

    /// Up to `most` different combinations of values that these numbers take in the samples.
    fn distinct<const N: usize>(&self, numbers: [usize; N], most: usize) -> Vec<[i128; N]> {
        let mut seen = Vec::new();
        for sample in self.samples {
            let tuple = numbers.map(|x| i128::from(sample.numbers[x].unwrap_or(0)));
            if !seen.contains(&tuple) {
                seen.push(tuple);
            }
            if seen.len() == most {
                break;
            }
        }
        seen
    }

    /// Whether it is unlikely to be a coincidence that something with probability `chance` happened `times` times in a
    /// row.
    fn is_justified(&self, chance: f64, times: usize) -> bool {
        1.0 - chance.powi(times.min(100_000) as i32) >= self.rules.confidence
    }

    /// Keeps a fact as a guess if it holds in every sample, and returns whether it does.
    fn guess(&mut self, fact: Fact, is_shown: bool) -> bool {
        let holds = self.samples.iter().all(|sample| fact.holds(sample));
        if holds {
            self.guesses.push((fact, is_shown));
        }
        holds
    }

    /// Keeps as a guess the first of these facts that holds in every sample, and returns whether there is one.
    fn guess_first(&mut self, facts: impl IntoIterator<Item = Fact>, is_shown: bool) -> bool {
        for fact in facts {
            if self.guess(fact, is_shown) {
                return true;
            }
        }
        false
    }

    /// Guesses the equations between numbers. Returns the leaders, which are the numbers that vary and are not decided
    /// by any single earlier one. Only leaders need further guesses.
    fn equations(&mut self) -> Vec<usize> {
        let (numbers, mut leaders) = (&self.point.numbers, Vec::<usize>::new());
        for (y, variable) in numbers.iter().enumerate() {
            if self.values(y).count() < self.samples.len() {
                continue;
            }
            let first = self.samples[0].numbers[y].unwrap_or(0);
            let can_be_written = variable.view != View::Text && (first == 0 || !variable.ty.is_floating());
            let is_constant = can_be_written && self.guess(Fact::Bound(y, Equal, first), true);
            if !is_constant && !self.equation_with_one_of(&leaders, y) {
                leaders.push(y);
            }
        }
        let is_plain = |&x: &usize| is_whole(&numbers[x]) && !matches!(numbers[x].source, Source::Element(..));
        let mut free: Vec<_> = leaders.iter().copied().filter(is_plain).collect();
        while !free.is_empty() {
            let x = free.remove(0);
            let pairs = (0..free.len()).flat_map(|y| (y + 1..free.len()).map(move |z| (y, z)));
            for (y, z) in pairs {
                if self.plane([x, free[y], free[z]]) {
                    break;
                }
            }
        }
        leaders
    }

    /// Guesses an equation between `y` and the first of the `earlier` numbers that decides it, if one does.
    fn equation_with_one_of(&mut self, earlier: &[usize], y: usize) -> bool {
        let numbers = &self.point.numbers;
        for &x in earlier.iter().filter(|&&x| is_alike(&numbers[x], &numbers[y])) {
            if self.guess(Fact::Compare(x, Equal, y), true) || self.line(x, y) {
                return true;
            }
        }
        false
    }

    fn line(&mut self, x: usize, y: usize) -> bool {
        let points = self.distinct([x, y], 4);
        let [p, q, _, _] = points[..] else { return false };
        is_whole(&self.point.numbers[x]) && self.linear([x, y], [q[1] - p[1], p[0] - q[0]], p)
    }

    /// Guesses a linear equation in three numbers, from the plane through the first three samples that are not on a
    /// line.
    fn plane(&mut self, numbers: [usize; 3]) -> bool {
        let points = self.distinct(numbers, 5);
        let [p, q, _, _, _] = points[..] else { return false };
        let from_p = |other: [i128; 3]| [0, 1, 2].map(|axis| other[axis] - p[axis]);
        let (u, others) = (from_p(q), self.samples.iter().map(|it| numbers.map(|x| it.numbers[x].unwrap_or(0).into())));
        let cross = |v: [i128; 3]| {
            [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i].saturating_mul(v[j]).saturating_sub(u[j].saturating_mul(v[i])))
        };
        let Some(normal) = others.map(from_p).map(cross).find(|normal| *normal != [0; 3]) else { return false };
        self.linear(numbers, normal, p)
    }

    fn linear<const N: usize>(&mut self, numbers: [usize; N], normal: [i128; N], through: [i128; N]) -> bool {
        if normal.contains(&0) || normal.contains(&i128::MIN) {
            return false;
        }
        let divisor = normal.into_iter().fold(0, gcd);
        let factors = normal.map(|factor| factor / divisor);
        if factors.iter().any(|factor| factor.abs() > MAX_COEFFICIENT) {
            return false;
        }
        let constant = -factors.iter().zip(through).map(|(factor, value)| factor * value).sum::<i128>();
        let mut terms: Vec<_> = factors.into_iter().zip(numbers).collect();
        self.put_in_reading_order(&mut terms);
        self.guess(Fact::Linear(terms, constant), true)
    }

    /// Orders an equation's terms as a person would write them. The first is the result, or else a variable that is not
    /// an input and is the sum of the others. Among the rest, inputs come first.
    fn put_in_reading_order(&self, terms: &mut [(i128, usize)]) {
        let variable = |term: &(i128, usize)| &self.point.numbers[term.1];
        let is_sum = |term: &(i128, usize)| terms.iter().filter(|other| (other.0 < 0) == (term.0 < 0)).count() == 1;
        let leads = |term: &_| variable(term).source == Source::Result || (is_sum(term) && !variable(term).is_input);
        terms.swap(0, terms.iter().position(leads).unwrap_or(0));
        terms[1..].order_by_key(|term| (!variable(term).is_input, term.1));
    }

    fn one_number(&mut self, x: usize) {
        let variable = &self.point.numbers[x];
        if variable.ty == Scalar::Bool {
            return;
        }
        let distinct: Vec<_> = self.distinct([x], ENOUGH).into_iter().map(|[value]| value).collect();
        if is_whole(variable) && distinct.len() <= MAX_ONE_OF {
            let mut values: Vec<_> = distinct.iter().map(|&value| value as i64).collect();
            values.order();
            self.guess(Fact::OneOf(x, values), true);
        }
        let values: Vec<_> = self.values(x).collect();
        for (op, end, is_shown) in self.bounds(variable.ty, &values) {
            self.guess(Fact::Bound(x, op, end), is_shown);
        }
        if is_whole(variable) && self.avoids_zero(values.iter().map(|&value| value.into())) {
            self.guess(Fact::Bound(x, NotEqual, 0), true);
        }
        let modulus = distinct.iter().fold(0, |modulus, value| gcd(modulus, value - distinct[0]));
        if is_whole(variable) && (2..=MAX_COEFFICIENT).contains(&modulus) && distinct.len() > MAX_ONE_OF {
            let is_shown = self.is_justified(1.0 / modulus as f64, distinct.len() - 1);
            self.guess(Fact::Remainder(x, modulus as i64, (distinct[0] % modulus) as i64), is_shown);
        }
    }

    /// Proposes the least and greatest values as bounds, if they are constants that a person would write. Each comes
    /// with whether to show it, which needs several samples to lie exactly on it.
    fn bounds(&self, ty: Scalar, values: &[i64]) -> Vec<(CompareOp, i64, bool)> {
        let ends =
            [(GreaterOrEqual, values.iter().min(), ty.range().0), (LessOrEqual, values.iter().max(), ty.range().1)];
        let bound = |(op, end, limit): (CompareOp, Option<&i64>, i128)| {
            let end = *end.filter(|&&end| if ty.is_floating() { end == 0 } else { i128::from(end) != limit })?;
            let is_named = (-1..=2).contains(&end) || self.rules.constants.binary_search(&end.into()).is_ok();
            let is_repeated = values.iter().filter(|&&value| value == end).count() > 1;
            is_named.then_some((op, end, is_repeated && self.is_justified(0.5, values.len())))
        };
        ends.into_iter().filter_map(bound).collect()
    }

    /// Whether zero's absence would be telling: values of both signs were seen, in so narrow a range that zero should
    /// have come up by chance.
    fn avoids_zero(&self, values: impl Iterator<Item = i128>) -> bool {
        let (least, greatest) = values.fold((0, 0), |(least, greatest), value| (value.min(least), value.max(greatest)));
        least < 0 && greatest > 0 && self.is_justified(1.0 - 1.0 / (greatest - least + 1) as f64, self.samples.len())
    }

    fn two_numbers(&mut self, x: usize, y: usize) {
        let (a, b) = (&self.point.numbers[x], &self.point.numbers[y]);
        if !is_alike(a, b) || a.ty == Scalar::Bool {
            return;
        }
        let meet = a.class == b.class;
        let is_shown = meet && self.is_justified(0.5, self.samples.len());
        let is_ordered = self.guess_first(ORDERS.map(|op| Fact::Compare(x, op, y)), is_shown);
        if !is_whole(a) || !meet {
            return;
        }
        let difference = |(x, y)| i128::from(x) - i128::from(y);
        if !is_ordered && self.avoids_zero(self.values(x).zip(self.values(y)).map(difference)) {
            self.guess(Fact::Compare(x, NotEqual, y), true);
        }
        let pairs = self.distinct([x, y], ENOUGH);
        for (x, y, divisor) in [(x, y, 1), (y, x, 0)] {
            let telling = pairs.iter().filter(|pair| pair[divisor].abs() > 1 && pair[1 - divisor] != 0).count();
            let is_square = pairs.len() >= 4 && self.guess(Fact::Square(x, y), true);
            if !is_square && self.is_justified(0.5, telling) {
                self.guess(Fact::Multiple(x, y), true);
            }
        }
    }

    fn arrays(&mut self, numbers: &[usize]) {
        let (arrays, mut leaders) = (&self.point.arrays, Vec::<usize>::new());
        for (b, array) in arrays.iter().enumerate() {
            let contents = self.samples.iter().map(|sample| sample.arrays[b].as_deref());
            let Some(contents) = contents.collect::<Option<Vec<_>>>() else { continue };
            let longer_than = |length| contents.iter().filter(|elements| elements.len() > length).count();
            let earlier = leaders.iter().filter(|&&a| arrays[a].ty == array.ty);
            if longer_than(0) == 0 || self.guess_first(earlier.clone().map(|&a| Fact::Same(a, b)), true) {
                continue;
            }
            let is_reversed = longer_than(1) > 0 && self.guess_first(earlier.map(|&a| Fact::Reversed(a, b)), true);
            leaders.push(b);
            if is_reversed || array.ty == Scalar::Bool {
                continue;
            }
            for (op, end, is_shown) in self.bounds(array.ty, &contents.concat()) {
                self.guess(Fact::ElementsBound(b, op, end), is_shown);
            }
            if self.is_justified(0.5, contents.iter().map(|elements| elements.len().saturating_sub(1)).sum()) {
                self.guess_first(ORDERS.map(|op| Fact::Sorted(b, op)), true);
            }
            if self.is_justified(0.5, longer_than(0)) {
                for &x in numbers {
                    self.array_and_number(b, x);
                }
            }
        }
    }

    fn array_and_number(&mut self, a: usize, x: usize) {
        let (array, number) = (&self.point.arrays[a], &self.point.numbers[x]);
        if array.class != number.class || !is_alike(array, number) {
            return;
        }
        let is_own_element = matches!(number.source, Source::Element(..)) && number.node == array.node;
        let is_uniform = self.guess(Fact::Elements(a, Equal, x), true);
        let is_apart = !is_uniform && self.guess_first(ORDERS.map(|op| Fact::Elements(a, op, x)), true);
        if !is_own_element && !self.guess(Fact::Member(x, a), true) && !is_apart {
            self.guess(Fact::Elements(a, NotEqual, x), true);
        }
    }
}

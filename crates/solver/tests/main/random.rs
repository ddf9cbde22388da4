//! Seeded choices that favour edge cases.

use faultline_solver::Sort;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, end: usize) -> usize {
        self.0.random_range(0..end as u32) as usize
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub(crate) fn word(&mut self, sort: Sort) -> u64 {
        let (any, small) = (self.0.random::<u64>(), (self.below(7) as u64).wrapping_sub(3));
        let power = 1_u64 << self.below(sort.width() as usize);
        let choices = [any, any >> self.below(64), small, power.wrapping_add(small), power.wrapping_neg()];
        self.pick(&choices) & sort.mask()
    }

    pub(crate) fn float(&mut self, sort: Sort) -> u64 {
        let fraction_bits = if sort == Sort::FLOAT { 23 } else { 52 };
        let top = sort.mask() >> (fraction_bits + 1);
        let (near, any) = (self.below(70) as u64, self.below(top as usize) as u64);
        let exponents = [0, 1, near, top / 2, top / 2 + near, top / 2 - near, top - 1, top, any, top / 4];
        let fractions = [0, self.word(Sort::bits(fraction_bits)), self.word(Sort::bits(fraction_bits))];
        (self.below(2) as u64) << (sort.width() - 1) | self.pick(&exponents) << fraction_bits | self.pick(&fractions)
    }
}

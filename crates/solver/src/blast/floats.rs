//! Circuits for IEEE 754 arithmetic: unpack, compute with a sticky bit, round to nearest even, and pack.

use varisat::Lit;

use super::gates::{Circuit, bit};
use super::words::{Word, constant, resize, top};
use crate::Sort;

/// Holds, with its sign, the sum of any two exponents of doubles.
const EXPONENT_WIDTH: usize = 13;

#[derive(Clone)]
struct Unpacked {
    negative: Lit,
    nan: Lit,
    /// Only meaningful if not `nan`; and the fields below, only if not `infinite`.
    infinite: Lit,
    /// The power of two that the top bit of the significand stands for.
    exponent: Word,
    significand: Word,
}

fn exponent(value: i64) -> Word {
    constant(value as u64, EXPONENT_WIDTH)
}

fn bias(sort: Sort) -> i64 {
    (sort.infinity() >> (sort.fraction_bits() + 1)) as i64
}

fn sort_of(word: &[Lit]) -> Sort {
    Sort::bits(word.len() as u32)
}

/// `word` with zeros added below it until it is at least `width` wide.
fn pad_below(word: &[Lit], width: usize) -> Word {
    [&constant(0, width.saturating_sub(word.len())), word].concat()
}

impl Circuit {
    pub(super) fn float_add(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        let sign = a.len() - 1;
        let swap = self.unsigned_less(&a[..sign], &b[..sign]);
        let (large, small) = (self.select(swap, b, a), self.select(swap, a, b));
        let (large, small) = (self.unpack(&large), self.unpack(&small));
        let opposite = self.xor(large.negative, small.negative);

        // Guard, round and sticky bits below, and room for a carry above.
        let [augend, addend] = [&large, &small].map(|x| [&constant(0, 3), &x.significand[..], &[bit(false)]].concat());
        let distance = self.subtract(&large.exponent, &small.exponent);
        let addend = self.shift_right(&addend, &distance, bit(false), true);
        let addend = self.bitwise(&addend, &vec![opposite; addend.len()], Self::xor);
        let significand = self.add_carrying(&augend, &addend, opposite);

        let nonzero = self.any(&significand);
        let keeps_sign = self.or(nonzero, !opposite);
        let infinities_cancel = self.and(small.infinite, opposite);
        let sum = Unpacked {
            negative: self.and(large.negative, keeps_sign),
            nan: self.or(large.nan, infinities_cancel),
            infinite: large.infinite,
            exponent: self.add(&large.exponent, &exponent(1)),
            significand,
        };
        self.round(sum, sort_of(a))
    }

    pub(super) fn float_multiply(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        let (x, y) = (self.unpack(a), self.unpack(b));
        let [left, right] = [&x, &y].map(|x| resize(&x.significand, 2 * x.significand.len(), bit(false)));
        let (x_nonzero, y_nonzero) = (self.any(&x.significand), self.any(&y.significand));
        let nans = [x.nan, y.nan, self.and(x.infinite, !y_nonzero), self.and(y.infinite, !x_nonzero)];
        let product = Unpacked {
            negative: self.xor(x.negative, y.negative),
            nan: self.any(&nans),
            infinite: self.or(x.infinite, y.infinite),
            exponent: self.add_carrying(&x.exponent, &y.exponent, bit(true)),
            significand: self.multiply(&left, &right),
        };
        self.round(product, sort_of(a))
    }

    pub(super) fn float_divide(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        let (x, y) = (self.unpack(a), self.unpack(b));
        let (x, y) = (self.normalise(x), self.normalise(y));
        let precision = x.significand.len();
        let mut remainder = x.significand.clone();
        let mut quotient = Word::new();
        for _ in 0..precision + 2 {
            let (fits, rest) = self.reduce(&remainder, &y.significand);
            quotient.insert(0, fits);
            remainder = pad_below(&rest[..precision], precision + 1);
        }
        quotient.insert(0, self.any(&remainder));

        let (x_zero, y_zero) = (!top(&x.significand), !top(&y.significand));
        let nans = [x.nan, y.nan, self.and(x_zero, y_zero), self.and(x.infinite, y.infinite)];
        let quotient = Unpacked {
            negative: self.xor(x.negative, y.negative),
            nan: self.any(&nans),
            infinite: self.or(x.infinite, y_zero),
            exponent: self.subtract(&x.exponent, &y.exponent),
            significand: self.select(y.infinite, &constant(0, quotient.len()), &quotient),
        };
        self.round(quotient, sort_of(a))
    }

    pub(super) fn float_to_float(&mut self, a: &[Lit], to: Sort) -> Word {
        let number = self.unpack(a);
        self.round(number, to)
    }

    pub(super) fn int_to_float(&mut self, a: &[Lit], to: Sort, signed: bool) -> Word {
        let negative = if signed { top(a) } else { bit(false) };
        let significand = self.negate_if(negative, a);
        let exponent = exponent(a.len() as i64 - 1);
        self.round(Unpacked { negative, nan: bit(false), infinite: bit(false), exponent, significand }, to)
    }

    pub(super) fn float_to_int(&mut self, a: &[Lit], to: Sort, signed: bool) -> Word {
        let width = to.width() as usize;
        let number = self.unpack(a);
        let padded = pad_below(&number.significand, width);
        let distance = self.subtract(&exponent(width as i64 - 1), &number.exponent);
        let magnitude = self.shift_right(&padded[padded.len() - width..], &distance, bit(false), false);
        let fits = self.signed_less(&number.exponent, &exponent(width as i64 - i64::from(signed)));
        let mut extreme = vec![!number.negative; width];
        let value = if signed {
            extreme[width - 1] = number.negative;
            self.negate_if(number.negative, &magnitude)
        } else {
            self.select(number.negative, &extreme, &magnitude)
        };
        let saturated = self.select(fits, &value, &extreme);
        self.select(number.nan, &constant(0, width), &saturated)
    }

    fn unpack(&mut self, word: &[Lit]) -> Unpacked {
        let sort = sort_of(word);
        let (fraction, field) = word[..word.len() - 1].split_at(sort.fraction_bits() as usize);
        let (normal, special, has_fraction) = (self.any(field), self.all(field), self.any(fraction));
        let mut biased = resize(field, EXPONENT_WIDTH, bit(false));
        biased[0] = self.or(biased[0], !normal);
        Unpacked {
            negative: top(word),
            nan: self.and(special, has_fraction),
            infinite: special,
            exponent: self.add(&biased, &exponent(-bias(sort))),
            significand: [fraction, &[normal]].concat(),
        }
    }

    /// The same number, with the top bit of its significand set unless it is zero.
    fn normalise(&mut self, mut number: Unpacked) -> Unpacked {
        let width = number.significand.len();
        let mut distance = exponent(0);
        for stage in (0..width.next_power_of_two().ilog2() as usize).rev() {
            let (lower, upper) = number.significand.split_at(width - (1 << stage));
            distance[stage] = !self.any(upper);
            number.significand = self.select(distance[stage], &pad_below(lower, width), &number.significand);
        }
        number.exponent = self.subtract(&number.exponent, &distance);
        number
    }

    fn round(&mut self, number: Unpacked, sort: Sort) -> Word {
        let (fraction_bits, width) = (sort.fraction_bits() as usize, sort.width() as usize);
        let number = self.normalise(number);
        let nonzero = top(&number.significand);

        // From the bottom: the sticky bit, the guard bit, the fraction and the hidden bit.
        let padded = pad_below(&number.significand, fraction_bits + 3);
        let (lost, kept) = padded.split_at(padded.len() - fraction_bits - 2);
        let digits = [&[self.any(lost)], kept].concat();
        let shortfall = self.subtract(&exponent(1 - bias(sort)), &number.exponent);
        let shortfall = self.select(top(&shortfall), &exponent(0), &shortfall);
        let digits = self.shift_right(&digits, &shortfall, bit(false), true);

        let biased = self.add(&number.exponent, &exponent(bias(sort)));
        let field = self.select(top(&digits), &biased[..width - 1 - fraction_bits], &exponent(0));
        let above_half_or_odd = self.or(digits[0], digits[2]);
        let round_up = self.and(digits[1], above_half_or_odd);
        // A carry out of the fraction raises the exponent, as it should.
        let truncated = [&digits[2..fraction_bits + 2], &field].concat();
        let finite = self.add_carrying(&truncated, &constant(0, width), round_up);

        let too_large = self.signed_less(&exponent(bias(sort)), &number.exponent);
        let overflows = self.and(too_large, nonzero);
        let infinite = self.or(number.infinite, overflows);
        let mut word = self.select(infinite, &constant(sort.infinity(), width - 1), &finite);
        word.push(number.negative);
        self.select(number.nan, &constant(sort.quiet_nan(), width), &word)
    }
}

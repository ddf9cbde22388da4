//! Circuits for integer arithmetic. A word is its bits, least significant first.

use varisat::Lit;

use super::gates::{Circuit, bit, known};

pub(super) type Word = Vec<Lit>;

pub(super) fn constant(value: u64, width: usize) -> Word {
    (0..width).map(|index| bit(index < 64 && value >> index & 1 == 1)).collect()
}

pub(super) fn as_constant(word: &[Lit]) -> Option<u128> {
    word.iter().rev().try_fold(0, |value, &literal| Some(value << 1 | u128::from(known(literal)?)))
}

/// The number that a word stands for, given which literals hold.
pub(super) fn value(word: &[Lit], holds: &dyn Fn(Lit) -> bool) -> u64 {
    word.iter().rev().fold(0, |value, &literal| value << 1 | u64::from(holds(literal)))
}

pub(super) fn top(word: &[Lit]) -> Lit {
    word[word.len() - 1]
}

/// Cut to `width`, or padded with `fill`.
pub(super) fn resize(word: &[Lit], width: usize, fill: Lit) -> Word {
    (0..width).map(|index| word.get(index).copied().unwrap_or(fill)).collect()
}

pub(super) fn invert(word: &[Lit]) -> Word {
    word.iter().map(|&literal| !literal).collect()
}

/// Whether both words have the same bits here as one place lower, as small numbers do above their signs. A carry or a
/// comparison is then the same after this place as before it.
fn repeats(a: &[Lit], b: &[Lit], index: usize) -> bool {
    index > 0 && (a[index], b[index]) == (a[index - 1], b[index - 1])
}

/// The pairs of bits of two words, without those that [`repeats`] finds.
fn distinct_pairs<'a>(a: &'a [Lit], b: &'a [Lit]) -> impl Iterator<Item = (Lit, Lit)> + 'a {
    (0..a.len().min(b.len())).filter(|&index| !repeats(a, b, index)).map(|index| (a[index], b[index]))
}

impl Circuit {
    pub(super) fn bitwise(&mut self, a: &[Lit], b: &[Lit], gate: fn(&mut Self, Lit, Lit) -> Lit) -> Word {
        a.iter().zip(b).map(|(&a, &b)| gate(self, a, b)).collect()
    }

    pub(super) fn select(&mut self, condition: Lit, a: &[Lit], b: &[Lit]) -> Word {
        let mut chosen = Word::with_capacity(a.len());
        for (index, (&x, &y)) in a.iter().zip(b).enumerate() {
            chosen.push(if repeats(a, b, index) { chosen[index - 1] } else { self.mux(condition, x, y) });
        }
        chosen
    }

    pub(super) fn add_carrying(&mut self, a: &[Lit], b: &[Lit], mut carry: Lit) -> Word {
        let mut sum = Word::with_capacity(a.len());
        for (index, (&x, &y)) in a.iter().zip(b).enumerate() {
            let half = self.xor(x, y);
            sum.push(self.xor(half, carry));
            if index + 1 < a.len() && !repeats(a, b, index) {
                carry = self.majority(x, y, carry);
            }
        }
        sum
    }

    pub(super) fn add(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        self.add_carrying(a, b, bit(false))
    }

    pub(super) fn subtract(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        self.add_carrying(a, &invert(b), bit(true))
    }

    pub(super) fn negate_if(&mut self, condition: Lit, a: &[Lit]) -> Word {
        let mut lower_bit_set = bit(false);
        let mut result = Word::with_capacity(a.len());
        for &x in a {
            let flip = self.and(condition, lower_bit_set);
            result.push(self.xor(x, flip));
            lower_bit_set = self.or(lower_bit_set, x);
        }
        result
    }

    pub(super) fn equal(&mut self, a: &[Lit], b: &[Lit]) -> Lit {
        let differences: Word = distinct_pairs(a, b).map(|(x, y)| self.xor(x, y)).collect();
        !self.any(&differences)
    }

    /// Shares its gates with the carries of `subtract(a, b)`.
    pub(super) fn unsigned_less(&mut self, a: &[Lit], b: &[Lit]) -> Lit {
        !distinct_pairs(a, b).fold(bit(true), |carry, (x, y)| self.majority(x, !y, carry))
    }

    pub(super) fn signed_less(&mut self, a: &[Lit], b: &[Lit]) -> Lit {
        let last = a.len() - 1;
        let sign_starts = (0..=last).rfind(|&index| !repeats(a, b, index)).unwrap_or(0);
        let lower = self.unsigned_less(&a[..sign_starts], &b[..sign_starts]);
        self.majority(a[last], !b[last], lower)
    }

    /// Whether `a + b + carry` overflows as a signed sum.
    pub(super) fn sum_overflows(&mut self, a: &[Lit], b: &[Lit], carry: Lit) -> Lit {
        let sum = self.add_carrying(a, b, carry);
        let (signs_differ, sign_changed) = (self.xor(top(a), top(b)), self.xor(top(a), top(&sum)));
        self.and(!signs_differ, sign_changed)
    }

    /// Shift and add. A run of ones in a constant `b` costs one subtraction and one addition.
    pub(super) fn multiply(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        let mut product = constant(0, a.len());
        let mut factor = as_constant(b);
        for (shift, &digit) in b.iter().enumerate() {
            let upper = &product[shift..];
            let sum = match factor {
                Some(rest) if rest % 2 == 0 => upper.to_vec(),
                Some(rest) if rest % 4 == 1 => self.add(upper, a),
                Some(_) => self.subtract(upper, &a[..upper.len()]),
                None => {
                    let row = self.bitwise(a, &vec![digit; upper.len()], Self::and);
                    self.add(upper, &row)
                }
            };
            product[shift..].copy_from_slice(&sum);
            factor = factor.map(|rest| rest / 2 + u128::from(rest % 4 == 3));
        }
        product
    }

    /// Needs only one more bit of the product (Gok, Schulte and Arnold, IEEE Transactions on Computers, 2006).
    pub(super) fn product_overflows(&mut self, a: &[Lit], b: &[Lit]) -> Lit {
        let width = a.len();
        let product = self.multiply(&resize(a, width + 1, top(a)), &resize(b, width + 1, top(b)));
        let mut overflows = self.xor(product[width], product[width - 1]);
        let [a_reaches, b_reaches, product_reaches] = [a, b, &product[..width]].map(|word| self.magnitudes(word));
        for index in 1..width - 1 {
            let both_large = self.and(a_reaches[index], b_reaches[width - 1 - index]);
            overflows = self.or(overflows, both_large);
        }
        // A product that fits is at least as large as its factors. That is implied, but takes Varisat long to learn.
        let product_is_nonzero = self.any(&product[..width]);
        for (large, other) in [(&a_reaches, b), (&b_reaches, a)] {
            let nonzero = self.any(other);
            self.clause(&[!product_is_nonzero, nonzero]);
            for index in 1..width - 1 {
                self.clause(&[overflows, !nonzero, !large[index], product_reaches[index - 1]]);
            }
        }
        // Likewise, it is negative only if their signs differ.
        let signs_differ = self.xor(top(a), top(b));
        self.clause(&[overflows, !product[width - 1], signs_differ]);
        overflows
    }

    /// For each position, whether a bit there or above differs from the sign.
    fn magnitudes(&mut self, word: &[Lit]) -> Word {
        let mut reaches = constant(0, word.len());
        for index in (0..word.len() - 1).rev() {
            let differs = self.xor(word[index], top(word));
            reaches[index] = self.or(reaches[index + 1], differs);
        }
        reaches
    }

    /// Restoring division: the quotient and the remainder.
    pub(super) fn divide(&mut self, a: &[Lit], b: &[Lit]) -> (Word, Word) {
        let remainder_width = match as_constant(b) {
            Some(divisor) if divisor > 0 => (u128::BITS - (divisor - 1).leading_zeros()) as usize,
            _ => b.len(),
        };
        let mut quotient = constant(0, a.len());
        let mut remainder = Word::new();
        for index in (0..a.len()).rev() {
            remainder.insert(0, a[index]);
            (quotient[index], remainder) = self.reduce(&remainder, b);
            remainder.truncate(remainder_width);
        }
        (quotient, resize(&remainder, b.len(), bit(false)))
    }

    /// One step of division: whether `b` fits into `remainder`, and what is left.
    pub(super) fn reduce(&mut self, remainder: &[Lit], b: &[Lit]) -> (Lit, Word) {
        let lower = resize(b, remainder.len(), bit(false));
        let too_wide = self.any(b.get(remainder.len()..).unwrap_or_default());
        let too_large = self.unsigned_less(remainder, &lower);
        let fits = self.and(!too_wide, !too_large);
        let difference = self.subtract(remainder, &lower);
        (fits, self.select(fits, &difference, remainder))
    }

    /// Division by a power of two is a shift, but for a negative number that it does not divide, which is rounded up.
    pub(super) fn quotient_signed(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        let power = as_constant(b).filter(|divisor| divisor.is_power_of_two() && top(b) == bit(false));
        let Some(shift) = power.map(|divisor| divisor.ilog2() as usize) else { return self.divide_signed(a, b).0 };
        let has_remainder = self.any(&a[..shift]);
        let rounds_up = self.and(top(a), has_remainder);
        self.add_carrying(&resize(&a[shift..], a.len(), top(a)), &constant(0, a.len()), rounds_up)
    }

    pub(super) fn divide_signed(&mut self, a: &[Lit], b: &[Lit]) -> (Word, Word) {
        let (dividend, divisor) = (self.negate_if(top(a), a), self.negate_if(top(b), b));
        let (quotient, remainder) = self.divide(&dividend, &divisor);
        let signs_differ = self.xor(top(a), top(b));
        (self.negate_if(signs_differ, &quotient), self.negate_if(top(a), &remainder))
    }

    /// A barrel shifter. With `sticky`, the lowest bit also tells whether a one was shifted out.
    pub(super) fn shift_right(&mut self, a: &[Lit], distance: &[Lit], fill: Lit, sticky: bool) -> Word {
        let stages = distance.len().min(a.len().next_power_of_two().ilog2() as usize);
        let too_far = self.any(&distance[stages..]);
        let steps = distance[..stages].iter().enumerate().map(|(stage, &on)| (on, 1 << stage));
        steps.chain([(too_far, a.len())]).fold(a.to_vec(), |word, (on, step)| {
            let mut shifted = resize(&word[step..], word.len(), fill);
            if sticky {
                let lost = self.any(&word[..step]);
                shifted[0] = self.or(shifted[0], lost);
            }
            self.select(on, &shifted, &word)
        })
    }

    pub(super) fn shift_left(&mut self, a: &[Lit], distance: &[Lit]) -> Word {
        let reversed: Word = a.iter().rev().copied().collect();
        self.shift_right(&reversed, distance, bit(false), false).into_iter().rev().collect()
    }
}

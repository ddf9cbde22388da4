//! The width of a term, and two's complement at that width.

/// A width of 1 to 64 bits. Signedness belongs to operators, not to sorts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sort(u8);

impl Sort {
    pub const BOOL: Sort = Sort(1);
    pub const FLOAT: Sort = Sort(32);
    pub const DOUBLE: Sort = Sort(64);

    pub const fn bits(width: u32) -> Sort {
        assert!(width >= 1 && width <= 64, "a bit-vector has 1 to 64 bits");
        Sort(width as u8)
    }

    pub fn width(self) -> u32 {
        self.0.into()
    }

    /// All ones.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.0)
    }

    /// The number that `bits` stand for in two's complement.
    pub fn signed(self, bits: u64) -> i64 {
        ((bits << (64 - self.0)) as i64) >> (64 - self.0)
    }

    pub(crate) fn sign_bit(self) -> u64 {
        1 << (self.0 - 1)
    }

    pub(crate) fn least(self) -> i128 {
        -i128::from(self.sign_bit())
    }

    pub(crate) fn greatest(self) -> i128 {
        i128::from(self.sign_bit()) - 1
    }

    pub(crate) fn holds(self, number: i128) -> bool {
        (self.least()..=self.greatest()).contains(&number)
    }
}

//! The ways in which the source languages differ at run time, as data.
//!
//! Lowering settles most differences by the instructions that it chooses. The rest are named here, with one table for
//! each language. Code after lowering asks the table about one property, and never asks which language it has.

use crate::{Dialect, Program, Scalar};

/// What a program means, where its instructions leave that open.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Semantics {
    pub float_to_integer: FloatToInteger,
    pub printing: Printing,
    /// A pointer may point to a single variable, or into the middle of an object. If not, it refers to a whole array.
    pub pointers_are_addresses: bool,
    /// A program can ask an array for its length. If not, the length is passed beside the array.
    pub arrays_know_their_length: bool,
    /// Text is an array of characters that ends at its first 0.
    pub strings_end_with_zero: bool,
    /// A variable that is read before it is assigned may hold any value. If not, it holds 0.
    pub unset_variables_hold_anything: bool,
    /// A global can be named anywhere in the file. If not, it can be named only after its declaration.
    pub globals_are_visible_throughout: bool,
    /// A program that declares no constructor has one that does nothing.
    pub has_default_constructor: bool,
    /// Lowering knows a way for a program to start threads.
    pub has_threads: bool,
    /// Every public function must restore the invariants before it returns. If not, only the entry must.
    pub public_functions_keep_invariants: bool,
    /// The library wraps around on purpose, in its hash codes and random numbers, so that is no overflow of the user's.
    pub library_wraps_around: bool,
    /// Contracts have no word for "may be null", so a contract that tests a parameter for null allows it to be.
    pub null_test_allows_null: bool,
}

/// What a float becomes when it is converted to an integer type that cannot hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatToInteger {
    /// It becomes the nearest value that fits, and NaN becomes 0.
    Saturating,
    /// It becomes what gcc's code gives on x86-64: the least integer, or 0 if it is too great for an `unsigned long`.
    X86,
}

/// How a [`crate::Format`] turns a value into text.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Printing {
    pub characters: Characters,
    pub rounding: Rounding,
    pub nan: &'static str,
    /// NaN is printed with a sign, as a number is.
    pub nan_has_sign: bool,
    pub infinity: &'static str,
    /// The `#` flag puts its `0x` or `0` before zero too.
    pub prefixes_zero: bool,
    /// `%g` keeps the zeros at the end of its digits, even without the `#` flag.
    pub general_keeps_zeros: bool,
}

/// What `%c` prints, and what the width of a field counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Characters {
    Bytes,
    CodePoints,
}

/// How a float is cut down to the digits that are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Its exact decimal value is rounded, and a tie goes to the even digit.
    ExactHalfToEven,
    /// The fewest digits that identify it are rounded, and a tie goes up.
    ShortestHalfUp,
}

/// Java, as the JVM runs it, with the contracts of JML.
const JAVA: Semantics = Semantics {
    float_to_integer: FloatToInteger::Saturating,
    printing: Printing {
        characters: Characters::CodePoints,
        rounding: Rounding::ShortestHalfUp,
        nan: "NaN",
        nan_has_sign: false,
        infinity: "Infinity",
        prefixes_zero: true,
        general_keeps_zeros: true,
    },
    pointers_are_addresses: false,
    arrays_know_their_length: true,
    strings_end_with_zero: false,
    unset_variables_hold_anything: false,
    globals_are_visible_throughout: true,
    has_default_constructor: true,
    has_threads: false,
    public_functions_keep_invariants: true,
    library_wraps_around: true,
    null_test_allows_null: false,
};

/// C, as gcc and glibc run it on x86-64, with the contracts of ACSL.
const C: Semantics = Semantics {
    float_to_integer: FloatToInteger::X86,
    printing: Printing {
        characters: Characters::Bytes,
        rounding: Rounding::ExactHalfToEven,
        nan: "nan",
        nan_has_sign: true,
        infinity: "inf",
        prefixes_zero: false,
        general_keeps_zeros: false,
    },
    pointers_are_addresses: true,
    arrays_know_their_length: false,
    strings_end_with_zero: true,
    unset_variables_hold_anything: true,
    globals_are_visible_throughout: false,
    has_default_constructor: false,
    has_threads: true,
    public_functions_keep_invariants: false,
    library_wraps_around: false,
    null_test_allows_null: true,
};

impl Semantics {
    #[inline]
    pub fn of(dialect: Dialect) -> &'static Self {
        match dialect {
            Dialect::Java => &JAVA,
            Dialect::C => &C,
        }
    }
}

impl Program {
    #[inline]
    pub fn semantics(&self) -> &'static Semantics {
        Semantics::of(self.dialect)
    }
}

impl FloatToInteger {
    /// The signed type that a float is converted to first, on its way to the integer type `to`.
    #[inline]
    pub fn intermediate_type(self, to: Scalar) -> Scalar {
        let is_wide = match self {
            Self::Saturating => to.bits() == 64,
            // The processor converts only to signed types, so an `unsigned int` goes by way of a `long`.
            Self::X86 => to.bits() == 64 || to == Scalar::Int { bits: 32, signed: false },
        };
        if is_wide { Scalar::LONG } else { Scalar::INT }
    }
}

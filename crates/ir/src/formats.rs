//! What a format of `printf` or `scanf` has been read as.

use crate::{ExprId, Place};

#[derive(Clone, Debug)]
pub enum PrintPiece {
    Text(String),
    Value {
        value: ExprId,
        format: Format,
    },
    /// A directive whose text only the run can tell: `%p`, or one with `*` for its width or its precision.
    Computed {
        value: ExprId,
        format: Format,
        width: Option<ExprId>,
        precision: Option<ExprId>,
    },
}

/// One `%` directive of `printf`. The value has the type that the directive reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Format {
    pub conversion: Conversion,
    pub left_align: bool,
    pub zero_pad: bool,
    pub plus_sign: bool,
    pub space_sign: bool,
    /// The `#` flag.
    pub alternate: bool,
    /// Java's `,` flag.
    pub group_digits: bool,
    pub upper_case: bool,
    /// The string is the format of `printf(text)`: `%%` prints `%`, and any other directive crashes.
    pub is_template: bool,
    pub width: Option<u32>,
    pub precision: Option<u32>,
}

impl Format {
    /// This format with the values of its `*`s. A negative width aligns to the left, and a negative precision is none.
    pub fn sized(self, width: Option<i128>, precision: Option<i128>) -> Self {
        Self {
            left_align: self.left_align || width.is_some_and(i128::is_negative),
            width: width.map(|width| width.unsigned_abs() as u32).or(self.width),
            precision: precision.map_or(self.precision, |precision| precision.try_into().ok()),
            ..self
        }
    }

    /// Whether this is Java's `%c` of an `int`, which throws unless the number is a code point.
    pub fn needs_code_point(&self, ty: crate::Scalar) -> bool {
        self.conversion == Conversion::Char && ty == crate::Scalar::INT
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Conversion {
    /// A number or a boolean as Java's `String.valueOf` writes it.
    #[default]
    Natural,
    Decimal,
    Octal,
    Hex,
    Char,
    /// A pointer to C characters that end with 0, or a Java string.
    String,
    Fixed,
    Exponent,
    General,
    /// A pointer, as `%p` prints it.
    Address,
}

#[derive(Clone, Debug)]
pub enum ScanDirective {
    /// Any amount of white space.
    Space,
    Literal(u8),
    /// It comes first in `sscanf`: the directives after it read this string, and not standard input.
    From(ExprId),
    /// Steps back by one byte.
    Unread,
    /// `Scanner.close`, after which any other directive crashes.
    Close,
    /// `place` is absent for `%*d`. `ty` is the type that the directive reads.
    Value {
        kind: ScanKind,
        width: Option<u32>,
        ty: crate::Scalar,
        place: Option<Place>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScanKind {
    /// Radix 0 is `%i`, where the prefix decides.
    Integer {
        radix: u32,
    },
    Floating,
    Char,
    /// `%s`: a word and its final 0, from the place's cell onwards.
    Word,
    /// `%[`: one or more of these bytes, and a final 0.
    Set(ByteSet),
    /// `%n`: how many bytes the directives before it have taken.
    Count,
    /// `getchar`: the next byte, or -1.
    Byte,
    /// `Scanner.nextInt` and its kin: a whole token of the directive's type, or a crash.
    Token,
    /// `Scanner.hasNextInt` and its kin store a `Bool` and consume nothing.
    HasToken,
    /// `Scanner.hasNext`.
    HasAnyToken,
    /// `feof`: whether an earlier read looked past the end of the input.
    HasMetEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteSet([u64; 4]);

impl ByteSet {
    pub(crate) fn of(is_member: impl Fn(u8) -> bool) -> Self {
        let mut words = [0; 4];
        for byte in (0..=u8::MAX).filter(|&byte| is_member(byte)) {
            words[usize::from(byte / 64)] |= 1 << (byte % 64);
        }
        Self(words)
    }

    pub fn contains(self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }
}

//! Splits a format of `printf` or `scanf` into text and directives.

use crate::{ByteSet, Conversion, Format, Scalar};

pub(super) enum Segment<'f> {
    Text(&'f [u8]),
    Directive(Directive<'f>),
}

pub(super) struct Directive<'f> {
    /// The whole of it, from the `%`.
    written: &'f [u8],
    pub(super) flags: &'f [u8],
    pub(super) width: Option<u32>,
    pub(super) precision: Option<u32>,
    /// The precision is written as `*`.
    pub(super) has_star_precision: bool,
    /// What stands between the brackets of `%[`.
    pub(super) set: &'f [u8],
    /// Such as `l` or `hh`.
    pub(super) size: &'f [u8],
    /// Absent if the format ends first.
    pub(super) letter: Option<u8>,
}

/// Java has no size modifiers.
pub(super) fn segments(mut format: &[u8], has_sizes: bool) -> Vec<Segment<'_>> {
    let (mut segments, known_flags) = (Vec::new(), if has_sizes { b"-+ 0#*'" } else { b"-+ 0#*," });
    while !format.is_empty() {
        let text = take_while(&mut format, |byte| byte != b'%');
        if !text.is_empty() {
            segments.push(Segment::Text(text));
            continue;
        }
        let whole = format;
        format = &format[1..];
        let flags = take_while(&mut format, |byte| known_flags.contains(&byte));
        let width = number(&mut format);
        let precision = format.strip_prefix(b".").map(|rest| {
            format = rest;
            number(&mut format).unwrap_or(0)
        });
        let has_star_precision = has_sizes && precision.is_some() && format.starts_with(b"*");
        format = &format[usize::from(has_star_precision)..];
        let size = take_while(&mut format, |byte| has_sizes && b"hlLqzjt".contains(&byte));
        let letter = format.split_off_first().copied();
        let set = if has_sizes && letter == Some(b'[') { take_set(&mut format) } else { &[] };
        let written = &whole[..whole.len() - format.len()];
        segments.push(Segment::Directive(Directive {
            written,
            flags,
            width,
            precision,
            has_star_precision,
            set,
            size,
            letter,
        }));
    }
    segments
}

fn take_while<'f>(format: &mut &'f [u8], accepts: impl Fn(u8) -> bool) -> &'f [u8] {
    let (taken, rest) = format.split_at(format.iter().take_while(|&&byte| accepts(byte)).count());
    *format = rest;
    taken
}

/// Takes the members of a `%[` and the bracket that closes them. A bracket that comes first is a member.
fn take_set<'f>(format: &mut &'f [u8]) -> &'f [u8] {
    let first = usize::from(format.starts_with(b"^")) + 1;
    let Some(length) = format.iter().skip(first).position(|&byte| byte == b']') else { return &[] };
    let (set, rest) = format.split_at(first + length);
    *format = &rest[1..];
    set
}

fn number(format: &mut &[u8]) -> Option<u32> {
    let digits = take_while(format, |byte| byte.is_ascii_digit()).iter().map(|digit| u32::from(digit - b'0'));
    digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
}

/// A C string ends at its first zero.
pub(super) fn until_zero(mut bytes: &[u8]) -> &[u8] {
    take_while(&mut bytes, |byte| byte != 0)
}

impl Directive<'_> {
    pub(super) fn text(&self) -> String {
        String::from_utf8_lossy(self.written).into_owned()
    }

    /// The directive in backquotes, for a message.
    pub(super) fn quoted(&self) -> String {
        format!("`{}`", self.text().escape_debug())
    }

    pub(super) fn has_star(&self) -> bool {
        self.flags.contains(&b'*') || self.letter == Some(b'*')
    }

    /// Whether C takes it to name a `long double` or wide characters, or an argument by its position.
    pub(super) fn is_exotic(&self) -> bool {
        match self.letter {
            Some(b'c' | b's') => !matches!(self.size, b"" | b"h" | b"hh"),
            Some(b'f' | b'F' | b'e' | b'E' | b'g' | b'G') => matches!(self.size, b"L" | b"ll" | b"q"),
            letter => matches!(letter, Some(b'C' | b'S' | b'm' | b'$' | b'a' | b'A')),
        }
    }

    /// The bytes that `%[` accepts. A `-` between two in rising order stands for all from the one to the other.
    pub(super) fn accepted(&self) -> ByteSet {
        let (members, is_negated) = self.set.strip_prefix(b"^").map_or((self.set, false), |rest| (rest, true));
        let range = |at: usize| match members.get(at.wrapping_sub(1)..at + 2) {
            Some(&[low, b'-', high]) if low <= high => low..=high,
            _ => members[at]..=members[at],
        };
        ByteSet::of(|byte| (0..members.len()).any(|at| range(at).contains(&byte)) != is_negated)
    }

    /// The integer type that the size modifier and the letter name.
    pub(super) fn integer_type(&self) -> Scalar {
        let bits = match self.size {
            b"" => 32,
            b"h" => 16,
            b"hh" => 8,
            _ => 64,
        };
        Scalar::Int { bits, signed: matches!(self.letter, Some(b'd' | b'i' | b'n')) }
    }

    /// The conversions that `printf` has in both dialects.
    pub(super) fn conversion(&self) -> Option<Conversion> {
        Some(match self.letter? {
            b'd' | b'i' | b'u' => Conversion::Decimal,
            b'o' => Conversion::Octal,
            b'x' | b'X' => Conversion::Hex,
            b'c' => Conversion::Char,
            b's' => Conversion::String,
            b'f' | b'F' => Conversion::Fixed,
            b'e' | b'E' => Conversion::Exponent,
            b'g' | b'G' => Conversion::General,
            _ => return None,
        })
    }

    pub(super) fn format(&self, conversion: Conversion) -> Format {
        let has = |flag| self.flags.contains(&flag);
        Format {
            conversion,
            left_align: has(b'-'),
            zero_pad: has(b'0'),
            plus_sign: has(b'+'),
            space_sign: has(b' '),
            alternate: has(b'#'),
            group_digits: has(b','),
            upper_case: self.letter.is_some_and(|letter| letter.is_ascii_uppercase()),
            is_template: false,
            width: self.width,
            precision: self.precision,
        }
    }
}

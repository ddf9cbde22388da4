//! Values to text, as glibc's `printf` and Java's `System.out` write them.

use crate::ops;
use faultline_ir::{Characters, Conversion, Dialect, Format, Printing, Rounding, Scalar, Semantics, UnaryOp};

/// The exact decimal value of any `double` fits in this many digits.
const EXACT_DIGITS: usize = 1100;

/// Writes a value for people to read. A float gets the fewest digits that tell it from its neighbours.
pub fn show(ty: Scalar, bits: u64) -> String {
    match ty {
        Scalar::Bool => (bits != 0).to_string(),
        Scalar::Int { signed: true, .. } | Scalar::Integer => (ty.integer(bits) as i64).to_string(),
        Scalar::Int { signed: false, .. } => bits.to_string(),
        Scalar::Float | Scalar::Double => natural_float(ty, bits),
        Scalar::Pointer => if bits == 0 { "null" } else { "an address" }.to_owned(),
    }
}

/// What one directive prints for a value. It handles every conversion but `%s` of a C string, which needs memory.
pub fn print_number(printing: &Printing, format: &Format, ty: Scalar, bits: u64) -> Vec<u8> {
    let mut text = match format.conversion {
        Conversion::Char if printing.characters == Characters::Bytes => vec![bits as u8],
        Conversion::Char if format.precision == Some(0) => Vec::new(),
        Conversion::Char => char::from_u32(bits as u32).unwrap_or('?').to_string().into_bytes(),
        Conversion::Natural | Conversion::String => {
            show(ty, bits).bytes().take(format.precision.map_or(usize::MAX, |length| length as usize)).collect()
        }
        Conversion::Address if bits == 0 => b"(nil)".to_vec(),
        Conversion::Address => format!("{bits:#x}").into_bytes(),
        Conversion::Decimal | Conversion::Octal | Conversion::Hex => integer(printing, format, ty, bits).into_bytes(),
        Conversion::Fixed | Conversion::Exponent | Conversion::General => {
            floating(printing, format, ty, bits).into_bytes()
        }
    };
    if format.upper_case {
        text.make_ascii_uppercase();
    }
    pad(printing.characters, format, text)
}

#[deprecated(note = "use `print_number`, with the printing from `Program::semantics`")]
pub fn format_number(dialect: Dialect, format: &Format, ty: Scalar, bits: u64) -> Vec<u8> {
    print_number(&Semantics::of(dialect).printing, format, ty, bits)
}

/// What `printf` prints for a format without values, or `None` if it has a directive other than `%%`.
pub(crate) fn without_escapes(template: &[u8]) -> Option<Vec<u8>> {
    let (mut text, mut bytes) = (Vec::new(), template.iter().copied());
    while let Some(byte) = bytes.next() {
        text.push(if byte == b'%' { bytes.next().filter(|&next| next == b'%')? } else { byte });
    }
    Some(text)
}

/// What `%s` prints for the characters of a C string.
pub fn print_text(format: &Format, text: Vec<u8>) -> Vec<u8> {
    pad(Characters::Bytes, format, text)
}

/// Adds spaces until the text is as wide as the format asks.
fn pad(characters: Characters, format: &Format, text: Vec<u8>) -> Vec<u8> {
    let Some(width) = format.width else { return text };
    let length = match characters {
        Characters::Bytes => text.len(),
        Characters::CodePoints => String::from_utf8_lossy(&text).chars().count(),
    };
    let spaces = vec![b' '; (width as usize).saturating_sub(length)];
    if format.left_align { [text, spaces].concat() } else { [spaces, text].concat() }
}

fn sign(format: &Format, negative: bool) -> &'static str {
    match (negative, format.plus_sign, format.space_sign) {
        (true, ..) => "-",
        (_, true, _) => "+",
        (.., true) => " ",
        _ => "",
    }
}

/// Puts the zeros of the `0` flag between a sign and its digits.
fn zero_padded(format: &Format, prefix: &str, digits: &str) -> String {
    let width = format.width.filter(|_| format.zero_pad && !format.left_align).unwrap_or(0) as usize;
    [prefix, &"0".repeat(width.saturating_sub(prefix.len() + digits.len())), digits].concat()
}

fn grouped(format: &Format, digits: &str) -> String {
    let whole = if format.group_digits { digits.find('.').unwrap_or(digits.len()) } else { 0 };
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if (1..whole).contains(&index) && (whole - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

fn integer(printing: &Printing, format: &Format, ty: Scalar, bits: u64) -> String {
    let has_prefix = format.alternate && (bits != 0 || printing.prefixes_zero);
    let number = ty.integer(bits);
    let (prefix, mut digits) = match format.conversion {
        Conversion::Hex => (if has_prefix { "0x" } else { "" }, format!("{bits:x}")),
        Conversion::Octal => ("", format!("{bits:o}")),
        _ => (if ty.is_signed() { sign(format, number < 0) } else { "" }, grouped(format, &number.abs().to_string())),
    };
    if let Some(precision) = format.precision {
        let significant = digits.trim_start_matches('0');
        digits = "0".repeat((precision as usize).saturating_sub(significant.len())) + significant;
    }
    if format.conversion == Conversion::Octal
        && format.alternate
        && (has_prefix && bits == 0 || !digits.starts_with('0'))
    {
        digits.insert(0, '0');
    }
    if format.precision.is_some() { [prefix, &digits].concat() } else { zero_padded(format, prefix, &digits) }
}

fn floating(printing: &Printing, format: &Format, ty: Scalar, bits: u64) -> String {
    let (number, negative) = (ops::to_f64(ty, bits), bits >> (ty.bits() - 1) == 1);
    if number.is_nan() {
        // The interpreter's one NaN is positive, and the one that x86 makes is negative, so the sign is turned round.
        return [if printing.nan_has_sign { sign(format, !negative) } else { "" }, printing.nan].concat();
    }
    if number.is_infinite() {
        return [sign(format, negative), printing.infinity].concat();
    }
    let decimal = Decimal::of(printing.rounding, number.abs());
    let precision = format.precision.unwrap_or(6) as i32;
    let digits = match format.conversion {
        Conversion::Exponent => decimal.scientific(precision, format.alternate),
        Conversion::General => {
            decimal.general(precision.max(1), format.alternate, format.alternate || printing.general_keeps_zeros)
        }
        _ => grouped(format, &decimal.fixed(precision, format.alternate)),
    };
    zero_padded(format, sign(format, negative), &digits)
}

/// Writes a float as Java's `Double.toString` and `Float.toString` do.
fn natural_float(ty: Scalar, bits: u64) -> String {
    let number = ops::to_f64(ty, bits);
    let is_plain = number == 0.0 || (1e-3..1e7).contains(&number.abs());
    let text = match (ty == Scalar::Float, is_plain) {
        _ if number.is_nan() => return "NaN".to_owned(),
        _ if number.is_infinite() => return if number < 0.0 { "-Infinity" } else { "Infinity" }.to_owned(),
        // Java writes at least two digits. The very smallest floats are so far apart that their second digit is not 0,
        // although one digit would identify them.
        (_, false) if ops::unary(UnaryOp::Abs, ty, bits).bits < 10 => format!("{number:.1E}"),
        (true, true) => format!("{}", number as f32),
        (true, false) => format!("{:E}", number as f32),
        (false, true) => format!("{number}"),
        (false, false) => format!("{number:E}"),
    };
    let (mantissa, exponent) = text.split_at(text.find('E').unwrap_or(text.len()));
    // Of two shortest forms that are equally near, Java takes the even one.
    let places = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let nearest = if is_plain { format!("{number:.places$}") } else { format!("{number:.places$E}") };
    let reads_back = match ty {
        Scalar::Float => nearest.parse() == Ok(number as f32),
        _ => nearest.parse() == Ok(number),
    };
    let is_tie = reads_back && places > 0 && nearest.len() == text.len() && nearest.ends_with(exponent);
    let mantissa = if is_tie { &nearest[..mantissa.len()] } else { mantissa };
    [mantissa, if mantissa.contains('.') { "" } else { ".0" }, exponent].concat()
}

/// The number `d.ddd × 10^exponent`, with the rule by which it is to be rounded.
#[derive(Clone)]
struct Decimal {
    rounding: Rounding,
    digits: Vec<u8>,
    exponent: i32,
}

impl Decimal {
    fn of(rounding: Rounding, number: f64) -> Self {
        let text = match rounding {
            Rounding::ExactHalfToEven => format!("{number:.EXACT_DIGITS$e}"),
            Rounding::ShortestHalfUp => format!("{number:e}"),
        };
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let digits = mantissa.trim_end_matches('0').bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0');
        Self { rounding, digits: digits.collect(), exponent: exponent.parse().unwrap_or(0) }
    }

    fn digit(&self, index: i32) -> u8 {
        usize::try_from(index).ok().and_then(|index| self.digits.get(index)).copied().unwrap_or(0)
    }

    fn rounded(&self, significant: i32) -> Self {
        let is_tie = self.digit(significant) == 5 && self.digits.len() as i32 == significant + 1;
        let stays_even =
            self.rounding == Rounding::ExactHalfToEven && is_tie && self.digit(significant - 1).is_multiple_of(2);
        let mut rounded = self.clone();
        rounded.digits.truncate(significant.max(0) as usize);
        if self.digit(significant) >= 5 && !stays_even {
            while rounded.digits.pop_if(|digit| *digit == 9).is_some() {}
            match rounded.digits.last_mut() {
                Some(last) => *last += 1,
                None => (rounded.digits, rounded.exponent) = (vec![1], self.exponent + 1),
            }
        }
        rounded
    }

    /// Writes the digits, with the decimal point after the one whose index is `units`.
    fn written(&self, units: i32, decimals: i32, always_point: bool) -> String {
        let run =
            |from: i32, to: i32| (from..=to).map(|index| char::from(b'0' + self.digit(index))).collect::<String>();
        let point = if decimals > 0 || always_point { "." } else { "" };
        [&run(units.min(0), units), point, &run(units + 1, units + decimals)].concat()
    }

    fn fixed(&self, decimals: i32, always_point: bool) -> String {
        let rounded = self.rounded(self.exponent + 1 + decimals);
        rounded.written(rounded.exponent, decimals, always_point)
    }

    fn scientific(&self, decimals: i32, always_point: bool) -> String {
        let rounded = self.rounded(decimals + 1);
        format!("{}e{:+03}", rounded.written(0, decimals, always_point), rounded.exponent)
    }

    fn general(&self, significant: i32, always_point: bool, keeps_zeros: bool) -> String {
        let rounded = self.rounded(significant);
        let needed = rounded.digits.iter().rposition(|&digit| digit != 0).map_or(1, |last| last as i32 + 1);
        let shown = if keeps_zeros { significant } else { needed };
        if (-4..significant).contains(&rounded.exponent) {
            rounded.fixed((shown - 1 - rounded.exponent).max(0), always_point)
        } else {
            rounded.scientific(shown - 1, always_point)
        }
    }
}

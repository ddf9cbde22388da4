//! The text of standard input to values, as glibc's `scanf` and Java's `Scanner` read it.

use crate::ops;
use faultline_ir::{Scalar, ScanKind};

/// A position in the text of standard input.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub text: &'a [u8],
    pub position: usize,
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

impl<'a> Scanner<'a> {
    pub fn is_at_end(&self) -> bool {
        self.position >= self.text.len()
    }

    pub fn skip_space(&mut self) {
        self.take_while(is_space);
    }

    pub fn accept(&mut self, wanted: u8) -> bool {
        self.take_if(|byte| byte == wanted).is_some()
    }

    /// The cells that one directive stores, or `None` if the input does not match it.
    pub fn read(&mut self, kind: ScanKind, width: Option<u32>, ty: Scalar) -> Option<Vec<u64>> {
        let one = |bits: u64| vec![ty.truncate(bits)];
        let widened = |bytes: &[u8]| bytes.iter().copied().map(u64::from).collect::<Vec<_>>();
        match kind {
            ScanKind::Integer { radix } => self.field(width, |field| field.integer(radix, ty)).map(one),
            ScanKind::Floating => self.field(width, |field| field.floating(ty)).map(one),
            ScanKind::Word => self.field(width, |field| field.word().map(|word| [widened(word), vec![0]].concat())),
            ScanKind::Char => {
                let bytes: Vec<_> = (0..width.unwrap_or(1)).map_while(|_| self.take_if(|_| true)).collect();
                (!bytes.is_empty()).then(|| widened(&bytes))
            }
            ScanKind::Set(set) => {
                let bytes = (0..width.unwrap_or(u32::MAX)).map_while(|_| self.take_if(|byte| set.contains(byte)));
                Some(bytes.map(u64::from).chain([0]).collect::<Vec<_>>()).filter(|cells| cells.len() > 1)
            }
            ScanKind::Count => Some(one(self.position as u64)),
            // Only the machine knows what earlier reads have seen.
            ScanKind::HasMetEnd => None,
            ScanKind::Byte => Some(one(self.take_if(|_| true).map_or(u64::MAX, u64::from))),
            ScanKind::Token => self.token(ty).map(one),
            ScanKind::HasToken => Some(vec![self.clone().token(ty).is_some().into()]),
            ScanKind::HasAnyToken => Some(vec![self.clone().field(None, Self::word).is_some().into()]),
        }
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = self.text.get(self.position).copied().filter(|&byte| wanted(byte))?;
        self.position += 1;
        Some(byte)
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.position;
        while self.take_if(&wanted).is_some() {}
        &self.text[start..self.position]
    }

    /// Skips white space, then reads from at most `width` bytes.
    fn field<T>(&mut self, width: Option<u32>, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.skip_space();
        let end = width.map_or(usize::MAX, |width| self.position.saturating_add(width as usize)).min(self.text.len());
        let mut field = Scanner { text: &self.text[..end], position: self.position };
        let value = read(&mut field);
        self.position = field.position;
        value
    }

    fn word(&mut self) -> Option<&'a [u8]> {
        Some(self.take_while(|byte| !is_space(byte))).filter(|word| !word.is_empty())
    }

    fn is_negative(&mut self) -> bool {
        self.take_if(|byte| byte == b'+' || byte == b'-') == Some(b'-')
    }

    /// Reads an integer. One that is too large saturates at 64 bits, as with `strtol` and `strtoul`. The caller then
    /// keeps the bits that fit its type.
    fn integer(&mut self, mut radix: u32, ty: Scalar) -> Option<u64> {
        let negative = self.is_negative();
        let zero = self.accept(b'0');
        if zero && matches!(radix, 0 | 16) && self.take_if(|byte| byte | 0x20 == b'x').is_some() {
            radix = 16;
        } else if radix == 0 {
            radix = if zero { 8 } else { 10 };
        }
        let digits = self.take_while(|byte| char::from(byte).is_digit(radix));
        if digits.is_empty() && !zero {
            return None;
        }
        let digits = digits.iter().filter_map(|&byte| char::from(byte).to_digit(radix));
        let size = digits.fold(0i128, |size, digit| (size * i128::from(radix) + i128::from(digit)).min(1 << 65));
        let number = if negative { -size } else { size };
        Some(match ty.is_signed() {
            true => number.clamp(i64::MIN.into(), i64::MAX.into()) as u64,
            false if size > u64::MAX.into() => u64::MAX,
            false => number as u64,
        })
    }

    fn floating(&mut self, ty: Scalar) -> Option<u64> {
        let start = self.position;
        let negative = self.is_negative();
        let rest = &self.text[self.position..];
        let begins =
            |name: &&str| rest.get(..name.len()).is_some_and(|text| text.eq_ignore_ascii_case(name.as_bytes()));
        if let Some(name) = ["infinity", "inf", "nan"].into_iter().find(begins) {
            self.position += name.len();
            return parse_float(&self.text[start..self.position], ty);
        }
        if begins(&"0x") {
            self.position += 2;
            return self.hexadecimal(ty).map(|size| ops::from_f64(ty, if negative { -size } else { size }));
        }
        let is_digit = |byte: u8| byte.is_ascii_digit();
        let digits =
            self.take_while(is_digit).len() + if self.accept(b'.') { self.take_while(is_digit).len() } else { 0 };
        let mut end = self.position;
        if digits > 0 && self.take_if(|byte| byte | 0x20 == b'e').is_some() {
            self.is_negative();
            if !self.take_while(is_digit).is_empty() {
                end = self.position;
            }
        }
        parse_float(&self.text[start..end], ty)
    }

    /// Reads what follows the `0x` of a number such as `0x1.8p3`.
    fn hexadecimal(&mut self, ty: Scalar) -> Option<f64> {
        let is_digit = |byte: u8| byte.is_ascii_hexdigit();
        let whole = self.take_while(is_digit);
        let fraction = if self.accept(b'.') { self.take_while(is_digit) } else { &[] };
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let (mut mantissa, mut exponent) = (0u64, -4 * fraction.len() as i64);
        for digit in whole.iter().chain(fraction).filter_map(|&byte| char::from(byte).to_digit(16)) {
            if mantissa >> 60 == 0 {
                mantissa = mantissa << 4 | u64::from(digit);
            } else {
                // A digit that does not fit can still break a tie in rounding.
                (mantissa, exponent) = (mantissa | u64::from(digit != 0), exponent + 4);
            }
        }
        if self.take_if(|byte| byte | 0x20 == b'p').is_some() {
            exponent = exponent.saturating_add(self.integer(10, Scalar::LONG).unwrap_or(0) as i64);
        }
        let mantissa = if ty == Scalar::Float { (mantissa as f32).into() } else { mantissa as f64 };
        // The power of two is applied in two halves, since as a whole it may be too large or too small for a `double`.
        let exponent = exponent.clamp(-2000, 2000) as i32;
        Some(mantissa * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2))
    }

    /// Reads the next word, as Java's `Scanner` does. All of it must be one value of the type.
    fn token(&mut self, ty: Scalar) -> Option<u64> {
        let word = self.field(None, Self::word)?;
        let text = without_grouping(std::str::from_utf8(word).ok()?)?;
        let unsigned = text.trim_start_matches(['+', '-']);
        match ty {
            Scalar::Bool => text.to_ascii_lowercase().parse::<bool>().ok().map(u64::from),
            _ if unsigned.starts_with(char::is_alphabetic) && !matches!(unsigned, "NaN" | "Infinity") => None,
            Scalar::Float | Scalar::Double if unsigned.contains(['p', 'P']) => {
                let mut number = Scanner { text: word, position: 0 };
                number.floating(ty).filter(|_| number.is_at_end() && word.last().is_some_and(u8::is_ascii_digit))
            }
            Scalar::Float | Scalar::Double => parse_float(text.as_bytes(), ty),
            _ => text
                .parse::<i128>()
                .ok()
                .filter(|&number| ty.integer(ty.truncate(number as u64)) == number)
                .map(|n| n as u64),
        }
    }
}

/// Removes the commas between groups of digits, or returns `None` if they are misplaced. `Scanner` reads `1,234` as a
/// number, but not `1,5`.
fn without_grouping(word: &str) -> Option<String> {
    let (whole, rest) = word.split_at(word.find(['.', 'e', 'E']).unwrap_or(word.len()));
    let Some((first, groups)) = whole.split_once(',') else { return Some(word.to_owned()) };
    let first = first.trim_start_matches(['+', '-']);
    let is_grouped = (1..=3).contains(&first.len()) && !first.starts_with('0');
    (is_grouped && groups.split(',').all(|group| group.len() == 3)).then(|| whole.replace(',', "") + rest)
}

fn parse_float(bytes: &[u8], ty: Scalar) -> Option<u64> {
    let text = std::str::from_utf8(bytes).ok()?;
    let number = if ty == Scalar::Float { text.parse::<f32>().ok()?.into() } else { text.parse::<f64>().ok()? };
    Some(ops::from_f64(ty, number))
}

//! Numbers, characters and strings, with the type that each dialect gives them.

use std::iter::Peekable;
use std::str::Chars;

use super::{Parsed, Parser};
use crate::ast::{Expr, ExprKind};
use crate::lexer::BLOCK_QUOTE;
use crate::token::Kind;
use crate::{Diagnostic, Dialect};

/// A literal's value, or what is wrong with it.
type Decoded<T> = Result<T, String>;

impl Parser<'_> {
    pub(super) fn literal(&mut self) -> Parsed<Box<Expr>> {
        let is_negated = self.at > 0 && self.previous().is("-");
        let token = self.bump();
        if token.kind == Kind::Number && self.is_c() && token.text.matches(['l', 'L']).count() == 1 {
            self.unit.long_literal.get_or_insert(token.span);
        }
        let decoded = match token.kind {
            Kind::Number => number(&token.text, self.dialect, is_negated, self.in_contract()),
            Kind::Char => character(&token.text, self.dialect),
            _ => self.string(&token.text),
        };
        let kind = decoded.unwrap_or_else(|message| {
            self.report(Diagnostic::error(token.span, message));
            ExprKind::Error
        });
        Ok(self.node(token.span, kind))
    }

    fn string(&mut self, first: &str) -> Decoded<ExprKind> {
        let block = first.strip_prefix(BLOCK_QUOTE).and_then(|rest| rest.strip_suffix(BLOCK_QUOTE)).map(as_one_string);
        let mut units = unescape(block.as_deref().unwrap_or(first), self.dialect)?;
        if self.is_java() {
            return Ok(ExprKind::String(String::from_utf16_lossy(&units).into_bytes()));
        }
        // C joins strings that stand side by side.
        while self.peek().kind == Kind::String {
            units.extend(unescape(&self.peek().text, self.dialect)?);
            self.bump();
        }
        Ok(ExprKind::String(units.into_iter().map(|unit| unit as u8).collect()))
    }
}

/// What stands between the quotes of a text block, as an ordinary literal: without its margin (JLS 3.10.6).
fn as_one_string(block: &str) -> String {
    let block = block.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = block.split('\n').skip(1).collect();
    let counted = lines.iter().filter(|line| !line.trim().is_empty()).chain(lines.last());
    let margin = counted.map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
    let lines: Vec<_> = lines.iter().map(|line| line.get(margin..).unwrap_or_default().trim_end()).collect();
    format!("\"{}\"", lines.join("\n"))
}

fn number(text: &str, dialect: Dialect, is_negated: bool, in_contract: bool) -> Decoded<ExprKind> {
    let mut plain = text.to_ascii_lowercase();
    plain.retain(|c| c != '_' || dialect == Dialect::C);
    let shown: String = text.chars().take(40).collect();
    let malformed = || format!("`{shown}` is not a number, and a name cannot begin with a digit.");
    if plain.contains(if plain.starts_with("0x") { ['.', 'p'] } else { ['.', 'e'] })
        || (dialect == Dialect::Java && !plain.starts_with("0x") && plain.ends_with(['f', 'd']))
    {
        if dialect == Dialect::C && plain.ends_with('l') {
            return Err("`long double` values are not supported. Leave out the `L` for a `double`.".into());
        }
        return real(&plain, dialect).ok_or_else(malformed);
    }
    let body = plain.trim_end_matches(['u', 'l']);
    let (radix, digits) = match body.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        Some(_) if body.starts_with('0') => (8, body),
        _ => (10, body),
    };
    if radix == 8 && digits.contains(['8', '9']) {
        return Err(format!("`{shown}` begins with 0, which makes it octal, and octal has no digit 8 or 9."));
    }
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return Err(malformed());
    }
    let too_large = || format!("`{shown}` is too large for a `long`.");
    let value = u64::from_str_radix(digits, radix).map_err(|_| too_large())?;
    let types: &[(u8, bool)] = match (dialect, &plain[body.len()..], radix) {
        (Dialect::Java, "", _) if !in_contract => &[(32, true)],
        (Dialect::Java, "", _) => &[(32, true), (64, true)],
        (Dialect::Java, "l", _) => &[(64, true)],
        (Dialect::C, "", 10) => &[(32, true), (64, true), (64, false)],
        (Dialect::C, "", _) => &[(32, true), (32, false), (64, true), (64, false)],
        (Dialect::C, "u", _) => &[(32, false), (64, false)],
        (Dialect::C, "l" | "ll", _) => &[(64, true), (64, false)],
        (Dialect::C, "ul" | "lu" | "ull" | "llu", _) => &[(64, false)],
        _ => return Err(malformed()),
    };
    let fits = |&&(bits, signed): &&(u8, bool)| {
        let uses_all_bits = !signed || (dialect == Dialect::Java && radix != 10);
        let is_least_value = dialect == Dialect::Java && is_negated && value == 1 << (bits - 1);
        value <= u64::MAX >> (64 - bits + u8::from(!uses_all_bits)) || is_least_value
    };
    match types.iter().find(fits) {
        Some(&(bits, signed)) => Ok(ExprKind::Int { value, bits, signed }),
        None if types == [(32, true)] => {
            Err(format!("`{shown}` is too large for an `int`. For a `long`, write `{shown}L`."))
        }
        None => Err(too_large()),
    }
}

fn real(text: &str, dialect: Dialect) -> Option<ExprKind> {
    let is_hex = text.starts_with("0x");
    Some(match text.strip_suffix('f') {
        Some(digits) if is_hex => ExprKind::Float(hexf_parse::parse_hexf32(digits, false).ok()?),
        Some(digits) => ExprKind::Float(digits.parse().ok()?),
        None => {
            let digits = text.strip_suffix('d').filter(|_| dialect == Dialect::Java).unwrap_or(text);
            ExprKind::Double(if is_hex {
                hexf_parse::parse_hexf64(digits, false).ok()?
            } else {
                digits.parse().ok()?
            })
        }
    })
}

fn character(text: &str, dialect: Dialect) -> Decoded<ExprKind> {
    match unescape(text, dialect)?[..] {
        [unit] if dialect == Dialect::C => Ok(ExprKind::Char((unit as i8).into())),
        [unit] => Ok(ExprKind::Char(unit.into())),
        [] => Err("There is no character between these quotes.".into()),
        _ if text.chars().count() == 3 => Err(format!("{text} does not fit in one `char`.")),
        _ => Err("Single quotes hold one character. A string needs double quotes.".into()),
    }
}

/// What stands between the quotes: UTF-16 units in Java, bytes in C.
fn unescape(quoted: &str, dialect: Dialect) -> Decoded<Vec<u16>> {
    let mut units = Vec::new();
    let push = |units: &mut Vec<u16>, c: char| match dialect {
        Dialect::Java => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
        Dialect::C => units.extend(c.encode_utf8(&mut [0; 4]).bytes().map(u16::from)),
    };
    let mut chars = quoted[1..quoted.len() - 1].chars().peekable();
    while let Some(c) = chars.next() {
        if c != '\\' {
            push(&mut units, c);
            continue;
        }
        let longest_octal = if dialect == Dialect::Java && chars.peek() > Some(&'3') { 2 } else { 3 };
        if let Some(octal) = digits(&mut chars, 8, longest_octal) {
            units.push(octal as u16);
            continue;
        }
        let escape = chars.next().unwrap_or('\\');
        let unknown =
            || format!("`\\{}` is not an escape. For a backslash itself, write `\\\\`.", escape.escape_debug());
        match (escape, dialect) {
            ('n', _) => units.push(10),
            ('t', _) => units.push(9),
            ('r', _) => units.push(13),
            ('b', _) => units.push(8),
            ('f', _) => units.push(12),
            ('\\' | '\'' | '"', _) => push(&mut units, escape),
            ('\n', Dialect::Java) => {}
            ('s', Dialect::Java) => units.push(32),
            ('u', Dialect::Java) => units.push(digits(&mut chars, 16, 4).ok_or_else(unknown)? as u16),
            (_, Dialect::Java) => return Err(unknown()),
            ('a', _) => units.push(7),
            ('v', _) => units.push(11),
            ('e', _) => units.push(27),
            ('x', _) => units.push(digits(&mut chars, 16, 8).ok_or_else(unknown)? as u16),
            ('u', _) => push(&mut units, digits(&mut chars, 16, 4).and_then(char::from_u32).ok_or_else(unknown)?),
            ('\r' | '\n', _) => _ = chars.next_if(|&next| escape == '\r' && next == '\n'),
            // gcc reads an unknown escape as the character itself.
            _ => push(&mut units, escape),
        }
    }
    Ok(units)
}

fn digits(chars: &mut Peekable<Chars>, radix: u32, most: usize) -> Option<u32> {
    let next = || chars.next_if(|c| c.is_digit(radix))?.to_digit(radix);
    std::iter::from_fn(next).take(most).reduce(|value, digit| value * radix + digit)
}

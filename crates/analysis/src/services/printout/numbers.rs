//! From expected text back to the values that would print it.

use faultline_encode::ops;
use faultline_exec::{self as exec, print_number};
use faultline_ir::{CompareOp, Conversion, Format, Printing, Scalar};
use faultline_solver::{Term, Terms};

const LONGEST_NUMBER: usize = 64;

/// The ways in which a format could have written the start of `text`. Each is a length, with a value that prints as
/// that much of it.
pub(crate) fn readings(
    printing: &Printing,
    format: &Format,
    ty: Scalar,
    text: &[u8],
) -> impl Iterator<Item = (usize, u64)> {
    (1..=text.len().min(LONGEST_NUMBER)).filter_map(move |length| {
        let bits = read(&text[..length], ty, format)?;
        (print_number(printing, format, ty, bits) == text[..length]).then_some((length, bits))
    })
}

fn read(text: &[u8], ty: Scalar, format: &Format) -> Option<u64> {
    let text = std::str::from_utf8(text).ok()?;
    let radix = match format.conversion {
        Conversion::Char => return text.trim_matches(' ').chars().next().or(Some(' ')).map(u64::from),
        Conversion::Hex => 16,
        Conversion::Octal => 8,
        _ => 10,
    };
    let digits = text.trim_matches(' ').trim_start_matches("0x").replace(',', "");
    match ty {
        Scalar::Bool => digits.parse::<bool>().ok().map(u64::from),
        Scalar::Float | Scalar::Double => digits.parse().ok().map(|number| exec::ops::from_f64(ty, number)),
        _ => i128::from_str_radix(&digits, radix).ok().map(|number| ty.truncate(number as u64)),
    }
}

/// The condition that `term` prints as `bits` does. Many floats print alike. They form a range of bit patterns, whose
/// ends are found by bisection.
pub(crate) fn prints_as(
    terms: &mut Terms,
    printing: &Printing,
    format: &Format,
    ty: Scalar,
    term: Term,
    bits: u64,
) -> Term {
    if !ty.is_floating() || !exec::ops::to_f64(ty, bits).is_finite() {
        return ops::is_expected(terms, ty, term, bits);
    }
    let text = print_number(printing, format, ty, bits);
    let last_alike = |mut unlike: u64| {
        let mut alike = bits;
        while alike.abs_diff(unlike) > 1 {
            let middle = alike.midpoint(unlike);
            if print_number(printing, format, ty, middle) == text {
                alike = middle;
            } else {
                unlike = middle;
            }
        }
        alike
    };
    let sign = bits & 1 << (ty.bits() - 1);
    let zero_is_alike = print_number(printing, format, ty, sign) == text;
    let ends = [
        if zero_is_alike { sign } else { last_alike(sign) },
        last_alike(sign | exec::ops::from_f64(ty, f64::INFINITY)),
    ];
    let pattern = Scalar::Int { bits: ty.bits() as u8, signed: false };
    let [least, greatest] = ends.map(|end| ops::constant(terms, pattern, end));
    let above = ops::compare(terms, CompareOp::GreaterOrEqual, pattern, term, least);
    let below = ops::compare(terms, CompareOp::LessOrEqual, pattern, term, greatest);
    terms.and(above, below)
}

//! Expected output as a goal: each printed number must be the one that stands in its place in the expected text.

use faultline_encode::ops;
use faultline_encode::path::{Encoding, Goal, Printed};
use faultline_exec::{self as exec, Fault, Machine, Outcome, format_number};
use faultline_ir::{CompareOp, Conversion, Dialect, Format, Scalar, SiteId};
use faultline_solver::{System, Term, Terms};

const LONGEST_NUMBER: usize = 64;

/// Adds the goal, if the path has one. Returns the print that no values can mend, if there is one.
pub(super) fn add_goal(encoding: &mut Encoding, ended: &Machine, goal: Goal) -> Option<SiteId> {
    let mut rest = ended.case().expected.stdout.as_deref()?;
    let is_wrong =
        ended.outcome().and_then(Outcome::failure).is_some_and(|failure| failure.fault == Fault::WrongOutput);
    if goal == Goal::Deviations || (goal == Goal::Check && !is_wrong) {
        return None;
    }
    let Encoding { terms, system: System { hard, .. }, printed, output_demands, .. } = encoding;
    hard.append(output_demands);
    for (index, piece) in printed.iter().enumerate() {
        let literal = printed.get(index + 1).filter(|next| next.number.is_none());
        let follows = literal.map_or(&[][..], |next| &ended.output()[next.bytes.clone()]);
        let Some((length, demand)) = align(terms, ended, piece, rest, follows) else {
            hard.push(terms.boolean(false));
            return Some(piece.at.site);
        };
        hard.extend(demand);
        rest = &rest[length..];
    }
    if !rest.is_empty() {
        hard.push(terms.boolean(false));
    }
    None
}

/// How much of the expected text a piece stands for, and what its value must be to print that.
fn align(
    terms: &mut Terms,
    ended: &Machine,
    piece: &Printed,
    expected: &[u8],
    follows: &[u8],
) -> Option<(usize, Option<Term>)> {
    let Some((term, ty, format)) = piece.number else {
        return expected.starts_with(&ended.output()[piece.bytes.clone()]).then_some((piece.bytes.len(), None));
    };
    let dialect = ended.program.dialect;
    let readings = (1..=expected.len().min(LONGEST_NUMBER)).filter_map(|length| {
        let bits = read(&expected[..length], ty, &format)?;
        (format_number(dialect, &format, ty, bits) == expected[..length]).then_some((length, bits))
    });
    // The literal text that follows tells where the number ends. Among numbers in a row, the length on the run does.
    let fit = |&(length, _): &(usize, u64)| {
        (
            !follows.is_empty() && expected[length..].starts_with(follows),
            follows.is_empty() && length == expected.len(),
            length == piece.bytes.len() && follows.is_empty(),
            length,
        )
    };
    let (length, bits) = readings.max_by_key(fit)?;
    Some((length, Some(prints_as(terms, dialect, &format, ty, term, bits))))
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

/// Many floats print alike. They are a range of bit patterns, whose ends are found by bisection.
fn prints_as(terms: &mut Terms, dialect: Dialect, format: &Format, ty: Scalar, term: Term, bits: u64) -> Term {
    if !ty.is_floating() || !exec::ops::to_f64(ty, bits).is_finite() {
        return ops::is_expected(terms, ty, term, bits);
    }
    let text = format_number(dialect, format, ty, bits);
    let last_alike = |mut unlike: u64| {
        let mut alike = bits;
        while alike.abs_diff(unlike) > 1 {
            let middle = alike.midpoint(unlike);
            *if format_number(dialect, format, ty, middle) == text { &mut alike } else { &mut unlike } = middle;
        }
        alike
    };
    let sign = bits & 1 << (ty.bits() - 1);
    let zero_is_alike = format_number(dialect, format, ty, sign) == text;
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

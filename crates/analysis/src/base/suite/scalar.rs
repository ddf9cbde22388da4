//! Numbers and truth values, as Java, C, JSON and spreadsheets spell them.

use faultline_api::Value;

/// JSON's numbers are exact up to here. Larger integers travel as strings.
const LARGEST_EXACT: u128 = 1 << 53;

pub(super) fn scalar(word: &str) -> Option<Value> {
    let word = word.replace(['−', '–'], "-").to_ascii_lowercase();
    let (is_negative, magnitude) = match word.strip_prefix('-') {
        Some(magnitude) => (true, magnitude),
        None => (false, word.strip_prefix('+').unwrap_or(&word)),
    };
    Some(match (&*word, magnitude) {
        ("true" | "false", _) => Value::Bool(word == "true"),
        ("null", _) => Value::Null,
        ("int_max" | "integer.max_value", _) => integer(i32::MAX.into()),
        ("int_min" | "integer.min_value", _) => integer(i32::MIN.into()),
        ("long_max" | "long.max_value", _) => integer(i64::MAX.into()),
        ("long_min" | "long.min_value", _) => integer(i64::MIN.into()),
        (_, "nan") => "NaN".into(),
        (_, "inf" | "infinity" | "∞") => if is_negative { "-Infinity" } else { "Infinity" }.into(),
        _ if !magnitude.starts_with(|c: char| c.is_ascii_digit() || c == '.') => return None,
        // A leading zero is refused. `010` means ten to some people and eight to others, and the `000` in `[1,000]` is
        // probably part of one number.
        _ if magnitude.starts_with('0') && magnitude[1..].starts_with(|c: char| c.is_ascii_digit()) => return None,
        _ => match whole(magnitude) {
            Some(value) => integer(if is_negative { -value } else { value }),
            None => {
                let value: f64 = word.strip_suffix(['f', 'd']).unwrap_or(&word).parse().ok()?;
                value.is_finite().then_some(value)?.into()
            }
        },
    })
}

fn whole(magnitude: &str) -> Option<i128> {
    let digits = magnitude.trim_end_matches(['l', 'u']).replace('_', "");
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x", rest)) => (16, rest),
        Some(("0b", rest)) => (2, rest),
        _ => (10, &*digits),
    };
    i128::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with(['+', '-']))
}

fn integer(value: i128) -> Value {
    if value.unsigned_abs() <= LARGEST_EXACT { (value as i64).into() } else { value.to_string().into() }
}

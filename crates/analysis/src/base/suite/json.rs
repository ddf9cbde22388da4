//! Tests as a JSON list.

use faultline_api::{Expect, Input, Test, Value};
use faultline_syntax::{LineIndex, Span};

use super::{MAX_TESTS, Mistake, quote, typed};

const SHAPE: &str =
    r#"A test is {"name": "t1", "input": {"x": 1}, "expect": {"result": 2}}, or has "stdin" and expects "stdout"."#;

pub(super) fn tests(text: &str) -> Result<Vec<Test>, Mistake> {
    let mut whole: Value = serde_json::from_str(text).map_err(|error| malformed(text, &error))?;
    let list = match whole.get_mut("tests").map(Value::take).unwrap_or(whole) {
        Value::Array(list) => list,
        one => vec![one],
    };
    if list.len() > MAX_TESTS {
        return Err(Mistake::too_many_tests());
    }
    let numbered = |place: usize, what| Mistake::new(format!("Test {}: {what}", place + 1)).with_help(SHAPE);
    list.into_iter().enumerate().map(|(place, value)| test(value).map_err(|what| numbered(place, what))).collect()
}

fn malformed(text: &str, error: &serde_json::Error) -> Mistake {
    let line = LineIndex::new(text).line_span(error.line() as u32).unwrap_or_default();
    let start = text.floor_char_boundary(line.start as usize + error.column().saturating_sub(1));
    let mistake = Mistake::new(format!("The tests are not valid JSON: {error}."));
    let mistake = mistake.at(Span::from(start..text.ceil_char_boundary(start + 1)));
    match text[start..].chars().next() {
        Some('“' | '”' | '‘' | '’' | '\'') => {
            mistake.with_help("JSON needs straight double quotes, and not curly or single ones.")
        }
        Some('\u{A0}') => mistake.with_help("This is a no-break space. Type a plain space in its place."),
        Some('N' | 'I') => mistake.with_help(r#"Write NaN and infinity as strings: "NaN", "Infinity"."#),
        _ => mistake,
    }
}

fn test(value: Value) -> Result<Test, String> {
    let Value::Object(fields) = value else { return Err(format!("{} is not an object.", quote(&value.to_string()))) };
    let (mut test, mut unknown) = (Test::default(), None);
    for (key, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
        match &*key.to_lowercase() {
            "name" => test.name = text(&key, value)?,
            "input" => test.input = input(value)?,
            "stdin" => test.stdin = Some(text(&key, value)?),
            "expect" | "expected" => test.expect = expect(value)?,
            "description" | "comment" | "note" | "notes" | "remarks" => {}
            _ => unknown = unknown.or(Some(key)),
        }
    }
    // If the test has both an input and an expectation, an unknown field is taken for a note. Otherwise the field is
    // refused, since it may be a misspelling of the missing one.
    let is_whole = !test.expect.is_empty() && (!test.input.0.is_empty() || test.stdin.is_some());
    match unknown.filter(|_| !is_whole) {
        Some(key) => Err(format!("{} is not a field of a test.", quote(&key))),
        None => Ok(test),
    }
}

fn input(value: Value) -> Result<Input, String> {
    match value {
        Value::Object(values) => Ok(Input(values.into_iter().collect())),
        Value::String(text) => typed::input(&text).map_err(|mistake| mistake.message),
        other => Err(format!("the input {} does not name its values.", quote(&other.to_string()))),
    }
}

/// Reads what a test expects. A value that is not an object is taken as the expected result.
fn expect(value: Value) -> Result<Expect, String> {
    let Value::Object(fields) = value else { return Ok(Expect { result: Some(value), stdout: None }) };
    let mut expect = Expect::default();
    for (key, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
        match &*key.to_lowercase() {
            "result" => expect.result = Some(value),
            "stdout" => expect.stdout = Some(text(&key, value)?),
            _ => return Err(format!("it can expect `result` or `stdout`, but not {}.", quote(&key))),
        }
    }
    Ok(expect)
}

fn text(key: &str, value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Number(number) => Ok(number.to_string()),
        other => Err(format!("{} must be a string, but is {}.", quote(key), quote(&other.to_string()))),
    }
}

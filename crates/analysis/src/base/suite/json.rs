//! Tests as a JSON list.

use faultline_api::{Column, Comparison, Expect, Input, Signature, Test, Value, after, typed_text};
use faultline_syntax::{LineIndex, Span};

use super::{MAX_TESTS, Mistake, quote, typed};

const SHAPE: &str =
    r#"A test is {"name": "t1", "input": {"x": 1}, "expect": {"result": 2}}, or has "stdin" and expects "stdout"."#;

pub(super) fn tests(text: &str, entry: &Signature) -> Result<Vec<Test>, Mistake> {
    let mut whole: Value = serde_json::from_str(text).map_err(|error| malformed(text, &error))?;
    let list = match whole.get_mut("tests").map(Value::take).unwrap_or(whole) {
        Value::Array(list) => list,
        one => vec![one],
    };
    if list.len() > MAX_TESTS {
        return Err(Mistake::too_many_tests());
    }
    let numbered = |place: usize, what| Mistake::new(format!("Test {}: {what}", place + 1)).with_help(SHAPE);
    list.into_iter()
        .enumerate()
        .map(|(place, value)| test(value, entry).map_err(|what| numbered(place, what)))
        .collect()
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

fn test(value: Value, entry: &Signature) -> Result<Test, String> {
    let Value::Object(fields) = value else { return Err(format!("{} is not an object.", quote(&value.to_string()))) };
    let (mut test, mut unknown, mut output) = (Test::default(), None, None);
    for (key, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
        match &*key.to_lowercase() {
            "name" => test.name = text(&key, value)?,
            "input" if is_stdin(&value, entry) => test.stdin = Some(text(&key, value)?),
            "input" => test.input = input(value, entry)?,
            "stdin" => test.stdin = Some(text(&key, value)?),
            "expect" | "expected" => expect(&mut test.expect, value, entry)?,
            "output" | "expected output" | "expected_output" => output = Some((Column::named(&key, entry), value)),
            "description" | "comment" | "note" | "notes" | "remarks" => {}
            _ => unknown = unknown.or(Some(key)),
        }
    }
    // Beside `expect`, this field is only a note.
    if let Some((column, value)) = output.filter(|_| test.expect.is_empty()) {
        demand(&mut test.expect, column, value)?;
    }
    // If the test has both an input and an expectation, an unknown field is taken for a note. Otherwise the field is
    // refused, since it may be a misspelling of the missing one.
    let is_whole = !test.expect.is_empty() && (!test.input.0.is_empty() || test.stdin.is_some());
    match unknown.filter(|_| !is_whole) {
        Some(key) => Err(format!("{} is not a field of a test.", quote(&key))),
        None => Ok(test),
    }
}

/// Whether a test's `input` is the text that the program reads. Text such as `n = 3` names a value instead.
fn is_stdin(input: &Value, entry: &Signature) -> bool {
    let is_plain = input.is_number() || input.as_str().is_some_and(|text| typed::input(text).is_err());
    entry.input_columns() == [Column::Stdin] && is_plain
}

/// Names get the letter case of the parameters that they mean.
fn input(value: Value, entry: &Signature) -> Result<Input, String> {
    let Input(values) = match value {
        Value::Object(values) => Input(values.into_iter().collect()),
        Value::String(text) => typed::input(&text).map_err(|mistake| mistake.message)?,
        other => return Err(format!("the input {} does not name its values.", quote(&other.to_string()))),
    };
    let spelled = |name: &String| {
        let is_exact = entry.parameters.contains(name) || entry.globals.contains(name);
        let meant = entry.parameters.iter().find(|it| it.eq_ignore_ascii_case(name) && !values.contains_key(*it));
        meant.filter(|_| !is_exact).unwrap_or(name).clone()
    };
    Ok(Input(values.iter().map(|(name, value)| (spelled(name), value.clone())).collect()))
}

/// Reads what a test expects. A lone value is what a column called `expected` would hold.
fn expect(expect: &mut Expect, value: Value, entry: &Signature) -> Result<(), String> {
    let fields = match value {
        Value::Object(fields) if typed_text(&Value::Object(fields.clone())).is_none() => fields,
        // JSON tells a number from text, and a number is the exit status of `main`.
        Value::Number(_) if entry.has_exit_status => return demand(expect, Column::Result, value),
        lone => return demand(expect, entry.answer_columns().into_iter().next().unwrap_or(Column::Result), lone),
    };
    for (key, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
        match &*key.to_lowercase() {
            "result" if !entry.changes.contains(&key) || entry.returns => expect.result = Some(value),
            "stdout" => expect.stdout = Some(text(&key, value)?),
            "compare" => {
                let named = value.as_str().and_then(Comparison::named);
                expect.compare = Some(named.ok_or("`compare` must be `exact`, `lines` or `words`.")?);
            }
            _ => match Column::named(&key, entry) {
                Column::Input(name) if entry.parameters.contains(&name) => demand(expect, Column::After(name), value)?,
                column if column.is_expectation() => demand(expect, column, value)?,
                _ => return Err(format!("it can expect `result`, `stdout` or an argument, but not {}.", quote(&key))),
            },
        }
    }
    Ok(())
}

fn demand(expect: &mut Expect, column: Column, value: Value) -> Result<(), String> {
    match column {
        Column::Stdout => expect.stdout = Some(text("output", value)?),
        Column::After(name) => drop(expect.arguments.insert(after(&name), value)),
        _ => expect.result = Some(value),
    }
    Ok(())
}

fn text(key: &str, value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Number(number) => Ok(number.to_string()),
        other => Err(format!("{} must be a string, but is {}.", quote(key), quote(&other.to_string()))),
    }
}

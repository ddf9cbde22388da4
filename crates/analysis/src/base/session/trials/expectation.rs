//! What a test expects, between the form that people write and the one that the interpreter judges by.

use crate::base::session::Session;
use crate::base::suite;
use crate::base::trial::values;
use faultline_api::{self as api, Expect, after};
use faultline_exec::{Comparison, Datum, Expected};
use faultline_ir::{Local, Type};

/// `Err` says what does not fit the entry.
pub(super) fn bind(session: &Session, expect: Expect) -> Result<Expected, String> {
    let (function, mut expected) = (session.function(), Expected::default());
    if let Some(value) = expect.result.map(suite::resolved) {
        if function.result == Type::Void {
            return Err(format!("A result is expected, but `{}` returns nothing.", function.name));
        }
        let datum = values::datum(&value, &function.result, None);
        expected.result = Some(datum.map_err(|reason| format!("The expected result {reason}."))?);
    }
    if let Some(text) = expect.stdout {
        expect_output(&mut expected, text.as_bytes(), session.request.compare.or(expect.compare));
    }
    for (key, value) in expect.arguments {
        let is_meant = |&position: &usize| after(&parameter(session, position).name) == key;
        let position = (0..function.parameters.len()).find(is_meant);
        let position = position.ok_or_else(|| format!("`{key}` names no parameter of `{}`.", function.name))?;
        let Local { name, ty, .. } = parameter(session, position);
        if !matches!(ty, Type::Pointer(_)) {
            return Err(format!(
                "`{name}` is no array or pointer, so `{}` cannot change it for its caller.",
                function.name
            ));
        }
        let value = match suite::resolved(value) {
            // A pointer to one number is a list of one.
            number @ api::Value::Number(_) => vec![number].into(),
            other => other,
        };
        let datum = values::datum(&value, ty, None).map_err(|reason| format!("`{key}` {reason}."))?;
        expected.arguments.push((position, datum));
    }
    Ok(expected)
}

pub(super) fn expect_output(expected: &mut Expected, text: &[u8], comparison: Option<api::Comparison>) {
    expected.comparison = values::comparison(comparison.unwrap_or(api::Comparison::Exact));
    expected.stdout = Some(expected.comparison.normalised(text));
}

pub(super) fn unbind(session: &Session, expected: &Expected) -> Expect {
    let argument = |(position, datum): &(usize, Datum)| {
        let Local { name, ty, .. } = parameter(session, *position);
        (after(name), values::json_of_final(datum, ty, session.program.semantics()))
    };
    let compare = api::Comparison::ALL.into_iter().find(|&it| values::comparison(it) == expected.comparison);
    Expect {
        result: expected
            .result
            .as_ref()
            .map(|it| values::json(it, &session.function().result, session.program.semantics())),
        stdout: expected.stdout.as_deref().map(|bytes| String::from_utf8_lossy(bytes).into_owned()),
        compare: compare.filter(|_| expected.comparison != Comparison::Exact),
        arguments: expected.arguments.iter().map(argument).collect(),
    }
}

fn parameter<'a>(session: &Session<'a>, position: usize) -> &'a Local {
    let function = session.function();
    &function.locals[function.parameters[position]]
}

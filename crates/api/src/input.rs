//! Inputs and tests, before they are matched with a program.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
pub use serde_json::Value;
use std::fmt;

/// Values by name: parameters, globals and uninitialised variables, and also `stdin` and `nondet`.
///
/// A `long` beyond 2^53, NaN and infinity are strings. A parameter that is the same object as another has an [`alias`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Input(pub IndexMap<String, Value>);

/// As it is typed: `i = 0, tab = [3, 2]`.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> = self.0.iter().map(|(name, value)| format!("{name} = {}", typed(value))).collect();
        f.write_str(&pairs.join(", "))
    }
}

/// A value as it is typed in an input.
pub fn typed(value: &Value) -> String {
    match value {
        // A pointer to one struct is typed as that struct.
        Value::Array(items)
            if let [only @ Value::Object(_)] = &items[..]
                && typed_text(only).is_none() =>
        {
            typed(only)
        }
        Value::Array(items) => format!("[{}]", items.iter().map(typed).collect::<Vec<_>>().join(", ")),
        other if let Some(text) = aliased(other).or(typed_text(other)) => text.to_owned(),
        Value::Object(fields) => {
            let fields: Vec<_> = fields.iter().map(|(name, value)| format!("{name} = {}", typed(value))).collect();
            format!("{{{}}}", fields.join(", "))
        }
        other => other.to_string(),
    }
}

/// No field of a struct can have this name.
const SAME_AS: &str = "same as";

/// The value of `q` in `q = p`. A bare string would not do, since `q` may take text.
pub fn alias(name: &str) -> Value {
    [(SAME_AS, name)].into_iter().collect()
}

/// The name in an [`alias`].
pub fn aliased(value: &Value) -> Option<&str> {
    only_field(value, SAME_AS)
}

/// No field of a struct can have this name either.
const AS_TYPED: &str = "as typed";

/// A value that keeps a spelling which JSON lacks, such as `'a'` or `INT_MAX`. The engine reads it when a test is run.
pub fn as_typed(text: &str) -> Value {
    [(AS_TYPED, text)].into_iter().collect()
}

/// The text of a value that is kept [`as_typed`].
pub fn typed_text(value: &Value) -> Option<&str> {
    only_field(value, AS_TYPED)
}

fn only_field<'v>(value: &'v Value, name: &str) -> Option<&'v str> {
    value.as_object().filter(|fields| fields.len() == 1)?.get(name)?.as_str()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Test {
    pub name: String,
    pub input: Input,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
    /// If it is empty, the contract or the reference program judges.
    pub expect: Expect,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Expect {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdout: Option<String>,
    /// How `stdout` is compared with the output, unless the request says. Without either, it is compared exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Comparison>,
    /// What arguments must hold when the run ends, each under [`after`] its name.
    #[serde(flatten)]
    pub arguments: IndexMap<String, Value>,
}

impl Expect {
    pub fn is_empty(&self) -> bool {
        self.result.is_none() && self.stdout.is_none() && self.arguments.is_empty()
    }
}

/// The key, and the column's name, for the final value of an argument: `v after`.
pub fn after(parameter: &str) -> String {
    format!("{parameter} after")
}

/// How much white space matters when an output is compared with the expected one. The strictest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    Exact,
    /// White space at the end of each line, and at the end of the text, is left out.
    Lines,
    /// Any run of white space only separates two words.
    Words,
}

impl Comparison {
    pub const ALL: [Self; 3] = [Self::Exact, Self::Lines, Self::Words];

    /// As `--compare` and JSON name it.
    pub fn name(self) -> &'static str {
        ["exact", "lines", "words"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|comparison| comparison.name().eq_ignore_ascii_case(name))
    }

    /// Completes "Compare the output …".
    pub fn manner(self) -> &'static str {
        ["exactly", "by lines", "by words"][self as usize]
    }
}

/// Whether a text that is given as tests is a JUnit class, and no table or list.
pub fn is_unit_tests(text: &str) -> bool {
    let is_mark =
        |word: &str| word.starts_with('@') && word.split('(').next().is_some_and(|name| name.ends_with("Test"));
    !text.trim_start().starts_with(['[', '{']) && text.contains("void") && text.split_whitespace().any(is_mark)
}

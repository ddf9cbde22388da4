//! Inputs and tests, before they are matched with a program.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
pub use serde_json::Value;
use std::fmt;

/// Values by name: parameters, globals and uninitialised variables, and also `stdin` and `nondet`.
///
/// A `long` beyond 2^53, NaN and infinity are strings.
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
        Value::Array(items) => format!("[{}]", items.iter().map(typed).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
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
}

impl Expect {
    pub fn is_empty(&self) -> bool {
        self.result.is_none() && self.stdout.is_none()
    }
}

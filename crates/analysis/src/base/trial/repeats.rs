//! Shortens an input that is only shown, so that a large array does not crowd out the values after it.

use faultline_api::{Input, Value, as_typed, typed};

/// Fewer equal elements in a row are written out.
const LEAST_REPEATS: usize = 16;

/// The input with each long run of equal elements written once, as in `[1, 0 × 99]`. It cannot be run.
pub(crate) fn with_repeats_counted(input: &Input) -> Input {
    Input(input.0.iter().map(|(name, value)| (name.clone(), counted(value))).collect())
}

fn counted(value: &Value) -> Value {
    match value {
        Value::Array(items) => {
            let mut shown = Vec::new();
            for run in items.chunk_by(Value::eq) {
                if run.len() < LEAST_REPEATS {
                    shown.extend(run.iter().map(counted));
                } else {
                    shown.push(as_typed(&format!("{} × {}", typed(&counted(&run[0])), run.len())));
                }
            }
            Value::Array(shown)
        }
        Value::Object(fields) => fields.iter().map(|(name, value)| (name.clone(), counted(value))).collect(),
        other => other.clone(),
    }
}

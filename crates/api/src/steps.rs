//! A window on the steps of a run.

use crate::{Occurrence, Replay};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepsQuery {
    pub replay: Replay,
    pub start: usize,
    pub count: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    pub start: usize,
    pub total: usize,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub at: Occurrence,
    /// The variables in scope after the step, with their values.
    pub variables: Vec<(String, String)>,
}

//! Faulty variants of a correct program, each as an exercise.

use crate::Input;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlantOptions {
    pub count: u32,
    /// The address of the page, which each link starts with.
    pub base: String,
}

impl Default for PlantOptions {
    fn default() -> Self {
        Self { count: 5, base: String::new() }
    }
}

/// The key, which the lecturer keeps and marks with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlantReport {
    pub variants: Vec<Variant>,
    /// For the author: what gives an answer away, or lets a wrong one through.
    pub advice: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    /// Where the fault is.
    pub line: u32,
    pub source: String,
    /// Of the exercise.
    pub link: String,
    /// "wrong comparison".
    pub kind: String,
    /// What was done to the program: "change `<` to `<=`".
    pub change: String,
    /// An input that it was seen to fail on.
    pub input: Input,
}

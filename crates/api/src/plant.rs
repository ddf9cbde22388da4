//! Faulty variants of a correct program, each as an exercise.

use crate::exercise::is_default;
use crate::{Input, Question, Tool};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlantOptions {
    pub count: u32,
    /// The address of the page, which each link starts with.
    pub base: String,
    /// Of the homework. Without one it is the entry's name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Each of them gets a variant, whatever the count is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub students: Vec<Student>,
    #[serde(skip_serializing_if = "is_default")]
    pub sealed: bool,
    /// The variants of a class or of a sealed homework get names of their own, and constants too unless this is set.
    #[serde(skip_serializing_if = "is_default")]
    pub keep_constants: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<Tool>,
    /// What every variant asks. The faulty line is filled in. With none, it asks for an input, the line and a fix.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
}

/// One row of a class list. What the list does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Student {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub email: String,
    /// The number that the university knows them by.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub login: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub section: String,
    /// Their number as a participant in one Moodle assignment.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub moodle_id: String,
    /// The grade for full marks in that assignment.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub moodle_maximum: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub canvas_id: String,
}

impl Default for PlantOptions {
    fn default() -> Self {
        let (base, title, students, tools, questions) = Default::default();
        Self { count: 5, base, title, students, sealed: false, keep_constants: false, tools, questions }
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
    /// Whom it is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<Student>,
    /// The lecturer's copy of the exercise, as a link from its `#` on, if it holds more than `link` does.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub key: String,
    /// More lines that the lecturer accepts as the faulty one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_lines: Vec<u32>,
}

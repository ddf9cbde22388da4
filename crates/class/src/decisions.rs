//! What the lecturer has decided: points for single answers, and which hand-ins count.

use crate::table::{self, Table};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Both are by the file's name, as a sheet has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decisions {
    /// By the question's title.
    points: BTreeMap<String, BTreeMap<String, Given>>,
    counted: BTreeMap<String, bool>,
}

/// Points lapse when what they were given for has changed, such as after the key is corrected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Given {
    pub points: f64,
    /// The name of the engine's outcome.
    pub outcome: String,
    /// The answer, if it is known in full.
    pub answer: Option<String>,
}

impl Decisions {
    /// Reads a sheet of marks in which the lecturer has changed `counted`, or the points of some questions.
    pub fn read(sheet: &str) -> Result<Self, String> {
        let not_marks =
            "This is not a sheet of marks: it needs the columns `file` and `counted`, as Faultline wrote them.";
        let Table { heading, rows } =
            table::read(sheet, |title| ["file", "counted"].contains(&title)).ok_or(not_marks)?;
        let column = |title: &str| heading.iter().position(|other| other == title);
        column("file").and(column("counted")).ok_or(not_marks)?;
        let mut decisions = Self::default();
        for (line, cells) in rows {
            let cell = |title: &str| column(title).and_then(|at| cells.get(at)).map_or("", String::as_str);
            match cell("counted").to_lowercase().as_str() {
                "" => {}
                answer @ ("yes" | "no") => decisions.count(cell("file"), answer == "yes"),
                _ => return Err(format!("Line {line} of the marks: write `yes` or `no` under `counted`.")),
            }
            for title in heading.iter().filter_map(|title| title.strip_suffix(": points")) {
                let text = cell(&format!("{title}: points")).replace(',', ".");
                if !text.is_empty() {
                    let points = text.parse().ok().filter(|points: &f64| points.is_finite() && *points >= 0.0);
                    let points = points
                        .ok_or_else(|| format!("Line {line} of the marks: `{title}: points` needs a number from 0."))?;
                    decisions.give(
                        cell("file"),
                        title,
                        Some(Given { points, outcome: cell(title).to_owned(), answer: None }),
                    );
                }
            }
        }
        Ok(decisions)
    }

    /// `None` takes the points back.
    pub fn give(&mut self, file: &str, title: &str, given: Option<Given>) {
        let all = self.points.entry(table::as_written(file)).or_default();
        match given {
            Some(given) => all.insert(title.to_owned(), given),
            None => all.remove(title),
        };
    }

    pub fn count(&mut self, file: &str, is_counted: bool) {
        self.counted.insert(table::as_written(file), is_counted);
    }

    pub(crate) fn given(&self, file: &str, title: &str) -> Option<&Given> {
        self.points.get(&table::as_written(file))?.get(title)
    }

    pub(crate) fn is_counted(&self, file: &str) -> Option<bool> {
        self.counted.get(&table::as_written(file)).copied()
    }
}

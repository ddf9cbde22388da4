//! What the lecturer has decided: points for single answers, and which hand-ins count.

use crate::table::{self, Table};
use crate::{Class, Work};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The column in which a sheet says what Faultline itself had put in the cells that the lecturer may change.
pub(crate) const STAMP: &str = "stamp";
const NOT_MARKS: &str =
    "This is not a sheet of marks: it needs the columns `counted` and `stamp`, as Faultline wrote them.";

/// They are kept by the work's fingerprint, so they follow a file that is moved, and lapse if its answers change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decisions {
    /// By the question's title.
    points: BTreeMap<String, BTreeMap<String, Given>>,
    counted: BTreeMap<String, bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Given {
    pub points: f64,
    /// The name of the engine's outcome. If that changes, as when the key is corrected, the points lapse.
    pub outcome: String,
}

/// `w1f…|counted=yes|mend=3|text=`.
pub(crate) fn stamp(work: &Work, cells: impl Iterator<Item = (String, String)>) -> String {
    cells.fold(work.fingerprint(), |stamp, (title, cell)| format!("{stamp}|{title}={cell}"))
}

impl Decisions {
    /// Reads a sheet of marks in which the lecturer has changed `counted`, or the points of some questions.
    pub fn read(sheet: &str) -> Result<Self, String> {
        let Table { heading, rows } =
            table::read(sheet, |title| [STAMP, "counted"].contains(&title)).ok_or(NOT_MARKS)?;
        let column = |title: &str| heading.iter().position(|other| other == title);
        column(STAMP).and(column("counted")).ok_or(NOT_MARKS)?;
        let mut decisions = Self::default();
        for (line, cells) in rows {
            let cell = |title: &str| column(title).and_then(|at| cells.get(at)).map_or("", String::as_str);
            decisions.read_row(cell).map_err(|why| format!("Line {line} of the marks: {why}"))?;
        }
        Ok(decisions)
    }

    fn read_row<'a>(&mut self, cell: impl Fn(&str) -> &'a str) -> Result<(), String> {
        let Some((work, written)) = cell(STAMP).split_once('|') else {
            let is_changed = !cell("counted").is_empty();
            return if is_changed { Err("only a file that was marked can count.".to_owned()) } else { Ok(()) };
        };
        for (title, before) in written.split('|').filter_map(|pair| pair.split_once('=')) {
            let now = if title == "counted" {
                cell(title).to_lowercase()
            } else {
                cell(&format!("{title}: points")).replace(',', ".")
            };
            match (title, now.as_str()) {
                (_, now) if now.is_empty() || now == before => {}
                ("counted", "yes" | "no") => {
                    self.counted.insert(work.to_owned(), now == "yes");
                }
                ("counted", _) => return Err("write `yes` or `no` under `counted`.".to_owned()),
                _ => {
                    let points = now.parse().ok().filter(|points: &f64| points.is_finite() && *points >= 0.0);
                    let points = points.ok_or_else(|| format!("`{title}: points` needs a number from 0."))?;
                    if before.parse() != Ok(points) {
                        let given = Given { points, outcome: cell(title).to_owned() };
                        self.points.entry(work.to_owned()).or_default().insert(title.to_owned(), given);
                    }
                }
            }
        }
        Ok(())
    }

    /// How many of the hand-ins that they are about are not among the class's, or have changed.
    pub fn lapsed(&self, class: &Class) -> usize {
        let present: BTreeSet<_> = class.works.iter().map(Work::fingerprint).collect();
        self.points
            .keys()
            .chain(self.counted.keys())
            .filter(|work| !present.contains(*work))
            .collect::<BTreeSet<_>>()
            .len()
    }

    /// `None` takes the points back.
    pub fn give(&mut self, work: &Work, title: &str, given: Option<Given>) {
        let all = self.points.entry(work.fingerprint()).or_default();
        match given {
            Some(given) => all.insert(title.to_owned(), given),
            None => all.remove(title),
        };
    }

    pub fn count(&mut self, work: &Work, is_counted: bool) {
        self.counted.insert(work.fingerprint(), is_counted);
    }

    pub(crate) fn given(&self, work: &Work, title: &str) -> Option<&Given> {
        self.points.get(&work.fingerprint())?.get(title)
    }

    pub(crate) fn is_counted(&self, work: &Work) -> Option<bool> {
        self.counted.get(&work.fingerprint()).copied()
    }
}

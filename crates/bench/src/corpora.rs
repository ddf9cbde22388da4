//! Faulty programs whose faulty lines are known. They are other people's files, so they are kept beside the repository.

use anyhow::{Context, Result};
use faultline_api::{Request, SupportingFile};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::path::Path;

pub const CORPORA: [&str; 6] = ["itsp", "condefects-java", "quixbugs-java", "jml", "tcas", "students"];

/// As much stack as the command line gives the engine.
pub const STACK_BYTES: usize = 256 << 20;

pub struct Faulty {
    pub corpus: &'static str,
    /// The task that it is an answer to. Answers to one task are alike, so they are never split between folds.
    pub exercise: String,
    pub request: Request,
    pub lines: BTreeSet<u32>,
    /// Whether some faulty line has code on it, and does not only mark where code is missing.
    pub has_faulty_code: bool,
}

/// A line of `cases.jsonl`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    id: String,
    program: String,
    entry: String,
    tests: Option<String>,
    with: Vec<String>,
    faulty_lines: BTreeSet<u32>,
    /// The uses of a faulty macro.
    faulty_uses: BTreeSet<u32>,
    /// Those of the faulty lines that only mark where code is missing.
    omission_lines: BTreeSet<u32>,
}

/// The programs of these corpora, each of which is a folder within `folder`.
pub fn read(folder: &Path, corpora: &[&'static str]) -> Result<Vec<Faulty>> {
    let mut programs = Vec::new();
    for &corpus in corpora {
        let folder = folder.join(corpus);
        for line in text(&folder.join("cases.jsonl"))?.lines() {
            let entry: Entry = serde_json::from_str(line)?;
            programs.push(Faulty {
                corpus,
                exercise: entry.exercise(corpus).to_lowercase(),
                request: entry.request(&folder)?,
                lines: &entry.faulty_lines | &entry.faulty_uses,
                has_faulty_code: !entry.faulty_lines.is_subset(&entry.omission_lines),
            });
        }
    }
    Ok(programs)
}

impl Entry {
    fn exercise(&self, corpus: &str) -> &str {
        match corpus {
            // The last part of the id is the number of the submission.
            "itsp" | "condefects-java" => self.id.rsplit_once('-').map_or(&self.id, |(task, _)| task),
            // These two have some algorithms in common, under the same names.
            "quixbugs-java" => self.program.trim_start_matches("programs/").trim_end_matches(".java"),
            "jml" => self.program.split('/').next().unwrap_or_default(),
            _ => self.tests.as_deref().unwrap_or_default(),
        }
    }

    fn request(&self, folder: &Path) -> Result<Request> {
        let file = |path: &String| {
            let name = path.rsplit('/').next().unwrap_or(path).to_owned();
            Ok(SupportingFile { name, source: text(&folder.join(path))? })
        };
        let program = file(&self.program)?;
        Ok(Request {
            source: program.source,
            file_name: program.name,
            entry: self.entry.clone(),
            tests: self.tests.as_ref().map(file).transpose()?.map(|tests| tests.source).unwrap_or_default(),
            supporting: self.with.iter().map(file).collect::<Result<_>>()?,
            ..Request::default()
        })
    }
}

fn text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

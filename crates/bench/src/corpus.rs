//! Public benchmarks. They are other people's files, so they are kept beside the repository, and may be absent.

use crate::workloads::{Case, Method, read};
use anyhow::Result;
use faultline_api::{Input, LocateOptions, Request, Technique, Test};
use serde::Deserialize;
use std::path::Path;

pub(crate) const FOLDER: &str = "../shared/corpus";
pub(crate) const SLOW: &str = "corpus/slow";

/// A corpus, a method, and how many of its cases each sampled one stands for.
const SAMPLES: [(&str, Method, usize); 8] = [
    ("locfaults", Method::LocFaults, 2),
    ("tcas", Method::LocFaults, 4),
    ("students", Method::LocFaults, 10),
    ("quixbugs", Method::LocFaults, 1),
    ("locfaults", Method::BugAssist, 4),
    ("tcas", Method::BugAssist, 4),
    ("students", Method::BugAssist, 10),
    ("quixbugs", Method::BugAssist, 1),
];

/// A line of `cases.jsonl`. It has an input, or else tests.
#[derive(Deserialize)]
struct Entry {
    id: String,
    program: String,
    #[serde(default)]
    entry: String,
    #[serde(default)]
    input: Input,
    unwind: Option<u32>,
    deviations: Option<u32>,
    tests: Option<String>,
    #[serde(default)]
    failing: Vec<String>,
}

pub(crate) fn cases(whole: bool) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (corpus, method, step) in SAMPLES {
        let folder = Path::new(FOLDER).join(corpus);
        let Ok(index) = read(&folder.join("cases.jsonl")) else { continue };
        for line in index.lines().step_by(if whole { 1 } else { step }) {
            let entry: Entry = serde_json::from_str(line)?;
            let (group, request) = (format!("corpus/{corpus}"), entry.request(&folder, method)?);
            cases.push(Case { method, group, name: entry.id, size: None, request, has_peers: true });
        }
    }
    cases.extend(slow_cases()?);
    Ok(cases)
}

/// Small programs with products, remainders, floats or very many sets, analysed as for a user who gives no sizes.
fn slow_cases() -> Result<Vec<Case>> {
    let (folder, method) = (Path::new(FOLDER).join("slow"), Method::LocFaults);
    let mut cases = Vec::new();
    for line in read(&folder.join("cases.jsonl")).unwrap_or_default().lines() {
        let entry: Entry = serde_json::from_str(line)?;
        let Some(tests) = &entry.tests else { continue };
        let (tests, technique) = (read(&folder.join(tests))?, Technique::Locate(LocateOptions::automatic()));
        let request = Request { tests, technique, ..entry.request(&folder, method)? }.with_likeliest();
        cases.push(Case { method, group: SLOW.to_owned(), name: entry.id, size: None, request, has_peers: false });
    }
    Ok(cases)
}

impl Entry {
    /// With one failing test, so that the peers are not given hundreds of copies of the program.
    fn request(&self, folder: &Path, method: Method) -> Result<Request> {
        let mut tests: Vec<Test> = match &self.tests {
            Some(file) => serde_json::from_str(&read(&folder.join(file))?)?,
            None => Vec::new(),
        };
        tests.retain(|test| self.failing.first() == Some(&test.name));
        let program = folder.join(&self.program);
        Ok(Request {
            source: String::from_utf8_lossy(&std::fs::read(&program)?).into_owned(),
            file_name: program.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            entry: self.entry.clone(),
            input: self.input.to_string(),
            tests: if tests.is_empty() { String::new() } else { serde_json::to_string(&tests)? },
            unwind: self.unwind,
            technique: method.technique(self.deviations.unwrap_or(3), 3),
            ..Request::default()
        })
    }
}

//! Faultline in Chromium. The scripts that drive it are in `browser/`.

use crate::process::Process;
use crate::workloads::Edited;
use anyhow::{Context, Result};
use faultline_api::{Job, Query, Request, link};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const LIMIT: Duration = Duration::from_secs(300);

/// What an edit cost in the real page. Times are in seconds.
#[derive(Deserialize)]
pub(crate) struct Edit {
    #[serde(skip)]
    pub(crate) name: String,
    #[serde(skip)]
    pub(crate) is_in_gallery: bool,
    /// Until the first findings are drawn, and until all are.
    pub(crate) first: f64,
    pub(crate) drawn: f64,
    /// On the main thread, while a worker was busy. Chromium reports only tasks of over 50 ms.
    pub(crate) longest_task: Option<f64>,
}

/// How long a link takes to open over a slow line, in seconds.
#[derive(Deserialize)]
pub(crate) struct Load {
    /// With an empty cache, until the editor can be used and until the findings are drawn.
    pub(crate) editor: f64,
    pub(crate) findings: f64,
    /// Until the findings are drawn on a second visit.
    pub(crate) findings_again: f64,
}

pub(crate) struct Browser(Process);

impl Browser {
    pub(crate) fn start(node: &Path, script: &[PathBuf]) -> Result<Self> {
        Process::start(Command::new(node).args(script)).map(Self)
    }

    /// What the worker takes from a job's text to that of its answer. A report that is cut short has no time.
    pub(crate) fn time(&mut self, request: &Request, query: Query) -> Result<Option<f64>> {
        let job = Job { id: 1, request: request.clone(), query };
        self.ask(&json!({ "job": serde_json::to_string(&job)? }))
    }

    pub(crate) fn edit(&mut self, case: &Edited) -> Result<Edit> {
        let edit: Edit =
            self.ask(&json!({ "edit": link::encode(&case.request)? })).with_context(|| case.name.clone())?;
        eprintln!("Page {}: {}", case.name, crate::table::duration(edit.drawn));
        Ok(Edit { name: case.name.clone(), is_in_gallery: case.is_in_gallery, ..edit })
    }

    pub(crate) fn load(&mut self, case: &Edited) -> Result<Load> {
        self.ask(&json!({ "load": link::encode(&case.request)? })).with_context(|| format!("loading {}", case.name))
    }

    fn ask<T: DeserializeOwned>(&mut self, question: &Value) -> Result<T> {
        self.0.send(question)?;
        let answer = self.0.receive(LIMIT).context("Chromium")?.context("Chromium did not answer")?;
        Ok(serde_json::from_str(&answer)?)
    }
}

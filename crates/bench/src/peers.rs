//! One peer, in a Python process of its own. The enumerations are in `peers/`.

use crate::process::Process;
use crate::systems::System;
use anyhow::{Context, Result, ensure};
use faultline_api::SystemFormat;
use serde::Deserialize;
use serde_json::json;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

const SCRIPT: &str = "crates/bench/peers/peer.py";
const LOADING_LIMIT: Duration = Duration::from_secs(300);
/// The answer's way back takes time that is not the peer's.
const GRACE: Duration = Duration::from_millis(50);

#[derive(Deserialize)]
struct Solved {
    seconds: f64,
    sets: Vec<Vec<usize>>,
}

pub(crate) struct Peer<'a> {
    pub(crate) name: &'a str,
    python: &'a Path,
    /// Absent until it is needed, and after it was killed.
    process: Option<Process>,
}

impl<'a> Peer<'a> {
    pub(crate) fn new(python: &'a Path, name: &'a str) -> Self {
        Self { name, python, process: None }
    }

    /// The seconds of solving that all the systems take, if they are within the limit. Other sets are an error.
    pub(crate) fn solve_all(&mut self, systems: &[System], limit: Duration) -> Result<Option<f64>> {
        let mut seconds = 0.0;
        for (index, system) in systems.iter().enumerate() {
            let left = limit.saturating_sub(Duration::from_secs_f64(seconds));
            let Some(solved) = self.solve(system, left).with_context(|| self.name.to_owned())? else { return Ok(None) };
            let sets = system.translate(&solved.sets);
            ensure!(
                sets == system.sets,
                "on system {index}, only {} finds {:?}, and only Faultline finds {:?}",
                self.name,
                &sets - &system.sets,
                &system.sets - &sets
            );
            seconds += solved.seconds;
        }
        Ok(Some(seconds))
    }

    fn solve(&mut self, system: &System, limit: Duration) -> Result<Option<Solved>> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(Command::new(self.python).args(["-B", SCRIPT, self.name]))?,
        };
        let format = if self.name == "z3" { SystemFormat::Smtlib } else { SystemFormat::Wcnf };
        process.send(&json!({ "text": system.export(format)?, "size": system.mcs_size }))?;
        process.receive(LOADING_LIMIT)?.context("it did not load the system")?;
        let Some(line) = process.receive(limit + GRACE)? else { return Ok(None) };
        self.process = Some(process);
        Ok(Some(serde_json::from_str(&line)?))
    }
}

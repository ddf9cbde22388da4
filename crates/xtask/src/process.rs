//! Running other programs, with errors that say which one failed.

use anyhow::{Context, Result, bail, ensure};
use std::fmt::Display;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

/// Tells the user what happens next.
pub(crate) fn say(what: impl Display) {
    eprintln!("==> {what}");
}

pub(crate) trait Run {
    fn run(&mut self) -> Result<()>;

    /// For a program that may never end.
    fn run_within(&mut self, limit: Duration) -> Result<()>;

    /// What it prints, if it succeeds.
    fn read(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("cannot start {}", quoted(self)))?;
        ensure!(status.success(), "{} failed ({status})", quoted(self));
        Ok(())
    }

    fn run_within(&mut self, limit: Duration) -> Result<()> {
        let mut child = self.stdin(Stdio::null()).spawn().with_context(|| format!("cannot start {}", quoted(self)))?;
        let Some(status) = child.wait_timeout(limit)? else {
            child.kill()?;
            child.wait()?;
            bail!("{} had not finished after {} s", quoted(self), limit.as_secs());
        };
        ensure!(status.success(), "{} failed ({status})", quoted(self));
        Ok(())
    }

    fn read(&mut self) -> Option<String> {
        let output = self.output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

fn quoted(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words: Vec<_> = [program].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    format!("`{}`", words.join(" "))
}

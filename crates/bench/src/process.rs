//! A program that answers lines of JSON with lines, and ends when its input does.

use anyhow::{Context, Result, bail};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

pub(crate) struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {command:?}"))?;
        let output = BufReader::new(child.stdout.take().context("it has no output")?);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Self { child, lines })
    }

    pub(crate) fn send(&mut self, question: &serde_json::Value) -> Result<()> {
        let input = self.child.stdin.as_mut().context("it has no input")?;
        Ok(input.write_all(format!("{question}\n").as_bytes())?)
    }

    /// The next line, if it comes in time. Otherwise the program is killed.
    pub(crate) fn receive(&mut self, limit: Duration) -> Result<Option<String>> {
        match self.lines.recv_timeout(limit) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(self.child.kill().map(|()| None)?),
            Err(RecvTimeoutError::Disconnected) => bail!("it ended without an answer"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes its input first.
        self.child.wait().ok();
    }
}

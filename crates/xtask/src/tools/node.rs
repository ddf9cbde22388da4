//! Node.js, the packages of `package-lock.json`, and the browser that Playwright drives.

use super::list::{CHROMIUM, HEADLESS_SHELL, NODE, NPM};
use super::{command, search_path};
use crate::process::{Run, say};
use crate::root;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) struct Node {
    program: PathBuf,
}

impl Node {
    /// With its packages installed.
    pub(crate) fn require() -> Result<Self> {
        let node = Self { program: NODE.require()? };
        let lock = fs::read(root().join("package-lock.json")).context("cannot read package-lock.json")?;
        let installed = root().join("node_modules/.installed-lock.json");
        if !fs::read(&installed).is_ok_and(|installed| installed == lock) {
            say("Installing the packages of package-lock.json");
            node.command(&NPM.require()?).args(["ci", "--no-audit", "--no-fund"]).run()?;
            fs::write(installed, lock)?;
        }
        Ok(node)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.program
    }

    /// A program that one of the packages brings.
    pub(crate) fn program(&self, name: &str) -> Command {
        let extension = if cfg!(windows) { "cmd" } else { "" };
        self.command(&root().join("node_modules").join(".bin").join(name).with_extension(extension))
    }

    /// The machine's own, or else Playwright's.
    pub(crate) fn chromium(&self) -> Result<PathBuf> {
        if let Some(chosen) = std::env::var_os("CHROMIUM") {
            return Ok(chosen.into());
        }
        CHROMIUM.require().or_else(|_| {
            say("Installing Playwright's Chromium");
            self.program("playwright").args(["install", "--no-shell", "chromium"]).run()?;
            let script = "require('@playwright/test').chromium.executablePath()";
            let path = self.command(&self.program).args(["--print", script]).read();
            path.map(PathBuf::from).context("Playwright does not say where its Chromium is")
        })
    }

    /// Chromium without its windows, if that can be had. It opens the page in less than half the time.
    pub(crate) fn headless_chromium(&self) -> Result<PathBuf> {
        if std::env::var_os("CHROMIUM").is_some() {
            return self.chromium();
        }
        HEADLESS_SHELL.require().or_else(|_| self.chromium())
    }

    /// Scripts start the first `node` on the path, which must not be an older one.
    fn command(&self, program: &Path) -> Command {
        let mut command = command(program);
        command.env("PATH", search_path(self.program.parent().map(Path::to_owned).into_iter().collect()));
        command
    }
}

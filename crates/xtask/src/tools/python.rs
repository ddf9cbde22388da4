//! Python, with packages from PyPI in a virtual environment of their own.

use super::Source::{Conda, Debian};
use super::{Tool, cache, command};
use crate::process::{Run, say};
use anyhow::{Context, Result};
use std::fs;
use std::path::PathBuf;

const PYTHON: Tool = Tool {
    name: "Python 3.10 or later",
    programs: &["python3", "python"],
    accepts: Some(|version| {
        let minor = version.strip_prefix("Python 3.").and_then(|rest| rest.split('.').next()?.parse::<u32>().ok());
        minor.is_some_and(|minor| minor >= 10)
    }),
    sources: &[Conda(&["python=3.12"]), Debian(&["python3", "python3-venv"])],
};

/// The interpreter of the environment `name`, which is made anew when its `packages` change.
pub(crate) fn with_packages(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let folder = cache().join(format!("python-{name}"));
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let (stamp, wanted) = (folder.join("installed.txt"), packages.join(" "));
    if !python.is_file() || !fs::read_to_string(&stamp).is_ok_and(|installed| installed == wanted) {
        say(format!("Installing {wanted} from PyPI into {}", folder.display()));
        let made = command(PYTHON.require()?).args(["-m", "venv", "--clear"]).arg(&folder).run();
        made.context("Python cannot make a virtual environment; on Debian, install python3-venv")?;
        command(&python)
            .args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"])
            .args(packages)
            .run()?;
        fs::write(stamp, wanted)?;
    }
    Ok(python)
}

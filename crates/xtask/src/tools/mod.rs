//! Finding tools, and installing those that are missing.
//!
//! What the machine has comes first, then conda-forge if micromamba is there, then Cargo or Debian's packages.
//! Installed tools live in the user's cache folder, where `cargo clean` and other checkouts leave them alone.

pub(crate) mod list;
pub(crate) mod node;
pub(crate) mod python;
pub(crate) mod wasm;

use crate::process::{Run, say};
use anyhow::{Result, bail};
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;

pub(crate) struct Tool {
    name: &'static str,
    /// The names and places that its program may have.
    programs: &'static [&'static str],
    /// Whether what `--version` prints will do.
    accepts: Option<fn(&str) -> bool>,
    /// In the order in which they are tried.
    sources: &'static [Source],
}

enum Source {
    Conda(&'static [&'static str]),
    Cargo { package: &'static str, version: &'static str },
    Debian(&'static [&'static str]),
}

impl Tool {
    /// The path of its program, which is installed first if need be.
    pub(crate) fn require(&self) -> Result<PathBuf> {
        if let Some(found) = self.find() {
            return Ok(found);
        }
        for source in self.sources {
            source.try_install(self.name);
            if let Some(found) = self.find() {
                return Ok(found);
            }
        }
        bail!("{} was not found and could not be installed; put it on PATH and try again", self.name)
    }

    fn find(&self) -> Option<PathBuf> {
        let path = search_path(Vec::new());
        let found = self.programs.iter().flat_map(|name| which::which_in_all(name, Some(&path), crate::root()));
        found.flatten().find(|program| {
            self.accepts.is_none_or(|accepts| command(program).arg("--version").read().is_some_and(|it| accepts(&it)))
        })
    }
}

impl Source {
    /// A failure is only reported, since another source may work.
    fn try_install(&self, name: &str) {
        let outcome = match self {
            Self::Conda(packages) if which::which("micromamba").is_ok() => {
                say(format!("Installing {name} from conda-forge into {}", conda_prefix().display()));
                conda_install(packages)
            }
            Self::Cargo { package, version } => {
                say(format!("Compiling {name} into {}, which takes some minutes, once", cargo_prefix().display()));
                cargo_install(package, version)
            }
            Self::Debian(packages) if which::which("apt-get").is_ok() && is_root() => {
                say(format!("Installing {name} from Debian's packages"));
                debian_install(packages)
            }
            Self::Conda(_) | Self::Debian(_) => Ok(()),
        };
        if let Err(error) = outcome {
            say(format!("That did not work: {error:#}"));
        }
    }
}

fn conda_install(packages: &[&str]) -> Result<()> {
    let verb = if conda_prefix().join("conda-meta").is_dir() { "install" } else { "create" };
    let options = [verb, "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"];
    command("micromamba").args(options).arg(conda_prefix()).args(packages).run()
}

fn cargo_install(package: &str, version: &str) -> Result<()> {
    let install = || {
        let mut install = cargo();
        install.args(["install", package, "--version", version, "--root"]).arg(cargo_prefix());
        // Optimising these tools would take minutes, and would save only seconds when they run.
        for (setting, value) in [("OPT_LEVEL", "0"), ("LTO", "off"), ("CODEGEN_UNITS", "16")] {
            install.env(format!("CARGO_PROFILE_RELEASE_{setting}"), value);
        }
        install
    };
    // A mirror of the registry may lack a version that the package's lock file names.
    install().arg("--locked").run().or_else(|_| {
        say("Trying again without its lock file");
        install().run()
    })
}

fn debian_install(packages: &[&str]) -> Result<()> {
    command("apt-get").args(["update", "-qq"]).run()?;
    let options = ["install", "-qq", "--yes", "--no-install-recommends"];
    command("apt-get").args(options).args(packages).env("DEBIAN_FRONTEND", "noninteractive").run()
}

fn is_root() -> bool {
    command("id").arg("-u").read().is_some_and(|user| user == "0")
}

/// A command that runs at the top of the repository, and finds the cached tools after the machine's own.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(crate::root()).env("PATH", search_path(Vec::new()));
    command
}

/// The Cargo that started this program.
pub(crate) fn cargo() -> Command {
    command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Builds one of the workspace's programs without optimising it, and returns its path.
pub(crate) fn debug_program(name: &str) -> Result<PathBuf> {
    // With the examples, Cargo turns on the same features of libraries as for the tests, and so reuses their build.
    cargo().args(["build", "--quiet", "--workspace", "--examples", "--bin", name]).run()?;
    Ok(crate::target().join("debug").join(name).with_extension(env::consts::EXE_EXTENSION))
}

/// The folders in `first`, the user's own, and then the cache's.
fn search_path(first: Vec<PathBuf>) -> OsString {
    let own = env::var_os("PATH").unwrap_or_default();
    let folders = first.into_iter().chain(env::split_paths(&own)).chain([cargo_prefix().join("bin")]);
    env::join_paths(folders.chain(conda_folders())).unwrap_or(own)
}

fn conda_folders() -> Vec<PathBuf> {
    let folders: &[&str] = if cfg!(windows) { &["", "bin", "Library/bin", "Scripts"] } else { &["bin"] };
    folders.iter().map(|folder| conda_prefix().join(folder)).collect()
}

fn conda_prefix() -> PathBuf {
    cache().join("conda")
}

fn cargo_prefix() -> PathBuf {
    cache().join("cargo")
}

fn cache() -> PathBuf {
    let default = || dirs::cache_dir().unwrap_or_else(env::temp_dir).join("faultline").join("tools");
    env::var_os("FAULTLINE_TOOLS").map_or_else(default, |folder| crate::root().join(folder))
}

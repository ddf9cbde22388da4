//! The project's chores. Each one finds or installs the tools that it needs.

mod bench;
mod checks;
mod dist;
#[cfg(test)]
mod floors;
#[cfg(test)]
mod layers;
mod manual;
mod process;
mod rehearse;
mod serve;
mod tools;

use anyhow::Result;
use clap::Parser;
use dist::Build;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the page quickly and serve it on this machine
    Serve {
        #[command(flatten)]
        build: Build,
        /// The port to listen on [default: 8080, or any that is free]
        #[arg(long)]
        port: Option<u16>,
    },
    /// Run every test, or some
    Test(checks::Tests),
    /// Write the static site to dist/, and as an archive to target/faultline-site.zip
    Dist(Build),
    /// Try a release outside the checkout: the packaged crates, a git URL, the archive of the site and the manual
    Rehearse(Build),
    /// Measure the speed, natively and in Chromium, beside z3 and PySAT
    Bench(bench::Bench),
    /// Fit the weights of the combined ranking, and measure the rankings on public corpora
    #[command(disable_help_flag = true)]
    Rankings {
        #[arg(allow_hyphen_values = true)]
        options: Vec<String>,
    },
    /// Check formatting, and lint the Rust, the TypeScript, the Python and the workflows
    Lint,
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Serve { build, port } => serve::serve(&dist::build(build.quick_by_default())?, port),
        Task::Test(tests) => checks::test(&tests),
        Task::Dist(build) => dist::archive(&dist::build(build)?).map(drop),
        Task::Rehearse(build) => rehearse::rehearse(build),
        Task::Bench(options) => bench::bench(&options),
        Task::Rankings { options } => bench::rankings(&options),
        Task::Lint => checks::lint(),
    }
}

/// The top of the repository.
fn root() -> PathBuf {
    // Cargo says where the package is now, which differs from where it was built if the checkout has moved.
    let package = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).ancestors().nth(2).unwrap_or(Path::new(".")).to_owned()
}

/// Where Cargo builds.
fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

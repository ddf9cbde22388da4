//! A release, tried as its users would meet it: outside the checkout, from the files that would be published.

use crate::dist::{self, Build};
use crate::process::{Run, say};
use crate::tools::node::Node;
use crate::tools::{cargo, command};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;

const COMMAND_LINE: &str = "faultline";
const LIBRARIES: [&str; 9] = ["syntax", "ir", "exec", "solver", "encode", "api", "analysis", "class", "draw"];
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// AbsMinus adds 2 where it should add 1.
const FAULTY_LINE: u64 = 9;
const MOST_GZIPPED_BYTES: u64 = 3_500_000;

pub(crate) fn rehearse(build: Build) -> Result<()> {
    let outside = tempfile::tempdir()?;
    let outside = outside.path();
    fs::copy(crate::root().join("examples").join("AbsMinus.java"), outside.join("AbsMinus.java"))?;

    say("Installing the command line from its packaged crates");
    try_command_line(outside, &mut from_crates(outside)?)?;

    say("Installing the command line from the last commit, by a git URL");
    forget_earlier_checkouts()?;
    let url = format!("file:///{}", crate::root().to_string_lossy().replace('\\', "/").trim_start_matches('/'));
    try_command_line(outside, cargo().args(["install", "--locked", "--git", &url, COMMAND_LINE]))?;

    let dist = dist::build(build)?;
    if !build.dev {
        check_size(&dist)?;
    }
    let archive = dist::archive(&dist)?;
    say("Opening the unpacked archive, under a sub-path");
    let (node, site) = (Node::require()?, outside.join("site"));
    zip::ZipArchive::new(File::open(archive)?)?.extract(&site)?;
    let mut browser = node.program("playwright");
    browser.args(["test", "--grep", "a first visit"]).env("CHROMIUM", node.headless_chromium()?);
    browser.env("SITE", site).run()?;

    crate::manual::run_cargo_commands()
}

/// Adds up the files as a host would send them, each gzipped on its own.
fn check_size(dist: &Path) -> Result<()> {
    let mut bytes = 0;
    for contents in dist::read(dist)?.values() {
        let mut gzipped = flate2::read::GzEncoder::new(contents.as_slice(), flate2::Compression::best());
        bytes += io::copy(&mut gzipped, &mut io::sink())?;
    }
    let (size, limit) = (bytes / 1000, MOST_GZIPPED_BYTES / 1000);
    say(format!("Gzipped, the site is {size} kB"));
    ensure!(bytes < MOST_GZIPPED_BYTES, "that is over its limit of {limit} kB; `cargo xtask dist` builds it optimised");
    Ok(())
}

/// `cargo install` of the unpacked crates, which stand in for those that a registry would give.
fn from_crates(outside: &Path) -> Result<Command> {
    let libraries = LIBRARIES.map(|name| format!("faultline-{name}"));
    let packages = || libraries.iter().map(String::as_str).chain([COMMAND_LINE]);
    let chosen = packages().flat_map(|name| ["--package", name]);
    cargo().args(["package", "--quiet", "--no-verify", "--allow-dirty"]).args(chosen).run()?;
    for name in packages() {
        let packed = File::open(crate::target().join("package").join(format!("{name}-{VERSION}.crate")))?;
        tar::Archive::new(flate2::read::GzDecoder::new(packed)).unpack(outside)?;
    }

    let folder = |name: &str| outside.join(format!("{name}-{VERSION}"));
    let mut install = cargo();
    install.args(["install", "--path"]).arg(folder(COMMAND_LINE));
    for name in &libraries {
        // A JSON string is a TOML one too, and escapes the backslashes of Windows.
        let path = serde_json::to_string(&folder(name))?;
        install.arg("--config").arg(format!("patch.crates-io.{name}.path={path}"));
    }
    Ok(install)
}

/// Cargo would take what it built from an earlier commit for up to date, since that checkout has not changed.
fn forget_earlier_checkouts() -> Result<()> {
    let packages = LIBRARIES.iter().map(|name| format!("faultline-{name}")).chain([COMMAND_LINE.to_owned()]);
    let chosen = packages.flat_map(|name| ["--package".to_owned(), name]);
    cargo().args(["clean", "--quiet", "--target-dir"]).arg(crate::target().join("install")).args(chosen).run()
}

fn try_command_line(outside: &Path, install: &mut Command) -> Result<()> {
    let root = tempfile::tempdir()?;
    install.args(["--quiet", "--debug", "--config", "profile.dev.debug=false", "--root"]).arg(root.path());
    install.arg("--target-dir").arg(crate::target().join("install")).current_dir(outside).run()?;

    let mut installed = command(root.path().join("bin").join(COMMAND_LINE));
    let output = installed.args(["locate", "AbsMinus.java", "--json"]).current_dir(outside).output()?;
    let report: Value = serde_json::from_slice(&output.stdout).context("it printed no report")?;
    let suspects = report["ranking"].as_array().context("its report has no ranking")?;
    let is_located = suspects.iter().any(|suspect| suspect["line"] == FAULTY_LINE);
    ensure!(output.status.code() == Some(1) && is_located, "it did not locate the fault of AbsMinus");
    Ok(())
}

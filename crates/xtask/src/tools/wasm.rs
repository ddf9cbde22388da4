//! Trunk, with a Rust compiler that builds for WebAssembly and the tools that Trunk calls.

use super::list::{TRUNK, WASM_BINDGEN, WASM_OPT};
use super::node::Node;
use super::{Source, Tool, command, conda_folders, search_path};
use crate::process::{Run, say};
use anyhow::{Context, Result, ensure};
use std::net::{TcpStream, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: Source = Source::Conda(&["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"]);

/// Trunk asks the first host for wasm-bindgen and wasm-opt, and is sent on to the second.
const TRUNK_DOWNLOADS: [&str; 2] = ["github.com:443", "release-assets.githubusercontent.com:443"];
const CONNECTION_LIMIT: Duration = Duration::from_secs(3);

/// Where rustup cannot reach its server, it waits for ever.
const RUSTUP_LIMIT: Duration = Duration::from_secs(120);

/// `trunk build`, set up to find all that it needs.
pub(crate) fn trunk_build(node: &Node, optimised: bool) -> Result<Command> {
    let compiler = compiler_folders()?;
    let mut trunk = command(TRUNK.require()?);
    trunk.args(["build", "--skip-version-check", "--log=warn"]);

    let wasm_bindgen = unless_trunk_downloads(&WASM_BINDGEN);
    let wasm_opt = if optimised { unless_trunk_downloads(&WASM_OPT) } else { None };
    if !compiler.is_empty() {
        trunk.env_remove("CARGO").env_remove("RUSTC");
    }
    let chosen = [Some(node.path()), wasm_bindgen.as_deref(), wasm_opt.as_deref()];
    let chosen = chosen.into_iter().filter_map(|program| Some(program?.parent()?.to_owned()));
    let first = compiler.into_iter().chain(chosen).collect();
    // A folder of its own, or two compilers would each rebuild what the other had built.
    trunk.env("PATH", search_path(first)).env("CARGO_TARGET_DIR", crate::target().join("wasm"));
    Ok(trunk)
}

/// The path of a tool that Trunk calls, or `None` to leave it to Trunk, which downloads it and keeps a copy.
fn unless_trunk_downloads(tool: &Tool) -> Option<PathBuf> {
    if tool.find().is_none() && TRUNK_DOWNLOADS.into_iter().all(can_reach) {
        return None;
    }
    // Trunk may still have a copy from an earlier download, so a failure here is only reported.
    tool.require().inspect_err(|error| say(error)).ok()
}

fn can_reach(host: &str) -> bool {
    let address = host.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    address.is_some_and(|address| TcpStream::connect_timeout(&address, CONNECTION_LIMIT).is_ok())
}

/// What to put first on the path so that `rustc` has the target. Nothing, if the machine's own has it.
fn compiler_folders() -> Result<Vec<PathBuf>> {
    let own_will_do = || has_target(Path::new("rustc"));
    let cached_will_do = || conda_folders().iter().any(|folder| has_target(&folder.join("rustc")));
    if own_will_do() {
        return Ok(Vec::new());
    }
    if !cached_will_do() {
        CONDA_RUST.try_install("Rust for WebAssembly");
    }
    if cached_will_do() {
        return Ok(conda_folders());
    }
    say(format!("Adding the {TARGET} target with rustup"));
    let advice = format!("Rust cannot build for {TARGET}: add that target, or install micromamba and try again");
    command("rustup").args(["target", "add", TARGET]).run_within(RUSTUP_LIMIT).context(advice.clone())?;
    ensure!(own_will_do(), advice);
    Ok(Vec::new())
}

fn has_target(rustc: &Path) -> bool {
    let libraries = command(rustc).args(["--print", "target-libdir", "--target", TARGET]).read();
    libraries.is_some_and(|folder| Path::new(&folder).is_dir())
}

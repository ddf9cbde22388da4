//! The benchmark: sets up its peers and its browser, and runs `crates/bench`.

use crate::dist::{self, Build};
use crate::process::{Run, say};
use crate::tools::node::Node;
use crate::tools::{cargo, command, debug_program, python};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

const BENCHMARK: &str = "faultline-bench";
/// The benchmark starts this program, which lies beside it.
const HEAP_COUNTER: &str = "peak_memory";
const RANKINGS: &str = "rankings";
const PEERS: &[&str] = &["z3-solver==5.5.0.0", "python-sat==1.9.dev27"];
/// Beside the packages, where Node.js looks for them.
const BUNDLE: &str = "node_modules/.cache/faultline-bench.mjs";

#[derive(clap::Args)]
pub(crate) struct Bench {
    /// Only the cases whose names hold this text, such as "LocFaults Sum" or "Page". It may be repeated
    #[arg(long, value_name = "PATTERN")]
    only: Vec<String>,
    /// The longest that anything may take on one case
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    cap: u32,
    /// Other peers, such as z3,rc2:cadical195,lbx:minisat22
    #[arg(long, value_name = "NAMES", conflicts_with = "no_peers")]
    peers: Option<String>,
    /// Leave out z3 and PySAT
    #[arg(long)]
    no_peers: bool,
    /// Leave out Chromium
    #[arg(long)]
    no_browser: bool,
    /// Measure dist/ as it is
    #[arg(long)]
    no_build: bool,
    /// Build the benchmark without optimising it. That shows that it runs, but its times mean nothing
    #[arg(long, conflicts_with = "write")]
    dev: bool,
    /// Take every case of the corpus, and not a sample
    #[arg(long)]
    whole_corpus: bool,
    /// Put the results in docs/performance.md and docs/measurements.md
    #[arg(long, conflicts_with_all = ["only", "no_peers", "no_browser"])]
    write: bool,
}

pub(crate) fn bench(bench: &Bench) -> Result<()> {
    say("Building the benchmark");
    let mut run = command(program(bench.dev)?);
    run.args(["--cap", &bench.cap.to_string()]);
    run.args(bench.only.iter().map(|pattern| format!("--only={pattern}")));
    run.args(bench.peers.iter().map(|names| format!("--peers={names}")));
    run.args(bench.whole_corpus.then_some("--whole-corpus")).args(bench.write.then_some("--write"));
    if !bench.no_peers {
        run.arg("--python").arg(python::with_packages("peers", PEERS)?);
    }
    if !bench.no_browser {
        add_browser(&mut run, bench.no_build)?;
    }
    say("Measuring. Keep the machine idle");
    run.run()
}

pub(crate) fn rankings(options: &[String]) -> Result<()> {
    // Nobody should wait for an optimised build to read the help.
    if options.iter().any(|option| option == "--help") {
        return command(debug_program(RANKINGS)?).args(options).run();
    }
    cargo().args(["run", "--quiet", "--release", "--package", BENCHMARK, "--bin", RANKINGS, "--"]).args(options).run()
}

fn program(is_dev: bool) -> Result<PathBuf> {
    if is_dev {
        debug_program(HEAP_COUNTER)?;
        return debug_program(BENCHMARK);
    }
    cargo().args(["build", "--quiet", "--release", "--package", BENCHMARK]).run()?;
    Ok(crate::target().join("release").join(BENCHMARK).with_extension(std::env::consts::EXE_EXTENSION))
}

fn add_browser(run: &mut Command, no_build: bool) -> Result<()> {
    dist::build(Build { no_build, ..Build::default() })?;
    let node = Node::require()?;
    let options = ["--bundle", "--platform=node", "--format=esm", "--packages=external", "--log-level=warning"];
    node.program("esbuild")
        .arg("crates/bench/browser/main.ts")
        .args(options)
        .arg(format!("--outfile={BUNDLE}"))
        .run()?;
    run.arg("--browser").arg(node.path()).arg(BUNDLE).env("CHROMIUM", node.chromium()?);
    Ok(())
}

/// The peers' Python. The browser's scripts are linted with the rest of the TypeScript.
pub(crate) fn lint() -> Result<()> {
    let python = python::with_packages("lint", &["ruff==0.17.8"])?;
    for check in [&["check"][..], &["format", "--check"]] {
        let mut ruff = command(&python);
        ruff.args(["-m", "ruff"]).args(check).args(["--quiet", "--no-cache", "crates/bench/peers"]).run()?;
    }
    Ok(())
}

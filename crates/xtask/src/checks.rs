//! Tests and linters.

use crate::dist::{self, Build};
use crate::process::{Run, say};
use crate::tools::node::Node;
use crate::tools::{Tool, cargo, command, debug_program, list};
use anyhow::Result;
use std::process::Command;
use std::thread;

#[derive(clap::Args)]
pub(crate) struct Tests {
    /// Run only the Rust tests
    #[arg(long, group = "part")]
    rust: bool,
    /// Run only the tests in Chromium (tests/browser)
    #[arg(long, group = "part")]
    browser: bool,
    /// Run only the tests in Firefox and WebKit (tests/browsers)
    #[arg(long, group = "part")]
    other_browsers: bool,
    #[command(flatten)]
    build: Build,
    /// Passed on to that part's runner: `cargo xtask test --browser -- offline`
    #[arg(last = true, requires = "part")]
    filter: Vec<String>,
}

/// A browser besides Chromium, and the variables that tell the tests where its tools are.
struct OtherBrowser {
    name: &'static str,
    tools: [(&'static str, Tool); 2],
}

const OTHER_BROWSERS: [OtherBrowser; 2] = [
    OtherBrowser { name: "Firefox", tools: [("FIREFOX", list::FIREFOX), ("GECKODRIVER", list::GECKODRIVER)] },
    OtherBrowser { name: "WebKit", tools: [("WEBKIT_DRIVER", list::WEBKIT_DRIVER), ("XVFB", list::XVFB)] },
];

pub(crate) fn test(tests: &Tests) -> Result<()> {
    let all = !(tests.rust || tests.browser || tests.other_browsers);
    let mut left_out = Vec::new();
    if all || tests.rust {
        let missing = [list::GCC, list::JAVA].into_iter().filter_map(|compiler| compiler.require().err());
        left_out.extend(missing.map(|error| format!("the interpreter against a real compiler, since {error}")));
        left_out.extend(list::LATEX.require().err().map(|error| format!("that exported TikZ compiles, since {error}")));
    }
    // Each of the two leaves a core idle at times, so they run side by side.
    thread::scope(|scope| {
        let rust = (all || tests.rust).then(|| scope.spawn(|| test_rust(tests)));
        let site = if tests.rust { Ok(()) } else { dist::build(tests.build.quick_by_default()).map(drop) };
        rust.map_or(Ok(()), |rust| rust.join().expect("running a command does not panic")).and(site)
    })?;
    if all || tests.browser {
        test_in_chromium(tests)?;
    }
    if all || tests.other_browsers {
        test_in_other_browsers(tests, &mut left_out)?;
    }
    say(if left_out.is_empty() { "The tests passed" } else { "The tests that could run passed" });
    for part in left_out {
        say(format!("NOT TESTED: {part}"));
    }
    Ok(())
}

fn test_rust(tests: &Tests) -> Result<()> {
    say("Running the Rust tests");
    cargo().args(["test", "--workspace", "--no-fail-fast", "--quiet"]).args(&tests.filter).run()
}

fn test_in_chromium(tests: &Tests) -> Result<()> {
    let node = Node::require()?;
    let chromium = node.headless_chromium()?;
    say("Running the browser tests in Chromium");
    playwright(&node, tests)?.env("CHROMIUM", chromium).run()
}

fn test_in_other_browsers(tests: &Tests, left_out: &mut Vec<String>) -> Result<()> {
    let mut runner = playwright(&Node::require()?, tests)?;
    for browser in OTHER_BROWSERS {
        let paths = browser.tools.iter().map(|(variable, tool)| Ok((*variable, tool.require()?)));
        match paths.collect::<Result<Vec<_>>>() {
            Ok(paths) => _ = runner.envs(paths),
            Err(error) => left_out.push(format!("the page in {}, since {error}", browser.name)),
        }
    }
    say("Running the browser tests in Firefox and WebKit");
    runner.args(["--config", "tests/browsers"]).run()
}

/// The runner of browser tests, which open the command line's links and give it the page's.
fn playwright(node: &Node, tests: &Tests) -> Result<Command> {
    let mut runner = node.program("playwright");
    runner.arg("test").args(&tests.filter).env("FAULTLINE", debug_program("faultline")?);
    Ok(runner)
}

pub(crate) fn lint() -> Result<()> {
    say("Checking the formatting");
    cargo().args(["fmt", "--all", "--check"]).run()?;

    let node = Node::require()?;
    say("Linting the TypeScript, and checking its types");
    node.program("oxlint").arg("--deny-warnings").run()?;
    for project in ["tsconfig.json", "tsconfig.worker.json", "crates/bench/browser/tsconfig.json"] {
        node.program("tsc").args(["--project", project]).run()?;
    }

    say("Linting the Python");
    crate::bench::lint()?;

    say("Linting the workflows");
    command(list::ACTIONLINT.require()?).run()?;

    say("Linting the Rust");
    cargo().args(["clippy", "--quiet", "--workspace", "--all-targets", "--", "-D", "warnings"]).run()
}

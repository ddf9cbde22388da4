//! Runs the manual's Cargo commands, each in its quickest form.

use super::{pages, read};
use crate::process::{Run, say};
use crate::tools::cargo;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

/// Its commands have been run, or are running, when a rehearsal is part of it.
const CI_SCRIPT: &str = ".ci/run";
const ONE_CASE: &str = "--only=LocFaults gallery: AbsMinus";

pub(crate) fn run_cargo_commands() -> Result<()> {
    let script = fs::read_to_string(crate::root().join(CI_SCRIPT))?;
    let in_ci: Vec<_> = script.lines().filter_map(arguments).map(without_build_options).collect();
    let mut commands = BTreeSet::new();
    for page in pages()? {
        commands.extend(read(&page)?.code.iter().filter_map(|code| arguments(code)));
    }
    commands.retain(|words| !in_ci.contains(&without_build_options(words.clone())));
    ensure!(!commands.is_empty(), "the manual seems to have no command");
    ensure!(commands.iter().flatten().all(|word| word != "--write"), "a command of the manual would rewrite it");
    let scratch = tempfile::tempdir()?;
    for words in commands {
        say(format!("Trying `cargo {}`", words.join(" ")));
        let mut words: Vec<_> = words.iter().map(String::as_str).collect();
        widen_to_workspace(&mut words)?;
        let mut command = cargo();
        command.args(quickest(&words, scratch.path()));
        match words[..] {
            ["xtask", "serve", ..] => visit(&words[1..])?,
            ["test", ..] => list_some_tests(&mut command)?,
            _ => command.run()?,
        }
    }
    Ok(())
}

/// What follows `cargo`, if this is such a command. Variables are left out, as they only enlarge a run or record it.
fn arguments(code: &str) -> Option<Vec<String>> {
    let mut words = shlex::split(code)?.into_iter().skip_while(|word| word.contains('='));
    // With one word, as in "by `cargo install`", it is the name of a command.
    words.next().filter(|first| first == "cargo").map(|_| words.collect::<Vec<_>>()).filter(|words| words.len() > 1)
}

fn without_build_options(mut words: Vec<String>) -> Vec<String> {
    words.retain(|word| word != "--no-build" && word != "--release");
    words
}

/// Takes out `-p PACKAGE`, after checking that the package exists. For one package alone Cargo would turn on other
/// features of its libraries, and compile again all that it compiled for the tests.
fn widen_to_workspace(words: &mut Vec<&str>) -> Result<()> {
    if let Some(place) = words.iter().position(|&word| word == "-p") {
        let option: Vec<_> = words.drain(place..words.len().min(place + 2)).collect();
        cargo().arg("pkgid").args(option).stdout(Stdio::null()).run()?;
    }
    Ok(())
}

/// Adds options so that the site is not built again, and nothing is installed for the user or measured at length.
fn quickest(words: &[&str], scratch: &Path) -> Vec<String> {
    let options = match words {
        ["xtask", "bench"] => ["--dev", "--no-build", ONE_CASE].map(str::to_owned).into(),
        ["xtask", "bench", ..] if words.contains(&"--no-build") => vec!["--dev".to_owned()],
        ["xtask", "bench", ..] => ["--dev", "--no-build"].map(str::to_owned).into(),
        // It needs corpora that are not in the repository, so only its options are tried.
        ["xtask", "rankings", ..] => vec!["--help".to_owned()],
        ["xtask", ..] if words.contains(&"--no-build") => Vec::new(),
        ["xtask", ..] => vec!["--no-build".to_owned()],
        // With the lock file this is the same build as `cargo build --release`, so CI makes it only once.
        ["install", ..] => vec!["--quiet".to_owned(), "--locked".to_owned(), format!("--root={}", scratch.display())],
        _ => Vec::new(),
    };
    let (before, after) = words.split_at(words.iter().position(|&word| word == "--").unwrap_or(words.len()));
    before
        .iter()
        .copied()
        .chain(options.iter().map(String::as_str))
        .chain(after.iter().copied())
        .map(str::to_owned)
        .collect()
}

/// Checks that the command's filter matches a test of some package, since Cargo is content with one that matches none.
/// The tests are only listed, because `cargo xtask test` runs them all.
fn list_some_tests(command: &mut Command) -> Result<()> {
    if !command.get_args().any(|word| word == "--") {
        command.arg("--");
    }
    let listed = command.arg("--list").read().context("it failed")?;
    ensure!(listed.lines().any(|line| line.ends_with(": test")), "it names no test");
    Ok(())
}

/// Starts the server as Cargo would, asks it for the page, and stops it.
fn visit(task: &[&str]) -> Result<()> {
    let mut server =
        Command::new(std::env::current_exe()?).args(task).arg("--no-build").stderr(Stdio::piped()).spawn()?;
    let mut news = BufReader::new(server.stderr.take().context("the server is silent")?).lines().map_while(Result::ok);
    let address = news.find_map(|line| Some(line.split_once("http://")?.1.split('/').next()?.to_owned()));
    let page = address.context("the server gave no address").and_then(|address| {
        let (mut connection, mut page) = (TcpStream::connect(address)?, String::new());
        connection.write_all(b"GET / HTTP/1.0\r\n\r\n")?;
        connection.read_to_string(&mut page)?;
        Ok(page)
    });
    server.kill()?;
    server.wait()?;
    ensure!(page?.contains("<title>Faultline"), "the server did not give the page");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_keeps_its_filter_last() {
        let words = arguments("SCREENSHOT=1 cargo xtask test --browser -- screenshot # why").unwrap();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        assert_eq!(quickest(&words, Path::new("")), ["xtask", "test", "--browser", "--no-build", "--", "screenshot"]);
        assert_eq!([arguments("cargo install"), arguments("faultline locate A.java")], [None, None]);
    }
}

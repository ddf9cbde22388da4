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
    let in_ci: Vec<_> = script.lines().filter_map(|line| arguments(&line.replace(" --no-build", ""))).collect();
    let mut commands = BTreeSet::new();
    for page in pages()? {
        commands.extend(read(&page)?.code.iter().filter_map(|code| arguments(code)));
    }
    commands.retain(|words| !in_ci.contains(words));
    ensure!(!commands.is_empty(), "the manual seems to have no command");
    ensure!(commands.iter().flatten().all(|word| word != "--write"), "a command of the manual would rewrite it");
    let scratch = tempfile::tempdir()?;
    for words in commands {
        say(format!("Trying `cargo {}`", words.join(" ")));
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let mut command = cargo();
        command.args(quickest(&words, scratch.path()));
        match words[..] {
            ["xtask", "serve", ..] => visit(&words[1..])?,
            ["test", ..] => run_some_tests(&mut command)?,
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

/// Nothing is optimised again, installed for the user, or measured at length.
fn quickest(words: &[&str], scratch: &Path) -> Vec<String> {
    let (root, builds) = (scratch.display(), crate::target().join("install"));
    let options = match words {
        ["xtask", "bench"] => vec!["--no-build".to_owned(), ONE_CASE.to_owned()],
        ["xtask", ..] if words.contains(&"--no-build") => Vec::new(),
        ["xtask", ..] => vec!["--no-build".to_owned()],
        ["install", ..] => {
            ["--quiet", "--debug", "--locked", &format!("--root={root}"), &format!("--target-dir={}", builds.display())]
                .map(str::to_owned)
                .into()
        }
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

/// Cargo is content with a filter that no test matches.
fn run_some_tests(command: &mut Command) -> Result<()> {
    let output = command.stderr(Stdio::inherit()).output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    ensure!(output.status.success(), "it failed:\n{printed}");
    ensure!(printed.lines().any(|line| line.contains(" passed;") && !line.contains(" 0 passed;")), "it ran no test");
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

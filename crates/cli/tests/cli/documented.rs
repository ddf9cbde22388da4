//! Every command that the manual or `--help` shows is run, in order, among the examples.

use crate::{Desk, assert_has, files_in, repository};
use std::fs;

fn run_all(text: &str, origin: &str) -> usize {
    let desk = Desk::new();
    let commands: Vec<_> = text.lines().filter_map(|line| line.trim_start().strip_prefix("faultline ")).collect();
    for command in &commands {
        // Within quotes, `>` is a comparison.
        let redirection = command.rsplit_once(" > ").filter(|(_, file)| !file.contains(['\'', '"']));
        let arguments = redirection.map_or(*command, |(arguments, _)| arguments).replace(" examples/", " ");
        let outcome = desk.run(&arguments);
        assert!(matches!(outcome.status, 0 | 1), "{origin}: faultline {command}\n{}{}", outcome.out, outcome.err);
        if let Some((_, file)) = redirection.filter(|(_, file)| file.ends_with(".json")) {
            desk.write(file, outcome.out);
        }
    }
    commands.len()
}

#[test]
fn the_manuals_commands_work() {
    let pages = files_in(&repository().join("docs")).into_iter().chain(files_in(&repository()));
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let run = pages.map(|page| run_all(&fs::read_to_string(&page).unwrap(), &page.to_string_lossy()));
    assert!(run.sum::<usize>() > 0);
}

#[test]
fn every_command_has_examples_that_work() {
    let desk = Desk::new();
    let overview = desk.out("--help", 0);
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    for name in names.chain([""]) {
        assert!(run_all(&desk.out(&format!("{name} --help"), 0), name) > 0, "{name} has no example");
    }
}

#[test]
fn it_says_its_version() {
    assert_has(&Desk::new().out("--version", 0), env!("CARGO_PKG_VERSION"));
}

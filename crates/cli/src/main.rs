//! Faultline's command line: files and options become a request, and its report is printed.

mod commands;
mod engine;
mod export;
mod files;
mod grade;
mod links;
mod options;
mod output;
mod print;

use clap::ArgMatches;
use faultline_api::{Field, Problem, Request};
use output::{Output, Status};
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  faultline locate AbsMinus.java
  faultline locate AbsMinus.java --input 'i = 0, j = 1' --svg graph.svg
  faultline check Minimum.java --unwind 5
  faultline link locate AbsMinus.java --base https://example.org/faultline/

Exit status: 0 nothing wrong found, 1 a failure found, 2 bad input, 3 out of budget.";

fn cli() -> clap::Command {
    clap::Command::new("faultline")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Shows why a small Java or C program is wrong")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands::all().map(Output::add_to))
        .subcommands([grade::command(), links::link_command(), links::open_command()])
}

fn main() -> ExitCode {
    // Known before the arguments are parsed, since a mistake in them is reported as JSON too.
    let json = std::env::args_os().any(|argument| argument == "--json");
    let outcome = match cli().try_get_matches() {
        Ok(matches) => dispatch(&matches),
        Err(error) => return output::usage(&error, json).into(),
    };
    outcome.unwrap_or_else(|problem| output::refuse(&[problem], &Request::default(), json)).into()
}

fn dispatch(matches: &ArgMatches) -> Result<Status, Problem> {
    match matches.subcommand() {
        Some(("grade", matches)) => grade::grade(matches),
        Some(("link", matches)) => links::link(matches),
        Some(("open", matches)) => links::open(matches),
        _ => {
            let (request, matches) = commands::request(matches)?;
            let mut output: Output = parsed(matches)?;
            output.key = commands::homework::key_file(matches)?;
            Ok(output.analyse(&request))
        }
    }
}

/// One group of a command's options.
fn parsed<Options: clap::FromArgMatches>(matches: &ArgMatches) -> Result<Options, Problem> {
    Options::from_arg_matches(matches).map_err(|error| Problem::error(Field::Options, error.to_string()))
}

#[test]
fn no_two_options_clash() {
    cli().debug_assert();
}

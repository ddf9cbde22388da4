//! A module for each technique. To add one, implement [`Command`] and put it in the list: `link` and `open` follow.

mod check;
mod compare;
mod cover;
mod debug;
mod exercise;
mod experiment;
pub(crate) mod homework;
mod invariants;
mod locate;
mod oracles;
mod plant;
mod races;
mod rank;
mod repair;
mod run;
mod shrink;
mod slice;
mod states;

use crate::engine::Analysis;
use crate::export::Choice;
use crate::options::Shared;
use crate::parsed;
use crate::print::Page;
use clap::{ArgMatches, Args};
use faultline_api::{Field, Graph, Problem, Request};

/// In the order of `--help`.
#[rustfmt::skip]
const LIST: &[Entry] = &[
    entry::<locate::Locate>(),
    entry::<repair::Repair>(),
    entry::<compare::Compare>(),
    entry::<rank::Rank>(),
    entry::<slice::Slice>(),
    entry::<shrink::Shrink>(),
    entry::<check::Check>(),
    entry::<invariants::Invariants>(),
    entry::<oracles::Oracles>(),
    entry::<states::States>(),
    entry::<cover::Cover>(),
    entry::<debug::Debug>(),
    entry::<races::Races>(),
    entry::<run::Run>(),
    entry::<exercise::SetExercise>(),
    entry::<plant::Plant>(),
    entry::<experiment::Experiment>(),
];

/// A command's own options. Their doc comments are its `--help`.
trait Command: Args {
    const NAME: &str;

    /// Whole command lines, which a test runs in `examples/`.
    const EXAMPLES: &[&str];

    /// Usually `shared.request(technique)`.
    fn request(self, shared: &Shared) -> Result<Request, Problem>;

    /// Writes the findings for people, if they are this command's kind.
    fn print(analysis: &Analysis, page: &mut Page);

    /// What `--svg` and `--emit dot` draw, if the findings are this command's kind. Else they draw the program.
    fn figure(_analysis: &Analysis, _choice: &Choice) -> Option<Result<Graph, Vec<Problem>>> {
        None
    }
}

type Figure = fn(&Analysis, &Choice) -> Option<Result<Graph, Vec<Problem>>>;

/// A [`Command`] without its type.
struct Entry {
    name: &'static str,
    define: fn() -> clap::Command,
    request: fn(&ArgMatches) -> Result<Request, Problem>,
    print: fn(&Analysis, &mut Page),
    figure: Figure,
}

const fn entry<C: Command>() -> Entry {
    Entry {
        name: C::NAME,
        define: define::<C>,
        request: |matches| parsed::<C>(matches)?.request(&parsed(matches)?),
        print: C::print,
        figure: C::figure,
    }
}

fn define<C: Command>() -> clap::Command {
    let own = C::augment_args(clap::Command::new(C::NAME));
    Shared::augment_args(own).after_help(format!("Examples:\n  {}", C::EXAMPLES.join("\n  ")))
}

pub(crate) fn all() -> impl Iterator<Item = clap::Command> {
    LIST.iter().map(|entry| (entry.define)())
}

/// What the subcommand of `parent` asks for, and that subcommand's arguments.
pub(crate) fn request(parent: &ArgMatches) -> Result<(Request, &ArgMatches), Problem> {
    let chosen = LIST.iter().find_map(|entry| Some((entry, parent.subcommand_matches(entry.name)?)));
    let (entry, matches) = chosen.ok_or_else(|| Problem::error(Field::Options, "a command is needed"))?;
    Ok(((entry.request)(matches)?, matches))
}

pub(crate) fn print(analysis: &Analysis, page: &mut Page) {
    for entry in LIST {
        (entry.print)(analysis, page);
    }
}

pub(crate) fn figure(analysis: &Analysis, choice: &Choice) -> Option<Result<Graph, Vec<Problem>>> {
    LIST.iter().find_map(|entry| (entry.figure)(analysis, choice))
}

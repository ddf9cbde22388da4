//! `faultline link` and `faultline open`.

use crate::output::{self, Output, Status};
use crate::print::harmless;
use crate::{commands, files, options, parsed};
use clap::{ArgMatches, Args};
use faultline_api::{Field, Problem, Request, link};
use std::path::{Path, PathBuf};

const LINK_EXAMPLES: &str = "\
Examples:
  faultline link locate AbsMinus.java --base https://example.org/faultline/
  faultline link locate AbsMinus.java --save lecture.faultline.json";

const OPEN_EXAMPLES: &str = "\
Examples:
  faultline link locate AbsMinus.java --save lecture.faultline.json
  faultline open lecture.faultline.json --json

Put a link in quotes, since a shell takes # for the start of a comment.";

/// Print the permalink of an analysis, without running it
#[derive(Args)]
#[command(next_help_heading = "Link")]
struct Link {
    /// The address of the page, which the link starts with
    #[arg(long, global = true, value_name = "URL")]
    base: Option<String>,
    /// Write the analysis to a file instead, which the page and `open` read
    #[arg(long, global = true, value_name = "FILE", conflicts_with = "base")]
    save: Option<PathBuf>,
    /// Print the link as JSON
    #[arg(long, global = true, conflicts_with = "save")]
    json: bool,
}

/// Run the analysis that a permalink or a saved file holds
#[derive(Args)]
struct Open {
    /// A link, a file that holds a link or a saved analysis, or - for standard input
    link: String,
    /// Stop after this long [default: as the link says]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    timeout: Option<f64>,
}

pub(crate) fn link_command() -> clap::Command {
    let command = clap::Command::new("link").subcommand_required(true).subcommands(commands::all());
    Link::augment_args(command).after_help(LINK_EXAMPLES)
}

pub(crate) fn open_command() -> clap::Command {
    Output::add_to(Open::augment_args(clap::Command::new("open"))).after_help(OPEN_EXAMPLES)
}

pub(crate) fn link(matches: &ArgMatches) -> Result<Status, Problem> {
    let options: Link = parsed(matches)?;
    let (request, own) = commands::request(matches)?;
    commands::homework::refuse_key(own)?;
    if let Some(path) = &options.save {
        output::save(path, &link::to_file(&request).map_err(refusal)?, &request)?;
        return Ok(Status::NothingWrong);
    }
    let page = options.base.as_deref().and_then(|base| base.split('#').next()).unwrap_or_default();
    let address = harmless(page) + &link::encode(&request).map_err(refusal)?;
    warn_if_long(&address);
    let text = if options.json { output::to_json(&serde_json::json!({ "link": address })) } else { address + "\n" };
    output::print(&text)?;
    Ok(Status::NothingWrong)
}

fn warn_if_long(address: &str) {
    if address.len() > link::SAFE_LENGTH {
        let message = format!("this link has {} characters, and some mail and course systems cut it", address.len());
        let help = format!("`--save NAME{}` writes the same analysis as a file", link::FILE_SUFFIX);
        output::warn(Problem::error(Field::Options, message).with_help(help));
    }
}

pub(crate) fn open(matches: &ArgMatches) -> Result<Status, Problem> {
    let options: Open = parsed(matches)?;
    let mut request = read(&options.link)?;
    request.timeout = options.timeout.unwrap_or(request.timeout);
    Ok(parsed::<Output>(matches)?.analyse(&request))
}

fn read(argument: &str) -> Result<Request, Problem> {
    let path = Path::new(argument);
    if !(argument == "-" || argument.ends_with(".json") || path.exists()) {
        return link::decode(argument).map_err(refusal);
    }
    // Text that does not compress is a third longer as a link.
    of_text(&files::text(path, Field::Options, 2 * link::MAX_BYTES as u64)?)
}

/// What a file holds: a saved analysis, or a link.
fn of_text(text: &str) -> Result<Request, Problem> {
    match link::from_file(text) {
        Err(link::Error::NotAFile) if text.contains("#v") => {
            link::within(text).into_iter().reduce(Result::or).unwrap_or_else(|| link::decode(text)).map_err(refusal)
        }
        saved => saved.map_err(refusal),
    }
}

fn refusal(error: link::Error) -> Problem {
    Problem::error(Field::Options, error.to_string())
}

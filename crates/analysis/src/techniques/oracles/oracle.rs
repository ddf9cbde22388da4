//! The kinds of oracle, and how each is written.

use super::variables::Variables;
use crate::base::session::Session;
use crate::base::trial::values::shortened;
use crate::base::words::{cut_short, listed};
use crate::services::inference;
use faultline_api::{Field, OracleOptions, Problem};
use faultline_ir::SiteKind;
use std::ops::Range;

const MAX_BRIEF: usize = 48;
const MAX_OFFERED_CLAUSES: usize = 4;
/// What the specification is called where it is the assertions of unit tests.
const UNIT_TESTS: &str = "JUnit";
pub(super) const RESULT: &str = "\\result";

pub(super) struct Oracle {
    pub(super) text: String,
    pub(super) meaning: String,
    pub(super) kind: Kind,
}

/// What an oracle checks. Every kind also fails a run that crashes or does not end.
pub(super) enum Kind {
    Assertions,
    /// The conditions with these indices must hold at the exit. If there are none, only a crash fails.
    Conditions(Range<usize>),
    /// These variables must take their expected values. If `outputs` is set, the outputs must too.
    Expected {
        outputs: bool,
        variables: Vec<usize>,
    },
    Specification,
}

/// A predicate at the entry's exit.
pub(super) struct Condition {
    pub(super) code: String,
    /// The text of the oracle that this condition comes from.
    pub(super) text: String,
}

/// The oracles that are offered for a program, from the weakest up to its whole contract.
pub(super) fn offered(session: &Session, has_assertions: bool) -> Vec<String> {
    let [no_crash, assertions, invariants, expected, _] = OracleOptions::NAMED.map(str::to_owned);
    if session.runs_unit_tests() {
        return vec![UNIT_TESTS.to_owned(), no_crash];
    }
    let mut clauses = session.function().ensures.clone();
    // The clauses that lowering adds, such as that a result is not null, have no text to offer.
    clauses.retain(|clause| session.program.sites[clause.site].kind == SiteKind::Ensures);
    let clauses = clauses.iter().filter(|_| clauses.len() > 1).take(MAX_OFFERED_CLAUSES).map(|clause| {
        let lines = session.program.sites[clause.site].span.text(session.places.source).lines();
        let lines = lines.map(|line| line.trim_start().trim_start_matches("//@").trim_start_matches('@'));
        lines.map(|line| line.split("//").next().unwrap_or_default().trim()).collect::<Vec<_>>().join(" ")
    });
    let clauses = clauses.map(|text| without_keyword(&text).to_owned());
    [no_crash]
        .into_iter()
        .chain(has_assertions.then_some(assertions))
        .chain(clauses)
        .chain([invariants, expected])
        .collect()
}

fn without_keyword(clause: &str) -> &str {
    let clause = clause.trim().trim_start_matches("//@").trim_start().trim_end_matches(';');
    clause.strip_prefix("ensures ").unwrap_or(clause).trim()
}

/// Reads an oracle, and adds its predicates to `conditions`.
pub(super) fn parse(
    session: &Session,
    variables: &Variables,
    text: &str,
    conditions: &mut Vec<Condition>,
) -> Result<Oracle, Problem> {
    let mut all_of = |codes: Vec<String>| {
        let start = conditions.len();
        conditions.extend(codes.into_iter().map(|code| Condition { code, text: text.to_owned() }));
        Kind::Conditions(start..conditions.len())
    };
    let name = text.to_lowercase().split(|it: char| it.is_whitespace() || it == '-').collect::<Vec<_>>().join(" ");
    let (kind, meaning) = match name.trim() {
        "no crash" => (all_of(Vec::new()), "The run ends, without a crash.".to_owned()),
        "assertions" => {
            (Kind::Assertions, "The assertions hold, and the contracts of the functions called.".to_owned())
        }
        "expected result" | "expected" => {
            (Kind::Expected { outputs: true, variables: Vec::new() }, "The outputs are the expected ones.".to_owned())
        }
        "junit" | "specification" | "contract" if session.runs_unit_tests() => {
            (Kind::Specification, "The assertions of the JUnit test hold.".to_owned())
        }
        "specification" | "contract" => (Kind::Specification, "The run is correct.".to_owned()),
        "invariants" => {
            let codes = inference::guessed_at_exit(session);
            let quoted: Vec<_> = codes.iter().map(|code| format!("`{code}`")).collect();
            let found = if quoted.is_empty() { "nothing".to_owned() } else { listed(&quoted, "and") };
            (all_of(codes), format!("Inferred from passing runs: {found}."))
        }
        _ => match text.trim().strip_prefix("watch").filter(|names| is_list_of_names(names)) {
            Some(names) => watching(variables, names)?,
            None => (all_of(vec![inference::exit_claim_as_code(session, without_keyword(text))]), String::new()),
        },
    };
    Ok(Oracle { text: text.to_owned(), meaning, kind })
}

/// Whether the text after `watch` lists variables to watch. In `watch > 0` it does not: that is a predicate about a
/// parameter called `watch`.
fn is_list_of_names(names: &str) -> bool {
    names.is_empty() || names.starts_with([' ', ':']) && !names.contains(['<', '>', '=', '&', '|'])
}

fn watching(known: &Variables, names: &str) -> Result<(Kind, String), Problem> {
    let names = names.split(|it: char| it.is_whitespace() || it == ',' || it == ':').filter(|name| !name.is_empty());
    let (mut outputs, mut variables) = (false, Vec::new());
    let refusal = |message: String| {
        let names: Vec<_> = known.names.iter().take(20).map(String::as_str).chain([RESULT]).collect();
        let names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
        Problem::error(Field::Options, message).with_help(format!("You can watch {}.", listed(&names, "and")))
    };
    for name in names {
        match known.index(name) {
            Some(index) => variables.push(index),
            None if [RESULT, "return", "result"].contains(&name) => outputs = true,
            None => return Err(refusal(format!("The program assigns no variable `{}` to watch.", shortened(name)))),
        }
    }
    if !outputs && variables.is_empty() {
        return Err(refusal("`watch` needs the names of some variables.".to_owned()));
    }
    let watched = variables.iter().map(|&index| format!("`{}`", known.names[index]));
    let watched: Vec<_> = outputs.then(|| "the outputs".to_owned()).into_iter().chain(watched).collect();
    Ok((
        Kind::Expected { outputs, variables },
        format!("Each value of {} is the expected one.", listed(&watched, "and")),
    ))
}

/// Cuts an oracle's text short enough to stand in a sentence or in a node of a graph.
pub(super) fn brief(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    cut_short(text.chars(), MAX_BRIEF)
}

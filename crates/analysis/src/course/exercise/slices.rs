//! The question that asks for the lines of a slice.

use super::{Judgement, flaw, right, wrong};
use crate::Refusable;
use crate::base::session::Session;
use crate::base::words::counted;
use crate::techniques::slicing;
use faultline_api::{SliceKind, SliceOptions};
use std::collections::BTreeSet;

pub(super) fn listing(
    session: &Session,
    kind: SliceKind,
    line: u32,
    answer: Option<&str>,
) -> Refusable<(String, Option<Judgement>)> {
    let slice = slicing::slice(session, &SliceOptions { at: Some(line), kind, ..SliceOptions::default() })?;
    if slice.lines.is_empty() {
        return Err(flaw(format!("Line {line} has no {} slice to ask for. Give the exercise an input.", kind.name())));
    }
    let lines = BTreeSet::from_iter(slice.lines.iter().copied());
    let judge = |answer: &str| {
        let words = answer.split([',', ' ', '{', '}']).filter(|word| !word.is_empty());
        let Ok(mut given) = words.map(str::parse).collect::<Result<BTreeSet<u32>, _>>() else {
            return wrong("Give the lines' numbers, with commas.");
        };
        // Books differ on whether a slice holds its own criterion.
        given.insert(line);
        match (given.difference(&lines).next(), lines.difference(&given).count()) {
            (Some(extra), _) => wrong(format!("Line {extra} is not in the slice.")),
            (None, 0) => right(format!("Line {line} depends on just those.")),
            (None, missing) => wrong(format!("Those are in the slice, which has {}.", counted(missing, "more line"))),
        }
    };
    let prompt = format!("Which lines are in the {} slice of line {line}?", kind.name());
    let prompt = slice.run.iter().fold(prompt, |prompt, run| format!("{prompt} {run}"));
    Ok((prompt, answer.map(judge)))
}

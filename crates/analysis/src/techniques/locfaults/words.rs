//! Findings as plain sentences. Each says one thing and names only lines, and a host shows the iterations and calls apart.

use super::failing::Failing;
use super::search::Deviation;
use super::walk::Walk;
use crate::base::session::Session;
use crate::base::words::{counted, listed};
use faultline_api::{self as api, Member};
use faultline_exec::{Failure, Fault, Occurrence, Outcome};
use faultline_ir::SiteKind;

pub(super) fn sentence(clause: &str) -> String {
    let mut characters = clause.chars();
    characters.next().map(|first| format!("{}{}.", first.to_uppercase(), characters.as_str())).unwrap_or_default()
}

/// What a print is said to set.
pub(super) const OUTPUT: &str = "the output";

/// What `malloc` is said to set.
pub(super) const BYTES: &str = "the size in bytes";

pub(super) const ON_THE_FAILING_PATH: &str =
    "If every condition went the right way, an assignment on the failing path is wrong.";

/// The summary of the failing path, once its search for MCSs is over. If it has no MCS, the summary says why.
/// Every set of up to `size` members has been tried.
pub(super) fn failing_path(failing: &Failing, path: &api::Path, misprint: Option<u32>, size: u32) -> String {
    match (misprint, size) {
        _ if !path.mcs.is_empty() => ON_THE_FAILING_PATH.to_owned(),
        _ if failing.is_endless() => {
            "The run is stopped by a limit, so it fails no check that an assignment could mend.".to_owned()
        }
        (Some(line), _) => format!("Line {line} prints text that is not expected there, whatever the values."),
        (None, 0) if failing.options.mcs_size > 0 => "No assignment was found that mends the failing path.".to_owned(),
        (None, 0) => "No assignments were tried.".to_owned(),
        (None, 1) => "No single assignment mends the failing path.".to_owned(),
        (None, size) => format!("No set of up to {size} assignments mends the failing path."),
    }
}

/// Describes the deviations of a path, as in "The loop on line 9 stopped one iteration early."
///
/// Deviations in a row that each keep the same loop going are described together, in one clause.
pub(super) fn deviations(session: &Session, failing: &Walk, deviated: &Walk) -> String {
    let contexts = &session.interpreter.contexts;
    let prolongs = |a: &Deviation, b: &Deviation| {
        is_loop(session, a.at)
            && a.at.site == b.at.site
            && !a.from
            && !b.from
            && contexts.parent(a.at.context) == contexts.parent(b.at.context)
    };
    let firsts: Vec<_> = deviated.deviations.chunk_by(prolongs).map(|group| group[0]).collect();
    let clause = |(index, &first): (usize, &Deviation)| match index.checked_sub(1).map(|before| firsts[before]) {
        Some(before) if before.at.site == first.at.site && !is_loop(session, first.at) => {
            format!("later {}{}", !first.from, if before.from == first.from { " again" } else { "" })
        }
        before => deviation(session, first, before.is_none().then_some(failing), deviated),
    };
    let clauses: Vec<_> = firsts.iter().enumerate().map(|it| (clause(it), is_loop(session, it.1.at))).collect();
    // An inner loop may go wrong in the same way in several iterations of the outer one.
    let shortened = |alike: &[(String, bool)]| match (&alike[0].0, alike.len() - 1) {
        (first, 0) => first.clone(),
        (first, 1) => format!("{first}, and later did so again"),
        (first, repeats) => format!("{first}, and later did so {repeats} more times"),
    };
    let runs = clauses.chunk_by(|(earlier, _), (later, is_loop)| *is_loop && earlier == later);
    sentence(&Vec::from_iter(runs.map(shortened)).join(", and "))
}

fn is_loop(session: &Session, at: Occurrence) -> bool {
    session.program.sites[at.site].kind == SiteKind::LoopTest
}

/// Describes one deviation in a clause.
///
/// To say that a loop ran too often, it compares the run with the `failing` one. The two runs are alike only up to the
/// first deviation, so `failing` is `None` for the later ones.
fn deviation(session: &Session, deviation: Deviation, failing: Option<&Walk>, deviated: &Walk) -> String {
    let at = session.occurrence(deviation.at);
    // The last iteration of a loop's test is the number of that test. The others belong to the loops around it.
    let test = if is_loop(session, deviation.at) { at.iteration.last().copied() } else { None };
    let Some(test) = test else {
        return format!("the condition on line {} should have been {}", at.line, !deviation.from);
    };
    let iterations =
        |count: u32| if count == 1 { "one iteration".to_owned() } else { counted(count as usize, "iteration") };
    let before = test - 1;
    let ended = failing.filter(|failing| failing.machine.outcome() != Some(Outcome::Cut));
    let what = if deviation.from {
        match ended.and_then(|failing| failing.rounds(deviation.at)) {
            Some(rounds) if rounds > before => format!("ran {} too many", iterations(rounds - before)),
            _ => format!("should have stopped at its {} test", ordinal(test)),
        }
    } else {
        format!("stopped {} early", iterations(deviated.rounds(deviation.at).unwrap_or(test).saturating_sub(before)))
    };
    format!("the loop on line {} {what}", at.line)
}

fn ordinal(number: u32) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// Says what new values would do to the deviated conditions, as in "line 10 would have been true".
pub(super) fn effect_of(session: &Session, deviations: &[Deviation]) -> String {
    let clause = |alike: &[Deviation]| {
        let (line, value) = (session.places.line(alike[0].at.site), !alike[0].from);
        let times = if alike.len() > 1 { format!(" {} times", alike.len()) } else { String::new() };
        format!("line {line} would have been {value}{times}")
    };
    let groups = deviations.chunk_by(|a, b| a.at.site == b.at.site && a.from == b.from);
    listed(&groups.map(clause).collect::<Vec<_>>(), "and")
}

/// Describes an MCS, as in "Had line 9 set k to 1 and not 2, line 10 would have been true."
pub(super) fn correction(members: &[(SiteKind, &Member)], effect: &str) -> String {
    let change = |&(kind, member): &(SiteKind, &Member)| {
        let Member { at, target, value, was, .. } = member;
        let verb = match kind {
            SiteKind::Return => format!("returned {value}"),
            _ if target == OUTPUT => format!("printed {value}"),
            _ if target == BYTES => format!("asked for {value} bytes"),
            SiteKind::Argument => format!("passed {value} for {target}"),
            _ if target == value => return format!("line {} left {target} as it was", at.line),
            _ => format!("set {target} to {value}"),
        };
        let instead = if value == was { "all the same".to_owned() } else { format!("and not {was}") };
        format!("line {} {verb} {instead}", at.line)
    };
    let changes: Vec<_> = members.iter().map(change).collect();
    let repeated = |alike: &[String]| match alike.len() {
        1 => alike[0].clone(),
        count => format!("{} on {count} occasions", alike[0]),
    };
    format!("Had {}, {effect}.", changes.chunk_by(String::eq).map(repeated).collect::<Vec<_>>().join(", and "))
}

/// Describes a suspect for which no value is known.
pub(super) fn dependence(session: &Session, Member { at, target, was, .. }: &Member, through: &str) -> String {
    let through = match through {
        faultline_syntax::TEST_RUNNER => "what the test does with it".to_owned(),
        "printf" | "sprintf" if !session.program.semantics().pointers_are_addresses => {
            "the text that is made of it".to_owned()
        }
        function => format!("`{function}`"),
    };
    format!(
        "Line {} sets {target} to {was}, which matters through {through}. The solver does not follow that, so this is a \
         suspect by dependence alone.",
        at.line
    )
}

/// Says what new values would do to the check that failed, as in "line 4 would not have crashed".
pub(super) fn mended(session: &Session, failure: Failure) -> String {
    let line = session.places.line(failure.at.site);
    match failure.fault {
        Fault::Postcondition => "the postcondition would have held on this path".to_owned(),
        Fault::WrongResult => "this path would have given the expected result".to_owned(),
        Fault::WrongOutput => "this path would have printed what is expected".to_owned(),
        _ if !session.program.is_own_site(failure.at.site) => {
            "the check that fails would have held on this path".to_owned()
        }
        Fault::Crash(..) => format!("line {line} would not have crashed"),
        _ => format!("line {line} would have held"),
    }
}

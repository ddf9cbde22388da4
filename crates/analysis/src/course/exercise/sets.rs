//! Questions about deviations and correction sets, in the paper's notation: `{8, 13:2}`.

use super::{Judgement, flaw, right, undecided, wrong};
use crate::Refusable;
use crate::base::session::Session;
use crate::base::words::counted;
use crate::techniques::locfaults;
use faultline_api::{Deviation, LocateOptions, LocateReport, MCS_CHOICES, Mcs, Path};
use std::collections::BTreeSet;
use std::fmt;

const NOTATION: &str = "Write a set as {7, 9}, and line 9 in iteration 3 as 9:3.";
const TOO_LONG: &str = "The steps allowed were too few to settle this.";

/// A set of deviations or of corrections. Each member is a line number, with the iterations of the loops around it.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Set(BTreeSet<(u32, Vec<u32>)>);

impl Set {
    /// Reads a set such as `{8, 13:2}`. The braces may be left out.
    fn parse(text: &str) -> Option<Self> {
        let member = |text: &str| {
            let numbers: Vec<u32> = text.split([':', '.']).map(|number| number.parse().ok()).collect::<Option<_>>()?;
            numbers.split_first().map(|(line, iteration)| (*line, iteration.to_vec()))
        };
        let text = text.trim();
        let inside = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text);
        inside.split([',', ' ']).filter(|word| !word.is_empty()).map(member).collect::<Option<_>>().map(Self)
    }

    /// Reads a list of sets such as `{8}, {9, 10}`, or the word `none`.
    fn parse_list(text: &str) -> Option<BTreeSet<Self>> {
        if text.eq_ignore_ascii_case("none") {
            return Some(BTreeSet::new());
        }
        let sets = text.split_inclusive('}').map(|set| set.trim_matches([',', ';', ' ', '\n']));
        let sets: Option<BTreeSet<_>> = sets.map(|set| Self::parse(set.trim_start_matches("and"))).collect();
        Some(sets?.into_iter().filter(|set| !set.0.is_empty()).collect())
    }

    fn of_deviations(deviations: &[Deviation]) -> Self {
        Self(deviations.iter().map(|member| (member.at.line, member.at.iteration.clone())).collect())
    }

    fn of_mcs(mcs: &Mcs) -> Self {
        Self(mcs.members.iter().map(|member| (member.at.line, member.at.iteration.clone())).collect())
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |(line, iteration): &(u32, Vec<u32>)| {
            faultline_api::Occurrence { line: *line, iteration: iteration.clone(), ..Default::default() }.to_string()
        };
        write!(f, "{{{}}}", self.0.iter().map(place).collect::<Vec<_>>().join(", "))
    }
}

/// Runs LocFaults. Returns its report, and a sentence for the question that says which run fails.
fn locate(session: &Session, options: &LocateOptions) -> Refusable<(LocateReport, String)> {
    let report = locfaults::locate(session, options)?;
    let run = match &report.check.input {
        Some(input) if input.0.is_empty() => "The program fails.".to_owned(),
        Some(input) => format!("The program fails for `{input}`."),
        None => return Err(flaw("A question about deviations or correction sets needs a run that fails.")),
    };
    Ok((report, run))
}

fn was_cut(session: &Session) -> bool {
    session.journal.record().cut.is_some()
}

pub(super) fn deviations(
    session: &Session,
    options: &LocateOptions,
    answer: Option<&str>,
) -> Refusable<(String, Option<Judgement>)> {
    let (report, run) = locate(session, &LocateOptions { mcs_size: 0, ..options.clone() })?;
    let most = counted(options.deviations as usize, "condition");
    let prompt = format!("{run} List its minimal correction deviations of at most {most}, or write `none`.");
    let judge = |answer| match Set::parse_list(answer) {
        None => wrong(NOTATION),
        Some(_) if was_cut(session) => undecided(TOO_LONG),
        Some(given) => judge_deviations(&report, &given, options.deviations),
    };
    Ok((prompt, answer.map(judge)))
}

fn judge_deviations(report: &LocateReport, given: &BTreeSet<Set>, most: u32) -> Judgement {
    let mcds: BTreeSet<_> = report.paths.iter().skip(1).map(|path| Set::of_deviations(&path.deviations)).collect();
    if let Some(stray) = given.difference(&mcds).next() {
        let attempt = report.attempts.iter().find(|attempt| Set::of_deviations(&attempt.deviations) == *stray);
        return wrong(match (attempt, mcds.iter().find(|mcd| mcd.0.is_subset(&stray.0))) {
            (Some(attempt), _) => format!("Deviating {stray} {}.", attempt.reason),
            (None, Some(_)) => format!("{stray} is not minimal: a part of it already corrects the run."),
            _ if stray.0.len() > most as usize => format!("{stray} has more than {most} members."),
            _ if report.attempt_count > report.attempts.len() as u64 => format!("{stray} does not correct the run."),
            _ => format!("No run meets every member of {stray} as a condition. {NOTATION}"),
        });
    }
    match mcds.len() - given.len() {
        0 if mcds.is_empty() => right("No set of deviations corrects this run."),
        0 => right("Each corrects the run, no part of one does, and there are no others."),
        _ if given.is_empty() => wrong("Some set of deviations does correct this run."),
        missing => wrong(format!("Those are MCDs, but the list lacks {}.", counted(missing, "other"))),
    }
}

/// Asks whether `set` is a minimal correction set (MCS) of the path that deviates `after`, and judges the answer. If
/// `set` is empty, the student is asked to give an MCS instead.
pub(super) fn correction(
    session: &Session,
    options: &LocateOptions,
    set: &str,
    after: &str,
    answer: Option<&str>,
) -> Refusable<(String, Option<Judgement>)> {
    let (asked, after) = Set::parse(set).zip(Set::parse(after)).ok_or_else(|| flaw(NOTATION))?;
    let is_open = asked.0.is_empty();
    let subject = if is_open { answer.and_then(Set::parse).unwrap_or_default() } else { asked };
    let sizes = LocateOptions { deviations: after.0.len() as u32, mcs_size: subject.0.len() as u32, ..options.clone() };
    let (report, run) = locate(session, &sizes)?;
    let path = report.paths.iter().find(|path| Set::of_deviations(&path.deviations) == after);
    let path =
        path.ok_or_else(|| flaw(format!("{after} is not a minimal correction deviation of the failing run.")))?;
    let which = if after.0.is_empty() { "the failing path".into() } else { format!("the path that deviates {after}") };
    let prompt = match is_open {
        true => format!("{run} Give a minimal correction set of {which}."),
        false => format!("{run} Is {subject} a minimal correction set of {which}?"),
    };
    let stray = subject.0.iter().map(|member| member.0).find(|line| !path.lines.contains(line));
    if let (Some(line), false) = (stray, is_open) {
        return Err(flaw(format!("Line {line} of {subject} is not on {which}.")));
    }
    let (truth, reason) = standing(path, &subject);
    let judge = |answer: &str| match stray {
        _ if subject.0.is_empty() => wrong(NOTATION),
        Some(line) => wrong(format!("Line {line} is not on {which}.")),
        _ if was_cut(session) => undecided(TOO_LONG),
        _ if truth == if is_open { MCS_CHOICES[0].0 } else { answer } => right(reason),
        _ => wrong(reason),
    };
    Ok((prompt, answer.map(judge)))
}

/// Says which of `MCS_CHOICES` is true of a set, and why. A set corrects the path exactly when it contains an MCS.
fn standing(path: &Path, set: &Set) -> (&'static str, String) {
    let [(yes, _), (not_minimal, _), (no, _)] = MCS_CHOICES;
    match path.mcs.iter().map(|mcs| (Set::of_mcs(mcs), mcs)).find(|(part, _)| part.0.is_subset(&set.0)) {
        Some((part, mcs)) if part == *set => (yes, format!("{set} corrects, and no part of it does. {}", mcs.summary)),
        Some((part, _)) => (not_minimal, format!("{set} corrects, but is not minimal: {part} is enough.")),
        None => (no, format!("{set} does not correct: whatever values it is given, the other constraints conflict.")),
    }
}

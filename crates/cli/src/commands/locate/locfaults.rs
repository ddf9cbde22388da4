//! LocFaults' findings, for people.

use crate::commands::check::print_verdict;
use crate::print::{Mark, Page, Tone, count, failure_mark, one_line, place, spans};
use faultline_api::{AttemptOutcome, LocateReport, Mcs, Member, Path, Range, Stopped};
use indexmap::IndexMap;
use std::collections::BTreeMap;

pub(super) fn print(report: &LocateReport, source: &str, page: &mut Page) {
    print_verdict(&report.check, page);
    if let Some(likeliest) = &report.likeliest {
        super::diagnosis::print_likeliest(likeliest, source, page);
        page.heading("Ways in which LocFaults could make this run pass");
    }
    page.listing(source, report.check.failure.iter().map(failure_mark).chain(marks(&report.paths)));

    let numbered: Vec<_> = report.paths.iter().zip(1..).collect();
    page.each(&numbered, "finding", |page, (path, number)| {
        let title = if path.deviations.is_empty() { "On the failing path" } else { &path.summary };
        page.heading(&format!("{number}. {title}"));
        print_path(path, page);
    });
    if let Some(steered) = &report.steered {
        let outcome = if steered.outcome == AttemptOutcome::Corrects { ", which correct the run" } else { "" };
        page.heading(&format!("The chosen deviations{outcome}"));
        page.item(1, Tone::Plain, &steered.path.summary);
        print_path(&steered.path, page);
    }
    if !report.ranking.is_empty() {
        page.heading("The lines that LocFaults names, smallest findings first");
        page.ranking(source, &report.ranking);
    }
    if let Some(Stopped { summary, next_deviations, next_mcs_size, .. }) = &report.stopped {
        page.gap();
        let options = format!("--deviations {next_deviations} --mcs-size {next_mcs_size}");
        page.item(0, Tone::Plain, &format!("{summary} To go on, add `{options}`."));
    }
    if !report.paths.is_empty() {
        page.gap();
        page.item(0, Tone::Faint, &legend(report));
    }
}

fn legend(report: &LocateReport) -> String {
    format!(
        "A deviated condition takes its other branch. A minimal correction set (MCS) is a set of assignments whose \
         values could mend a path; it has a tick if a replay with such values passed. Tried {} of deviations, with a \
         bound of {}.",
        count(report.attempt_count.try_into().unwrap_or(usize::MAX), "set"),
        report.unwind
    )
}

/// One mark for each statement or condition, with the numbers of the findings that name it.
fn marks(paths: &[Path]) -> impl Iterator<Item = Mark> {
    let mut findings: BTreeMap<(Range, Tone), Vec<u32>> = BTreeMap::new();
    for (path, number) in paths.iter().zip(1..) {
        let deviated = path.deviations.iter().map(|deviation| (deviation.at.range(), Tone::Deviation));
        let members = path.mcs.iter().flat_map(|mcs| &mcs.members).map(|member| (member.at.range(), Tone::Suspect));
        deviated.chain(members).for_each(|key| findings.entry(key).or_default().push(number));
    }
    findings.into_iter().map(|((range, tone), numbers)| {
        let what = if tone == Tone::Deviation { "deviated" } else { "MCS" };
        Mark { range, tone, label: format!("{what} in {}", spans("finding", numbers)) }
    })
}

fn print_path(path: &Path, page: &mut Page) {
    for deviation in &path.deviations {
        let (at, text) = (place(&deviation.at), one_line(&deviation.text));
        page.item(1, Tone::Deviation, &format!("{at}: {text} was {}", deviation.from));
    }
    if path.deviations.is_empty() && path.mcs.is_empty() {
        page.item(1, Tone::Faint, &path.summary);
    }
    let groups = if page.shows_all() { path.mcs.iter().map(|mcs| vec![mcs]).collect() } else { grouped(&path.mcs) };
    page.each(&groups, "correction set", |page, group| print_group(group, page));
}

/// Sets that differ only in their iterations or calls read as one. Those that a replay passed with come first,
/// and those that rest on dependence alone come last.
fn grouped(sets: &[Mcs]) -> Vec<Vec<&Mcs>> {
    let mut groups: IndexMap<(_, Vec<Range>), Vec<&Mcs>> = IndexMap::new();
    for mcs in sets {
        let statements = mcs.members.iter().map(|member| member.at.range()).collect();
        groups.entry(((mcs.confirmed, !mcs.rests_on_dependence()), statements)).or_default().push(mcs);
    }
    groups.sort_by(|(a, _), _, (b, _), _| b.cmp(a));
    groups.into_values().collect()
}

fn print_group(group: &[&Mcs], page: &mut Page) {
    let Some(first) = group.first() else { return };
    let members = first.members.iter().enumerate().map(|(index, member)| {
        let alike: Vec<_> = group.iter().filter_map(|mcs| mcs.members.get(index)).collect();
        format!("{}: {}", places(member, &alike), one_line(&member.text))
    });
    let mut line = members.collect::<Vec<_>>().join("  together with  ");
    if group.len() > 1 {
        line += &format!("  ({} sets)", group.len());
    }
    if first.rests_on_dependence() {
        line += "  (by dependence alone)";
    }
    page.item(1, Tone::Suspect, &line);
    let summary =
        if group.len() > 1 { format!("The first of these: {}", first.summary) } else { first.summary.clone() };
    page.item(2, if first.confirmed { Tone::Success } else { Tone::Faint }, &summary);
}

/// Where the same statement stands in each set of a group.
fn places(first: &Member, alike: &[&Member]) -> String {
    let in_one_loop = |member: &&Member| member.at.iteration.len() == 1 && member.at.calls == first.at.calls;
    if alike.iter().all(|member| member.at == first.at) {
        place(&first.at)
    } else if alike.iter().all(in_one_loop) {
        let iterations = alike.iter().map(|member| member.at.iteration[0]);
        format!("line {}, {}", first.at.line, spans("iteration", iterations))
    } else {
        format!("{} and other times", place(&first.at))
    }
}

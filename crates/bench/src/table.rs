//! The measurements as Markdown.

use crate::Row;
use crate::browser::Edit;
use crate::native::median;
use crate::race::{Time, fastest};
use crate::verdicts::geometric_mean;
use crate::waits::{self, Wait};

pub(crate) fn markdown(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows = rows.into_iter().map(|cells| format!("| {} |\n", cells.join(" | ")));
    format!("| {} |\n|{}\n{}", head.join(" | "), "---|".repeat(head.len()), rows.collect::<String>())
}

/// With two or three significant digits.
pub(crate) fn number(value: f64) -> String {
    let decimals = [10.0, 1.0].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}

pub(crate) fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{} ms", number(seconds * 1000.0)) } else { format!("{} s", number(seconds)) }
}

fn peer_time(time: Time) -> String {
    match time {
        Time::Took(seconds) => duration(seconds),
        Time::Over(seconds) => format!("> {}", duration(seconds)),
        Time::NotRun => "not run".to_owned(),
    }
}

impl Row {
    /// How many times the fastest peer's speed ours is. If the peers were capped, it is more.
    pub(crate) fn speedup(&self) -> Option<f64> {
        Some(fastest(&self.peers)?.at_least()? / self.native.seconds)
    }

    pub(crate) fn is_capped(&self) -> bool {
        matches!(fastest(&self.peers), Some(Time::Over(_)))
    }

    pub(crate) fn native_time(&self) -> String {
        duration(self.native.seconds) + if self.native.complete { "" } else { ", cut" }
    }

    fn speedup_text(&self) -> String {
        let bound = if self.is_capped() { "> " } else { "" };
        self.speedup().map(|speedup| format!("{bound}{}", number(speedup))).unwrap_or_default()
    }
}

pub(crate) fn progress(row: &Row) -> String {
    let browser = row.browser.map(|seconds| format!(", Chromium {}", duration(seconds)));
    let peers = row.peers.iter().map(|raced| format!(", {} {}", raced.peer, peer_time(raced.time)));
    let speedup = row.speedup().map(|_| format!(" ({} times)", row.speedup_text()));
    format!(
        "{}: {}{}",
        row.case,
        row.native_time(),
        browser.into_iter().chain(peers).chain(speedup).collect::<String>()
    )
}

pub(crate) fn all(rows: &[Row], edits: &[Edit], waits: &[Wait]) -> String {
    let (series, others): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.case.size.is_some());
    let sections = [
        (!series.is_empty()).then(|| format!("## Growing programs\n\n{}", each_case(&series))),
        (!others.is_empty()).then(|| format!("## The gallery and the corpus\n\n{}", each_group(&others))),
        (!waits.is_empty()).then(|| format!("## Real programs\n\n{}", waits::table(waits))),
        (!edits.is_empty()).then(|| format!("## In the page\n\n{}", each_edit(edits))),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn each_case(rows: &[&Row]) -> String {
    let raced = rows.iter().map(|row| &row.peers[..]).find(|peers| !peers.is_empty()).unwrap_or_default();
    let mut head = vec!["Method", "Program", "Size", "Sets", "Heap", "Native", "With JSON", "Chromium"];
    head.extend(raced.iter().map(|raced| raced.peer.as_str()).chain(["Speed-up"]));
    let cells = |row: &&Row| {
        let Row { case, native, browser, peers } = row;
        let mut cells =
            vec![format!("{:?}", case.method), case.group.clone(), case.name.clone(), native.sets.to_string()];
        cells.push(native.peak_bytes.map(|bytes| format!("{} MB", number(bytes / 1e6))).unwrap_or_default());
        cells.extend([row.native_time(), duration(native.json_seconds), browser.map(duration).unwrap_or_default()]);
        cells.extend((0..raced.len()).map(|index| peers.get(index).map(|it| peer_time(it.time)).unwrap_or_default()));
        cells.push(row.speedup_text());
        cells
    };
    markdown(&head, rows.iter().map(cells))
}

fn each_group(rows: &[&Row]) -> String {
    let cells = |rows: &[&Row]| {
        let spread = |value: fn(&Row) -> Option<f64>| {
            let values: Vec<f64> = rows.iter().filter_map(|row| value(row)).collect();
            let most = values.iter().copied().reduce(f64::max);
            most.map(|most| format!("{} / {}", duration(median(values)), duration(most))).unwrap_or_default()
        };
        let speedups: Vec<f64> = rows.iter().filter_map(|row| row.speedup()).collect();
        let bound = if rows.iter().any(|row| row.is_capped()) { "> " } else { "" };
        vec![
            format!("{:?}", rows[0].case.method),
            rows[0].case.group.clone(),
            format!("{} of {}", speedups.len(), rows.len()),
            spread(|row| Some(row.native.seconds)),
            spread(|row| Some(row.native.json_seconds)),
            spread(|row| row.browser),
            spread(|row| fastest(&row.peers)?.at_least()),
            geometric_mean(&speedups).map(|mean| format!("{bound}{}", number(mean))).unwrap_or_default(),
            speedups.into_iter().reduce(f64::min).map(number).unwrap_or_default(),
        ]
    };
    let groups = rows.chunk_by(|a, b| (a.case.method, &a.case.group) == (b.case.method, &b.case.group));
    let head =
        ["Method", "Programs", "Compared", "Native", "With JSON", "Chromium", "Fastest peer", "Mean speed-up", "Least"];
    format!("Times are the median and the longest.\n\n{}", markdown(&head, groups.map(cells)))
}

fn each_edit(edits: &[Edit]) -> String {
    let cells = |edit: &Edit| {
        vec![
            edit.name.clone(),
            duration(edit.first),
            duration(edit.drawn),
            edit.longest_task.map_or("none".to_owned(), duration),
        ]
    };
    markdown(
        &["Program", "From the key to the first findings", "To all, with the figure", "Longest task over 50 ms"],
        edits.iter().map(cells),
    )
}

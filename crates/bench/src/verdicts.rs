//! The project's targets for speed, each judged on what was measured. One without its cases is not judged.

use crate::Row;
use crate::browser::{Edit, Load};
use crate::race::{Time, fastest};
use crate::table::{duration, markdown, number};
use crate::waits::{WAYS, Wait};
use crate::workloads::{GROWTH, MANY_SETS, MANY_TESTS, Method, bubble_sort_series};

/// Below this many seconds, a difference is not felt.
const NOTICEABLE: f64 = 0.01;
const HEAD: [&str; 3] = ["Target", "Measured", "Verdict"];

/// What was measured, and whether it meets the target.
type Verdict = Option<(String, bool)>;

/// Their proofs take longer than any other example, and have a target of their own.
const WITH_PROOFS: [&str; 2] = ["Total.java", "InsertionSort.java"];

fn table_row(target: &str, verdict: Verdict) -> Vec<String> {
    let (measured, met) = verdict.map_or((String::new(), "not measured"), |(measured, is_met)| {
        (measured, if is_met { "met" } else { "**missed**" })
    });
    vec![target.to_owned(), measured, met.to_owned()]
}

fn find<'r>(rows: &'r [Row], method: Method, group: &str, size: u32) -> Option<&'r Row> {
    rows.iter().find(|row| (row.case.method, row.case.group.as_str(), row.case.size) == (method, group, Some(size)))
}

pub(crate) fn main_targets(rows: &[Row], edits: &[Edit], waits: &[Wait]) -> String {
    use Method::{BugAssist, LocFaults};
    let sort = |cells| find(rows, LocFaults, &bubble_sort_series(3), cells);
    let wait = |way: usize| {
        let target = format!("{}: under 1 s for 95% of real programs, and under 5 s for all", WAYS[way]);
        table_row(&target, short_waits(&Vec::from_iter(waits.iter().map(|wait| wait.seconds[way]))))
    };
    let (proofs, others): (Vec<_>, Vec<_>) =
        edits.iter().filter(|edit| edit.is_in_gallery).partition(|edit| WITH_PROOFS.contains(&edit.name.as_str()));
    let verdicts = [
        table_row("BubbleSort, 16 cells and 3 deviations, in 0.2 s", within(sort(16), 0.2)),
        table_row("BubbleSort, 23 cells and 3 deviations, in 1 s", within(sort(23), 1.0)),
        table_row(
            "LocFaults: no case of over 10 ms is slower than the fastest peer",
            worst_speedup(rows, LocFaults, 1.0),
        ),
        table_row("LocFaults: 8 times that peer's speed", mean_speedup(rows, LocFaults, 0.0, 8.0)),
        table_row("LocFaults: 50 times, where that peer needs 10 ms", mean_speedup(rows, LocFaults, NOTICEABLE, 50.0)),
        table_row("BugAssist: no case of over 10 ms takes twice that peer's time", worst_speedup(rows, BugAssist, 0.5)),
        table_row("BugAssist: 4 times that peer's speed", mean_speedup(rows, BugAssist, 0.0, 4.0)),
        wait(0),
        wait(1),
        table_row("Every gallery example is drawn within 250 ms of a key press", drawn_within(&others, 0.25)),
        table_row("Total's and InsertionSort's proofs are drawn within 600 ms", drawn_within(&proofs, 0.6)),
        table_row("Chromium within 2 times native", browser_ratio(rows)),
    ];
    markdown(&HEAD, verdicts)
}

pub(crate) fn other_targets(
    rows: &[Row],
    edits: &[Edit],
    layouts: &[(String, f64)],
    marking: Option<[f64; 2]>,
    load: Option<&Load>,
) -> String {
    use Method::{BugAssist, LocFaults, Spectrum};
    let find = |method, group: &str, size| find(rows, method, group, size);
    let mut verdicts = Vec::new();
    let mut judge = |target: &str, verdict| verdicts.push(table_row(target, verdict));
    for program in ["Sum", "SquareRoot"] {
        judge(
            &format!("{program}, 100 iterations and sets of 1, in 0.2 s"),
            within(find(LocFaults, program, 100), 0.2),
        );
    }
    let first = find(LocFaults, MANY_SETS, 100).map(|row| row.native.first_seconds);
    judge("Sum, 100 iterations and sets of 3: the first in 0.2 s", first.map(|it| (duration(it), it <= 0.2)));
    let slow = rows.iter().filter(|row| row.case.group == crate::corpus::SLOW);
    let slowest = slow.max_by(|a, b| a.native.seconds.total_cmp(&b.native.seconds));
    judge(
        "With automatic sizes, the slowest hard student program has its likeliest lines in 2 s",
        within(slowest, 2.0),
    );
    for method in Method::COMPARED {
        for program in ["Sum", "SquareRoot"] {
            let target =
                format!("{method:?} on {program}: 10 times the iterations in 100 times the time, 15 the memory");
            judge(&target, growth(GROWTH.map(|size| find(method, program, size)), 100.0, Some(15.0)));
        }
    }
    for method in [LocFaults, BugAssist, Spectrum] {
        let target = format!("{method:?}: 10 times the tests in 12 times the time");
        judge(&target, growth(GROWTH.map(|size| find(method, MANY_TESTS, size)), 12.0, None));
    }
    let marked = |[small, large]: [f64; 2]| {
        let [few, many] = crate::marking::SIZES;
        let times = format!("{few} in {}, {many} in {}", duration(small), duration(large));
        (format!("{} times: {times}", number(large / small)), large <= 11.0 * small)
    };
    judge("Marking: 10 times the hand-ins in 11 times the time", marking.map(marked));
    judge("No main-thread task of over 50 ms while a worker is busy", longest_task(edits));
    let slowest_layout = layouts.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    judge(
        "In Chromium, a graph with a bound of 100 is laid out in 100 ms",
        slowest_layout.map(|(name, seconds)| (format!("at worst {} ({name})", duration(*seconds)), *seconds <= 0.1)),
    );
    let loaded_within = |most: f64, seconds: fn(&Load) -> f64| load.map(seconds).map(|it| (duration(it), it <= most));
    judge("At 10 Mbit/s with an empty cache, the editor can be used in 1.5 s", loaded_within(1.5, |it| it.editor));
    judge("And a link's findings appear in 4 s", loaded_within(4.0, |it| it.findings));
    judge("On a second visit they appear in 1 s", loaded_within(1.0, |it| it.findings_again));
    markdown(&HEAD, verdicts)
}

pub(crate) fn geometric_mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp())
}

/// Only the cases count on which the fastest peer needs at least `peer_seconds`.
fn mean_speedup(rows: &[Row], method: Method, peer_seconds: f64, least: f64) -> Verdict {
    let counts = |row: &&Row| fastest(&row.peers).and_then(Time::at_least).unwrap_or(0.0) >= peer_seconds;
    let rows: Vec<_> =
        rows.iter().filter(|row| row.case.method == method && row.case.has_peers).filter(counts).collect();
    let speedups: Vec<f64> = rows.iter().filter_map(|row| row.speedup()).collect();
    let mean = geometric_mean(&speedups)?;
    let mut text = format!("{} times, over {} cases", number(mean), speedups.len());
    let capped = rows.iter().filter(|row| row.is_capped()).count();
    if capped > 0 {
        text = format!("more than {text}, with the peers capped on {capped}");
    }
    if rows.len() > speedups.len() {
        text += &format!("; {} more could not be compared", rows.len() - speedups.len());
    }
    Some((text, mean >= least))
}

fn worst_speedup(rows: &[Row], method: Method, least_allowed: f64) -> Verdict {
    let compared: Vec<_> = rows.iter().filter(|row| row.case.method == method && row.speedup().is_some()).collect();
    let is_noticeable =
        |row: &&&Row| row.native.seconds > NOTICEABLE && matches!(fastest(&row.peers), Some(Time::Took(_)));
    let speedups: Vec<_> =
        compared.iter().filter(is_noticeable).filter_map(|row| Some((row.speedup()?, row))).collect();
    let slower = speedups.iter().filter(|(speedup, _)| *speedup < least_allowed).count();
    let text = match speedups.iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((least, Row { case, .. })) => {
            format!(
                "missed by {slower} of {}; the least speed-up is {} ({}: {})",
                speedups.len(),
                number(*least),
                case.group,
                case.name
            )
        }
        None => "none takes 10 ms".to_owned(),
    };
    (!compared.is_empty()).then_some((text, slower == 0))
}

fn browser_ratio(rows: &[Row]) -> Verdict {
    let ratios = |least: f64| -> Vec<f64> {
        let long = rows.iter().filter(|row| row.native.seconds > least);
        long.filter_map(|row| Some(row.browser? / row.native.json_seconds)).collect()
    };
    let (mean, long) = (geometric_mean(&ratios(0.0))?, ratios(NOTICEABLE));
    let mut text = format!("{} times", number(mean));
    if let Some(long_mean) = geometric_mean(&long) {
        let worst = long.into_iter().fold(0.0, f64::max);
        text += &format!("; on cases of over 10 ms {} times, and at worst {}", number(long_mean), number(worst));
    }
    Some((text, mean <= 2.0))
}

fn within(row: Option<&Row>, seconds: f64) -> Verdict {
    row.map(|row| (row.native_time(), row.native.complete && row.native.seconds <= seconds))
}

fn growth([small, large]: [Option<&Row>; 2], most_time: f64, most_memory: Option<f64>) -> Verdict {
    let (small, large) = (&small?.native, &large?.native);
    if !small.complete || !large.complete {
        return Some(("the report was cut".to_owned(), false));
    }
    let (time, memory) = (large.seconds / small.seconds, large.peak_bytes? / small.peak_bytes?);
    let text = format!("{} times the time, {} the memory", number(time), number(memory));
    Some((text, time <= most_time && most_memory.is_none_or(|most| memory <= most)))
}

fn short_waits(seconds: &[f64]) -> Verdict {
    let longest = seconds.iter().copied().reduce(f64::max)?;
    let [quick, bearable] = [1.0, 5.0].map(|most| seconds.iter().filter(|&&it| it < most).count());
    let (all, percent) = (seconds.len(), 100 * quick / seconds.len());
    let text = format!("{percent}% of {all}; {} at 5 s or more, and the longest {}", all - bearable, duration(longest));
    Some((text, percent >= 95 && bearable == all))
}

fn drawn_within(edits: &[&Edit], seconds: f64) -> Verdict {
    let slowest = edits.iter().max_by(|a, b| a.drawn.total_cmp(&b.drawn))?;
    let quick = edits.iter().filter(|edit| edit.drawn <= seconds).count();
    let text = format!("{quick} of {} are; {} takes {}", edits.len(), slowest.name, duration(slowest.drawn));
    Some((text, quick == edits.len()))
}

fn longest_task(edits: &[Edit]) -> Verdict {
    let tasks = edits.iter().filter_map(|edit| Some((edit.longest_task?, &edit.name)));
    let longest = tasks.max_by(|a, b| a.0.total_cmp(&b.0));
    let text = longest.map_or("none".to_owned(), |(seconds, name)| format!("{} in {name}", duration(seconds)));
    (!edits.is_empty()).then_some((text, longest.is_none()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::native::Native;
    use crate::race::Raced;
    use crate::workloads::Case;

    fn row(seconds: f64, time: Time) -> Row {
        let (group, name, request) = Default::default();
        Row {
            case: Case { method: Method::LocFaults, group, name, size: None, request, has_peers: true },
            native: Native {
                seconds,
                json_seconds: seconds,
                first_seconds: seconds,
                peak_bytes: None,
                sets: 0,
                complete: true,
            },
            browser: None,
            peers: vec![Raced { peer: "z3".to_owned(), time }],
        }
    }

    #[test]
    fn a_capped_case_is_a_bound_and_one_not_run_does_not_count() {
        let rows = [row(1.0, Time::Took(15.0)), row(1.0, Time::Over(60.0)), row(1.0, Time::NotRun)];
        let text = "more than 30 times, over 2 cases, with the peers capped on 1; 1 more could not be compared";
        assert_eq!(mean_speedup(&rows, Method::LocFaults, 0.0, 20.0), Some((text.to_owned(), true)));
        assert!(mean_speedup(&rows, Method::LocFaults, 20.0, 50.0).unwrap().1);
        assert_eq!(mean_speedup(&rows, Method::BugAssist, 0.0, 1.0), None);
    }

    #[test]
    fn one_long_wait_or_too_many_of_a_second_miss_the_target() {
        let is_met = |slow: &[f64]| short_waits(&[&[0.5; 19], slow].concat()).unwrap().1;
        assert!(is_met(&[4.9]) && !is_met(&[5.0]) && !is_met(&[1.0, 1.0]));
    }

    #[test]
    fn only_a_noticeable_case_can_be_too_slow() {
        let is_met = |seconds| worst_speedup(&[row(seconds, Time::Took(0.001))], Method::LocFaults, 1.0).unwrap().1;
        assert!(is_met(0.009) && !is_met(0.011));
    }
}

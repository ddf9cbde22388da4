//! The experiment's cases. The tests' clock stands still, or ticks when it is read, so no time is real.

use crate::support::*;
use faultline_analysis::Host;
use faultline_api::*;
use std::cell::{Cell, RefCell};
use std::time::Duration;

thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });

fn ticking<const MILLISECONDS: u64>() -> Duration {
    Duration::from_millis(TICKS.replace(TICKS.get() + MILLISECONDS))
}

fn timed(request: Request, up_to: u32) -> Request {
    let options = ExperimentOptions { deviations: 1, seconds_each: 100_000, ..ExperimentOptions::default() };
    Request { technique: Technique::Experiment(options), unwind: Some(up_to), timeout: 1e9, ..request }
}

fn measure(request: &Request, events: &dyn Fn(Event)) -> ExperimentReport {
    let report = faultline_analysis::analyse(request, &Host { clock: ticking::<1>, events }).unwrap();
    let Findings::Experiment(report) = report.findings else { panic!("not the experiment") };
    *report
}

#[test]
fn a_number_an_array_or_an_initial_value_grows() {
    let programs = [
        (given(example("Sum.java"), "n = 3"), "`n` is raised"),
        (given(example("BubbleSort.java"), "a = [2, 1, 0]"), "`a` is lengthened"),
        (example("SquareRoot.java"), "`val` is raised"),
    ];
    for (request, change) in programs {
        let report = measure(&timed(request, 4), &|_| {});
        assert!(report.summary.starts_with(change), "{}", report.summary);
        assert_eq!(report.bounds(), [2, 3, 4], "{change}");
        assert!(report.series.iter().all(|series| series.points.len() == 3), "{report:?}");
    }
}

#[test]
fn each_point_is_the_analysis_that_a_user_would_get() {
    let report = measure(&timed(given(example("Sum.java"), "n = 2"), 5), &|_| {});
    for (deviations, series) in (0..).zip(&report.series[..2]) {
        for point in &series.points {
            let request = given(example("Sum.java"), &format!("n = {}", point.unwind - 1));
            let options = LocateOptions { deviations, mcs_size: 1, ..LocateOptions::default() };
            let located = locate(&using(Request { unwind: Some(point.unwind), ..request }, options));
            assert_eq!(point.sets as usize, located.paths.iter().map(|path| path.mcs.len()).sum::<usize>());
        }
    }
}

#[test]
fn every_point_is_shown_as_it_comes() {
    let shown = RefCell::new(Vec::new());
    measure(&timed(given(example("Sum.java"), "n = 3"), 3), &|event| {
        if let Event::Partial(report) = event
            && let Findings::Experiment(report) = report.findings
        {
            shown.borrow_mut().push(report.series.iter().map(|series| series.points.len()).sum::<usize>());
        }
    });
    assert_eq!(shown.into_inner(), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn a_method_that_runs_out_of_time_gets_no_point_and_no_larger_case() {
    let options = ExperimentOptions { deviations: 0, ..ExperimentOptions::default() };
    let request =
        Request { technique: Technique::Experiment(options), ..timed(given(example("Sum.java"), "n = 3"), 4) };
    let report = faultline_analysis::analyse(&request, &Host { clock: ticking::<2000>, ..HOST }).unwrap();
    let Findings::Experiment(report) = report.findings else { panic!("not the experiment") };
    assert!(report.series.iter().all(|series| series.points.is_empty() && series.stopped_at == Some(2)), "{report:?}");
}

#[test]
fn with_nothing_to_enlarge_only_the_bound_grows() {
    let source = "class A { //@ ensures \\result == 0;\n int f() { int s = 0; while (s < 3) s++; return s; } }";
    let report = measure(&timed(java(source), 5), &|_| {});
    assert!(report.summary.contains("only the bound"));
    assert_eq!(report.bounds(), [3, 4, 5]);
    assert!(refusal(&timed(given(example("Minimum.java"), "tab = [3, 2, 1, 0]"), 1)).contains("bound of 1"));
    assert!(refusal(&timed(example("AbsMinus.java"), 5)).contains("no loop"));
}

//! How the time to infer invariants grows with the number of runs.

use faultline_analysis::{Host, analyse};
use faultline_api::{InvariantOptions, Request, Technique};
use std::sync::LazyLock;
use std::time::Instant;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The best of five, in milliseconds: taking the samples, and guessing from them.
fn inference(runs: i32) -> f64 {
    let rows: String = (0..runs).map(|run| format!("{},{}\n", run % 23 - 3, run * 37 % 2003 - 1000)).collect();
    let request = Request {
        source: include_str!("../../../examples/Toggle.c").to_owned(),
        file_name: "Toggle.c".to_owned(),
        tests: format!("n,r\n{rows}"),
        technique: Technique::Invariants(InvariantOptions { rounds: 1, ..InvariantOptions::default() }),
        ..Request::default()
    };
    let once = |_| {
        let report = analyse(&request, &Host { clock: || START.elapsed(), events: &|_| {} }).expect("it compiles");
        report.stages.iter().find(|stage| stage.name == "Infer").expect("it infers").milliseconds
    };
    (0..5).map(once).fold(f64::INFINITY, f64::min)
}

fn main() {
    let (few, many) = (inference(1_000), inference(10_000));
    println!("1,000 runs: {few:.1} ms\n10,000 runs: {many:.1} ms\nratio: {:.1}", many / few);
}

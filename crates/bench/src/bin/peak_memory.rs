//! Analyses the request on standard input, and prints the most bytes that the heap held.
//!
//! Counting slows every allocation, so it is kept out of the program that measures time.

use faultline_analysis::Host;
use peak_alloc::PeakAlloc;
use std::sync::LazyLock;
use std::time::Instant;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;
static START: LazyLock<Instant> = LazyLock::new(Instant::now);

fn main() -> anyhow::Result<()> {
    let request = serde_json::from_reader(std::io::stdin().lock())?;
    let report = faultline_analysis::analyse(&request, &Host { clock: || START.elapsed(), events: &drop });
    anyhow::ensure!(report.is_ok(), "the request was refused");
    println!("{}", HEAP.peak_usage());
    Ok(())
}

//! How long a person waits for the likeliest lines, on real programs.

use crate::corpus::FOLDER;
use crate::native::{clock, median};
use crate::table::{duration, markdown};
use anyhow::{Result, anyhow};
use faultline_analysis::Host;
use faultline_api::{LocateOptions, Request, Technique};
use faultline_bench::corpora::{self, Faulty, STACK_BYTES};
use std::path::Path;
use std::time::Instant;

pub(crate) const NAME: &str = "Waits";
const CORPORA: [&str; 4] = ["itsp", "condefects-java", "quixbugs-java", "jml"];
/// The two ways of asking.
pub(crate) const WAYS: [&str; 2] = ["`locate` with no options", "The combined ranking"];

/// The seconds that one program takes, in each of the `WAYS`.
pub(crate) struct Wait {
    corpus: &'static str,
    pub(crate) seconds: [f64; 2],
}

/// It is empty if the corpora are not there.
pub(crate) fn measure() -> Result<Vec<Wait>> {
    if !Path::new(FOLDER).is_dir() {
        return Ok(Vec::new());
    }
    let programs = corpora::read(Path::new(FOLDER), &CORPORA)?;
    eprintln!("Timing {} programs. This takes some minutes.", programs.len());
    let timing =
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || programs.iter().map(time).collect())?;
    timing.join().map_err(|_| anyhow!("an analysis panicked"))
}

fn time(program: &Faulty) -> Wait {
    let seconds = [Technique::Locate(LocateOptions::automatic()), Technique::Diagnose].map(|technique| {
        let (request, start) = (Request { technique, ..program.request.clone() }.with_likeliest(), Instant::now());
        // A refusal is an answer too, and is waited for like any other.
        let _ = faultline_analysis::analyse(&request, &Host { clock, events: &drop });
        start.elapsed().as_secs_f64()
    });
    Wait { corpus: program.corpus, seconds }
}

pub(crate) fn table(waits: &[Wait]) -> String {
    let cells = |(way, waits): (usize, &[Wait])| {
        let times: Vec<_> = waits.iter().map(|wait| wait.seconds[way]).collect();
        let over = |most: f64| times.iter().filter(|&&seconds| seconds >= most).count().to_string();
        let (counts, longest) = ([over(1.0), over(5.0)], times.iter().copied().fold(0.0, f64::max));
        let names = [WAYS[way].to_owned(), waits[0].corpus.to_owned(), times.len().to_string()];
        [&names[..], &[duration(median(times)), duration(longest)], &counts].concat()
    };
    let groups = (0..WAYS.len()).flat_map(|way| waits.chunk_by(|a, b| a.corpus == b.corpus).map(move |it| (way, it)));
    markdown(&["Asked for", "Corpus", "Programs", "Median", "Longest", "1 s or more", "5 s or more"], groups.map(cells))
}

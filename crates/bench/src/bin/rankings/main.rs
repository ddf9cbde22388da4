//! Fits the weights of the combined ranking, and measures every ranking. docs/diagnosis.md gives the method.

mod figures;
mod fit;

use anyhow::{Context, Result};
use clap::Parser;
use faultline_analysis::Host;
use faultline_api::{CompareOptions, Compared, Evidence, Findings, Request, Suspect, Technique};
use faultline_bench::corpora::{self, CORPORA, Faulty, STACK_BYTES};
use fit::{ByKind, Sample};
use indexmap::IndexMap;
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Instant;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const WEIGHTS: &str = "crates/analysis/src/course/diagnosis/weights.rs";

/// Run it from the top of the repository, as `cargo xtask rankings` does.
#[derive(Parser)]
#[command(bin_name = "cargo xtask rankings")]
struct Options {
    /// The folder that holds the corpora
    #[arg(long, value_name = "FOLDER", default_value = "../shared/corpus")]
    corpora: PathBuf,
    /// The longest that one program may take
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Put the fitted weights in the engine
    #[arg(long)]
    write: bool,
    /// Fit nothing, and measure each of the techniques that `compare` runs beside the combined ranking
    #[arg(long, conflicts_with = "write")]
    families: bool,
}

type Row = (String, Vec<Option<usize>>);

fn main() -> Result<()> {
    let options = Options::parse();
    rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global()?;
    let mut programs = corpora::read(&options.corpora, &CORPORA)?;
    programs.retain(|program| program.has_faulty_code);
    let rows = if options.families { families(&programs, &options) } else { fitted(&programs, &options)? };
    println!("{}", figures::table(&programs, &rows));
    Ok(())
}

/// Each program's findings, or `None` if it is refused.
fn analyse_all(programs: &[Faulty], technique: &Technique, options: &Options) -> Vec<Option<Findings>> {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    eprintln!("Analysing {} programs. This takes some minutes.", programs.len());
    let analyse = |program: &Faulty| {
        let request =
            Request { technique: technique.clone(), timeout: options.timeout.into(), ..program.request.clone() };
        let report = faultline_analysis::analyse(&request, &Host { clock: || START.elapsed(), events: &drop });
        Some(report.ok()?.findings)
    };
    programs.par_iter().with_max_len(1).map(analyse).collect()
}

fn fitted(programs: &[Faulty], options: &Options) -> Result<Vec<Row>> {
    let findings = analyse_all(programs, &Technique::Diagnose, options);
    let samples: Vec<_> = programs.iter().zip(&findings).map(|(program, findings)| sample(program, findings)).collect();
    let weights = fit::weights(&Vec::from_iter(&samples));
    for (kind, weight) in Evidence::ALL.iter().zip(weights) {
        println!("{kind:?}: {weight}");
    }
    if options.write {
        write(&weights)?;
    }
    let place = |(sample, weights): (&Sample, &ByKind)| {
        // The engine rounds its scores too, so that lines with the same evidence tie.
        let scored =
            |(strengths, is_faulty): &(ByKind, bool)| ((fit::score(weights, strengths) * 1e6).round(), *is_faulty);
        figures::place(&Vec::from_iter(sample.lines.iter().map(scored)))
    };
    let held_out = samples.iter().zip(&fit::held_out(&samples)).map(place).collect();
    let on_all = samples.iter().zip(std::iter::repeat(&weights)).map(place).collect();
    Ok(vec![("combined, held out".to_owned(), held_out), ("combined, fitted on all".to_owned(), on_all)])
}

fn sample<'a>(program: &'a Faulty, findings: &Option<Findings>) -> Sample<'a> {
    let suspects = if let Some(Findings::Diagnose(report)) = findings { &report.suspects[..] } else { &[] };
    let line = |suspect: &Suspect| {
        let strength = |kind| suspect.evidence.iter().find(|it| it.kind == kind).map_or(0.0, |it| it.strength);
        (std::array::from_fn(|index| strength(Evidence::ALL[index])), program.lines.contains(&suspect.line))
    };
    Sample { corpus: program.corpus, exercise: &program.exercise, lines: suspects.iter().map(line).collect() }
}

fn write(weights: &ByKind) -> Result<()> {
    let old = std::fs::read_to_string(WEIGHTS).with_context(|| format!("cannot read {WEIGHTS}"))?;
    let (head, _) = old.split_once("        Evidence::").with_context(|| format!("{WEIGHTS} has no weights"))?;
    let arms =
        Evidence::ALL.iter().zip(weights).map(|(kind, weight)| format!("        Evidence::{kind:?} => {weight:?},\n"));
    Ok(std::fs::write(WEIGHTS, format!("{head}{}    }}\n}}\n", String::from_iter(arms)))?)
}

fn families(programs: &[Faulty], options: &Options) -> Vec<Row> {
    let mut rows = IndexMap::<String, Vec<Option<usize>>>::new();
    let findings = analyse_all(programs, &Technique::Compare(CompareOptions::default()), options);
    for (index, (program, findings)) in programs.iter().zip(findings).enumerate() {
        let Some(Findings::Compare(report)) = findings else { continue };
        for Compared { name, ranking, .. } in report.techniques.into_iter().filter(|it| it.name != "combined") {
            let lines = Vec::from_iter(ranking.iter().map(|it| (it.score.0, program.lines.contains(&it.line))));
            rows.entry(name).or_insert_with(|| vec![None; programs.len()])[index] = figures::place(&lines);
        }
    }
    rows.into_iter().collect()
}

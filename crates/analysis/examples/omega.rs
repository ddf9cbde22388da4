//! Ali's experiment on the gallery: plants faults in its mended programs, and prints the mean Omega of each ranking.
//!
//!     cargo run --release -p faultline-analysis --example omega
//!
//! An argument keeps only the examples whose names hold it.

use faultline_analysis::{Host, analyse};
use faultline_api::{
    Findings, Metric, PlantOptions, RankOptions, Request, RunSource, Scoring, Technique, Value, Variant,
};
use faultline_ir::Dialect;
use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const FAULTS_A_PROGRAM: u32 = 5;
const MOST_RUNS: u32 = 30;
const BOUND: u32 = 4;
const SECONDS_A_RANKING: f64 = 4.0;
const SOURCES: [RunSource; 4] = [RunSource::Random, RunSource::Branches, RunSource::Paths, RunSource::Predicates];

/// One planted fault, with its Omega by each source and metric. A source whose runs never fail has none.
struct Fault {
    kind: &'static str,
    omega: [Option<[f64; Metric::ALL.len()]>; SOURCES.len()],
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "java" || extension == "c"));
    let wanted = std::env::args().nth(1).unwrap_or_default();
    paths.retain(|path| path.file_name().is_some_and(|name| name.to_string_lossy().contains(&wanted)));
    paths.sort();
    let (mut faults, mut programs) = (Vec::new(), 0);
    for path in paths {
        let Some(correct) = mended(&path)? else { continue };
        let plant = Technique::Plant(PlantOptions { count: FAULTS_A_PROGRAM, ..PlantOptions::default() });
        let Some(Findings::Plant(planted)) = findings(&Request { technique: plant, ..correct.clone() }) else {
            continue;
        };
        eprintln!("{}: {} faults", correct.file_name, planted.variants.len());
        faults.extend(planted.variants.iter().map(|variant| measure(&correct, variant)));
        programs += 1;
    }
    println!("{} faults in {programs} programs.\n", faults.len());
    print_tables(&faults);
    Ok(())
}

/// The example with its fault mended, if it has one. Without a contract, it is its own reference.
fn mended(path: &Path) -> Result<Option<Request>, Box<dyn Error>> {
    let about: Value = serde_json::from_str(&fs::read_to_string(path.with_extension("json"))?)?;
    let Some(fix) = about["fault"]["fix"].as_array() else { return Ok(None) };
    let mut source = fs::read_to_string(path)?.replace("\r\n", "\n");
    for edit in fix {
        source = source.replace(edit["from"].as_str().unwrap_or_default(), edit["to"].as_str().unwrap_or_default());
    }
    let reference = if source.contains("ensures") { String::new() } else { source.clone() };
    let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Some(Request { source, file_name, reference, unwind: Some(BOUND), ..Request::default() }))
}

fn findings(request: &Request) -> Option<Findings> {
    fn clock() -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
    Some(analyse(request, &Host { clock, events: &|_| {} }).ok()?.findings)
}

fn measure(correct: &Request, variant: &Variant) -> Fault {
    let omega = SOURCES.map(|runs| {
        let technique = Technique::Rank(RankOptions { runs, most: MOST_RUNS, merge: false });
        let request =
            Request { source: variant.source.clone(), technique, timeout: SECONDS_A_RANKING, ..correct.clone() };
        let Findings::Rank(report) = findings(&request)? else { return None };
        let effort = |metric| {
            report.spectrum.scores(&Scoring { metric, faulty: vec![variant.line], ..Scoring::default() }).effort
        };
        (!report.ranking.is_empty()).then(|| Metric::ALL.map(|metric| effort(metric).map_or(1.0, |it| it.omega)))
    });
    Fault { kind: kind(correct, variant), omega }
}

/// Ali's kinds, by the statement that the fault is in.
fn kind(correct: &Request, variant: &Variant) -> &'static str {
    use faultline_ir::SiteKind::{Case, If, LoopTest, Ternary};
    let source = &correct.source;
    let dialect = Dialect::detect(Some(&correct.file_name), source);
    let (program, _) = faultline_testkit::lower(source, dialect);
    let offset = source.bytes().zip(variant.source.bytes()).take_while(|(a, b)| a == b).count() as u32;
    let holds = |span: faultline_ir::Span| (span.start..=span.end).contains(&offset);
    let is_in = |kinds: &[_]| program.sites.values().any(|site| holds(site.span) && kinds.contains(&site.kind));
    let in_loop = program.functions.values().flat_map(|function| function.loops.values()).any(|it| holds(it.span));
    match (in_loop, is_in(&[If, LoopTest, Ternary, Case])) {
        (true, _) if variant.kind == "wrong index" => "in a loop: index",
        (true, true) => "in a loop: check",
        (true, false) => "in a loop: assignment",
        (false, true) => "branch",
        _ if variant.kind.ends_with("operator") => "operator",
        _ => "assignment or initial value",
    }
}

fn print_tables(faults: &[Fault]) {
    let (ranked, sources): (Vec<_>, _) = (
        faults.iter().filter(|it| it.omega.iter().all(Option::is_some)).collect(),
        SOURCES.map(RunSource::title).join(" | "),
    );
    let means = |faults: &[&Fault], metric: Metric| {
        let sum =
            |source: usize| faults.iter().filter_map(|it| it.omega[source]).map(|it| it[metric as usize]).sum::<f64>();
        Vec::from_iter((0..SOURCES.len()).map(|source| format!("{:.2}", sum(source) / faults.len() as f64))).join(" | ")
    };
    let shown =
        (0..SOURCES.len()).map(|source| faults.iter().filter(|it| it.omega[source].is_some()).count().to_string());
    println!(
        "| | {sources} |\n|---|---|---|---|---|\n| Faults that some run shows | {} |",
        Vec::from_iter(shown).join(" | ")
    );
    Metric::ALL.iter().for_each(|&metric| println!("| {} | {} |", metric.title(), means(&ranked, metric)));
    println!("\n| Kind of fault | Faults | {sources} |\n|---|---|---|---|---|---|");
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    ranked.iter().for_each(|&fault| kinds.entry(fault.kind).or_default().push(fault));
    for (kind, faults) in kinds {
        println!("| {kind} | {} | {} |", faults.len(), means(&faults, Metric::Ochiai));
    }
}

//! The benchmark: Faultline natively and in Chromium, beside z3 and PySAT. docs/performance.md gives the method.

mod browser;
mod corpus;
mod layouts;
mod marking;
mod native;
mod peers;
mod plot;
mod process;
mod race;
mod systems;
mod table;
mod verdicts;
mod waits;
mod workloads;

use anyhow::{Context, Result, ensure};
use browser::Browser;
use clap::Parser;
use faultline_api::Query;
use native::Native;
use race::{Race, Raced};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use workloads::Case;

/// As in the command line.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PAGE: &str = "docs/performance.md";
const TABLES: &str = "docs/measurements.md";
const TABLES_HEAD: &str = "# Measurements

The benchmark writes this page. [Performance](performance.md) has the main figures and the method.
";
const PLOT: &str = "docs/performance.svg";
const FIGURE: &str = "![Time against size for BubbleSort, Sum and SquareRoot](performance.svg)

Both axes are logarithmic. A triangle is a run that was stopped, so the true time is longer.
";
/// Faultline gets less than the peers, so that cases beyond its reach cost little.
const OWN_CAP: Duration = Duration::from_secs(10);
const MARKERS: [&str; 2] = ["<!-- measured -->\n", "<!-- end of measured -->"];

/// Run it from the top of the repository, as `cargo xtask bench` does.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// Only the cases whose names hold one of these texts, such as `LocFaults Sum`
    #[arg(long, value_name = "PATTERN")]
    only: Vec<String>,
    /// The longest that anything may take on one case
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    cap: u32,
    /// The peers, with PySAT's name for the SAT solver of each
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "rc2:minisat22,lbx:minisat22,z3")]
    peers: Vec<String>,
    /// Take every case of the corpus, and not a sample. This takes hours
    #[arg(long)]
    whole_corpus: bool,
    /// Put the results in docs/performance.md and docs/measurements.md
    #[arg(long, conflicts_with = "only")]
    write: bool,
    /// A Python that has the peers. Without it they are left out
    #[arg(long, hide = true)]
    python: Option<PathBuf>,
    /// Node.js, and the script that drives Chromium. Without them the browser is left out
    #[arg(long, hide = true, num_args = 2)]
    browser: Vec<PathBuf>,
}

/// All that was measured of one case.
struct Row {
    case: Case,
    native: Native,
    /// In seconds.
    browser: Option<f64>,
    peers: Vec<Raced>,
}

fn main() -> Result<()> {
    let (options, start) = (Options::parse(), Instant::now());
    let is_wanted = |name: &str| options.only.is_empty() || options.only.iter().any(|text| name.contains(text));
    let (mut cases, mut edited) = (workloads::all()?, workloads::edited()?);
    cases.extend(corpus::cases(options.whole_corpus)?);
    cases.retain(|case| is_wanted(&case.to_string()));
    edited.retain(|case| is_wanted(&format!("Page {}", case.name)) && !options.browser.is_empty());
    let times_layouts = is_wanted(layouts::NAME) && !options.browser.is_empty();
    ensure!(
        !cases.is_empty()
            || !edited.is_empty()
            || times_layouts
            || [marking::NAME, waits::NAME].into_iter().any(is_wanted),
        "no case has such a name"
    );

    let mut browser = options.browser.split_first().map(|(node, script)| Browser::start(node, script)).transpose()?;
    let edits = match &mut browser {
        Some(browser) => edited.iter().map(|case| browser.edit(case)).collect::<Result<_>>()?,
        None => Vec::new(),
    };
    let load = browser.as_mut().zip(edited.first()).map(|(browser, case)| browser.load(case)).transpose()?;
    let layouts = browser.as_mut().filter(|_| times_layouts).map(layouts::measure).transpose()?.unwrap_or_default();
    let marking = is_wanted(marking::NAME).then(marking::measure).transpose()?;
    let cap = Duration::from_secs(options.cap.into());
    let mut race = options.python.as_deref().map(|python| Race::new(python, &options.peers, cap));
    let mut rows = Vec::new();
    for case in cases {
        let name = case.to_string();
        let row = measure(case, cap, browser.as_mut(), race.as_mut()).with_context(|| name)?;
        eprintln!("[{:>3} s] {}", start.elapsed().as_secs(), table::progress(&row));
        rows.push(row);
    }

    let waits = is_wanted(waits::NAME).then(waits::measure).transpose()?.unwrap_or_default();

    let summary = [setting(&options, start), verdicts::main_targets(&rows, &edits, &waits)].join("\n");
    let others = verdicts::other_targets(&rows, &edits, &layouts, marking, load.as_ref());
    let tables = format!("## Other targets\n\n{others}\n{}", table::all(&rows, &edits, &waits));
    println!("{summary}\n{tables}");
    if options.write {
        plot::draw(&rows, Path::new(PLOT))?;
        fs::write(PAGE, between_markers(&fs::read_to_string(PAGE)?, &[&summary, FIGURE].join("\n"))?)?;
        fs::write(TABLES, [TABLES_HEAD, &tables].join("\n"))?;
    }
    Ok(())
}

fn measure(mut case: Case, cap: Duration, browser: Option<&mut Browser>, race: Option<&mut Race>) -> Result<Row> {
    case.request.timeout = OWN_CAP.min(cap).as_secs_f64();
    let (native, report) = native::measure(&case)?;
    let browser =
        browser.filter(|_| native.complete).map(|browser| browser.time(&case.request, Query::Report)).transpose()?;
    let race = race.filter(|_| native.complete && case.has_peers);
    let peers = race.map(|race| race.run(&case, &report)).transpose()?.unwrap_or_default();
    Ok(Row { case, native, browser: browser.flatten(), peers })
}

fn setting(options: &Options, start: Instant) -> String {
    let mut machine = sysinfo::System::new();
    machine.refresh_cpu_all();
    format!(
        "Measured on {} cores of an {} ({}), in {:.0} minutes, with a cap of {} s.\n",
        machine.cpus().len(),
        machine.cpus().first().map_or("unknown processor", |cpu| cpu.brand().trim()),
        std::env::consts::OS,
        (start.elapsed().as_secs_f64() / 60.0).ceil(),
        options.cap
    )
}

fn between_markers(page: &str, text: &str) -> Result<String> {
    let [open, close] = MARKERS;
    let parts = page.split_once(open).and_then(|(before, rest)| Some((before, rest.split_once(close)?.1)));
    let (before, after) = parts.with_context(|| format!("{PAGE} has lost its markers"))?;
    Ok([before, open, text, close, after].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_replaces_only_what_lies_between_the_markers() {
        let page = |middle| ["method\n", MARKERS[0], middle, MARKERS[1], "\nlimits"].concat();
        assert_eq!(between_markers(&page("old\n"), "new\n").unwrap(), page("new\n"));
        assert!(between_markers("method", "new\n").is_err());
    }
}

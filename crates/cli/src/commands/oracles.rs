//! `faultline oracles`.

use super::Command;
use crate::engine::Analysis;
use crate::export::Choice;
use crate::options::Shared;
use crate::print::{Page, Tone};
use faultline_api::{Findings, Graph, JudgedOracle, OracleOptions, OracleReport, Problem, Request, Technique};

/// Judge test oracles against the specification, and measure them on mutants
#[derive(clap::Args)]
pub(super) struct Oracles {
    /// A predicate such as `\result >= 0`, `no crash`, `assertions`, `invariants`, `expected result`,
    /// `specification`, or `watch` and some variables. May be repeated [default: those that the program offers]
    #[arg(long, value_name = "ORACLE", allow_hyphen_values = true)]
    oracle: Vec<String>,
    /// How many tests to make up, if none are given
    #[arg(long, value_name = "N", default_value_t = OracleOptions::default().generate)]
    generate: u32,
    /// Take a sample if there are more mutants than this
    #[arg(long, value_name = "N", default_value_t = OracleOptions::default().mutants)]
    mutants: u32,
}

impl Command for Oracles {
    const NAME: &str = "oracles";
    const EXAMPLES: &[&str] = &[
        "faultline oracles Distance.java --oracle '\\result >= 0' --oracle '\\result > 0'",
        "faultline oracles Alarm.java --oracle 'expected result' --oracle 'watch \\result, risk'",
    ];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let Self { oracle: oracles, generate, mutants } = self;
        shared.request(Technique::Oracles(OracleOptions { oracles, generate, mutants }))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Oracles(report) = &analysis.report.findings else { return };
        page.qualified_headline(&report.summary, &report.caveats);
        page.item(0, Tone::Faint, &report.specification);
        report.oracles.iter().zip(1..).for_each(|(oracle, number)| print_oracle(report, oracle, number, page));
        page.heading("Power, among the complete oracles");
        page.each(&report.comparisons, "comparison", |page, sentence| page.item(1, Tone::Plain, sentence));
        print_matrix(report, page);
        print_survivors(report, page);
        print_criteria(report, page);
        if let Some(watch) = &report.watch {
            page.headline(Tone::Plain, &watch.text);
            page.item(1, Tone::Faint, &format!("Try --oracle '{}'", watch.oracle));
        }
    }

    fn figure(analysis: &Analysis, _: &Choice) -> Option<Result<Graph, Vec<Problem>>> {
        let Findings::Oracles(report) = &analysis.report.findings else { return None };
        Some(Ok(report.graph.clone()))
    }
}

fn percent(share: f64) -> String {
    format!("{}%", (share * 100.0).round())
}

fn print_oracle(report: &OracleReport, oracle: &JudgedOracle, number: usize, page: &mut Page) {
    page.heading(&format!("O{number}  {}", oracle.text));
    page.item(1, Tone::Faint, &oracle.meaning);
    let (killed, score) = (oracle.killed, percent(oracle.score));
    page.item(1, Tone::Plain, &format!("Kills {killed} of {} ({score}); {}.", report.killable, oracle.standing()));
    for (name, answer, grounds) in
        [("Complete", oracle.complete, &oracle.completeness), ("Sound", oracle.sound, &oracle.soundness)]
    {
        let tone = answer.map_or(Tone::Warning, |yes| if yes { Tone::Success } else { Tone::Failure });
        page.item(1, tone, &format!("{name}? {}", grounds.text));
    }
}

fn print_matrix(report: &OracleReport, page: &mut Page) {
    page.heading("Tests");
    page.each(&report.tests, "test", |page, test| page.item(1, Tone::Plain, &format!("{}: {}", test.name, test.input)));
    page.heading("Kill matrix: under each oracle, x for each test that kills the mutant");
    let numbers: Vec<_> = (1..=report.oracles.len()).map(|number| format!("O{number}")).collect();
    let header: Vec<_> = ["line", "mutant"].into_iter().chain(numbers.iter().map(String::as_str)).collect();
    let rows = report.mutants.iter().map(|mutant| {
        let marks = mutant.fates.iter().map(|fate| {
            (0..report.tests.len()).map(|test| if fate.killed_by.contains(&test) { 'x' } else { '·' }).collect()
        });
        let name = format!("{}{}", mutant.description, if mutant.equivalent { " (equivalent)" } else { "" });
        [mutant.line.to_string(), name].into_iter().chain(marks).collect()
    });
    page.table(&header, rows);
}

/// Those of the first oracle and of the last, or with `--all` of each.
fn print_survivors(report: &OracleReport, page: &mut Page) {
    for (index, oracle) in report.oracles.iter().enumerate() {
        let survivors: Vec<_> = report
            .mutants
            .iter()
            .filter_map(|it| Some((it, it.fates[index].survival?, &it.fates[index].text)))
            .collect();
        if !survivors.is_empty() && (page.shows_all() || index == 0 || index + 1 == report.oracles.len()) {
            page.heading(&format!("Survivors of O{}, `{}`", index + 1, oracle.text));
            page.each(&survivors, "survivor", |page, (mutant, survival, text)| {
                page.item(
                    1,
                    Tone::Plain,
                    &format!("Line {}, {}: {}", mutant.line, mutant.description, survival.name()),
                );
                page.item(2, Tone::Faint, text);
            });
        }
    }
}

fn print_criteria(report: &OracleReport, page: &mut Page) {
    if report.criteria.is_empty() {
        return;
    }
    page.heading("Mean scores of minimal suites, by coverage criterion");
    let header: Vec<_> = ["oracle"].into_iter().chain(report.criteria.iter().map(|it| it.name.as_str())).collect();
    let rows = (0..report.oracles.len()).map(|index| {
        let scores = report.criteria.iter().map(|criterion| percent(criterion.scores[index]));
        [format!("O{}", index + 1)].into_iter().chain(scores).collect()
    });
    page.table(&header, rows);
    page.item(1, Tone::Plain, &report.criteria_summary);
}

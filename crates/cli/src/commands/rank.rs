//! `faultline rank`.

use super::Command;
use crate::engine::Analysis;
use crate::export::Choice;
use crate::options::{Lines, Shared};
use crate::print::{Page, Tone, count};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use faultline_api::{
    CoveringRun, Effort, Findings, Graph, Metric, Problem, RankOptions, RankReport, Request, RunSource, Scoring,
    Technique, USUAL_EXPONENT,
};

/// Rank the lines by how much more the failing runs cover them than the passing runs do
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("any_paths").args(["paths", "abstraction"]).multiple(true))]
pub(super) struct Rank {
    /// The formula
    #[arg(long, value_parser = metric(), default_value = Metric::default().name())]
    metric: Metric,
    /// DStar's exponent
    #[arg(long, value_name = "D", default_value_t = USUAL_EXPONENT)]
    exponent: u32,
    /// Make tests, at random or one for each branch [default without --tests: random]
    #[arg(long, value_name = "HOW", value_parser = ["random", "branches"], conflicts_with = "any_paths")]
    generate: Option<String>,
    /// Use the program's feasible paths in place of tests
    #[arg(long)]
    paths: bool,
    /// Use the paths of a predicate abstraction
    #[arg(long, value_name = "KIND", value_parser = ["predicates", "none"])]
    abstraction: Option<String>,
    /// Merge paths where their branches meet
    #[arg(long, requires = "any_paths")]
    merge: bool,
    /// The most random tests, or the most paths of each verdict
    #[arg(long, value_name = "N", default_value_t = RankOptions::default().most)]
    most: u32,
    /// The lines that are known to be at fault, such as 7,10-12, for the steps and Omega
    #[arg(long, value_name = "LINES")]
    faulty: Vec<Lines>,
}

fn metric() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(Metric::ALL.map(Metric::name)).map(|name| Metric::named(&name).unwrap_or_default())
}

impl Command for Rank {
    const NAME: &str = "rank";
    const EXAMPLES: &[&str] = &[
        "faultline rank Mid.c --tests Mid.tests.json --metric tarantula --faulty 8",
        "faultline rank Mid.c --tests Mid.tests.json --emit csv",
        "faultline rank ThreeDials.c --paths --svg tree.svg",
    ];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let runs = match (self.generate.as_deref(), self.abstraction.as_deref()) {
            (Some("random"), _) => RunSource::Random,
            (Some(_), _) => RunSource::Branches,
            (_, Some("predicates")) => RunSource::Predicates,
            (_, other) if self.paths || other.is_some() => RunSource::Paths,
            _ => RunSource::Tests,
        };
        let mut request = shared.request(Technique::Rank(RankOptions { runs, most: self.most, merge: self.merge }))?;
        request.view.scoring =
            Scoring { metric: self.metric, exponent: self.exponent, off: Vec::new(), faulty: Lines::all(&self.faulty) };
        Ok(request)
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Rank(report) = &analysis.report.findings else { return };
        page.headline(if report.ranking.is_empty() { Tone::Warning } else { Tone::Failure }, &report.summary);
        if let Some(Effort { steps, lines, omega, .. }) = report.effort {
            let steps = count(steps as usize, "step");
            page.item(
                1,
                Tone::Plain,
                &format!(
                    "At worst {steps} to the fault, of {lines} lines: Omega is {}.",
                    faultline_api::Score(omega).rounded(2)
                ),
            );
        }
        if !report.ranking.is_empty() {
            page.heading(&format!("Lines, by {}", report.metric.title()));
            page.ranking(&analysis.request.source, &report.ranking);
        }
        print_edges(report, page);
        if report.source != RunSource::Tests && !report.spectrum.runs.is_empty() {
            print_runs(report, page);
        }
    }

    fn figure(analysis: &Analysis, _: &Choice) -> Option<Result<Graph, Vec<Problem>>> {
        let Findings::Rank(report) = &analysis.report.findings else { return None };
        Some(Ok(report.tree.as_ref()?.graph(&report.spectrum.scores(&analysis.request.view.scoring))))
    }
}

fn print_edges(report: &RankReport, page: &mut Page) {
    let mut edges: Vec<_> = report.edges.iter().collect();
    edges.sort_by(|a, b| b.score.0.total_cmp(&a.score.0));
    if !edges.is_empty() {
        page.heading("Edges");
        let rows = edges.iter().map(|edge| vec![edge.line.to_string(), edge.score.rounded(3), edge.text.clone()]);
        page.table(&["line", "score", "edge"], rows);
    }
}

fn print_runs(report: &RankReport, page: &mut Page) {
    let mut runs: Vec<_> = report.spectrum.runs.iter().collect();
    runs.sort_by_key(|run| run.passed);
    let row = |run: &CoveringRun| {
        let input = run.input.as_deref().unwrap_or("none: the path is spurious");
        vec![run.name.clone(), if run.passed { "passes" } else { "fails" }.to_owned(), input.to_owned()]
    };
    page.heading(report.source.title());
    page.table(&[report.source.noun(), "verdict", "input"], runs.into_iter().map(row));
}

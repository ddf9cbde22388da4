//! `faultline slice`.

use super::Command;
use super::check::print_verdict;
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::{Page, Tone};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use faultline_api::{Findings, Problem, Request, SliceKind, SliceOptions, Technique};

/// List the lines that a failure, a line or a variable depends on
#[derive(clap::Args)]
pub(super) struct Slice {
    /// Start from the last time that this line runs [default: the failure]
    #[arg(long, value_name = "LINE")]
    at: Option<u32>,
    /// Follow only this variable's value there
    #[arg(long, value_name = "NAME", requires = "at")]
    variable: Option<String>,
    /// What one run did, also what it could have done, or what any run can do
    #[arg(long, value_parser = kind(), default_value = SliceKind::default().name())]
    kind: SliceKind,
    /// List what depends on the line instead
    #[arg(long, requires = "at", conflicts_with = "variable")]
    forward: bool,
}

fn kind() -> impl TypedValueParser<Value = SliceKind> {
    PossibleValuesParser::new(SliceKind::ALL.map(SliceKind::name))
        .map(|name| SliceKind::named(&name).unwrap_or_default())
}

impl Command for Slice {
    const NAME: &str = "slice";
    const EXAMPLES: &[&str] = &[
        "faultline slice Totals.java --input 'n = 1'",
        "faultline slice Totals.java --input 'n = 0' --at 14 --kind relevant",
        "faultline slice Totals.java --at 5 --kind static --forward",
    ];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let Self { at, variable, kind, forward } = self;
        shared.request(Technique::Slice(SliceOptions { at, variable: variable.unwrap_or_default(), kind, forward }))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Slice(report) = &analysis.report.findings else { return };
        report.check.iter().for_each(|check| print_verdict(check, page));
        page.heading(&report.summary);
        if let Some(run) = &report.run {
            page.item(1, Tone::Faint, run);
        }
        let source: Vec<_> = faultline_api::source_lines(&analysis.request.source).collect();
        let row = |&line: &u32| {
            let text = source.get((line as usize).wrapping_sub(1)).copied().unwrap_or_default();
            let distance = report.distance(line).map(|it| it.to_string()).unwrap_or_default();
            vec![line.to_string(), distance, text.to_owned(), report.dependences_of(line)]
        };
        if !report.lines.is_empty() {
            page.whole_table(&["line", "distance", "source", "dependences"], report.lines.iter().map(row));
        }
    }
}

//! `faultline compare`.

use super::Command;
use super::check::print_verdict;
use crate::engine::Analysis;
use crate::options::{Lines, Shared};
use crate::print::{Page, Tone};
use faultline_api::{CompareOptions, Compared, Findings, Problem, Request, Technique};

/// Rank the lines by every technique, and set the rankings side by side
#[derive(clap::Args)]
pub(super) struct Compare {
    /// The lines that are known to be at fault, such as 7,10-12; each technique then gets its Omega
    #[arg(long, value_name = "LINES")]
    faulty: Vec<Lines>,
}

impl Command for Compare {
    const NAME: &str = "compare";
    const EXAMPLES: &[&str] = &["faultline compare Middle.c --tests Middle.tests.json --faulty 11"];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        shared.request(Technique::Compare(CompareOptions { faulty: Lines::all(&self.faulty) }))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let Findings::Compare(report) = &analysis.report.findings else { return };
        print_verdict(&report.check, page);
        let techniques = &report.techniques;
        if techniques.is_empty() {
            return;
        }
        let row = |label: String, cell: &dyn Fn(&Compared) -> String| {
            [label].into_iter().chain(techniques.iter().map(cell)).collect()
        };
        let mut rows = vec![row("ms".to_owned(), &|technique| format!("{:.0}", technique.milliseconds.ceil()))];
        if techniques.iter().any(|technique| technique.omega.is_some()) {
            rows.push(row("omega".to_owned(), &|technique| {
                technique.omega.map(|omega| faultline_api::Score(omega).rounded(2)).unwrap_or_default()
            }));
        }
        rows.extend(
            report.lines().into_iter().map(|line| row(format!("line {line}"), &|technique| technique.place(line))),
        );
        let header: Vec<_> =
            [""].into_iter().chain(techniques.iter().map(|technique| technique.name.as_str())).collect();
        page.heading("Each line's place in each ranking; a range is a tie");
        page.table(&header, rows);
        for technique in techniques {
            technique.cut.iter().for_each(|cut| page.item(1, Tone::Warning, &format!("{}: {cut}", technique.name)));
        }
    }
}

//! The user's tests: their table, and the form that makes one. The request holds them as text, which the engine reads.

mod changes;
mod columns;
mod form;
mod heading;
mod paste;
mod tab;
mod table;
mod unit;

pub(crate) use changes::{add_new, replace};
pub(crate) use form::{NewTest, is_asking, new_test_button};
pub(crate) use tab::Suite;

use crate::engine::ask;
use crate::state::App;
use faultline_api::{Answer, Findings, Query, Request, RunResult, Technique, Test, View};

/// The name of its tab.
pub(crate) const FIGURE: &str = "Tests";

/// JSON, with a test a line.
pub(crate) fn write(tests: &[Test]) -> String {
    let lines: Vec<_> = tests.iter().map(|test| serde_json::to_string(test).expect("a test is plain data")).collect();
    if lines.is_empty() { String::new() } else { format!("[\n{}\n]\n", lines.join(",\n")) }
}

/// The runs in the answer to a request from [`running`].
fn runs(answer: Option<&Answer>) -> &[RunResult] {
    match answer {
        Some(Answer::Report(report)) if let Findings::Run(report) = &report.findings => &report.runs,
        _ => &[],
    }
}

/// The request that runs these tests on the program, and nothing else.
fn running(request: &Request, tests: String) -> Request {
    let (input, stdin, test, visited) = Default::default();
    let (technique, view) = (Technique::Run, View::default());
    Request { tests, input, stdin, test, detour: None, technique, view, visited, ..request.clone() }
}

/// Has the engine read a text of tests, by `Query::Tests` or `Query::Rows`. If it cannot, the user is told why.
fn read(app: &App, text: String, query: Query, then: impl Fn(&App, Vec<Test>) + 'static) {
    if text.trim().is_empty() {
        return then(app, Vec::new());
    }
    let (mut request, app) = (running(&app.request, text), app.clone());
    // Rows are for the function whose table they were pasted into.
    if let Some(signature) = app.signature().filter(|_| !app.request.tests.trim().is_empty()) {
        request.entry.clone_from(&signature.name);
    }
    ask(request, query, move |outcome| match outcome {
        Ok(Answer::Tests(tests)) => then(&app, tests),
        outcome => {
            let problem = outcome.err().into_iter().flatten().next();
            let why = problem.map(|problem| format!("{} {}", problem.message, problem.help.unwrap_or_default()));
            app.warn(format!("The tests could not be read. {}", why.unwrap_or_default().trim_end()));
        }
    });
}

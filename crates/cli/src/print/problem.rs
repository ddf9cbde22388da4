//! Errors and warnings, shown in the text that they are about.

use super::{Mark, Page, Tone};
use faultline_api::{Field, Problem, Request, Severity};

impl Page {
    pub(crate) fn problem(&mut self, problem: &Problem, request: &Request) {
        let (tone, kind) = match problem.severity {
            Severity::Error => (Tone::Failure, "error"),
            Severity::Warning => (Tone::Warning, "warning"),
        };
        self.headline(tone, &format!("{kind}: {}", problem.message));
        if let Some((range, (name, text))) = problem.range.zip(origin(problem.field, request)) {
            self.item(1, Tone::Faint, &format!("{name}:{}:{}", range.line, range.column));
            self.excerpt(text, [Mark { range, tone, label: String::new() }]);
        } else if let (Field::Supporting(_), Some((name, _))) = (problem.field, origin(problem.field, request)) {
            self.item(1, Tone::Faint, name);
        }
        if let Some(help) = problem.help.as_ref().or(problem.fix.as_ref().map(|fix| &fix.label)) {
            self.item(1, Tone::Plain, &format!("help: {help}"));
        }
        if let (None, Some(option)) = (problem.range, option(problem.field)) {
            self.item(1, Tone::Faint, &format!("The option is {option}."));
        }
    }
}

/// What the user knows a field's text as, and that text.
fn origin(field: Field, request: &Request) -> Option<(&str, &str)> {
    match field {
        Field::Source if request.file_name.is_empty() => Some(("the program", &request.source)),
        Field::Source => Some((&request.file_name, &request.source)),
        Field::Input => Some(("--input", &request.input)),
        Field::Tests => Some(("--tests", &request.tests)),
        Field::Reference => Some(("--reference", &request.reference)),
        Field::Supporting(index) => request.supporting.get(usize::from(index)).map(|file| (&*file.name, &*file.source)),
        _ => None,
    }
}

/// The engine words its messages for the page too, so they name no option.
fn option(field: Field) -> Option<&'static str> {
    match field {
        Field::Entry => Some("--entry"),
        Field::Unwind => Some("--unwind"),
        _ => None,
    }
}

#[test]
fn a_problem_in_a_supporting_file_is_shown_in_that_file() {
    use faultline_api::{Range, SupportingFile};
    let file = |name: &str, source: &str| SupportingFile { name: name.into(), source: source.into() };
    let supporting = vec![file("list.h", "int size(void);"), file("list.c", "int n;\nint size(void) { return m; }")];
    let request = Request { source: "int a;\nint b;".into(), supporting, ..Request::default() };
    let printed = |problem: &Problem| {
        let mut page = Page::new(false);
        page.problem(problem, &request);
        page.finish()
    };
    let problem = Problem::error(Field::Supporting(1), "`m` is not declared");
    assert!(printed(&problem).contains("list.c"));
    let placed = printed(&problem.at(Range { line: 2, column: 25, end_line: 2, end_column: 26 }));
    assert!(placed.contains("list.c:2:25") && placed.contains("int size(void) { return "), "{placed}");
}

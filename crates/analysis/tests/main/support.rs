use faultline_analysis::Host;
use faultline_api::*;
use std::time::Duration;

/// Its clock stands still, so no test depends on the machine's speed.
pub(crate) const HOST: Host = Host { clock: || Duration::ZERO, events: &|_| {} };

pub(crate) fn example(file: &str) -> Request {
    let source = std::fs::read_to_string(format!("{}/../../examples/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    Request { source, file_name: file.to_owned(), ..Request::default() }
}

pub(crate) fn java(source: &str) -> Request {
    Request { source: source.to_owned(), language: Some(Language::Java), ..Request::default() }
}

pub(crate) fn c(source: &str) -> Request {
    Request { language: Some(Language::C), ..java(source) }
}

pub(crate) fn given(request: Request, input: &str) -> Request {
    Request { input: input.to_owned(), ..request }
}

pub(crate) fn tested(request: Request, tests: &str) -> Request {
    Request { tests: tests.to_owned(), ..request }
}

pub(crate) fn using(request: Request, options: LocateOptions) -> Request {
    Request { technique: Technique::Locate(options), ..request }
}

pub(crate) fn analyse(request: &Request) -> Report {
    faultline_analysis::analyse(request, &HOST).unwrap_or_else(|problems| panic!("{problems:#?}"))
}

/// The findings that are shown on the way, though no time passes.
pub(crate) fn shown_early(request: &Request) -> Vec<Findings> {
    let shown = std::cell::RefCell::new(Vec::new());
    let events = |event| {
        if let Event::Partial(report) = event {
            shown.borrow_mut().push(report.findings);
        }
    };
    faultline_analysis::analyse(request, &Host { events: &events, ..HOST }).unwrap();
    shown.take()
}

pub(crate) fn refusal(request: &Request) -> String {
    faultline_analysis::analyse(request, &HOST).unwrap_err().remove(0).message
}

pub(crate) fn locate(request: &Request) -> LocateReport {
    let report = analyse(request);
    assert_eq!(report.cut, None);
    let Findings::Locate(located) = report.findings else { panic!("not LocFaults") };
    *located
}

pub(crate) fn runs(request: Request) -> Vec<RunResult> {
    let Findings::Run(report) = analyse(&Request { technique: Technique::Run, ..request }).findings else {
        panic!("not runs")
    };
    report.runs
}

/// A row for each path, in the paper's notation: `{10}: {7} {9}`.
pub(crate) fn table(report: &LocateReport) -> Vec<String> {
    fn set<'a>(members: impl Iterator<Item = &'a Occurrence>) -> String {
        format!("{{{}}}", members.map(ToString::to_string).collect::<Vec<_>>().join(", "))
    }
    let row = |path: &Path| {
        let sets = path.mcs.iter().map(|mcs| format!(" {}", set(mcs.members.iter().map(|member| &member.at))));
        format!("{}:{}", set(path.deviations.iter().map(|deviation| &deviation.at)), sets.collect::<String>())
    };
    report.paths.iter().map(row).collect()
}

/// Whether each answer to a question about the request's program is marked right.
pub(crate) fn are_right<const N: usize>(request: Request, ask: &str, answers: [&str; N]) -> [bool; N] {
    let questions = answers.map(|answer| Question { answer: answer.into(), ..ask.parse::<Ask>().unwrap().into() });
    let technique = Technique::Exercise(Box::new(Exercise { questions: questions.into(), ..Exercise::default() }));
    let Findings::Exercise(report) = analyse(&Request { technique, ..request }).findings else { panic!("no marks") };
    std::array::from_fn(|index| report.marks[index].outcome == MarkOutcome::Right)
}

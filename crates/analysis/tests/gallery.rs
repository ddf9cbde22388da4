//! Every example in the gallery that has a fault fails, LocFaults names its faulty lines, and its fix mends it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use faultline_analysis::{Host, analyse};
use faultline_api::{Findings, Report, Request, Technique, Value};
use faultline_syntax::LineIndex;

struct Example {
    name: String,
    request: Request,
    about: Value,
}

impl Example {
    fn read(path: &Path) -> Self {
        let json = fs::read_to_string(path.with_extension("json")).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let about: Value = serde_json::from_str(&json).unwrap();
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        let request = Request {
            source: fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
            file_name: name.clone(),
            tests: fs::read_to_string(path.with_extension("tests.json")).unwrap_or_default(),
            ..serde_json::from_value(about["request"].clone()).unwrap()
        };
        Example { name, request, about }
    }

    fn faulty_lines(&self) -> Vec<u32> {
        serde_json::from_value(self.about["fault"]["lines"].clone()).unwrap()
    }

    fn replacements(&self) -> impl Iterator<Item = (&str, &str)> {
        let fix = self.about["fault"]["fix"].as_array().unwrap();
        fix.iter().map(|edit| (edit["from"].as_str().unwrap(), edit["to"].as_str().unwrap()))
    }

    fn mended(&self) -> Request {
        let source =
            self.replacements().fold(self.request.source.clone(), |source, (from, to)| source.replace(from, to));
        Request { source, ..self.request.clone() }
    }

    fn analyse(&self, request: &Request) -> Report {
        let host = Host { clock: || Duration::ZERO, events: &|_| {} };
        analyse(request, &host).unwrap_or_else(|problems| panic!("{}: {problems:#?}", self.name))
    }
}

fn gallery() -> Vec<Example> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let programs =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "java" || extension == "c"));
    let mut examples: Vec<_> = programs.map(|path| Example::read(&path)).collect();
    examples.sort_by_key(|example| example.about["order"].as_u64());
    assert_eq!(examples[0].name, "AbsMinus.java");
    examples
}

/// The others are correct, and show another technique.
fn faulty() -> Vec<Example> {
    gallery().into_iter().filter(|example| !example.about["fault"].is_null()).collect()
}

/// A fault of threads needs a schedule, and a machine's a sequence of calls, so other tests check those.
fn sequential() -> impl Iterator<Item = Example> {
    faulty()
        .into_iter()
        .filter(|example| !matches!(example.request.technique, Technique::Races(_) | Technique::States(_)))
}

/// A state machine's fault lies in a sequence of calls, and not in one run.
fn is_machine(example: &Example) -> bool {
    matches!(example.request.technique, Technique::States(_))
}

#[test]
fn the_machines_show_their_faults_and_are_mended_by_their_fixes() {
    for example in gallery().into_iter().filter(is_machine) {
        let has_fault = !example.about["fault"].is_null();
        assert_eq!(example.analyse(&example.request).findings.found_failure(), has_fault, "{}", example.name);
        assert!(!has_fault || !example.analyse(&example.mended()).findings.found_failure(), "{}", example.name);
    }
}

#[test]
fn the_gallery_is_described_in_full() {
    let is_written = |text: &Value| text.as_str().is_some_and(|text| !text.is_empty());
    let all = gallery();
    assert!(all.is_sorted_by(|a, b| a.about["order"].as_u64() < b.about["order"].as_u64()));
    for Example { name, about, .. } in &all {
        assert!(is_written(&about["title"]) && is_written(&about["teaches"]), "{name}");
    }
    for example in &faulty() {
        let Example { name, request, about } = example;
        assert!(is_written(&about["fault"]["explanation"]), "{name}");
        let lines = LineIndex::new(&request.source);
        let line_of = |(from, _): (&str, &str)| match request.source.match_indices(from).collect::<Vec<_>>()[..] {
            [(at, _)] => lines.line((at + from.len() - 1) as u32),
            _ => panic!("{name}: `{from}` must occur once"),
        };
        assert_eq!(example.replacements().map(line_of).collect::<Vec<_>>(), example.faulty_lines(), "{name}");
    }
}

#[test]
fn the_gallery_fails_and_locfaults_names_the_faulty_lines() {
    for example in sequential() {
        let mut request = example.request.clone();
        if !matches!(request.technique, Technique::Locate(_)) {
            request.technique = Request::default().technique;
        }
        let (name, report) = (&example.name, example.analyse(&request));
        let Findings::Locate(located) = &report.findings else { panic!("{name} does not ask for LocFaults") };
        assert!(report.complete && located.check.failure.is_some(), "{name}: {}", located.check.summary);
        let named: Vec<_> = located.ranking.iter().map(|ranked| ranked.line).collect();
        assert!(example.faulty_lines().iter().all(|line| named.contains(line)), "{name}: only {named:?}");
    }
}

#[test]
fn the_gallery_is_mended_by_its_fixes() {
    for example in sequential() {
        let given = Request { technique: Technique::Run, ..example.mended() };
        let any = Request { technique: Technique::Check, input: String::new(), unwind: Some(4), ..example.mended() };
        let has_input = !given.input.is_empty() || !given.tests.is_empty();
        for request in [has_input.then_some(given), Some(any)].into_iter().flatten() {
            let report = example.analyse(&request);
            assert!(report.complete && !report.findings.found_failure(), "{}: {:#?}", example.name, report.findings);
        }
    }
}

#[test]
fn every_examples_report_is_read_back_as_it_was_written() {
    for example in gallery() {
        let report = example.analyse(&example.request);
        let read: Report = serde_json::from_str(&serde_json::to_string(&report).unwrap()).unwrap();
        assert!(read == report, "{}", example.name);
    }
}

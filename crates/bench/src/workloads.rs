//! The cases: the gallery, and the programs of LocFaults' papers at growing sizes.

use anyhow::{Context, Result};
use faultline_api::{BugAssistOptions, LocateOptions, Request, Technique};
use serde::Deserialize;
use serde_json::json;
use std::fmt;
use std::fs;
use std::path::Path;

pub(crate) const GALLERY: &str = "gallery";
pub(crate) const MANY_SETS: &str = "Sum, sets of 3";
pub(crate) const MANY_TESTS: &str = "Middle, tests";
/// The sizes at which growth is judged.
pub(crate) const GROWTH: [u32; 2] = [100, 1000];
const CELLS: [u32; 6] = [4, 6, 8, 11, 16, 23];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    LocFaults,
    BugAssist,
    Spectrum,
}

impl Method {
    pub(crate) const COMPARED: [Self; 2] = [Self::LocFaults, Self::BugAssist];

    pub(crate) fn technique(self, deviations: u32, mcs_size: u32) -> Technique {
        match self {
            Self::LocFaults => Technique::Locate(LocateOptions { deviations, mcs_size, ..LocateOptions::default() }),
            Self::BugAssist => Technique::BugAssist(BugAssistOptions { mcs_size, ..BugAssistOptions::default() }),
            Self::Spectrum => Technique::Rank(Default::default()),
        }
    }
}

pub(crate) struct Case {
    pub(crate) method: Method,
    /// A series, the gallery, or a corpus.
    pub(crate) group: String,
    pub(crate) name: String,
    /// In a series: the cells, the iterations or the tests.
    pub(crate) size: Option<u32>,
    pub(crate) request: Request,
    pub(crate) has_peers: bool,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}: {}", self.method, self.group, self.name)
    }
}

/// A request that is opened in the page, and edited there.
pub(crate) struct Edited {
    pub(crate) name: String,
    pub(crate) request: Request,
    pub(crate) is_in_gallery: bool,
}

#[derive(Deserialize)]
struct Example {
    fault: Option<serde::de::IgnoredAny>,
    #[serde(default)]
    request: Request,
}

impl Example {
    /// The faults that other techniques show, such as races, need not fail a plain run.
    fn has_fault_to_locate(&self) -> bool {
        use Technique::{Debug, Diagnose, Locate, Rank};
        self.fault.is_some() && matches!(self.request.technique, Locate(_) | Diagnose | Rank(_) | Debug(_))
    }
}

pub(crate) fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn example(name: &str) -> Result<Example> {
    let path = Path::new("examples").join(name);
    let mut example: Example = serde_json::from_str(&read(&path.with_extension("json"))?)?;
    (example.request.source, example.request.file_name) = (read(&path)?, name.to_owned());
    if let Ok(tests) = read(&path.with_extension("tests.json")) {
        example.request.tests = tests;
    }
    Ok(example)
}

fn gallery() -> Result<Vec<Example>> {
    let mut names = Vec::new();
    for entry in fs::read_dir("examples").context("cannot read examples/")? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| name.ends_with(".java") || name.ends_with(".c"));
    names.sort();
    names.iter().map(|name| example(name)).collect()
}

pub(crate) fn bubble_sort_series(deviations: u32) -> String {
    format!("BubbleSort, k = {deviations}")
}

/// The paper's input: falling, but for a last cell that is second largest.
pub(crate) fn bubble_sort(cells: u32) -> Result<Request> {
    let values: Vec<_> = (2..=cells).rev().chain([cells - 1]).map(|value| 10 * value).collect();
    Ok(Request { input: format!("a = {values:?}"), unwind: Some(cells), ..example("BubbleSort.java")?.request })
}

pub(crate) fn sum(iterations: u32) -> Result<Request> {
    Ok(Request { input: format!("n = {iterations}"), unwind: Some(iterations + 1), ..example("Sum.java")?.request })
}

pub(crate) fn square_root(iterations: u32) -> Result<Request> {
    let request = example("SquareRoot.java")?.request;
    let source = request.source.replace("val = 50", &format!("val = {}", iterations * iterations + 1));
    Ok(Request { source, unwind: Some(iterations + 1), ..request })
}

/// Distinct tests, of which the same share fails at any count.
fn middle(count: u32) -> Result<Request> {
    let test = |index: u32| {
        let [x, y, z] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]][index as usize % 6];
        json!({ "input": { "x": index + x, "y": index + y, "z": index + z }, "expect": { "result": index + 1 } })
    };
    let tests = serde_json::to_string(&(0..count).map(test).collect::<Vec<_>>())?;
    Ok(Request { tests, ..example("Middle.c")?.request })
}

/// One program at growing sizes.
struct Series<'a> {
    method: Method,
    group: &'a str,
    program: fn(u32) -> Result<Request>,
    deviations: u32,
    mcs_size: u32,
}

impl Series<'_> {
    /// The peers get the `shared` sizes. The others would take most of a run's time.
    fn cases(&self, shared: &[u32], alone: &[u32]) -> Result<Vec<Case>> {
        let case = |&size: &u32| {
            let technique = self.method.technique(self.deviations, self.mcs_size);
            Ok(Case {
                method: self.method,
                group: self.group.to_owned(),
                name: size.to_string(),
                size: Some(size),
                request: Request { technique, ..(self.program)(size)? },
                has_peers: shared.contains(&size),
            })
        };
        shared.iter().chain(alone).map(case).collect()
    }
}

pub(crate) fn all() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for method in Method::COMPARED {
        cases.extend(gallery()?.into_iter().filter(Example::has_fault_to_locate).map(|example| Case {
            method,
            group: GALLERY.to_owned(),
            name: example.request.file_name.clone(),
            size: None,
            request: Request { technique: method.technique(3, 3), ..example.request },
            has_peers: true,
        }));
    }
    let series = |method, group, program, mcs_size| Series { method, group, program, deviations: 3, mcs_size };
    for deviations in 0..=3 {
        let (group, method) = (&bubble_sort_series(deviations), Method::LocFaults);
        cases.extend(Series { method, group, program: bubble_sort, deviations, mcs_size: 3 }.cases(&CELLS, &[])?);
    }
    cases.extend(series(Method::LocFaults, "Sum", sum, 1).cases(&[5, 10, 20, 30, 50, 100], &[1000])?);
    cases.extend(series(Method::LocFaults, MANY_SETS, sum, 3).cases(&[3, 5], &[30, 100])?);
    cases.extend(series(Method::LocFaults, "SquareRoot", square_root, 1).cases(&[5, 10, 20, 30, 50, 100], &[1000])?);
    cases.extend(series(Method::BugAssist, "BubbleSort", bubble_sort, 1).cases(&[4, 5, 6], &[8, 23])?);
    cases.extend(series(Method::BugAssist, "Sum", sum, 1).cases(&[5, 10, 20, 50, 100], &[1000])?);
    cases.extend(series(Method::BugAssist, "SquareRoot", square_root, 1).cases(&[5, 10, 20, 50, 100], &[1000])?);
    for method in [Method::LocFaults, Method::BugAssist, Method::Spectrum] {
        cases.extend(series(method, MANY_TESTS, middle, 3).cases(&[], &GROWTH)?);
    }
    Ok(cases)
}

/// The gallery as it opens, and two requests that keep the worker busy.
pub(crate) fn edited() -> Result<Vec<Edited>> {
    let opened = |Example { request, .. }| Edited { name: request.file_name.clone(), request, is_in_gallery: true };
    let busy = |name: &str, request, deviations| Edited {
        name: name.to_owned(),
        request: Request { technique: Method::LocFaults.technique(deviations, 3), ..request },
        is_in_gallery: false,
    };
    let busy = [busy("BubbleSort, 23 cells, k = 2", bubble_sort(23)?, 2), busy("Sum, 30, sets of 3", sum(30)?, 3)];
    Ok(gallery()?.into_iter().map(opened).chain(busy).collect())
}

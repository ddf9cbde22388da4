//! The built-in lessons run, and what they say of their programs is so.

use crate::support::*;
use faultline_api::lesson::Lesson;
use faultline_api::*;
use std::fs;
use std::path::PathBuf;

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../examples/lessons")
}

fn read(path: &str) -> Option<String> {
    fs::read_to_string(folder().join(path)).ok()
}

fn requests(name: &str) -> Vec<Request> {
    let requests = Lesson::parse(&read(name).unwrap()).and_then(|lesson| lesson.requests(&read));
    requests.unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[test]
fn every_lesson_is_listed_and_every_step_runs() {
    let names = folder().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in names.filter(|name| name.ends_with(".md") && name != "index.md") {
        assert!(read("index.md").unwrap().contains(&format!("]({name})")), "index.md lacks {name}");
        let mut analyses: Vec<_> =
            requests(&name).into_iter().map(|it| Request { view: View::default(), ..it }).collect();
        analyses.dedup();
        for request in analyses {
            assert_eq!(analyse(&request).cut, None, "{name}");
        }
    }
}

#[test]
fn the_sets_are_as_the_lessons_say() {
    let said = [
        ("lessons/Steps.java", "floor = 0", vec!["{}: {6} {7, 8}"]),
        ("lessons/Fence.java", "w = 1, h = 1", vec!["{}: {6} {7} {9} {10}"]),
        ("Insert.c", "", vec!["{}: {10} {20, 11}"]),
        ("Reverse.c", "", vec!["{}: {10:1} {7}"]),
        ("Pop.c", "", vec!["{}: {11} {16} {17}"]),
        ("lessons/Clamp.java", "x = 1, low = 0, high = 5", vec!["{}: {13} {15}", "{12}:"]),
    ];
    for (file, input, sets) in said {
        assert_eq!(table(&locate(&given(example(file), input))), sets, "{file}");
    }
}

#[test]
fn the_invariants_are_as_the_lesson_says() {
    let report = |request: &Request| match analyse(request).findings {
        Findings::Invariants(report) => report,
        _ => panic!("no invariants"),
    };
    let slides = requests("invariants.md");
    let doubling = report(&slides[0]).invariants.into_iter().find(|it| it.text == "total == 2 * i");
    assert_eq!(doubling.map(|it| it.status), Some(InvariantStatus::Proved));
    let statuses: Vec<_> = report(slides.last().unwrap()).claims.iter().map(|claim| claim.status).collect();
    assert_eq!(statuses, [InvariantStatus::Proved, InvariantStatus::Refuted, InvariantStatus::Proved]);
}

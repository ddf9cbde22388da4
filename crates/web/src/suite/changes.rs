//! Changes to the tests that a notice offers to undo. Undoing one keeps whatever the user has edited since.

use super::columns::{cell, filled, set_cell};
use super::{FIGURE, read, write};
use crate::state::App;
use crate::ui::words;
use faultline_api::{Query, Request, Test};
use std::collections::{BTreeMap, BTreeSet};

/// Appends tests to the user's own, and shows them.
pub(super) fn add(app: &App, new: Vec<Test>) {
    add_some(app, move |_| new.clone(), true);
}

/// Likewise, but for those that are there already.
pub(crate) fn add_new(app: &App, new: Vec<Test>) {
    add_some(app, move |old| unknown(&new, old), true);
}

/// Appends one test, and leaves the figure as it is.
pub(super) fn add_quietly(app: &App, test: Test) {
    add_some(app, move |old| unknown(std::slice::from_ref(&test), old), false);
}

fn unknown(new: &[Test], old: &[Test]) -> Vec<Test> {
    let is_same = |a: &Test, b: &Test| (&a.input, &a.stdin, &a.expect) == (&b.input, &b.stdin, &b.expect);
    new.iter().filter(|test| !old.iter().any(|other| is_same(test, other))).cloned().collect()
}

fn add_some(app: &App, choose: impl Fn(&[Test]) -> Vec<Test> + 'static, shows_table: bool) {
    if app.signature().is_some_and(|it| it.runs_unit_tests) {
        return app.tell("These tests are JUnit’s. To add one, write it in their class.", None);
    }
    read(app, app.request.tests.clone(), Query::Tests, move |app, before| {
        let new = choose(&before);
        if new.is_empty() {
            return app.tell("Your tests have that already.", None);
        }
        let (notice, mut after) = (format!("Added {}.", words::count(new.len(), "test")), before.clone());
        append(&mut after, new);
        keep_entry(app);
        change(app, before, after, notice);
        app.edit(move |request| {
            request.test.clear();
            request.detour = None;
            if shows_table {
                request.view.figure = FIGURE.into();
            }
        });
    });
}

/// Tests without a name, or with one that is taken, are numbered.
pub(super) fn append(tests: &mut Vec<Test>, new: Vec<Test>) {
    let mut taken: BTreeSet<_> = tests.iter().map(|test| test.name.clone()).collect();
    let mut number = tests.len();
    for mut test in new {
        while test.name.is_empty() || !taken.insert(test.name.clone()) {
            number += 1;
            test.name = number.to_string();
        }
        tests.push(test);
    }
}

/// Tests may fit several functions, so the one that the engine chose is named once there are some.
pub(super) fn keep_entry(app: &App) {
    if let Some(entry) = app.shown().map(|analysis| analysis.request.entry.clone()).filter(|_| !app.is_stale())
        && entry != app.request.entry
    {
        app.edit(|request| request.entry = entry);
    }
}

/// Puts another text in the place of the tests.
pub(crate) fn replace(app: &App, tests: String, notice: String) {
    let before = (app.request.tests.clone(), app.request.test.clone());
    let restore = app.on(move |request, _| (request.tests, request.test) = before.clone());
    app.tell(notice, Some(restore));
    app.edit(|request| {
        request.tests = tests;
        request.test.clear();
        request.detour = None;
        request.view.figure = FIGURE.into();
    });
}

/// Stores the tests as they are `after` a change.
pub(super) fn change(app: &App, before: Vec<Test>, after: Vec<Test>, notice: String) {
    let (text_before, text_after) = (app.request.tests.clone(), write(&after));
    let stored = after.clone();
    app.edit(move |request| store(request, &stored));
    let undo = move |app: App| {
        let (text, before, after) = (text_before.clone(), before.clone(), after.clone());
        if app.request.tests == text_after {
            return app.edit(|request| request.tests = text);
        }
        read(&app, app.request.tests.clone(), Query::Tests, move |app, now| {
            let tests = undone(&before, &after, now);
            app.edit(move |request| store(request, &tests));
        });
    };
    app.tell(notice, Some(undo.into()));
}

/// Writes the tests into a request. A test that was chosen stays so, unless it is gone.
pub(super) fn store(request: &mut Request, tests: &[Test]) {
    request.tests = write(tests);
    if !tests.iter().any(|test| test.name == request.test) {
        request.test.clear();
    }
}

/// The tests as they are `now`, less the change from `before` to `after`. A test is known by its name.
fn undone(before: &[Test], after: &[Test], mut now: Vec<Test>) -> Vec<Test> {
    let [was, became] = [before, after].map(|tests| tests.iter().map(|it| (&it.name, it)).collect::<BTreeMap<_, _>>());
    now.retain(|test| was.contains_key(&test.name) || !became.contains_key(&test.name));
    for test in &mut now {
        let (Some(was), Some(became)) = (was.get(&test.name), became.get(&test.name)) else { continue };
        for column in filled(was).chain(filled(became)) {
            if cell(test, &column) == cell(became, &column) && cell(was, &column) != cell(became, &column) {
                set_cell(test, &column, &cell(was, &column));
            }
        }
    }
    for (index, removed) in before.iter().enumerate().filter(|(_, test)| !became.contains_key(&test.name)) {
        now.insert(index.min(now.len()), removed.clone());
    }
    now
}

#[cfg(test)]
mod tests {
    use super::*;

    fn test(name: &str, stdin: &str) -> Test {
        Test { name: name.into(), stdin: Some(stdin.into()), ..Test::default() }
    }

    #[test]
    fn added_tests_get_names_of_their_own() {
        let named = |name: &str| test(name, "1");
        let mut tests = vec![named("2")];
        append(&mut tests, vec![named(""), named("edge"), named("edge")]);
        assert_eq!(tests, ["2", "3", "edge", "4"].map(named));
    }

    #[test]
    fn undoing_a_removal_keeps_later_edits() {
        let (before, after) = ([test("a", "1"), test("b", "2")], [test("b", "2")]);
        let now = vec![test("b", "20"), test("c", "3")];
        assert_eq!(undone(&before, &after, now), [test("a", "1"), test("b", "20"), test("c", "3")]);
    }
}

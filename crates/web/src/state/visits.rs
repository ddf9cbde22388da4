//! Going from one technique to another. Each waits in the request as the user left it.

use super::LineMap;
use crate::views::{self, TechniqueView};
use faultline_api::{Request, View, Visit};
use std::mem::{replace, take};

pub(crate) fn turn(request: &mut Request, to: &TechniqueView) {
    if to.shows(request) {
        return;
    }
    let earlier = request.visited.iter().position(|visit| to.is_for(&visit.technique));
    let mut visit = earlier.map_or_else(|| first_visit(to), |index| request.visited.remove(index));
    // The tests are the same for every technique, and so is what the user is doing with them.
    let view = &mut request.view;
    (visit.view.adding_test, visit.view.answers) = (take(&mut view.adding_test), take(&mut view.answers));
    visit.view.tests_as_text = take(&mut view.tests_as_text);
    visit.view.failing_tests_only = take(&mut view.failing_tests_only);
    let untouched = first_visit(views::of(request));
    let left = exchange(request, visit);
    if left != untouched {
        request.visited.push(left);
    }
}

/// Lets every technique follow a change of the program, or of what it is run on.
pub(crate) fn follow_edit(request: &mut Request, lines: &LineMap) {
    let follow = |request: &mut Request| {
        request.view.line = request.view.line.and_then(|line| lines.follow(line));
        (views::of(request).follow_edit)(request, lines);
    };
    follow(request);
    for visit in take(&mut request.visited) {
        let present = exchange(request, visit);
        follow(request);
        let followed = exchange(request, present);
        request.visited.push(followed);
    }
}

fn first_visit(to: &TechniqueView) -> Visit {
    Visit { technique: (to.start)(), view: View::default(), detour: None }
}

fn exchange(request: &mut Request, Visit { technique, view, detour }: Visit) -> Visit {
    Visit {
        technique: replace(&mut request.technique, technique),
        view: replace(&mut request.view, view),
        detour: replace(&mut request.detour, detour),
    }
}

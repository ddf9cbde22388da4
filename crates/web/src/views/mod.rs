//! The techniques. Each is a folder here, with its own style sheet, and one row of [`TOPICS`].

mod check;
mod compare;
mod diagnose;
pub(crate) mod exercise;
mod experiment;
mod guided;
mod invariants;
pub(crate) mod locate;
mod mutation;
mod options;
mod oracles;
pub(crate) mod plant;
mod races;
mod rank;
mod run;
mod shrink;
mod slice;
mod states;
mod verdict;

use crate::editor::Marks;
use crate::state::{Analysis, App, LineMap};
use faultline_api::{Request, Technique, View};
use std::mem::discriminant;
use yew::Html;

/// Techniques that answer the same kind of question.
pub(crate) struct Topic {
    pub(crate) title: &'static str,
    pub(crate) views: &'static [TechniqueView],
}

/// In the order of the navigation.
#[rustfmt::skip]
pub(crate) const TOPICS: &[Topic] = &[
    Topic { title: "Find the fault", views: &[
        locate::VIEW,
        rank::VIEW,
        diagnose::VIEW,
        diagnose::REPAIR,
        diagnose::BUGASSIST,
        mutation::VIEW,
    ]},
    Topic { title: "Understand the failure", views: &[
        slice::VIEW,
        shrink::VIEW,
        guided::debug::VIEW,
    ]},
    Topic { title: "Find a failure", views: &[
        check::VIEW,
        run::VIEW,
        guided::cover::VIEW,
        races::VIEW,
    ]},
    Topic { title: "Check the specification", views: &[
        invariants::VIEW,
        states::VIEW,
        oracles::VIEW,
    ]},
    Topic { title: "For a course", views: &[
        compare::VIEW,
        experiment::VIEW,
        plant::VIEW,
    ]},
];

pub(crate) fn all() -> impl Iterator<Item = &'static TechniqueView> {
    TOPICS.iter().flat_map(|topic| topic.views)
}

/// What a technique gives the page. Its functions may not use hooks; the components that they return may.
pub(crate) struct TechniqueView {
    pub(crate) name: &'static str,
    /// The question that it answers.
    pub(crate) purpose: &'static str,
    /// Completes "Rank needs …".
    pub(crate) needs: &'static str,
    /// Then the page asks what a run should do, while nothing says so.
    pub(crate) asks_for_tests: bool,
    /// Whether the program gave it something to work on. If not, the page says what it needs.
    pub(crate) fits: fn(&Analysis) -> bool,
    /// The file's name of a program in the gallery that fits.
    pub(crate) example: &'static str,
    /// A built-in lesson's file, if one teaches it.
    pub(crate) lesson: &'static str,
    /// Otherwise it is only under "More".
    pub(crate) top_level: bool,
    /// The technique, with its default options.
    pub(crate) start: fn() -> Technique,
    /// Otherwise the page has no field for an input or an entry.
    pub(crate) takes_input: bool,
    /// Whether it unfolds loops and solves. If not, it only runs the program, and has no bound and no search for an input.
    pub(crate) solves: bool,
    /// Fields beside the input.
    pub(crate) options: fn(&App) -> Html,
    /// Fields under "More options".
    pub(crate) more_options: fn(&App) -> Html,
    /// The tabs of the middle pane, before Tests and Reference.
    pub(crate) figures: &'static [Figure],
    pub(crate) findings: fn(&App, &Analysis) -> Html,
    /// Draws on the program.
    pub(crate) marks: fn(&Analysis, &View, &mut Marks),
    /// What a click beside a line does.
    pub(crate) on_line: Option<fn(&mut Request, u32)>,
    /// Keeps options that name lines in step with an edit of the program. It is also told when the runs change.
    pub(crate) follow_edit: fn(&mut Request, &LineMap),
}

pub(crate) struct Figure {
    pub(crate) name: &'static str,
    pub(crate) show: fn(&App, &Analysis) -> Html,
}

impl TechniqueView {
    /// Adds nothing to the page. A view ends with `..TechniqueView::BARE`.
    const BARE: Self = Self {
        name: "",
        purpose: "",
        needs: "",
        asks_for_tests: false,
        fits: |_| true,
        example: "",
        lesson: "",
        top_level: false,
        start: || Technique::Run,
        takes_input: true,
        solves: true,
        options: |_| Html::default(),
        more_options: |_| Html::default(),
        figures: &[],
        findings: |_, _| Html::default(),
        marks: |_, _, _| {},
        on_line: None,
        follow_edit: |_, _| {},
    };

    /// As [`Self::BARE`], for a technique that explains a failure.
    const EXPLAINING: Self = Self {
        needs: "a program that fails: by its contract or an `assert`, on a test, beside a reference, or by a crash",
        asks_for_tests: true,
        ..Self::BARE
    };

    /// What a user of this technique starts from, who has set nothing.
    pub(crate) fn blank(&self) -> Request {
        Request { technique: (self.start)(), ..Request::default() }
    }

    pub(crate) fn shows(&self, request: &Request) -> bool {
        self.is_for(&request.technique)
    }

    pub(crate) fn is_for(&self, technique: &Technique) -> bool {
        discriminant(&(self.start)()) == discriminant(technique)
    }
}

/// The view of a request's technique. One that only the command line has gets the first, which shows nothing of it.
pub(crate) fn of(request: &Request) -> &'static TechniqueView {
    all().find(|view| view.shows(request)).unwrap_or(&TOPICS[0].views[0])
}

fn fails(analysis: &Analysis) -> bool {
    analysis.report.findings.found_failure()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    #[test]
    fn every_technique_says_what_it_needs_and_has_an_example() {
        for view in super::all() {
            assert!(!view.needs.is_empty() && crate::examples::named(view.example).is_some(), "{}", view.name);
            assert!(Path::new("../../examples/lessons").join(view.lesson).exists(), "{}", view.lesson);
        }
    }
}

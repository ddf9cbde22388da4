//! The techniques. Each is a folder here, with its own style sheet, and one row of [`ALL`].

mod check;
mod compare;
mod diagnose;
pub(crate) mod exercise;
mod guided;
mod invariants;
mod locate;
mod plant;
mod rank;
mod run;
mod verdict;

use crate::editor::Marks;
use crate::state::{Analysis, App, LineMap};
use faultline_api::{Request, Technique, View};
use std::mem::discriminant;
use yew::Html;

/// In the order of the navigation.
pub(crate) const ALL: &[TechniqueView] = &[
    // One a line, so that two additions do not collide.
    locate::VIEW,
    rank::VIEW,
    diagnose::VIEW,
    diagnose::REPAIR,
    diagnose::BUGASSIST,
    compare::VIEW,
    invariants::VIEW,
    guided::cover::VIEW,
    guided::debug::VIEW,
    check::VIEW,
    run::VIEW,
    plant::VIEW,
];

/// What a technique gives the page. Its functions may not use hooks; the components that they return may.
pub(crate) struct TechniqueView {
    pub(crate) name: &'static str,
    /// The question that it answers.
    pub(crate) purpose: &'static str,
    /// Otherwise it is under "More".
    pub(crate) top_level: bool,
    /// The technique, with its default options.
    pub(crate) start: fn() -> Technique,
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
    /// Keeps options that name lines in step with an edit of the program.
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
        top_level: false,
        start: || Technique::Run,
        options: |_| Html::default(),
        more_options: |_| Html::default(),
        figures: &[],
        findings: |_, _| Html::default(),
        marks: |_, _, _| {},
        on_line: None,
        follow_edit: |_, _| {},
    };

    pub(crate) fn shows(&self, request: &Request) -> bool {
        discriminant(&(self.start)()) == discriminant(&request.technique)
    }
}

/// The view of a request's technique. One that only the command line has gets the first, which shows nothing of it.
pub(crate) fn of(request: &Request) -> &'static TechniqueView {
    ALL.iter().find(|view| view.shows(request)).unwrap_or(&ALL[0])
}

//! What the user is looking at. It changes with every move of the mouse, so it has a context of its own.

use faultline_api::{Occurrence, Replay};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Focus {
    pub(crate) pointed: Pointed,
    /// Where the stepper stands.
    pub(crate) step: Option<Occurrence>,
    /// The run that it is on, and then the one beside that.
    pub(crate) runs: Rc<[Replay]>,
}

/// What the mouse or the keyboard points at, in any pane.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Pointed {
    #[default]
    Nothing,
    /// Every occurrence on a line.
    Line(u32),
    Occurrences(Vec<Occurrence>),
}

impl Pointed {
    pub(crate) fn lines(&self) -> Vec<u32> {
        match self {
            Self::Nothing => Vec::new(),
            Self::Line(line) => vec![*line],
            Self::Occurrences(all) => all.iter().map(|at| at.line).collect(),
        }
    }

    pub(crate) fn covers(&self, at: &Occurrence) -> bool {
        match self {
            Self::Nothing => false,
            Self::Line(line) => at.line == *line,
            Self::Occurrences(all) => all.contains(at),
        }
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        match other {
            Self::Nothing => false,
            Self::Line(line) => self.lines().contains(line),
            Self::Occurrences(all) => all.iter().any(|at| self.covers(at)),
        }
    }
}

pub(crate) enum Look {
    Point(Pointed),
    Step(Option<Occurrence>),
    Runs(Rc<[Replay]>),
}

impl Reducible for Focus {
    type Action = Look;

    fn reduce(self: Rc<Self>, look: Look) -> Rc<Self> {
        Rc::new(match look {
            Look::Point(pointed) => Self { pointed, ..Rc::unwrap_or_clone(self) },
            Look::Step(step) => Self { step, ..Rc::unwrap_or_clone(self) },
            Look::Runs(runs) => Self { runs, ..Rc::unwrap_or_clone(self) },
        })
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct FocusHandle {
    focus: Rc<Focus>,
    dispatcher: UseReducerDispatcher<Focus>,
}

impl FocusHandle {
    pub(crate) fn new(focus: &UseReducerHandle<Focus>) -> Self {
        Self { focus: Rc::new(Focus::clone(focus)), dispatcher: focus.dispatcher() }
    }

    pub(crate) fn dispatcher(&self) -> UseReducerDispatcher<Focus> {
        self.dispatcher.clone()
    }
}

impl std::ops::Deref for FocusHandle {
    type Target = Focus;

    fn deref(&self) -> &Focus {
        &self.focus
    }
}

#[hook]
pub(crate) fn use_focus() -> FocusHandle {
    use_context().expect("the page provides the focus")
}

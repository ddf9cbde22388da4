//! Where the visitor is in a lesson, and the way from slide to slide.

use super::progress::Progress;
use super::{BOOKMARK, Bookmark, Document};
use crate::browser::kept;
use crate::state::{Action, App, Pane, history};
use faultline_api::{Request, View};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

#[derive(Clone)]
pub(crate) struct Reading {
    pub(super) document: Rc<Document>,
    pub(super) slide: usize,
    /// What the visitor has made of each analysis, by the first slide that shows it.
    works: Rc<RefCell<BTreeMap<usize, Request>>>,
}

impl Reading {
    pub(super) fn new(document: Rc<Document>, slide: usize) -> Self {
        Self { slide: slide.min(document.requests.len() - 1), document, works: Rc::default() }
    }

    /// The parameters of an address that opens this slide, if any can.
    pub(crate) fn parameters(&self) -> Option<String> {
        let answer = if self.document.lesson.slides[self.slide].is_answer { "&answer" } else { "" };
        Some(format!("{}&step={}{answer}", self.document.place.parameter()?, self.step()))
    }

    /// Counted from 1. An answer is part of its step.
    pub(super) fn step(&self) -> usize {
        self.document.steps_before(self.slide + 1)
    }

    pub(super) fn steps(&self) -> usize {
        self.document.steps_before(self.document.requests.len())
    }

    /// The first of the slides in a row that set up the same analysis as this one.
    fn first_alike(&self, slide: usize) -> usize {
        let bare = |slide: usize| Request { view: View::default(), ..self.document.requests[slide].clone() };
        (0..slide).rev().take_while(|&earlier| bare(earlier) == bare(slide)).last().unwrap_or(slide)
    }

    /// Moves by some slides. What the visitor has done to an analysis is there when they come back to it.
    pub(super) fn advance(&self, app: &App, by: isize) {
        let slide = self.slide.saturating_add_signed(by).min(self.document.requests.len() - 1);
        if slide == self.slide {
            return;
        }
        let (left, reached, set_up) =
            (self.first_alike(self.slide), self.first_alike(slide), &self.document.requests[slide]);
        let view = set_up.view.clone();
        if left == reached {
            app.edit(|request| request.view = view);
        } else {
            self.works.borrow_mut().insert(left, Request::clone(&app.request));
            let request = self.works.borrow().get(&reached).unwrap_or(set_up).clone();
            history::open_quietly(app, Request { view, ..request }, false);
        }
        Self { slide, ..self.clone() }.show(app);
    }

    /// Brings the panes that the slide is about into sight, the most important last.
    pub(super) fn show(self, app: &App) {
        let (slide, view) = (&self.document.lesson.slides[self.slide], &self.document.requests[self.slide].view);
        let is_about_figure = !view.figure.is_empty() || view.reveal > Some(0);
        app.show(&match (slide.is_answer, is_about_figure) {
            (_, true) if app.panes.is_filled => [Pane::Figure; 2],
            (true, true) if view.figure.is_empty() => [Pane::Figure, Pane::Findings],
            (true, true) => [Pane::Findings, Pane::Figure],
            (true, false) => [Pane::Program, Pane::Findings],
            (false, true) => [Pane::Figure, Pane::Program],
            (false, false) => [Pane::Findings, Pane::Program],
        });
        self.remember();
        app.dispatch(Action::Learn(Some(self)));
    }

    /// The address is for a link, the bookmark for Back and a reload, and the progress for another visit.
    fn remember(&self) {
        let Document { place, trail, requests, .. } = &*self.document;
        history::set_parameters(&self.parameters().unwrap_or_default());
        let bookmark = Bookmark { place: place.clone(), trail: trail.clone(), slide: self.slide };
        kept::put(BOOKMARK, &history::entry().unwrap_or_default(), &Some(bookmark));
        let is_last = self.slide + 1 == requests.len();
        let (slide, is_done) = (if is_last { 0 } else { self.slide }, is_last || Progress::of(place).is_done);
        Progress { slide, step: self.step(), steps: self.steps(), is_done }.save(place);
    }
}

pub(super) fn leave(app: &App) {
    kept::put(BOOKMARK, &history::entry().unwrap_or_default(), &None::<Bookmark>);
    history::set_parameters("");
    app.dispatch(Action::Learn(None));
}

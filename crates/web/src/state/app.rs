//! The handle by which components read the state and act on it.

use super::interface::use_interface;
use super::{Action, Notice, Pane, State, Stepping, history, visits};
use crate::views::TechniqueView;
use faultline_api::{Interface, Request, Signature};
use std::{ops::Deref, rc::Rc};
use yew::prelude::*;

#[derive(Clone)]
pub(crate) struct App {
    state: Rc<State>,
    dispatcher: UseReducerDispatcher<State>,
    /// It is absent until the program has compiled.
    pub(crate) interface: Option<Rc<Interface>>,
}

/// Makes the app, which the page then provides to every component.
#[hook]
pub(crate) fn use_new_app(state: &UseReducerHandle<State>) -> App {
    let interface = use_interface(state);
    App { state: Rc::new(State::clone(state)), dispatcher: state.dispatcher(), interface }
}

#[hook]
pub(crate) fn use_app() -> App {
    use_context().expect("the page provides the app")
}

/// For a listener that outlives a render: a way to the app as it is by then.
#[hook]
pub(crate) fn use_latest(app: &App) -> Rc<dyn Fn() -> App> {
    let latest = use_mut_ref(|| app.clone());
    *latest.borrow_mut() = app.clone();
    Rc::new(move || App::clone(&latest.borrow()))
}

impl PartialEq for App {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version && self.interface == other.interface
    }
}

impl Deref for App {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl App {
    /// What the function that is run takes and gives.
    pub(crate) fn signature(&self) -> Option<&Signature> {
        self.interface.as_ref()?.entry.as_ref()
    }

    pub(crate) fn dispatch(&self, action: Action) {
        self.dispatcher.dispatch(action);
    }

    /// Changes the request, and analyses it again unless only its view changed. The editor can undo a new source.
    pub(crate) fn edit(&self, change: impl FnOnce(&mut Request) + 'static) {
        self.dispatch(Action::Edit { change: Box::new(change), typing: false });
    }

    /// A callback that is handed the app.
    pub(crate) fn callback<T>(&self, act: impl Fn(&Self, T) + 'static) -> Callback<T> {
        let app = self.clone();
        Callback::from(move |value| act(&app, value))
    }

    /// A callback that edits the request.
    pub(crate) fn on<T: 'static>(&self, change: impl Fn(&mut Request, T) + 'static) -> Callback<T> {
        self.editing(change, false)
    }

    /// Like [`Self::on`], but the analysis waits for a pause.
    pub(crate) fn on_typing<T: 'static>(&self, change: impl Fn(&mut Request, T) + 'static) -> Callback<T> {
        self.editing(change, true)
    }

    fn editing<T: 'static>(&self, change: impl Fn(&mut Request, T) + 'static, typing: bool) -> Callback<T> {
        let change = Rc::new(change);
        self.callback(move |app, value| {
            let change = change.clone();
            app.dispatch(Action::Edit { change: Box::new(move |request| change(request, value)), typing });
        })
    }

    /// Puts another request in the place of this one. Back, or the notice's Undo, returns.
    pub(crate) fn open(&self, request: Request, name: &str) {
        history::open(self, request, name);
    }

    /// Carries the program over to another technique, which is as the user last left it.
    pub(crate) fn turn_to(&self, view: &'static TechniqueView) {
        self.edit(|request| visits::turn(request, view));
    }

    /// Opens the stepper, under the figure.
    pub(crate) fn step_through(&self, stepping: Stepping) {
        self.dispatch(Action::Step(Some(Rc::new(stepping))));
        self.show(&[Pane::Program, Pane::Figure]);
    }

    /// Brings panes into sight. A window that has room for only some shows the last ones.
    pub(crate) fn show(&self, panes: &[Pane]) {
        panes.iter().for_each(|&pane| self.dispatch(Action::Show(pane)));
    }

    pub(crate) fn tell(&self, text: impl Into<String>, undo: Option<Callback<Self>>) {
        self.dispatch(Action::Notify(Notice { text: text.into(), warning: false, undo }));
    }

    pub(crate) fn warn(&self, text: impl Into<String>) {
        self.dispatch(Action::Notify(Notice { text: text.into(), warning: true, undo: None }));
    }
}

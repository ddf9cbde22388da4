//! The page's state, and the one function that changes it.

use super::pasting::PastedOver;
use super::{App, LineMap, Pane, Panes, visits};
use crate::learn::{Document, Reading};
use crate::{examples, examples::Example};
use faultline_api::{Language, Problem, Replay, Report, Request, View};
use std::mem::discriminant;
use std::rc::Rc;
use web_sys::File;
use yew::{Callback, Reducible};

/// A request that was opened: one entry of the browser's history, and a draft once it is edited.
#[derive(Clone)]
pub(crate) struct Work {
    pub(crate) id: String,
    pub(crate) request: Request,
}

/// A report, with the request that it answers.
#[derive(Clone)]
pub(crate) struct Analysis {
    question: Rc<Request>,
    /// The question, with the entry that the engine chose, so that figures are of the same function.
    pub(crate) request: Rc<Request>,
    pub(crate) report: Rc<Report>,
}

impl Analysis {
    pub(crate) fn new(question: Rc<Request>, report: Rc<Report>) -> Self {
        let request = report.pinned(&question).map_or_else(|| question.clone(), Rc::new);
        Self { question, request, report }
    }
}

/// Reports are big and never change, so they are compared by address.
impl PartialEq for Analysis {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.report, &other.report)
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum Status {
    Working,
    Done,
    /// The request has errors.
    Refused,
    Stopped,
    Crashed(String),
}

/// What the stepper is open on.
#[derive(Clone, PartialEq)]
pub(crate) struct Stepping {
    pub(crate) request: Rc<Request>,
    /// The runs that the findings are about, each with its name. The request's own input and tests are offered after them.
    pub(crate) runs: Vec<(String, Replay)>,
    /// The name of the run to start on. If there is none of that name, it starts on the first.
    pub(crate) name: String,
    pub(crate) first_step: usize,
}

impl Stepping {
    /// From the first step of the first of these runs.
    pub(crate) fn of(request: &Rc<Request>, runs: Vec<(String, Replay)>) -> Self {
        Self { request: request.clone(), runs, name: String::new(), first_step: 0 }
    }

    /// From the first step of a test, or of the request's input.
    pub(crate) fn named(request: &Rc<Request>, name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::of(request, Vec::new()) }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Notice {
    pub(crate) text: String,
    /// A warning stays until it is dismissed.
    pub(crate) warning: bool,
    /// It is handed the app as it is by then, so that it can keep what was done in between.
    pub(crate) undo: Option<Callback<App>>,
}

#[derive(Clone)]
pub(crate) struct State {
    /// Counts changes, so that states are cheap to compare.
    pub(super) version: u64,
    pub(crate) work_id: String,
    /// The gallery's program that this work began as.
    pub(crate) example: Option<&'static Example>,
    /// Pasting another program changes it. Each program has a draft of its own.
    pub(crate) program_id: String,
    /// The latest comes last.
    pub(super) pasted_over: Vec<PastedOver>,
    /// All that the user has set up, as of the last key press.
    pub(crate) request: Rc<Request>,
    /// Whether the user has changed more than the view since opening it.
    pub(super) edited: bool,
    /// What the engine needs of the request. A new one starts a new analysis.
    pub(super) question: Rc<Request>,
    /// Whether to wait for a pause in typing first.
    pub(super) typing: bool,
    /// The last question that was put to the engine: the request, as of the last pause.
    pub(crate) settled: Rc<Request>,
    pub(crate) status: Status,
    /// The last findings, which may be stale.
    pub(crate) analysis: Option<Analysis>,
    /// The errors or warnings about `settled`.
    pub(crate) problems: Rc<[Problem]>,
    pub(crate) stepping: Option<Rc<Stepping>>,
    pub(crate) panes: Panes,
    /// The supporting file whose tab was chosen, in place of the program's.
    chosen_file: Option<usize>,
    pub(crate) notices: Vec<Notice>,
    /// The lesson that set up this work.
    pub(crate) reading: Option<Reading>,
    /// A course or a glossary that is open over it.
    pub(crate) page: Option<Rc<Document>>,
    /// The marking of hand-ins is open over it, and these files were last dropped there.
    pub(crate) marking: Option<Rc<Vec<File>>>,
}

pub(crate) enum Action {
    Open(Box<Work>),
    Edit { change: Box<dyn FnOnce(&mut Request)>, typing: bool },
    Started(Rc<Request>),
    Found(Analysis),
    Finished(Rc<Request>, Result<Rc<Report>, Vec<Problem>>),
    Crashed(String),
    Stop,
    Retry,
    Step(Option<Rc<Stepping>>),
    Show(Pane),
    ShowFile(Option<usize>),
    Hide { pane: Pane, most_shown: usize },
    FillWindow(bool),
    Learn(Option<Reading>),
    Read(Option<Rc<Document>>),
    Mark(Option<Rc<Vec<File>>>),
    Notify(Notice),
    Dismiss(String),
}

impl State {
    pub(crate) fn new(Work { id, request }: Work) -> Self {
        let question = Rc::new(question_of(&request));
        Self {
            version: 0,
            program_id: id.clone(),
            work_id: id,
            example: examples::with_source(&request.source),
            request: Rc::new(request),
            pasted_over: Vec::new(),
            edited: false,
            settled: question.clone(),
            question,
            typing: false,
            status: Status::Working,
            analysis: None,
            problems: Rc::default(),
            stepping: None,
            panes: Panes::default(),
            chosen_file: None,
            notices: Vec::new(),
            reading: None,
            page: None,
            marking: None,
        }
    }

    /// Whether the findings answer an earlier request than the present one.
    pub(crate) fn is_stale(&self) -> bool {
        self.analysis.as_ref().is_some_and(|analysis| !Rc::ptr_eq(&analysis.question, &self.question))
    }

    /// The findings, unless they are hidden.
    pub(crate) fn shown(&self) -> Option<&Analysis> {
        self.analysis.as_ref().filter(|_| !self.request.view.hidden)
    }

    /// The supporting file that the editor shows, if it does not show the program.
    pub(crate) fn shown_file(&self) -> Option<usize> {
        self.chosen_file.filter(|&index| index < self.request.supporting.len())
    }

    /// As the user chose it, or else as the engine found it.
    pub(crate) fn language(&self) -> Option<Language> {
        self.request.language.or(self.analysis.as_ref().map(|analysis| analysis.report.language))
    }

    /// Whether code has been typed since the last pause.
    pub(crate) fn is_code_unsettled(&self) -> bool {
        self.settled.source != self.request.source || self.settled.supporting != self.request.supporting
    }

    /// Whether `problems` are about the texts as they stand.
    pub(crate) fn problems_are_current(&self) -> bool {
        matches!(self.status, Status::Done | Status::Refused)
    }

    fn edit(&mut self, change: impl FnOnce(&mut Request), typing: bool) {
        let mut request = Request::clone(&self.request);
        change(&mut request);
        if discriminant(&request.technique) != discriminant(&self.request.technique) {
            self.analysis = None;
        }
        // A change of the program, or a step of a lecture, should be seen.
        if request.source != self.request.source || request.view.reveal != self.request.view.reveal {
            self.chosen_file = None;
        }
        if request.source != self.request.source {
            if typing && let Some(pasted) = self.follow_pasting(&request.source) {
                request = Request { source: request.source, ..pasted };
            } else {
                // The graph names its groups after their places in the text, which typing mostly leaves as they are.
                if !typing {
                    (request.view.opened, request.view.closed) = Default::default();
                }
                let lines = LineMap::between(&self.request.source, &request.source);
                visits::follow_edit(&mut request, &lines);
            }
        } else if runs_of(&request) != runs_of(&self.request) {
            let lines = LineMap::between(&request.source, &request.source);
            visits::follow_edit(&mut request, &lines);
        }
        // An open stepper may be on a run that gives away what is about to be hidden.
        let hiding = |view: &View| (view.hidden, view.reveal.is_some());
        if hiding(&request.view) > hiding(&self.request.view) {
            self.stepping = None;
        }
        let question = question_of(&request);
        self.request = Rc::new(request);
        if question != *self.question {
            self.edited = true;
            self.ask(question, typing);
        }
    }

    fn ask(&mut self, question: Request, typing: bool) {
        self.question = Rc::new(question);
        self.typing = typing;
        self.status = Status::Working;
        self.stepping = None;
    }

    fn finish(&mut self, outcome: Result<Rc<Report>, Vec<Problem>>) {
        match outcome {
            Ok(report) => {
                self.status = Status::Done;
                self.problems = report.warnings.as_slice().into();
                self.analysis = Some(Analysis::new(self.question.clone(), report));
            }
            Err(problems) => {
                self.status = Status::Refused;
                self.problems = problems.into();
            }
        }
    }

    fn awaits(&self, question: &Rc<Request>) -> bool {
        self.status == Status::Working && Rc::ptr_eq(question, &self.question)
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        match action {
            Action::Open(work) => state = Self { version: state.version, panes: state.panes, ..Self::new(*work) },
            Action::Edit { change, typing } => state.edit(change, typing),
            Action::Started(question) => state.settled = question,
            Action::Found(analysis) if state.awaits(&analysis.question) => state.analysis = Some(analysis),
            Action::Finished(question, outcome) if state.awaits(&question) => state.finish(outcome),
            Action::Found(_) | Action::Finished(..) => {}
            Action::Crashed(reason) => state.status = Status::Crashed(reason),
            Action::Stop if state.status == Status::Working => state.status = Status::Stopped,
            Action::Stop => {}
            Action::Retry => state.ask(Request::clone(&state.question), false),
            Action::Step(None) => state.stepping = None,
            Action::Step(stepping) => (state.stepping, state.chosen_file) = (stepping, None),
            Action::ShowFile(file) => state.chosen_file = file,
            Action::Show(pane) => state.panes.show(pane),
            Action::Hide { pane, most_shown } => state.panes.hide(pane, most_shown),
            Action::FillWindow(is_filled) => state.panes.is_filled = is_filled,
            Action::Learn(reading) => state.reading = reading,
            Action::Read(page) => state.page = page,
            Action::Mark(files) => state.marking = files,
            Action::Notify(notice) => {
                // Only the latest change can be undone.
                state.notices.retain(|old| old.warning && old.text != notice.text);
                state.notices.push(notice);
            }
            Action::Dismiss(text) => state.notices.retain(|notice| notice.text != text),
        }
        state.version += 1;
        Rc::new(state)
    }
}

fn question_of(request: &Request) -> Request {
    Request { view: View::default(), visited: Vec::new(), ..request.clone() }.with_likeliest()
}

/// The settings that decide which runs the program makes.
fn runs_of(request: &Request) -> impl PartialEq {
    let Request { supporting, entry, input, stdin, tests, test, seed, steps, .. } = request;
    (supporting, entry, input, stdin, tests, test, seed, steps)
}

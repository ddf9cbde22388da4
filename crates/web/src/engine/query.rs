//! Follow-up questions about an analysis.

use super::{News, Ticket, submit};
use faultline_api::{Answer, Field, Problem, Query, Request};
use std::rc::Rc;
use yew::prelude::*;

type Question = (Rc<Request>, Option<Query>);
type Outcome = Result<Answer, Vec<Problem>>;

/// Where a query stands.
#[derive(Clone)]
pub(crate) struct Asked {
    latest: Option<Rc<Outcome>>,
    /// The present question has no outcome yet.
    pub(crate) pending: bool,
}

impl Asked {
    /// The answer to the present question.
    pub(crate) fn answer(&self) -> Option<&Answer> {
        self.latest().filter(|_| !self.pending)
    }

    /// The last answer, which is to an earlier question while this one is pending. It must then look stale.
    pub(crate) fn latest(&self) -> Option<&Answer> {
        self.latest.as_deref()?.as_ref().ok()
    }

    /// Forgets an answer that is to an earlier question.
    pub(crate) fn without_stale(self) -> Self {
        Self { latest: self.latest.filter(|_| !self.pending), ..self }
    }

    /// Why the present question has no answer.
    pub(crate) fn problems(&self) -> &[Problem] {
        match self.latest.as_deref() {
            Some(Err(problems)) if !self.pending => problems,
            _ => &[],
        }
    }
}

/// Asks an idle worker, and again whenever the question changes, which cancels the old one. `None` asks nothing.
#[hook]
pub(crate) fn use_query(request: &Rc<Request>, query: Option<Query>) -> Asked {
    let heard = use_state(|| None::<(Question, Rc<Outcome>)>);
    let question = (request.clone(), query);
    let asked = match (&question.1, &*heard) {
        (None, _) => Asked { latest: None, pending: false },
        (_, None) => Asked { latest: None, pending: true },
        (_, Some((answered, outcome))) => Asked { latest: Some(outcome.clone()), pending: *answered != question },
    };
    use_effect_with(question, move |question| {
        let ticket = question.1.clone().map(|query| {
            let (request, question) = (Request::clone(&question.0), question.clone());
            submit_for_outcome(request, query, move |outcome| heard.set(Some((question.clone(), Rc::new(outcome)))))
        });
        move || drop(ticket)
    });
    asked
}

/// Asks once, for an action that the user took. It cannot be cancelled.
pub(crate) fn ask(request: Request, query: Query, then: impl Fn(Outcome) + 'static) {
    std::mem::forget(submit_for_outcome(request, query, then));
}

fn submit_for_outcome(request: Request, query: Query, then: impl Fn(Outcome) + 'static) -> Ticket {
    let listener = move |news| match news {
        News::Event(_) => {}
        News::Done(outcome) => then(outcome),
        News::Crashed(reason) => {
            then(Err(Problem::error(Field::Options, format!("The engine stopped: {reason}")).into()))
        }
    };
    submit(request, query, listener.into())
}

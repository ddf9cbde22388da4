//! Follow-up questions about an analysis.

use super::{News, submit};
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
            let listener = move |news| {
                let outcome = match news {
                    News::Event(_) => return,
                    News::Done(outcome) => outcome,
                    News::Crashed(reason) => {
                        Err(Problem::error(Field::Options, format!("The engine stopped: {reason}")).into())
                    }
                };
                heard.set(Some((question.clone(), Rc::new(outcome))));
            };
            submit(request, query, listener.into())
        });
        move || drop(ticket)
    });
    asked
}

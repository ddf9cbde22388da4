//! Has the workers mark a class, two hand-ins at a time.

use crate::engine::ask;
use faultline_api::{Answer, Findings, Query, Request};
use faultline_class::{Class, Outcome};
use std::cell::Cell;
use std::rc::Rc;
use yew::platform::pinned::oneshot;
use yew::platform::spawn_local;
use yew::prelude::*;

/// The outcomes of the first works, or the flaw in the exercise that stops them all.
type SoFar = Result<Rc<Vec<Outcome>>, String>;

/// It starts again whenever `version` changes.
#[hook]
pub(super) fn use_outcomes(version: u32, class: Option<Rc<Class>>) -> SoFar {
    let heard = use_state(|| None::<(u32, SoFar)>);
    let tell = heard.setter();
    use_effect_with(version, move |&version| {
        let is_wanted = Rc::new(Cell::new(true));
        let still_wanted = is_wanted.clone();
        if let Some(class) = class {
            spawn_local(async move {
                let report = |so_far| still_wanted.get().then(|| tell.set(Some((version, so_far)))).is_some();
                mark_all(&class, report).await;
            });
        }
        move || is_wanted.set(false)
    });
    Option::clone(&heard).filter(|(of, _)| *of == version).map_or(Ok(Rc::default()), |(_, so_far)| so_far)
}

/// `report` says whether to go on.
async fn mark_all(class: &Class, report: impl Fn(SoFar) -> bool) {
    if let Err(flaw) = start(Ok(class.key.trial())).await {
        report(Err(flaw));
        return;
    }
    let (mut jobs, mut outcomes) = (class.works.iter().map(|work| start(work.request.clone())), Vec::new());
    let mut current = jobs.next();
    while let Some(job) = current {
        current = jobs.next();
        outcomes.push(job.await);
        if !report(Ok(Rc::new(outcomes.clone()))) {
            return;
        }
    }
}

/// The job is under way at once, before its outcome is awaited.
fn start(request: Result<Request, String>) -> impl Future<Output = Outcome> {
    let (sender, receiver) = oneshot::channel();
    let sender = Cell::new(Some(sender));
    let send = move |answer| {
        if let Some(sender) = sender.take() {
            // Nobody listens once the marking has been started again.
            let _ = sender.send(answer);
        }
    };
    let asked = request.map(|request| ask(request, Query::Report, send));
    async move {
        asked?;
        match receiver.await {
            Ok(Ok(Answer::Report(ref report))) if let Findings::Exercise(marks) = &report.findings => Ok(marks.clone()),
            Ok(Err(problems)) => Err(problems.into_iter().map(|problem| problem.message).collect()),
            _ => Err("The engine gave no marks.".to_owned()),
        }
    }
}

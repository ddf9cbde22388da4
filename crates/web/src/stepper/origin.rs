//! "Where did this come from?", after Ko and Myers' Whyline. The answer is the step that wrote it.

use crate::engine::ask;
use crate::state::use_app;
use crate::ui::Choice;
use faultline_api::{Answer, OriginQuery, Query, Replay, Request, Shown, Step, Variable};
use std::rc::Rc;
use yew::prelude::*;

/// How much of a line of output names it.
const QUOTED: usize = 30;
/// The stepper shows no more of an array than this.
const MOST_ELEMENTS: u32 = 48;

#[derive(PartialEq, Properties)]
pub(super) struct OriginProps {
    pub(super) request: Rc<Request>,
    pub(super) replay: Replay,
    /// The number of the step that is shown, from 0.
    pub(super) index: usize,
    pub(super) offered: Vec<(String, Shown)>,
    pub(super) on_found: Callback<usize>,
}

#[component]
pub(super) fn Origin(props: &OriginProps) -> Html {
    let (app, redraw) = (use_app(), use_force_update());
    let names = props.offered.iter().map(|(name, _)| name.clone());
    let options: Vec<_> = ["choose a value…".to_owned()].into_iter().chain(names).collect();
    let (request, replay, step) = (props.request.clone(), props.replay.clone(), props.index);
    let (offered, on_found) = (props.offered.clone(), props.on_found.clone());
    let on_change = app.callback(move |app, chosen: usize| {
        // The list is a menu of questions, so it goes back to its first entry.
        redraw.force_update();
        let Some((name, of)) = offered.get(chosen.wrapping_sub(1)).cloned() else { return };
        let (app, on_found) = (app.clone(), on_found.clone());
        let query = Query::Origin(OriginQuery { replay: replay.clone(), step, of });
        ask(Request::clone(&request), query, move |outcome| match outcome {
            Ok(Answer::Origin(Some(step))) => {
                on_found.emit(step);
                app.tell(format!("This step wrote {name}."), None);
            }
            Ok(_) => app.tell(format!("No step has written {name}: it is as the run began."), None),
            Err(problems) => problems.iter().for_each(|problem| app.warn(&problem.message)),
        });
    });
    html! { <Choice label="Origin of" hint="Go to the step that wrote it" {options} chosen=0 {on_change} /> }
}

/// What a step shows, each with its name: the variables of every frame, the lines of output with the latest first, and
/// the elements of the running function's arrays.
pub(super) fn offered(step: &Step) -> Vec<(String, Shown)> {
    let (mut offered, mut elements) = (Vec::new(), Vec::new());
    let callers = step.callers.iter().map(|caller| (&caller.variables, format!(" in {}", caller.function)));
    for (outward, (variables, place)) in std::iter::once((&step.variables, String::new())).chain(callers).enumerate() {
        for Variable { name, elements: length, .. } in variables {
            offered.push((format!("{name}{place}"), Shown::Variable { name: name.clone(), outward }));
            let element =
                |index| (format!("{name}[{index}]{place}"), Shown::Element { name: name.clone(), outward, index });
            elements.extend((0..MOST_ELEMENTS.min(*length)).filter(|_| outward == 0).map(element));
        }
    }
    let mut after = 0;
    for line in step.output.split_inclusive('\n').rev() {
        let text = line.trim_end();
        if !text.is_empty() {
            let quoted: String = text.trim_start().chars().take(QUOTED).collect();
            offered
                .push((format!("the output “{quoted}”"), Shown::Output { from_end: after + line.len() - text.len() }));
        }
        after += line.len();
    }
    [offered, elements].concat()
}

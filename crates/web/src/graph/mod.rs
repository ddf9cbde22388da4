//! The control-flow graph: which one to ask for, and what a click in it means. [`Figure`] shows any drawing.

mod drawn;
mod export;
mod figure;
mod stops;
mod viewport;

pub(crate) use drawn::Drawn;
pub(crate) use figure::Figure;
pub(crate) use stops::Stop;

use crate::engine::use_query;
use crate::state::{use_app, use_focus};
use crate::ui::{Button, Icon};
use faultline_api::{Answer, Drawing, Occurrence, PictureQuery, Query, Replay, Request, View};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(crate) struct GraphProps {
    /// The request that was analysed.
    pub(crate) request: Rc<Request>,
    /// The chosen run, with its deviations. Without one, the graph is not unrolled.
    pub(crate) replay: Option<Replay>,
    /// The constraints to mark as members of an MCS.
    #[prop_or_default]
    pub(crate) mcs: Vec<Occurrence>,
    /// Told of a click on a condition. Without it, conditions cannot be clicked.
    #[prop_or_default]
    pub(crate) on_steer: Option<Callback<Occurrence>>,
}

fn open(view: &mut View, keys: &[String]) {
    view.closed.retain(|key| !keys.contains(key));
    view.opened.extend_from_slice(keys);
}

fn close(view: &mut View, key: String) {
    view.opened.retain(|other| *other != key && !other.starts_with(&format!("{key}/")));
    view.closed.push(key);
}

#[component]
pub(crate) fn Graph(props: &GraphProps) -> Html {
    let (app, source) = (use_app(), &props.request.source);
    // This is a step or a finding that was out of sight when it was wanted, with the program that it is of.
    let wanted = use_state_eq(|| None::<(String, Occurrence)>);
    let focus = wanted.as_ref().filter(|(program, _)| program == source).map(|(_, at)| at.clone());
    let (opened, closed) = (app.request.view.opened.clone(), app.request.view.closed.clone());
    let query = PictureQuery { replay: props.replay.clone(), mcs: props.mcs.clone(), focus, opened, closed };
    let asked = use_query(&props.request, Some(Query::Picture(query)));
    let drawing = use_drawing(asked.latest());

    let deviations = props.replay.iter().flat_map(|replay| &replay.deviations);
    let findings: Vec<_> = deviations.chain(&props.mcs).cloned().collect();
    let jumps = use_state(|| 0usize);
    use_effect_with(findings.clone(), {
        let jumps = jumps.setter();
        move |_| jumps.set(0)
    });
    let sought = jumps.checked_sub(1).and_then(|jump| findings.get(jump % findings.len().max(1))).cloned();
    let current = use_focus().step.clone().or(sought);
    use_effect_with((current.clone(), *jumps, drawing.is_some()), {
        let (drawing, wanted, source) = (drawing.clone(), wanted.setter(), source.clone());
        move |(current, ..)| {
            let is_shown = |at| drawing.is_none_or(|drawing| stops::showing(&drawing.graph, at).is_some());
            if current.as_ref().is_some_and(|at| !is_shown(at)) {
                wanted.set(current.clone().map(|at| (source, at)));
            }
        }
    });

    let problem = asked.problems().first().map(|problem| problem.message.clone());
    let Some(drawing) = drawing else {
        return html! { <section class="figure-view"><p class="figure-notice hint">{ problem.unwrap_or("Drawing the graph…".to_owned()) }</p></section> };
    };
    let on_activate = {
        let (drawing, on_steer) = (drawing.clone(), props.on_steer.clone());
        move |stop| match stop {
            Stop::Group(group) => {
                if let Some(key) = drawing.graph.groups[group].key.clone() {
                    wanted.set(None);
                    app.edit(|request| close(&mut request.view, key));
                }
            }
            Stop::Edge(_) => {}
            Stop::Node(node) => {
                let node = &drawing.graph.nodes[node];
                if let Some(fold) = &node.fold {
                    let keys = fold.opens.clone();
                    app.edit(move |request| open(&mut request.view, &keys));
                } else if let (true, Some(at), Some(on_steer)) = (node.steerable, &node.at, &on_steer) {
                    on_steer.emit(at.clone());
                }
            }
        }
    };
    let name = props.request.file_name.split('.').next().filter(|stem| !stem.is_empty()).unwrap_or("graph").to_owned();
    let turn = *jumps;
    html! {
        <Figure {drawing} {name} {current} {turn} {on_activate} subject={source.clone()} pending={asked.pending} steers={props.on_steer.is_some()}>
            if !findings.is_empty() {
                <Button label="Go to the next finding" icon={Icon::Target} icon_only=true quiet=true onclick={move |()| jumps.set(turn + 1)} />
            }
        </Figure>
    }
}

/// The answer's drawing, which is the same `Rc` for as long as it is the same drawing.
#[hook]
pub(crate) fn use_drawing(answer: Option<&Answer>) -> Option<Rc<Drawing>> {
    let kept = use_mut_ref(|| None::<Rc<Drawing>>);
    let mut kept = kept.borrow_mut();
    match answer {
        Some(Answer::Drawing(drawing)) if kept.as_deref() == Some(drawing) => {}
        Some(Answer::Drawing(drawing)) => *kept = Some(Rc::new(drawing.clone())),
        _ => *kept = None,
    }
    kept.clone()
}

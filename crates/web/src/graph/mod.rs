//! The control-flow graph: which one to ask for, and what a click in it means. [`Figure`] shows any drawing.

mod drawn;
mod export;
mod figure;
mod footer;
mod scale;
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
    /// The constraints to mark as members of an MCS, each with the value that it should have had.
    #[prop_or_default]
    pub(crate) corrections: Vec<(Occurrence, String)>,
    /// Whether it turns to the stepper's run, when that is not the one that it shows.
    #[prop_or(true)]
    pub(crate) follows_stepper: bool,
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
    let (room, looked_at) = (use_state_eq(|| None), use_focus());
    let stepped = stepped_run(&looked_at.runs, props.replay.as_ref()).filter(|_| props.follows_stepper);
    let (replay, corrections, on_steer) = match stepped {
        Some(stepped) => (Some(stepped.clone()), Vec::new(), None),
        None => (props.replay.clone(), props.corrections.clone(), props.on_steer.clone()),
    };
    let mcs: Vec<_> = corrections.iter().map(|(at, _)| at.clone()).collect();
    let findings: Vec<_> = replay.iter().flat_map(|replay| &replay.deviations).chain(&mcs).cloned().collect();
    let (is_unrolled, has_first_folds, values) =
        (replay.is_some(), opened.is_empty() && closed.is_empty(), app.request.view.values);
    let is_stepped = props.follows_stepper && !looked_at.runs.is_empty();
    let query = PictureQuery { replay, mcs, focus, opened, closed, values, corrections, room: *room, is_stepped };
    let asked = use_query(&props.request, room.map(|_| Query::Picture(query)));
    let drawing = use_drawing(asked.latest());

    let jumps = use_state(|| 0usize);
    use_effect_with(findings.clone(), {
        let jumps = jumps.setter();
        move |_| jumps.set(0)
    });
    let sought = jumps.checked_sub(1).and_then(|jump| findings.get(jump % findings.len().max(1))).cloned();
    let current = looked_at.step.clone().or(sought);
    use_effect_with((current.clone(), *jumps, drawing.is_some(), asked.pending), {
        let (drawing, wanted, source) = (drawing.clone(), wanted.setter(), source.clone());
        move |(current, .., is_pending)| {
            let is_shown = |at| drawing.is_none_or(|drawing| stops::showing(&drawing.graph, at).is_some());
            if current.is_none() {
                wanted.set(None);
            } else if !is_pending && current.as_ref().is_some_and(|at| !is_shown(at)) {
                wanted.set(current.clone().map(|at| (source, at)));
            }
        }
    });

    let on_activate = {
        let (app, drawing, on_steer, jumps) = (app.clone(), drawing.clone(), on_steer.clone(), jumps.setter());
        move |stop| match (stop, &drawing) {
            (Stop::Group(group), Some(drawing)) if let Some(key) = drawing.graph.groups[group].key.clone() => {
                wanted.set(None);
                jumps.set(0);
                app.edit(|request| close(&mut request.view, key));
            }
            (Stop::Node(node), Some(drawing)) => {
                let node = &drawing.graph.nodes[node];
                if let Some(fold) = &node.fold {
                    let keys = fold.opens.clone();
                    app.edit(move |request| open(&mut request.view, &keys));
                } else if let (true, Some(at), Some(on_steer)) = (node.steerable, &node.at, &on_steer) {
                    on_steer.emit(at.clone());
                }
            }
            _ => {}
        }
    };
    let name = props.request.file_name.split('.').next().filter(|stem| !stem.is_empty()).unwrap_or("graph").to_owned();
    let notice = asked.problems().first().map_or("Drawing the graph…".to_owned(), |problem| problem.message.clone());
    let (turn, on_room) = (*jumps, move |measured| room.set(Some(measured)));
    let refold = app.on(|request, ()| (request.view.opened, request.view.closed) = Default::default());
    html! {
        <Figure {drawing} {notice} {on_room} {name} {current} {turn} {on_activate} source={source.clone()} pending={asked.pending} steers={on_steer.is_some()}>
            if is_unrolled {
                <Button label="Values" quiet=true pressed={values} onclick={app.on(move |request, ()| request.view.values = !values)} />
            }
            if !findings.is_empty() {
                <Button label="Go to the next finding" icon={Icon::Target} icon_only=true quiet=true onclick={move |()| jumps.set(turn + 1)} />
            }
            if is_unrolled && !has_first_folds {
                <Button label="Fold as at first" icon={Icon::Fold} icon_only=true quiet=true onclick={refold} />
            }
        </Figure>
    }
}

/// The stepper's run, unless the graph of the `chosen` one shows it already. That graph also has the failing run, but
/// with the deviated run's values, so it is kept for the failing run only while the two are stepped side by side.
fn stepped_run<'a>(stepped: &'a [Replay], chosen: Option<&Replay>) -> Option<&'a Replay> {
    let (first, chosen) = (stepped.first()?, chosen.filter(|chosen| stepped[0].input == chosen.input));
    let is_shown = chosen.is_some_and(|chosen| stepped.iter().any(|run| run.deviations == chosen.deviations));
    (!is_shown).then_some(first)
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

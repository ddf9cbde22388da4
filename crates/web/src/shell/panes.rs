//! The three panes side by side. One that is hidden, or has no room, leaves a tab that brings it back.

use super::divider::{Divider, use_shares};
use super::{figure::Figure, findings, navigation, notices::Notices, program::Program};
use crate::browser::{SizeWatch, document, is_typing, rem, window_width};
use crate::engine::use_download;
use crate::state::{Action, App, Pane, Status, use_app, use_latest};
use crate::suite::NewTest;
use crate::supporting;
use crate::ui::{Button, Icon, Mark};
use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use yew::prelude::*;

/// The least width for two panes, and for three. They are in `rem`, so that large type counts.
const WIDTHS: [f64; 2] = [46.0, 62.0];

#[derive(PartialEq, Properties)]
pub(super) struct PanesProps {
    pub(super) status: &'static str,
    pub(super) activity: Html,
}

#[component]
pub(super) fn Panes(PanesProps { status, activity }: &PanesProps) -> Html {
    let (app, main, download) = (use_app(), use_node_ref(), use_download());
    let most = use_most_panes(&main);
    let (shares, on_move) = use_shares(&main);
    use_fill_key(&app);
    let shown = app.panes.shown(most);
    // Notices take their room from a pane that scrolls, so they cover nothing and the graph is not laid out again.
    let notified = shown.iter().rfind(|&&pane| pane != Pane::Figure).unwrap_or(&Pane::Figure);
    let column = |pane: Pane| {
        let place = shown.iter().position(|&other| other == pane);
        let left = place.and_then(|place| shown.get(place.checked_sub(1)?)).copied();
        let content = match pane {
            Pane::Program => html! { <Program /> },
            Pane::Figure => {
                html! { <Figure is_in_sight={place.is_some()} is_beside_findings={shown.contains(&Pane::Findings)} /> }
            }
            Pane::Findings => html! {
                <section class="pane findings-pane" aria-label="Findings">
                    { activity.clone() }
                    { navigation::detour(&app) }
                    <NewTest />
                    <findings::Findings />
                    { navigation::misfit(&app) }
                </section>
            },
        };
        html! {
            <>
                if let Some(left) = left { <Divider {left} right={pane} {shares} on_move={&on_move} /> }
                if place.is_none() && most > 1 && !app.panes.is_filled { { tab(&app, pane, false, download) } }
                <div class="column" data-column={pane.name()} hidden={place.is_none()}>
                    { content }
                    { tools(&app, pane, most, shown.len()) }
                    if pane == *notified { <Notices /> }
                </div>
            </>
        }
    };
    let onclick = app.callback(supporting::return_to_program);
    html! {
        <main ref={main} class="panes" data-status={*status} data-most={most.to_string()} {onclick}>
            { for Pane::ALL.map(column) }
            if most == 1 && !app.panes.is_filled {
                <nav class="pane-tabs" aria-label="Panes">{ for Pane::ALL.map(|pane| tab(&app, pane, shown == [pane], download)) }</nav>
            }
        </main>
    }
}

/// How many panes the window has room for.
#[hook]
fn use_most_panes(main: &NodeRef) -> usize {
    let measure = || 1 + WIDTHS.iter().filter(|&&least| window_width() / rem() >= least).count();
    let most = use_state_eq(measure);
    let setter = most.setter();
    use_effect_with(main.clone(), move |main| {
        let watch = main.cast().and_then(|main| SizeWatch::new(&main, move || setter.set(measure())));
        move || drop(watch)
    });
    *most
}

/// F makes the figure fill the window. F again, or Escape, brings the other panes back.
#[hook]
fn use_fill_key(app: &App) {
    let latest = use_latest(app);
    use_effect_with((), move |()| {
        let listener = EventListener::new(&document(), "keydown", move |event| {
            let Some(event) = event.dyn_ref::<KeyboardEvent>().filter(|it| !is_typing(it) && !it.default_prevented())
            else {
                return;
            };
            let app = latest();
            match event.key().as_str() {
                "f" | "F" => app.dispatch(Action::FillWindow(!app.panes.is_filled)),
                "Escape" if app.panes.is_filled => app.dispatch(Action::FillWindow(false)),
                _ => {}
            }
        });
        move || drop(listener)
    });
}

fn tools(app: &App, pane: Pane, most_shown: usize, shown: usize) -> Html {
    let is_filled = app.panes.is_filled;
    let fill = app.callback(move |app, ()| app.dispatch(Action::FillWindow(!is_filled)));
    let hide = app.callback(move |app, ()| app.dispatch(Action::Hide { pane, most_shown }));
    let (label, icon) =
        if is_filled { ("Back to the panes (Esc)", Icon::Shrink) } else { ("Fill the window (F)", Icon::Grow) };
    html! {
        <div class="pane-tools">
            if pane == Pane::Figure { <Button {label} {icon} icon_only=true quiet=true onclick={fill} /> }
            if shown > 1 {
                <Button label={format!("Hide the {}", pane.name().to_lowercase())} icon={Icon::Hide} icon_only=true quiet=true onclick={hide} />
            }
        </div>
    }
}

/// `download` is how much of the engine has arrived, which a hidden pane of findings could not say.
fn tab(app: &App, pane: Pane, is_current: bool, download: Option<u32>) -> Html {
    let fails = !app.is_stale() && app.shown().is_some_and(|analysis| analysis.report.findings.found_failure());
    let has_crashed = matches!(app.status, Status::Crashed(_));
    html! {
        <button
            type="button"
            class="tab"
            data-tab={pane.name()}
            aria-current={is_current.to_string()}
            onclick={app.callback(move |app, _| app.dispatch(Action::Show(pane)))}
        >
            if pane == Pane::Findings && fails { { Mark::Fail.html() } }
            if pane == Pane::Findings && has_crashed { { Mark::Error.html() } }
            { pane.name() }
            if let Some(percent) = download.filter(|_| pane == Pane::Findings) {
                <span class="hint arriving">{ format!("{percent}%") }</span>
            }
        </button>
    }
}

//! Under a figure: its legend, its tools, and the buttons that save it.

use super::export;
use crate::ui::{Button, Icon};
use faultline_api::Drawing;
use faultline_draw::{LegendEntry, legend};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct FooterProps {
    pub(super) drawing: Rc<Drawing>,
    pub(super) name: AttrValue,
    pub(super) can_save: bool,
    /// The tools.
    pub(super) children: Html,
}

#[component]
pub(super) fn Footer(FooterProps { drawing, name, can_save, children }: &FooterProps) -> Html {
    let failed = use_state_eq(|| false);
    let entry = |entry: LegendEntry| {
        let (width, height) = (entry.width, LegendEntry::HEIGHT);
        let swatch = format!(r#"<svg viewBox="0 0 {width} {height}" aria-hidden="true">{}</svg>"#, entry.swatch);
        html! { <li>{ Html::from_html_unchecked(swatch.into()) }{ entry.text }</li> }
    };
    let save = |write: fn(&str, &Drawing)| {
        let (drawing, name) = (drawing.clone(), name.clone());
        move |()| write(&name, &drawing)
    };
    let save_png = {
        let (drawing, name, failed) = (drawing.clone(), name.clone(), failed.setter());
        move |()| {
            let (drawing, name, failed) = (drawing.clone(), name.clone(), failed.clone());
            wasm_bindgen_futures::spawn_local(
                async move { failed.set(export::save_png(&name, &drawing).await.is_err()) },
            );
        }
    };
    html! {
        <div class="figure-footer">
            <ul class="figure-legend" aria-label="Legend">
                { for legend(&drawing.graph).into_iter().map(entry) }
                if let Some(cut) = &drawing.graph.cut { <li>{ cut }</li> }
                if *failed { <li><span role="alert">{ "This browser could not make a PNG. Save the SVG instead." }</span></li> }
            </ul>
            <div class="figure-tools">
                <div role="group" aria-label="View">{ children.clone() }</div>
                <div class="figure-save" role="group" aria-label="Save the graph">
                    { Icon::Download.html() }
                    <Button label="SVG" quiet=true disabled={!can_save} onclick={save(export::save_svg)} />
                    <Button label="PNG" quiet=true disabled={!can_save} onclick={save_png} />
                    <Button label="TikZ" quiet=true disabled={!can_save} onclick={save(export::save_tikz)} />
                </div>
            </div>
        </div>
    }
}

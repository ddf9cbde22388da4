//! BugAssist beside LocFaults.

use crate::state::Pointed;
use crate::ui::{Mark, Spot, words};
use faultline_api::Method;
use yew::prelude::*;

pub(super) fn show(methods: &[Method]) -> Html {
    html! {
        if !methods.is_empty() {
            <section>
                <h3 class="eyebrow">{ "What the solver blames" }</h3>
                <p class="hint">{ "BugAssist frees whole lines, over all paths at once. LocFaults follows one path at a time, and so can say which way, and in which iteration." }</p>
                <div class="side-by-side">{ for methods.iter().map(method) }</div>
            </section>
        }
    }
}

fn method(method: &Method) -> Html {
    html! {
        <div class="method" data-method={method.name.clone()}>
            <h4>{ &method.name }</h4>
            <p class="method-lines">
                { match method.lines.len() { 0 => "No line", 1 => "Line", _ => "Lines" } }
                for &line in &method.lines { { " " }<Spot at={Pointed::Line(line)}>{ line }</Spot> }
            </p>
            <p class="hint">{ format!("{}; {:.0} ms", method.size, method.milliseconds.ceil()) }</p>
            <ul class="plain-list">for finding in &method.findings { <li>{ words::with_code(finding) }</li> }</ul>
            if let Some(cut) = &method.cut { <p class="hint">{ Mark::Warning.html() }{ " " }{ words::with_code(cut) }</p> }
        </div>
    }
}

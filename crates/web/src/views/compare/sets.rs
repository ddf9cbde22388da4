//! LocFaults' correction sets beside BugAssist's diagnoses.

use super::report;
use crate::state::{Analysis, App, Pointed};
use crate::ui::{Mark, Spot, words};
use faultline_api::{Diagnosis, Mcs, Path};
use yew::prelude::*;

pub(super) fn show(_: &App, analysis: &Analysis) -> Html {
    let Some(report) = report(analysis).filter(|report| !report.techniques.is_empty()) else {
        return html! { <p class="empty">{ "Once a test or an input fails, the sets of both methods appear here." }</p> };
    };
    let source: Vec<_> = faultline_api::source_lines(&analysis.request.source).collect();
    let cut = |name: &str| {
        let cut = report.techniques.iter().find(|technique| technique.name == name)?.cut.as_ref()?;
        Some(html! { <p class="hint">{ cut }</p> })
    };
    html! {
        <div class="comparison compared-sets" tabindex="0">
            <section aria-label="LocFaults">
                <h3><b>{ "LocFaults" }</b></h3>
                <p class="hint">{ "For each path of one failing run: the conditions to flip, and then each set of assignments to change." }</p>
                { for report.paths.iter().map(path) }
                { cut("locfaults") }
            </section>
            <section aria-label="BugAssist">
                <h3><b>{ "BugAssist" }</b></h3>
                <p class="hint">{ "For all paths and failing tests at once: each set of lines to change, conditions among them." }</p>
                <ul class="compared-group">{ for report.diagnoses.iter().map(|it| diagnosis(it, &source)) }</ul>
                { cut("bugassist") }
            </section>
            if report.has_more_sets {
                <p class="hint">{ "Only the first of each list are here. Locate and BugAssist have them all." }</p>
            }
        </div>
    }
}

fn path(Path { deviations, mcs, .. }: &Path) -> Html {
    let places: Vec<_> = deviations.iter().map(|deviation| deviation.at.clone()).collect();
    let head = match &places[..] {
        [] => entry(Mark::Path, "The failing path".to_owned(), Vec::new(), Pointed::Nothing),
        _ => entry(
            Mark::Deviation,
            words::set(&places),
            deviations.iter().map(|it| &*it.text).collect(),
            Pointed::Occurrences(places),
        ),
    };
    let set = |Mcs { members, .. }: &Mcs| {
        let places: Vec<_> = members.iter().map(|member| member.at.clone()).collect();
        entry(
            Mark::Mcs,
            words::set(&places),
            members.iter().map(|it| &*it.text).collect(),
            Pointed::Occurrences(places),
        )
    };
    html! { <ul class="compared-group">{ head }{ for mcs.iter().map(set) }</ul> }
}

fn diagnosis(Diagnosis { lines, .. }: &Diagnosis, source: &[&str]) -> Html {
    let texts = lines.iter().filter_map(|line| source.get(line.saturating_sub(1) as usize)).map(|text| text.trim());
    entry(
        Mark::Mcs,
        words::set(lines),
        texts.collect(),
        lines.first().map_or(Pointed::Nothing, |&line| Pointed::Line(line)),
    )
}

fn entry(mark: Mark, name: String, texts: Vec<&str>, at: Pointed) -> Html {
    html! {
        <li class={classes!((mark == Mark::Mcs).then_some("member"))}>
            <Spot {at}>{ mark.html() }<b>{ name }</b>for text in texts { <code>{ text }</code> }</Spot>
        </li>
    }
}

//! Plant: faulty variants of a correct program, each as an exercise.

mod options;

pub(crate) use options::take_roster;

use super::TechniqueView;
use super::exercise::advice;
use crate::browser::{download, site_address};
use crate::shell::{Copyable, name_with};
use crate::state::{Analysis, App, Pointed, Status};
use crate::ui::{Button, Icon, Spot, words};
use faultline_api::{Findings, PlantOptions, Technique, Variant, link};
use faultline_class::sheets;
use yew::prelude::*;

const MOST_SHOWN: usize = 100;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Plant",
    purpose: "Which faulty variants would make exercises?",
    needs: "a correct program, with a contract or tests that it passes",
    example: "Total.java",
    start: || Technique::Plant(PlantOptions::default()),
    options: |_| html! { <options::Options /> },
    findings,
    ..TechniqueView::BARE
};

fn findings(app: &App, analysis: &Analysis) -> Html {
    let Findings::Plant(report) = &analysis.report.findings else { return Html::default() };
    let key = analysis.report.clone();
    let save = app.callback(move |app, ()| {
        let json = serde_json::to_string_pretty(&*key).expect("a report is plain data");
        download(&name_with(app, ".key.json"), "application/json", &json);
    });
    let Technique::Plant(options) = &analysis.request.technique else { return Html::default() };
    let whole = analysis.report.clone();
    let save_links = app.callback(move |app, ()| {
        let Findings::Plant(mut planted) = whole.findings.clone() else { return };
        planted.variants.iter_mut().for_each(|variant| variant.link = fragment(variant).to_owned());
        download(&name_with(app, ".links.csv"), "text/csv", &sheets::links(&planted, &site_address()));
    });
    // A key that is saved too early would lack the variants that are still to come.
    let disabled = app.status == Status::Working;
    html! {
        <>
            <p class="lead">{ format!("Made {}, each seen to fail.", words::count(report.variants.len(), "variant")) }</p>
            <div class="actions">
                <Button label="Save the key" icon={Icon::Download} primary=true {disabled} onclick={save} />
                <Button label="Save the links" icon={Icon::Download} {disabled} onclick={save_links} />
            </div>
            <p class="hint">{ "The links are a sheet for a mail merge. To mark, drop the key and the hand-ins on this page." }</p>
            { advice(&report.advice, options.sealed) }
            for (variant, number) in report.variants.iter().zip(1..).take(MOST_SHOWN) { { card(app, variant, number) } }
            if report.variants.len() > MOST_SHOWN { <p class="hint">{ "The others are in the key and the links." }</p> }
        </>
    }
}

fn fragment(variant: &Variant) -> &str {
    variant.link.rfind('#').map_or("", |start| &variant.link[start..])
}

fn card(app: &App, variant: &Variant, number: u32) -> Html {
    let fragment = fragment(variant).to_owned();
    let whose = variant.student.as_ref().map(|student| format!(", for {}", student.name)).unwrap_or_default();
    let text = site_address() + &fragment;
    let open = app.callback(move |app, ()| match link::decode(&fragment) {
        Ok(request) => app.open(request, &format!("variant {number}")),
        Err(error) => app.warn(error.to_string()),
    });
    html! {
        <div class="question" data-variant={number.to_string()}>
            <Spot class="prose" at={Pointed::Line(variant.line)}>
                { words::with_code(&format!("Line {}, {}. To plant it: {}.", variant.line, variant.kind, variant.change)) }
            </Spot>
            <Copyable label={format!("Variant {number}{whose}")} {text} />
            <div class="actions"><Button label="Try it as a student" quiet=true onclick={open} /></div>
        </div>
    }
}

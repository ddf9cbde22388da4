//! Plant: faulty variants of a correct program, each as an exercise.

use super::TechniqueView;
use super::exercise::advice;
use crate::browser::{download, site_address};
use crate::shell::{Copyable, name_with};
use crate::state::{Analysis, App, Pointed};
use crate::ui::{Button, Icon, NumberField, Spot, words};
use faultline_api::{Findings, PlantOptions, Request, Technique, Variant, link};
use yew::prelude::*;

pub(super) const VIEW: TechniqueView = TechniqueView {
    name: "Plant",
    purpose: "Which faulty variants would make exercises?",
    needs: "a correct program, with a contract or tests that it passes",
    example: "Total.java",
    start: || Technique::Plant(PlantOptions::default()),
    options,
    findings,
    ..TechniqueView::BARE
};

fn options(app: &App) -> Html {
    let Technique::Plant(options) = &app.request.technique else { return Html::default() };
    let set_count = |request: &mut Request, count| {
        request.technique = Technique::Plant(PlantOptions { count, ..PlantOptions::default() });
    };
    html! {
        <>
            <NumberField label="Variants" value={options.count} min=1 on_change={app.on_typing(set_count)} />
            <Button label="Plant others" onclick={app.on(|request, ()| request.seed = request.seed.wrapping_add(1))} />
        </>
    }
}

fn findings(app: &App, analysis: &Analysis) -> Html {
    let Findings::Plant(report) = &analysis.report.findings else { return Html::default() };
    let key = analysis.report.clone();
    let save = app.callback(move |app, ()| {
        let json = serde_json::to_string_pretty(&*key).expect("a report is plain data");
        download(&name_with(app, ".key.json"), "application/json", &json);
    });
    html! {
        <>
            <p class="lead">{ format!("Made {}, each seen to fail.", words::count(report.variants.len(), "variant")) }</p>
            <div class="actions">
                <Button label="Save the key" icon={Icon::Download} onclick={save} />
                <span class="hint">{ words::with_code("`faultline grade` marks by it.") }</span>
            </div>
            { advice(&report.advice) }
            for (variant, number) in report.variants.iter().zip(1..) { { card(app, variant, number) } }
        </>
    }
}

fn card(app: &App, variant: &Variant, number: u32) -> Html {
    let fragment = variant.link.rfind('#').map_or("", |start| &variant.link[start..]).to_owned();
    let text = site_address() + &fragment;
    let open = app.callback(move |app, ()| match link::decode(&fragment) {
        Ok(request) => app.open(request, &format!("variant {number}")),
        Err(error) => app.warn(error.to_string()),
    });
    html! {
        <div class="question" data-variant={number.to_string()}>
            <Spot class="prose" at={Pointed::Line(variant.line)}>
                { words::with_code(&format!("Line {}, {}: {}.", variant.line, variant.kind, variant.change)) }
            </Spot>
            <Copyable label={format!("Variant {number}")} {text} />
            <div class="actions"><Button label="Try it as a student" quiet=true onclick={open} /></div>
        </div>
    }
}

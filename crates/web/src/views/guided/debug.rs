//! Debug: one question at a time, about the calls of a wrong run.

use super::{drawn, hand_over};
use crate::editor::Marks;
use crate::state::{Analysis, App, Stepping};
use crate::ui::{Button, Mark, TextField, words};
use crate::views::options::Options;
use crate::views::{Figure, TechniqueView, locate};
use faultline_api::{CallQuestion, DebugOptions, DebugReport, Detour, Findings, Judgement, Technique, View};
use yew::prelude::*;

/// A reference may answer thousands of questions. Only the last are listed.
const MAX_LISTED: usize = 30;

pub(in crate::views) const VIEW: TechniqueView = TechniqueView {
    name: "Debug",
    purpose: "Which call went wrong?",
    needs: "an input with a wrong result, in a program whose functions call each other",
    fits: |analysis| report(analysis).is_some_and(|report| report.tree.nodes.len() > 1 || !report.questions.is_empty()),
    example: "Invoice.c",
    lesson: "guided.md",
    start: || Technique::Debug(DebugOptions::default()),
    figures: &[Figure {
        name: "Calls",
        show: |_, it| report(it).map(|report| drawn(it, &report.tree)).unwrap_or_default(),
    }],
    findings,
    marks,
    ..TechniqueView::BARE
};

fn report(analysis: &Analysis) -> Option<&DebugReport> {
    let Findings::Debug(report) = &analysis.report.findings else { return None };
    Some(report)
}

fn findings(app: &App, analysis: &Analysis) -> Html {
    let (Some(report), Technique::Debug(options)) = (report(analysis), &app.request.technique) else {
        return Html::default();
    };
    // Without a judgement, it takes the last one back.
    let button = |label: &'static str, answer: Option<Judgement>| {
        let mut answers = report.answers();
        let disabled = answer.is_none() && answers.is_empty();
        match answer {
            Some(answer) => answers.extend(report.next.clone().map(|next| CallQuestion { answer, ..next })),
            None => drop(answers.pop()),
        }
        let options = DebugOptions { answers, start: options.start.clone(), expected: String::new() };
        let onclick = app.on(move |request, ()| request.technique = Technique::Debug(options.clone()));
        html! { <Button {label} {disabled} {onclick} quiet={answer.is_none()} /> }
    };
    let run = ("The run in question".to_owned(), report.replay.clone());
    let stepping = Stepping { first_step: report.step, ..Stepping::of(&analysis.request, vec![run]) };
    let step_in = app.callback(move |app, ()| app.step_through(stepping.clone()));
    let expect = DebugOptions::setter(app, |options, text| options.expected = text);
    let locate = |test: &String| {
        // The test says what is expected, and the reference may have no such function.
        let detour =
            Detour { entry: report.culprit.clone().unwrap_or_default(), tests: test.clone(), without_reference: true };
        let onclick = hand_over(app, detour, &locate::VIEW, None);
        html! { <Button label="Locate the line" primary=true {onclick} /> }
    };
    html! {
        <>
            <p class="lead">{ words::with_code(&report.summary) }</p>
            if let Some(next) = &report.next {
                <div class="question">
                    <p class="prose" role="status" data-question="">{ words::with_code(&format!("{} Is that right?", next.text)) }</p>
                    <div class="actions">
                        { button("Right", Some(Judgement::Right)) }
                        { button("Wrong", Some(Judgement::Wrong)) }
                        { button("Skip", Some(Judgement::Skipped)) }
                    </div>
                </div>
            }
            if report.wants_expected {
                <TextField label="It should return" value={options.expected.clone()} on_change={expect} hint="With this, LocFaults can find the line." />
            }
            if !report.tree.nodes.is_empty() {
                <div class="actions">
                    { report.culprit_test.as_ref().map(locate) }
                    <Button label="Step into this call" quiet=true onclick={step_in} />
                    { button("Undo answer", None) }
                </div>
                <p class="hint">{ &report.comparison }</p>
            }
            for (index, question) in report.questions.iter().enumerate().rev().take(MAX_LISTED) {
                <p class="prose" data-answer="">
                    { words::with_code(&format!("{}. {} {}.", index + 1, question.text, question.verdict())) }
                </p>
            }
        </>
    }
}

fn marks(analysis: &Analysis, _: &View, marks: &mut Marks) {
    let Some(report) = report(analysis).filter(|report| report.line > 0) else { return };
    let (mark, title) =
        if report.left == 0 { (Mark::Fail, "A wrong call") } else { (Mark::Warning, "The call in question") };
    marks.gutter(report.line, mark, title);
    marks.scroll_to(report.line);
}

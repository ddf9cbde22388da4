//! The class at a glance: what needs the lecturer, and the marks by question and by kind of fault.

use crate::ui::{Mark, words};
use faultline_class::summary::{self, FaultSummary, QuestionSummary};
use faultline_class::{Entry, Gradebook};
use yew::prelude::*;

const MOST_NAMES: usize = 8;

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share + 0.0)
}

pub(super) fn lead(book: &Gradebook) -> Html {
    let shares: Vec<_> = book.counted().map(Entry::share).collect();
    let so_far = if book.counted().any(Entry::waits) { " so far" } else { "" };
    let lead = match shares.len() {
        0 => "No hand-in counts.".to_owned(),
        count => format!(
            "Marked {}, with a mean of {}{so_far}.",
            words::count(count, "student"),
            percent(shares.iter().sum::<f64>() / count as f64)
        ),
    };
    let remark = |(heading, names): (&str, Vec<&str>)| {
        let more =
            names.len().checked_sub(MOST_NAMES).filter(|&more| more > 0).map(|more| format!("; and {more} more"));
        let named = names[..names.len().min(MOST_NAMES)].join("; ") + &more.unwrap_or_default();
        html! { <li>{ Mark::Warning.html() }<span><b>{ format!("{heading} ({}): ", names.len()) }</b>{ named }</span></li> }
    };
    html! {
        <>
            <p class="lead">{ lead }</p>
            <ul class="remarks" aria-label="To look at">{ for book.remarks().into_iter().map(remark) }</ul>
        </>
    }
}

pub(super) fn tables(book: &Gradebook) -> Html {
    let (questions, faults) = (summary::by_question(book), summary::by_fault(book));
    let heading = |titles: &[&'static str]| html! { <thead><tr>for title in titles { <th scope="col">{ *title }</th> }</tr></thead> };
    html! {
        <div class="overview">
            <section aria-label="By question">
                <h3 class="eyebrow">{ "By question" }</h3>
                <table class="marks-table counts">
                    { heading(&["Question", "Right", "Partly", "Wrong", "Blank", "For you"]) }
                    <tbody>{ for questions.iter().map(question) }</tbody>
                </table>
            </section>
            if !faults.is_empty() {
                <section aria-label="By kind of fault">
                    <h3 class="eyebrow">{ "By kind of fault" }</h3>
                    <table class="marks-table counts">
                        { heading(&["Fault", "Students", "Mean"]) }
                        <tbody>{ for faults.iter().map(fault) }</tbody>
                    </table>
                </section>
            }
            if questions.iter().any(|question| !question.commonest.is_empty()) {
                <section aria-label="Commonest wrong answers">
                    <h3 class="eyebrow">{ "Commonest wrong answers" }</h3>
                    <ul class="commonest">{ for questions.iter().flat_map(commonest) }</ul>
                </section>
            }
        </div>
    }
}

fn question(summary: &QuestionSummary) -> Html {
    let QuestionSummary { title, right, partly, wrong, unanswered, waiting, .. } = summary;
    html! {
        <tr>
            <th scope="row">{ words::capitalised(title) }</th>
            for count in [right, partly, wrong, unanswered, waiting] { <td>{ *count }</td> }
        </tr>
    }
}

fn fault(FaultSummary { kind, students, share }: &FaultSummary) -> Html {
    html! { <tr><th scope="row">{ words::capitalised(kind) }</th><td>{ *students }</td><td>{ percent(*share) }</td></tr> }
}

fn commonest(summary: &QuestionSummary) -> impl Iterator<Item = Html> {
    summary.commonest.iter().map(|(answer, count)| {
        let answer: String = answer.chars().take(200).collect();
        html! { <li><b>{ format!("{count}×") }</b><span>{ words::capitalised(&summary.title) }{ ": " }{ words::with_code(&answer) }</span></li> }
    })
}

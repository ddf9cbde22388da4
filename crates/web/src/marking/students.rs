//! A row for each hand-in, which opens to show the work and to take the lecturer's points.

use crate::browser::download;
use crate::shell::address;
use crate::ui::{Button, Icon, Mark, ParsedField, Toggle, words};
use crate::views::exercise::verdict;
use faultline_api::{Ask, ExerciseReport, MarkOutcome, Request};
use faultline_class::{Answered, Class, Decisions, Entry, Given, Gradebook, diagnoses, points, sheets};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::rc::Rc;
use yew::prelude::*;

/// Of an answer, no more is shown than a person would read.
const MOST_LINES: usize = 300;

pub(super) struct Controls<'a> {
    /// The file whose work is on show.
    pub(super) opened: UseStateHandle<Option<String>>,
    pub(super) class: &'a Rc<Class>,
    pub(super) decisions: &'a Decisions,
    pub(super) on_decide: Callback<Decisions>,
}

impl Controls<'_> {
    /// An entry's place among the class's works, by which a callback can find it later.
    fn place(&self, entry: &Entry) -> usize {
        self.class.works.iter().position(|work| std::ptr::eq(work, entry.work)).expect("an entry is of its class")
    }
}

pub(super) fn table(book: &Gradebook, controls: &Controls) -> Html {
    let titles = book.key.titles();
    let missing = |(student, paper): &(&faultline_api::Student, Option<usize>)| {
        html! {
            <tr class="uncounted">
                <th scope="row">{ &student.name }</th>
                <td>{ paper.map(|index| index + 1) }</td>
                <td colspan={(titles.len() + 2).to_string()} class="notes">{ "Nothing was handed in." }</td>
            </tr>
        }
    };
    html! {
        <section aria-label="Students">
            <h3 class="eyebrow">{ "Students" }</h3>
            <div class="marks-scroller" tabindex="0" role="group" aria-label="Marks">
                <table class="marks-table students">
                    <thead>
                        <tr>
                            <th scope="col">{ "Student" }</th><th scope="col">{ "Variant" }</th>
                            for title in &titles { <th scope="col">{ words::capitalised(title) }</th> }
                            <th scope="col">{ "Mark" }</th><th scope="col" class="notes">{ "Notes" }</th>
                        </tr>
                    </thead>
                    <tbody>
                        { for book.entries.iter().map(|entry| row(book, entry, &titles, controls)) }
                        { for book.missing.iter().map(missing) }
                    </tbody>
                </table>
            </div>
        </section>
    }
}

fn row(book: &Gradebook, entry: &Entry, titles: &[String], controls: &Controls) -> Html {
    let is_open = controls.opened.as_ref() == Some(&entry.work.file);
    let (opened, file) = (controls.opened.setter(), entry.work.file.clone());
    let onclick = move |_| opened.set((!is_open).then(|| file.clone()));
    let notes: Vec<_> = entry.problem.map(str::to_owned).into_iter().chain(entry.notes()).collect();
    html! {
        <>
            <tr class={classes!((!entry.is_counted).then_some("uncounted"))} data-file={entry.work.file.clone()}>
                <th scope="row">
                    <button type="button" class="section-title" aria-expanded={is_open.to_string()} {onclick}>
                        { Icon::Next.html() }<span>{ entry.name() }</span>
                    </button>
                </th>
                <td>{ entry.work.paper.map(|index| index + 1) }</td>
                for title in titles { <td>{ entry.answer(title).map(earned) }</td> }
                <td class="total">if entry.problem.is_none() { { format!("{} of {}", points(entry.mark()), points(entry.out_of())) } }</td>
                <td class="notes">{ words::with_code(&notes.join(" ")) }</td>
            </tr>
            if is_open { <tr class="work"><td colspan={(titles.len() + 4).to_string()}>{ work(book, entry, controls) }</td></tr> }
        </>
    }
}

fn earned(answer: &Answered) -> Html {
    let mark = match answer.standing() {
        MarkOutcome::Right => Mark::Pass,
        MarkOutcome::Partly => Mark::Suspect,
        MarkOutcome::Wrong => Mark::Fail,
        MarkOutcome::Unanswered => return html! { <span class="hint">{ "blank" }</span> },
        MarkOutcome::Pending | MarkOutcome::Undecided => Mark::Warning,
    };
    html! { <span class="earned">{ mark.html() }{ answer.points.map_or("for you".to_owned(), points) }</span> }
}

fn work(book: &Gradebook, entry: &Entry, controls: &Controls) -> Html {
    let Ok(request) = &entry.work.request else { return html! { <div><p class="hint">{ &entry.work.file }</p></div> } };
    let rivals: Vec<_> = book.rivals(entry).map(|other| controls.place(other)).collect();
    let (decisions, class, own) = (controls.decisions.clone(), controls.class.clone(), controls.place(entry));
    let count = controls.on_decide.reform(move |is_counted| {
        let mut decisions = decisions.clone();
        rivals.iter().filter(|_| is_counted).for_each(|&rival| decisions.count(&class.works[rival], false));
        decisions.count(&class.works[own], is_counted);
        decisions
    });
    let marks = ExerciseReport {
        marks: entry.answers.iter().map(|it| it.mark.clone()).collect(),
        advice: Vec::new(),
        handout: None,
    };
    let link = |label: &'static str, request: &Request| {
        html! { <a class="button" target="_blank" rel="noopener" href={address(request, "").ok()}>{ label }</a> }
    };
    let results = sheets::gradescope(entry, None);
    html! {
        <div>
            <p class="hint">{ &entry.work.file }</p>
            for answer in &entry.answers { { answered(request, entry, answer, controls) } }
            <div class="actions">
                <Toggle label="This hand-in counts" on={entry.is_counted} on_change={count} />
                { link("Open in a new tab", request) }
                { diagnoses(request, &marks).last().map(|diagnosis| link("Diagnose the fix", diagnosis)) }
                <Button label="For Gradescope" icon={Icon::Download} quiet=true onclick={move |()| download("results.json", "application/json", &results)} />
            </div>
        </div>
    }
}

fn answered(request: &Request, entry: &Entry, answer: &Answered, controls: &Controls) -> Html {
    let Answered { title, question, mark, .. } = answer;
    let (decisions, on_decide, weight) = (controls.decisions.clone(), controls.on_decide.clone(), question.weight);
    let (class, own, title) = (controls.class.clone(), controls.place(entry), title.clone());
    let outcome = mark.outcome.name();
    let accept = move |text: String| {
        let number = text.trim().replace(',', ".").parse().ok().filter(|number| (0.0..=weight).contains(number));
        if number.is_none() && !text.trim().is_empty() {
            return Err(format!("A number from 0 to {}", points(weight)));
        }
        let mut decisions = decisions.clone();
        decisions.give(&class.works[own], &title, number.map(|points| Given { points, outcome: outcome.to_owned() }));
        on_decide.emit(decisions);
        Ok(())
    };
    let shown =
        if question.ask == Ask::Mend { changes(&request.source, &question.answer) } else { question.answer.clone() };
    let effort = [(question.tries as usize, "check"), (question.hints_used, "hint")];
    let effort: Vec<_> =
        effort.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| words::count(count, noun)).collect();
    html! {
        <div class="answered" role="group" aria-label={words::capitalised(&answer.title)}>
            <div>
                <p class="prose">{ words::with_code(&mark.prompt) }</p>
                if mark.outcome != MarkOutcome::Unanswered { <pre>{ shown.lines().take(MOST_LINES).collect::<Vec<_>>().join("\n") }</pre> }
                if !matches!(question.ask, Ask::Text(_)) || mark.outcome == MarkOutcome::Unanswered { { verdict(mark.outcome, &mark.reason) } }
                if !effort.is_empty() { <p class="hint">{ format!("After {}.", words::list(effort, "and")) }</p> }
            </div>
            <ParsedField label={format!("Points, out of {}", points(weight))} value={answer.points.map(points).unwrap_or_default()} {accept} />
        </div>
    }
}

/// The lines that a fix removes and adds, each with its number.
fn changes(original: &str, fix: &str) -> String {
    let [old, new] = [original, fix].map(|text| text.lines().map(str::trim).take(10 * MOST_LINES).collect::<Vec<_>>());
    let mut lines = Vec::new();
    for (tag, removed, added) in capture_diff_slices(Algorithm::Myers, &old, &new).iter().map(|it| it.as_tag_tuple()) {
        if tag != DiffTag::Equal {
            lines.extend(removed.map(|index| format!("− {:>3}  {}", index + 1, old[index])));
            lines.extend(added.map(|index| format!("+ {:>3}  {}", index + 1, new[index])));
        }
    }
    if lines.is_empty() { "The program is unchanged.".to_owned() } else { lines.join("\n") }
}

//! The form in which an author chooses the questions, for one exercise or for planted variants.

use crate::ui::{Button, Icon, TextField, Toggle};
use faultline_api::{Ask, Question, Tool};
use faultline_class::points;
use serde::{Deserialize, Serialize};
use web_sys::HtmlInputElement;
use yew::prelude::*;

struct Kind {
    word: &'static str,
    label: &'static str,
    /// The field that completes it: a label and an example.
    detail: Option<(&'static str, &'static str)>,
    fits_variants: bool,
}

const fn kind(
    word: &'static str,
    label: &'static str,
    detail: Option<(&'static str, &'static str)>,
    fits_variants: bool,
) -> Kind {
    Kind { word, label, detail, fits_variants }
}

const KINDS: [Kind; 13] = [
    kind("input", "Give a failing input", None, true),
    kind("line", "Pick the faulty line", Some(("Faulty lines", "9")), true),
    kind("mcds", "List the MCDs", None, false),
    kind("mcs", "Is this set an MCS?", Some(("Set", "{7, 9} after {10}, or nothing to ask for an MCS")), false),
    kind("refute", "Refute an invariant", Some(("Claim", "return > 0")), false),
    kind("score", "Work out a line's score", Some(("Metric and line", "ochiai 7")), false),
    kind("ranking", "Rank some lines", Some(("Metric and lines", "ochiai 4, 7, 9")), false),
    kind("slice", "List a slice", Some(("Kind and line", "dynamic 14")), false),
    kind("shrink", "Shrink the input", None, false),
    kind("mutation", "Score a line by its mutants", Some(("Method and line", "metallaxis 7")), false),
    kind("mend", "Mend the program", None, true),
    kind("tests", "Write tests", None, true),
    kind("text", "Answer in words", Some(("Question", "Why do the tests miss it?")), true),
];

/// As it is typed, so that nothing is lost while it is not yet a question.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Form {
    pub(crate) is_sealed: bool,
    pub(crate) tools: Vec<Tool>,
    rows: Vec<Row>,
    /// Each variant has its own faulty line and hints.
    is_for_variants: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Row {
    word: String,
    is_asked: bool,
    detail: String,
    /// One a line.
    hints: String,
    points: String,
}

impl Row {
    /// What to say while its field cannot be read.
    fn wanted(&self) -> String {
        let (label, example) =
            KINDS.iter().find(|kind| kind.word == self.word).and_then(|kind| kind.detail).unwrap_or_default();
        format!("Fill in “{label}”, as in `{example}`.")
    }

    fn unasked(word: &str) -> Self {
        Self { word: word.to_owned(), points: "1".to_owned(), ..Self::default() }
    }
}

impl Form {
    /// The questions keep their order, and each other kind stands where it usually does.
    pub(crate) fn new(questions: &[Question], is_sealed: bool, tools: &[Tool], is_for_variants: bool) -> Self {
        let row = |question: &Question| Row {
            word: question.ask.name().to_owned(),
            is_asked: true,
            detail: question.ask.detail(),
            hints: question.hints.join("\n"),
            points: points(question.weight),
        };
        let (mut rows, mut place): (Vec<_>, _) = (questions.iter().map(row).collect(), 0);
        for kind in KINDS.iter().filter(|kind| kind.fits_variants || !is_for_variants) {
            match rows.iter().rposition(|row| row.word == kind.word) {
                Some(last) => place = place.max(last + 1),
                None => {
                    rows.insert(place, Row::unasked(kind.word));
                    place += 1;
                }
            }
        }
        Self { is_sealed, tools: tools.to_vec(), rows, is_for_variants }
    }

    pub(crate) fn questions(&self) -> Result<Vec<Question>, String> {
        let question = |row: &Row| {
            let ask = match row.word.as_str() {
                "line" if self.is_for_variants => Ask::Line(Vec::new()),
                word => format!("{word} {}", row.detail).parse().map_err(|_| row.wanted())?,
            };
            let weight = row.points.trim().replace(',', ".").parse().ok().filter(|weight: &f64| weight.is_finite());
            let hints =
                row.hints.lines().filter(|hint| !hint.trim().is_empty() && !self.is_sealed).map(String::from).collect();
            Ok(Question {
                hints,
                weight: weight.ok_or("Give each question its points, such as 1 or 2.5.")?,
                ..ask.into()
            })
        };
        let questions: Vec<_> =
            self.rows.iter().filter(|row| row.is_asked).map(question).collect::<Result<_, String>>()?;
        if questions.is_empty() { Err("Tick at least one question.".to_owned()) } else { Ok(questions) }
    }

    pub(crate) fn show(&self, on_change: &Callback<Self>) -> Html {
        let tool = |tool: Tool| {
            let toggle = move |form: &mut Self, on| {
                form.tools =
                    Tool::ALL.into_iter().filter(|it| if *it == tool { on } else { form.tools.contains(it) }).collect();
            };
            html! { <Toggle label={format!("The {}", tool.name())} on={self.tools.contains(&tool)} on_change={self.on(on_change, toggle)} /> }
        };
        html! {
            <>
                <Toggle
                    label="Seal it: students get no answers, hints or reference program"
                    on={self.is_sealed}
                    on_change={self.on(on_change, |form, on| form.is_sealed = on)}
                />
                <h3 class="eyebrow">{ "Questions" }</h3>
                for index in 0..self.rows.len() { { self.row(index, on_change) } }
                <h3 class="eyebrow">{ "Students may use" }</h3>
                <div class="actions">{ for Tool::ALL.map(tool) }</div>
            </>
        }
    }

    fn on<T>(&self, on_change: &Callback<Self>, change: impl Fn(&mut Self, T) + 'static) -> Callback<T> {
        let form = self.clone();
        on_change.reform(move |value| {
            let mut changed = form.clone();
            change(&mut changed, value);
            changed
        })
    }

    fn row(&self, index: usize, on_change: &Callback<Self>) -> Html {
        let row = &self.rows[index];
        let Some(kind) = KINDS.iter().find(|kind| kind.word == row.word) else { return Html::default() };
        let typed = |field: fn(&mut Row) -> &mut String| {
            self.on(on_change, move |form, text| *field(&mut form.rows[index]) = text)
        };
        let detail = kind.detail.filter(|_| row.is_asked && !(self.is_for_variants && kind.word == "line"));
        let is_last_of_kind = self.rows.get(index + 1).is_none_or(|next| next.word != row.word);
        let another = self.on(on_change, move |form, ()| {
            form.rows.insert(index + 1, Row { is_asked: true, ..Row::unasked(kind.word) })
        });
        let oninput = typed(|row| &mut row.points)
            .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
        html! {
            <div class="author-question" role="group" aria-label={kind.label}>
                <div class="author-head">
                    <Toggle label={kind.label} on={row.is_asked} on_change={self.on(on_change, move |form, on| form.rows[index].is_asked = on)} />
                    if detail.is_some() && is_last_of_kind && kind.word != "line" {
                        <Button label="Ask another of these" icon={Icon::Add} icon_only=true quiet=true onclick={another} />
                    }
                    if row.is_asked {
                        <label class="field points">
                            <span class="field-label">{ "Points" }</span>
                            <input type="text" inputmode="decimal" value={row.points.clone()} {oninput} />
                        </label>
                    }
                </div>
                if let Some((label, placeholder)) = detail {
                    <TextField {label} {placeholder} value={row.detail.clone()} on_change={typed(|row| &mut row.detail)} />
                }
                if row.is_asked && !self.is_sealed && !self.is_for_variants {
                    <TextField
                        label="Hints"
                        placeholder="One a line, the gentlest first"
                        value={row.hints.clone()}
                        on_change={typed(|row| &mut row.hints)}
                    />
                }
            </div>
        }
    }
}

#[test]
fn an_exercise_comes_out_of_the_form_as_it_went_in() {
    let asks =
        ["mend", "mcs {7} after {10}", "text Why?", "ranking ochiai 4, 7", "line 9, 11", "text How?", "score dstar 3"];
    let question =
        |ask: &str| Question { weight: 2.5, hints: vec!["Look.".into()], ..ask.parse::<Ask>().unwrap().into() };
    let questions = asks.map(question);
    assert_eq!(Form::new(&questions, false, &[], false).questions().unwrap(), questions);
}

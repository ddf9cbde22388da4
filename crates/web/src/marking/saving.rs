//! The marks as files: the whole sheet, and what course systems import.

use super::Same;
use crate::browser::download;
use crate::ui::{Button, Icon, NumberField};
use faultline_class::{Class, Decisions, Gradebook, Outcome, points, sheets};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct SavingProps {
    pub(super) class: Same<Class>,
    pub(super) outcomes: Same<Vec<Outcome>>,
    pub(super) decisions: Decisions,
}

/// Makes a sheet with this grade for full marks, and names those whom it leaves out.
type Writer = for<'a> fn(&Gradebook<'a>, f64) -> Result<(String, Vec<&'a str>), String>;

#[component]
pub(super) fn Saving(SavingProps { class: Same(class), outcomes: Same(outcomes), decisions }: &SavingProps) -> Html {
    let (out_of, remark) = (use_state(|| None::<u32>), use_state(String::new));
    let button = |label: &'static str, name: &'static str, write: Writer| {
        let (class, outcomes, decisions, remark) =
            (class.clone(), outcomes.clone(), decisions.clone(), remark.setter());
        let out_of = out_of.map_or(class.key.full_grade(), f64::from);
        let onclick = move |()| {
            remark.set(match write(&Gradebook::new(&class, &outcomes, &decisions), out_of) {
                Ok((sheet, left_out)) => {
                    download(name, "text/csv", &sheet);
                    if left_out.is_empty() {
                        String::new()
                    } else {
                        format!("No grade in this sheet ({}): {}", left_out.len(), left_out.join("; "))
                    }
                }
                Err(why) => why,
            });
        };
        html! { <Button {label} icon={Icon::Download} primary={name == "marks.csv"} {onclick} /> }
    };
    let (set, clear) = (out_of.setter(), out_of.setter());
    html! {
        <>
            <div class="actions saving">
                { button("Save the marks", "marks.csv", |book, _| Ok((sheets::marks(book, &[]), Vec::new()))) }
                { button("For Moodle", "moodle.csv", sheets::moodle) }
                { button("For Canvas", "canvas.csv", |book, out_of| sheets::canvas(book, out_of, book.key.title())) }
                <NumberField
                    label="The assignment's maximum"
                    value={*out_of}
                    min=1
                    placeholder={points(class.key.full_grade())}
                    on_change={move |number| set.set(Some(number))}
                    on_clear={Callback::from(move |()| clear.set(None))}
                />
            </div>
            <p class="hint" role="status">{ String::clone(&remark) }</p>
        </>
    }
}

//! Labelled form fields.

use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

fn labelled(class: &'static str, label: &AttrValue, hint: &Option<AttrValue>, control: Html) -> Html {
    html! {
        <label class={classes!("field", class)} title={hint.clone()}>
            <span class="field-label">{ label }</span>
            { control }
        </label>
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct TextFieldProps {
    pub(crate) label: AttrValue,
    pub(crate) value: AttrValue,
    pub(crate) on_change: Callback<String>,
    #[prop_or_default]
    pub(crate) placeholder: AttrValue,
    #[prop_or_default]
    pub(crate) hint: Option<AttrValue>,
    #[prop_or_default]
    pub(crate) invalid: bool,
}

/// Text in the font of code. It grows to hold several lines.
#[component]
pub(crate) fn TextField(props: &TextFieldProps) -> Html {
    let text = |event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value();
    let control = html! {
        <textarea
            rows={props.value.split('\n').count().min(4).to_string()}
            spellcheck="false"
            autocapitalize="off"
            aria-label={&props.label}
            aria-invalid={props.invalid.to_string()}
            placeholder={&props.placeholder}
            value={&props.value}
            oninput={props.on_change.reform(text)}
        />
    };
    labelled("wide", &props.label, &props.hint, control)
}

#[derive(PartialEq, Properties)]
pub(crate) struct LinesFieldProps {
    pub(crate) label: AttrValue,
    pub(crate) lines: Vec<String>,
    pub(crate) on_change: Callback<Vec<String>>,
    pub(crate) placeholder: AttrValue,
    pub(crate) hint: AttrValue,
}

/// A list, typed one item a line.
#[component]
pub(crate) fn LinesField(LinesFieldProps { label, lines, on_change, placeholder, hint }: &LinesFieldProps) -> Html {
    let on_change = on_change.reform(|text: String| text.split('\n').map(str::to_owned).collect());
    html! { <TextField {label} {placeholder} hint={hint.clone()} value={lines.join("\n")} {on_change} /> }
}

#[derive(PartialEq, Properties)]
pub(crate) struct ParsedFieldProps {
    pub(crate) label: AttrValue,
    pub(crate) value: AttrValue,
    /// Takes the text, or says what was wanted.
    pub(crate) accept: Callback<String, Result<(), String>>,
    #[prop_or_default]
    pub(crate) placeholder: AttrValue,
    #[prop_or_default]
    pub(crate) hint: Option<AttrValue>,
    /// The least value, which makes it a field for numbers.
    #[prop_or_default]
    pub(crate) min: Option<u32>,
}

/// A field whose text is not always a value. What is typed stays as it is until the user leaves.
#[component]
pub(crate) fn ParsedField(props: &ParsedFieldProps) -> Html {
    let typed = use_state(|| None::<(AttrValue, Result<(), String>)>);
    let oninput = {
        let (typed, accept) = (typed.setter(), props.accept.clone());
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            typed.set(Some((text.clone().into(), accept.emit(text))));
        }
    };
    let (text, verdict) = Option::clone(&typed).unwrap_or((props.value.clone(), Ok(())));
    let control = html! {
        <>
            <input
                type={if props.min.is_some() { "number" } else { "text" }}
                min={props.min.map(|min| min.to_string())}
                aria-label={&props.label}
                aria-invalid={verdict.is_err().to_string()}
                placeholder={&props.placeholder}
                value={text}
                {oninput}
                onblur={move |_| typed.set(None)}
            />
            if let Err(wanted) = verdict { <span class="field-error" role="alert">{ wanted }</span> }
        </>
    };
    labelled("short", &props.label, &props.hint, control)
}

#[derive(PartialEq, Properties)]
pub(crate) struct NumberFieldProps {
    pub(crate) label: AttrValue,
    pub(crate) value: Option<u32>,
    pub(crate) on_change: Callback<u32>,
    /// Lets the field be left empty.
    #[prop_or_default]
    pub(crate) on_clear: Option<Callback<()>>,
    #[prop_or_default]
    pub(crate) min: u32,
    #[prop_or_default]
    pub(crate) max: Option<u32>,
    #[prop_or_default]
    pub(crate) placeholder: AttrValue,
    #[prop_or_default]
    pub(crate) hint: Option<AttrValue>,
}

#[component]
pub(crate) fn NumberField(props: &NumberFieldProps) -> Html {
    let (on_change, on_clear, min, max) = (props.on_change.clone(), props.on_clear.clone(), props.min, props.max);
    let accept = move |text: String| {
        match (text.parse::<u32>(), &on_clear) {
            (Ok(number), _) if number >= min && max.is_none_or(|max| number <= max) => on_change.emit(number),
            (_, Some(on_clear)) if text.is_empty() => on_clear.emit(()),
            _ => {
                return Err(format!(
                    "A whole number, from {min}{}",
                    max.map(|max| format!(" to {max}")).unwrap_or_default()
                ));
            }
        }
        Ok(())
    };
    let value = props.value.map(|value| value.to_string()).unwrap_or_default();
    html! {
        <ParsedField
            label={&props.label}
            {value}
            {accept}
            {min}
            placeholder={&props.placeholder}
            hint={props.hint.clone()}
        />
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct ChoiceProps {
    pub(crate) label: AttrValue,
    pub(crate) options: Vec<String>,
    pub(crate) chosen: usize,
    pub(crate) on_change: Callback<usize>,
    #[prop_or_default]
    pub(crate) hint: Option<AttrValue>,
}

#[component]
pub(crate) fn Choice(props: &ChoiceProps) -> Html {
    // Once the user has chosen, a browser ignores the options' `selected` attributes.
    let node = use_node_ref();
    let (select, chosen) = (node.clone(), props.chosen);
    use_effect(move || {
        if let Some(select) = select.cast::<HtmlSelectElement>() {
            select.set_selected_index(chosen as i32);
        }
    });
    let index = |event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
    let control = html! {
        <select ref={node} aria-label={&props.label} onchange={props.on_change.reform(index)}>
            for option in &props.options { <option>{ option }</option> }
        </select>
    };
    labelled("short", &props.label, &props.hint, control)
}

#[derive(PartialEq, Properties)]
pub(crate) struct ToggleProps {
    pub(crate) label: AttrValue,
    pub(crate) on: bool,
    pub(crate) on_change: Callback<bool>,
}

#[component]
pub(crate) fn Toggle(props: &ToggleProps) -> Html {
    let onchange = props.on_change.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! { <label class="toggle"><input type="checkbox" checked={props.on} {onchange} />{ &props.label }</label> }
}

//! Share: the permalink, a QR code for the room, and a frame for a course page.

use super::{gallery::DialogProps, opening};
use crate::browser::{download, site_address};
use crate::learn::Reading;
use crate::state::{App, use_app};
use crate::ui::{Button, Dialog, Icon, Mark, Toggle, words};
use faultline_api::{Findings, Request, Secrecy, Technique, link};
use qrcodegen::{QrCode, QrCodeEcc};
use wasm_bindgen::prelude::*;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The blank border that a scanner needs, in modules.
const QUIET_ZONE: i32 = 4;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(js_name = copyText)]
    async fn copy_text(text: &str) -> JsValue;
}

pub(crate) fn address(request: &Request, parameters: &str) -> Result<String, link::Error> {
    Ok(format!("{}{parameters}{}", site_address(), link::encode(request)?))
}

pub(super) fn save_file(app: &App) {
    save(app, &app.request);
}

fn save(app: &App, request: &Request) {
    match link::to_file(request) {
        Ok(text) => download(&opening::name_with(app, link::FILE_SUFFIX), "application/json", &text),
        Err(error) => app.warn(error.to_string()),
    }
}

/// The request, less what is private: a class list, the key of a sealed exercise, and unless wanted, the answers.
fn shared(app: &App, with_answers: bool) -> Option<Request> {
    let mut request = Request::clone(&app.request);
    if request.exercise().is_some_and(|exercise| exercise.secrecy == Secrecy::Key) {
        let Findings::Exercise(report) = &app.analysis.as_ref()?.report.findings else { return None };
        return link::decode(report.handout.as_ref()?).ok();
    }
    for technique in request.visited.iter_mut().map(|visit| &mut visit.technique).chain([&mut request.technique]) {
        if let Technique::Plant(options) = technique {
            options.students.clear();
        }
    }
    Some(if with_answers { request } else { request.without_answers() })
}

#[component]
pub(super) fn Share(DialogProps { on_close }: &DialogProps) -> Html {
    let app = use_app();
    let with_answers = use_state(|| false);
    let lesson = app.reading.as_ref().map(Reading::parameters);
    let links = use_memo((shared(&app, *with_answers), lesson.clone().flatten()), |(request, lesson)| {
        let Some(request) = request else { return Err("The students' link is not ready yet.".to_owned()) };
        let [plain, framed] = match lesson {
            Some(lesson) => [format!("?{lesson}"), format!("?embed&{lesson}")],
            None => [String::new(), "?embed".to_owned()],
        };
        let address = |parameters| address(request, parameters).map_err(|error| error.to_string());
        let link = address(&plain)?;
        Ok((qr_code(&link), link, address(&framed)?))
    });
    let exercise = app.request.exercise();
    let holds = match exercise.map(|exercise| exercise.secrecy) {
        None => "The link holds the program, its input and options, and the finding that you chose.",
        Some(Secrecy::Key) => "This is the students' link, which holds no answers. The key stays with you.",
        Some(_) if *with_answers => "The link holds the exercise, with your name and your answers.",
        Some(_) => "The link holds the exercise, without your answers.",
    };
    let of_lesson = match lesson {
        Some(Some(_)) => " It opens this step of the lesson.",
        Some(None) => " The lesson is not in it, since its files are on your machine.",
        None => "",
    };
    let content = match &*links {
        Err(error) => html! { <p role="alert">{ error }</p> },
        Ok((code, link, embedded)) => html! {
            <>
                <div class="share-texts">
                    <p class="hint">{ holds }{ of_lesson }{ " Nothing is uploaded." }</p>
                    <Copyable label="Link" text={link.clone()} />
                    if link.len() > link::SAFE_LENGTH { { too_long(&app, link.len(), *with_answers) } }
                    if exercise.is_some_and(|it| it.has_answers() && it.secrecy != Secrecy::Key) {
                        <Toggle label="Include my answers" on={*with_answers} on_change={move |on| with_answers.set(on)} />
                    }
                    if exercise.is_none() {
                        <Toggle
                            label="Hide the findings"
                            on={app.request.view.hidden}
                            on_change={app.on(|request, hidden| request.view.hidden = hidden)}
                        />
                    }
                    if matches!(app.request.technique, Technique::Locate(_)) {
                        <Toggle
                            label="Reveal the findings step by step"
                            on={app.request.view.reveal.is_some()}
                            on_change={app.on(|request, hidden: bool| request.view.reveal = hidden.then_some(0))}
                        />
                    }
                    <Copyable
                        label="Frame for a course page"
                        text={frame(embedded)}
                    />
                </div>
                { code.clone() }
            </>
        },
    };
    html! { <Dialog title="Share" class="share" {on_close}><div class="share-parts">{ content }</div></Dialog> }
}

fn frame(address: &str) -> String {
    format!(r#"<iframe src="{address}" title="Faultline" width="100%" height="560"></iframe>"#)
}

fn too_long(app: &App, length: usize, with_answers: bool) -> Html {
    let [length, safe] = [length, link::SAFE_LENGTH].map(words::number);
    let example = format!("{}?open={}", site_address(), opening::name_with(app, link::FILE_SUFFIX));
    html! {
        <div class="callout">
            <p>
                { Mark::Warning.html() }
                { format!(" This link has {length} characters, and some mail and course systems cut links past {safe}. ") }
                { "A file is safer. Drop it on this page, or put it on this site and link to " }<code>{ example }</code>
            </p>
            <Button label="Save as a file" icon={Icon::Download} onclick={app.callback(move |app, ()| shared(app, with_answers).iter().for_each(|it| save(app, it)))} />
        </div>
    }
}

fn qr_code(link: &str) -> Html {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).ok().filter(|_| link.len() <= link::SAFE_LENGTH);
    let Some(code) = code else { return html! { <p class="hint">{ "This link is too long for a QR code." }</p> } };
    let cells = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark: String =
        cells.filter(|&(x, y)| code.get_module(x, y)).map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
    let side = code.size() + 2 * QUIET_ZONE;
    html! {
        <svg
            class="qr"
            role="img"
            aria-label="QR code of the link"
            viewBox={format!("-{QUIET_ZONE} -{QUIET_ZONE} {side} {side}")}
        >
            <path d={dark} />
        </svg>
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct CopyableProps {
    pub(crate) label: AttrValue,
    pub(crate) text: AttrValue,
}

#[component]
pub(crate) fn Copyable(CopyableProps { label, text }: &CopyableProps) -> Html {
    let (field, tried) = (use_node_ref(), use_state(|| None::<(AttrValue, bool)>));
    let outcome = match &*tried {
        Some((old, true)) if old == text => "Copied.",
        Some((old, false)) if old == text => {
            "This browser does not let the page copy. The text is selected: copy it yourself."
        }
        _ => "",
    };
    let (copied, selected) = (text.clone(), field.clone());
    let copy = move |()| {
        selected.cast::<HtmlInputElement>().inspect(|field| field.select());
        let (text, tried) = (copied.clone(), tried.clone());
        yew::platform::spawn_local(async move {
            let done = copy_text(&text).await.is_truthy();
            tried.set(Some((text, done)));
        });
    };
    html! {
        <div class="copyable">
            <label class="field wide">
                <span class="field-label">{ label }</span>
                <input
                    ref={field}
                    readonly=true
                    aria-label={label}
                    value={text}
                    onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select()}
                />
            </label>
            <Button label="Copy" onclick={copy} />
            <span class="hint" role="status">{ outcome }</span>
        </div>
    }
}

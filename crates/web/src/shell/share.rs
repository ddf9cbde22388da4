//! Share: the permalink, a QR code for the room, and a frame for a course page.

use super::{gallery::DialogProps, opening};
use crate::browser::{download, site_address};
use crate::state::{App, use_app};
use crate::ui::{Button, Dialog, Icon, Mark, Toggle, words};
use faultline_api::{Request, Technique, link};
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
    match link::to_file(&app.request) {
        Ok(text) => download(&opening::name_with(app, link::FILE_SUFFIX), "application/json", &text),
        Err(error) => app.warn(error.to_string()),
    }
}

#[component]
pub(super) fn Share(DialogProps { on_close }: &DialogProps) -> Html {
    let app = use_app();
    let links = use_memo(app.request.clone(), |request| {
        let link = address(request, "")?;
        Ok::<_, link::Error>((qr_code(&link), link, address(request, "?embed")?))
    });
    let content = match &*links {
        Err(error) => html! { <p role="alert">{ error.to_string() }</p> },
        Ok((code, link, embedded)) => html! {
            <>
                <div class="share-texts">
                    <p class="hint">
                        { "The link holds the program, its input and options, and the finding that you chose. \
                           Nothing is uploaded." }
                    </p>
                    <Copyable label="Link" text={link.clone()} />
                    if link.len() > link::SAFE_LENGTH { { too_long(&app, link.len()) } }
                    if !matches!(app.request.technique, Technique::Exercise(_)) {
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

fn too_long(app: &App, length: usize) -> Html {
    let [length, safe] = [length, link::SAFE_LENGTH].map(words::number);
    let example = format!("{}?open={}", site_address(), opening::name_with(app, link::FILE_SUFFIX));
    html! {
        <div class="callout">
            <p>
                { Mark::Warning.html() }
                { format!(" This link has {length} characters, and some mail and course systems cut links past {safe}. ") }
                { "A file is safer. Drop it on this page, or put it on this site and link to " }<code>{ example }</code>
            </p>
            <Button label="Save as a file" icon={Icon::Download} onclick={app.callback(|app, ()| save_file(app))} />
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

//! Saves a figure as a file, in the page's present theme.

use crate::browser::{document, download, download_blob, window};
use faultline_api::Drawing;
use faultline_draw::{Theme, svg, tikz};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement, Url};

const SVG: &str = "image/svg+xml";
/// What every browser's canvas can hold.
const MOST_PIXELS: f64 = 16_000_000.0;
const LONGEST_SIDE: f64 = 16_000.0;

pub(super) fn save_svg(name: &str, drawing: &Drawing) {
    download(&format!("{name}.svg"), SVG, &svg(drawing, theme()));
}

/// Slides are mostly light, so this does not follow the theme.
pub(super) fn save_tikz(name: &str, drawing: &Drawing) {
    download(&format!("{name}.tex"), "application/x-tex", &tikz(drawing));
}

/// At twice the size, so that it is sharp on a slide.
pub(super) async fn save_png(name: &str, drawing: &Drawing) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(SVG);
    let parts = js_sys::Array::of1(&svg(drawing, theme()).into());
    let url = Url::create_object_url_with_blob(&Blob::new_with_str_sequence_and_options(&parts, &options)?)?;
    let image = HtmlImageElement::new()?;
    image.set_src(&url);
    let decoded = JsFuture::from(image.decode()).await;
    Url::revoke_object_url(&url)?;
    decoded?;

    let (width, height) = (f64::from(image.natural_width()), f64::from(image.natural_height()));
    let scale = (MOST_PIXELS / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height)).min(2.0);
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width((width * scale) as u32);
    canvas.set_height((height * scale) as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width * scale, height * scale)?;
    let encoded = js_sys::Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            let _ = reject.call1(&JsValue::NULL, &error);
        }
    });
    download_blob(&format!("{name}.png"), &JsFuture::from(encoded).await?.dyn_into()?);
    Ok(())
}

fn theme() -> Theme {
    let chosen = document().document_element().and_then(|root| root.get_attribute("data-theme"));
    let is_dark = match chosen.as_deref() {
        Some("dark") => true,
        Some("light") => false,
        _ => window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches()),
    };
    if is_dark { Theme::Dark } else { Theme::Light }
}

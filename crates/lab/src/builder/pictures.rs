//! Decoding and shrinking pictures, by the browser's own means.

use affectarium_lab_model::photographs::{SHRUNK_SIDE, is_cut_short};
use affectarium_study::check::image_type;
use gloo::file::futures::read_as_bytes;
use gloo::file::{Blob, ObjectUrl};
use gloo::utils::document;
use js_sys::{Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

const QUALITY: f64 = 0.9;

/// A file that only begins like an image would stop the study for every participant.
pub async fn decode(bytes: &[u8]) -> Result<HtmlImageElement, String> {
    let not_an_image = "it is not an image that browsers can show. Use JPEG, PNG, WebP, GIF, AVIF or SVG";
    let kind = image_type(bytes).ok_or(not_an_image)?;
    if is_cut_short(bytes) {
        return Err("the image is damaged: its end is missing".into());
    }
    let damaged = |_| "the image is damaged".to_owned();
    let image = HtmlImageElement::new().map_err(damaged)?;
    let address = ObjectUrl::from(Blob::new_with_options(bytes, Some(kind)));
    image.set_src(&address);
    JsFuture::from(image.decode()).await.map_err(damaged)?;
    Ok(image)
}

/// The picture, upright and within [`SHRUNK_SIDE`]. Only its pixels are kept, so no location data is.
pub async fn shrink(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let image = decode(bytes).await?;
    // Any other format may be partly transparent.
    let kind = image_type(bytes).filter(|&kind| kind == "image/jpeg").unwrap_or("image/webp");
    let failed = "this browser could not shrink it";
    let blob = redraw(&image, kind).await.map_err(|_| failed)?;
    Ok(read_as_bytes(&blob.into()).await.map_err(|_| failed)?)
}

async fn redraw(image: &HtmlImageElement, kind: &str) -> Result<web_sys::Blob, JsValue> {
    let sides = [image.natural_width(), image.natural_height()].map(f64::from);
    let scale = (f64::from(SHRUNK_SIDE) / sides[0].max(sides[1])).min(1.0);
    let [width, height] = sides.map(|side| (side * scale).round().max(1.0));
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    Reflect::set(&context, &"imageSmoothingQuality".into(), &"high".into())?;
    context.draw_image_with_html_image_element_and_dw_and_dh(image, 0.0, 0.0, width, height)?;
    let encoded = Promise::new(&mut |done, failed| {
        if let Err(error) = canvas.to_blob_with_type_and_encoder_options(&done, kind, &QUALITY.into()) {
            let _ = failed.call1(&JsValue::NULL, &error);
        }
    });
    JsFuture::from(encoded).await?.dyn_into()
}

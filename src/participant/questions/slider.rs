//! A visual analogue scale. It has no thumb until it is touched, so that no starting place draws answers to it.

use std::rc::Rc;

use affectarium_study::format::Response;
use affectarium_study::kinds::question::Scale;
use affectarium_study::kinds::question::slider::Slider;
use web_sys::{EventInit, HtmlInputElement};
use yew::prelude::*;

use super::control::{Control, Field};
use crate::participant::ui;

/// The thumb's width, as in [`STYLE`]. Its middle travels from half of this inside one end to the same at the other.
const THUMB_PX: f64 = 28.0;
const UNSET: &str = "data-unset";

const STYLE: &str = "
.slider input { display: block; width: 100%; height: 44px; margin: 0; padding: 0; border: 0; appearance: none; cursor: pointer;
  background: linear-gradient(var(--muted) 0 0) center / calc(100% - 28px) 4px no-repeat,
    linear-gradient(var(--muted) 0 0) left 13px center / 2px 20px no-repeat,
    linear-gradient(var(--muted) 0 0) right 13px center / 2px 20px no-repeat;
  print-color-adjust: exact; forced-color-adjust: none; }
.slider input::-webkit-slider-thumb { width: 28px; height: 28px; border-radius: 50%; background: var(--accent); appearance: none; }
.slider input::-moz-range-thumb { width: 28px; height: 28px; border: 0; border-radius: 50%; background: var(--accent); }
.slider input[data-unset]::-webkit-slider-thumb { visibility: hidden; }
.slider input[data-unset]::-moz-range-thumb { visibility: hidden; }
.slider .slider-note { margin: 0.3rem 0 0; color: var(--muted); font-size: 0.9rem; text-align: center; }
";

/// What stands beneath the line, and what a screen reader says of it.
#[derive(Clone)]
struct Notes {
    how: String,
    unanswered: String,
    shows_value: bool,
}

impl Notes {
    fn beneath(&self, value: Option<f64>) -> String {
        match value {
            None => self.how.clone(),
            Some(value) if self.shows_value => value.to_string(),
            Some(_) => "\u{a0}".into(),
        }
    }

    fn show(&self, input: &HtmlInputElement, value: Option<f64>) {
        let _ = input.toggle_attribute_with_force(UNSET, value.is_none());
        let _ = match value {
            Some(_) => input.remove_attribute("aria-valuetext"),
            None => input.set_attribute("aria-valuetext", &self.unanswered),
        };
        if let Some(note) = input.parent_element().and_then(|slider| ui::find(&slider, ".slider-note")) {
            note.set_text_content(Some(&self.beneath(value)));
        }
    }
}

pub fn control(slider: &Slider, field: &Field) -> Control {
    let scale = Rc::new(Scale { least: slider.min, most: slider.max, step: slider.step, labels: Vec::new() });
    let given = field.answer.and_then(Response::number);
    let notes = Notes {
        how: field.wording.say("answer.slider").into(),
        unanswered: field.wording.say("answer.unset").into(),
        shows_value: slider.show_value,
    };
    let oninput = {
        let (notes, scale) = (notes.clone(), scale.clone());
        move |event: InputEvent| {
            let input: HtmlInputElement = event.target_unchecked_into();
            notes.show(&input, Some(scale.nearest(input.value_as_number())));
        }
    };
    let onclick = {
        let scale = scale.clone();
        move |event| jump(&event, &scale)
    };
    let anchors_id = format!("{}-anchors", field.name);
    let anchors: Vec<Html> = slider.labels.iter().map(|label| ui::say("span", "", label)).collect();
    let middle = scale.at(0.5).to_string();
    let html = html! {
        <div class="slider">
            <style>{ STYLE }</style>
            <input
                type="range"
                name={field.name.to_owned()}
                required={field.required}
                min={slider.min.to_string()}
                max={slider.max.to_string()}
                step={slider.step.to_string()}
                // The default value. Yew would set `value` before the limits, which clip it to 0 to 100.
                ~defaultValue={given.map_or(middle.clone(), |given| given.to_string())}
                data-unset={given.is_none().then_some("")}
                aria-valuetext={given.is_none().then(|| notes.unanswered.clone())}
                aria-labelledby={Field::prompt_id(field.name)}
                aria-describedby={anchors_id.clone()}
                {oninput}
                {onclick}
            />
            { ui::tagged("div", &[("class", "anchors"), ("id", &anchors_id)], &anchors) }
            { ui::say("p", "slider-note", &notes.beneath(given)) }
        </div>
    };
    let read = move |inputs: &[HtmlInputElement]| {
        let input = inputs.first().filter(|input| !input.has_attribute(UNSET))?;
        Some(Response::Number(scale.nearest(input.value_as_number())))
    };
    let clear = move |input: &HtmlInputElement| {
        input.set_value(&middle);
        notes.show(input, None);
    };
    Control { clear: Some(Rc::new(clear)), ..Control::new(html, read) }
}

/// Puts the thumb where the line was clicked. Safari on a phone doesn't, and no browser reports a click on the very
/// place that the hidden thumb has.
fn jump(event: &MouseEvent, scale: &Scale) {
    let input: HtmlInputElement = event.target_unchecked_into();
    let area = input.get_bounding_client_rect();
    let x = f64::from(event.client_x());
    let is_right_to_left =
        input.closest("[dir]").ok().flatten().and_then(|page| page.get_attribute("dir")).as_deref()
            == Some("rtl");
    let from_start = if is_right_to_left { area.right() - x } else { x - area.left() };
    let travel = area.width() - THUMB_PX;
    let clicked = ((from_start - THUMB_PX / 2.0) / travel).clamp(0.0, 1.0);
    let thumb = (input.value_as_number() - scale.least) / (scale.most - scale.least);
    let is_on_thumb = !input.has_attribute(UNSET) && (clicked - thumb).abs() * travel <= THUMB_PX / 2.0;
    // A screen reader's click has no place.
    if event.detail() > 0 && !is_on_thumb {
        input.set_value(&scale.at(clicked).to_string());
        let bubbling = EventInit::new();
        bubbling.set_bubbles(true);
        let _ = web_sys::Event::new_with_event_init_dict("input", &bubbling)
            .map(|changed| input.dispatch_event(&changed));
    }
}

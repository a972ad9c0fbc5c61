//! A box for a number.
//!
//! A browser's number box drops or reinterprets, without a word, whatever doesn't suit its own language: 25,5 becomes
//! 255. So it is one only while it holds plain digits. At any other character it becomes a text box, which keeps all
//! that is typed for [`Number::read`].

use affectarium_study::format::Response;
use affectarium_study::kinds::question::number::Number;
use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::control::{Control, Field};
use crate::browser;

/// Typed into a number box to find its caret, which it doesn't tell.
const CARET: &str = "90807060504030201";

pub fn control(number: Number, field: &Field) -> Control {
    let value =
        field.answer.and_then(Response::number).map_or_else(|| field.text(), |given| number.write(given));
    // A phone's keypads for numbers have no minus sign.
    let inputmode =
        number.min.filter(|min| *min >= 0.0).map(|_| if number.whole { "numeric" } else { "decimal" });
    let html = html! {
        <NumberBox
            name={field.name.to_owned()}
            {value}
            required={field.required}
            {inputmode}
            min={number.min}
            max={number.max}
            whole={number.whole}
        />
    };
    Control::typed(html, move |input| match input.validity().bad_input() {
        // The browser hides what it can't read, which must not pass for no answer.
        true => Response::Text("?".into()),
        false => number.read(&input.value()),
    })
}

#[derive(PartialEq, Properties)]
struct NumberBoxProps {
    name: String,
    value: String,
    required: bool,
    inputmode: Option<&'static str>,
    min: Option<f64>,
    max: Option<f64>,
    whole: bool,
}

#[function_component]
fn NumberBox(props: &NumberBoxProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = node
            .get()
            .map(|input| EventListener::new_with_options(&input, "beforeinput", options, keep_typing));
        move || drop(listener)
    });
    html! {
        <input
            ref={node}
            type={if is_plain(&props.value) { "number" } else { "text" }}
            class="number"
            dir="ltr"
            id={props.name.clone()}
            name={props.name.clone()}
            value={props.value.clone()}
            required={props.required}
            inputmode={props.inputmode}
            min={props.min.map(|min| min.to_string())}
            max={props.max.map(|max| max.to_string())}
            step={if props.whole { "1" } else { "any" }}
            onkeydown={no_stepping}
        />
    }
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Someone who presses these means to scroll.
fn no_stepping(event: KeyboardEvent) {
    if ["ArrowUp", "ArrowDown"].contains(&event.key().as_str()) {
        event.prevent_default();
    }
}

fn keep_typing(event: &web_sys::Event) {
    let input: HtmlInputElement = event.target_unchecked_into();
    let Some(typed) = event.unchecked_ref::<InputEvent>().data() else { return };
    if input.type_() != "number" || is_plain(&typed) {
        return;
    }
    event.prevent_default();
    browser::type_text(CARET);
    let marked = input.value();
    let (before, after) = marked.split_once(CARET).unwrap_or((&marked, ""));
    input.set_type("text");
    input.set_value(&[before, after].concat());
    let _ = input.set_selection_range(before.len() as u32, before.len() as u32);
    browser::type_text(&typed);
}

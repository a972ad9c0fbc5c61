//! Form controls that are left alone while someone types in them.

use gloo::utils::document;
use js_sys::Reflect;
use web_sys::Element;
use yew::prelude::*;

use crate::widgets::Ties;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Line,
    Number,
    /// Several lines, and at least this many.
    Area(usize),
}

#[derive(PartialEq, Properties)]
pub struct EntryProps {
    pub ties: Ties,
    pub shape: Shape,
    pub value: String,
    #[prop_or_default]
    pub placeholder: Option<String>,
    #[prop_or_default]
    pub lang: Option<String>,
    pub typed: Callback<String>,
}

fn value_of(element: &Element) -> String {
    Reflect::get(element, &"value".into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}

/// Yew would write the value back at every drawing, and "1." would become "1" under the caret.
#[function_component]
pub fn Entry(EntryProps { ties, shape, value, placeholder, lang, typed }: &EntryProps) -> Html {
    let (node, shown_for) = (use_node_ref(), use_mut_ref(String::new));
    use_effect({
        let (node, value, id) = (node.clone(), value.clone(), ties.id.clone());
        move || {
            let reused = shown_for.replace(id.clone()) != id;
            if let Some(element) = node.cast::<Element>()
                && (reused || document().active_element().as_ref() != Some(&element))
                && value_of(&element) != value
            {
                let _ = Reflect::set(&element, &"value".into(), &value.into());
            }
        }
    });
    let oninput = typed.reform(|event: InputEvent| value_of(&event.target_unchecked_into()));
    let (Ties { id, described_by, invalid }, placeholder, lang) =
        (ties.clone(), placeholder.clone(), lang.clone());
    if let Shape::Area(least) = shape {
        let lines: usize = value.split('\n').map(|line| 1 + line.chars().count() / 80).sum();
        let rows = lines.clamp(*least, 24).to_string();
        return html! {
            <textarea ref={node} {id} {rows} {lang} dir="auto" {oninput} aria-describedby={described_by} aria-invalid={invalid} />
        };
    }
    let inputmode = (*shape == Shape::Number).then_some("decimal");
    html! {
        <input ref={node} type="text" {id} {inputmode} {placeholder} {lang} dir="auto" autocomplete="off" {oninput}
            aria-describedby={described_by} aria-invalid={invalid} />
    }
}

//! A text field that is left alone while someone types in it.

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
    /// A program, which a browser must not correct.
    Code,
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

/// While it has the focus it keeps what was typed, or "1." would become "1" under the caret.
///
/// The text is part of the drawing, not set by an effect: after a slow drawing Yew lets the browser run before any
/// effect, and a key pressed in the still empty field would replace the whole text.
#[function_component]
pub fn Entry(EntryProps { ties, shape, value, placeholder, lang, typed }: &EntryProps) -> Html {
    let node = use_node_ref();
    let Ties { id, described_by, invalid } = ties.clone();
    // Yew may reuse the element for another place, whose id differs.
    let being_typed_in = node
        .cast::<Element>()
        .filter(|element| element.id() == id && document().active_element().as_ref() == Some(element));
    let value = being_typed_in.map_or_else(|| value.clone(), |element| value_of(&element));
    let oninput = typed.reform(|event: InputEvent| value_of(&event.target_unchecked_into()));
    match *shape {
        Shape::Area(least) => {
            let lines: usize = value.split('\n').map(|line| 1 + line.chars().count() / 80).sum();
            html! {
                <textarea
                    ref={node}
                    {id}
                    {value}
                    rows={lines.clamp(least, 24).to_string()}
                    lang={lang.clone()}
                    dir="auto"
                    {oninput}
                    aria-describedby={described_by}
                    aria-invalid={invalid}
                />
            }
        }
        Shape::Code => html! {
            <textarea
                ref={node}
                {id}
                {value}
                spellcheck="false"
                autocapitalize="off"
                autocorrect="off"
                {oninput}
                aria-describedby={described_by}
                aria-invalid={invalid}
            />
        },
        Shape::Line | Shape::Number => html! {
            <input
                ref={node}
                type="text"
                {id}
                {value}
                inputmode={(*shape == Shape::Number).then_some("decimal")}
                placeholder={placeholder.clone()}
                lang={lang.clone()}
                dir="auto"
                autocomplete="off"
                {oninput}
                aria-describedby={described_by}
                aria-invalid={invalid}
            />
        },
    }
}

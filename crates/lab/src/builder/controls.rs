//! Form controls that are left alone while someone types in them.

use gloo::utils::document;
use js_sys::Reflect;
use web_sys::{Element, HtmlSelectElement};
use yew::prelude::*;

/// How a control is tied to its label, help and problems.
#[derive(Clone, Default, PartialEq)]
pub struct Ties {
    pub id: String,
    pub described_by: Option<String>,
    pub invalid: Option<&'static str>,
}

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

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub ties: Ties,
    pub names: Vec<String>,
    pub chosen: usize,
    pub choose: Callback<usize>,
}

#[function_component]
pub fn Menu(MenuProps { ties, names, chosen, choose }: &MenuProps) -> Html {
    let (node, index) = (use_node_ref(), *chosen as i32);
    // Once a person has chosen, a browser no longer follows the options' `selected`.
    use_effect({
        let node = node.clone();
        move || node.cast::<HtmlSelectElement>().into_iter().for_each(|list| list.set_selected_index(index))
    });
    let onchange = choose
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    let Ties { id, described_by, invalid } = ties.clone();
    html! {
        <select ref={node} {id} {onchange} aria-describedby={described_by} aria-invalid={invalid}>
            { for names.iter().map(|name| html! { <option>{ name }</option> }) }
        </select>
    }
}

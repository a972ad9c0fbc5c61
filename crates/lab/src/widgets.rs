//! Small parts that several tabs use.

use std::cell::Cell;
use std::rc::Rc;

use affectarium_analysis::{Document, ExportFile};
use affectarium_web::browser;
use web_sys::{FormData, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::files::{self, Found};

/// What `load` gives for the current `key`, once it has.
#[hook]
pub fn use_loaded<K, T, F>(key: K, load: F) -> Option<Rc<T>>
where
    K: Clone + PartialEq + 'static,
    T: 'static,
    F: AsyncFnOnce(K) -> T + 'static,
{
    let loaded = use_state(|| None::<(K, Rc<T>)>);
    let setter = loaded.setter();
    use_effect_with(key.clone(), move |key| {
        let (key, wanted) = (key.clone(), Rc::new(Cell::new(true)));
        let still_wanted = wanted.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let value = load(key.clone()).await;
            if still_wanted.get() {
                setter.set(Some((key, value.into())));
            }
        });
        move || wanted.set(false)
    });
    loaded.as_ref().filter(|loaded| loaded.0 == key).map(|loaded| loaded.1.clone())
}

/// The document escapes every piece of text in it.
pub fn document(document: &Document) -> Html {
    Html::from_html_unchecked(document.to_html_fragment().into())
}

pub fn button(label: impl Into<AttrValue>, class: &'static str, act: impl Fn() + 'static) -> Html {
    html! { <button type="button" {class} onclick={move |_| act()}>{ label.into() }</button> }
}

pub fn switch(label: Html, checked: bool, set: impl Fn(bool) + 'static) -> Html {
    let onchange = move |event: Event| set(event.target_unchecked_into::<HtmlInputElement>().checked());
    html! { <label class="switch"><input type="checkbox" {checked} {onchange} /><span>{ label }</span></label> }
}

/// A drop-down list of names, which reports the index chosen.
pub fn select(label: &'static str, names: Vec<String>, chosen: usize, set: impl Fn(usize) + 'static) -> Html {
    html! { <label class="field"><span>{ label }</span><Menu {names} {chosen} choose={Callback::from(set)} /></label> }
}

/// How a control is tied to its label, help and problems.
#[derive(Clone, Default, PartialEq)]
pub struct Ties {
    pub id: String,
    pub described_by: Option<String>,
    pub invalid: Option<&'static str>,
}

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    #[prop_or_default]
    pub ties: Ties,
    pub names: Vec<String>,
    pub chosen: usize,
    pub choose: Callback<usize>,
}

#[function_component]
pub fn Menu(MenuProps { ties, names, chosen, choose }: &MenuProps) -> Html {
    let node = use_node_ref();
    let index = *chosen as i32;
    // Once a person has chosen, a browser no longer follows the options' `selected`.
    use_effect({
        let node = node.clone();
        move || node.cast::<HtmlSelectElement>().into_iter().for_each(|list| list.set_selected_index(index))
    });
    let onchange = choose
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    let Ties { id, described_by, invalid } = ties.clone();
    let id = Some(id).filter(|id| !id.is_empty());
    let option =
        |(index, name): (usize, &String)| html! { <option selected={index == *chosen}>{ name }</option> };
    html! {
        <select ref={node} {id} {onchange} aria-describedby={described_by} aria-invalid={invalid}>
            { for names.iter().enumerate().map(option) }
        </select>
    }
}

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub label: AttrValue,
    pub name: AttrValue,
    pub kind: &'static str,
    #[prop_or_default]
    pub start: AttrValue,
}

/// A form's required field. Being a component, it keeps what was typed while its form is drawn again.
#[function_component]
pub fn Field(FieldProps { label, name, kind, start }: &FieldProps) -> Html {
    let step = (*kind == "number").then_some("any");
    html! {
        <label class="field">
            <span>{ label }</span>
            <input {name} type={*kind} {step} value={start} required=true autocomplete="off" />
        </label>
    }
}

/// A button that opens the browser's file chooser.
pub fn chooser(label: &'static str, folder: bool, take: impl Fn(Vec<Found>) + 'static) -> Html {
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let found = files::chosen(input.files());
        // So that choosing the same file again is a change too.
        input.set_value("");
        take(found);
    };
    html! {
        <label class="button chooser">
            { label }
            <input class="visually-hidden" type="file" multiple=true webkitdirectory={folder} {onchange} />
        </label>
    }
}

/// A handler that gets a form's fields by name, and keeps them out of the address.
pub fn submitted(act: impl Fn(&dyn Fn(&str) -> String) + 'static) -> Callback<SubmitEvent> {
    Callback::from(move |event: SubmitEvent| {
        event.prevent_default();
        if let Ok(fields) = FormData::new_with_form(&event.target_unchecked_into()) {
            act(&|name| fields.get(name).as_string().unwrap_or_default());
        }
    })
}

pub fn save(prefix: &str, file: &ExportFile) {
    let media_type = match file.name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("csv") => "text/csv",
        Some("md" | "txt" | "R") => "application/octet-stream",
        _ => "application/zip",
    };
    browser::download(&format!("{prefix}{}", file.name), media_type, &file.bytes);
}

pub fn table(caption: &str, head: &[&str], rows: impl IntoIterator<Item = Vec<Html>>) -> Html {
    let row = |cells: Vec<Html>| html! { <tr>{ for cells.into_iter().map(|cell| html! { <td>{ cell }</td> }) }</tr> };
    html! {
        <div class="report">
            <div class="table" tabindex="0" role="group" aria-label={caption.to_owned()}>
                <table>
                    <caption>{ caption }</caption>
                    <thead><tr>{ for head.iter().map(|name| html! { <th>{ *name }</th> }) }</tr></thead>
                    <tbody>{ for rows.into_iter().map(row) }</tbody>
                </table>
            </div>
        </div>
    }
}

pub fn notices(notices: &[String]) -> Html {
    notices.iter().map(|notice| html! { <p class="notice">{ notice }</p> }).collect()
}

//! The few elements that pages are made of.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement, HtmlFormElement};
use yew::prelude::*;

pub use crate::stage::ui::{element, group, say, tagged, text, when};

/// Why the page can't be left yet.
pub fn objection(id: &str, words: &str) -> Html {
    tagged("p", &[("class", "objection"), ("id", id), ("role", "alert")], &[text(words)])
}

/// It takes the focus when its page appears: a screen reader starts here, and a held Enter presses nothing.
pub fn heading(words: &str) -> Html {
    tagged("h1", &[("tabindex", "-1"), ("autofocus", "autofocus")], &[text(words)])
}

/// A page that stands alone, named for tests and tools by `step`.
pub fn card(step: &str, children: &[Html]) -> Html {
    tagged("main", &[("class", "card"), ("data-step", step)], children)
}

pub fn button(label: &str, class: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {class} {onclick}>{ label }</button> }
}

/// Whether a key was pressed for its own sake: it is not held down, and confirms no composition.
pub fn is_meant(event: &KeyboardEvent) -> bool {
    // Safari ends a composition before the Enter that confirms it, and marks that key with 229.
    !event.repeat() && !event.is_composing() && event.key_code() != 229
}

/// A page's form, with `label` on its one way forward and further buttons `beside` that.
pub fn form(label: &str, on_submit: Callback<HtmlFormElement>, children: &[Html], beside: Html) -> Html {
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        on_submit.emit(event.target_unchecked_into());
    };
    // The second half of a double click would land on the next page's button.
    let onclick = |event: MouseEvent| {
        if event.detail() > 1 {
            event.prevent_default();
        }
    };
    let onkeydown = |event: KeyboardEvent| {
        let in_text_box = event.target_dyn_into::<web_sys::HtmlTextAreaElement>().is_some();
        if event.key() == "Enter" && !is_meant(&event) && !in_text_box {
            event.prevent_default();
        }
    };
    // A wheel over a number or a slider that has the focus would change the answer instead of scrolling.
    let onwheel = |event: WheelEvent| {
        let control = event.target_unchecked_into::<HtmlElement>();
        if control.matches("[type=number], [type=range]") == Ok(true) {
            let _ = control.blur();
        }
    };
    let submit = html! { <button type="submit" {onclick}>{ label }</button> };
    html! {
        // Without autocomplete, so that nobody is offered an earlier participant's answers.
        <form novalidate=true autocomplete="off" {onsubmit} {onkeydown} {onwheel}>
            { group(children) }
            { element("div", "actions", &[submit, beside]) }
        </form>
    }
}

/// A radio button or a tick box, inside its label.
pub fn choice(
    class: &'static str,
    [kind, name, value]: [&str; 3],
    required: bool,
    checked: bool,
    label: Html,
) -> Html {
    let [kind, name, value] = [kind, name, value].map(String::from);
    element("label", class, &[html! { <input type={kind} {name} {value} {required} {checked} /> }, label])
}

/// The first element in `within` that matches `selector`.
pub fn find(within: &Element, selector: &str) -> Option<HtmlElement> {
    within.query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

/// Moves the focus to the first element in `within` that matches `selector`.
pub fn focus(within: &Element, selector: &str) {
    let _ = find(within, selector).map(|element| element.focus());
}

/// The same, without scrolling.
pub fn focus_in_place(within: &Element, selector: &str) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = find(within, selector).map(|element| element.focus_with_options(&options));
}

#[derive(Properties)]
struct OnceProps {
    pub draw: Rc<dyn Fn() -> Html>,
}

impl PartialEq for OnceProps {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

struct Once;

impl Component for Once {
    type Message = ();
    type Properties = OnceProps;

    fn create(_: &Context<Self>) -> Self {
        Self
    }

    fn view(&self, context: &Context<Self>) -> Html {
        (context.props().draw)()
    }
}

/// Draws something once and leaves it alone.
pub fn once(draw: Rc<dyn Fn() -> Html>) -> Html {
    html! { <Once {draw} /> }
}

/// Controls that are left to the participant. Yew would reset them whenever it drew them again.
pub fn fields(controls: &[Html]) -> Html {
    let fields = element("div", "fields", controls);
    once(Rc::new(move || fields.clone()))
}

/// Whether the frame's dialog is asking something, such as whether to withdraw.
pub fn is_asking() -> bool {
    find(&gloo::utils::body(), "#dialog-title").is_some()
}

//! The page that asks for the recruiter's id when the link lacks it.

use affectarium_study::Wording;
use affectarium_study::format::Recruiter;
use futures::channel::oneshot;
use wasm_bindgen::JsCast;
use web_sys::{HtmlFormElement, HtmlInputElement};
use yew::prelude::*;

use super::{language, ui};
use crate::browser;

/// Shows the page until it is answered: with an id, or with `None` by someone who has none.
pub async fn ask(name: &str, wording: &Wording) -> Option<String> {
    let (sender, answer) = oneshot::channel();
    let sender = std::cell::Cell::new(Some(sender));
    let on_answer = Callback::from(move |id| drop(sender.take().map(|sender| sender.send(id))));
    language::adopt(wording, wording.say("identify.title"));
    let props = IdentifyProps { name: name.into(), wording: wording.clone(), on_answer };
    let page = yew::Renderer::<Identify>::with_root_and_props(browser::app_root(), props).render();
    let id = answer.await.ok().flatten();
    page.destroy();
    id
}

/// The page, only to be looked at.
pub fn still(name: &str, wording: Wording) -> Html {
    html! { <Identify name={name.to_owned()} {wording} on_answer={Callback::noop()} /> }
}

#[derive(PartialEq, Properties)]
struct IdentifyProps {
    name: String,
    wording: Wording,
    on_answer: Callback<Option<String>>,
}

#[function_component]
fn Identify(IdentifyProps { name, wording, on_answer }: &IdentifyProps) -> Html {
    use_effect_with((), |()| browser::announce_drawn());
    let is_wrong = use_state(|| false);
    let on_submit = {
        let (is_wrong, on_answer) = (is_wrong.clone(), on_answer.clone());
        Callback::from(move |form: HtmlFormElement| {
            let typed =
                ui::find(&form, "input").map(|input| input.unchecked_into::<HtmlInputElement>().value());
            match typed.filter(|typed| Recruiter::is_id(typed)) {
                Some(id) => on_answer.emit(Some(id.trim().into())),
                None => is_wrong.set(true),
            }
        })
    };
    let field = html! {
        <label>
            <strong>{ wording.fill("identify.label", &[("name", name)]) }</strong>
            <input type="text" dir="ltr" required=true spellcheck="false" autocapitalize="off" />
        </label>
    };
    let parts = [
        ui::heading(wording.say("identify.title")),
        ui::say("p", "", wording.say("identify.text")),
        ui::element("fieldset", "question", &[ui::fields(&[field])]),
        ui::when(*is_wrong, ui::objection("", wording.say("identify.wrong"))),
    ];
    let without = ui::button(wording.say("identify.none"), "quiet", on_answer.reform(|_| None));
    ui::card("identify", &[ui::form(wording.say("page.continue"), on_submit, &parts, without)])
}

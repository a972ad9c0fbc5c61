//! The form that asks for a collector's address and token.

use gloo::utils::window;
use web_sys::{HtmlInputElement, Url};
use yew::prelude::*;

use crate::origin::Collector;
use crate::state::Lab;
use crate::widgets::submitted;

/// Its button has the label `action`, and gives `act` what was entered.
pub fn view(lab: &Lab, title: &str, action: &str, act: impl Fn(&Lab, Collector) + 'static) -> Html {
    let page = window().location().href().unwrap_or_default();
    let here = Url::new_with_base(".", &page).map(|url| url.href()).unwrap_or_default();
    let entered = lab.state().collector.clone().unwrap_or(Collector { url: here, token: String::new() });
    let field = |label: &'static str, kind: &'static str, part: fn(&mut Collector) -> &mut String| {
        let value = part(&mut entered.clone()).clone();
        let (lab, entered) = (lab.clone(), entered.clone());
        let oninput = move |event: InputEvent| {
            let typed = event.target_unchecked_into::<HtmlInputElement>().value();
            lab.change(|state| *part(state.collector.get_or_insert_with(|| entered.clone())) = typed);
        };
        html! {
            <label class="field">
                <span>{ label }</span>
                <input type={kind} {value} {oninput} required=true autocomplete="off" />
            </label>
        }
    };
    let onsubmit = submitted({
        let lab = lab.clone();
        move |_| {
            let Some(Collector { url, token }) = lab.state().collector.clone() else { return };
            act(&lab, Collector { url: url.trim().into(), token: token.trim().into() });
        }
    });
    html! {
        <form class="lab-panel" {onsubmit}>
            <h2>{ title }</h2>
            <p>
                { "If " }<code>{ "affectarium serve" }</code>{ " gathers your logs, its token is in the file " }
                <code>{ ".token" }</code>{ " of its data folder." }
            </p>
            { field("Address", "url", |collector| &mut collector.url) }
            { field("Token", "password", |collector| &mut collector.token) }
            <div class="actions"><button type="submit">{ action }</button></div>
        </form>
    }
}

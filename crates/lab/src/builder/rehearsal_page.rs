//! `lab.html?preview=ID` and `lab.html?print=ID`: a stored draft as participants would see it.

use std::collections::BTreeMap;

use affectarium_web::{Rehearsal, browser};
use gloo::timers::callback::Timeout;
use gloo::utils::body;
use yew::prelude::*;

use super::{clips, editor, ethics_copy, store};
use crate::widgets::use_loaded;

pub fn is_asked_for() -> bool {
    browser::query().keys().any(|name| name == "preview" || name == "print")
}

async fn page(query: BTreeMap<String, String>) -> Result<Html, String> {
    let given = |name| query.get(name).map(String::as_str).filter(|value| !value.is_empty());
    let (_, mut draft) = store::load(given("print").or(given("preview")).unwrap_or_default()).await?;
    let ready =
        editor::check(&mut draft).await.ready.ok_or("The study has errors. Mend them in the builder.")?;
    let (bundle, language) = (ready.bundle.clone(), given("lang").unwrap_or_default());
    let language = bundle.wording(language).code().to_owned();
    let rehearsal = Rehearsal::new(ready, &language, |path| Some(draft.file(path)?.bytes().into())).await?;
    let rehearsal = rehearsal.with_clips(clips::addresses(&draft));
    if given("print").is_some() {
        return ethics_copy::page(&rehearsal.with_codes(), &bundle, &language).await;
    }
    Ok(rehearsal.live(rehearsal.at(given("step").unwrap_or_default(), given("condition"))?))
}

#[function_component]
pub fn RehearsalPage() -> Html {
    let page = use_loaded(browser::query(), page);
    // A participant's page takes the focus as it appears, which would pull it out of the builder's menus.
    use_effect_with(page.is_some(), |&drawn| match drawn {
        true => _ = Timeout::new(0, || drop(body().remove_attribute("inert"))).forget(),
        false => drop(body().set_attribute("inert", "")),
    });
    match page.as_deref() {
        Some(Ok(page)) => page.clone(),
        Some(Err(cause)) => {
            html! { <main class="card"><h1>{ "This can't be shown" }</h1><p>{ cause }</p></main> }
        }
        None => html! { <main class="card"><h1>{ "One moment…" }</h1></main> },
    }
}

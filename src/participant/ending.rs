//! The pages of someone who leaves (declined, withdrawn, or moved to another tab), and what the last page shares with them.

use affectarium_study::controller::Recall;
use affectarium_study::format::{Step, StepKind};
use yew::prelude::*;

use super::driver::{Saving, View};
use super::{jatos_exit, ui};
use crate::browser::{self, jatos::Jatos};

pub fn actions(buttons: &[Html]) -> Html {
    ui::element("div", "actions", buttons)
}

pub fn status(parts: &[Html]) -> Html {
    ui::tagged("div", &[("role", "status")], parts)
}

pub fn code(code: &str) -> Html {
    ui::tagged("code", &[("class", "run-code"), ("dir", "ltr")], &[ui::text(code)])
}

/// A paragraph of several sentences, the first in bold if `urgent`.
pub fn sentences(view: &View, class: &'static str, urgent: bool, ids: &[&str]) -> Html {
    let mut parts: Vec<Html> = ids.iter().map(|id| ui::text(&(view.say(id) + " "))).collect();
    if urgent {
        parts[0] = ui::element("strong", "", &parts[..1]);
    }
    ui::element("p", class, &parts)
}

pub fn download_button(view: &View, class: &'static str) -> Html {
    let driver = view.driver.clone();
    ui::button(&view.say("done.download"), class, Callback::from(move |_| driver.download()))
}

pub fn next_participant(view: &View) -> Html {
    ui::when(view.driver.setting().lab_mode, view.afresh_button("done.next", "primary"))
}

/// The recruiter's code and link, once they have been earned.
pub fn exit(view: &View) -> Html {
    if view.controller.is_pilot() {
        return view.paragraph("muted pilot-only", "pilot.no_code");
    }
    let Some(exit) = view.controller.exit() else { return Html::default() };
    let told =
        |text: &String| ui::element("p", "", &[ui::text(&view.say("done.code")), ui::text(" "), code(text)]);
    let link = |address: &String| {
        let onclick = jatos_exit::on_return(view, address);
        let label = ui::text(&view.say("done.return"));
        html! { <p><a class="button primary" href={address.clone()} rel="noreferrer" {onclick}>{ label }</a></p> }
    };
    let finish = Some(jatos_exit::finish_button(view));
    let parts = [exit.code.as_ref().map(told), exit.redirect.as_ref().map(link), finish];
    ui::element("div", "exit", &parts.map(Option::unwrap_or_default))
}

/// A debrief under its `heading`, with the study's credits.
pub fn debrief(view: &View, step: &Step, heading: fn(&str) -> Html) -> Html {
    let credits = view.controller.bundle().credits();
    let credits = credits.iter().map(|credit| ui::say("p", "muted", view.wording().translate(credit)));
    ui::group(&[heading(&view.title(step, Some("page.debrief"))), view.text(step), credits.collect()])
}

pub fn declined(view: &View) -> Html {
    // JATOS has stored the link's parameters already.
    let [title, text] = match (view.controller.is_turned_away(), Jatos::find().is_ok()) {
        (true, false) => ["ineligible.title", "ineligible.text"],
        (true, true) => ["ineligible.title", "ineligible.jatos"],
        (false, false) => ["declined.title", "declined.text"],
        (false, true) => ["declined.title", "declined.jatos"],
    };
    ui::group(&[
        ui::heading(&view.say(title)),
        view.paragraph("", text),
        exit(view),
        actions(&[next_participant(view)]),
    ])
}

pub fn withdrawn(view: &View, recall: Recall) -> Html {
    let (class, elsewhere) = match recall {
        Recall::NeverSent => ("notice good", "withdrawn.never_sent"),
        Recall::Erasing => ("notice", "withdrawn.erasing"),
        Recall::Erased => ("notice good", "withdrawn.erased"),
        Recall::Overwritten => ("notice good", "withdrawn.overwritten"),
        Recall::Unreachable => ("notice bad", "withdrawn.unreachable"),
        Recall::Beyond { certainly: true } => ("notice", "withdrawn.beyond"),
        Recall::Beyond { certainly: false } => ("notice", "withdrawn.maybe_beyond"),
    };
    let stuck = view.saving == Saving::Unsaved && view.driver.setting().storage.is_some();
    let here = if stuck { "withdrawn.stuck" } else { "withdrawn.here" };
    let id = ui::element("p", "", &[code(view.controller.id().unwrap_or_default())]);
    let mut parts = vec![
        ui::heading(&view.say("withdrawn.title")),
        status(&[
            sentences(view, class, false, &[here, elsewhere]),
            ui::when(class != "notice good", id),
            exit(view),
        ]),
    ];
    for step in
        view.controller.bundle().study.steps.iter().filter(|step| matches!(step.kind, StepKind::Debrief))
    {
        parts.push(debrief(view, step, |title| ui::say("h2", "", title)));
    }
    parts.push(ui::when(recall != Recall::Erasing, actions(&[next_participant(view)])));
    ui::group(&parts)
}

/// `ahead` says that this tab holds answers which the browser failed to save.
pub fn elsewhere(view: &View, ahead: bool) -> Html {
    let text = match ahead {
        true => sentences(view, "notice bad", false, &["elsewhere.ahead", "done.send_file"]),
        false => view.paragraph("", "elsewhere.moved"),
    };
    let back = ui::button(&view.say("elsewhere.continue"), "primary", Callback::from(|_| browser::reload()));
    let buttons = actions(&[ui::when(ahead, download_button(view, "")), back]);
    ui::group(&[ui::heading(&view.say("elsewhere.title")), text, buttons])
}

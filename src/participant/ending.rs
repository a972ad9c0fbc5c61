//! The last pages: done, declined, withdrawn, and moved to another tab.

use affectarium_study::controller::{Event, Handover, Recall, Run};
use affectarium_study::format::{Step, StepKind};
use yew::prelude::*;

use super::driver::{Footing, View};
use super::frame::afresh_button;
use super::ui;
use crate::browser;

fn actions(buttons: &[Html]) -> Html {
    ui::element("div", "actions", buttons)
}

fn status(parts: &[Html]) -> Html {
    ui::tagged("div", &[("role", "status")], parts)
}

fn code(code: &str) -> Html {
    ui::tagged("code", &[("class", "run-code"), ("dir", "ltr")], &[ui::text(code)])
}

/// A paragraph of several sentences, the first in bold if `urgent`.
fn sentences(view: &View, class: &'static str, urgent: bool, ids: &[&str]) -> Html {
    let mut parts: Vec<Html> = ids.iter().map(|id| ui::text(&(view.say(id) + " "))).collect();
    if urgent {
        parts[0] = ui::element("strong", "", &parts[..1]);
    }
    ui::element("p", class, &parts)
}

fn download_button(view: &View, class: &'static str) -> Html {
    let driver = view.driver.clone();
    ui::button(&view.say("done.download"), class, Callback::from(move |_| driver.download()))
}

pub fn done(view: &View, step: &Step, run: &Run) -> Html {
    let Some(handover) = run.handover() else { return Html::default() };
    let kept = view.driver.setting().is_lab() && view.footing == Footing::Saved;
    let notice = match &handover {
        Handover::Delivered => view.paragraph("notice good", "done.arrived"),
        Handover::Sending => view.paragraph("notice", "done.sending"),
        Handover::DownloadOnly | Handover::Failing(_) if kept => view.paragraph("notice good", "done.kept"),
        Handover::DownloadOnly => sentences(view, "notice", true, &["done.unsent", "done.send_file"]),
        Handover::Failing(reason) => {
            // A service's own words, for the experimenter.
            let reason = ui::tagged("bdi", &[("lang", "en")], &[ui::text(reason), ui::text(".")]);
            let cause =
                ui::element("p", "reason", &[ui::text(&view.say("done.cause")), ui::text(" "), reason]);
            let advice = sentences(view, "", true, &["done.failing", "done.send_file", "done.retrying"]);
            ui::element("div", "notice bad", &[advice, cause])
        }
    };
    let failing = matches!(handover, Handover::Failing(_));
    let needed = !kept && (failing || handover == Handover::DownloadOnly);
    let awaited = ui::when(view.controller.exit_awaits_download(), view.paragraph("", "done.awaited"));
    ui::group(&[
        view.introduction(step),
        status(&[notice, awaited, exit(view)]),
        actions(&[
            download_button(view, if needed { "primary" } else { "" }),
            ui::when(needed, mail_link(view)),
            ui::when(failing, view.button("done.retry", "", Event::Retry)),
            ui::when(handover != Handover::Sending, next_participant(view)),
        ]),
        ui::say("h2", "", &view.say("done.change_mind")),
        view.paragraph("", "done.erase"),
        ui::element("p", "", &[code(&run.log().id)]),
    ])
}

/// A contact that is anything but one plain address stays text.
fn mail_link(view: &View) -> Html {
    let contact = view.controller.bundle().study.contact.trim();
    let plain = contact.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"@._+-".contains(&byte));
    let address = ["mailto:", contact].concat();
    // In the same tab, a web mail service would replace the page.
    let attributes = [("class", "button"), ("href", &address), ("target", "_blank"), ("rel", "noreferrer")];
    ui::when(
        plain && contact.contains('@'),
        ui::tagged("a", &attributes, &[ui::text(&view.say("done.write"))]),
    )
}

fn next_participant(view: &View) -> Html {
    ui::when(view.driver.setting().is_lab(), afresh_button(view, &view.say("done.next"), "primary"))
}

/// The recruiter's code and link, once they have been earned.
fn exit(view: &View) -> Html {
    if view.controller.is_pilot() {
        return view.paragraph("muted pilot-only", "pilot.no_code");
    }
    let Some(exit) = view.controller.exit() else { return Html::default() };
    let told =
        |text: &String| ui::element("p", "", &[ui::text(&view.say("done.code")), ui::text(" "), code(text)]);
    let link = |address: &String| {
        let attributes = [("class", "button primary"), ("href", address), ("rel", "noreferrer")];
        ui::element("p", "", &[ui::tagged("a", &attributes, &[ui::text(&view.say("done.return"))])])
    };
    let parts = [exit.code.as_ref().map(told), exit.redirect.as_ref().map(link)];
    ui::element("div", "exit", &parts.map(Option::unwrap_or_default))
}

pub fn declined(view: &View) -> Html {
    let (heading, text) = (ui::heading(&view.say("declined.title")), view.paragraph("", "declined.text"));
    ui::group(&[heading, text, exit(view), actions(&[next_participant(view)])])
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
    let stuck = view.footing == Footing::Unsaved && view.driver.setting().storage.is_some();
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
        parts.extend([ui::say("h2", "", &view.title(step)), view.text(step)]);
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

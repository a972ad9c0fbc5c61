//! The last page: where the answers are, and the way back to the recruiter.

use affectarium_study::controller::{Event, Handover};
use affectarium_study::format::Step;
use affectarium_study::kinds::step::done::Done;
use yew::prelude::*;

use crate::participant::driver::{Saving, View};
use crate::participant::ending::{actions, code, download_button, exit, next_participant, sentences, status};
use crate::participant::ui;

pub fn page(view: &View, step: &Step, _: &Done) -> Html {
    let run = view.run();
    let Some(handover) = run.handover() else { return Html::default() };
    let kept = view.driver.setting().lab_mode && view.saving == Saving::Saved;
    let notice = match &handover {
        _ if run.is_erased() => view.paragraph("notice", "done.erased"),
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
            let trying = ui::when(run.is_sending(), view.paragraph("reason", "done.trying"));
            ui::element("div", "notice bad", &[advice, cause, trying])
        }
    };
    let failing = matches!(handover, Handover::Failing(_)) && !run.is_erased();
    let needed = !kept && (failing || handover == Handover::DownloadOnly);
    let lacks_id =
        run.log().lacks_recruiter_id() && !view.controller.is_pilot() && !view.driver.setting().lab_mode;
    let awaited = ui::when(view.controller.exit_awaits_download(), view.paragraph("", "done.awaited"));
    ui::group(&[
        ui::heading(&view.title(step, Some("done.title"))),
        view.text(step),
        status(&[notice, awaited, exit(view)]),
        ui::when(lacks_id, view.paragraph("", "done.no_id")),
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

//! The last page of someone whom the study is not for.

use affectarium_study::controller::Handover;
use affectarium_study::format::Step;
use affectarium_study::kinds::step::screen_out::ScreenOut;
use yew::prelude::*;

use crate::participant::driver::View;
use crate::participant::ending::{actions, exit, next_participant, status};
use crate::participant::ui;

pub fn page(view: &View, step: &Step, _: &ScreenOut) -> Html {
    let is_sending = view.run().handover() == Some(Handover::Sending);
    ui::group(&[
        ui::heading(&view.title(step, Some("screened.title"))),
        if view.controller.prose(step).is_empty() {
            view.paragraph("", "screened.text")
        } else {
            view.text(step)
        },
        status(&[ui::when(is_sending, view.paragraph("notice", "done.sending")), exit(view)]),
        actions(&[ui::when(!is_sending, next_participant(view))]),
    ])
}

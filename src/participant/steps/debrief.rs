//! What the study was about.

use affectarium_study::format::Step;
use affectarium_study::kinds::step::debrief::Debrief;
use yew::prelude::*;

use crate::participant::driver::View;
use crate::participant::{ending, ui};

pub fn page(view: &View, step: &Step, _: &Debrief) -> Html {
    view.reading(ending::debrief(view, step, ui::heading))
}

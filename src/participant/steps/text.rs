//! A page to read.

use affectarium_study::format::Step;
use affectarium_study::kinds::step::text::Text;
use yew::prelude::*;

use crate::participant::driver::View;

pub fn page(view: &View, step: &Step, _: &Text) -> Html {
    view.reading(view.introduction(step))
}

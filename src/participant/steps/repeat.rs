//! The repeated part, which is never on show itself.

use affectarium_study::format::Step;
use affectarium_study::kinds::step::repeat::Repeat;
use yew::prelude::*;

use crate::participant::driver::View;

pub fn page(_: &View, _: &Step, _: &Repeat) -> Html {
    unreachable!("a repeat is unrolled into its steps")
}

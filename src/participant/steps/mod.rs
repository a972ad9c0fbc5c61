//! The view of each kind of step: a file of the kind's name, whose `page` draws it.

use affectarium_study::format::Step;
use affectarium_study::kinds::step::Typed;
use yew::Html;

use super::driver::View;

macro_rules! views {
    ($($(#[$stored:meta])* $name:ident: $variant:ident($type:ty),)*) => {
        $(pub mod $name;)*

        /// The page of `step`, which is the one on show.
        pub fn page(view: &View, step: &Step) -> Html {
            match step.kind.typed() {
                $(Typed::$variant(kind) => $name::page(view, step, &kind),)*
            }
        }
    };
}

affectarium_study::step_kinds!(views);

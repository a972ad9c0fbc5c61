//! The playground: the engines with their settings laid open, for people who don't program.

mod controls;
mod crowd;
mod draft;
mod edit;
mod graph;
mod hero;
mod line;
mod node;
mod society;
mod terms;

use affectarium_lab_model::file_kind::FileKind;
use yew::prelude::*;

use crate::state::Lab;
use crate::tab_props::TabProps;
use controls::choices;
use draft::{keep, kept};

type View = fn(Lab) -> Html;

const VIEWS: [(&str, View); 4] = [
    ("The line", |lab| html! { <line::LinePlayground {lab} /> }),
    ("The hero's mind", |lab| html! { <hero::HeroPlayground {lab} /> }),
    ("A crowd", |_| html! { <crowd::CrowdPlayground /> }),
    ("Friends and rivals", |_| html! { <society::SocietyPlayground /> }),
];

#[function_component]
pub fn PlaygroundTab(TabProps { lab }: &TabProps) -> Html {
    let shown = use_state(|| kept("view").filter(|&view: &usize| view < VIEWS.len()).unwrap_or(0));
    let show = {
        let (shown, lab) = (shown.setter(), lab.clone());
        move |view| {
            keep("view", &view);
            shown.set(view);
            lab.change(|state| state.message = None);
        }
    };
    let arriving = lab.state().for_playground.as_ref().map(|file| file.kind);
    use_effect_with(arriving, {
        let shown = shown.setter();
        move |arriving| {
            let view = match arriving {
                Some(FileKind::Line) => 0,
                Some(FileKind::Mind) => 1,
                Some(FileKind::Study) | None => return,
            };
            keep("view", &view);
            shown.set(view);
        }
    });
    html! {
        <div class="playground">
            { choices("What to play with", VIEWS.map(|view| view.0.into()).into(), *shown, show) }
            { VIEWS[*shown].1(lab.clone()) }
        </div>
    }
}

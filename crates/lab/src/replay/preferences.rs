//! A comparison again: each pair, and what was chosen.

use std::rc::Rc;
use std::sync::Arc;

use affectarium_lab_model::playing::Playing;
use affectarium_study::kinds::step::{Preference, comparison};
use yew::prelude::*;

use super::comparison::{Comparison, Pair};
use super::photographs::use_photographs;
use super::scene::{SceneProps, unplayable};
use super::stage::Dressing;
use crate::widgets::select;

#[function_component]
pub fn PreferencesReplay(props: &SceneProps) -> Html {
    let turn = use_state(|| 0);
    let pair =
        use_memo(*turn, |&turn| Playing::compared(&props.visit()?, turn).map(|both| Pair(Rc::new(both))));
    let wording = use_memo((), |()| Arc::new(props.log.wording()));
    let (photos, lacking) = use_photographs(&props.log, props.log.as_run.images.keys().cloned().collect());
    let name = |it: &Preference| {
        let chosen = it.chosen.and_then(|side| it.conditions.get(side)).map_or("neither", String::as_str);
        format!("{}: chose {chosen}", it.conditions.join(" against "))
    };
    let names =
        props.visit().iter().flat_map(|visit| comparison::made(visit.record)).map(|it| name(&it)).collect();
    let (key, dressing) = (*turn, Dressing { photos, wording: (*wording).clone() });
    let shown = match &*pair {
        Ok(pair) => html! { <Comparison {key} pair={pair.clone()} {dressing} /> },
        Err(cause) => unplayable(cause),
    };
    html! { <>{ lacking }<div class="lab-row">{ select("Pair", names, key, move |index| turn.set(index)) }</div><div>{ shown }</div></> }
}

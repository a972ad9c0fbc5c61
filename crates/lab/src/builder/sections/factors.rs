//! Factors, and the settings of scenes that differ between conditions or levels.

use affectarium_analysis::counted;
use affectarium_lab_model::factors;
use affectarium_pack::draft::Place;
use yew::prelude::*;

use super::{scenes, stories};
use crate::builder::fields::choices;
use crate::builder::form::{Form, actions, hint, id, row, stack, when};
use crate::builder::lists::arrive;
use crate::widgets::select;

pub fn adder(form: &Form) -> Html {
    when(form.draft.factors().len() < 4, || {
        form.button("Add a factor", "small", |draft, view| arrive(view, factors::add(draft), "Added."))
    })
}

/// `level` draws one level, as it would a condition.
pub fn view(form: &Form, level: &dyn Fn(Place) -> Html) -> Html {
    let made =
        format!("Each combination of levels is a condition: {}.", form.draft.condition_ids().join(", "));
    stack([
        form.list(
            &Place::study("factors"),
            |it| factor(form, it, level),
            ["Add to the factors", ""],
            vec![adder(form)],
        ),
        hint(&made),
    ])
}

fn factor(form: &Form, factor: Place, level: &dyn Fn(Place) -> Html) -> Html {
    let kinds = [("within", "Every level (within subjects)"), ("between", "One level (between subjects)")];
    let (levels, added, removed) = (factor.at("levels"), factor.at("levels"), factor.clone());
    let add = form.adder("Add a level", move |draft| factors::add_level(draft, &added));
    let body = stack([
        row([
            form.name(&factor, "The factor's short name", ""),
            form.choice(&factor.at("kind"), "Each participant sees", "", choices(&kinds)),
        ]),
        varier(form, &levels),
        form.list(&levels, level, ["Add to the levels", ""], vec![add]),
        actions([form.button("Remove this factor", "quiet danger", move |draft, view| {
            factors::remove(draft, &removed);
            (view.said, view.focus) = ("Removed. Undo brings it back.".into(), Some("#build-heading".into()));
        })]),
    ]);
    let name = format!("Factor {}", factor.position().unwrap_or_default() + 1);
    html! {
        <li class="build-item build-repeat">
            <div class="build-item-head">
                <p id={id(&factor)} tabindex="-1"><strong>{ &name }</strong>{ " " }<small>{ counted(form.draft.entries(&levels).len(), "level") }</small></p>
            </div>
            <div class="build-body" role="group" aria-label={name}>{ form.notes(&factor) }{ body }</div>
        </li>
    }
}

/// Chooses which settings differ between the conditions or levels of a list.
pub fn varier(form: &Form, list: &Place) -> Html {
    let (draft, varied) = (&form.draft, factors::varied(&form.draft, list));
    let mut free = factors::settable(draft);
    free.retain(|key| draft.conditions().iter().all(|it| draft.get(&it.at("set").entry(key)).is_null()));
    let names =
        ["Choose…".into()].into_iter().chain(free.iter().map(|key| factors::title(draft, key))).collect();
    let (editor, all, is_offered) = (form.editor.clone(), list.clone(), !free.is_empty());
    let vary = move |index: usize| {
        let Some(key) = index.checked_sub(1).and_then(|index| free.get(index)) else { return };
        editor.edit(|draft, view| {
            factors::vary(draft, &all, key);
            view.cursor = all.index(0);
            view.said = "Now give each its own value.".into();
        });
    };
    let stop = |key: &String| {
        let (list, own) = (list.clone(), key.clone());
        let label = format!("Stop varying: {}", factors::title(draft, key));
        form.button(&label, "quiet", move |draft, _| factors::unvary(draft, &list, &own))
    };
    html! { <div class="lab-row">{ when(is_offered, || select("Vary a scene's setting", names, 0, vary)) }{ for varied.iter().map(stop) }</div> }
}

/// The fields of one condition or level for those settings.
pub fn settings(form: &Form, condition: &Place) -> Html {
    let field = |key: String| {
        let (place, label) = (condition.at("set").entry(&key), factors::title(&form.draft, &key));
        let is_story = form.draft.set_by(&key).is_some_and(|own| form.draft.is_kind(&own.parent(), "story"));
        let (folder, shipped): (_, &[_]) = match key.rsplit('.').next() {
            Some("cast") => ("casts/", &scenes::CASTS),
            Some("map") => ("maps/", &scenes::MAPS),
            Some("file") if is_story => ("stories/", &stories::SHIPPED),
            _ => return form.control_at(place, &label),
        };
        form.file(&place, [&label, ""], folder, shipped)
    };
    row(factors::varied(&form.draft, &condition.parent()).into_iter().map(field))
}

//! Any step as a participant sees it, and the way to the printed copy.

use affectarium_pack::draft::Place;
use affectarium_study::Bundle;
use yew::prelude::*;

use crate::builder::editor::View;
use crate::builder::form::{Form, heading, hint, when};
use crate::builder::outline::{self, kind_name};
use crate::builder::problems::summary;
use crate::widgets::{select, switch};

pub fn view(form: &Form) -> Html {
    let state = form.editor.state();
    match &state.sound {
        _ if !state.is_checked() => hint("Checking the study…"),
        Some(ready) if summary::errors(&form.problems) == 0 => match state.is_saved() {
            true => {
                shown(form, &ready.bundle, &format!("{}&revision={}", state.record.id, state.record.revision))
            }
            false => hint(
                "The preview and the printed copy are made from the saved draft, so they wait until it is saved.",
            ),
        },
        _ => summary::blocked(form, "preview and print"),
    }
}

/// A menu of values and their names, and the value chosen, which is the first unless `wanted` is among them.
fn menu<T: Clone + PartialEq + 'static>(
    form: &Form,
    label: &'static str,
    offered: Vec<(T, String)>,
    wanted: &T,
    set: fn(&mut View, T),
) -> (Option<T>, Html) {
    let (values, names): (Vec<T>, Vec<String>) = offered.into_iter().unzip();
    let (chosen, editor) =
        (values.iter().position(|it| it == wanted).unwrap_or_default(), form.editor.clone());
    let (value, several) = (values.get(chosen).cloned(), values.len() > 1);
    (
        value,
        when(several, || {
            select(label, names, chosen, move |index| editor.look(|view| set(view, values[index].clone())))
        }),
    )
}

fn shown(form: &Form, bundle: &Bundle, draft: &str) -> Html {
    let (study, view) = (&bundle.study, &form.view);
    let all = study
        .written_steps()
        .into_iter()
        .zip(study.written_ids())
        .filter(|((_, it), _)| it.kind.name() != "repeat");
    let all: Vec<_> = all.map(|((path, step), id)| (Place::study(&path), step, id)).collect();
    let named = all.iter().zip(1..).map(|((place, step, _), number)| {
        (
            Some(place.clone()),
            format!(
                "{number}. {} ({})",
                outline::step_title(&form.draft, place),
                kind_name(step.kind.name()).to_lowercase()
            ),
        )
    });
    let (place, steps) =
        menu(form, "Step", named.collect(), &view.preview_step, |view, it| view.preview_step = it);
    let Some((place, step, id)) =
        all.iter().find(|it| Some(&it.0) == place.as_ref().and_then(Option::as_ref))
    else {
        return Html::default();
    };
    let seeing = study.conditions.iter().filter(|it| outline::is_repeated(place) && step.is_shown_in(it));
    let seeing = seeing
        .map(|it| (it.id.clone(), format!("{}: {}", it.id, it.label).trim_end_matches([':', ' ']).into()));
    let (condition, conditions) =
        menu(form, "Condition", seeing.collect(), &view.preview_condition, |view, it| {
            view.preview_condition = it
        });
    let spoken = study.languages.iter().map(|it| (it.code.clone(), bundle.wording(&it.code).name().into()));
    let (language, languages) =
        menu(form, "Language", spoken.collect(), &view.preview_language, |view, it| {
            view.preview_language = it
        });
    let (condition, language, editor) =
        (condition.unwrap_or_default(), language.unwrap_or_default(), form.editor.clone());
    let src = format!("lab.html?preview={draft}&step={id}&condition={condition}&lang={language}");
    // A frame that is kept while its address changes would fill the history behind the Back button.
    let frame = html! { <iframe key={src.clone()} {src} title="The step as a participant sees it" class={classes!(view.preview_phone.then_some("phone"))} /> };
    html! {
        <>
            <p>{ "Try any step as a participant, and carry on from there. Nothing is stored or sent." }</p>
            <div class="lab-row">
                { steps }{ conditions }{ languages }
                { switch("Phone width".into(), view.preview_phone, move |on| editor.look(|view| view.preview_phone = on)) }
            </div>
            <div class="build-frame">{ frame }</div>
            { heading("For an ethics application") }
            <p>{ "Every screen on one page, in the language chosen above, with a picture of each scene in each condition. Print it, or save it as a PDF." }</p>
            { super::conditions::reminder(form) }
            <a class="button" target="_blank" href={format!("lab.html?print={draft}&lang={language}")}>{ "Open every screen in a new tab" }</a>
        </>
    }
}

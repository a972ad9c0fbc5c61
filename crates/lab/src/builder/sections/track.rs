//! The round trip of a condition's track: stimuli, their events, and a table of faces.

use affectarium_lab_model::pools;
use affectarium_pack::draft::Place;
use yew::prelude::*;

use super::pool;
use crate::builder::form::{Form, actions, stack, when};
use crate::builder::problems::location;
use crate::builder::route::Section;
use crate::builder::{file_import, model_preview};
use crate::widgets::chooser;

pub fn view(form: &Form, condition: &Place) -> Html {
    let (lab, editor, file) = (form.lab.clone(), form.editor.clone(), condition.at("model.file"));
    let open =
        chooser("Open a table of faces", false, move |found| file_import::add(&lab, editor.clone(), found));
    let (is_pooled, has_file) = (pools::has_stimuli(&form.draft), !form.draft.text(&file).is_empty());
    let chosen = || form.file(&file, ["The table", ""], "tracks/", &[]);
    let steps = html! {
        <ol class="build-trip">
            <li>
                <p>
                    { "Everyone must see the same events, so give each scene a pool of stimuli under " }
                    <a href={Section::Steps.address(&form.editor)}>{ "Steps" }</a>{ "." }
                </p>
            </li>
            <li>
                <p>{ "Fill in each row's emotion, and its intensity from 0 to 1. Or have a program make such a table from the events." }</p>
                { when(is_pooled, || pool::downloads(form)) }
            </li>
            <li>
                <p>{ "Save it as CSV, and open it here. After a correction, open it again." }</p>
                { actions([open]) }
                { if has_file { chosen() } else { form.notes(&file) } }
                { form.notes(&location::model_content(condition)) }
            </li>
        </ol>
    };
    stack([steps, when(has_file, || model_preview::view(form, condition))])
}

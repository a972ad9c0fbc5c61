//! A clip step's files.

use affectarium_analysis::counted;
use affectarium_pack::draft::Place;
use yew::prelude::*;

use crate::builder::form::{Form, stack, when};
use crate::builder::outline::is_repeated;
use crate::builder::{clips, file_import};
use crate::widgets::{chooser, table};

/// Which of the files that the step needs are there.
fn inventory(form: &Form, step: &Place) -> Html {
    let paths = ["file", "captions"].map(|key| form.draft.filled(step, key)).concat();
    let row = |path: &String| {
        let state = match (form.draft.own().get(path), form.draft.file(path)) {
            (Some(own), _) => {
                let size = clips::whole(own.bytes()).map_or(own.bytes().len() as f64, |clip| clip.size());
                format!("Yours, {:.1} MB", size / 1e6).into()
            }
            (None, Some(_)) => "This site's".into(),
            (None, None) => html! { <span class="build-badge bad">{ "Missing" }</span> },
        };
        vec![html! { <code>{ path }</code> }, state]
    };
    let caption = format!("This step needs {}", counted(paths.len(), "file"));
    when(!paths.is_empty(), || table(&caption, &["File", "Whose"], paths.iter().take(500).map(row)))
}

pub fn step(form: &Form, step: &Place) -> Html {
    let choose = |label, folder| {
        let (lab, editor) = (form.lab.clone(), form.editor.clone());
        chooser(label, folder, move |found| file_import::add(&lab, editor.clone(), found))
    };
    let example = format!("{}-greeting.mp4", form.draft.condition_ids().first().map_or("", String::as_str));
    let stimuli = step.at("stimuli");
    let help = "One short name on each line. They are dealt evenly over conditions and participants.";
    stack([
        html! {
            <div class="lab-drop build-drop">
                <p>
                    { "Drop videos, sounds or pictures here, with their captions (.vtt). Name each after its condition and its stimulus, like " }
                    <strong>{ example }</strong>{ ". A video or a sound may be up to 200 MB, and MP4 and MP3 play everywhere." }
                </p>
                <div class="actions">{ choose("Choose clips", false) }{ choose("Choose a folder", true) }</div>
            </div>
        },
        inventory(form, step),
        form.text(
            &step.at("file"),
            "The clips' path",
            "{condition}, {stimulus} and {language} are filled in.",
        ),
        form.text(&step.at("captions"), "The captions' path", "It may be left empty."),
        when(is_repeated(step) || !form.draft.entries(&stimuli).is_empty(), || {
            form.lines(&stimuli, "Pool of stimuli", help, false)
        }),
    ])
}

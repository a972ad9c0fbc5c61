//! The draft's other files, and the study file as text.

use affectarium_pack::draft::{Place, STUDY};
use affectarium_study::check::{image_type, json};
use yew::prelude::*;

use crate::builder::file_import;
use crate::builder::form::{Form, actions, heading, hint, stack, when};
use crate::builder::problems::location;
use crate::builder::route::Section;
use crate::builder::text_entry::{Entry, Shape};
use crate::widgets::chooser;

pub fn view(form: &Form) -> Html {
    let own = form.draft.own().iter().filter(|(path, _)| *path != STUDY);
    let file = |(path, file): (&String, &std::rc::Rc<affectarium_pack::draft::File>)| {
        let (editor, removed) = (form.editor.clone(), path.clone());
        let onclick = move |_| {
            editor.edit(|draft, view| {
                draft.discard(&removed);
                (view.said, view.focus) =
                    ("Removed. Undo brings it back.".into(), Some("#build-heading".into()));
            });
        };
        let picture =
            image_type(file.bytes()).is_some() && !path.starts_with("photos/") && !path.starts_with("clips/");
        let usage = when(
            picture,
            || html! { <p class="muted">{ "To show it, write this in a step's text: " }<code>{ format!("![What it shows]({path})") }</code></p> },
        );
        let problems = form.remaining(|problem| {
            Place::of_problem(&problem.path).file_path() == path
                && location::section(&form.draft, problem) == Section::Files
        });
        html! {
            <li>
                <div><code>{ path }</code>{ usage }{ problems }</div>
                <button type="button" class="quiet danger" aria-label={format!("Remove {path}")} {onclick}>{ "Remove" }</button>
            </li>
        }
    };
    let (lab, editor) = (form.lab.clone(), form.editor.clone());
    stack([
        html! { <p>{ "Add pictures for your texts, a mind or a line from the Playground, a script, a table of faces, a map, a recording, a story, or a set of questions. Each can be up to 5 MB, and a clip up to 200 MB." }</p> },
        html! { <ul class="build-drafts">{ for own.map(file) }</ul> },
        actions([chooser("Add files", false, move |found| file_import::add(&lab, editor.clone(), found))]),
        heading("The study file itself"),
        hint("You need this only to mend a file that the forms can't read, or for a setting that they lack."),
        source(form),
    ])
}

fn source(form: &Form) -> Html {
    let bytes = form.draft.study();
    let value = json::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes)).replace("\r\n", "\n");
    let typed = form.typing(&Place::default(), |draft, _, text| draft.put(STUDY, text.into()));
    let (ties, problems) = form.ties_among(&Place::file("source"), |it| it.path.is_empty());
    let id = ties.id.clone();
    html! {
        <div class="build-field build-source">
            <label for={id}>{ "Its text" }</label>{ problems }
            <Entry {ties} shape={Shape::Area(8)} {value} {typed} />
        </div>
    }
}

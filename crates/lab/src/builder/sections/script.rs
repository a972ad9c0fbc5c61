//! The editor of a condition's script.

use affectarium_lab_model::models::{self, TEMPLATE};
use affectarium_pack::draft::Place;
use affectarium_study::check::Problem;
use affectarium_web::browser::download;
use gloo::utils::document;
use yew::prelude::*;

use crate::builder::form::{Form, actions, stack, when};
use crate::builder::problems::location;
use crate::builder::text_entry::{Entry, Shape};
use crate::builder::{file_import, model_preview};
use crate::widgets::{button, chooser};

const HELP: &str =
    "It is tried as you type, and the preview below follows. It can reach neither the page nor the network.";

pub fn view(form: &Form, condition: &Place) -> Html {
    let path = form.draft.text(&condition.at("model.file")).to_owned();
    let source = models::source(&form.draft, condition);
    let (lab, editor) = (form.lab.clone(), form.editor.clone());
    let restart = {
        let (condition, path) = (condition.clone(), Some(path.clone()).filter(|_| source.is_some()));
        form.button("Start again from the template", "quiet", move |draft, view| {
            let path = path.clone().unwrap_or_else(|| models::new_script(draft));
            draft.put(&path, TEMPLATE.into());
            draft.set(&condition.at("model.file"), path.into());
            view.said = "This is the template. Undo brings your script back.".into();
        })
    };
    let save = |source: String| {
        let name = path.rsplit('/').next().unwrap_or_default().to_owned();
        button("Save the script", "quiet", move || download(&name, "text/javascript", source.as_bytes()))
    };
    let file = || {
        form.file(
            &condition.at("model.file"),
            ["Its file", "Several conditions can share one."],
            "models/",
            &[],
        )
    };
    let settings = || {
        let help = "What the script is given as its settings, in JSON, such as {\"half_life\": 4}.";
        stack([form.json(&condition.at("model.settings"), "Settings", help), when(source.is_some(), file)])
    };
    stack([
        source.clone().map_or_else(file, |source| code(form, condition, &path, source)),
        actions([
            chooser("Open a script", false, move |found| file_import::add(&lab, editor.clone(), found)),
            source.clone().map(save).unwrap_or_default(),
            restart,
        ]),
        form.fold("The script's settings and file", settings),
        model_preview::view(form, condition),
    ])
}

/// The field lies over a numbered copy of its text, which wraps as it does.
fn code(form: &Form, condition: &Place, path: &str, value: String) -> Html {
    let (place, file) = (location::model_content(condition), path.to_owned());
    let typed = form.typing(&place, move |draft, _, text| draft.put(&file, text.into()));
    let is_own = |problem: &&Problem| Place::of_problem(&problem.path).file_path() == path;
    let faulty = form.problems.iter().filter(is_own).find_map(|problem| models::line_of(&problem.path));
    let line = |(text, number): (&str, usize)| {
        html! { <li class={classes!((faulty == Some(number)).then_some("faulty"))}>{ text.to_owned() }</li> }
    };
    let lines: Html = value.split('\n').zip(1..).map(line).collect();
    let show = || {
        document()
            .query_selector(".build-code .faulty")
            .into_iter()
            .flatten()
            .for_each(|it| it.scroll_into_view())
    };
    let (ties, help, problems) = form.ties(&place, HELP);
    html! {
        <div class="build-field">
            <label for={ties.id.clone()}>{ "The script" }</label>{ help }
            <div class="build-code">
                <div><ol aria-hidden="true">{ lines }</ol><Entry {ties} shape={Shape::Code} {value} {typed} /></div>
            </div>
            <div role="status">{ problems }</div>
            { faulty.map(|number| button(format!("Show line {number}"), "quiet", show)).unwrap_or_default() }
        </div>
    }
}

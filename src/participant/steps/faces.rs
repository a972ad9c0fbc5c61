//! One face after another, each to be named.

use std::rc::Rc;

use affectarium_face::{Face as Expression, Pose};
use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use affectarium_study::kinds::step::Input;
use affectarium_study::kinds::step::faces::{self, Faces};
use web_sys::HtmlFormElement;
use yew::prelude::*;

use crate::participant::driver::View;
use crate::participant::ui;
use crate::stage::face::Face;

pub fn page(view: &View, step: &Step, kind: &Faces) -> Html {
    let visit = view.run().visit();
    let index = visit.index;
    let turn = visit.record.named().len();
    let faces = kind.drawn(visit.bundle, visit.seed);
    let Some((person, shown)) = faces.get(turn) else { return Html::default() };
    let face = match person.photo(shown.name()).and_then(|path| view.driver.setting().images.urls.get(path)) {
        Some(address) => html! { <img src={address.clone()} alt="" draggable="false" /> },
        None => {
            html! { <Face look={Rc::new(person.look.clone().unwrap_or_default())} pose={Pose::of_faces(&[(*shown, 1.0)])} /> }
        }
    };
    // In one order for all of a participant's faces, so that they needn't search.
    let mut options = kind.expressions.clone();
    visit.seed.stream("options").shuffle(&mut options);
    let option = |expression: &Expression| {
        let label = ui::say("span", "", &view.say(&["face.", expression.name()].concat()));
        ui::choice("option", ["radio", "named", expression.name()], true, false, label)
    };
    let driver = view.driver.clone();
    let on_submit = Callback::from(move |form: HtmlFormElement| {
        let chosen = |it: &Expression| ui::find(&form, &format!(":checked[value={}]", it.name())).is_some();
        match Expression::ALL.iter().copied().find(chosen) {
            Some(named) => driver.send(Event::Input(index, Input::Faces(faces::Input { turn, named }))),
            None => {
                driver.object();
                ui::focus(&form, "input");
            }
        }
    });
    let (label, style) = (view.say("face.still"), format!("width:{}px", kind.size_px));
    let attributes = [
        ("class", "stimulus"),
        ("data-face", "still"),
        ("role", "img"),
        ("aria-label", &label),
        ("style", &style),
    ];
    let body = [
        ui::tagged("div", &attributes, &[face]),
        ui::fields(&options.iter().map(option).collect::<Vec<_>>()),
    ];
    let question = [
        ui::say("legend", "", &view.counted("face.which", turn + 1, faces.len())),
        ui::element("div", "question-body", &body),
        ui::when(view.objects, ui::objection("", &view.say("face.choose"))),
    ];
    let parts = [view.introduction(step), ui::element("fieldset", "question naming", &question)];
    ui::form(&view.say("page.continue"), on_submit, &parts, Html::default())
}

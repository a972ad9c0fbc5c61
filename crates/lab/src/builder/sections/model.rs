//! Where one condition gets its faces.

use affectarium_lab_model::models::{self, Kind};
use affectarium_pack::draft::{Draft, Place};
use yew::prelude::*;

use super::{script, track};
use crate::builder::fields::{choices, condition_choices};
use crate::builder::form::{Form, stack, when};
use crate::widgets::Menu;

const FACES: [(&str, &str); 4] = [
    ("acore", "What each person feels, by the ACORE model"),
    ("neutral", "Always neutral"),
    ("random", "Random expressions"),
    ("shuffled", "The model's faces, on the wrong people"),
];

const MINDS: [(&str, &str); 7] = [
    ("minds/reactive.json", "Reactive: only reacts to what has happened"),
    ("minds/reactive-joy.json", "Reactive, with joy in place of hope"),
    ("minds/anticipatory.json", "Anticipatory: learns what to expect"),
    ("minds/wary.json", "Wary: anticipatory, and dreads stronger enemies"),
    ("minds/attentive.json", "Attentive: minds what is in front of him"),
    ("minds/anxious.json", "Anxious: expects the worst"),
    ("minds/bold.json", "Bold: expects the best"),
];

/// Its name in the menu, and what is said of it once it is chosen.
fn words(kind: Kind) -> [&'static str; 2] {
    match kind {
        Kind::Acore => {
            ["The ACORE model", "Joy, hope, fear and distress, from what each character gains and loses."]
        }
        Kind::Social => [
            "The social model",
            "22 emotions, such as anger, gratitude and pity, from what characters do to each other.",
        ],
        Kind::Neutral => ["Always neutral", "A baseline without any expression."],
        Kind::Random => ["Random expressions", "A baseline whose faces ignore what happens."],
        Kind::Shuffled => [
            "Another condition's faces, shuffled",
            "A baseline with as much expression, at the wrong moments.",
        ],
        Kind::Mind => ["A hero's mind", "For the dungeon only."],
        Kind::Script => ["Your own script", "A few lines of JavaScript. It begins as a template that works."],
        Kind::Track => {
            ["Your own table of faces", "A track: made beforehand, in a spreadsheet or by any program."]
        }
        Kind::ShuffledAcore => ["ACORE's faces, shuffled", "A baseline with as much expression as ACORE."],
        Kind::ByScene => ["One model in the line, and a mind in the dungeon", ""],
    }
}

pub fn has_step(draft: &Draft, kind: &str) -> bool {
    draft.steps().iter().any(|step| draft.is_kind(step, kind))
}

fn chooser(form: &Form, condition: &Place, now: Option<Kind>) -> Html {
    let suits = |kind: &Kind| *kind != Kind::Mind || has_step(&form.draft, "dungeon");
    let mut offered: Vec<Option<Kind>> = Kind::MODELS.iter().map(|it| it.0).filter(suits).map(Some).collect();
    let chosen = offered.iter().position(|kind| *kind == now).unwrap_or_else(|| {
        offered.push(now);
        offered.len() - 1
    });
    let names: Vec<String> =
        offered.iter().map(|kind| kind.map_or("Choose…", |it| words(it)[0]).into()).collect();
    let (place, editor, owner) = (condition.at("model.kind"), form.editor.clone(), condition.clone());
    let mut keys = vec!["model"];
    keys.extend((now != Some(Kind::ByScene)).then_some("faces"));
    keys.extend((!matches!(now, Some(Kind::ByScene | Kind::Mind))).then_some("mind"));
    let (ties, problems) =
        form.ties_among(&place, |it| keys.iter().any(|key| it.path == condition.at(key).to_string()));
    // Arrow keys choose each entry that they pass, so a run of choices counts as one, like typing.
    let choose = move |index: usize| {
        editor.type_in(&place, |draft| {
            offered[index].into_iter().for_each(|kind| models::choose(draft, &owner, kind))
        })
    };
    html! {
        <div class="build-field">
            <label for={ties.id.clone()}>{ "Faces come from" }</label>
            <Menu {ties} {names} {chosen} {choose} />
            <p class="build-help">{ now.map(|kind| words(kind)[1]) }</p>
            { problems }
        </div>
    }
}

fn mind(form: &Form, condition: &Place) -> Html {
    let help = "Make another in the Playground, and add it under “Files”.";
    form.file(&models::file_place(&form.draft, condition), ["The hero's mind", help], "minds/", &MINDS)
}

fn original(form: &Form, condition: &Place) -> Html {
    let fit = models::shufflable(&form.draft, condition);
    let mut offered = condition_choices(&form.draft);
    offered.retain(|(id, _)| fit.iter().any(|it| form.draft.get(&it.at("id")) == id));
    let help =
        if offered.is_empty() { "First give another condition a model that follows the events." } else { "" };
    form.choice(&condition.at("model.of"), "Whose faces are shuffled", help, offered)
}

pub fn view(form: &Form, condition: &Place) -> Html {
    let (now, has) = (Kind::of(&form.draft, condition), |key| !form.draft.get(&condition.at(key)).is_null());
    let tidy = || {
        let condition = condition.clone();
        form.button("Keep only this model", "small", move |draft, _| {
            models::drop_short_forms(draft, &condition)
        })
    };
    stack([
        chooser(form, condition, now),
        when(has("model") && (has("faces") || has("mind")), tidy),
        match now {
            Some(Kind::Shuffled) => original(form, condition),
            Some(Kind::Social) => {
                form.fold("The model's settings", || form.described(&condition.at("model.settings"), &[]))
            }
            Some(Kind::Mind) => mind(form, condition),
            Some(Kind::ByScene) => stack([
                form.choice(&condition.at("faces"), "Faces in the line", "", choices(&FACES)),
                mind(form, condition),
            ]),
            Some(Kind::Script) => script::view(form, condition),
            Some(Kind::Track) => track::view(form, condition),
            Some(Kind::Acore | Kind::Neutral | Kind::Random | Kind::ShuffledAcore) | None => Html::default(),
        },
    ])
}

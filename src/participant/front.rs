//! The front page: what people come to do, and the site's studies, as `front.json` lists them.

use std::rc::Rc;

use affectarium_face::{CastFile, Expression, Pose};
use affectarium_study::check::json;
use affectarium_study::format::{Front, Offer, is_id};
use affectarium_study::{Wording, best_language};
use serde::de::DeserializeOwned;
use yew::prelude::*;

use super::{language, ui};
use crate::browser::{self, device, net};
use crate::stage::face::Face;

/// Each job's words, its address in the lab, the study that it begins from, and the face that stands for it.
const JOBS: [([&str; 2], &str, Option<&str>, Expression); 5] = [
    (["front.model", "front.model_about"], "lab.html#build/new/model", Some("shuffled"), Expression::Hope),
    (["front.clips", "front.clips_about"], "lab.html#build/new/clips", Some("clips"), Expression::Fear),
    (
        ["front.stories", "front.stories_about"],
        "lab.html#build/new/stories",
        Some("stories"),
        Expression::Joy,
    ),
    (["front.paper", "front.paper_about"], "lab.html#build/new/paper", Some("line"), Expression::Distress),
    (["front.data", "front.data_about"], "lab.html#data", None, Expression::Relief),
];

async fn read<T: DeserializeOwned>(path: &str) -> Result<T, String> {
    json::read(&net::site_file(path).await?)
}

pub async fn page() -> Result<Html, String> {
    let front: Front = read("front.json").await.map_err(|cause| format!("front.json: {cause}"))?;
    let cast = read::<CastFile>("casts/drawn.json").await;
    let mut offered = Vec::new();
    for language in &front.languages {
        let translation = match &language.translation {
            Some(path) => read(path).await.unwrap_or_default(),
            None => Default::default(),
        };
        offered.push(Wording::new(
            &language.code,
            read(&language.locale()).await.unwrap_or_default(),
            translation,
        ));
    }
    let asked = browser::query().get("lang").cloned();
    let wanted: Vec<String> = asked.iter().cloned().chain(device::languages()).collect();
    let codes: Vec<&str> = offered.iter().map(Wording::code).collect();
    let best = best_language(&codes, &wanted.iter().map(String::as_str).collect::<Vec<_>>());
    let wording =
        &offered.iter().find(|it| Some(it.code()) == best).or(offered.first()).cloned().unwrap_or_default();
    language::adopt(wording, "Affectarium");

    let mut looks = cast.into_iter().flat_map(|cast| cast.people).filter_map(|person| person.look).step_by(3);
    let is_listed = |name| front.studies.iter().chain(&front.examples).any(|offer| offer.study == name);
    let mut jobs = Vec::new();
    for ([word, about], address, base, expression) in JOBS {
        let face =
            looks.next().map(|look| html! { <Face look={Rc::new(look)} pose={Pose::of(expression, 1.0)} /> });
        let link = ui::tagged("a", &[("href", address)], &[ui::text(wording.say(word))]);
        let parts = [
            ui::tagged("div", &[("class", "front-face"), ("aria-hidden", "true")], face.as_slice()),
            ui::element("h3", "", &[link]),
            ui::say("p", "", wording.say(about)),
        ];
        jobs.extend(base.is_none_or(is_listed).then(|| ui::element("li", "front-job", &parts)));
    }
    let carried = asked.map(|_| ["&lang=", wording.code()].concat()).unwrap_or_default();
    let listed = |offers: &[Offer], main| -> Vec<Html> {
        offers.iter().filter(|it| is_id(&it.study)).map(|it| offer(wording, it, main, &carried)).collect()
    };
    let link = |language: &Wording, current: bool| {
        let address = ["?lang=", language.code()].concat();
        let attributes = [("href", &*address), ("aria-current", if current { "true" } else { "" })];
        ui::tagged("a", &attributes, &[ui::text(language.name())])
    };
    let open_lab = ui::tagged(
        "a",
        &[("class", "button"), ("href", "lab.html")],
        &[ui::text(wording.say("front.open_lab"))],
    );
    let lab = card(wording.say("front.lab"), wording.say("front.lab_about"), &[open_lab]);
    let more = [
        ui::say("h2", "", wording.say("front.more")),
        ui::element("div", "front-cards front-examples", &listed(&front.examples, false)),
    ];
    let parts = [
        language::picker(&offered, wording, &link),
        ui::say("h1", "", "Affectarium"),
        ui::say("p", "front-lead", wording.say("front.lead")),
        ui::say("h2", "", wording.say("front.jobs")),
        ui::element("ul", "front-jobs", &jobs),
        ui::say("h2", "", wording.say("front.try")),
        ui::element("div", "front-cards", &[ui::group(&listed(&front.studies, true)), lab]),
        ui::when(!front.examples.is_empty(), ui::group(&more)),
    ];
    Ok(ui::element("main", "front", &parts))
}

fn card(title: &str, about: &str, links: &[Html]) -> Html {
    let parts = [ui::say("h3", "", title), ui::say("p", "", about), ui::element("div", "actions", links)];
    ui::element("section", "front-card", &parts)
}

fn offer(wording: &Wording, offer: &Offer, main: bool, carried: &str) -> Html {
    let title = wording.translate(&offer.title);
    let link = |id, class, query: &str| {
        let address = format!("index.html?study={}{query}{carried}", offer.study);
        let label = format!("{}: {title}", wording.say(id));
        ui::tagged(
            "a",
            &[("class", class), ("href", &address), ("aria-label", &label)],
            &[ui::text(wording.say(id))],
        )
    };
    let links = [
        link("front.take_part", if main { "button primary" } else { "" }, ""),
        link("front.pilot", "", "&pilot=1"),
    ];
    card(title, wording.translate(&offer.about), &links)
}

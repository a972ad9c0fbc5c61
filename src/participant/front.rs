//! The front page: the site's studies, as `front.json` lists them, and the way to the lab.

use std::rc::Rc;

use affectarium_face::{Cast, Expression, Look, Pose};
use affectarium_study::check::json;
use affectarium_study::format::is_id;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use yew::prelude::*;

use super::notices;
use crate::browser::net;
use crate::stage::face::Face;

#[derive(Deserialize)]
struct Front {
    studies: Vec<Entry>,
    #[serde(default)]
    examples: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    study: String,
    title: String,
    #[serde(default)]
    about: String,
}

async fn read<T: DeserializeOwned>(path: &str) -> Result<T, String> {
    let document = json::parse(&net::site_file(path).await?).map_err(|error| error.to_string())?;
    serde_json::from_value(document).map_err(|error| error.to_string())
}

pub async fn page() -> Html {
    gloo::utils::document().set_title("Affectarium");
    let (front, cast) =
        futures::future::join(read::<Front>("front.json"), read::<Cast>("casts/drawn.json")).await;
    let front = match front {
        Ok(front) => front,
        Err(cause) => {
            return notices::trouble(
                "The list of studies could not be loaded",
                &format!("front.json: {cause}"),
            );
        }
    };
    let looks = cast.into_iter().flat_map(|cast| cast.people).filter_map(|person| person.look).step_by(3);
    let faces =
        [Expression::Hope, Expression::Fear, Expression::Joy, Expression::Distress, Expression::Relief];
    let portrait = |(look, expression): (Look, Expression)| {
        html! { <div class="front-face"><Face look={Rc::new(look)} pose={Pose::of(expression, 1.0)} /></div> }
    };
    let listed = |entries: &[Entry], main| {
        entries.iter().filter(|it| is_id(&it.study)).map(|it| entry(it, main)).collect::<Html>()
    };
    html! {
        <main class="front">
            <div class="front-faces">{ for looks.zip(faces).map(portrait) }</div>
            <h1>{ "Affectarium" }</h1>
            <p class="front-lead">{ "Are virtual characters' emotions believable? Run the study in a browser, and find out." }</p>
            <div class="front-cards">
                { listed(&front.studies, true) }
                <section class="front-card">
                    <h2>{ "The lab" }</h2>
                    <p>{ "For experimenters: from a folder of logs to statistics, plots and replays." }</p>
                    <div class="actions"><a class="button" href="lab.html">{ "Open the lab" }</a></div>
                </section>
            </div>
            if !front.examples.is_empty() {
                <h2>{ "More studies to start from" }</h2>
                <div class="front-cards">{ listed(&front.examples, false) }</div>
            }
        </main>
    }
}

fn entry(Entry { study, title, about }: &Entry, main: bool) -> Html {
    let link = format!("index.html?study={study}");
    html! {
        <section class="front-card">
            <@{if main { "h2" } else { "h3" }}>{ title }</@>
            <p>{ about }</p>
            <div class="actions">
                <a class={classes!("button", main.then_some("primary"))} href={link.clone()} aria-label={format!("Take part: {title}")}>{ "Take part" }</a>
                <a href={format!("{link}&pilot=1")} aria-label={format!("Pilot run: {title}")}>{ "Pilot run" }</a>
            </div>
        </section>
    }
}

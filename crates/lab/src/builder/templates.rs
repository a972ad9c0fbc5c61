//! What people come to do, and the study that each begins from.

use affectarium_lab_model::own_model;
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::format::{Front, is_id};
use affectarium_web::browser::net::site_file;
use gloo::utils::window;
use yew::prelude::*;

use super::editor::Editor;
use super::route::Section;
use crate::address;
use crate::site_studies::use_front;
use crate::widgets::{button, use_loaded};

struct Job {
    title: &'static str,
    about: &'static str,
    /// Each button's label, and its template.
    starts: &'static [(&'static str, &'static str)],
}

const JOBS: [Job; 4] = [
    Job {
        title: "Test my model",
        about: "Compares your model with ACORE, and with its own faces shuffled. It begins as a short script that works.",
        starts: &[("Start with the template", "model")],
    },
    Job {
        title: "Rate my clips",
        about: "Shows a video by condition, and asks for a rating after each. Drop your own files in place of ours.",
        starts: &[("Start with four clips", "clips")],
    },
    Job {
        title: "Write a scenario",
        about: "Acts out a story under two models. Edit it line by line, and watch the faces change.",
        starts: &[("Start with two stories", "stories")],
    },
    PAPER,
];

const PAPER: Job = Job {
    title: "Repeat a paper",
    about: "The purchase line of Manavalan, Bulitko and Spetch (2015), or the dungeon of Vieira (2021), each with its planned tests.",
    starts: &[("Start with the line", "line"), ("Start with the dungeon", "dungeon")],
};

fn base(template: &str) -> String {
    if template == "model" { own_model::BASE.into() } else { format!("studies/{template}.json") }
}

/// Makes a draft, and gives the address of what its author will want to change first.
async fn begin(template: String) -> Result<String, String> {
    let path = Some(base(&template)).filter(|_| is_id(&template)).ok_or("There is no such template.")?;
    let bytes = site_file(&path).await.map_err(|cause| format!("{path} could not be loaded: {cause}."))?;
    let draft = if template == "model" { own_model::study(bytes) } else { Draft::new(bytes) };
    let (section, place) = match template.as_str() {
        "model" => (Section::Conditions, Some(Place::study("conditions[0]"))),
        "clips" => (Section::Steps, draft.steps().into_iter().find(|step| draft.is_kind(step, "media"))),
        "stories" => (Section::Stories, None),
        _ => (Section::Basics, None),
    };
    let id = Editor::create(draft).await;
    Editor::open_next_at(place.unwrap_or_default());
    Ok(format!("#build/{id}/{}", section.id()))
}

/// Nothing for a job whose templates this site lacks.
fn card(job: &Job, front: &Front) -> Option<Html> {
    let is_here = |template: &str| {
        front.studies.iter().chain(&front.examples).any(|offer| base(&offer.study) == base(template))
    };
    let start = |&(label, template): &(&'static str, &'static str)| {
        button(label, "small", move || address::go_to(&format!("build/new/{template}")))
    };
    let starts = Vec::from_iter(job.starts.iter().filter(|(_, template)| is_here(template)).map(start));
    (!starts.is_empty()).then(|| {
        html! {
            <div class="lab-panel build-offer">
                <h3>{ job.title }</h3>
                <p class="muted">{ job.about }</p>
                <div class="build-actions">{ for starts }</div>
            </div>
        }
    })
}

pub fn cards(front: &Front) -> Html {
    html! { <div class="build-jobs">{ for JOBS.iter().filter_map(|job| card(job, front)) }</div> }
}

#[derive(PartialEq, Properties)]
pub struct BeginningProps {
    pub template: String,
}

/// `#build/new/JOB`. The draft takes this address's place in the history, so that going back makes no second one.
#[function_component]
pub fn Beginning(BeginningProps { template }: &BeginningProps) -> Html {
    let front = use_front();
    let failure = use_loaded(template.clone(), async |template| match template.as_str() {
        "paper" => None,
        _ => begin(template).await.map(|address| drop(window().location().replace(&address))).err(),
    });
    match failure.as_deref() {
        _ if template == "paper" => html! { <><h2>{ "Which one?" }</h2>{ card(&PAPER, &front) }</> },
        Some(Some(cause)) => {
            html! { <p class="notice bad">{ cause }{ " " }<a href="#build">{ "See the others." }</a></p> }
        }
        _ => html! { <p class="muted">{ "Making the study…" }</p> },
    }
}

//! A condition's script or track at work, beside another model.

use std::rc::Rc;
use std::sync::Arc;

use affectarium_lab_model::models::rivals;
use affectarium_lab_model::playing::Playing;
use affectarium_pack::draft::Place;
use affectarium_study::Bundle;
use affectarium_web::browser::sandbox::Sandbox;
use yew::prelude::*;

use super::editor::Editor;
use super::form::{Form, heading, hint, stack};
use crate::replay::{Comparison, Dressing, Pair};
use crate::widgets::{notices, select, use_loaded};

/// How many stories a scene without a pool offers.
const SAMPLES: u32 = 3;

#[derive(Properties)]
struct PreviewProps {
    editor: Editor,
    bundle: Arc<Bundle>,
    /// The condition's id, or the level's.
    id: String,
}

impl PartialEq for PreviewProps {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bundle, &other.bundle) && self.id == other.id
    }
}

struct Shown {
    stories: Vec<String>,
    story: usize,
    rivals: Vec<String>,
    rival: usize,
    pair: Pair,
}

async fn perform(bundle: &Bundle, id: &str, story: usize, rival: usize) -> Result<Shown, String> {
    let condition =
        bundle.study.conditions.iter().find(|it| it.is_named(id)).ok_or("the study has no such condition")?;
    let mut takes = bundle.takes(SAMPLES)?;
    takes.retain(|take| take.step.is_shown_in(condition));
    let story = story.min(takes.len().checked_sub(1).ok_or("this condition has no scene")?);
    let (take, rivals) = (&takes[story], rivals(&bundle.study, takes[story].step, condition));
    let (rival, engine) = (rival.min(rivals.len() - 1), &mut Sandbox::default());
    let own = Playing::performed(take, condition, engine).await?;
    let pair = Pair(Rc::new([own, Playing::performed(take, &rivals[rival], engine).await?]));
    Ok(Shown {
        stories: takes.iter().map(|take| take.staging.name.clone()).collect(),
        rivals: rivals.into_iter().map(|it| it.id).collect(),
        story,
        rival,
        pair,
    })
}

#[function_component]
fn Preview(PreviewProps { editor, bundle, id }: &PreviewProps) -> Html {
    let (story, rival) = (use_state(|| 0), use_state(|| 0));
    let fresh = use_loaded((Arc::as_ptr(bundle), id.clone(), *story, *rival), {
        let bundle = bundle.clone();
        async move |(_, id, story, rival)| perform(&bundle, &id, story, rival).await
    });
    // The last faces stay until the next are ready, so that the page holds still while someone types.
    let (latest, is_busy) = (use_mut_ref(|| None), fresh.is_none());
    if !is_busy {
        latest.replace(fresh);
    }
    let latest = latest.borrow();
    let shown = match latest.as_deref() {
        Some(Ok(shown)) => shown,
        Some(Err(cause)) => return notices(&[format!("There is no preview: {cause}.")]),
        None => return hint("Running the model…"),
    };
    let photos = bundle.images.keys().filter_map(|path| Some((path.clone(), editor.picture(path)?)));
    let dressing = Dressing { photos: Rc::new(photos.collect()), wording: bundle.wording("").into() };
    let key = format!("{} {}", shown.stories[shown.story], shown.pair.0[0].plot.seconds);
    html! {
        <div class="build-preview" aria-busy={is_busy.to_string()}>
            <div class="lab-row">
                { select("Story", shown.stories.clone(), shown.story, move |index| story.set(index)) }
                { select("Beside", shown.rivals.clone(), shown.rival, move |index| rival.set(index)) }
            </div>
            <div>{ html! { <Comparison {key} pair={shown.pair.clone()} {dressing} /> } }</div>
        </div>
    }
}

pub fn view(form: &Form, condition: &Place) -> Html {
    let id = form.draft.text(&condition.at("id")).to_owned();
    let (editor, state) = (form.editor.clone(), form.editor.state());
    let body = match &state.trial {
        Some(trial) => html! { <Preview {editor} bundle={trial.bundle.clone()} {id} /> },
        None if state.is_checked() => hint("It appears once the study's errors are mended."),
        None => hint("Running the model…"),
    };
    stack([heading("Preview"), body])
}

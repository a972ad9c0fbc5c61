//! The faces beside a script's lines, under each condition's model.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use affectarium_face::{Actor, Mien, svg};
use affectarium_lab_model::playing::{Playing, Set};
use affectarium_lab_model::storyboard::{Panel, panels};
use affectarium_study::Bundle;
use affectarium_web::browser::sandbox::Sandbox;
use gloo::file::{Blob, ObjectUrl};
use yew::prelude::*;

use super::editor::Editor;
use crate::replay::{Dressing, fault, stage};
use crate::widgets::{notices, select, use_loaded};

/// Drawings by what they show, since most come again and again. An image costs a page far less than a live face.
type Drawings = Rc<RefCell<BTreeMap<String, ObjectUrl>>>;

struct Board {
    panels: Vec<Option<Panel>>,
    dressing: Dressing,
    drawings: Drawings,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Properties)]
pub struct StoryboardProps {
    pub editor: Editor,
    /// The study as it last was without errors.
    pub bundle: Option<Arc<Bundle>>,
    pub is_stale: bool,
    /// The story's.
    pub path: String,
    pub children: Html,
}

impl PartialEq for StoryboardProps {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

/// Runs the models for the [`Faces`] and the [`Still`] within it.
#[function_component]
pub fn Storyboard(StoryboardProps { editor, bundle, is_stale, path, children }: &StoryboardProps) -> Html {
    let drawings: Drawings = use_mut_ref(BTreeMap::new);
    let (editor, bundle) = (editor.clone(), bundle.clone());
    let fresh = use_loaded((bundle.as_ref().map(Arc::as_ptr), path.clone()), async move |(_, path)| {
        let bundle = bundle.filter(|bundle| bundle.files.contains_key(&path))?;
        let photos = bundle.images.keys().filter_map(|path| Some((path.clone(), editor.picture(path)?)));
        let dressing = Dressing { photos: Rc::new(photos.collect()), wording: bundle.wording("").into() };
        let panels = panels(&bundle, &path, &mut Sandbox::default()).await;
        Some(panels.map(|panels| Rc::new(Board { panels, dressing, drawings })))
    });
    // The last faces stay until the next are ready, so that the page holds still while someone types.
    let (latest, is_busy) = (use_mut_ref(|| None), fresh.is_none());
    if !is_busy {
        latest.replace(fresh);
    }
    let outcome = latest.borrow().as_deref().cloned().flatten();
    let mut said = Vec::from_iter(
        outcome.iter().filter_map(|it| Some(format!("There are no faces: {}.", it.as_ref().err()?))),
    );
    said.extend(
        is_stale.then(|| "The faces follow the script again once the study's errors are mended.".into()),
    );
    let context = outcome.and_then(Result::ok);
    let playings = context
        .iter()
        .flat_map(|board| board.panels.iter().flatten())
        .flat_map(|panel| panel.playings.iter());
    let failed = playings.into_iter().find(|playing| playing.fault.is_some()).map(fault);
    html! {
        <div class={classes!("script", is_stale.then_some("stale"))} aria-busy={is_busy.to_string()}>
            <ContextProvider<Option<Rc<Board>>> {context}>{ children.clone() }</ContextProvider<Option<Rc<Board>>>>
            <div>{ notices(&said) }{ failed }</div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct BeatProps {
    /// Its place in the story.
    pub beat: usize,
}

impl Board {
    fn picture(&self, person: &Actor, mien: &Mien) -> String {
        let photo =
            person.photo_of(mien).or(person.photo("neutral")).and_then(|path| self.dressing.photos.get(path));
        photo.cloned().unwrap_or_else(|| {
            let (look, pose) = (person.look.clone().unwrap_or_default(), mien.pose().rounded());
            let draw = || Blob::new_with_options(svg(&look, &pose).as_str(), Some("image/svg+xml")).into();
            self.drawings.borrow_mut().entry(format!("{look:?}{pose:?}")).or_insert_with(draw).to_string()
        })
    }

    fn row(&self, playing: &Playing, seconds: f64) -> Html {
        let Set::Story { cast, telling, .. } = &playing.set else { return Html::default() };
        let cells = telling.story.characters.iter().filter_map(|role| {
            let (person, showing) = (cast.people.iter().find(|it| it.name == role.person)?, playing.faces().until(&role.id, seconds).last());
            let mien = showing.map(|it| it.mien.clone()).unwrap_or_default();
            let feeling = mien.emotion().unwrap_or(mien.lead().0.name()).replace('_', " ");
            let title = showing.and_then(|it| it.cue.affect.why.clone());
            let picture = html! { <img src={self.picture(person, &mien)} alt={role.name().to_owned()} loading="lazy" /> };
            Some(html! { <td {title}><span>{ picture }</span>{ feeling }</td> })
        });
        html! { <tr><th scope="row">{ &playing.condition }</th>{ for cells }</tr> }
    }
}

/// Everyone's face once a line's event has happened.
#[function_component]
pub fn Faces(BeatProps { beat }: &BeatProps) -> Html {
    let board = use_context::<Option<Rc<Board>>>().flatten();
    let table = board.as_ref().and_then(|board| {
        let panel = board.panels.get(*beat)?.as_ref()?;
        let rows = panel.playings.iter().map(|playing| board.row(playing, panel.seconds));
        Some(html! { <table aria-label={format!("Faces at line {}", beat + 1)}><tbody>{ for rows }</tbody></table> })
    });
    html! { <div class="script-faces">{ table }</div> }
}

/// That moment as a participant sees it, with the reasons.
#[function_component]
pub fn Still(BeatProps { beat }: &BeatProps) -> Html {
    let (board, chosen) = (use_context::<Option<Rc<Board>>>().flatten(), use_state(|| 0));
    let Some((board, panel)) = board.as_ref().and_then(|it| Some((it, it.panels.get(*beat)?.as_ref()?)))
    else {
        return Html::default();
    };
    let index = usize::min(*chosen, panel.playings.len().saturating_sub(1));
    let Some(playing) = panel.playings.get(index) else { return Html::default() };
    let names = panel.playings.iter().map(|it| it.condition.clone()).collect();
    html! {
        <div class="script-still">
            { select("As it is seen in", names, index, move |index| chosen.set(index)) }
            <div inert=true>{ stage(playing, 1000.0 * panel.seconds, &board.dressing) }</div>
            { crate::replay::cues(playing, panel.seconds) }
        </div>
    }
}

//! The stage as a component: it measures its room, and draws one moment in it.

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use affectarium_face::Cast;
use affectarium_scenes::line::LineRecord;
use affectarium_study::Wording;
use web_sys::Element;
use yew::prelude::*;

use super::layout::{Layout, Plan};
use super::person::{self, Portrait};
use super::shop::{self, Shop};
use super::story::Moment;
use crate::browser::device::prefers_reduced_motion;
use crate::browser::watch::EachResize;

/// What a [`LineStage`] shows.
#[derive(PartialEq, Properties)]
pub struct LineStageProps {
    /// The cast from which the record's people were drawn.
    pub cast: Rc<Cast>,
    /// What happens.
    pub record: Rc<LineRecord>,
    /// The moment to show. Beat `i` starts at `LEAD_IN_MS + i * beat_ms`.
    pub time_ms: f64,
    /// The length of a beat.
    pub beat_ms: f64,
    /// The preloaded address of each photograph, by its path in the cast.
    #[prop_or_default]
    pub photos: Rc<BTreeMap<String, String>>,
    /// The language.
    #[prop_or_default]
    pub wording: Arc<Wording>,
}

/// One moment of a line. It fills its parent's width, and at most the window's height less the CSS variable
/// `--line-chrome`, which is what the rest of the page needs.
#[function_component]
pub fn LineStage(props: &LineStageProps) -> Html {
    let LineStageProps { cast, record, photos, wording, .. } = props;
    let gauge = use_node_ref();
    let size = use_size(gauge.clone());
    let calm = prefers_reduced_motion();
    let layout = use_memo((size, record.people.len()), |&((width, height), people)| {
        Layout::new(width, height, people)
    });
    let portraits = use_memo((cast.clone(), record.clone(), photos.clone()), |(cast, record, photos)| {
        let people = record.people.iter().map(|member| cast.people.get(member.cast_index as usize));
        let portrait = |(id, person)| {
            if Some(id) == record.player { Portrait::Outline } else { Portrait::of(person, photos) }
        };
        (0..).zip(people).map(portrait).collect::<Vec<_>>()
    });

    let moment = Moment { record, time_ms: props.time_ms, beat_ms: props.beat_ms, calm };
    let people = portraits
        .iter()
        .enumerate()
        .map(|(id, portrait)| person::view(&moment, id, portrait, &layout, wording));
    let style = format!(
        "height:{:.0}px;font-size:{}px;--face:{}px;--frame:{}px",
        layout.height,
        layout.text(),
        layout.face,
        layout.frame()
    );
    html! {
        <div class="line-stage" role="group" aria-label={wording.say("line.scene").to_owned()}>
            <div class="line-gauge" ref={gauge} />
            <div class={classes!("line-room", (layout.plan == Plan::Compact).then_some("line-compact"))} {style}>
                <Shop layout={layout.clone()} {wording} />
                { for people }
            </div>
            { shop::legend(wording) }
        </div>
    }
}

/// An element's size, kept up to date. It is 0 until the first render, which is corrected before any paint.
#[hook]
fn use_size(node: NodeRef) -> (f64, f64) {
    let size = use_state_eq(|| (0.0, 0.0));
    let setter = size.setter();
    use_effect_with(node, move |node| {
        let watching = node.cast::<Element>().and_then(|element| {
            let measured = element.clone();
            let measure =
                move || setter.set((measured.client_width().into(), measured.client_height().into()));
            measure();
            EachResize::new(&[&element], Box::new(measure))
        });
        move || drop(watching)
    });
    *size
}

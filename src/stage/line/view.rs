//! The stage as a component: it measures its room, and draws one moment in it.

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use affectarium_face::CastFile;
use affectarium_scenes::line::LineRecord;
use affectarium_study::Wording;
use affectarium_study::model::Timeline;
use web_sys::Element;
use yew::prelude::*;

use super::layout::{Layout, Plan};
use super::person;
use super::shop::{self, Shop};
use super::story::Moment;
use crate::browser::device::prefers_reduced_motion;
use crate::browser::watch::EachResize;
use crate::stage::portrait::Portrait;

/// What a [`LineStage`] shows.
#[derive(PartialEq, Properties)]
pub struct LineStageProps {
    /// The cast from which the record's people were drawn.
    pub cast: Rc<CastFile>,
    /// What happens.
    pub record: Rc<LineRecord>,
    /// The faces, if they are not the record's own.
    #[prop_or_default]
    pub timeline: Option<Rc<Timeline>>,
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
    /// What to do in a window that has no room for all the faces.
    #[prop_or_default]
    pub cramped: Cramped,
}

/// What a stage does when its window is too small.
#[derive(Clone, Default, PartialEq)]
pub enum Cramped {
    /// It runs past the window's edge.
    #[default]
    Scroll,
    /// It asks for more room instead, and offers smaller faces.
    Ask {
        /// Hears when it begins and ends asking. The time must stand still meanwhile.
        on_asking: Callback<bool>,
        /// Whether the offer is taken at once, as by a bot.
        accepts: bool,
    },
}

/// One moment of a line. It fills its parent's width, and at most the window's height less the CSS variable
/// `--line-chrome`, which is what the rest of the page needs.
#[function_component]
pub fn LineStage(props: &LineStageProps) -> Html {
    let LineStageProps { cast, record, photos, wording, .. } = props;
    let gauge = use_node_ref();
    let size = use_size(gauge.clone());
    let calm = prefers_reduced_motion();
    let accepted = use_state_eq(|| false);
    let layouts = use_memo((size, record.people.len()), |&((width, height), people)| {
        let readable = Rc::new(Layout::new(width, height, people));
        let fits = width == 0.0 || readable.fits(width, height);
        let shrunk = (!fits).then(|| Layout::shrunk(width, height, people).map(Rc::new));
        Layouts { readable, fits, shrunk: shrunk.flatten() }
    });
    let layout = match &props.cramped {
        Cramped::Ask { accepts, .. } if !layouts.fits => {
            layouts.shrunk.clone().filter(|_| *accepts || *accepted)
        }
        Cramped::Ask { .. } | Cramped::Scroll => Some(layouts.readable.clone()),
    };
    let cramped = props.cramped.clone();
    use_effect_with(layout.is_none(), move |&asking| {
        if let Cramped::Ask { on_asking, .. } = cramped {
            on_asking.emit(asking);
        }
    });
    let portraits = use_memo((cast.clone(), record.clone(), photos.clone()), |(cast, record, photos)| {
        let people = record.people.iter().map(|member| cast.people.get(member.cast_index as usize));
        let portrait = |(id, person)| (Some(id) != record.player).then(|| Portrait::of(person, photos));
        (0..).zip(people).map(portrait).collect::<Vec<_>>()
    });

    let moment = Moment {
        record,
        timeline: props.timeline.as_deref(),
        time_ms: props.time_ms,
        beat_ms: props.beat_ms,
        calm,
    };
    let on_accept = layouts.shrunk.is_some().then(|| Callback::from(move |_| accepted.set(true)));
    html! {
        <div class="line-stage" role="group" aria-label={wording.say("line.scene").to_owned()}>
            <div class="line-gauge" ref={gauge} />
            if let Some(layout) = layout {
                { room(&moment, &portraits, &layout, wording) }
                { shop::legend(wording) }
            } else {
                { request_for_room(wording, on_accept) }
            }
        </div>
    }
}

/// The ways to lay a line out in a room of one size.
struct Layouts {
    readable: Rc<Layout>,
    /// Whether that fits. It is taken to, until the room has been measured.
    fits: bool,
    shrunk: Option<Rc<Layout>>,
}

/// The shop and its queue. It is the stimulus, so translators are asked to leave its words as the study has them.
fn room(
    moment: &Moment,
    portraits: &[Option<Portrait>],
    layout: &Rc<Layout>,
    wording: &Arc<Wording>,
) -> Html {
    let people = portraits
        .iter()
        .enumerate()
        .map(|(id, portrait)| person::view(moment, id, portrait.as_ref(), layout, wording));
    let class = classes!("line-room", (layout.plan == Plan::Compact).then_some("line-compact"));
    let style = format!(
        "height:{:.0}px;font-size:{}px;--face:{}px;--frame:{}px",
        layout.height,
        layout.text(),
        layout.face,
        layout.frame()
    );
    html! {
        <div {class} {style} translate="no">
            <Shop layout={layout.clone()} {wording} />
            { for people }
        </div>
    }
}

fn request_for_room(wording: &Wording, on_accept: Option<Callback<MouseEvent>>) -> Html {
    html! {
        <div class="line-cramped">
            <p class="notice" role="alert">{ wording.say("line.cramped") }</p>
            if let Some(onclick) = on_accept {
                <button type="button" class="quiet" {onclick}>{ wording.say("line.shrink") }</button>
            }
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

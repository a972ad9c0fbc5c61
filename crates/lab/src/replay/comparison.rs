//! The same events under two models, on one clock.

use std::rc::Rc;

use affectarium_lab_model::playing::Playing;
use yew::prelude::*;

use super::cues::{cues, events, fault};
use super::stage::{Dressing, stage};
use super::transport::{Timelines, controls, use_clock};

/// Equal only to itself.
#[derive(Clone)]
pub struct Pair(pub Rc<[Playing; 2]>);

impl PartialEq for Pair {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(PartialEq, Properties)]
pub struct ComparisonProps {
    pub pair: Pair,
    pub dressing: Dressing,
}

/// It keeps its time when it is given other faces, so give each story a key of its own.
#[function_component]
pub fn Comparison(ComparisonProps { pair, dressing }: &ComparisonProps) -> Html {
    let [first, _] = &*pair.0;
    let start = use_memo((), |()| first.liveliest_seconds());
    let clock = use_clock(first.plot.seconds * 1000.0, *start * 1000.0);
    let timelines = use_memo(pair.clone(), |pair| {
        let strips = pair.0.iter().flat_map(|playing| {
            playing
                .strips()
                .into_iter()
                .map(|(name, strip)| (format!("{}: {name}", playing.condition), strip))
        });
        Timelines::new(strips.collect())
    });
    let seconds = clock.time_ms / 1000.0;
    let picture = |playing: &Playing| {
        html! { <figure><figcaption>{ &playing.condition }</figcaption><div inert=true>{ stage(playing, clock.time_ms, dressing) }</div></figure> }
    };
    html! {
        <div class="comparison">
            <div>{ for pair.0.iter().map(fault) }</div>
            <div class="comparison-pair">{ for pair.0.iter().map(picture) }</div>
            { controls(&clock, &timelines) }
            <div class="comparison-pair">{ for pair.0.iter().map(|playing| cues(playing, seconds)) }</div>
            { events(first, seconds) }
        </div>
    }
}

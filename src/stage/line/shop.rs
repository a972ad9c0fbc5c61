//! The scenery and the legend, which stay still. The shop has no keeper: a face would compete with the queue's.

use std::rc::Rc;
use std::sync::Arc;

use affectarium_study::Wording;
use yew::prelude::*;

use super::{layout::Layout, reputation::frame_style};

#[derive(PartialEq, Properties)]
pub(super) struct ShopProps {
    pub layout: Rc<Layout>,
    pub wording: Arc<Wording>,
}

#[function_component]
pub(super) fn Shop(ShopProps { layout, wording }: &ShopProps) -> Html {
    let course: Vec<_> = layout.course().collect();
    let carpet: String = course.iter().map(|(x, y)| format!("{x:.0},{y:.0} ")).collect();
    let arrows = course.windows(2).enumerate().map(|(ahead, pair)| {
        let (x, y) = ((pair[0].0 + pair[1].0) / 2.0, (pair[0].1 + pair[1].1) / 2.0);
        let (dx, dy) = layout.forward(ahead + 1);
        // Between rows, the midpoint is hidden by the caption above.
        let y = y - dy * 0.15 * layout.face;
        html! { <path d="M-3-7L3 0L-3 7" transform={format!("matrix({dx} {dy} {} {dx} {x:.0} {y:.0})", -dy)} /> }
    });
    let stock = if layout.counter_on_top() { 3 } else { 2 };
    html! {
        <div class="line-shop" aria-hidden="true">
            <div class={classes!("line-wall", (!layout.counter_on_top()).then_some("line-bunting"))} style={format!("height:{:.0}px", layout.floor)} />
            <svg class="line-carpet">
                <polyline points={carpet} stroke-width={format!("{:.0}", 0.5 * layout.face)} />
                { for arrows }
            </svg>
            <div class={classes!("line-counter", layout.counter_on_top().then_some("line-across"))} style={layout.counter.style()}>
                <div class="line-display">
                    <div class="line-sign">{ wording.say("line.sign") }</div>
                    { till() }
                    { for (0..stock).map(|_| game()) }
                </div>
                <div class="line-desk" />
            </div>
        </div>
    }
}

/// The game's box: a ringed planet over a controller.
pub(super) fn game() -> Html {
    html! {
        <svg class="line-box" viewBox="0 0 30 40">
            <rect width="30" height="40" rx="2.5" fill="#232a52" />
            <path d="M0 6V2.5Q0 0 2.5 0H27.5Q30 0 30 2.5V6Z" fill="#4f8fd0" />
            <circle cx="15" cy="17" r="6" fill="#f0a848" />
            <path d="M9 17C-1 24 14 22 21 17.5S27 11 20 13.5" fill="none" stroke="#fdf0d5" stroke-width="1.2" />
            <path d="M5 10h.1M25 23h.1M24 9h.1" stroke="#fff" stroke-width="1.2" stroke-linecap="round" />
            <path d="M10 28H20Q23 28 24 34T18 34H12Q5 40 6 34T10 28Z" fill="#e8ecf5" />
            <path d="M9 31.5h3.4M10.7 29.8v3.4M18.5 32h1.2M20 30.5h1.2" stroke="#232a52" stroke-width="1.1" />
        </svg>
    }
}

fn till() -> Html {
    html! {
        <svg class="line-till" viewBox="0 0 44 40">
            <path d="M19 12h6v10h-6z" fill="#3c414b" />
            <rect x="9" y="2" width="26" height="12" rx="2" fill="#4b515d" />
            <rect x="12" y="5" width="20" height="6" rx="1" fill="#bfe3cf" />
            <path d="M7 19H37L42 32H2Z" fill="#6a7280" />
            <path d="M11 23H34M9 28H36" stroke="#e6e8ec" stroke-width="2.4" stroke-dasharray="4 2" />
            <rect y="32" width="44" height="8" rx="1.5" fill="#4b515d" />
            <path d="M18 36h8" stroke="#c6cad1" stroke-width="1.5" />
        </svg>
    }
}

pub(super) fn legend(wording: &Wording) -> Html {
    html! {
        <div class="line-legend">
            <span>
                <b>{ wording.say("line.health") }</b>
                <span class="line-health"><span class="line-health-left" style="width:80%" /></span>
            </span>
            <span>
                <b>{ wording.say("line.reputation") }</b>
                { wording.say("line.high") }
                { for [1.0, 0.6, 0.2].map(|level| html! { <span class="line-frame" style={frame_style(level)} /> }) }
                { wording.say("line.low") }
            </span>
        </div>
    }
}

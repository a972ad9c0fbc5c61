//! One person in the queue: portrait, frame, name, health bar, caption and remark.

use affectarium_study::Wording;
use yew::prelude::*;

use super::{
    layout::Layout,
    reputation::frame_style,
    shop,
    story::{Deed, Figure, Moment},
};
use crate::stage::portrait::Portrait;

/// The participant has no portrait, since no model should claim to show their feelings.
fn face(portrait: Option<&Portrait>, moment: &Moment, id: usize) -> Html {
    let Some(portrait) = portrait else {
        return html! {
            <svg viewBox="0 0 100 100" aria-hidden="true" fill="#1f5f6b">
                <circle cx="50" cy="41" r="22" />
                <path d="M10 100c0-22 16-32 40-32s40 10 40 32z" />
            </svg>
        };
    };
    portrait.view(&|| moment.pose(id), &|person| moment.photo_shares(id, person))
}

pub(super) fn view(
    moment: &Moment,
    id: usize,
    portrait: Option<&Portrait>,
    layout: &Layout,
    wording: &Wording,
) -> Html {
    let figure = moment.figure(id);
    let card = layout.card(&figure);
    let (present, name) = (figure.opacity > 0.0, moment.record.people[id].name.as_str());
    // Whole pixels keep the drawing and the text sharp.
    let style = format!(
        "width:{:.0}px;transform:translate({:.0}px,{:.0}px);opacity:{:.2};z-index:{}",
        card.width,
        card.left,
        card.top,
        figure.opacity,
        if figure.aside > 0.0 { 2 } else { 1 },
    );
    let percent = |share: f64| format!("{:.0}", 100.0 * share);
    let width = |share: f64| format!("width:{:.1}%", 100.0 * share);
    let game = figure.purchase.map(|handed| {
        let (x, y) = layout.game(card, handed);
        let opacity = figure.opacity.min(8.0 * handed);
        let style = format!("transform:translate({x:.1}px,{y:.1}px);opacity:{opacity:.2}");
        html! { <div class="line-purchase" {style} aria-hidden="true">{ shop::game() }</div> }
    });
    html! {
        <>
            <div class="line-person" {style} aria-hidden={(!present).then_some("true")}>
                <div class="line-frame" style={frame_style(figure.reputation)}>
                    // Someone who has left keeps their frame, so that its size can still be logged, but is not redrawn.
                    <div class="line-portrait" data-face="">{ present.then(|| face(portrait, moment, id)) }</div>
                </div>
                <div class="line-name">{ if portrait.is_none() { wording.translate(name) } else { name } }</div>
                <div class="line-health" role="meter" aria-label={wording.say("line.health").to_owned()} aria-valuenow={percent(figure.health)}>
                    <span class="line-health-lost" style={width(figure.health_before)} />
                    <span class="line-health-left" style={width(figure.health)} />
                </div>
                <span class="visually-hidden">{ format!("{} {}%", wording.say("line.reputation"), percent(figure.reputation)) }</span>
                { caption(&figure, layout, wording) }
            </div>
            { remark(&figure, layout, wording) }
            { game }
        </>
    }
}

fn caption(figure: &Figure, layout: &Layout, wording: &Wording) -> Html {
    const ARROW: &str = "M-5 0H5M1-4L5 0L1 4";
    let Some(deed) = figure.deed else { return Html::default() };
    let (x, y) = layout.forward(figure.contest.unwrap_or_default());
    let (kind, icon, (x, y)) = match deed {
        Deed::Passing => ("line-moving", ARROW, (x, y)),
        Deed::Protesting => ("line-opposing", "M-2-5V1M-2 4.5V5M2-5V1M2 4.5V5", (1.0, 0.0)),
        Deed::Yielding => ("line-plain", "M-4 0h.1M0 0h.1M4 0h.1", (1.0, 0.0)),
        Deed::GotPast | Deed::KeptPlace => ("line-moving", "M-5 0L-1.5 4L5-4", (1.0, 0.0)),
        Deed::Blocked => ("line-plain", "M-4-4L4 4M4-4L-4 4", (1.0, 0.0)),
        Deed::LostPlace => ("line-plain", ARROW, (-x, -y)),
        Deed::Buying => ("line-moving", "M-5-1H5L4 5H-4ZM-2.5-1C-2.5-7 2.5-7 2.5-1", (1.0, 0.0)),
    };
    html! {
        <div class={classes!("line-caption", kind)}>
            <svg viewBox="-7 -7 14 14" aria-hidden="true">
                <path d={icon} transform={format!("matrix({x} {y} {} {x} 0 0)", -y)} />
            </svg>
            <span>{ wording.say(word(deed)) }</span>
        </div>
    }
}

fn word(deed: Deed) -> &'static str {
    match deed {
        Deed::Passing => "line.passing",
        Deed::Protesting => "line.protesting",
        Deed::Yielding => "line.yielding",
        Deed::GotPast => "line.got_past",
        Deed::Blocked => "line.blocked",
        Deed::KeptPlace => "line.kept_place",
        Deed::LostPlace => "line.lost_place",
        Deed::Buying => "line.buying",
    }
}

fn remark(figure: &Figure, layout: &Layout, wording: &Wording) -> Html {
    let Some((text, opacity)) = figure.remark else { return Html::default() };
    let text = wording.translate(text);
    let room = layout.remark(figure.bound_for);
    let speaker = layout.slot(figure.bound_for).0 - room.left;
    // A long remark shrinks until its area is that of two full lines.
    let fitting = 2.0 * (room.width / layout.text() - 1.5) / 0.62;
    let scale = (fitting / text.chars().count() as f64).sqrt().clamp(0.72, 1.0);
    let style = format!(
        "{};opacity:{opacity:.2};--speaker:{speaker:.0}px;--room:{:.0}px;--scale:{scale:.2}",
        room.style(),
        room.width
    );
    html! { <div class="line-remark" {style}><p>{ text }</p></div> }
}

//! The layout that play and replay share: the picture, the portrait beside it, and the hero's health.

use affectarium_face::{Look, Pose, shapes};
use affectarium_scenes::dungeon::{Game, PortraitPlace, PortraitSettings};
use affectarium_study::Wording;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::art::{Moment, Painter};
use crate::stage::svg_patcher::SvgPatcher;

/// The elements that are drawn on outside Yew's rendering.
#[derive(Clone, Default, PartialEq)]
pub struct Parts {
    pub root: NodeRef,
    pub canvas: NodeRef,
    pub portrait: NodeRef,
}

/// What the page tells of the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    health_percent: u32,
}

impl Status {
    pub fn of(game: &Game) -> Self {
        Self { health_percent: (game.hero().health * 100.0 - 1e-6).ceil() as u32 }
    }
}

/// What play adds to the layout.
#[derive(Default)]
pub struct Extras {
    pub class: &'static str,
    /// Under the hero's health.
    pub notes: Html,
    /// Over the picture.
    pub over_picture: Html,
    /// Over everything.
    pub over_all: Html,
}

pub fn layout(
    parts: &Parts,
    portrait: &PortraitSettings,
    wording: &Wording,
    status: Status,
    extras: Extras,
) -> Html {
    let side = (portrait.place == PortraitPlace::Right).then_some("portrait-right");
    html! {
        <div ref={&parts.root} class={classes!("dungeon", extras.class, side)} tabindex="-1">
            <div class="dungeon-layout" style={format!("--portrait:{}", portrait.size)}>
                <div class="dungeon-side">
                    <div class="dungeon-portrait">
                        <div class="face" ref={&parts.portrait} data-face="" aria-hidden="true" />
                    </div>
                    <div class="dungeon-notes">
                        { health_meter(status, wording) }
                        { extras.notes }
                    </div>
                </div>
                <div class="dungeon-picture">
                    <canvas ref={&parts.canvas} role="img" aria-label={wording.say("game.picture").to_owned()} />
                    { extras.over_picture }
                </div>
            </div>
            { extras.over_all }
        </div>
    }
}

fn health_meter(status: Status, wording: &Wording) -> Html {
    let label = wording.say("game.health");
    html! {
        <div
            class="dungeon-health"
            role="meter"
            aria-label={label.to_owned()}
            aria-valuenow={status.health_percent.to_string()}
            style={format!("--health:{}%", status.health_percent)}
        >
            <span aria-hidden="true">{ label }</span>
        </div>
    }
}

/// Draws on a mounted layout.
pub struct Screen {
    painter: Painter,
    root: Element,
    /// The hero's column, row and room.
    place: Option<[i32; 3]>,
    portrait: Element,
    patcher: SvgPatcher,
    look: Look,
    /// The pose that the portrait shows.
    pose: Option<Pose>,
    /// The pair of ticks in which the portrait was last brought up to date.
    turn: Option<u32>,
    /// In CSS pixels.
    pub portrait_size: (u32, u32),
}

impl Screen {
    /// Nothing if the browser gives no canvas.
    pub fn new(parts: &Parts) -> Option<Self> {
        let painter = Painter::new(parts.canvas.cast()?)?;
        let portrait: Element = parts.portrait.cast()?;
        let patcher = SvgPatcher::new(portrait.clone());
        Some(Self {
            painter,
            root: parts.root.cast()?,
            place: None,
            portrait,
            patcher,
            look: Look::hero(),
            pose: None,
            turn: None,
            portrait_size: (0, 0),
        })
    }

    /// Takes the elements' sizes. Asking at every frame would make the browser lay the page out each time.
    pub fn measure(&mut self) {
        self.painter.measure();
        self.portrait_size =
            (self.portrait.client_width().unsigned_abs(), self.portrait.client_height().unsigned_abs());
    }

    /// In play the portrait has up to thirty pictures a second, in the ticks that the darkness leaves free.
    pub fn draw(&mut self, moment: &Moment) {
        self.painter.paint(moment);
        self.locate(moment.game);
        let pose = moment.pose.rounded();
        let turn = moment.time as u32 / 2;
        let due = !moment.live || self.turn != Some(turn) && !moment.saving;
        if due {
            self.turn = Some(turn);
            if self.pose.replace(pose) != Some(pose) {
                self.patcher.patch(shapes(&self.look, &pose));
            }
        }
    }

    /// Tells where the hero is, for scripts that follow the game.
    pub fn locate(&mut self, game: &Game) {
        let hero = game.hero();
        let place = [hero.at.tile().x, hero.at.tile().y, hero.room as i32];
        if self.place.replace(place) != Some(place) {
            for (name, value) in ["data-x", "data-y", "data-room"].into_iter().zip(place) {
                let _ = self.root.set_attribute(name, &value.to_string());
            }
        }
    }
}

/// Tells the style sheet how much of the window the page uses above the scene, which takes the rest.
pub fn fit_window(root: &HtmlElement) {
    let above = root.get_bounding_client_rect().top() + gloo::utils::window().scroll_y().unwrap_or(0.0);
    let _ = root.style().set_property("--above", &format!("{}px", above.ceil() as i32));
}

/// Shown in place of a game that cannot be drawn.
pub fn failure(wording: &Wording, cause: &str) -> Html {
    let words = wording.fill("game.failed", &[("cause", cause)]);
    html! { <p class="notice bad" role="alert">{ words }</p> }
}

//! The words and buttons of a game in play: its goal, hints, touch controls and pause menu.

use std::sync::Arc;

use affectarium_scenes::dungeon::Device;
use affectarium_study::Wording;
use yew::prelude::*;

use super::coach::Hint;
use super::controls::Controls;
use super::devices::TOUCH_BUTTONS;
use super::driver::Hud;
use super::input::Action;
use super::keys::Keys;

const PAUSE_ICON: &str = "M9 6v12M15 6v12";
const LOUD_ICON: &str = "M4 10v4h3l4 4V6l-4 4zM15 9q2 3 0 6M18 6q5 6 0 12";
const MUTED_ICON: &str = "M4 10v4h3l4 4V6l-4 4zM15 9l6 6m0-6l-6 6";

/// What the player asks for with its buttons.
#[derive(Clone)]
pub enum Request {
    SetPaused(bool),
    Rebind(Keys),
    ToggleMute,
}

pub struct Overlay<'a> {
    pub hud: &'a Hud,
    pub wording: &'a Arc<Wording>,
    pub keys: &'a Keys,
    /// False for someone who only watches, and so needs no controls.
    pub playing: bool,
    pub on_request: Callback<Request>,
}

impl Overlay<'_> {
    /// What to do next, and how long is left for it.
    pub fn goal(&self) -> Html {
        let (objective, left) = self.hud.objective;
        let objective = self.wording.fill(objective, &[("left", &left.to_string())]);
        let countdown =
            |seconds: u32| self.wording.fill("game.countdown", &[("seconds", &seconds.to_string())]);
        html! {
            <div class="dungeon-goal">
                <p class="dungeon-objective">{ objective }</p>
                if let Some(seconds) = self.hud.seconds_left {
                    <p class="dungeon-countdown">{ countdown(seconds) }</p>
                }
            </div>
        }
    }

    pub fn over_picture(&self) -> Html {
        let sound_icon = if self.hud.muted { MUTED_ICON } else { LOUD_ICON };
        html! {
            <>
                <div class="dungeon-buttons" inert={self.hud.paused}>
                    { self.icon_button(sound_icon, self.sound_label(), Request::ToggleMute) }
                    { self.icon_button(PAUSE_ICON, self.wording.say("controls.pause"), Request::SetPaused(true)) }
                </div>
                <div class="dungeon-hint" role="status">{ self.hud.hint.map(|hint| self.hint(hint)) }</div>
                if self.playing {
                    { self.touch_controls() }
                }
            </>
        }
    }

    /// Nothing while the game runs.
    pub fn pause_menu(&self) -> Html {
        if !self.hud.paused {
            return Html::default();
        }
        let title = self.wording.say("game.paused");
        html! {
            <div class="dungeon-pause" role="dialog" aria-label={title.to_owned()}>
                <div>
                    <h2>{ title }</h2>
                    <div class="actions">
                        <button type="submit" onclick={self.on_click(Request::SetPaused(false))}>
                            { self.wording.say("game.resume") }
                        </button>
                        <button type="button" onclick={self.on_click(Request::ToggleMute)}>
                            { self.sound_label() }
                        </button>
                    </div>
                    if self.playing {
                        <Controls
                            wording={self.wording}
                            keys={self.keys.clone()}
                            on_keys={self.on_request.reform(Request::Rebind)}
                        />
                    }
                </div>
            </div>
        }
    }

    fn on_click(&self, request: Request) -> Callback<MouseEvent> {
        self.on_request.reform(move |_| request.clone())
    }

    fn sound_label(&self) -> &str {
        self.wording.say(if self.hud.muted { "game.sound_on" } else { "game.sound_off" })
    }

    fn icon_button(&self, icon: &'static str, label: &str, request: Request) -> Html {
        html! {
            <button
                type="button"
                aria-label={label.to_owned()}
                title={label.to_owned()}
                onclick={self.on_click(request)}
            >
                <svg viewBox="0 0 24 24" aria-hidden="true"><path d={icon} /></svg>
            </button>
        }
    }

    fn hint(&self, Hint(id, action): Hint) -> Html {
        let words = self.wording.say(id);
        let (before, after) = words.split_once("{key}").unwrap_or((words, ""));
        let device = self.hud.device;
        let arrows = action == Some(Action::Right) && device == Device::Keyboard && self.keys.has_arrows();
        html! {
            <p>
                { before }
                if let Some(action) = action {
                    <kbd>{ self.keys.name(action, device, self.wording) }</kbd>
                }
                if arrows {
                    { " " }{ self.wording.say("controls.or_arrows") }
                }
                { after }
            </p>
        }
    }

    /// They are held, not clicked, and every action has a key, so they stay out of the tab order.
    fn touch_controls(&self) -> Html {
        let buttons = TOUCH_BUTTONS.map(|(name, action)| {
            html! { <div data-action={name}>{ self.keys.name(action, Device::Touch, self.wording) }</div> }
        });
        html! {
            <div class="dungeon-touch" aria-hidden="true">
                <div class="dungeon-stick"><span /></div>
                <div class="dungeon-pad">{ for buttons }</div>
            </div>
        }
    }
}

//! The list of controls, and the way to change the keys.

use std::sync::Arc;

use affectarium_scenes::dungeon::Device;
use affectarium_study::Wording;
use yew::prelude::*;

use super::hands::Action;
use super::keys::{Keys, USUAL};
use crate::participant::ui;

/// What [`Controls`] lists, and whom it tells.
#[derive(PartialEq, Properties)]
pub struct ControlsProps {
    /// The language.
    pub wording: Arc<Wording>,
    /// The keys as they stand.
    pub keys: Keys,
    /// Gets them after each change.
    pub on_keys: Callback<Keys>,
}

/// The controls for keyboard and mouse, gamepad and touch, for a start screen or the pause menu.
pub struct Controls {
    /// The index in [`USUAL`] of the action that the next key is for.
    waiting: Option<usize>,
}

impl Component for Controls {
    type Message = Option<usize>;
    type Properties = ControlsProps;

    fn create(_: &Context<Self>) -> Self {
        Self { waiting: None }
    }

    fn update(&mut self, _: &Context<Self>, waiting: Option<usize>) -> bool {
        self.waiting = waiting;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let ControlsProps { wording, keys, on_keys } = context.props();
        let title = |index: usize| wording.say(&["controls.", USUAL[index].1].concat()).to_owned();
        let button = |index: usize| {
            let link = context.link().clone();
            let (pressed, onclick) = (self.waiting == Some(index), move |_| link.send_message(Some(index)));
            let label = [
                ui::text(&title(index)),
                ui::text(" "),
                ui::say("kbd", "", keys.label(USUAL[index].0, wording)),
            ];
            html! { <button type="button" aria-pressed={pressed.to_string()} {onclick}>{ ui::group(&label) }</button> }
        };
        let (link, waiting, now, tell) =
            (context.link().clone(), self.waiting, keys.clone(), on_keys.clone());
        let onkeydown = move |event: KeyboardEvent| {
            let (Some(index), code) = (waiting.filter(|_| !event.repeat()), event.code()) else { return };
            // The browser keeps Tab and its shortcuts.
            if code != "Tab" && !(event.ctrl_key() || event.meta_key() || event.alt_key()) {
                event.prevent_default();
                event.stop_propagation();
                if !matches!(code.as_str(), "Escape" | "") {
                    tell.emit(now.with(USUAL[index].0, &code, &event.key()));
                }
            }
            link.send_message(None);
        };
        let advice = match self.waiting {
            Some(index) => wording.fill("controls.press", &[("action", &title(index))]),
            None => wording.say("controls.choose").into(),
        };
        let change = [
            ui::say("summary", "", wording.say("controls.change")),
            ui::tagged("p", &[("role", "status")], &[ui::text(&advice)]),
            html! { <div class="dungeon-key-list" {onkeydown}>{ for (0..USUAL.len()).map(button) }</div> },
            ui::button(wording.say("controls.restore"), "quiet", on_keys.reform(|_| Keys::default())),
        ];
        ui::group(&[table(wording, keys), ui::element("details", "dungeon-keys", &change)])
    }
}

fn table(wording: &Wording, keys: &Keys) -> Html {
    let head = |scope, id| ui::tagged("th", &[("scope", scope)], &[ui::text(wording.say(id))]);
    let row = |(id, action, more): (&'static str, Action, &str)| {
        let key = |device| ui::say("kbd", "", &keys.name(action, device, wording));
        let cells = [
            head("row", id),
            ui::element("td", "", &[key(Device::Keyboard), ui::text(" "), ui::text(wording.say(more))]),
            ui::element("td", "", &[key(Device::Gamepad)]),
            ui::element(
                "td",
                "",
                &[if action == Action::Up {
                    ui::text(wording.say("controls.drag"))
                } else {
                    key(Device::Touch)
                }],
            ),
        ];
        ui::element("tr", "", &cells)
    };
    let rows = [
        ("controls.walk", Action::Up, if keys.has_arrows() { "controls.or_arrows" } else { "" }),
        ("controls.attack", Action::Attack, "controls.or_left_click"),
        ("controls.block", Action::Block, "controls.or_right_click"),
        ("controls.jump", Action::Jump, ""),
        ("controls.interact", Action::Interact, ""),
        ("controls.pause", Action::Pause, "controls.or_escape"),
    ];
    let heads = ["controls.action", "controls.keyboard", "controls.gamepad", "controls.touch"]
        .map(|id| head("col", id));
    let parts = [
        ui::element("thead", "", &[ui::element("tr", "", &heads)]),
        ui::element("tbody", "", &rows.map(row)),
    ];
    ui::element("table", "dungeon-controls", &parts)
}

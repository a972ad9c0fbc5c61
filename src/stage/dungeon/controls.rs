//! The list of controls, and the way to change the keys.

use std::sync::Arc;

use affectarium_scenes::dungeon::Device;
use affectarium_study::Wording;
use yew::prelude::*;

use super::input::Action;
use super::keys::{Keys, USUAL};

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
        let waiting = self.waiting;
        let button = |index: usize| {
            html! {
                <button
                    type="button"
                    aria-pressed={(waiting == Some(index)).to_string()}
                    onclick={context.link().callback(move |_| Some(index))}
                >
                    { title(index) }{ " " }<kbd>{ keys.label(USUAL[index].0, wording) }</kbd>
                </button>
            }
        };
        let link = context.link().clone();
        let now = keys.clone();
        let tell = on_keys.clone();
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
        html! {
            <>
                { table(wording, keys) }
                <details class="dungeon-keys">
                    <summary>{ wording.say("controls.change") }</summary>
                    <p role="status">{ advice }</p>
                    <div class="dungeon-key-list" {onkeydown}>{ for (0..USUAL.len()).map(button) }</div>
                    <button type="button" class="quiet" onclick={on_keys.reform(|_| Keys::default())}>
                        { wording.say("controls.restore") }
                    </button>
                </details>
            </>
        }
    }
}

fn table(wording: &Wording, keys: &Keys) -> Html {
    let row = |(title, action, alternative): (&str, Action, &str)| {
        let key = |device| html! { <kbd>{ keys.name(action, device, wording) }</kbd> };
        let touch =
            if action == Action::Up { wording.say("controls.drag").into() } else { key(Device::Touch) };
        html! {
            <tr>
                <th scope="row">{ wording.say(title) }</th>
                <td>{ key(Device::Keyboard) }{ " " }{ wording.say(alternative) }</td>
                <td>{ key(Device::Gamepad) }</td>
                <td>{ touch }</td>
            </tr>
        }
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
        .map(|id| html! { <th scope="col">{ wording.say(id) }</th> });
    html! {
        <table class="dungeon-controls">
            <thead><tr>{ for heads }</tr></thead>
            <tbody>{ for rows.map(row) }</tbody>
        </table>
    }
}

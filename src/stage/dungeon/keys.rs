//! Which key does what, and what each device calls its buttons.

use affectarium_scenes::dungeon::Device;
use affectarium_study::Wording;
use affectarium_study::log::KeyBinding;

use super::input::Action;

/// Each action with its name in the log, and its usual key's place and label.
pub const USUAL: [(Action, &str, &str, &str); 10] = [
    (Action::Up, "up", "KeyW", "W"),
    (Action::Left, "left", "KeyA", "A"),
    (Action::Down, "down", "KeyS", "S"),
    (Action::Right, "right", "KeyD", "D"),
    (Action::Attack, "attack", "KeyJ", "J"),
    (Action::Block, "block", "KeyK", "K"),
    (Action::Jump, "jump", "Space", " "),
    (Action::Interact, "interact", "KeyE", "E"),
    (Action::Pause, "pause", "KeyP", "P"),
    (Action::Mute, "mute", "KeyM", "M"),
];

/// These work too, unless they have been chosen for something else.
const SPARE: [(Action, &str); 9] = [
    (Action::Up, "ArrowUp"),
    (Action::Left, "ArrowLeft"),
    (Action::Down, "ArrowDown"),
    (Action::Right, "ArrowRight"),
    (Action::Attack, "KeyX"),
    (Action::Block, "KeyC"),
    (Action::Interact, "Enter"),
    (Action::Interact, "NumpadEnter"),
    (Action::Pause, "Escape"),
];

/// The keys that a player has chosen in place of the usual ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys(pub Vec<KeyBinding>);

impl Keys {
    /// An action's name, and its key's place and label.
    fn of(&self, action: Action) -> [&str; 3] {
        let (_, name, code, label) = USUAL.into_iter().find(|it| it.0 == action).unwrap_or(USUAL[0]);
        self.0
            .iter()
            .find(|it| it.action == name)
            .map_or([name, code, label], |it| [name, &it.code, &it.label])
    }

    /// By a key's `code`, which is its place on the keyboard whatever the layout.
    pub(super) fn action(&self, code: &str) -> Option<Action> {
        let chosen = USUAL.iter().map(|it| it.0).find(|&action| self.of(action)[1] == code);
        chosen.or(SPARE.iter().find(|it| it.1 == code).map(|it| it.0))
    }

    /// Whether the arrows still walk.
    pub(super) fn has_arrows(&self) -> bool {
        SPARE[..4].iter().all(|&(action, code)| self.action(code) == Some(action))
    }

    /// With the key at `code`, which types `key`, for `action`. An action that had it gets this one's old key, so
    /// that none is ever without.
    pub(super) fn with(&self, action: Action, code: &str, key: &str) -> Self {
        let [_, old_code, old_label] = self.of(action);
        let arrow = SPARE.iter().zip(["↑", "←", "↓", "→"]).find(|it| it.0.1 == code).map(|it| it.1);
        let label =
            arrow.map_or(if key.len() == 1 { key.to_ascii_uppercase() } else { key.into() }, String::from);
        let mut chosen = Vec::new();
        for (each, name, usual, usual_label) in USUAL {
            let [code, label] = match self.of(each) {
                _ if each == action => [code, &label],
                [_, own, _] if own == code => [old_code, old_label],
                [_, own, label] => [own, label],
            };
            if (code, label) != (usual, usual_label) {
                chosen.push(KeyBinding { action: name.into(), code: code.into(), label: label.into() });
            }
        }
        Self(chosen)
    }

    /// What the key of an action says.
    pub(super) fn label<'a>(&'a self, action: Action, wording: &'a Wording) -> &'a str {
        match self.of(action) {
            [_, "Space", _] => wording.say("controls.space"),
            [.., label] => label,
        }
    }

    /// What a device calls the button of an action. Any direction stands for walking.
    pub(super) fn name(&self, action: Action, device: Device, wording: &Wording) -> String {
        let (gamepad, touch) = match action {
            Action::Attack => ("X", "touch.attack"),
            Action::Block => ("LB", "touch.block"),
            Action::Jump => ("A", "touch.jump"),
            Action::Interact => ("B", "touch.interact"),
            Action::Pause | Action::Mute => ("Start", "touch.pause"),
            _ if matches!(device, Device::Keyboard | Device::Bot) => {
                return USUAL[..4].iter().map(|it| self.label(it.0, wording)).collect::<Vec<_>>().join(" ");
            }
            _ => (wording.say("controls.stick"), "touch.walk"),
        };
        match device {
            Device::Keyboard | Device::Bot => self.label(action, wording),
            Device::Gamepad => gamepad,
            Device::Touch => wording.say(touch),
        }
        .into()
    }
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test(unsupported = test)]
    fn the_usual_keys_and_the_spare_ones_act_and_tab_is_left_to_the_browser() {
        use Action::{Attack, Jump, Left, Right, Up};
        let action = |code| Keys::default().action(code);
        assert_eq!(
            ["KeyW", "KeyA", "KeyD", "ArrowRight", "KeyJ", "Space"].map(action),
            [Up, Left, Right, Right, Attack, Jump].map(Some)
        );
        assert_eq!(action("Tab"), None);
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn a_chosen_key_replaces_the_usual_one_and_any_spare() {
        let keys = Keys::default().with(Action::Jump, "ArrowUp", "ArrowUp").with(Action::Up, "KeyW", "z");
        assert_eq!(
            ["ArrowUp", "Space", "KeyW"].map(|code| keys.action(code)),
            [Some(Action::Jump), None, Some(Action::Up)]
        );
        let name = |action| keys.name(action, Device::Keyboard, &Wording::default());
        assert_eq!([name(Action::Jump), name(Action::Left)], ["↑", "Z A S D"]);
        assert!(Keys::default().has_arrows() && !keys.has_arrows());
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn a_key_that_is_taken_is_swapped_and_swapping_back_leaves_nothing() {
        let keys = Keys::default().with(Action::Attack, "KeyK", "k");
        assert_eq!(
            ["KeyK", "KeyJ"].map(|code| keys.action(code)),
            [Some(Action::Attack), Some(Action::Block)]
        );
        assert_eq!(keys.with(Action::Block, "KeyK", "k"), Keys::default());
    }
}

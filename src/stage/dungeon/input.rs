//! Turns keys, mouse buttons, pads and touches into the game's input.

use affectarium_scenes::dungeon::{Device, Input, Point};

/// The share of a stick's travel that counts as rest.
const DEAD_ZONE: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Attack,
    Block,
    Jump,
    Interact,
    Pause,
    Mute,
}

impl Action {
    /// Other pads agree on little beyond their first buttons, so the fallback uses only those.
    fn of_pad_button(button: usize, standard: bool) -> Option<Self> {
        Some(match (button, standard) {
            (0, _) => Self::Jump,
            (1, _) | (3, true) => Self::Interact,
            (2 | 5 | 7, _) => Self::Attack,
            (4 | 6, _) | (3, false) => Self::Block,
            (9, _) => Self::Pause,
            (12, true) => Self::Up,
            (13, true) => Self::Down,
            (14, true) => Self::Left,
            (15, true) => Self::Right,
            _ => return None,
        })
    }
}

/// One reading of a gamepad.
#[derive(Clone, Debug, Default)]
pub struct Pad {
    pub index: u32,
    pub standard: bool,
    pub stick: Point,
    pub buttons: Vec<bool>,
}

/// What the player is holding.
#[derive(Debug)]
pub struct PlayerInput {
    /// By the name of the key or button, since two may stand for one action.
    held: Vec<(String, Action)>,
    /// Pressed since the last tick. A tap between two ticks must still count.
    tapped: Vec<Action>,
    touch_stick: Point,
    pad_stick: Point,
    pad_held: Vec<Action>,
    /// Pads whose stick has been seen at rest. Some other devices pose as pads with an axis stuck at one end.
    centred: Vec<u32>,
    device: Device,
}

impl PlayerInput {
    /// `device` is the best guess until something is pressed.
    pub fn new(device: Device) -> Self {
        Self {
            held: Vec::new(),
            tapped: Vec::new(),
            touch_stick: Point::default(),
            pad_stick: Point::default(),
            pad_held: Vec::new(),
            centred: Vec::new(),
            device,
        }
    }

    /// The device last used.
    pub fn device(&self) -> Device {
        self.device
    }

    pub fn press(&mut self, name: &str, action: Action, device: Device) {
        self.release(name);
        self.held.push((name.into(), action));
        self.tapped.push(action);
        self.device = device;
    }

    pub fn release(&mut self, name: &str) {
        self.held.retain(|held| held.0 != name);
    }

    /// For when releases would go unheard, as in another window.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
        self.touch_stick = Point::default();
    }

    /// Sets the touch screen's stick, at length 1 for its full travel.
    pub fn drag(&mut self, stick: Point) {
        (self.touch_stick, self.device) = (live(stick), Device::Touch);
    }

    /// Takes the present state of every pad, and tells whether pause has just been pressed.
    pub fn read_pads(&mut self, pads: &[Pad]) -> bool {
        let before = std::mem::take(&mut self.pad_held);
        self.pad_stick = Point::default();
        for pad in pads {
            let pressed = pad.buttons.iter().enumerate().filter(|&(_, &down)| down);
            self.pad_held
                .extend(pressed.filter_map(|(button, _)| Action::of_pad_button(button, pad.standard)));
            if live(pad.stick) == Point::default() {
                self.centred.retain(|&index| index != pad.index);
                self.centred.push(pad.index);
            } else if pad.standard || self.centred.contains(&pad.index) {
                (self.pad_stick, self.device) = (pad.stick, Device::Gamepad);
            }
        }
        for &action in self.pad_held.iter().filter(|action| !before.contains(action)) {
            self.tapped.push(action);
            self.device = Device::Gamepad;
        }
        self.pad_held.contains(&Action::Pause) && !before.contains(&Action::Pause)
    }

    /// The input of the next tick.
    pub fn take(&mut self) -> Input {
        let mut down = std::mem::take(&mut self.tapped);
        down.extend(self.held.iter().map(|held| &held.1).chain(&self.pad_held));
        let axis = |less, more| f64::from(i8::from(down.contains(&more)) - i8::from(down.contains(&less)));
        let keys = Point::new(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down));
        let direction = [keys, self.touch_stick, self.pad_stick].into_iter().find(|it| it.length() > 0.0);
        Input {
            attack: down.contains(&Action::Attack),
            block: down.contains(&Action::Block),
            jump: down.contains(&Action::Jump),
            interact: down.contains(&Action::Interact),
            ..Input::towards(direction.unwrap_or_default())
        }
    }
}

fn live(stick: Point) -> Point {
    if stick.length() > DEAD_ZONE { stick } else { Point::default() }
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    fn holding(keys: &[(&str, Action)]) -> PlayerInput {
        let mut input = PlayerInput::new(Device::Touch);
        keys.iter().for_each(|&(code, action)| input.press(code, action, Device::Keyboard));
        input
    }

    fn pad(standard: bool, x: f64, pressed: &[usize]) -> [Pad; 1] {
        let buttons = (0..17).map(|button| pressed.contains(&button)).collect();
        [Pad { index: 0, standard, stick: Point::new(x, 0.0), buttons }]
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn keys_combine_and_opposites_cancel() {
        let mut input =
            holding(&[("KeyW", Action::Up), ("ArrowRight", Action::Right), ("KeyJ", Action::Attack)]);
        assert_eq!(input.take(), Input { x: 3, y: -3, attack: true, ..Input::default() });
        assert_eq!(input.device(), Device::Keyboard);
        assert_eq!(holding(&[("KeyA", Action::Left), ("KeyD", Action::Right)]).take(), Input::default());
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn a_tap_between_ticks_counts_once() {
        let mut input = holding(&[("Space", Action::Jump)]);
        input.release("Space");
        assert_eq!([input.take().jump, input.take().jump], [true, false]);
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn an_action_lasts_until_its_last_key_is_up_or_the_window_is_left() {
        let mut input = holding(&[("KeyD", Action::Right), ("ArrowRight", Action::Right)]);
        input.take();
        input.release("KeyD");
        assert_eq!(input.take().x, 3);
        input.drag(Point::new(0.0, 1.0));
        input.release_all();
        assert_eq!(input.take(), Input::default());
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn a_resting_pad_is_not_the_device_in_use() {
        let mut input = PlayerInput::new(Device::Keyboard);
        input.read_pads(&pad(true, 0.25, &[]));
        assert_eq!((input.take(), input.device()), (Input::default(), Device::Keyboard));
        input.read_pads(&pad(true, -0.5, &[2]));
        assert_eq!(input.take(), Input { x: -3, attack: true, ..Input::default() });
        assert_eq!(input.device(), Device::Gamepad);
        input.read_pads(&pad(true, 0.0, &[13]));
        assert_eq!(input.take().y, 3);
        input.read_pads(&[]);
        assert_eq!(input.take(), Input::default());
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn an_unknown_pad_plays_once_its_stick_has_rested() {
        let mut input = PlayerInput::new(Device::Keyboard);
        let inputs = [(-1.0, 12), (0.0, 3), (-1.0, 0)].map(|(x, button)| {
            input.read_pads(&pad(false, x, &[button]));
            input.take()
        });
        let rest = Input::default();
        assert_eq!(inputs, [rest, Input { block: true, ..rest }, Input { x: -3, jump: true, ..rest }]);
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn a_held_start_button_pauses_once() {
        let mut input = PlayerInput::new(Device::Keyboard);
        let pauses = [&[9][..], &[9], &[], &[9]].map(|buttons| input.read_pads(&pad(true, 0.0, buttons)));
        assert_eq!(pauses, [true, false, false, true]);
    }
}

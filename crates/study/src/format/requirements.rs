use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Wording;
use crate::log::Size;

/// What a participant needs in order to consent, and to go on. The consent page says so, and whether they have it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Requirements {
    /// The least width of the browser's window, in CSS pixels.
    #[schemars(range(max = 4000))]
    pub min_width: u32,
    /// The least height of the browser's window, in CSS pixels.
    #[schemars(range(max = 4000))]
    pub min_height: u32,
    /// The input devices, of which one is enough. With none listed, any will do.
    pub input: Vec<InputDevice>,
}

/// Something to play with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum InputDevice {
    /// A physical keyboard.
    Keyboard,
    /// A gamepad.
    Gamepad,
    /// A touch screen.
    Touch,
}

/// What a participant has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Equipment {
    /// The browser window's inside.
    pub window: Size,
    /// The devices that have been noticed.
    pub input: Vec<InputDevice>,
}

impl Requirements {
    /// Whether anything will do.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn fits(&self, equipment: &Equipment) -> bool {
        self.fits_window(equipment) && self.fits_input(equipment)
    }

    /// Whether the window is large enough.
    pub fn fits_window(&self, equipment: &Equipment) -> bool {
        equipment.window.width >= self.min_width && equipment.window.height >= self.min_height
    }

    /// Whether one of the devices is there.
    pub fn fits_input(&self, equipment: &Equipment) -> bool {
        self.input.is_empty() || self.input.iter().any(|device| equipment.input.contains(device))
    }
}

/// One requirement, as a participant is told it.
#[doc(hidden)]
pub struct Need {
    /// What is needed.
    pub words: String,
    /// What to do about it, if it is unmet.
    pub advice: Option<String>,
}

impl Requirements {
    /// Each requirement in words, for someone who `has` this.
    #[doc(hidden)]
    pub fn needs(&self, has: &Equipment, wording: &Wording) -> Vec<Need> {
        let mut needs = Vec::new();
        let sides = [
            ("needs.width", self.min_width, has.window.width),
            ("needs.height", self.min_height, has.window.height),
        ];
        for (id, least, now) in sides.into_iter().filter(|&(_, least, _)| least > 0) {
            let fill = |id| wording.fill(id, &[("least", &least.to_string()), ("now", &now.to_string())]);
            needs.push(Need { words: fill(id), advice: (now < least).then(|| fill("needs.enlarge")) });
        }
        if !self.input.is_empty() {
            let name = |device: &InputDevice| match device {
                InputDevice::Keyboard => wording.say("needs.keyboard"),
                InputDevice::Gamepad => wording.say("needs.gamepad"),
                InputDevice::Touch => wording.say("needs.touch"),
            };
            let or = [" ", wording.say("needs.or"), " "].concat();
            let devices = self.input.iter().map(name).collect::<Vec<_>>().join(&or);
            let advice = (!self.fits_input(has)).then(|| wording.say("needs.press").into());
            needs.push(Need { words: wording.fill("needs.input", &[("devices", &devices)]), advice });
        }
        needs
    }
}

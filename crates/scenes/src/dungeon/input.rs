//! What a player can do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::geometry::Point;

/// What is held down during one tick. People and bots have nothing else to play with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Eastward part of the walking direction. Only its ratio to `y` counts: the hero has one speed.
    pub x: i8,
    /// Southward part of the walking direction.
    pub y: i8,
    /// Swing the sword at the nearest target, again and again while held.
    pub attack: bool,
    /// Hold the shield towards the nearest enemy.
    pub block: bool,
    /// Jump.
    pub jump: bool,
    /// Open a chest or pull a lever.
    pub interact: bool,
}

impl Input {
    /// Walking in the nearest of 24 directions, so that a trembling stick doesn't fill the log.
    pub fn towards(direction: Point) -> Self {
        let longer = direction.x.abs().max(direction.y.abs());
        let part = |value: f64| if longer > 1e-9 { libm::round(3.0 * value / longer) as i8 } else { 0 };
        Self { x: part(direction.x), y: part(direction.y), ..Self::default() }
    }

    pub(super) fn direction(self) -> Point {
        Point::new(self.x.into(), self.y.into()).unit()
    }
}

/// What an input came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Device {
    /// A keyboard, with or without a mouse.
    Keyboard,
    /// A gamepad.
    Gamepad,
    /// A touch screen.
    Touch,
    /// A bot.
    Bot,
}

impl Device {
    /// The name that files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyboard => "keyboard",
            Self::Gamepad => "gamepad",
            Self::Touch => "touch",
            Self::Bot => "bot",
        }
    }
}

//! The colours of each room, and of what shines in all of them.

use affectarium_scenes::dungeon::{Map, Tile};

pub const CHECKPOINT_GREEN: &str = "#6dffa0";
pub const DAYLIGHT: &str = "#fff2c2";

/// The look of a room.
pub struct Theme {
    /// Flagstones and masonry, or else grass and cliffs.
    pub built: bool,
    pub ground: &'static str,
    pub mottle: [&'static str; 3],
    pub growth: &'static str,
    pub trinkets: [&'static str; 3],
    pub face: [&'static str; 3],
    pub top: &'static str,
    /// From shade to light.
    pub leaves: [&'static str; 3],
    /// From shade to light.
    pub stone: [&'static str; 3],
    pub flame: &'static str,
    /// How dark it is out of sight.
    pub gloom: f64,
}

const THEMES: [Theme; 4] = [
    Theme {
        built: false,
        ground: "#6a9a4c",
        mottle: ["#75a653", "#5f9047", "#7fab58"],
        growth: "#47763b",
        trinkets: ["#fff3c9", "#ffd45e", "#f3a6c0"],
        face: ["#6d5038", "#836246", "#57402f"],
        top: "#16301f",
        leaves: ["#1f4529", "#2d6034", "#458040"],
        stone: ["#6a6c74", "#8e9096", "#b7b8b4"],
        flame: "#ffa63d",
        gloom: 0.42,
    },
    Theme {
        built: false,
        ground: "#4d7a5a",
        mottle: ["#568562", "#446f53", "#6b7a50"],
        growth: "#31573f",
        trinkets: ["#d98a3d", "#c4603a", "#a9d8e8"],
        face: ["#514a48", "#675e58", "#3e3839"],
        top: "#0f2225",
        leaves: ["#163538", "#1f4d47", "#33705a"],
        stone: ["#5a6270", "#7c8692", "#a3adb2"],
        flame: "#ffa63d",
        gloom: 0.52,
    },
    Theme {
        built: true,
        ground: "#4f4c44",
        mottle: ["#988f7a", "#8d8571", "#a29881"],
        growth: "#5f8048",
        trinkets: ["#6d8f4f", "#7d7562", "#b9b09a"],
        face: ["#5a4436", "#6b5240", "#2a201b"],
        top: "#2b2522",
        leaves: ["#27402a", "#3a5c35", "#567d45"],
        stone: ["#776d5c", "#a2977f", "#c8bda2"],
        flame: "#ffa63d",
        gloom: 0.56,
    },
    Theme {
        built: true,
        ground: "#2c2739",
        mottle: ["#655e7c", "#5c5573", "#6d6584"],
        growth: "#463a58",
        trinkets: ["#d9d2c0", "#4a435e", "#8a82a0"],
        face: ["#33294a", "#3f3359", "#161122"],
        top: "#1b1629",
        leaves: ["#2a2140", "#3d2f58", "#584476"],
        stone: ["#4f4767", "#746b8e", "#9c94b4"],
        flame: "#6fd8ff",
        gloom: 0.62,
    },
];

pub fn theme(map: &Map, tile: Tile) -> &'static Theme {
    &THEMES[map.room(tile).saturating_sub(1) as usize % THEMES.len()]
}

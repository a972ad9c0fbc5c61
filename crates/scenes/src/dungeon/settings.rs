//! What an experimenter can set.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::map::Species;

/// Declares numbers once, for their defaults, their schema and their check.
macro_rules! numbers {
    (
        $(#[doc = $about:literal])* $name:ident {
            $($(#[doc = $other_doc:literal])* $other:ident: $kind:ty = $value:expr,)*
        } {
            $($(#[doc = $doc:literal])* $field:ident = $default:literal in $min:literal to $max:literal,)*
        }
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[doc = $other_doc])* pub $other: $kind,)*
            $($(#[doc = $doc])* #[schemars(range(min = $min, max = $max))] pub $field: f64,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($other: $value,)* $($field: $default,)* }
            }
        }

        impl $name {
            fn out_of_range(&self, prefix: &str, problems: &mut Vec<SettingProblem>) {
                let ranges = [$((stringify!($field), $min..=$max, self.$field)),*];
                for (name, range, value) in ranges.into_iter().filter(|it| !it.1.contains(&it.2)) {
                    let message = format!("must be from {} to {}, not {value}", range.start(), range.end());
                    problems.push(SettingProblem { path: format!("{prefix}{name}"), message });
                }
            }
        }
    };
}

numbers! {
    /// The settings of a dungeon scene.
    DungeonSettings {
        /// The map's text file, relative to the site.
        map: String = "maps/four-rooms.txt".into(),
        /// The hero's large animated face.
        portrait: PortraitSettings = PortraitSettings::default(),
        /// How hard the game is.
        tuning: Tuning = Tuning::default(),
    } {
        /// Seconds of play after which a participant goes on without finishing. Pauses don't count.
        time_limit_seconds = 480.0 in 1.0 to 3600.0,
        /// How far the hero sees, in tiles. Only what he sees can move him.
        sight_range = 6.0 in 1.0 to 12.0,
    }
}

numbers! {
    /// The portrait's size and place. The log also holds its real size in pixels.
    PortraitSettings {
        /// The side of the game on which it stands. On an upright phone it stands above the game, on that side.
        place: PortraitPlace = PortraitPlace::Left,
    } {
        /// Its width, as a share of the scene's longer side.
        size = 0.26 in 0.1 to 0.4,
    }
}

/// The side of the game on which the portrait stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PortraitPlace {
    /// Left of the game.
    Left,
    /// Right of the game.
    Right,
}

numbers! {
    /// How hard the game is. Harm to the hero is a share of his full health; an enemy's health is in points.
    Tuning {} {
        /// The hero's walking speed, in tiles a second.
        hero_speed = 4.0 in 1.0 to 8.0,
        /// Points that the first sword takes from an enemy.
        sword_damage = 1.0 in 0.1 to 100.0,
        /// Points that the better sword takes from an enemy.
        better_sword_damage = 1.5 in 0.1 to 100.0,
        /// Health that a trapped chest takes.
        trap_damage = 0.15 in 0.0 to 1.0,
        /// Health that a potion gives back.
        potion_healing = 0.5 in 0.0 to 1.0,
        /// The share by which each death weakens enemies' attacks, down to a third, so that anyone can finish.
        mercy = 0.2 in 0.0 to 0.5,
        /// How far enemies see, in tiles. Below the hero's sight range, he has time to anticipate them.
        enemy_sight_range = 4.5 in 1.0 to 12.0,
        /// Seconds without sight of the hero after which an enemy gives up.
        enemy_patience_seconds = 2.5 in 0.0 to 60.0,
        /// Seconds for which an enemy telegraphs an attack.
        wind_up_seconds = 0.75 in 0.2 to 3.0,
        /// A rat assassin's speed, in tiles a second.
        rat_speed = 2.8 in 0.5 to 8.0,
        /// A rat assassin's health, in points.
        rat_health = 9.0 in 0.1 to 1000.0,
        /// Health that a rat assassin's stab or swirl takes.
        rat_damage = 0.08 in 0.0 to 1.0,
        /// The stronger rat's health, in points.
        stronger_rat_health = 18.0 in 0.1 to 1000.0,
        /// Health that the stronger rat's stab or swirl takes.
        stronger_rat_damage = 0.16 in 0.0 to 1.0,
        /// A beholder's speed, in tiles a second.
        beholder_speed = 1.7 in 0.5 to 8.0,
        /// A beholder's health, in points.
        beholder_health = 12.0 in 0.1 to 1000.0,
        /// Health that a beholder's bolt takes.
        beholder_damage = 0.14 in 0.0 to 1.0,
        /// The stronger beholder's health, in points.
        stronger_beholder_health = 27.0 in 0.1 to 1000.0,
        /// Health that the stronger beholder's bolt takes.
        stronger_beholder_damage = 0.2 in 0.0 to 1.0,
    }
}

impl Tuning {
    /// The health that an enemy's attack takes, before any mercy.
    pub(super) fn damage(&self, species: Species, stronger: bool) -> f64 {
        match (species, stronger) {
            (Species::Rat, false) => self.rat_damage,
            (Species::Rat, true) => self.stronger_rat_damage,
            (Species::Beholder, false) => self.beholder_damage,
            (Species::Beholder, true) => self.stronger_beholder_damage,
        }
    }
}

/// A setting outside its range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path} {message}")]
pub struct SettingProblem {
    /// Such as `tuning.rat_damage`.
    pub path: String,
    /// The range, and the value found.
    pub message: String,
}

impl DungeonSettings {
    /// Every setting that is outside its range.
    pub fn problems(&self) -> Vec<SettingProblem> {
        let mut problems = Vec::new();
        self.out_of_range("", &mut problems);
        self.portrait.out_of_range("portrait.", &mut problems);
        self.tuning.out_of_range("tuning.", &mut problems);
        problems
    }
}

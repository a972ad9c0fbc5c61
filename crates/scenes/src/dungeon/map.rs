//! The level, as read from its text file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::geometry::{Grid, Tile};

/// A kind of enemy. The hero learns about each kind apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Species {
    /// A rat assassin, which stabs and swirls.
    Rat,
    /// A hovering eye, which shoots bolts.
    Beholder,
}

impl Species {
    /// The name that logs and mind files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rat => "rat",
            Self::Beholder => "beholder",
        }
    }
}

/// What a chest holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    /// The better sword.
    Sword,
    /// A healing potion.
    Potion,
    /// A trap.
    Trap,
}

/// What stands on a tile at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Blocks walking and sight, as does everything outside the map.
    Wall,
    /// Nothing.
    Floor,
    /// Blocks walking and sight.
    Rock,
    /// Blocks walking and sight.
    Tree,
    /// Blocks walking.
    Water,
    /// Can be jumped.
    Log,
    /// Can be cut with a sword.
    Bramble,
    /// An open way between two rooms.
    Arch,
    /// Opens once its room's enemies are defeated.
    Gate,
    /// A rock door, which the levers of its number open.
    Door(u8),
    /// Opens the rock doors of its number.
    Lever(u8),
    /// Where the hero starts.
    Start,
    /// Where the game ends.
    Exit,
    /// Where the hero returns after death, once he has come near.
    Checkpoint,
    /// The first sword.
    Sword,
    /// A chest.
    Chest(Content),
    /// Where an enemy lives.
    Enemy {
        /// Its kind.
        species: Species,
        /// Whether it is the stronger variant.
        stronger: bool,
    },
    /// A target to practise on, which swings back harmlessly.
    Dummy,
    /// Scenery that gives light.
    Brazier,
    /// Scenery.
    Table,
    /// One of the friends, who fall as the game starts.
    Friend,
    /// A fallen soldier.
    Soldier,
}

impl Feature {
    /// Whether a walker can enter the tile at the start.
    pub(super) fn is_open(self) -> bool {
        use Feature::*;
        matches!(self, Floor | Arch | Start | Exit | Checkpoint | Sword | Enemy { .. } | Friend | Soldier)
    }

    /// Whether it parts two rooms.
    pub(super) fn is_threshold(self) -> bool {
        matches!(self, Self::Arch | Self::Gate | Self::Door(_))
    }

    /// Whether the hero can ever enter the tile.
    pub(super) fn is_way(self) -> bool {
        self.is_open() || self.is_threshold() || matches!(self, Self::Log | Self::Bramble)
    }

    pub(super) fn blocks_sight(self) -> bool {
        matches!(self, Self::Wall | Self::Rock | Self::Tree | Self::Gate | Self::Door(_))
    }
}

/// A level that can be finished. [`Map::parse`] makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub(super) features: Grid<Feature>,
    rooms: Grid<u32>,
    pub(super) start: Tile,
    /// The checkpoints that give the hero his full health when he first reaches them.
    pub(super) healing: Vec<Tile>,
}

impl Map {
    pub(super) fn new(features: Grid<Feature>, start: Tile, healing: Vec<Tile>) -> Self {
        let feature = |tile| features.get(tile).unwrap_or(Feature::Wall);
        let inside = |tile| feature(tile).is_way() && !feature(tile).is_threshold();
        let mut rooms = features.like(0);
        let mut count = 0;
        let mut labelled = features.flood(start, |tile| feature(tile).is_way());
        for &tile in &labelled {
            if rooms.get(tile) != Some(0) {
                continue;
            }
            if inside(tile) && feature(tile) != Feature::Exit {
                count += 1;
                features.flood(tile, inside).into_iter().for_each(|tile| rooms.set(tile, count));
            } else {
                // A door belongs to the room that it leads out of, and so does an exit right behind one.
                let before = tile.neighbours().into_iter().filter_map(|tile| rooms.get(tile));
                rooms.set(tile, before.filter(|&room| room > 0).min().unwrap_or(count));
            }
        }
        // Walls and furniture take the nearest room, whose look they share.
        let mut head = 0;
        while let Some(&tile) = labelled.get(head) {
            for next in tile.neighbours() {
                if let (Some(0), Some(room)) = (rooms.get(next), rooms.get(tile)) {
                    rooms.set(next, room);
                    labelled.push(next);
                }
            }
            head += 1;
        }
        Self { features, rooms, start, healing }
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.features.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.features.height
    }

    /// What stands on a tile at the start.
    pub fn feature(&self, tile: Tile) -> Feature {
        self.features.get(tile).unwrap_or(Feature::Wall)
    }

    /// Every tile and what stands on it, in reading order.
    pub fn features(&self) -> impl Iterator<Item = (Tile, Feature)> {
        self.features.tiles().map(|tile| (tile, self.feature(tile)))
    }

    /// The room of a tile, or of the nearest tile of the map. Doors, gates and arches part the rooms,
    /// which are numbered from 1 in the order in which a walk from the start reaches them.
    pub fn room(&self, tile: Tile) -> u32 {
        let tile = Tile { x: tile.x.clamp(0, self.width() - 1), y: tile.y.clamp(0, self.height() - 1) };
        self.rooms.get(tile).unwrap_or(1)
    }
}

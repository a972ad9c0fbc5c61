//! The state of a game and its tick. Nothing here knows the hero's mind.

use std::rc::Rc;

use super::enemy::{Bolt, Enemy};
use super::event::{Ending, Event};
use super::geometry::{Grid, Point, Tile, line_is_clear};
use super::hero::{Hero, Stance};
use super::input::Input;
use super::map::{Feature, Map};
use super::prop::Prop;
use super::settings::{DungeonSettings, Tuning};
use super::ticks;
use crate::{Random, Seed};

/// A living enemy or an unopened chest that the hero can see.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// The chest's or the enemy's id.
    pub id: u32,
    /// Where it is.
    pub at: Point,
}

/// A game in progress. Views read it; only [`Game::step`] changes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub(super) map: Rc<Map>,
    pub(super) tuning: Tuning,
    sight_range: f64,
    time_limit: u32,
    /// The map as it is now: an open door or a cut bramble has become floor.
    pub(super) ground: Grid<Feature>,
    pub(super) random: Random,
    pub(super) tick: u32,
    pub(super) hero: Hero,
    pub(super) enemies: Vec<Enemy>,
    pub(super) bolts: Vec<Bolt>,
    pub(super) props: Vec<Prop>,
    pub(super) events: Vec<Event>,
    sightings: Vec<Sighting>,
    /// The ids of everything sighted so far.
    seen: Vec<u32>,
    ending: Option<Ending>,
}

pub(super) fn id_of(tile: Tile) -> u32 {
    (1000 * tile.y + tile.x) as u32
}

impl Game {
    /// The game before its first tick.
    pub fn new(settings: &DungeonSettings, map: &Map, seed: Seed) -> Self {
        Self {
            map: Rc::new(map.clone()),
            tuning: settings.tuning.clone(),
            sight_range: settings.sight_range,
            time_limit: ticks(settings.time_limit_seconds.min(3600.0)),
            ground: map.features.clone(),
            random: seed.stream("dungeon"),
            tick: 0,
            hero: Hero::new(map.start.centre()),
            enemies: map
                .features()
                .filter_map(|(tile, feature)| Enemy::new(tile, feature, map.room(tile)))
                .collect(),
            bolts: Vec::new(),
            props: map.features().filter_map(|(tile, feature)| Prop::new(tile, feature)).collect(),
            events: Vec::new(),
            sightings: Vec::new(),
            seen: Vec::new(),
            ending: None,
        }
    }

    /// Plays one sixtieth of a second, and tells what happened. A game that has ended stays as it is.
    pub fn step(&mut self, input: Input) -> &[Event] {
        self.events.clear();
        if self.ending.is_some() {
            return &self.events;
        }
        self.tick += 1;
        self.step_hero(input);
        self.step_enemies();
        self.step_bolts();
        self.step_props();
        self.look();
        if self.map.feature(self.hero.at.tile()) == Feature::Exit {
            self.ending = Some(Ending::Exit);
        } else if self.tick >= self.time_limit {
            self.ending = Some(Ending::TimeLimit);
        }
        self.events.extend(self.ending.map(|ending| Event::Ended { ending }));
        &self.events
    }

    fn look(&mut self) {
        self.sightings.clear();
        if self.hero.stance == Stance::Fallen {
            return;
        }
        let chests = (self.props.iter())
            .filter(|prop| matches!(prop.feature, Feature::Chest(_)) && prop.used.is_none())
            .map(|chest| (chest.id, chest.tile.centre(), Event::ChestSeen { id: chest.id }));
        let enemies = self.enemies.iter().filter(|enemy| enemy.is_alive()).map(|enemy| {
            (
                enemy.id,
                enemy.at,
                Event::EnemySeen { id: enemy.id, kind: enemy.species, stronger: enemy.stronger },
            )
        });
        for (id, at, first_sight) in chests.chain(enemies) {
            if self.hero.at.distance(at) <= self.sight_range && self.in_line_of_sight(self.hero.at, at) {
                self.sightings.push(Sighting { id, at });
                if !self.seen.contains(&id) {
                    self.seen.push(id);
                    self.events.push(first_sight);
                }
            }
        }
    }

    pub(super) fn in_line_of_sight(&self, from: Point, to: Point) -> bool {
        line_is_clear(from, to, |tile| self.blocks_sight(tile))
    }

    pub(super) fn feature(&self, tile: Tile) -> Feature {
        self.ground.get(tile).unwrap_or(Feature::Wall)
    }

    /// Whether a tile hides what is behind it now.
    pub fn blocks_sight(&self, tile: Tile) -> bool {
        self.feature(tile).blocks_sight()
    }

    /// How far the hero sees, in tiles.
    pub fn sight_range(&self) -> f64 {
        self.sight_range
    }

    /// The level as it was at the start.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The number of ticks played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The hero.
    pub fn hero(&self) -> &Hero {
        &self.hero
    }

    /// Every enemy, living or not.
    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    /// The bolts in flight.
    pub fn bolts(&self) -> &[Bolt] {
        &self.bolts
    }

    /// Everything that stands still and can change.
    pub fn props(&self) -> &[Prop] {
        &self.props
    }

    /// What the hero sees now.
    pub fn sightings(&self) -> &[Sighting] {
        &self.sightings
    }

    /// Whether the hero has ever seen the chest or the enemy with this id.
    pub fn has_seen(&self, id: u32) -> bool {
        self.seen.contains(&id)
    }

    /// Where the enemy or the prop with this id is now.
    pub fn place_of(&self, id: u32) -> Point {
        let lair = Tile { x: (id % 1000) as i32, y: (id / 1000) as i32 };
        self.enemy(id).map_or(lair.centre(), |enemy| enemy.at)
    }

    /// The enemy with this id.
    pub fn enemy(&self, id: u32) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.id == id)
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The ticks until the time limit.
    pub fn ticks_left(&self) -> u32 {
        self.time_limit.saturating_sub(self.tick)
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }
}

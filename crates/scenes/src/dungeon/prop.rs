//! Things that stand still and can change: chests, levers, doors, checkpoints and the first room's lessons.

use super::event::Event;
use super::game::{Game, id_of};
use super::geometry::{Point, Tile};
use super::hero::{Stance, Sword, thousandths};
use super::map::{Content, Feature};

/// How near the hero must be to open a chest or pull a lever.
const ARM_REACH: f64 = 1.6;
const PICKS_UP_WITHIN: f64 = 0.9;
const CHECKPOINT_RANGE: f64 = 2.7;

/// A thing on a tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// The id that events name it by.
    pub id: u32,
    /// Where it stands.
    pub tile: Tile,
    /// What it is.
    pub feature: Feature,
    /// The tick at which it was opened, pulled, taken, cut, lit or felled. A dummy's is that of the blow
    /// which it is about to return.
    pub used: Option<u32>,
}

impl Prop {
    /// Ticks from a blow on the dummy until it swings back.
    pub const DUMMY_TICKS: u32 = 100;
    /// How far the dummy's arm reaches.
    pub const DUMMY_REACH: f64 = 1.8;

    pub(super) fn new(tile: Tile, feature: Feature) -> Option<Self> {
        use Feature::*;
        matches!(
            feature,
            Bramble | Gate | Door(_) | Lever(_) | Checkpoint | Sword | Chest(_) | Dummy | Friend
        )
        .then(|| Self { id: id_of(tile), tile, feature, used: None })
    }

    pub(super) fn takes_blows(&self) -> bool {
        self.feature == Feature::Dummy || (self.feature == Feature::Bramble && self.used.is_none())
    }
}

impl Game {
    /// The chest or lever that the hero would use if he interacted now.
    pub fn within_reach(&self) -> Option<&Prop> {
        let distance = |prop: &Prop| self.hero.at.distance(prop.tile.centre());
        (self.props.iter())
            .filter(|prop| {
                matches!(prop.feature, Feature::Chest(_) | Feature::Lever(_)) && prop.used.is_none()
            })
            .filter(|prop| {
                distance(prop) <= ARM_REACH && self.in_line_of_sight(self.hero.at, prop.tile.centre())
            })
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn interact(&mut self) {
        let Some(&Prop { id, tile, feature, .. }) = self.within_reach() else { return };
        self.props.iter_mut().filter(|prop| prop.id == id).for_each(|prop| prop.used = Some(self.tick));
        match feature {
            Feature::Lever(number) => {
                self.events.push(Event::LeverPulled { id });
                for index in 0..self.props.len() {
                    if self.props[index].feature == Feature::Door(number) {
                        self.open(index);
                    }
                }
            }
            Feature::Chest(content) => {
                match content {
                    Content::Sword => self.hero.sword = Some(Sword::Better),
                    Content::Potion => {
                        self.hero.health =
                            thousandths(self.hero.health + self.tuning.potion_healing).min(1.0);
                    }
                    Content::Trap => {
                        self.wound_hero(self.tuning.trap_damage, (self.hero.at - tile.centre()).unit());
                    }
                }
                self.events.push(Event::ChestOpened { id, content, health: self.hero.health });
                self.fall_if_dead(id);
            }
            _ => {}
        }
    }

    fn open(&mut self, index: usize) {
        let door = &mut self.props[index];
        if door.used.is_none() {
            door.used = Some(self.tick);
            self.ground.set(door.tile, Feature::Arch);
            self.events.push(Event::DoorOpened { id: door.id });
        }
    }

    pub(super) fn strike_prop(&mut self, index: usize) {
        let prop = &mut self.props[index];
        prop.used = prop.used.or(Some(self.tick));
        if prop.feature == Feature::Bramble {
            self.ground.set(prop.tile, Feature::Floor);
            self.events.push(Event::BrambleCut { id: prop.id });
        } else {
            self.events.push(Event::DummyHit { id: prop.id });
        }
    }

    /// The number of living enemies that belong to a room.
    pub fn enemies_left(&self, room: u32) -> usize {
        self.enemies.iter().filter(|enemy| enemy.is_alive() && enemy.room == room).count()
    }

    pub(super) fn step_props(&mut self) {
        let mut friends = 0;
        for index in 0..self.props.len() {
            let Prop { id, tile, feature, used, .. } = self.props[index];
            let (at, standing) = (tile.centre(), self.hero.stance != Stance::Fallen);
            let near = |game: &Self, range| {
                standing && game.hero.at.distance(at) <= range && game.in_line_of_sight(game.hero.at, at)
            };
            let event = match (feature, used) {
                (Feature::Friend, _) => {
                    friends += 1;
                    (self.tick == 60 + 30 * friends).then_some(Event::FriendFell { id })
                }
                (Feature::Sword, None) if near(self, PICKS_UP_WITHIN) => {
                    self.hero.sword = self.hero.sword.max(Some(Sword::First));
                    Some(Event::SwordTaken { id })
                }
                (Feature::Checkpoint, None) if near(self, CHECKPOINT_RANGE) => {
                    self.hero.checkpoint = at;
                    if self.map.healing.contains(&tile) {
                        self.hero.health = 1.0;
                    }
                    Some(Event::CheckpointReached { id })
                }
                (Feature::Gate, None) if self.enemies_left(self.map.room(tile)) == 0 => {
                    self.open(index);
                    None
                }
                (Feature::Dummy, Some(hit)) if self.tick - hit == Prop::DUMMY_TICKS => {
                    self.props[index].used = None;
                    if near(self, Prop::DUMMY_REACH) && self.hero.jumped.is_none() {
                        self.shove(id, (self.hero.at - at).unit());
                    }
                    None
                }
                _ => None,
            };
            if let Some(event) = event {
                self.props[index].used = Some(self.tick);
                self.events.push(event);
            }
        }
    }

    fn shove(&mut self, id: u32, direction: Point) {
        if self.hero.stance == Stance::Blocking {
            self.events.push(Event::Blocked { id });
        } else {
            self.hero.push = direction * 0.15;
            self.events.push(Event::Shoved { id });
        }
    }
}

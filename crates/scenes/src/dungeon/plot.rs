//! A game in the common vocabulary. It is told from the game's own events, so a record needs no replay.

use std::collections::BTreeMap;

use super::TICKS_PER_SECOND;
use super::event::Event;
use super::game::id_of;
use super::map::{Content, Feature, Map, Species};
use super::record::DungeonRecord;
use super::settings::Tuning;
use crate::plot::{self, ASKED_EVERY_MS, Character, Effect, Moment, Plot};

/// What events call the hero.
pub const HERO: &str = "hero";

const ASKED_EVERY_TICKS: u32 = ASKED_EVERY_MS * TICKS_PER_SECOND / 1000;
const WEIGHTS: [(&str, f64); 3] = [("health", 1.0), ("treasure", 0.6), ("progress", 0.6)];
/// A chest is as likely to hold a gift as a trap, for all that anyone can see.
const CHEST_ODDS: f64 = 0.5;
const GIFT: f64 = 0.5;
/// An enemy in sight threatens so many hits, with this certainty.
const THREAT: (f64, f64) = (3.0, 0.7);
const VICTORY: f64 = 0.3;
const DEATH: f64 = -0.5;

/// The tile's id of the thing that an event or a model calls `name`, such as "rat-3012".
pub fn thing_named(name: &str) -> Option<u32> {
    name.rsplit_once('-')?.1.parse().ok()
}

/// Tells a game tick by tick.
#[derive(Clone, Debug)]
pub struct Teller {
    tuning: Tuning,
    /// By id: the species, and whether it is the stronger variant.
    enemies: Vec<(u32, Species, bool)>,
    /// By a thing's id, the event at which it was first seen.
    open: BTreeMap<u32, u32>,
    told: u32,
}

fn on_hero(resource: &'static str, change: f64, certainty: f64) -> Effect {
    Effect { who: HERO.into(), resource: resource.into(), change, certainty }
}

fn name(kind: &str, id: u32) -> String {
    format!("{kind}-{id}")
}

impl DungeonRecord {
    /// The events of its plot, as far as they can be told without the map, which names the enemies.
    #[doc(hidden)]
    pub fn told(&self, tuning: &Tuning) -> Vec<plot::Event> {
        let mut teller =
            Teller { tuning: tuning.clone(), enemies: Vec::new(), open: BTreeMap::new(), told: 0 };
        let seconds = |tick| f64::from(tick) / f64::from(TICKS_PER_SECOND);
        self.events.iter().filter_map(|it| teller.event(seconds(it.tick), it.event)).collect()
    }
}

impl Teller {
    /// Before the first tick.
    pub fn new(map: &Map, tuning: &Tuning) -> Self {
        let enemies = map.features().filter_map(|(tile, feature)| match feature {
            Feature::Enemy { species, stronger } => Some((id_of(tile), species, stronger)),
            _ => None,
        });
        Self { tuning: tuning.clone(), enemies: enemies.collect(), open: BTreeMap::new(), told: 0 }
    }

    /// The hero, then the enemies.
    pub fn characters(&self) -> Vec<Character> {
        let mut all = vec![Character::new(HERO.into(), "Hero", &WEIGHTS, true)];
        for &(id, species, _) in &self.enemies {
            let mut enemy = Character::new(name(species.name(), id), species.name(), &WEIGHTS[..1], false);
            enemy.likes.insert(HERO.into(), -1.0);
            all[0].likes.insert(enemy.id.clone(), -1.0);
            all.push(enemy);
        }
        all
    }

    /// The moments of a tick in which `events` happened.
    pub fn tell(&mut self, tick: u32, events: impl IntoIterator<Item = Event>) -> Vec<Moment> {
        let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
        let mut told: Vec<_> =
            events.into_iter().filter_map(|event| self.event(seconds, event)).map(Some).collect();
        if tick.is_multiple_of(ASKED_EVERY_TICKS) {
            told.push(None);
        }
        told.into_iter().map(|event| Moment { seconds, event, ask: vec![HERO.into()] }).collect()
    }

    /// Tells a record from its start. The game can then be told on from where that ends.
    pub fn plot(&mut self, record: &DungeonRecord) -> Plot {
        let (mut events, mut moments) = (record.events.iter().peekable(), Vec::new());
        // A record's length is borne out by its samples, which a damaged one's `ticks` may not be.
        let sampled = record.passive.face.len() as u32 + 1;
        for tick in 1..=record.ticks.min(sampled.saturating_mul(super::TICKS_PER_SAMPLE)) {
            let due = std::iter::from_fn(|| events.next_if(|it| it.tick <= tick));
            moments.extend(self.tell(tick, due.map(|it| it.event)));
        }
        Plot { characters: self.characters(), moments, seconds: record.duration_seconds() }
    }

    fn event(&mut self, seconds: f64, event: Event) -> Option<plot::Event> {
        let enemy =
            |id| self.enemies.iter().find(|it| it.0 == id).map(|&(_, species, _)| name(species.name(), id));
        let (hero, trap) = (Some(HERO.to_owned()), self.tuning.trap_damage);
        let (id, kind, by, to, effects) = match event {
            Event::ChestSeen { id } => {
                let either =
                    vec![on_hero("treasure", GIFT, CHEST_ODDS), on_hero("health", -trap, CHEST_ODDS)];
                (id, "chest_seen", None, hero, either)
            }
            Event::ChestOpened { id, content: Content::Trap, .. } => {
                (id, "trap", None, hero, vec![on_hero("health", -trap, 1.0)])
            }
            Event::ChestOpened { id, .. } => (id, "gift", None, hero, vec![on_hero("treasure", GIFT, 1.0)]),
            Event::EnemySeen { id, kind, stronger } => {
                let threat =
                    on_hero("health", -(THREAT.0 * self.tuning.damage(kind, stronger)).min(1.0), THREAT.1);
                (id, if stronger { "strong_enemy_seen" } else { "enemy_seen" }, enemy(id), hero, vec![threat])
            }
            Event::HeroHit { id, damage, .. } => {
                (id, "hit", enemy(id), hero, vec![on_hero("health", -damage, 1.0)])
            }
            Event::EnemyDefeated { id, .. } => {
                (id, "victory", hero, enemy(id), vec![on_hero("progress", VICTORY, 1.0)])
            }
            Event::HeroDied { id } => (id, "death", enemy(id), hero, vec![on_hero("progress", DEATH, 1.0)]),
            _ => return None,
        };
        let mut detail = serde_json::to_value(event).ok()?;
        detail["thing"] = enemy(id).unwrap_or_else(|| name("chest", id)).into();
        self.told += 1;
        let settles = match event {
            Event::ChestSeen { .. } | Event::EnemySeen { .. } => self.open.insert(id, self.told).and(None),
            Event::ChestOpened { .. } | Event::EnemyDefeated { .. } => self.open.get(&id).copied(),
            _ => None,
        };
        Some(plot::Event { id: self.told, seconds, kind, by, to, settles, effects, detail })
    }
}

//! Simulated players. They use the player's own inputs, and read the game but never the hero's mind.

use super::enemy::{Conduct, Enemy};
use super::event::Attack;
use super::game::Game;
use super::geometry::{Point, Tile, lane_is_clear, steer};
use super::hero::{SWORD_REACH, Stance};
use super::input::Input;
use super::map::Feature;
use crate::{Random, Seed};

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// Has never played: stops to look, wanders off course, and seldom defends.
    Novice,
    /// Plays now and then.
    Casual,
    /// Hardly stops, and meets nearly every attack.
    Expert,
}

impl Skill {
    /// Every level, weakest first.
    pub const ALL: [Self; 3] = [Self::Novice, Self::Casual, Self::Expert];

    fn habits(self) -> Habits {
        match self {
            Self::Novice => Habits { reaction: 20, dawdles: 0.13, fumbles: 0.45, wobble: 0.4, defends: 0.2 },
            Self::Casual => Habits { reaction: 14, dawdles: 0.05, fumbles: 0.25, wobble: 0.2, defends: 0.5 },
            Self::Expert => Habits { reaction: 8, dawdles: 0.005, fumbles: 0.03, wobble: 0.0, defends: 0.92 },
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Habits {
    /// Ticks between decisions.
    reaction: u32,
    /// The chance, at a decision out of a fight, of stopping to look around.
    dawdles: f64,
    /// The chance, at a decision in a fight, of doing nothing.
    fumbles: f64,
    /// The standard deviation of its walking direction, in radians.
    wobble: f64,
    /// The chance of meeting a telegraphed attack.
    defends: f64,
}

/// A simulated player. It opens every chest and fights every enemy.
#[derive(Clone, Debug)]
pub struct Bot {
    habits: Habits,
    random: Random,
    held: Input,
    next_decision: u32,
    /// The tick at which the last wind-up that it noticed began.
    noticed: u32,
    /// The ticks during which it defends, and how.
    defence: (std::ops::Range<u32>, Input),
    route: Vec<Tile>,
    route_until: u32,
    practised: bool,
}

impl Bot {
    /// A bot, which can take up a game at any tick.
    pub fn new(skill: Skill, seed: Seed) -> Self {
        Self {
            habits: skill.habits(),
            random: seed.stream("bot"),
            held: Input::default(),
            // It watches the friends fall.
            next_decision: skill.habits().reaction * 12,
            noticed: 0,
            defence: (0..0, Input::default()),
            route: Vec::new(),
            route_until: 0,
            practised: false,
        }
    }

    /// What it holds down during the game's next tick.
    pub fn input(&mut self, game: &Game) -> Input {
        if game.hero.stance == Stance::Fallen {
            self.route_until = 0;
            return Input::default();
        }
        self.watch_for_attacks(game);
        if self.defence.0.contains(&game.tick) {
            return self.defence.1;
        }
        if game.tick >= self.next_decision {
            self.next_decision = game.tick + self.habits.reaction;
            self.held = self.decide(game);
        }
        self.held
    }

    fn watch_for_attacks(&mut self, game: &Game) {
        for enemy in &game.enemies {
            let Conduct::WindingUp(attack) = enemy.conduct else { continue };
            if enemy.since <= self.noticed {
                continue;
            }
            self.noticed = enemy.since;
            if self.random.uniform() < self.habits.defends {
                let jump = attack == Attack::Swirl && self.random.below(2) == 0;
                let flight =
                    if attack == Attack::Bolt { 11.0 * enemy.at.distance(game.hero.at) } else { 16.0 };
                let end = enemy.until + if jump { 0 } else { flight as u32 + 4 };
                self.defence = (enemy.until - 8..end, Input { jump, block: !jump, ..Input::default() });
            }
        }
    }

    fn decide(&mut self, game: &Game) -> Input {
        let at = game.hero.at;
        let foe = (game.enemies.iter())
            .filter(|enemy| !matches!(enemy.conduct, Conduct::Lurking | Conduct::Dead))
            .filter(|enemy| game.hero.sword.is_some() && game.in_line_of_sight(at, enemy.at))
            .min_by(|a, b| at.distance(a.at).total_cmp(&at.distance(b.at)));
        if let Some(foe) = foe {
            return self.fight(game, foe);
        }
        if self.random.uniform() < self.habits.dawdles {
            self.next_decision += 30 + self.random.below(90);
            return Input::default();
        }
        if game.within_reach().is_some() {
            // It stays to see what comes of it.
            self.next_decision += 4 * self.habits.reaction;
            self.route_until = 0;
            return Input { interact: true, ..Input::default() };
        }
        let dummy = || {
            game.props.iter().find(|it| it.feature == Feature::Dummy && at.distance(it.tile.centre()) < 2.5)
        };
        if !self.practised
            && game.hero.sword.is_some()
            && let Some(dummy) = dummy()
        {
            self.practised = true;
            self.next_decision += 6 * self.habits.reaction;
            return Input { attack: true, ..Input::towards(dummy.tile.centre() - at) };
        }
        if game.tick >= self.route_until || self.route.len() < 2 {
            let errand = game.nearest_errand(true).or_else(|| game.exit_errand());
            self.route = errand.map(|errand| errand.route).unwrap_or_default();
            self.route_until = game.tick + 90;
        }
        self.follow_route(game)
    }

    fn fight(&mut self, game: &Game, foe: &Enemy) -> Input {
        self.route_until = 0;
        let at = game.hero.at;
        let gap = at.distance(foe.at) - foe.radius();
        if self.random.uniform() < self.habits.fumbles {
            return Input::default();
        }
        let walk = if gap < SWORD_REACH * 0.7 {
            Input::default()
        } else if lane_is_clear(at, foe.at, |tile| !game.feature(tile).is_open()) {
            self.walk(foe.at - at)
        } else {
            self.route = game.route_to(|tile| tile == foe.at.tile()).unwrap_or_default();
            self.follow_route(game)
        };
        Input { attack: walk.attack || gap < SWORD_REACH + 0.2, ..walk }
    }

    fn follow_route(&mut self, game: &Game) -> Input {
        let at = game.hero.at;
        let direction = steer(at, &mut self.route, |tile| !game.feature(tile).is_open());
        let ahead = |feature| {
            self.route
                .iter()
                .rev()
                .take(2)
                .any(|&tile| game.feature(tile) == feature && at.distance(tile.centre()) < 1.5)
        };
        let (jump, attack) = (ahead(Feature::Log), ahead(Feature::Bramble));
        Input { jump, attack, ..self.walk(direction) }
    }

    fn walk(&mut self, direction: Point) -> Input {
        Input::towards(direction.turned(self.random.normal() * self.habits.wobble))
    }
}

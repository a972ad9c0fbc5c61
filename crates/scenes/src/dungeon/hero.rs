//! The hero's body: walking, jumping, the sword and the shield.

use super::event::Event;
use super::game::Game;
use super::geometry::{GIRTH, Point, slide};
use super::input::Input;
use super::map::{Feature, Species};
use super::per_tick;

/// How far beyond a target's edge the sword reaches.
pub(super) const SWORD_REACH: f64 = 1.2;
/// The tick of a swing at which the blade lands.
const BLADE_LANDS: u32 = 5;
/// Ticks after a wound during which nothing else hurts.
const GRACE: u32 = 45;
/// Ticks for which a press waits for the hero to be free, so that an early one isn't lost.
const BUFFER: u32 = 10;
const LIES_FOR: u32 = 150;

/// What the hero is doing with his arms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// Nothing.
    Ready,
    /// Swinging the sword.
    Swinging,
    /// Holding up the shield.
    Blocking,
    /// Dead, until he returns to a checkpoint.
    Fallen,
}

/// The hero's sword.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sword {
    /// The one that lies in the open.
    First,
    /// The one from a chest.
    Better,
}

/// The player's character.
#[derive(Clone, Debug, PartialEq)]
pub struct Hero {
    /// Where he is.
    pub at: Point,
    /// Where he was a tick ago.
    pub was: Point,
    /// The direction that he faces.
    pub facing: Point,
    /// From 0 to 1.
    pub health: f64,
    /// His sword, once he has one.
    pub sword: Option<Sword>,
    /// What he is doing.
    pub stance: Stance,
    /// The tick at which that began.
    pub since: u32,
    /// The tick at which the jump that he is in began.
    pub jumped: Option<u32>,
    /// Whether he is above or on top of a log.
    pub on_log: bool,
    /// The tick of his last wound.
    pub hurt: Option<u32>,
    /// The room that he is in.
    pub room: u32,
    /// Where he returns after death.
    pub checkpoint: Point,
    /// How often he has died.
    pub deaths: u32,
    pub(super) push: Point,
    attack_until: u32,
    jump_until: u32,
}

impl Hero {
    /// How long a swing lasts, in ticks.
    pub const SWING_TICKS: u32 = 26;
    /// How long a jump lasts, in ticks.
    pub const JUMP_TICKS: u32 = 34;

    pub(super) fn new(at: Point) -> Self {
        Self {
            at,
            was: at,
            facing: Point::new(0.0, 1.0),
            health: 1.0,
            sword: None,
            stance: Stance::Ready,
            since: 0,
            jumped: None,
            on_log: false,
            hurt: None,
            room: 1,
            checkpoint: at,
            deaths: 0,
            push: Point::default(),
            attack_until: 0,
            jump_until: 0,
        }
    }
}

/// Health is kept in thousandths, so that ten wounds of a tenth are fatal and the log stays short.
pub(super) fn thousandths(value: f64) -> f64 {
    libm::round(value * 1000.0) / 1000.0 + 0.0
}

impl Game {
    pub(super) fn step_hero(&mut self, input: Input) {
        self.hero.was = self.hero.at;
        if self.hero.stance == Stance::Fallen {
            if self.tick - self.hero.since >= LIES_FOR {
                self.respawn();
            }
        } else {
            self.choose_stance(input);
            self.jump(input);
            self.walk(input.direction());
            if self.hero.stance == Stance::Swinging && self.tick - self.hero.since == BLADE_LANDS {
                self.land_blade();
            }
            if input.interact {
                self.interact();
            }
        }
        let room = self.map.room(self.hero.at.tile());
        if room != self.hero.room {
            self.hero.room = room;
            self.events.push(Event::RoomEntered { room });
        }
    }

    fn choose_stance(&mut self, input: Input) {
        let (hero, tick) = (&mut self.hero, self.tick);
        let age = tick - hero.since;
        let swinging = hero.stance == Stance::Swinging;
        // The press that began a swing must not also queue the next one.
        if input.attack && !(swinging && age < Hero::SWING_TICKS - BUFFER) {
            hero.attack_until = tick + BUFFER;
        }
        // The shield cuts a swing short once the blade has landed: a block must never come too late.
        if swinging && age < Hero::SWING_TICKS && !(input.block && age > BLADE_LANDS) {
            return;
        }
        let stance = match (input.block, hero.sword.is_some() && tick <= hero.attack_until) {
            (true, _) => Stance::Blocking,
            (false, true) => Stance::Swinging,
            (false, false) => Stance::Ready,
        };
        if stance != hero.stance || stance == Stance::Swinging {
            (hero.stance, hero.since) = (stance, tick);
        }
        let facing = match stance {
            Stance::Swinging => {
                hero.attack_until = 0;
                self.events.push(Event::Swung);
                self.nearest_target(2.6)
            }
            Stance::Blocking => self.nearest_target(self.sight_range()),
            _ => None,
        };
        let facing = facing.map_or(input.direction(), |target| (target - self.hero.at).unit());
        if facing != Point::default() {
            self.hero.facing = facing;
        }
    }

    /// The hero aims by himself, so that someone who has never played needs no second stick.
    fn nearest_target(&self, range: f64) -> Option<Point> {
        let at = self.hero.at;
        let enemies = self.enemies.iter().filter(|enemy| enemy.is_alive()).map(|enemy| enemy.at);
        let props = self.props.iter().filter(|prop| prop.takes_blows()).map(|prop| prop.tile.centre());
        (enemies.chain(props))
            .filter(|&target| at.distance(target) <= range && self.in_line_of_sight(at, target))
            .min_by(|a, b| at.distance(*a).total_cmp(&at.distance(*b)))
    }

    fn jump(&mut self, input: Input) {
        let (hero, tick) = (&mut self.hero, self.tick);
        hero.jumped = hero.jumped.filter(|start| tick - start < Hero::JUMP_TICKS);
        if input.jump {
            hero.jump_until = tick + BUFFER;
        }
        if hero.jumped.is_none() && tick <= hero.jump_until {
            hero.jumped = Some(tick);
            self.events.push(Event::Jumped);
        }
    }

    fn walk(&mut self, direction: Point) {
        let hero = &self.hero;
        let pace = if hero.stance == Stance::Ready { 1.0 } else { 0.45 };
        let mut step = direction * (per_tick(self.tuning.hero_speed) * pace) + hero.push;
        for enemy in self.enemies.iter().filter(|enemy| enemy.is_alive()) {
            let overlap = GIRTH + enemy.radius() - hero.at.distance(enemy.at);
            if overlap > 0.0 {
                step = step + (hero.at - enemy.at).unit() * (overlap * 0.5);
            }
        }
        let above = hero.jumped.is_some() || hero.on_log;
        let is_log = |tile| self.feature(tile) == Feature::Log;
        let at = slide(hero.at, step, |tile| !(self.feature(tile).is_open() || above && is_log(tile)));
        let on_log = above
            && at.tile().block().any(|tile| is_log(tile) && at.distance(tile.nearest(at)) < GIRTH - 0.01);
        (self.hero.at, self.hero.on_log) = (at, on_log);
        self.hero.push = self.hero.push * 0.8;
    }

    fn land_blade(&mut self) {
        let Hero { at, facing, sword, .. } = self.hero;
        let damage = match sword {
            Some(Sword::Better) => self.tuning.better_sword_damage,
            _ => self.tuning.sword_damage,
        };
        let reaches = |game: &Self, target: Point, radius: f64| {
            at.distance(target) <= SWORD_REACH + radius
                && (target - at).unit().dot(facing) >= 0.0
                && game.in_line_of_sight(at, target)
        };
        for index in 0..self.enemies.len() {
            let enemy = &self.enemies[index];
            if enemy.is_alive() && reaches(self, enemy.at, enemy.radius()) {
                self.wound_enemy(index, damage);
            }
        }
        for index in 0..self.props.len() {
            if self.props[index].takes_blows() && reaches(self, self.props[index].tile.centre(), 0.5) {
                self.strike_prop(index);
            }
        }
    }

    /// An enemy's attack reaches the hero, travelling along `direction`. Tells whether the shield stopped it.
    pub(super) fn attack_hero(&mut self, id: u32, kind: Species, damage: f64, direction: Point) -> bool {
        if self.hero.stance == Stance::Blocking {
            self.hero.push = direction * 0.06;
            self.events.push(Event::Blocked { id });
            return true;
        }
        if self.hero.stance != Stance::Fallen && self.hero.hurt.is_none_or(|hurt| self.tick - hurt > GRACE) {
            let mercy = libm::pow(1.0 - self.tuning.mercy, self.hero.deaths.into()).max(1.0 / 3.0);
            let damage = self.wound_hero(damage * mercy, direction);
            self.events.push(Event::HeroHit { id, kind, damage, health: self.hero.health });
            self.fall_if_dead(id);
        }
        false
    }

    /// Gives the health really lost.
    pub(super) fn wound_hero(&mut self, damage: f64, direction: Point) -> f64 {
        let damage = thousandths(damage).min(self.hero.health);
        self.hero.health = thousandths(self.hero.health - damage);
        self.hero.hurt = Some(self.tick);
        self.hero.push = direction * 0.17;
        damage
    }

    pub(super) fn fall_if_dead(&mut self, killer: u32) {
        if self.hero.health <= 0.0 {
            (self.hero.stance, self.hero.since, self.hero.jumped) = (Stance::Fallen, self.tick, None);
            self.hero.deaths += 1;
            self.events.push(Event::HeroDied { id: killer });
        }
    }

    fn respawn(&mut self) {
        let Hero { checkpoint, sword, deaths, room, .. } = self.hero;
        self.hero = Hero { sword, deaths, room, since: self.tick, ..Hero::new(checkpoint) };
        self.bolts.clear();
        self.enemies.iter_mut().filter(|enemy| enemy.is_alive()).for_each(|enemy| enemy.reset(self.tick));
        self.events.push(Event::Respawned);
    }
}

//! Rat assassins and beholders.

use super::event::{Attack, Event};
use super::game::{Game, id_of};
use super::geometry::{GIRTH, Point, Tile, lane_is_clear, slide, steer};
use super::hero::{Stance, thousandths};
use super::map::{Feature, Species};
use super::{per_tick, ticks};

/// Ticks for which an enemy stares before it gives chase.
const STARTLED_FOR: u32 = 40;
const STAGGERED_FOR: u32 = 80;
/// A stab stops following the hero this many ticks before it comes, so that it can be sidestepped.
const AIM_LOCKS: u32 = 18;
const LUNGE_SPEED: f64 = 8.0;
const BOLT_SPEED: f64 = 5.5;
const BOLT_TICKS: u32 = 100;
const BOLT_RADIUS: f64 = 0.16;
/// A bolt that the shield sends back does this many times the first sword's damage.
const REFLECTED: f64 = 2.5;

/// What an enemy is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conduct {
    /// At its lair, or on the way back to it.
    Lurking,
    /// It has just seen the hero.
    Startled,
    /// Going for the hero.
    Chasing,
    /// Telegraphing an attack.
    WindingUp(Attack),
    /// Attacking.
    Striking(Attack),
    /// Catching its breath after an attack.
    Recovering,
    /// Dazed by the shield.
    Staggered,
    /// Defeated.
    Dead,
}

/// A rat assassin or a beholder. It never leaves its room.
#[derive(Clone, Debug, PartialEq)]
pub struct Enemy {
    /// The id that events name it by.
    pub id: u32,
    /// Its kind.
    pub species: Species,
    /// Whether it is the stronger variant.
    pub stronger: bool,
    /// Where it is.
    pub at: Point,
    /// Where it was a tick ago.
    pub was: Point,
    /// The direction that it faces, and attacks in.
    pub facing: Point,
    /// From 0 to 1.
    pub health: f64,
    /// What it is doing.
    pub conduct: Conduct,
    /// The tick at which that began.
    pub since: u32,
    /// The tick at which that ends, for conduct that lasts a set time.
    pub until: u32,
    /// The tick of its last wound.
    pub hurt: Option<u32>,
    pub(super) room: u32,
    lair: Tile,
    last_saw_hero: u32,
    /// Whether the present attack has reached the hero.
    landed: bool,
    push: Point,
    route: Vec<Tile>,
}

/// A beholder's shot.
#[derive(Clone, Debug, PartialEq)]
pub struct Bolt {
    /// Where it is.
    pub at: Point,
    /// How far it flies in a tick.
    pub velocity: Point,
    /// Whether the stronger beholder shot it.
    pub stronger: bool,
    /// Whether the shield has sent it back.
    pub reflected: bool,
    shooter: usize,
    until: u32,
}

impl Enemy {
    /// How far a stab carries, in tiles.
    pub const STAB_REACH: f64 = 2.1;

    pub(super) fn new(lair: Tile, feature: Feature, room: u32) -> Option<Self> {
        let Feature::Enemy { species, stronger } = feature else { return None };
        Some(Self {
            id: id_of(lair),
            species,
            stronger,
            at: lair.centre(),
            was: lair.centre(),
            facing: Point::new(0.0, 1.0),
            health: 1.0,
            conduct: Conduct::Lurking,
            since: 0,
            until: 0,
            hurt: None,
            room,
            lair,
            last_saw_hero: 0,
            landed: false,
            push: Point::default(),
            route: Vec::new(),
        })
    }

    pub(super) fn reset(&mut self, tick: u32) {
        (self.at, self.was, self.health) = (self.lair.centre(), self.lair.centre(), 1.0);
        self.push = Point::default();
        self.begin(Conduct::Lurking, tick, 0);
    }

    fn begin(&mut self, conduct: Conduct, tick: u32, lasts: u32) {
        (self.conduct, self.since, self.until, self.landed) = (conduct, tick, tick + lasts, false);
        self.route.clear();
    }

    /// Whether it is still undefeated.
    pub fn is_alive(&self) -> bool {
        self.conduct != Conduct::Dead
    }

    /// Half its width, in tiles.
    pub fn radius(&self) -> f64 {
        match (self.species, self.stronger) {
            (Species::Rat, false) => 0.34,
            (Species::Rat, true) => 0.5,
            (Species::Beholder, false) => 0.42,
            (Species::Beholder, true) => 0.8,
        }
    }

    /// How far its swirl reaches, in tiles.
    pub fn swirl_reach(&self) -> f64 {
        self.radius() + 1.35
    }
}

impl Game {
    /// An enemy's full health in points, and its damage.
    fn strength(&self, enemy: &Enemy) -> (f64, f64) {
        let tuning = &self.tuning;
        let health = match (enemy.species, enemy.stronger) {
            (Species::Rat, false) => tuning.rat_health,
            (Species::Rat, true) => tuning.stronger_rat_health,
            (Species::Beholder, false) => tuning.beholder_health,
            (Species::Beholder, true) => tuning.stronger_beholder_health,
        };
        (health, tuning.damage(enemy.species, enemy.stronger))
    }

    fn bars_enemy(&self, tile: Tile) -> bool {
        let feature = self.feature(tile);
        !feature.is_open() || feature.is_threshold()
    }

    pub(super) fn step_enemies(&mut self) {
        for index in 0..self.enemies.len() {
            self.enemies[index].was = self.enemies[index].at;
            if self.enemies[index].is_alive() {
                let step = self.decide(index);
                self.move_enemy(index, step);
            }
        }
    }

    fn sees_hero(&self, enemy: &Enemy) -> bool {
        // Once roused it looks harder, so that a chase doesn't flicker at the edge of its range.
        let range = self.tuning.enemy_sight_range + if enemy.conduct == Conduct::Lurking { 0.0 } else { 2.0 };
        self.hero.stance != Stance::Fallen
            && enemy.at.distance(self.hero.at) <= range + enemy.radius()
            && self.in_line_of_sight(enemy.at, self.hero.at)
    }

    /// Moves an enemy's conduct on, and gives the step that it wants to take.
    fn decide(&mut self, index: usize) -> Point {
        let (tick, sees) = (self.tick, self.sees_hero(&self.enemies[index]));
        let enemy = &mut self.enemies[index];
        let (id, over, to_hero) = (enemy.id, tick >= enemy.until, (self.hero.at - enemy.at).unit());
        if sees {
            enemy.last_saw_hero = tick;
        }
        match enemy.conduct {
            Conduct::Lurking if sees => {
                enemy.facing = to_hero;
                enemy.begin(Conduct::Startled, tick, STARTLED_FOR);
                self.events.push(Event::ChaseBegan { id });
            }
            Conduct::Lurking if enemy.at.tile() != enemy.lair => {
                let lair = enemy.lair.centre();
                return self.head_for(index, lair) * 0.6;
            }
            Conduct::Startled | Conduct::Recovering | Conduct::Staggered if over => {
                enemy.begin(Conduct::Chasing, tick, 0);
            }
            Conduct::Chasing if tick - enemy.last_saw_hero > ticks(self.tuning.enemy_patience_seconds) => {
                enemy.begin(Conduct::Lurking, tick, 0);
                self.events.push(Event::ChaseEnded { id });
            }
            Conduct::Chasing if self.hero.stance != Stance::Fallen => return self.chase(index, sees),
            Conduct::WindingUp(attack) if over => self.release(index, attack),
            Conduct::WindingUp(_) if sees && enemy.until - tick > AIM_LOCKS => enemy.facing = to_hero,
            Conduct::Striking(_) if over => {
                let rest = if enemy.species == Species::Rat { 35 } else { 50 };
                enemy.begin(Conduct::Recovering, tick, rest + self.random.below(25));
            }
            Conduct::Striking(attack) => return self.strike(index, attack),
            // A beholder drifts back to shooting range, which makes the hero go after it.
            Conduct::Recovering
                if enemy.species == Species::Beholder && enemy.at.distance(self.hero.at) < 3.0 =>
            {
                enemy.facing = to_hero;
                return to_hero * -per_tick(self.tuning.beholder_speed);
            }
            _ => {}
        }
        Point::default()
    }

    fn chase(&mut self, index: usize, sees: bool) -> Point {
        let enemy = &self.enemies[index];
        let gap = enemy.at.distance(self.hero.at) - enemy.radius();
        let attack = match enemy.species {
            Species::Rat if sees && gap < 1.3 => [Attack::Stab, Attack::Swirl][self.random.below(2) as usize],
            Species::Beholder if sees && gap < 3.8 => Attack::Bolt,
            _ => return self.head_for(index, self.hero.at),
        };
        let enemy = &mut self.enemies[index];
        enemy.facing = (self.hero.at - enemy.at).unit();
        enemy.begin(Conduct::WindingUp(attack), self.tick, ticks(self.tuning.wind_up_seconds.min(3.0)));
        self.events.push(Event::WoundUp { id: enemy.id, attack });
        Point::default()
    }

    /// One tick's step towards a place, around whatever is in the way.
    fn head_for(&mut self, index: usize, goal: Point) -> Point {
        let mut route = std::mem::take(&mut self.enemies[index].route);
        let (at, barred) = (self.enemies[index].at, |tile| self.bars_enemy(tile));
        let direction = if lane_is_clear(at, goal, barred) {
            route.clear();
            (goal - at).unit()
        } else {
            if self.tick.is_multiple_of(15) {
                let found = self.ground.route(at.tile(), |tile| !barred(tile), |tile| tile == goal.tile());
                route = found.unwrap_or_default();
            }
            if route.is_empty() { (goal - at).unit() } else { steer(at, &mut route, barred) }
        };
        let enemy = &mut self.enemies[index];
        (enemy.route, enemy.facing) = (route, direction);
        let speed =
            if enemy.species == Species::Rat { self.tuning.rat_speed } else { self.tuning.beholder_speed };
        direction * per_tick(speed)
    }

    fn release(&mut self, index: usize, attack: Attack) {
        let enemy = &mut self.enemies[index];
        enemy.begin(Conduct::Striking(attack), self.tick, if attack == Attack::Swirl { 18 } else { 11 });
        self.events.push(Event::Attacked { id: enemy.id, attack });
        if attack == Attack::Bolt {
            let fan: &[f64] = if enemy.stronger { &[0.0, -0.5, 0.5] } else { &[0.0] };
            self.bolts.extend(fan.iter().map(|&angle| Bolt {
                at: enemy.at + enemy.facing.turned(angle) * GIRTH,
                velocity: enemy.facing.turned(angle) * per_tick(BOLT_SPEED),
                stronger: enemy.stronger,
                reflected: false,
                shooter: index,
                until: self.tick + BOLT_TICKS,
            }));
        }
    }

    fn strike(&mut self, index: usize, attack: Attack) -> Point {
        let enemy = &self.enemies[index];
        let (reach, step) = match attack {
            Attack::Stab => (enemy.radius() + GIRTH + 0.1, enemy.facing * per_tick(LUNGE_SPEED)),
            Attack::Swirl if self.hero.jumped.is_none() => (enemy.swirl_reach(), Point::default()),
            _ => return Point::default(),
        };
        if enemy.landed {
            return Point::default();
        }
        if enemy.at.distance(self.hero.at) <= reach && self.in_line_of_sight(enemy.at, self.hero.at) {
            let away = (self.hero.at - enemy.at).unit();
            let blocked = self.attack_hero(enemy.id, enemy.species, self.strength(enemy).1, away);
            let enemy = &mut self.enemies[index];
            enemy.landed = true;
            if blocked {
                enemy.push = away * -0.1;
                enemy.begin(Conduct::Staggered, self.tick, STAGGERED_FOR);
            }
        }
        step
    }

    fn move_enemy(&mut self, index: usize, step: Point) {
        let enemy = &self.enemies[index];
        let mut step = step + enemy.push;
        if step == Point::default() {
            return;
        }
        for other in self.enemies.iter().filter(|other| other.is_alive() && other.id != enemy.id) {
            if enemy.at.distance(other.at) < enemy.radius() + other.radius() {
                step = step + (enemy.at - other.at).unit() * 0.03;
            }
        }
        let at = slide(enemy.at, step, |tile| self.bars_enemy(tile));
        let enemy = &mut self.enemies[index];
        enemy.at = at;
        enemy.push = if enemy.push.length() > 0.005 { enemy.push * 0.8 } else { Point::default() };
    }

    pub(super) fn wound_enemy(&mut self, index: usize, points: f64) {
        let share = points / self.strength(&self.enemies[index]).0;
        let enemy = &mut self.enemies[index];
        enemy.health = if enemy.health - share > 1e-9 { enemy.health - share } else { 0.0 };
        enemy.hurt = Some(self.tick);
        self.events.push(Event::EnemyHit { id: enemy.id, health: thousandths(enemy.health) });
        if enemy.health == 0.0 {
            enemy.begin(Conduct::Dead, self.tick, 0);
            self.events.push(Event::EnemyDefeated { id: enemy.id, kind: enemy.species });
        } else if !matches!(enemy.conduct, Conduct::WindingUp(_) | Conduct::Striking(_)) {
            // A blow never stops an attack, or swinging without pause would win every fight unhurt.
            enemy.push = (enemy.at - self.hero.at).unit() * if enemy.stronger { 0.06 } else { 0.13 };
        }
    }

    pub(super) fn step_bolts(&mut self) {
        let mut bolts = std::mem::take(&mut self.bolts);
        bolts.retain_mut(|bolt| self.fly(bolt));
        self.bolts = bolts;
    }

    /// Tells whether the bolt flies on. It dies with its shooter, since a finished fight takes no more damage.
    fn fly(&mut self, bolt: &mut Bolt) -> bool {
        bolt.at = bolt.at + bolt.velocity;
        let shooter = &self.enemies[bolt.shooter];
        if !shooter.is_alive() || self.tick >= bolt.until || self.blocks_sight(bolt.at.tile()) {
            return false;
        }
        if bolt.reflected {
            let hits = bolt.at.distance(shooter.at) <= shooter.radius() + BOLT_RADIUS;
            if hits && self.hero.stance != Stance::Fallen {
                self.wound_enemy(bolt.shooter, self.tuning.sword_damage * REFLECTED);
            }
            return !hits;
        }
        if self.hero.jumped.is_some() || bolt.at.distance(self.hero.at) > GIRTH + BOLT_RADIUS {
            return true;
        }
        let back = (shooter.at - bolt.at).unit() * per_tick(BOLT_SPEED * 1.6);
        bolt.reflected =
            self.attack_hero(shooter.id, shooter.species, self.strength(shooter).1, bolt.velocity.unit());
        (bolt.velocity, bolt.until) = (back, self.tick + BOLT_TICKS);
        bolt.reflected
    }
}

//! What a frame is drawn from.

use affectarium_face::Pose;
use affectarium_scenes::dungeon::{Event, Game, Point, Prop};

use crate::stage::dungeon::animation::Animation;

/// All that one frame shows.
pub struct Moment<'a> {
    pub game: &'a Game,
    pub animation: &'a Animation,
    /// In ticks. It lies between the game's last tick and the one before, except after the end.
    pub time: f64,
    /// The portrait's pose, which the hero's posture echoes.
    pub pose: Pose,
    /// The way onward, if it should be pointed out.
    pub trail: &'a [Point],
    /// The name of the interact button, if someone is playing.
    pub interact_label: Option<&'a str>,
    /// Whether to leave out jolts, sparks and the scenery's own movement.
    pub calm: bool,
    /// Whether another frame follows at once, so that work may be spread over several.
    pub live: bool,
    /// Whether this frame saves the game, and so leaves whatever can wait to the next.
    pub saving: bool,
}

impl Moment<'_> {
    /// The time by which scenery sways and flickers, and the hero breathes and trembles.
    pub fn ambient(&self) -> f64 {
        if self.calm { 0.0 } else { self.time }
    }

    /// Ticks since something that happened in a tick.
    pub fn since(&self, tick: u32) -> f64 {
        (self.time + 1.0 - f64::from(tick)).max(0.0)
    }

    pub fn between(&self, was: Point, at: Point) -> Point {
        was + (at - was) * self.since(self.game.tick()).min(1.0)
    }

    pub fn hero_at(&self) -> Point {
        self.between(self.game.hero().was, self.game.hero().at)
    }

    /// Ticks since the latest recent event of a kind.
    pub fn age(&self, wanted: impl Fn(Event) -> bool) -> Option<f64> {
        self.animation.marks.iter().rev().find(|mark| wanted(mark.event)).map(|mark| self.since(mark.tick))
    }

    /// Ticks since a dummy was struck, or since its swing was due.
    pub fn age_of_blow(&self, dummy: u32) -> Option<f64> {
        let struck = self.animation.marks.iter().filter(|mark| mark.event == Event::DummyHit { id: dummy });
        let ticks = struck.flat_map(|mark| [mark.tick, mark.tick + Prop::DUMMY_TICKS]);
        ticks.filter(|&tick| tick <= self.game.tick()).max().map(|tick| self.since(tick))
    }
}

//! What the picture remembers of the last few seconds: the camera's lag, recent events and the easing face.
//! It moves by ticks, not by frames, so a replay shows what the participant saw.

use affectarium_face::{Expression, Face, Mien, Pose};
use affectarium_scenes::dungeon::{
    Conduct, Event, Game, HERO, Point, Stance, TICKS_PER_SECOND, World, thing_named,
};
use affectarium_study::model::Timeline;

use super::clock::TICK_MS;
use super::theme::theme;
use crate::stage::easing::ease;

/// Events leave no trace after this many ticks.
pub const MEMORY_TICKS: u32 = 180;
/// The camera looks at the hero's chest, not his feet.
const EYE_LEVEL: Point = Point::new(0.0, -0.3);

/// A recent event, and where it happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub tick: u32,
    pub at: Point,
    pub event: Event,
}

#[derive(Clone, Debug)]
pub struct Animation {
    pub camera: Point,
    pub camera_was: Point,
    pub gloom: f64,
    pub marks: Vec<Mark>,
    /// In the order of the game's enemies. The player sees those that the hero sees.
    pub enemy_opacity: Vec<f64>,
    pose: Pose,
    face: Face,
    face_since: u32,
}

impl Animation {
    /// As if everything had long been as it is. A `timeline` gives the face in place of the world's mind.
    pub fn new(world: &World, timeline: Option<&Timeline>) -> Self {
        let (game, (face, pose)) = (world.game(), wanted(world, timeline).unwrap_or_default());
        let camera = game.hero().at + EYE_LEVEL;
        Self {
            camera,
            camera_was: camera,
            gloom: gloom(game),
            marks: Vec::new(),
            enemy_opacity: opacities(game).collect(),
            pose,
            face,
            face_since: 0,
        }
    }

    /// Takes in the tick that the world has just played.
    pub fn follow(&mut self, world: &World, timeline: Option<&Timeline>) {
        let (game, tick) = (world.game(), world.game().tick());
        let target = game.hero().at + EYE_LEVEL;
        if game.events().contains(&Event::Respawned) {
            self.camera = target;
        }
        self.camera_was = self.camera;
        self.camera = self.camera + (target - self.camera) * 0.14;
        self.gloom += (gloom(game) - self.gloom) * 0.04;
        self.marks.retain(|mark| tick - mark.tick < MEMORY_TICKS);
        self.marks.extend(game.events().iter().map(|&event| Mark { tick, at: place(game, event), event }));
        for (opacity, wanted) in self.enemy_opacity.iter_mut().zip(opacities(game)) {
            *opacity += (wanted - *opacity).clamp(-0.04, 0.1);
        }
        let wanted = wanted(world, timeline);
        let (face, pose) = wanted.unwrap_or_default();
        if face != self.face {
            // The next face sets out from what is on show.
            self.pose = self.pose.settled(self.face, 1.0, f64::from(tick - self.face_since) * TICK_MS);
            (self.face, self.face_since) = (face, tick);
        }
        // A face comes quickly and goes slowly, so a glimpse between two rocks doesn't make it flicker.
        self.pose = self.pose.lerp(&pose, if wanted.is_some() { 0.13 } else { 0.05 });
    }

    /// The portrait's pose at a time in ticks. A `calm` one has no added movement.
    pub fn pose(&self, time: f64, calm: bool) -> Pose {
        let since_ms = (time - f64::from(self.face_since)) * TICK_MS;
        if calm {
            return self.pose.settled(self.face, 1.0, since_ms);
        }
        self.pose.with_motion_of(self.face, ease(since_ms, 0.0, 250.0), since_ms).with_idle(time * TICK_MS, 0)
    }
}

fn gloom(game: &Game) -> f64 {
    theme(game.map(), game.hero().at.tile()).gloom
}

fn opacities(game: &Game) -> impl Iterator<Item = f64> {
    game.enemies().iter().map(|enemy| {
        let sighted = game.sightings().iter().any(|seen| seen.id == enemy.id);
        let stands_over_him = game.hero().stance == Stance::Fallen && enemy.at.distance(game.hero().at) < 5.0;
        let acts = !matches!(enemy.conduct, Conduct::Lurking | Conduct::Chasing);
        f64::from(u8::from(sighted || acts || stands_over_him))
    })
}

/// The shown emotion's face, looking at its cause.
fn wanted(world: &World, timeline: Option<&Timeline>) -> Option<(Face, Pose)> {
    let game = world.game();
    let (face, pose, cause) = match timeline {
        Some(timeline) => {
            let now = timeline.until(HERO, f64::from(game.tick()) / f64::from(TICKS_PER_SECOND)).last();
            let now = now.filter(|now| now.mien != Mien::default())?;
            (now.cue.face, now.mien.pose(), now.cue.affect.toward.as_deref().and_then(thing_named))
        }
        None => {
            let feeling = world.shown()?;
            let pose = match feeling.face {
                Expression::Joy => Pose::of(Expression::Joy, Pose::strength_of_mood(feeling.mood.get())),
                _ => Pose::from_mood(feeling.mood.get(), feeling.magnitude.get()),
            };
            (feeling.face.into(), pose, Some(feeling.source))
        }
    };
    let Some(cause) = cause else { return Some((face, pose)) };
    let towards = (game.place_of(cause) - game.hero().at).unit();
    // Some of the expression's own gaze stays: hope is told from the others partly by looking up.
    Some((face, pose.with_gaze(0.9 * towards.x, 0.55 * towards.y + 0.45 * pose.gaze_y)))
}

fn place(game: &Game, event: Event) -> Point {
    match event {
        Event::FriendFell { id }
        | Event::DummyHit { id }
        | Event::BrambleCut { id }
        | Event::LeverPulled { id }
        | Event::DoorOpened { id }
        | Event::CheckpointReached { id }
        | Event::ChestOpened { id, .. }
        | Event::EnemyHit { id, .. }
        | Event::EnemyDefeated { id, .. } => game.place_of(id),
        _ => game.hero().at,
    }
}

#[cfg(test)]
pub mod tests {
    use affectarium_emotion::hero::MindFile;
    use affectarium_scenes::Seed;
    use affectarium_scenes::dungeon::{DungeonSettings, DungeonSetup, Input, Map};
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    pub fn setup(map: &str) -> DungeonSetup {
        let (settings, map) = (DungeonSettings::default(), Map::parse(map).unwrap());
        DungeonSetup { settings, map, mind: MindFile::anticipatory(), seed: Seed(1) }
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn the_face_eases_into_fear_and_looks_at_the_chest() {
        for (map, side) in [(">@..S", 1.0), ("S..@>", -1.0)] {
            let mut world = World::new(&setup(map)).unwrap();
            let mut animation = Animation::new(&world, None);
            let poses = [1, 60].map(|ticks| {
                for _ in 0..ticks {
                    world.step(Input::default());
                    animation.follow(&world, None);
                }
                animation.pose(world.game().tick().into(), true)
            });
            assert!(poses[0].lip_stretch < 0.2 && poses[1].lip_stretch > 0.9, "{poses:?}");
            assert!(poses[1].gaze_x * side > 0.8);
        }
    }
}

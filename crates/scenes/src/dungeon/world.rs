//! Joins a game to a mind. Events flow one way: the mind gets `&Game`, and so cannot change it.

use std::sync::Arc;

use affectarium_emotion::Unit;
use affectarium_emotion::hero::{Feeling, Hold, Mind, MindError, MindFile, Sighting, Stimulus};

use super::Rules;
use super::TICKS_PER_SECOND;
use super::event::Event;
use super::game::Game;
use super::hero::Sword;
use super::input::Input;
use super::map::{Content, Feature, Map};
use super::settings::{DungeonSettings, SettingProblem};
use crate::Seed;

/// Everything that a game depends on, apart from its inputs.
#[derive(Clone, Debug, PartialEq)]
pub struct DungeonSetup {
    /// The experimenter's settings.
    pub settings: DungeonSettings,
    /// The level that the settings name.
    pub map: Map,
    /// The hero's mind at the start.
    pub mind: MindFile,
    /// Decides the enemies' choices.
    pub seed: Seed,
}

/// Why a game cannot start.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A setting is outside its range.
    #[error(transparent)]
    Setting(#[from] SettingProblem),
    /// The mind file is faulty.
    #[error(transparent)]
    Mind(#[from] MindError),
    /// The map has a kind of enemy that the mind file lacks.
    #[error(
        "the map has a {0}, but the mind file has no enemy kind \"{0}\": add it to the file's \"enemies\""
    )]
    UnknownEnemy(&'static str),
    /// A record or a recording is of rules that this program lacks.
    #[error(transparent)]
    Rules(#[from] crate::UnknownRules),
}

/// A game, and the mind of its hero.
#[derive(Clone, Debug)]
pub struct World {
    game: Game,
    mind: Mind,
    hold: Hold,
    /// The mind as it was when it gave the last active emotion.
    moved: Option<Arc<Mind>>,
    passive: Option<Feeling>,
    /// Whether the mind was last told that the hero has the better sword.
    armed: Option<bool>,
}

impl World {
    /// The world before its first tick.
    ///
    /// # Errors
    /// The first thing that is wrong with the setup.
    pub fn new(setup: &DungeonSetup) -> Result<Self, SetupError> {
        Self::under(Rules::CURRENT, setup)
    }

    /// Every game, replay and watched run starts here, so a second version of the rules has to be met here too.
    pub(super) fn under(Rules::V1: Rules, setup: &DungeonSetup) -> Result<Self, SetupError> {
        if let Some(problem) = setup.settings.problems().into_iter().next() {
            return Err(problem.into());
        }
        let mind = Mind::new(&setup.mind)?;
        for (_, feature) in setup.map.features() {
            if let Feature::Enemy { species, .. } = feature
                && !setup.mind.knows_enemy(species.name())
            {
                return Err(SetupError::UnknownEnemy(species.name()));
            }
        }
        let game = Game::new(&setup.settings, &setup.map, setup.seed);
        let hold = Hold::new(&setup.mind, TICKS_PER_SECOND);
        Ok(Self { game, mind, hold, moved: None, passive: None, armed: None })
    }

    /// Plays one tick, and lets the mind take it in.
    pub fn step(&mut self, input: Input) {
        self.step_and_watch(input, &mut |_| {});
    }

    /// Shows the mind to `learnt` after each stimulus that it learns from.
    pub(super) fn step_and_watch(&mut self, input: Input, learnt: &mut dyn FnMut(&Mind)) {
        if self.game.ending().is_some() {
            return;
        }
        self.game.step(input);
        // Told before the tick's events, so that a mind never has to guess what a chest held.
        let (armed, health) = (self.game.hero().sword == Some(Sword::Better), self.game.hero().health);
        if self.armed.replace(armed) != Some(armed) {
            self.perceive(&Stimulus::Arm { armed, health: Unit::clamped(health) });
        }
        let mut stimuli: Vec<_> =
            self.game.events().iter().filter_map(|&it| stimulus(&self.game, it)).collect();
        stimuli.sort_by_key(|&(id, _)| id);
        for (_, stimulus) in &stimuli {
            if let Some(active) = self.perceive(stimulus) {
                self.hold.start(active);
                self.moved = Some(Arc::new(self.mind.clone()));
            }
            if !matches!(stimulus, Stimulus::Hit { .. } | Stimulus::Attack { .. }) {
                learnt(&self.mind);
            }
        }
        if self.game.events().contains(&Event::Respawned) {
            self.mind.forget_fights();
        }
        self.passive = self.perceive(&sight(&self.game));
        self.hold.tick(self.passive);
    }

    /// Kinds and numbers are sound by construction. What is left to refuse is an outcome that an edited network
    /// holds impossible; the mind then stays as it was and feels nothing, and the participant plays on.
    fn perceive(&mut self, stimulus: &Stimulus) -> Option<Feeling> {
        self.mind.perceive(stimulus).ok().flatten()
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The hero's mind, for its beliefs and explanations.
    pub fn mind(&self) -> &Mind {
        &self.mind
    }

    /// The mind as it was when it gave the emotion on his face, which a held one outlasts.
    pub fn mind_behind_face(&self) -> &Mind {
        self.active().and(self.moved.as_deref()).unwrap_or(&self.mind)
    }

    /// What the hero feels about the things in sight.
    pub fn passive(&self) -> Option<Feeling> {
        self.passive
    }

    /// What the hero feels about something that has just happened.
    pub fn active(&self) -> Option<Feeling> {
        self.hold.active()
    }

    /// The emotion on his face: the active one, else the passive one.
    pub fn shown(&self) -> Option<Feeling> {
        self.active().or(self.passive)
    }
}

/// What an event means to the mind, with the id that it concerns.
fn stimulus(game: &Game, event: Event) -> Option<(u32, Stimulus)> {
    let health = Unit::clamped(game.hero().health);
    let kind_of = |id| game.enemy(id).map(|enemy| enemy.species.name().to_owned());
    Some(match event {
        Event::ChestOpened { id, content, health } => {
            (id, Stimulus::OpenChest { id, good: content != Content::Trap, health: Unit::clamped(health) })
        }
        Event::HeroHit { id, damage, .. } => (id, Stimulus::Hit { id, kind: kind_of(id)?, damage, health }),
        Event::EnemyHit { id, .. } => (id, Stimulus::Attack { id, kind: kind_of(id)?, health }),
        Event::EnemyDefeated { id, .. } => (id, Stimulus::Defeat { id, kind: kind_of(id)?, health }),
        // A fatal trap is no enemy, and counts only as the chest's outcome.
        Event::HeroDied { id } => (id, Stimulus::Killed { id, kind: kind_of(id)?, health }),
        _ => return None,
    })
}

fn sight(game: &Game) -> Stimulus {
    let visible = game.sightings().iter().map(|seen| {
        let distance = game.hero().at.distance(seen.at);
        match game.enemy(seen.id) {
            None => Sighting::chest(seen.id, distance),
            Some(enemy) => Sighting {
                stronger: enemy.stronger,
                ..Sighting::enemy(seen.id, enemy.species.name(), distance, Unit::clamped(enemy.health))
            },
        }
    });
    Stimulus::See { health: Unit::clamped(game.hero().health), visible: visible.collect() }
}

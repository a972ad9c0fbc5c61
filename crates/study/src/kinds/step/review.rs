//! A participant's own game, watched again. Someone who plays is too busy to look at the face.

use affectarium_scenes::dungeon::TICKS_PER_SECOND;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Flow, Kind, Outcome, Resumption, Turn, Typed, dungeon};
use crate::Visit;
use crate::check::{Checker, Code, json};
use crate::controller::Event;
use crate::log::{Log, StepRecord};
use crate::robot::{Player, Script};

/// This share of a moment comes before its event.
const LEAD_IN: f64 = 0.4;

/// A stretch of a game: where it begins and ends, in milliseconds.
pub type Stretch = (u32, u32);

/// The stretches that have been watched so far. They are the step's `data` in a log.
pub type Input = Vec<Stretch>;

/// A review's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Review {
    /// How many moments are shown, each around another event. Without it, the whole game is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Moments", range(min = 1, max = 30))]
    pub moments: Option<u32>,
    /// How many seconds each lasts.
    #[serde(default = "eight")]
    #[schemars(title = "Length of a moment", range(min = 4, max = 60))]
    pub seconds: u32,
}

fn eight() -> u32 {
    8
}

/// What a review's record says has been watched.
pub fn watched(record: &StepRecord) -> Vec<Stretch> {
    json::typed(&record.data).unwrap_or_default()
}

/// The game that `review` is about: the latest of its trial.
pub fn reviewed<'a>(log: &'a Log, review: &Visit) -> Option<Visit<'a>> {
    let is_it =
        |visit: &Visit| visit.record.trial == review.record.trial && dungeon::game(visit.record).is_some();
    log.visits().ok()?.into_iter().take(review.index).rfind(is_it)
}

impl Review {
    /// What is shown, in order. The kinds of event take turns, so that the rare ones are seen too.
    pub fn stretches(&self, log: &Log, review: &Visit) -> Vec<Stretch> {
        let Some(played) = reviewed(log, review) else { return Vec::new() };
        let ticks = dungeon::game(played.record).map_or(0, |game| game.ticks);
        let (end, length) =
            ((u64::from(ticks) * 1000 / u64::from(TICKS_PER_SECOND)) as u32, 1000 * self.seconds.max(1));
        let Some(moments) = self.moments else {
            return (0..end.div_ceil(length))
                .map(|part| (part * length, end.min((part + 1) * length)))
                .collect();
        };
        let mut events = played.take().and_then(|take| take.events().ok()).unwrap_or_default();
        review.seed.stream("moments").shuffle(&mut events);
        let (mut stretches, mut kinds) = (Vec::<Stretch>::new(), Vec::new());
        while stretches.len() < moments as usize && !events.is_empty() {
            let fresh = events.iter().position(|event| !kinds.contains(&event.kind));
            kinds.retain(|_| fresh.is_some());
            let event = events.remove(fresh.unwrap_or(0));
            let from = (1000.0 * event.seconds - LEAD_IN * f64::from(length)) as u32;
            if stretches.iter().all(|other| other.0.abs_diff(from) >= length) {
                let place = stretches.partition_point(|other| other.0 < from);
                stretches.insert(place, (from, end.min(from + length)));
                kinds.push(event.kind);
            }
        }
        stretches
    }
}

impl Kind for &Review {
    fn flow(&self) -> Flow {
        Flow::Scene
    }

    fn check(&self, checker: &mut Checker) {
        let steps = checker.bundle.study.all_steps();
        let mut earlier = steps.iter().take_while(|(path, _)| path != checker.path);
        if !earlier.any(|(_, step)| matches!(step.kind.typed(), Typed::Dungeon(_))) {
            let fix = "Put it after the dungeon, in the same repeat.";
            checker.problems.error(Code::MisplacedStep, checker.path, "there is no game to review", fix);
        }
    }

    fn take(&self, input: &super::Input, turn: &mut Turn) -> Outcome {
        match input {
            super::Input::Review(seen) if seen.len() > watched(turn.record).len() => {
                turn.record.data = crate::written::value(seen);
                Outcome::Recorded
            }
            _ => Outcome::Ignored,
        }
    }

    fn finish(&self, _: &mut Turn) -> bool {
        true
    }

    fn resume(&self, _: &mut StepRecord) -> Resumption {
        Resumption::CarriesOn
    }

    fn robot(&self, visit: &Visit, player: &mut Player) -> Result<Script, String> {
        let (step, stretches) = (visit.index, self.stretches(player.log, visit));
        let ms = stretches.iter().map(|(from, to)| u64::from(to - from)).sum();
        let seen = Event::Input(step, super::Input::Review(stretches));
        Ok(vec![(0, Event::Start(step)), (ms, seen), (0, Event::SceneOver(step))])
    }
}

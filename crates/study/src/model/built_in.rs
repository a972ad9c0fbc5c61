//! The models that we run ourselves, on any scene's events.

use affectarium_emotion::acore::{self, Agent, Change};
use affectarium_emotion::{Affect, Face, Unit};
use affectarium_scenes::Seed;
use affectarium_scenes::plot::{Character, Event};

/// The same two calls that a script answers.
pub(super) trait Feels {
    fn perceive(&mut self, _event: &Event) {}
    fn feel(&mut self, id: &str, seconds: f64) -> Affect;
}

pub(super) struct Neutral;

impl Feels for Neutral {
    fn feel(&mut self, _: &str, _: f64) -> Affect {
        Affect::default()
    }
}

/// A new face every two and a half seconds, as in a line at its usual pace.
pub(super) struct Random(pub Seed);

impl Feels for Random {
    fn feel(&mut self, id: &str, seconds: f64) -> Affect {
        let mut random = self.0.stream(&format!("random face {id} {}", (seconds / 2.5) as u32));
        let face = [Face::Joy, Face::Hope, Face::Fear, Face::Distress][random.below(4) as usize];
        Affect::of([(face.name(), 1.0)])
    }
}

/// ACORE without beats: emotions halve each second. As in the line, the strongest shows at full strength.
pub(super) struct Acore(Vec<Appraiser>);

struct Appraiser {
    character: Character,
    agent: Agent,
    /// When it last decayed.
    seconds: f64,
    /// The last event that moved it: what that was about, and its kind.
    cause: (Option<String>, &'static str),
}

impl Acore {
    pub fn new(characters: &[Character]) -> Self {
        let appraiser = |character: &Character| Appraiser {
            // Each effect is weighed before it is appraised, so one resource stands for all.
            agent: Agent::with_weights(vec![Unit::ONE]),
            character: character.clone(),
            seconds: 0.0,
            cause: (None, ""),
        };
        Self(characters.iter().filter(|character| character.shown).map(appraiser).collect())
    }

    fn at(&mut self, id: &str, seconds: f64) -> Option<&mut Appraiser> {
        let it = self.0.iter_mut().find(|it| it.character.id == id)?;
        it.agent.decay(Unit::clamped(libm::pow(acore::DECAY.get(), seconds - it.seconds)));
        it.seconds = seconds;
        Some(it)
    }
}

impl Feels for Acore {
    fn perceive(&mut self, event: &Event) {
        for effect in &event.effects {
            let Some(it) = self.at(&effect.who, event.seconds) else { continue };
            let amount = it.character.weights.get(&*effect.resource).unwrap_or(&0.0) * effect.change;
            if it.agent.appraise(&[Change { amount, certainty: Unit::clamped(effect.certainty) }]).is_ok() {
                it.cause = (event.detail["thing"].as_str().map(str::to_owned), event.kind);
            }
        }
    }

    fn feel(&mut self, id: &str, seconds: f64) -> Affect {
        let Some(it) = self.at(id, seconds).filter(|it| it.agent.face().valence() != 0) else {
            return Affect::default();
        };
        let mut affect = Affect::of([(it.agent.face().name(), 1.0)]);
        affect.toward.clone_from(&it.cause.0);
        affect.why = Some(format!("It is the strongest of the four. The last event was: {}.", it.cause.1));
        affect
    }
}

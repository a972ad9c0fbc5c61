//! One character's inner state.

use serde::{Deserialize, Serialize};

use super::theory::{Belief, Conduct};
use super::{EventId, Feeling, Mood, Resource, Settings, Who};

/// An emotion weaker than this is over.
const OVER_BELOW: f64 = 0.02;
/// Of more feelings than this, the weakest gives way.
const MAX_FEELINGS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Character {
    pub name: String,
    /// By resource. Those beyond its end don't matter.
    pub weights: Vec<f64>,
    /// In the order of whom they are with.
    pub relations: Vec<Relation>,
    /// What others are believed to mind about, in the order of who and what.
    pub values: Vec<((Who, Resource), Belief)>,
    /// The feelings and the mood are as of then.
    pub seconds: f64,
    pub feelings: Vec<Feeling>,
    pub mood: Mood,
    /// The last event that they saw, so that they see none twice.
    pub saw: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Relation {
    pub with: Who,
    pub liking: f64,
    /// When they last had to do with each other.
    pub met: Option<f64>,
    pub conduct: Conduct,
}

impl Relation {
    fn stranger(with: Who) -> Self {
        Self { with, liking: 0.0, met: None, conduct: Conduct::UNKNOWN }
    }
}

impl Character {
    pub fn weight(&self, resource: Resource) -> f64 {
        self.weights.get(resource.0 as usize).copied().unwrap_or(0.0)
    }

    pub fn relation(&self, with: Who) -> Relation {
        let found = self.relations.binary_search_by_key(&with, |relation| relation.with);
        found.map_or(Relation::stranger(with), |at| self.relations[at])
    }

    pub fn relation_mut(&mut self, with: Who) -> &mut Relation {
        let at = self.relations.binary_search_by_key(&with, |relation| relation.with).unwrap_or_else(|at| {
            self.relations.insert(at, Relation::stranger(with));
            at
        });
        &mut self.relations[at]
    }

    /// Whether `other` minds about a resource, as far as this character knows.
    pub fn value(&self, other: Who, resource: Resource, settings: &Settings) -> Belief {
        let found = self.values.binary_search_by_key(&(other, resource), |value| value.0);
        found.map_or_else(|_| Belief::projected(self.weight(resource), settings), |at| self.values[at].1)
    }

    pub fn value_mut(&mut self, other: Who, resource: Resource, settings: &Settings) -> &mut Belief {
        let at = self.values.binary_search_by_key(&(other, resource), |value| value.0).unwrap_or_else(|at| {
            self.values.insert(at, ((other, resource), Belief::projected(self.weight(resource), settings)));
            at
        });
        &mut self.values[at].1
    }

    fn kept(&self, seconds: f64, half_life: f64) -> f64 {
        libm::exp2((self.seconds - seconds) / half_life)
    }

    pub fn mood_at(&self, seconds: f64, settings: &Settings) -> Mood {
        self.mood.scaled(self.kept(seconds, settings.mood_half_life_seconds))
    }

    /// What lets a feeling fade until `seconds`, and says whether it lasts that long.
    pub fn fader(&self, seconds: f64, settings: &Settings) -> impl Fn(&mut Feeling) -> bool + use<> {
        let present = self.kept(seconds, settings.half_life_seconds);
        let ahead = self.kept(seconds, settings.prospect_half_life_seconds);
        move |feeling| {
            feeling.intensity *= if feeling.emotion.looks_ahead() { ahead } else { present };
            feeling.intensity >= OVER_BELOW
        }
    }

    /// Time passes for a character only when something happens to them, so a world's size costs nothing.
    pub fn catch_up(&mut self, seconds: f64, settings: &Settings) {
        if seconds > self.seconds {
            let fade = self.fader(seconds, settings);
            self.feelings.retain_mut(fade);
            (self.mood, self.seconds) = (self.mood_at(seconds, settings), seconds);
        }
    }

    /// There is one feeling of each emotion toward each person: the stronger, or for a prospect the latest.
    pub fn feel(&mut self, new: Feeling, settings: &Settings) {
        if new.intensity < OVER_BELOW {
            return;
        }
        self.mood.draw(new.emotion, settings.mood_rate.get() * new.intensity);
        let is_prospect = new.emotion.looks_ahead() && new.belief.is_none();
        // Prospects that chance holds out have nothing to do with each other.
        let is_same = |old: &Feeling| {
            (old.emotion, old.toward) == (new.emotion, new.toward) && !(is_prospect && new.toward.is_none())
        };
        let rival = match self.feelings.iter().position(is_same) {
            Some(at) if is_prospect => return self.feelings[at] = new,
            Some(at) => Some(&mut self.feelings[at]),
            None if self.feelings.len() < MAX_FEELINGS => return self.feelings.push(new),
            None => self.feelings.iter_mut().min_by(|a, b| a.intensity.total_cmp(&b.intensity)),
        };
        if let Some(rival) = rival.filter(|rival| rival.intensity <= new.intensity) {
            *rival = new;
        }
    }

    /// The hopes and fears that an event raised are over, and so are those of whoever else has a part in its outcome.
    pub fn stop_waiting(&mut self, event: EventId, other: Option<Who>) {
        let is_settled = |it: &Feeling| it.event == event || other.is_some() && it.toward == other;
        self.feelings.retain(|feeling| !(feeling.emotion.looks_ahead() && is_settled(feeling)));
    }
}

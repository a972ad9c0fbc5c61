//! A mind of any model, and its saved form.

use serde::{Deserialize, Serialize};

use super::anticipatory::{Anticipatory, Situation};
use super::attentive::{self, Attentive};
use super::{
    Account, Beliefs, Explanation, Feeling, MindError, MindFile, Model, Personality, Reactions, Response,
    Stimulus,
};
use crate::Expression;
use crate::network::Network;

const SAVED_VERSION: u32 = 1;

/// A hero's mind. It reads the game and never changes it.
///
/// Saved with serde, it holds its settings and all that it has learnt, and goes on exactly where it was.
/// (`serde_json` needs its `float_roundtrip` feature to restore the last bit of each number.)
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Mind {
    /// Without its network, which the model owns, or what a personality has put into that.
    file: MindFile,
    state: State,
}

#[derive(Clone, Debug, PartialEq)]
enum State {
    Anticipatory(Anticipatory),
    Attentive(Box<Attentive>),
    Reactive(Reactions),
}

impl Mind {
    /// A fresh mind. It fails if the file has [problems](MindFile::problems).
    pub fn new(file: &MindFile) -> Result<Self, MindError> {
        let problems = file.problems();
        if !problems.is_empty() {
            return Err(MindError::File(problems));
        }
        let state = match file.model {
            Model::Anticipatory => State::Anticipatory(Anticipatory::new(
                file.anticipation_or_default(),
                file.network_or_default(),
            )?),
            Model::Attentive => {
                let personality = file.personality.clone().unwrap_or_default();
                let network = personality.shape(file.network_or_default())?;
                let settings = file.attention.clone().unwrap_or_default();
                State::Attentive(Box::new(Attentive::new(settings, network, personality.bias)?))
            }
            Model::Reactive => State::Reactive(file.reactions.unwrap_or_default()),
        };
        let personality = file.personality.as_ref().map(Personality::beyond_network);
        Ok(Self { file: MindFile { network: None, personality, ..file.clone() }, state })
    }

    /// Takes in an event. [`Stimulus::See`] gives the passive emotion; any other gives an active one.
    pub fn perceive(&mut self, stimulus: &Stimulus) -> Result<Option<Feeling>, MindError> {
        stimulus.check()?;
        let felt = match &mut self.state {
            State::Anticipatory(mind) => mind.perceive(stimulus)?,
            State::Attentive(mind) => mind.perceive(stimulus)?,
            State::Reactive(reactions) => react(reactions, stimulus),
        };
        let joy = matches!(self.state, State::Reactive(Reactions { joy: true, .. }));
        Ok(felt.map(|(source, response)| match self.file.face.feeling(source, response) {
            feeling if joy && feeling.face.valence() > 0 => Feeling { face: Expression::Joy, ..feeling },
            feeling => feeling,
        }))
    }

    /// Forgets the damage taken in unfinished fights, as [`Stimulus::Killed`] does.
    ///
    /// Call it when enemies heal for another reason, such as a respawn after a fatal trap.
    pub fn forget_fights(&mut self) {
        match &mut self.state {
            State::Anticipatory(mind) => mind.forget_fights(),
            State::Attentive(mind) => mind.forget_fights(),
            State::Reactive(_) => {}
        }
    }

    /// The chances that the hero gives to each outcome, as he now stands. A reactive mind has none.
    pub fn beliefs(&self) -> Option<Beliefs> {
        self.ask(Anticipatory::beliefs, Attentive::beliefs)
    }

    /// The terms behind the mood, as of the last stimulus. A reactive mind has none.
    pub fn explain(&self) -> Option<Explanation> {
        self.ask(Anticipatory::explain, Attentive::explain)
    }

    /// The same in the model's own words, as sums that a person can check.
    pub fn account(&self) -> Account {
        match &self.state {
            State::Anticipatory(mind) => Account::anticipatory(&mind.explain(), self.file.face),
            State::Attentive(mind) => Account::attentive(&mind.explain(), self.file.face),
            State::Reactive(_) => Account::reactive(self.file.face),
        }
    }

    /// The network, with all that it has learnt. A reactive mind has none.
    pub fn network(&self) -> Option<&Network> {
        self.ask(Anticipatory::network, Attentive::network)
    }

    fn ask<'a, T>(
        &'a self,
        anticipatory: fn(&'a Anticipatory) -> T,
        attentive: fn(&'a Attentive) -> T,
    ) -> Option<T> {
        match &self.state {
            State::Anticipatory(mind) => Some(anticipatory(mind)),
            State::Attentive(mind) => Some(attentive(mind)),
            State::Reactive(_) => None,
        }
    }
}

/// The whole of the reactive model.
fn react(reactions: &Reactions, stimulus: &Stimulus) -> Option<(u32, Response)> {
    match *stimulus {
        Stimulus::See { .. } | Stimulus::Attack { .. } | Stimulus::Arm { .. } => None,
        Stimulus::OpenChest { id, good: true, .. } => Some((id, reactions.good_item)),
        Stimulus::OpenChest { id, good: false, .. } => Some((id, reactions.trap)),
        Stimulus::Hit { id, .. } => Some((id, reactions.hit)),
        Stimulus::Defeat { id, .. } => Some((id, reactions.defeat)),
        Stimulus::Killed { id, .. } => Some((id, reactions.killed)),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    version: u32,
    /// A mind file whose starting memories are the present ones.
    mind: MindFile,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    situation: Option<Situation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    attending: Option<attentive::Situation>,
}

impl From<Mind> for Saved {
    fn from(mind: Mind) -> Self {
        let network = mind.network().map(|network| network.nodes().to_vec());
        let situations = mind.ask(|it| (Some(it.situation()), None), |it| (None, Some(it.situation())));
        let (situation, attending) = situations.unwrap_or_default();
        Self { version: SAVED_VERSION, mind: MindFile { network, ..mind.file }, situation, attending }
    }
}

impl TryFrom<Saved> for Mind {
    type Error = MindError;

    fn try_from(saved: Saved) -> Result<Self, MindError> {
        if saved.version != SAVED_VERSION {
            return Err(MindError::Version(saved.version));
        }
        let mut mind = Self::new(&saved.mind)?;
        match (&mut mind.state, saved.situation, saved.attending) {
            (State::Anticipatory(state), Some(situation), _) => state.restore(situation)?,
            (State::Attentive(state), _, Some(situation)) => state.restore(situation)?,
            _ => {}
        }
        Ok(mind)
    }
}

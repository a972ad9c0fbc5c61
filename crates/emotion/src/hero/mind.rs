//! A mind of any model, and its saved form.

use serde::{Deserialize, Serialize};

use super::anticipatory::{Anticipatory, Situation};
use super::{Beliefs, Explanation, Feeling, MindError, MindFile, Model, Reactions, Response, Stimulus};
use crate::network::Network;

const SAVED_VERSION: u32 = 1;

/// A hero's mind. It reads the game and never changes it.
///
/// Saved with serde, it holds its settings and all that it has learnt, and goes on exactly where it was.
/// (`serde_json` needs its `float_roundtrip` feature to restore the last bit of each number.)
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Mind {
    /// Without its network, which the model owns.
    file: MindFile,
    state: State,
}

#[derive(Clone, Debug, PartialEq)]
enum State {
    Anticipatory(Anticipatory),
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
            Model::Reactive => State::Reactive(file.reactions.unwrap_or_default()),
        };
        Ok(Self { file: MindFile { network: None, ..file.clone() }, state })
    }

    /// Takes in an event. [`Stimulus::See`] gives the passive emotion; any other gives an active one.
    pub fn perceive(&mut self, stimulus: &Stimulus) -> Result<Option<Feeling>, MindError> {
        stimulus.check()?;
        let felt = match &mut self.state {
            State::Anticipatory(mind) => mind.perceive(stimulus)?,
            State::Reactive(reactions) => react(reactions, stimulus),
        };
        Ok(felt.map(|(source, response)| self.file.face.feeling(source, response)))
    }

    /// Forgets the damage taken in unfinished fights, as [`Stimulus::Killed`] does.
    ///
    /// Call it when enemies heal for another reason, such as a respawn after a fatal trap.
    pub fn forget_fights(&mut self) {
        if let State::Anticipatory(mind) = &mut self.state {
            mind.forget_fights();
        }
    }

    /// The chances that the hero gives to each outcome. A reactive mind has none.
    pub fn beliefs(&self) -> Option<Beliefs> {
        self.anticipatory().map(Anticipatory::beliefs)
    }

    /// The terms behind the mood, as of the last stimulus. A reactive mind has none.
    pub fn explain(&self) -> Option<Explanation> {
        self.anticipatory().map(Anticipatory::explain)
    }

    /// The network, with all that it has learnt. A reactive mind has none.
    pub fn network(&self) -> Option<&Network> {
        self.anticipatory().map(Anticipatory::network)
    }

    fn anticipatory(&self) -> Option<&Anticipatory> {
        match &self.state {
            State::Anticipatory(mind) => Some(mind),
            State::Reactive(_) => None,
        }
    }
}

/// The whole of the reactive model.
fn react(reactions: &Reactions, stimulus: &Stimulus) -> Option<(u32, Response)> {
    match *stimulus {
        Stimulus::See { .. } | Stimulus::Attack { .. } => None,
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
}

impl From<Mind> for Saved {
    fn from(mind: Mind) -> Self {
        let network = mind.network().map(|network| network.nodes().to_vec());
        let situation = mind.anticipatory().map(Anticipatory::situation);
        Self { version: SAVED_VERSION, mind: MindFile { network, ..mind.file }, situation }
    }
}

impl TryFrom<Saved> for Mind {
    type Error = MindError;

    fn try_from(saved: Saved) -> Result<Self, MindError> {
        if saved.version != SAVED_VERSION {
            return Err(MindError::Version(saved.version));
        }
        let mut mind = Self::new(&saved.mind)?;
        if let (State::Anticipatory(state), Some(situation)) = (&mut mind.state, saved.situation) {
            state.restore(situation)?;
        }
        Ok(mind)
    }
}

//! Runs a list of events through a fresh mind.

use serde::{Deserialize, Serialize};

use super::{Feeling, Mind, MindError, MindFile, Model, Stimulus};

/// A list of events for a mind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "HeroScript"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Script {
    /// The version of this format: 1, which is also the default.
    #[serde(default = "first_version")]
    pub version: u32,
    /// The model to run.
    pub model: Model,
    /// A mind file of that model, to use in place of the defaults.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mind: Option<MindFile>,
    /// What happens, in order.
    pub events: Vec<Stimulus>,
}

fn first_version() -> u32 {
    1
}

impl Script {
    /// A script for a model with its default settings.
    pub fn new(model: Model, events: Vec<Stimulus>) -> Self {
        Self { version: first_version(), model, mind: None, events }
    }
}

/// Why a script could not be run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TraceError {
    /// The script's version or its mind can't be used.
    #[error(transparent)]
    Mind(#[from] MindError),
    /// The script names one model and its mind file another.
    #[error("the script's model is {:?}, but its mind is {:?}", .script.name(), .mind.name())]
    OtherModel {
        /// The script's model.
        script: Model,
        /// The mind file's model.
        mind: Model,
    },
    /// The mind refused an event.
    #[error("events[{index}]: {cause}")]
    Event {
        /// Its place in the script, from 0.
        index: usize,
        /// Why.
        cause: MindError,
    },
}

/// What a fresh mind feels at each event. A script has no clock, so no emotion is held.
pub fn trace(script: &Script) -> Result<Vec<Option<Feeling>>, TraceError> {
    if script.version != first_version() {
        return Err(MindError::Version(script.version).into());
    }
    let mut mind = match &script.mind {
        None => Mind::new(&MindFile::new(script.model))?,
        Some(file) if file.model == script.model => Mind::new(file)?,
        Some(file) => return Err(TraceError::OtherModel { script: script.model, mind: file.model }),
    };
    let events = script.events.iter().enumerate();
    events
        .map(|(index, event)| mind.perceive(event).map_err(|cause| TraceError::Event { index, cause }))
        .collect()
}

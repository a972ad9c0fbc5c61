//! What goes into the controller, and what comes out.

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::DungeonChunk;
use affectarium_scenes::line::Action;

use super::StoredChunk;
use crate::delivery::collector::OrderRequest;
use crate::delivery::{Failure, RunKey};
use crate::format::{Equipment, Response};
use crate::kinds::step::{Input, faces, line};
use crate::log::{KeyBinding, PauseReason, Size};

/// The time of an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Now {
    /// A monotonic clock, from when this page appeared. Every duration comes from it.
    pub ms: u64,
    /// The calendar, in milliseconds since 1970. It may jump.
    pub unix_ms: u64,
}

/// Something that happened. An event that names a `step` does nothing unless that step is on show, so
/// sending one twice is harmless.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Before consent: the participant chooses the language of this tag.
    Language(String),
    /// The window and the input devices, as they are now.
    Equipped(Equipment),
    /// The participant has chosen these keys for the dungeon.
    Rebound(Vec<KeyBinding>),
    /// The participant consents, having ticked these statements.
    Consent(Vec<String>),
    /// The participant doesn't consent.
    Decline,
    /// The answer to [`Effect::Assign`]: an order's index, or why there is none.
    Assigned(Result<u32, String>),
    /// A question's answer was given, changed or cleared.
    Answer {
        /// The page's index.
        step: usize,
        /// The question's id.
        question: String,
        /// The answer now.
        value: Option<Response>,
    },
    /// The participant starts the scene of this step.
    Start(usize),
    /// What the participant is to answer next has appeared, on this step. Response times count from here.
    Offered(usize),
    /// In a line: the participant chooses.
    Choose {
        /// The page's index.
        step: usize,
        /// How many choices came before.
        turn: usize,
        /// What they do.
        action: Action,
    },
    /// The participant names the face on show.
    Name {
        /// The page's index.
        step: usize,
        /// How many faces came before.
        turn: usize,
        /// What they take it for.
        expression: Expression,
    },
    /// A few more seconds of this step's dungeon.
    Chunk(usize, Box<DungeonChunk>),
    /// How this step's faces are shown.
    Measured {
        /// The page's index.
        step: usize,
        /// The window's size.
        window: Size,
        /// One face's.
        face: Size,
        /// Whether animation is cut down.
        reduced_motion: bool,
    },
    /// This step's scene has run to its end.
    SceneOver(usize),
    /// The participant moves on from this step, which is a text or a questionnaire.
    Next(usize),
    /// The tab was hidden or shown, or a menu opened or closed.
    Paused(PauseReason, bool),
    /// The answer to [`Effect::Send`], which carried this revision.
    Sent(u32, Result<(), Failure>),
    /// The time asked for by [`Effect::Wake`] has come.
    Wake,
    /// The network is back, or the participant asks for another try.
    Retry,
    /// The participant has downloaded their log.
    Downloaded,
    /// The participant withdraws.
    Withdraw,
    /// The answer to [`Effect::Recall`].
    Recalled(Result<(), Failure>),
    /// The participant does something that only this step's kind understands.
    #[doc(hidden)]
    Input(usize, Input),
    /// The participant leaves because their device lacks what the study requires. A run is withdrawn.
    TurnAway,
    /// In a pilot run: this step is passed over.
    Skip(usize),
}

impl Event {
    /// The first release named three kinds' inputs as events of their own.
    pub(super) fn generalised(self) -> Self {
        match self {
            Self::Choose { step, turn, action } => {
                Self::Input(step, Input::Line(line::Input { turn, action }))
            }
            Self::Name { step, turn, expression } => {
                Self::Input(step, Input::Faces(faces::Input { turn, named: expression.into() }))
            }
            Self::Chunk(step, chunk) => Self::Input(step, Input::Dungeon(chunk)),
            event => event,
        }
    }
}

/// Something to be done. Nothing may leave the computer before the saves ahead of it are done.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// Store [`Run::state`] and the log, and drop the stored chunks, which the log now holds.
    Save,
    /// Store [`Run::state`] alone.
    SaveState,
    /// Store [`Run::state`], and add this to the stored chunks.
    SaveChunk(Box<StoredChunk>),
    /// Ask the run's service for an order, and answer with [`Event::Assigned`].
    Assign(OrderRequest),
    /// Upload the log, and answer with [`Event::Sent`].
    Send,
    /// Tell JATOS that the run is over.
    EndJatos,
    /// Send [`Event::Wake`] in this many milliseconds.
    Wake(u64),
    /// Remove everything stored about this run.
    Forget(RunKey),
    /// Erase this run at its service, and answer with [`Event::Recalled`].
    Recall(RunKey),
}

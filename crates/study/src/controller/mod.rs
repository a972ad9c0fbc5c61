//! The state machine that takes one participant through a study. An [`Event`] goes in; [`Effect`]s come out,
//! for a browser or a robot to carry out in order.

mod ending;
mod launch;
mod order;
mod pauses;
mod run;
mod scenes;
mod sending;
mod stored;

pub use ending::{Handover, Recall};
pub use launch::Launch;
pub use run::Run;
pub use stored::{Stored, StoredChunk};

use std::sync::Arc;

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::DungeonChunk;
use affectarium_scenes::line::Action;

use crate::check::Ready;
use crate::delivery::collector::OrderRequest;
use crate::delivery::{Failure, RunKey};
use crate::format::{Equipment, Exit, Response, StepKind};
use crate::log::{KeyBinding, PauseReason, Size};
use crate::{Bundle, Page, Wording};
use ending::Withdrawal;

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
    /// Before consent: the window and the input devices, as they are now.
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
    /// In a line: the participant's choice has appeared, on this step.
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

/// What is on show.
#[derive(Clone, Debug, PartialEq)]
pub enum Screen<'a> {
    /// A page of the study, with its index.
    Page(usize, Page<'a>),
    /// The moment between consent and getting an order.
    Waiting,
    /// The end, for someone who did not consent.
    Declined,
    /// The end, for someone who withdrew.
    Withdrawn(Recall),
}

#[derive(Clone, Debug)]
enum Phase {
    Consent(Box<Launch>),
    Running(Box<Run>),
    Declined,
    Withdrawn(Withdrawal),
}

/// One participant's way through one study.
#[derive(Clone, Debug)]
pub struct Controller {
    bundle: Arc<Bundle>,
    /// With the link's parameters filled in. Empty in a pilot run.
    codes: crate::format::Codes,
    pilot: bool,
    wording: Arc<Wording>,
    phase: Phase,
}

impl Controller {
    /// At the consent page. Nothing is stored or sent until consent is given.
    pub fn new(study: &Ready, launch: Launch) -> Self {
        let (codes, pilot) = (launch.codes(study), launch.pilot().is_some());
        let wording = Arc::new(launch.wording(&study.bundle));
        Self { bundle: study.bundle.clone(), codes, pilot, wording, phase: Phase::Consent(Box::new(launch)) }
    }

    /// Carries on with a stored run, in the study that it began with.
    pub fn resume(stored: &Stored, launch: &Launch, now: Now) -> Result<(Self, Vec<Effect>), String> {
        let (run, effects) = Run::restore(stored, launch, now)?;
        let (bundle, codes, pilot) =
            (run.log.as_run.clone(), run.state.codes.clone(), run.log.pilot.is_some());
        let wording = Arc::new(run.log.wording());
        Ok((Self { bundle, codes, pilot, wording, phase: Phase::Running(Box::new(run)) }, effects))
    }

    /// Takes one event.
    pub fn handle(&mut self, event: Event, now: Now) -> Vec<Effect> {
        match (&mut self.phase, event) {
            (Phase::Consent(launch), Event::Language(code)) => {
                launch.parameters.insert("lang".into(), code);
                self.wording = Arc::new(launch.wording(&self.bundle));
                Vec::new()
            }
            (Phase::Consent(launch), Event::Equipped(equipment)) => {
                launch.equipment = equipment;
                Vec::new()
            }
            (Phase::Consent(launch), Event::Consent(agreed)) => {
                let statements = statements(&self.bundle);
                let ticked = statements.iter().all(|statement| agreed.contains(statement));
                if !ticked || !launch.is_equipped(&self.bundle.study) {
                    return Vec::new();
                }
                let (run, effects) = Run::begin(&self.bundle, self.codes.clone(), launch, statements, now);
                self.phase = Phase::Running(Box::new(run));
                effects
            }
            (Phase::Consent(_), Event::Decline) => {
                self.phase = Phase::Declined;
                Vec::new()
            }
            (Phase::Running(run), Event::Withdraw) => {
                let (withdrawal, effects) = Withdrawal::begin(run);
                self.phase = Phase::Withdrawn(withdrawal);
                effects
            }
            (Phase::Running(run), event) => run.handle(event, now),
            (Phase::Withdrawn(withdrawal), event) => withdrawal.handle(event),
            (Phase::Consent(_) | Phase::Declined, _) => Vec::new(),
        }
    }

    /// What is on show.
    pub fn screen(&self) -> Screen<'_> {
        match &self.phase {
            Phase::Running(run) if run.log.assignment.is_none() => Screen::Waiting,
            Phase::Declined => Screen::Declined,
            Phase::Withdrawn(withdrawal) => Screen::Withdrawn(withdrawal.recall),
            Phase::Consent(_) | Phase::Running(_) => {
                let index = self.run().map_or(0, Run::index);
                self.pages().into_iter().nth(index).map_or(Screen::Waiting, |page| Screen::Page(index, page))
            }
        }
    }

    /// This participant's pages; before they have an order, those of the first order.
    pub fn pages(&self) -> Vec<Page<'_>> {
        match self.run().and_then(|run| run.log.assignment.as_ref()) {
            Some(assignment) => self.bundle.study.pages(&assignment.order),
            None => {
                self.bundle.study.pages(&self.bundle.study.orders().into_iter().next().unwrap_or_default())
            }
        }
    }

    /// The study.
    pub fn bundle(&self) -> &Arc<Bundle> {
        &self.bundle
    }

    /// What the participant reads.
    pub fn wording(&self) -> &Arc<Wording> {
        &self.wording
    }

    /// Before consent: what the participant has.
    pub fn equipment(&self) -> Option<&Equipment> {
        if let Phase::Consent(launch) = &self.phase { Some(&launch.equipment) } else { None }
    }

    /// The statements that consent needs, as the log holds them. That about age comes first.
    pub fn statements(&self) -> Vec<String> {
        statements(&self.bundle)
    }

    /// The run, from consent until withdrawal.
    pub fn run(&self) -> Option<&Run> {
        if let Phase::Running(run) = &self.phase { Some(run) } else { None }
    }

    /// The run's id, from consent on. A withdrawn run keeps it, for asking the experimenter to erase what remains.
    pub fn id(&self) -> Option<&str> {
        match &self.phase {
            Phase::Running(run) => Some(&run.log.id),
            Phase::Withdrawn(withdrawal) => Some(&withdrawal.key.id),
            Phase::Consent(_) | Phase::Declined => None,
        }
    }

    /// Whether this is a pilot run.
    pub fn is_pilot(&self) -> bool {
        self.pilot
    }

    /// The code or redirect that the participant has earned by now, if the study has one. Never in a pilot run.
    pub fn exit(&self) -> Option<&Exit> {
        let exit = match &self.phase {
            Phase::Consent(_) => return None,
            Phase::Declined => &self.codes.declined,
            // Leaving for the recruiter would cut the erasure short.
            Phase::Withdrawn(withdrawal) if withdrawal.recall == Recall::Erasing => return None,
            Phase::Withdrawn(_) => &self.codes.withdrawn,
            Phase::Running(run) => match (run.handover()?, run.state.downloaded) {
                (Handover::Delivered, _) | (Handover::DownloadOnly, true) => &self.codes.completed,
                (Handover::Failing(_), true) => &self.codes.undelivered,
                _ => return None,
            },
        };
        Some(exit).filter(|exit| **exit != Exit::default())
    }

    /// Whether a code or redirect is waiting for the participant to download their log.
    pub fn exit_awaits_download(&self) -> bool {
        let Some(run) = self.run().filter(|run| !run.state.downloaded) else { return false };
        match run.handover() {
            Some(Handover::DownloadOnly) => self.codes.completed != Exit::default(),
            Some(Handover::Failing(_)) => self.codes.undelivered != Exit::default(),
            _ => false,
        }
    }
}

fn statements(bundle: &Bundle) -> Vec<String> {
    let Some(StepKind::Consent { items, minimum_age }) = bundle.study.steps.first().map(|step| &step.kind)
    else {
        return Vec::new();
    };
    minimum_age
        .iter()
        .map(|age| format!("I am at least {age} years old."))
        .chain(items.iter().cloned())
        .collect()
}

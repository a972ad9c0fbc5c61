//! The state machine that takes one participant through a study. An [`Event`] goes in; [`Effect`]s come out,
//! for a browser or a robot to carry out in order.

mod ending;
mod event;
mod launch;
mod order;
mod pauses;
mod prose;
mod route;
mod run;
mod sending;
mod steps;
mod stored;

pub use ending::{Handover, Recall};
pub use event::{Effect, Event, Now};
pub use launch::Launch;
pub use run::Run;
pub(crate) use stored::Draft;
pub use stored::{Stored, StoredChunk};

use std::sync::Arc;

use crate::check::Ready;
use crate::format::{Equipment, Exit};
use crate::kinds::step::Typed;
use crate::{Bundle, Page, Wording};
use ending::Withdrawal;

/// What is on show.
#[derive(Clone, Debug, PartialEq)]
pub enum Screen<'a> {
    /// A page of the study, with its index.
    Page(usize, Page<'a>),
    /// The wait for an order.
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
    turned_away: bool,
}

impl Controller {
    /// At the consent page. Nothing is stored or sent until consent is given.
    pub fn new(study: &Ready, launch: Launch) -> Self {
        let (codes, pilot) = (launch.codes(study), launch.pilot().is_some());
        let wording = Arc::new(launch.wording(&study.bundle));
        Self {
            bundle: study.bundle.clone(),
            codes,
            pilot,
            wording,
            phase: Phase::Consent(Box::new(launch)),
            turned_away: false,
        }
    }

    /// Carries on with a stored run, in the study that it began with.
    pub fn resume(stored: &Stored, launch: &Launch, now: Now) -> Result<(Self, Vec<Effect>), String> {
        let (run, effects) = Run::restore(stored, launch, now)?;
        let (bundle, codes, pilot) =
            (run.log.as_run.clone(), run.state.codes.clone(), run.log.pilot.is_some());
        let wording = Arc::new(run.log.wording());
        Ok((
            Self { bundle, codes, pilot, wording, phase: Phase::Running(Box::new(run)), turned_away: false },
            effects,
        ))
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
            (Phase::Consent(launch), Event::TurnAway) if !launch.is_equipped(&self.bundle.study) => {
                self.turned_away = true;
                self.handle(Event::Decline, now)
            }
            (Phase::Running(run), Event::TurnAway) if run.lacks_equipment() => {
                self.turned_away = true;
                self.handle(Event::Withdraw, now)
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
            Phase::Running(run) if run.awaits_order() => Screen::Waiting,
            Phase::Declined => Screen::Declined,
            Phase::Withdrawn(withdrawal) => Screen::Withdrawn(withdrawal.recall),
            Phase::Running(run) => Screen::Page(run.index(), run.visit().page),
            Phase::Consent(_) => {
                self.pages().into_iter().next().map_or(Screen::Waiting, |page| Screen::Page(0, page))
            }
        }
    }

    /// How much of the study is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.run().map_or(0.0, |run| run.progress(&self.pages()))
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

    /// What the participant has, for as long as that matters and is known.
    pub fn equipment(&self) -> Option<&Equipment> {
        match &self.phase {
            Phase::Consent(launch) => Some(&launch.equipment),
            Phase::Running(run) => run.equipment.as_ref(),
            Phase::Declined | Phase::Withdrawn(_) => None,
        }
    }

    /// Whether the participant has left for want of what the study requires.
    pub fn is_turned_away(&self) -> bool {
        self.turned_away
    }

    /// Before consent: whether the log will say that this visitor has withdrawn before.
    pub fn is_after_withdrawal(&self) -> bool {
        matches!(&self.phase, Phase::Consent(launch) if launch.after_withdrawal)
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
            // Leaving for the recruiter would cut the erasure short.
            Phase::Withdrawn(withdrawal) if withdrawal.recall == Recall::Erasing => return None,
            _ if self.turned_away && !self.codes.ineligible.is_empty() => &self.codes.ineligible,
            Phase::Declined => &self.codes.declined,
            Phase::Withdrawn(_) => &self.codes.withdrawn,
            // Their log is not worth a download.
            Phase::Running(run) if run.log.is_screened_out() => {
                run.handover().filter(|handover| *handover != Handover::Sending)?;
                &self.codes.screened_out
            }
            // Nobody wants the file of an erased run.
            Phase::Running(run) if run.is_over() && run.is_erased() => &self.codes.undelivered,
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
        let Some(run) =
            self.run().filter(|run| !run.state.downloaded && !run.is_erased() && !run.log.is_screened_out())
        else {
            return false;
        };
        match run.handover() {
            Some(Handover::DownloadOnly) => self.codes.completed != Exit::default(),
            Some(Handover::Failing(_)) => self.codes.undelivered != Exit::default(),
            _ => false,
        }
    }
}

fn statements(bundle: &Bundle) -> Vec<String> {
    match bundle.study.steps.first().map(|step| step.kind.typed()) {
        Some(Typed::Consent(consent)) => consent.statements(),
        _ => Vec::new(),
    }
}

//! What every kind of step can do.

use std::collections::BTreeMap;

use affectarium_scenes::{Mismatch, Seed};
use serde::{Deserialize, Serialize};

use super::{Input, Measures};
use crate::check::{Checker, Code, Files};
use crate::controller::{Draft, Event};
use crate::format::{Pooled, Question, Step, Study};
use crate::log::{ModelFault, StepRecord};
use crate::model::Scene;
use crate::robot::{Player, Script};
use crate::{Bundle, Page, Verified, Visit};

/// A kind of step with its settings. The defaults are those of a page that is only read.
pub trait Kind {
    /// How a participant goes through it.
    fn flow(&self) -> Flow;

    /// Where it may stand in a study.
    fn placement(&self) -> Placement {
        if self.flow().is_scene() { Placement::InTrial } else { Placement::Anywhere }
    }

    /// Reads and checks the files that it names, which the log then holds. `path` is the step's.
    fn gather(&self, _path: &str, _files: &mut Files) {}

    /// The file of the people that it shows.
    fn cast(&self) -> Option<&str> {
        None
    }

    /// The same for one stimulus of its pool, at `path`.
    fn gather_stimulus(&self, _stimulus: &Pooled, path: &str, files: &mut Files) {
        files.problems.error(Code::Setting, path, "only a scene has a pool of stimuli", "Remove it.");
    }

    /// The same for the files that it chooses by condition, stimulus or language.
    fn gather_variants(&self, _study: &Study, _step: &Step, _path: &str, _files: &mut Files) {}

    /// Reports settings that the schema allows but that make no sense.
    fn check(&self, _checker: &mut Checker) {}

    /// Whether its own settings make it differ between conditions, whatever their models.
    fn varies_by_condition(&self) -> bool {
        false
    }

    /// What participants read in its settings, and so what a translation needs.
    fn texts(&self, _bundle: &Bundle, _step: &Step) -> Vec<String> {
        Vec::new()
    }

    /// What it measures that can be tested and exported, each described as a question. `id` is the step's.
    fn variables(&self, _bundle: &Bundle, _id: &str) -> Vec<Question> {
        Vec::new()
    }

    /// Where the variable of this index is declared, for a problem with it. `path` is the step's.
    fn variable_path(&self, _bundle: &Bundle, path: &str, _index: usize) -> String {
        path.into()
    }

    /// For a scene: the version of the rules under which it is started.
    fn rules_version(&self) -> u32 {
        1
    }

    /// Records something that the participant did. A scene is given input only while it plays.
    fn take(&self, _input: &Input, _turn: &mut Turn) -> Outcome {
        Outcome::Ignored
    }

    /// The participant moves on, or the scene has ended. Completes the record, and says whether the step is over.
    fn finish(&self, _turn: &mut Turn) -> bool {
        self.flow() == Flow::Read
    }

    /// For a scene that was playing when its page was closed: what now.
    fn resume(&self, _record: &mut StepRecord) -> Resumption {
        Resumption::StartsAgain
    }

    /// How many pages it counts as, on the progress bar.
    fn length(&self) -> u32 {
        1
    }

    /// How many of those are done. The page is drawn afresh for each.
    fn progress(&self, _record: &StepRecord) -> u32 {
        0
    }

    /// What a simulated participant does to get through it.
    fn robot(&self, visit: &Visit, _player: &mut Player) -> Result<Script, String> {
        Ok(vec![(0, Event::Next(visit.index))])
    }

    /// Holds a record, finished or not, against what the study and the seed lead to.
    fn verify(&self, _visit: &Visit) -> Result<Verified, Fault> {
        Ok(Verified::default())
    }

    /// Why the step was [abandoned](Outcome::Abandoned), if it was.
    fn abandonment(&self, _record: &StepRecord) -> Option<ModelFault> {
        None
    }

    /// What the analysis gets from a finished record.
    fn measures<'r>(&self, _record: &'r StepRecord) -> Measures<'r> {
        Measures::default()
    }

    /// For a scene: what it does for models.
    fn scene(&self) -> Option<&dyn Scene> {
        None
    }
}

/// How a participant goes through a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// They read, and move on.
    Read,
    /// They answer.
    Answer,
    /// They start it, and it runs to its end.
    Scene,
    /// A scene that is recorded as it plays, so that nothing slow may happen meanwhile.
    Game,
    /// They stay.
    End,
}

impl Flow {
    /// Whether it has to be started.
    pub fn is_scene(self) -> bool {
        match self {
            Self::Scene | Self::Game => true,
            Self::Read | Self::Answer | Self::End => false,
        }
    }

    pub(super) fn collects(self) -> bool {
        match self {
            Self::Answer | Self::Scene | Self::Game => true,
            Self::Read | Self::End => false,
        }
    }
}

/// Where a step may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// First, and nowhere else.
    First,
    /// Last, and nowhere else.
    Last,
    /// Inside the repeat, since it needs a condition.
    InTrial,
    /// Outside the repeat, since it is about the participant or about several conditions.
    OutsideTrial,
    /// Between the first and the last.
    Anywhere,
}

/// The `Input` of a kind that has none of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoInput {}

/// The step on show, as its kind may change it.
pub struct Turn<'a> {
    pub(crate) bundle: &'a Bundle,
    pub(crate) page: &'a Page<'a>,
    pub(crate) seed: Seed,
    pub(crate) stimulus: Option<&'a Pooled>,
    /// The tag of the participant's language.
    pub(crate) language: &'a str,
    pub(crate) record: &'a mut StepRecord,
    /// Those of the steps before it.
    pub(crate) earlier: &'a [StepRecord],
    /// The condition of each trial.
    pub(crate) order: &'a [String],
    /// The answers so far, by variable.
    pub(crate) drafts: &'a BTreeMap<String, Draft>,
    /// How long what is now asked has been in view.
    pub(crate) response_ms: u64,
}

/// What an input did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Nothing: it was sent twice, or isn't allowed.
    Ignored,
    /// It is in the record, and the next thing is asked.
    Recorded,
    /// It is in the record. Only the input is stored for now, and is taken again after a reload.
    Appended,
    /// It is in the record, and the step is over.
    Finished,
    /// It is in the record, and the step can't be shown. So the rest of its trial is skipped.
    Abandoned,
}

/// What becomes of an interrupted scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumption {
    /// It had reached its end.
    Over,
    /// It carries on where its record ends.
    CarriesOn,
    /// It has to be started again.
    StartsAgain,
}

/// Why a record fails its check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is not what the step leads to, or can't be replayed.
    Record(String),
    /// Its replay differs.
    Replay(Mismatch),
}

impl Fault {
    /// Nothing is there to replay, which is right only for a scene that was not finished.
    pub(super) fn unless_unfinished(record: &StepRecord) -> Result<Verified, Self> {
        match record.is_finished() {
            true => Err(Self::Record("the scene is marked as over, but its record is not".into())),
            false => Ok(Verified::default()),
        }
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::Record(cause)
    }
}

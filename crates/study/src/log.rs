//! The log: one JSON file a participant. Doc comments here become the descriptions in its JSON Schema.

use std::collections::BTreeMap;
use std::sync::Arc;

use affectarium_emotion::{Affect, Expression, Face};
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{self, DungeonRecord};
use affectarium_scenes::line::{self, Action, LineRecord};
use affectarium_scenes::story::StoryRecord;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Bundle;
use crate::check::json;
use crate::format::{Assigner, Recruiter, Response};
pub use crate::run_id::{read_run_id, run_id};

/// What a log's `format` says.
pub const FORMAT: &str = "affectarium-log";
/// The version of the log that this program writes.
pub const VERSION: u32 = 1;
/// The largest log that is read or collected.
pub const MAX_BYTES: usize = 20_000_000;

/// Everything about one participant's run. Times are milliseconds on the run's own clock, which starts when
/// the consent page appears, never runs backwards, and stands still while the page is closed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Log {
    /// Always "affectarium-log".
    #[schemars(extend("const" = FORMAT))]
    pub format: String,
    /// The version of this format.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// A random id. It is also the code by which a participant can have the run erased.
    pub id: String,
    /// Grows with every change. Of two copies of a run, the higher revision holds all of the lower.
    pub revision: u32,
    /// Whether every question and scene is done.
    pub status: Status,
    /// Whether a program, not a person, gave the answers.
    pub simulated: bool,
    /// Null unless this was a pilot run.
    pub pilot: Option<Pilot>,
    /// The release of Affectarium that began the run.
    pub release: String,
    /// The versions of the scenes' rules when the run began. Each scene also names its own.
    pub rules: Rules,
    /// When consent was given, by the participant's computer: ISO 8601, UTC.
    pub started_at: String,
    /// The run's seed, from which every other is derived.
    pub seed: Seed,
    /// The participant's order; null until they get one, which is after any screening.
    pub assignment: Option<Assignment>,
    /// The link's parameters that the study names. They may identify the participant.
    pub recruiter: BTreeMap<String, String>,
    /// Whether the same browser and link had withdrawn from the study before, and so had been shown its debrief.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub after_withdrawal: bool,
    /// The screen's size, in CSS pixels.
    pub screen: Size,
    /// The tag of the language that the participant read. Answers hold the study file's own ids and options in any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// Whether the participant's system asked for less animation, at consent or on any page with faces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reduced_motion: Option<bool>,
    /// The keys that the participant chose in place of the usual ones, as they stand now.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<KeyBinding>,
    /// The steps reached, in order. The last may be unfinished.
    pub steps: Vec<StepRecord>,
    /// Every interruption, in order.
    pub pauses: Vec<Pause>,
    /// The SHA-256 of `as_run`. Logs with the same one saw the same study.
    pub study_hash: String,
    /// The study, with the files that it used.
    pub as_run: Arc<Bundle>,
}

/// A key that a participant chose for an action in the dungeon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct KeyBinding {
    /// Such as "attack".
    pub action: String,
    /// The key's place on the keyboard, as browsers name it: "KeyQ".
    pub code: String,
    /// What the key says, as it was shown.
    pub label: String,
}

/// How far a run got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Questions or scenes remain.
    InProgress,
    /// At most some pages of text remain, or screening has ended the run.
    Complete,
}

/// How a pilot run departed from a real one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pilot {
    /// How many times faster the scenes ran; the highest, if it changed.
    pub speed: f64,
    /// Whether a bot played at any time.
    pub autoplay: bool,
}

/// The versions of the scenes' rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Rules {
    /// The purchase line's.
    pub line: u32,
    /// The dungeon's.
    pub dungeon: u32,
    /// Whether scenes of different steps share a seed, under `match_seeds`. In the first release none did.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shared_seeds: bool,
}

impl Rules {
    /// Those of this program.
    pub const CURRENT: Self =
        Self { line: line::RULES_VERSION, dungeon: dungeon::RULES_VERSION, shared_seeds: false };

    /// Those of a run of `study` that begins now.
    pub(crate) fn of(study: &crate::format::Study) -> Self {
        Self { shared_seeds: !study.shared_seeds().is_empty(), ..Self::CURRENT }
    }
}

/// A participant's order, and how they got it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Assignment {
    /// The condition of each trial.
    pub order: Vec<String>,
    /// Which of the study's orders that is, from 0.
    pub index: u32,
    /// Who decided.
    pub method: Assigner,
    /// For numbered links: the link's number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<u32>,
    /// If the order fell back to chance: from what, and why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fallback: Option<Fallback>,
    /// The runs among which orders are balanced: those of this study with the same orders.
    pub pool: String,
}

/// Why an order was left to chance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Fallback {
    /// Who should have decided.
    pub from: Assigner,
    /// What went wrong.
    pub reason: String,
}

/// A width and a height in CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Size {
    /// Across.
    pub width: u32,
    /// Down.
    pub height: u32,
}

/// How a page's faces were shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Display {
    /// When it was measured.
    pub at_ms: u64,
    /// The browser window's inside.
    pub window: Size,
    /// One face.
    pub face: Size,
    /// Whether the participant's system asked for less animation. Faces then don't blink, and people don't walk.
    pub reduced_motion: bool,
}

/// What happened on one page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct StepRecord {
    /// The step's id.
    pub id: String,
    /// The step's kind.
    pub kind: String,
    /// Inside the repeat: the trial's number, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trial: Option<u32>,
    /// Inside the repeat: the trial's condition.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    /// For scenes, questionnaires and faces: the seed of the story or the shuffle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// For a scene with a pool of stimuli: the name of the one that was dealt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stimulus: Option<String>,
    /// When the page appeared.
    pub started_ms: u64,
    /// When it was left; null if it never was.
    pub ended_ms: Option<u64>,
    /// How much of that time the tab was hidden or the game paused.
    pub paused_ms: u64,
    /// Whether it was passed over, in a pilot run or for a clip that could not be played. What it recorded until then is kept, and is not analysed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skipped: bool,
    /// Whether its `when` did not hold, so that the participant never saw it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unshown: bool,
    /// Whether it was a comprehension check that sent the participant back. Its answers are then not analysed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sent_back: bool,
    /// Each press, or each move of the dial, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    /// For consent: the statements that were ticked, as the study file has them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub agreed: Vec<String>,
    /// For a finished questionnaire: every question, in the order shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Answer>,
    /// For a step of the kind "faces": each face that has been named, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faces: Vec<Naming>,
    /// In place of `faces`, if the step offers any of anger, surprise, disgust, contempt, shame and pride.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub namings: Vec<Naming<affectarium_emotion::Face>>,
    /// For pages with faces: their size at first, and after each change.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub displays: Vec<Display>,
    /// For a scene that was started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scene: Option<SceneRecord>,
    /// What a kind of step records that has no key above. That kind says what it holds.
    #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
    pub data: serde_json::Value,
}

/// A participant's judgement of one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Mark {
    /// When, on the clock of the scene or the clip. In a review, on the game's.
    pub ms: u32,
    /// Where the dial now stands, from 0 to 100. It begins at 50.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<u32>,
}

impl Mark {
    /// The most that one step keeps.
    pub const MAX: usize = 5000;
    /// Where a dial begins.
    pub const DIAL_START: u32 = 50;

    /// A press, or with a `value` a move of the dial.
    pub fn new(ms: u32, value: Option<u32>) -> Self {
        Self { ms, value }
    }
}

/// One scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SceneRecord {
    /// The version of the rules that it ran under.
    pub rules_version: u32,
    /// When the participant last started it from its beginning.
    pub started_ms: u64,
    /// How often it was interrupted and had to start again.
    pub restarts: u32,
    /// A line: every beat, with the emotions felt and the faces shown. Null until it has been watched to its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<LineRecord>,
    /// A line that the participant stands in: what they chose, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    /// A dungeon: inputs, events, emotions and beliefs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dungeon: Option<DungeonRecord>,
    /// A story: the beats so far, and what the participant chose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub story: Option<StoryRecord>,
    /// The faces, unless they are the scene's own: ACORE's and its baselines' in a line, or a mind's in a dungeon.
    /// Where there is one, it is what the participant saw, and the faces in `line` or `dungeon` are not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub performance: Option<Performance>,
}

/// All that a model showed in one scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Performance {
    /// Each change of face, in order. Everyone begins neutral.
    pub cues: Vec<Cue>,
    /// Why the model stopped, if it did. Faces were neutral from then on, and the trial is not analysed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<ModelFault>,
    /// Whether it reaches the scene's end.
    pub complete: bool,
}

/// What one character shows, until their next cue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cue {
    /// Since the scene began, pauses not counted.
    pub seconds: f64,
    /// The id of the event that the model had just been told, if it was not only time that had passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<u32>,
    /// The character's id.
    pub who: String,
    /// The face that shows most.
    pub face: Face,
    /// How strongly, from 0 to 1.
    pub strength: f64,
    /// What the model gave.
    pub affect: Affect,
}

/// How an experimenter's model failed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ModelFault {
    /// When in the scene.
    #[serde(default)]
    pub seconds: f64,
    /// What went wrong.
    pub message: String,
    /// The script's line, from 1, if it is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

impl ModelFault {
    /// At this line, if it is known.
    pub fn new(message: impl Into<String>, line: Option<u32>) -> Self {
        Self { seconds: 0.0, message: message.into(), line }
    }
}

impl std::fmt::Display for ModelFault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.message)
    }
}

impl SceneRecord {
    /// The actions that the participant chose in a line.
    pub fn actions(&self) -> Vec<Action> {
        self.choices.iter().map(|choice| choice.action).collect()
    }
}

/// One of the participant's choices in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    /// The beat that it decided, from 1.
    pub beat: u32,
    /// What they could do instead of waiting.
    pub offered: Action,
    /// What they did.
    pub action: Action,
    /// From the choice's appearing to the click, pauses not counted.
    pub response_ms: u64,
}

/// One face, and what the participant took it for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "{F}Naming")]
#[non_exhaustive]
pub struct Naming<F = Expression> {
    /// Whose face it was.
    pub person: String,
    /// The expression shown.
    pub shown: F,
    /// The expression chosen.
    pub named: F,
    /// From the face's appearing to the answer, pauses not counted.
    pub response_ms: u64,
}

/// One question's answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Answer {
    /// The question's id.
    pub question: String,
    /// Null if it was left unanswered, or not asked.
    pub value: Option<Response>,
    /// Whether its `when` did not hold, so that it was not asked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unshown: bool,
    /// From the page's appearing to the answer's last change, pauses not counted.
    pub response_ms: Option<u64>,
    /// For shuffled options: the order shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// For an attention check: whether it was passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
}

/// One interruption.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Pause {
    /// The index in `steps` of the step that it interrupted.
    pub step: u32,
    /// What it was.
    pub reason: PauseReason,
    /// When it began.
    pub at_ms: u64,
    /// How long it lasted; null if it never ended. For a reload: from the last save, by the computer's calendar.
    pub duration_ms: Option<u64>,
}

/// The kinds of interruption. They never overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PauseReason {
    /// The tab was hidden.
    Hidden,
    /// A menu or a dialog was open.
    Menu,
    /// The page was reloaded, or closed and opened again.
    Reload,
}

/// Why some bytes are not a log that this program can read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    /// Above [`MAX_BYTES`].
    #[error("it is larger than the 20 MB that a log may be")]
    TooLarge,
    /// Not JSON, or cut short.
    #[error("it is not valid JSON: {0}")]
    NotJson(String),
    /// JSON of some other kind.
    #[error("it is not an Affectarium log")]
    Foreign,
    /// Of a later format.
    #[error("it is a log of version {0}, and this program reads up to {VERSION}; please update Affectarium")]
    Newer(u32),
    /// It says that it is a log, but isn't whole.
    #[error("the log is damaged: {0}")]
    Damaged(String),
}

impl Log {
    /// Reads a log of any released version.
    pub fn parse(bytes: &[u8]) -> Result<Self, LogError> {
        Self::read(bytes, |text| serde_json::from_str(text).map_err(|error| error.to_string()))
    }

    /// The same for a participant's page, which has one log to read, and reads it as it does a study's files.
    #[doc(hidden)]
    pub fn restore(text: &str) -> Result<Self, LogError> {
        Self::read(text.as_bytes(), json::from_text)
    }

    fn read(bytes: &[u8], typed: fn(&str) -> Result<Self, String>) -> Result<Self, LogError> {
        #[derive(Deserialize)]
        struct Label {
            format: Option<serde_json::Value>,
            version: Option<serde_json::Value>,
        }
        if bytes.len() > MAX_BYTES {
            return Err(LogError::TooLarge);
        }
        let text = json::decode(bytes).map_err(LogError::NotJson)?;
        let damage = match typed(&text) {
            Ok(log) if log.format == FORMAT && log.version == VERSION => return Ok(log),
            Ok(log) => format!("there is no version {}", log.version),
            Err(error) => error,
        };
        serde_json::from_str::<serde::de::IgnoredAny>(&text)
            .map_err(|it| LogError::NotJson(it.to_string()))?;
        let label: Label = serde_json::from_str(&text).map_err(|_| LogError::Foreign)?;
        match label.version.and_then(|version| u32::try_from(version.as_u64()?).ok()) {
            _ if label.format.is_none_or(|format| format != FORMAT) => Err(LogError::Foreign),
            Some(version) if version > VERSION => Err(LogError::Newer(version)),
            _ => Err(LogError::Damaged(damage)),
        }
    }

    /// The file that is downloaded and delivered.
    pub fn to_json(&self) -> String {
        crate::written::text(self)
    }

    /// The name of that file.
    pub fn file_name(&self) -> String {
        format!("{}-{}.json", self.as_run.study.id, self.id)
    }

    /// What the participant read.
    pub fn wording(&self) -> crate::Wording {
        self.as_run.wording(self.language.as_deref().unwrap_or_default())
    }

    /// Whether the study records a recruiter's id, and this run has none.
    pub fn lacks_recruiter_id(&self) -> bool {
        let is_given = |name| self.recruiter.get(name).is_some_and(|value| Recruiter::is_id(value));
        self.as_run.study.recruiter.parameters.first().is_some_and(|name| !is_given(name))
    }

    /// The condition of each trial; empty before an order was given.
    pub fn order(&self) -> &[String] {
        self.assignment.as_ref().map_or(&[], |assignment| &assignment.order)
    }
}

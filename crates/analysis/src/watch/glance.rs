//! How far a run has got. It reads no answer, and so little of a log that it takes those of later releases too.

use std::collections::BTreeMap;

use affectarium_study::format::{Exclusions, Recruiter};
use affectarium_study::log::Status;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

/// Anyone can send a log, so what is kept of it in memory is bounded.
const MAX_LETTERS: usize = 500;
const MAX_CONDITIONS: usize = 24;
const MAX_SLOT_MINUTES: u32 = 1440;
/// The kinds of step that come after the last answer.
const CLOSING: [&str; 3] = ["text", "debrief", "done"];

/// Where a participant stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Unfinished, and heard from lately.
    Active,
    /// Every answer is in.
    Finished,
    /// The study's screening ended their run.
    ScreenedOut,
    /// Unfinished, and silent for longer than the study keeps a slot.
    Gone,
}

/// One run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Glance {
    /// Its study's id.
    pub study: String,
    /// Whether it is neither a pilot run nor simulated.
    pub is_real: bool,
    /// Whether nothing more is asked of them.
    pub is_complete: bool,
    /// Whether that is because of screening.
    pub is_screened_out: bool,
    /// The latest step, and how many have been reached.
    pub step: (String, usize),
    /// The conditions that they see, in the order in which they first do.
    pub order: Vec<String>,
    /// From consent to the latest answer.
    pub seconds: f64,
    /// When the collector last heard of it, in seconds since 1970.
    pub heard: u64,
    /// When it counts as gone, if nothing more is heard.
    pub gone_at: u64,
    /// The attention checks that were failed.
    pub failed: Vec<String>,
    /// How it breaks the study's rules on attention and speed.
    pub doubts: Vec<String>,
    /// The id that the recruiter gave.
    pub recruiter_id: Option<String>,
}

/// What a run says of its study.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    /// What participants see it called.
    pub title: String,
    /// How many are to finish.
    pub planned: Option<u32>,
    /// Their ids.
    pub conditions: Vec<String>,
}

#[derive(Deserialize)]
struct Log {
    status: Status,
    simulated: bool,
    pilot: Option<IgnoredAny>,
    assignment: Option<Assignment>,
    recruiter: BTreeMap<String, String>,
    steps: Vec<Step>,
    as_run: AsRun,
}

#[derive(Deserialize)]
struct Assignment {
    order: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Step {
    id: String,
    kind: String,
    trial: Option<u32>,
    ended_ms: Option<u64>,
    unshown: bool,
    sent_back: bool,
    answers: Vec<Answer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    question: String,
    unshown: bool,
    passed: Option<bool>,
}

#[derive(Deserialize)]
struct AsRun {
    study: Study,
}

#[derive(Deserialize)]
struct Study {
    id: String,
    title: String,
    conditions: Vec<Condition>,
    assignment: Slots,
    recruiter: Recruiter,
    analysis: Plan,
}

#[derive(Deserialize)]
struct Condition {
    id: String,
}

#[derive(Deserialize)]
struct Slots {
    slot_minutes: u32,
}

#[derive(Deserialize)]
struct Plan {
    participants: Option<u32>,
    exclude: Exclusions,
}

fn clipped(text: &str) -> String {
    text.chars().take(MAX_LETTERS).collect()
}

fn distinct<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let mut all = Vec::new();
    for name in names.into_iter().map(|name| clipped(name)) {
        if all.len() < MAX_CONDITIONS && !all.contains(&name) {
            all.push(name);
        }
    }
    all
}

impl Glance {
    /// From a log's bytes, which arrived at `heard`. Nothing if they are no log.
    pub fn read(bytes: &[u8], heard: u64) -> Option<(Self, Outline)> {
        let log: Log = serde_json::from_slice(bytes).ok()?;
        let (study, last) = (&log.as_run.study, log.steps.last()?);
        let shown = || log.steps.iter().filter(|step| !step.unshown && !step.sent_back);
        let answers = shown().flat_map(|step| &step.answers);
        let failed =
            distinct(answers.filter(|it| !it.unshown && it.passed == Some(false)).map(|it| &it.question));
        let answered_ms =
            shown().filter(|step| !CLOSING.contains(&&*step.kind)).filter_map(|step| step.ended_ms).max();
        let seconds = answered_ms.zip(log.steps[0].ended_ms).map_or(0, |(to, from)| to.saturating_sub(from))
            as f64
            / 1000.0;
        let (is_complete, rules) = (log.status == Status::Complete, &study.analysis.exclude);
        let is_screened_out = last.kind == "screen_out" && !last.unshown;
        let inattentive =
            failed.iter().filter(|_| rules.attention).map(|id| format!("failed the attention check {id}"));
        let limit =
            rules.faster_than_seconds.filter(|&limit| is_complete && !is_screened_out && seconds < limit);
        let hasty = limit.map(|limit| format!("took {seconds:.1} s, less than {limit} s"));
        let trial = last.trial.map(|trial| format!(" (trial {trial})")).unwrap_or_default();
        let given = study.recruiter.parameters.first().and_then(|name| log.recruiter.get(name));
        let glance = Self {
            study: clipped(&study.id),
            is_real: !log.simulated && log.pilot.is_none(),
            is_complete,
            is_screened_out,
            step: (clipped(&last.id) + &trial, log.steps.len()),
            order: distinct(log.assignment.iter().flat_map(|given| &given.order)),
            seconds,
            heard,
            gone_at: heard + u64::from(study.assignment.slot_minutes.min(MAX_SLOT_MINUTES)) * 60,
            doubts: inattentive.chain(hasty).collect(),
            failed,
            recruiter_id: given.filter(|id| Recruiter::is_id(id)).map(|id| clipped(id)),
        };
        let conditions = distinct(study.conditions.iter().map(|condition| &condition.id));
        Some((
            glance,
            Outline { title: clipped(&study.title), planned: study.analysis.participants, conditions },
        ))
    }

    /// Where it stands at the time `now`.
    pub fn stage(&self, now: u64) -> Stage {
        match (self.is_screened_out, self.is_complete) {
            (true, _) => Stage::ScreenedOut,
            (_, true) => Stage::Finished,
            _ if now < self.gone_at => Stage::Active,
            _ => Stage::Gone,
        }
    }
}

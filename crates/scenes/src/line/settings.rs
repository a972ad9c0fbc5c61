//! What a study file may set about a line.

use affectarium_emotion::Unit;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::record::{Action, BeatKind, LineRecord, Outcome};
use super::table::{Expectations, Table};

/// How a line is drawn, played and shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LineSettings {
    /// How many people queue.
    #[schemars(range(min = 2, max = 8))]
    pub people: u32,
    /// A line with fewer attempts to pass is dull, and is drawn again.
    #[schemars(title = "Fewest attempts to pass", range(min = 0, max = 6))]
    pub min_passes: u32,
    /// How long a beat lasts, in milliseconds.
    #[schemars(title = "Milliseconds a beat", range(min = 500, max = 20000))]
    pub beat_ms: u32,
    /// Draw ACORE's faces as a blend of all four emotions, instead of the strongest at full strength.
    pub graded: bool,
    /// With graded faces, the intensity that is drawn at full strength.
    #[schemars(title = "Intensity drawn at full strength", range(min = 0.01, max = 1))]
    pub graded_full_at: Unit,
    /// When random faces are drawn anew.
    pub random_faces: RandomFaces,
    /// What people say.
    pub remarks: Remarks,
    /// Costs and certainties.
    pub table: Table,
    /// Where people's expected changes and certainties come from.
    pub expect: Expect,
    /// Fixed weights for health, reputation and rank, front to back. They replace `people` and the draw.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub weights: Vec<[Unit; 3]>,
    /// Puts the participant in the line at this place, counted from 1, to choose for themselves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 8))]
    pub participant_place: Option<u32>,
    /// The name beneath the participant's place.
    #[schemars(length(min = 1, max = 20))]
    pub participant_name: String,
}

impl LineSettings {
    /// How many stand in the line.
    pub fn length(&self) -> u32 {
        if self.weights.is_empty() { self.people } else { self.weights.len() as u32 }
    }

    pub(super) fn expectations(&self) -> Expectations {
        match self.expect {
            Expect::Table => self.table.expectations(),
            Expect::Simulated => super::estimate::estimate(&self.table, self.length()),
        }
    }

    /// With the table and the weights of a line file.
    #[must_use]
    pub fn with_file(&self, file: &LineFile) -> Self {
        Self { table: file.table.clone(), weights: file.weights.clone(), ..self.clone() }
    }
}

/// Where people's expected changes and certainties come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Expect {
    /// The table's hand-set values.
    #[default]
    Table,
    /// What really happens in simulated lines that follow the table.
    Simulated,
}

/// A line's table and people as a file of their own, as the lab's playground saves it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LineFile {
    /// Where an editor finds this file's schema.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the file format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// Costs and certainties.
    #[serde(default)]
    pub table: Table,
    /// Fixed weights for health, reputation and rank, front to back. Without them, each trial draws its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub weights: Vec<[Unit; 3]>,
}

impl LineFile {
    /// A file of this version.
    pub fn new(table: Table, weights: Vec<[Unit; 3]>) -> Self {
        Self { schema: Some("../schemas/line.schema.json".into()), version: 1, table, weights }
    }
}

impl Default for LineSettings {
    fn default() -> Self {
        Self {
            people: 6,
            min_passes: 2,
            beat_ms: 2500,
            graded: false,
            graded_full_at: Unit::clamped(0.15),
            random_faces: RandomFaces::default(),
            remarks: Remarks::default(),
            table: Table::default(),
            expect: Expect::default(),
            weights: Vec::new(),
            participant_place: None,
            participant_name: "You".into(),
        }
    }
}

/// When random faces are drawn anew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RandomFaces {
    /// For each person at each beat.
    #[default]
    EveryBeat,
    /// Only when ACORE's face for that person would change.
    OnChange,
}

/// One-line remarks; an empty one is not said. The defaults quote Table 2 of Manavalan, Bulitko and Spetch (2015).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Remarks {
    /// Said at the head of the line.
    #[schemars(length(max = 120))]
    pub at_head: String,
    /// Said while being passed.
    #[schemars(length(max = 120))]
    pub being_passed: String,
    /// Said after having been passed.
    #[schemars(length(max = 120))]
    pub just_passed: String,
}

impl Default for Remarks {
    fn default() -> Self {
        Self {
            at_head: "Can I get a copy of Destiny?".into(),
            being_passed: "Stop! Where are you going? You shall not pass!".into(),
            just_passed: "Not fair! I will get back at you!".into(),
        }
    }
}

impl Remarks {
    pub(super) fn speak(&self, record: &mut LineRecord) {
        for beat in &mut record.beats {
            for index in 0..beat.line.len() {
                let passer_behind =
                    beat.line.get(index + 1).is_some_and(|behind| behind.action == Action::Pass);
                let person = &mut beat.line[index];
                let remark = match (beat.beat, person.action, person.outcome) {
                    (_, Action::Buy, _) => &self.at_head,
                    // No words are put in the mouth of a participant who chose not to protest.
                    (_, Action::Wait, _) if Some(person.id) == record.player => continue,
                    // Someone who is deciding whether to pass would take the shout for a protest.
                    (BeatKind::Respond, Action::Wait, _) if record.player.is_some() => continue,
                    (BeatKind::Respond, ..) if passer_behind => &self.being_passed,
                    (_, Action::Wait | Action::Protest, Some(Outcome::Lost)) => &self.just_passed,
                    _ => continue,
                };
                person.remark = Some(remark.clone()).filter(|remark| !remark.is_empty());
            }
        }
    }
}

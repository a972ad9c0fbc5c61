//! What a study file may set about a line.

use affectarium_emotion::Unit;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::record::{Action, Beat, BeatKind, Outcome};
use super::table::Table;

/// How a line is drawn, played and shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LineSettings {
    /// How many people queue.
    #[schemars(range(min = 2, max = 8))]
    pub people: u32,
    /// A line with fewer attempts to pass is dull, and is drawn again.
    #[schemars(range(min = 0, max = 6))]
    pub min_passes: u32,
    /// How long a beat lasts, in milliseconds.
    #[schemars(range(min = 500, max = 20000))]
    pub beat_ms: u32,
    /// Draw ACORE's faces as a blend of all four emotions, instead of the strongest at full strength.
    pub graded: bool,
    /// With graded faces, the intensity that is drawn at full strength.
    #[schemars(range(min = 0.01, max = 1))]
    pub graded_full_at: Unit,
    /// When random faces are drawn anew.
    pub random_faces: RandomFaces,
    /// What people say.
    pub remarks: Remarks,
    /// Costs and certainties.
    pub table: Table,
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
    pub(super) fn speak(&self, beats: &mut [Beat]) {
        for beat in beats {
            for index in 0..beat.line.len() {
                let passer_behind =
                    beat.line.get(index + 1).is_some_and(|behind| behind.action == Action::Pass);
                let person = &mut beat.line[index];
                let remark = match (beat.beat, person.action, person.outcome) {
                    (_, Action::Buy, _) => &self.at_head,
                    (BeatKind::Respond, ..) if passer_behind => &self.being_passed,
                    (_, Action::Wait | Action::Protest, Some(Outcome::Lost)) => &self.just_passed,
                    _ => continue,
                };
                person.remark = Some(remark.clone()).filter(|remark| !remark.is_empty());
            }
        }
    }
}

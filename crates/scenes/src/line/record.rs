//! What happened in a line. These types are part of the log's format.

use affectarium_emotion::acore::{Appraisal, Emotions};
use affectarium_emotion::{Expression, Unit};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Mismatch;

/// A whole line, from the first beat to the last purchase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LineRecord {
    /// How many dull lines were drawn and dropped before this one.
    pub redraws: u32,
    /// The id of the participant, if they stood in the line. They are drawn without a face.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<u32>,
    /// Front to back, as they stood at the start. A person's id is their index here.
    pub people: Vec<Member>,
    /// Every beat, in order.
    pub beats: Vec<Beat>,
}

/// Someone in a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Member {
    /// Their index in the cast file.
    pub cast_index: u32,
    /// Their name on screen.
    pub name: String,
    /// How much they care about health, reputation and rank.
    pub weights: [Unit; 3],
}

/// The line just after one beat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Beat {
    /// Which part of a round this is.
    pub beat: BeatKind,
    /// Front to back. A serve beat still holds the buyer.
    pub line: Vec<Standing>,
}

/// The parts of a round. A round without a passer has only the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BeatKind {
    /// People set out to pass the person ahead.
    Intend,
    /// Those being passed protest or wait.
    Respond,
    /// Each pass succeeds or fails.
    Resolve,
    /// The head buys and leaves.
    Serve,
}

/// What someone is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Standing in line, or letting a passer by.
    Wait,
    /// Trying to pass the person ahead.
    Pass,
    /// Resisting a passer.
    Protest,
    /// Buying, and then leaving.
    Buy,
}

impl Action {
    /// The name that files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wait => "wait",
            Self::Pass => "pass",
            Self::Protest => "protest",
            Self::Buy => "buy",
        }
    }
}

/// How a contest for a place ended for one of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Took or kept the place.
    Won,
    /// Lost the place, or failed to take it.
    Lost,
}

/// One person, just after one beat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Standing {
    /// Their index in `people`.
    pub id: u32,
    /// What they are doing.
    pub action: Action,
    /// In a resolve beat, for both sides of a pass.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// From 0 to 1.
    pub health: f64,
    /// From 0 to 1.
    pub reputation: f64,
    /// What they appraised in this beat, if anything: health, reputation and rank.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub appraisals: Vec<Appraisal>,
    /// What they feel, by ACORE.
    pub emotions: Emotions,
    /// The face that ACORE gives, in every condition.
    pub face: Expression,
    /// The face that the participant saw, at full strength unless there is a `blend`.
    pub shown: Expression,
    /// With graded faces: the strength, from 0 to 1, at which each emotion was drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blend: Option<Emotions>,
    /// What they said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
}

impl LineRecord {
    /// How many passes were attempted.
    pub fn passes(&self) -> u32 {
        self.count(BeatKind::Intend, Action::Pass)
    }

    /// How many passes were protested.
    pub fn protests(&self) -> u32 {
        self.count(BeatKind::Respond, Action::Protest)
    }

    fn count(&self, kind: BeatKind, action: Action) -> u32 {
        let beats = self.beats.iter().filter(|beat| beat.beat == kind);
        beats.flat_map(|beat| &beat.line).filter(|person| person.action == action).count() as u32
    }

    /// Names the first place where `recorded` differs from this replay. Beats count from 1.
    pub fn compare(&self, recorded: &Self) -> Result<(), Mismatch> {
        let [theirs, ours] = [recorded, self].map(|line| (line.redraws, line.player, &line.people));
        if theirs != ours {
            return Err(mismatch("the line before beat 1".into(), &theirs, &ours));
        }
        for index in 0..self.beats.len().max(recorded.beats.len()) {
            let at = format!("beat {}", index + 1);
            match (recorded.beats.get(index), self.beats.get(index)) {
                (theirs, ours) if theirs == ours => {}
                (Some(theirs), Some(ours)) => {
                    return Err(match theirs.line.iter().zip(&ours.line).find(|(a, b)| a != b) {
                        Some((theirs, ours)) => mismatch(at, theirs, ours),
                        None => {
                            mismatch(at, &(theirs.beat, theirs.line.len()), &(ours.beat, ours.line.len()))
                        }
                    });
                }
                (theirs, ours) => {
                    return Err(mismatch(at, &theirs.map(|beat| beat.beat), &ours.map(|beat| beat.beat)));
                }
            }
        }
        Ok(())
    }
}

fn mismatch<T: Serialize>(at: String, recorded: &T, replayed: &T) -> Mismatch {
    let json = |value| serde_json::to_string(value).unwrap_or_default();
    Mismatch { at, detail: format!("the log has {}, the replay gives {}", json(recorded), json(replayed)) }
}

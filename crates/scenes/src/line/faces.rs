//! The conditions: which faces are shown over a line that has already been played.

use affectarium_emotion::Expression;
use affectarium_emotion::acore::Emotions;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::record::{LineRecord, Standing};
use super::settings::{LineSettings, RandomFaces};
use crate::Seed;

/// Where the faces in a line come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Faces {
    /// What each person feels, by ACORE: the paper's condition E.
    Acore,
    /// Always neutral: the paper's condition C.
    Neutral,
    /// Joy, hope, fear or distress at random: the paper's condition R.
    Random,
}

const RANDOM: [Expression; 4] = [Expression::Joy, Expression::Hope, Expression::Fear, Expression::Distress];

impl Faces {
    pub(super) fn show(self, settings: &LineSettings, seed: Seed, record: &mut LineRecord) {
        let mut random = seed.stream("random faces");
        // For each person: ACORE's last face, and what was shown instead.
        let mut last: Vec<Option<(Expression, Expression)>> = vec![None; record.people.len()];
        for person in record.beats.iter_mut().flat_map(|beat| &mut beat.line) {
            match self {
                Self::Acore => person.blend = settings.graded.then(|| blend(person, settings)),
                Self::Neutral => person.shown = Expression::Neutral,
                Self::Random => {
                    let last = &mut last[person.id as usize];
                    person.shown = match (*last, settings.random_faces) {
                        (Some((face, shown)), RandomFaces::OnChange) if face == person.face => shown,
                        _ => RANDOM[random.below(4) as usize],
                    };
                    *last = Some((person.face, person.shown));
                }
            }
        }
    }
}

fn blend(person: &Standing, settings: &LineSettings) -> Emotions {
    let Emotions { joy, hope, distress, fear } = person.emotions;
    // Past full strength the mix keeps its proportions.
    let full = (joy + hope + distress + fear).max(settings.graded_full_at.get()).max(f64::MIN_POSITIVE);
    Emotions { joy: joy / full, hope: hope / full, distress: distress / full, fear: fear / full }
}

//! The purchase line of Manavalan, Bulitko and Spetch (2015): people queue, pass and protest by ACORE.

mod choice;
mod estimate;
mod faces;
mod plot;
mod queue;
mod record;
mod settings;
mod table;
mod trace;

pub use choice::Choice;
pub use faces::Faces;
pub use plot::{LEAD_IN_MS, character_id};
pub use record::{Action, Beat, BeatKind, LineRecord, Member, Outcome, Standing};
pub use settings::{Expect, LineFile, LineSettings, RandomFaces, Remarks};
pub use table::Table;
pub use trace::{LineScript, ScriptError, trace};

use affectarium_emotion::Unit;

use crate::{Random, Seed};
use queue::{Player, Queue};

crate::rules::versions! {
    /// The first release's.
    V1 = 1,
}

/// Names the rules of a new line. Logs hold it.
pub const RULES_VERSION: u32 = Rules::CURRENT.version();

/// The resources, in the order of every weight, change and appraisal.
pub const RESOURCES: [&str; 3] = ["health", "reputation", "rank"];

/// How often a dull line is redrawn before the liveliest so far is used.
const MAX_REDRAWS: u32 = 200;

/// Plays a whole line. `cast` holds the names to draw from. Only the faces shown depend on `faces`.
/// A participant who stands in it always waits.
pub fn play(settings: &LineSettings, cast: &[String], faces: Faces, seed: Seed) -> LineRecord {
    Line { settings, cast, seed }.play(faces, None).0
}

/// Plays a line in which the participant has made `choices`. If they have another to make, the record stops
/// there, and the action that they may take instead of waiting comes with it.
pub fn play_with(
    settings: &LineSettings,
    cast: &[String],
    faces: Faces,
    seed: Seed,
    choices: &[Action],
) -> (LineRecord, Option<Action>) {
    Rules::CURRENT.play(settings, cast, faces, seed, choices)
}

impl Rules {
    /// [`play_with`], under these rules.
    pub fn play(
        self,
        settings: &LineSettings,
        cast: &[String],
        faces: Faces,
        seed: Seed,
        choices: &[Action],
    ) -> (LineRecord, Option<Action>) {
        match self {
            Self::V1 => Line { settings, cast, seed }.play(faces, Some(choices)),
        }
    }
}

struct Line<'a> {
    settings: &'a LineSettings,
    cast: &'a [String],
    seed: Seed,
}

impl Line<'_> {
    fn play(&self, faces: Faces, choices: Option<&[Action]>) -> (LineRecord, Option<Action>) {
        // Judged with the participant waiting, so that their choices can't change who is in the line.
        let mut liveliest = self.draw(0, None).0;
        for redraws in 1..=MAX_REDRAWS {
            if liveliest.passes() >= self.settings.min_passes {
                break;
            }
            let next = self.draw(redraws, None).0;
            if next.passes() > liveliest.passes() {
                liveliest = next;
            }
        }
        let (mut record, open) = match liveliest.player {
            Some(_) => self.draw(liveliest.redraws, choices),
            None => (liveliest, None),
        };
        self.settings.remarks.speak(&mut record);
        faces.show(self.settings, self.seed, &mut record);
        (record, open)
    }

    fn draw(&self, redraws: u32, choices: Option<&[Action]>) -> (LineRecord, Option<Action>) {
        let Self { settings, cast, seed } = self;
        let mut random = seed.stream(&format!("line {redraws}"));
        let mut chosen: Vec<u32> = (0..cast.len() as u32).collect();
        random.shuffle(&mut chosen);
        chosen.truncate(settings.length() as usize);
        let player = settings.participant_place.and_then(|place| place.checked_sub(1));
        let player = player.filter(|&id| (id as usize) < chosen.len());
        let member = |(id, index): (u32, u32)| Member {
            cast_index: index,
            name: if Some(id) == player {
                settings.participant_name.clone()
            } else {
                cast[index as usize].clone()
            },
            weights: settings.weights.get(id as usize).copied().unwrap_or_else(|| draw_weights(&mut random)),
        };
        let people: Vec<Member> = (0..).zip(chosen).map(member).collect();
        let expect = settings.expectations();
        let mut queue = Queue::new(people.iter().map(|member| member.weights), &settings.table, expect);
        queue.player = player.map(|id| Player::new(id, choices));
        let beats = std::iter::from_fn(|| queue.step(&mut || random.uniform())).collect();
        (LineRecord { redraws, player, people, beats }, queue.player.and_then(|player| player.undecided))
    }
}

fn draw_weights(random: &mut Random) -> [Unit; 3] {
    [(); 3].map(|()| Unit::clamped(1.0 - random.uniform()))
}

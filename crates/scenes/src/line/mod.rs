//! The purchase line of Manavalan, Bulitko and Spetch (2015): people queue, pass and protest by ACORE.

mod faces;
mod queue;
mod record;
mod settings;
mod table;
mod trace;

pub use faces::Faces;
pub use record::{Action, Beat, BeatKind, LineRecord, Member, Outcome, Standing};
pub use settings::{LineSettings, RandomFaces, Remarks};
pub use table::Table;
pub use trace::{LineScript, ScriptError, trace};

use affectarium_emotion::Unit;

use crate::Seed;
use queue::Queue;

/// Names the rules that made a record. Logs hold it, and every released version stays runnable.
pub const RULES_VERSION: u32 = 1;

/// The resources, in the order of every weight, change and appraisal.
pub const RESOURCES: [&str; 3] = ["health", "reputation", "rank"];

/// How often a dull line is redrawn before the liveliest so far is used.
const MAX_REDRAWS: u32 = 200;

/// Plays a whole line. `cast` holds the names to draw from. Only the faces shown depend on `faces`.
pub fn play(settings: &LineSettings, cast: &[String], faces: Faces, seed: Seed) -> LineRecord {
    let mut record = draw(settings, cast, seed, 0);
    for redraws in 1..=MAX_REDRAWS {
        if record.passes() >= settings.min_passes {
            break;
        }
        let next = draw(settings, cast, seed, redraws);
        if next.passes() > record.passes() {
            record = next;
        }
    }
    settings.remarks.speak(&mut record.beats);
    faces.show(settings, seed, &mut record);
    record
}

fn draw(settings: &LineSettings, cast: &[String], seed: Seed, redraws: u32) -> LineRecord {
    let mut random = seed.stream(&format!("line {redraws}"));
    let mut chosen: Vec<u32> = (0..cast.len() as u32).collect();
    random.shuffle(&mut chosen);
    let people: Vec<Member> = (chosen.into_iter().take(settings.people as usize))
        .map(|index| Member {
            cast_index: index,
            name: cast[index as usize].clone(),
            weights: [(); 3].map(|()| Unit::clamped(1.0 - random.uniform())),
        })
        .collect();
    let mut queue = Queue::new(people.iter().map(|member| member.weights), &settings.table);
    let beats = std::iter::from_fn(|| queue.step(&mut || random.uniform())).collect();
    LineRecord { redraws, people, beats }
}

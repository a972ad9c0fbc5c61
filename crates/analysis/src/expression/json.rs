//! The repertoire as JSON. Its keys are a released format: add to them, and never change one.

use affectarium_emotion::Face;
use serde_json::{Value, json};

use super::warnings::Replayed;
use super::{Repertoire, Row, Tally};
use crate::json::object;
use crate::participant::slot;

fn row(row: &Row) -> Value {
    let face = |&face: &Face| {
        let example = row.examples[slot(face)].as_ref()?;
        let example = json!({
            "participant": example.run,
            "trial": example.trial,
            "seconds": example.ms as f64 / 1000.0,
            "address": example.address(),
        });
        Some((face, json!({ "n": row.counts[slot(face)], "share": row.share(face), "example": example })))
    };
    json!({ "n": row.n(), "pleasant": row.pleasant().0, "faces": object(Face::ALL.iter().filter_map(face)) })
}

fn tally(tally: &Tally) -> Value {
    json!({
        "scenes": tally.scenes,
        "amount": tally.amount(),
        "strength": tally.strength(),
        "changes_a_minute": tally.rate(),
        "time_on_screen": object(Face::ALL.iter().map(|&face| (face, tally.share(face).into()))),
        "events": object(tally.events.iter().map(|(kind, faces)| (kind, row(faces)))),
    })
}

impl Repertoire {
    pub fn to_json(&self, replayed: &Replayed) -> Value {
        let scenes =
            self.each().map(|(scene, all)| (scene, object(all.into_iter().map(|(id, it)| (id, tally(it))))));
        let warnings = self.warnings(replayed).into_iter().map(
            |it| json!({ "code": it.code, "scene": it.scene, "conditions": it.conditions, "message": it.message }),
        );
        json!({ "scenes": object(scenes), "warnings": warnings.collect::<Value>() })
    }
}

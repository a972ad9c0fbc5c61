//! Emotion in, SVG out.

use std::collections::BTreeMap;

use affectarium_emotion::hero::Mood;
use affectarium_emotion::{Expression, Unit};
use affectarium_face::{Look, Pose, svg};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::plain::{Thrown, read, read_or};

#[derive(Deserialize)]
struct Felt {
    mood: Mood,
    magnitude: Unit,
}

/// A portrait showing an expression, a feeling, or a blend of intensities.
#[wasm_bindgen]
pub fn portrait(emotion: &JsValue, look: &JsValue) -> Thrown<String> {
    let pose = match read("emotion", emotion)? {
        serde_json::Value::Null => Pose::default(),
        serde_json::Value::String(_) => Pose::of(read("emotion", emotion)?, 1.0),
        feeling if feeling.get("mood").is_some() => {
            let Felt { mood, magnitude } = read("emotion", emotion)?;
            Pose::from_mood(mood.get(), magnitude.get())
        }
        _ => Pose::blend(&Vec::from_iter(read::<BTreeMap<Expression, f64>>("emotion", emotion)?)),
    };
    Ok(svg(&read_or("look", look, Look::hero())?, &pose))
}

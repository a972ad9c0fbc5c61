//! Emotion in; a drawing, or what moves a 3D character, out.

use std::collections::BTreeMap;

use affectarium_emotion::hero::Mood;
use affectarium_emotion::{Affect, Expression, Face, Unit};
use affectarium_face::{Look, Mien, Pose, svg};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::arkit;
use crate::plain::{Thrown, read, read_or, write};

#[derive(Deserialize)]
struct Felt {
    mood: Mood,
    magnitude: Unit,
}

/// An [`Affect`] whose keys and ranges are checked as it is read.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Given {
    emotions: BTreeMap<String, Unit>,
    valence: Option<Mood>,
    arousal: Option<Mood>,
    action_units: BTreeMap<String, Unit>,
    #[serde(rename = "toward")]
    _toward: Option<String>,
    #[serde(rename = "why")]
    _why: Option<String>,
}

const AFFECT_KEYS: [&str; 6] = ["emotions", "valence", "arousal", "action_units", "toward", "why"];

impl From<Given> for Affect {
    fn from(given: Given) -> Self {
        let numbers =
            |units: BTreeMap<String, Unit>| units.into_iter().map(|(name, it)| (name, it.get())).collect();
        let mut affect = Self::default();
        (affect.emotions, affect.action_units) = (numbers(given.emotions), numbers(given.action_units));
        (affect.valence, affect.arousal) = (given.valence.map(Mood::get), given.arousal.map(Mood::get));
        affect
    }
}

/// The pose of a face, a feeling, an affect or a blend: still, or so many seconds after it began.
fn pose(emotion: &JsValue, seconds: &JsValue) -> Thrown<Pose> {
    let mien = |affect| {
        Mien::of(&affect, &BTreeMap::new()).map_err(|error| JsError::new(&format!("emotion: {error}")))
    };
    let blend = |parts: &[(Face, f64)]| {
        (Some(Pose::of_faces(parts)), Affect::of(parts.iter().map(|&(face, part)| (face.name(), part))))
    };
    let (still, affect) = match read("emotion", emotion)? {
        Value::Null => blend(&[]),
        Value::String(_) => blend(&[(read("emotion", emotion)?, 1.0)]),
        feeling if feeling.get("mood").is_some() => {
            let Felt { mood, magnitude } = read("emotion", emotion)?;
            let (mood, magnitude) = (mood.get(), magnitude.get());
            (
                Some(Pose::from_mood(mood, magnitude)),
                Mien::affect_of_mood(mood, magnitude, Expression::Neutral),
            )
        }
        affect if AFFECT_KEYS.iter().any(|key| affect.get(key).is_some()) => {
            (None, read::<Given>("emotion", emotion)?.into())
        }
        _ => blend(&Vec::from_iter(read::<BTreeMap<Face, f64>>("emotion", emotion)?)),
    };
    let mien = mien(affect)?;
    let still = still.unwrap_or_else(|| mien.pose());
    Ok(match read_or::<Option<f64>>("seconds", seconds, None)? {
        Some(seconds) => mien.moving(still, seconds * 1000.0),
        None => still,
    })
}

/// A portrait, as SVG.
#[wasm_bindgen]
pub fn portrait(emotion: &JsValue, look: &JsValue) -> Thrown<String> {
    let pose = pose(emotion, &JsValue::UNDEFINED)?;
    Ok(svg(&read_or("look", look, Look::hero())?, &pose))
}

/// The weight of each of ARKit's blend shapes.
#[wasm_bindgen(js_name = blendShapes)]
pub fn blend_shapes(emotion: &JsValue, seconds: &JsValue) -> Thrown<JsValue> {
    write(&arkit::weights(&pose(emotion, seconds)?))
}

/// What blend shapes leave out.
#[wasm_bindgen]
pub fn posture(emotion: &JsValue, seconds: &JsValue) -> Thrown<JsValue> {
    let pose = pose(emotion, seconds)?;
    let [tilt, nod, shoulders, bearing, blush] =
        [pose.head_tilt, pose.head_nod, pose.shoulders, pose.bearing, pose.blush]
            .map(|it| it.clamp(-1.0, 1.0));
    write(&json!({ "tilt": tilt, "nod": nod, "shoulders": shoulders, "bearing": bearing, "blush": blush }))
}

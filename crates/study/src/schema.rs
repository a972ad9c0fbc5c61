use affectarium_emotion::hero::MindFile;
use affectarium_face::Cast;
use affectarium_scenes::dungeon::Recording;
use affectarium_scenes::line::LineFile;
use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value;

use crate::format::{Instrument, Study};
use crate::log::Log;

pub(crate) fn schema_of<T: JsonSchema>() -> Value {
    SchemaSettings::draft2020_12().into_generator().into_root_schema_for::<T>().to_value()
}

/// The JSON Schema of each file format, by its file name under `schemas/`.
pub fn schemas() -> Vec<(&'static str, Value)> {
    vec![
        ("study.schema.json", schema_of::<Study>()),
        ("log.schema.json", schema_of::<Log>()),
        ("instrument.schema.json", schema_of::<Instrument>()),
        ("cast.schema.json", schema_of::<Cast>()),
        ("line.schema.json", schema_of::<LineFile>()),
        ("recording.schema.json", schema_of::<Recording>()),
        ("mind.schema.json", schema_of::<MindFile>()),
    ]
}

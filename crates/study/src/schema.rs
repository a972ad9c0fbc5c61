//! The JSON Schemas of the file formats.

use affectarium_emotion::hero::MindFile;
use affectarium_face::CastFile;
use affectarium_scenes::dungeon::Recording;
use affectarium_scenes::line::LineFile;
use affectarium_scenes::story::StoryFile;
use schemars::{JsonSchema, generate::SchemaSettings};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::format::{Instrument, Locale, Study};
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
        ("cast.schema.json", schema_of::<CastFile>()),
        ("line.schema.json", schema_of::<LineFile>()),
        ("story.schema.json", schema_of::<StoryFile>()),
        ("recording.schema.json", schema_of::<Recording>()),
        ("mind.schema.json", schema_of::<MindFile>()),
        ("locale.schema.json", schema_of::<Locale>()),
    ]
}

/// The schemas of the files that are checked, by their titles, without what only people read.
#[deprecated(note = "the checker walks the schemas themselves: use `schemas`")]
pub fn shapes() -> Value {
    fn strip(schema: &mut Value, is_schema: bool) {
        if let Some(entries) = schema.as_object_mut() {
            let for_people = ["description", "title", "default", "format", "$schema"];
            entries.retain(|key, _| !(is_schema && for_people.contains(&key.as_str())));
            for (key, inner) in entries {
                strip(inner, !(is_schema && ["properties", "$defs"].contains(&key.as_str())));
            }
        }
        schema.as_array_mut().into_iter().flatten().for_each(|inner| strip(inner, true));
    }
    let checked = schemas().into_iter().filter(|(name, _)| *name != "log.schema.json");
    let shape = |(_, mut schema): (&str, Value)| {
        let title = schema["title"].as_str().unwrap_or_default().to_owned();
        strip(&mut schema, true);
        (title, schema)
    };
    checked.map(shape).collect()
}

/// A kind of file that a study is made of. It is checked against its schema as `static/schemas/` holds it, which a
/// test keeps current, so that a participant's page needs none of the code that generates one.
pub(crate) trait FileFormat: Serialize + DeserializeOwned {
    const SCHEMA: &str;

    fn schema() -> Value {
        serde_json::from_str(Self::SCHEMA).expect("a generated schema is JSON")
    }
}

impl FileFormat for Study {
    const SCHEMA: &str = include_str!(concat!(env!("OUT_DIR"), "/study.schema.json"));
}

impl FileFormat for Instrument {
    const SCHEMA: &str = include_str!(concat!(env!("OUT_DIR"), "/instrument.schema.json"));
}

impl FileFormat for CastFile {
    const SCHEMA: &str = include_str!(concat!(env!("OUT_DIR"), "/cast.schema.json"));
}

impl FileFormat for LineFile {
    const SCHEMA: &str = include_str!(concat!(env!("OUT_DIR"), "/line.schema.json"));
}

impl FileFormat for StoryFile {
    const SCHEMA: &str = include_str!(concat!(env!("OUT_DIR"), "/story.schema.json"));
}

impl FileFormat for Recording {
    const SCHEMA: &str = include_str!(concat!(env!("OUT_DIR"), "/recording.schema.json"));
}

impl FileFormat for MindFile {
    const SCHEMA: &str = include_str!(concat!(env!("OUT_DIR"), "/mind.schema.json"));
}

impl FileFormat for Locale {
    const SCHEMA: &str = include_str!(concat!(env!("OUT_DIR"), "/locale.schema.json"));
}

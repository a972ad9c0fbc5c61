use affectarium_emotion::hero::MindFile;
use affectarium_face::Cast;
use affectarium_scenes::dungeon::Recording;
use affectarium_scenes::line::LineFile;
use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value;

use crate::format::{Instrument, Locale, Study};
use crate::lean::{self, EXPLAINS};
use crate::log::Log;

fn schema_of<T: JsonSchema>() -> Value {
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
        ("locale.schema.json", schema_of::<Locale>()),
    ]
}

/// The schemas that the checker walks, by their titles, without what only people read. `src/shapes.json` holds them.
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

/// The schema to check a file against. Generating one takes far more code than a lean build has room for.
pub(crate) fn shape_of<T: JsonSchema>() -> Value {
    if EXPLAINS { schema_of::<T>() } else { stored_shape(&T::schema_name()) }
}

fn stored_shape(title: &str) -> Value {
    let shapes: Value = lean::from_str(include_str!("shapes.json")).unwrap_or_default();
    shapes[title].clone()
}

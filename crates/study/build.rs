//! Writes the schemas as the checker carries them: without what only editors and forms show.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use serde_json::Value;

const SCHEMAS: &str = "../../static/schemas";

/// The checker quotes the description of a setting that is missing, or that must be a whole number.
fn strip(schema: &mut Value, is_required: bool) {
    let (required, is_whole) = (schema["required"].clone(), schema["type"].to_string().contains("integer"));
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|key, _| match key.as_str() {
        "description" => is_required || is_whole,
        other => !["title", "default", "examples", "format", "$schema"].contains(&other),
    });
    for (keyword, inner) in keywords {
        match inner {
            Value::Object(named) if ["properties", "$defs"].contains(&keyword.as_str()) => {
                let requires = |name: &str| required.as_array().is_some_and(|all| all.contains(&name.into()));
                named.iter_mut().for_each(|(name, schema)| strip(schema, requires(name)));
            }
            Value::Array(all) => all.iter_mut().for_each(|schema| strip(schema, false)),
            schema => strip(schema, false),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SCHEMAS}");
    for entry in fs::read_dir(SCHEMAS)? {
        let entry = entry?;
        let mut schema = serde_json::from_slice(&fs::read(entry.path())?)?;
        strip(&mut schema, false);
        fs::write(Path::new(&env::var("OUT_DIR")?).join(entry.file_name()), schema.to_string())?;
    }
    Ok(())
}

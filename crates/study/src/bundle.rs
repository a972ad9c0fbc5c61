//! A study together with everything that it refers to.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::check::json::typed;
use crate::format::Study;

/// A study as it is run: all that is needed to run it again, apart from the images' bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Bundle {
    /// The study file with its defaults filled in, and without the recruiter's codes.
    pub study: Frozen<Study>,
    /// Its casts, instruments, locales, minds, maps, scripts and tracks, by path. The last three are strings.
    pub files: BTreeMap<String, Value>,
    /// The SHA-256 of each image, by path.
    pub images: BTreeMap<String, String>,
}

impl Bundle {
    /// The SHA-256 of all of it, whatever the order of keys or the spelling of numbers.
    pub fn hash(&self) -> String {
        // The three as one list, without copying them into one.
        let mut text = String::from("[");
        canonical(&self.study.json, &mut text);
        text += ",{";
        self.files.iter().for_each(|(path, file)| canonical_entry(path, file, &mut text));
        text += "},{";
        self.images.iter().for_each(|(path, hash)| canonical_entry(path, &hash.as_str().into(), &mut text));
        text += "},]";
        sha256_hex(text.as_bytes())
    }

    /// The map, script or track at `path`.
    pub(crate) fn text(&self, path: &str) -> Result<&str, String> {
        self.files
            .get(path)
            .and_then(Value::as_str)
            .ok_or_else(|| format!("the study's file {path} is missing"))
    }

    /// The JSON file at `path`.
    pub fn file<T: DeserializeOwned>(&self, path: &str) -> Result<T, String> {
        let json = self.files.get(path).ok_or_else(|| format!("the study's file {path} is missing"))?;
        typed(json).map_err(|error| format!("the study's file {path} can't be read: {error}"))
    }
}

fn canonical_entry(key: &str, value: &Value, out: &mut String) {
    let _ = write!(out, "{}:", crate::written::text(&key));
    canonical(value, out);
    out.push(',');
}

fn canonical(value: &Value, out: &mut String) {
    match value {
        Value::Array(items) => {
            out.push('[');
            for item in items {
                canonical(item, out);
                out.push(',');
            }
            out.push(']');
        }
        Value::Object(entries) => {
            out.push('{');
            let mut keys = BTreeSet::new();
            keys.extend(entries.keys().cloned());
            keys.iter().for_each(|key| canonical_entry(key, &entries[key], out));
            out.push('}');
        }
        // Adding zero turns −0 into 0, as a trip through JavaScript does.
        Value::Number(number) => {
            _ = write!(out, "{:x}", (number.as_f64().unwrap_or_default() + 0.0).to_bits())
        }
        other => out.push_str(&crate::written::text(other)),
    }
}

/// The SHA-256 of `bytes`, in lower-case hexadecimal.
pub fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A value that is written back exactly as it was read. Settings added by a later release
/// therefore never change the hash of a study that a log already holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Frozen<T> {
    value: T,
    json: Value,
}

impl<T: Serialize + DeserializeOwned> Frozen<T> {
    /// Keeps what serialising `value` keeps.
    pub(crate) fn new(value: &T) -> Result<Self, String> {
        let json = crate::written::value(value);
        Ok(Self { value: typed(&json).map_err(|error| error.to_string())?, json })
    }
}

impl<T> std::ops::Deref for Frozen<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Serialize for Frozen<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Frozen<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Value::deserialize(deserializer)?;
        Ok(Self { value: typed(&json).map_err(serde::de::Error::custom)?, json })
    }
}

impl<T: JsonSchema> JsonSchema for Frozen<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        T::schema_id()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        T::json_schema(generator)
    }
}

impl Bundle {
    /// For a preview: the same study, in which the step of this id is shown whatever its `when`.
    #[doc(hidden)]
    pub fn showing(&self, id: &str) -> Self {
        let (mut json, study) = (self.study.json.clone(), &self.study);
        for ((path, _), _) in
            study.written_steps().into_iter().zip(study.written_ids()).filter(|it| it.1 == id)
        {
            let pointer = format!("/{}/when", path.replace(['[', '.'], "/").replace(']', ""));
            json.pointer_mut(&pointer).into_iter().for_each(|when| *when = Value::Array(Vec::new()));
        }
        let study = typed(&json).map_or_else(|_| self.study.clone(), |value| Frozen { value, json });
        Self { study, ..self.clone() }
    }
}

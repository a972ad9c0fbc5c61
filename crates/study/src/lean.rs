//! What a participant's page leaves out in order to be light.
//!
//! Under `--cfg terse`, the same checks give the same verdict, but no words: the page then hands over to
//! a build that has them. Without the feature `line` or `dungeon`, a study with such a step is refused in the same way.
//! The switches are constants, so every build type-checks all of the code, and the linker drops what is not reached.

mod reader;

use std::sync::OnceLock;

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

pub(crate) use affectarium_emotion::{EXPLAINS, explain};
use reader::Reader;

/// Lines, and faces to name: the steps that have a cast.
pub(crate) const LINE: bool = cfg!(feature = "line");
pub(crate) const DUNGEON: bool = cfg!(feature = "dungeon");

/// Serde generates a type's code anew for each deserializer, so a lean build reads everything through one.
pub(crate) fn from_value<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    match EXPLAINS {
        true => T::deserialize(json).map_err(|error| error.to_string()),
        false => T::deserialize(Reader(json)).map_err(|_| String::new()),
    }
}

pub(crate) fn from_str<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    match EXPLAINS {
        true => serde_json::from_str(text).map_err(|error| error.to_string()),
        false => from_value(&parse(text).unwrap_or_default()),
    }
}

static PARSER: OnceLock<fn(&str) -> Option<Value>> = OnceLock::new();

/// Gives a terse build its JSON parser. A browser has one, and serde_json's weighs 15 kB. Other builds ignore it.
pub fn parse_with(parser: fn(&str) -> Option<Value>) {
    let _ = PARSER.set(parser);
}

pub(crate) fn parse(text: &str) -> Option<Value> {
    if EXPLAINS { serde_json::from_str(text).ok() } else { PARSER.get()?(text) }
}

pub(crate) fn to_string(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only string keys")
}

/// By way of text, so that one serializer serves.
pub(crate) fn to_value(value: &impl Serialize) -> Value {
    parse(&to_string(value)).unwrap_or_default()
}

/// Reads a field that a build may lack. Inside a tagged enum, it also leads back to the one deserializer.
pub(crate) fn read_if<'de, const BUILT: bool, D: Deserializer<'de>, T: DeserializeOwned>(
    from: D,
) -> Result<T, D::Error> {
    match (BUILT, EXPLAINS) {
        (false, _) => Err(D::Error::custom(LACKING)),
        (true, true) => T::deserialize(from),
        (true, false) => from_value(&Value::deserialize(from)?).map_err(|_| D::Error::custom("")),
    }
}

pub(crate) fn write_if<const BUILT: bool, S: Serializer, T: Serialize>(
    value: &T,
    to: S,
) -> Result<S::Ok, S::Error> {
    if BUILT { value.serialize(to) } else { Err(S::Error::custom(LACKING)) }
}

pub(crate) const LACKING: &str = "this build lacks that kind of step";

//! From a file's bytes to text and to JSON, however an editor saved it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use encoding::DecoderTrap;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

pub(crate) use super::typed::{from_text, part, typed};

/// The largest study, cast, instrument, mind, map or script file.
pub const MAX_BYTES: usize = 5_000_000;
/// How deeply a file's lists and objects may nest.
pub const MAX_DEPTH: usize = 32;

/// The text of a UTF-8 or UTF-16 file, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(Cow::Borrowed(text.strip_prefix('\u{feff}').unwrap_or(text)));
    }
    let decode = |trap| encoding::decode(bytes, trap, encoding::all::UTF_8).0;
    decode(DecoderTrap::Strict).map(Cow::Owned).map_err(|_| {
        let marked = decode(DecoderTrap::Replace).unwrap_or_default();
        let sound = marked.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        format!("line {} is not UTF-8 text", sound.matches('\n').count() + 1)
    })
}

/// Does nothing.
#[deprecated(note = "every build reads JSON with serde_json")]
pub fn parse_with(_parser: fn(&str) -> Option<Value>) {}

/// Why a file is not JSON that can be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}. {fix}")]
pub struct Unreadable {
    /// What is wrong, and where.
    pub message: String,
    /// What would likely mend it.
    pub fix: &'static str,
}

/// The text of a file of at most [`MAX_BYTES`].
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Unreadable> {
    if bytes.len() > MAX_BYTES {
        let fix = "Check that it is the right file, and keep images in files of their own.";
        return Err(Unreadable { message: "the file is larger than the limit of 5 MB".into(), fix });
    }
    decode(bytes).map_err(|message| Unreadable { message, fix: "Save the file with the encoding UTF-8." })
}

/// Parses a file of at most [`MAX_BYTES`] and [`MAX_DEPTH`], in which no object has a key twice.
pub fn parse(bytes: &[u8]) -> Result<Value, Unreadable> {
    let text = text(bytes)?;
    let parsed = Strict(MAX_DEPTH).deserialize(&mut serde_json::Deserializer::from_str(&text));
    parsed.and_then(|()| serde_json::from_str(&text)).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let here = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
        let message = error.to_string();
        let fix = match () {
            () if text.trim().is_empty() => "The file is empty.",
            () if text.trim_start().starts_with('<') => {
                "This is a web page. Check the file's name and folder."
            }
            () if message.contains("twice") => "Keep one of them.",
            () if error.is_data() => "Check that it is the right file.",
            () if error.is_eof() => "A closing bracket or quotation mark is missing.",
            () if message.starts_with("trailing comma") => "Remove the comma after the last entry.",
            () if message.starts_with("control character") => {
                "Keep a text on one line, or use a list of paragraphs."
            }
            () if here.starts_with(['“', '”', '„', '\'']) => {
                "Use straight double quotation marks (\")."
            }
            () if here.starts_with(['T', 'F', 'N']) => {
                "Write true, false and null in lower case, and put text in quotation marks."
            }
            () if here.starts_with(['/', '#']) => "JSON has no comments; remove it.",
            () => "Look for a missing comma, colon, bracket or quotation mark just before that place.",
        };
        Unreadable { message: format!("not valid JSON: {message}"), fix }
    })
}

/// Reads a file that has no schema.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let document = parse(bytes).map_err(|error| error.to_string())?;
    typed(&document).map_err(|error| error.to_string())
}

/// Walks a document without keeping it, with this many levels to spare.
#[derive(Clone, Copy)]
struct Strict(usize);

impl Strict {
    fn deeper<E: Error>(self) -> Result<Self, E> {
        self.0
            .checked_sub(1)
            .map(Self)
            .ok_or_else(|| E::custom(format!("nested deeper than {MAX_DEPTH} levels")))
    }
}

impl<'de> DeserializeSeed<'de> for Strict {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! accept {
    ($($method:ident($($kind:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $kind)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Strict {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let inner = self.deeper()?;
        while items.next_element_seed(inner)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let inner = self.deeper()?;
        let mut seen = BTreeSet::new();
        while let Some(key) = entries.next_key::<String>()? {
            if !seen.insert(key.clone()) {
                return Err(Error::custom(format!("the key {} stands twice", super::problem::quote(&key))));
            }
            entries.next_value_seed(inner)?;
        }
        Ok(())
    }
}

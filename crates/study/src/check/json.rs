//! From a file's bytes to text and to JSON, however an editor saved it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

pub use crate::lean::parse_with;
use crate::lean::{self, EXPLAINS};

/// The largest study, cast, instrument, mind, map or script file.
pub const MAX_BYTES: usize = 5_000_000;
/// How deeply a file's lists and objects may nest.
pub const MAX_DEPTH: usize = 32;

/// The text of a UTF-8 or UTF-16 file, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = body.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        String::from_utf16(&units).map(Cow::Owned).map_err(|_| "the file is damaged UTF-16".to_owned())
    };
    match bytes {
        [0xff, 0xfe, body @ ..] => utf16(body, u16::from_le_bytes),
        [0xfe, 0xff, body @ ..] => utf16(body, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, body @ ..] | body => {
            std::str::from_utf8(body).map(Cow::Borrowed).map_err(|error| {
                let line = body[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count() + 1;
                format!("line {line} is not UTF-8 text")
            })
        }
    }
}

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
    if !EXPLAINS {
        let sound = lean::parse(&text).filter(|document| entries(document, MAX_DEPTH) == Some(colons(&text)));
        return sound.ok_or(Unreadable { message: String::new(), fix: "" });
    }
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

/// The keys in all of a document's objects, unless it nests deeper than `levels`.
fn entries(document: &Value, levels: usize) -> Option<usize> {
    let inner = |sum: usize, item| Some(sum + entries(item, levels.checked_sub(1)?)?);
    match document {
        Value::Array(items) => items.iter().try_fold(levels.checked_sub(1).map(|_| 0)?, inner),
        Value::Object(keys) => keys.values().try_fold(levels.checked_sub(1).map(|_| keys.len())?, inner),
        _ => Some(0),
    }
}

/// The keys that a text has written. There are more than its document holds if one stands twice.
fn colons(text: &str) -> usize {
    let (mut quoted, mut escaped) = (false, false);
    let outside = |&byte: &u8| {
        quoted ^= byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        byte == b':' && !quoted
    };
    text.bytes().filter(outside).count()
}

/// Reads a file that has no schema.
pub fn read<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    lean::from_value(&parse(bytes).map_err(|error| error.to_string())?)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_keys_refuses_what_the_strict_walk_does() {
        let nested = |levels| "[".repeat(levels) + &"]".repeat(levels);
        let texts =
            [r#"{"a:\\":{"b\":":[{"a":":"}]}}"#, r#"{"a":1,"b":{"c":1,"c":2}}"#, &nested(32), &nested(33)];
        for (text, sound) in texts.into_iter().zip([true, false, true, false]) {
            let counted = entries(&text.parse().unwrap(), MAX_DEPTH) == Some(colons(text));
            assert_eq!((counted, parse(text.as_bytes()).is_ok()), (sound, sound), "{text}");
        }
    }
}

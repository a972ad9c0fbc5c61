//! From a document to one of our types, or to the place where it isn't one.
//!
//! `serde_json::from_value` doesn't name the place. It also takes a list for a struct, and the code that serde derives
//! for that would be a twentieth of what a participant downloads.

use std::fmt;

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Error, Expected, Unexpected, Visitor,
};
use serde_json::Value;

/// Why a document is not of a type.
#[derive(Debug)]
pub(crate) struct Misfit(Box<(String, String)>);

impl Misfit {
    /// Such as `steps[2].text`: the value, or one that holds it. It is empty for the whole document.
    pub fn path(&self) -> &str {
        self.0.0.trim_start_matches('.')
    }

    pub fn message(&self) -> &str {
        &self.0.1
    }

    fn within(mut self, part: fmt::Arguments) -> Self {
        self.0.0.insert_str(0, &part.to_string());
        self
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let colon = if self.path().is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", self.path(), self.message())
    }
}

impl std::error::Error for Misfit {}

impl Error for Misfit {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Box::new((String::new(), message.to_string())))
    }
}

pub(crate) fn typed<T: DeserializeOwned>(document: &Value) -> Result<T, Misfit> {
    T::deserialize(Reader(document))
}

/// For a part of one kind of step, question or model. Serde would read it with a second copy of its code, and lose the place.
pub(crate) fn part<'a, D: Deserializer<'a>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    typed(&serde::Deserialize::deserialize(from)?).map_err(D::Error::custom)
}

/// From text that a program wrote.
pub(crate) fn from_text<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let document: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    typed(&document).map_err(|error| error.to_string())
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Value);

impl Reader<'_> {
    fn refusal(self, expected: &dyn Expected) -> Misfit {
        let found = match self.0 {
            Value::Null => Unexpected::Other("null"),
            Value::Bool(value) => Unexpected::Bool(*value),
            Value::Number(_) => Unexpected::Other("number"),
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Misfit::invalid_type(found, expected)
    }
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::Null => visitor
                .visit_unit()
                .map_err(|error: Misfit| Misfit::custom(error.message().replace("unit value", "null"))),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => number.deserialize_any(visitor).map_err(Misfit::custom),
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let Value::Array(items) = self.0 else { return Err(self.refusal(&visitor)) };
        visitor.visit_seq(Items(items.iter().enumerate()))
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::Array(items) if items.len() > length => Err(Misfit::invalid_length(items.len(), &visitor)),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match Entries::of(self.0) {
            Some(entries) => visitor.visit_map(entries),
            None => Err(self.refusal(&visitor)),
        }
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        match Entries::of_variant(self.0) {
            Some(entry) => visitor.visit_enum(MapAccessDeserializer::new(entry)),
            None => Err(self.refusal(&visitor)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>> bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct identifier
    }
}

struct Items<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = Misfit;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>, Misfit> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Reader(item)).map(Some).map_err(|error| error.within(format_args!("[{index}]")))
    }
}

struct Entries<'a> {
    rest: Option<serde_json::map::Iter<'a>>,
    /// The one that is being read.
    key: &'a str,
    value: &'a Value,
}

impl<'a> Entries<'a> {
    fn of(object: &'a Value) -> Option<Self> {
        Some(Self { rest: Some(object.as_object()?.iter()), key: "", value: object })
    }

    /// An object with one entry, or a name that stands for one with nothing in it.
    fn of_variant(variant: &'a Value) -> Option<Self> {
        match variant {
            Value::String(key) => Some(Self { rest: None, key, value: &Value::Null }),
            Value::Object(entries) if entries.len() == 1 => Self::of(variant),
            _ => None,
        }
    }

    fn next_name(&mut self) -> Option<&'a str> {
        if let Some(rest) = &mut self.rest {
            (self.key, self.value) = rest.next().map(|(key, value)| (key.as_str(), value))?;
        }
        Some(self.key)
    }

    fn place(&self, error: Misfit) -> Misfit {
        error.within(format_args!(".{}", self.key))
    }
}

impl<'a> de::MapAccess<'a> for Entries<'a> {
    type Error = Misfit;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Misfit> {
        self.next_name().map(|key| seed.deserialize(BorrowedStrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Misfit> {
        seed.deserialize(Reader(self.value)).map_err(|error| self.place(error))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde_json::json;

    use super::*;

    #[derive(Debug, serde::Deserialize)]
    struct Pair {
        _a: u8,
    }

    #[test]
    fn a_misfit_is_found_wherever_it_stands() {
        let good = json!({ "_a": 1, "more": [[], {}, [1, "two\nlines"]] });
        for (last, path, message) in [
            (json!({ "_a": 300 }), "y[1]._a", "invalid value: integer `300`, expected u8"),
            (json!({ "_a": [1], "z": 1 }), "y[1]._a", "invalid type: sequence, expected u8"),
            (json!({ "z": [1] }), "y[1]", "missing field `_a`"),
            (json!({}), "y[1]", "missing field `_a`"),
            (json!([1]), "y[1]", "invalid type: sequence, expected struct Pair"),
        ] {
            let misfit =
                typed::<BTreeMap<String, Vec<Pair>>>(&json!({ "x": [good], "y": [good, last] })).unwrap_err();
            assert_eq!((misfit.path(), misfit.message()), (path, message));
        }
        assert_eq!(typed::<u8>(&json!(null)).unwrap_err().to_string(), "invalid type: null, expected u8");
    }
}

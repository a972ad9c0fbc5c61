//! A deserializer that only says whether a value fits. Its error is empty and it offers each type one form, so
//! most of what serde derives is never reached.

use std::fmt::Display;

use serde::de::{
    self, DeserializeSeed, Deserializer, Expected, IntoDeserializer, MapAccess, SeqAccess, Unexpected,
    Visitor,
};
use serde_json::Value;

#[derive(Debug, thiserror::Error)]
#[error("the value does not fit")]
pub struct Misfit;

/// The provided methods would format their arguments, and so keep every type's description in the build.
impl de::Error for Misfit {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }

    fn invalid_type(_: Unexpected, _: &dyn Expected) -> Self {
        Self
    }

    fn invalid_value(_: Unexpected, _: &dyn Expected) -> Self {
        Self
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Self
    }

    fn unknown_variant(_: &str, _: &'static [&'static str]) -> Self {
        Self
    }

    fn unknown_field(_: &str, _: &'static [&'static str]) -> Self {
        Self
    }

    fn missing_field(_: &'static str) -> Self {
        Self
    }

    fn duplicate_field(_: &'static str) -> Self {
        Self
    }
}

type Read<T> = Result<T, Misfit>;

#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a Value);

macro_rules! read_as {
    ($($take:ident, $visit:ident: $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.$visit(self.0.$take().ok_or(Misfit)?)
        }
    )*)*};
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Misfit;

    read_as! {
        as_bool, visit_bool: deserialize_bool;
        as_u64, visit_u64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64;
        as_i64, visit_i64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64;
        as_f64, visit_f64: deserialize_f32 deserialize_f64;
        as_str, visit_str: deserialize_char deserialize_str deserialize_string deserialize_identifier;
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(_) => self.deserialize_bool(visitor),
            Value::Number(number) if number.is_u64() => self.deserialize_u64(visitor),
            Value::Number(number) if number.is_i64() => self.deserialize_i64(visitor),
            Value::Number(_) => self.deserialize_f64(visitor),
            Value::String(_) => self.deserialize_str(visitor),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(Items(self.0.as_array().ok_or(Misfit)?.iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        self.0.as_array().filter(|items| items.len() == length).ok_or(Misfit)?;
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(Entries(self.0.as_object().ok_or(Misfit)?.iter(), self.0))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    /// Our formats tag every enum that has data inside the object, so only names come this way.
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        visitor.visit_enum(self.0.as_str().ok_or(Misfit)?.into_deserializer())
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any!(bytes byte_buf unit unit_struct tuple_struct);
}

struct Items<'a>(std::slice::Iter<'a, Value>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Misfit;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<Option<T::Value>> {
        self.0.next().map(|item| seed.deserialize(Reader(item))).transpose()
    }
}

/// What is left of an object, and the value of the key that was read last.
struct Entries<'a>(serde_json::map::Iter<'a>, &'a Value);

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Misfit;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        let Some((key, value)) = self.0.next() else { return Ok(None) };
        self.1 = value;
        seed.deserialize(key.as_str().into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Read<V::Value> {
        seed.deserialize(Reader(self.1))
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;
    use crate::log::{Log, Size};

    #[test]
    fn it_reads_every_sample_log_as_serde_json_does() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/v1/logs");
        let files: Vec<_> = std::fs::read_dir(folder).unwrap().collect();
        assert!(files.len() >= 8);
        for file in files {
            let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
            let (json, log): (Value, Log) = (text.parse().unwrap(), serde_json::from_str(&text).unwrap());
            assert_eq!(Log::deserialize(Reader(&json)).unwrap(), log);
        }
    }

    #[test]
    fn it_refuses_what_does_not_fit() {
        for width in [json!(-1), json!(1.5), json!("1"), json!(1_u64 << 40), json!(null)] {
            assert!(Size::deserialize(Reader(&json!({ "width": width, "height": 1 }))).is_err(), "{width}");
        }
        assert!(Size::deserialize(Reader(&json!({ "width": 1 }))).is_err());
        assert!(<[u8; 2]>::deserialize(Reader(&json!([1, 2, 3]))).is_err());
    }
}

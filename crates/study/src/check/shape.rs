//! Holds a document against its generated schema, and mends it far enough to be read.
//!
//! General validators can't say which alternative of a `oneOf` the author meant, and don't mend. This one
//! knows only the keywords that our own schemas use.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::problem::{Problems, nearest, plain, quote, suggestion};
use super::{Code, JsonType, json};

/// Reads a file, with stand-ins for what `problems` then lists as wrong.
pub(super) fn read<T: DeserializeOwned>(bytes: &[u8], schema: &Value, problems: &mut Problems) -> Option<T> {
    let document = mended(bytes, schema, problems)?;
    let read = json::typed(&document);
    read.map_err(|error| problems.error(Code::Setting, error.path(), error.message(), "Correct this value."))
        .ok()
}

fn mended(bytes: &[u8], root: &Value, problems: &mut Problems) -> Option<Value> {
    let mut document =
        json::parse(bytes).map_err(|it| problems.error(Code::Unreadable, "", it.message, it.fix)).ok()?;
    if let Some((version, newest)) =
        document["version"].as_u64().zip(root["properties"]["version"]["maximum"].as_u64())
        && version > newest
    {
        let message = format!("the file is of version {version}, and this program reads up to {newest}");
        problems.error(Code::Version, "version", message, format!("This is the version of the file format, not of your draft: make it {newest}. If a later release wrote the file, update Affectarium."));
        return None;
    }
    Walk { root, problems }.value(root, &mut document, "").then_some(document)
}

/// Holds a step against the study's schema.
pub(super) fn step(mut step: Value, root: &Value, path: &str, problems: &mut Problems) {
    Walk { root, problems }.value(&root["$defs"]["Step"], &mut step, path);
    if let (Err(error), false) = (json::typed::<crate::format::Step>(&step), problems.has_errors()) {
        problems.error(Code::Setting, path, error, "Correct this value.");
    }
}

struct Walk<'a, 'p> {
    root: &'a Value,
    problems: &'p mut Problems,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn join(path: &str, key: &str) -> String {
    let key: String = key.chars().take(60).filter(|it| !it.is_control()).collect();
    if path.is_empty() { key } else { format!("{path}.{key}") }
}

fn types(schema: &Value) -> Vec<&str> {
    let named = schema["type"].as_str().into_iter();
    named.chain(list(&schema["type"]).iter().filter_map(Value::as_str)).collect()
}

/// The values that a schema allows, if it lists them.
fn choices(schema: &Value) -> Vec<&str> {
    let named = schema["const"].as_str().into_iter();
    named.chain(list(&schema["enum"]).iter().filter_map(Value::as_str)).collect()
}

/// The key and value that mark one variant of a tagged object.
fn tag(schema: &Value) -> Option<(&str, &str)> {
    let mut properties = schema["properties"].as_object()?.iter();
    properties.find_map(|(key, property)| Some((key.as_str(), property["const"].as_str()?)))
}

fn fits(kind: &str, value: &Value) -> bool {
    match kind {
        "integer" => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        "number" => value.is_number(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "array" => value.is_array(),
        "object" => value.is_object(),
        _ => value.is_null(),
    }
}

fn json_type(kind: &str) -> JsonType {
    match kind {
        "integer" => JsonType::Integer,
        "number" => JsonType::Number,
        "string" => JsonType::String,
        "boolean" => JsonType::Boolean,
        "array" => JsonType::Array,
        _ => JsonType::Object,
    }
}

/// A type's name in words, and how to write one.
fn in_words(kind: &str) -> (&'static str, &'static str) {
    match kind {
        "integer" => ("a whole number", "Write digits, without quotation marks."),
        "number" => ("a number", "Write digits with a decimal point, without quotation marks."),
        "string" => ("text", "Put it in double quotation marks."),
        "boolean" => ("true or false", "Write true or false, without quotation marks."),
        "array" => ("a list", "Put the entries in square brackets: [ … ]."),
        _ => ("an object", "Put keys and values in curly brackets: { \"key\": … }."),
    }
}

fn describe(value: &Value) -> String {
    match value {
        Value::String(text) => format!("the text {}", quote(text)),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "an object".into(),
        other => other.to_string(),
    }
}

impl<'a> Walk<'a, '_> {
    fn resolve(&self, schema: &'a Value) -> &'a Value {
        let target = schema["$ref"].as_str().and_then(|it| self.root.pointer(it.strip_prefix('#')?));
        target.map_or(schema, |target| self.resolve(target))
    }

    /// The plain schemas of which a value must fit one.
    fn alternatives(&self, schema: &'a Value) -> Vec<&'a Value> {
        let schema = self.resolve(schema);
        let inner = [list(&schema["anyOf"]), list(&schema["oneOf"])];
        if inner.iter().all(|it| it.is_empty()) || inner[1].iter().any(|variant| tag(variant).is_some()) {
            return vec![schema];
        }
        inner.into_iter().flatten().flat_map(|it| self.alternatives(it)).collect()
    }

    /// Whether `value` can be read, once mended.
    fn value(&mut self, schema: &'a Value, value: &mut Value, path: &str) -> bool {
        let all = self.alternatives(schema);
        let kinds = |it: &'a Value| if it["oneOf"].is_array() { vec!["object"] } else { types(it) };
        let fit = |it: &&'a Value| kinds(it).is_empty() || kinds(it).iter().any(|kind| fits(kind, value));
        let fitting: Vec<&Value> = all.iter().copied().filter(fit).collect();
        let Some(&chosen) = fitting.first() else {
            let mut wanted: Vec<_> =
                all.iter().flat_map(|it| kinds(it)).filter(|kind| *kind != "null").map(in_words).collect();
            wanted.dedup();
            let names = wanted.iter().map(|it| it.0).collect::<Vec<_>>().join(" or ");
            let allowed: Vec<&str> = all.iter().flat_map(|it| choices(it)).collect();
            let fix = match wanted.first() {
                // A fraction where a whole number belongs usually means the wrong unit, which the description names.
                Some(_) if value.is_number() && names.contains("whole") => {
                    format!("Round it. {}", schema["description"].as_str().unwrap_or_default())
                        .trim_end()
                        .into()
                }
                Some((_, how)) if allowed.is_empty() => (*how).to_owned(),
                _ => suggestion("", &allowed),
            };
            let first = all.iter().flat_map(|schema| kinds(schema)).find(|kind| *kind != "null");
            let code = Code::WrongType(if allowed.is_empty() {
                json_type(first.unwrap_or_default())
            } else {
                JsonType::Choice
            });
            self.problems.error(code, path, format!("expected {names}, found {}", describe(value)), fix);
            return false;
        };
        match value {
            Value::Object(entries) => self.object(chosen, entries, path),
            Value::Array(items) => self.array([schema, chosen], items, path),
            Value::String(text) => {
                let allowed: Vec<&str> = fitting.iter().flat_map(|it| choices(it)).collect();
                match allowed.is_empty() {
                    true => self.text([schema, chosen], text, path),
                    false => self.choice(&allowed, text, "value", path),
                }
            }
            Value::Number(_) => self.number([schema, chosen], value, path),
            Value::Null | Value::Bool(_) => true,
        }
    }

    /// Holds `actual` against the limits under two keywords, which may stand beside a `$ref` or behind it.
    fn within(&mut self, schemas: [&Value; 2], keys: [&str; 2], actual: f64, unit: &str, path: &str) -> bool {
        let [least, most] = keys.map(|key| schemas.iter().find_map(|schema| schema[key].as_f64()));
        let range = match (least, most) {
            _ if least.is_none_or(|it| actual >= it) && most.is_none_or(|it| actual <= it) => return true,
            (Some(least), Some(most)) if least == most => format!("{least}"),
            (Some(least), Some(most)) => format!("from {least} to {most}"),
            (Some(least), None) => format!("at least {least}"),
            (None, most) => format!("at most {}", most.unwrap_or_default()),
        };
        let (code, message) = match unit {
            "" => (Code::OutOfRange, format!("{actual} is out of range")),
            _ if actual == 0.0 => (Code::Empty, "it is empty".into()),
            _ => (Code::Length, format!("it has {actual} {unit}")),
        };
        let fix = if unit.is_empty() {
            format!("Make it {range}.")
        } else {
            format!("Its {unit} should number {range}.")
        };
        self.problems.error(code, path, message, fix);
        false
    }

    fn number(&mut self, schemas: [&Value; 2], value: &mut Value, path: &str) -> bool {
        let number = value.as_f64().unwrap_or_default();
        if types(schemas[1]).contains(&"integer") && value.is_f64() {
            *value = Value::from(number as i64);
        }
        self.within(schemas, ["minimum", "maximum"], number, "", path)
    }

    fn text(&mut self, schemas: [&Value; 2], text: &str, path: &str) -> bool {
        self.within(schemas, ["minLength", "maxLength"], text.chars().count() as f64, "characters", path)
    }

    fn choice(&mut self, allowed: &[&str], text: &mut String, what: &str, path: &str) -> bool {
        let Some(meant) = allowed.iter().copied().find(|it| it == text).or_else(|| nearest(text, allowed))
        else {
            self.problems.unknown(Code::UnknownValue, path, what, text, allowed.iter().copied());
            return false;
        };
        if plain(meant) != plain(text) {
            self.problems.unknown(Code::UnknownValue, path, what, text, [meant]);
        }
        meant.clone_into(text);
        true
    }

    fn array(&mut self, schemas: [&'a Value; 2], items: &mut [Value], path: &str) -> bool {
        if !self.within(schemas, ["minItems", "maxItems"], items.len() as f64, "entries", path) {
            return false;
        }
        for (index, item) in items.iter_mut().enumerate() {
            let schema = list(&schemas[1]["prefixItems"]).get(index).unwrap_or(&schemas[1]["items"]);
            let path = format!("{path}[{index}]");
            if self.problems.is_full() && self.problems.has_errors() {
                return false;
            } else if !self.value(schema, item, &path) {
                self.problems.mark_patched(&path);
                *item = self.stand_in(schema);
            }
        }
        true
    }

    /// The variant of a tagged object that `entries` names.
    fn variant(
        &mut self,
        variants: &'a [Value],
        entries: &mut Map<String, Value>,
        path: &str,
    ) -> Option<&'a Value> {
        let (key, _) = variants.iter().find_map(tag)?;
        let names: Vec<&str> = variants.iter().filter_map(tag).map(|(_, name)| name).collect();
        if !entries.contains_key(key)
            && let Some(spelt) = entries.keys().find(|it| plain(it) == key).cloned()
            && let Some(value) = entries.shift_remove(&spelt)
        {
            entries.insert(key.into(), value);
        }
        let Some(Value::String(name)) = entries.get_mut(key) else {
            self.problems.error(
                Code::Missing,
                &join(path, key),
                "it is missing, or not text",
                suggestion("", &names),
            );
            return None;
        };
        self.choice(&names, name, key, &join(path, key));
        variants.iter().find(|variant| tag(variant) == Some((key, name)))
    }

    fn object(&mut self, schema: &'a Value, entries: &mut Map<String, Value>, path: &str) -> bool {
        let mut parts = vec![schema];
        if let Some(variants) = schema["oneOf"].as_array() {
            let Some(variant) = self.variant(variants, entries, path) else { return false };
            parts.extend([variant, self.resolve(variant)]);
        }
        let properties: Vec<(&str, &Value)> =
            (parts.iter().filter_map(|part| part["properties"].as_object()))
                .flat_map(|properties| properties.iter().map(|(key, schema)| (key.as_str(), schema)))
                .collect();
        let property =
            |key: &str| properties.iter().find(|(name, _)| *name == key).map(|(_, schema)| *schema);
        let known: Vec<&str> = properties.iter().map(|(key, _)| *key).collect();
        let others = Some(&schema["additionalProperties"]).filter(|it| it.is_object() || **it == true);
        let given = std::mem::take(entries);
        let mut unused: Vec<&str> = known.iter().copied().filter(|key| !given.contains_key(*key)).collect();
        for (mut key, mut value) in given {
            if self.problems.is_full() && self.problems.has_errors() {
                return false;
            }
            if property(&key).is_none() && others.is_none() {
                let meant = nearest(&key, &unused);
                if meant.is_none_or(|meant| plain(meant) != plain(&key)) {
                    self.problems.unknown(
                        Code::UnknownKey,
                        &join(path, &key),
                        "key",
                        &key,
                        meant.map_or(known.clone(), |it| vec![it]),
                    );
                }
                let Some(meant) = meant else { continue };
                unused.retain(|it| *it != meant);
                key = meant.into();
            }
            let Some(schema) = property(&key).or(others) else { continue };
            if self.value(schema, &mut value, &join(path, &key)) {
                entries.insert(key, value);
            } else {
                self.problems.mark_patched(&join(path, &key));
            }
        }
        for key in parts.iter().flat_map(|part| list(&part["required"])).filter_map(Value::as_str) {
            if let Some(schema) = property(key).filter(|_| !entries.contains_key(key)) {
                let about = || schema["description"].as_str().unwrap_or_default().replace('\n', " ");
                self.problems.error(
                    Code::Missing,
                    &join(path, key),
                    "it is missing",
                    format!("Add \"{key}\". {}", about()).trim_end(),
                );
                self.problems.mark_patched(&join(path, key));
                entries.insert(key.into(), self.stand_in(schema));
            }
        }
        true
    }

    /// The simplest value that fits.
    fn stand_in(&self, schema: &'a Value) -> Value {
        let Some(&schema) = self.alternatives(schema).first() else {
            return Value::Null;
        };
        if let Some(choice) = choices(schema).first() {
            return Value::from(*choice);
        }
        // The plainest variant that isn't the first: for steps, a text and not a second consent.
        let variant = list(&schema["oneOf"]).iter().skip(1).min_by_key(|it| list(&it["required"]).len());
        match types(schema).first().copied().unwrap_or("object") {
            "integer" | "number" => schema.get("minimum").cloned().unwrap_or(Value::from(0)),
            "string" => Value::from(""),
            "boolean" => Value::from(false),
            "array" if schema["minItems"] == schema["maxItems"] => {
                let length = schema["minItems"].as_u64().unwrap_or_default();
                (0..length).map(|_| self.stand_in(&schema["items"])).collect()
            }
            "array" => Value::Array(Vec::new()),
            _ => (std::iter::once(schema).chain(variant))
                .flat_map(|part| {
                    list(&part["required"]).iter().filter_map(Value::as_str).map(move |key| (part, key))
                })
                .map(|(part, key)| (key, self.stand_in(&part["properties"][key])))
                .collect(),
        }
    }
}

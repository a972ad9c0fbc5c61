//! What the study's schema says of a place.

use std::sync::LazyLock;

use serde_json::Value;

use super::{Draft, Part, Place};

/// The study's schema, with a story's among its definitions.
static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let all = affectarium_study::schemas();
    let [mut study, story] = ["study.schema.json", "story.schema.json"]
        .map(|wanted| all.iter().find(|it| it.0 == wanted).map(|it| it.1.clone()).unwrap_or_default());
    for (name, definition) in story["$defs"].as_object().into_iter().flatten() {
        study["$defs"][name] = definition.clone();
    }
    study["$defs"]["StoryFile"] = story;
    study
});

/// One setting of the study file, as its schema describes it.
#[derive(Clone, Copy, Debug)]
pub struct Setting(&'static Value);

/// A schema, with all that it refers to and each of its alternatives.
fn spread(schema: &'static Value) -> Vec<&'static Value> {
    let target = schema["$ref"].as_str().and_then(|it| SCHEMA.pointer(it.strip_prefix('#')?));
    let alternatives = ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    [schema].into_iter().chain(target.into_iter().chain(alternatives).flat_map(spread)).collect()
}

/// One kind of step, question or delivery, or one of a setting's named values.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Variant {
    /// What a file calls it.
    pub name: &'static str,
    /// What a person does.
    pub title: &'static str,
    schema: &'static Value,
}

impl Variant {
    fn of(schema: &'static Value) -> Option<Self> {
        let name = schema["properties"]["kind"]["const"].as_str().or(schema["const"].as_str())?;
        Some(Self { name, title: Setting(schema).title().unwrap_or(name), schema })
    }

    /// The least that a new one needs; null if the schema doesn't say.
    pub fn example(self) -> &'static Value {
        &self.schema["examples"][0]
    }

    /// The keys of the settings that this kind has, beside those that all kinds share.
    pub fn keys(self) -> Vec<&'static str> {
        Setting(self.schema).keys().into_iter().filter(|&key| key != "kind").collect()
    }
}

impl Setting {
    /// Its name for people, if it has one.
    pub fn title(self) -> Option<&'static str> {
        self.0["title"].as_str()
    }

    /// The kinds or values that it may be.
    pub fn variants(self) -> Vec<Variant> {
        spread(self.0).into_iter().filter_map(Variant::of).collect()
    }

    /// The keys of the settings that it has whatever its kind.
    pub fn shared_keys(self) -> Vec<&'static str> {
        // A kind may keep its settings in a definition that it refers to.
        let of_kinds = Vec::from_iter(self.variants().into_iter().flat_map(|variant| spread(variant.schema)));
        let shared =
            spread(self.0).into_iter().filter(|schema| !of_kinds.iter().any(|it| std::ptr::eq(*it, *schema)));
        let objects = shared.filter_map(|schema| schema["properties"].as_object());
        objects.flat_map(|properties| properties.keys().map(String::as_str)).collect()
    }

    /// Its description.
    pub fn about(self) -> &'static str {
        self.0["description"].as_str().unwrap_or_default()
    }

    /// What it is taken for when it is left out.
    pub fn fallback(self) -> &'static Value {
        &self.0["default"]
    }

    /// The least that it may be; null if it has no such limit.
    pub fn least(self) -> &'static Value {
        &self.0["minimum"]
    }

    /// Whether it takes this type of JSON Schema's, such as "integer" or "null".
    pub fn takes(self, kind: &str) -> bool {
        let named = |it: &Value| it == kind || it.as_array().is_some_and(|all| all.contains(&kind.into()));
        spread(self.0).iter().any(|schema| named(&schema["type"]))
    }

    /// The values that it allows, if it lists them, each with its description.
    pub fn choices(self) -> Vec<(&'static str, &'static str)> {
        spread(self.0).into_iter().filter_map(|it| Some((it["const"].as_str()?, Self(it).about()))).collect()
    }

    /// The keys of the settings in it.
    pub fn keys(self) -> Vec<&'static str> {
        let objects = spread(self.0).into_iter().filter_map(|it| it["properties"].as_object());
        objects.flat_map(|properties| properties.keys().map(String::as_str)).collect()
    }

    /// The keys that only this kind of it has.
    pub(super) fn keys_of_kind(self, kind: &str) -> Vec<&'static str> {
        let is_it =
            |it: &&Value| super::same_name(it["properties"]["kind"]["const"].as_str().unwrap_or("?"), kind);
        spread(self.0).into_iter().find(is_it).map_or(Vec::new(), |it| Self(it).keys())
    }
}

impl Draft {
    /// What belongs at a place of the study file or of a story. Of any other place it knows nothing.
    pub fn setting(&self, place: &Place) -> Setting {
        if let [.., Part::Key(set), Part::Entry(key)] = &place.parts[..]
            && let Some(own) = self.set_by(key).filter(|_| set == "set")
        {
            return self.setting(&own);
        }
        let mut here = Place::file(&place.file);
        let mut schema: &Value = match (place.file.is_empty(), self.get(&here.at("beats")).is_array()) {
            (true, _) => &SCHEMA,
            (false, true) => &SCHEMA["$defs"]["StoryFile"],
            (false, false) => &Value::Null,
        };
        for part in &place.parts {
            let mut all = spread(schema);
            // Two kinds may have a key of the same name and different defaults.
            all.sort_by_key(|it| {
                it["properties"]["kind"]["const"].as_str().map(|kind| !self.is_kind(&here, kind))
            });
            let inner = all.into_iter().find_map(|it| match part {
                Part::Index(_) => it.get("items"),
                Part::Key(key) | Part::Entry(key) => it["properties"].get(key),
            });
            schema = inner.unwrap_or(&Value::Null);
            here.parts.push(part.clone());
        }
        Setting(schema)
    }
}

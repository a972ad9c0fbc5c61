//! Edits that know what a study is: its steps, ids, kinds and photographs.

use affectarium_study::check::{MAX_IMAGE_BYTES, image_type};
use affectarium_study::format::{DesignKind, TestKind};
use affectarium_study::sha256_hex;
use serde_json::Value;

use super::{Draft, Place, same_name};

impl Draft {
    /// Every step, those inside a repeat too.
    pub fn steps(&self) -> Vec<Place> {
        let with_inner = |step: Place| [vec![step.clone()], self.entries(&step.at("steps"))].concat();
        self.entries(&Place::study("steps")).into_iter().flat_map(with_inner).collect()
    }

    /// A step's questions, its instrument's first.
    pub fn questions(&self, step: &Place) -> Vec<Place> {
        let instrument = Some(self.text(&step.at("instrument"))).filter(|file| !file.is_empty());
        let holders = instrument.map(Place::file).into_iter().chain([step.clone()]);
        holders.flat_map(|holder| self.entries(&holder.at("questions"))).collect()
    }

    /// Copies an entry to just after itself, with ids of its own. Returns the copy's place.
    pub fn duplicate(&mut self, entry: &Place) -> Place {
        let after = entry.position().unwrap_or_default() + 1;
        let copy = self.insert(&entry.parent(), after, self.get(entry).clone());
        for named in [vec![copy.clone()], self.entries(&copy.at("questions"))].concat() {
            if let Some(id) = self.get(&named.at("id")).as_str() {
                self.set(&named.at("id"), self.fresh_id(id).into());
            }
        }
        copy
    }

    /// Makes a question or a delivery another kind, given as the least that such a one needs. What both kinds
    /// have is kept, and what only the old one had is removed.
    pub fn change_kind(&mut self, place: &Place, blank: &Value) {
        let setting = self.setting(place);
        let kept = setting.keys_of_kind(blank["kind"].as_str().unwrap_or_default());
        for key in setting.keys_of_kind(self.text(&place.at("kind"))) {
            // One service's address is no use to another.
            if !kept.contains(&key) || key == "url" {
                self.remove(&place.at(key));
            }
        }
        for (key, value) in blank.as_object().into_iter().flatten() {
            if key == "kind" || self.get(&place.at(key)).is_null() {
                self.set(&place.at(key), value.clone());
            }
        }
    }

    /// Makes the design "within" or "between" subjects, and each planned test its counterpart for that design.
    pub fn set_design(&mut self, kind: &str) {
        self.set(&Place::study("design.kind"), kind.into());
        let design = if kind == "between" { DesignKind::Between } else { DesignKind::Within };
        for planned in self.entries(&Place::study("analysis.primary")) {
            let place = planned.at("test");
            if let Some(test) = TestKind::ALL.iter().find(|test| same_name(test.name(), self.text(&place))) {
                self.set(&place, test.for_design(design).name().into());
            }
        }
    }

    /// A step's text as one string, whether it is written as one or as a list of paragraphs.
    pub fn prose(&self, place: &Place) -> String {
        let paragraphs: Vec<&str> = self.entries(place).iter().map(|it| self.text(it)).collect();
        self.get(place).as_str().map_or_else(|| paragraphs.join("\n\n"), String::from)
    }

    /// Writes a step's text in the form that it already has.
    pub fn set_prose(&mut self, place: &Place, text: &str) {
        let listed = self.get(place).is_array();
        self.set(place, if listed { text.split("\n\n").collect() } else { text.into() });
    }

    /// Gives a person of a cast a photograph. Its file is named after its content, which is safe on any host and
    /// tells a participant nothing.
    pub fn set_photo(&mut self, place: &Place, bytes: Vec<u8>) -> Result<(), String> {
        let path = format!("photos/{}.{}", &sha256_hex(&bytes)[..16], image_ending(&bytes)?);
        let old = self.text(place).to_owned();
        self.put(&path, bytes);
        self.set(place, path.into());
        self.discard_unused(&old);
        Ok(())
    }

    /// Removes one of its own files, unless another names it.
    pub fn discard_unused(&mut self, path: &str) {
        let mut documents = self.own.values().filter_map(|file| file.json.as_ref());
        if !path.is_empty() && !documents.any(|json| json.to_string().contains(path)) {
            self.discard(path);
        }
    }
}

fn image_ending(bytes: &[u8]) -> Result<&'static str, String> {
    if bytes.len() > MAX_IMAGE_BYTES {
        return Err("it is larger than the limit of 5 MB. Scale it down: 600 pixels across is plenty".into());
    }
    match image_type(bytes) {
        Some("image/jpeg") => Ok("jpg"),
        Some(kind) => Ok(kind.trim_start_matches("image/").trim_end_matches("+xml")),
        None => {
            Err("it is not an image that browsers can show. Use JPEG, PNG, WebP, GIF, AVIF or SVG".into())
        }
    }
}

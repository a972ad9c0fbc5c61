//! A study being edited. It is the file's own JSON, changed place by place and never read into the typed study,
//! so whatever an edit doesn't touch stays as it was written.

mod clips;
mod edits;
mod names;
mod open;
mod place;
mod schema;

use std::collections::BTreeMap;
use std::rc::Rc;

use affectarium_study::check::json;
use affectarium_study::format::is_id;
use serde_json::{Map, Value};

pub use open::{MAX_ENTRIES, MAX_TOTAL_BYTES, is_for_clips, is_left_out, model_folder, unzip};
use place::Part;
pub use place::{Place, same_name};
pub use schema::{Setting, Variant};

/// The path under which a draft keeps the study file itself.
pub const STUDY: &str = "";

/// One file of a draft.
#[derive(Debug, PartialEq)]
pub struct File {
    bytes: Vec<u8>,
    json: Option<Value>,
}

impl File {
    fn new(bytes: Vec<u8>) -> Rc<Self> {
        Rc::new(Self { json: json::parse(&bytes).ok().filter(Value::is_object), bytes })
    }

    /// Its content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// A study and its files. A copy is cheap, and shares the files that neither changes.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// The study file's name without ".json", if that isn't the study's id.
    pub file_name: Option<String>,
    own: BTreeMap<String, Rc<File>>,
    /// The site's files. One becomes the draft's own when it is edited.
    lent: BTreeMap<String, Rc<File>>,
}

impl Draft {
    /// From a study file, whatever is wrong with it.
    pub fn new(study: Vec<u8>) -> Self {
        let mut draft = Self::default();
        draft.put(STUDY, study);
        draft
    }

    /// The study's name under `studies/`, and in links.
    pub fn name(&self) -> String {
        let names = [self.file_name.as_deref().unwrap_or_default(), self.text(&Place::study("id"))];
        names.into_iter().find(|name| is_id(name)).unwrap_or("study").into()
    }

    /// The study, and the files that were added or edited, by path.
    pub fn own(&self) -> &BTreeMap<String, Rc<File>> {
        &self.own
    }

    /// Whether the two have the very same files of their own.
    pub fn is_same(&self, other: &Self) -> bool {
        self.own == other.own
    }

    /// Goes back to an earlier copy.
    pub fn restore(&mut self, earlier: &Self) {
        self.own.clone_from(&earlier.own);
    }

    /// Adds or replaces a file.
    pub fn put(&mut self, path: &str, bytes: Vec<u8>) {
        self.own.insert(path.into(), File::new(bytes));
    }

    /// Removes one of its own files.
    pub fn discard(&mut self, path: &str) {
        self.own.remove(path);
    }

    /// Makes one of the site's files known.
    pub fn lend(&mut self, path: &str, bytes: Vec<u8>) {
        self.lent.insert(path.into(), File::new(bytes));
    }

    /// The draft's own file of this path, or else the site's.
    pub fn file(&self, path: &str) -> Option<&Rc<File>> {
        self.own.get(path).or_else(|| self.lent.get(path))
    }

    /// The study file as it would be saved.
    pub fn study(&self) -> &[u8] {
        self.file(STUDY).map_or(&[], |file| file.bytes())
    }

    /// The value at a place; null if there is none.
    pub fn get(&self, place: &Place) -> &Value {
        let root = self.file(&place.file).and_then(|file| file.json.as_ref());
        root.and_then(|root| place.parts.iter().try_fold(root, |value, part| part.of(value)))
            .unwrap_or(&Value::Null)
    }

    /// The text at a place; empty if there is none.
    pub fn text(&self, place: &Place) -> &str {
        self.get(place).as_str().unwrap_or_default()
    }

    /// The places of a list's entries.
    pub fn entries(&self, list: &Place) -> Vec<Place> {
        (0..self.get(list).as_array().map_or(0, Vec::len)).map(|index| list.index(index)).collect()
    }

    /// Whether the step, question or delivery at a place is of this kind.
    pub fn is_kind(&self, place: &Place, kind: &str) -> bool {
        same_name(self.text(&place.at("kind")), kind)
    }

    /// Changes a value, making whatever should hold it. A file that is missing or isn't JSON is left alone.
    fn update(&mut self, place: &Place, change: impl FnOnce(&mut Value)) {
        let Some(before) = self.file(&place.file).and_then(|file| file.json.as_ref()) else { return };
        let mut root = before.clone();
        let Some(value) = place.parts.iter().try_fold(&mut root, reach) else { return };
        change(value);
        if root != *before {
            let file = File { bytes: format!("{root:#}\n").into(), json: Some(root) };
            self.own.insert(place.file.clone(), file.into());
        }
    }

    /// Writes a value. Null removes it.
    pub fn set(&mut self, place: &Place, value: Value) {
        if value.is_null() { self.remove(place) } else { self.update(place, |old| *old = value) }
    }

    /// Removes a setting, or an entry of a list.
    pub fn remove(&mut self, place: &Place) {
        let parent = place.parent();
        let Some(last) = place.parts.last().filter(|last| last.of(self.get(&parent)).is_some()) else {
            return;
        };
        self.update(&parent, |holder| match (holder, last) {
            (Value::Array(items), Part::Index(index)) => drop(items.remove(*index)),
            (Value::Object(entries), _) => drop(last.spelling(entries).map(|key| entries.shift_remove(&key))),
            _ => {}
        });
    }

    /// Puts a value into a list, at its end if `index` is past that. Returns its place.
    pub fn insert(&mut self, list: &Place, index: usize, value: Value) -> Place {
        let mut items = self.get(list).as_array().cloned().unwrap_or_default();
        let index = index.min(items.len());
        items.insert(index, value);
        self.set(list, items.into());
        list.index(index)
    }

    /// Moves an entry to `index` of its own list. Returns its new place.
    pub fn shift(&mut self, entry: &Place, index: usize) -> Place {
        let value = self.get(entry).clone();
        self.remove(entry);
        self.insert(&entry.parent(), index, value)
    }
}

fn reach<'a>(value: &'a mut Value, part: &Part) -> Option<&'a mut Value> {
    if let Part::Index(index) = part {
        return value.get_mut(index);
    }
    if !value.is_object() {
        *value = Map::new().into();
    }
    let entries = value.as_object_mut()?;
    Some(entries.entry(part.spelling(entries)?).or_insert(Value::Null))
}

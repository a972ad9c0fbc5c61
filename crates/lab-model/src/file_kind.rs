//! Telling the files that describe a study from those that hold its data.

use affectarium_pack::draft::{Draft, Place};
use affectarium_study::check::json;

/// A file that holds no data, and that some tab can open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A study file, sound or not.
    Study,
    /// A line's table and weights.
    Line,
    /// A hero's mind.
    Mind,
}

impl FileKind {
    /// Nothing for a log, be it cut short, for a table, or for anything else.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let text = json::decode(bytes).ok()?;
        if !text.trim_start().starts_with('{') || text.contains(affectarium_study::log::FORMAT) {
            return None;
        }
        let file = Draft::new(bytes.into());
        let has = |key| !file.get(&Place::study(key)).is_null();
        if Draft::is_among(&[("study.json".into(), bytes.into())]) {
            Some(Self::Study)
        } else if has("table") || has("weights") {
            Some(Self::Line)
        } else {
            has("model").then_some(Self::Mind)
        }
    }
}

//! The files that a draft's clip steps expect, whose paths it has only as patterns.

use super::{Draft, Place};

/// Two patterns, for 24 conditions and 100 stimuli in 20 languages, come to fewer.
const MOST_PATHS: usize = 100_000;

impl Draft {
    /// The value of `key` in each entry of a list, or else `or`.
    fn words(&self, list: &Place, key: &str, or: &str) -> Vec<String> {
        let word = |entry: &Place| match self.get(&entry.at(key)) {
            serde_json::Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let words: Vec<String> = self.entries(list).iter().map(word).collect();
        if words.is_empty() { vec![or.into()] } else { words }
    }

    /// Each path that a clip step's `file` or `captions` stands for.
    #[doc(hidden)]
    pub fn filled(&self, step: &Place, key: &str) -> Vec<String> {
        let pattern = self.text(&step.at(key));
        let (only, mut conditions) = (self.words(&step.at("only"), "", ""), self.condition_ids());
        let has = |id: &String, name: &String| format!("_{id}_").contains(&format!("_{name}_"));
        let is_named = |id: &String, name: &String| id == name || !self.factors().is_empty() && has(id, name);
        conditions.retain(|id| only.iter().any(|name| name.is_empty() || is_named(id, name)));
        let mut paths = vec![pattern.to_owned()];
        for (word, values) in [
            ("{condition}", conditions),
            ("{stimulus}", self.words(&step.at("stimuli"), "", "")),
            ("{language}", self.words(&Place::study("languages"), "code", "en")),
        ] {
            if pattern.contains(word) {
                let filled =
                    paths.iter().flat_map(|path| values.iter().map(|value| path.replace(word, value)));
                paths = filled.take(MOST_PATHS).collect();
            }
        }
        paths.retain(|path| !path.is_empty() && !path.contains(".."));
        paths
    }

    /// Those of every such step.
    pub(super) fn clip_paths(&self) -> Vec<String> {
        let steps = self.steps().into_iter().filter(|step| self.is_kind(step, "media"));
        steps.flat_map(|step| ["file", "captions"].map(|key| self.filled(&step, key))).flatten().collect()
    }

    /// Moves its own clips from the paths that they had `before` a condition was renamed.
    pub(super) fn follow_clips(&mut self, before: &[String]) {
        for (old, new) in before.iter().zip(self.clip_paths()) {
            if !self.own.contains_key(&new)
                && let Some(file) = self.own.remove(old)
            {
                self.own.insert(new, file);
            }
        }
    }
}

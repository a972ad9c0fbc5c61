//! The ids in a draft, and the places that refer to them.

use affectarium_study::format::is_id;
use serde_json::Value;

use super::{Draft, Place};

/// More conditions than a study may have.
const MOST_CELLS: usize = 25;

/// An id as it was, and as it is to be.
type Change = (String, String);

impl Draft {
    /// Every question, in the order that they are written.
    #[doc(hidden)]
    pub fn all_questions(&self) -> Vec<Place> {
        self.steps().iter().flat_map(|step| self.questions(step)).collect()
    }

    /// Every factor.
    #[doc(hidden)]
    pub fn factors(&self) -> Vec<Place> {
        self.entries(&Place::study("factors"))
    }

    /// Every condition, or every level of each factor.
    #[doc(hidden)]
    pub fn conditions(&self) -> Vec<Place> {
        let levels = self.factors().into_iter().map(|factor| factor.at("levels"));
        levels.chain([Place::study("conditions")]).flat_map(|list| self.entries(&list)).collect()
    }

    /// The id of each condition, be it written or made by the factors.
    #[doc(hidden)]
    pub fn condition_ids(&self) -> Vec<String> {
        let ids = |list: Place| {
            Vec::from_iter(self.entries(&list).iter().map(|it| self.text(&it.at("id")).to_owned()))
        };
        let crossed = |cells: Vec<String>, levels: Vec<String>| {
            let all = cells.iter().flat_map(|cell| levels.iter().map(move |level| format!("{cell}_{level}")));
            all.take(MOST_CELLS).collect()
        };
        let factors = self.factors().into_iter().map(|factor| ids(factor.at("levels")));
        factors.reduce(crossed).unwrap_or_else(|| ids(Place::study("conditions")))
    }

    /// The study's scales, and its instruments'.
    #[doc(hidden)]
    pub fn scales(&self) -> Vec<Place> {
        let instruments = self.steps().into_iter().map(|step| self.text(&step.at("instrument")).to_owned());
        let holders = instruments.filter(|file| !file.is_empty()).map(|file| Place::file(&file));
        holders.chain([Place::study("analysis")]).flat_map(|it| self.entries(&it.at("scales"))).collect()
    }

    /// What a step is called in the data: its own id, or else one made of its kind.
    #[doc(hidden)]
    pub fn step_id(&self, step: &Place) -> String {
        let kind = self.text(&step.at("kind")).to_lowercase();
        let earlier =
            self.steps().into_iter().take_while(|it| it != step).filter(|it| self.is_kind(it, &kind));
        match (self.text(&step.at("id")), earlier.count()) {
            ("", 0) => kind,
            ("", earlier) => format!("{kind}-{}", earlier + 1),
            (id, _) => id.into(),
        }
    }

    /// The place of the step's own setting that a key of a condition's `set` stands for.
    #[doc(hidden)]
    pub fn set_by(&self, key: &str) -> Option<Place> {
        let (id, path) = key.split_once('.')?;
        Some(self.steps().into_iter().find(|step| self.step_id(step) == id)?.at(path))
    }

    /// An id like `stem` that nothing in the study has.
    pub fn fresh_id(&self, stem: &str) -> String {
        let named =
            [self.steps(), self.all_questions(), self.conditions(), self.factors(), self.scales()].concat();
        let taken: Vec<&str> = named.iter().map(|it| self.text(&it.at("id"))).collect();
        let numbered = stem.rsplit_once('_').filter(|(_, end)| end.parse::<u32>().is_ok());
        let stem: String = numbered.map_or(stem, |(stem, _)| stem).chars().take(56).collect();
        let mut ids = (1..).map(|n| if n == 1 { stem.clone() } else { format!("{stem}_{n}") });
        ids.find(|id| !taken.iter().any(|it| it.eq_ignore_ascii_case(id))).unwrap_or_default()
    }

    /// Gives a condition, a level, a factor, a step, a question or a scale another id, also wherever it is referred
    /// to. References stay as they are if either id is another's too, since they could never be told apart again.
    pub fn rename(&mut self, entry: &Place, id: &str) {
        let families =
            [self.conditions(), self.factors(), self.steps(), [self.all_questions(), self.scales()].concat()];
        let family = families.iter().position(|peers| peers.contains(entry));
        let is_step = family == Some(2);
        let name = |draft: &Self, it: &Place| {
            if is_step { draft.step_id(it) } else { draft.text(&it.at("id")).into() }
        };
        let (old, cells, clips) = (name(self, entry), self.condition_ids(), self.clip_paths());
        self.set(&entry.at("id"), if is_step && id.is_empty() { Value::Null } else { id.into() });
        let change = (old, name(self, entry));
        let is_shared = |peer: &Place| peer != entry && [&change.0, &change.1].contains(&&name(self, peer));
        match family.filter(|&family| !families[family].iter().any(is_shared)) {
            Some(0) => {
                let cells = cells.into_iter().zip(self.condition_ids());
                self.follow_conditions(&Vec::from_iter(cells.chain([change])));
                if is_id(id) {
                    self.follow_clips(&clips);
                }
            }
            Some(1) => self.follow_factor(&change),
            Some(2) => self.follow_step(&change),
            Some(_) => self.follow_variable(change),
            None => {}
        }
    }

    fn tests(&self) -> Vec<Place> {
        self.entries(&Place::study("analysis.primary"))
    }

    fn clauses(&self) -> Vec<Place> {
        [self.steps(), self.all_questions()]
            .concat()
            .iter()
            .flat_map(|it| self.entries(&it.at("when")))
            .collect()
    }

    /// Changes what is under `key` in each of `holders`: a text, the texts of a list, or the keys of an object.
    fn follow(&mut self, holders: &[Place], key: &str, new: &dyn Fn(&str) -> Option<String>) {
        let text = |old: &Value| old.as_str().and_then(new).map_or(old.clone(), Value::from);
        for place in holders.iter().map(|holder| holder.at(key)) {
            let changed = match self.get(&place) {
                Value::Array(all) => all.iter().map(text).collect(),
                Value::Object(all) => {
                    all.iter().map(|(key, it)| (new(key).unwrap_or(key.clone()), it.clone())).collect()
                }
                other => text(other),
            };
            if changed != *self.get(&place) {
                self.set(&place, changed);
            }
        }
    }

    fn follow_conditions(&mut self, changes: &[Change]) {
        let new = &|old: &str| changes.iter().find(|change| change.0 == old).map(|change| change.1.clone());
        self.follow(&self.steps(), "only", new);
        self.follow(&[self.steps(), self.tests(), self.clauses()].concat(), "conditions", new);
        self.follow(&self.tests(), "weights", new);
        self.follow(&self.conditions(), "model.of", new);
    }

    fn follow_factor(&mut self, (old, new): &Change) {
        let effect = |effect: &str| {
            effect.split(':').map(|it| if it.trim() == old { new } else { it }).collect::<Vec<_>>().join(":")
        };
        self.follow(&self.tests(), "effect", &|old| Some(effect(old)));
    }

    fn follow_step(&mut self, (old, new): &Change) {
        self.follow(&self.steps(), "retry.from", &|id| (id == old).then(|| new.clone()));
        self.follow(&self.conditions(), "set", &|key| {
            Some(format!("{new}.{}", key.strip_prefix(old)?.strip_prefix('.')?))
        });
        for derived in ["marks", "wins"] {
            self.follow_variable((format!("{old}_{derived}"), format!("{new}_{derived}")));
        }
    }

    fn follow_variable(&mut self, (old, new): Change) {
        let new = &|id: &str| (id == old).then(|| new.clone());
        self.follow(&self.tests(), "item", new);
        self.follow(&self.clauses(), "question", new);
        self.follow(&self.scales(), "items", new);
        self.follow(&self.scales(), "reversed", new);
        self.follow(&[Place::study("assignment")], "stratify_by", new);
    }
}

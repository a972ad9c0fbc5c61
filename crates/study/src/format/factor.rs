//! Factorial designs: the conditions that factors make, and the steps as each condition plays them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Condition, DesignKind, Model, Step, StepKind, Study};
use crate::check::json::typed;

/// The most conditions, be they listed or made by factors.
pub(crate) const MAX_CONDITIONS: usize = 24;

/// One thing that a study varies. Each combination of the factors' levels is a condition, such as "social_large".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Factor {
    /// Its name in plans and reports: letters, digits, "-" and "_".
    pub id: String,
    /// Whether a participant sees every level or one.
    pub kind: DesignKind,
    /// Each is written like a condition. Only one factor's levels may have a model.
    #[schemars(length(min = 2, max = 12))]
    pub levels: Vec<Condition>,
}

impl Condition {
    /// Whether `name` is its id, or that of one of its levels.
    pub fn is_named(&self, name: &str) -> bool {
        self.id == name || self.levels.iter().any(|level| level == name)
    }

    pub(crate) fn has_model(&self) -> bool {
        self.model.is_some() || self.faces.is_some() || self.mind.is_some()
    }

    /// The condition that has these levels, each of another factor.
    fn of_levels(levels: &[&Condition]) -> Self {
        let owner = levels.iter().position(|level| level.has_model()).unwrap_or_default();
        let mut cell = levels[owner].clone();
        cell.levels = levels.iter().map(|level| level.id.clone()).collect();
        cell.id = cell.levels.join("_");
        let labels = levels.iter().map(|level| level.label.clone()).filter(|label| !label.is_empty());
        cell.label = labels.collect::<Vec<_>>().join("; ");
        for (key, value) in levels.iter().flat_map(|level| &level.set) {
            cell.set.insert(key.clone(), value.clone());
        }
        if let Some(Model::Shuffled { of }) = &mut cell.model {
            let mut original = cell.levels.clone();
            original[owner].clone_from(of);
            *of = original.join("_");
        }
        cell
    }
}

impl Step {
    /// The step's id and the setting's path in a key of a condition's `set`, unless that would make it another step.
    pub(crate) fn settable(key: &str) -> Option<(&str, &str)> {
        let is_fixed = |path: &str| {
            ["id", "kind", "only", "when", "marks"].into_iter().any(|it| path.split('.').next() == Some(it))
        };
        key.split_once('.').filter(|(_, path)| !is_fixed(path) && path.matches('.').count() < 5)
    }

    /// Its JSON with each of a condition's settings for the step of this id put in.
    pub(crate) fn set_by(&self, id: &str, condition: &Condition) -> Value {
        let mut step = crate::written::value(self);
        for (key, value) in &condition.set {
            let Some((_, path)) = Self::settable(key).filter(|(step, _)| *step == id) else { continue };
            let mut place = &mut step;
            for part in path.split('.') {
                if !place.is_object() {
                    place.take();
                }
                place = &mut place[part];
            }
            *place = value.clone();
        }
        step
    }

    /// Itself once for each way that the conditions set it; nothing if none does.
    fn varied(&self, id: &str, conditions: &[Condition]) -> Vec<Self> {
        let mut variants: Vec<(Value, Self)> = Vec::new();
        for condition in conditions.iter().filter(|condition| self.is_shown_in(condition)) {
            let json = self.set_by(id, condition);
            match variants.iter_mut().find(|(other, _)| *other == json) {
                Some((_, variant)) => variant.only.push(condition.id.clone()),
                // `check` reports a setting that doesn't fit.
                None => {
                    let step = typed(&json).unwrap_or_else(|_| self.clone());
                    variants.push((json, Self { only: vec![condition.id.clone()], ..step }));
                }
            }
        }
        let written = crate::written::value(self);
        let is_varied = variants.iter().any(|(json, _)| *json != written);
        variants.into_iter().filter(|_| is_varied).map(|(_, variant)| variant).collect()
    }
}

impl Study {
    /// How many conditions the factors make.
    pub(crate) fn cell_count(&self) -> usize {
        self.factors.iter().fold(1, |count, factor| factor.levels.len().saturating_mul(count))
    }

    /// Each combination of levels, with the last factor changing fastest. There are none if there would be too many.
    pub(crate) fn cells(&self) -> Vec<Condition> {
        let count =
            Some(self.cell_count()).filter(|&count| count <= MAX_CONDITIONS && !self.factors.is_empty());
        let cell = |index: usize| {
            let (mut levels, mut each) = (Vec::new(), self.cell_count());
            for factor in &self.factors {
                each /= factor.levels.len();
                levels.push(&factor.levels[index / each % factor.levels.len()]);
            }
            Condition::of_levels(&levels)
        };
        (0..count.unwrap_or(0)).map(cell).collect()
    }

    /// With what follows from its factors and its conditions' settings.
    pub(super) fn completed(mut self) -> Self {
        let cells = self.cells();
        if !cells.is_empty() {
            let is_within = self.factors.iter().any(|factor| factor.kind == DesignKind::Within);
            self.design.kind = if is_within { DesignKind::Within } else { DesignKind::Between };
            // A log's copy lists them.
            if self.conditions.is_empty()
                || self.conditions.iter().map(|it| &it.id).eq(cells.iter().map(|it| &it.id))
            {
                self.conditions = cells;
            }
        }
        if self.conditions.iter().all(|condition| condition.set.is_empty()) {
            return self;
        }
        let mut ids = self.written_ids().into_iter();
        for step in &mut self.steps {
            ids.next();
            if let StepKind::Repeat { steps } = &mut step.kind {
                for (step, id) in steps.iter_mut().zip(ids.by_ref()) {
                    step.variants = step.varied(&id, &self.conditions);
                }
            }
        }
        self
    }

    /// The conditions that one participant sees, as indices, for each group of participants.
    #[doc(hidden)]
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let is_together = |a: &Condition, b: &Condition| {
            let mut levels = self.factors.iter().zip(a.levels.iter().zip(&b.levels));
            self.design.kind == DesignKind::Within
                && levels.all(|(factor, (a, b))| factor.kind == DesignKind::Within || a == b)
        };
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (index, condition) in self.conditions.iter().enumerate() {
            match groups.iter_mut().find(|group| is_together(&self.conditions[group[0]], condition)) {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        groups
    }

    /// Each order as indices of conditions. Neighbours are of different groups.
    pub(crate) fn index_orders(&self) -> Vec<Vec<usize>> {
        let (groups, mut all) = (self.groups(), Vec::new());
        for order in self.design.orders(groups.first().map_or(0, Vec::len)) {
            all.extend(
                groups.iter().map(|group| order.iter().filter_map(|&at| group.get(at).copied()).collect()),
            );
        }
        all
    }

    /// The id of each condition and each level.
    pub(crate) fn condition_names(&self) -> impl Iterator<Item = &str> {
        let levels = self.factors.iter().flat_map(|factor| &factor.levels);
        levels.chain(&self.conditions).map(|condition| condition.id.as_str())
    }
}

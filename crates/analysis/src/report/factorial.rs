//! Every effect of a factorial design.

use serde_json::Value;

use super::Report;
use super::json::finding;
use crate::document::{Block, Section};
use crate::json::object;
use crate::results::finding::Finding;
use crate::results::item::Item;

impl Report {
    fn factorial(&self, item: &Item) -> Vec<Finding> {
        item.effects(!self.sample.catalogue.crossed.is_empty())
    }

    pub(super) fn effects(&self, item: &Item, section: &mut Section) {
        for effect in self.factorial(item) {
            self.result(section, &format!(", {}", effect.key()), &effect, None);
            section
                .blocks
                .extend(effect.outcome.ok().and_then(|outcome| outcome.assumptions()).map(Block::Note));
        }
        let simple = item.simple_effects();
        if !simple.is_empty() {
            section.add(Block::Heading, "Simple effects");
            section.add(Block::Note, "Each factor's effect at one level of another, from that level's ratings alone. No p is corrected.");
        }
        simple.iter().for_each(|(name, effect)| self.result(section, &format!(", {name}"), effect, None));
    }

    pub(super) fn add_effects_json(&self, item: &Item, out: &mut Value) {
        let effects = self.factorial(item);
        if !effects.is_empty() {
            out["factorial"] = object(effects.iter().map(|effect| (effect.key(), finding(effect))));
            out["simple_effects"] =
                object(item.simple_effects().iter().map(|(name, effect)| (name, finding(effect))));
            out["empty_cells"] = item.empty_cells().into();
        }
    }
}

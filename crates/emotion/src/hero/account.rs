//! A feeling accounted for in words and sums, by the model that gave it.

use super::{Explanation, FaceThresholds, Feeling, Term};
use crate::Expression;

/// How a mind came by its last feeling.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Account {
    /// How the model makes a mood.
    pub mood_rule: &'static str,
    /// How it makes the magnitude of an emotion about what is in sight.
    pub passive_rule: &'static str,
    /// How it makes the magnitude of an emotion about what has just happened.
    pub active_rule: &'static str,
    /// Their [`Part::adds`] sum to the mood. A model that looks its moods up has none.
    pub parts: Vec<Part>,
    /// Where a mood and a magnitude become one face or another.
    pub thresholds: FaceThresholds,
}

/// One kind's share of a mood.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// `chest`, or a kind of enemy.
    pub kind: String,
    /// From 0 to 1.
    pub weight: f64,
    /// How good it looks, from −1 to 1.
    pub outlook: f64,
    /// Why it has that weight and outlook.
    pub reason: String,
}

impl Part {
    /// What it adds to the mood.
    pub fn adds(&self) -> f64 {
        self.weight * self.outlook
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Account {
    pub(super) fn anticipatory(explanation: &Explanation, thresholds: FaceThresholds) -> Self {
        let total: f64 = explanation.terms.iter().map(|term| term.confidence).sum();
        let part = |term: &Term| {
            let sign = match (term.damage, term.positive) {
                (Some(damage), _) => format!("{} damage to come", percent(damage.to_come)),
                (None, true) => "a good item is likelier".into(),
                (None, false) => "a good item is no likelier than a trap".into(),
            };
            Part {
                kind: term.kind.clone(),
                weight: if total > 0.0 { term.confidence / total } else { 0.0 },
                outlook: term.outlook.get(),
                reason: format!("confidence {:.2}; {sign}", term.confidence),
            }
        };
        Self {
            mood_rule: "Each kind weighs by its share of his confidence, and looks wholly good or wholly bad. \
                An enemy looks good while his health exceeds the damage to come.",
            passive_rule: "The magnitude is twice his confidence about the kind in focus.",
            active_rule: "The magnitude is his surprise: twice the change in his confidence about chests, or \
                how far a fight's band of damage was from the one that he expected.",
            parts: explanation.terms.iter().map(part).collect(),
            thresholds,
        }
    }

    pub(super) fn attentive(explanation: &Explanation, thresholds: FaceThresholds) -> Self {
        let part = |term: &Term| {
            let in_focus = explanation.focus.as_ref().is_some_and(|focus| focus.kind == term.kind);
            let place = if in_focus { "in focus" } else { "in the background" };
            let damage = term.damage.map(|damage| format!("; {} damage to come", percent(damage.to_come)));
            Part {
                kind: term.kind.clone(),
                weight: term.confidence,
                outlook: term.outlook.get(),
                reason: format!("{place}{}", damage.unwrap_or_default()),
            }
        };
        Self {
            mood_rule: "What is in focus takes a fixed share of his attention, and the other kinds split the \
                rest. A chest's outlook follows the chance of a good item, and an enemy's the share of his \
                health that it may cost; his bias shifts both. What has just happened looks as good as it \
                turned out.",
            passive_rule: "The magnitude is the size of the outlook in focus.",
            active_rule: "The magnitude is his surprise: the chance that he gave to any other outcome.",
            parts: explanation.terms.iter().map(part).collect(),
            thresholds,
        }
    }

    pub(super) fn reactive(thresholds: FaceThresholds) -> Self {
        Self {
            mood_rule: "He has no memory and no expectations. His mind file gives each event a fixed mood.",
            passive_rule: "He feels nothing about what he sees.",
            active_rule: "Its magnitude is fixed too.",
            parts: Vec::new(),
            thresholds,
        }
    }

    /// Why a feeling of this mind has its face.
    pub fn face_rule(&self, feeling: Feeling) -> String {
        let mood = self.thresholds.mood.get();
        let magnitude = self.thresholds.magnitude.get();
        let face = feeling.face;
        if face == Expression::Neutral {
            return format!("A mood within {mood} of 0 is neutral.");
        }
        let side =
            if feeling.mood.get() > 0.0 { format!("{mood} or more") } else { format!("−{mood} or less") };
        let size = match face {
            Expression::Hope | Expression::Fear => format!("of {magnitude} or more"),
            Expression::Joy => "of any size".into(),
            Expression::Neutral | Expression::Distress | Expression::Relief => format!("below {magnitude}"),
        };
        format!("A mood of {side} with a magnitude {size} is {face}.")
    }
}

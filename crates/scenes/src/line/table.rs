//! What passing and protesting cost, and what people expect of them.

use affectarium_emotion::Unit;
use affectarium_emotion::acore::{self, Change};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The line's dynamics. The defaults are Table 1 of Manavalan, Bulitko and Spetch (2015).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    /// Health that a passer expects to lose, and does lose to a protest.
    pub pass_health_cost: Unit,
    /// Reputation that every attempt to pass costs.
    pub pass_reputation_cost: Unit,
    /// Health that a protest costs the protester.
    pub protest_health_cost: Unit,
    /// Reputation that a protest costs the protester.
    pub protest_reputation_cost: Unit,
    /// The chance that a pass succeeds without a protest, and the passer's certainty of it.
    pub unopposed_certainty: Unit,
    /// The chance that a pass succeeds against a protest, and the passer's certainty of it.
    pub opposed_certainty: Unit,
    /// How certain someone being passed is of what they stand to lose.
    pub passed_certainty: Unit,
    /// The share of each emotion that is left after a beat.
    pub decay: Unit,
    /// An emotion weaker than this doesn't show.
    pub neutral_below: Unit,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            pass_health_cost: Unit::clamped(0.05),
            pass_reputation_cost: Unit::clamped(0.4),
            protest_health_cost: Unit::clamped(0.05),
            protest_reputation_cost: Unit::clamped(0.1),
            unopposed_certainty: Unit::clamped(0.95),
            opposed_certainty: Unit::clamped(0.5),
            passed_certainty: Unit::clamped(0.5),
            decay: acore::DECAY,
            neutral_below: Unit::clamped(acore::NEUTRAL_BELOW),
        }
    }
}

/// Expected changes to health, reputation and rank; the last as a multiple of the rank at stake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outlook(pub [Change; 3]);

impl Outlook {
    fn new(amounts: [f64; 3], certainty: Unit) -> Self {
        Self(amounts.map(|amount| Change { amount, certainty }))
    }

    pub fn changes(&self, stake: f64) -> [Change; 3] {
        let [health, reputation, rank] = self.0;
        [health, reputation, Change { amount: rank.amount * stake, ..rank }]
    }

    pub fn amounts(&self, stake: f64) -> [f64; 3] {
        self.changes(stake).map(|change| change.amount)
    }
}

/// What people expect in each situation of a pass.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Expectations {
    pub setting_out: Outlook,
    pub unopposed: Outlook,
    pub opposed: Outlook,
    pub protesting: Outlook,
    pub yielding: Outlook,
    /// The outlooks that the choice to protest compares.
    pub if_protesting: Outlook,
    pub if_yielding: Outlook,
}

impl Table {
    pub(super) fn expectations(&self) -> Expectations {
        let pass = [-self.pass_health_cost.get(), -self.pass_reputation_cost.get(), 1.0];
        let protest = |rank| [-self.protest_health_cost.get(), -self.protest_reputation_cost.get(), rank];
        let passed = self.passed_certainty;
        Expectations {
            setting_out: Outlook::new(pass, self.unopposed_certainty),
            unopposed: Outlook::new(pass, self.unopposed_certainty),
            opposed: Outlook::new(pass, self.opposed_certainty),
            protesting: Outlook::new(protest(-1.0), passed),
            yielding: Outlook::new([0.0, 0.0, -1.0], passed),
            // By the table alone a protest only costs, so the choice weighs the lost rank by the pass's odds.
            if_protesting: Outlook::new(protest(-self.opposed_certainty.get()), passed),
            if_yielding: Outlook::new([0.0, 0.0, -self.unopposed_certainty.get()], passed),
        }
    }
}

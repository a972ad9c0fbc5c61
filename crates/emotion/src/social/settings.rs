//! The model's numbers.

use serde::{Deserialize, Serialize};

use super::{SocialError, UNIT, within};
use crate::Unit;

const HALF_LIVES: [f64; 2] = [0.01, 1e9];

/// The social model's intensities, rates and thresholds. They were fitted to no data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SocialSettings"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The weight × change that is felt at half strength.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.001, max = 1000)))]
    pub half_strength_at: f64,
    /// The seconds in which an emotion halves.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.01, max = 1e9)))]
    pub half_life_seconds: f64,
    /// The same for hope and fear.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.01, max = 1e9)))]
    pub prospect_half_life_seconds: f64,
    /// The same for the mood.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.01, max = 1e9)))]
    pub mood_half_life_seconds: f64,
    /// How far a full emotion draws the mood toward itself.
    pub mood_rate: Unit,
    /// How far full gratitude or anger moves liking.
    pub liking_rate: Unit,
    /// The liking or dislike from which a meeting brings love or hate.
    pub strong_liking: Unit,
    /// How much of an act's praise or blame is felt by someone whom it doesn't touch.
    pub bystander_share: Unit,
    /// How far a character assumes that a stranger values what they do themselves.
    pub projection: Unit,
    /// The share of a belief's experience that is kept at each observation.
    pub fading: Unit,
    /// How much is learnt of how someone will treat oneself, from how they treat others.
    pub carry_over: Unit,
    /// The chance of help or harm from which someone's next move is hoped for or feared.
    pub expects_from: Unit,
    /// How much of an emotion shows on the face while another leads.
    pub background_share: Unit,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            half_strength_at: 0.08,
            half_life_seconds: 4.0,
            prospect_half_life_seconds: 12.0,
            mood_half_life_seconds: 60.0,
            mood_rate: Unit::clamped(0.08),
            liking_rate: Unit::clamped(0.25),
            strong_liking: Unit::clamped(0.7),
            bystander_share: Unit::clamped(0.35),
            projection: Unit::clamped(0.5),
            fading: Unit::clamped(0.9),
            carry_over: Unit::clamped(0.3),
            expects_from: Unit::clamped(0.75),
            background_share: Unit::clamped(0.25),
        }
    }
}

impl Settings {
    /// Refuses a number that is out of range.
    pub fn check(&self) -> Result<(), SocialError> {
        let ranges = [
            ("half_strength_at", self.half_strength_at, [0.001, 1000.0]),
            ("half_life_seconds", self.half_life_seconds, HALF_LIVES),
            ("prospect_half_life_seconds", self.prospect_half_life_seconds, HALF_LIVES),
            ("mood_half_life_seconds", self.mood_half_life_seconds, HALF_LIVES),
            ("fading", self.fading.get(), [0.01, UNIT[1]]),
        ];
        ranges.into_iter().try_for_each(|(name, value, range)| within(name, value, range).map(drop))
    }

    /// How strongly a gain or a loss is felt, from 0 to below 1.
    pub(super) fn strength(&self, desirability: f64) -> f64 {
        desirability.abs() / (desirability.abs() + self.half_strength_at)
    }
}

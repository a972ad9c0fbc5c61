//! ACORE (Manavalan, Bulitko and Spetch 2015): an agent weighs its resources, takes the action that
//! promises most, and feels what that promises or costs.
//!
//! ```
//! use affectarium_emotion::acore::{Agent, Change};
//! use affectarium_emotion::{Expression, Unit};
//!
//! // Cares about health, reputation and rank.
//! let mut agent = Agent::new(&[0.26, 0.17, 0.44])?;
//! let (wait, pass) = ([0.0, 0.0, 0.0], [-0.05, -0.4, 0.5]);
//! assert_eq!(agent.choose(&[wait, pass])?, 1);
//! agent.appraise(&Change::each(&pass, Unit::new(0.95)?))?;
//! assert_eq!(agent.face(), Expression::Hope);
//! # Ok::<(), affectarium_emotion::acore::AcoreError>(())
//! ```

use serde::{Deserialize, Serialize};

use crate::{Expression, OutOfRange, Unit};

/// What a time step leaves of each emotion, by default.
pub const DECAY: Unit = Unit::clamped(0.5);
/// By default, an emotion weaker than this doesn't show.
pub const NEUTRAL_BELOW: f64 = 0.02;
/// The largest change accepted. It keeps sums of changes finite.
pub const MAX_CHANGE: f64 = 1e12;

/// Why an agent refused its input. The agent is unchanged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AcoreError {
    /// A weight or certainty is outside 0 to 1.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// There must be one change for each resource.
    #[error("the agent has {resources} resources, but {changes} changes were given")]
    WrongLength {
        /// How many the agent weighs.
        resources: usize,
        /// How many were given.
        changes: usize,
    },
    /// A change is NaN or beyond [`MAX_CHANGE`].
    #[error("a change must be a number between -1e12 and 1e12, not {0}")]
    BadChange(f64),
    /// Nothing to choose from.
    #[error("there are no actions to choose from")]
    NoActions,
}

/// The intensities of ACORE's four emotions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Emotions {
    /// From certain gains.
    pub joy: f64,
    /// From uncertain gains.
    pub hope: f64,
    /// From certain losses.
    pub distress: f64,
    /// From uncertain losses.
    pub fear: f64,
}

impl Emotions {
    /// Each emotion with its intensity, in the order that breaks ties.
    pub fn each(&self) -> [(Expression, f64); 4] {
        [
            (Expression::Joy, self.joy),
            (Expression::Hope, self.hope),
            (Expression::Distress, self.distress),
            (Expression::Fear, self.fear),
        ]
    }

    /// The strongest emotion, or neutral if it is below `neutral_below`.
    pub fn face(&self, neutral_below: f64) -> Expression {
        let (face, intensity) = self
            .each()
            .into_iter()
            .fold((Expression::Neutral, 0.0), |best, next| if next.1 > best.1 { next } else { best });
        if intensity < neutral_below { Expression::Neutral } else { face }
    }

    fn feel(&mut self, appraisal: Appraisal) {
        let (emotion, intensity) = appraisal.emotion();
        match emotion {
            Expression::Joy => self.joy += intensity,
            Expression::Hope => self.hope += intensity,
            Expression::Distress => self.distress += intensity,
            Expression::Fear => self.fear += intensity,
            Expression::Neutral | Expression::Relief => {}
        }
    }
}

/// A change to one resource, and how sure the agent is of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// Positive for a gain.
    pub amount: f64,
    /// 1 once it has happened.
    pub certainty: Unit,
}

impl Change {
    /// Changes to every resource, all equally certain.
    pub fn each(amounts: &[f64], certainty: Unit) -> Vec<Self> {
        amounts.iter().map(|&amount| Self { amount, certainty }).collect()
    }
}

/// What a change to one resource means to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Appraisal {
    /// The paper's α: weight × change.
    pub desirability: f64,
    /// The paper's β.
    pub certainty: Unit,
}

impl Appraisal {
    /// The emotion that this adds to, and by how much.
    pub fn emotion(&self) -> (Expression, f64) {
        let certain = self.certainty == Unit::ONE;
        let emotion = match self.desirability {
            alpha if alpha > 0.0 && certain => Expression::Joy,
            alpha if alpha > 0.0 => Expression::Hope,
            alpha if alpha < 0.0 && certain => Expression::Distress,
            alpha if alpha < 0.0 => Expression::Fear,
            _ => Expression::Neutral,
        };
        (emotion, self.desirability.abs() * self.certainty.get())
    }
}

/// One character: what it cares about, and how it feels. Serialise it to save it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agent {
    weights: Vec<Unit>,
    emotions: Emotions,
}

impl Agent {
    /// A calm agent with a weight from 0 to 1 for each resource.
    pub fn new(weights: &[f64]) -> Result<Self, AcoreError> {
        Ok(Self::with_weights(weights.iter().map(|&weight| Unit::new(weight)).collect::<Result<_, _>>()?))
    }

    /// A calm agent with these weights.
    pub fn with_weights(weights: Vec<Unit>) -> Self {
        Self { weights, emotions: Emotions::default() }
    }

    /// How much each resource matters.
    pub fn weights(&self) -> &[Unit] {
        &self.weights
    }

    /// The weights, which may change over time.
    pub fn weights_mut(&mut self) -> &mut [Unit] {
        &mut self.weights
    }

    /// How it feels now.
    pub fn emotions(&self) -> Emotions {
        self.emotions
    }

    /// The strongest emotion, or neutral below [`NEUTRAL_BELOW`].
    pub fn face(&self) -> Expression {
        self.emotions.face(NEUTRAL_BELOW)
    }

    /// An action's value: the sum of weight × expected change.
    pub fn value(&self, changes: &[f64]) -> Result<f64, AcoreError> {
        self.accept(changes.iter().copied())?;
        Ok(self.weights.iter().zip(changes).map(|(weight, change)| weight.get() * change).sum())
    }

    /// The index of the most valuable action, each given as its expected changes. A tie goes to the first.
    pub fn choose(&self, actions: &[impl AsRef<[f64]>]) -> Result<usize, AcoreError> {
        let mut best: Option<(usize, f64)> = None;
        for (index, action) in actions.iter().enumerate() {
            let value = self.value(action.as_ref())?;
            if best.is_none_or(|(_, most)| value > most) {
                best = Some((index, value));
            }
        }
        best.map(|(index, _)| index).ok_or(AcoreError::NoActions)
    }

    /// Feels one change for each resource, and returns what each meant.
    pub fn appraise(&mut self, changes: &[Change]) -> Result<Vec<Appraisal>, AcoreError> {
        self.accept(changes.iter().map(|change| change.amount))?;
        let appraisals: Vec<Appraisal> = (self.weights.iter().zip(changes))
            .map(|(weight, change)| Appraisal {
                desirability: weight.get() * change.amount,
                certainty: change.certainty,
            })
            .collect();
        appraisals.iter().for_each(|&appraisal| self.emotions.feel(appraisal));
        Ok(appraisals)
    }

    /// One time step: keeps this share of every emotion. The paper's is [`DECAY`].
    pub fn decay(&mut self, keep: Unit) {
        let Emotions { joy, hope, distress, fear } = &mut self.emotions;
        for emotion in [joy, hope, distress, fear] {
            *emotion *= keep.get();
        }
    }

    fn accept(&self, mut changes: impl ExactSizeIterator<Item = f64>) -> Result<(), AcoreError> {
        if changes.len() != self.weights.len() {
            return Err(AcoreError::WrongLength { resources: self.weights.len(), changes: changes.len() });
        }
        match changes.find(|change| !(-MAX_CHANGE..=MAX_CHANGE).contains(change)) {
            Some(change) => Err(AcoreError::BadChange(change)),
            None => Ok(()),
        }
    }
}

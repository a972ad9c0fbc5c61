//! [ACORE](crate::acore) for many agents in one call, over flat arrays of `f32`.
//!
//! A step allocates nothing, and uses SIMD where the target has it (`simd128` in WebAssembly).
//!
//! ```
//! use affectarium_emotion::acore::DECAY;
//! use affectarium_emotion::crowd::{Action, Crowd};
//! use affectarium_emotion::Expression;
//!
//! // Two agents, who weigh reputation and rank.
//! let mut crowd = Crowd::new(2, 2)?;
//! crowd.set_weights(0, &[0.17, 0.9])?;
//! crowd.set_weights(1, &[0.44, 0.1])?;
//! let (wait, pass) = (Action::new(&[0.0, 0.0], 1.0)?, Action::new(&[-0.4, 0.5], 0.95)?);
//! crowd.step(&[wait, pass], DECAY)?;
//! assert_eq!(crowd.choices(), [1, 0]);
//! assert!(crowd.faces().eq([Expression::Hope, Expression::Neutral]));
//! # Ok::<(), affectarium_emotion::crowd::CrowdError>(())
//! ```

use wide::f32x8;

use crate::acore::{AcoreError, Emotions, MAX_CHANGE, NEUTRAL_BELOW};
use crate::{Expression, OutOfRange, Unit};

/// The most weights that a crowd may hold: agents × resources.
pub const MAX_WEIGHTS: usize = 1 << 24;
/// The most resources that a crowd may weigh, and the most actions that it may choose from.
pub const MAX_KINDS: usize = 256;

/// How many agents are worked at once.
const LANES: usize = 8;
/// Weaker emotions become 0. Left to decay, they would reach the subnormal numbers, which are many times slower.
const FAINT: f32 = 1e-30;

/// Why a crowd refused its input. The crowd is unchanged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// A single agent would refuse it too.
    #[error(transparent)]
    Acore(#[from] AcoreError),
    /// No resources, or past [`MAX_KINDS`] or [`MAX_WEIGHTS`].
    #[error("a crowd has 1 to {MAX_KINDS} resources, and at most {MAX_WEIGHTS} weights in all")]
    Size,
    /// More than [`MAX_KINDS`] actions.
    #[error("there are {0} actions, and the limit is {MAX_KINDS}")]
    TooManyActions(usize),
    /// There must be one value for each agent.
    #[error("the crowd has {agents} agents, but {values} values were given")]
    WrongLength {
        /// The crowd's size.
        agents: usize,
        /// How many were given.
        values: usize,
    },
    /// An index is past the end of its list.
    #[error("there is no {what} {index}: there are {count}, counted from 0")]
    Index {
        /// `resource` or `outcome`.
        what: &'static str,
        /// What was asked for.
        index: usize,
        /// How many there are.
        count: usize,
    },
}

/// Something that an agent may do, or that may happen to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    /// For each resource, the gain and the loss. One is 0, and neither is negative.
    changes: Vec<[f32; 2]>,
    /// The certainty, or 0 for what is certain: the share that goes to hope and fear.
    prospect: f32,
    /// 1 for what is certain, or else 0: the share that goes to joy and distress.
    fact: f32,
}

impl Action {
    /// The change to each resource, and its certainty from 0 to 1: 1 for what has happened.
    pub fn new(changes: &[f64], certainty: f64) -> Result<Self, AcoreError> {
        let certain = Unit::new(certainty)? == Unit::ONE;
        if let Some(&change) = changes.iter().find(|change| !(-MAX_CHANGE..=MAX_CHANGE).contains(*change)) {
            return Err(AcoreError::BadChange(change));
        }
        let changes = changes.iter().map(|&it| [it.max(0.0) as f32, (-it).max(0.0) as f32]).collect();
        Ok(Self { changes, prospect: if certain { 0.0 } else { certainty as f32 }, fact: f32::from(certain) })
    }

    /// What it means to a block of agents. No weight is negative, so a gain is a gain to all of them.
    #[inline(always)]
    fn appraise(&self, concerns: &[f32x8]) -> Appraised {
        let (mut gain, mut loss) = (f32x8::ZERO, f32x8::ZERO);
        for (&concern, &[up, down]) in concerns.iter().zip(&self.changes) {
            if up > 0.0 {
                gain += concern * f32x8::splat(up);
            } else if down > 0.0 {
                loss += concern * f32x8::splat(down);
            }
        }
        Appraised { gain, loss, prospect: f32x8::splat(self.prospect), fact: f32x8::splat(self.fact) }
    }
}

#[derive(Clone, Copy)]
struct Appraised {
    gain: f32x8,
    loss: f32x8,
    prospect: f32x8,
    fact: f32x8,
}

impl Appraised {
    /// `other` in the lanes of `mask`.
    #[inline(always)]
    fn replace(&mut self, mask: f32x8, other: Self) {
        self.gain = mask.select(other.gain, self.gain);
        self.loss = mask.select(other.loss, self.loss);
        self.prospect = mask.select(other.prospect, self.prospect);
        self.fact = mask.select(other.fact, self.fact);
    }

    /// Decays joy, hope, distress and fear, then adds to them.
    #[inline(always)]
    fn feel(self, [joy, hope, distress, fear]: [&mut [f32; LANES]; 4], keep: f32x8) {
        let add = |emotion: &mut [f32; LANES], more: f32x8| {
            let sum = f32x8::new(*emotion) * keep + more;
            *emotion = (sum & sum.simd_gt(f32x8::splat(FAINT))).to_array();
        };
        add(joy, self.gain * self.fact);
        add(hope, self.gain * self.prospect);
        add(distress, self.loss * self.fact);
        add(fear, self.loss * self.prospect);
    }
}

/// Agents who weigh the same resources, each with weights and emotions of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Crowd {
    agents: usize,
    resources: usize,
    /// One resource after another, each with a value for every agent.
    weights: Vec<f32>,
    stakes: Vec<f32>,
    /// Weight × stake, in the order that a step reads: for each block of agents, each resource.
    concerns: Vec<f32x8>,
    /// Joy, hope, distress and fear. These and the choices are padded to whole blocks.
    emotions: [Vec<[f32; LANES]>; 4],
    choices: Vec<[u32; LANES]>,
}

impl Crowd {
    /// Calm agents, whose weights are 0 until they are set.
    pub fn new(agents: usize, resources: usize) -> Result<Self, CrowdError> {
        if !(1..=MAX_KINDS).contains(&resources) || agents > MAX_WEIGHTS / resources {
            return Err(CrowdError::Size);
        }
        let blocks = agents.div_ceil(LANES);
        Ok(Self {
            agents,
            resources,
            weights: vec![0.0; agents * resources],
            stakes: vec![1.0; agents * resources],
            concerns: vec![f32x8::ZERO; blocks * resources],
            emotions: [(); 4].map(|()| vec![[0.0; LANES]; blocks]),
            choices: vec![[0; LANES]; blocks],
        })
    }

    /// How many agents there are.
    pub fn agents(&self) -> usize {
        self.agents
    }

    /// Sets how much one resource matters to each agent, from 0 to 1.
    pub fn set_weights(&mut self, resource: usize, weights: &[f32]) -> Result<(), CrowdError> {
        self.set(resource, weights, |crowd| &mut crowd.weights)
    }

    /// Sets the share of every change to one resource that applies to each agent, from 0 to 1. It starts at 1.
    ///
    /// This lets one action mean more to some than to others, as a pass does near the head of a line.
    pub fn set_stakes(&mut self, resource: usize, stakes: &[f32]) -> Result<(), CrowdError> {
        self.set(resource, stakes, |crowd| &mut crowd.stakes)
    }

    fn set(
        &mut self,
        resource: usize,
        values: &[f32],
        field: fn(&mut Self) -> &mut [f32],
    ) -> Result<(), CrowdError> {
        if resource >= self.resources {
            return Err(CrowdError::Index { what: "resource", index: resource, count: self.resources });
        }
        self.one_each(values.len())?;
        if let Some(&value) = values.iter().find(|value| !(0.0..=1.0).contains(*value)) {
            return Err(AcoreError::from(OutOfRange(value.into())).into());
        }
        let span = resource * self.agents..(resource + 1) * self.agents;
        field(self)[span.clone()].copy_from_slice(values);
        let blocks = self.weights[span.clone()].chunks(LANES).zip(self.stakes[span].chunks(LANES));
        for (concerns, (weights, stakes)) in self.concerns.chunks_exact_mut(self.resources).zip(blocks) {
            concerns[resource] = block(weights, |weight| weight) * block(stakes, |stake| stake);
        }
        Ok(())
    }

    /// One time step for everyone: keep this share of every emotion, choose the most valuable action, and
    /// appraise it. A tie goes to the first action.
    pub fn step(&mut self, actions: &[Action], keep: Unit) -> Result<(), CrowdError> {
        let (first, others) = self.accept(actions)?;
        let keep = f32x8::splat(keep.get() as f32);
        let blocks = self.concerns.chunks_exact(self.resources).zip(by_block(&mut self.emotions));
        for ((concerns, emotions), choices) in blocks.zip(&mut self.choices) {
            let (mut best, mut chosen) = (first.appraise(concerns), f32x8::ZERO);
            for (index, action) in (1..).zip(others) {
                let next = action.appraise(concerns);
                let better = (next.gain - next.loss).simd_gt(best.gain - best.loss);
                best.replace(better, next);
                // The index rides in a float's bits, so it needs no conversion.
                chosen = better.select(f32x8::splat(f32::from_bits(index)), chosen);
            }
            best.feel(emotions, keep);
            *choices = wide::bytemuck::cast(chosen);
        }
        Ok(())
    }

    /// A time step without a choice: keep this share of every emotion, and let each agent appraise the one of
    /// `outcomes` that `which` names for it.
    pub fn appraise(&mut self, outcomes: &[Action], which: &[u32], keep: Unit) -> Result<(), CrowdError> {
        let (first, others) = self.accept(outcomes)?;
        self.one_each(which.len())?;
        if let Some(&index) = which.iter().find(|&&index| index as usize >= outcomes.len()) {
            return Err(CrowdError::Index { what: "outcome", index: index as usize, count: outcomes.len() });
        }
        let keep = f32x8::splat(keep.get() as f32);
        let blocks = self.concerns.chunks_exact(self.resources).zip(by_block(&mut self.emotions));
        for ((concerns, emotions), which) in blocks.zip(which.chunks(LANES)) {
            let (mut felt, which) = (first.appraise(concerns), block(which, |index| index as f32));
            for (index, outcome) in (1_u16..).zip(others) {
                felt.replace(which.simd_eq(f32x8::splat(index.into())), outcome.appraise(concerns));
            }
            felt.feel(emotions, keep);
        }
        Ok(())
    }

    /// The index of each agent's action in the last [step](Crowd::step); 0 before the first.
    pub fn choices(&self) -> &[u32] {
        &self.choices.as_flattened()[..self.agents]
    }

    /// Each agent's joy, hope, distress and fear, in that order.
    pub fn emotions(&self) -> [&[f32]; 4] {
        self.emotions.each_ref().map(|emotion| &emotion.as_flattened()[..self.agents])
    }

    /// Each agent's strongest emotion, or neutral below [`NEUTRAL_BELOW`].
    pub fn faces(&self) -> impl ExactSizeIterator<Item = Expression> {
        let emotions = self.emotions();
        (0..self.agents).map(move |agent| {
            let [joy, hope, distress, fear] = emotions.map(|emotion| f64::from(emotion[agent]));
            Emotions { joy, hope, distress, fear }.face(NEUTRAL_BELOW)
        })
    }

    fn one_each(&self, values: usize) -> Result<(), CrowdError> {
        if values == self.agents {
            Ok(())
        } else {
            Err(CrowdError::WrongLength { agents: self.agents, values })
        }
    }

    /// The first action and the others, if all can be used.
    fn accept<'a>(&self, actions: &'a [Action]) -> Result<(&'a Action, &'a [Action]), CrowdError> {
        if actions.len() > MAX_KINDS {
            return Err(CrowdError::TooManyActions(actions.len()));
        }
        if let Some(changes) = actions.iter().map(|it| it.changes.len()).find(|&it| it != self.resources) {
            return Err(AcoreError::WrongLength { resources: self.resources, changes }.into());
        }
        Ok(actions.split_first().ok_or(AcoreError::NoActions)?)
    }
}

/// Up to a block of values, padded with 0.
fn block<T: Copy>(values: &[T], number: impl Fn(T) -> f32) -> f32x8 {
    f32x8::new(std::array::from_fn(|lane| values.get(lane).map_or(0.0, |&value| number(value))))
}

#[inline(always)]
fn by_block(emotions: &mut [Vec<[f32; LANES]>; 4]) -> impl Iterator<Item = [&mut [f32; LANES]; 4]> {
    let [joy, hope, distress, fear] = emotions;
    (joy.iter_mut().zip(hope).zip(distress).zip(fear))
        .map(|(((joy, hope), distress), fear)| [joy, hope, distress, fear])
}

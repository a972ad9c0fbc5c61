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

use wide::f32x4;

use crate::acore::{AcoreError, Emotions, MAX_CHANGE, NEUTRAL_BELOW};
use crate::{Expression, OutOfRange, Unit};

/// The most weights that a crowd may hold: agents × resources.
pub const MAX_WEIGHTS: usize = 1 << 24;
/// The most resources that a crowd may weigh, and the most actions that it may choose from.
pub const MAX_KINDS: usize = 256;

/// How many agents are worked at once.
const LANES: usize = 4;
/// Weaker emotions become 0. Left to decay, they would reach the subnormal numbers, which are many times slower.
const FAINT: f32 = 1e-30;
/// Faint emotions are swept away once in this many steps, which is too few for halving to make one subnormal.
const SWEEP_STEPS: u8 = 24;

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
pub struct Action(Terms<Vec<[f32x4; 2]>>);

/// An action's numbers, each repeated in every lane.
#[derive(Clone, Debug, PartialEq)]
struct Terms<Changes> {
    /// For each resource, the gain and the loss. One is 0, and neither is negative.
    changes: Changes,
    /// The certainty, or 0 for what is certain: the share that goes to hope and fear.
    prospect: f32x4,
    /// 1 for what is certain, or else 0: the share that goes to joy and distress.
    fact: f32x4,
}

impl Action {
    /// The change to each resource, and its certainty from 0 to 1: 1 for what has happened.
    pub fn new(changes: &[f64], certainty: f64) -> Result<Self, AcoreError> {
        let certain = Unit::new(certainty)? == Unit::ONE;
        if let Some(&change) = changes.iter().find(|change| !(-MAX_CHANGE..=MAX_CHANGE).contains(*change)) {
            return Err(AcoreError::BadChange(change));
        }
        let lanes = |number: f64| f32x4::splat(number as f32);
        let changes = changes.iter().map(|&it| [it.max(0.0), (-it).max(0.0)].map(lanes)).collect();
        let [prospect, fact] = if certain { [0.0, 1.0] } else { [certainty, 0.0] }.map(lanes);
        Ok(Self(Terms { changes, prospect, fact }))
    }

    fn changes_nothing(&self) -> bool {
        self.0.changes.as_flattened().iter().all(|change| *change == f32x4::ZERO)
    }
}

impl<Changes: AsRef<[[f32x4; 2]]>> Terms<Changes> {
    /// What it means to a block of agents. No weight is negative, so a gain is a gain to all of them.
    #[inline(always)]
    fn appraise(&self, concerns: &[f32x4]) -> Appraised {
        let terms = concerns
            .iter()
            .zip(self.changes.as_ref())
            .map(|(&concern, &[up, down])| (concern * up, concern * down));
        let (gain, loss) = terms.reduce(|sum, term| (sum.0 + term.0, sum.1 + term.1)).unwrap_or_default();
        Appraised { gain, loss, prospect: self.prospect, fact: self.fact }
    }
}

#[derive(Clone, Copy)]
struct Appraised {
    gain: f32x4,
    loss: f32x4,
    prospect: f32x4,
    fact: f32x4,
}

impl Appraised {
    /// `other` in the lanes of `mask`.
    #[inline(always)]
    fn replace(&mut self, mask: f32x4, other: Self) {
        self.gain = mask.select(other.gain, self.gain);
        self.loss = mask.select(other.loss, self.loss);
        self.prospect = mask.select(other.prospect, self.prospect);
        self.fact = mask.select(other.fact, self.fact);
    }

    /// Decays joy, hope, distress and fear, then adds to them.
    #[inline(always)]
    fn feel(self, [joy, hope, distress, fear]: [&mut [f32; LANES]; 4], keep: f32x4) {
        let add = |emotion: &mut [f32; LANES], more: f32x4| {
            *emotion = (f32x4::new(*emotion) * keep + more).to_array();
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
    concerns: Vec<f32x4>,
    /// Joy, hope, distress and fear. These and the choices are padded to whole blocks.
    emotions: [Vec<[f32; LANES]>; 4],
    choices: Vec<[u32; LANES]>,
    steps_since_sweep: u8,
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
            concerns: vec![f32x4::ZERO; blocks * resources],
            emotions: [(); 4].map(|()| vec![[0.0; LANES]; blocks]),
            choices: vec![[0; LANES]; blocks],
            steps_since_sweep: 0,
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
        match self.resources {
            1 => self.step_with::<1>(actions, keep),
            2 => self.step_with::<2>(actions, keep),
            3 => self.step_with::<3>(actions, keep),
            4 => self.step_with::<4>(actions, keep),
            resources => self.choose(resources, &first.0, others.iter().map(|it| &it.0), keep),
        }
        self.sweep();
        Ok(())
    }

    /// With their lengths known, the loops over resources and over two actions unroll.
    fn step_with<const RESOURCES: usize>(&mut self, actions: &[Action], keep: Unit) {
        let sized = |Action(Terms { changes, prospect, fact }): &Action| Terms::<[_; RESOURCES]> {
            changes: std::array::from_fn(|resource| changes[resource]),
            prospect: *prospect,
            fact: *fact,
        };
        match actions {
            [first, second] if first.changes_nothing() => self.act_or_not(&sized(second), keep),
            [first, second] => self.choose(RESOURCES, &sized(first), std::iter::once(&sized(second)), keep),
            _ => self.choose(RESOURCES, &actions[0].0, actions[1..].iter().map(|it| &it.0), keep),
        }
    }

    /// The commonest choice, between doing nothing and one action, has nothing to select: only a mask.
    fn act_or_not<const RESOURCES: usize>(&mut self, action: &Terms<[[f32x4; 2]; RESOURCES]>, keep: Unit) {
        let (keep, one) = (f32x4::splat(keep.get() as f32), f32x4::splat(f32::from_bits(1)));
        let blocks = self.concerns.chunks_exact(RESOURCES).zip(by_block(&mut self.emotions));
        for ((concerns, emotions), choices) in blocks.zip(&mut self.choices) {
            let promised = action.appraise(concerns);
            let acts = promised.gain.simd_gt(promised.loss);
            Appraised { gain: promised.gain & acts, loss: promised.loss & acts, ..promised }
                .feel(emotions, keep);
            *choices = wide::bytemuck::cast(one & acts);
        }
    }

    #[inline(always)]
    fn choose<'a, Changes: AsRef<[[f32x4; 2]]> + 'a>(
        &mut self,
        resources: usize,
        first: &Terms<Changes>,
        others: impl Iterator<Item = &'a Terms<Changes>> + Clone,
        keep: Unit,
    ) {
        let keep = f32x4::splat(keep.get() as f32);
        let blocks = self.concerns.chunks_exact(resources).zip(by_block(&mut self.emotions));
        for ((concerns, emotions), choices) in blocks.zip(&mut self.choices) {
            let (mut best, mut chosen) = (first.appraise(concerns), f32x4::ZERO);
            for (index, action) in (1..).zip(others.clone()) {
                let next = action.appraise(concerns);
                let better = (next.gain - next.loss).simd_gt(best.gain - best.loss);
                best.replace(better, next);
                // The index rides in a float's bits, so it needs no conversion.
                chosen = better.select(f32x4::splat(f32::from_bits(index)), chosen);
            }
            best.feel(emotions, keep);
            *choices = wide::bytemuck::cast(chosen);
        }
    }

    /// A time step without a choice: keep this share of every emotion, and let each agent appraise the one of
    /// `outcomes` that `which` names for it.
    pub fn appraise(&mut self, outcomes: &[Action], which: &[u32], keep: Unit) -> Result<(), CrowdError> {
        let (first, others) = self.accept(outcomes)?;
        self.one_each(which.len())?;
        if let Some(&index) = which.iter().find(|&&index| index as usize >= outcomes.len()) {
            return Err(CrowdError::Index { what: "outcome", index: index as usize, count: outcomes.len() });
        }
        let keep = f32x4::splat(keep.get() as f32);
        let blocks = self.concerns.chunks_exact(self.resources).zip(by_block(&mut self.emotions));
        for ((concerns, emotions), which) in blocks.zip(which.chunks(LANES)) {
            let (mut felt, which) = (first.0.appraise(concerns), block(which, |index| index as f32));
            for (index, outcome) in (1_u16..).zip(others) {
                felt.replace(which.simd_eq(f32x4::splat(index.into())), outcome.0.appraise(concerns));
            }
            felt.feel(emotions, keep);
        }
        self.sweep();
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

    fn sweep(&mut self) {
        self.steps_since_sweep = (self.steps_since_sweep + 1) % SWEEP_STEPS;
        if self.steps_since_sweep == 0 {
            for block in self.emotions.iter_mut().flatten() {
                let emotion = f32x4::new(*block);
                *block = (emotion & emotion.simd_gt(f32x4::splat(FAINT))).to_array();
            }
        }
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
        if let Some(changes) = actions.iter().map(|it| it.0.changes.len()).find(|&it| it != self.resources) {
            return Err(AcoreError::WrongLength { resources: self.resources, changes }.into());
        }
        Ok(actions.split_first().ok_or(AcoreError::NoActions)?)
    }
}

/// Up to a block of values, padded with 0.
fn block<T: Copy>(values: &[T], number: impl Fn(T) -> f32) -> f32x4 {
    f32x4::new(std::array::from_fn(|lane| values.get(lane).map_or(0.0, |&value| number(value))))
}

#[inline(always)]
fn by_block(emotions: &mut [Vec<[f32; LANES]>; 4]) -> impl Iterator<Item = [&mut [f32; LANES]; 4]> {
    let [joy, hope, distress, fear] = emotions;
    (joy.iter_mut().zip(hope).zip(distress).zip(fear))
        .map(|(((joy, hope), distress), fear)| [joy, hope, distress, fear])
}

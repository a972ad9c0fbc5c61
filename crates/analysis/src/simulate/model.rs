//! How simulated participants answer: a rating is a person's own level, plus the stated effect, plus noise.

use affectarium_scenes::{Random, Seed};
use affectarium_study::format::{Measure, Question, Response};
use affectarium_study::kinds::question::{self, Values};
use affectarium_study::log::Log;
use affectarium_study::robot::eligible_answer;
use affectarium_study::{Page, Trial};

use super::StatedEffect;
use crate::catalogue::{Asked, Catalogue, Origin};
use crate::participant::{Scene, average, recognisable, slot};
use crate::scales::Scored;
use crate::table::combinations;

/// How often a simulated participant names the right emotion, beyond guessing.
const RECOGNITION: f64 = 0.6;

/// The most moments that a simulated participant marks at random in one scene.
const MOST_MARKS: f64 = 8.0;

/// One rated question, or a number that is worked out from answers.
#[derive(Clone, Debug)]
pub struct Scale {
    pub id: String,
    pub origin: Origin,
    /// For a scale's score: its items.
    scored: Option<Scored>,
    /// Each condition with its stated effect.
    pub effects: Vec<(String, f64)>,
    range: (f64, f64),
    /// Between two answers, unless any number is one.
    step: Option<f64>,
    person_sd: f64,
    /// What a scale's items share in one trial.
    trial_sd: f64,
    noise_sd: f64,
    /// The rating points that an effect of 1 is worth.
    unit: f64,
    mean_effect: f64,
}

impl Scale {
    pub fn new(asked: &Asked, catalogue: &Catalogue, stated: &[StatedEffect], repeats: u32) -> Self {
        let id = asked.question.id.clone();
        let scored = catalogue.scales.iter().find(|scale| scale.score.id == id).cloned();
        let rated = scored.as_ref().and_then(|it| catalogue.asked(&it.score.items[0])).unwrap_or(asked);
        let (range, step) = match rated.question.values() {
            _ if asked.origin == Origin::Marks => ((0.0, MOST_MARKS), Some(1.0)),
            Values::Scale(scale) => ((scale.least, scale.most), Some(scale.step)),
            Values::Number { min, max, whole } => {
                let low = min.unwrap_or(max.map_or(0.0, |max| max - 100.0));
                let high = max.unwrap_or(low + 100.0);
                if whole { ((low.ceil(), high.floor()), Some(1.0)) } else { ((low, high), None) }
            }
            Values::One { .. } | Values::Several { .. } | Values::Ranked { .. } | Values::Text => {
                unreachable!("only numbers are rated")
            }
        };
        let grain = step.unwrap_or(0.0);
        let of_name = |name: &String| {
            let fits = |item: Option<&String>| {
                stated.iter().rfind(|it| it.condition == *name && it.item.as_ref() == item)
            };
            fits(Some(&id)).or(fits(None)).map_or(0.0, |it| it.size)
        };
        let (factors, cells) = (&catalogue.crossed, combinations(&catalogue.crossed));
        let effect = |condition: &String| {
            let cell = catalogue.condition_ids().position(|it| it == condition).and_then(|at| cells.get(at));
            let levels =
                factors.iter().zip(cell.into_iter().flatten()).map(|(factor, &level)| &factor.levels[level]);
            (
                condition.clone(),
                of_name(condition) + levels.filter(|level| *level != condition).map(of_name).sum::<f64>(),
            )
        };
        let effects: Vec<_> = asked.conditions.iter().map(effect).collect();
        // Narrow enough that the scale's ends seldom clip, and wide enough that rounding only adds a twelfth of a step's square.
        let (person_sd, noise_sd) =
            (0.1 * (range.1 - range.0), (0.13 * (range.1 - range.0)).max(grain / 2.0));
        let (items, trial_sd) =
            scored.as_ref().map_or((1, 0.0), |it| (it.score.items.len(), 0.06 * (range.1 - range.0)));
        let repeats = if matches!(asked.origin, Origin::Wins(_)) { 1 } else { repeats };
        let error = (trial_sd.powi(2) + (noise_sd.powi(2) + grain.powi(2) / 12.0) / items as f64)
            / f64::from(repeats);
        let unit = if catalogue.within { 2.0 * error } else { error + person_sd.powi(2) }.sqrt();
        let mean_effect = effects.iter().map(|it| it.1).sum::<f64>() / effects.len().max(1) as f64;
        Self {
            id,
            origin: asked.origin,
            scored,
            effects,
            range,
            step,
            person_sd,
            trial_sd,
            noise_sd,
            unit,
            mean_effect,
        }
    }

    /// One trial's value, as a power curve needs it.
    pub fn draw(&self, effect: f64, level: f64, random: &mut Random) -> f64 {
        let Some(scored) = &self.scored else { return self.rate(effect, level, random) };
        let level = level + random.normal() * self.trial_sd / self.person_sd;
        average(scored.score.items.iter().map(|_| self.rate(effect, level, random))).unwrap_or_default()
    }

    /// The answer of the participant with this seed to its question, or to one of its items, in a trial.
    pub fn answer(&self, question: &String, trial: Trial, seed: Seed, noise: &mut Random) -> f64 {
        let mut level = seed.stream(&format!("level of {}", self.id)).normal();
        let Some(scored) = &self.scored else {
            return self.rate(self.effect(&trial.condition.id), level, noise);
        };
        level += seed.stream(&format!("{} in trial {}", self.id, trial.number)).normal() * self.trial_sd
            / self.person_sd;
        scored.keyed(question, self.rate(self.effect(&trial.condition.id), level, noise))
    }

    pub fn effect(&self, condition: &str) -> f64 {
        self.effects.iter().find(|it| it.0 == condition).map_or(0.0, |it| it.1)
    }

    /// `level` is the person's own, as a standard normal draw.
    pub fn rate(&self, effect: f64, level: f64, random: &mut Random) -> f64 {
        let (low, high) = self.range;
        let own = low.midpoint(high) + level * self.person_sd + random.normal() * self.noise_sd;
        let latent = own + (effect - self.mean_effect) * self.unit;
        match self.step {
            Some(step) => {
                question::Scale { least: low, most: high, step, labels: Vec::new() }.nearest(latent)
            }
            None => latent.max(low).min(high),
        }
    }
}

/// Whether the stated effects reach a question. Reports of frequency follow the screen, unless they are singled out.
pub fn is_modelled(asked: &Asked, catalogue: &Catalogue, stated: &[StatedEffect]) -> bool {
    let id = &asked.question.id;
    asked.question.expect.is_none()
        && (!matches!(asked.question.measures, Some(Measure::Frequency | Measure::Valence))
            || stated.iter().any(|effect| effect.item.as_ref() == Some(id))
            || catalogue.plan.primary.iter().any(|test| test.item == *id))
}

/// Answers about faces follow those of `seen`, or else those of the run itself.
pub fn answers(
    scales: &[Scale],
    seed: Seed,
    seen: Option<&Log>,
) -> impl FnMut(&Question, &Page, &Log) -> Option<Response> {
    let (mut random, mut noise) = (seed.stream("answers"), seed.stream("ratings"));
    move |question, page, log| {
        let has_item =
            |scale: &&Scale| scale.scored.as_ref().is_some_and(|it| it.score.items.contains(&question.id));
        let scale = scales.iter().find(|scale| scale.id == question.id).or(scales.iter().find(has_item));
        if let Some((scale, trial)) = scale.zip(page.trial) {
            return Some(Response::Number(scale.answer(&question.id, trial, seed, &mut noise)));
        }
        let scene = question.measures.and_then(|_| {
            let visits = seen.unwrap_or(log).visits().ok()?;
            visits.iter().filter(|visit| visit.page.trial == page.trial).find_map(Scene::digest)
        });
        let perceived = perceive(question, scene.as_ref(), &mut random).filter(|_| question.expect.is_none());
        Some(perceived.unwrap_or_else(|| eligible_answer(question, &log.as_run.study, &mut random)))
    }
}

/// Answers about faces follow the faces.
fn perceive(question: &Question, scene: Option<&Scene>, random: &mut Random) -> Option<Response> {
    if question.measures? == Measure::Recognition {
        let right = recognisable(question, scene).first().map(|&option| Response::Text(option.clone()));
        return right.filter(|_| random.uniform() < RECOGNITION);
    }
    let (scale, show) = question.values().scale().zip(question.show.as_ref())?;
    let place = match question.measures? {
        Measure::Valence => 0.5 + f64::from(show.expression.valence()) * (0.2 + 0.3 * random.uniform()),
        Measure::Frequency => (2.0 * scene?.shown[slot(show.expression)]).sqrt() + 0.15 * random.normal(),
        _ => return None,
    };
    Some(Response::Number(scale.at(place)))
}

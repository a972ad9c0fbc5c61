//! How simulated participants answer: a rating is a person's own level, plus the stated effect, plus noise.

use affectarium_scenes::{Random, Seed};
use affectarium_study::Page;
use affectarium_study::format::{Measure, Question, Response};
use affectarium_study::kinds::question::{self, Values};
use affectarium_study::log::Log;
use affectarium_study::robot::any_answer;

use super::StatedEffect;
use crate::catalogue::{Asked, Catalogue};
use crate::participant::{Scene, recognisable, slot};

/// How often a simulated participant names the right emotion, beyond guessing.
const RECOGNITION: f64 = 0.6;

/// One rated question.
#[derive(Clone, Debug)]
pub struct Scale {
    pub id: String,
    /// Each condition with its stated effect.
    pub effects: Vec<(String, f64)>,
    range: (f64, f64),
    /// Between two answers, unless any number is one.
    step: Option<f64>,
    person_sd: f64,
    noise_sd: f64,
    /// The rating points that an effect of 1 is worth.
    unit: f64,
    mean_effect: f64,
}

impl Scale {
    pub fn new(asked: &Asked, stated: &[StatedEffect], within: bool, repeats: u32) -> Self {
        let id = asked.question.id.clone();
        let (range, step) = match asked.question.values() {
            Values::Scale(scale) => ((scale.least, scale.most), Some(scale.step)),
            Values::Number { min, max, whole } => {
                let low = min.unwrap_or(max.map_or(0.0, |max| max - 100.0));
                let high = max.unwrap_or(low + 100.0);
                if whole { ((low.ceil(), high.floor()), Some(1.0)) } else { ((low, high), None) }
            }
            Values::One { .. } | Values::Several { .. } | Values::Text => {
                unreachable!("only numbers are rated")
            }
        };
        let grain = step.unwrap_or(0.0);
        let effect = |condition: &String| {
            let fits = |item: Option<&String>| {
                stated.iter().rfind(|it| it.condition == *condition && it.item.as_ref() == item)
            };
            (condition.clone(), fits(Some(&id)).or(fits(None)).map_or(0.0, |it| it.size))
        };
        let effects: Vec<_> = asked.conditions.iter().map(effect).collect();
        // Narrow enough that the scale's ends seldom clip, and wide enough that rounding only adds a twelfth of a step's square.
        let (person_sd, noise_sd) =
            (0.1 * (range.1 - range.0), (0.13 * (range.1 - range.0)).max(grain / 2.0));
        let error = (noise_sd.powi(2) + grain.powi(2) / 12.0) / f64::from(repeats);
        let unit = if within { 2.0 * error } else { error + person_sd.powi(2) }.sqrt();
        let mean_effect = effects.iter().map(|it| it.1).sum::<f64>() / effects.len().max(1) as f64;
        Self { id, effects, range, step, person_sd, noise_sd, unit, mean_effect }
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
        if let Some((scale, trial)) = scales.iter().find(|scale| scale.id == question.id).zip(page.trial) {
            let level = seed.stream(&format!("level of {}", scale.id)).normal();
            return Some(Response::Number(scale.rate(scale.effect(&trial.condition.id), level, &mut noise)));
        }
        let scene = question.measures.and_then(|_| {
            let visits = seen.unwrap_or(log).visits().ok()?;
            visits.iter().filter(|visit| visit.page.trial == page.trial).find_map(Scene::digest)
        });
        let perceived = perceive(question, scene.as_ref(), &mut random).filter(|_| question.expect.is_none());
        Some(perceived.unwrap_or_else(|| any_answer(question, &mut random)))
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

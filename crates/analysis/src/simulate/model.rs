//! How simulated participants answer: a rating is a person's own level, plus the stated effect, plus noise.

use affectarium_scenes::{Random, Seed};
use affectarium_study::Page;
use affectarium_study::format::{Measure, Question, QuestionKind, Response};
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
    whole: bool,
    person_sd: f64,
    noise_sd: f64,
    /// The rating points that an effect of 1 is worth.
    unit: f64,
    mean_effect: f64,
}

impl Scale {
    pub fn new(asked: &Asked, stated: &[StatedEffect], within: bool, repeats: u32) -> Self {
        let id = asked.question.id.clone();
        let (range, whole) = match asked.question.kind {
            QuestionKind::Number { min, max, whole } => {
                let low = min.unwrap_or(max.map_or(0.0, |max| max - 100.0));
                let high = max.unwrap_or(low + 100.0);
                (if whole { (low.ceil(), high.floor()) } else { (low, high) }, whole)
            }
            _ => ((1.0, asked.points().map_or(7.0, f64::from)), true),
        };
        let effect = |condition: &String| {
            let fits = |item: Option<&String>| {
                stated.iter().rfind(|it| it.condition == *condition && it.item.as_ref() == item)
            };
            (condition.clone(), fits(Some(&id)).or(fits(None)).map_or(0.0, |it| it.size))
        };
        let effects: Vec<_> = asked.conditions.iter().map(effect).collect();
        // Narrow enough that the scale's ends seldom clip, and wide enough that rounding only adds a variance of 1/12.
        let (person_sd, noise_sd) =
            (0.1 * (range.1 - range.0), (0.13 * (range.1 - range.0)).max(f64::from(whole) / 2.0));
        let error = (noise_sd.powi(2) + f64::from(whole) / 12.0) / f64::from(repeats);
        let unit = if within { 2.0 * error } else { error + person_sd.powi(2) }.sqrt();
        let mean_effect = effects.iter().map(|it| it.1).sum::<f64>() / effects.len().max(1) as f64;
        Self { id, effects, range, whole, person_sd, noise_sd, unit, mean_effect }
    }

    pub fn effect(&self, condition: &str) -> f64 {
        self.effects.iter().find(|it| it.0 == condition).map_or(0.0, |it| it.1)
    }

    /// `level` is the person's own, as a standard normal draw.
    pub fn rate(&self, effect: f64, level: f64, random: &mut Random) -> f64 {
        let (low, high) = self.range;
        let own = low.midpoint(high) + level * self.person_sd + random.normal() * self.noise_sd;
        let latent = own + (effect - self.mean_effect) * self.unit;
        if self.whole { latent.round() } else { latent }.max(low).min(high)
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

pub fn answers(scales: &[Scale], seed: Seed) -> impl FnMut(&Question, &Page, &Log) -> Option<Response> {
    let (mut random, mut noise) = (seed.stream("answers"), seed.stream("ratings"));
    move |question, page, log| {
        if let Some((scale, trial)) = scales.iter().find(|scale| scale.id == question.id).zip(page.trial) {
            let level = seed.stream(&format!("level of {}", scale.id)).normal();
            return Some(Response::Number(scale.rate(scale.effect(&trial.condition.id), level, &mut noise)));
        }
        let this_trial = log.steps.iter().filter(|step| step.trial == page.trial.map(|trial| trial.number));
        let scene = question.measures.and_then(|_| this_trial.into_iter().find_map(Scene::digest));
        let perceived = perceive(question, scene.as_ref(), &mut random).filter(|_| question.expect.is_none());
        Some(perceived.unwrap_or_else(|| any_answer(question, &mut random)))
    }
}

/// Answers about faces follow the faces.
fn perceive(question: &Question, scene: Option<&Scene>, random: &mut Random) -> Option<Response> {
    if question.measures? == Measure::Recognition {
        let right = recognisable(question, scene).first().map(|&option| Response::Text(option.clone()));
        return right.filter(|_| {
            matches!(question.kind, QuestionKind::Single { .. }) && random.uniform() < RECOGNITION
        });
    }
    let (QuestionKind::Likert { points, .. }, Some(show)) = (&question.kind, &question.show) else {
        return None;
    };
    let place = match question.measures? {
        Measure::Valence => 0.5 + f64::from(show.expression.valence()) * (0.2 + 0.3 * random.uniform()),
        Measure::Frequency => (2.0 * scene?.shown[slot(show.expression)]).sqrt() + 0.15 * random.normal(),
        _ => return None,
    };
    Some(Response::Number(1.0 + (place.clamp(0.0, 1.0) * f64::from(points - 1)).round()))
}

//! The decision rule of Gomes et al. (2013): whether one condition is more believable than another.

use affectarium_stats::binomial_at_least;
use affectarium_study::format::{Measure, Response, TestKind};

use super::finding::Finding;
use super::item::Item;
use crate::pairs;
use crate::participant::recognisable;
use crate::sample::Sample;

/// The claim that `first` is more believable than `second`.
pub struct Claim {
    pub first: String,
    pub second: String,
    /// The dimensions on which `first` is significantly higher.
    pub higher: Vec<String>,
    pub lower: Vec<String>,
    /// 1 if `first`'s predictability is significantly nearer an end of its scale, −1 if `second`'s is, else 0.
    /// `None` if it wasn't asked.
    pub more_extreme: Option<i8>,
    /// Of `first`'s emotions.
    pub recognition: Option<Recognition>,
    alpha: f64,
}

#[derive(Clone, Copy)]
pub struct Recognition {
    pub right: usize,
    pub n: usize,
    pub chance: f64,
    /// One-sided.
    pub p: f64,
}

impl Claim {
    /// The rule's four requirements, in the thesis's order. `None` where the study lacks the question.
    pub fn requirements(&self) -> [Option<bool>; 4] {
        [
            self.more_extreme.map(|direction| direction <= 0),
            Some(self.lower.is_empty()),
            Some(!self.higher.is_empty() || self.more_extreme == Some(-1)),
            self.recognition.map(|recognition| recognition.p < self.alpha),
        ]
    }

    /// `None` if nothing speaks against it, but a requirement could not be checked.
    pub fn supported(&self) -> Option<bool> {
        let requirements = self.requirements();
        if requirements.contains(&Some(false)) {
            Some(false)
        } else {
            (!requirements.contains(&None)).then_some(true)
        }
    }
}

pub fn claims(sample: &Sample, items: &[Item]) -> Vec<Claim> {
    let measuring = |measure| items.iter().filter(move |item| item.asked.question.measures == Some(measure));
    let alpha = sample.catalogue.plan.alpha;
    let claim = |[first, second]: [&str; 2]| {
        let direction = |item: &Item, score: &dyn Fn(f64) -> f64| {
            let scores = item.compared(&[first, second]).scored(score);
            let asked_in_both = scores.cells.len() == 2;
            asked_in_both.then(|| Finding::suited(TestKind::Wilcoxon, &scores).direction(alpha))
        };
        let dimensions: Vec<_> = measuring(Measure::Believability)
            .filter_map(|item| Some((item.id(), direction(item, &|rating| rating)?)))
            .collect();
        let going = |way: i8| dimensions.iter().filter(|it| it.1 == way).map(|it| it.0.to_owned()).collect();
        let more_extreme = measuring(Measure::Predictability).find_map(|item| {
            let middle = item.asked.middle()?;
            direction(item, &|rating| (rating - middle).abs())
        });
        (!dimensions.is_empty()).then(|| Claim {
            first: first.into(),
            second: second.into(),
            higher: going(1),
            lower: going(-1),
            more_extreme,
            recognition: recognition(sample, first),
            alpha,
        })
    };
    let conditions: Vec<&str> = sample.catalogue.condition_ids().collect();
    pairs(&conditions).flat_map(|(a, b)| [[*a, *b], [*b, *a]]).filter_map(claim).collect()
}

/// From each participant's first answer that has one right option, so that the answers are independent.
fn recognition(sample: &Sample, condition: &str) -> Option<Recognition> {
    let questions = sample.catalogue.asked.iter().map(|asked| &asked.question);
    let questions: Vec<_> =
        questions.filter(|question| question.measures == Some(Measure::Recognition)).collect();
    let marked: Vec<(bool, usize)> = (sample.analysed.iter())
        .filter_map(|person| {
            let ours =
                person.answers.iter().filter(|it| it.condition.as_deref().is_none_or(|it| it == condition));
            ours.into_iter().find_map(|given| {
                let question = questions.iter().find(|question| question.id == given.question)?;
                let scene = person.scenes.iter().find(|scene| Some(scene.trial) == given.trial);
                match (&given.value, recognisable(question, scene).as_slice()) {
                    (Response::Text(choice), [right]) => Some((choice == *right, question.options().len())),
                    _ => None,
                }
            })
        })
        .collect();
    let chance = 1.0 / marked.iter().map(|it| it.1).min()? as f64;
    let (right, n) = (marked.iter().filter(|it| it.0).count(), marked.len());
    Some(Recognition { right, n, chance, p: binomial_at_least(right, n, chance) })
}

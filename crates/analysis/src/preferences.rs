//! Choices between two conditions, from comparison steps and from closing questions.

use std::collections::BTreeMap;

use affectarium_stats::{self as stats, BradleyTerry, Computed};
use affectarium_study::format::{Measure, Question, Response};
use affectarium_study::kinds::step::Preference;

use crate::participant::{Given, average};
use crate::sample::Sample;

/// One choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Preferred {
    /// The id of its step, or of its closing question.
    pub source: String,
    pub conditions: [String; 2],
    pub stimulus: String,
    pub in_turn: bool,
    /// 1, 0, or a half for a tie. `None` if a model failed, so that nothing was asked.
    pub first_won: Option<f64>,
    pub response_ms: Option<u64>,
}

fn first_won(chosen: Option<usize>) -> f64 {
    chosen.filter(|&side| side < 2).map_or(0.5, |side| 1.0 - side as f64)
}

impl Preferred {
    pub fn of(step: &str, it: &Preference) -> Self {
        Self {
            source: step.into(),
            conditions: [0, 1].map(|side| it.conditions.get(side).cloned().unwrap_or_default()),
            stimulus: it.stimulus.clone(),
            in_turn: it.in_turn,
            first_won: (!it.has_failed()).then(|| first_won(it.chosen)),
            response_ms: Some(it.response_ms),
        }
    }

    /// An answer of "the first" or "the second", in terms of the participant's order.
    pub fn closing(question: &Question, answer: &Response, order: &[String]) -> Option<Self> {
        let (Some(Measure::Preference), Response::Text(option), [first, second]) =
            (question.measures, answer, order)
        else {
            return None;
        };
        Some(Self {
            source: question.id.clone(),
            conditions: [first.clone(), second.clone()],
            stimulus: String::new(),
            in_turn: true,
            first_won: Some(first_won(question.options().iter().position(|it| it == option))),
            response_ms: None,
        })
    }

    /// What each side got of it.
    pub fn shares(&self) -> impl Iterator<Item = (&String, f64)> {
        self.first_won.into_iter().flat_map(|won| self.conditions.iter().zip([won, 1.0 - won]))
    }
}

/// From one person's choices on one step: the share that each condition won.
pub fn wins(choices: &[Preferred]) -> impl Iterator<Item = Given> {
    let mut shares = BTreeMap::<_, Vec<f64>>::new();
    for choice in choices {
        choice.shares().for_each(|(condition, share)| {
            shares.entry((&choice.source, condition)).or_default().push(share)
        });
    }
    shares.into_iter().map(|((step, condition), shares)| Given {
        question: format!("{step}_wins"),
        trial: None,
        condition: Some(condition.clone()),
        value: Response::Number(average(shares.into_iter()).unwrap_or_default()),
        response_ms: None,
    })
}

/// Everyone's choices from one source.
pub struct Tournament<'a> {
    pub source: &'a str,
    /// Those that met, in the study's order.
    pub conditions: Vec<&'a str>,
    pub choices: Vec<stats::Preference>,
    /// How many were lost to a model's fault.
    pub failed: usize,
    pub fit: Computed<BradleyTerry>,
}

impl<'a> Tournament<'a> {
    pub fn all(sample: &'a Sample) -> Vec<Self> {
        let mut by_source = BTreeMap::<&str, Vec<(usize, &Preferred)>>::new();
        for (chooser, person) in sample.analysed.iter().enumerate() {
            person
                .preferences
                .iter()
                .for_each(|it| by_source.entry(&it.source).or_default().push((chooser, it)));
        }
        let tournament = |(source, all): (&'a str, Vec<(usize, &Preferred)>)| {
            let met = |id: &&str| all.iter().any(|(_, it)| it.conditions.iter().any(|own| own == id));
            let conditions: Vec<&str> = sample.catalogue.condition_ids().filter(met).collect();
            let choice = |&(chooser, it): &(usize, &Preferred)| {
                let [first, second] =
                    it.conditions.each_ref().map(|id| conditions.iter().position(|own| own == id));
                Some(stats::Preference { chooser, pair: [first?, second?], first_won: it.first_won? })
            };
            let choices: Vec<_> = all.iter().filter_map(choice).collect();
            let fit = stats::bradley_terry(conditions.len(), &choices);
            Self { source, conditions, failed: all.len() - choices.len(), choices, fit }
        };
        by_source.into_iter().map(tournament).collect()
    }

    /// Among the choices that `share` gives a number for: how many are 1, a half and 0.
    fn tally(&self, share: impl Fn(&stats::Preference) -> Option<f64>) -> [usize; 3] {
        [1.0, 0.5, 0.0]
            .map(|outcome| self.choices.iter().filter(|choice| share(choice) == Some(outcome)).count())
    }

    /// How often a condition won, tied and lost: against one other, or against any.
    pub fn record(&self, condition: usize, against: Option<usize>) -> [usize; 3] {
        self.tally(|it| {
            let side = it.pair.iter().position(|&own| own == condition)?;
            against
                .is_none_or(|other| it.pair[1 - side] == other)
                .then_some((side as f64 - it.first_won).abs())
        })
    }

    /// The same for whichever came first.
    pub fn first(&self) -> [usize; 3] {
        self.tally(|it| Some(it.first_won))
    }
}

//! Scales: the score that several ratings make, and how well they go together.

use std::collections::BTreeMap;

use affectarium_stats::{self as stats, Computed};
use affectarium_study::format::{Question, QuestionKind, Response, Score};

use crate::Error;
use crate::catalogue::{Asked, Catalogue, Origin};
use crate::participant::{Given, Participant, average};
use crate::sample::Sample;

#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    pub score: Score,
    /// Its items' lowest and highest rating. A table doesn't say.
    pub range: Option<(f64, f64)>,
}

/// Of one scale in one condition, over those who rated every item.
pub struct Reliability {
    pub condition: String,
    pub n: usize,
    pub alpha: Computed<f64>,
    pub omega: Computed<f64>,
}

impl Catalogue {
    /// `range` is for items that have none of their own.
    pub fn add_scale(&mut self, score: Score, range: Option<(f64, f64)>) -> Result<(), Error> {
        let numeric =
            || self.asked.iter().filter(|asked| asked.is_numeric() && asked.origin != Origin::Scale);
        let find = |id: &String| {
            let unknown = || Error::unknown("rating", id, numeric().map(|asked| &*asked.question.id));
            numeric().find(|asked| asked.question.id == *id).ok_or_else(unknown)
        };
        let items: Vec<&Asked> = score.items.iter().map(find).collect::<Result<_, _>>()?;
        let unfit = |fault: &str| Err(Error::Unfit(format!("the scale \"{}\" {fault}", score.id)));
        let ends = |asked: &Asked| asked.scale().map(|scale| (scale.least, scale.most)).or(range);
        let [first, _, ..] = items[..] else { return unfit("needs at least two items") };
        let range = ends(first);
        if self.asked(&score.id).is_some() {
            return unfit("has the name of a question or of another scale");
        } else if (1..items.len()).any(|at| score.items[..at].contains(&score.items[at])) {
            return unfit("has an item twice");
        } else if items.iter().any(|item| ends(item) != range) {
            return unfit("has items of different ranges");
        } else if range.is_none() && !score.reversed.is_empty() {
            return unfit("has a reversed item, and so needs the range of its ratings");
        }
        let mut conditions = first.conditions.clone();
        conditions.retain(|condition| items.iter().all(|item| item.conditions.contains(condition)));
        let kind =
            QuestionKind::Number { min: range.map(|it| it.0), max: range.map(|it| it.1), whole: false };
        let text = format!("{}: the mean of {} items", score.id, items.len());
        self.asked.push(Asked {
            question: Question::new(score.id.clone(), text, kind),
            conditions,
            origin: Origin::Scale,
        });
        self.scales.push(Scored { score, range });
        Ok(())
    }
}

impl Scored {
    /// A rating as it counts.
    pub fn keyed(&self, item: &String, rating: f64) -> f64 {
        self.range
            .filter(|_| self.score.reversed.contains(item))
            .map_or(rating, |(low, high)| low + high - rating)
    }

    /// Each item's mean among `answers`, as it counts. `None` unless they have every item.
    fn row(&self, answers: &[&Given]) -> Option<Vec<f64>> {
        let mean = |item: &String| {
            let own = answers.iter().filter(|given| given.question == *item);
            average(own.filter_map(|given| given.value.number())).map(|mean| self.keyed(item, mean))
        };
        self.score.items.iter().map(mean).collect()
    }

    /// Someone's score in each trial, or for a table in each condition.
    pub fn scores(&self, person: &Participant) -> Result<Vec<Given>, Error> {
        let mut occasions = BTreeMap::<_, Vec<&Given>>::new();
        for given in person.answers.iter().filter(|given| self.score.items.contains(&given.question)) {
            if let Some(((low, high), rating)) = self.range.zip(given.value.number())
                && !(low..=high).contains(&rating)
            {
                let (id, item) = (&person.id, &given.question);
                return Err(Error::Unfit(format!(
                    "{id} rated {item} as {rating}, outside the scale's range of {low} to {high}"
                )));
            }
            occasions.entry((given.trial, &given.condition)).or_default().push(given);
        }
        let score = |((trial, condition), answers): ((_, &Option<String>), Vec<&Given>)| {
            let value = Response::Number(average(self.row(&answers)?.into_iter())?);
            Some(Given {
                question: self.score.id.clone(),
                trial,
                condition: condition.clone(),
                value,
                response_ms: None,
            })
        };
        Ok(occasions.into_iter().filter_map(score).collect())
    }

    /// In each condition, with repeats averaged. A scale outside the repeat has one, named "all".
    pub fn reliabilities(&self, sample: &Sample) -> Vec<Reliability> {
        let conditions = sample.catalogue.asked(&self.score.id).map_or(&[][..], |asked| &asked.conditions);
        let within = |condition: Option<&String>| {
            let row = |person: &Participant| {
                self.row(
                    &person
                        .answers
                        .iter()
                        .filter(|it| it.condition.as_ref() == condition)
                        .collect::<Vec<_>>(),
                )
            };
            let rows: Vec<Vec<f64>> = sample.analysed.iter().filter_map(|person| row(person)).collect();
            let columns: Vec<Vec<f64>> =
                (0..self.score.items.len()).map(|item| rows.iter().map(|row| row[item]).collect()).collect();
            let items: Vec<&[f64]> = columns.iter().map(Vec::as_slice).collect();
            let condition = condition.map_or("all", String::as_str).into();
            Reliability {
                condition,
                n: rows.len(),
                alpha: stats::cronbach_alpha(&items),
                omega: stats::omega_total(&items),
            }
        };
        conditions.iter().map(Some).chain(conditions.is_empty().then_some(None)).map(within).collect()
    }
}

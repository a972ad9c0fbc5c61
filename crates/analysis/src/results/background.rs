//! What is known about participants apart from their ratings, and the comparison of groups by it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use affectarium_stats::{self as stats, Computed, Kendall};
use affectarium_study::format::{QuestionKind, Response, Test};

use super::finding::Finding;
use super::item::Cell;
use crate::catalogue::Asked;
use crate::participant::Participant;
use crate::{alphabetical, pairs};

/// A way to sort participants into groups.
#[derive(Clone, Debug)]
pub struct Trait {
    pub id: String,
    pub label: String,
    /// The groups that have members, with their sizes.
    pub groups: Vec<(String, usize)>,
    /// By participant's id: the group's index, and the value to correlate.
    members: BTreeMap<String, (usize, f64)>,
    /// Whether those values run from less to more.
    pub ordinal: bool,
    /// For a number: everyone's.
    pub numbers: Vec<f64>,
}

impl Trait {
    /// `place` gives a participant's group, and their number if the groups come from splitting one.
    fn new(
        (id, label): (&str, &str),
        names: &[String],
        ordered: bool,
        people: &[Arc<Participant>],
        place: impl Fn(&Participant) -> Option<(usize, Option<f64>)>,
    ) -> Self {
        let placed: Vec<_> = people.iter().filter_map(|person| Some((&person.id, place(person)?))).collect();
        let used = Vec::from_iter(placed.iter().map(|(_, (group, _))| *group).collect::<BTreeSet<_>>());
        let size = |group: usize| placed.iter().filter(|(_, place)| place.0 == group).count();
        let member = |&(id, (group, number)): &(&String, (usize, Option<f64>))| {
            (id.clone(), (used.partition_point(|&it| it < group), number.unwrap_or(group as f64)))
        };
        Self {
            id: id.into(),
            label: label.into(),
            groups: used.iter().map(|&group| (names[group].clone(), size(group))).collect(),
            members: placed.iter().map(member).collect(),
            ordinal: ordered || used.len() == 2,
            numbers: placed.iter().filter_map(|(_, place)| place.1).collect(),
        }
    }

    fn named(
        title: (&str, &str),
        people: &[Arc<Participant>],
        name: fn(&Participant) -> Option<&str>,
    ) -> Self {
        let names: BTreeSet<_> = people.iter().filter_map(|person| name(person)).map(alphabetical).collect();
        let names: Vec<String> = names.into_iter().map(|key| key.1).collect();
        let place =
            |person: &Participant| Some((names.iter().position(|it| Some(&**it) == name(person))?, None));
        Self::new(title, &names, false, people, place)
    }

    fn from_question(asked: &Asked, people: &[Arc<Participant>]) -> Vec<Self> {
        let (id, label) = (&*asked.question.id, &*asked.wording());
        let answer = |person: &Participant| Some(person.given(id, None).next()?.value.clone());
        match &asked.question.kind {
            QuestionKind::Single { options, ordered, .. } => {
                vec![Self::new((id, label), options, *ordered, people, |person| {
                    let Response::Text(choice) = answer(person)? else { return None };
                    Some((options.iter().position(|option| *option == choice)?, None))
                })]
            }
            QuestionKind::Multiple { options, .. } => {
                let ticked = |option: &String| {
                    let title = (&*format!("{id}:{option}"), &*format!("{label} {option}"));
                    Self::new(title, &["not ticked".into(), "ticked".into()], true, people, |person| {
                        let Response::Choices(choices) = answer(person)? else { return None };
                        Some((choices.contains(option).into(), None))
                    })
                };
                options.iter().map(ticked).collect()
            }
            _ => {
                let numbers: Vec<f64> = people.iter().filter_map(|person| answer(person)?.number()).collect();
                let Ok(median) = stats::median(&numbers) else { return Vec::new() };
                // Those at the median go with the lower group, unless that would leave the upper one empty.
                let top_heavy = numbers.iter().all(|&number| number <= median);
                let names = match top_heavy {
                    true => [format!("below {median}"), format!("{median}")],
                    false => [format!("up to {median}"), format!("above {median}")],
                };
                vec![Self::new((id, label), &names, true, people, |person| {
                    let number = answer(person)?.number()?;
                    Some(((number > median || (top_heavy && number == median)).into(), Some(number)))
                })]
            }
        }
    }

    /// Mann–Whitney between two groups. With more: Kruskal–Wallis, and then each pair.
    pub fn compare(&self, cell: &Cell) -> Vec<Finding> {
        let mut values = vec![Vec::new(); self.groups.len()];
        self.beside(cell).for_each(|((group, _), value)| values[group].push(value));
        let named = self.groups.iter().zip(&values).filter(|(_, values)| !values.is_empty());
        let samples: Vec<(&str, &[f64])> = named.map(|((name, _), values)| (&**name, &**values)).collect();
        let all = (samples.len() != 2).then(|| Finding::new(Test::KruskalWallis, &samples));
        all.into_iter()
            .chain(pairs(&samples).map(|(a, b)| Finding::new(Test::MannWhitney, &[*a, *b])))
            .collect()
    }

    /// Its rank correlation with a condition's ratings.
    pub fn correlate(&self, cell: &Cell) -> Option<Correlation> {
        self.ordinal.then(|| Correlation::of(self.beside(cell).map(|((_, own), value)| (own, value))))
    }

    fn beside<'a>(&'a self, cell: &'a Cell) -> impl Iterator<Item = ((usize, f64), f64)> {
        let rated = cell.people.iter().zip(&cell.values);
        rated.filter_map(|(person, &value)| Some((*self.members.get(&person.id)?, value)))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Correlation {
    pub n: usize,
    pub kendall: Computed<Kendall>,
}

impl Correlation {
    pub fn of(points: impl Iterator<Item = (f64, f64)>) -> Self {
        let (x, y): (Vec<f64>, Vec<f64>) = points.unzip();
        Self { n: x.len(), kendall: stats::kendall_tau_b(&x, &y) }
    }
}

/// A ratings file's group, what was logged of the device, and each answer outside the repeat.
pub fn traits(asked: &[Asked], people: &[Arc<Participant>]) -> Vec<Trait> {
    let logged = |id: &str, label, name| {
        let taken = asked.iter().any(|asked| asked.conditions.is_empty() && asked.question.id == id);
        Trait::named((&if taken { format!("logged.{id}") } else { id.into() }, label), people, name)
    };
    let mut all = vec![
        Trait::named(("group", "Group"), people, |person| person.group.as_deref()),
        logged("device", "Input device, as logged", |person| Some(person.device?.name())),
        logged("reduced_motion", "Reduced motion, as logged", |person| {
            Some(if person.reduced_motion? { "reduced" } else { "full" })
        }),
        logged("language", "Language, as logged", |person| person.language.as_deref()),
    ];
    let settings = all.split_off(2);
    let background = asked.iter().filter(|it| it.conditions.is_empty() && it.question.expect.is_none());
    all.extend(background.flat_map(|asked| Trait::from_question(asked, people)));
    all.extend(settings);
    all.retain(|it| !it.groups.is_empty());
    all
}

/// Kendall's τb between each two ordinal traits. The thesis used it to see whether groups are confounded.
pub fn correlations<'a>(traits: &[&'a Trait]) -> Vec<([&'a str; 2], Correlation)> {
    let ordinal: Vec<&Trait> = traits.iter().copied().filter(|it| it.ordinal).collect();
    let correlate = |(a, b): (&&'a Trait, &&'a Trait)| {
        let both = a.members.iter().filter_map(|(id, ours)| Some((ours.1, b.members.get(id)?.1)));
        ([&*a.id, &*b.id], Correlation::of(both))
    };
    pairs(&ordinal).map(correlate).collect()
}

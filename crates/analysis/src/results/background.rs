//! What is known about participants apart from their ratings, and the comparison of groups by it.

use std::collections::BTreeSet;
use std::sync::Arc;

use affectarium_stats::{self as stats, Computed, Kendall};
use affectarium_study::format::{Response, TestKind};
use affectarium_study::kinds::question::Values;

use super::finding::Finding;
use crate::catalogue::{Asked, Catalogue};
use crate::participant::Participant;
use crate::table::Cell;
use crate::{alphabetical, pairs};

/// A way to sort participants into groups.
#[derive(Clone, Debug)]
pub struct Trait {
    pub id: String,
    pub label: String,
    /// The groups that have members, with their sizes.
    pub groups: Vec<(String, usize)>,
    /// By the participant's number in the long table.
    members: Vec<Option<Member>>,
    /// Whether the members' values run from less to more.
    pub ordinal: bool,
    /// For a number: everyone's.
    pub numbers: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    /// An index into [`Trait::groups`].
    group: usize,
    /// What is correlated.
    value: f64,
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
        let places: Vec<_> = people.iter().map(|person| place(person)).collect();
        let placed = || places.iter().flatten();
        let used = Vec::from_iter(placed().map(|(group, _)| *group).collect::<BTreeSet<_>>());
        let size = |wanted: usize| placed().filter(|(group, _)| *group == wanted).count();
        let member = |(group, number): (usize, Option<f64>)| Member {
            group: used.partition_point(|&earlier| earlier < group),
            value: number.unwrap_or(group as f64),
        };
        Self {
            id: id.into(),
            label: label.into(),
            groups: used.iter().map(|&group| (names[group].clone(), size(group))).collect(),
            members: places.iter().map(|place| place.map(member)).collect(),
            ordinal: ordered || used.len() == 2,
            numbers: placed().filter_map(|(_, number)| *number).collect(),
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
        match asked.question.values() {
            Values::One { options, ordered } => {
                vec![Self::new((id, label), options, ordered, people, |person| {
                    let Response::Text(choice) = answer(person)? else { return None };
                    Some((options.iter().position(|option| *option == choice)?, None))
                })]
            }
            Values::Several { options } => {
                let ticked = |option: &String| {
                    let title = (&*format!("{id}:{option}"), &*format!("{label} {option}"));
                    Self::new(title, &["not ticked".into(), "ticked".into()], true, people, |person| {
                        let Response::Choices(choices) = answer(person)? else { return None };
                        Some((choices.contains(option).into(), None))
                    })
                };
                options.iter().map(ticked).collect()
            }
            Values::Ranked { .. } | Values::Text => Vec::new(),
            Values::Scale(_) | Values::Number { .. } => {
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
        let names = self.groups.iter().map(|(name, _)| name.clone()).collect();
        let grouped = cell.grouped(names, |participant| Some(self.members[participant]?.group));
        let filled = grouped.cells.iter().filter(|group| !group.values.is_empty());
        let filled: Vec<&str> = filled.map(|group| group.name.as_str()).collect();
        let compare = |test, groups: &[&str]| Finding::new(test, &grouped.only(0, groups));
        let all = (filled.len() != 2).then(|| compare(TestKind::KruskalWallis, &filled));
        let each_two = pairs(&filled).map(|(first, second)| compare(TestKind::MannWhitney, &[first, second]));
        all.into_iter().chain(each_two).collect()
    }

    /// Its rank correlation with a condition's ratings.
    pub fn correlate(&self, cell: &Cell) -> Option<Correlation> {
        let point = |(participant, rating): (usize, f64)| Some((self.members[participant]?.value, rating));
        self.ordinal.then(|| Correlation::of(cell.rows().filter_map(point)))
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
pub fn traits(catalogue: &Catalogue, people: &[Arc<Participant>]) -> Vec<Trait> {
    let asked = &catalogue.asked;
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
    let background = asked.iter().filter(|it| {
        it.conditions.is_empty()
            && it.question.expect.is_none()
            && !catalogue.is_part_of_scale(&it.question.id)
    });
    all.extend(background.flat_map(|asked| Trait::from_question(asked, people)));
    all.extend(settings);
    all.retain(|it| !it.groups.is_empty());
    all
}

/// Kendall's τb between each two ordinal traits. The thesis used it to see whether groups are confounded.
pub fn correlations<'a>(traits: &[&'a Trait]) -> Vec<([&'a str; 2], Correlation)> {
    let ordinal: Vec<&Trait> = traits.iter().copied().filter(|it| it.ordinal).collect();
    let correlate = |(a, b): (&&'a Trait, &&'a Trait)| {
        let both = a
            .members
            .iter()
            .zip(&b.members)
            .filter_map(|(ours, theirs)| Some((ours.as_ref()?.value, theirs.as_ref()?.value)));
        ([&*a.id, &*b.id], Correlation::of(both))
    };
    pairs(&ordinal).map(correlate).collect()
}

//! Makes one table of one or more files' ratings, settling which spellings mean the same.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use affectarium_study::format::{Question, QuestionKind, Response};

use super::factors::Crossing;
use super::fault::{Assumption, Fault};
use super::rows::{Person, Rating, Ratings};
use super::spelling::{id_key, name_key};
use super::{MAX_CONDITIONS, MAX_GROUPS, MAX_ITEMS, outliers};
use crate::catalogue::{Asked, Catalogue, Origin};
use crate::participant::{Given, Participant};
use crate::{alphabetical, counted, file_name};

#[derive(Debug)]
pub struct Joined {
    pub catalogue: Catalogue,
    /// By id, each after the name of their first file.
    pub participants: Vec<(String, Arc<Participant>)>,
    /// Beyond those of each file.
    pub assumptions: Vec<Assumption>,
}

/// The conditions, items or groups. Names that differ only in letter case or spacing were typed for the same thing.
pub struct Names {
    what: &'static str,
    limit: usize,
    /// As each was first spelled.
    pub names: Vec<String>,
    by_key: BTreeMap<String, usize>,
    by_spelling: BTreeMap<String, usize>,
    assumptions: Vec<Assumption>,
}

impl Names {
    pub fn new(what: &'static str, limit: usize) -> Self {
        let (by_key, by_spelling) = Default::default();
        Self { what, limit, names: Vec::new(), by_key, by_spelling, assumptions: Vec::new() }
    }

    pub fn index(&mut self, name: &str, file: &str) -> Result<usize, Fault> {
        if let Some(&index) = self.by_spelling.get(name) {
            return Ok(index);
        }
        let index = *self.by_key.entry(name_key(name)).or_insert(self.names.len());
        match self.names.get(index) {
            Some(first) => {
                let reason = format!("the {} \"{name}\" was read as \"{first}\"", self.what);
                self.assumptions.push(Assumption::note(file, reason));
            }
            None if index == self.limit => return Err(Fault::TooMany { what: self.what, limit: self.limit }),
            None => self.names.push(name.into()),
        }
        self.by_spelling.insert(name.into(), index);
        Ok(index)
    }
}

/// One spelling of an id in one file. Its indices are into the joined [`Names`].
struct Entry<'a> {
    file: &'a Ratings,
    person: &'a Person,
    group: Option<usize>,
    ratings: Vec<Rating>,
}

impl Entry<'_> {
    /// Two entries that mostly answer the same questions in the same conditions are two people.
    fn may_be(&self, other: &Self) -> bool {
        let cells = |entry: &Self| -> BTreeSet<_> {
            entry.ratings.iter().map(|rating| (rating.condition, rating.item)).collect()
        };
        let (ours, theirs) = (cells(self), cells(other));
        let one_group = self.group.zip(other.group).is_none_or(|(ours, theirs)| ours == theirs);
        one_group && 2 * ours.intersection(&theirs).count() <= ours.len().max(theirs.len())
    }
}

pub fn join(name: &str, files: &[&Ratings]) -> Result<Joined, Fault> {
    let mut conditions = Names::new("condition", MAX_CONDITIONS);
    let mut items = Names::new("item", MAX_ITEMS);
    let mut groups = Names::new("group", MAX_GROUPS);
    let (mut entries, mut crossing) = (Vec::new(), Crossing::of(files)?);
    conditions.names.extend(crossing.iter().flat_map(Crossing::conditions));
    for &file in files {
        let first = entries.len();
        for person in &file.people {
            let group = person.group.as_ref().map(|group| groups.index(group, &file.file)).transpose()?;
            entries.push(Entry { file, person, group, ratings: Vec::new() });
        }
        for rating in &file.ratings {
            let condition = match &mut crossing {
                Some(crossing) => crossing.cell(&file.names[rating.condition], &file.file)?,
                None => conditions.index(&file.names[rating.condition], &file.file)?,
            };
            let item = items.index(&file.names[rating.item], &file.file)?;
            entries[first + rating.person].ratings.push(Rating { condition, item, ..*rating });
        }
    }
    let mut assumptions = far_values(&entries, &items.names);
    let people = identify(&entries, &mut assumptions);
    let participant = |(id, entries): (&String, &Vec<&Entry>)| {
        let given = |rating: &Rating| Given {
            question: items.names[rating.item].clone(),
            trial: None,
            condition: Some(conditions.names[rating.condition].clone()),
            value: Response::Number(rating.value),
            response_ms: None,
        };
        let participant = Participant {
            id: id.clone(),
            simulated: entries.iter().any(|entry| entry.person.simulated),
            pilot: entries.iter().any(|entry| entry.person.pilot),
            group: entries.iter().find_map(|entry| Some(groups.names[entry.group?].clone())),
            answers: entries.iter().flat_map(|entry| &entry.ratings).map(given).collect(),
            ..Participant::default()
        };
        (entries[0].file.file.clone(), Arc::new(participant))
    };
    let participants: Vec<_> = people.iter().map(participant).collect();
    let within = (participants.iter())
        .any(|(_, person)| person.answers.windows(2).any(|two| two[0].condition != two[1].condition));
    let mut catalogue = catalogue(name, within, &entries, &conditions.names, &items.names);
    if let Some(mut crossing) = crossing {
        people.values().for_each(|entries| crossing.observe(entries.iter().flat_map(|entry| &entry.ratings)));
        catalogue.conditions = conditions.names.iter().map(|id| (id.clone(), String::new())).collect();
        catalogue.asked.iter_mut().for_each(|asked| asked.conditions.clone_from(&conditions.names));
        catalogue.crossed = crossing.factors;
        assumptions.extend(crossing.levels.into_iter().flat_map(|names| names.assumptions));
    }
    assumptions.extend([conditions, items, groups].into_iter().flat_map(|names| names.assumptions));
    Ok(Joined { catalogue, participants, assumptions })
}

/// Each participant's entries, by their id.
fn identify<'a>(
    entries: &'a [Entry<'a>],
    assumptions: &mut Vec<Assumption>,
) -> BTreeMap<String, Vec<&'a Entry<'a>>> {
    let mut people = BTreeMap::<String, Vec<&Entry>>::new();
    let mut firsts = BTreeMap::<String, &Entry>::new();
    for (entry, number) in entries.iter().zip(1..) {
        let Person { id, line, .. } = entry.person;
        let first = *firsts.entry(id_key(id)).or_insert(entry);
        let is_namesake = entry.file.has_ids && first.file.has_ids && !std::ptr::eq(first, entry);
        let is_same = is_namesake && entry.may_be(first);
        if is_namesake {
            let elsewhere = match std::ptr::eq(first.file, entry.file) {
                true => String::new(),
                false => format!(" of {}", file_name(&first.file.file)),
            };
            let verdict = if is_same { "the same participant as" } else { "another participant than" };
            let other = &first.person.id;
            let reason = format!("on line {line}, \"{id}\" was read as {verdict} \"{other}\"{elsewhere}");
            assumptions.push(Assumption::notice(&entry.file.file, reason));
        }
        let own_id = match is_same {
            true => first.person.id.clone(),
            false if people.contains_key(id) => format!("{id} ({number})"),
            false => id.clone(),
        };
        people.entry(own_id).or_default().push(entry);
    }
    people
}

/// A notice for each value that lies far from its item's others, at the first place that has it.
fn far_values(entries: &[Entry], items: &[String]) -> Vec<Assumption> {
    let mut by_item = vec![Vec::new(); items.len()];
    for entry in entries {
        entry.ratings.iter().for_each(|rating| by_item[rating.item].push((entry.file, rating)));
    }
    let mut found = BTreeMap::<u64, (&Ratings, &Rating, usize)>::new();
    for ratings in by_item {
        let far = outliers::among(ratings.iter().map(|(_, rating)| rating.value));
        for (file, rating) in ratings {
            if far.binary_search_by(|value| value.total_cmp(&rating.value)).is_ok() {
                found.entry(rating.value.to_bits()).or_insert((file, rating, 0)).2 += 1;
            }
        }
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.sort_by(|a, b| b.1.value.abs().total_cmp(&a.1.value.abs()));
    let notice = |(file, &Rating { line, value, item, .. }, count): (&Ratings, &Rating, usize)| {
        let reason = format!(
            "on line {line}, {value} is far from the other ratings of {}, and was counted {}; \
             if it stands for a missing rating, declare it as a missing code",
            items[item],
            counted(count, "time")
        );
        Assumption::notice(&file.file, reason)
    };
    found.into_iter().take(outliers::MOST_NAMED).map(notice).collect()
}

fn catalogue(
    name: &str,
    within: bool,
    entries: &[Entry],
    conditions: &[String],
    items: &[String],
) -> Catalogue {
    let mut asked_in = vec![BTreeSet::new(); items.len()];
    for rating in entries.iter().flat_map(|entry| &entry.ratings) {
        asked_in[rating.item].insert(rating.condition);
    }
    let sorted = |indices: BTreeSet<usize>| {
        let mut names: Vec<String> = indices.into_iter().map(|index| conditions[index].clone()).collect();
        names.sort_by_key(|name| alphabetical(name));
        names
    };
    let ask = |(id, conditions): (&String, BTreeSet<usize>)| {
        let question = Question::new(
            id.clone(),
            id.clone(),
            QuestionKind::Number { min: None, max: None, whole: false },
        );
        Asked { question, conditions: sorted(conditions), origin: Origin::Answers }
    };
    Catalogue {
        id: name.into(),
        title: name.into(),
        conditions: sorted((0..conditions.len()).collect())
            .into_iter()
            .map(|id| (id, String::new()))
            .collect(),
        within,
        asked: items.iter().zip(asked_in).map(ask).collect(),
        ..Catalogue::default()
    }
}

//! Reads a ratings file: participant, condition, item, value, and perhaps group.

use std::collections::{BTreeMap, BTreeSet};

use affectarium_study::format::Response;
use csv::StringRecord;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use super::table::{Numerals, REQUIRED, Table};
use crate::catalogue::{Asked, Catalogue};
use crate::participant::{Given, Participant};
use crate::{alphabetical, counted};

const MAX_BYTES: usize = 50_000_000;

pub struct Ratings {
    pub catalogue: Catalogue,
    pub participants: Vec<Participant>,
    pub notes: Vec<String>,
}

/// The names in one column. Those that differ only in letter case were typed for the same thing.
struct Names {
    column: &'static str,
    most: usize,
    spelling: BTreeMap<String, String>,
}

impl Names {
    fn spell(&mut self, name: &str, notes: &mut BTreeSet<String>) -> Result<String, String> {
        let first = self
            .spelling
            .entry(name.nfkc().collect::<String>().to_lowercase())
            .or_insert_with(|| name.to_owned())
            .clone();
        if first != name {
            notes.insert(format!("the {} \"{name}\" was read as \"{first}\"", self.column));
        }
        match self.spelling.len() > self.most {
            true => Err(format!("it has more than {} {}s, which is the limit", self.most, self.column)),
            false => Ok(first),
        }
    }
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Ratings, String> {
    if bytes.len() > MAX_BYTES {
        return Err("it is not a log, and is larger than the 50 MB that a ratings file may be".into());
    }
    let table = Table::read(bytes)?;
    let cell = |row: &'_ StringRecord, name: &str| -> String {
        let text = table.column(name).and_then(|column| row.get(column)).unwrap_or_default();
        let bare = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(text);
        // An accent may be stored with its letter or after it, and both look the same.
        bare.trim_matches(|it: char| it.is_control() || it == '\u{200b}').nfc().collect()
    };
    let values = table.column("value").unwrap_or_default();
    let numerals = Numerals::of(table.rows.iter().filter_map(|(_, row)| row.get(values)), table.separator);
    let [mut conditions, mut items, mut groups] = [("condition", 24), ("item", 500), ("group", 24)]
        .map(|(column, most)| Names { column, most, spelling: BTreeMap::new() });
    let (mut people, mut notes, mut blank) = (BTreeMap::<String, Participant>::new(), BTreeSet::new(), 0);
    let mut asked_in = Vec::<(String, BTreeSet<String>)>::new();
    let mut item_places = BTreeMap::<String, usize>::new();
    for (line, row) in &table.rows {
        let cells = REQUIRED.map(|name| cell(row, name));
        if let Some(empty) = cells[..3].iter().position(String::is_empty) {
            return Err(format!("line {line} has no {}; fill it in, or delete the line", REQUIRED[empty]));
        }
        let [id, condition, item, value] = cells;
        let number = numerals.read(&value).map_err(|fault| format!("on line {line}, \"{value}\" {fault}"))?;
        let (condition, item) = (conditions.spell(&condition, &mut notes)?, items.spell(&item, &mut notes)?);
        let person = people.entry(id.clone()).or_insert_with(|| Participant { id, ..Participant::default() });
        // The exports have these columns, and a simulated run must not turn real by being read again.
        let flag =
            |name| !["", "false", "0", "no", "f", "n"].contains(&cell(row, name).to_lowercase().as_str());
        person.simulated |= flag("simulated");
        person.pilot |= flag("pilot");
        let group = cell(row, "group");
        if numerals.read(&group) != Ok(None) || group.eq_ignore_ascii_case("none") {
            let group = groups.spell(&group, &mut notes)?;
            if let Some(other) = person.group.replace(group.clone()).filter(|other| *other != group) {
                return Err(format!(
                    "line {line} puts {} in the group \"{group}\", after \"{other}\"",
                    person.id
                ));
            }
        }
        let Some(value) = number.map(Response::Number) else {
            blank += 1;
            continue;
        };
        let place = *item_places.entry(item.clone()).or_insert_with(|| {
            asked_in.push((item.clone(), BTreeSet::new()));
            asked_in.len() - 1
        });
        asked_in[place].1.insert(condition.clone());
        person.answers.push(Given {
            question: item,
            trial: None,
            condition: Some(condition),
            value,
            response_ms: None,
        });
    }
    if asked_in.is_empty() {
        return Err("it has a header but no ratings".into());
    }
    if blank > 0 {
        notes.insert(format!("{} had no value", counted(blank, "row")));
    }
    let within =
        people.values().any(|it| it.answers.windows(2).any(|two| two[0].condition != two[1].condition));
    let catalogue = catalogue(name, within, asked_in)?;
    Ok(Ratings {
        catalogue,
        participants: people.into_values().collect(),
        notes: notes.into_iter().collect(),
    })
}

fn catalogue(
    name: &str,
    within: bool,
    asked_in: Vec<(String, BTreeSet<String>)>,
) -> Result<Catalogue, String> {
    let sorted = |names: BTreeSet<String>| {
        let mut names = Vec::from_iter(names);
        names.sort_by_key(|name| alphabetical(name));
        names
    };
    let conditions = sorted(asked_in.iter().flat_map(|(_, conditions)| conditions.clone()).collect());
    let ask = |(id, conditions)| {
        let question = serde_json::from_value(json!({ "id": id, "text": id, "kind": "number" }));
        Ok(Asked { question: question.map_err(|error| error.to_string())?, conditions: sorted(conditions) })
    };
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    Ok(Catalogue {
        id: file.into(),
        title: file.into(),
        conditions: conditions.into_iter().map(|id| (id, String::new())).collect(),
        within,
        asked: asked_in.into_iter().map(ask).collect::<Result<_, String>>()?,
        ..Catalogue::default()
    })
}

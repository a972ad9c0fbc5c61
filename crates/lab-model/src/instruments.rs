//! An instrument from a table of items.

use affectarium_analysis::{counted, table_text};
use affectarium_pack::draft::{Draft, Place, same_name};
use affectarium_study::delimited::rows;
use serde_json::{Value, json};

/// As many as a scale can have.
const MAX_ITEMS: usize = 200;
/// Lines that may stand above the columns' names.
const MAX_NOTES: usize = 10;

const TEXT: &[&str] = &["text", "statement", "wording", "item text", "question", "item"];
const ID: &[&str] = &["id", "code", "name", "item id", "item"];
const SCALE: &[&str] = &["scale", "subscale", "construct", "dimension", "factor"];
const REVERSED: &[&str] = &["reversed", "reverse", "reverse coded", "reverse scored", "r"];
const MIN: &[&str] = &["min", "from", "lowest"];
const MAX: &[&str] = &["max", "to", "highest"];

struct Item {
    id: String,
    text: String,
    scales: Vec<String>,
    is_reversed: bool,
    range: (i32, i32),
}

/// What may be an id, from any name.
fn slug(name: &str) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase().chars().take(56).collect()
}

/// An end of a rating scale, unless its cell is blank.
fn end(cell: &str) -> Result<Option<i32>, String> {
    let whole = |number: &f64| number.fract() == 0.0 && (-128.0..=127.0).contains(number);
    match cell.replace('−', "-").parse().ok().filter(whole) {
        None if !cell.is_empty() => Err(format!("“{cell}” can't be the end of a rating scale")),
        number => Ok(number.map(|number| number as i32)),
    }
}

/// What a blank in a column of ends stands for: the others' end, or `usual` if all are blank. Nothing if they differ.
fn common_end<'a>(column: impl Iterator<Item = &'a str>, usual: i32) -> Option<i32> {
    let mut ends = column.filter_map(|cell| end(cell).ok().flatten());
    let first = ends.next().unwrap_or(usual);
    ends.all(|end| end == first).then_some(first)
}

fn item(cells: [&str; 6], (from, to): (Option<i32>, Option<i32>)) -> Result<Item, String> {
    let [text, id, scales, reversed, min, max] = cells;
    let marked = ["(R)", "[R]", "(r)", "[r]"]
        .iter()
        .find_map(|mark| text.strip_suffix(mark).or(text.strip_prefix(mark)));
    let unknown = |which| format!("its {which} rating is blank, and the other items differ in theirs");
    let range = (
        end(min)?.or(from).ok_or_else(|| unknown("lowest"))?,
        end(max)?.or(to).ok_or_else(|| unknown("highest"))?,
    );
    let is_reversed = match reversed.to_lowercase().as_str() {
        "" | "no" | "n" | "false" | "0" | "+" => marked.is_some(),
        "yes" | "y" | "true" | "1" | "r" | "x" | "-" | "reversed" => true,
        _ => return Err(format!("“{reversed}” doesn't say whether the item is reversed. Write yes or no")),
    };
    let scales = scales.split('|').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
    match marked.unwrap_or(text).trim() {
        "" => Err("it has no statement".into()),
        text if text.matches('\n').count() > 1 => Err("a quotation mark is not closed".into()),
        _ if range.0 >= range.1 => Err("its lowest rating is not below its highest".into()),
        text => Ok(Item { id: slug(id), text: text.replace('\n', " "), scales, is_reversed, range }),
    }
}

/// The table that follows a title or a few lines of notes, if there is one.
fn below_notes(text: &str) -> Option<&str> {
    let names_text = |cell: &str| TEXT.iter().any(|name| same_name(cell.trim(), name));
    let mut rests = text.match_indices('\n').take(MAX_NOTES).map(|(at, _)| &text[at + 1..]);
    rests.find(|rest| rows(rest).next().is_some_and(|head| head.len() > 1 && head.iter().any(names_text)))
}

fn items(text: &str) -> Result<Vec<Item>, String> {
    let mut table = rows(text);
    let head = table.next().ok_or("it is empty")?;
    let column = |names: &[&str], taken: Option<usize>| {
        let named =
            |name: &&str| (0..head.len()).find(|&at| Some(at) != taken && same_name(head[at].trim(), name));
        names.iter().find_map(named)
    };
    let Some(statement) = column(TEXT, None) else {
        if let Some(table) = below_notes(text) {
            return items(table);
        }
        return match head.len() > 1 && rows(text).all(|row| row.len() == head.len()) {
            true => Err("its first row names no column “text”".into()),
            false => items(&format!("text\n{text}")),
        };
    };
    let places = [TEXT, ID, SCALE, REVERSED, MIN, MAX]
        .map(|names| column(names, Some(statement).filter(|_| names != TEXT)));
    let table = Vec::from_iter(table.take(MAX_ITEMS + 1));
    let cells =
        Vec::from_iter(table.iter().map(|row| {
            places.map(|place| place.and_then(|place| row.get(place)).unwrap_or_default().trim())
        }));
    let range = (
        common_end(cells.iter().map(|[.., min, _]| *min), 1),
        common_end(cells.iter().map(|[.., max]| *max), 7),
    );
    let read = |at: usize| {
        let read = match table[at].iter().skip(head.len()).any(|cell| !cell.trim().is_empty()) {
            true => Err("it has more cells than the first row has names".into()),
            false => item(cells[at], range),
        };
        read.map_err(|cause| format!("item {}: {cause}", at + 1))
    };
    let items: Vec<Item> = (0..table.len()).map(read).collect::<Result<_, _>>()?;
    match items.len() {
        0 => Err("it has no items".into()),
        1..=MAX_ITEMS => Ok(items),
        _ => Err(format!("it has more than {MAX_ITEMS} items")),
    }
}

/// Gives a questionnaire a new instrument in place of any that it has, and says what it holds. Items that name no
/// scale make one together.
pub fn add(draft: &mut Draft, step: &Place, table: &[u8]) -> Result<String, String> {
    let items = items(&table_text(table))
        .map_err(|cause| format!("This table of items can't be used: {cause}. Nothing was changed."))?;
    let old = draft.text(&step.at("instrument")).to_owned();
    draft.remove(&step.at("instrument"));
    draft.discard_unused(&old);
    let path = (1..)
        .map(|number| format!("instruments/items-{number}.json"))
        .find(|path| draft.file(path).is_none());
    let path = path.unwrap_or_default();
    let empty = json!({ "$schema": "../schemas/instrument.schema.json", "version": 1, "credit": "", "questions": [] });
    draft.put(&path, empty.to_string().into());
    draft.set(&step.at("instrument"), path.as_str().into());
    draft.set(&step.at("grid"), true.into());
    let (file, mut ids, mut names) = (Place::file(&path), Vec::new(), Vec::new());
    for (Item { id, text, range: (from, to), scales, .. }, number) in items.iter().zip(1..) {
        let id = match id.starts_with(|it: char| it.is_ascii_alphabetic()) {
            true => draft.fresh_id(id),
            false => draft.fresh_id(&format!("item{number}")),
        };
        let labels = ["Strongly disagree", "Strongly agree"];
        let question = json!({ "id": id, "kind": "likert", "text": text, "points": to - from + 1, "from": from, "labels": labels });
        draft.insert(&file.at("questions"), usize::MAX, question);
        ids.push(id);
        scales.iter().for_each(|name| {
            names.extend((!names.iter().any(|it: &&str| same_name(it, name))).then_some(name.as_str()))
        });
    }
    let (is_one, mut remarks) = (names.is_empty(), String::new());
    for name in if is_one { vec!["score"] } else { names } {
        let own = items
            .iter()
            .zip(&ids)
            .filter(|(item, _)| is_one || item.scales.iter().any(|it| same_name(it, name)));
        let (all, reversed): (Vec<_>, Vec<_>) =
            own.map(|(item, id)| (id, item.is_reversed.then_some(id))).unzip();
        let id = draft.fresh_id(Some(&*slug(name)).filter(|it| !it.is_empty()).unwrap_or("scale"));
        if all.len() > 1 {
            let reversed: Vec<_> = reversed.into_iter().flatten().collect();
            draft.insert(
                &file.at("scales"),
                usize::MAX,
                json!({ "id": id, "items": all, "reversed": reversed }),
            );
        } else if !is_one {
            remarks += &format!(" “{name}” has only one item, and makes no scale.");
        }
    }
    let (scales, reversed) =
        (draft.entries(&file.at("scales")).len(), items.iter().filter(|item| item.is_reversed).count());
    Ok(format!(
        "Added {}, {reversed} of them reversed, in {}.{remarks} Check their range and labels.",
        counted(ids.len(), "item"),
        counted(scales, "scale")
    ))
}

/// Writes one setting of every question of an instrument.
pub fn set_for_all(draft: &mut Draft, instrument: &Place, key: &str, value: &Value) {
    draft
        .entries(&instrument.at("questions"))
        .iter()
        .for_each(|question| draft.set(&question.at(key), value.clone()));
}

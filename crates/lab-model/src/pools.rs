//! A scene's pool of stimuli, as its form edits it.

use std::collections::BTreeSet;

use affectarium_analysis::counted;
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::Bundle;
use affectarium_study::format::{DesignKind, Study};
use serde_json::Value;

use crate::playing::told;

/// One more than a pool may hold, which is enough for the checker to object.
const LONGEST_RANGE: usize = 101;

fn set(draft: &mut Draft, step: &Place, stimuli: Vec<Value>) {
    draft.set(&step.at("stimuli"), if stimuli.is_empty() { Value::Null } else { stimuli.into() });
}

/// A line's seeds from a text such as "1, 2, 10-15". What is no seed is kept as text, for the checker to object to.
pub fn set_seeds(draft: &mut Draft, step: &Place, text: &str) {
    let seeds = |word: &str| -> Vec<Value> {
        let (first, last) = word.split_once(['-', '–']).unwrap_or((word, word));
        match (first.parse::<u32>(), last.parse::<u32>()) {
            (Ok(first), Ok(last)) if first <= last => {
                (first..=last).take(LONGEST_RANGE).map(Value::from).collect()
            }
            _ => vec![word.into()],
        }
    };
    let words =
        text.split(|it: char| it.is_whitespace() || ",;".contains(it)).filter(|word| !word.is_empty());
    set(draft, step, words.flat_map(seeds).collect());
}

/// A dungeon's recordings. See [`set_files`].
pub fn set_recordings(draft: &mut Draft, step: &Place, recordings: Vec<Value>) {
    set_files(draft, step, "watch", recordings);
}

/// A pool of files. It takes the place of the one file that the step may have had under `key`, and keeps that one.
pub fn set_files(draft: &mut Draft, step: &Place, key: &str, mut files: Vec<Value>) {
    let single = draft.get(&step.at(key)).clone();
    if !files.is_empty() && !single.is_null() {
        if !files.contains(&single) {
            files.insert(0, single);
        }
        draft.remove(&step.at(key));
    }
    set(draft, step, files);
}

/// Whether any scene shows everyone the same events, so that a track can be made for it.
pub fn has_stimuli(draft: &Draft) -> bool {
    let is_fixed = |step: &Place| {
        let is_pooled = !draft.entries(&step.at("stimuli")).is_empty() && !draft.is_kind(step, "media");
        is_pooled
            || ["story", "comparison"].iter().any(|kind| draft.is_kind(step, kind))
            || !draft.text(&step.at("watch")).is_empty()
    };
    draft.steps().iter().any(is_fixed)
}

/// A track to fill in: a row for each face that each event of the fixed stimuli concerns. What happens is told in
/// further columns, which reading a track ignores.
pub fn blank_track(bundle: &Bundle) -> Result<Vec<u8>, String> {
    let head = [
        "stimulus",
        "event",
        "character",
        "emotion",
        "intensity",
        "why",
        "name",
        "at",
        "kind",
        "what_happens",
    ];
    let mut rows = vec![head.map(String::from)];
    for take in bundle.takes(0)? {
        let plot = take.plot()?;
        for (moment, event) in plot.moments.iter().filter_map(|it| Some((it, it.event.as_ref()?))) {
            for who in
                plot.characters.iter().filter(|it| moment.ask.contains(&it.id) && event.concerns(&it.id))
            {
                let (id, at, told) =
                    (event.id.to_string(), format!("{:.1}", event.seconds), told(&plot, event));
                let cells = [
                    &take.staging.name,
                    &id,
                    &who.id,
                    "",
                    "",
                    "",
                    &inert(&who.name),
                    &at,
                    event.kind,
                    &inert(&told),
                ];
                rows.push(cells.map(String::from));
            }
        }
    }
    // Without the mark, Excel misreads names that aren't ASCII.
    let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
    rows.iter().try_for_each(|row| table.write_record(row)).map_err(|error| error.to_string())?;
    table.into_inner().map_err(|error| error.to_string())
}

/// Text that no spreadsheet takes for a formula.
fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

/// How many people it takes to balance a study, and why.
pub fn balance(study: &Study) -> String {
    let all = study.orders();
    let orders = all.iter().collect::<BTreeSet<_>>().len().max(1);
    let noun = if study.design.kind == DesignKind::Between { "condition" } else { "order" };
    let why = match all.len() / orders {
        0 | 1 => String::new(),
        deals => format!(": {}, each with {deals} ways to deal the stimuli", counted(orders, noun)),
    };
    format!("For balance, recruit a multiple of {}{why}.", all.len())
}

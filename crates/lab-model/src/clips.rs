//! Giving a step its clips by their files' names, such as "Happy_Greeting.mp4" for a condition and a stimulus.

use std::collections::BTreeSet;

use affectarium_pack::draft::{Draft, Place, is_for_clips};
use affectarium_study::check::image_type;
use serde_json::Value;

/// What a file's name says.
struct Named {
    condition: Option<String>,
    language: Option<String>,
    /// The other words of its name.
    stimulus: String,
    ending: String,
}

fn words(text: &str) -> Vec<String> {
    text.split(|it: char| !it.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Takes out of `name` the words of one of `known`: of the longest, since "very-sad" holds "sad".
fn take(name: &mut Vec<String>, known: &[String]) -> Option<String> {
    let found = known.iter().filter_map(|it| {
        let own = Some(words(it)).filter(|own| !own.is_empty())?;
        Some((it, name.windows(own.len()).position(|run| run == own)?, own.len()))
    });
    let (it, at, length) = found.rev().max_by_key(|found| found.2)?;
    name.drain(at..at + length);
    Some(it.clone())
}

impl Named {
    /// A condition may also be the name of its folder.
    fn of(path: &str, conditions: &[String], languages: &[String]) -> Self {
        let (stem, ending) = path.rsplit_once('.').unwrap_or((path, ""));
        let mut parts = stem.rsplit('/').map(words);
        let (mut name, mut folder) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let condition = take(&mut name, conditions).or_else(|| take(&mut folder, conditions));
        // Only at the end, since "it" and "no" are words too.
        let language =
            languages.iter().find(|code| name.len() > words(code).len() && name.ends_with(&words(code)));
        name.truncate(name.len() - language.map_or(0, |code| words(code).len()));
        let stimulus = name.join("-").replace(|it: char| !it.is_ascii(), "x");
        Self { condition, language: language.cloned(), stimulus, ending: ending.to_lowercase() }
    }

    fn pattern(&self, folder: &str) -> String {
        let named = [
            self.condition.as_ref().map(|_| "{condition}"),
            Some("{stimulus}").filter(|_| !self.stimulus.is_empty()),
        ];
        let name = named.into_iter().flatten().collect::<Vec<_>>().join("-");
        let language = if self.language.is_some() { ".{language}" } else { "" };
        format!("{folder}/{}{language}.{}", if name.is_empty() { "clip" } else { &name }, self.ending)
    }

    fn fill(&self, pattern: &str) -> String {
        let path = pattern.replace("{condition}", self.condition.as_deref().unwrap_or_default());
        path.replace("{stimulus}", &self.stimulus)
            .replace("{language}", self.language.as_deref().unwrap_or_default())
    }
}

/// The step at `cursor`, if it shows a clip and all of these files could be part of that.
pub fn taker(draft: &Draft, cursor: &Place, given: &[(String, Vec<u8>)]) -> Option<Place> {
    let suits = |(path, bytes): &(String, Vec<u8>)| is_for_clips(path) || image_type(bytes).is_some();
    let step = draft.steps().into_iter().find(|step| draft.is_kind(step, "media") && step.holds(cursor));
    step.filter(|_| given.iter().all(suits))
}

/// Gives `step` these clips and captions. Returns their paths.
pub fn give(draft: &mut Draft, step: &Place, given: Vec<(String, Vec<u8>)>) -> Result<Vec<String>, String> {
    let expected = ["file", "captions"].map(|key| draft.filled(step, key)).concat();
    let is_expected = |path: &str| expected.iter().any(|it| it.rsplit('/').next() == path.rsplit('/').next());
    let has_namesakes =
        expected.iter().map(|it| it.rsplit('/').next()).collect::<BTreeSet<_>>().len() < expected.len();
    if !has_namesakes && given.iter().all(|(path, _)| is_expected(path)) {
        return draft.add(given);
    }
    let (captions, clips) = given.into_iter().partition(|(path, _)| path.to_lowercase().ends_with(".vtt"));
    Ok([arrange(draft, step, "file", clips)?, arrange(draft, step, "captions", captions)?].concat())
}

fn arrange(
    draft: &mut Draft,
    step: &Place,
    key: &str,
    given: Vec<(String, Vec<u8>)>,
) -> Result<Vec<String>, String> {
    let listed = |list, key| {
        Vec::from_iter(draft.entries(&Place::study(list)).iter().map(|it| draft.text(&it.at(key)).to_owned()))
    };
    let (conditions, languages) = (draft.condition_ids(), listed("languages", "code"));
    let named: Vec<Named> = given.iter().map(|(path, _)| Named::of(path, &conditions, &languages)).collect();
    let Some(first) = named.first() else { return Ok(Vec::new()) };
    let others = Vec::from_iter(draft.steps().into_iter().filter(|other| other != step));
    let mut folders =
        (1..).map(|number| if number == 1 { "clips".into() } else { format!("clips/{number}") });
    let is_free =
        |folder: &String| others.iter().all(|other| draft.text(&other.at(key)) != first.pattern(folder));
    let folder = folders.find(is_free).unwrap_or_default();
    let mut pattern = first.pattern(&folder);
    if let Some(odd) = named.iter().position(|it| it.pattern(&folder) != pattern) {
        return Err(format!(
            "{} and {} are not named alike. Give them the same format, and put a condition's short name ({}) in \
            every name or in none. Nothing was changed.",
            given[0].0,
            given[odd].0,
            conditions.join(", ")
        ));
    }
    let is_more = pattern == draft.text(&step.at(key))
        && draft.filled(step, key).iter().any(|it| draft.own().contains_key(it));
    let mut stimuli: Vec<Value> = draft.get(&step.at("stimuli")).as_array().cloned().unwrap_or_default();
    if key == "file" {
        stimuli.retain(|_| is_more);
        for stimulus in named.iter().map(|it| Value::from(&*it.stimulus)).filter(|it| it != "") {
            stimuli.extend((!stimuli.contains(&stimulus)).then_some(stimulus));
        }
    }
    // Outside a trial nothing is dealt.
    if stimuli.is_empty() || stimuli.len() == 1 && step.parent() == Place::study("steps") {
        (pattern, stimuli) = (pattern.replace("{stimulus}", &first.stimulus), Vec::new());
    }
    let paths: Vec<String> = named.iter().map(|it| it.fill(&pattern)).collect();
    if let Some(twice) = (1..paths.len()).find(|&at| paths[..at].contains(&paths[at])) {
        return Err(format!(
            "{} and another file would both be {}. Rename one.",
            given[twice].0, paths[twice]
        ));
    }
    if !is_more {
        draft.filled(step, key).iter().for_each(|old| draft.discard(old));
    }
    if key == "file"
        && !is_more
        && !draft.filled(step, "captions").iter().any(|it| draft.own().contains_key(it))
    {
        // They were those of the example's clips.
        draft.remove(&step.at("captions"));
    }
    draft.set(&step.at(key), pattern.into());
    draft.set(&step.at("stimuli"), if stimuli.is_empty() { Value::Null } else { stimuli.into() });
    paths.iter().zip(given).for_each(|(path, (_, bytes))| draft.put(path, bytes));
    Ok(paths)
}

//! A draft's stories, as the script's editor changes them.

use affectarium_pack::draft::{Draft, Place};
use serde_json::{Value, json};

use crate::{casts, pools};

fn steps(draft: &Draft) -> impl Iterator<Item = Place> {
    draft.steps().into_iter().filter(|step| draft.is_kind(step, "story") || draft.is_kind(step, "comparison"))
}

fn paths_of(draft: &Draft, step: &Place) -> Vec<String> {
    let key = format!("{}.file", draft.step_id(step));
    let set = draft.conditions().iter().map(|condition| condition.at("set").entry(&key)).collect();
    let named = [vec![step.at("file")], draft.entries(&step.at("stimuli")), set].concat();
    named.iter().map(|it| draft.text(it).to_owned()).filter(|path| !path.is_empty()).collect()
}

/// The path of each story that the study shows.
pub fn paths(draft: &Draft) -> Vec<String> {
    let mut paths = Vec::new();
    for path in steps(draft).flat_map(|step| paths_of(draft, &step)) {
        paths.extend((!paths.contains(&path)).then_some(path));
    }
    paths
}

/// Those of them that forms can show.
pub fn readable(draft: &Draft) -> Vec<String> {
    paths(draft).into_iter().filter(|path| draft.get(&Place::file(path)).is_object()).collect()
}

fn people_of(draft: &Draft, step: &Place) -> Vec<String> {
    let cast = Some(draft.text(&step.at("cast"))).filter(|path| !path.is_empty()).unwrap_or(casts::DRAWN);
    draft
        .entries(&Place::file(cast).at("people"))
        .iter()
        .map(|it| draft.text(&it.at("name")).into())
        .collect()
}

/// The names of those who could play in a story.
pub fn people(draft: &Draft, story: &Place) -> Vec<String> {
    let step = steps(draft).find(|step| paths_of(draft, step).iter().any(|path| path == story.file_path()));
    step.map(|step| people_of(draft, &step)).unwrap_or_default()
}

/// Begins a story for a step. It joins the step's own stories, and replaces the site's. Returns its place.
pub fn begin(draft: &mut Draft, step: &Place) -> Place {
    let name = |number| format!("stories/story-{number}.json");
    let path = (1..).map(name).find(|path| draft.file(path).is_none()).unwrap_or_default();
    let mut pool = paths_of(draft, step);
    pool.retain(|path| draft.own().contains_key(path));
    let empty = json!({ "$schema": "../schemas/story.schema.json", "version": 1, "backdrop": "backdrops/cafe.svg", "characters": [] });
    draft.put(&path, empty.to_string().into());
    draft.remove(&step.at("file"));
    let story = Place::file(&path);
    if pool.is_empty() {
        draft.set(&step.at("file"), path.into());
        draft.remove(&step.at("stimuli"));
    } else {
        pools::set_files(draft, step, "file", pool.into_iter().chain([path]).map(Value::from).collect());
    }
    let [first, second] =
        [(); 2].map(|()| add_character(draft, &story).at("id")).map(|id| draft.get(&id).clone());
    draft.set(
        &story.at("beats"),
        json!([{ "by": first, "to": second, "says": "I have brought you something." }]),
    );
    let effect = add_effect(draft, &story.at("beats[0]"));
    set_resource(draft, &effect, "luck");
    story
}

/// Puts a file that has just been added to use: a story in the step in hand, or a picture as the backdrop of the story.
pub fn adopt(draft: &mut Draft, path: &str, in_hand: &Place) {
    let step = steps(draft).find(|step| step.holds(in_hand) && draft.entries(&step.at("stimuli")).is_empty());
    if let Some(step) = step.filter(|_| draft.get(&Place::file(path).at("beats")).is_array()) {
        draft.set(&step.at("file"), path.into());
    } else if path.starts_with("images/") && paths(draft).iter().any(|story| story == in_hand.file_path()) {
        draft.set(&root(in_hand).at("backdrop"), path.into());
    }
}

fn fresh_id(draft: &Draft, list: &Place, stem: &str) -> String {
    let mut ids = (1..).map(|number| if number == 1 { stem.into() } else { format!("{stem}_{number}") });
    let is_free =
        |id: &String| draft.entries(list).iter().all(|it| !draft.text(&it.at("id")).eq_ignore_ascii_case(id));
    ids.find(is_free).unwrap_or_default()
}

/// Adds someone, played by a person who has no part yet.
pub fn add_character(draft: &mut Draft, story: &Place) -> Place {
    let list = story.at("characters");
    let is_free = |name: &String| draft.entries(&list).iter().all(|it| draft.text(&it.at("person")) != name);
    let person = people(draft, story).into_iter().find(is_free).unwrap_or_default();
    let stem: String = person.to_lowercase().chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    let id = fresh_id(draft, &list, if stem.is_empty() { "character" } else { &stem });
    draft.insert(&list, usize::MAX, json!({ "id": id, "person": person }))
}

fn root(place: &Place) -> Place {
    Place::file(place.file_path())
}

/// Has nobody like or dislike a character who is about to be removed.
pub fn forget(draft: &mut Draft, character: &Place) {
    let id = draft.text(&character.at("id")).to_owned();
    draft.entries(&character.parent()).iter().for_each(|other| draft.remove(&other.at("likes").entry(&id)));
}

/// What the screen calls a character.
pub fn name<'d>(draft: &'d Draft, character: &Place) -> &'d str {
    ["name", "person", "id"]
        .map(|key| draft.text(&character.at(key)))
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or("Unnamed")
}

/// The character or beat of this id.
pub fn find(draft: &Draft, list: &Place, id: &Value) -> Option<Place> {
    draft.entries(list).into_iter().find(|entry| !id.is_null() && draft.get(&entry.at("id")) == id)
}

/// Gives a character or a beat another id, also wherever it is referred to, unless either id is another's too.
pub fn rename(draft: &mut Draft, entry: &Place, id: &str) {
    let (old, list) = (draft.text(&entry.at("id")).to_owned(), entry.parent());
    let is_beat = list == root(entry).at("beats");
    let is_shared = draft.entries(&list).iter().any(|it| {
        it != entry
            && *draft.get(&it.at("id")) != Value::Null
            && [id, &old].contains(&draft.text(&it.at("id")))
    });
    draft.set(&entry.at("id"), if id.is_empty() && is_beat { Value::Null } else { id.into() });
    if is_shared || id.is_empty() {
        return;
    }
    let (own, [inner, key]) =
        if is_beat { (["settles", "next"], ["choices", "next"]) } else { (["by", "to"], ["effects", "who"]) };
    for beat in draft.entries(&root(entry).at("beats")) {
        let within = draft.entries(&beat.at(inner)).into_iter().map(|it| it.at(key));
        for reference in within.chain(own.map(|key| beat.at(key))) {
            if *draft.get(&reference) == old {
                draft.set(&reference, id.into());
            }
        }
    }
    for likes in draft.entries(&list).iter().map(|other| other.at("likes")).filter(|_| !is_beat) {
        let liking = draft.get(&likes.entry(&old)).clone();
        draft.remove(&likes.entry(&old));
        draft.set(&likes.entry(id), liking);
    }
}

/// Has `reference` name the beat at this position, which is given an id if it has none.
pub fn lead_to(draft: &mut Draft, reference: &Place, position: usize) {
    let beats = root(reference).at("beats");
    let id = beats.index(position).at("id");
    if draft.text(&id).is_empty() {
        draft.set(&id, fresh_id(draft, &beats, "beat").into());
    }
    draft.set(reference, draft.get(&id).clone());
}

/// Adds a line at this position, in which whoever was last spoken to answers.
pub fn add_beat(draft: &mut Draft, story: &Place, position: usize) -> Place {
    let beats = story.at("beats");
    let before = draft.entries(&beats).into_iter().take(position).next_back();
    let [by, to] =
        ["to", "by"].map(|key| before.as_ref().map(|it| draft.get(&it.at(key)).clone()).unwrap_or_default());
    let beat = draft.insert(&beats, position, json!({ "says": "" }));
    if !by.is_null() {
        draft.set(&beat.at("by"), by);
        draft.set(&beat.at("to"), to);
    }
    beat
}

/// Adds a gain for whoever is spoken to, of what last changed.
pub fn add_effect(draft: &mut Draft, beat: &Place) -> Place {
    let story = root(beat);
    let named = [beat.at("to"), beat.at("by"), story.at("characters[0].id")];
    let who = named.iter().map(|it| draft.text(it)).find(|id| !id.is_empty()).unwrap_or_default().to_owned();
    let effects =
        draft.entries(&story.at("beats")).into_iter().flat_map(|beat| draft.entries(&beat.at("effects")));
    let resource =
        effects.last().map(|effect| draft.text(&effect.at("resource")).to_owned()).unwrap_or_default();
    let effect = draft.insert(
        &beat.at("effects"),
        usize::MAX,
        json!({ "who": who, "resource": resource, "change": 0.5 }),
    );
    give_weight(draft, &effect);
    effect
}

/// Names what an effect changes.
pub fn set_resource(draft: &mut Draft, effect: &Place, resource: &str) {
    draft.set(&effect.at("resource"), resource.into());
    give_weight(draft, effect);
}

/// Has the character whom an effect befalls care about it, unless their weight for it is already set.
pub fn give_weight(draft: &mut Draft, effect: &Place) {
    let character = find(draft, &root(effect).at("characters"), draft.get(&effect.at("who")));
    let resource = Some(draft.text(&effect.at("resource"))).filter(|name| !name.is_empty());
    let weight = character.zip(resource).map(|(character, resource)| character.at("weights").entry(resource));
    if let Some(weight) = weight.filter(|weight| draft.get(weight).is_null()) {
        draft.set(&weight, 0.7.into());
    }
}

/// All that changes in a story for anyone, and whatever else a character has a weight for.
pub fn resources(draft: &Draft, character: &Place) -> Vec<String> {
    let beats = draft.entries(&root(character).at("beats"));
    let changed = beats.iter().flat_map(|beat| draft.entries(&beat.at("effects")));
    let mut names: Vec<String> = changed.map(|effect| draft.text(&effect.at("resource")).into()).collect();
    names.extend(
        draft.get(&character.at("weights")).as_object().into_iter().flat_map(|it| it.keys().cloned()),
    );
    names.retain(|name| !name.is_empty());
    names.sort();
    names.dedup();
    names
}

/// What a beat does besides being read, such as "Erik's money +0.3 · settles line 2".
pub fn summary(draft: &Draft, beat: &Place) -> String {
    let (story, get) = (root(beat), |place: Place| draft.get(&place));
    let line = |id: &Value| Some(format!("line {}", find(draft, &story.at("beats"), id)?.position()? + 1));
    let effect = |effect: &Place| {
        let who = find(draft, &story.at("characters"), get(effect.at("who")));
        let chance = get(effect.at("certainty")).as_f64().filter(|&it| it < 1.0);
        format!(
            "{}'s {} {}{}",
            who.as_ref().map_or("Nobody", |who| name(draft, who)),
            draft.text(&effect.at("resource")),
            format!("{:+}", get(effect.at("change")).as_f64().unwrap_or_default()).replace('-', "−"),
            chance.map(|it| format!(" ({:.0}% certain)", 100.0 * it)).unwrap_or_default()
        )
    };
    let choice = |choice: &Place| {
        let onward = line(get(choice.at("next"))).map(|line| format!(" → {line}")).unwrap_or_default();
        format!("choice “{}”{onward}", draft.text(&choice.at("text")))
    };
    let mut parts: Vec<String> = draft.entries(&beat.at("effects")).iter().map(effect).collect();
    parts.extend(line(get(beat.at("settles"))).map(|line| format!("settles {line}")));
    parts.extend(draft.entries(&beat.at("choices")).iter().map(choice));
    parts.extend(line(get(beat.at("next"))).map(|line| format!("then {line}")));
    parts.extend((*get(beat.at("end")) == true).then(|| "the end".into()));
    parts.join(" · ")
}

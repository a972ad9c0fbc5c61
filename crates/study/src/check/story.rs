//! Whether a story's names, and its ways from beat to beat, make sense.

use std::collections::BTreeSet;

use affectarium_face::CastFile;
use affectarium_scenes::story::{Beat, Routes, StoryFile};

use super::Code;
use super::problem::{Problems, quote};
use super::structure::unique_id;

pub(super) fn check(story: &StoryFile, cast: Option<&CastFile>, problems: &mut Problems) {
    characters(story, cast, problems);
    let mut ids = BTreeSet::new();
    for (index, beat) in story.beats.iter().enumerate() {
        let path = format!("beats[{index}]");
        beat.id.iter().for_each(|id| unique_id(id, &format!("{path}.id"), &mut ids, problems));
        names(story, beat, &path, problems);
        sense(beat, &path, problems);
    }
    if !problems.has_errors() {
        ways(story, problems);
    }
}

fn known_character(story: &StoryFile, id: &str, path: &str, problems: &mut Problems) {
    if story.role(Some(id)).is_none() {
        problems.unknown(Code::Story, path, "character", id, story.characters.iter().map(|role| &*role.id));
    }
}

fn characters(story: &StoryFile, cast: Option<&CastFile>, problems: &mut Problems) {
    let mut ids = BTreeSet::new();
    for (index, role) in story.characters.iter().enumerate() {
        let path = |key| format!("characters[{index}].{key}");
        unique_id(&role.id, &path("id"), &mut ids, problems);
        let people = || cast.iter().flat_map(|cast| &cast.people).map(|person| &*person.name);
        if cast.is_some() && !people().any(|name| name == role.person) {
            problems.unknown(Code::Story, &path("person"), "person of the cast", &role.person, people());
        } else if story.characters[..index].iter().any(|earlier| earlier.person == role.person) {
            let message = format!("{} plays two characters", quote(&role.person));
            problems.error(Code::Story, &path("person"), message, "Give each their own person.");
        }
        role.likes.keys().for_each(|other| known_character(story, other, &path("likes"), problems));
        if role.likes.contains_key(&role.id) {
            problems.error(
                Code::Story,
                &path("likes"),
                "liking is between two characters",
                "Remove their own id.",
            );
        }
    }
}

fn names(story: &StoryFile, beat: &Beat, path: &str, problems: &mut Problems) {
    for (key, id) in [("by", &beat.by), ("to", &beat.to)] {
        id.iter().for_each(|id| known_character(story, id, &format!("{path}.{key}"), problems));
    }
    for (index, effect) in beat.effects.iter().enumerate() {
        let path = format!("{path}.effects[{index}]");
        known_character(story, &effect.who, &format!("{path}.who"), problems);
        let role = story.role(Some(&effect.who)).map(|at| &story.characters[at]);
        if role.is_some_and(|role| !role.weights.contains_key(&effect.resource)) {
            let message = format!(
                "{} has no weight for {}, and so won't care",
                quote(&effect.who),
                quote(&effect.resource)
            );
            let fix = "Check its spelling, or give them a weight for it. That may be 0.";
            problems.warning(Code::Story, &format!("{path}.resource"), message, fix);
        }
    }
    let chosen = beat.choices.iter().enumerate().map(|(at, it)| (format!("choices[{at}].next"), &it.next));
    for (key, id) in
        [("settles".into(), &beat.settles), ("next".into(), &beat.next)].into_iter().chain(chosen)
    {
        if let Some(id) = id.as_deref().filter(|id| story.beat(id).is_none()) {
            let known = story.beats.iter().filter_map(|beat| beat.id.as_deref());
            problems.unknown(Code::Story, &format!("{path}.{key}"), "beat", id, known);
        }
    }
}

fn sense(beat: &Beat, path: &str, problems: &mut Problems) {
    if beat.choices.len() == 1 {
        let fix = "Add another, or remove it.";
        problems.error(Code::Story, &format!("{path}.choices"), "there is only one thing to choose", fix);
    }
    if beat.end && beat.next.is_some() {
        problems.error(
            Code::Story,
            &format!("{path}.next"),
            "the story both ends here and goes on",
            "Remove one.",
        );
    }
    if beat.says.trim().is_empty() && beat.does.trim().is_empty() && beat.choices.is_empty() {
        let fix = "Write what is said or done, so that participants know what the faces are about.";
        problems.warning(Code::Story, &format!("{path}.says"), "the beat has no text", fix);
    }
}

fn ways(story: &StoryFile, problems: &mut Problems) {
    let routes = Routes::of(story);
    let reached: Vec<bool> = (0..story.beats.len()).map(|beat| routes.to(beat).is_some()).collect();
    let mut has_loop = false;
    for (index, beat) in story.beats.iter().enumerate() {
        let path = format!("beats[{index}]");
        if !reached[index] {
            let fix = "Have a choice or another beat lead to it, or remove it.";
            problems.warning(
                Code::UnreachableBeat,
                &path,
                "the beat is unreachable: nothing leads to it",
                fix,
            );
            continue;
        }
        let is_endless = routes.shortest(index, None).is_none();
        if is_endless
            && routes.shortest(index, Some(index)).is_some()
            && !std::mem::replace(&mut has_loop, true)
        {
            let fix = "End the story at one of its beats, or offer a choice that leads out.";
            problems.error(Code::EndlessStory, &path, "the beat is in a loop without an end", fix);
        }
        let settles_it = |other: usize| beat.id.is_some() && story.beats[other].settles == beat.id;
        if beat.has_prospect() && routes.way(index, None, &settles_it).is_some() {
            let is_ever =
                (0..reached.len()).any(|it| settles_it(it) && routes.shortest(index, Some(it)).is_some());
            let when = if is_ever { "never settled after some choices" } else { "never settled" };
            let fix = "Have a later beat settle it, with what really comes of it. Otherwise the hope or fear only fades.";
            problems.warning(Code::UnsettledProspect, &path, format!("its prospect is {when}"), fix);
        }
        let Some(settled) = beat.settles.as_deref().and_then(|id| story.beat(id)) else { continue };
        let (path, fix) = (format!("{path}.settles"), "Name an earlier beat with a certainty below 1.");
        if routes.shortest(settled, Some(index)).is_none() {
            problems.error(Code::Story, &path, "the beat that it settles never comes before it", fix);
        } else if !story.beats[settled].has_prospect() {
            problems.warning(Code::Story, &path, "the beat that it settles has no prospect", fix);
        }
    }
}

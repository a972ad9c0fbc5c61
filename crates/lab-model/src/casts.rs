//! Which casts a draft uses.

use affectarium_pack::draft::{Draft, Place};
use serde_json::json;

use crate::kinds;

/// The site's drawn cast.
pub const DRAWN: &str = "casts/drawn.json";
const OWN: &str = "casts/photographs.json";

/// Where each step that shows people names its cast.
pub fn uses(draft: &Draft) -> Vec<Place> {
    let shows_people = |step: &Place| {
        let kind = kinds::named(kinds::steps(), draft.text(&step.at("kind")));
        kind.is_some_and(|kind| kind.keys().contains(&"cast"))
    };
    draft.steps().into_iter().filter(shows_people).map(|step| step.at("cast")).collect()
}

/// Whether a cast has people, and no photograph of any.
fn is_drawn(draft: &Draft, cast: &Place) -> bool {
    let people = draft.entries(&cast.at("people"));
    !people.is_empty() && people.iter().all(|person| draft.get(&person.at("photos")).is_null())
}

/// The casts in use, other than the site's drawn one.
pub fn paths(draft: &Draft) -> Vec<String> {
    let mut paths: Vec<String> = uses(draft).iter().map(|place| draft.text(place).into()).collect();
    let has_own_photographs = draft.own().contains_key(DRAWN) && !is_drawn(draft, &Place::file(DRAWN));
    paths.retain(|path| !path.is_empty() && (path != DRAWN || has_own_photographs));
    paths.sort();
    paths.dedup();
    paths
}

/// Those of them that forms can show.
pub fn readable(draft: &Draft) -> Vec<Place> {
    paths(draft).iter().map(|path| Place::file(path)).filter(|file| draft.get(file).is_object()).collect()
}

/// Gives every step that shows people this cast.
pub fn use_everywhere(draft: &mut Draft, path: &str) {
    uses(draft).iter().for_each(|place| draft.set(place, path.into()));
}

/// The cast that takes photographs. If there is none, one is made and every step is given it.
pub fn photographed(draft: &mut Draft) -> Place {
    readable(draft).into_iter().find(|cast| !is_drawn(draft, cast)).unwrap_or_else(|| {
        if !draft.get(&Place::file(OWN)).is_object() {
            let empty = json!({ "$schema": "../schemas/cast.schema.json", "version": 1, "people": [] });
            draft.put(OWN, empty.to_string().into());
        }
        use_everywhere(draft, OWN);
        Place::file(OWN)
    })
}

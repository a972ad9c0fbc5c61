//! Where in the builder each problem is shown.

use affectarium_lab_model::{casts, models, stories, translations};
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::check::{Code, Problem};

use crate::builder::outline;
use crate::builder::route::Section;

/// The language that a file belongs to.
fn language_of(draft: &Draft, file: &str) -> Option<Place> {
    let mut languages = draft.entries(&Place::study("languages")).into_iter().filter(|_| !file.is_empty());
    languages.find(|language| translations::files(draft, language).iter().any(|own| own == file))
}

/// Stands for what is in a condition's script or track.
pub fn model_content(condition: &Place) -> Place {
    condition.at("model.content")
}

/// A problem's place. One in a script or a track belongs to a condition that uses it: the one at the cursor, if it does.
pub fn place(draft: &Draft, problem: &Problem, cursor: &Place) -> Place {
    let place = Place::of_problem(&problem.path);
    let users = models::users_of(draft, place.file_path());
    users.iter().find(|user| user.holds(cursor)).or(users.first()).map_or(place, model_content)
}

pub fn section(draft: &Draft, problem: &Problem) -> Section {
    let place = Place::of_problem(&problem.path);
    let first_key = problem.path.split(['.', '[']).next().unwrap_or_default();
    match (place.file_path(), first_key) {
        ("", "steps") if problem.path.ends_with(".cast") => Section::Cast,
        ("", "steps") => Section::Steps,
        ("", "id" | "title" | "contact" | "credit" | "requires") => Section::Basics,
        ("", "conditions" | "factors" | "design" | "emotions") => Section::Conditions,
        ("", "languages") => Section::Languages,
        ("", "delivery" | "assignment" | "recruiter" | "lab_mode") => Section::Delivery,
        ("", "analysis") => Section::Analysis,
        (file, _) if casts::paths(draft).iter().any(|path| path == file) => Section::Cast,
        (file, _) if stories::readable(draft).iter().any(|path| path == file) => Section::Stories,
        (file, _) if language_of(draft, file).is_some() => Section::Languages,
        (file, _) if !models::users_of(draft, file).is_empty() => Section::Conditions,
        _ => Section::Files,
    }
}

/// What must be unfolded for a problem to be seen.
pub fn cursor(draft: &Draft, problem: &Problem) -> Place {
    let place = place(draft, problem, &Place::default());
    language_of(draft, place.file_path()).unwrap_or(place)
}

/// The section, and each entry on the way to a place.
pub fn breadcrumbs(draft: &Draft, problem: &Problem) -> String {
    let (mut place, mut names) = (place(draft, problem, &Place::default()), Vec::new());
    // Such a message doesn't say what it is about.
    let is_vague = matches!(
        problem.code,
        Code::WrongType(_) | Code::Empty | Code::Length | Code::Missing | Code::MinAboveMax
    );
    if is_vague && place.position().is_none() {
        let key = problem.path.rsplit(['.', ' ']).next().filter(|_| place != place.parent());
        names.extend(key.map(|key| if key == "id" { "short name".into() } else { key.replace('_', " ") }));
    }
    while place != place.parent() {
        let number = place.position().unwrap_or_default() + 1;
        let named = |key| Some(draft.text(&place.at(key)).to_owned()).filter(|name| !name.is_empty());
        names.extend(match place.parent().to_string().rsplit(['.', ' ']).next().unwrap_or_default() {
            _ if place.position().is_none() || draft.is_kind(&place, "repeat") => None,
            "steps" => Some(outline::step_title(draft, &place)),
            "questions" => Some(format!("question {number}")),
            "beats" => Some(format!("line {number}")),
            "characters" => Some(stories::name(draft, &place).into()),
            "when" => Some(format!("rule {number}")),
            "primary" => Some(format!("test {number}")),
            "people" => named("name").or(Some(format!("person {number}"))),
            _ => named("id").or(named("code")),
        });
        place = place.parent();
    }
    let section = section(draft, problem);
    names.extend(
        ([Section::Files, Section::Stories].contains(&section) && !place.file_path().is_empty())
            .then(|| place.file_path().into()),
    );
    names.push(section.label().into());
    names.reverse();
    names.join(" › ")
}

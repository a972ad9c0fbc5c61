//! The parts of the builder, and which of them shows each problem.

mod analysis;
mod basics;
pub mod cast;
mod conditions;
mod delivery;
mod download;
mod files;
mod languages;
mod preview;
mod questions;
mod scenes;
pub mod steps;

use affectarium_pack::draft::{Draft, Place};
use affectarium_study::check::Problem;
use yew::Html;

use super::editor::Editor;
use super::form::Form;

pub struct Section {
    /// The last part of its address.
    pub id: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    pub view: fn(&Form) -> Html,
}

const fn section(
    id: &'static str,
    label: &'static str,
    view: fn(&Form) -> Html,
    about: &'static str,
) -> Section {
    Section { id, label, about, view }
}

pub const SECTIONS: &[Section] = &[
    section("basics", "Basics", basics::view, ""),
    section(
        "steps",
        "Steps",
        steps::view,
        "The pages that a participant goes through, from consent to the end. Open one to edit it.",
    ),
    section(
        "conditions",
        "Conditions",
        conditions::view,
        "What you compare. Participants never see these names.",
    ),
    section("cast", "Photographs", cast::view, ""),
    section(
        "languages",
        "Languages",
        languages::view,
        "Participants choose among the languages in which every text is translated.",
    ),
    section("delivery", "Data and recruiting", delivery::view, ""),
    section(
        "analysis",
        "Analysis plan",
        analysis::view,
        "Decide these before you collect data. Reports call anything else exploratory.",
    ),
    section("preview", "Preview and print", preview::view, ""),
    section("download", "Download", download::view, ""),
    section("files", "Files", files::view, ""),
];

pub fn address(editor: &Editor, section: &str) -> String {
    format!("#build/{}/{section}", editor.state().record.id)
}

/// The language that a file belongs to.
fn language_of(draft: &Draft, file: &str) -> Option<Place> {
    let mut all = draft.entries(&Place::study("languages")).into_iter().filter(|_| !file.is_empty());
    all.find(|it| languages::files(draft, it).iter().any(|own| own == file))
}

pub fn of(draft: &Draft, problem: &Problem) -> &'static Section {
    let place = Place::of_problem(&problem.path);
    let id = match (place.file_path(), problem.path.split(['.', '[']).next().unwrap_or_default()) {
        ("", "steps") if problem.path.ends_with(".cast") => "cast",
        ("", "steps") => "steps",
        ("", "id" | "title" | "contact" | "credit" | "requires") => "basics",
        ("", "conditions" | "design") => "conditions",
        ("", "languages") => "languages",
        ("", "delivery" | "assignment" | "recruiter" | "lab_mode") => "delivery",
        ("", "analysis") => "analysis",
        (file, _) if cast::casts(draft).iter().any(|it| it == file) => "cast",
        (file, _) if language_of(draft, file).is_some() => "languages",
        _ => "files",
    };
    SECTIONS.iter().find(|it| it.id == id).unwrap_or(&SECTIONS[0])
}

/// What must be unfolded for a problem to be seen.
pub fn cursor_for(draft: &Draft, problem: &Problem) -> Place {
    let place = Place::of_problem(&problem.path);
    language_of(draft, place.file_path()).unwrap_or(place)
}

//! The forms of each section.

mod analysis;
mod basics;
mod beats;
mod branches;
mod cast;
mod clip;
mod conditions;
mod delivery;
mod download;
mod download_button;
mod factors;
mod files;
mod instrument;
mod languages;
mod model;
mod pool;
mod preview;
mod questions;
mod scales;
mod scenes;
mod script;
mod steps;
mod stories;
mod track;

use yew::Html;

use super::form::Form;
use super::route::Section;

pub fn view(section: Section, form: &Form) -> Html {
    match section {
        Section::Basics => basics::view(form),
        Section::Steps => steps::view(form),
        Section::Stories => stories::view(form),
        Section::Conditions => conditions::view(form),
        Section::Cast => cast::view(form),
        Section::Languages => languages::view(form),
        Section::Delivery => delivery::view(form),
        Section::Analysis => analysis::view(form),
        Section::Preview => preview::view(form),
        Section::Download => download::view(form),
        Section::Files => files::view(form),
    }
}

/// What is said under a section's heading.
pub fn introduction(section: Section) -> Option<&'static str> {
    match section {
        Section::Steps => {
            Some("The pages that a participant goes through, from consent to the end. Open one to edit it.")
        }
        Section::Conditions => Some("What you compare. Participants never see these names."),
        Section::Languages => {
            Some("Participants choose among the languages in which every text is translated.")
        }
        Section::Analysis => {
            Some("Decide these before you collect data. Reports call anything else exploratory.")
        }
        Section::Basics
        | Section::Stories
        | Section::Cast
        | Section::Delivery
        | Section::Preview
        | Section::Download
        | Section::Files => None,
    }
}

//! Forms that are drawn from the study's schema, for whatever has no form made by hand.

use affectarium_analysis::capitalised;
use affectarium_lab_model::kinds::Control;
use affectarium_pack::draft::{Place, Setting, Variant};
use yew::prelude::*;

use super::fields::{Choices, choices};
use super::form::{Form, stack, when};

/// The values that a setting allows, by their titles.
pub fn listed(variants: Vec<Variant>) -> Choices {
    variants.into_iter().map(|variant| (variant.name.into(), variant.title.into())).collect()
}

fn allowed(setting: Setting) -> Choices {
    let name = |value: &str, about: &str| match about.trim_end_matches('.') {
        "" => capitalised(value),
        about => about.into(),
    };
    setting.choices().into_iter().map(|(value, about)| (value.into(), name(value, about))).collect()
}

impl Form {
    /// A field for each setting of a group but those `left_out`.
    pub fn described(&self, group: &Place, left_out: &[&str]) -> Html {
        self.described_keys(group, self.draft.setting(group).shared_keys(), left_out)
    }

    /// The same for the settings that only one kind of step or question has.
    pub fn described_kind(&self, place: &Place, kind: Variant, left_out: &[&str]) -> Html {
        self.described_keys(place, kind.keys(), left_out)
    }

    fn described_keys(&self, group: &Place, mut keys: Vec<&str>, left_out: &[&str]) -> Html {
        keys.retain(|key| !left_out.contains(key));
        when(!keys.is_empty(), || {
            html! { <div class="build-row wide">{ stack(keys.iter().map(|key| self.control(group, key))) }</div> }
        })
    }

    fn control(&self, group: &Place, key: &str) -> Html {
        let place = group.at(key);
        self.control_at(
            place.clone(),
            &self.draft.setting(&place).title().map_or_else(|| label_of(key), String::from),
        )
    }

    /// The field that suits the setting at a place.
    pub fn control_at(&self, place: Place, label: &str) -> Html {
        let setting = self.draft.setting(&place);
        let help = setting.about();
        match Control::at(&self.draft, &place) {
            Control::Menu => {
                let none = if setting.takes("null") { choices(&[("", "None")]) } else { Choices::new() };
                self.choice(&place, label, help, [none, allowed(setting)].concat())
            }
            Control::Ticks => self.ticks(&place, label, help, allowed(self.draft.setting(&place.index(0)))),
            Control::Tick => self.tick(&place, label, help),
            Control::Text => self.text(&place, label, help),
            // A scale may leave some of its points without a label.
            Control::Lines => self.lines(
                &place,
                label,
                &format!("{help} One on each line."),
                place.to_string().ends_with(".labels"),
            ),
            Control::Number => self.number(&place, label, help),
            Control::Group => self.fold(label, || self.described(&place, &[])),
            Control::Json => self.json(&place, label, &format!("{help} Write it as JSON.")),
        }
    }
}

/// For a setting that has no title.
fn label_of(key: &str) -> String {
    let label = match key {
        "min_passes" => "Fewest attempts to pass",
        "graded" => "Blend the emotions",
        "graded_full_at" => "Intensity of a full expression",
        "random_faces" => "Random faces change",
        "expect" => "Expectations",
        "participant_name" => "The participant's name in the line",
        "at_head" => "At the counter",
        "being_passed" => "While being passed",
        "just_passed" => "After being passed",
        "place" => "The portrait's side",
        "size" => "The portrait's size",
        _ => return capitalised(&key.replace("_seconds", "").replace('_', " ")),
    };
    label.into()
}

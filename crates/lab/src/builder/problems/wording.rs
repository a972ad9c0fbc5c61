//! The checker's problems in the forms' own words. The checker speaks to someone who edits the file by hand; a
//! problem whose code isn't here reads as well in a form.

use affectarium_analysis::capitalised;
use affectarium_lab_model::models::{self, Kind};
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::check::{Code, JsonType, Problem};

use super::location;
use crate::builder::route::Section;

fn advice(code: Code) -> Option<&'static str> {
    Some(match code {
        Code::WrongType(JsonType::Number) => "Type it again in digits, with a point for decimals.",
        Code::WrongType(JsonType::Integer) => "Type it again in digits.",
        Code::WrongType(JsonType::Boolean) => "Tick or untick it.",
        Code::WrongType(JsonType::String) => "Type it again.",
        Code::WrongType(JsonType::Array) => "Enter them again.",
        Code::Empty | Code::Missing => "Fill it in.",
        Code::DuplicateId => "Give each its own.",
        Code::NoFace => "Add their photographs.",
        Code::NoPhotograph(_) => "",
        Code::MissingStep => "Add it with the buttons under the list of steps.",
        Code::LineNeedsFaces => "Choose where its faces come from.",
        Code::DungeonNeedsMind => "Choose where the hero's face comes from.",
        Code::NoQuestions => "Add some, or choose a ready-made set.",
        Code::UnrecordedParameter => "Add it to what is recorded from the link.",
        Code::TooManyOrders => "Choose the Latin square.",
        Code::ShuffledAroundParticipant => "Choose random faces.",
        Code::NeedsWithinTest => "Choose a test for within subjects.",
        Code::NeedsBetweenTest => "Choose a test for between subjects.",
        Code::AssignerNeedsDelivery => "Send the data to that service too, or choose another way.",
        Code::TestConditions => "Tick the two to compare.",
        Code::OutsideRepeat => "Move it into the repeated part.",
        Code::MissingFile => "Add the file under “Files”, or choose another.",
        Code::InterfaceUntranslated => "Translate them under “Buttons and messages”.",
        Code::Unvalidated => "Have a speaker check it, then reword or empty both notes under that language.",
        Code::NeedsRatingOfFace => "Make it a rating scale that shows a face.",
        Code::NeedsRating => "Make it a rating scale.",
        Code::MinAboveMax => "Make the least lower than the most.",
        Code::AutoDelivery => "Choose where the data goes, and run the delivery test on the hosted site.",
        _ => return None,
    })
}

/// The message and the advice for a model that waits for its table, or for the condition that it shuffles.
fn unchosen(draft: &Draft, problem: &Problem) -> Option<[&'static str; 2]> {
    let place = Some(Place::of_problem(&problem.path)).filter(|_| problem.code == Code::Missing)?;
    let condition = draft.conditions().into_iter().find(|it| it.at("model") == place.parent())?;
    match Kind::of(draft, &condition)? {
        Kind::Track => Some(["This condition has no table of faces yet.", "Open one."]),
        Kind::Shuffled => Some(["No condition is chosen to be shuffled.", "Choose one."]),
        _ => None,
    }
}

pub fn message(draft: &Draft, problem: &Problem) -> String {
    let place = Place::of_problem(&problem.path);
    let given = draft.text(&place);
    if let Some([message, _]) = unchosen(draft, problem) {
        return message.into();
    }
    if let Some(line) =
        models::line_of(&problem.path).filter(|_| matches!(problem.code, Code::Script | Code::Track))
    {
        return format!("Line {line}: {}.", problem.message.trim_end_matches('.'));
    }
    match problem.code {
        Code::UnknownKey => {
            let key = place.to_string().split_off(place.parent().to_string().len());
            format!("The file has an unknown setting, {:?}.", key.trim_start_matches(['.', ':', ' ']))
        }
        Code::MalformedId => format!("{given:?} can't be a short name."),
        Code::DuplicateId => format!("The short name {given:?} is used twice."),
        Code::UntestableItem => format!("{given:?} is not a rating or a number in the repeated part."),
        Code::MissingStep => "A study begins with consent, and ends with the last page.".into(),
        Code::LineNeedsFaces => "The line needs this.".into(),
        Code::DungeonNeedsMind => "The dungeon needs this.".into(),
        Code::ShuffledAroundParticipant => {
            "Faces can't be shuffled in a line that the participant stands in.".into()
        }
        Code::Track if problem.path.ends_with(".model") => {
            "A table of faces needs scenes that are the same for everyone.".into()
        }
        Code::MinAboveMax => "It leaves no room below the most.".into(),
        Code::AutoDelivery => {
            "On an ordinary web host nothing is sent: participants only download their log.".into()
        }
        _ => capitalised(&problem.message) + ".",
    }
}

fn is_for_clip(draft: &Draft, problem: &Problem) -> bool {
    draft.is_kind(&Place::of_problem(&problem.path).parent(), "media")
}

pub fn in_words(draft: &Draft, problem: &Problem) -> String {
    let by_hand = location::section(draft, problem) == Section::Files;
    let advice = unchosen(draft, problem).map(|it| it[1]).or(advice(problem.code));
    let advice = advice.filter(|_| !by_hand).unwrap_or(&problem.fix);
    let advice = match problem.code {
        Code::MissingFile if is_for_clip(draft, problem) => "Add it with “Choose clips”.",
        _ => advice,
    };
    let advice = advice.replace("the study's \"emotions\"", "“Further emotions”, below the conditions");
    format!("{} {advice}", message(draft, problem))
}

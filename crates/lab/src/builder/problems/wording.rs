//! The checker's problems in the forms' own words.

use affectarium_analysis::capitalised;
use affectarium_pack::draft::Draft;
use affectarium_study::check::Problem;

use super::location;
use crate::builder::route::Section;

/// The checker advises someone who edits the file by hand. By how its advice begins, this is said instead.
const ADVICE: &[(&str, &str)] = &[
    ("Write digits with", "Type it again in digits, with a point for decimals."),
    ("Write digits", "Type it again in digits."),
    ("Write true or false", "Tick or untick it."),
    ("Put it in double", "Type it again."),
    ("Put the entries", "Enter them again."),
    ("Its characters should number at least 1", "Fill it in."),
    ("Its entries should number from 1 ", "Add at least one, or remove some if there are very many."),
    ("Add \"look\"", "Add their photographs."),
    ("Add {", "Add it with the buttons under the list of steps."),
    ("Add \"faces\"", "Choose which faces it shows."),
    ("Add \"mind\"", "Choose a mind for the hero."),
    ("Add \"", ""),
    ("Add some, or an instrument", "Add some, or choose a ready-made set."),
    ("Add it to recruiter", "Add it to what is recorded from the link."),
    ("Use \"latin_square\"", "Choose the Latin square."),
    ("Use \"random\"", "Choose random faces."),
    ("Use \"anova\"", "Choose a test for within subjects."),
    ("Use \"welch_anova\"", "Choose a test for between subjects."),
    ("Set delivery.kind", "Send the data to that service too, or choose another way."),
    ("List the two", "Tick the two to compare."),
    ("Put it inside the step", "Move it into the repeated part."),
    ("Paths start at", "Add the file under “Files”, or choose another."),
    ("Translate them from", "Translate them under “Buttons and messages”."),
    ("Have a speaker check", "Have a speaker check it, then reword or empty both notes under that language."),
    ("Make it a likert question with", "Make it a rating scale that shows a face."),
    ("Make it a likert", "Make it a rating scale."),
    ("Name the delivery", "Choose where the data goes, and run the delivery test on the hosted site."),
];

const TERMS: &[(&str, &str)] = &[
    ("it is above max", "it is above the most allowed"),
    ("a rating or a number inside the repeat", "a rating or a number in the repeated part"),
    ("on a static host, \"auto\" sends nothing", "on an ordinary web host nothing is sent"),
    ("must be done", "must be the last page"),
    ("can't be an id", "can't be a short name"),
    ("the id ", "the short name "),
    ("its own id", "its own"),
    ("unknown key", "the file has an unknown setting,"),
];

pub fn message(problem: &Problem) -> String {
    let message = match problem.message.split_once(" at steps[") {
        Some((scene, rest)) if rest.ends_with("needs it") => format!("{scene} needs this"),
        Some((start, _)) => format!("{start} that the participant stands in"),
        None => problem.message.clone(),
    };
    capitalised(&TERMS.iter().fold(message, |text, (term, plain)| text.replace(term, plain))) + "."
}

pub fn in_words(draft: &Draft, problem: &Problem) -> String {
    let by_hand = location::section(draft, problem) == Section::Files;
    let advice = ADVICE.iter().find(|(start, _)| !by_hand && problem.fix.starts_with(start));
    format!(
        "{} {}",
        message(problem),
        advice.map_or(problem.fix.replace("its own id", "its own"), |it| it.1.into())
    )
}

//! The checker's problems in the forms' own words, and the summary that leads to each.

use affectarium_analysis::{capitalised, counted};
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::check::{Problem, Severity};
use yew::prelude::*;

use super::form::{Form, when};
use super::sections::{self, steps};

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
    ("a likert or number question inside the repeat", "a rating or a number in the repeated part"),
    ("on a static host, \"auto\" sends nothing", "on an ordinary web host nothing is sent"),
    ("must be done", "must be the last page"),
    ("can't be an id", "can't be a short name"),
    ("the id ", "the short name "),
    ("its own id", "its own"),
    ("unknown key", "the file has an unknown setting,"),
];

fn message(problem: &Problem) -> String {
    let message = match problem.message.split_once(" at steps[") {
        Some((scene, rest)) if rest.ends_with("needs it") => format!("{scene} needs this"),
        Some((start, _)) => format!("{start} that the participant stands in"),
        None => problem.message.clone(),
    };
    capitalised(&TERMS.iter().fold(message, |text, (term, plain)| text.replace(term, plain))) + "."
}

pub fn in_words(draft: &Draft, problem: &Problem) -> String {
    let by_hand = sections::of(draft, problem).id == "files";
    let advice = ADVICE.iter().find(|(start, _)| !by_hand && problem.fix.starts_with(start));
    format!(
        "{} {}",
        message(problem),
        advice.map_or(problem.fix.replace("its own id", "its own"), |it| it.1.into())
    )
}

/// The section, and each entry on the way to a place.
fn whereabouts(draft: &Draft, problem: &Problem) -> String {
    let (mut place, mut names) = (Place::of_problem(&problem.path), Vec::new());
    // Such a message doesn't say what it is about.
    if ["it ", "expected "].iter().any(|start| problem.message.starts_with(start))
        && place.position().is_none()
    {
        let key = problem.path.rsplit(['.', ' ']).next().filter(|_| place != place.parent());
        names.extend(key.map(|key| if key == "id" { "short name".into() } else { key.replace('_', " ") }));
    }
    while place != place.parent() {
        let number = place.position().unwrap_or_default() + 1;
        let named = |key| Some(draft.text(&place.at(key)).to_owned()).filter(|name| !name.is_empty());
        names.extend(match place.parent().to_string().rsplit(['.', ' ']).next().unwrap_or_default() {
            _ if place.position().is_none() || draft.is_kind(&place, "repeat") => None,
            "steps" => Some(steps::title(draft, &place)),
            "questions" => Some(format!("question {number}")),
            "primary" => Some(format!("test {number}")),
            "people" => named("name").or(Some(format!("person {number}"))),
            _ => named("id").or(named("code")),
        });
        place = place.parent();
    }
    let section = sections::of(draft, problem);
    names.extend((section.id == "files" && !place.file_path().is_empty()).then(|| place.file_path().into()));
    names.push(section.label.into());
    names.reverse();
    names.join(" › ")
}

pub fn errors(problems: &[Problem]) -> usize {
    problems.iter().filter(|it| it.severity == Severity::Error).count()
}

pub fn summary(form: &Form) -> Html {
    let (errors, all) = (errors(&form.problems), form.problems.len());
    let (class, said) = match (errors, all - errors) {
        (0, 0) => ("good", "No problems".into()),
        (0, warnings) => ("", format!("{} to look at", counted(warnings, "warning"))),
        (_, 0) => ("bad", format!("{} to mend", counted(errors, "error"))),
        (_, warnings) => {
            ("bad", format!("{} to mend, and {}", counted(errors, "error"), counted(warnings, "warning")))
        }
    };
    let one = |(index, problem): (usize, &Problem)| {
        let (editor, place) = (form.editor.clone(), sections::cursor_for(&form.draft, problem));
        let href = sections::address(&editor, sections::of(&form.draft, problem).id);
        let focus = format!("[aria-describedby~=problem-{index}], #problem-{index}");
        let onclick = move |_| editor.unfold(place.clone(), Some(focus.clone()));
        let kind = if problem.severity == Severity::Error { "Error" } else { "Warning" };
        html! { <li><a {href} {onclick}>{ whereabouts(&form.draft, problem) }</a>{ format!(". {kind}: {}", message(problem)) }</li> }
    };
    html! {
        <>
            <p class="visually-hidden" role="status">{ &said }</p>
            <details class={classes!("build-summary", "notice", class)}>
                <summary>{ said }</summary>
                { when(all == 0, || html! { <p>{ "The study is ready to preview, print and download." }</p> }) }
                <ul>{ for form.problems.iter().enumerate().map(one) }</ul>
            </details>
        </>
    }
}

/// Says that errors stand in the way of something.
pub fn blocked(form: &Form, what: &str) -> Html {
    let errors = errors(&form.problems);
    let text = format!("Mend the {} listed above, and then you can {what}.", counted(errors, "error"));
    when(errors > 0, || html! { <p class="notice bad">{ text }</p> })
}

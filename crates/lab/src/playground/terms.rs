//! Every term behind one person's choice and face, in one beat of a line.

use affectarium_emotion::Expression;
use affectarium_emotion::acore::Emotions;
use affectarium_scenes::line::{Action, Choice, LineRecord, RESOURCES, Standing, Table};
use yew::prelude::*;

use super::controls::figure;
use crate::replay::{deed, face_label};
use crate::widgets::table;

fn cell(value: f64) -> Html {
    figure(value, 3).into()
}

pub fn view(record: &LineRecord, rules: &Table, at: usize, id: usize) -> Html {
    let (member, line) = (&record.people[id], &record.beats[at].line);
    let find = |line: &[Standing]| line.iter().position(|person| person.id as usize == id);
    let everyone = line.iter().map(|person| {
        let who = [html! { &record.people[person.id as usize].name }, deed(person).into()];
        let numbers = [person.health, person.reputation].map(|it| figure(it, 2).into());
        let felt = person.emotions.each().map(|(_, intensity)| cell(intensity));
        who.into_iter().chain(numbers).chain(felt).chain([face_label(person.face)]).collect()
    });
    let head = ["Person", "Action", "Health", "Reputation", "Joy", "Hope", "Distress", "Fear", "Face"];
    let own = find(line).map(|place| {
        let (person, weights) = (&line[place], member.weights.map(|weight| weight.get()));
        let earlier = at.checked_sub(1).map(|at| &record.beats[at].line);
        let before = earlier.and_then(|line| Some(line[find(line)?].emotions)).unwrap_or_default();
        html! {
            <>
                <h2>{ format!("{} {}: ", member.name, deed(person)) }{ face_label(person.face) }</h2>
                { record.choice(rules, at, place).map(|it| choice(&it, weights)) }
                { appraisals(person, weights) }
                { emotions(person, before, rules) }
            </>
        }
    });
    html! {
        <>
            { own.unwrap_or_else(|| html! { <h2>{ format!("{} has left", member.name) }</h2> }) }
            { table("Everyone, after this beat", &head, everyone) }
        </>
    }
}

fn choice(choice: &Choice, weights: [f64; 3]) -> Html {
    let row = |(name, changes): (&str, [f64; 3])| {
        let pairs = || weights.into_iter().zip(changes);
        let terms =
            pairs().map(|(weight, change)| format!("{} × {}", figure(weight, 2), figure(change, 3)).into());
        let value = cell(pairs().map(|(weight, change)| weight * change).sum());
        [name.into()].into_iter().chain(terms).chain([html! { <b>{ value }</b> }]).collect()
    };
    let name = if choice.action == Action::Pass { "Pass" } else { "Protest" };
    let rows = [("Wait", choice.if_waiting), (name, choice.if_acting)].map(row);
    table(
        "The choice: weight × expected change, added up. The higher value wins",
        &["Action", "Health", "Reputation", "Rank", "Value"],
        rows,
    )
}

fn appraisals(person: &Standing, weights: [f64; 3]) -> Html {
    if person.appraisals.is_empty() {
        return html! { <p class="muted">{ "Nothing new is appraised in this beat, so emotions only fade." }</p> };
    }
    let rows =
        RESOURCES.into_iter().zip(weights).zip(&person.appraisals).map(|((resource, weight), appraisal)| {
            let change = if weight > 0.0 { cell(appraisal.desirability / weight) } else { "–".into() };
            let adds = match appraisal.emotion() {
                (Expression::Neutral, _) => "nothing".into(),
                (emotion, intensity) => html! { <>{ face_label(emotion) }{ " " }{ cell(intensity) }</> },
            };
            let certainty = figure(appraisal.certainty.get(), 2).into();
            vec![
                resource.into(),
                figure(weight, 2).into(),
                change,
                cell(appraisal.desirability),
                certainty,
                adds,
            ]
        });
    let caption =
        "The appraisal: a certain gain or loss is joy or distress, and an uncertain one is hope or fear";
    table(caption, &["Resource", "Weight", "Change", "Weight × change", "Certainty", "Adds"], rows)
}

fn emotions(person: &Standing, before: Emotions, rules: &Table) -> Html {
    let rows = before.each().into_iter().zip(person.emotions.each()).map(|((emotion, before), (_, now))| {
        let faded = before * rules.decay.get();
        vec![
            face_label(emotion),
            cell(before),
            cell(faded),
            cell(now - faded),
            html! { <b>{ cell(now) }</b> },
        ]
    });
    let caption = format!("The face: the strongest emotion, if it reaches {}", rules.neutral_below.get());
    table(&caption, &["Emotion", "Before", "After fading", "Added", "Now"], rows)
}

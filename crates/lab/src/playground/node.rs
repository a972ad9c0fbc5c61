//! The form for one node of the hero's network.

use affectarium_emotion::hero::MindFile;
use affectarium_emotion::network::{Node, Row};
use yew::prelude::*;

use super::controls::{figure, number_field, text_field, words};
use super::draft::Draft;
use super::edit;
use crate::widgets::{button, switch, table};

/// "sword: yes, wounds: no", or "always".
fn condition(node: &Node, row: &Row, separator: &str) -> String {
    let parts =
        node.parents.iter().zip(&row.given).map(|(parent, state)| words(&format!("{parent}: {state}")));
    if node.parents.is_empty() { "always".into() } else { Vec::from_iter(parts).join(separator) }
}

fn chances(caption: &str, node: &Node, cells: impl Fn(usize, &Row) -> Vec<Html>) -> Html {
    let states = node.states.iter().map(|state| format!("{}\u{a0}%", words(state)));
    let head: Vec<String> =
        ["When".into()].into_iter().chain(states).chain(["Experience".into(), "Fading".into()]).collect();
    let rows = node
        .rows
        .iter()
        .enumerate()
        .map(|(at, row)| [vec![condition(node, row, "\n").into()], cells(at, row)].concat());
    html! { <div class="play-table">{ table(caption, &Vec::from_iter(head.iter().map(String::as_str)), rows) }</div> }
}

/// A node's table as the game has left it.
pub fn learnt(node: &Node) -> Html {
    chances(&format!("What he now believes about {}", words(&node.name)), node, |_, row| {
        let percentages = row.probabilities.iter().map(|chance| figure(100.0 * chance, 0));
        percentages.chain([row.experience, row.fading].map(|it| figure(it, 2))).map(Html::from).collect()
    })
}

pub fn form(draft: &Draft<MindFile>, at: usize) -> Html {
    let file = draft.now();
    let (nodes, node) = (edit::nodes(&file), &edit::nodes(&file)[at]);
    let role = edit::role(&file, &node.name);
    let action = |label: &'static str, change: fn(&mut MindFile, usize) -> Result<(), String>| {
        let draft = draft.clone();
        button(label, "quiet", move || _ = draft.edit(|file| change(file, at)))
    };
    let name = {
        let draft = draft.clone();
        text_field("Name".into(), &node.name, move |name| {
            _ = draft.edit(|file| edit::rename_node(file, at, name))
        })
    };
    let states = node.states.iter().enumerate().map(|(state, name)| {
        let draft = draft.clone();
        let rename = move |name: &str| _ = draft.edit(|file| edit::rename_state(file, at, state, name));
        text_field(format!("State {}", state + 1), name, rename)
    });
    let parents = nodes.iter().enumerate().filter(|(other, _)| *other != at).map(|(parent, other)| {
        let draft = draft.clone();
        let set = move |present| _ = draft.edit(|file| edit::set_edge(file, parent, at, present));
        switch(words(&other.name).into(), node.parents.contains(&other.name), set)
    });
    let cells = |place: usize, row: &Row| cells(draft, node, at, place, row);
    html! {
        <section class="lab-panel play-form" aria-label="The chosen node">
            <label class="field"><span>{ "Name" }</span>{ name }</label>
            <p class="muted">{ role.as_ref().map_or(
                "The game never shows him this. It matters only through the nodes that it is linked to.".into(),
                |role| format!("Through this node, the game tells him {role}.")
            ) }</p>
            <fieldset><legend>{ "States" }</legend><div class="play-states">{ for states }</div></fieldset>
            if role.is_none() {
                <div class="play-links">
                    { action("Add a state", edit::add_state) }
                    if node.states.len() > 2 { { action("Remove the last state", edit::remove_last_state) } }
                    { action("Remove this node", edit::remove_node) }
                </div>
            }
            <fieldset><legend>{ "Depends on" }</legend><div class="play-parents">{ for parents }</div></fieldset>
            { chances("What he believes at the start", node, cells) }
            <p class="muted">{ "Experience is how many events a row is worth: with more he learns more slowly, and with 0 never. Fading is the share of it that he keeps at each event: 1 never forgets." }</p>
        </section>
    }
}

/// The fields of the row at `place` of the node at `at`.
fn cells(draft: &Draft<MindFile>, node: &Node, at: usize, place: usize, row: &Row) -> Vec<Html> {
    let when = condition(node, row, ", ");
    let chance = |(state, (name, chance)): (usize, (&String, &f64))| {
        let key = format!("{}, {when}", node.name);
        let oninput = {
            let (draft, key) = (draft.clone(), key.clone());
            move |_| draft.typed_in(&key, |typed| typed.touch(state))
        };
        let draft = draft.clone();
        let set = move |percent: f64| {
            draft.edit(|file| {
                let row = edit::row(file, at, place);
                draft.typed_in(&key, |typed| edit::set_chance(row, typed, state, percent / 100.0))
            });
        };
        let field = number_field(format!("Chance of {}, {when}", words(name)), 100.0 * chance, set);
        html! { <span {oninput}>{ field }</span> }
    };
    let setting = |label: &str, value: f64, part: fn(&mut Row) -> &mut f64| {
        let draft = draft.clone();
        number_field(format!("{label}, {when}"), value, move |value| {
            draft.edit(|file| typed(value).map(|value| *part(edit::row(file, at, place)) = value));
        })
    };
    let settings = [
        setting("Experience", row.experience, |row| &mut row.experience),
        setting("Fading", row.fading, |row| &mut row.fading),
    ];
    node.states.iter().zip(&row.probabilities).enumerate().map(chance).chain(settings).collect()
}

fn typed(value: f64) -> Result<f64, String> {
    if value.is_nan() { Err("Type a number.".into()) } else { Ok(value) }
}

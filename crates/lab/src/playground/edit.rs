//! Changes to a mind's network that keep its names, edges and tables in step.

use std::collections::BTreeMap;

use affectarium_emotion::hero::{Mind, MindFile, Model, Outcome};
use affectarium_emotion::network::{Node, Row};
use affectarium_lab_model::chances::{Typed, tidy};
use affectarium_lab_model::file_kind::FileKind;

use super::draft::File;

/// Past these, a graph can't be read or a table filled in by hand.
const MAX_NODES: usize = 64;
const MAX_CHANCES: usize = 1024;

type Edited = Result<(), String>;

impl File for MindFile {
    const KIND: &'static str = "mind";
    const DROPPED_AS: FileKind = FileKind::Mind;

    fn accepted(self) -> Result<Self, String> {
        if self.model == Model::Reactive {
            return Err("A reactive mind has no network to edit.".into());
        }
        let file = self.with_defaults();
        if nodes(&file).len() > MAX_NODES
            || nodes(&file).iter().any(|it| it.rows.len() * it.states.len() > MAX_CHANCES)
        {
            return Err(format!(
                "This page edits up to {MAX_NODES} nodes, with up to {MAX_CHANCES} chances each."
            ));
        }
        if let Some(problem) = file.problems().first() {
            let mut letters = problem.message.chars();
            let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
            return Err(format!("{first}{}. {}", letters.as_str(), problem.fix));
        }
        Mind::new(&file).map(|_| file).map_err(|error| error.to_string())
    }
}

pub fn nodes(file: &MindFile) -> &[Node] {
    file.network.as_deref().unwrap_or_default()
}

fn nodes_mut(file: &mut MindFile) -> &mut Vec<Node> {
    file.network.get_or_insert_default()
}

pub fn row(file: &mut MindFile, node: usize, row: usize) -> &mut Row {
    &mut nodes_mut(file)[node].rows[row]
}

/// Each state that stands for something in the game, with what that is.
fn roles(file: &mut MindFile) -> Vec<(String, &mut Outcome)> {
    let mut roles = Vec::new();
    let (chest, enemies) = match (&mut file.anticipation, &mut file.attention) {
        (Some(it), _) => (&mut it.chest, &mut it.enemies),
        (_, Some(it)) => {
            roles.extend(it.armed.as_mut().map(|it| ("whether he has the better sword".into(), it)));
            roles
                .extend(it.wounded.as_mut().map(|it| ("whether he is wounded as a fight begins".into(), it)));
            (&mut it.chest, &mut it.enemies)
        }
        _ => return roles,
    };
    roles.push(("whether a chest holds a good item".into(), chest));
    for (kind, bands) in enemies {
        roles.extend(bands.iter_mut().map(|it| (format!("how much health a fight with a {kind} costs"), it)));
    }
    roles
}

/// What the game tells the mind through this node, if anything.
pub fn role(file: &MindFile, node: &str) -> Option<String> {
    roles(&mut file.clone()).into_iter().find(|(_, outcome)| outcome.node == node).map(|(role, _)| role)
}

fn memories(file: &mut MindFile) -> impl Iterator<Item = &mut BTreeMap<String, String>> {
    file.personality.iter_mut().flat_map(|personality| &mut personality.memories)
}

fn unused<'a>(stem: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    (1..)
        .map(|number| format!("{stem}_{number}"))
        .find(|name| taken.clone().all(|it| it != name))
        .unwrap_or_default()
}

fn available<'a>(name: &str, mut taken: impl Iterator<Item = &'a String>) -> Edited {
    match name {
        "" => Err("A name can't be empty.".into()),
        _ if taken.any(|it| it == name) => Err(format!("The name {name:?} is taken.")),
        _ => Ok(()),
    }
}

pub fn add_node(file: &mut MindFile) -> Edited {
    let name = unused("node", nodes(file).iter().map(|node| &node.name));
    nodes_mut(file).push(Node::root(&name, &["yes", "no"], &[0.5, 0.5]));
    Ok(())
}

pub fn remove_node(file: &mut MindFile, at: usize) -> Edited {
    (0..nodes(file).len()).try_for_each(|child| set_edge(file, at, child, false))?;
    let node = nodes_mut(file).remove(at);
    memories(file).for_each(|memory| drop(memory.remove(&node.name)));
    Ok(())
}

pub fn rename_node(file: &mut MindFile, at: usize, new: &str) -> Edited {
    let old = nodes(file)[at].name.clone();
    available(new, nodes(file).iter().map(|node| &node.name).filter(|name| **name != old))?;
    let rename = |name: &mut String| {
        if *name == old {
            *name = new.into();
        }
    };
    nodes_mut(file)
        .iter_mut()
        .flat_map(|node| node.parents.iter_mut().chain([&mut node.name]))
        .for_each(rename);
    roles(file).into_iter().for_each(|(_, outcome)| rename(&mut outcome.node));
    for memory in memories(file) {
        let state = memory.remove(&old);
        memory.extend(state.map(|state| (new.into(), state)));
    }
    Ok(())
}

/// The rows of each child of the node at `at`, with the place of that node among the child's parents.
fn children(file: &mut MindFile, at: usize) -> impl Iterator<Item = (&mut Vec<Row>, usize)> {
    let name = nodes(file)[at].name.clone();
    let place = move |child: &Node| child.parents.iter().position(|parent| *parent == name);
    nodes_mut(file).iter_mut().filter_map(move |child| place(child).map(|place| (&mut child.rows, place)))
}

pub fn rename_state(file: &mut MindFile, at: usize, state: usize, new: &str) -> Edited {
    let node = nodes(file)[at].clone();
    let old = &node.states[state];
    available(new, node.states.iter().filter(|name| *name != old))?;
    let rename = |name: &mut String| {
        if name == old {
            *name = new.into();
        }
    };
    nodes_mut(file)[at].states[state] = new.into();
    children(file, at)
        .for_each(|(rows, place)| rows.iter_mut().for_each(|row| rename(&mut row.given[place])));
    roles(file).into_iter().filter(|(_, it)| it.node == node.name).for_each(|(_, it)| rename(&mut it.state));
    memories(file).filter_map(|memory| memory.get_mut(&node.name)).for_each(rename);
    Ok(())
}

/// The new state has no chance yet, so nothing that the hero believes changes.
pub fn add_state(file: &mut MindFile, at: usize) -> Edited {
    let node = &mut nodes_mut(file)[at];
    let (first, new) = (node.states[0].clone(), unused("state", node.states.iter()));
    node.states.push(new.clone());
    node.rows.iter_mut().for_each(|row| row.probabilities.push(0.0));
    for (rows, place) in children(file, at) {
        let mut more: Vec<Row> = rows.iter().filter(|row| row.given[place] == first).cloned().collect();
        more.iter_mut().for_each(|row| row.given[place].clone_from(&new));
        rows.append(&mut more);
    }
    Ok(())
}

pub fn remove_last_state(file: &mut MindFile, at: usize) -> Edited {
    let node = &mut nodes_mut(file)[at];
    let (name, gone) = (node.name.clone(), node.states.pop());
    for row in &mut node.rows {
        set_chance(row, &mut Typed::default(), node.states.len(), 0.0)?;
        row.probabilities.pop();
    }
    children(file, at).for_each(|(rows, place)| rows.retain(|row| Some(&row.given[place]) != gone.as_ref()));
    memories(file)
        .for_each(|memory| memory.retain(|node, state| *node != name || Some(&*state) != gone.as_ref()));
    Ok(())
}

/// A new parent starts out making no difference. Without an old one, the rows that it told apart are averaged.
pub fn set_edge(file: &mut MindFile, parent: usize, child: usize, present: bool) -> Edited {
    let Node { name, states, .. } = nodes(file)[parent].clone();
    let child = &mut nodes_mut(file)[child];
    match (child.parents.iter().position(|it| *it == name), present) {
        (None, true) => {
            child.parents.push(name);
            let split = |row: &Row, state: &String| Row {
                given: [&row.given[..], std::slice::from_ref(state)].concat(),
                ..row.clone()
            };
            child.rows =
                child.rows.iter().flat_map(|row| states.iter().map(|state| split(row, state))).collect();
        }
        (Some(place), false) => {
            child.parents.remove(place);
            let mut merged: Vec<Row> = Vec::new();
            for mut row in child.rows.drain(..) {
                row.given.remove(place);
                match merged.iter_mut().find(|it| it.given == row.given) {
                    Some(sum) => sum
                        .probabilities
                        .iter_mut()
                        .zip(row.probabilities)
                        .for_each(|(sum, more)| *sum += more),
                    None => merged.push(row),
                }
            }
            merged
                .iter_mut()
                .flat_map(|row| &mut row.probabilities)
                .for_each(|sum| *sum = tidy(*sum / states.len() as f64));
            child.rows = merged;
        }
        _ => {}
    }
    Ok(())
}

pub fn set_chance(row: &mut Row, typed: &mut Typed, state: usize, chance: f64) -> Edited {
    if !(0.0..=1.0).contains(&chance) {
        return Err("A chance is a percentage, from 0 to 100.".into());
    }
    typed.set(&mut row.probabilities, state, chance);
    Ok(())
}

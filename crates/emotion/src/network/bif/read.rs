//! From BIF to a network. The structure is read and measured first, so a table is only made if it fits.

use std::collections::BTreeMap;

use super::BifError;
use super::syntax::{Fault, after, block, cut, excerpt, line_of, name, names, numbers, split};
use crate::network::graph::{Graph, SUM_TOLERANCE, cells, state_index};
use crate::network::{MAX_NODES, MAX_STATES, Network, NetworkError, Node, Row, elimination};

/// Tables in papers and in pgmpy's files are often rounded to two digits.
const ROUNDED_SUM: f64 = 0.01 + 1e-9;
/// The memory that all rows may take. One `default` line can stand for millions of them.
const MAX_ROW_BYTES: usize = 256 << 20;
/// About what a string or a list takes beside its contents.
const OVERHEAD: usize = 48;

/// A node without rows, and the text from which they come.
struct Variable<'a> {
    node: Node,
    head: &'a str,
    body: &'a str,
    parents: Vec<usize>,
    /// The head and the body of its probability block.
    table: Option<(&'a str, &'a str)>,
}

pub(super) fn network(text: &str) -> Result<Network, BifError> {
    let placed = |(piece, message): Fault| BifError::Line { line: line_of(text, piece), message };
    let variables = structure(text).map_err(placed)?;
    measure(&variables)?;
    let nodes = variables.iter().map(|it| Ok(Node { rows: rows(it, &variables)?, ..it.node.clone() }));
    let nodes = nodes.collect::<Result<Vec<_>, _>>().map_err(placed)?;
    Ok(Network::new(nodes)?)
}

fn fault(piece: &str, error: NetworkError) -> Fault<'_> {
    (piece, error.to_string())
}

fn statements(body: &str) -> impl Iterator<Item = &str> {
    split(body, |it| it == ';').filter(|statement| !statement.is_empty())
}

fn structure(text: &str) -> Result<Vec<Variable<'_>>, Fault<'_>> {
    let (mut variables, mut index, mut tables) = (Vec::new(), BTreeMap::new(), Vec::new());
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        if !["network", "variable", "probability"].iter().any(|word| after(rest, word).is_some()) {
            let hint = if rest.starts_with('<') { "; save the network as BIF, not XML" } else { "" };
            return Err((
                rest,
                format!("expected network, variable or probability, not {}{hint}", excerpt(rest)),
            ));
        }
        let [head, body, next] = block(rest)?;
        if let Some(title) = after(head, "variable").map(name) {
            if index.insert(title, variables.len()).is_some() {
                return Err(fault(head, NetworkError::Repeated(title.into())));
            }
            let node = Node::new(title, &states(head, title, body)?, &[], Vec::new());
            variables.push(Variable { node, head, body, parents: Vec::new(), table: None });
        } else if let Some(family) = after(head, "probability") {
            tables.push((family, body));
        }
        if variables.len().max(tables.len()) > MAX_NODES {
            return Err((head, format!("the network has more than the limit of {MAX_NODES} nodes")));
        }
        rest = next.strip_prefix(';').unwrap_or(next).trim_start();
    }
    for (head, body) in tables {
        let inner = head.strip_prefix('(').and_then(|it| it.strip_suffix(')')).map(str::trim);
        let inner = inner.ok_or((head, "expected probability ( node | parents )".into()))?;
        // A lone name may have spaces, and JavaBayes lists a whole family with nothing but spaces.
        let listed = |list| match index.contains_key(name(list)) {
            true => vec![name(list)],
            false => names(list).take(MAX_NODES).collect(),
        };
        let family = cut(inner, '|')
            .map_or_else(|| listed(inner), |(child, parents)| [vec![name(child)], listed(parents)].concat());
        let find = |&it: &&str| {
            index.get(it).copied().ok_or_else(|| fault(head, NetworkError::UnknownNode(it.into())))
        };
        let places = family.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let (&child, parents) = places.split_first().ok_or_else(|| fault(head, NetworkError::EmptyName))?;
        if cells(places.iter().map(|&at| variables[at].node.states.len())).is_none() {
            return Err(fault(head, NetworkError::TooLarge));
        }
        if let Some(again) = (1..places.len()).find(|&at| places[..at].contains(&places[at])) {
            return Err(fault(head, NetworkError::Repeated(family[again].into())));
        }
        let variable = &mut variables[child];
        if variable.table.replace((head, body)).is_some() {
            return Err((head, format!("{:?} has a second probability block", variable.node.name)));
        }
        variable.parents = parents.to_vec();
        variable.node.parents = family[1..].iter().map(|&parent| parent.into()).collect();
    }
    if variables.is_empty() { Err((text, "the file has no variables".into())) } else { Ok(variables) }
}

/// The states in a variable's `type discrete [ 2 ] { yes, no }`.
fn states<'a>(head: &'a str, title: &str, body: &'a str) -> Result<Vec<&'a str>, Fault<'a>> {
    let kind = statements(body).find_map(|statement| after(after(statement, "type")?, "discrete"));
    let kind = kind
        .ok_or_else(|| (head, format!("{title:?} has no \"type discrete\"; only discrete nodes are read")))?;
    let [count, list, _] = block(kind)?;
    let found = names(list).count();
    if !(1..=MAX_STATES).contains(&found) {
        return Err(fault(kind, NetworkError::StateCount { node: title.into(), found }));
    }
    if count.trim_matches(|it: char| it == '[' || it == ']' || it.is_whitespace()).parse() != Ok(found) {
        return Err((kind, format!("{title:?} lists {found} states, but declares {}", excerpt(count))));
    }
    let states: Vec<_> = names(list).collect();
    match (1..found).find(|&at| states[..at].contains(&states[at])) {
        Some(again) => Err(fault(kind, NetworkError::Repeated(states[again].into()))),
        None => Ok(states),
    }
}

/// Refuses a network whose inference or whose rows would not fit.
fn measure(variables: &[Variable]) -> Result<(), NetworkError> {
    let states: Vec<usize> = variables.iter().map(|it| it.node.states.len()).collect();
    let longest: Vec<usize> =
        variables.iter().map(|it| it.node.states.iter().map(String::len).max().unwrap_or(0)).collect();
    let bytes = variables.iter().map(|it| {
        let given: usize = it.parents.iter().map(|&parent| longest[parent] + OVERHEAD).sum();
        let row = given + 8 * it.node.states.len() + 2 * OVERHEAD;
        it.parents.iter().fold(row, |bytes, &parent| bytes.saturating_mul(states[parent]))
    });
    if bytes.fold(0, usize::saturating_add) > MAX_ROW_BYTES {
        return Err(NetworkError::TooLarge);
    }
    let parents = variables.iter().map(|it| it.parents.clone()).collect();
    elimination::plan(&Graph { states, parents, ..Graph::default() }).map(drop)
}

/// A variable's rows, with the last parent's state varying fastest.
fn rows<'a>(variable: &Variable<'a>, all: &[Variable]) -> Result<Vec<Row>, Fault<'a>> {
    let node = &variable.node;
    let (head, body) =
        variable.table.ok_or_else(|| (variable.head, format!("{:?} has no probability block", node.name)))?;
    let parents: Vec<&Node> = variable.parents.iter().map(|&at| &all[at].node).collect();
    let (width, count) = (node.states.len(), parents.iter().map(|it| it.states.len()).product());
    let given = |mut combination: usize| {
        let mut given = Vec::with_capacity(parents.len());
        for parent in parents.iter().rev() {
            given.push(parent.states[combination % parent.states.len()].clone());
            combination /= parent.states.len();
        }
        given.reverse();
        given
    };
    let (mut listed, mut default) = (vec![None; count], None);
    let mut put = |at: &'a str, combination: usize, chances| match listed[combination]
        .replace(scaled(at, node, chances)?)
    {
        Some(_) => {
            Err(fault(at, NetworkError::RepeatedRow { node: node.name.clone(), given: given(combination) }))
        }
        None => Ok(()),
    };
    for statement in statements(body) {
        if let Some(list) = after(statement, "table") {
            // In a whole table, the node's own state varies slowest.
            let table = numbers(list, width * count)?;
            for combination in 0..count {
                put(statement, combination, table[combination..].iter().step_by(count).copied().collect())?;
            }
        } else if let Some(list) = after(statement, "default") {
            default = Some(scaled(statement, node, numbers(list, width)?)?);
        } else if let Some((states, list)) = statement.strip_prefix('(').and_then(|it| it.rsplit_once(')')) {
            if states.contains('\n') && states.contains(')') && combination(node, &parents, states).is_err() {
                return Err((statement, "a semicolon is missing after this row".into()));
            }
            let combination = combination(node, &parents, states).map_err(|error| fault(statement, error))?;
            put(statement, combination, numbers(list, width)?)?;
        } else if after(statement, "property").is_none() {
            return Err((
                statement,
                format!("expected table, default or a row in brackets, not {}", excerpt(statement)),
            ));
        }
    }
    let (experience, fading) =
        (property(variable, "experience", count)?, property(variable, "fading", count)?);
    let rows = listed.into_iter().enumerate().map(|(at, chances)| {
        let missing = || fault(head, NetworkError::MissingRow { node: node.name.clone(), given: given(at) });
        let probabilities = chances.or_else(|| default.clone()).ok_or_else(missing)?;
        let mut row = Row { given: given(at), probabilities, ..Row::new(&[], &[]) };
        row.experience = experience.as_ref().map_or(row.experience, |each| each[at]);
        row.fading = fading.as_ref().map_or(row.fading, |each| each[at]);
        Ok(row)
    });
    rows.collect()
}

fn combination(node: &Node, parents: &[&Node], list: &str) -> Result<usize, NetworkError> {
    // The state of a lone parent may have spaces.
    if let [parent] = parents {
        return state_index(parent, name(list.trim()));
    }
    let found = names(list).count();
    if found != parents.len() {
        return Err(NetworkError::GivenCount { node: node.name.clone(), parents: parents.len(), found });
    }
    let mut pairs = parents.iter().zip(names(list));
    pairs.try_fold(0, |sum, (parent, state)| Ok(sum * parent.states.len() + state_index(parent, state)?))
}

/// A row's chances, made to sum to 1 if rounding is all that is wrong with them.
fn scaled<'a>(at: &'a str, node: &Node, mut chances: Vec<f64>) -> Result<Vec<f64>, Fault<'a>> {
    let sum: f64 = chances.iter().sum();
    if let Some(&value) = chances.iter().find(|chance| !(0.0..=1.0).contains(*chance)) {
        return Err(fault(at, NetworkError::Probability { node: node.name.clone(), value }));
    }
    if (sum - 1.0).abs() > ROUNDED_SUM {
        return Err(fault(at, NetworkError::RowSum { node: node.name.clone(), sum }));
    }
    if (sum - 1.0).abs() > SUM_TOLERANCE {
        chances.iter_mut().for_each(|chance| *chance /= sum);
    }
    Ok(chances)
}

/// The number for each row in a variable's `property affectarium_KEY = "…"`.
fn property<'a>(variable: &Variable<'a>, key: &str, rows: usize) -> Result<Option<Vec<f64>>, Fault<'a>> {
    let key = format!("affectarium_{key}");
    let value =
        statements(variable.body).find_map(|it| after(after(it, "property")?, &key)?.strip_prefix('='));
    value.map(|list| numbers(name(list.trim()), rows)).transpose()
}

//! From a network to BIF, laid out as bnlearn does.

use super::BifError;
use crate::network::{Network, Row};

pub(super) fn network(network: &Network) -> Result<String, BifError> {
    let (mut variables, mut tables) = (String::from("network unknown {\n}\n"), String::new());
    let usual = Row::new(&[], &[]);
    for (node, order) in network.nodes.iter().zip(&network.graph.rows) {
        let rows = || order.iter().map(|&at| &node.rows[at]);
        let (title, count, states) = (name(&node.name)?, node.states.len(), names(&node.states)?);
        variables += &format!("variable {title} {{\n  type discrete [ {count} ] {{ {states} }};\n");
        for (key, of) in
            [("experience", (|row| row.experience) as fn(&Row) -> f64), ("fading", |row| row.fading)]
        {
            if rows().any(|row| of(row) != of(&usual)) {
                variables += &format!("  property affectarium_{key} = \"{}\" ;\n", numbers(rows().map(of)));
            }
        }
        variables += "}\n";

        let parents =
            if node.parents.is_empty() { String::new() } else { format!(" | {}", names(&node.parents)?) };
        tables += &format!("probability ( {title}{parents} ) {{\n");
        // The order in which bnlearn and pyAgrum list rows.
        for row in first_parent_fastest(network, &node.parents, order.len()).map(|at| &node.rows[order[at]]) {
            let given =
                if row.given.is_empty() { "table".into() } else { format!("({})", names(&row.given)?) };
            tables += &format!("  {given} {};\n", numbers(row.probabilities.iter().copied()));
        }
        tables += "}\n";
    }
    Ok(variables + &tables)
}

/// The numbers of all combinations of the parents' states.
fn first_parent_fastest(network: &Network, parents: &[String], count: usize) -> impl Iterator<Item = usize> {
    let sizes: Vec<usize> = parents.iter().map(|it| network.graph.states[network.graph.index[it]]).collect();
    (0..count).map(move |at| {
        sizes.iter().fold((0, at), |(sum, rest), size| (sum * size + rest % size, rest / size)).0
    })
}

fn name(name: &str) -> Result<String, BifError> {
    if name.contains(|it: char| it == '"' || it.is_control()) {
        return Err(BifError::Name(name.into()));
    }
    let punctuated = name.contains(|it: char| it.is_whitespace() || ",;|(){}".contains(it));
    Ok(if punctuated || name.contains("//") || name.contains("/*") {
        format!("\"{name}\"")
    } else {
        name.into()
    })
}

fn names(list: &[String]) -> Result<String, BifError> {
    Ok(list.iter().map(|it| name(it)).collect::<Result<Vec<_>, _>>()?.join(", "))
}

/// Each with the fewest digits that read back the same.
fn numbers(list: impl Iterator<Item = f64>) -> String {
    list.map(|number| format!("{number:?}")).collect::<Vec<_>>().join(", ")
}

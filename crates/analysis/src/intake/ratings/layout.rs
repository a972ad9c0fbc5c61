//! What each column of a table is taken to hold.

use std::collections::BTreeSet;

use super::MAX_FACTORS;
use super::fault::{Fault, quoted};
use super::grid::Grid;
use super::options::{ParticipantPer, Role, TableOptions};

/// The roles that only one column can have, as a message names them.
const SINGLE_ROLES: [(Role, &str); 6] = [
    (Role::Participant, "participant"),
    (Role::Condition, "condition"),
    (Role::Item, "item"),
    (Role::Group, "group"),
    (Role::Pilot, "pilot flag"),
    (Role::Simulated, "simulated flag"),
];

/// The weakest ground on which any column has its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    /// The experimenter said so, or the column has the name that the exports give it.
    Stated,
    /// The table is read, and the report says how.
    Likely,
    /// The table is not read until the guess is confirmed.
    Doubtful,
}

pub struct Layout {
    /// By column.
    pub roles: Vec<Role>,
    pub participant_per: Option<ParticipantPer>,
    pub ground: Ground,
}

impl Layout {
    pub fn column(&self, role: &Role) -> Option<usize> {
        self.roles.iter().position(|other| other == role)
    }

    pub fn rating_columns(&self) -> Vec<usize> {
        (0..self.roles.len()).filter(|&column| self.roles[column].holds_ratings()).collect()
    }

    /// The columns of the factors, in their order.
    pub fn factor_columns(&self) -> Vec<usize> {
        let place = |column: usize| {
            if let Role::Factor(place) = self.roles[column] { Some((place, column)) } else { None }
        };
        let sorted: BTreeSet<_> = (0..self.roles.len()).filter_map(place).collect();
        sorted.into_iter().map(|(_, column)| column).collect()
    }

    /// Whether the roles make a table of ratings.
    pub fn check(&self, grid: &Grid) -> Result<(), Fault> {
        for (single, role) in SINGLE_ROLES {
            let columns = self.names(grid, |other| *other == single);
            if columns.len() > 1 {
                return Err(Fault::SameRole { role, columns });
            }
        }
        let factors = self.factor_columns().len();
        let conditions =
            self.names(grid, |role| matches!(role, Role::Condition | Role::Wide { .. } | Role::Factor(_)));
        if factors > MAX_FACTORS {
            Err(Fault::TooMany { what: "factor", limit: MAX_FACTORS })
        } else if factors > 0 && conditions.len() > factors {
            Err(Fault::SameRole { role: "condition", columns: conditions })
        } else if grid.rows.is_empty() {
            Err(Fault::NoRatings)
        } else if self.rating_columns().is_empty() {
            Err(Fault::NoColumn("ratings"))
        } else if self.roles.contains(&Role::Value) && !self.roles.contains(&Role::Condition) && factors == 0
        {
            Err(Fault::NoColumn("conditions"))
        } else {
            Ok(())
        }
    }

    /// `options`, with every guess stated.
    pub fn confirmed(&self, grid: &Grid, options: &TableOptions) -> TableOptions {
        let given: Vec<usize> = options.columns.keys().filter_map(|name| grid.column(name)).collect();
        let mut confirmed = TableOptions { participant_per: self.participant_per, ..options.clone() };
        for (column, role) in self.roles.iter().enumerate() {
            if *role != Role::Ignored && !given.contains(&column) {
                confirmed.columns.insert(grid.columns[column].name.clone(), role.clone());
            }
        }
        confirmed
    }

    /// Such as `"Subject" is the participant; the ratings are in "A" and "B", a column for each condition`.
    pub fn describe(&self, grid: &Grid) -> String {
        let mut parts = Vec::from_iter(self.participant_per.map(|per| match per {
            ParticipantPer::Row => "each row is another participant".to_owned(),
            ParticipantPer::File => "the file is one participant".to_owned(),
        }));
        for (role, word) in &SINGLE_ROLES {
            parts.extend(self.column(role).map(|at| format!("\"{}\" is the {word}", grid.columns[at].name)));
        }
        parts.extend(
            self.factor_columns().iter().map(|&at| format!("\"{}\" is a factor", grid.columns[at].name)),
        );
        let mut conditions: Vec<&str> = Vec::new();
        for role in &self.roles {
            if let Role::Wide { condition, .. } = role
                && !conditions.contains(&condition.as_str())
            {
                conditions.push(condition);
            }
        }
        parts.push(format!("the ratings are in {}", quoted(&self.names(grid, Role::holds_ratings))));
        parts.extend((!conditions.is_empty()).then(|| format!("the conditions are {}", quoted(&conditions))));
        let ignored = self.names(grid, |role| *role == Role::Ignored);
        parts.extend((!ignored.is_empty()).then(|| format!("nothing is taken from {}", quoted(&ignored))));
        parts.join("; ")
    }

    fn names(&self, grid: &Grid, wanted: impl Fn(&Role) -> bool) -> Vec<String> {
        let columns = grid.columns.iter().zip(&self.roles).filter(|(_, role)| wanted(role));
        columns.map(|(header, _)| header.name.clone()).collect()
    }
}

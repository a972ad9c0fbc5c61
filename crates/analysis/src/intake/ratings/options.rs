//! What an experimenter is shown of a table, and what they can say about it.

use std::collections::BTreeMap;

/// What a table's column holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Nothing that is analysed.
    Ignored,
    /// Who gave the row's ratings.
    Participant,
    /// The condition in which they were given.
    Condition,
    /// The question that they answer.
    Item,
    /// Ratings in the row's condition. Without an item column, this column's name is their item.
    Value,
    /// Ratings in one condition, as a wide table has them.
    Wide {
        /// Their condition.
        condition: String,
        /// Their item. Without one it is the row's, or else "rating".
        item: Option<String>,
    },
    /// The participant's group.
    Group,
    /// Whether the participant was a pilot.
    Pilot,
    /// Whether the participant was simulated.
    Simulated,
    /// The level of one factor, in place of a column of conditions. Factors stand in the order of these numbers.
    Factor(usize),
}

impl Role {
    pub(super) fn holds_ratings(&self) -> bool {
        matches!(self, Self::Value | Self::Wide { .. })
    }
}

/// What stands for one participant in a table that has no ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParticipantPer {
    /// Each row is someone else.
    Row,
    /// The whole file is one person.
    File,
}

/// What stands before a number's fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DecimalMark {
    /// 4.5
    Point,
    /// 4,5
    Comma,
}

/// Corrections to how a table is read. Whatever is left open is guessed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TableOptions {
    /// By the column's name. Once one column is said to hold ratings, no other is guessed to.
    pub columns: BTreeMap<String, Role>,
    /// For a table without a participant column.
    pub participant_per: Option<ParticipantPer>,
    /// Numbers or words that stand for a missing rating, such as `-99`.
    pub missing: Vec<String>,
    /// The number for each answer in words. Once one is given, no other is guessed.
    pub labels: BTreeMap<String, f64>,
    /// For numbers such as 1,250, which can be read in two ways.
    pub decimal_mark: Option<DecimalMark>,
    /// The name of a workbook's sheet.
    pub sheet: Option<String>,
}

/// The top of a table, and what was made of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// The name of its [`Piece`](crate::Piece).
    pub file: String,
    /// A workbook's sheets, with the one on show first.
    pub sheets: Vec<String>,
    /// From left to right.
    pub columns: Vec<PreviewColumn>,
    /// For a table without a participant column, given or guessed.
    pub participant_per: Option<ParticipantPer>,
    /// Each answer in words, with its number if one was given or guessed.
    pub labels: Vec<(String, Option<f64>)>,
    /// Why the table was not read, if it wasn't.
    pub refusal: Option<String>,
    /// If it was refused only because the guess is too unsure: the options that confirm the guess.
    pub suggestion: Option<TableOptions>,
}

/// One column of a [`Preview`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PreviewColumn {
    /// Its header, made unlike every other.
    pub name: String,
    /// Given or guessed.
    pub role: Role,
    /// Its first few cells.
    pub cells: Vec<String>,
}

//! The tables that were met, and corrections to how they are read.

use std::collections::BTreeMap;

use affectarium_analysis::{DecimalMark, ParticipantPer, Preview, Role, TableOptions};

/// The files that have the same columns. They are shown and corrected as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The names of their pieces.
    pub files: Vec<String>,
    /// Of the first that was refused, or else of the first.
    pub preview: Preview,
    /// The corrections so far.
    pub options: TableOptions,
}

/// Something that the experimenter says about a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Correction {
    /// An unsure guess is right.
    Confirm,
    /// What the column of this name holds.
    Role(String, Role),
    /// What one participant is, in a table without ids.
    ParticipantPer(ParticipantPer),
    /// The codes for a missing rating, between commas.
    Missing(String),
    /// The number for an answer in words, if it has one.
    Label(String, Option<f64>),
    /// The decimal mark, unless it is to be guessed.
    DecimalMark(Option<DecimalMark>),
    /// Which sheet of a workbook to read.
    Sheet(String),
    /// Undoes every correction.
    GuessAgain,
}

/// `corrections` are by the piece's name.
pub(super) fn group(previews: &[Preview], corrections: &BTreeMap<String, TableOptions>) -> Vec<Table> {
    let mut tables: Vec<Table> = Vec::new();
    let mut places = BTreeMap::new();
    for preview in previews {
        let columns: Vec<&str> = preview.columns.iter().map(|column| column.name.as_str()).collect();
        let options = corrections.get(&preview.file).cloned().unwrap_or_default();
        let place = *places.entry(columns).or_insert(tables.len());
        match tables.get_mut(place) {
            None => tables.push(Table { files: Vec::new(), preview: preview.clone(), options }),
            Some(table) if table.preview.refusal.is_none() && preview.refusal.is_some() => {
                table.preview = preview.clone();
                table.options = options;
            }
            Some(_) => {}
        }
        tables[place].files.push(preview.file.clone());
    }
    tables
}

impl Table {
    /// Its options after a correction. Nothing else that is on show changes with it.
    pub(super) fn corrected(&self, correction: Correction) -> TableOptions {
        let mut options = self.options.clone();
        match correction {
            Correction::Confirm => self.keep_roles(&mut options),
            Correction::Role(column, role) => {
                self.keep_roles(&mut options);
                if !matches!(role, Role::Ignored | Role::Value | Role::Wide { .. }) {
                    let earlier = options.columns.values_mut().filter(|other| **other == role);
                    earlier.for_each(|other| *other = Role::Ignored);
                }
                options.columns.insert(column, role);
            }
            Correction::ParticipantPer(per) => options.participant_per = Some(per),
            Correction::Missing(codes) => {
                let codes = codes.split(',').map(str::trim).filter(|code| !code.is_empty());
                options.missing = codes.map(String::from).collect();
            }
            Correction::Label(words, score) => {
                let shown = self.preview.labels.iter();
                options.labels.extend(shown.filter_map(|(words, score)| Some((words.clone(), (*score)?))));
                options.labels.remove(&words);
                options.labels.extend(score.map(|score| (words, score)));
            }
            Correction::DecimalMark(mark) => options.decimal_mark = mark,
            Correction::Sheet(sheet) => {
                options = TableOptions::default();
                options.sheet = Some(sheet);
            }
            Correction::GuessAgain => options = TableOptions::default(),
        }
        options
    }

    fn keep_roles(&self, options: &mut TableOptions) {
        let columns = self.preview.columns.iter();
        options.columns = columns.map(|column| (column.name.clone(), column.role.clone())).collect();
        options.participant_per = self.preview.participant_per;
    }
}

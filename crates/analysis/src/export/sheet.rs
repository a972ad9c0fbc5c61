//! A table on its way to a CSV file, with each column's entry in the codebook.

use std::collections::BTreeSet;

use crate::printable::steers;

/// A cell knows whether it is text, since only text may be escaped: a negative number must stay a number.
#[derive(Clone, Debug)]
pub enum Cell {
    Text(String),
    Number(f64),
    Flag(bool),
    Missing,
}

macro_rules! cell_from {
    ($($from:ty => $make:expr,)*) => {
        $(impl From<$from> for Cell {
            fn from(value: $from) -> Self {
                $make(value)
            }
        })*
    };
}

cell_from! {
    String => Self::Text,
    &String => |text: &String| Self::Text(text.clone()),
    &str => |text: &str| Self::Text(text.into()),
    f64 => Self::Number,
    u32 => |number: u32| Self::Number(number.into()),
    bool => Self::Flag,
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

impl Cell {
    fn written(&self) -> String {
        match self {
            Self::Text(text) => inert(text),
            Self::Number(number) => (number + 0.0).to_string(),
            Self::Flag(flag) => if *flag { "TRUE" } else { "FALSE" }.into(),
            Self::Missing => String::new(),
        }
    }
}

/// Text that no spreadsheet takes for a formula, and that no terminal obeys.
fn inert(text: &str) -> String {
    const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    const GAPS: [char; 3] = ['\t', '\r', '\n'];
    let text = text.replace(|letter| steers(letter) && !GAPS.contains(&letter), " ");
    let leads = text.starts_with(GAPS) || text.trim_start().starts_with(SIGNS);
    let mut inert = String::from(if leads { "'" } else { "" });
    // A spreadsheet that splits at semicolons misses our quotation marks, and begins cells in the middle of ours.
    let mut at_cell_start = false;
    for letter in text.chars() {
        if SIGNS.contains(&letter) && (at_cell_start || inert.ends_with('"')) {
            inert.push('\'');
        }
        inert.push(letter);
        let is_padding = letter.is_whitespace() || letter == '"';
        at_cell_start = letter == ';' || GAPS.contains(&letter) || (at_cell_start && is_padding);
    }
    inert
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub about: String,
    /// The values that it may take, if they can be listed.
    pub values: String,
    cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub struct Sheet {
    /// Lower-case letters.
    pub name: &'static str,
    pub columns: Vec<Column>,
}

/// Builds a sheet one column at a time, so that a column's name, meaning and cells stand together.
pub struct Builder<R> {
    rows: Vec<R>,
    names: BTreeSet<String>,
    pub sheet: Sheet,
}

impl<R> Builder<R> {
    pub fn new(name: &'static str, rows: impl IntoIterator<Item = R>) -> Self {
        Self {
            rows: rows.into_iter().collect(),
            names: BTreeSet::new(),
            sheet: Sheet { name, columns: Vec::new() },
        }
    }

    /// A name that is taken gets a number.
    pub fn add<C: Into<Cell>>(&mut self, name: &str, about: &str, cell: impl Fn(&R) -> C) -> &mut Column {
        let columns = &mut self.sheet.columns;
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
        let name = names.find(|name| self.names.insert(name.clone())).unwrap_or_default();
        let cells = self.rows.iter().map(|row| cell(row).into()).collect();
        columns.push(Column { name, about: about.into(), values: String::new(), cells });
        columns.last_mut().expect("one was just added")
    }
}

impl Column {
    pub fn kind(&self) -> &'static str {
        let kind = |cell: &Cell| match cell {
            Cell::Text(_) => Some("text"),
            Cell::Number(_) => Some("number"),
            Cell::Flag(_) => Some("TRUE or FALSE"),
            Cell::Missing => None,
        };
        self.cells.iter().filter_map(kind).max().unwrap_or("empty")
    }
}

impl Sheet {
    /// UTF-8. Excel needs the byte-order mark to know that.
    pub fn to_csv(&self, byte_order_mark: bool) -> Vec<u8> {
        let start = if byte_order_mark { "\u{feff}" } else { "" };
        let mut writer =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from(start));
        let head = self.columns.iter().map(|column| Cell::from(&column.name).written()).collect();
        let row =
            |row: usize| self.columns.iter().map(|column| column.cells[row].written()).collect::<Vec<_>>();
        let rows = (0..self.columns.first().map_or(0, |column| column.cells.len())).map(row);
        for record in [head].into_iter().chain(rows) {
            writer.write_record(record).expect("rows of one length can be written to memory");
        }
        writer.into_inner().expect("memory can be flushed")
    }
}

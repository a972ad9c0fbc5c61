//! A table's header and rows, whichever kind of file they came from.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use csv::StringRecord;

use super::fault::Fault;
use super::headers;
use super::options::TableOptions;
use super::spelling::{header_key, tidy};

/// How many rows may stand above the header.
pub const MAX_TITLE_ROWS: usize = 50;
pub const MAX_COLUMNS: usize = 16_384;
/// Counting those that short rows leave out.
const MAX_CELLS: usize = 50_000_000;

/// What a table was stored as, which tells how it writes numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Text { separator: u8 },
    Workbook,
}

pub struct Grid {
    pub storage: Storage,
    pub columns: Vec<Header>,
    pub rows: Vec<Row>,
    /// A workbook's sheets, this one first.
    pub sheets: Vec<String>,
}

pub struct Header {
    /// Unlike that of any other column.
    pub name: String,
    /// The [`header_key`] of what was written.
    pub key: String,
}

pub struct Row {
    /// Its number in the file, from 1.
    pub line: usize,
    pub cells: StringRecord,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    pub fn is_blank(&self) -> bool {
        filled(&self.cells) == 0
    }
}

/// How much a row looks like the header. The fields are in their order of importance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    pub known_names: usize,
    matches_next_row: bool,
    line: Reverse<usize>,
    width: usize,
}

impl Likeness {
    /// `None` for a row that can't be the header.
    pub fn of(row: &Row, next: Option<&Row>, options: &TableOptions) -> Option<Self> {
        let keys: BTreeSet<String> = row.cells.iter().map(header_key).collect();
        let given = options.columns.keys().filter(|name| keys.contains(&header_key(name))).count();
        let known_names = 2 * given + keys.iter().map(|key| headers::weight(key)).sum::<usize>();
        let width = filled(&row.cells);
        let matches_next_row =
            2 * width > row.cells.len() && next.is_some_and(|next| next.cells.len() == row.cells.len());
        (width > 1 && (known_names > 0 || matches_next_row)).then_some(Self {
            known_names,
            matches_next_row,
            line: Reverse(row.line),
            width,
        })
    }
}

fn filled(cells: &StringRecord) -> usize {
    cells.iter().filter(|cell| !cell.trim().is_empty()).count()
}

impl Grid {
    /// Keeps the rows of `body` that hold data.
    pub fn new(storage: Storage, header: &Row, mut body: Vec<Row>) -> Result<Self, Fault> {
        let named = (0..header.cells.len()).rfind(|&column| !header.cell(column).is_empty());
        let width = named.map_or(0, |last| last + 1);
        if width > MAX_COLUMNS {
            return Err(Fault::TooMany { what: "column", limit: MAX_COLUMNS });
        }
        if width.saturating_mul(body.len()) > MAX_CELLS {
            return Err(Fault::TooMany { what: "cell", limit: MAX_CELLS });
        }
        let columns = named_columns(header, width);
        let repeats_header = |row: &Row| {
            columns.iter().enumerate().all(|(column, header)| header_key(row.cell(column)) == header.key)
        };
        let is_comment = |row: &Row| row.cell(0).starts_with(['#', '`']) && filled(&row.cells) == 1;
        body.retain(|row| !row.is_blank() && !is_comment(row) && !repeats_header(row));
        body.drain(..qualtrics_header_rows(&columns, &body));
        // In a workbook, what stands beside the table has pushed no cell out of its column.
        let overflows = |row: &&Row| (width..row.cells.len()).any(|column| !row.cell(column).is_empty());
        if let Some(row) = body.iter().find(overflows).filter(|_| storage != Storage::Workbook) {
            return Err(Fault::LongRow { line: row.line });
        }
        body.retain(|row| (0..width).any(|column| !row.cell(column).is_empty()));
        Ok(Self { storage, columns, rows: body, sheets: Vec::new() })
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(column))
    }

    /// The column of this name, however it is spelled.
    pub fn column(&self, name: &str) -> Option<usize> {
        let key = header_key(name);
        let exact = self.columns.iter().position(|header| header.name == name);
        exact.or_else(|| self.columns.iter().position(|header| header.key == key))
    }
}

fn named_columns(header: &Row, width: usize) -> Vec<Header> {
    let mut taken = BTreeSet::new();
    let column = |column: usize| {
        let written = tidy(header.cell(column));
        let name = match written.as_str() {
            "" => format!("column {}", column + 1),
            _ if taken.contains(&written) => format!("{written} (column {})", column + 1),
            _ => written.clone(),
        };
        taken.insert(name.clone());
        Header { name, key: header_key(&written) }
    };
    (0..width).map(column).collect()
}

/// Under its header, Qualtrics writes a row of the questions' texts and, except in a workbook, one of their ids.
fn qualtrics_header_rows(columns: &[Header], body: &[Row]) -> usize {
    if let Some(ids) = body.iter().take(2).position(|row| row.cell(0).starts_with("{\"ImportId\"")) {
        return ids + 1;
    }
    let own = columns.iter().position(|header| ["responseid", "startdate"].contains(&header.key.as_str()));
    let repeated = |(column, row): (usize, &Row)| header_key(row.cell(column)) == columns[column].key;
    own.zip(body.first()).is_some_and(repeated).into()
}

//! Reads a table of ratings: its cells, then what its columns hold, then its ratings, then who gave them.

mod answers;
mod delimited;
mod factors;
mod fault;
mod grid;
mod guess;
mod headers;
mod join;
mod labels;
mod layout;
mod numerals;
mod options;
mod outliers;
mod rows;
mod spelling;
mod tables;
mod workbook;

use std::collections::BTreeSet;
use std::sync::Arc;

use affectarium_study::sha256_hex;

use crate::file_name;
use answers::Answers;
pub use delimited::table_text;
pub use fault::Assumption;
use fault::Fault;
use grid::Grid;
use join::Joined;
use layout::{Ground, Layout};
pub use options::{DecimalMark, ParticipantPer, Preview, PreviewColumn, Role, TableOptions};
use rows::Ratings;
pub use tables::Tables;

const MAX_BYTES: usize = 50_000_000;
const MAX_CONDITIONS: usize = 24;
const MAX_FACTORS: usize = 4;
/// Of a table whose factors make its conditions.
const MAX_CELLS: usize = 256;
const MAX_GROUPS: usize = 24;
const MAX_ITEMS: usize = 500;
const MAX_RATINGS: usize = 6_000_000;
const PREVIEW_ROWS: usize = 5;
const PREVIEW_LABELS: usize = 30;

/// A file that was read.
#[derive(Debug)]
pub struct TableFile {
    /// The start of its hash.
    version: String,
    /// The names of the columns that its ratings were read from. Files that agree in them can be one table.
    columns: BTreeSet<String>,
    is_guessed: bool,
    ratings: Ratings,
    alone: Arc<Joined>,
}

impl TableFile {
    pub fn assumptions(&self) -> impl Iterator<Item = &Assumption> {
        self.ratings.assumptions.iter().chain(&self.alone.assumptions)
    }

    pub fn participants(&self) -> usize {
        self.alone.participants.len()
    }
}

/// Gives a preview too, if the file has a table at all.
pub fn read(name: &str, bytes: &[u8], options: &TableOptions) -> (Result<TableFile, Fault>, Option<Preview>) {
    let grid = match grid(bytes, options) {
        Ok(grid) => grid,
        Err(fault) => return (Err(fault), None),
    };
    let layout = match guess::layout(&grid, options) {
        Ok(layout) => layout,
        Err(fault) => {
            let refused = Preview { refusal: Some(fault.to_string()), ..preview(name, &grid, &[]) };
            return (Err(fault), Some(refused));
        }
    };
    let answers = Answers::of(&grid, &layout.rating_columns(), options);
    let mut preview = preview(name, &grid, &layout.roles);
    preview.participant_per = layout.participant_per;
    preview.labels = answers.labels().into_iter().take(PREVIEW_LABELS).collect();
    let mut file = table_file(name, bytes, &grid, &layout, &answers);
    if layout.ground == Ground::Doubtful {
        preview.suggestion = file.is_ok().then(|| layout.confirmed(&grid, options));
        file = file.and_then(|_| Err(Fault::Unsure(layout.describe(&grid))));
    }
    preview.refusal = file.as_ref().err().map(Fault::to_string);
    (file, Some(preview))
}

fn grid(bytes: &[u8], options: &TableOptions) -> Result<Grid, Fault> {
    match bytes {
        _ if bytes.len() > MAX_BYTES => Err(Fault::Large),
        [b'P', b'K', 3, 4, ..] => workbook::read(bytes, options),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(Fault::OldWorkbook),
        _ => delimited::read(bytes, options),
    }
}

fn preview(name: &str, grid: &Grid, roles: &[Role]) -> Preview {
    let column = |column: usize| PreviewColumn {
        name: grid.columns[column].name.clone(),
        role: roles.get(column).cloned().unwrap_or(Role::Ignored),
        cells: grid.cells(column).take(PREVIEW_ROWS).map(spelling::tidy).collect(),
    };
    let columns = (0..grid.columns.len()).map(column).collect();
    Preview { file: name.into(), sheets: grid.sheets.clone(), columns, ..Preview::default() }
}

fn table_file(
    name: &str,
    bytes: &[u8],
    grid: &Grid,
    layout: &Layout,
    answers: &Answers,
) -> Result<TableFile, Fault> {
    layout.check(grid)?;
    let ratings = rows::read(name, grid, layout, answers)?;
    let alone = Arc::new(join::join(file_name(name), &[&ratings])?);
    let mut hash = sha256_hex(bytes);
    if layout.participant_per == Some(ParticipantPer::File) {
        // Two people who answered alike are no duplicates.
        hash = sha256_hex((hash + name).as_bytes());
    }
    let used = (grid.columns.iter().zip(&layout.roles)).filter(|(_, role)| {
        role.holds_ratings() || matches!(role, Role::Condition | Role::Item | Role::Factor(_))
    });
    Ok(TableFile {
        version: hash[..12].into(),
        columns: used.map(|(header, _)| header.key.clone()).collect(),
        is_guessed: layout.ground != Ground::Stated,
        ratings,
        alone,
    })
}

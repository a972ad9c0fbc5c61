//! Finds the table in an Excel workbook.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::fault::Fault;
use super::grid::{Grid, Likeness, MAX_COLUMNS, MAX_TITLE_ROWS, Row, Storage};
use super::options::TableOptions;
use super::spelling::name_key;

const MAX_UNPACKED_BYTES: u64 = 200_000_000;
/// Of a sheet's filled rows, with the empty cells in them.
const MAX_CELLS: usize = 10_000_000;
/// Every use of a shared text is a copy of it.
const MAX_TEXT_BYTES: usize = 100_000_000;
const MAX_SHEETS: usize = 100;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn damaged(cause: impl ToString) -> Fault {
    Fault::DamagedWorkbook(cause.to_string())
}

/// The sheet that was asked for, or the first of those whose header has the most names that we know.
pub fn read(bytes: &[u8], options: &TableOptions) -> Result<Grid, Fault> {
    measure(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let shown = (workbook.sheets_metadata().iter())
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let mut sheets: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    if sheets.len() > MAX_SHEETS {
        return Err(Fault::TooMany { what: "sheet", limit: MAX_SHEETS });
    }
    let chosen = match &options.sheet {
        Some(wanted) => (sheets.iter().position(|sheet| name_key(sheet) == name_key(wanted)))
            .ok_or_else(|| Fault::NoSuch { what: "sheet", name: wanted.clone(), known: sheets.clone() })?,
        None => likeliest_sheet(&mut workbook, &sheets, options)?,
    };
    sheets[..=chosen].rotate_right(1);
    let mut all = rows(&mut workbook, &sheets[0], usize::MAX)?;
    let (_, header) = header(&all, options).ok_or(Fault::NoTable)?;
    let body = all.split_off(header + 1);
    Ok(Grid { sheets, ..Grid::new(Storage::Workbook, &all[header], body)? })
}

/// A zip may understate its sizes, so this counts what it does unpack to.
fn measure(bytes: &[u8]) -> Result<(), Fault> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut allowance = MAX_UNPACKED_BYTES;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut entry.take(allowance + 1), &mut io::sink()).map_err(damaged)?;
        allowance = allowance.checked_sub(size).ok_or(Fault::LargeWorkbook)?;
    }
    Ok(())
}

fn likeliest_sheet(
    workbook: &mut Workbook,
    sheets: &[String],
    options: &TableOptions,
) -> Result<usize, Fault> {
    let mut rated = Vec::new();
    for (index, sheet) in sheets.iter().enumerate() {
        let top = header(&rows(workbook, sheet, MAX_TITLE_ROWS + 1)?, options);
        rated.extend(top.map(|(likeness, _)| (likeness.known_names, index)));
    }
    let best = rated.into_iter().rev().max_by_key(|(known_names, _)| *known_names);
    best.map(|(_, index)| index).ok_or(Fault::NoTable)
}

fn header(rows: &[Row], options: &TableOptions) -> Option<(Likeness, usize)> {
    let rated = |index: usize| Some((Likeness::of(&rows[index], rows.get(index + 1), options)?, index));
    (0..rows.len().min(MAX_TITLE_ROWS)).filter_map(rated).max()
}

/// A sheet's filled rows, up to the line `last`, all of one width.
fn rows(workbook: &mut Workbook, sheet: &str, last: usize) -> Result<Vec<Row>, Fault> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut lines = BTreeMap::<usize, Vec<String>>::new();
    let (mut left, mut right) = (MAX_COLUMNS, 0);
    let mut text_bytes = 0;
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let (line, column) = ((row as usize).saturating_add(1), column as usize);
        if line > last {
            break;
        }
        let text = written(cell.get_value().clone().into());
        if text.is_empty() {
            continue;
        }
        (left, right) = (left.min(column), right.max(column.saturating_add(1)));
        text_bytes += text.len();
        if right > MAX_COLUMNS || lines.len().saturating_mul(right) > MAX_CELLS || text_bytes > MAX_TEXT_BYTES
        {
            return Err(Fault::LargeWorkbook);
        }
        let cells = lines.entry(line).or_default();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }
    let row = |(line, mut cells): (usize, Vec<String>)| {
        cells.resize(right, String::new());
        Row { line, cells: cells[left..].iter().collect() }
    };
    Ok(lines.into_iter().map(row).collect())
}

/// Excel turns a typed "4.5" or "3-4" into a date, whose serial number must not pass for a rating.
fn written(value: Data) -> String {
    let Data::DateTime(moment) = value else { return value.to_string() };
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
}

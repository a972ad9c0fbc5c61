//! Finds the table in a CSV file, however a spreadsheet or a person saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv::ReaderBuilder;

use super::fault::Fault;
use super::grid::{Grid, Likeness, MAX_TITLE_ROWS, Row, Storage};
use super::options::TableOptions;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How much of a file is searched for its header.
const TOP_BYTES: usize = 1_000_000;

/// A line from which the table might start.
#[derive(Clone, Copy)]
struct Start {
    byte: usize,
    line: usize,
    separator: u8,
}

/// The text of a table, whatever its encoding and its line ends.
pub fn table_text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

pub fn read(bytes: &[u8], options: &TableOptions) -> Result<Grid, Fault> {
    let text = table_text(bytes);
    let start = header(&text, options).ok_or(Fault::NoTable)?;
    let mut all = Vec::new();
    for (row, byte) in rows(text.as_bytes(), start) {
        if swallows_rows(&row, &text[byte..], start.separator) {
            return Err(Fault::OpenQuote { line: row.line });
        }
        all.push(row);
    }
    let mut all = all.into_iter();
    let header = all.next().ok_or(Fault::NoTable)?;
    Grid::new(Storage::Text { separator: start.separator }, &header, all.collect())
}

/// Each line is tried afresh, so that a stray quotation mark in a title hides nothing.
fn header(text: &str, options: &TableOptions) -> Option<Start> {
    let top = &text.as_bytes()[..text.len().min(TOP_BYTES)];
    let ends = text.match_indices('\n').map(|(byte, _)| byte + 1).take_while(|&byte| byte < top.len());
    let lines = [0].into_iter().chain(ends).zip(1..=MAX_TITLE_ROWS);
    let starts = lines.flat_map(|(byte, line)| SEPARATORS.map(|separator| Start { byte, line, separator }));
    let rated = starts.filter_map(|start| {
        let mut rows = rows(top, start).map(|(row, _)| row);
        let first = rows.next()?;
        Some((Likeness::of(&first, rows.find(|row| !row.is_blank()).as_ref(), options)?, start))
    });
    rated.max_by_key(|(likeness, _)| *likeness).map(|(_, start)| start)
}

/// Each row from `start` on, with its offset in the text.
fn rows(text: &[u8], start: Start) -> impl Iterator<Item = (Row, usize)> {
    let body = &text[start.byte..];
    let reader =
        ReaderBuilder::new().has_headers(false).flexible(true).delimiter(start.separator).from_reader(body);
    // Text that is already UTF-8, in rows of any length, gives no errors.
    reader.into_records().map_while(Result::ok).filter_map(move |cells| {
        let position = cells.position()?;
        // A record's position is that of the blank lines before it.
        let byte = position.byte() as usize;
        let blank = body[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let line = start.line + position.line() as usize - 1 + blank;
        Some((Row { line, cells }, start.byte + byte + blank))
    })
}

/// Whether a cell runs over several lines only because of a stray quotation mark: it isn't closed as a quoted
/// cell is, or a later stray mark closed it and its lines are rows like this one. `written` starts with the row.
fn swallows_rows(row: &Row, written: &str, separator: u8) -> bool {
    let is_number = |cell: &str| cell.trim().replace(',', ".").parse::<f64>().is_ok();
    let is_like_row = |line: &str| {
        let cells: Vec<&str> = line.split(char::from(separator)).collect();
        let numbers_align = cells.iter().zip(&row.cells).any(|(a, b)| is_number(a) && is_number(b));
        cells.len() == row.cells.len() && numbers_align
    };
    row.cells.iter().filter(|cell| cell.trim_end().contains('\n')).any(|cell| {
        let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
        // Quoting at most doubles a row.
        let longest = 2 * row.cells.as_slice().len() + 3 * row.cells.len();
        let end = (longest..written.len()).find(|&end| written.is_char_boundary(end));
        let closed = written[..end.unwrap_or(written.len())].contains(&quoted);
        !closed || cell.lines().skip(1).any(is_like_row)
    })
}

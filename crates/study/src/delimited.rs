//! A small table as text.

use csv::StringRecord;

/// Its rows that are not blank. Cells are parted by whichever of comma, semicolon and tab the first has most of.
pub fn rows(text: &str) -> impl Iterator<Item = StringRecord> {
    let first = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let used = [b'\t', b';', b','].into_iter().filter(|&it| first.contains(char::from(it)));
    let delimiter = used.max_by_key(|&it| first.matches(char::from(it)).count()).unwrap_or(b'\t');
    let table = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    table.into_records().flatten().filter(|record| record.iter().any(|cell| !cell.trim().is_empty()))
}

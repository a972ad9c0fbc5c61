//! Finds the table in a CSV file, however a spreadsheet or a person saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv::{ReaderBuilder, StringRecord};

/// How many rows may stand above the header.
const MAX_TITLE_ROWS: usize = 50;
const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

pub const REQUIRED: [&str; 4] = ["participant", "condition", "item", "value"];

/// The rows below a header that has the [`REQUIRED`] columns.
pub struct Table {
    pub separator: u8,
    header: Vec<String>,
    /// Each with its line's number.
    pub rows: Vec<(usize, StringRecord)>,
}

impl Table {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
        let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
        let tops = SEPARATORS.into_iter().flat_map(|separator| {
            let lines = text
                .split_inclusive('\n')
                .scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line)));
            lines.take(MAX_TITLE_ROWS).enumerate().filter_map(move |(index, (at, line))| {
                let header = names(&records(line, separator).next()?);
                let missing: Vec<_> =
                    REQUIRED.into_iter().filter(|name| !header.iter().any(|it| it == name)).collect();
                Some((missing, index + 1, at + line.len(), separator, header))
            })
        });
        match tops.min_by_key(|top| (top.0.len(), top.1)) {
            Some((missing, line, end, separator, header)) if missing.is_empty() => {
                let mut table = Self { separator, header, rows: Vec::new() };
                table.fill(&text[end..], line)?;
                Ok(table)
            }
            Some((missing, line, ..)) if missing.len() < REQUIRED.len() => Err(format!(
                "its header on line {line} has no column \"{}\"; a ratings file has one row a rating, under {}",
                missing.join("\" or \""),
                REQUIRED.join(", ")
            )),
            _ => Err(format!("it is neither a log nor a CSV file with the columns {}", REQUIRED.join(", "))),
        }
    }

    fn fill(&mut self, body: &str, header_line: usize) -> Result<(), String> {
        let twice = |name: &&str| self.header.iter().filter(|it| it == name).count() > 1;
        if let Some(name) = REQUIRED.into_iter().chain(["group"]).find(twice) {
            return Err(format!("its header has two columns named \"{name}\""));
        }
        let width = self.header.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        for mut record in records(body, self.separator) {
            // A record's position is that of the blank lines before it.
            let (byte, line) =
                record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
            let line = header_line + line + body.bytes().skip(byte).take_while(|&it| it == b'\n').count();
            record.trim();
            let comment = record[0].starts_with(['#', '`']) && record.iter().skip(1).all(str::is_empty);
            if record.iter().all(str::is_empty) || comment || names(&record) == self.header {
                continue;
            }
            if record.iter().skip(width).any(|cell| !cell.is_empty()) {
                return Err(format!(
                    "line {line} has more cells than the header; a value with a comma in it needs quotation marks"
                ));
            }
            self.rows.push((line, record));
        }
        Ok(())
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|it| it == name)
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    // Text that is already UTF-8, in rows of any length, gives no errors.
    reader.into_records().map_while(Result::ok)
}

fn names(record: &StringRecord) -> Vec<String> {
    let name = |cell: &str| match cell.trim_matches(|it: char| !it.is_alphanumeric()).to_lowercase() {
        name if ["participant_id", "participant id", "participantid"].contains(&&*name) => REQUIRED[0].into(),
        name => name,
    };
    record.iter().map(name).collect()
}

/// How a file writes its numbers. One value alone may not tell: 1,234 is read by what the others look like.
pub struct Numerals {
    /// The decimal mark, if the file shows it.
    mark: Option<char>,
    commas_separate: bool,
}

impl Numerals {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>, separator: u8) -> Self {
        let marks: std::collections::BTreeSet<char> =
            cells.filter_map(|cell| evident_mark(&plain(cell))).collect();
        Self { mark: marks.first().copied().filter(|_| marks.len() == 1), commas_separate: separator == b',' }
    }

    /// `None` for a missing value.
    pub fn read(&self, cell: &str) -> Result<Option<f64>, &'static str> {
        let text = plain(cell);
        let absent = ["", "-", "–", "—", ".", "na", "n/a", "#n/a", "nan", "null", "none", "<na>"];
        if absent.contains(&text.to_lowercase().as_str()) {
            return Ok(None);
        }
        let mark = match evident_mark(&text).or(self.mark) {
            Some(mark) => mark,
            None if !text.contains([',', '.']) || (self.commas_separate && !text.contains(',')) => '.',
            None if !self.commas_separate => {
                if text.contains(',') {
                    ','
                } else {
                    '.'
                }
            }
            None => {
                return Err(
                    "could have a decimal comma or a thousands separator; write it with neither or with a point",
                );
            }
        };
        let (whole, fraction) = text.split_once(mark).unwrap_or((&text, ""));
        let groups: Vec<&str> = whole.split([',', '.', ' ', '\'']).collect();
        let digits = groups.concat() + if fraction.is_empty() { "" } else { "." } + fraction;
        match digits.parse::<f64>() {
            Ok(number) if number.abs() <= 1e50 && groups[1..].iter().all(|group| group.len() == 3) => {
                Ok(Some(number))
            }
            _ => Err("is not a number; leave a missing rating empty, or write NA"),
        }
    }
}

/// Without what a spreadsheet adds to keep a number as text, and with plain digits, spaces and minus signs.
fn plain(cell: &str) -> String {
    let cell = cell.trim_start_matches(['\'', '=']).trim_matches('"').trim();
    let plain = |letter| match letter {
        '−' => '-',
        '’' => '\'',
        '\u{a0}' | '\u{202f}' => ' ',
        '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    };
    cell.chars().map(plain).collect()
}

/// The decimal mark of a number that can be read in only one way.
fn evident_mark(text: &str) -> Option<char> {
    let at = text.rfind([',', '.'])?;
    let (whole, last, rest) =
        (text[..at].trim_start_matches(['-', '+']), text.as_bytes()[at] as char, &text[at + 1..]);
    if whole.contains(last) {
        return Some(if last == ',' { '.' } else { ',' });
    }
    let may_group = rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    let numeric = rest.starts_with(|first: char| first.is_ascii_digit());
    (numeric && !may_group).then_some(last)
}

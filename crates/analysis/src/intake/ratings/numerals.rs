//! Numbers and missing values, as people and programs write them.

use std::collections::BTreeSet;

use super::grid::Storage;
use super::options::DecimalMark::{self, Comma, Point};

/// What people, R, pandas, SPSS, SAS, Minitab, Julia, databases and Excel in several languages write.
const MISSING_MARKS: &str = "- -- – — . ._ ? * na n/a n.a. <na> na_real_ na_integer_ nan -nan nat null none \
    missing sysmis $sysmis \\n #n/a #null! #nv #n/d #n/b";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberFault {
    #[error("is not a number; correct it, or declare it as a missing code or as a label")]
    NoNumber,
    #[error("could have a decimal comma or a thousands separator; declare the file's decimal mark")]
    TwoReadings,
}

/// What had to be assumed to read a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Plain,
    DecimalComma,
    Thousands,
    /// Such as 1.250, whose mark was taken for a decimal one.
    GuessedDecimals,
    /// Such as 1.250, whose mark was taken to set off thousands.
    GuessedThousands,
}

/// How a file writes its numbers. One value alone may not tell: 1,234 is read by what the others look like.
#[derive(Clone, Copy)]
pub struct Numerals {
    declared: Option<DecimalMark>,
    /// The decimal mark, if the file shows it.
    shown: Option<DecimalMark>,
    /// Whether a comma needs evidence to pass for a decimal mark.
    expects_points: bool,
}

impl Numerals {
    pub fn of<'a>(
        cells: impl Iterator<Item = &'a str>,
        storage: Storage,
        declared: Option<DecimalMark>,
    ) -> Self {
        match storage {
            // Its numbers come with points, whatever its texts have.
            Storage::Workbook => Self { declared: None, shown: None, expects_points: true },
            Storage::Text { separator } => {
                let marks: BTreeSet<_> = cells.filter_map(|cell| evident_mark(&plain(cell))).collect();
                let shown = marks.first().copied().filter(|_| marks.len() == 1);
                Self { declared, shown, expects_points: separator == b',' }
            }
        }
    }

    pub fn read(self, cell: &str) -> Result<(f64, Form), NumberFault> {
        let text = plain(cell);
        let certain = evident_mark(&text).or(self.declared);
        let mark = certain.or(self.shown).unwrap_or(if text.contains(',') { Comma } else { Point });
        let (whole, fraction) = text.split_once(letter(mark)).unwrap_or((&text, ""));
        let groups: Vec<&str> = whole.split([',', '.', ' ', '\'']).collect();
        let digits = groups.concat() + if fraction.is_empty() { "" } else { "." } + fraction;
        let number = (digits.parse::<f64>().ok())
            .filter(|number| number.abs() <= 1e50 && groups[1..].iter().all(|group| group.len() == 3))
            .ok_or(NumberFault::NoNumber)?;
        let has_fraction = !fraction.is_empty();
        let guessed = certain.is_none() && text.contains([',', '.']);
        // Points are the rule among commas, and among other numbers with points.
        let usual = mark == Point && (self.expects_points || self.shown.is_some());
        let form = match (guessed, has_fraction) {
            (true, true) if mark == Comma && self.expects_points && self.shown.is_none() => {
                return Err(NumberFault::TwoReadings);
            }
            (true, true) if !usual => Form::GuessedDecimals,
            (true, false) if groups.len() > 1 => Form::GuessedThousands,
            _ if groups.len() > 1 => Form::Thousands,
            _ if has_fraction && mark == Comma => Form::DecimalComma,
            _ => Form::Plain,
        };
        Ok((number, form))
    }
}

/// The number in a cell, for guessing what its column holds.
pub fn roughly(cell: &str) -> Option<f64> {
    let numerals = Numerals { declared: None, shown: None, expects_points: false };
    numerals.read(cell).ok().map(|(number, _)| number)
}

pub fn is_missing_mark(cell: &str) -> bool {
    let text = plain(cell).to_lowercase();
    // Stata and SAS tell reasons apart as .a to .z.
    let lettered = matches!(text.as_bytes(), [b'.', b'a'..=b'z']);
    text.is_empty() || lettered || MISSING_MARKS.split(' ').any(|mark| mark == text)
}

fn letter(mark: DecimalMark) -> char {
    match mark {
        Point => '.',
        Comma => ',',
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
fn evident_mark(text: &str) -> Option<DecimalMark> {
    let at = text.rfind([',', '.'])?;
    let (whole, rest) = (text[..at].trim_start_matches(['-', '+']), &text[at + 1..]);
    let (last, other) = if text[at..].starts_with(',') { (Comma, Point) } else { (Point, Comma) };
    if !rest.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    if whole.contains(letter(last)) {
        return Some(other);
    }
    let may_group = rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    (!may_group).then_some(last)
}

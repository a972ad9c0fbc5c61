//! Why a table is not read, and what is said of one that is.

use super::numerals::NumberFault;

/// How many names a message lists.
const MAX_LISTED: usize = 12;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("it is not a log, and is larger than the 50 MB that a ratings file may be")]
    Large,
    #[error("it is neither a log nor a CSV file or workbook with a table of ratings")]
    NoTable,
    #[error("it is an old or password-protected Office file; save the sheet as CSV, or as a plain .xlsx")]
    OldWorkbook,
    #[error("the workbook can't be read ({0}); save the sheet as CSV")]
    DamagedWorkbook(String),
    #[error("the workbook is over the limit of 200 MB unpacked or ten million cells; save the sheet as CSV")]
    LargeWorkbook,
    #[error("it has more than {limit} {what}s, which is the limit")]
    TooMany { what: &'static str, limit: usize },
    #[error("it has no {what} \"{name}\", only {}", quoted(known))]
    NoSuch { what: &'static str, name: String, known: Vec<String> },
    #[error("its header has two columns named \"{0}\"")]
    SameName(String),
    #[error("only one column can be the {role}, not {}", quoted(columns))]
    SameRole { role: &'static str, columns: Vec<String> },
    #[error("none of its columns seems to hold the {0}; say which does")]
    NoColumn(&'static str),
    #[error("its columns are unclear; the best guess is that {0}")]
    Unsure(String),
    #[error("line {line} opens a quotation mark that takes in the rows below it; close it, or remove it")]
    OpenQuote { line: usize },
    #[error("line {line} has more cells than the header; a value with a comma in it needs quotation marks")]
    LongRow { line: usize },
    #[error("line {line} has no {what}; fill it in, or delete the line")]
    EmptyCell { line: usize, what: &'static str },
    #[error("on line {line}, {cell} {fault}")]
    Number { line: usize, cell: String, fault: NumberFault },
    #[error("line {line} puts {participant} in the group \"{group}\", after \"{earlier}\"")]
    TwoGroups { line: usize, participant: String, group: String, earlier: String },
    #[error("it has a header but no ratings")]
    NoRatings,
}

/// Something that was assumed in reading a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    pub remark: crate::Remark,
    /// Whether a result may be wrong if it is, so that it must stand above the results.
    pub is_notice: bool,
}

impl Assumption {
    pub fn note(file: &str, reason: String) -> Self {
        Self { remark: crate::Remark { file: file.into(), reason }, is_notice: false }
    }

    pub fn notice(file: &str, reason: String) -> Self {
        Self { is_notice: true, ..Self::note(file, reason) }
    }
}

/// `"a", "b" and "c"`, cut short if there are many.
pub fn quoted(names: &[impl AsRef<str>]) -> String {
    let mut shown: Vec<String> =
        names.iter().take(MAX_LISTED).map(|name| format!("\"{}\"", name.as_ref())).collect();
    shown.extend((names.len() > MAX_LISTED).then(|| format!("{} more", names.len() - MAX_LISTED)));
    crate::apa::listed(&shown)
}

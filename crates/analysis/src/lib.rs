//! From logs or a ratings CSV to results. The `affectarium` program and the lab page both use this, and so give
//! the same numbers. Nothing here has a clock or opens a file.
//!
//! ```
//! use affectarium_analysis::{Intake, Options, Report, unpack};
//!
//! let csv = "participant,condition,item,value\na,E,x,6\na,C,x,2\nb,E,x,5\nb,C,x,3\n";
//! let mut intake = Intake::default();
//! unpack("ratings.csv", std::io::Cursor::new(csv)).for_each(|piece| intake.add(piece));
//! let report = Report::new(&intake, &Options::default())?;
//! assert_eq!(report.to_json()["items"]["x"]["conditions"]["E"]["mean"], 5.5);
//! # Ok::<(), affectarium_analysis::Error>(())
//! ```

mod apa;
mod approval;
mod catalogue;
mod document;
mod export;
mod expression;
mod intake;
mod json;
mod marks;
mod methods;
mod participant;
mod preferences;
mod printable;
mod report;
mod results;
mod sample;
mod scales;
mod screen;
mod simulate;
mod table;
#[doc(hidden)]
pub mod watch;
mod writeup;

#[doc(hidden)]
pub use apa::capitalised;
pub use approval::Approvals;
pub use document::{Document, STYLE, colour, face_colour, face_strip, face_timeline};
#[doc(hidden)]
pub use export::Archive;
pub use export::{ExportFile, Exports};
#[doc(hidden)]
pub use intake::table_text;
pub use intake::{
    Cohort, Digest, Digester, Intake, MAX_FILE_BYTES, Piece, Remark, Unpack, is_hidden, unpack,
};
pub use intake::{DecimalMark, ParticipantPer, Preview, PreviewColumn, Role, TableOptions};
pub use printable::{printable, printable_json};
pub use report::Report;
pub use sample::{Options, Rule, Standing, Switch};
pub use simulate::{Assumptions, PlantedFault, Simulation, StatedEffect, Work};
pub use writeup::Preregistration;

/// Why there is no report or simulation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No file held a log or ratings.
    #[error("no logs or ratings were found")]
    NoData,
    /// Every run is of a kind that stays out unless asked for.
    #[error("there are no real participants, only {simulated} simulated and {pilot} pilot runs")]
    NoRealRuns {
        /// How many simulated runs were left out.
        simulated: usize,
        /// How many pilot runs were.
        pilot: usize,
    },
    /// An option or assumption doesn't fit the data or the study.
    #[error("{0}")]
    Unfit(String),
}

impl Error {
    fn unknown<'a>(what: &str, given: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known = Some(known.into_iter().collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty());
        Self::Unfit(format!(
            "there is no {what} \"{given}\"; the choices are: {}",
            known.as_deref().unwrap_or("none")
        ))
    }
}

/// "1 run", "2 runs".
#[doc(hidden)]
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The end of a piece's name. What leaves the lab needs none of the experimenter's folders.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Each two of `items`, in their order.
fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(|(at, first)| items[at + 1..].iter().map(move |second| (first, second)))
}

/// Sorts as a dictionary does, whatever the letter case.
fn alphabetical(name: &str) -> (String, String) {
    (name.to_lowercase(), name.to_owned())
}

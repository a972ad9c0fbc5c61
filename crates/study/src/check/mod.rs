//! Reads a study file and all that it refers to, and lists every problem at once.
//!
//! Shape comes first, against the generated schema. What is misshapen is then mended or set aside, so
//! that the checks of meaning still run on the rest.

pub mod json;

mod branches;
mod code;
mod credit;
mod factors;
mod fieldwork;
mod files;
mod idle;
mod languages;
mod models;
mod photographs;
mod plan;
mod problem;
mod questions;
mod scales;
mod shape;
mod steps;
mod story;
mod structure;
mod tracks;
mod typed;

pub use code::{Code, JsonType};
pub(crate) use files::Files;
pub use files::{MAX_IMAGE_BYTES, Read, image_type};
#[doc(hidden)]
pub use models::try_scripts;
pub(crate) use problem::Problems;
pub use problem::{Problem, Severity};
pub(crate) use steps::Checker;
pub use structure::TEMPLATE_MARK;
pub(crate) use structure::known_conditions;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::format::{Codes, Study};
use crate::schema::{FileFormat, schema_of};
use crate::{Bundle, Frozen};

/// A study that can be run.
#[derive(Clone, Debug, PartialEq)]
pub struct Ready {
    /// What goes into each log.
    pub bundle: Arc<Bundle>,
    /// What must stay out of them.
    pub codes: Codes,
}

/// The outcome of a check.
#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    /// The study, unless an error stops it.
    pub ready: Option<Ready>,
    /// Errors first, then warnings.
    pub problems: Vec<Problem>,
}

/// Checks a study file. `read` gives the site's other files, by their path from its root.
pub fn check(bytes: &[u8], read: &mut Read) -> Checked {
    let mut problems = Problems::default();
    let ready = shape::read::<Study>(bytes, &Study::schema(), &mut problems).and_then(|study| {
        factors::check(&study, &mut problems);
        let (files, images) = files::gather(&study, read, &mut problems);
        let frozen =
            Frozen::new(&study).map_err(|error| problems.error(Code::Setting, "", error, "")).ok()?;
        let bundle = Bundle { study: frozen, files, images };
        structure::check(&study, &mut problems);
        models::check(&bundle, &mut problems);
        let testable = steps::check(&bundle, &mut problems);
        plan::check(&study, testable.as_deref(), &mut problems);
        if testable.is_some() && !problems.has_errors() {
            idle::check(&bundle, &mut problems);
            credit::check(&bundle, &mut problems);
            tracks::check(&bundle, &mut problems);
        }
        photographs::check(&bundle, &mut problems);
        languages::check(&bundle, &mut problems);
        fieldwork::check(&study, &mut problems);
        factors::relocate(&study, &mut problems);
        Some(Ready { bundle: Arc::new(bundle), codes: study.recruiter.codes })
    });
    Checked { ready: ready.filter(|_| !problems.has_errors()), problems: problems.finish() }
}

/// Reads any JSON file that has a schema, listing every fault of its shape.
pub fn read_file<T: JsonSchema + DeserializeOwned>(bytes: &[u8]) -> Result<T, Vec<Problem>> {
    let mut problems = Problems::default();
    let read = shape::read(bytes, &schema_of::<T>(), &mut problems);
    read.filter(|_| !problems.has_errors()).ok_or_else(|| problems.finish())
}

/// Checks a dungeon's map by itself.
pub fn check_map(bytes: &[u8]) -> Vec<Problem> {
    let mut problems = Problems::default();
    match json::text(bytes) {
        Ok(text) => drop(files::read_map(&text, &mut problems)),
        Err(unreadable) => problems.error(Code::Unreadable, "", unreadable.message, unreadable.fix),
    }
    problems.finish()
}

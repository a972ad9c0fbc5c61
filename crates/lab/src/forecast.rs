//! The study to simulate, and a finished simulation. Both outlive their tab.

use std::rc::Rc;

use affectarium_analysis::{Assumptions, Document};
use affectarium_study::check::Ready;

use crate::data::Data;

#[derive(Clone)]
pub struct Planned {
    pub study: Rc<Ready>,
    /// Its name among the site's studies and the drafts. One from a file has none.
    pub listed_as: Option<Listed>,
}

#[derive(Clone, PartialEq)]
pub enum Listed {
    Site(String),
    Draft(String),
}

pub struct Forecast {
    pub study: Rc<Ready>,
    pub assumptions: Assumptions,
    pub document: Document,
    pub data: Rc<Data>,
}

//! The study to simulate, and a finished simulation. Both outlive their tab.

use std::rc::Rc;

use affectarium_analysis::{Assumptions, Document};
use affectarium_study::check::Ready;

use crate::data::Data;

#[derive(Clone)]
pub enum Planned {
    /// One of the site's studies or a draft. It is read anew on each visit, since a draft may have been edited.
    Listed(Listed),
    FromFile(Rc<Ready>),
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

//! A finished simulation. It outlives its tab.

use std::rc::Rc;

use affectarium_analysis::{Assumptions, Document};
use affectarium_study::check::Ready;

use crate::data::Data;

pub struct Forecast {
    pub study: Rc<Ready>,
    pub assumptions: Assumptions,
    pub document: Document,
    pub data: Rc<Data>,
}

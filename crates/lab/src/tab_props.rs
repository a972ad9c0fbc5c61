//! What a tab's component is given.

use std::rc::Rc;

use affectarium_analysis::Report;
use yew::prelude::*;

use crate::state::Lab;

#[derive(PartialEq, Properties)]
pub struct TabProps {
    pub lab: Lab,
}

#[derive(Properties)]
pub struct ReportProps {
    pub lab: Lab,
    pub report: Rc<Report>,
}

/// Drawing a report is work, and its tab keeps what is unfolded until the report changes.
impl PartialEq for ReportProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.report, &other.report)
    }
}

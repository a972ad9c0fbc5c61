//! What the replays of every kind of scene share.

use std::rc::Rc;

use affectarium_study::Visit;
use affectarium_study::log::Log;
use yew::prelude::*;

use crate::widgets::notices;

/// One scene of one log.
#[derive(Properties)]
pub struct SceneProps {
    pub log: Rc<Log>,
    /// Its index among the log's steps.
    pub step: usize,
    /// Where its clock begins.
    pub start_ms: f64,
}

impl SceneProps {
    /// The scene's record, with its page.
    pub fn visit(&self) -> Result<Visit<'_>, String> {
        let visits = self.log.visits().map_err(|stray| stray.to_string())?;
        visits
            .into_iter()
            .find(|visit| visit.index == self.step)
            .ok_or_else(|| "the log has no such step".into())
    }
}

impl PartialEq for SceneProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.log, &other.log) && self.step == other.step
    }
}

pub fn unplayable(cause: &str) -> Html {
    notices(&[format!("This scene can't be replayed: {cause}.")])
}

/// With a real minus sign.
pub fn number(value: f64, places: usize) -> String {
    format!("{:.places$}", value + 0.0).replace('-', "−")
}

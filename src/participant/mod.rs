//! The pages of a run. They draw the controller's state and send it events; they hold no rules.

pub mod closed;
pub mod driver;
pub mod ending;
pub mod frame;
pub mod front;
pub mod identify;
pub mod images;
pub mod jatos_run;
pub mod lab_queue;
pub mod language;
pub mod launch;
pub mod marker;
pub mod needs;
pub mod opening;
pub mod pretence;
pub mod services;
pub mod setting;
pub mod steps;
pub mod trouble;
pub mod ui;

mod jatos_exit;
mod markdown;
mod page;
mod playback;
mod questions;
mod scene;
mod sensors;

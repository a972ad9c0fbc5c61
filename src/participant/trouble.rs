//! Why a link leads to no study.

use affectarium_study::check::Problem;

/// Why there is no study to show.
pub enum Trouble {
    NoStudy,
    NotLoaded(String),
    /// The study file at this path has errors.
    Faulty(String, Vec<Problem>),
    /// The stored run can't be read.
    Unreadable(String),
}

pub fn unreadable(cause: impl std::fmt::Display) -> Trouble {
    Trouble::Unreadable(cause.to_string())
}

//! The numbers of a report. Wording and layout belong to `report`.

pub mod background;
pub mod finding;
pub mod gomes;
pub mod item;
pub mod manipulation;
pub mod marks;
pub mod planned;
pub mod recognition;

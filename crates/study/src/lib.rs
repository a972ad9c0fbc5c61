//! Study files, the controller that runs them, and the log format. Nothing here has a clock or does I/O.

pub mod balance;
pub mod check;
#[doc(hidden)]
pub mod clips;
pub mod controller;
#[doc(hidden)]
pub mod delimited;
pub mod delivery;
pub mod format;
#[doc(hidden)]
pub mod kinds;
pub mod log;
pub mod markdown;
#[doc(hidden)]
pub mod model;
pub mod robot;
#[doc(hidden)]
pub mod topics;

mod bundle;
mod deal;
mod numeral;
mod plan;
mod run_id;
mod schema;
mod verify;
mod visit;
mod wording;
mod written;

pub use bundle::{Bundle, Frozen, sha256_hex};
pub use plan::{Page, Trial};
pub use schema::schemas;
#[expect(deprecated, reason = "it is released")]
pub use schema::shapes;
pub use verify::{Verified, VerifyError, verify};
pub use visit::{StrayStep, Visit};
pub use wording::{Wording, best_language};

//! One module a subcommand, each with its `Args` and its `run`.

pub mod analyze;
pub mod check;
pub mod erase;
pub mod events;
pub mod jatos;
pub mod links;
pub mod new;
pub mod preregister;
pub mod query;
pub mod record;
pub mod serve;
pub mod simulate;
pub mod trace;
pub mod verify;

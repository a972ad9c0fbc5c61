//! Uses every public item of release 7f59d83 as a user's program could, so that it compiles only while that API
//! is kept. If it doesn't compile, mend the item, never the listing.
//!
//! The listing was written out from the release's rustdoc, with a module for each published crate and one use a
//! line. At a release, add lines for what it adds, and name its new Cargo features in `Cargo.toml`:
//!
//! | Item | Its line |
//! |---|---|
//! | A function or method | A function of the same signature that calls it |
//! | A constant | `const _: Type = path;` |
//! | A struct | Reads each public field into its type, and builds the struct if a user can |
//! | An enum | Matches each variant and field, with a wildcard only if it is `non_exhaustive` |
//! | A type's traits | Returns the type as `impl` all of them |

#![allow(deprecated, reason = "a deprecated item must keep working too")]
#![allow(dead_code, unused_variables, reason = "it is compiled and never run")]
#![allow(non_snake_case, reason = "each function is named after the item that it uses")]
#![allow(clippy::all, reason = "the signatures are the release's, and the bodies do nothing on purpose")]

use std::panic::{RefUnwindSafe, UnwindSafe};

#[rustfmt::skip]
mod analysis;
#[rustfmt::skip]
mod emotion;
#[rustfmt::skip]
mod face;
#[rustfmt::skip]
mod pack;
#[rustfmt::skip]
mod scenes;
#[rustfmt::skip]
mod site;
#[rustfmt::skip]
mod stats;
#[rustfmt::skip]
mod study;

/// The traits that the compiler gives a type unasked, and that a new private field can take away.
trait Auto: Send + Sync + Unpin + RefUnwindSafe + UnwindSafe {}

impl<T: Send + Sync + Unpin + RefUnwindSafe + UnwindSafe> Auto for T {}

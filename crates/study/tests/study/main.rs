//! The study crate through its public API, on the shipped studies.

mod balance;
mod check;
mod controller;
mod delivery;
mod examples;
mod logs;
mod samples;
mod support;

//! The analysis, from files to reports.

mod exports;
mod intake;
mod kinds;
mod methods;
mod ratings;
mod recognition;
mod results;
mod sample;
mod simulation;
mod support;

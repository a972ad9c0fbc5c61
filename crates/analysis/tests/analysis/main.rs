//! The analysis, from files to reports.

mod exports;
mod intake;
mod kinds;
mod layouts;
mod methods;
mod misreadings;
mod ratings;
mod recognition;
mod results;
mod sample;
mod simulation;
mod support;

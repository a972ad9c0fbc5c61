//! The analysis, from files to reports.

mod exports;
mod expression;
mod intake;
mod kinds;
mod layouts;
mod methods;
mod misreadings;
mod models;
mod ratings;
mod recognition;
mod results;
mod sample;
mod simulation;
mod stimuli;
mod support;

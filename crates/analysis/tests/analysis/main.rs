//! The analysis, from files to reports.

mod designs;
mod exports;
mod expression;
mod intake;
mod judgements;
mod kinds;
mod layouts;
mod methods;
mod misreadings;
mod models;
mod r;
mod ratings;
mod recognition;
mod results;
mod sample;
mod simulation;
mod stimuli;
mod support;
mod watching;
mod writeup;

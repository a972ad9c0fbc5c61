//! The study crate through its public API, on the shipped studies.

mod access;
mod balance;
mod branches;
mod check;
mod clips;
mod controller;
mod delivery;
mod engine;
mod events;
mod examples;
mod faces;
mod factors;
mod jatos;
mod judging;
mod languages;
mod logs;
mod markdown;
mod models;
mod pools;
mod samples;
mod social;
mod stories;
mod support;
mod tracks;

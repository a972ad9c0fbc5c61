//! The program, run as its users run it.

mod collector;
mod commands;
mod support;

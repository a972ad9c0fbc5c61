//! The program, run as its users run it.

mod collector;
mod commands;
mod fieldwork;
mod models;
mod pages;
mod people;
mod refusals;
mod shortages;
mod support;

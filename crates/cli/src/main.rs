//! The `affectarium` program. Results go to standard output; progress and errors to standard error.

mod collector;
mod commands;
mod descriptors;
mod engine;
mod files;
mod private;
mod server;
mod site;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::Parser;

/// Serves, collects, checks and analyses studies of virtual characters' emotions.
#[derive(Parser)]
#[command(name = "affectarium", version)]
enum Command {
    /// Serve a site, and collect one log a participant
    Serve(commands::serve::Args),
    /// Write a site to edit and host
    New(commands::new::Args),
    /// List every problem in a study file or a map, and try the study's scripts
    Check(commands::check::Args),
    /// Print a study's events as JSON Lines, for a model in another language
    Events(commands::events::Args),
    /// Print numbered links, whose orders are balanced in blocks
    Links(commands::links::Args),
    /// Pack a study as a .jzip for JATOS
    Jatos(commands::jatos::Args),
    /// Erase a run from a collector's folder, by the code on the participant's last page
    Erase(commands::erase::Args),
    /// Analyse logs or a ratings CSV, and export the results
    Analyze(Box<commands::analyze::Args>),
    /// Send simulated participants through a study, and forecast its length and power
    Simulate(commands::simulate::Args),
    /// Print a study's preregistration as Markdown, with its power and its hash
    Preregister(commands::preregister::Args),
    /// Replay logs, and check that each reproduces what it recorded
    Verify(commands::verify::Args),
    /// Print a dungeon run from a log, as a recording for watch-only trials
    Record(commands::record::Args),
    /// Run a script through a model, and print what it feels as JSON
    Trace(commands::trace::Args),
    /// Print a posterior of a Bayesian network in a BIF file, as JSON
    Query(commands::query::Args),
}

/// Tells the experimenter. Unlike `eprintln!`, it survives a terminal that has gone or a full disk.
fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Carries on after a panic elsewhere: what this program keeps under locks stays usable.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn main() -> ExitCode {
    let out = &mut io::stdout();
    let outcome = match Command::parse() {
        Command::Serve(args) => commands::serve::run(args, out),
        Command::New(args) => commands::new::run(args, out),
        Command::Check(args) => commands::check::run(args, out),
        Command::Events(args) => commands::events::run(args, out),
        Command::Links(args) => commands::links::run(args, out),
        Command::Jatos(args) => commands::jatos::run(args, out),
        Command::Erase(args) => commands::erase::run(args, out),
        Command::Analyze(args) => commands::analyze::run(*args, out),
        Command::Simulate(args) => commands::simulate::run(args, out),
        Command::Preregister(args) => commands::preregister::run(args, out),
        Command::Verify(args) => commands::verify::run(args, out),
        Command::Query(args) => commands::query::run(args, out),
        Command::Record(args) => commands::record::run(args, out),
        Command::Trace(args) => commands::trace::run(args, out),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // A reader such as `head` has had enough, which needs no message.
    if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        // A cause may quote a file, which must not be able to steer the terminal.
        let lines: Vec<String> = format!("{error:#}").lines().map(affectarium_analysis::printable).collect();
        let _ = writeln!(io::stderr(), "affectarium: {}", lines.join("\n"));
    }
    ExitCode::FAILURE
}

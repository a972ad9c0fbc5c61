//! The engine's side of `./dev bench inference`.
//!
//! `posteriors NETWORK.bif` reads `[[target, [[node, state], …]], …]` from standard input, and prints the
//! microseconds that a posterior takes, with the answers.

#![expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]

use std::error::Error;
use std::time::Instant;
use std::{env, fs, io};

use affectarium_emotion::network::Network;

fn main() -> Result<(), Box<dyn Error>> {
    let network = Network::from_bif(&fs::read_to_string(env::args().nth(1).ok_or("name a BIF file")?)?)?;
    let input = io::read_to_string(io::stdin())?;
    let questions: Vec<(&str, Vec<(&str, &str)>)> = serde_json::from_str(&input)?;
    let start = Instant::now();
    let answers = questions.iter().map(|(target, given)| network.posterior(target, given));
    let answers = answers.collect::<Result<Vec<_>, _>>()?;
    let microseconds = start.elapsed().as_secs_f64() * 1e6 / answers.len() as f64;
    println!("{}", serde_json::json!([microseconds, answers]));
    Ok(())
}

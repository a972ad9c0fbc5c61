use std::path::PathBuf;

use affectarium_analysis::{Assumptions, Simulation};
use affectarium_study::check::check;

/// A file of the shipped site.
pub fn shipped(path: &str) -> Result<Vec<u8>, String> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../static").join(path);
    std::fs::read(path).map_err(|error| error.to_string())
}

/// Bots for a shipped study.
pub fn simulation(name: &str) -> Simulation {
    let study = check(&shipped(&format!("studies/{name}.json")).unwrap(), &mut shipped).ready.unwrap();
    let mut assumptions = Assumptions::default();
    assumptions.participants = 1;
    Simulation::new(&study, &assumptions).unwrap()
}

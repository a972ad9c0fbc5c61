use std::path::PathBuf;

use affectarium_analysis::{Assumptions, Simulation};
use affectarium_pack::draft::Draft;
use affectarium_study::Bundle;
use affectarium_study::check::{Ready, check};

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

/// Checks a draft as the builder does, lending it the site's files. It fails on any error.
pub fn ready(draft: &mut Draft) -> Ready {
    let study = draft.study().to_vec();
    let checked = check(&study, &mut |path| {
        if draft.file(path).is_none() {
            draft.lend(path, shipped(path)?);
        }
        Ok(draft.file(path).unwrap().bytes().to_vec())
    });
    checked.ready.unwrap_or_else(|| panic!("{:#?}", checked.problems))
}

pub fn checked(draft: &mut Draft) -> Bundle {
    Bundle::clone(&ready(draft).bundle)
}

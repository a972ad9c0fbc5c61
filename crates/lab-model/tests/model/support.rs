use std::path::PathBuf;

use affectarium_study::check::{Ready, check};

/// A file of the shipped site.
pub fn shipped(path: &str) -> Result<Vec<u8>, String> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../static").join(path);
    std::fs::read(path).map_err(|error| error.to_string())
}

pub fn study(name: &str) -> Ready {
    check(&shipped(&format!("studies/{name}.json")).unwrap(), &mut shipped).ready.unwrap()
}

//! `./dev site [--debug] [--only PAGE] [--out FOLDER]`: writes the site, by default to `dist/`.
//!
//! An example, so that `affectarium` stays the one program that `cargo install --git` finds.

use std::path::Path;

use affectarium_site::Build;

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
    let arguments: Vec<String> = std::env::args().collect();
    let value = |option: &str| arguments.iter().skip_while(|argument| *argument != option).nth(1).cloned();
    let build = Build {
        target: root.join("target"),
        debug: arguments.iter().any(|argument| argument == "--debug"),
        only: value("--only"),
        root,
    };
    build.write(&build.root.join(value("--out").unwrap_or("dist".into())))
}

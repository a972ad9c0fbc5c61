//! `./dev site [--debug] [--only PAGE]`: writes the site to `dist/`.
//!
//! An example, so that `affectarium` stays the one program that `cargo install --git` finds.

use std::path::Path;

use affectarium_site::Build;

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
    let arguments: Vec<String> = std::env::args().collect();
    let build = Build {
        target: root.join("target"),
        debug: arguments.iter().any(|argument| argument == "--debug"),
        only: arguments.iter().skip_while(|argument| *argument != "--only").nth(1).cloned(),
        root,
    };
    build.write(&build.root.join("dist"))
}

//! Builds the site into the program, so that `serve` and `new` work outside the checkout.
//!
//! `./dev build` names a finished site in `AFFECTARIUM_SITE`. Any other release build, such as
//! `cargo install`, builds one here. A debug build holds only `static/`.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use affectarium_site::{Build, missing_target, read_folder};

fn main() -> anyhow::Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../..").canonicalize()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-env-changed=AFFECTARIUM_SITE");
    let watch = |path: &PathBuf| println!("cargo::rerun-if-changed={}", path.display());
    let (folder, lacking) = match env::var_os("AFFECTARIUM_SITE") {
        Some(site) => (PathBuf::from(site), None),
        None if env::var("PROFILE")? != "release" => (
            root.join("static"),
            Some("it is a debug build. Use `./dev build`, or name a site's folder".into()),
        ),
        None => match missing_target() {
            Some(cause) => {
                println!("cargo::warning=building without the site: {cause}, then install again");
                (root.join("static"), Some(format!("{cause}, then install Affectarium again with --force")))
            }
            None => {
                ["src", "crates", "www", "static"].iter().for_each(|source| watch(&root.join(source)));
                Build { root, target: out.join("wasm"), debug: false, only: None }
                    .write(&out.join("site"))?;
                (out.join("site"), None)
            }
        },
    };
    if !folder.starts_with(&out) {
        watch(&folder);
    }
    let mut code =
        format!("const LACKING: Option<&str> = {lacking:?};\nstatic FILES: &[(&str, &[u8])] = &[\n");
    for name in read_folder(&folder)?.keys() {
        writeln!(code, "    ({name:?}, include_bytes!({:?})),", folder.join(name))?;
    }
    Ok(fs::write(out.join("site.rs"), code + "];\n")?)
}

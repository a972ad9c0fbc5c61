//! `npm FOLDER`: writes the files of the npm package to that folder. `scripts/package/npm` packs them.

use std::fs;
use std::path::{Path, PathBuf};

use affectarium_site::{Recipe, bindgen, compile};
use anyhow::Context;

/// The engine is built for speed and with SIMD; the rest, like the pages, for size.
const SETTINGS: [&str; 4] = [
    "--config=target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']",
    "--config=profile.web.package.affectarium-emotion.opt-level=3",
    "--config=profile.web.package.affectarium-emotion-js.opt-level=3",
    "--config=profile.web.package.libm.opt-level=3",
];

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
    let out = PathBuf::from(std::env::args_os().nth(1).context("name the folder to write")?);
    let target = root.join("target");
    let recipe = Recipe {
        package: "affectarium-emotion-js",
        profile: "web",
        arguments: &SETTINGS,
        ..Recipe::default()
    };
    let module = compile(&root, &target, recipe)?;
    let (script, wasm) = bindgen(&module, &target.join("bindgen"), "engine", false)?;
    fs::create_dir_all(&out)?;
    fs::write(out.join("engine.js"), script)?;
    fs::write(out.join("engine_bg.wasm"), wasm)?;
    for name in ["README.md", "index.js", "quick.js", "types.d.ts", "package.json"] {
        let text = fs::read_to_string(root.join("crates/emotion-js/package").join(name))?;
        fs::write(out.join(name), text.replace("\"0.0.0\"", concat!('"', env!("CARGO_PKG_VERSION"), '"')))?;
    }
    for licence in
        fs::read_dir(&root)?.flatten().filter(|it| it.file_name().to_string_lossy().starts_with("LICENSE"))
    {
        fs::copy(licence.path(), out.join(licence.file_name()))?;
    }
    Ok(())
}

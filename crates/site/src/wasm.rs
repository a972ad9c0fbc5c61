//! From a crate to a script and a module that a page can load.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// If this Rust can't compile to WebAssembly: a message that says so, with the fix.
pub fn missing_target() -> Option<String> {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output().ok();
    let found = output.is_some_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_dir());
    (!found).then(|| format!("this Rust has no {TARGET} target. Add it with `rustup target add {TARGET}`"))
}

/// How a module is compiled.
#[derive(Clone, Copy, Default)]
pub struct Recipe<'a> {
    /// The crate.
    pub package: &'a str,
    /// Cargo's profile.
    pub profile: &'a str,
    /// Further arguments for Cargo.
    pub arguments: &'a [&'a str],
}

/// Compiles a crate of the workspace at `root`, and returns the module's path.
pub fn compile(
    root: &Path,
    target: &Path,
    Recipe { package, profile, arguments }: Recipe,
) -> Result<PathBuf> {
    if let Some(message) = missing_target() {
        bail!(message);
    }
    let folder = if profile == "dev" { "debug" } else { profile };
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .current_dir(root)
        // Not in the manifest: Cargo leaves out link-time optimisation for a crate that is also an rlib.
        .args(["rustc", "--lib", "--crate-type", "cdylib", "--target", TARGET])
        .args(["--package", package, "--profile", profile, "--target-dir"])
        .arg(target)
        .args(arguments)
        // Under a build script these hold the outer, native build's settings.
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()
        .context("can't run cargo")?;
    if !status.success() {
        bail!("{package} did not compile");
    }
    Ok(target.join(TARGET).join(folder).join(package.replace('-', "_")).with_extension("wasm"))
}

/// Generates the bindings of `module` in the folder `out`, and returns the script and the final module.
pub fn bindgen(module: &Path, out: &Path, name: &str, debug: bool) -> Result<(Vec<u8>, Vec<u8>)> {
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .omit_default_module_path(true)
        .remove_name_section(!debug)
        .remove_producers_section(true)
        .generate(out)?;
    Ok((fs::read(out.join(format!("{name}.js")))?, fs::read(out.join(format!("{name}_bg.wasm")))?))
}

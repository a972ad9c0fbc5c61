//! From a crate to a script and a module that a page can load.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// A folder that `rustc --print` names.
fn printed(what: &str) -> Option<PathBuf> {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = Command::new(rustc).args(["--print", what, "--target", TARGET]).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// If this Rust can't compile to WebAssembly: a message that says so, with the fix.
pub fn missing_target() -> Option<String> {
    let found = printed("target-libdir").is_some_and(|folder| folder.is_dir());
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
    /// Does nothing.
    #[deprecated(note = "there is one build of each page")]
    pub light: bool,
}

/// A setting that keeps this computer's folders, and so its user's name, out of a module's panic messages.
fn without_local_paths() -> Result<String> {
    // With vendored crates there is no such folder.
    let registries =
        fs::read_dir(home::cargo_home()?.join("registry").join("src")).into_iter().flatten().flatten();
    let flags = Vec::from_iter(registries.map(|it| format!("--remap-path-prefix={}=", it.path().display())));
    Ok(format!("--config=target.{TARGET}.rustflags={}", serde_json::to_string(&flags)?))
}

/// Compiles a crate of the workspace at `root`, and returns the module's path.
pub fn compile(
    root: &Path,
    target: &Path,
    Recipe { package, profile, arguments, .. }: Recipe,
) -> Result<PathBuf> {
    if let Some(message) = missing_target() {
        bail!(message);
    }
    let folder = if profile == "dev" { "debug" } else { profile };
    let module = target.join(TARGET).join(folder).join(package.replace('-', "_")).with_extension("wasm");
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo
        .current_dir(root)
        // Not in the manifest: Cargo leaves out link-time optimisation for a crate that is also an rlib.
        .args(["rustc", "--lib", "--crate-type", "cdylib", "--target", TARGET])
        .args(["--package", package, "--profile", profile, "--target-dir"])
        .arg(target)
        .arg(without_local_paths()?)
        .args(arguments)
        // Under a build script these hold the outer, native build's settings.
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WORKSPACE_WRAPPER");
    if !cargo.status().context("can't run cargo")?.success() {
        bail!("{package} did not compile");
    }
    Ok(module)
}

/// Generates the bindings of `module` in the folder `out`, and returns the script and the final module.
pub fn bindgen(module: &Path, out: &Path, name: &str, debug: bool) -> Result<(Vec<u8>, Vec<u8>)> {
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate(out)?;
    let module = fs::read(out.join(format!("{name}_bg.wasm")))?;
    Ok((
        fs::read(out.join(format!("{name}.js")))?,
        if debug { module } else { crate::order::by_name(&module)? },
    ))
}

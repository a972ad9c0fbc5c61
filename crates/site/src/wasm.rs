//! From a crate to a script and a module that a page can load.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// `terse` drops the words of errors: see `crates/study/src/lean.rs`. SIMD only shortens the copying of structs.
const LIGHT: &str = "--cfg terse -Ctarget-feature=+simd128";
/// These and [`SMALL_STD`] save a tenth, and are not stable yet. They change nothing but what a panic says, so a
/// Rust that refuses them builds without.
const WITHOUT_PANIC_TEXTS: &str =
    "-Zunstable-options -Cpanic=immediate-abort -Zlocation-detail=none -Zfmt-debug=none";
const SMALL_STD: [&str; 2] = ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"];

/// A folder that `rustc --print` names.
fn printed(what: &str) -> Option<PathBuf> {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = Command::new(rustc).args(["--print", what, "--target", TARGET]).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

fn can_rebuild_std() -> bool {
    printed("sysroot").is_some_and(|root| root.join("lib/rustlib/src/rust/library").is_dir())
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
    /// Whether to leave out all that a participant can do without.
    pub light: bool,
}

/// Compiles a crate of the workspace at `root`, and returns the module's path.
pub fn compile(
    root: &Path,
    target: &Path,
    Recipe { package, profile, arguments, light }: Recipe,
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
        .args(arguments)
        // Under a build script these hold the outer, native build's settings.
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WORKSPACE_WRAPPER");
    if light && can_rebuild_std() {
        cargo
            .env("RUSTC_BOOTSTRAP", "1")
            .env("RUSTFLAGS", format!("{LIGHT} {WITHOUT_PANIC_TEXTS}"))
            .args(SMALL_STD);
        if cargo.status().context("can't run cargo")?.success() {
            return Ok(module);
        }
        eprintln!("note: this Rust could not rebuild its standard library, so the pages will be heavier");
        return compile(root, target, Recipe { package, profile, arguments, light: false });
    } else if light {
        eprintln!("note: the pages will be a tenth heavier without `rustup component add rust-src`");
        cargo.env("RUSTFLAGS", LIGHT);
    }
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
        .remove_name_section(!debug)
        .remove_producers_section(true)
        .generate(out)?;
    Ok((fs::read(out.join(format!("{name}.js")))?, fs::read(out.join(format!("{name}_bg.wasm")))?))
}

use crate::Auto;

fn Build(value: site::Build) { let _: std::path::PathBuf = value.root; let _: std::path::PathBuf = value.target; let _: bool = value.debug; let _: Option<String> = value.only; let _ = site::Build { root: value.root, target: value.target, debug: value.debug, only: value.only }; }
fn Build_traits(value: site::Build) -> impl Auto { value }
fn Build_write(receiver: &site::Build, out: &std::path::Path) -> anyhow::Result<()> { receiver.write(out) }

fn Recipe<'a>(value: site::Recipe<'a>) { let _: &'a str = value.package; let _: &'a str = value.profile; let _: &'a [&'a str] = value.arguments; let _: bool = value.light; let _ = site::Recipe { package: value.package, profile: value.profile, arguments: value.arguments, light: value.light }; }
fn Recipe_traits<'a>(value: site::Recipe<'a>) -> impl Auto + Clone + Copy + Default { value }

fn bindgen(module: &std::path::Path, out: &std::path::Path, name: &str, debug: bool) -> anyhow::Result<(Vec<u8>, Vec<u8>)> { site::bindgen(module, out, name, debug) }

fn compile(root: &std::path::Path, target: &std::path::Path, recipe: site::Recipe<'_>) -> anyhow::Result<std::path::PathBuf> { site::compile(root, target, recipe) }

fn missing_target() -> Option<String> { site::missing_target() }

fn read_folder(folder: &std::path::Path) -> anyhow::Result<std::collections::BTreeMap<String, Vec<u8>>> { site::read_folder(folder) }

//! Builds the static site: the front-end's WebAssembly, the pages in `www/` and the files in `static/`.
//!
//! Scripts, styles and WebAssembly get their content's hash in their name, so that a cache can't serve
//! an old one after a redeploy. A page names an asset as `{{lab.wasm}}`, and one of the
//! interface's English texts as `{{page.loading}}`.

mod order;
mod wasm;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::Value;
use sha2::{Digest, Sha256};

pub use wasm::{Recipe, bindgen, compile, missing_target};

/// A page with WebAssembly of its own. Participants never download the lab's.
struct Page {
    html: &'static str,
    name: &'static str,
    package: &'static str,
    /// Folders under `www/` whose style sheets it gets.
    styles: &'static [&'static str],
}

const PAGES: &[Page] = &[
    Page { html: "index.html", name: "participant", package: "affectarium-web", styles: &["css"] },
    Page { html: "lab.html", name: "lab", package: "affectarium-lab", styles: &["css", "lab-css"] },
];

/// The loader's modules, each after those that it imports.
const SCRIPTS: [&str; 4] = ["storage.js", "failure.js", "first-screen.js", "loader.js"];

/// What the loader's failure screen says until a page has set its language.
const LOADER_WORDS: [&str; 6] =
    ["crash.title", "crash.advice", "crash.safe", "crash.reload", "crash.details", "done.download"];

/// Where and how to build.
pub struct Build {
    /// The checkout.
    pub root: PathBuf,
    /// Cargo's target folder for the WebAssembly.
    pub target: PathBuf,
    /// Build quickly, without optimising.
    pub debug: bool,
    /// Build only the page of this name.
    pub only: Option<String>,
}

impl Build {
    /// Writes the site to `out`, replacing what was there. If nothing differs, nothing is touched, so that
    /// the program that embeds the site isn't built again.
    pub fn write(&self, out: &Path) -> Result<()> {
        let files = self.files()?;
        if out.exists() {
            if read_folder(out)? == files {
                return Ok(());
            }
            fs::remove_dir_all(out).with_context(|| format!("can't clear {}", out.display()))?;
        }
        for (name, bytes) in files {
            let path = out.join(name);
            fs::create_dir_all(path.parent().unwrap_or(out))?;
            fs::write(&path, bytes).with_context(|| format!("can't write {}", path.display()))?;
        }
        Ok(())
    }

    fn files(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut site = read_folder(&self.root.join("static"))?;
        // Without it, GitHub Pages rewrites the site with Jekyll.
        site.insert(".nojekyll".into(), Vec::new());
        let english: Value =
            serde_json::from_slice(site.get("locales/en.json").context("no locales/en.json")?)?;
        for page in PAGES.iter().filter(|page| self.only.as_deref().is_none_or(|only| only == page.name)) {
            let mut html =
                worded(fs::read_to_string(self.root.join("www").join(page.html))?, &english["words"]);
            let mut imports: Vec<[String; 2]> = Vec::new();
            for (name, mut bytes) in self.assets(page)? {
                if SCRIPTS.contains(&name.as_str()) {
                    let link = |script: String, [plain, hashed]: &[String; 2]| script.replace(plain, hashed);
                    bytes = imports.iter().fold(String::from_utf8(bytes)?, link).into();
                }
                let path = hashed_path(&name, &bytes);
                imports.push([&name, path.trim_start_matches("assets/")].map(|name| format!("\"./{name}\"")));
                html = html.replace(&format!("{{{{bytes of {name}}}}}"), &bytes.len().to_string());
                html = html.replace(&format!("{{{{{name}}}}}"), &path);
                site.insert(path, bytes);
            }
            if html.contains("{{") {
                bail!("www/{} names an asset that isn't built", page.html);
            }
            site.insert(page.html.into(), html.into_bytes());
        }
        Ok(site)
    }

    /// Each asset of a page, by its name before hashing.
    fn assets(&self, page: &Page) -> Result<Vec<(String, Vec<u8>)>> {
        let www = self.root.join("www");
        let mut styles = Vec::new();
        for folder in page.styles {
            styles.extend(read_folder(&www.join(folder))?.into_values().flatten());
        }
        let profile = if self.debug { "dev" } else { "web" };
        let module = compile(
            &self.root,
            &self.target,
            Recipe { package: page.package, profile, ..Recipe::default() },
        )?;
        let (script, wasm) = bindgen(&module, &self.target.join("bindgen"), page.name, self.debug)?;
        let mut assets = vec![
            (format!("{}.css", page.name), styles),
            (format!("{}.js", page.name), script),
            (format!("{}.wasm", page.name), wasm),
        ];
        for name in SCRIPTS.into_iter().chain(["icon.svg"]) {
            assets.push((name.into(), fs::read(www.join(name))?));
        }
        if self.debug { Ok(assets) } else { assets.into_iter().map(minified).collect() }
    }
}

/// A script without its comments and spaces. Style sheets are left alone: this minifier breaks sums in `clamp()`.
fn minified((name, bytes): (String, Vec<u8>)) -> Result<(String, Vec<u8>)> {
    if !name.ends_with(".js") {
        return Ok((name, bytes));
    }
    let script = minifier::js::minify(str::from_utf8(&bytes)?).map_err(|cause| anyhow!("{name}: {cause}"))?;
    Ok((name, script.to_string().into()))
}

/// A page with the interface's `words` filled in.
fn worded(mut html: String, words: &Value) -> String {
    let for_loader: Value = LOADER_WORDS.into_iter().map(|id| (id, words[id].clone())).collect();
    html = html.replace("{{loader words}}", &for_loader.to_string().replace('<', "\\u003c"));
    for (id, text) in words.as_object().into_iter().flatten() {
        let text = text.as_str().unwrap_or_default().replace('&', "&amp;").replace('<', "&lt;");
        html = html.replace(&format!("{{{{{id}}}}}"), &text);
    }
    html
}

fn hashed_path(name: &str, bytes: &[u8]) -> String {
    let hash: String = Sha256::digest(bytes)[..6].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("assets/{}", name.replacen('.', &format!("-{hash}."), 1))
}

/// Every file under `folder`, by its relative path with forward slashes.
pub fn read_folder(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry.with_context(|| format!("can't read {}", folder.display()))?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::hashed_path;

    #[test]
    fn an_assets_name_follows_its_content() {
        assert_eq!(hashed_path("loader.js", b"abc"), "assets/loader-ba7816bf8f01.js");
        assert_ne!(hashed_path("loader.js", b"abd"), hashed_path("loader.js", b"abc"));
    }
}

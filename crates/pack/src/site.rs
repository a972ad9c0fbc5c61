//! A site as a set of files.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use affectarium_study::check::{self, Checked};
use affectarium_study::clips;

use crate::FirstScreens;

/// A site's files, by their path from its root.
pub type Files = BTreeMap<String, Vec<u8>>;

/// `affectarium serve` adds this to each page, which then knows of the collector without probing for one.
pub const COLLECTOR_TAG: &str = r#"<meta name="affectarium-collector" content="" />"#;

/// Checks the study `name` among a site's `files`.
pub fn check_study(files: &Files, name: &str) -> Result<Checked, String> {
    let Some(bytes) = files.get(&format!("studies/{name}.json")) else {
        let known: Vec<&str> =
            files.keys().filter_map(|it| it.strip_prefix("studies/")?.strip_suffix(".json")).collect();
        return Err(format!("the site has no study {name:?}; it has {}", known.join(", ")));
    };
    Ok(check::check(bytes, &mut |path| for_check(files, path)))
}

pub(crate) fn for_check(files: &Files, path: &str) -> Result<Vec<u8>, String> {
    let bytes = files.get(path).ok_or("there is no such file")?;
    clips::for_check(path, &mut Cursor::new(bytes), bytes.len() as u64).map_err(|error| error.to_string())
}

/// The paths of the scripts, styles and WebAssembly that a page names.
pub fn assets(page: &[u8]) -> BTreeSet<String> {
    let page = String::from_utf8_lossy(page);
    // A consent text may speak of a folder of that name too.
    let own = page.lines().filter(|line| !FirstScreens::is_one(line));
    own.flat_map(|line| line.split(['"', ' ']))
        .filter(|word| word.starts_with("assets/"))
        .map(String::from)
        .collect()
}

/// Leaves a site with one study, which its bare address opens, and without the front page or the lab.
pub fn keep_only(files: &mut Files, study: &str) {
    let kept = format!("studies/{study}.json");
    let used = files.get("index.html").map(|page| assets(page)).unwrap_or_default();
    files.retain(|name, _| match name.as_str() {
        "lab.html" | "front.json" => false,
        _ if name.starts_with("assets/lab") => used.contains(name),
        _ => !name.starts_with("studies/") || *name == kept,
    });
    if let Some(page) = files.get_mut("index.html") {
        // A page that was fetched from a collector must not expect one wherever it goes.
        let text = String::from_utf8_lossy(page);
        let plain: Vec<&str> =
            text.lines().filter(|line| !line.contains(r#"<meta name="affectarium-"#)).collect();
        let tag = format!(r#"<meta name="affectarium-study" content="{study}" />"#);
        *page = with_head((plain.join("\n") + "\n").as_bytes(), &tag);
    }
    FirstScreens::refresh(files);
}

/// A page with `tag` at the end of its head, on a line of its own.
pub fn with_head(page: &[u8], tag: &str) -> Vec<u8> {
    let page = String::from_utf8_lossy(page);
    if page.contains(tag) {
        page.into_owned()
    } else {
        page.replacen("</head>", &format!("\n{tag}\n</head>"), 1)
    }
    .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_packed_from_a_collector_expects_none_and_opens_one_study() {
        let page = with_head(br#"<head><link href="assets/a-1.css" /></head>"#, COLLECTOR_TAG);
        let names =
            ["assets/a-1.css", "assets/lab-2.js", "lab.html", "studies/mine.json", "studies/other.json"];
        let mut files: Files = names.map(|name| (name.into(), Vec::new())).into();
        files.insert("index.html".into(), page);
        keep_only(&mut files, "other");
        files.insert("studies/mine.json".into(), Vec::new());
        keep_only(&mut files, "mine");
        assert_eq!(files.keys().collect::<Vec<_>>(), ["assets/a-1.css", "index.html", "studies/mine.json"]);
        let page = String::from_utf8_lossy(&files["index.html"]);
        assert_eq!(page.matches("<meta").count(), 1);
        assert!(page.contains(r#"content="mine""#) && page.contains("assets/a-1.css"));
    }
}

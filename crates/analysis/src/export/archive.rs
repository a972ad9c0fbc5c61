//! The archive for reviewers: the data, the script, the report, and a site on which to try each condition.

use std::collections::BTreeSet;
use std::sync::Arc;

use affectarium_pack::{Files, assets, keep_only, links};
use affectarium_study::format::Study;
use affectarium_study::{Bundle, sha256_hex};
use serde_json::{Value, json};

use super::Exports;
use crate::Report;
use crate::document::escape;

const ABOUT: &str =
    "Participants are numbered. No recruiter's id, completion code, run's id or token is in this archive.

- `report.html`: the results. It opens in any browser.
- `method.md`: the method.
- `long.csv` and the other tables: the data. `codebook.csv` explains each column.
- `analysis.R`: run `Rscript analysis.R` in this folder to repeat the planned tests.
";

const ABOUT_SITE: &str = "- `site/`: the study. Serve that folder, for example with `python3 -m http.server` in it, and open `conditions.html`.
  It sends nothing anywhere. It lacks the original's contact, recruiter and server, so its hash is another.
";

/// An archive in the making. Its caller fetches the files that [`Archive::wanted`] names.
pub struct Archive {
    name: String,
    files: Files,
    bundle: Option<Arc<Bundle>>,
}

/// The study file, with nothing that leads to the experimenter or to a service, and an order for each link's number.
fn for_reviewers(bundle: &Bundle) -> Value {
    let mut study = json!(bundle.study);
    study["contact"] = "".into();
    study["recruiter"] = json!({});
    study["delivery"] = json!({ "kind": "download" });
    study["assignment"] = json!({ "method": "links" });
    study["lab_mode"] = false.into();
    study
}

/// For each condition, a link to a pilot run that begins with it.
fn chooser(study: &Study) -> String {
    let links = links(study, &study.id, ".", study.orders().len() as u32);
    let item = |condition: &affectarium_study::format::Condition| {
        let (link, _) = links.iter().find(|(_, order)| order.first() == Some(&condition.id))?;
        Some(format!(
            "<li><a href=\"{}&amp;pilot=1\">{}</a> {}</li>\n",
            escape(link),
            escape(&condition.id),
            escape(&condition.label)
        ))
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<main style=\"max-width: 40rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/1.8 system-ui, sans-serif\">\n\
         <h1>{title}</h1>\n<p>Each link opens the study as participants saw it, with that condition in the first trial. \
         The bar at the top lets you skip a step. Nothing is sent anywhere.</p>\n<ul>\n{}</ul>\n</main>\n</html>\n",
        String::from_iter(study.conditions.iter().filter_map(item)),
        title = escape(&study.title)
    )
}

impl Archive {
    /// All but the site.
    pub fn new(report: &Report) -> Self {
        let (report, bundle) = (report.anonymous(), report.sample.catalogue.bundle.clone());
        let exports = Exports::new(&report, false);
        let mut files: Files = exports.all().into_iter().map(|file| (file.name, file.bytes)).collect();
        let stamp = report.sample.stamp().map(|stamp| format!(" ({stamp})")).unwrap_or_default();
        let site = if bundle.is_some() { ABOUT_SITE } else { "" };
        files.insert("README.md".into(), format!("# Materials for review{stamp}\n\n{ABOUT}{site}").into());
        Self { name: exports.prefix() + "for-reviewers.zip", files, bundle }
    }

    /// What to save it as.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The study's id, unless the data are a table, which has no site.
    pub fn study(&self) -> Option<&str> {
        self.bundle.as_ref().map(|bundle| bundle.study.id.as_str())
    }

    /// The files of the site that no log holds: what the participants' page loads, the images and the clips.
    pub fn wanted(&self, page: &[u8]) -> BTreeSet<String> {
        let Some(bundle) = &self.bundle else { return BTreeSet::new() };
        let own = bundle.images.keys().cloned().chain(bundle.study.clips());
        let all = assets(page).into_iter().chain(own).chain(["locales/en.json".into()]);
        all.filter(|path| !bundle.files.contains_key(path)).collect()
    }

    /// Every file, given a `site` with `index.html` and those that are wanted.
    pub fn finish(mut self, mut site: Files) -> Result<Files, String> {
        let Some(bundle) = &self.bundle else { return Ok(self.files) };
        let is_another =
            |(path, hash): &(&String, &String)| site.get(*path).is_none_or(|it| sha256_hex(it) != **hash);
        if let Some((path, _)) = bundle.images.iter().find(is_another) {
            return Err(format!("{path} is not the picture that participants saw"));
        }
        for (path, file) in &bundle.files {
            site.insert(path.clone(), file.as_str().map_or_else(|| format!("{file:#}"), String::from).into());
        }
        let name = &bundle.study.id;
        site.insert(format!("studies/{name}.json"), format!("{:#}", for_reviewers(bundle)).into());
        // The paths and the study come from a log, which anyone may have written.
        if let Some(path) = site
            .keys()
            .find(|path| path.contains(['\\', ':']) || path.split('/').any(|it| it.is_empty() || it == ".."))
        {
            return Err(format!("the study names {path}, which is outside its site"));
        }
        let checked = affectarium_pack::check_study(&site, name)?;
        let problem = checked.problems.first().map(ToString::to_string).unwrap_or_default();
        let ready = checked.ready.ok_or(format!("the study in the logs can't be run: {problem}"))?;
        keep_only(&mut site, name);
        site.insert("conditions.html".into(), chooser(&ready.bundle.study).into());
        self.files.extend(site.into_iter().map(|(path, bytes)| (format!("site/{path}"), bytes)));
        Ok(self.files)
    }
}

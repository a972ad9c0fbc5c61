use std::io::Write;
use std::path::PathBuf;

use affectarium_study::check::json;
use affectarium_study::format::Delivery;
use anyhow::{Result, bail};
use serde_json::json;

use crate::collector::random;
use crate::files::require;
use crate::site::{self, Site};

#[derive(clap::Args)]
pub struct Args {
    /// The study's name: "line" for studies/line.json
    study: String,
    /// The site's folder; by default the built-in site
    site: Option<PathBuf>,
    /// The file to write; by default STUDY.jzip
    #[arg(long)]
    out: Option<PathBuf>,
}

fn uuid() -> String {
    uuid::Builder::from_random_bytes(random()).into_uuid().to_string()
}

pub fn run(Args { study: name, site, out: path }: Args, out: &mut impl Write) -> Result<()> {
    let mut files = Site::open(site.as_deref())?.files()?;
    let file = format!("studies/{name}.json");
    let bundle = require(site::check_study(&files, &name)?, &file)?.bundle;
    match bundle.study.delivery {
        Delivery::Jatos => {}
        Delivery::Auto => {
            let mut study = json::parse(&files[&file])?;
            study
                .as_object_mut()
                .into_iter()
                .for_each(|keys| keys.retain(|key, _| !key.eq_ignore_ascii_case("delivery")));
            study["delivery"] = json!({ "kind": "jatos" });
            files.insert(file.clone(), format!("{study:#}").into());
        }
        _ => bail!(r#"{file} sends its logs elsewhere: set "delivery": {{"kind": "jatos"}}"#),
    }
    let checked = site::check_study(&files, &name)?;
    checked.problems.iter().filter(|_| checked.ready.is_some()).for_each(|warning| eprintln!("{warning}"));
    require(checked, &file)?;
    site::keep_only(&mut files, &name);
    let page = site::with_head(&files["index.html"], r#"<script src="jatos.js"></script>"#);
    files.insert("index.html".into(), page);

    // Fresh ids, so that importing never overwrites someone else's study on a shared server.
    let id = uuid();
    let folder = format!("{name}-{}", &id[..8]);
    let workers = ["Jatos", "PersonalSingle", "PersonalMultiple", "GeneralSingle", "GeneralMultiple"];
    let description = json!({ "version": "3", "data": {
        "uuid": id,
        "title": bundle.study.title,
        "dirName": folder,
        "componentList": [{ "uuid": uuid(), "title": name, "htmlFilePath": "index.html", "reloadable": true, "active": true }],
        "batchList": [{ "uuid": uuid(), "title": "Default", "active": true, "allowedWorkerTypes": workers }],
    } });
    let entries = files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes));
    let path = path.unwrap_or_else(|| format!("{name}.jzip").into());
    site::write_zip(&path, entries.chain([(format!("{name}.jas"), description.to_string().into())]))?;
    Ok(writeln!(out, "Wrote {}. In JATOS, choose Import Study.", path.display())?)
}

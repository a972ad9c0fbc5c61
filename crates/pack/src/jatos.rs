use affectarium_study::check::{Problem, Ready, json};
use affectarium_study::format::Delivery;
use serde_json::json;

use crate::{Files, check_study, keep_only, with_head};

/// An archive for JATOS's Import Study.
pub struct Jzip {
    /// The file.
    pub bytes: Vec<u8>,
    /// What `check` warns of in the study, as JATOS will run it.
    pub warnings: Vec<Problem>,
}

fn sound(files: &Files, name: &str) -> Result<(Ready, Vec<Problem>), String> {
    let checked = check_study(files, name)?;
    let listed: String = checked.problems.iter().map(|problem| format!("\n{problem}")).collect();
    Ok((checked.ready.ok_or_else(|| format!("studies/{name}.json can't be run:{listed}"))?, checked.problems))
}

/// Packs the study `name` of a site. Its ids come from `random`, so that importing it never overwrites someone
/// else's study on a shared server.
pub fn jzip(files: Files, name: &str, random: fn() -> [u8; 16]) -> Result<Jzip, String> {
    jzip_dated(files, name, random, 0)
}

/// The same, with each file dated as by [`zip_dated`](crate::zip_dated).
pub fn jzip_dated(files: Files, name: &str, random: fn() -> [u8; 16], unix_ms: u64) -> Result<Jzip, String> {
    let (entries, warnings) = jzip_entries(files, name, random)?;
    Ok(Jzip { bytes: crate::zip_dated(entries, unix_ms)?, warnings })
}

/// What such an archive holds, and its warnings.
#[doc(hidden)]
pub fn jzip_entries(
    mut files: Files,
    name: &str,
    random: fn() -> [u8; 16],
) -> Result<(Files, Vec<Problem>), String> {
    let file = format!("studies/{name}.json");
    match sound(&files, name)?.0.bundle.study.delivery {
        Delivery::Jatos => {}
        Delivery::Auto => {
            let mut study = json::parse(&files[&file]).map_err(|error| error.to_string())?;
            if let Some(keys) = study.as_object_mut() {
                keys.retain(|key, _| !key.eq_ignore_ascii_case("delivery"));
            }
            study["delivery"] = json!({ "kind": "jatos" });
            files.insert(file, format!("{study:#}").into());
        }
        _ => return Err(format!(r#"{file} sends its logs elsewhere: set "delivery": {{"kind": "jatos"}}"#)),
    }
    let (ready, warnings) = sound(&files, name)?;
    keep_only(&mut files, name);
    if let Some(page) = files.get_mut("index.html") {
        *page = with_head(page, r#"<script src="jatos.js"></script>"#);
    }
    let uuid = || uuid::Builder::from_random_bytes(random()).into_uuid().to_string();
    let id = uuid();
    let folder = format!("{name}-{}", &id[..8]);
    let workers = ["Jatos", "PersonalSingle", "PersonalMultiple", "GeneralSingle", "GeneralMultiple"];
    let description = json!({ "version": "3", "data": {
        "uuid": id,
        "title": ready.bundle.study.title,
        "dirName": folder,
        "componentList": [{ "uuid": uuid(), "title": name, "htmlFilePath": "index.html", "reloadable": true, "active": true }],
        "batchList": [{ "uuid": uuid(), "title": "Default", "active": true, "allowedWorkerTypes": workers }],
    } });
    let entries = files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes));
    Ok((entries.chain([(format!("{name}.jas"), description.to_string().into())]).collect(), warnings))
}

//! A draft as the files that are downloaded.

use affectarium_analysis::Archive;
use affectarium_lab_model::{models, pools};
use affectarium_pack::draft::{Draft, Place};
use affectarium_pack::{Files, assets, jzip_entries, keep_only};
use affectarium_study::check::try_scripts;
use affectarium_study::clips::Medium;
use affectarium_study::model::NoEngine;
use affectarium_web::browser::sandbox::Sandbox;
use affectarium_web::browser::{self, net::site_file};
use web_sys::Url;

use super::problems::summary;
use super::{archive, clips, editor, runnable, store};
use crate::state::{Job, Outcome};

async fn fetch(path: &str) -> Result<Vec<u8>, String> {
    site_file(path).await.map_err(|cause| format!("This site's {path} could not be loaded: {cause}."))
}

/// The participants' page, the study, and nothing that it doesn't use.
async fn site(job: &Job, mut draft: Draft) -> Result<Files, String> {
    let checked = editor::check(&mut draft).await;
    let sound = checked.ready.filter(|_| summary::errors(&checked.problems) == 0);
    let bundle = sound.ok_or("The study has errors. Mend them first.")?.bundle;
    // The button may be pressed before the latest script has been tried.
    if let Some(problem) = try_scripts(&bundle, &mut Sandbox::default()).await.first() {
        return Err(format!("Mend this first. {}: {}.", problem.path, problem.message));
    }
    let mut files =
        Files::from([(".nojekyll".into(), Vec::new()), ("index.html".into(), fetch("index.html").await?)]);
    let mut wanted = assets(&files["index.html"]);
    if wanted.is_empty() {
        return Err("This site's index.html is not Affectarium's page for participants.".into());
    }
    wanted.insert("locales/en.json".into());
    files.insert(format!("studies/{}.json", draft.name()), draft.study().into());
    let used = || bundle.files.keys().chain(bundle.images.keys());
    files.extend(used().filter_map(|path| Some((path.clone(), draft.file(path)?.bytes().into()))));
    for path in bundle.study.clips() {
        files.insert(path.clone(), clips::fetched(&draft, &path).await?);
    }
    wanted.retain(|path| !files.contains_key(path));
    for (done, path) in wanted.iter().enumerate() {
        job.pace(done as f64 / wanted.len() as f64).await?;
        files.insert(path.clone(), fetch(path).await?);
    }
    for holder in used().map(|path| Place::file(path)).chain([Place::default()]) {
        let named =
            draft.text(&holder.at("$schema")).strip_prefix("../schemas/").filter(|name| !name.contains('/'));
        // Only text editors read these, so a site that lacks one still packs.
        if let Some(path) =
            named.map(|name| format!("schemas/{name}")).filter(|path| !files.contains_key(path))
            && let Ok(schema) = fetch(&path).await
        {
            files.insert(path, schema);
        }
    }
    Ok(files)
}

fn offer(name: String, bytes: &[u8]) -> Outcome {
    browser::download(
        &name,
        if name.ends_with(".json") { "application/json" } else { "application/octet-stream" },
        bytes,
    );
    Ok(format!("Downloaded {name}."))
}

async fn offer_zip(job: &Job, name: String, files: &Files) -> Outcome {
    let address = Url::create_object_url_with_blob(&archive::pack(job, files).await?);
    browser::download_from(&name, address.map_err(|_| "The browser has no room for the zip.")?);
    Ok(format!("Downloaded {name}."))
}

pub async fn hosted(job: &Job, draft: Draft) -> Outcome {
    let (name, mut files) = (draft.name(), site(job, draft).await?);
    keep_only(&mut files, &name);
    offer_zip(job, format!("{name}-site.zip"), &files).await
}

pub async fn for_jatos(job: &Job, draft: Draft) -> Outcome {
    let name = draft.name();
    let (entries, _) = jzip_entries(site(job, draft).await?, &name, browser::random_bytes)?;
    offer_zip(job, format!("{name}.jzip"), &entries).await
}

pub async fn events(_: &Job, draft: Draft) -> Outcome {
    let bundle = runnable::checked(models::without_own(&draft)).await?.bundle;
    offer(format!("{}-events.jsonl", draft.name()), bundle.events(None, &mut NoEngine).await?.as_bytes())
}

pub async fn blank_track(_: &Job, draft: Draft) -> Outcome {
    let bundle = runnable::checked(models::without_own(&draft)).await?.bundle;
    offer(format!("{}-faces.csv", draft.name()), &pools::blank_track(&bundle)?)
}

pub async fn study_file(_: &Job, draft: Draft) -> Outcome {
    offer(format!("{}.json", draft.name()), draft.study())
}

pub async fn own_files(job: &Job, draft: Draft) -> Outcome {
    offer_zip(job, format!("{}-draft.zip", draft.name()), &draft.to_files()).await
}

/// The drafts of a study, the latest first.
async fn drafts_of(study: &str) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for record in editor::Editor::list().await.records {
        drafts.extend(store::load(&record.id).await.map(|(_, draft)| draft));
    }
    drafts.retain(|draft| draft.text(&Place::study("id")) == study);
    drafts
}

/// A log holds no photograph or clip, so these come from a draft of its study, or else from this site.
pub async fn for_reviewers(job: &Job, archive: Archive) -> Outcome {
    let mut site = Files::new();
    if let Some(study) = archive.study() {
        let (page, drafts) = (fetch("index.html").await?, drafts_of(study).await);
        let wanted = archive.wanted(&page);
        for (done, path) in wanted.iter().enumerate() {
            job.pace(done as f64 / wanted.len() as f64).await?;
            let bytes = match drafts.iter().find_map(|draft| draft.own().get(path)) {
                Some(own) => Ok(own.bytes().into()),
                None if Medium::of(path).is_some() => clips::fetched(&Draft::new(Vec::new()), path).await,
                None => fetch(path).await,
            };
            let advice =
                "Open the study's zip in “Build a study”, so that this browser has its files, and try again.";
            site.insert(path.clone(), bytes.map_err(|cause| format!("{cause} {advice}"))?);
        }
        site.insert("index.html".into(), page);
    }
    let name = archive.name().to_owned();
    let files = archive.finish(site).map_err(|cause| format!("There is no archive: {cause}."))?;
    offer_zip(job, name, &files).await
}

//! Drafts and study files as studies that can be run, for the other tabs.

use affectarium_lab_model::file_kind::FileKind;
use affectarium_pack::draft::Draft;
use affectarium_study::check::Ready;

use super::store::Record;
use super::{editor, file_import, outline};
use crate::files::Found;
use crate::state::Job;

/// The id and a name for each draft, the latest first.
pub async fn drafts() -> Vec<(String, String)> {
    let records = editor::Editor::list().await.records;
    let named = |(place, record): (usize, &Record)| {
        let title = outline::study_title(&record.title);
        match records[..place].iter().filter(|later| later.title == record.title).count() {
            0 => (record.id.clone(), format!("{title} (your draft)")),
            later => (record.id.clone(), format!("{title} (your older draft, no. {later})")),
        }
    };
    records.iter().enumerate().map(named).collect()
}

pub async fn of_draft(id: &str) -> Result<Ready, String> {
    let draft = editor::Editor::open(id).await?.state().draft.clone();
    let refusal = "This draft has errors. Mend them under “Build a study”, or choose another study.";
    checked(draft).await.map_err(|_| refusal.into())
}

/// Whether a study file is among some files or zips.
pub async fn is_among(job: &Job, found: Vec<Found>) -> bool {
    let given = file_import::read(job, found).await.unwrap_or_default();
    given.iter().any(|(_, bytes)| FileKind::of(bytes) == Some(FileKind::Study))
}

/// The study among some files or zips. The site's files stand in for any that it lacks.
pub async fn of_files(job: &Job, found: Vec<Found>) -> Result<Ready, String> {
    checked(Draft::open(file_import::read(job, found).await?)?).await
}

pub async fn checked(mut draft: Draft) -> Result<Ready, String> {
    let checked = editor::check(&mut draft).await;
    let problems: String = checked.problems.iter().map(|problem| format!("\n{problem}")).collect();
    checked.ready.ok_or_else(|| format!("This study can't be run:{problems}"))
}

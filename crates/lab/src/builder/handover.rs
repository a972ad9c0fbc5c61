//! The builder's studies, for the other tabs.

use affectarium_pack::draft::Draft;
use affectarium_study::check::Ready;

use super::{editor, intake, start};
use crate::files::Found;
use crate::lab::Job;

/// The id and title of each draft, the latest first.
pub async fn drafts() -> Vec<(String, String)> {
    start::drafts()
        .await
        .0
        .into_iter()
        .map(|record| (record.id, start::title(&record.title).into()))
        .collect()
}

pub async fn of_draft(id: &str) -> Result<Ready, String> {
    let draft = editor::Editor::open(id).await?.state().draft.clone();
    checked(draft).await
}

/// The study among some files or zips. The site's files stand in for any that it lacks.
pub async fn of_files(job: &Job, found: Vec<Found>) -> Result<Ready, String> {
    checked(Draft::open(intake::read(job, found).await?)?).await
}

pub async fn checked(mut draft: Draft) -> Result<Ready, String> {
    let checked = editor::check(&mut draft).await;
    let problems: String = checked.problems.iter().map(|problem| format!("\n{problem}")).collect();
    checked.ready.ok_or_else(|| format!("This study can't be run:{problems}"))
}

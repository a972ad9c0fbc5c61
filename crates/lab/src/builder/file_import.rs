//! Files that were chosen or dropped: a study to open, photographs, or other files for the open draft.

use std::cell::RefCell;

use affectarium_lab_model::photographs::{self, Subject};
use affectarium_lab_model::{casts, clips, instruments, models, stories};
use affectarium_pack::draft::{Draft, MAX_ENTRIES, MAX_TOTAL_BYTES, is_left_out};
use affectarium_study::check::{image_type, json};
use affectarium_study::clips::Medium;

use super::editor::Editor;
use super::route::Section;
use super::{archive, photo_import, pictures};
use crate::address;
use crate::files::{self, Found};
use crate::state::{Job, Lab, Outcome};

type Given = Vec<(String, Vec<u8>)>;

thread_local! {
    /// The draft on show.
    static TARGET: RefCell<Option<Editor>> = const { RefCell::new(None) };
}

pub fn aim_drops(editor: Option<Editor>) {
    TARGET.set(editor);
}

/// The files, with each zip unpacked. Sizes are judged before anything is read.
pub async fn read(job: &Job, mut found: Vec<Found>) -> Result<Given, String> {
    found.retain(|(path, _)| !is_left_out(path));
    let too_much = "That is more than this page opens at once: 2000 files, or 200 MB besides clips.";
    let is_zip = |name: &str| [".zip", ".jzip"].iter().any(|end| name.to_lowercase().ends_with(end));
    let read_whole = found.iter().filter(|(name, _)| !is_zip(name) && Medium::of(name).is_none());
    let size: f64 = read_whole.flat_map(|(_, file)| file).map(|file| file.size()).sum();
    if found.len() > MAX_ENTRIES || size > MAX_TOTAL_BYTES as f64 {
        return Err(too_much.into());
    }
    let (mut given, all) = (Given::new(), found.len());
    for (done, (name, file)) in found.into_iter().enumerate() {
        job.pace(done as f64 / all as f64).await?;
        let one = async {
            let file = file?;
            if is_zip(&name) {
                return archive::unpack(job, &file).await;
            } else if Medium::of(&name).is_some() {
                return Ok(vec![(name.clone(), super::clips::stub(file.into()).await?)]);
            } else if file.size() > json::MAX_BYTES as f64 {
                return Err("it is larger than the limit of 5 MB. If it is a picture, scale it down".into());
            }
            Ok(vec![(name.clone(), files::bytes(&file).await?)])
        };
        given.extend(one.await.map_err(|cause| refusal(&name, &cause))?);
        if given.len() > MAX_ENTRIES
            || given
                .iter()
                .filter(|file| Medium::of(&file.0).is_none())
                .map(|file| file.1.len())
                .sum::<usize>()
                > MAX_TOTAL_BYTES
        {
            return Err(too_much.into());
        }
    }
    if given.is_empty() { Err("There is nothing here that a study could use.".into()) } else { Ok(given) }
}

fn refusal(name: &str, cause: &str) -> String {
    format!("{name} can't be used: {cause}. Nothing was changed.")
}

pub async fn begin(draft: Draft) -> Outcome {
    address::go_to(&format!("build/{}", Editor::create(draft).await));
    Ok(String::new())
}

pub fn open(lab: &Lab, found: Vec<Found>) {
    lab.work("Opening the study", async |job| begin(Draft::open(read(job, found).await?)?).await);
}

/// A study opens as a new draft; anything else is added to the one on show.
pub async fn dropped(job: &Job, found: Vec<Found>) -> Outcome {
    let Some(editor) = TARGET.with_borrow(Clone::clone) else {
        return begin(Draft::open(read(job, found).await?)?).await;
    };
    let takes_photographs =
        Section::named() == Some(Section::Cast) && !casts::uses(&editor.state().draft).is_empty();
    // Photographs may be too large to be read like other files.
    let names = photographs::names(&editor.state().draft);
    let may_hold_study = |(path, _): &&Found| Subject::of(path, &names).is_none();
    let given = match takes_photographs {
        true => read(job, found.iter().filter(may_hold_study).cloned().collect()).await.unwrap_or_default(),
        false => read(job, found.clone()).await?,
    };
    if Draft::is_among(&given) {
        begin(Draft::open(read(job, found).await?)?).await
    } else if takes_photographs {
        photo_import::add_named(job, &editor, found).await
    } else {
        add_to(&editor, given).await
    }
}

pub fn add(lab: &Lab, editor: Editor, found: Vec<Found>) {
    lab.work("Adding the files", async move |job| add_to(&editor, read(job, found).await?).await);
}

async fn add_to(editor: &Editor, given: Given) -> Outcome {
    if Draft::is_among(&given) {
        return Err("That is a study file. Open it from “All drafts”, as a draft of its own.".into());
    }
    let is_workbook =
        |name: &str| [".xlsx", ".xls", ".ods"].iter().any(|end| name.to_lowercase().ends_with(end));
    if let Some((name, _)) = given.iter().find(|(name, _)| is_workbook(name)) {
        return Err(refusal(name, "it is a spreadsheet's own file. Save the table as CSV"));
    }
    for (name, bytes) in given.iter().filter(|(_, bytes)| image_type(bytes).is_some()) {
        pictures::decode(bytes).await.map_err(|cause| refusal(name, &cause))?;
    }
    let in_hand = editor.state().view.cursor.clone();
    editor.attempt(|draft| {
        let asking = draft
            .steps()
            .into_iter()
            .find(|step| step.holds(&in_hand) && draft.is_kind(step, "questionnaire"));
        if let (Some(step), [(name, table)]) = (asking, &given[..])
            && [".csv", ".tsv", ".txt"].iter().any(|end| name.to_lowercase().ends_with(end))
        {
            return instruments::add(draft, &step, table);
        }
        let paths = match clips::taker(draft, &in_hand, &given) {
            Some(step) => clips::give(draft, &step, given)?,
            None => draft.add(given)?,
        };
        paths.iter().for_each(|path| stories::adopt(draft, path, &in_hand));
        let unused = paths.iter().filter(|path| models::adopt(draft, path, &in_hand)).count();
        let next = if unused > 0 { " To use it, choose where a condition's faces come from." } else { "" };
        Ok(format!("Added {}.{next}", paths.join(", ")))
    })
}

//! Adding photographs to the open draft, and shrinking those that it has.

use affectarium_analysis::{counted, is_hidden};
use affectarium_lab_model::photographs::{self, Subject};
use affectarium_pack::draft::{MAX_ENTRIES, MAX_TOTAL_BYTES, Place, unzip};
use affectarium_study::check::MAX_IMAGE_BYTES;
use web_sys::File;

use super::editor::Editor;
use super::pictures;
use crate::files::{self, Found};
use crate::state::{Job, Lab, Outcome};

/// More than any camera's JPEG.
const MAX_ORIGINAL_BYTES: f64 = 50e6;
const MAX_NAMED: usize = 10;
const UNNAMED: &str = "its name should be a person's and an expression, such as Ann-joy.jpg. The expressions are \
    neutral, joy, hope, fear, distress, relief, anger, surprise, disgust, contempt, shame and pride. Any other emotion \
    that the study knows will do too";

async fn read(file: Result<File, String>) -> Result<Vec<u8>, String> {
    let file = file?;
    if file.size() > MAX_ORIGINAL_BYTES {
        return Err("it is larger than the limit of 50 MB".into());
    }
    files::bytes(&file).await
}

struct Usable {
    bytes: Vec<u8>,
    was_shrunk: bool,
}

/// The photograph as it is, or shrunk if it is too large for a study.
async fn usable(bytes: Vec<u8>) -> Result<Usable, String> {
    if bytes.len() > MAX_IMAGE_BYTES {
        return Ok(Usable { bytes: pictures::shrink(&bytes).await?, was_shrunk: true });
    }
    pictures::decode(&bytes).await?;
    Ok(Usable { bytes, was_shrunk: false })
}

fn shrunk_notice(count: usize) -> String {
    if count == 0 { String::new() } else { format!(" Shrunk, being over 5 MB: {count}.") }
}

/// One photograph, for one place.
pub fn add_one(lab: &Lab, editor: Editor, place: Place, mut found: Vec<Found>) {
    lab.work("Adding the photograph", async move |_| {
        let Some((name, file)) = found.pop() else { return Ok(String::new()) };
        let added = async {
            let Usable { bytes, was_shrunk } = usable(read(file).await?).await?;
            editor.attempt(|draft| draft.set_photo(&place, bytes))?;
            Ok::<_, String>(shrunk_notice(was_shrunk.into()))
        };
        added.await.map_err(|cause| format!("{name} can't be used: {cause}. Nothing was changed."))
    });
}

/// The photographs that are ready to be added, and the files that are left out.
#[derive(Default)]
struct Batch {
    /// What a photograph may show.
    names: Vec<String>,
    ready: Vec<(Subject, Usable)>,
    refusals: Vec<String>,
}

impl Batch {
    async fn take(&mut self, name: &str, bytes: Result<Vec<u8>, String>) -> Result<(), String> {
        let judged = async {
            Ok::<_, String>((Subject::of(name, &self.names).ok_or(UNNAMED)?, usable(bytes?).await?))
        };
        match judged.await {
            Ok(photograph) => self.ready.push(photograph),
            Err(cause) => self.refusals.push(format!("\n{name} was left out: {cause}.")),
        }
        let size: usize = self.ready.iter().map(|(_, photograph)| photograph.bytes.len()).sum();
        if self.ready.len() + self.refusals.len() > MAX_ENTRIES || size > MAX_TOTAL_BYTES {
            return Err("That is more than this page adds at once: 2000 files, or 200 MB.".into());
        }
        Ok(())
    }
}

/// Photographs that are named like "Ann-joy.jpg", loose or in zips. One that can't be used keeps no other out.
pub async fn add_named(job: &Job, editor: &Editor, mut found: Vec<Found>) -> Outcome {
    found.retain(|(path, _)| !path.split('/').any(is_hidden));
    let mut batch = Batch { names: photographs::names(&editor.state().draft), ..Batch::default() };
    let all = found.len() as f64;
    for ((name, file), done) in found.into_iter().zip(0..) {
        job.pace(f64::from(done) / all).await?;
        if !name.to_lowercase().ends_with(".zip") {
            batch.take(&name, read(file).await).await?;
            continue;
        }
        match async { unzip(&files::bytes(&*file?).await?) }.await {
            Ok(entries) => {
                for (name, bytes) in entries {
                    batch.take(&name, Ok(bytes)).await?;
                }
            }
            Err(cause) => batch.refusals.push(format!("\n{name} was left out: {cause}.")),
        }
    }
    let Batch { ready, mut refusals, .. } = batch;
    let shrunk = ready.iter().filter(|(_, photograph)| photograph.was_shrunk).count();
    let said = format!("Added {}.{}", counted(ready.len(), "photograph"), shrunk_notice(shrunk));
    editor.attempt(|draft| {
        ready.into_iter().try_for_each(|(subject, photograph)| {
            let place = subject.place(draft);
            draft.set_photo(&place, photograph.bytes)
        })
    })?;
    if refusals.len() > MAX_NAMED {
        let others = refusals.split_off(MAX_NAMED).len();
        refusals.push(format!("\nSo were {others} more."));
    }
    if refusals.is_empty() { Ok(said) } else { Err(said + &refusals.concat()) }
}

pub async fn shrink_heavy(job: &Job, editor: &Editor) -> Outcome {
    let before = editor.state().draft.clone();
    let heavy = photographs::heavy(&before);
    let mut shrunk = Vec::new();
    for (place, bytes) in &heavy {
        job.pace(shrunk.len() as f64 / heavy.len() as f64).await?;
        let failed =
            |cause| format!("{} could not be shrunk: {cause}. Nothing was changed.", before.text(place));
        shrunk.push((place, pictures::shrink(bytes).await.map_err(failed)?));
    }
    // The forms stay open meanwhile, and a place may have been given to another photograph.
    shrunk.retain(|(place, _)| editor.state().draft.text(place) == before.text(place));
    let said = format!("Shrunk {}. Undo brings the originals back.", counted(shrunk.len(), "photograph"));
    editor
        .attempt(|draft| shrunk.into_iter().try_for_each(|(place, bytes)| draft.set_photo(place, bytes)))?;
    Ok(said)
}

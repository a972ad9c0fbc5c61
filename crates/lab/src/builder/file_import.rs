//! Files that were chosen or dropped: a study to open, photographs, or other files for the open draft.

use std::cell::RefCell;

use affectarium_analysis::counted;
use affectarium_emotion::Expression;
use affectarium_pack::draft::{Draft, MAX_ENTRIES, MAX_TOTAL_BYTES, Place, is_left_out, same_name, unzip};
use affectarium_study::check::{image_type, json};
use gloo::file::{Blob, ObjectUrl};
use serde_json::json;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlImageElement;

use super::casts;
use super::editor::Editor;
use super::route::Section;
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
    let too_much = "That is more than this page opens at once: 2000 files, or 200 MB.";
    let size: f64 = found.iter().flat_map(|(_, file)| file).map(|file| file.size()).sum();
    if found.len() > MAX_ENTRIES || size > MAX_TOTAL_BYTES as f64 {
        return Err(too_much.into());
    }
    let (mut given, all) = (Given::new(), found.len());
    for (done, (name, file)) in found.into_iter().enumerate() {
        job.pace(done as f64 / all as f64).await?;
        let one = async {
            let (file, lower) = (file?, name.to_lowercase());
            if lower.ends_with(".zip") || lower.ends_with(".jzip") {
                return unzip(&files::bytes(&file).await?);
            } else if file.size() > json::MAX_BYTES as f64 {
                return Err("it is larger than the limit of 5 MB. If it is a picture, scale it down".into());
            }
            Ok(vec![(name.clone(), files::bytes(&file).await?)])
        };
        given.extend(one.await.map_err(|cause| refusal(&name, &cause))?);
        if given.len() > MAX_ENTRIES || given.iter().map(|file| file.1.len()).sum::<usize>() > MAX_TOTAL_BYTES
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
    let (editor, given) = (TARGET.with_borrow(Clone::clone), read(job, found).await?);
    let Some(editor) = editor.filter(|_| !Draft::is_among(&given)) else {
        return begin(Draft::open(given)?).await;
    };
    if Section::named() == Some(Section::Cast) && !casts::uses(&editor.state().draft).is_empty() {
        named_photos(&editor, given).await
    } else {
        add_to(&editor, given)
    }
}

pub fn add(lab: &Lab, editor: Editor, found: Vec<Found>) {
    lab.work("Adding the files", async move |job| add_to(&editor, read(job, found).await?));
}

/// Makes a change whole, or not at all.
fn attempt(editor: &Editor, change: impl FnOnce(&mut Draft) -> Outcome) -> Outcome {
    let mut changed = editor.state().draft.clone();
    let said = change(&mut changed)?;
    editor.edit(|draft, _| *draft = changed);
    Ok(said)
}

fn add_to(editor: &Editor, given: Given) -> Outcome {
    if Draft::is_among(&given) {
        return Err("That is a study file. Open it from “All drafts”, as a draft of its own.".into());
    }
    attempt(editor, |draft| Ok(format!("Added {}.", draft.add(given)?.join(", "))))
}

/// A file that only begins like an image would stop the study for every participant.
async fn decodes(name: &str, bytes: &[u8]) -> Result<(), String> {
    let (Some(kind), Ok(image)) = (image_type(bytes), HtmlImageElement::new()) else { return Ok(()) };
    let address = ObjectUrl::from(Blob::new_with_options(bytes, Some(kind)));
    image.set_src(&address);
    JsFuture::from(image.decode()).await.map(drop).map_err(|_| refusal(name, "the image is damaged"))
}

pub fn photo(lab: &Lab, editor: Editor, place: Place, found: Vec<Found>) {
    lab.work("Adding the photograph", async move |job| {
        let Some((name, bytes)) = read(job, found).await?.pop() else { return Ok(String::new()) };
        decodes(&name, &bytes).await?;
        attempt(&editor, |draft| {
            draft.set_photo(&place, bytes).map(|()| String::new()).map_err(|cause| refusal(&name, &cause))
        })
    });
}

pub fn photos(lab: &Lab, editor: Editor, found: Vec<Found>) {
    lab.work("Adding the photographs", async move |job| named_photos(&editor, read(job, found).await?).await);
}

/// Whose a photograph is and what it shows, from "Ann-joy.jpg" or "Ann/joy.jpg".
fn subject(path: &str) -> Option<(String, Expression)> {
    let (person, shown) = path.rsplit_once('.')?.0.rsplit_once(['-', '_', ' ', '/'])?;
    let expression = Expression::ALL.into_iter().find(|it| same_name(it.name(), shown))?;
    let person = person.rsplit('/').next()?.trim_matches(['-', '_', ' ']).replace('_', " ");
    (!person.is_empty()).then_some((person, expression))
}

async fn named_photos(editor: &Editor, given: Given) -> Outcome {
    for (name, bytes) in &given {
        decodes(name, bytes).await?;
    }
    let said = format!("Added {}.", counted(given.len(), "photograph"));
    attempt(editor, |draft| {
        let people = casts::photographed(draft).at("people");
        for (name, bytes) in given {
            let unnamed = "its name should be a person's and an expression, such as Ann-joy.jpg. The expressions are \
                neutral, joy, hope, fear, distress and relief";
            let (who, expression) = subject(&name).ok_or_else(|| refusal(&name, unnamed))?;
            let known =
                draft.entries(&people).into_iter().find(|it| same_name(draft.text(&it.at("name")), &who));
            let person = known.unwrap_or_else(|| draft.insert(&people, usize::MAX, json!({ "name": who })));
            draft
                .set_photo(&person.at("photos").at(expression.name()), bytes)
                .map_err(|cause| refusal(&name, &cause))?;
        }
        Ok(said)
    })
}

//! The check of a cast, for the kinds that show people.

use std::collections::BTreeSet;

use affectarium_face::{Actor, CastFile, Face};

use crate::check::{Code, Files};

pub fn drawn() -> String {
    "casts/drawn.json".into()
}

/// Reads the cast in `file`, from which the step at `path` takes so many people with these expressions.
pub fn gather(files: &mut Files, path: &str, file: &str, needed: u32, expressions: &[Face]) {
    let path = format!("{path}.cast");
    let Some(cast) = files.json::<CastFile>(&path, file) else { return };
    if cast.people.len() < needed as usize {
        let message = format!("this step needs {needed} people, and the cast has {}", cast.people.len());
        files.problems.error(Code::SmallCast, &path, message, "Add people to the cast, or ask for fewer.");
    }
    let mut names = BTreeSet::new();
    for (index, person) in cast.people.iter().enumerate() {
        let path = format!("{file}: people[{index}]");
        if person.name.trim().is_empty() || !names.insert(&person.name) {
            let fix = "Give everyone their own name.";
            files.problems.error(
                Code::ListedTwice,
                &format!("{path}.name"),
                "it is empty or used twice",
                fix,
            );
        }
        face(files, &path, person, expressions);
    }
}

fn face(files: &mut Files, path: &str, person: &Actor, expressions: &[Face]) {
    let Some(photos) = &person.photos else {
        if person.look.is_none() {
            files.problems.error(
                Code::NoFace,
                path,
                "this person has no face",
                "Add \"look\" or \"photos\".",
            );
        }
        return;
    };
    for &lacking in expressions.iter().filter(|face| person.photo(face.name()).is_none()) {
        let (message, fix) =
            (format!("no photograph of {lacking}"), format!("Add \"{lacking}\": \"photos/….jpg\"."));
        files.problems.error(Code::NoPhotograph(lacking), &format!("{path}.photos"), message, fix);
    }
    for (expression, photo) in photos {
        files.image(&format!("{path}.photos.{expression}"), photo);
    }
}

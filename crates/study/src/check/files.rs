//! The files that a study refers to: casts, instruments, locales, minds, maps and images.

use std::collections::{BTreeMap, BTreeSet};

use affectarium_emotion::Expression;
use affectarium_emotion::hero::MindFile;
use affectarium_face::Cast;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{DungeonSettings, DungeonSetup, Map, MapProblem, Recording, World};
use affectarium_scenes::line::{LineFile, LineSettings};
use serde_json::Value;

use super::problem::{Problems, quote};
use super::{json, shape};
use crate::format::{Instrument, Locale, StepKind, Study};
use crate::schema::FileFormat;
use crate::{markdown, sha256_hex};

/// The largest image.
pub const MAX_IMAGE_BYTES: usize = 5_000_000;

/// Gives the bytes of a file by its path from the site's root, or says why it can't.
pub type Read<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

/// The expressions that a line can show.
const IN_A_LINE: [Expression; 5] =
    [Expression::Neutral, Expression::Joy, Expression::Hope, Expression::Fear, Expression::Distress];

/// The media type of an image that browsers can show, by its content.
pub fn image_type(bytes: &[u8]) -> Option<&'static str> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]).to_ascii_lowercase();
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("image/gif"),
        _ if bytes.get(8..12) == Some(b"WEBP") => Some("image/webp"),
        _ if bytes.get(4..12) == Some(b"ftypavif") => Some("image/avif"),
        _ if start.contains("<svg") && !start.contains("<html") => Some("image/svg+xml"),
        _ => None,
    }
}

struct Gather<'a, 'r> {
    read: &'a mut Read<'r>,
    problems: &'a mut Problems,
    tried: BTreeSet<String>,
    files: BTreeMap<String, Value>,
    images: BTreeMap<String, String>,
}

/// Reads and checks every file of `study`. Returns the files, and the images' hashes.
pub(super) fn gather(
    study: &Study,
    read: &mut Read,
    problems: &mut Problems,
) -> (BTreeMap<String, Value>, BTreeMap<String, String>) {
    let mut gather =
        Gather { read, problems, tried: BTreeSet::new(), files: BTreeMap::new(), images: BTreeMap::new() };
    let mut minds = Vec::new();
    for (index, condition) in study.conditions.iter().enumerate() {
        if let Some(file) = &condition.mind {
            minds.extend(gather.mind(&format!("conditions[{index}].mind"), file).map(|mind| (file, mind)));
        }
    }
    let mut locales = Vec::new();
    for (index, language) in
        study.languages.iter().enumerate().filter(|(_, it)| super::languages::is_tag(&it.code))
    {
        locales.extend(gather.json::<Locale>(&format!("languages[{index}].code"), &language.locale()));
        if let Some(file) = &language.translation {
            locales.extend(gather.json::<Locale>(&format!("languages[{index}].translation"), file));
        }
    }
    for (path, step) in study.all_steps() {
        let (source, place) = (step.text.source(), format!("{path}.text"));
        gather.pictures(&place, &source);
        for paragraph in source.split("\n\n") {
            for translated in locales.iter().filter_map(|locale| locale.texts.get(paragraph.trim())) {
                gather.pictures(&place, translated);
            }
        }
        match &step.kind {
            StepKind::Questionnaire { instrument: Some(file), .. } => {
                gather.json::<Instrument>(&format!("{path}.instrument"), file);
            }
            StepKind::Line { cast, file, settings } => gather.line(&path, cast, file.as_deref(), settings),
            StepKind::Dungeon { settings, watch } => {
                gather.dungeon(&path, settings, watch.as_deref(), &minds)
            }
            StepKind::Faces { cast, expressions, people_each, .. } => {
                gather.cast(&format!("{path}.cast"), cast, *people_each, expressions);
            }
            _ => {}
        }
    }
    (gather.files, gather.images)
}

pub(super) fn read_map(text: &str, problems: &mut Problems) -> Option<Map> {
    let report = |it: MapProblem| {
        problems.error(&format!("line {}, column {}", it.line, it.column), it.message, it.fix)
    };
    Map::parse(text).map_err(|found| found.into_iter().for_each(report)).ok()
}

impl Gather<'_, '_> {
    /// A file's bytes, the first time that it is named.
    fn fetch(&mut self, path: &str, file: &str, what: &str) -> Option<Vec<u8>> {
        if self.problems.is_patched(path) || !self.tried.insert(file.into()) {
            return None;
        }
        let outside = file.split('/').any(|part| matches!(part, "" | "." | ".."));
        if outside || file.contains([':', '\\']) || file.contains(char::is_control) {
            let fix = "Copy the file into the site, and give its path from the site's root, such as \"images/map.png\".";
            self.problems.error(path, format!("{} is not a path inside the site", quote(file)), fix);
            return None;
        }
        let fix = "Paths start at the folder that holds studies/. Check the spelling and the letter case.";
        let missing =
            |cause| self.problems.error(path, format!("missing {what} {}: {cause}", quote(file)), fix);
        (self.read)(file).map_err(missing).ok()
    }

    fn pictures(&mut self, path: &str, text: &str) {
        let mut files = Vec::new();
        markdown::images(&markdown::parse(text), &mut files);
        files.iter().for_each(|file| self.image(path, file));
    }

    fn image(&mut self, path: &str, file: &str) {
        match self.fetch(path, file, "image") {
            None => {}
            Some(bytes) if bytes.len() > MAX_IMAGE_BYTES => {
                self.problems.error(path, format!("{} is larger than 5 MB", quote(file)), "Scale it down.");
            }
            Some(bytes) if image_type(&bytes).is_none() => {
                let fix = "Use PNG, JPEG, GIF, WebP, AVIF or SVG.";
                self.problems.error(
                    path,
                    format!("{} is not an image that browsers can show", quote(file)),
                    fix,
                );
            }
            Some(bytes) => _ = self.images.insert(file.into(), sha256_hex(&bytes)),
        }
    }

    fn json<T: FileFormat>(&mut self, path: &str, file: &str) -> Option<T> {
        if let Some(bytes) = self.fetch(path, file, "file") {
            let mut own = Problems::default();
            let read = shape::read::<T>(&bytes, &T::schema(), &mut own).filter(|_| !own.has_errors());
            self.problems.absorb(file, own);
            self.files.insert(file.into(), crate::written::value(&read?));
        }
        let misused = |_| {
            self.problems.error(path, format!("{} is another kind of file", quote(file)), "Check the path.")
        };
        T::deserialize(self.files.get(file)?).map_err(misused).ok()
    }

    fn mind(&mut self, path: &str, file: &str) -> Option<MindFile> {
        let mind: MindFile = self.json(path, file)?;
        let problems = mind.problems();
        for problem in &problems {
            self.problems.error(&format!("{file}: {}", problem.path), &problem.message, &problem.fix);
        }
        problems.is_empty().then_some(mind)
    }

    fn map(&mut self, path: &str, file: &str) -> Option<Map> {
        if let Some(bytes) = self.fetch(path, file, "map") {
            let text = json::text(&bytes).map_err(|it| self.problems.error(file, it.message, it.fix)).ok()?;
            self.files.insert(file.into(), text.replace("\r\n", "\n").into());
        }
        let mut own = Problems::default();
        let map = read_map(self.files.get(file)?.as_str().unwrap_or_default(), &mut own);
        self.problems.absorb(file, own);
        map
    }

    fn line(&mut self, path: &str, cast: &str, file: Option<&str>, settings: &LineSettings) {
        let file = file.and_then(|file| self.json::<LineFile>(&format!("{path}.file"), file));
        let length = file.map_or(settings.length(), |file| settings.with_file(&file).length());
        if length < 2 {
            self.problems.error(path, "the line has weights for one person", "Give at least two, or none.");
        }
        if settings.participant_place.is_some_and(|place| place > length) {
            let path = format!("{path}.settings.participant_place");
            self.problems.error(&path, "the line is not that long", format!("Make it from 1 to {length}."));
        }
        self.cast(&format!("{path}.cast"), cast, length, &IN_A_LINE);
    }

    fn dungeon(
        &mut self,
        path: &str,
        settings: &DungeonSettings,
        watch: Option<&str>,
        minds: &[(&String, MindFile)],
    ) {
        let recording = watch.and_then(|file| self.json::<Recording>(&format!("{path}.watch"), file));
        let Some(map) = self.map(&format!("{path}.settings.map"), &settings.map) else { return };
        let seed = recording.as_ref().map_or(Seed(0), |recording| recording.seed);
        for (index, (file, mind)) in minds.iter().enumerate() {
            let setup =
                DungeonSetup { settings: settings.clone(), map: map.clone(), mind: mind.clone(), seed };
            if let Err(error) = World::new(&setup) {
                let message = format!("this dungeon can't be played with {file}: {error}");
                self.problems.error(path, message, "Give the mind every kind of enemy on the map.");
            } else if index == 0 && recording.as_ref().is_some_and(|recording| !recording.fits(&setup)) {
                let fix = "Use the map and tuning that it was played with, or record it again.";
                self.problems.error(&format!("{path}.watch"), "the recording doesn't fit this dungeon", fix);
            }
        }
    }

    fn cast(&mut self, path: &str, file: &str, needed: u32, expressions: &[Expression]) {
        let Some(cast) = self.json::<Cast>(path, file) else { return };
        if cast.people.len() < needed as usize {
            let message = format!("this step needs {needed} people, and the cast has {}", cast.people.len());
            self.problems.error(path, message, "Add people to the cast, or ask for fewer.");
        }
        let mut names = BTreeSet::new();
        for (index, person) in cast.people.iter().enumerate() {
            let path = format!("{file}: people[{index}]");
            if person.name.trim().is_empty() || !names.insert(person.name.clone()) {
                self.problems.error(
                    &format!("{path}.name"),
                    "it is empty or used twice",
                    "Give everyone their own name.",
                );
            }
            match &person.photos {
                None if person.look.is_none() => {
                    self.problems.error(&path, "this person has no face", "Add \"look\" or \"photos\".");
                }
                None => {}
                Some(photos) => {
                    for lacking in expressions.iter().filter(|expression| !photos.contains_key(expression)) {
                        let fix = format!("Add \"{lacking}\": \"photos/….jpg\".");
                        self.problems.error(
                            &format!("{path}.photos"),
                            format!("no photograph of {lacking}"),
                            fix,
                        );
                    }
                    for (expression, photo) in photos {
                        self.image(&format!("{path}.photos.{expression}"), photo);
                    }
                }
            }
        }
    }
}

//! The files that a study refers to: casts, instruments, locales, models, maps and images.

use std::collections::{BTreeMap, BTreeSet};

use affectarium_emotion::hero::MindFile;
use affectarium_face::CastFile;
use affectarium_scenes::dungeon::{Map, MapProblem};
use affectarium_scenes::story::StoryFile;
use serde_json::Value;

use super::Code;
use super::problem::{Problems, quote};
use super::{json, shape};
use crate::clips::{self, Objection};
use crate::format::{Locale, Model, Study};
use crate::schema::FileFormat;
use crate::{markdown, sha256_hex};

/// The largest image.
pub const MAX_IMAGE_BYTES: usize = 5_000_000;

/// Gives the bytes of a file by its path from the site's root, or says why it can't. Of a video or a sound, its start and
/// its end are enough, and no bytes at all mean that it is there but was not looked into.
pub type Read<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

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

/// Reads each file once, checks it, and keeps it for the log.
pub struct Files<'a, 'r> {
    read: &'a mut Read<'r>,
    pub(crate) problems: &'a mut Problems,
    /// The conditions' sound mind files, with their paths.
    pub(crate) minds: Vec<(String, MindFile)>,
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
    let mut gather = Files {
        read,
        problems,
        minds: Vec::new(),
        tried: BTreeSet::new(),
        files: BTreeMap::new(),
        images: BTreeMap::new(),
    };
    for (index, condition) in study.conditions.iter().enumerate() {
        let path =
            format!("conditions[{index}].{}", if condition.model.is_some() { "model.file" } else { "mind" });
        if let Some(file) = condition.mind_file()
            && let Some(mind) = gather.mind(&path, file)
        {
            gather.minds.push((file.into(), mind));
        }
        if let Some(Model::Script { file, .. } | Model::Track { file }) = &condition.model {
            gather.text(&path, file, "file");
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
        step.kind.typed().gather(&path, &mut gather);
        for (index, stimulus) in step.stimuli.iter().enumerate() {
            step.kind.typed().gather_stimulus(stimulus, &format!("{path}.stimuli[{index}]"), &mut gather);
        }
        step.kind.typed().gather_variants(study, step, &path, &mut gather);
    }
    (gather.files, gather.images)
}

pub(super) fn read_map(text: &str, problems: &mut Problems) -> Option<Map> {
    let report = |it: MapProblem| {
        problems.error(Code::Map, &format!("line {}, column {}", it.line, it.column), it.message, it.fix)
    };
    Map::parse(text).map_err(|found| found.into_iter().for_each(report)).ok()
}

impl Files<'_, '_> {
    /// A file's bytes, the first time that it is named.
    fn fetch(&mut self, path: &str, file: &str, what: &str) -> Option<Vec<u8>> {
        if self.problems.is_patched(path) || !self.tried.insert(file.into()) {
            return None;
        }
        let outside = file.split('/').any(|part| matches!(part, "" | "." | ".."));
        if outside || file.contains([':', '\\']) || file.contains(char::is_control) {
            let fix = "Copy the file into the site, and give its path from the site's root, such as \"images/map.png\".";
            self.problems.error(
                Code::OutsideSite,
                path,
                format!("{} is not a path inside the site", quote(file)),
                fix,
            );
            return None;
        }
        let fix = "Paths start at the folder that holds studies/. Check the spelling and the letter case.";
        let missing = |cause| {
            self.problems.error(
                Code::MissingFile,
                path,
                format!("missing {what} {}: {cause}", quote(file)),
                fix,
            )
        };
        (self.read)(file).map_err(missing).ok()
    }

    fn pictures(&mut self, path: &str, text: &str) {
        let mut files = Vec::new();
        markdown::images(&markdown::parse(text), &mut files);
        files.iter().for_each(|file| self.image(path, file));
    }

    pub(crate) fn image(&mut self, path: &str, file: &str) {
        match self.fetch(path, file, "image") {
            None => {}
            Some(bytes) if bytes.len() > MAX_IMAGE_BYTES => {
                self.problems.error(
                    Code::WrongFile,
                    path,
                    format!("{} is larger than 5 MB", quote(file)),
                    "Scale it down.",
                );
            }
            Some(bytes) if image_type(&bytes).is_none() => {
                let fix = "Use PNG, JPEG, GIF, WebP, AVIF or SVG.";
                self.problems.error(
                    Code::WrongFile,
                    path,
                    format!("{} is not an image that browsers can show", quote(file)),
                    fix,
                );
            }
            Some(bytes) => _ = self.images.insert(file.into(), sha256_hex(&bytes)),
        }
    }

    pub(crate) fn json<T: FileFormat>(&mut self, path: &str, file: &str) -> Option<T> {
        if let Some(bytes) = self.fetch(path, file, "file") {
            let mut own = Problems::default();
            let read = shape::read::<T>(&bytes, &T::schema(), &mut own).filter(|_| !own.has_errors());
            self.problems.absorb(file, own);
            self.files.insert(file.into(), crate::written::value(&read?));
        }
        let misused = |_| {
            self.problems.error(
                Code::WrongFile,
                path,
                format!("{} is another kind of file", quote(file)),
                "Check the path.",
            )
        };
        json::typed(self.files.get(file)?).map_err(misused).ok()
    }

    /// A JSON file that has been read, unless it is faulty.
    pub(crate) fn known<T: FileFormat>(&self, file: &str) -> Option<T> {
        json::typed(self.files.get(file)?).ok()
    }

    pub(crate) fn story(&mut self, path: &str, file: &str, cast: Option<&CastFile>) {
        let Some(story) = self.json::<StoryFile>(path, file) else { return };
        let mut own = Problems::default();
        super::story::check(&story, cast, &mut own);
        self.problems.absorb(file, own);
        story.backdrop.iter().for_each(|backdrop| self.image(&format!("{file}: backdrop"), backdrop));
    }

    /// A log holds nothing of a clip but its path.
    pub(crate) fn clip(&mut self, path: &str, file: &str) {
        match self.fetch(path, file, "clip").and_then(|glimpse| clips::objection(file, &glimpse)) {
            Some(Objection::NoClip) => {
                let message = format!("{} is not the video or sound that its name says", quote(file));
                self.problems.error(Code::WrongFile, path, message, clips::ADVICE);
            }
            Some(Objection::Unplayable(why)) => {
                self.problems.warning(Code::ClipFormat, path, why, clips::ADVICE)
            }
            None => {}
        }
    }

    pub(crate) fn captions(&mut self, path: &str, file: &str) {
        self.text(path, file, "captions");
        if self.files.get(file).and_then(Value::as_str).is_some_and(|text| !text.starts_with("WEBVTT")) {
            let fix = "Save the captions as WebVTT (.vtt), which begins with the word WEBVTT.";
            self.problems.error(Code::WrongFile, path, format!("{} is not in WebVTT", quote(file)), fix);
        }
    }

    fn mind(&mut self, path: &str, file: &str) -> Option<MindFile> {
        let mind: MindFile = self.json(path, file)?;
        let problems = mind.problems();
        for problem in &problems {
            self.problems.error(
                Code::Mind,
                &format!("{file}: {}", problem.path),
                &problem.message,
                &problem.fix,
            );
        }
        problems.is_empty().then_some(mind)
    }

    fn text(&mut self, path: &str, file: &str, what: &str) {
        match self.fetch(path, file, what).as_deref().map(json::text) {
            Some(Ok(text)) => _ = self.files.insert(file.into(), text.replace("\r\n", "\n").into()),
            Some(Err(it)) => self.problems.error(Code::Unreadable, file, it.message, it.fix),
            None => {}
        }
    }

    pub(crate) fn map(&mut self, path: &str, file: &str) -> Option<Map> {
        self.text(path, file, "map");
        let mut own = Problems::default();
        let map = read_map(self.files.get(file)?.as_str().unwrap_or_default(), &mut own);
        self.problems.absorb(file, own);
        map
    }

    /// A map that has been read, unless it is faulty.
    pub(crate) fn sound_map(&self, file: &str) -> Option<Map> {
        Map::parse(self.files.get(file)?.as_str()?).ok()
    }
}

//! From the files that someone chose to a draft.

use std::io::{Cursor, Read};

use affectarium_study::check::{image_type, json};
use affectarium_study::clips::Medium;
use affectarium_study::format::is_id;

use super::{Draft, Place};

/// The most files that are opened at once, loose or in a zip.
pub const MAX_ENTRIES: usize = 2000;
/// The most that they may hold together.
pub const MAX_TOTAL_BYTES: usize = 200_000_000;

type Given = Vec<(String, Vec<u8>)>;

/// Whether a file is part of a site's program, or was added by a file manager, and so is no part of a study.
pub fn is_left_out(path: &str) -> bool {
    let program = [".html", ".css", ".wasm", ".bin", ".jas", ".schema.json"];
    let litter = ["__MACOSX", "Thumbs.db", "desktop.ini", "node_modules"];
    path.split('/')
        .any(|part| part.starts_with('.') || litter.iter().any(|name| name.eq_ignore_ascii_case(part)))
        || program.iter().any(|end| path.ends_with(end))
        || path.ends_with(".js") && path.split('/').any(|part| part == "assets")
        || path.contains("assets/icon-")
        || base_name(path) == "front.json"
}

/// The files in a zip that may belong to a study.
pub fn unzip(bytes: &[u8]) -> Result<Given, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("the zip can't be read: {error}");
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    if zip.len() > MAX_ENTRIES {
        return Err(format!("the zip has more than the limit of {MAX_ENTRIES} files"));
    }
    let (mut files, mut total) = (Vec::new(), 0);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|error| damaged(&error))?;
        let path = entry.name().replace('\\', "/");
        if entry.is_dir() || is_left_out(&path) {
            continue;
        }
        let mut bytes = Vec::new();
        // The size that a zip states can be false.
        entry.take(json::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        total += bytes.len();
        if bytes.len() > json::MAX_BYTES {
            return Err(format!("{path} in the zip is larger than the limit of 5 MB"));
        } else if total > MAX_TOTAL_BYTES {
            return Err("the zip holds more than the limit of 200 MB".into());
        }
        files.push((path, bytes));
    }
    Ok(files)
}

fn has(file: &Draft, key: &str) -> bool {
    !file.get(&Place::study(key)).is_null()
}

/// The folder for a script or a track, which are known by their names' endings.
#[doc(hidden)]
pub fn model_folder(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "js" | "mjs" => Some("models"),
        "csv" | "tsv" => Some("tracks"),
        _ => None,
    }
}

/// Whether a file is a video, a sound or captions, by its name.
#[doc(hidden)]
pub fn is_for_clips(path: &str) -> bool {
    Medium::of(path).is_some() || path.to_ascii_lowercase().ends_with(".vtt")
}

/// A file that isn't sound JSON is judged by its words, so that it can be opened and mended.
fn is_study(path: &str, bytes: &[u8]) -> bool {
    if model_folder(path).is_some() || is_for_clips(path) || path.ends_with(".ts") || path.ends_with(".py") {
        return false;
    }
    let text = json::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes)).to_lowercase();
    let file = Draft::new(bytes.into());
    let named = |key| if has(&file, "") { has(&file, key) } else { text.contains('{') && text.contains(key) };
    (named("steps") || named("conditions")) && !named("as_run") && image_type(bytes).is_none()
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folder in which a site keeps such a file.
fn folder_for(name: &str, bytes: &[u8]) -> Option<&'static str> {
    if let Some(folder) = model_folder(name) {
        return Some(folder);
    } else if is_for_clips(name) {
        return Some("clips");
    }
    let file = Draft::new(bytes.into());
    let signs = [
        ("beats", "stories"),
        ("people", "casts"),
        ("questions", "instruments"),
        ("words", "locales"),
        ("texts", "locales"),
        ("inputs", "recordings"),
        ("table", "lines"),
        ("weights", "lines"),
    ];
    match signs.iter().find(|(key, _)| has(&file, key)) {
        Some((_, folder)) => Some(folder),
        None if image_type(bytes).is_some() => Some("images"),
        None if has(&file, "version") && !has(&file, "as_run") => Some("minds"),
        None => name.to_lowercase().ends_with(".txt").then_some("maps"),
    }
}

/// The path by which a text refers to a file of this name.
fn mention(text: &str, name: &str) -> Option<String> {
    text.match_indices(name).find_map(|(start, _)| {
        let folder = text[..start].rsplit(['"', '(']).next()?;
        let whole = (folder.is_empty() || folder.ends_with('/'))
            && text[start + name.len()..].starts_with(['"', ')']);
        (whole && !folder.contains("..")).then(|| format!("{folder}{name}"))
    })
}

impl Draft {
    /// Whether a study file is among these.
    pub fn is_among(given: &[(String, Vec<u8>)]) -> bool {
        given.iter().any(|(path, bytes)| !is_left_out(path) && is_study(path, bytes))
    }

    /// From one study file and any of its other files, loose or in their folders.
    pub fn open(mut given: Given) -> Result<Self, String> {
        given.retain(|(path, _)| !is_left_out(path));
        let (mut studies, others): (Given, Given) =
            given.into_iter().partition(|(path, bytes)| is_study(path, bytes));
        if studies.len() > 1 {
            let names: Vec<&str> = studies.iter().take(10).map(|(path, _)| base_name(path)).collect();
            return Err(format!("There are several study files here: {}. Choose one.", names.join(", ")));
        }
        let none = "There is no study file here. A study file ends in .json, and lists conditions and steps.";
        let (path, bytes) = studies.pop().ok_or(none)?;
        let mut draft = Self::new(bytes);
        let stem = base_name(&path).rsplit_once('.').map(|(stem, _)| stem);
        let stem = stem.filter(|stem| is_id(stem) && *stem != draft.name());
        draft.file_name = stem.map(String::from);
        let root = path.strip_suffix(base_name(&path)).and_then(|folder| folder.strip_suffix("studies/"));
        let mut loose = Vec::new();
        for (path, bytes) in others {
            match root.and_then(|root| path.strip_prefix(root)).filter(|path| !path.is_empty()) {
                Some(path) => draft.put(path, bytes),
                None => loose.push((path, bytes)),
            }
        }
        // A folder may well hold notes, data and the code that analyses it too.
        let text = json::decode(draft.study()).unwrap_or_default();
        loose.retain(|(path, _)| model_folder(path).is_none() || mention(&text, base_name(path)).is_some());
        let places = draft.places_for(&loose);
        draft
            .add(loose.into_iter().zip(places).filter_map(|(file, place)| place.and(Some(file))).collect())?;
        Ok(draft)
    }

    /// Where the study or its files expect each of these, or else a path in the folder for its kind.
    fn places_for(&self, given: &Given) -> Vec<Option<String>> {
        let all = self.own.values().map(|file| file.bytes()).chain(given.iter().map(|file| &file.1[..]));
        let texts: Vec<String> = all.filter_map(|bytes| Some(json::decode(bytes).ok()?.into())).collect();
        let clips = self.clip_paths();
        let place = |(path, bytes): &(String, Vec<u8>)| {
            let ends_as = |clip: &&String| format!("/{path}").ends_with(&format!("/{clip}"));
            let is_namesake = |clip: &&String| base_name(clip) == base_name(path);
            if let Some(clip) = clips.iter().find(ends_as).or(clips.iter().find(is_namesake)) {
                return Some(clip.clone());
            }
            let mut tails = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
            tails.find_map(|start| texts.iter().find_map(|text| mention(text, &path[start..]))).or_else(
                || {
                    let safe =
                        base_name(path).replace(|it: char| !it.is_alphanumeric() && !"._-".contains(it), "-");
                    Some(format!("{}/{safe}", folder_for(path, bytes)?))
                },
            )
        };
        given.iter().map(place).collect()
    }

    /// Adds files, each where it belongs, or else none of them. Returns their paths.
    pub fn add(&mut self, given: Given) -> Result<Vec<String>, String> {
        let mut paths: Vec<String> = Vec::new();
        for (place, (name, _)) in self.places_for(&given).into_iter().zip(&given) {
            let unknown = || {
                format!(
                    "{name} is not a picture, a clip, a map, a script, a track, or any other file that a study uses."
                )
            };
            let path = place.ok_or_else(unknown)?;
            if paths.contains(&path) {
                return Err(format!("Two of these files would both be {path}. Rename one."));
            }
            paths.push(path);
        }
        paths.iter().zip(given).for_each(|(path, (_, bytes))| self.put(path, bytes));
        Ok(paths)
    }

    /// Its own files, laid out as in a site.
    pub fn to_files(&self) -> crate::Files {
        let place = |path: &String| {
            if path.is_empty() { format!("studies/{}.json", self.name()) } else { path.clone() }
        };
        self.own.iter().map(|(path, file)| (place(path), file.bytes.clone())).collect()
    }
}

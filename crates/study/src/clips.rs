//! Videos and sounds, which are known by their names and by a glimpse of their bytes. They are never read whole.

use std::io::{self, Read, Seek, SeekFrom};

use crate::check::json;
use crate::format::Study;
use crate::kinds::step::Typed;

/// The largest clip.
pub const MAX_CLIP_BYTES: u64 = 200_000_000;
/// What is said of a larger one.
pub const TOO_LARGE: &str = "it is larger than the limit of 200 MB";
pub(crate) const ADVICE: &str =
    "Every browser plays MP4 with H.264 video and AAC sound, and MP3, M4A and WAV.";

/// A glimpse is this much of a clip's start and of its end, where its format is described.
const GLIMPSE_BYTES: u64 = 128 * 1024;

/// What a clip is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Moving pictures, with or without sound.
    Video,
    /// Only sound.
    Sound,
}

const LIMITED: &str = "can't be played on iPhones before iOS 17.4";
const OGG: &str = "can't be played in Safari before 18.4";
const FOREIGN: &str = "can't be played in every browser";

/// Each ending, what it holds, and what is wrong with its format, if anything.
const ENDINGS: [(&str, Medium, &str); 16] = [
    ("mp4", Medium::Video, ""),
    ("m4v", Medium::Video, ""),
    ("webm", Medium::Video, LIMITED),
    ("mov", Medium::Video, FOREIGN),
    ("mkv", Medium::Video, FOREIGN),
    ("avi", Medium::Video, FOREIGN),
    ("wmv", Medium::Video, FOREIGN),
    ("ogv", Medium::Video, FOREIGN),
    ("mp3", Medium::Sound, ""),
    ("m4a", Medium::Sound, ""),
    ("aac", Medium::Sound, ""),
    ("wav", Medium::Sound, ""),
    ("flac", Medium::Sound, ""),
    ("ogg", Medium::Sound, OGG),
    ("oga", Medium::Sound, OGG),
    ("opus", Medium::Sound, OGG),
];

/// The codecs that an MP4 may name, and that some browser lacks.
const CODECS: [(&str, &str); 7] = [
    ("hvc1", "HEVC (H.265)"),
    ("hev1", "HEVC (H.265)"),
    ("av01", "AV1"),
    ("vp09", "VP9"),
    ("mp4v", "MPEG-4 Part 2"),
    ("ac-3", "Dolby Digital"),
    ("ec-3", "Dolby Digital"),
];

fn ending(path: &str) -> Option<(&'static str, Medium, &'static str)> {
    let (_, ending) = path.rsplit_once('.')?;
    ENDINGS.into_iter().find(|known| known.0.eq_ignore_ascii_case(ending))
}

impl Medium {
    /// That of a file, unless it is no clip.
    pub fn of(path: &str) -> Option<Self> {
        ending(path).map(|(_, medium, _)| medium)
    }
}

/// The two parts of a clip of this size that make its glimpse.
pub fn glimpsed(size: u64) -> Result<[std::ops::Range<u64>; 2], &'static str> {
    let head = size.min(GLIMPSE_BYTES);
    match size {
        0 => Err("it is empty"),
        1..=MAX_CLIP_BYTES => Ok([0..head, size.saturating_sub(GLIMPSE_BYTES).max(head)..size]),
        _ => Err(TOO_LARGE),
    }
}

/// What a check is given of a file that is at hand: all of it, or of a clip its glimpse.
pub fn for_check(path: &str, file: &mut (impl Read + Seek), size: u64) -> io::Result<Vec<u8>> {
    let parts = match Medium::of(path) {
        Some(_) => glimpsed(size).map_err(io::Error::other)?,
        // One byte too many is enough for it to be refused.
        None => [0..size.min(json::MAX_BYTES as u64 + 1), 0..0],
    };
    let mut bytes = Vec::new();
    for part in parts {
        file.seek(SeekFrom::Start(part.start))?;
        file.take(part.end - part.start).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// What is wrong with a clip.
pub enum Objection {
    /// It is something else.
    NoClip,
    /// Why some participants couldn't play it.
    Unplayable(String),
}

/// Holds a clip's glimpse, which may be empty, against its name.
pub fn objection(path: &str, glimpse: &[u8]) -> Option<Objection> {
    let (ending, _, fault) = ending(path)?;
    let starts: [&[u8]; 7] =
        [b"\x1a\x45\xdf\xa3", b"RIFF", b"RF64", b"OggS", b"fLaC", b"ID3", b"\x30\x26\xb2\x75"];
    let boxes: [&[u8]; 5] = [b"ftyp", b"moov", b"mdat", b"wide", b"free"];
    let is_clip = starts.iter().any(|start| glimpse.starts_with(start))
        || glimpse.get(4..8).is_some_and(|kind| boxes.contains(&kind))
        // A bare frame of MP3 or AAC.
        || matches!(glimpse, [] | [0xff, 0xe0..=0xfd, ..]);
    // A track's codec is named 16 bytes after its "stsd".
    let mut named = glimpse.windows(20).filter(|it| it.starts_with(b"stsd")).map(|it| &it[16..]);
    let codec = named.find_map(|name| CODECS.into_iter().find(|codec| codec.0.as_bytes() == name));
    match codec {
        _ if !is_clip => Some(Objection::NoClip),
        Some((_, name)) => Some(Objection::Unplayable(format!("{path} is in {name}, which {FOREIGN}"))),
        None => (!fault.is_empty()).then(|| Objection::Unplayable(format!("a .{ending} file {fault}"))),
    }
}

impl Study {
    /// The path of every video and sound that it can play.
    #[doc(hidden)]
    pub fn clips(&self) -> Vec<String> {
        let mut clips = Vec::new();
        for (_, step) in self.all_steps() {
            let Typed::Media(media) = step.kind.typed() else { continue };
            for clip in media.variants(self, step).into_iter().filter(|it| Medium::of(&it.file).is_some()) {
                if !clips.contains(&clip.file) {
                    clips.push(clip.file);
                }
            }
        }
        clips
    }
}

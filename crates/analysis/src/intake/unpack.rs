//! Takes files apart: zips, zips inside them, and text with one log a line.

use std::io::{Cursor, Read, Seek};
use std::ops::Range;

use affectarium_study::check::json::decode;
use zip::ZipArchive;

/// The largest file that is read whole: anything but a zip on disk.
pub const MAX_FILE_BYTES: u64 = 300_000_000;
/// Logs shrink about twentyfold. A zip may unpack to this many times its size, beyond one largest file.
const MAX_EXPANSION: u64 = 200;
const MAX_ENTRIES: usize = 200_000;
const MAX_DEPTH: usize = 3;

/// One log, ratings file or other document, with where it was found.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Such as `export.zip/run_3/data.txt, line 2`.
    pub name: String,
    /// Its bytes, or why they can't be had.
    pub content: Result<Vec<u8>, String>,
}

/// Whether a file or folder is a system's or the collector's own, and is passed over in silence.
pub fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && name != "." && name != "..")
        || name.starts_with("~$")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

enum Open<'a> {
    File(Box<dyn Source + 'a>),
    Zip(ZipArchive<Box<dyn Source + 'a>>, Range<usize>),
    /// With the next line's offset, and the last one's number.
    Lines(Vec<u8>, usize, usize),
}

/// The pieces of one file, read one at a time.
pub struct Unpack<'a> {
    open: Vec<(String, Open<'a>)>,
    /// How many more bytes may be inflated, and how many more entries read.
    allowance: (u64, usize),
    wanted: Option<String>,
}

/// The pieces of a file. Its content, not its name, decides how it is read.
pub fn unpack<'a>(name: &str, file: impl Read + Seek + 'a) -> Unpack<'a> {
    let open = vec![(name.to_owned(), Open::File(Box::new(file)))];
    Unpack { open, allowance: (MAX_FILE_BYTES, MAX_ENTRIES), wanted: None }
}

impl<'a> Unpack<'a> {
    /// The pieces of one name, without inflating the others.
    pub fn named(mut self, name: &'a str) -> impl Iterator<Item = Piece> + 'a {
        self.wanted = Some(name.to_owned());
        self.filter(move |piece| piece.name == name)
    }

    /// How far through the file it is, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match self.open.first() {
            Some((_, Open::File(_))) => 0.0,
            Some((_, Open::Zip(_, left))) => left.start as f64 / left.end.max(1) as f64,
            Some((_, Open::Lines(text, at, _))) => *at as f64 / text.len().max(1) as f64,
            None => 1.0,
        }
    }

    /// Gives a document's bytes, or opens a container and gives nothing.
    fn enter(&mut self, name: &str, mut file: Box<dyn Source + 'a>) -> Result<Option<Vec<u8>>, String> {
        let mut start = Vec::new();
        let size = (file.by_ref().take(4).read_to_end(&mut start))
            .and_then(|_| file.seek(std::io::SeekFrom::End(0)))
            .and_then(|size| file.rewind().map(|()| size))
            .map_err(unreadable)?;
        let opened = if start == b"PK\x03\x04" || start == b"PK\x05\x06" {
            let zip = ZipArchive::new(file).map_err(|error| format!("the zip is damaged: {error}"))?;
            if zip.index_for_name("xl/workbook.xml").is_some() {
                let mut workbook = zip.into_inner();
                workbook.rewind().map_err(unreadable)?;
                return read(workbook, size).map(Some);
            }
            if zip.file_names().any(|name| name == "xl/workbook.bin" || name == "META-INF/manifest.xml") {
                return Err("it is a spreadsheet's own format; save the sheet as CSV or .xlsx".into());
            }
            if self.open.len() >= MAX_DEPTH {
                return Err(format!("zips may nest only {MAX_DEPTH} deep"));
            }
            self.allowance.1 = (self.allowance.1.checked_sub(zip.len()))
                .ok_or_else(|| format!("a zip may hold at most {MAX_ENTRIES} files"))?;
            if self.open.is_empty() {
                self.allowance.0 += size.saturating_mul(MAX_EXPANSION);
            }
            let entries = 0..zip.len();
            Open::Zip(zip, entries)
        } else {
            let bytes = read(file, size)?;
            match as_lines(bytes) {
                Ok(text) => Open::Lines(text, 0, 0),
                Err(whole) => return Ok(Some(whole)),
            }
        };
        self.open.push((name.to_owned(), opened));
        Ok(None)
    }
}

impl Iterator for Unpack<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        loop {
            let (name, content) = match self.open.pop()? {
                (name, Open::File(file)) => (name.clone(), self.enter(&name, file)),
                (name, Open::Lines(text, at, number)) => {
                    let Some(line) = text[at..].split_inclusive(|&byte| byte == b'\n').next() else {
                        continue;
                    };
                    let (next, line) = (at + line.len(), line.trim_ascii().to_vec());
                    let piece = format!("{name}, line {}", number + 1);
                    self.open.push((name, Open::Lines(text, next, number + 1)));
                    (piece, Ok(Some(line).filter(|line| !line.is_empty())))
                }
                (name, Open::Zip(mut zip, mut left)) => {
                    let Some(index) = left.next() else { continue };
                    let entry = zip.name_for_index(index).unwrap_or_default().replace('\\', "/");
                    let path = format!("{name}/{entry}");
                    let passed = entry.ends_with('/')
                        || entry.split('/').any(is_hidden)
                        || self.wanted.as_ref().is_some_and(|wanted| !wanted.starts_with(&path));
                    let inflated = (!passed).then(|| inflate(&mut zip, index, &mut self.allowance.0));
                    if self.allowance.0 == 0 {
                        let cause = format!(
                            "it unpacks to over {MAX_EXPANSION} times its size; the rest was not read"
                        );
                        self.open.clear();
                        return Some(Piece { name, content: Err(cause) });
                    }
                    self.open.push((name, Open::Zip(zip, left)));
                    match inflated {
                        Some(Ok(bytes)) => self.open.push((path, Open::File(Box::new(Cursor::new(bytes))))),
                        Some(Err(cause)) => return Some(Piece { name: path, content: Err(cause) }),
                        None => {}
                    }
                    continue;
                }
            };
            if let Some(content) = content.transpose() {
                return Some(Piece { name, content });
            }
        }
    }
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("it can't be read: {error}")
}

/// Reads no more than the size that was declared, which a zip may have understated.
fn read(file: impl Read, size: u64) -> Result<Vec<u8>, String> {
    if size > MAX_FILE_BYTES {
        return Err(format!("it is larger than the {} MB that one file may be", MAX_FILE_BYTES / 1_000_000));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    match file.take(size + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 {
        length if length > size => Err(unreadable("it is longer than it claims to be")),
        _ => Ok(bytes),
    }
}

fn inflate(zip: &mut ZipArchive<impl Source>, index: usize, allowance: &mut u64) -> Result<Vec<u8>, String> {
    let entry = zip.by_index(index).map_err(unreadable)?;
    let size = entry.size();
    if size <= MAX_FILE_BYTES {
        *allowance = allowance.saturating_sub(size);
    }
    if *allowance == 0 { Ok(Vec::new()) } else { read(entry, size) }
}

/// UTF-8 text if at least two of its lines begin a JSON object and one of those ends it; else the bytes again.
fn as_lines(bytes: Vec<u8>) -> Result<Vec<u8>, Vec<u8>> {
    let Ok(text) = decode(&bytes) else { return Err(bytes) };
    let objects = || text.lines().filter(|line| line.starts_with("{\""));
    let one_document = || serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
    if objects().nth(1).is_none() || !objects().any(|line| line.trim_end().ends_with('}')) || one_document() {
        return Err(bytes);
    }
    Ok(if bytes == text.as_bytes() { bytes } else { text.as_bytes().to_vec() })
}

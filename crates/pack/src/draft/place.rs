//! Where a value stands in a study or in one of its files.

use std::fmt::{self, Display};

use serde_json::{Map, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// A setting, however its name is spelt.
    Key(String),
    /// A key that is data, such as a text to translate.
    Entry(String),
    Index(usize),
}

/// A place in a draft. It prints as the checker's path for it. The default is the whole study.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub(super) file: String,
    pub(super) parts: Vec<Part>,
}

/// Whether the checker takes two names for the same: it ignores letter case, and the marks between words.
pub fn same_name(a: &str, b: &str) -> bool {
    let plain = |name| str::bytes(name).filter(|it| !b"_- ".contains(it)).map(|it| it.to_ascii_lowercase());
    plain(a).eq(plain(b))
}

impl Part {
    /// The key as `entries` spells it, or else as it should be spelt.
    pub(super) fn spelling(&self, entries: &Map<String, Value>) -> Option<String> {
        match self {
            Self::Key(key) if !entries.contains_key(key) => {
                Some(entries.keys().find(|it| same_name(it, key)).unwrap_or(key).clone())
            }
            Self::Key(key) | Self::Entry(key) => Some(key.clone()),
            Self::Index(_) => None,
        }
    }

    pub(super) fn of<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        match self {
            Self::Index(index) => value.get(index),
            _ => value.get(self.spelling(value.as_object()?)?),
        }
    }
}

impl Place {
    /// A place in the study file, such as `steps[2].title`.
    pub fn study(path: &str) -> Self {
        Self::default().at(path)
    }

    /// The whole of another file.
    pub fn file(path: &str) -> Self {
        Self { file: path.into(), parts: Vec::new() }
    }

    /// The place that a problem's path names.
    pub fn of_problem(path: &str) -> Self {
        match path.split_once(": ") {
            Some((file, rest)) => Self::file(file).at(rest),
            None if path.contains('/') => Self::file(path),
            None => Self::study(path),
        }
    }

    /// The path of its file, which is empty for the study's own.
    pub fn file_path(&self) -> &str {
        &self.file
    }

    /// A place further in.
    pub fn at(&self, path: &str) -> Self {
        let part = |word: &str| match word.strip_suffix(']').map(str::parse) {
            Some(Ok(index)) => Part::Index(index),
            _ => Part::Key(word.into()),
        };
        let mut place = self.clone();
        place.parts.extend(path.split(['.', '[']).filter(|word| !word.is_empty()).map(part));
        place
    }

    /// An entry of this list.
    pub fn index(&self, index: usize) -> Self {
        self.with(Part::Index(index))
    }

    /// The value under exactly this key.
    pub fn entry(&self, key: &str) -> Self {
        self.with(Part::Entry(key.into()))
    }

    fn with(&self, part: Part) -> Self {
        let mut place = self.clone();
        place.parts.push(part);
        place
    }

    /// What holds it. A whole file is its own parent.
    pub fn parent(&self) -> Self {
        let mut place = self.clone();
        place.parts.pop();
        place
    }

    /// Its index, if it is an entry of a list.
    pub fn position(&self) -> Option<usize> {
        if let Some(Part::Index(index)) = self.parts.last() { Some(*index) } else { None }
    }

    /// Whether `other` is this place or lies within it.
    pub fn holds(&self, other: &Self) -> bool {
        self.file == other.file && other.parts.starts_with(&self.parts)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        let mut separator = if self.file.is_empty() { "" } else { ": " };
        for part in &self.parts {
            match part {
                Part::Key(key) | Part::Entry(key) => write!(f, "{separator}{key}")?,
                Part::Index(index) => write!(f, "[{index}]")?,
            }
            separator = ".";
        }
        Ok(())
    }
}

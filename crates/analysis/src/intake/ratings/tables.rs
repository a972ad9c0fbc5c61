//! The ratings files read so far, and which of them make one table.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Arc, OnceLock};

use affectarium_study::sha256_hex;

use super::TableFile;
use super::fault::{Assumption, Fault};
use super::join::{Joined, join};
use crate::{Cohort, counted};

#[derive(Clone, Debug, Default)]
pub struct Tables {
    /// By version.
    files: BTreeMap<String, Arc<TableFile>>,
    /// Worked out when first asked for, since thousands of files may be added one by one.
    tables: OnceLock<Vec<Table>>,
}

/// A file, or all the files of one participant each that have the same columns.
#[derive(Clone, Debug)]
pub struct Table {
    version: String,
    files: Vec<Arc<TableFile>>,
    pub joined: Arc<Joined>,
}

impl Tables {
    /// Whether it is new, and no copy of an earlier file.
    pub fn add(&mut self, file: Arc<TableFile>) -> bool {
        let Entry::Vacant(place) = self.files.entry(file.version.clone()) else { return false };
        place.insert(file);
        self.tables.take();
        true
    }

    /// By version.
    pub fn all(&self) -> &[Table] {
        self.tables.get_or_init(|| {
            let mut personal = BTreeMap::<_, Vec<_>>::new();
            let mut tables = Vec::new();
            for file in self.files.values() {
                match file.participants() {
                    1 => personal.entry(&file.columns).or_default().push(file.clone()),
                    _ => tables.push(Table::alone(file)),
                }
            }
            for files in personal.into_values() {
                // Files that are over a limit together stay apart, and pooling them says why.
                match Table::of(&files) {
                    Ok(table) => tables.push(table),
                    Err(_) => tables.extend(files.iter().map(Table::alone)),
                }
            }
            tables.sort_by(|a, b| a.version.cmp(&b.version));
            tables
        })
    }

    pub fn get(&self, version: &str) -> Option<&Table> {
        let all = self.all();
        all.binary_search_by(|table| table.version.as_str().cmp(version)).ok().map(|index| &all[index])
    }

    /// The tables of these cohorts as one.
    pub fn pooled(&self, cohorts: &[Cohort]) -> Result<Table, Fault> {
        let tables: Vec<&Table> = cohorts.iter().filter_map(|cohort| self.get(&cohort.version)).collect();
        match tables[..] {
            [table] => Ok(table.clone()),
            _ => Table::of(&tables.iter().flat_map(|table| table.files.clone()).collect::<Vec<_>>()),
        }
    }
}

impl Table {
    fn alone(file: &Arc<TableFile>) -> Self {
        Self { version: file.version.clone(), files: vec![file.clone()], joined: file.alone.clone() }
    }

    fn of(files: &[Arc<TableFile>]) -> Result<Self, Fault> {
        if let [file] = files {
            return Ok(Self::alone(file));
        }
        let mut files = files.to_vec();
        files.sort_by(|a, b| a.ratings.file.cmp(&b.ratings.file));
        let name = counted(files.len(), "file");
        let mut joined = join(&name, &files.iter().map(|file| &file.ratings).collect::<Vec<_>>())?;
        joined.assumptions.push(Assumption::note(&name, "they were read as one table".into()));
        // It stays the same as more such files arrive.
        let version = sha256_hex(format!("{:?}", files[0].columns).as_bytes())[..12].into();
        Ok(Self { version, files, joined: joined.into() })
    }

    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn is_guessed(&self) -> bool {
        self.files.iter().any(|file| file.is_guessed)
    }

    pub fn has_columns_of(&self, other: &Self) -> bool {
        self.files[0].columns == other.files[0].columns
    }

    pub fn assumptions(&self) -> impl Iterator<Item = &Assumption> {
        self.joined.assumptions.iter().chain(self.files.iter().flat_map(|file| &file.ratings.assumptions))
    }
}

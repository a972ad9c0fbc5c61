//! Watching the studies, closing their recruitment, and noting each look at their results.

use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::SystemTime;

use affectarium_analysis::watch::{Fieldwork, Glance, Look, Recruitment, Stage, Update};

use super::board::Board;
use super::folder::Folder;
use super::seconds;
use crate::locked;

fn now() -> u64 {
    seconds(SystemTime::now())
}

/// What a collector's folder says of its fieldwork at this moment.
pub fn read_fieldwork(path: &Path) -> io::Result<Fieldwork> {
    let folder = Folder::at(path);
    let mut fieldwork = folder.fieldwork()?;
    for id in folder.logs()? {
        // No slot lasts longer than a day, so older logs need not be read.
        let heard = folder.log_stamp(&id).map_or(0, |(at, _)| seconds(at));
        let log = if heard + 24 * 3600 > now() { folder.log(&id)? } else { None };
        if log
            .and_then(|log| Glance::read(&log, heard))
            .is_some_and(|(run, _)| run.stage(now()) == Stage::Active)
        {
            fieldwork.under_way.insert(id.to_string());
        }
    }
    Ok(fieldwork)
}

pub struct Office {
    folder: Folder,
    board: Mutex<Board>,
    /// As the folder has it.
    fieldwork: Mutex<Fieldwork>,
}

impl Office {
    pub fn open(folder: Folder) -> io::Result<Self> {
        Ok(Self { fieldwork: folder.fieldwork()?.into(), board: Board::new().into(), folder })
    }

    fn board(&self) -> io::Result<MutexGuard<'_, Board>> {
        let mut board = locked(&self.board);
        board.catch_up(&self.folder).map(|()| board)
    }

    /// Reads the logs now, so that the first to ask need not wait.
    pub fn prepare(&self) {
        drop(self.board());
    }

    /// Changes what is kept, on the disk first.
    fn change(&self, edit: impl FnOnce(&mut Fieldwork)) -> io::Result<Fieldwork> {
        let mut kept = locked(&self.fieldwork);
        let mut changed = kept.clone();
        edit(&mut changed);
        if changed != *kept {
            self.folder.write_fieldwork(&changed)?;
            kept.clone_from(&changed);
        }
        Ok(changed)
    }

    fn recruitment(&self, study: &str) -> Recruitment {
        locked(&self.fieldwork).recruitment.get(study).copied().unwrap_or_default()
    }

    pub fn is_open(&self, study: &str) -> io::Result<bool> {
        let recruitment = self.recruitment(study);
        let needs_count = !recruitment.closed && recruitment.close_at.is_some();
        let finished = if needs_count { self.board()?.finishers().get(study).copied() } else { None };
        Ok(recruitment.is_open(finished.unwrap_or(0)))
    }

    pub fn recruit(&self, study: String, recruitment: Recruitment) -> io::Result<()> {
        self.change(|fieldwork| _ = fieldwork.recruitment.insert(study, recruitment)).map(drop)
    }

    pub fn update(&self, cursor: &str) -> io::Result<Update> {
        let board = self.board()?;
        let since = board.place_of(cursor);
        let study =
            |(id, outline): (&String, &_)| (id.clone(), (Clone::clone(outline), self.recruitment(id)));
        Ok(Update {
            cursor: board.cursor(),
            is_whole: since.is_none(),
            now: now(),
            runs: board
                .changed_since(since.unwrap_or(0))
                .map(|(id, run)| (id.to_string(), run.cloned()))
                .collect(),
            studies: board.outlines().into_iter().map(study).collect(),
        })
    }

    /// Notes that the results are being looked at, and tells of the earlier looks and of who is under way.
    pub fn look(&self) -> io::Result<Fieldwork> {
        let board = self.board()?;
        let mut fieldwork = self.change(|fieldwork| {
            for (study, finished) in board.finishers() {
                let was_open = fieldwork.recruitment.get(study).is_none_or(|it| it.is_open(finished));
                let looks = fieldwork.looks.entry(study.into()).or_default();
                if looks.last().is_none_or(|last| last.finished != finished) {
                    looks.push(Look { at: now(), finished, was_open });
                }
            }
        })?;
        let active = board.runs().filter(|(_, run)| run.stage(now()) == Stage::Active);
        fieldwork.under_way.extend(active.map(|(id, _)| id.to_string()));
        Ok(fieldwork)
    }
}

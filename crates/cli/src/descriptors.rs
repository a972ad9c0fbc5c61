//! File descriptors, which connections and open files share.

use std::io;

/// What a client is told when there are none left.
pub const EXHAUSTED: &str = "the server has too many files and connections open";
/// What the experimenter can do about that.
pub const ADVICE: &str = "Raise the limit on open files (`ulimit -n`).";

/// For the process's own, and for the threads that store logs and look up pages.
const RESERVED: u64 = 40;
const WANTED: u64 = 16_384;
/// Each holds a compressor and a buffer, whatever the file's size.
const MAX_DOWNLOADS: u64 = 1000;

/// How many of each may be open at once, so that a log that has arrived can always be written.
#[derive(Clone, Copy)]
pub struct Budget {
    pub connections: usize,
    /// Of large files. Each takes a connection, and a descriptor for its file.
    pub downloads: usize,
}

impl Budget {
    /// Raises this process's limit as far as is allowed and useful, and shares it out.
    pub fn claim() -> Self {
        let limit = rlimit::increase_nofile_limit(WANTED).unwrap_or(WANTED).min(WANTED);
        let spare = limit.saturating_sub(RESERVED).max(4);
        let downloads = (spare / 4).min(MAX_DOWNLOADS);
        Self { connections: (spare - downloads) as usize, downloads: downloads as usize }
    }
}

/// Whether this process, or the whole system, had none left. That passes, and is no fault of a file or a disk.
pub fn ran_out(error: &io::Error) -> bool {
    cfg!(unix) && matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE))
}

//! The cap on the size of all logs together.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant, SystemTime};

/// A count is trusted no longer than this, since some file systems keep a folder's time only roughly.
const TRUSTED_FOR: Duration = Duration::from_secs(60);

pub struct Allowance {
    cap: u64,
    used: AtomicU64,
    last_count: Mutex<Option<Count>>,
}

struct Count {
    folder_changed_at: SystemTime,
    made_at: Instant,
}

impl Allowance {
    pub fn new(cap: u64, used: u64) -> Self {
        Self { cap, used: used.into(), last_count: Mutex::new(None) }
    }

    /// Takes `bytes` more, if there is room.
    pub fn take(&self, bytes: u64) -> bool {
        let grown = |used: u64| Some(used + bytes).filter(|total| *total <= self.cap);
        bytes == 0 || self.used.fetch_update(SeqCst, SeqCst, grown).is_ok()
    }

    pub fn give_back(&self, bytes: u64) {
        let _ = self.used.fetch_update(SeqCst, SeqCst, |used| Some(used.saturating_sub(bytes)));
    }

    /// Finds the room left by logs that were moved away. An unchanged folder is not counted again, and
    /// nobody waits for someone else's count.
    pub fn recount(
        &self,
        folder_changed_at: SystemTime,
        count: impl FnOnce() -> io::Result<u64>,
    ) -> io::Result<()> {
        let Ok(mut last) = self.last_count.try_lock() else { return Ok(()) };
        let current = |last: &Count| {
            last.folder_changed_at == folder_changed_at && last.made_at.elapsed() < TRUSTED_FOR
        };
        if !last.as_ref().is_some_and(current) {
            self.used.store(count()?, SeqCst);
            *last = Some(Count { folder_changed_at, made_at: Instant::now() });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_changed_folder_is_counted_again_and_a_count_holds_nobody_up() {
        let allowance = Allowance::new(100, 95);
        let earlier = SystemTime::UNIX_EPOCH;
        let later = earlier + Duration::from_secs(1);
        allowance.recount(earlier, || Ok(95)).unwrap();
        allowance.recount(earlier, || panic!("nothing has changed")).unwrap();
        assert!(!allowance.take(10));
        let slow_count = || {
            allowance.recount(later, || panic!("a count is under way"))?;
            assert!(allowance.take(5));
            Ok(50)
        };
        allowance.recount(later, slow_count).unwrap();
        assert!(allowance.take(50) && !allowance.take(1));
    }
}

//! The collector: takes logs over HTTP, keeps one file a participant, and gives out balanced orders.

mod allowance;
mod api;
mod board;
mod body;
mod fieldwork;
mod folder;
mod head;
mod refusal;
mod store;
mod tally;

pub use api::routes;
pub use body::{STALL, WHOLE};
pub use fieldwork::read_fieldwork;
pub use folder::{Folder, RunId, erased, is_data_folder};
pub use store::{Caps, Store};

/// Unpredictable bytes from the operating system.
pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    bytes
}

fn seconds(time: std::time::SystemTime) -> u64 {
    time.duration_since(std::time::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

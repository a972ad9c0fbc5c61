//! The runs that the page has read, each with the way to have its log again.

use std::io::Cursor;

use affectarium_analysis::unpack;
use affectarium_lab_model::holdings::Collection;
use affectarium_study::log::Log;

use crate::origin::Origin;

pub type Data = Collection<Origin>;

/// The log of the run `id`, which was read from the piece `source`.
pub async fn log(data: &Data, source: &str, id: &str) -> Result<Log, String> {
    let mut latest = None::<Log>;
    let mut cause = "its file no longer holds it".to_owned();
    for origin in data.origins(source, id) {
        let Ok(bytes) = origin.read().await.map_err(|error| cause = error) else { continue };
        let pieces = unpack(origin.file_name().unwrap_or(source), Cursor::new(bytes)).named(source);
        let logs = pieces.filter_map(|piece| Log::parse(&piece.content.ok()?).ok());
        latest = logs.filter(|log| log.id == id).chain(latest).max_by_key(|log| log.revision);
    }
    latest.ok_or(cause)
}

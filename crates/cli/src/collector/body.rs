//! Taking in a request's body, within limits of size, time, depth and memory.

use std::io::Read;
use std::time::Duration;

use affectarium_study::log::MAX_BYTES;
use axum::body::{Body, HttpBody};
use axum::http::{HeaderMap, header};
use http_body_util::BodyExt;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout_at};

use super::refusal::Refused;

/// The longest silence in a request.
pub const STALL: Duration = Duration::from_secs(10);
/// The longest that a whole body may take, so that a trickle can't hold a connection.
pub const WHOLE: Duration = Duration::from_secs(120);
/// A log nests about ten deep.
const MAX_DEPTH: usize = 64;
/// The bytes of all bodies in memory at once.
static MEMORY: Semaphore = Semaphore::const_new(256_000_000);

/// A body as it was sent.
pub struct Received {
    bytes: Vec<u8>,
    gzip: bool,
    _room: SemaphorePermit<'static>,
}

pub async fn receive(headers: &HeaderMap, mut body: Body) -> Result<Received, Refused> {
    let gzip =
        match headers.get(header::CONTENT_ENCODING).map(|it| it.as_bytes().to_ascii_lowercase()).as_deref() {
            None | Some(b"identity") => false,
            Some(b"gzip") => true,
            Some(_) => return Err(Refused::Malformed("the only compression understood is gzip".into())),
        };
    if body.size_hint().lower() > MAX_BYTES as u64 {
        return Err(Refused::TooLarge);
    }
    let reserve = |bytes: usize| MEMORY.try_acquire_many(bytes as u32).map_err(|_| Refused::Busy);
    let (mut bytes, mut room, end) = (Vec::new(), reserve(0)?, Instant::now() + WHOLE);
    while let Some(frame) =
        timeout_at(end.min(Instant::now() + STALL), body.frame()).await.map_err(|_| Refused::Stalled)?
    {
        let Ok(data) = frame.map_err(|_| Refused::Stalled)?.into_data() else { continue };
        if bytes.len() + data.len() > MAX_BYTES {
            return Err(Refused::TooLarge);
        }
        room.merge(reserve(data.len())?);
        bytes.extend_from_slice(&data);
    }
    Ok(Received { bytes, gzip, _room: room })
}

impl Received {
    /// Decompressed, and known to be text that isn't nested too deeply.
    pub fn unpack(self) -> Result<String, Refused> {
        let mut bytes = self.bytes;
        if self.gzip {
            let mut plain = Vec::new();
            let read = flate2::read::GzDecoder::new(bytes.as_slice())
                .take(MAX_BYTES as u64 + 1)
                .read_to_end(&mut plain);
            read.map_err(|_| Refused::Malformed("the body is not valid gzip".into()))?;
            bytes = plain;
        }
        if bytes.len() > MAX_BYTES {
            return Err(Refused::TooLarge);
        } else if nests_too_deeply(&bytes) {
            return Err(Refused::Malformed(format!("the body nests deeper than {MAX_DEPTH} levels")));
        }
        String::from_utf8(bytes).map_err(|_| Refused::Malformed("the body is not UTF-8".into()))
    }
}

/// serde_json has a limit of its own, but not for the values that it skips.
fn nests_too_deeply(json: &[u8]) -> bool {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    json.iter().any(|&byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_DEPTH
    })
}

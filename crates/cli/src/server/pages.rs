//! Serving a site's files.

use std::collections::BTreeSet;
use std::io::{self, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use affectarium_pack::{COLLECTOR_TAG, FirstScreens, with_head};
use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use http_body_util::BodyExt;
use http_range::{HttpRange, HttpRangeParseError};
use tokio::io::AsyncReadExt;
use tokio::sync::Semaphore;
use tokio_util::io::ReaderStream;

use crate::descriptors;
use crate::site::{Content, Site};

/// A file up to this size is read whole, and fits in a connection's buffers. A larger one is sent in such parts.
const PART_BYTES: u64 = 64 * 1024;
/// A larger HTML file is none of our pages, and is sent as it is.
const MAX_PAGE_BYTES: u64 = 1_000_000;

/// How many requests look for their file at once.
static LOOKUPS: Semaphore = Semaphore::const_new(4);

struct Pages {
    sites: Vec<Site>,
    /// As of the start. A study that is edited later gets the loading screen.
    first_screens: FirstScreens,
    downloads: Arc<Semaphore>,
}

/// Serves each file from the first of `sites` that has it, and at most `downloads` large ones at once.
pub fn routes(sites: Vec<Site>, downloads: usize) -> Router {
    let studies: BTreeSet<String> = sites.iter().flat_map(Site::studies).collect();
    let mut read = |path: &str| {
        let content = find(&sites, path).ok().flatten();
        content.and_then(|content| content.for_check(path).ok()).ok_or_else(String::new)
    };
    let first_screens = FirstScreens::new(studies.iter().map(String::as_str), &mut read);
    let pages = Pages { sites, first_screens, downloads: Arc::new(Semaphore::new(downloads)) };
    Router::new().fallback(get(file)).with_state(Arc::new(pages))
}

fn find(sites: &[Site], path: &str) -> io::Result<Option<Content>> {
    sites.iter().find_map(|site| site.content(path).transpose()).transpose()
}

async fn file(State(pages): State<Arc<Pages>>, uri: Uri, asked: HeaderMap) -> Result<Response, Unserved> {
    let decoded =
        percent_encoding::percent_decode_str(uri.path().trim_start_matches('/')).decode_utf8_lossy();
    let path = if decoded.is_empty() { "index.html" } else { &decoded };
    let _lookup = LOOKUPS.acquire().await;
    let body = tokio::task::block_in_place(|| pages.body(path, &asked))?;
    let cache = if path.starts_with("assets/") { "public, max-age=31536000, immutable" } else { "no-cache" };
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let headers = [
        (header::CONTENT_TYPE, kind.as_ref()),
        (header::CACHE_CONTROL, cache),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((headers, body).into_response())
}

impl Pages {
    fn body(&self, path: &str, asked: &HeaderMap) -> Result<Response, Unserved> {
        let content = find(&self.sites, path)?.ok_or(Unserved::Missing)?;
        let size = content.size();
        if path.ends_with(".html") && size <= MAX_PAGE_BYTES {
            let page = with_head(&content.read()?, COLLECTOR_TAG);
            return Ok(
                if path == "index.html" { self.first_screens.insert(&page) } else { page }.into_response()
            );
        }
        let Some(range) = range(asked, size)? else {
            return Ok(([(header::ACCEPT_RANGES, "bytes")], self.part(content, 0..size)?).into_response());
        };
        let which = [(header::CONTENT_RANGE, format!("bytes {}-{}/{size}", range.start, range.end - 1))];
        Ok((StatusCode::PARTIAL_CONTENT, which, self.part(content, range)?).into_response())
    }

    fn part(&self, content: Content, Range { start, end }: Range<u64>) -> Result<Response, Unserved> {
        if content.size() <= PART_BYTES {
            let bytes = content.read()?.into_iter().take(end as usize).skip(start as usize);
            return Ok(Vec::from_iter(bytes).into_response());
        }
        let place = self.downloads.clone().try_acquire_owned().map_err(|_| Unserved::Crowded)?;
        let length = [(header::CONTENT_LENGTH, end - start)];
        let body = match content {
            Content::BuiltIn(bytes) => parts(&bytes[start as usize..end as usize]),
            Content::OnDisk { mut file, .. } => {
                file.seek(SeekFrom::Start(start))?;
                parts(tokio::fs::File::from_std(file).take(end - start))
            }
        };
        // The place is given up with the body, once that is sent or its connection closes.
        let holding = body.map_frame(move |part| {
            let _held = &place;
            part
        });
        Ok((length, Body::new(holding)).into_response())
    }
}

/// The one part of a file that is asked for. Any other request gets all of it, as does one that depends on a version,
/// since files are given none.
fn range(asked: &HeaderMap, size: u64) -> Result<Option<Range<u64>>, Unserved> {
    let range = asked.get(header::RANGE).filter(|_| !asked.contains_key(header::IF_RANGE));
    match range.map(|range| HttpRange::parse_bytes(range.as_bytes(), size)) {
        Some(Ok(ranges)) if ranges.len() == 1 && ranges[0].length > 0 => {
            Ok(Some(ranges[0].start..ranges[0].start + ranges[0].length))
        }
        Some(Err(HttpRangeParseError::NoOverlap)) => Err(Unserved::Beyond(size)),
        _ => Ok(None),
    }
}

fn parts(reader: impl tokio::io::AsyncRead + Send + 'static) -> Body {
    Body::from_stream(ReaderStream::with_capacity(reader, PART_BYTES as usize))
}

enum Unserved {
    /// Also a file that is withheld, so that the answer says nothing about it.
    Missing,
    Crowded,
    /// The part asked for is past the end of a file of this size.
    Beyond(u64),
    Failed(io::Error),
}

impl From<io::Error> for Unserved {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

impl IntoResponse for Unserved {
    fn into_response(self) -> Response {
        let busy = |cause: &str| {
            let headers = [(header::RETRY_AFTER, "5"), (header::CONNECTION, "close")];
            let message = format!("Please try again in a moment: {cause}.");
            (StatusCode::SERVICE_UNAVAILABLE, headers, message).into_response()
        };
        match self {
            Self::Missing => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
            Self::Beyond(size) => {
                let whole = [(header::CONTENT_RANGE, format!("bytes */{size}"))];
                (StatusCode::RANGE_NOT_SATISFIABLE, whole).into_response()
            }
            Self::Crowded => busy("too many downloads are in progress"),
            Self::Failed(error) if descriptors::ran_out(&error) => {
                let cause = descriptors::EXHAUSTED;
                crate::warn(format_args!("A page was refused: {cause}. {}", descriptors::ADVICE));
                busy(cause)
            }
            Self::Failed(error) => {
                let message = format!("The server can't read this file ({}).", error.kind());
                (StatusCode::INTERNAL_SERVER_ERROR, message).into_response()
            }
        }
    }
}

//! HTTP, with a limit on time.

use std::collections::BTreeMap;
use std::io::Write;

use affectarium_study::check::{Checked, check, json::MAX_BYTES};
use affectarium_study::delivery::{Failure, Reply, Request};
use flate2::{Compression, write::GzEncoder};
use futures::future::join_all;
use gloo::net::http::{Method, RequestBuilder};
use js_sys::Uint8Array;
use web_sys::{AbortController, RequestCache};

use super::within;

const FILE_TIMEOUT_MS: u32 = 120_000;
const UNREACHABLE: &str = "the server can't be reached";

/// A file of this site, by its path from the site's root. A cache must ask the host whether it is current.
pub async fn site_file(path: &str) -> Result<Vec<u8>, String> {
    let url: Vec<String> = path.split('/').map(|part| js_sys::encode_uri_component(part).into()).collect();
    let fetch = async {
        let request = RequestBuilder::new(&url.join("/")).cache(RequestCache::NoCache);
        let response = request.send().await.map_err(|_| UNREACHABLE)?;
        let length = response.headers().get("Content-Length").and_then(|length| length.parse::<usize>().ok());
        match response.status() {
            200 if length.is_some_and(|length| length > MAX_BYTES) => {
                Err("it is larger than the limit of 5 MB".into())
            }
            200 => response.binary().await.map_err(|_| "the connection was cut".into()),
            404 => Err("there is no such file".into()),
            status => Err(format!("the server answered HTTP {status}")),
        }
    };
    within(FILE_TIMEOUT_MS, fetch).await.unwrap_or_else(|| Err("the server is not answering".into()))
}

/// Makes a request, giving up after `timeout_ms`. With `gzip` its body is compressed.
pub async fn call(request: &Request, gzip: bool, timeout_ms: u32) -> Result<Reply, Failure> {
    let abort = AbortController::new().ok();
    let exchange = async {
        let mut builder = RequestBuilder::new(&request.url)
            .method(Method::from_bytes(request.method.as_bytes()).ok()?)
            .cache(RequestCache::NoStore)
            .abort_signal(abort.as_ref().map(AbortController::signal).as_ref());
        if let Some(token) = &request.bearer {
            builder = builder.header("Authorization", &format!("Bearer {token}"));
        }
        let ready = match request.body.as_str() {
            "" => builder.build(),
            body if gzip => {
                (builder.header("Content-Type", "application/json").header("Content-Encoding", "gzip"))
                    .body(Uint8Array::from(compress(body)?.as_slice()))
            }
            body => builder.header("Content-Type", "application/json").body(body),
        };
        let response = ready.ok()?.send().await.ok()?;
        Some(Reply { status: response.status(), body: response.text().await.ok()? })
    };
    let outcome = within(timeout_ms, exchange).await;
    abort.iter().for_each(AbortController::abort);
    match outcome {
        Some(reply) => reply.ok_or_else(|| Failure::Passing(UNREACHABLE.into())),
        None => Err(Failure::Passing("the server is not answering".into())),
    }
}

fn compress(body: &str) -> Option<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(body.as_bytes()).ok()?;
    encoder.finish().ok()
}

/// Checks a study, fetching from this site each file that it names and `given` lacks. Returns what was fetched too.
pub async fn check_study(
    study: &[u8],
    given: impl Fn(&str) -> Option<Vec<u8>>,
) -> (Checked, BTreeMap<String, Result<Vec<u8>, String>>) {
    let mut fetched = BTreeMap::new();
    // A file can name further files, so check again until nothing new is asked for.
    loop {
        let mut wanted = Vec::new();
        let checked = check(study, &mut |path| {
            given(path).map(Ok).or_else(|| fetched.get(path).cloned()).unwrap_or_else(|| {
                wanted.push(path.to_owned());
                Err("not fetched yet".into())
            })
        });
        if wanted.is_empty() {
            return (checked, fetched);
        }
        let files = join_all(wanted.iter().map(|path| site_file(path))).await;
        fetched.extend(wanted.into_iter().zip(files));
    }
}

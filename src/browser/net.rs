//! HTTP, with a limit on time.

use affectarium_study::check::{Checked, check, json::MAX_BYTES};
use affectarium_study::clips::{MAX_CLIP_BYTES, Medium, TOO_LARGE};
use affectarium_study::delivery::{Failure, Reply, Request};
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::{Array, Promise, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, AbortSignal, Headers, RequestCache, RequestInit, Response};

use super::page::{ask_loader, deadline, invoke, property};

const FILE_TIMEOUT_MS: u32 = 120_000;

/// A request on its way. Dropping it gives up.
struct Exchange {
    response: Promise,
    abort: AbortController,
    _deadline: Timeout,
}

impl Exchange {
    fn begin(url: &str, init: &RequestInit, timeout_ms: u32) -> Self {
        Self::of(
            |signal| {
                init.set_signal(Some(signal));
                window().fetch_with_str_and_init(url, init)
            },
            timeout_ms,
        )
    }

    fn of(fetch: impl FnOnce(&AbortSignal) -> Promise, timeout_ms: u32) -> Self {
        let abort = AbortController::new().expect("every browser with WebAssembly can abort a request");
        let late = abort.clone();
        let response = fetch(&abort.signal());
        Self { response, abort, _deadline: Timeout::new(timeout_ms, move || late.abort()) }
    }

    /// The status and the body. A body that is said to be above `limit` is not read.
    async fn finish(self, limit: usize) -> Result<(u16, Vec<u8>), &'static str> {
        let failed =
            |cause| if self.abort.signal().aborted() { "the server is not answering" } else { cause };
        let response = JsFuture::from(self.response.clone()).await;
        let response: Response =
            response.map_err(|_| failed("the server can't be reached"))?.unchecked_into();
        let length =
            response.headers().get("Content-Length").ok().flatten().and_then(|it| it.parse::<u64>().ok());
        if length.is_some_and(|length| length > limit as u64) {
            return Err(if limit == MAX_BYTES { "it is larger than the limit of 5 MB" } else { TOO_LARGE });
        }
        let body = read(&response).await.map_err(|_| failed("the connection was cut"))?;
        Ok((response.status(), Uint8Array::new(&body).to_vec()))
    }

    async fn file(self, limit: usize) -> Result<Vec<u8>, String> {
        match self.finish(limit).await? {
            (200, body) => Ok(body),
            (404, _) => Err("there is no such file".into()),
            (status, _) => Err(format!("the server answered HTTP {status}")),
        }
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        self.abort.abort();
    }
}

fn read(response: &Response) -> JsFuture {
    response.array_buffer().unwrap_or_else(|error| Promise::reject(&error)).into()
}

/// A host judges a cached copy by its date, which an upload may leave as it was or set back. So the files that say
/// what a study is are fetched whole. Of a clip, it is only asked whether it is there.
fn ask_for(path: &str) -> Exchange {
    if let Ok(fetched) = ask_loader("affectariumFile", &path.into()).dyn_into::<Promise>() {
        return Exchange::of(
            |_| Promise::race(&Array::of2(&fetched, &deadline(FILE_TIMEOUT_MS, "it is late"))),
            FILE_TIMEOUT_MS,
        );
    }
    let init = RequestInit::new();
    let is_text = path.ends_with(".json") || path.ends_with(".txt");
    init.set_cache(if is_text { RequestCache::Reload } else { RequestCache::NoCache });
    init.set_method(if Medium::of(path).is_some() { "HEAD" } else { "GET" });
    Exchange::begin(&address(path), &init, FILE_TIMEOUT_MS)
}

/// The relative address of one of this site's files.
pub fn address(path: &str) -> String {
    path.split('/').map(|part| js_sys::encode_uri_component(part).into()).collect::<Vec<String>>().join("/")
}

/// A file of this site, by its path from the site's root.
pub async fn site_file(path: &str) -> Result<Vec<u8>, String> {
    ask_for(path).file(MAX_BYTES).await
}

/// Makes a request, giving up after `timeout_ms`. With `gzip` its body is compressed, if the browser can.
pub async fn call(request: &Request, gzip: bool, timeout_ms: u32) -> Result<Reply, Failure> {
    let (init, headers) = (RequestInit::new(), Headers::new().expect("every browser with fetch has headers"));
    let header = |name: &str, value: &str| headers.set(name, value).is_ok();
    if request.bearer.as_ref().is_some_and(|token| !header("Authorization", &["Bearer ", token].concat())) {
        return Err(Failure::Refused("the token has characters that no token has".into()));
    }
    if !request.body.is_empty() {
        header("Content-Type", "application/json");
        let mut body = JsValue::from(&request.body);
        if let Some(stream) = gzip.then(|| compressed(&request.body).ok()).flatten()
            && let Ok(smaller) = read(&stream).await
        {
            header("Content-Encoding", "gzip");
            body = smaller;
        }
        init.set_body(&body);
    }
    init.set_method(request.method);
    init.set_cache(RequestCache::NoStore);
    init.set_headers(&headers);
    let reply = Exchange::begin(&request.url, &init, timeout_ms).finish(usize::MAX).await;
    let (status, body) = reply.map_err(|cause| Failure::Passing(cause.into()))?;
    Ok(Reply { status, body: String::from_utf8(body).unwrap_or_default() })
}

fn compressed(body: &str) -> Result<Response, JsValue> {
    let gzip = Reflect::construct(
        property(&window(), "CompressionStream").unchecked_ref::<js_sys::Function>(),
        &Array::of1(&"gzip".into()),
    )?;
    let stream =
        invoke(&property(Response::new_with_opt_str(Some(body))?.as_ref(), "body"), "pipeThrough", &[gzip])?;
    Response::new_with_opt_readable_stream(Some(stream.unchecked_ref()))
}

/// Files by their paths, or why each could not be had.
pub type Fetched = Vec<(String, Result<Vec<u8>, String>)>;

/// Checks a study, fetching from this site each file that it names and `given` lacks. Returns what was fetched too.
pub async fn check_study(study: &[u8], given: impl Fn(&str) -> Option<Vec<u8>>) -> (Checked, Fetched) {
    let mut fetched = Fetched::new();
    // A file can name further files, so check again until nothing new is asked for.
    loop {
        let mut wanted = Vec::new();
        let checked = check(study, &mut |path| {
            let known = || fetched.iter().find(|file| file.0 == path).map(|file| file.1.clone());
            given(path).map(Ok).or_else(known).unwrap_or_else(|| {
                wanted.push((path.to_owned(), ask_for(path)));
                Err(String::new())
            })
        });
        if wanted.is_empty() {
            return (checked, fetched);
        }
        for (path, exchange) in wanted {
            let limit = if Medium::of(&path).is_some() { MAX_CLIP_BYTES as usize } else { MAX_BYTES };
            fetched.push((path, exchange.file(limit).await));
        }
    }
}

//! The collector's routes. `affectarium_study::delivery::collector` and `affectarium_analysis::watch` have their types.

use std::sync::Arc;
use std::time::Duration;

use affectarium_analysis::watch::{Recruitment, Update};
use affectarium_study::delivery::collector::{Admission, Erased, Listed, Order, Receipt};
use affectarium_study::format::is_id;
use axum::body::Body;
use axum::extract::{FromRequestParts, Path, RawQuery, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use tokio::sync::Semaphore;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::body::receive;
use super::folder::RunId;
use super::refusal::Refused;
use super::store::Store;

/// How many requests decompress, parse and write at once. Each may hold two logs of the largest size.
static WORKERS: Semaphore = Semaphore::const_new(16);

type Shared = State<Arc<Store>>;

/// Pages from `origins` may call it too.
pub fn routes(store: Store, origins: Vec<HeaderValue>) -> Router {
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::list(origins))
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::DELETE])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE, header::CONTENT_ENCODING])
        .allow_private_network(true)
        .max_age(Duration::from_secs(600));
    let store = Arc::new(store);
    let preparing = store.clone();
    std::thread::spawn(move || preparing.office.prepare());
    Router::new()
        .route("/api/watch", get(watch))
        .route("/api/looks", post(look))
        .route("/api/studies/{id}/open", get(admission))
        .route("/api/studies/{id}/recruitment", put(recruit))
        .route("/api/runs", get(list))
        .route("/api/runs/{id}", get(read).put(upload).delete(erase))
        .route("/api/runs/{id}/order", post(order))
        .layer(map_response(async |response: Response| ([(header::CACHE_CONTROL, "no-store")], response)))
        .layer(cors)
        .with_state(store)
}

/// The run's secret, or the experimenter's token.
struct Bearer(String);

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refused> {
        let given =
            parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let bearer = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        bearer.map(|(_, token)| Self(token.trim().into())).ok_or(Refused::NotAllowed)
    }
}

impl<S: Send + Sync> FromRequestParts<S> for RunId {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refused> {
        let text = Path::<String>::from_request_parts(parts, state).await.ok();
        text.and_then(|text| Self::read(&text))
            .ok_or_else(|| Refused::Malformed("that is not a run's id".into()))
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refused> + Send + 'static,
) -> Result<T, Refused> {
    let worker = WORKERS.acquire().await.map_err(|_| Refused::Busy)?;
    // The permit goes with the work, which carries on if the client hangs up.
    tokio::task::spawn_blocking(move || (work(), worker).0).await.map_err(|_| Refused::Busy)?
}

async fn order(
    State(store): Shared,
    id: RunId,
    bearer: Bearer,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Order>, Refused> {
    let body = receive(&headers, body).await?;
    blocking(move || {
        let wanted =
            serde_json::from_str(&body.unpack()?).map_err(|error| Refused::Malformed(error.to_string()))?;
        Ok(Json(Order { order: store.order(&id, &bearer.0, wanted)? }))
    })
    .await
}

async fn upload(
    State(store): Shared,
    id: RunId,
    bearer: Bearer,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Receipt>, Refused> {
    let body = receive(&headers, body).await?;
    blocking(move || store.put(&id, &bearer.0, &body.unpack()?).map(Json)).await
}

async fn erase(State(store): Shared, id: RunId, bearer: Bearer) -> Result<Json<Erased>, Refused> {
    blocking(move || store.erase(&id, &bearer.0).map(|()| Json(Erased { erased: id.to_string() }))).await
}

async fn read(State(store): Shared, id: RunId, bearer: Bearer) -> Result<impl IntoResponse, Refused> {
    Ok(([(header::CONTENT_TYPE, "application/json")], blocking(move || store.get(&id, &bearer.0)).await?))
}

async fn list(State(store): Shared, bearer: Bearer) -> Result<Json<Vec<Listed>>, Refused> {
    blocking(move || store.list(&bearer.0).map(Json)).await
}

async fn watch(
    State(store): Shared,
    RawQuery(query): RawQuery,
    bearer: Bearer,
) -> Result<Json<Update>, Refused> {
    store.experimenter(&bearer.0)?;
    let cursor = query.and_then(|query| Some(query.strip_prefix("since=")?.to_owned())).unwrap_or_default();
    blocking(move || Ok(Json(store.office.update(&cursor)?))).await
}

async fn look(State(store): Shared, bearer: Bearer) -> Result<impl IntoResponse, Refused> {
    store.experimenter(&bearer.0)?;
    let fieldwork = blocking(move || Ok(store.office.look()?)).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], fieldwork.to_json()))
}

async fn admission(State(store): Shared, Path(study): Path<String>) -> Result<Json<Admission>, Refused> {
    // Anyone can ask this, so those who do wait for each other, and leave the other workers to store logs.
    static ASKERS: Semaphore = Semaphore::const_new(1);
    let _turn = ASKERS.acquire().await.map_err(|_| Refused::Busy)?;
    blocking(move || Ok(Json(Admission { open: store.office.is_open(&study)? }))).await
}

async fn recruit(
    State(store): Shared,
    Path(study): Path<String>,
    bearer: Bearer,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Recruitment>, Refused> {
    store.experimenter(&bearer.0)?;
    if !is_id(&study) {
        return Err(Refused::Malformed("that is not a study's id".into()));
    }
    let body = receive(&headers, body).await?;
    blocking(move || {
        let wanted =
            serde_json::from_str(&body.unpack()?).map_err(|error| Refused::Malformed(error.to_string()))?;
        store.office.recruit(study, wanted)?;
        Ok(Json(wanted))
    })
    .await
}

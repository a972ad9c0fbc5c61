//! Every way in which the collector says no.

use affectarium_study::delivery::collector::Refusal;
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

#[derive(Debug)]
pub enum Refused {
    Malformed(String),
    NotAllowed,
    NotFound,
    Stalled,
    Erased,
    TooLarge,
    Busy,
    TooManyRuns,
    OverDiskCap,
    Disk(std::io::Error),
}

impl From<std::io::Error> for Refused {
    fn from(error: std::io::Error) -> Self {
        Self::Disk(error)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let (status, word, message): (_, _, String) = match &self {
            Self::Malformed(cause) => (StatusCode::BAD_REQUEST, "malformed", cause.clone()),
            Self::NotAllowed => {
                (StatusCode::UNAUTHORIZED, "not_allowed", "the token or the run's secret is wrong".into())
            }
            Self::NotFound => (StatusCode::NOT_FOUND, "not_found", "there is no such run".into()),
            Self::Stalled => (StatusCode::REQUEST_TIMEOUT, "stalled", "the upload stalled".into()),
            Self::Erased => (StatusCode::GONE, "erased", "this run has been erased".into()),
            Self::TooLarge => (
                StatusCode::PAYLOAD_TOO_LARGE,
                "too_large",
                "the data is larger than the limit of 20 MB".into(),
            ),
            Self::Busy => (StatusCode::SERVICE_UNAVAILABLE, "busy", "the server is busy".into()),
            Self::TooManyRuns => {
                (StatusCode::INSUFFICIENT_STORAGE, "max_runs", "the server takes no more runs".into())
            }
            Self::OverDiskCap => (
                StatusCode::INSUFFICIENT_STORAGE,
                "max_disk",
                "the server's allowance of disk is used up".into(),
            ),
            Self::Disk(error) => (
                StatusCode::INSUFFICIENT_STORAGE,
                "disk",
                format!("the server can't use its disk ({})", error.kind()),
            ),
        };
        // These lose participants until the experimenter acts.
        if status == StatusCode::INSUFFICIENT_STORAGE {
            use std::io::Write;
            let _ = writeln!(
                std::io::stderr(),
                "A participant was refused: {message}. See --max-runs, --max-disk-mb and free space."
            );
        }
        (status, Json(Refusal { refused: word.into(), message })).into_response()
    }
}

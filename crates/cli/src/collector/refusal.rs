//! Every way in which the collector says no.

use affectarium_study::delivery::collector::Refusal;
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::folder::RunId;
use crate::descriptors;

#[derive(Debug)]
pub enum Refused {
    Malformed(String),
    NotAllowed,
    /// The run's log is here without its entry, so nothing shows whose it is.
    Unowned(RunId),
    NotFound,
    Stalled,
    Erased,
    TooLarge,
    Busy,
    OutOfDescriptors,
    TooManyRuns,
    OverDiskCap,
    Disk(std::io::Error),
}

impl From<std::io::Error> for Refused {
    fn from(error: std::io::Error) -> Self {
        if descriptors::ran_out(&error) { Self::OutOfDescriptors } else { Self::Disk(error) }
    }
}

impl Refused {
    /// What to do about a refusal that loses participants until the experimenter acts.
    fn advice(&self) -> Option<String> {
        match self {
            Self::Unowned(id) => Some(format!(
                "Restore the folder's hidden files. If they ask to withdraw, run `affectarium erase {id}`."
            )),
            Self::OutOfDescriptors => Some(descriptors::ADVICE.into()),
            Self::TooManyRuns => Some("Raise --max-runs.".into()),
            Self::OverDiskCap => Some("Raise --max-disk-mb.".into()),
            Self::Disk(_) => Some("Check the folder's free space and permissions.".into()),
            Self::Malformed(_)
            | Self::NotAllowed
            | Self::NotFound
            | Self::Stalled
            | Self::Erased
            | Self::TooLarge
            | Self::Busy => None,
        }
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let (status, word, message): (_, _, String) = match &self {
            Self::Malformed(cause) => (StatusCode::BAD_REQUEST, "malformed", cause.clone()),
            Self::NotAllowed => {
                (StatusCode::UNAUTHORIZED, "not_allowed", "the token or the run's secret is wrong".into())
            }
            Self::Unowned(_) => (
                StatusCode::UNAUTHORIZED,
                "unowned",
                "the server has lost its record of whose run this is".into(),
            ),
            Self::NotFound => (StatusCode::NOT_FOUND, "not_found", "there is no such run".into()),
            Self::Stalled => (StatusCode::REQUEST_TIMEOUT, "stalled", "the upload stalled".into()),
            Self::Erased => (StatusCode::GONE, "erased", "this run has been erased".into()),
            Self::TooLarge => (
                StatusCode::PAYLOAD_TOO_LARGE,
                "too_large",
                "the data is larger than the limit of 20 MB".into(),
            ),
            Self::Busy => (StatusCode::SERVICE_UNAVAILABLE, "busy", "the server is busy".into()),
            Self::OutOfDescriptors => {
                (StatusCode::SERVICE_UNAVAILABLE, "busy", descriptors::EXHAUSTED.into())
            }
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
        if let Some(advice) = self.advice() {
            crate::warn(format_args!("A participant was refused: {message}. {advice}"));
        }
        (status, Json(Refusal { refused: word.into(), message })).into_response()
    }
}

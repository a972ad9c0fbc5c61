//! Reading what is left of a request that was answered early.
//!
//! Closing a connection with bytes unread resets it. The sender then sees a network error, which is worth another
//! try, and never the refusal that says why it isn't.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use http_body_util::BodyExt;
use hyper::body::{Frame, SizeHint};
use tokio::time::{Instant, timeout_at};

use crate::collector::{STALL, WHOLE};

/// Gives a request a body whose rest is thrown away as it arrives, once nothing else reads it.
pub async fn discard_unread(request: Request) -> Request {
    let now = Instant::now();
    request.map(|body| Body::new(Discarding { body, began: now, heard: now }))
}

struct Discarding {
    body: Body,
    began: Instant,
    heard: Instant,
}

impl HttpBody for Discarding {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        self.heard = Instant::now();
        Poll::Ready(frame)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for Discarding {
    /// A refused sender has the same time as any other, so a refusal never holds a connection for longer.
    fn drop(&mut self) {
        if self.body.is_end_stream() {
            return;
        }
        let (mut body, end, mut heard) = (std::mem::take(&mut self.body), self.began + WHOLE, self.heard);
        tokio::spawn(async move {
            while heard < end
                && let Ok(Some(Ok(_))) = timeout_at(end.min(heard + STALL), body.frame()).await
            {
                heard = Instant::now();
            }
        });
    }
}

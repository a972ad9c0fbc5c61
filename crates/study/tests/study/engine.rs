//! An engine that runs Rust in place of JavaScript.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use affectarium_scenes::plot::Moment;
use affectarium_study::model::{Engine, Reply, Request};
use serde_json::Value;

/// Stands in for a script, whose `feel` it is.
pub struct Feel<F>(pub F);

impl<F: FnMut(&Moment, &str) -> Value> Engine for Feel<F> {
    async fn call(&mut self, request: &Request) -> Reply {
        let felt =
            request.moments.iter().map(|moment| moment.ask.iter().map(|id| self.0(moment, id)).collect());
        Reply { felt: felt.collect(), fault: None }
    }
}

pub fn at_once<T>(future: impl Future<Output = T>) -> T {
    let Poll::Ready(done) = pin!(future).poll(&mut Context::from_waker(Waker::noop())) else {
        panic!("it waits")
    };
    done
}

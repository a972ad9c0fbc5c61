//! Where an experimenter's script runs: in a worker, so that it holds up no frame, inside a frame that has neither an
//! origin nor a network. `www/sandbox/` has what runs there.

use std::cell::RefCell;
use std::rc::Rc;

use affectarium_study::model::{Engine, Reply, Request, SECONDS_A_REQUEST};
use gloo::events::EventListener;
use gloo::utils::{body, document};
use js_sys::{Array, JsString, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, MessageChannel, MessagePort};

use super::page::{cause, invoke, property, within};

const FRAME: &str = include_str!("../../www/sandbox/frame.html");
const WORKER: &str = concat!(
    "'use strict';{",
    include_str!("../../www/sandbox/harness.js"),
    include_str!("../../www/sandbox/worker.js"),
    "}"
);

/// The browser may need a new process for the frame, which is not the script's time.
const SECONDS_TO_OPEN: u32 = 30;
const LOOKS_A_SECOND: u32 = 4;
const MAX_REPLY_LETTERS: u32 = 8_000_000;

/// Clones share one script, which ends with the last of them.
#[derive(Clone, Default)]
pub struct Sandbox(Rc<RefCell<Option<Rc<Frame>>>>);

/// One script's frame. Removing it ends its worker, even in an endless loop.
struct Frame {
    element: Element,
    port: MessagePort,
    _loading: EventListener,
}

impl Drop for Frame {
    fn drop(&mut self) {
        self.port.close();
        self.element.remove();
    }
}

impl Frame {
    fn open() -> Result<Self, JsValue> {
        let (element, channel) = (document().create_element("iframe")?, MessageChannel::new()?);
        for (name, value) in [("hidden", ""), ("sandbox", "allow-scripts"), ("srcdoc", FRAME)] {
            element.set_attribute(name, value)?;
        }
        let (frame, message) =
            (element.clone(), [WORKER.into(), "*".into(), Array::of1(&channel.port2()).into()]);
        let hand_over =
            move |_: &_| drop(invoke(&property(&frame, "contentWindow"), "postMessage", &message));
        let _loading = EventListener::new(&element, "load", hand_over);
        body().append_child(&element)?;
        Ok(Self { element, port: channel.port1(), _loading })
    }

    /// The worker's next message. The wait is counted in looks and not by a clock, so that time in which the whole
    /// page stood still, as on a sleeping laptop, is not held against the script.
    async fn hear(&self, seconds: u32) -> Option<JsValue> {
        let mut message = JsFuture::from(Promise::new(&mut |heard, _| self.port.set_onmessage(Some(&heard))));
        for _ in 0..seconds * LOOKS_A_SECOND {
            if let Some(event) = within(1000 / LOOKS_A_SECOND, &mut message).await {
                return Some(property(&event.ok()?, "data"));
            }
        }
        None
    }
}

impl Sandbox {
    async fn ask(&self, request: &Request) -> Result<Reply, JsValue> {
        if request.start.is_some() {
            let frame = Frame::open()?;
            frame.hear(SECONDS_TO_OPEN).await.ok_or("this browser did not start the script")?;
            self.0.replace(Some(Rc::new(frame)));
        }
        let frame = self.0.borrow().clone().ok_or("the script is not running")?;
        frame.port.post_message(&serde_json::to_string(request).unwrap_or_default().into())?;
        let Some(text) = frame.hear(SECONDS_A_REQUEST).await else { return Ok(Reply::hung(None)) };
        let text = text.dyn_ref::<JsString>().filter(|text| text.length() <= MAX_REPLY_LETTERS);
        Ok(Reply::read(&text.map(String::from).unwrap_or_default()))
    }
}

impl Engine for Sandbox {
    async fn call(&mut self, request: &Request) -> Reply {
        let reply = self.ask(request).await.unwrap_or_else(|error| Reply::failed(cause(&error), None));
        if reply.fault.is_some() {
            self.0.take();
        }
        reply
    }
}

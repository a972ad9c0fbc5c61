//! Calls that the browser repeats until their handle is dropped.

use std::cell::Cell;
use std::rc::{Rc, Weak};

use gloo::utils::window;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver, Window};

/// A call before each frame, with its time. One closure serves them all, which leaves no garbage.
pub struct EachFrame(Rc<Loop>);

struct Loop {
    window: Window,
    callback: Closure<dyn Fn(f64)>,
    pending: Cell<i32>,
}

impl Loop {
    fn request(&self) {
        self.pending
            .set(self.window.request_animation_frame(self.callback.as_ref().unchecked_ref()).unwrap_or(0));
    }
}

impl EachFrame {
    pub fn new(draw: Box<dyn Fn(f64)>) -> Self {
        let this = Rc::new_cyclic(|this: &Weak<Loop>| {
            let this = this.clone();
            let callback = Closure::new(move |now_ms| {
                draw(now_ms);
                this.upgrade().inspect(|this| this.request());
            });
            Loop { window: window(), callback, pending: Cell::new(0) }
        });
        this.request();
        Self(this)
    }
}

impl Drop for EachFrame {
    fn drop(&mut self) {
        let _ = self.0.window.cancel_animation_frame(self.0.pending.get());
    }
}

/// A call whenever one of some elements changes its size.
pub struct EachResize {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl EachResize {
    pub fn new(elements: &[&Element], changed: Box<dyn Fn()>) -> Option<Self> {
        let callback = Closure::wrap(changed);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        elements.iter().for_each(|element| observer.observe(element));
        Some(Self { observer, _callback: callback })
    }
}

impl Drop for EachResize {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

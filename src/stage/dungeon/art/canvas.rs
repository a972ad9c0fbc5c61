//! A canvas that is told only what has changed. Each call to the browser costs about as much as the shape it draws,
//! so the transform and the styles are kept here, and sent when something is drawn with them.

use std::cell::{Cell, Ref, RefCell};

use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

#[wasm_bindgen]
extern "C" {
    /// A canvas's context, which takes any value as a style.
    type Styled;
    #[wasm_bindgen(method, setter = fillStyle)]
    fn fill_with(this: &Styled, style: &JsValue);
    #[wasm_bindgen(method, setter = strokeStyle)]
    fn stroke_with(this: &Styled, style: &JsValue);
    #[wasm_bindgen(method, setter = lineJoin)]
    fn join_with(this: &Styled, style: &JsValue);
    #[wasm_bindgen(method, setter = lineCap)]
    fn cap_with(this: &Styled, style: &JsValue);
}

/// A fixed text by its address, which is far quicker to compare than its letters.
type Address = (usize, usize);

fn address(text: &'static str) -> Address {
    (text.as_ptr().addr(), text.len())
}

/// What has been made for the browser from each fixed text. Passing the text itself would decode it at each call.
#[derive(Default)]
pub struct Cache(RefCell<Vec<(Address, JsValue)>>);

impl Cache {
    pub fn get(&self, text: &'static str, make: &dyn Fn() -> JsValue) -> Ref<'_, JsValue> {
        let found = self.0.borrow().binary_search_by_key(&address(text), |entry| entry.0);
        let place = found.unwrap_or_else(|place| {
            self.0.borrow_mut().insert(place, (address(text), make()));
            place
        });
        Ref::map(self.0.borrow(), |entries| &entries[place].1)
    }
}

thread_local! {
    static STYLES: Cache = Cache::default();
}

/// Where, and how opaquely, things are drawn.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stance {
    pub matrix: [f64; 6],
    pub opacity: f64,
}

pub struct Canvas {
    pub element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    size: Cell<(u32, u32)>,
    pub stance: Cell<Stance>,
    sent: Cell<Stance>,
    fill: Cell<Address>,
    stroke: Cell<(Address, f64)>,
    /// How many shapes have been drawn, as a measure of work.
    pub shapes: Cell<u32>,
}

impl Canvas {
    pub fn new(element: HtmlCanvasElement) -> Option<Self> {
        let context = element.get_context("2d").ok()??.unchecked_into();
        let (size, stance, sent, fill, stroke, shapes) = Default::default();
        Some(Self { element, context, size, stance, sent, fill, stroke, shapes })
    }

    fn resize(&self, size: (u32, u32)) {
        if self.size.replace(size) != size {
            self.element.set_width(size.0);
            self.element.set_height(size.1);
        }
    }

    /// Becomes this image.
    pub fn put(&self, image: &ImageData) {
        self.resize((image.width(), image.height()));
        let _ = self.context.put_image_data(image, 0.0, 0.0);
    }

    /// Sets the size, and forgets what was sent: resizing resets a canvas, as does losing the graphics processor.
    pub fn begin(&self, size: (u32, u32)) {
        self.resize(size);
        self.sent.set(Stance { opacity: -1.0, ..Stance::default() });
        self.fill.take();
        self.stroke.take();
        STYLES.with(|all| {
            let (styled, round) =
                (self.context.unchecked_ref::<Styled>(), all.get("round", &|| "round".into()));
            styled.join_with(&round);
            styled.cap_with(&round);
        });
    }

    /// The context, in the present stance.
    pub fn ready(&self) -> &CanvasRenderingContext2d {
        let (now, sent) = (self.stance.get(), self.sent.replace(self.stance.get()));
        if now.matrix != sent.matrix {
            let [a, b, c, d, e, f] = now.matrix;
            let _ = self.context.set_transform(a, b, c, d, e, f);
        }
        if now.opacity != sent.opacity {
            self.context.set_global_alpha(now.opacity);
        }
        self.shapes.set(self.shapes.get().wrapping_add(1));
        &self.context
    }

    /// The context, ready to fill in a colour.
    pub fn filling(&self, colour: &'static str) -> &CanvasRenderingContext2d {
        if self.fill.replace(address(colour)) != address(colour) {
            STYLES.with(|all| {
                self.context.unchecked_ref::<Styled>().fill_with(&all.get(colour, &|| colour.into()))
            });
        }
        self.ready()
    }

    /// The same, with a gradient.
    pub fn shading(&self, gradient: &JsValue) -> &CanvasRenderingContext2d {
        self.fill.take();
        self.context.unchecked_ref::<Styled>().fill_with(gradient);
        self.ready()
    }

    /// The context, ready to draw a line.
    pub fn stroking(&self, colour: &'static str, width: f64) -> &CanvasRenderingContext2d {
        let before = self.stroke.replace((address(colour), width));
        if before.0 != address(colour) {
            STYLES.with(|all| {
                self.context.unchecked_ref::<Styled>().stroke_with(&all.get(colour, &|| colour.into()))
            });
        }
        if before.1 != width {
            self.context.set_line_width(width);
        }
        self.ready()
    }
}

//! Short words for drawing on a canvas. Shapes are SVG paths, at [`TILE`] units to the tile.

use std::cell::{Ref, RefCell};
use std::f64::consts::TAU;

use affectarium_scenes::dungeon::Point;
use wasm_bindgen::JsCast;
use web_sys::{CanvasGradient, CanvasRenderingContext2d, HtmlCanvasElement, Path2d};

pub const TILE: f64 = 40.0;
/// Every outline has this colour, which holds the style together.
pub const INK: &str = "#1c1622";

/// Canvas calls fail only for arguments such as a negative radius. A shape is then missing from one frame,
/// which is no reason to stop a participant's game, so their results are dropped here.
pub struct Pen {
    pub canvas: HtmlCanvasElement,
    pub context: CanvasRenderingContext2d,
    paths: Cache<Option<Path2d>>,
    glows: Cache<Option<CanvasGradient>>,
}

/// What has been made from each fixed text. It goes by the text's address, which is far quicker than hashing it.
#[derive(Default)]
struct Cache<T>(RefCell<Vec<((*const u8, usize), T)>>);

impl<T> Cache<T> {
    fn get(&self, text: &'static str, make: impl FnOnce() -> T) -> Ref<'_, T> {
        let key = (text.as_ptr(), text.len());
        let found = self.0.borrow().binary_search_by_key(&key, |entry| entry.0);
        let place = found.unwrap_or_else(|place| {
            self.0.borrow_mut().insert(place, (key, make()));
            place
        });
        Ref::map(self.0.borrow(), |entries| &entries[place].1)
    }
}

/// By the `libm` that the rules use, so that a page doesn't carry the standard library's copy too.
pub trait Waves {
    fn sine(self) -> f64;
    fn cosine(self) -> f64;
}

impl Waves for f64 {
    fn sine(self) -> f64 {
        libm::sincos(self).0
    }

    fn cosine(self) -> f64 {
        libm::sincos(self).1
    }
}

impl Pen {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.dyn_into().ok()?;
        Some(Self { canvas, context, paths: Cache::default(), glows: Cache::default() })
    }

    /// A pen on a canvas of its own, outside the page.
    pub fn offscreen() -> Option<Self> {
        Self::new(gloo::utils::document().create_element("canvas").ok()?.dyn_into().ok()?)
    }

    /// Sets the canvas's size, and makes `scale` pixels a unit with `origin`, in pixels, at the top left.
    pub fn frame(&self, (width, height): (u32, u32), scale: f64, origin: Point) {
        if (self.canvas.width(), self.canvas.height()) != (width, height) {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
        let _ = self.context.set_transform(scale, 0.0, 0.0, scale, -origin.x, -origin.y);
        self.context.set_line_join("round");
        self.context.set_line_cap("round");
    }

    /// Draws with the origin moved. Whatever `draw` turns, scales or fades is undone afterwards.
    pub fn at(&self, x: f64, y: f64, draw: impl FnOnce()) {
        self.context.save();
        self.shift(x, y);
        draw();
        self.context.restore();
    }

    /// As [`Pen::at`], for a place on the map.
    pub fn on(&self, place: Point, draw: impl FnOnce()) {
        self.at(place.x * TILE, place.y * TILE, draw);
    }

    pub fn shift(&self, x: f64, y: f64) {
        let _ = self.context.translate(x, y);
    }

    pub fn turn(&self, radians: f64) {
        let _ = self.context.rotate(radians);
    }

    pub fn scale(&self, x: f64, y: f64) {
        let _ = self.context.scale(x, y);
    }

    pub fn fade(&self, opacity: f64) {
        self.context.set_global_alpha(self.context.global_alpha() * opacity.clamp(0.0, 1.0));
    }

    pub fn blend(&self, mode: &str) {
        let _ = self.context.set_global_composite_operation(mode);
    }

    fn paint(&self, colour: &str) {
        self.context.set_fill_style_str(colour);
    }

    fn ink(&self, colour: &str, width: f64) {
        self.context.set_stroke_style_str(colour);
        self.context.set_line_width(width);
    }

    fn with_path(&self, path: &'static str, draw: impl FnOnce(&Path2d)) {
        if let Some(path) = &*self.paths.get(path, || Path2d::new_with_path_string(path).ok()) {
            draw(path);
        }
    }

    pub fn fill(&self, path: &'static str, colour: &str) {
        self.paint(colour);
        self.with_path(path, |path| self.context.fill_with_path_2d(path));
    }

    pub fn line(&self, path: &'static str, colour: &str, width: f64) {
        self.ink(colour, width);
        self.with_path(path, |path| self.context.stroke_with_path(path));
    }

    /// A filled path with an outline.
    pub fn shape(&self, path: &'static str, colour: &str) {
        self.fill(path, colour);
        self.line(path, INK, 1.3);
    }

    /// A thick line with an outline.
    pub fn limb(&self, path: &'static str, colour: &str, width: f64) {
        self.line(path, INK, width + 2.4);
        self.line(path, colour, width);
    }

    pub fn oval(&self, x: f64, y: f64, half_width: f64, half_height: f64, colour: &str) {
        self.paint(colour);
        self.context.begin_path();
        let _ = self.context.ellipse(x, y, half_width, half_height, 0.0, 0.0, TAU);
        self.context.fill();
    }

    /// An oval with an outline.
    pub fn ball(&self, x: f64, y: f64, half_width: f64, half_height: f64, colour: &str) {
        self.oval(x, y, half_width, half_height, colour);
        self.ink(INK, 1.3);
        self.context.stroke();
    }

    /// Part of a circle around the origin.
    pub fn arc(&self, radius: f64, from: f64, to: f64, colour: &str, width: f64) {
        self.ink(colour, width);
        self.context.begin_path();
        let _ = self.context.arc(0.0, 0.0, radius, from, to);
        self.context.stroke();
    }

    pub fn rect(&self, x: f64, y: f64, width: f64, height: f64, colour: &str) {
        self.paint(colour);
        self.context.fill_rect(x, y, width, height);
    }

    pub fn shadow(&self, half_width: f64) {
        self.oval(0.0, 0.0, half_width, half_width * 0.38, "#0a081450");
    }

    /// A soft spot of a `#rrggbb` colour.
    pub fn glow(&self, x: f64, y: f64, radius: f64, colour: &'static str, strength: f64) {
        let gradient = self.glows.get(colour, || {
            let gradient = self.context.create_radial_gradient(0.0, 0.0, 0.0, 0.0, 0.0, 1.0).ok()?;
            for (stop, opacity) in [(0.0, "ff"), (0.3, "a0"), (0.65, "30"), (1.0, "00")] {
                gradient.add_color_stop(stop, &format!("{colour}{opacity}")).ok()?;
            }
            Some(gradient)
        });
        if let Some(gradient) = &*gradient {
            self.at(x, y, || {
                self.scale(radius, radius);
                self.fade(strength);
                self.context.set_fill_style_canvas_gradient(gradient);
                self.context.fill_rect(-1.0, -1.0, 2.0, 2.0);
            });
        }
    }

    /// Text centred on the origin.
    pub fn text(&self, text: &str, size: f64, colour: &str) {
        self.context.set_font(&format!("700 {}px system-ui, sans-serif", size as u32));
        self.context.set_text_align("center");
        self.paint(colour);
        let _ = self.context.fill_text(text, 0.0, size * 0.36);
    }

    /// Copies another pen's canvas onto a rectangle.
    pub fn stamp(&self, other: &Self, x: f64, y: f64, width: f64, height: f64) {
        let _ = self.context.draw_image_with_html_canvas_element_and_dw_and_dh(
            &other.canvas,
            x,
            y,
            width,
            height,
        );
    }
}

/// A stream of numbers from 0 to 1 that depends only on where it is asked for, so that every frame and every
/// replay scatters the same grass and sparks.
pub struct Scatter(u32);

impl Scatter {
    pub fn new(a: i32, b: i32) -> Self {
        Self((a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca6b).rotate_left(13))
    }

    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x6d2b_79f5);
        let mixed = (self.0 ^ (self.0 >> 15)).wrapping_mul(0x2c1b_3c6d);
        let mixed = (mixed ^ (mixed >> 12)).wrapping_mul(0x297a_2d39);
        f64::from(mixed ^ (mixed >> 15)) / (f64::from(u32::MAX) + 1.0)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[(self.unit() * items.len() as f64) as usize]
    }
}

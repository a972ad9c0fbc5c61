//! Short words for drawing on a canvas. Shapes are SVG paths, at [`TILE`] units to the tile.

use std::f64::consts::TAU;

use affectarium_scenes::dungeon::Point;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlCanvasElement, Path2d};

use super::canvas::{Cache, Canvas, Stance};

pub const TILE: f64 = 40.0;
/// Every outline has this colour, which holds the style together.
pub const INK: &str = "#1c1622";
/// Figures stand this far below their place, so that their middle is on it.
pub const FOOTING: Point = Point::new(0.0, 0.18);

thread_local! {
    static PATHS: Cache = Cache::default();
    static GLOWS: Cache = Cache::default();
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

/// The angle of a direction.
pub fn heading(direction: Point) -> f64 {
    libm::atan2(direction.y, direction.x)
}

fn with_path(path: &'static str, draw: &dyn Fn(&Path2d)) {
    let make = || Path2d::new_with_path_string(path).map(JsValue::from).unwrap_or_default();
    PATHS.with(|all| draw(all.get(path, &make).unchecked_ref()));
}

/// Canvas calls fail only for arguments such as a negative radius. A shape is then missing from one frame,
/// which is no reason to stop a participant's game, so their results are dropped here.
pub struct Pen {
    pub canvas: Canvas,
}

impl Pen {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        Some(Self { canvas: Canvas::new(canvas)? })
    }

    /// A pen on a canvas of its own, outside the page.
    pub fn offscreen() -> Option<Self> {
        Self::new(gloo::utils::document().create_element("canvas").ok()?.unchecked_into())
    }

    /// Sets the canvas's size, and makes `scale` pixels a unit with `origin`, in pixels, at the top left.
    pub fn frame(&self, size: (u32, u32), scale: f64, origin: Point) {
        self.canvas.begin(size);
        self.canvas
            .stance
            .set(Stance { matrix: [scale, 0.0, 0.0, scale, -origin.x, -origin.y], opacity: 1.0 });
    }

    /// Draws with the origin moved. Whatever `draw` turns, scales or fades is undone afterwards.
    pub fn at(&self, x: f64, y: f64, draw: impl FnOnce()) {
        let before = self.canvas.stance.get();
        self.shift(x, y);
        draw();
        self.canvas.stance.set(before);
    }

    /// As [`Pen::at`], for a place on the map.
    pub fn on(&self, place: Point, draw: impl FnOnce()) {
        self.at(place.x * TILE, place.y * TILE, draw);
    }

    fn transform(&self, [xx, xy, yx, yy, x, y]: [f64; 6]) {
        let Stance { matrix: [a, b, c, d, e, f], opacity } = self.canvas.stance.get();
        let matrix = [
            a * xx + c * xy,
            b * xx + d * xy,
            a * yx + c * yy,
            b * yx + d * yy,
            a * x + c * y + e,
            b * x + d * y + f,
        ];
        self.canvas.stance.set(Stance { matrix, opacity });
    }

    pub fn shift(&self, x: f64, y: f64) {
        self.transform([1.0, 0.0, 0.0, 1.0, x, y]);
    }

    pub fn turn(&self, radians: f64) {
        let (sin, cos) = libm::sincos(radians);
        self.transform([cos, sin, -sin, cos, 0.0, 0.0]);
    }

    pub fn scale(&self, x: f64, y: f64) {
        self.transform([x, 0.0, 0.0, y, 0.0, 0.0]);
    }

    pub fn fade(&self, opacity: f64) {
        let stance = self.canvas.stance.get();
        self.canvas.stance.set(Stance { opacity: stance.opacity * opacity.clamp(0.0, 1.0), ..stance });
    }

    pub fn fill(&self, path: &'static str, colour: &'static str) {
        with_path(path, &|path| self.canvas.filling(colour).fill_with_path_2d(path));
    }

    pub fn line(&self, path: &'static str, colour: &'static str, width: f64) {
        with_path(path, &|path| self.canvas.stroking(colour, width).stroke_with_path(path));
    }

    /// A filled path with an outline.
    pub fn shape(&self, path: &'static str, colour: &'static str) {
        self.fill(path, colour);
        self.line(path, INK, 1.3);
    }

    /// A thick line with an outline.
    pub fn limb(&self, path: &'static str, colour: &'static str, width: f64) {
        self.line(path, INK, width + 2.4);
        self.line(path, colour, width);
    }

    pub fn oval(&self, x: f64, y: f64, half_width: f64, half_height: f64, colour: &'static str) {
        let context = self.canvas.filling(colour);
        context.begin_path();
        let _ = context.ellipse(x, y, half_width, half_height, 0.0, 0.0, TAU);
        context.fill();
    }

    /// An oval with an outline.
    pub fn ball(&self, x: f64, y: f64, half_width: f64, half_height: f64, colour: &'static str) {
        self.oval(x, y, half_width, half_height, colour);
        self.canvas.stroking(INK, 1.3).stroke();
    }

    /// Part of a circle around the origin.
    pub fn arc(&self, radius: f64, from: f64, to: f64, colour: &'static str, width: f64) {
        let context = self.canvas.stroking(colour, width);
        context.begin_path();
        let _ = context.arc(0.0, 0.0, radius, from, to);
        context.stroke();
    }

    pub fn rect(&self, x: f64, y: f64, width: f64, height: f64, colour: &'static str) {
        self.canvas.filling(colour).fill_rect(x, y, width, height);
    }

    pub fn shadow(&self, half_width: f64) {
        self.oval(0.0, 0.0, half_width, half_width * 0.38, "#0a081450");
    }

    /// A soft spot of a `#rrggbb` colour.
    pub fn glow(&self, x: f64, y: f64, radius: f64, colour: &'static str, strength: f64) {
        let make = || {
            let gradient = self.canvas.ready().create_radial_gradient(0.0, 0.0, 0.0, 0.0, 0.0, 1.0);
            for (stop, opacity) in [(0.0, "ff"), (0.3, "a0"), (0.65, "30"), (1.0, "00")] {
                let _ = gradient.as_ref().map(|it| it.add_color_stop(stop, &[colour, opacity].concat()));
            }
            gradient.map(JsValue::from).unwrap_or_default()
        };
        if strength > 0.0 {
            self.at(x, y, || {
                self.scale(radius, radius);
                self.fade(strength);
                GLOWS
                    .with(|all| self.canvas.shading(&all.get(colour, &make)).fill_rect(-1.0, -1.0, 2.0, 2.0));
            });
        }
    }

    /// A label centred on the origin.
    pub fn text(&self, text: &str) {
        let context = self.canvas.filling(INK);
        context.set_font("700 12px system-ui, sans-serif");
        context.set_text_align("center");
        let _ = context.fill_text_with_max_width(text, 0.0, 4.3, 28.0);
    }

    /// Copies another pen's canvas onto a rectangle.
    pub fn stamp(&self, other: &Self, x: f64, y: f64, width: f64, height: f64) {
        let other = &other.canvas.element;
        let _ =
            self.canvas.ready().draw_image_with_html_canvas_element_and_dw_and_dh(other, x, y, width, height);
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

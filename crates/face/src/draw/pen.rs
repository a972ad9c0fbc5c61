//! Collects shapes. Nothing here uses an id, so there are no clip paths or gradients: callers cut their shapes to fit.

use crate::Colour;
use crate::path::{Path, Point, oval};
use crate::shape::{Attribute, Shape, Value};

/// A computed path, or the data of one that never changes.
pub(super) struct Outline(Value);

impl From<Path> for Outline {
    fn from(path: Path) -> Self {
        Self(Value::Path(path))
    }
}

impl From<&'static str> for Outline {
    fn from(data: &'static str) -> Self {
        Self(Value::Fixed(data))
    }
}

/// A drawing being made, back to front.
#[derive(Default)]
pub(super) struct Pen(Vec<Shape>);

impl Pen {
    /// The `svg` element.
    pub fn finish(self) -> Shape {
        let fixed = |name, value| Attribute { name, value: Value::Fixed(value) };
        let style =
            vec![fixed("fill", "none"), fixed("stroke-linecap", "round"), fixed("stroke-linejoin", "round")];
        let frame = vec![fixed("xmlns", "http://www.w3.org/2000/svg"), fixed("viewBox", "-90 -90 180 180")];
        Shape::new("svg", frame, vec![Shape::new("g", style, self.0)])
    }

    pub fn fill(&mut self, path: impl Into<Outline>, colour: Colour) {
        self.wash(path, colour, 1.0);
    }

    /// A translucent fill.
    pub fn wash(&mut self, path: impl Into<Outline>, colour: Colour, opacity: f64) {
        self.path(path.into(), Some(colour), None, opacity);
    }

    /// A fill with a fine outline, which keeps pale shapes apart from a pale page.
    pub fn shape(&mut self, path: impl Into<Outline>, colour: Colour, outline: Colour) {
        self.path(path.into(), Some(colour), Some((outline, 0.9)), 1.0);
    }

    pub fn line(&mut self, path: impl Into<Outline>, colour: Colour, width: f64, opacity: f64) {
        self.path(path.into(), None, Some((colour, width)), opacity);
    }

    /// A brush stroke, which swells to `width` and tapers at both ends.
    pub fn brush(&mut self, points: &[Point], colour: Colour, width: f64, opacity: f64) {
        let last = points.len() - 1;
        let edges = |(i, &(x, y)): (usize, &Point)| {
            let (from, to) = (points[i.saturating_sub(1)], points[(i + 1).min(last)]);
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            let swell = if i == 0 || i == last { 0.1 } else { 0.5 };
            let reach = width * swell / (dx * dx + dy * dy).sqrt().max(0.01);
            ((x - dy * reach, y + dx * reach), (x + dy * reach, y - dx * reach))
        };
        let (right, left): (Vec<Point>, Vec<Point>) = points.iter().enumerate().map(edges).unzip();
        self.wash(Path::between(&right, &left), colour, opacity);
    }

    /// A soft-edged patch, made of nested ovals.
    pub fn glow(&mut self, centre: Point, radii: Point, colour: Colour, opacity: f64) {
        for scale in [1.0, 0.86, 0.71, 0.54] {
            self.wash(oval(centre, (radii.0 * scale, radii.1 * scale)), colour, opacity / 4.0);
        }
    }

    /// Draws turned clockwise about `pivot`.
    pub fn turned(&mut self, degrees: f64, pivot: Point, draw: impl FnOnce(&mut Self)) {
        self.group("rotate", &[degrees, pivot.0, pivot.1], draw);
    }

    /// Draws stretched sideways and then moved.
    pub fn placed(&mut self, stretch: f64, (x, y): Point, draw: impl FnOnce(&mut Self)) {
        self.group("matrix", &[stretch, 0.0, 0.0, 1.0, x, y], draw);
    }

    /// Draws what only some poses show. In the others it keeps its place, so that all have the same tree.
    pub fn only_if(&mut self, shown: bool, draw: impl FnOnce(&mut Self)) {
        let first = self.0.len();
        draw(self);
        self.0[first..].iter_mut().for_each(|shape| shape.shown &= shown);
    }

    fn group(&mut self, function: &'static str, arguments: &[f64], draw: impl FnOnce(&mut Self)) {
        let first = self.0.len();
        draw(self);
        let children = self.0.split_off(first);
        let value = Value::Transform(function, arguments.iter().map(|&argument| argument.into()).collect());
        self.0.push(Shape::new("g", vec![Attribute { name: "transform", value }], children));
    }

    fn path(&mut self, outline: Outline, fill: Option<Colour>, stroke: Option<(Colour, f64)>, opacity: f64) {
        let shown = opacity >= 0.01 && outline.0 != Value::Fixed("");
        let mut attributes = Vec::with_capacity(4);
        attributes.push(Attribute { name: "d", value: outline.0 });
        let mut paint = |name, opacity_name, colour| {
            attributes.push(Attribute { name, value: Value::Colour(colour) });
            // Plain `opacity` would make the browser composite a layer for each shape.
            if opacity < 1.0 {
                attributes.push(Attribute { name: opacity_name, value: Value::Number(opacity.into()) });
            }
        };
        if let Some(colour) = fill {
            paint("fill", "fill-opacity", colour);
        }
        if let Some((colour, width)) = stroke {
            paint("stroke", "stroke-opacity", colour);
            attributes.push(Attribute { name: "stroke-width", value: Value::Number(width.into()) });
        }
        self.0.push(Shape { shown, ..Shape::new("path", attributes, Vec::new()) });
    }
}

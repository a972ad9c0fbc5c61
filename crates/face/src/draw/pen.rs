//! Writes SVG. Nothing here uses an id, so there are no clip paths or gradients: callers cut their shapes to fit.

use crate::Colour;

pub(super) type Point = (f64, f64);

/// The data of an SVG path.
#[derive(Default)]
pub(super) struct Path(Vec<u8>);

impl Path {
    /// A smooth line through the points.
    pub fn through(points: &[Point]) -> Self {
        Self::default().and(points)
    }

    /// Adds a separate smooth line.
    pub fn and(self, points: &[Point]) -> Self {
        self.spline(b'M', points)
    }

    /// Turns a corner and goes on smoothly through the points.
    pub fn then(self, points: &[Point]) -> Self {
        self.spline(b'L', points)
    }

    /// The area between two lines that run the same way.
    pub fn between(top: &[Point], bottom: &[Point]) -> Self {
        let back: Vec<Point> = bottom.iter().rev().copied().collect();
        Self::through(top).then(&back).closed()
    }

    /// A smooth closed outline.
    pub fn round(points: &[Point]) -> Self {
        let at = |i: usize| points[i % points.len()];
        let mut path = Self::default();
        path.push(b'M', &[at(1)]);
        for i in 0..points.len() {
            path.segment([at(i), at(i + 1), at(i + 2), at(i + 3)], i == 0);
        }
        path.closed()
    }

    /// A closed outline that bulges between neighbouring points, which go clockwise.
    pub fn scalloped(points: &[Point], bulge: f64) -> Self {
        let mut path = Self::default();
        path.push(b'M', &points[..1]);
        for (from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let out = ((to.1 - from.1) * bulge, (from.0 - to.0) * bulge);
            path.push(b'C', &[(from.0 + out.0, from.1 + out.1), (to.0 + out.0, to.1 + out.1), to]);
        }
        path.closed()
    }

    pub fn closed(mut self) -> Self {
        self.0.push(b'Z');
        self
    }

    fn spline(mut self, command: u8, points: &[Point]) -> Self {
        self.push(command, &points[..1]);
        let at = |i: usize| points[i.min(points.len() - 1)];
        for i in 0..points.len() - 1 {
            self.segment([at(i.saturating_sub(1)), at(i), at(i + 1), at(i + 2)], i == 0);
        }
        self
    }

    /// One Catmull-Rom segment. After the first, SVG's shorthand implies the leading handle.
    fn segment(&mut self, [before, from, to, after]: [Point; 4], first: bool) {
        let arrive = (to.0 - (after.0 - from.0) / 6.0, to.1 - (after.1 - from.1) / 6.0);
        if first {
            let leave = (from.0 + (to.0 - before.0) / 6.0, from.1 + (to.1 - before.1) / 6.0);
            self.push(b'C', &[leave, arrive, to]);
        } else {
            self.push(b'S', &[arrive, to]);
        }
    }

    fn push(&mut self, command: u8, points: &[Point]) {
        self.0.reserve(200);
        self.0.push(command);
        for &(x, y) in points {
            number(&mut self.0, x);
            self.0.push(b',');
            number(&mut self.0, y);
            self.0.push(b' ');
        }
        self.0.pop();
    }
}

impl AsRef<[u8]> for Path {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// An SVG document being written, back to front. It is ASCII, and bytes are quicker to add to than a string.
pub(super) struct Pen(Vec<u8>);

impl Pen {
    pub fn new() -> Self {
        let mut text = Vec::with_capacity(24_000);
        text.extend_from_slice(
            concat!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-90 -90 180 180">"#,
                r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">"#
            )
            .as_bytes(),
        );
        Self(text)
    }

    pub fn finish(mut self) -> String {
        self.write(&["</g></svg>"]);
        String::from_utf8(self.0).unwrap_or_default()
    }

    pub fn fill(&mut self, path: impl AsRef<[u8]>, colour: Colour) {
        self.wash(path, colour, 1.0);
    }

    /// A translucent fill.
    pub fn wash(&mut self, path: impl AsRef<[u8]>, colour: Colour, opacity: f64) {
        self.path(path.as_ref(), Some(colour), None, opacity);
    }

    /// A fill with a fine outline, which keeps pale shapes apart from a pale page.
    pub fn shape(&mut self, path: impl AsRef<[u8]>, colour: Colour, outline: Colour) {
        self.path(path.as_ref(), Some(colour), Some((outline, 0.9)), 1.0);
    }

    pub fn line(&mut self, path: impl AsRef<[u8]>, colour: Colour, width: f64, opacity: f64) {
        self.path(path.as_ref(), None, Some((colour, width)), opacity);
    }

    /// A brush stroke, which swells to `width` and tapers at both ends.
    pub fn brush(&mut self, points: &[Point], colour: Colour, width: f64, opacity: f64) {
        let last = points.len() - 1;
        let edge = |side: f64| -> Vec<Point> {
            let offset = |(i, &(x, y)): (usize, &Point)| {
                let (from, to) = (points[i.saturating_sub(1)], points[(i + 1).min(last)]);
                let (dx, dy) = (to.0 - from.0, to.1 - from.1);
                let swell = if i == 0 || i == last { 0.1 } else { 0.5 };
                let reach = side * width * swell / (dx * dx + dy * dy).sqrt().max(0.01);
                (x - dy * reach, y + dx * reach)
            };
            points.iter().enumerate().map(offset).collect()
        };
        self.wash(Path::between(&edge(1.0), &edge(-1.0)), colour, opacity);
    }

    pub fn oval(&mut self, centre: Point, radii: Point, colour: Colour, opacity: f64) {
        self.wash(oval(centre, radii), colour, opacity);
    }

    /// A soft-edged patch, made of nested ovals.
    pub fn glow(&mut self, centre: Point, radii: Point, colour: Colour, opacity: f64) {
        for scale in [1.0, 0.86, 0.71, 0.54] {
            self.oval(centre, (radii.0 * scale, radii.1 * scale), colour, opacity / 4.0);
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

    fn write(&mut self, pieces: &[&str]) {
        pieces.iter().for_each(|piece| self.0.extend_from_slice(piece.as_bytes()));
    }

    fn group(&mut self, transform: &str, values: &[f64], draw: impl FnOnce(&mut Self)) {
        self.write(&["<g transform=\"", transform, "("]);
        for &value in values {
            number(&mut self.0, value);
            self.0.push(b' ');
        }
        self.0.pop();
        self.write(&[")\">"]);
        draw(self);
        self.write(&["</g>"]);
    }

    fn path(&mut self, data: &[u8], fill: Option<Colour>, stroke: Option<(Colour, f64)>, opacity: f64) {
        if opacity < 0.01 || data.is_empty() {
            return;
        }
        self.write(&["<path d=\""]);
        self.0.extend_from_slice(data);
        self.0.push(b'"');
        if let Some(colour) = fill {
            self.paint("fill", colour, opacity);
        }
        if let Some((colour, width)) = stroke {
            self.paint("stroke", colour, opacity);
            self.attribute("stroke", "-width", width);
        }
        self.write(&["/>"]);
    }

    fn paint(&mut self, name: &str, colour: Colour, opacity: f64) {
        self.write(&[" ", name, "=\""]);
        self.0.extend_from_slice(&colour.letters());
        self.0.push(b'"');
        // Plain `opacity` would make the browser composite a layer for each shape.
        if opacity < 1.0 {
            self.attribute(name, "-opacity", opacity);
        }
    }

    fn attribute(&mut self, name: &str, suffix: &str, value: f64) {
        self.write(&[" ", name, suffix, "=\""]);
        number(&mut self.0, value);
        self.0.push(b'"');
    }
}

pub(super) fn oval((x, y): Point, (rx, ry): Point) -> Path {
    let mut path = Path::default();
    path.push(b'M', &[(x - rx, y)]);
    for end in [x + rx, x - rx] {
        path.push(b'A', &[(rx, ry)]);
        path.0.extend_from_slice(b" 0 0 1");
        path.push(b' ', &[(end, y)]);
    }
    path.closed()
}

/// The points on the viewer's left (`side` −1) or right (1), given those on the right.
pub(super) fn on<const N: usize>(side: f64, points: [Point; N]) -> [Point; N] {
    points.map(|(x, y)| (side * x, y))
}

/// A whole symmetrical line from left to right, given its right half from the middle outward.
pub(super) fn mirrored(half: &[Point]) -> Vec<Point> {
    half[1..].iter().rev().map(|&(x, y)| (-x, y)).chain(half.iter().copied()).collect()
}

/// Two decimals at most. The standard float formatter would take most of a drawing's time.
fn number(text: &mut Vec<u8>, value: f64) {
    let hundredths = (value.abs() * 100.0 + 0.5) as u32;
    let (mut letters, mut start, mut rest) = ([0; 13], 13, hundredths);
    // From the last digit, leaving out the zeros that end a fraction.
    let mut place =
        if hundredths.is_multiple_of(100) { 2 } else { usize::from(hundredths.is_multiple_of(10)) };
    rest /= [1, 10, 100][place];
    while rest > 0 || place < 3 {
        start -= 1;
        (letters[start], rest, place) = (b'0' + (rest % 10) as u8, rest / 10, place + 1);
        if place == 2 {
            start -= 1;
            letters[start] = b'.';
        }
    }
    if value < 0.0 && hundredths > 0 {
        start -= 1;
        letters[start] = b'-';
    }
    text.extend_from_slice(&letters[start..]);
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_rounded_to_two_decimals() {
        for (value, expected) in [
            (0.0, "0"),
            (-0.004, "0"),
            (1.05, "1.05"),
            (-12.5, "-12.5"),
            (99.999, "100"),
            (0.07, "0.07"),
            (-1e30, "-42949672.95"),
        ] {
            let mut text = Vec::new();
            super::number(&mut text, value);
            assert_eq!(text, expected.as_bytes());
        }
    }
}

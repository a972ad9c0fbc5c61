//! A drawing narrow enough for a phone to show its text at reading size.

use std::fmt::Write;

use textwrap::core::display_width;

use super::{Figure, escape};

pub const WIDTH: f64 = 400.0;
pub const INK: &str = "#26232b";
pub const MUTED: &str = "#5f5a63";
pub const GRID: &str = "#e4dfd5";
/// A generous width for a letter at the drawing's font size.
pub const LETTER: f64 = 7.0;

/// Drawn from the top down: `y` is where the next part begins.
pub struct Svg {
    body: String,
    description: String,
    pub y: f64,
}

impl Svg {
    pub fn new(title: &str, subtitle: &str, stamp: Option<&str>) -> Self {
        let description = [stamp.unwrap_or_default(), title, subtitle].join(" ").trim().to_owned();
        let mut svg = Self { body: String::new(), description, y: 6.0 };
        let parts = [
            (stamp.unwrap_or_default(), "#a3281f", 700, 50),
            (title, INK, 700, 50),
            (subtitle, MUTED, 400, 58),
        ];
        for (text, colour, weight, letters) in parts.into_iter().filter(|part| !part.0.is_empty()) {
            for line in textwrap::wrap(&shortened(text, 4 * letters), letters) {
                svg.y += 17.0;
                svg.element(
                    "text",
                    format_args!(r#"x="12" y="{}" fill="{colour}" font-weight="{weight}""#, { svg.y }),
                    &line,
                );
            }
        }
        svg.y += 14.0;
        svg
    }

    fn element(&mut self, tag: &str, attributes: std::fmt::Arguments, text: &str) {
        _ = write!(self.body, "<{tag} {attributes}>{}</{tag}>", escape(text));
    }

    /// Text centred on `y`. `anchor` is "start", "middle" or "end".
    pub fn text(&mut self, (x, y): (f64, f64), anchor: &str, colour: &str, text: &str) {
        self.element(
            "text",
            format_args!(r#"x="{x:.1}" y="{:.1}" text-anchor="{anchor}" fill="{colour}""#, y + 4.5),
            text,
        );
    }

    pub fn rectangle(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), colour: &str) {
        let place =
            format_args!(r#"x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" fill="{colour}""#);
        self.element("rect", place, "");
    }

    pub fn dot(&mut self, (x, y): (f64, f64), radius: f64, colour: &str, opacity: f64) {
        self.element(
            "circle",
            format_args!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}" opacity="{opacity:.2}""#),
            "",
        );
    }

    pub fn line(&mut self, points: &[(f64, f64)], colour: &str, width: f64, opacity: f64) {
        let points = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
        let stroke = format_args!(
            r#"points="{points}" fill="none" stroke="{colour}" stroke-width="{width}" opacity="{opacity:.2}""#
        );
        self.element("polyline", stroke, "");
    }

    pub fn legend(&mut self, entries: impl IntoIterator<Item = (String, String)>) {
        let mut x = 12.0;
        for (label, colour) in entries {
            let width = 26.0 + LETTER * display_width(&label) as f64;
            if x + width > WIDTH && x > 12.0 {
                (x, self.y) = (12.0, self.y + 19.0);
            }
            self.rectangle((x, self.y), (12.0, 12.0), &colour);
            self.text((x + 16.0, self.y + 6.0), "start", INK, &label);
            x += width;
        }
        self.y += 19.0;
    }

    /// Rules a plot of this height between round numbers that span `low` to `high`, and gives a value's `y`.
    pub fn axis(
        &mut self,
        (low, high): (f64, f64),
        height: f64,
        label: fn(f64) -> String,
    ) -> impl Fn(f64) -> f64 + use<> {
        let (low, high) = if high - low > 1e-9 * high.abs().max(1.0) {
            (low, high)
        } else {
            (low - 1.0 - low.abs(), high + 1.0 + high.abs())
        };
        let step = round_step((high - low) / 7.0);
        let (first, last, top) = ((low / step + 1e-9).floor(), (high / step - 1e-9).ceil(), self.y);
        let y = move |value: f64| top + height * (last - value / step) / (last - first);
        for value in (0..=(last - first) as u32).map(|tick| (first + f64::from(tick)) * step) {
            self.line(&[(52.0, y(value)), (WIDTH - 14.0, y(value))], GRID, 1.0, 1.0);
            self.text((46.0, y(value)), "end", MUTED, &label(value));
        }
        self.y += height;
        y
    }

    pub fn finish(self, name: String) -> Figure {
        let (height, description) = (self.y.ceil() + 6.0, escape(&self.description));
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{description}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="13"><rect width="100%" height="100%" fill="#fff"/>{}</svg>"##,
            self.body
        );
        Figure { name, svg }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
pub fn round_step(rough: f64) -> f64 {
    let power = 10_f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0) * power
}

pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().count() > most {
        true => {
            // Names often differ only near their ends.
            let (letters, kept) = (Vec::from_iter(text.chars()), most.saturating_sub(1));
            let (start, end) = (&letters[..kept / 3], &letters[letters.len() - (kept - kept / 3)..]);
            start.iter().chain(&['…']).chain(end).collect()
        }
        false => text.into(),
    }
}

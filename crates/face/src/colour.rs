use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// An sRGB colour, written `#rrggbb` or `#rgb`. It holds three numbers, so no text from a file reaches a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour([u8; 3]);

/// Text that is not a [`Colour`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour: write # and six hexadecimal digits, such as \"#c68a5f\"")]
pub struct NotAColour(String);

impl Colour {
    /// The colour written `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    pub(crate) fn mix(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|i| {
            let (from, to) = (f64::from(self.0[i]), f64::from(other.0[i]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    /// This colour under a tinted glaze, which darkens it without turning it grey.
    pub(crate) fn glazed(self, tint: Self) -> Self {
        Self(std::array::from_fn(|i| (u16::from(self.0[i]) * u16::from(tint.0[i]) / 255) as u8))
    }

    /// Luma, from 0 for black to 1 for white.
    pub(crate) fn lightness(self) -> f64 {
        let [r, g, b] = self.0.map(f64::from);
        (0.299 * r + 0.587 * g + 0.114 * b) / 255.0
    }
}

impl FromStr for Colour {
    type Err = NotAColour;

    fn from_str(text: &str) -> Result<Self, NotAColour> {
        let digits = text.trim().strip_prefix('#').filter(|digits| matches!(digits.len(), 3 | 6));
        let digits: Option<Vec<u8>> =
            digits.and_then(|digits| digits.chars().map(|c| c.to_digit(16).map(|d| d as u8)).collect());
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r * 17, g * 17, b * 17])),
            Some(six @ [_, _, _, _, _, _]) => Ok(Self([0, 2, 4].map(|i| six[i] * 16 + six[i + 1]))),
            _ => Err(NotAColour(text.chars().take(40).collect())),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.letters()).unwrap_or_default())
    }
}

impl Colour {
    /// As `#rrggbb`.
    pub(crate) fn letters(self) -> [u8; 7] {
        let digit =
            |place: usize| b"0123456789abcdef"[usize::from(self.0[place / 2] >> (4 - place % 2 * 4) & 15)];
        std::array::from_fn(|place| place.checked_sub(1).map_or(b'#', digit))
    }
}

impl TryFrom<String> for Colour {
    type Error = NotAColour;

    fn try_from(text: String) -> Result<Self, NotAColour> {
        text.parse()
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}

impl JsonSchema for Colour {
    fn schema_name() -> Cow<'static, str> {
        "Colour".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A colour, such as \"#c68a5f\".",
            "type": "string",
            "pattern": "^#([0-9a-fA-F]{3}){1,2}$"
        })
    }
}

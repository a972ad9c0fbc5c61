//! The colours of a drawing, derived from a look so that features stand out on every skin.

use crate::{Colour, Look};

pub(super) const INK: Colour = Colour::hex(0x1c1114);
pub(super) const WHITE: Colour = Colour::hex(0xfffdf8);
pub(super) const GOLD: Colour = Colour::hex(0xe2b13c);

pub(super) struct Palette {
    pub shade: Colour,
    pub light: Colour,
    /// Folds and wrinkles.
    pub crease: Colour,
    pub blush: Colour,
    pub upper_lip: Colour,
    pub lower_lip: Colour,
    pub brow: Colour,
    /// Beard and moustache: never so white as to pass for teeth.
    pub whiskers: Colour,
    /// From 0 for pale skin to 1 for the darkest, where highlights must do the work of shadows.
    pub depth: f64,
}

impl Palette {
    pub fn of(look: &Look) -> Self {
        let skin = look.skin;
        let depth = ((0.75 - skin.lightness()) / 0.45).clamp(0.0, 1.0);
        let lip = look
            .lipstick
            .unwrap_or(skin.glazed(Colour::hex(0xe8b0b4)).mix(Colour::hex(0xb8645f), 0.42 + 0.1 * depth));
        // Brows carry half of every expression, so white hair does not make them fade into the skin.
        let mut shades = (0..10).map(|step| look.hair_colour.mix(INK, f64::from(step) / 10.0));
        let brow = shades.find(|brow| brow.lightness() < 0.42 * skin.lightness()).unwrap_or(INK);
        Self {
            shade: skin.glazed(Colour::hex(0xdcc2bc)),
            light: skin.mix(Colour::hex(0xffe6cc).mix(Colour::hex(0xffbe88), depth), 0.55),
            crease: skin.glazed(Colour::hex(0xa87468)).mix(INK, 0.7 * depth),
            blush: skin.mix(Colour::hex(0xe4574f), 0.7),
            upper_lip: lip.mix(INK, 0.14 + 0.16 * depth),
            lower_lip: lip,
            brow,
            whiskers: look.hair_colour.mix(INK, (2.1 * (look.hair_colour.lightness() - 0.6)).max(0.0)),
            depth,
        }
    }
}

pub(super) fn darker(colour: Colour) -> Colour {
    colour.mix(INK, 0.3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brows_stand_out_from_every_skin_whatever_the_hair() {
        for skin in [0xfbe3d3, 0xd9a273, 0x8f5b3a, 0x4a2e20].map(Colour::hex) {
            for hair_colour in [0xffffff, 0xd8b871, 0xb8501f, 0x000000].map(Colour::hex) {
                let brow = Palette::of(&Look { skin, hair_colour, ..Look::default() }).brow;
                assert!(brow.lightness() < 0.5 * skin.lightness(), "{brow} on {skin}");
            }
        }
    }
}

use affectarium_emotion::Unit;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Colour;

/// What a drawn person looks like, whatever they feel. Proportions run from 0 to 1, and 0.5 is average.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Look {
    /// Age in years. Lines appear from 35 and deepen until 75.
    pub age: u8,
    /// The colour of the skin.
    pub skin: Colour,
    /// The hairstyle or head covering.
    pub hair: Hair,
    /// The colour of hair, beard and brows. Brows are darkened where they would not stand out from the skin.
    pub hair_colour: Colour,
    /// The colour of the irises.
    pub eye_colour: Colour,
    /// Facial hair.
    pub beard: Beard,
    /// Spectacles.
    pub glasses: Glasses,
    /// What is worn on the shoulders.
    pub outfit: Outfit,
    /// The main colour of the outfit.
    pub outfit_colour: Colour,
    /// The colour of a head covering, a hair band, and the outfit's second layer.
    pub accent_colour: Colour,
    /// From a narrow face to a broad one.
    pub face_width: Unit,
    /// From a short face to a long one.
    pub face_length: Unit,
    /// From a pointed chin and slender neck to a square jaw and thick neck.
    pub jaw: Unit,
    /// From narrow eyes to round ones.
    pub eye_size: Unit,
    /// From no crease in the upper lid to a deep one.
    pub eye_crease: Unit,
    /// From fine brows to heavy ones.
    pub brows: Unit,
    /// From a narrow nose to a broad one.
    pub nose_width: Unit,
    /// From a short nose to a long one.
    pub nose_length: Unit,
    /// From thin lips to full ones.
    pub lips: Unit,
    /// The colour of lipstick, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lipstick: Option<Colour>,
    /// Whether the lashes are long.
    pub lashes: bool,
    /// Whether the cheeks are freckled.
    pub freckles: bool,
    /// Whether earrings are worn.
    pub earrings: bool,
}

/// A hairstyle or head covering. None hides the brows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hair {
    /// No hair.
    Bald,
    /// Hair at the sides only.
    Receding,
    /// Cropped close, with a straight hairline.
    Buzz,
    /// Short, with a side parting.
    #[default]
    Parted,
    /// Short, swept up at the front.
    Quiff,
    /// Short and untidy.
    Tousled,
    /// Short, with a swept fringe.
    Pixie,
    /// Short curls.
    Curls,
    /// A full, round afro.
    Afro,
    /// Chin length, with a high fringe.
    Bob,
    /// Long and straight, parted in the middle.
    Long,
    /// Long waves, parted at the side.
    Waves,
    /// Gathered on the crown.
    Bun,
    /// Tied back.
    Ponytail,
    /// Two plaits.
    Braids,
    /// Locs to the jaw.
    Locs,
    /// A scarf over hair, ears and neck.
    Headscarf,
    /// A turban.
    Turban,
}

/// Facial hair. None hides the lips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Beard {
    /// Clean-shaven.
    #[default]
    None,
    /// A few days' growth.
    Stubble,
    /// A moustache alone.
    Moustache,
    /// A moustache and a beard on the chin.
    Goatee,
    /// A moustache and a beard from ear to ear.
    Full,
}

/// The shape of spectacles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Glasses {
    /// No spectacles.
    #[default]
    None,
    /// Round wire frames.
    Round,
    /// Rectangular frames.
    Square,
}

/// What is worn on the shoulders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outfit {
    /// A round-necked top.
    #[default]
    Tee,
    /// A collared shirt.
    Shirt,
    /// A jacket over a top.
    Jacket,
    /// A roll-necked jumper.
    Rollneck,
    /// A hooded top.
    Hoodie,
    /// A traveller's cloak with a clasp.
    Cloak,
}

impl Default for Look {
    fn default() -> Self {
        let average = Unit::clamped(0.5);
        Self {
            age: 30,
            skin: Colour::hex(0xd9a273),
            hair: Hair::default(),
            hair_colour: Colour::hex(0x3a2a22),
            eye_colour: Colour::hex(0x54341f),
            beard: Beard::default(),
            glasses: Glasses::default(),
            outfit: Outfit::default(),
            outfit_colour: Colour::hex(0x4f6d8a),
            accent_colour: Colour::hex(0xe9e2d4),
            face_width: average,
            face_length: average,
            jaw: average,
            eye_size: average,
            eye_crease: average,
            brows: average,
            nose_width: average,
            nose_length: average,
            lips: average,
            lipstick: None,
            lashes: false,
            freckles: false,
            earrings: false,
        }
    }
}

impl Look {
    /// The dungeon's young adventurer, who is not in the cast.
    pub fn hero() -> Self {
        Self {
            age: 20,
            skin: Colour::hex(0xe6b088),
            hair: Hair::Tousled,
            hair_colour: Colour::hex(0x6b3a1f),
            eye_colour: Colour::hex(0x3f6b4a),
            outfit: Outfit::Cloak,
            outfit_colour: Colour::hex(0x3d6b4f),
            accent_colour: Colour::hex(0x8a5a36),
            face_length: Unit::clamped(0.35),
            jaw: Unit::clamped(0.4),
            eye_size: Unit::clamped(0.8),
            brows: Unit::clamped(0.65),
            nose_width: Unit::clamped(0.35),
            nose_length: Unit::clamped(0.3),
            lips: Unit::clamped(0.35),
            freckles: true,
            ..Self::default()
        }
    }
}

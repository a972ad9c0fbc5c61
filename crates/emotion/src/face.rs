use serde::{Deserialize, Serialize};

use crate::Expression;

/// Any face that a character can show: each [`Expression`], and those that only other models give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Face {
    /// No emotion shows.
    #[default]
    Neutral,
    /// Something good has happened.
    Joy,
    /// Something good may happen.
    Hope,
    /// Something bad may happen.
    Fear,
    /// Something bad has happened.
    Distress,
    /// Things turned out well enough.
    Relief,
    /// Someone has done them harm.
    Anger,
    /// Something unforeseen has happened.
    Surprise,
    /// Something is revolting.
    Disgust,
    /// Someone is beneath them.
    Contempt,
    /// They have done badly.
    Shame,
    /// They have done well.
    Pride,
}

/// The emotions of Ortony, Clore and Collins (1988) that have no face of their own name.
const APPRAISED: [(&str, Face); 14] = [
    ("satisfaction", Face::Joy),
    ("fears_confirmed", Face::Distress),
    ("disappointment", Face::Distress),
    ("happy_for", Face::Joy),
    ("pity", Face::Distress),
    ("resentment", Face::Anger),
    ("gloating", Face::Contempt),
    ("admiration", Face::Hope),
    ("reproach", Face::Contempt),
    ("gratification", Face::Pride),
    ("remorse", Face::Shame),
    ("gratitude", Face::Joy),
    ("love", Face::Joy),
    ("hate", Face::Disgust),
];

impl Face {
    /// Every face, beginning with those of [`Expression::ALL`] in their order. Later releases may add more.
    pub const ALL: &[Self] = &[
        Self::Neutral,
        Self::Joy,
        Self::Hope,
        Self::Fear,
        Self::Distress,
        Self::Relief,
        Self::Anger,
        Self::Surprise,
        Self::Disgust,
        Self::Contempt,
        Self::Shame,
        Self::Pride,
    ];

    /// The name that files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Neutral => "neutral",
            Self::Joy => "joy",
            Self::Hope => "hope",
            Self::Fear => "fear",
            Self::Distress => "distress",
            Self::Relief => "relief",
            Self::Anger => "anger",
            Self::Surprise => "surprise",
            Self::Disgust => "disgust",
            Self::Contempt => "contempt",
            Self::Shame => "shame",
            Self::Pride => "pride",
        }
    }

    /// 1 for a pleasant face, −1 for an unpleasant one, 0 for neutral and for surprise.
    pub fn valence(self) -> i8 {
        match self {
            Self::Neutral | Self::Surprise => 0,
            Self::Joy | Self::Hope | Self::Relief | Self::Pride => 1,
            Self::Fear | Self::Distress | Self::Anger | Self::Disgust | Self::Contempt | Self::Shame => -1,
        }
    }

    /// The same as an [`Expression`], if it is one of those six.
    pub fn expression(self) -> Option<Expression> {
        Expression::ALL.get(self as usize).copied()
    }

    /// Every emotion that has a face, with that face: the faces' own names, then the rest of the 22 emotions of
    /// Ortony, Clore and Collins (1988).
    pub fn emotions() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.iter().map(|&face| (face.name(), face)).chain(APPRAISED)
    }
}

impl From<Expression> for Face {
    fn from(expression: Expression) -> Self {
        Self::ALL[expression as usize]
    }
}

impl std::fmt::Display for Face {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_expression_is_the_face_of_its_name() {
        for expression in Expression::ALL {
            let face = Face::from(expression);
            assert_eq!((face.name(), face.valence()), (expression.name(), expression.valence()));
            assert_eq!(face.expression(), Some(expression));
        }
        assert_eq!(Face::Anger.expression(), None);
        assert!(Face::ALL.iter().enumerate().all(|(place, &face)| face as usize == place));
    }
}

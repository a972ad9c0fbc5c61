//! The sorts of data that questions give. Many kinds of question can share one.

/// What the answers to a question are.
#[derive(Clone, Debug, PartialEq)]
pub enum Values<'a> {
    /// A rating between two ends.
    Scale(Scale<'a>),
    /// An amount.
    Number {
        /// The least allowed.
        min: Option<f64>,
        /// The most allowed.
        max: Option<f64>,
        /// Whether it has no fraction.
        whole: bool,
    },
    /// One of some options.
    One {
        /// In the study file's words.
        options: &'a [String],
        /// Whether they run from least to most.
        ordered: bool,
    },
    /// Any of some options.
    Several {
        /// In the study file's words.
        options: &'a [String],
    },
    /// All of some options, the best first.
    Ranked {
        /// In the study file's words.
        options: &'a [String],
    },
    /// The participant's own words.
    Text,
}

impl<'a> Values<'a> {
    /// Whether they can be averaged and tested.
    pub fn is_numeric(&self) -> bool {
        match self {
            Self::Scale(_) | Self::Number { .. } => true,
            Self::One { .. } | Self::Several { .. } | Self::Ranked { .. } | Self::Text => false,
        }
    }

    /// What there is to choose from, if anything.
    pub fn options(&self) -> &'a [String] {
        match self {
            Self::One { options, .. } | Self::Several { options } | Self::Ranked { options } => options,
            Self::Scale(_) | Self::Number { .. } | Self::Text => &[],
        }
    }

    /// The scale, if they are ratings.
    pub fn scale(self) -> Option<Scale<'a>> {
        if let Self::Scale(scale) = self { Some(scale) } else { None }
    }
}

/// Evenly spaced ratings.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale<'a> {
    /// The lowest.
    pub least: f64,
    /// The highest.
    pub most: f64,
    /// From one to the next.
    pub step: f64,
    /// The ratings that have a label.
    pub labels: Vec<(f64, &'a str)>,
}

impl Scale<'_> {
    /// How many steps lie between the ends.
    pub fn steps(&self) -> u32 {
        ((self.most - self.least) / self.step).round() as u32
    }

    /// Halfway between the ends.
    pub fn middle(&self) -> f64 {
        self.least.midpoint(self.most)
    }

    /// The rating closest to `value`.
    pub fn nearest(&self, value: f64) -> f64 {
        let steps = ((value - self.least) / self.step).round().clamp(0.0, f64::from(self.steps()));
        // Or three steps of 0.1 would be logged as 0.30000000000000004.
        ((self.least + steps * self.step) * 1e9).round() / 1e9
    }

    /// The rating at a share of the way from the lowest to the highest.
    pub fn at(&self, share: f64) -> f64 {
        self.nearest(self.least + share * (self.most - self.least))
    }

    /// Whether `value` is one of the ratings.
    pub fn has(&self, value: f64) -> bool {
        self.nearest(value) == value
    }
}

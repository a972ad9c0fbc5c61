//! The statistical tests that a study can plan. `affectarium-analysis` runs them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::DesignKind;

/// What a study file needs to know of a test.
struct Declaration {
    name: &'static str,
    design: DesignKind,
    pairwise: bool,
    /// The test that asks the same in the other design.
    counterpart: TestKind,
    /// What a program that knows only [`Test`] takes it for.
    nearest: Test,
}

/// Makes [`TestKind`], its list and its declarations from one table, so that none can lack a test.
macro_rules! tests {
    ($(
        $(#[$description:meta])*
        $test:ident {
            name: $name:literal,
            title: $title:literal,
            design: $design:ident,
            pairwise: $pairwise:literal,
            counterpart: $counterpart:ident,
            nearest: $nearest:ident,
        }
    )*) => {
        /// Every test that can be planned. Unlike [`Test`], it grows: it is for this workspace's crates, which
        /// must match it without a wildcard.
        #[doc(hidden)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename = "Test")]
        #[schemars(description = "The tests that can be planned.")]
        pub enum TestKind {
            $(
                $(#[$description])*
                #[serde(rename = $name)]
                #[schemars(title = $title)]
                $test,
            )*
        }

        impl TestKind {
            /// In the schema's order.
            pub const ALL: &[Self] = &[$(Self::$test),*];

            fn declaration(self) -> Declaration {
                match self {
                    $(Self::$test => Declaration {
                        name: $name,
                        design: DesignKind::$design,
                        pairwise: $pairwise,
                        counterpart: Self::$counterpart,
                        nearest: Test::$nearest,
                    },)*
                }
            }
        }
    };
}

tests! {
    /// Within subjects: repeated-measures ANOVA.
    Anova {
        name: "anova",
        title: "Repeated-measures ANOVA (within)",
        design: Within,
        pairwise: false,
        counterpart: WelchAnova,
        nearest: Anova,
    }
    /// Within subjects: Friedman's test.
    Friedman {
        name: "friedman",
        title: "Friedman's test (within)",
        design: Within,
        pairwise: false,
        counterpart: KruskalWallis,
        nearest: Friedman,
    }
    /// Within subjects, two conditions: the paired t test.
    PairedT {
        name: "paired_t",
        title: "Paired t test (within, two conditions)",
        design: Within,
        pairwise: true,
        counterpart: WelchT,
        nearest: PairedT,
    }
    /// Within subjects, two conditions: the Wilcoxon signed-rank test.
    Wilcoxon {
        name: "wilcoxon",
        title: "Wilcoxon test (within, two conditions)",
        design: Within,
        pairwise: true,
        counterpart: MannWhitney,
        nearest: Wilcoxon,
    }
    /// Between subjects: Welch's ANOVA.
    WelchAnova {
        name: "welch_anova",
        title: "Welch's ANOVA (between)",
        design: Between,
        pairwise: false,
        counterpart: Anova,
        nearest: WelchAnova,
    }
    /// Between subjects: the Kruskal–Wallis test.
    KruskalWallis {
        name: "kruskal_wallis",
        title: "Kruskal–Wallis test (between)",
        design: Between,
        pairwise: false,
        counterpart: Friedman,
        nearest: KruskalWallis,
    }
    /// Between subjects, two conditions: Welch's t test.
    WelchT {
        name: "welch_t",
        title: "Welch's t test (between, two conditions)",
        design: Between,
        pairwise: true,
        counterpart: PairedT,
        nearest: WelchT,
    }
    /// Between subjects, two conditions: the Mann–Whitney test.
    MannWhitney {
        name: "mann_whitney",
        title: "Mann–Whitney test (between, two conditions)",
        design: Between,
        pairwise: true,
        counterpart: Wilcoxon,
        nearest: MannWhitney,
    }
    /// With factors: a main effect or an interaction.
    Factorial {
        name: "factorial",
        title: "Factorial ANOVA (a main effect or an interaction)",
        design: Within,
        pairwise: false,
        counterpart: Factorial,
        nearest: Anova,
    }
    /// A weighted sum of the conditions' means.
    Contrast {
        name: "contrast",
        title: "Contrast (your own weights)",
        design: Within,
        pairwise: false,
        counterpart: Contrast,
        nearest: Anova,
    }
}

impl TestKind {
    /// Its name in a study file.
    pub fn name(self) -> &'static str {
        self.declaration().name
    }

    /// The design of the factor whose levels it compares.
    pub fn design(self) -> DesignKind {
        self.declaration().design
    }

    /// Whether it takes every condition, in a design of any kind.
    pub fn suits_any_design(self) -> bool {
        self.declaration().counterpart == self
    }

    /// Whether it compares exactly two conditions.
    pub fn is_pairwise(self) -> bool {
        self.declaration().pairwise
    }

    /// The test that asks the same in `design`: this one, or its counterpart.
    pub fn for_design(self, design: DesignKind) -> Self {
        if self.design() == design { self } else { self.declaration().counterpart }
    }

    pub(super) fn nearest(self) -> Test {
        self.declaration().nearest
    }
}

/// The eight tests of the first release. A later one is given as the nearest of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    /// Within subjects: repeated-measures ANOVA.
    Anova,
    /// Within subjects: Friedman's test.
    Friedman,
    /// Within subjects, two conditions: the paired t test.
    PairedT,
    /// Within subjects, two conditions: the Wilcoxon signed-rank test.
    Wilcoxon,
    /// Between subjects: Welch's ANOVA.
    WelchAnova,
    /// Between subjects: the Kruskal–Wallis test.
    KruskalWallis,
    /// Between subjects, two conditions: Welch's t test.
    WelchT,
    /// Between subjects, two conditions: the Mann–Whitney test.
    MannWhitney,
}

impl Test {
    /// Whether it needs everyone to have seen every condition compared.
    pub fn is_within(self) -> bool {
        self.kind().design() == DesignKind::Within
    }

    /// Whether it compares exactly two conditions.
    pub fn is_pairwise(self) -> bool {
        self.kind().is_pairwise()
    }

    pub(super) fn kind(self) -> TestKind {
        match self {
            Self::Anova => TestKind::Anova,
            Self::Friedman => TestKind::Friedman,
            Self::PairedT => TestKind::PairedT,
            Self::Wilcoxon => TestKind::Wilcoxon,
            Self::WelchAnova => TestKind::WelchAnova,
            Self::KruskalWallis => TestKind::KruskalWallis,
            Self::WelchT => TestKind::WelchT,
            Self::MannWhitney => TestKind::MannWhitney,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counterpart_and_a_nearest_test_can_stand_in_for_their_test() {
        for &test in TestKind::ALL {
            let counterpart = test.declaration().counterpart;
            assert_eq!(counterpart.design() == test.design(), test.suits_any_design(), "{test:?}");
            assert_eq!(counterpart.is_pairwise(), test.is_pairwise(), "{test:?}");
            assert_eq!(test.nearest().kind().design(), test.design(), "{test:?}");
            assert_eq!(test.nearest().is_pairwise(), test.is_pairwise(), "{test:?}");
        }
    }

    #[test]
    fn a_released_test_is_read_and_written_as_itself() {
        let released = schemars::schema_for!(Test).to_value();
        let names = released["oneOf"].as_array().unwrap().iter().map(|variant| &variant["const"]);
        assert_eq!(names.len(), 8);
        for name in names {
            let test = Test::deserialize(name).unwrap();
            assert_eq!(TestKind::deserialize(name).unwrap().nearest(), test);
            assert_eq!(test.kind().name(), name);
        }
    }
}

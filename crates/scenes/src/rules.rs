//! Versions of a scene's rules. Every one that was released stays runnable, since logs and recordings name them.

/// A record names rules that this program doesn't have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it ran under rules of version {version}, and this program has versions 1 to {newest}")]
#[non_exhaustive]
pub struct UnknownRules {
    /// What the record names.
    pub version: u32,
    /// The latest that there is.
    pub newest: u32,
}

/// Declares a scene's `Rules`, from its versions, the oldest first.
macro_rules! versions {
    ($($(#[$description:meta])* $version:ident = $number:literal,)+) => {
        /// The versions of the rules. A change to what an input does adds one, and the code that differs matches on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Rules {
            $($(#[$description])* $version = $number,)+
        }

        impl Rules {
            /// Every version, the oldest first.
            pub const ALL: &[Self] = &[$(Self::$version),+];
            /// That of a new game.
            pub const CURRENT: Self = Self::ALL[Self::ALL.len() - 1];

            /// The number that logs hold.
            pub const fn version(self) -> u32 {
                self as u32
            }

            /// The rules that a log names.
            ///
            /// # Errors
            /// If no release up to this one has had them.
            pub fn of(version: u32) -> Result<Self, $crate::UnknownRules> {
                let found = Self::ALL.iter().copied().find(|rules| rules.version() == version);
                found.ok_or($crate::UnknownRules { version, newest: Self::CURRENT.version() })
            }
        }
    };
}

pub(crate) use versions;

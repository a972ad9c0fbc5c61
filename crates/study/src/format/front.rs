use serde::Deserialize;

use super::Language;

/// `front.json`: the studies that a site's front page offers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Front {
    /// As in a study file.
    #[serde(default)]
    pub languages: Vec<Language>,
    /// The main ones.
    pub studies: Vec<Offer>,
    /// Further ones, listed beneath.
    #[serde(default)]
    pub examples: Vec<Offer>,
}

/// A study on the front page.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// Its file's name under `studies/`, without ".json".
    pub study: String,
    /// Its heading.
    pub title: String,
    /// A sentence or two.
    #[serde(default)]
    pub about: String,
}

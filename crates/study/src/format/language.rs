use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A language in which a study can be taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Language {
    /// Its tag, such as "en" or "pt-PT". Buttons and messages come from locales/TAG.json.
    pub code: String,
    /// The locale file that translates this study's own texts. The first language needs none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub translation: Option<String>,
}

impl Language {
    /// The path of the file with its buttons and messages.
    pub fn locale(&self) -> String {
        format!("locales/{}.json", self.code)
    }
}

/// Text in one language: the interface's, a study's, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Locale {
    /// Where an editor finds this file's schema.
    #[serde(rename = "$schema", default, skip_serializing)]
    #[schemars(!skip_serializing)]
    pub schema: Option<String>,
    /// The version of the file format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// What the language's speakers call it.
    #[serde(default)]
    pub name: String,
    /// Whether it is written from right to left.
    #[serde(default)]
    pub right_to_left: bool,
    /// Shown on the consent page: who translated this, and whether anyone has validated it.
    #[serde(default)]
    pub note: String,
    /// The interface's buttons and messages, by their ids in locales/en.json.
    #[serde(default)]
    pub words: BTreeMap<String, String>,
    /// A study's texts and paragraphs, each by its exact wording in the study's first language.
    #[serde(default)]
    pub texts: BTreeMap<String, String>,
}

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Where logs go. Participants can always download theirs too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub enum Delivery {
    /// To the collector when `affectarium serve` serves the site; otherwise download only.
    #[default]
    Auto,
    /// Nowhere: participants download their log and send it to you.
    Download,
    /// To `affectarium serve`, after every step.
    Collector {
        /// Its address, such as `https://data.example.org/`. Leave it out if it also serves the site.
        #[serde(default)]
        url: String,
    },
    /// To DataPipe, once the last answer is in.
    Datapipe {
        /// The experiment's id at DataPipe.
        #[schemars(length(min = 1))]
        experiment_id: String,
        /// DataPipe's address.
        #[serde(default = "datapipe")]
        url: String,
        /// Upload the recruiter's ids too. What DataPipe stores is often public.
        #[serde(default)]
        include_recruiter_ids: bool,
    },
    /// To the JATOS server that hosts the site, after every step.
    Jatos,
}

fn datapipe() -> String {
    "https://pipe.jspsych.org".into()
}

/// How a participant gets their order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct AssignmentSettings {
    /// Who decides. If that fails the order is drawn at random, and the log says so.
    pub method: Assigner,
    /// For the collector and JATOS: after this many minutes without a sign of life, a run's slot is freed.
    #[schemars(range(min = 1, max = 1440))]
    pub slot_minutes: u32,
    /// For the collector and JATOS: the id of a single choice before the repeat. Orders are balanced among those who
    /// give each answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stratify_by: Option<String>,
}

impl Default for AssignmentSettings {
    fn default() -> Self {
        Self { method: Assigner::Auto, slot_minutes: 30, stratify_by: None }
    }
}

/// Who decides a participant's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Assigner {
    /// The collector if logs go to it; otherwise chance.
    Auto,
    /// Chance.
    Random,
    /// The collector gives out the least-filled order.
    Collector,
    /// The number in the link (`&n=7`), in shuffled blocks. `affectarium links` prints the links.
    Links,
    /// DataPipe's counter. Set its number of conditions to the number of orders.
    Datapipe,
    /// The least-filled order, by a tally in JATOS's batch data.
    Jatos,
}

/// What is taken from, and given back to, a recruiting service.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Recruiter {
    /// The link's parameters to record, such as "PROLIFIC_PID". No others are.
    #[schemars(length(max = 20))]
    pub parameters: Vec<String>,
    /// Codes and redirects. They are never copied into a log.
    #[serde(skip_serializing)]
    #[schemars(!skip_serializing)]
    pub codes: Codes,
}

/// What a participant takes back to the recruiter, for each way that a run can end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Codes {
    /// Given once the log is acknowledged; with download only, once it is downloaded.
    pub completed: Exit,
    /// Given instead when delivery keeps failing, after the download. It tells you to ask for the file.
    pub undelivered: Exit,
    /// Given to someone who does not consent.
    pub declined: Exit,
    /// Given to someone who withdraws.
    pub withdrawn: Exit,
    /// Given to someone whose device lacks what the study `requires`. Without it they get one of the two above.
    #[serde(skip_serializing_if = "Exit::is_empty")]
    pub ineligible: Exit,
    /// Given to someone who is screened out.
    #[serde(skip_serializing_if = "Exit::is_empty")]
    pub screened_out: Exit,
}

/// A code to show, an address to go on to, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Exit {
    /// The code to show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// The address to go on to. `{NAME}` stands for the recorded parameter of that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redirect: Option<String>,
}

impl Codes {
    pub(crate) fn each(&self) -> [(&'static str, &Exit); 6] {
        [
            ("completed", &self.completed),
            ("undelivered", &self.undelivered),
            ("declined", &self.declined),
            ("withdrawn", &self.withdrawn),
            ("ineligible", &self.ineligible),
            ("screened_out", &self.screened_out),
        ]
    }
}

impl Recruiter {
    /// Whether a parameter's value can be someone's id: it is not blank, nor a placeholder that the recruiter should
    /// have replaced, such as `{{%PROLIFIC_PID%}}` or `%SURVEY_CODE%`.
    pub fn is_id(value: &str) -> bool {
        const BRACKETS: [(&str, &str); 6] =
            [("{", "}"), ("${", "}"), ("%", "%"), ("[", "]"), ("<", ">"), ("%7B", "%7D")];
        let value = value.trim();
        !value.is_empty()
            && !BRACKETS.iter().any(|(open, close)| value.starts_with(open) && value.ends_with(close))
    }
}

impl Exit {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// With the link's parameters filled into the redirect. Without one that it needs, there is no redirect.
    pub(crate) fn filled(&self, parameters: &BTreeMap<String, String>) -> Self {
        let fill = |template: &String| {
            let mut parts = template.split('{');
            let mut url = parts.next().unwrap_or_default().to_owned();
            for (name, rest) in parts.map(|part| part.split_once('}').unwrap_or(("", part))) {
                let value = parameters.get(name)?;
                url.extend(percent_encoding::utf8_percent_encode(value, UNSAFE_IN_URLS));
                url.push_str(rest);
            }
            Some(url)
        };
        Self { code: self.code.clone(), redirect: self.redirect.as_ref().and_then(fill) }
    }
}

const UNSAFE_IN_URLS: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'_');

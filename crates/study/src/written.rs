//! Our own types as JSON. Writing them can't fail, since their maps have only text for keys.

use serde::Serialize;
use serde_json::Value;

pub(crate) fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only text for keys")
}

/// By way of text, so that each type has one writer in the participant's page.
pub(crate) fn value(value: &impl Serialize) -> Value {
    serde_json::from_str(&text(value)).expect("we have just written it")
}

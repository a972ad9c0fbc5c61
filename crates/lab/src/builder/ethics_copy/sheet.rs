//! One screen of the printed copy.

use affectarium_study::format::Condition;
use yew::Html;

pub struct Sheet {
    pub title: String,
    /// Who sees it, and when.
    pub note: String,
    pub content: Html,
}

pub fn sheet(title: &str, note: &str, content: Html) -> Sheet {
    Sheet { title: title.into(), note: note.into(), content }
}

pub fn named(condition: &Condition) -> String {
    if condition.label.is_empty() {
        condition.id.clone()
    } else {
        format!("{} ({})", condition.id, condition.label)
    }
}

use serde::Serialize;

/// Always true.
#[doc(hidden)]
#[deprecated(note = "every build puts its faults into words")]
pub const EXPLAINS: bool = true;

/// The same as `format!`.
#[doc(hidden)]
#[deprecated(note = "use `format!`")]
#[macro_export]
macro_rules! explain {
    ($($argument:tt)*) => {
        format!($($argument)*)
    };
}

/// A fault in a file: where it is, what is wrong, and what would likely mend it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{path}: {message}. {fix}")]
#[non_exhaustive]
pub struct Problem {
    /// The place in the JSON, such as `network[2].rows[0].fading`.
    pub path: String,
    /// What is wrong.
    pub message: String,
    /// What to try, as a sentence.
    pub fix: String,
}

impl Problem {
    pub(crate) fn new(path: impl Into<String>, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into(), fix: fix.into() }
    }
}

/// Names in quotes for a message, cut short if there are many.
pub(crate) fn quoted(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 12;
    let mut names = names.into_iter();
    let mut shown: Vec<_> = names.by_ref().take(SHOWN).map(|name| format!("{:?}", name.as_ref())).collect();
    if names.next().is_some() {
        shown.push("…".into());
    }
    if shown.is_empty() { "none".into() } else { shown.join(", ") }
}

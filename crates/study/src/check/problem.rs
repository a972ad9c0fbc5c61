use std::fmt::{self, Display};

use serde::Serialize;

use super::Code;

/// A list stops here: past it, the file is probably not what it was taken for.
const MAX_PROBLEMS: usize = 200;

/// Whether a problem stops the study from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It does, unless a release ran such studies, as with [`Code::SurveyCode`]. Mend it either way.
    Error,
    /// It doesn't, but see to it before recruiting.
    Warning,
}

/// One thing wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it stops the study.
    pub severity: Severity,
    /// What kind of problem it is.
    #[serde(flatten)]
    pub code: Code,
    /// Where, such as `steps[2].questions[0].points`; in another file, after that file's path.
    pub path: String,
    /// What is wrong.
    pub message: String,
    /// What would likely mend it.
    pub fix: String,
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        let separator = if self.path.is_empty() { "" } else { ": " };
        write!(f, "{severity}: {}{separator}{}", self.path, self.message)?;
        if self.fix.is_empty() { Ok(()) } else { write!(f, "\n  {}", self.fix) }
    }
}

/// The problems found so far.
#[derive(Default)]
pub struct Problems {
    list: Vec<Problem>,
    /// Places that hold a stand-in for something unreadable, about which no more is said.
    patched: Vec<String>,
    errors: usize,
    unlisted: usize,
}

impl Problems {
    pub(crate) fn error(&mut self, code: Code, path: &str, message: impl Display, fix: impl Display) {
        self.errors += 1;
        self.add(Severity::Error, code, path, message, fix);
    }

    /// An error in something that a release accepted. It is listed as one, but stored studies must still run.
    pub(crate) fn tolerated(&mut self, code: Code, path: &str, message: impl Display, fix: impl Display) {
        self.add(Severity::Error, code, path, message, fix);
    }

    pub(crate) fn warning(&mut self, code: Code, path: &str, message: impl Display, fix: impl Display) {
        self.add(Severity::Warning, code, path, message, fix);
    }

    /// Reports that `name` is not one of `known`.
    pub(crate) fn unknown<'a>(
        &mut self,
        code: Code,
        path: &str,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        let known: Vec<&str> = known.into_iter().collect();
        self.error(code, path, format!("unknown {what} {}", quote(name)), suggestion(name, &known));
    }

    fn add(&mut self, severity: Severity, code: Code, path: &str, message: impl Display, fix: impl Display) {
        let inside = |place: &String| {
            path.strip_prefix(place.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        if self.is_full() {
            self.unlisted += 1;
        } else if !self.patched.iter().any(inside) {
            let problem = Problem {
                severity,
                code,
                path: path.into(),
                message: message.to_string(),
                fix: fix.to_string(),
            };
            if !self.list.contains(&problem) {
                self.list.push(problem);
            }
        }
    }

    /// Forgets the latest problem if an earlier one says the same of another place, as one slip may fill a column.
    pub(crate) fn drop_repeat(&mut self) {
        if let [earlier @ .., last] = &self.list[..]
            && earlier.iter().any(|it| it.message == last.message)
        {
            self.list.pop();
        }
    }

    pub(crate) fn mark_patched(&mut self, path: &str) {
        if !self.is_full() {
            self.patched.push(path.into());
        }
    }

    pub(crate) fn is_patched(&self, path: &str) -> bool {
        self.patched.iter().any(|place| place == path)
    }

    pub(crate) fn is_patched_inside(&self, path: &str) -> bool {
        self.patched.iter().any(|place| place.strip_prefix(path).is_some_and(|rest| rest.starts_with('.')))
    }

    pub(crate) fn is_full(&self) -> bool {
        self.list.len() >= MAX_PROBLEMS
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Moves each problem for whose path `place` gives another.
    pub(crate) fn relocate(&mut self, place: &dyn Fn(&str) -> Option<String>) {
        for mut problem in std::mem::take(&mut self.list) {
            problem.path = place(&problem.path).unwrap_or(problem.path);
            if !self.list.contains(&problem) {
                self.list.push(problem);
            }
        }
    }

    /// Takes over the problems of another file.
    pub(crate) fn absorb(&mut self, file: &str, other: Self) {
        self.errors += other.errors;
        for Problem { severity, code, path, message, fix } in other.finish() {
            let path = if path.is_empty() { file.to_owned() } else { format!("{file}: {path}") };
            self.add(severity, code, &path, message, fix);
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Problem> {
        self.list.sort_by_key(|problem| problem.severity);
        if self.unlisted > 0 {
            self.list.push(Problem {
                severity: if self.has_errors() { Severity::Error } else { Severity::Warning },
                code: Code::TooManyProblems,
                path: String::new(),
                message: format!("there are more problems than these {MAX_PROBLEMS}"),
                fix: "Mend these, then check again.".into(),
            });
        }
        self.list
    }
}

/// In quotation marks, shortened, and with control characters made visible.
pub(super) fn quote(text: &str) -> String {
    let short: String = text.chars().take(60).collect();
    format!("{short:?}{}", if short.len() < text.len() { "…" } else { "" })
}

/// Without what people vary freely: letter case, and the marks between words.
pub(super) fn plain(name: &str) -> String {
    name.chars().take(100).filter(|it| !"_- ".contains(*it)).map(|it| it.to_ascii_lowercase()).collect()
}

/// The one of `known` that `name` is probably a slip for.
pub(super) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = plain(name);
    let scored = known.iter().map(|&it| (strsim::normalized_damerau_levenshtein(&name, &plain(it)), it));
    scored.filter(|(score, _)| *score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
}

pub(super) fn suggestion(name: &str, known: &[&str]) -> String {
    match nearest(name, known) {
        Some(near) => format!("Did you mean {}?", quote(near)),
        None if known.is_empty() => "Remove it.".into(),
        None => format!(
            "Use one of: {}.",
            known.iter().take(30).map(|it| quote(it)).collect::<Vec<_>>().join(", ")
        ),
    }
}

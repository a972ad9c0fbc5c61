//! A condition's model, with its short forms and its shuffle spelt out.

use affectarium_emotion::social;
use affectarium_scenes::line::Faces;
use serde_json::{Map, Value};

use crate::format::{Condition, Model, Study};

/// What turns events into affect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source<'a> {
    Acore,
    Social(&'a social::Settings),
    Neutral,
    Random,
    Mind(&'a str),
    Script(&'a str, &'a Map<String, Value>),
    Track(&'a str),
}

/// Where a condition's faces come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Casting<'a> {
    pub source: Source<'a>,
    pub shuffled: bool,
}

impl<'a> Casting<'a> {
    /// `None` if the condition names no model, or a shuffle of none. `has_hero` says whether the scene takes the
    /// short form `mind` before `faces`.
    pub fn of(study: &'a Study, condition: &'a Condition, has_hero: bool) -> Option<Self> {
        let Some(Model::Shuffled { of }) = &condition.model else { return Self::own(condition, has_hero) };
        let original = Self::own(study.condition(of)?, has_hero).filter(|it| !it.shuffled)?;
        Some(Self { shuffled: true, ..original })
    }

    fn own(condition: &'a Condition, has_hero: bool) -> Option<Self> {
        let mind = condition.mind.as_deref().filter(|_| has_hero);
        let source = match (&condition.model, mind, condition.faces) {
            (Some(Model::Acore), ..) | (None, None, Some(Faces::Acore)) => Source::Acore,
            (Some(Model::Neutral), ..) | (None, None, Some(Faces::Neutral)) => Source::Neutral,
            (Some(Model::Random), ..) | (None, None, Some(Faces::Random)) => Source::Random,
            (Some(Model::Social { settings }), ..) => Source::Social(settings),
            (Some(Model::Mind { file }), ..) => Source::Mind(file),
            (Some(Model::Script { file, settings }), ..) => Source::Script(file, settings),
            (Some(Model::Track { file }), ..) => Source::Track(file),
            (None, Some(file), _) => Source::Mind(file),
            (None, None, Some(Faces::Shuffled)) => {
                return Some(Self { source: Source::Acore, shuffled: true });
            }
            (Some(Model::Shuffled { .. }), ..) | (None, None, _) => return None,
        };
        Some(Self { source, shuffled: false })
    }

    /// The same, or an error that names the condition.
    pub fn needed(study: &'a Study, condition: &'a Condition, has_hero: bool) -> Result<Self, String> {
        Self::of(study, condition, has_hero).ok_or_else(|| format!("condition {} has no model", condition.id))
    }
}

impl Condition {
    /// Its hero's mind file, in either form.
    pub fn mind_file(&self) -> Option<&str> {
        match &self.model {
            Some(Model::Mind { file }) => Some(file),
            _ => self.mind.as_deref(),
        }
    }
}

impl Study {
    /// The file of the script behind a condition's faces, be they shuffled or not.
    pub fn script_of<'a>(&'a self, condition: &'a Condition) -> Option<&'a str> {
        let Source::Script(file, _) = Casting::of(self, condition, false)?.source else { return None };
        Some(file)
    }
}

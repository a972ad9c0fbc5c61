//! What a game tells a society.

use serde::{Deserialize, Serialize};

/// A character, numbered from 0 in the order of [`Society::add`](super::Society::add).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Who(pub u32);

/// Something that characters may care about, from [`Society::resource`](super::Society::resource).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Resource(pub u32);

/// An event that has been told, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EventId(pub u32);

/// A change to one resource of one character.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effect {
    /// Whose it is.
    pub who: Who,
    /// What changes.
    pub resource: Resource,
    /// Positive for a gain. 1 is as much as anyone could wish for, and more is allowed.
    pub change: f64,
    /// 1 once it has happened. Below that, it is a prospect.
    pub certainty: f64,
}

impl Effect {
    /// One that has happened.
    pub fn outcome(who: Who, resource: Resource, change: f64) -> Self {
        Self::prospect(who, resource, change, 1.0)
    }

    /// One that may happen, until a later event [settles](Event::settles) it.
    pub fn prospect(who: Who, resource: Resource, change: f64, certainty: f64) -> Self {
        Self { who, resource, change, certainty }
    }

    pub(super) fn is_outcome(&self) -> bool {
        self.certainty == 1.0
    }
}

/// Something that happened. Those whom it names see it, and so do its witnesses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// What it changes, or may change.
    pub effects: &'a [Effect],
    /// Who caused it, unless chance did.
    pub by: Option<Who>,
    /// Whom it was done to.
    pub to: Option<Who>,
    /// The earlier event whose prospects it decides. Its effects are what really came of them.
    pub settles: Option<EventId>,
    /// How praiseworthy the act is, from −1 to 1. Without it, each witness judges it by what it does to others.
    pub praise: Option<f64>,
    /// Who else sees it.
    pub witnesses: &'a [Who],
}

impl<'a> Event<'a> {
    /// One that chance caused, and that only those whom it affects see.
    pub fn new(effects: &'a [Effect]) -> Self {
        Self { effects, ..Self::default() }
    }

    /// The same, as someone's act.
    #[must_use]
    pub fn by(self, who: Who) -> Self {
        Self { by: Some(who), ..self }
    }

    /// The same, done to someone.
    #[must_use]
    pub fn to(self, who: Who) -> Self {
        Self { to: Some(who), ..self }
    }

    /// The same, as what came of an earlier event's prospects.
    #[must_use]
    pub fn settles(self, earlier: EventId) -> Self {
        Self { settles: Some(earlier), ..self }
    }

    /// The same, as praiseworthy as this whatever it does to others.
    #[must_use]
    pub fn praise(self, praise: f64) -> Self {
        Self { praise: Some(praise), ..self }
    }

    /// The same, before these witnesses.
    #[must_use]
    pub fn seen_by(self, witnesses: &'a [Who]) -> Self {
        Self { witnesses, ..self }
    }
}

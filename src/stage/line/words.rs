use super::story::Deed;

/// The scene's own text. The default is English, and names no feeling.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineWords {
    /// The scene's accessible name.
    pub scene: String,
    /// The sign over the counter.
    pub sign: String,
    /// The legend's name for the bar.
    pub health: String,
    /// The legend's name for the frame.
    pub reputation: String,
    /// The legend's label for a full frame.
    pub high: String,
    /// The legend's label for a drained frame.
    pub low: String,
    /// Beneath someone who is trying to pass.
    pub passing: String,
    /// Beneath someone who resists a passer.
    pub protesting: String,
    /// Beneath someone who does not resist a passer.
    pub yielding: String,
    /// Beneath a passer who succeeded.
    pub got_past: String,
    /// Beneath a passer who failed.
    pub blocked: String,
    /// Beneath someone whose passer failed.
    pub kept_place: String,
    /// Beneath someone who was passed.
    pub lost_place: String,
    /// Beneath the buyer.
    pub buying: String,
}

impl Default for LineWords {
    fn default() -> Self {
        Self {
            scene: "People queueing at a shop counter for a new video game".into(),
            sign: "New game".into(),
            health: "Health".into(),
            reputation: "Reputation".into(),
            high: "high".into(),
            low: "low".into(),
            passing: "Tries to pass".into(),
            protesting: "Protests".into(),
            yielding: "Stays put".into(),
            got_past: "Gets past".into(),
            blocked: "Fails to pass".into(),
            kept_place: "Keeps place".into(),
            lost_place: "Loses place".into(),
            buying: "Buys".into(),
        }
    }
}

impl LineWords {
    pub(super) fn caption(&self, deed: Deed) -> &str {
        match deed {
            Deed::Passing => &self.passing,
            Deed::Protesting => &self.protesting,
            Deed::Yielding => &self.yielding,
            Deed::GotPast => &self.got_past,
            Deed::Blocked => &self.blocked,
            Deed::KeptPlace => &self.kept_place,
            Deed::LostPlace => &self.lost_place,
            Deed::Buying => &self.buying,
        }
    }
}

//! The builder's sections, and their addresses.

use super::editor::Editor;
use crate::address;

const NEW: &str = "new";

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Basics,
    Steps,
    Stories,
    Conditions,
    Cast,
    Languages,
    Delivery,
    Analysis,
    Preview,
    Download,
    Files,
}

impl Section {
    /// In the order of the work. Those after the download are [rare](Section::is_rare).
    pub const ALL: [Self; 11] = [
        Self::Basics,
        Self::Conditions,
        Self::Stories,
        Self::Steps,
        Self::Analysis,
        Self::Delivery,
        Self::Preview,
        Self::Download,
        Self::Cast,
        Self::Languages,
        Self::Files,
    ];

    /// Whether most studies do without it.
    pub fn is_rare(self) -> bool {
        matches!(self, Self::Cast | Self::Languages | Self::Files)
    }

    /// The one that the page's address names.
    pub fn named() -> Option<Self> {
        let id = address::part(2)?;
        Self::ALL.into_iter().find(|section| section.id() == id)
    }

    /// The last part of its address.
    pub fn id(self) -> &'static str {
        match self {
            Self::Basics => "basics",
            Self::Steps => "steps",
            Self::Stories => "stories",
            Self::Conditions => "conditions",
            Self::Cast => "cast",
            Self::Languages => "languages",
            Self::Delivery => "delivery",
            Self::Analysis => "analysis",
            Self::Preview => "preview",
            Self::Download => "download",
            Self::Files => "files",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Basics => "Basics",
            Self::Steps => "Steps",
            Self::Stories => "Stories",
            Self::Conditions => "Conditions",
            Self::Cast => "Photographs",
            Self::Languages => "Languages",
            Self::Delivery => "Data and recruiting",
            Self::Analysis => "Analysis plan",
            Self::Preview => "Preview and print",
            Self::Download => "Download",
            Self::Files => "Files",
        }
    }

    pub fn address(self, editor: &Editor) -> String {
        format!("#build/{}/{}", editor.state().record.id, self.id())
    }
}

/// The id of the draft that the page's address names.
pub fn draft_id() -> Option<String> {
    address::part(1).filter(|id| id != NEW)
}

/// The template that it names instead.
pub fn template() -> Option<String> {
    address::part(2).filter(|_| address::part(1).is_some_and(|id| id == NEW))
}

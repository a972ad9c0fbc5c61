//! Where JATOS serves a page: in the folder `…/publix/RUN/COMPONENT/`, which is new for each visit to a link.

use gloo::utils::window;

use crate::browser::page::{page_folder, property};

#[derive(Clone)]
pub struct Address {
    /// What comes before `/publix/`, where JATOS is under a sub-path.
    base: String,
    /// The JATOS run's uuid.
    pub run: String,
    component: String,
}

thread_local! {
    /// Read once, since the page's address becomes the study link when the JATOS run ends.
    static HERE: Option<Address> = Address::of(&page_folder()).filter(|_| property(&window(), "jatos").is_object());
}

impl Address {
    /// This page's, if JATOS serves it.
    pub fn here() -> Option<Self> {
        HERE.with(Clone::clone)
    }

    pub fn of(folder: &str) -> Option<Self> {
        let (base, rest) = folder.rsplit_once("/publix/")?;
        let (run, component) = rest.strip_suffix('/')?.split_once('/')?;
        Some(Self { base: base.into(), run: run.into(), component: component.into() })
    }

    /// The folder without its run, which is the same for everyone in a study.
    pub fn site(&self) -> String {
        format!("{}/publix/{}/", self.base, self.component)
    }

    pub fn study_link(&self, code: &str) -> String {
        format!("{}/publix/{code}", self.base)
    }
}

//! What every step's page has: its words, a heading, its text, and one way forward.

use affectarium_study::controller::{Event, Screen};
use affectarium_study::format::{Step, StepKind};
use affectarium_study::log::Status;
use affectarium_study::{Page, Wording};
use web_sys::HtmlFormElement;
use yew::prelude::*;

use super::driver::View;
use super::{markdown, ui};

impl View {
    /// The page on show, and its index.
    pub fn page(&self) -> Option<(usize, Page<'_>)> {
        if let Screen::Page(index, page) = self.controller.screen() { Some((index, page)) } else { None }
    }

    pub fn wording(&self) -> &Wording {
        self.controller.wording()
    }

    /// The interface's text of this id, with `{contact}` filled in.
    pub fn say(&self, id: &str) -> String {
        self.wording().fill(id, &[("contact", self.contact())])
    }

    /// A paragraph of that text.
    pub fn paragraph(&self, class: &'static str, id: &str) -> Html {
        ui::say("p", class, &self.say(id))
    }

    /// A button with that text, which sends `event`.
    pub fn button(&self, id: &str, class: &'static str, event: Event) -> Html {
        let driver = self.driver.clone();
        ui::button(&self.say(id), class, Callback::from(move |_| driver.send(event.clone())))
    }

    /// A form whose way forward has that text, and sends `event`.
    pub fn form(&self, id: &str, event: Event, children: &[Html]) -> Html {
        let driver = self.driver.clone();
        let on_submit = Callback::from(move |_: HtmlFormElement| driver.send(event.clone()));
        ui::form(&self.say(id), on_submit, children, Html::default())
    }

    /// Whom to write to, in running text.
    fn contact(&self) -> &str {
        let contact = self.controller.bundle().study.contact.trim();
        if contact.is_empty() { self.wording().say("page.contact") } else { contact }
    }

    /// With `{trial}`, `{trials}` and `{contact}` filled in.
    pub fn fill(&self, text: &str) -> String {
        if !text.contains('{') {
            return text.into();
        }
        let number = |page: &Page| page.trial.map_or(0, |trial| trial.number);
        let trial = self.page().map_or(0, |(_, page)| number(&page)).to_string();
        let trials = self.controller.pages().iter().map(number).max().unwrap_or_default().to_string();
        self.wording()
            .with_values(text, &[("trial", &trial), ("trials", &trials), ("contact", self.contact())])
    }

    /// One of the study's texts, translated and filled in.
    pub fn own(&self, text: &str) -> String {
        self.fill(self.wording().translate(text))
    }

    pub fn title(&self, step: &Step) -> String {
        match (step.title.as_str(), &step.kind) {
            ("", StepKind::Done) => self.say("done.title"),
            ("", StepKind::Debrief) => self.say("page.debrief"),
            ("", _) => self.own(&self.controller.bundle().study.title),
            (title, _) => self.own(title),
        }
    }

    /// A step's text; a debrief's is followed by the credits.
    pub fn text(&self, step: &Step) -> Html {
        let mut parts = markdown::render(self, &self.wording().translate_markdown(&step.text.source()));
        if let StepKind::Debrief = step.kind {
            for credit in self.controller.bundle().credits() {
                parts.push(ui::say("p", "muted", self.wording().translate(&credit)));
            }
        }
        ui::element("div", "prose", &parts)
    }

    /// A step's heading and text.
    pub fn introduction(&self, step: &Step) -> Html {
        ui::group(&[ui::heading(&self.title(step)), self.text(step)])
    }
}

/// A page to read.
pub fn text_page(view: &View, index: usize, step: &Step) -> Html {
    // It feels like the end, but only the last page says whether the answers arrived, and what to do if not.
    let answered = view.controller.run().is_some_and(|run| run.log().status == Status::Complete);
    let reminder = ui::when(answered, view.paragraph("notice", "page.unfinished"));
    view.form("page.continue", Event::Next(index), &[view.introduction(step), reminder])
}

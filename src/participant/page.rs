//! What every step's page has: its words, a heading, its text, and one way forward.

use affectarium_study::Wording;
use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use affectarium_study::log::Status;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlFormElement;
use yew::prelude::*;

use super::driver::View;
use super::{markdown, ui};

impl View {
    pub fn wording(&self) -> &Wording {
        self.controller.wording()
    }

    /// The interface's text of this id, with `{contact}` filled in.
    pub fn say(&self, id: &str) -> String {
        self.controller.fill(self.wording().say(id))
    }

    /// The same, with `{number}` and `{count}`.
    pub fn counted(&self, id: &str, number: usize, count: usize) -> String {
        self.wording().fill(id, &[("number", &number.to_string()), ("count", &count.to_string())])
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

    /// A page that is read and left.
    pub fn reading(&self, content: Html) -> Html {
        // It feels like the end, but only the last page says whether the answers arrived, and what to do if not.
        let is_answered = self.run().log().status == Status::Complete;
        let reminder = ui::when(is_answered, self.paragraph("notice", "page.unfinished"));
        self.form("page.continue", Event::Next(self.run().index()), &[content, reminder])
    }

    /// A button with that text, which ends this sitting and loads the study anew.
    pub fn afresh_button(&self, id: &str, class: &'static str) -> Html {
        let driver = self.driver.clone();
        ui::button(&self.say(id), class, Callback::from(move |_| spawn_local(driver.clone().start_afresh())))
    }

    /// One of the study's texts, translated and filled in.
    pub fn own(&self, text: &str) -> String {
        self.controller.fill(self.wording().translate(text))
    }

    /// A step's heading. Without one it is the interface's text `otherwise`, or else the study's title.
    pub fn title(&self, step: &Step, otherwise: Option<&str>) -> String {
        match (step.title.as_str(), otherwise) {
            ("", Some(id)) => self.say(id),
            ("", None) => self.own(&self.controller.bundle().study.title),
            (title, _) => self.own(title),
        }
    }

    /// A step's text.
    pub fn text(&self, step: &Step) -> Html {
        ui::element("div", "prose", &markdown::render(self, &self.controller.prose(step)))
    }

    /// A step's heading and text.
    pub fn introduction(&self, step: &Step) -> Html {
        ui::group(&[ui::heading(&self.title(step, None)), self.text(step)])
    }
}

//! A study's texts as one participant reads them.

use super::{Controller, Screen};
use crate::Page;
use crate::format::Step;
use crate::markdown::{self, Element, Node};

impl Controller {
    /// `text` with `{trial}`, `{trials}` and `{contact}` filled in.
    #[doc(hidden)]
    pub fn fill(&self, text: &str) -> String {
        if !text.contains('{') {
            return text.into();
        }
        let number = |page: &Page| page.trial.map_or(0, |trial| trial.number);
        let trial = if let Screen::Page(_, page) = self.screen() { number(&page) } else { 0 }.to_string();
        let trials = self.pages().iter().map(number).max().unwrap_or_default().to_string();
        let contact = match self.bundle.study.contact.trim() {
            "" => self.wording.say("page.contact"),
            contact => contact,
        };
        self.wording.with_values(text, &[("trial", &trial), ("trials", &trials), ("contact", contact)])
    }

    /// A step's text, translated, filled in, and fit for a page: links go only to the web or to mail, and headings
    /// stand below the page's own.
    #[doc(hidden)]
    pub fn prose(&self, step: &Step) -> Vec<Node> {
        self.for_page(markdown::parse(&self.wording.translate_markdown(&step.text.source())))
    }

    fn for_page(&self, nodes: Vec<Node>) -> Vec<Node> {
        let fit = |node| match node {
            Node::Text(text) => Node::Text(self.fill(&text)),
            Node::Element(Element { tag, target, children }) => {
                let tag = match tag {
                    "h1" => "h2",
                    "h4" | "h5" | "h6" => "h3",
                    "a" if !is_safe_link(&target) => "span",
                    tag => tag,
                };
                Node::Element(Element { tag, target, children: self.for_page(children) })
            }
        };
        nodes.into_iter().map(fit).collect()
    }
}

fn is_safe_link(url: &str) -> bool {
    ["http://", "https://", "mailto:"].iter().any(|scheme| url.to_ascii_lowercase().starts_with(scheme))
}

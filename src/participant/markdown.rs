//! Markdown as page nodes. Nothing in it becomes markup: HTML shows as text, and links go only to the web or to mail.

use affectarium_study::markdown::{self, Element, Node};
use yew::prelude::*;

use super::driver::View;
use super::ui;

pub fn render(view: &View, source: &str) -> Vec<Html> {
    nodes(view, &markdown::parse(source))
}

fn nodes(view: &View, nodes: &[Node]) -> Vec<Html> {
    let node = |node: &Node| match node {
        Node::Text(text) => ui::text(&view.fill(text)),
        Node::Element(inner) => element(view, inner),
    };
    nodes.iter().map(node).collect()
}

fn element(view: &View, Element { tag, target, children }: &Element) -> Html {
    let inner = nodes(view, children);
    match (*tag, view.driver.setting().images.urls.get(target)) {
        // The step's title is the page's one first-level heading.
        ("h1" | "h2", _) => ui::element("h2", "", &inner),
        ("h4" | "h5" | "h6", _) => ui::element("h3", "", &inner),
        ("a", _) if is_safe_link(target) => {
            ui::tagged("a", &[("href", target), ("target", "_blank"), ("rel", "noopener noreferrer")], &inner)
        }
        ("img", Some(address)) => html! { <img src={address.clone()} alt={view.fill(&plain(children))} /> },
        ("a" | "img", _) => ui::element("span", "", &inner),
        (tag, _) => ui::tagged(tag, &[("start", target)], &inner),
    }
}

fn plain(nodes: &[Node]) -> String {
    nodes.iter().fold(String::new(), |all, node| match node {
        Node::Text(text) => all + text,
        Node::Element(inner) => all + &plain(&inner.children),
    })
}

fn is_safe_link(url: &str) -> bool {
    ["http://", "https://", "mailto:"].iter().any(|scheme| url.to_ascii_lowercase().starts_with(scheme))
}

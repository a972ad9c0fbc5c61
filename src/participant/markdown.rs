//! A step's prose as page nodes.

use affectarium_study::markdown::{self, Element, Node};
use yew::prelude::*;

use super::driver::View;
use super::ui;

pub fn render(view: &View, nodes: &[Node]) -> Vec<Html> {
    let node = |node: &Node| match node {
        Node::Text(text) => ui::text(text),
        Node::Element(inner) => element(view, inner),
    };
    nodes.iter().map(node).collect()
}

fn element(view: &View, element: &Element) -> Html {
    let inner = render(view, &element.children);
    match (element.tag, view.driver.setting().images.urls.get(&element.target)) {
        ("img", Some(address)) => {
            html! { <img src={address.clone()} alt={markdown::plain(&element.children)} /> }
        }
        ("img", None) => ui::element("span", "", &inner),
        (tag, _) => ui::tagged(tag, &element.attributes(), &inner),
    }
}

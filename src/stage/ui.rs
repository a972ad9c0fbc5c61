//! Plain elements. They make less code than `html!` does.

use yew::prelude::*;
use yew::virtual_dom::VTag;

pub fn text(text: &str) -> Html {
    Html::from(text)
}

/// An element with a class, unless that is empty.
pub fn element(tag: &'static str, class: &'static str, children: &[Html]) -> Html {
    tagged(tag, &[("class", class)], children)
}

/// An element with those of `attributes` that are not empty.
pub fn tagged(tag: &'static str, attributes: &[(&'static str, &str)], children: &[Html]) -> Html {
    build(tag, attributes, children).into()
}

fn build(tag: &'static str, attributes: &[(&'static str, &str)], children: &[Html]) -> VTag {
    let mut element = VTag::new(tag);
    for &(name, value) in attributes.iter().filter(|attribute| !attribute.1.is_empty()) {
        element.add_attribute(name, value.to_owned());
    }
    children.iter().for_each(|child| element.add_child(child.clone()));
    element
}

/// An element that holds only text.
pub fn say(tag: &'static str, class: &'static str, words: &str) -> Html {
    element(tag, class, &[text(words)])
}

pub fn group(children: &[Html]) -> Html {
    children.iter().cloned().collect()
}

/// `html` if `shown`, and otherwise nothing in its place.
pub fn when(shown: bool, html: Html) -> Html {
    if shown { html } else { Html::default() }
}

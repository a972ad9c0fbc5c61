//! Markdown as page nodes. Nothing in it becomes markup: HTML shows as text, and links go only to the web or to mail.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TextMergeStream};
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// Deeper nesting is flattened, since drawing it would overflow the stack.
const MAX_DEPTH: usize = 24;

/// `fill` replaces placeholders in the text; `images` gives the address of each loaded image.
pub fn render(source: &str, fill: &dyn Fn(&str) -> String, images: &BTreeMap<String, String>) -> Html {
    let mut open: Vec<(Option<Tag>, Vec<Html>, String)> = vec![(None, Vec::new(), String::new())];
    let mut flattened = 0;
    for event in TextMergeStream::new(Parser::new(source)) {
        let (node, plain) = match event {
            Event::Start(_) if open.len() > MAX_DEPTH => {
                flattened += 1;
                continue;
            }
            Event::End(_) if flattened > 0 => {
                flattened -= 1;
                continue;
            }
            Event::Start(tag) => {
                open.push((Some(tag), Vec::new(), String::new()));
                continue;
            }
            Event::End(_) => match open.pop() {
                Some((Some(tag), children, plain)) => (element(tag, children, &plain, images), plain),
                _ => break,
            },
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                (Html::from(fill(&text)), fill(&text))
            }
            Event::Code(code) => (html! { <code>{ &*code }</code> }, code.into_string()),
            Event::SoftBreak => (Html::from(" "), " ".into()),
            Event::HardBreak => (html! { <br /> }, " ".into()),
            Event::Rule => (html! { <hr /> }, String::new()),
            _ => continue,
        };
        if let Some((_, siblings, text)) = open.last_mut() {
            siblings.push(node);
            text.push_str(&plain);
        }
    }
    open.into_iter().flat_map(|(_, nodes, _)| nodes).collect()
}

fn element(tag: Tag, children: Vec<Html>, plain: &str, images: &BTreeMap<String, String>) -> Html {
    let name = match &tag {
        Tag::Paragraph | Tag::HtmlBlock => "p",
        // The step's title is the page's one first-level heading.
        Tag::Heading { level, .. } if *level <= HeadingLevel::H2 => "h2",
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(start)) => return html! { <ol start={start.to_string()}>{ for children }</ol> },
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Link { link_type: pulldown_cmark::LinkType::Email, dest_url, .. } => {
            return html! { <a href={format!("mailto:{dest_url}")}>{ for children }</a> };
        }
        Tag::Link { dest_url, .. } if is_safe_link(dest_url) => {
            return html! { <a href={dest_url.to_string()} target="_blank" rel="noopener noreferrer">{ for children }</a> };
        }
        Tag::Image { dest_url, .. } if images.contains_key(&**dest_url) => {
            return html! { <img src={images[&**dest_url].clone()} alt={plain.to_owned()} /> };
        }
        _ => "span",
    };
    let mut element = VTag::new(name);
    element.add_children(children);
    element.into()
}

fn is_safe_link(url: &str) -> bool {
    ["http://", "https://", "mailto:"].iter().any(|scheme| url.to_ascii_lowercase().starts_with(scheme))
}

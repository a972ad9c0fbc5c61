//! Markdown as a tree. It follows CommonMark, except that HTML is only text.

use pulldown_cmark::{Event, LinkType, Parser, Tag};

/// What nests deeper than this keeps its text and loses its markup, since drawing it would overflow the stack.
const MAX_DEPTH: usize = 24;

/// A piece of a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    /// Plain text.
    Text(String),
    /// An element with what is in it.
    Element(Element),
}

/// An element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// Its name in HTML.
    pub tag: &'static str,
    /// A link's or an image's address, or a numbered list's first number.
    pub target: String,
    /// What is in it.
    pub children: Vec<Node>,
}

/// Reads Markdown. Any text is valid.
pub fn parse(source: &str) -> Vec<Node> {
    read(&mut Parser::new(source), 0)
}

/// The nodes up to the end of the element that is open.
fn read(events: &mut Parser, depth: usize) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut too_deep = 0;
    while let Some(event) = events.next() {
        match event {
            Event::Start(_) if depth == MAX_DEPTH => too_deep += 1,
            Event::End(_) if too_deep > 0 => too_deep -= 1,
            Event::Start(tag) => {
                let (name, target) = named(tag);
                nodes.push(element(name, target, read(events, depth + 1)));
            }
            Event::End(_) => break,
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => add_text(&mut nodes, &text),
            Event::SoftBreak => add_text(&mut nodes, "\n"),
            Event::Code(code) => {
                nodes.push(element("code", String::new(), vec![Node::Text(code.to_string())]))
            }
            Event::HardBreak => nodes.push(element("br", String::new(), Vec::new())),
            Event::Rule => nodes.push(element("hr", String::new(), Vec::new())),
            // Extensions, none of which is switched on.
            _ => {}
        }
    }
    nodes
}

fn element(tag: &'static str, target: String, children: Vec<Node>) -> Node {
    Node::Element(Element { tag, target, children })
}

/// The parser splits text at any sign that might have been markup, even inside a `{placeholder}`.
fn add_text(nodes: &mut Vec<Node>, text: &str) {
    match nodes.last_mut() {
        Some(Node::Text(before)) => before.push_str(text),
        _ => nodes.push(Node::Text(text.into())),
    }
}

fn named(tag: Tag) -> (&'static str, String) {
    let name = match tag {
        Tag::Link { link_type: LinkType::Email, dest_url, .. } => return ("a", format!("mailto:{dest_url}")),
        Tag::Link { dest_url, .. } => return ("a", dest_url.to_string()),
        Tag::Image { dest_url, .. } => return ("img", dest_url.to_string()),
        Tag::List(Some(first)) => return ("ol", first.to_string()),
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Heading { level, .. } => ["h1", "h2", "h3", "h4", "h5", "h6"][level as usize - 1],
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        _ => "p",
    };
    (name, String::new())
}

/// Adds the address of each image in `nodes` to `found`.
pub(crate) fn images(nodes: &[Node], found: &mut Vec<String>) {
    for node in nodes {
        match node {
            Node::Element(image) if image.tag == "img" => found.push(image.target.clone()),
            Node::Element(other) => images(&other.children, found),
            Node::Text(_) => {}
        }
    }
}

impl Element {
    /// What it has on a page, apart from an image's source.
    #[doc(hidden)]
    pub fn attributes(&self) -> Vec<(&'static str, &str)> {
        match self.tag {
            "a" => vec![("href", &self.target), ("target", "_blank"), ("rel", "noopener noreferrer")],
            "ol" if !self.target.is_empty() => vec![("start", &self.target)],
            _ => Vec::new(),
        }
    }
}

/// `nodes` as plain text to be read: blocks apart, lists marked, and each link followed by its address.
#[doc(hidden)]
pub fn plain(nodes: &[Node]) -> String {
    let text = |node: &Node| match node {
        Node::Text(text) => text.clone(),
        Node::Element(Element { tag, target, children }) => match *tag {
            "a" if !target.ends_with(&plain(children)) => format!("{} ({target})", plain(children)),
            "br" => "\n".into(),
            "ul" | "ol" => {
                let first = (*tag == "ol").then(|| target.parse().unwrap_or(1));
                let item = |(index, item)| {
                    let mark = first.map_or("•".into(), |first: usize| format!("{}.", first + index));
                    format!("\n{mark} {}", plain(std::slice::from_ref(item)).trim().replace('\n', "\n  "))
                };
                children.iter().enumerate().map(item).collect::<String>() + "\n"
            }
            "p" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "blockquote" | "pre" | "hr" => {
                format!("\n{}\n", plain(children).trim())
            }
            _ => plain(children),
        },
    };
    nodes.iter().map(text).collect()
}

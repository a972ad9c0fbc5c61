//! Markdown as a tree. It follows CommonMark, less reference links and most named entities, and HTML is only text.
//!
//! A whole parser weighs a sixth of all that a participant may download. The tests hold this one against pulldown-cmark.

mod inline;

/// Deeper nesting is left as text, since reading or drawing it would overflow the stack.
const MAX_DEPTH: usize = 12;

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

fn element(tag: &'static str, target: &str, children: Vec<Node>) -> Node {
    Node::Element(Element { tag, target: target.into(), children })
}

/// Reads Markdown. Any text is valid.
pub fn parse(source: &str) -> Vec<Node> {
    let source = source.replace('\t', "    ");
    blocks(&source.lines().collect::<Vec<_>>(), 0, false)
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

/// How often `byte` stands at the start.
fn run(text: &str, byte: u8) -> usize {
    text.bytes().take_while(|&it| it == byte).count()
}

fn is_blank(line: &str) -> bool {
    line.trim_ascii().is_empty()
}

/// What a line begins.
#[derive(Clone, Copy, PartialEq)]
enum Start<'a> {
    Blank,
    Text,
    Indented,
    Rule,
    Heading(usize, &'a str),
    Fence(&'a str),
    Quote(&'a str),
    /// Its number, if any; the bullet or the sign after the number; and where its content begins.
    Item(&'a str, u8, usize),
}

fn start(line: &str) -> Start<'_> {
    let (indent, rest) = (run(line, b' '), line.trim_ascii_start());
    let Some(first) = rest.bytes().next() else { return Start::Blank };
    let (repeats, digits) = (run(rest, first), rest.bytes().take_while(u8::is_ascii_digit).count());
    let spaced = |at: usize| rest.as_bytes().get(at).is_none_or(|&it| it == b' ');
    let sign = rest.as_bytes().get(digits).copied().unwrap_or_default();
    let is_rule = || {
        rest.bytes().all(|it| it == first || it == b' ') && rest.bytes().filter(|&it| it == first).count() > 2
    };
    match first {
        _ if indent > 3 => Start::Indented,
        b'-' | b'*' | b'_' if is_rule() => Start::Rule,
        b'#' if repeats < 7 && spaced(repeats) => Start::Heading(repeats, &rest[repeats..]),
        b'`' | b'~' if repeats > 2 && !rest[repeats..].contains('`') => Start::Fence(&rest[..repeats]),
        b'>' => Start::Quote(rest[1..].strip_prefix(' ').unwrap_or(&rest[1..])),
        _ if matches!((digits, sign), (0, b'-' | b'*' | b'+') | (1..10, b'.' | b')'))
            && spaced(digits + 1) =>
        {
            let gap = Some(run(&rest[digits + 1..], b' ')).filter(|gap| (1..5).contains(gap));
            Start::Item(&rest[..digits], sign, indent + digits + 1 + gap.unwrap_or(1))
        }
        _ => Start::Text,
    }
}

/// Whether a line carries a paragraph on.
fn continues(line: &str) -> bool {
    match start(line) {
        Start::Item(number, _, content) => !matches!(number, "" | "1") || line.len() <= content,
        other => matches!(other, Start::Text | Start::Indented),
    }
}

fn heading(level: usize, text: &str) -> Node {
    element(["h1", "h2", "h3", "h4", "h5", "h6"][level - 1], "", inline::parse(text.trim_ascii()))
}

/// In a `tight` list's item, paragraphs are bare text.
fn blocks(mut lines: &[&str], depth: usize, tight: bool) -> Vec<Node> {
    let mut nodes = Vec::new();
    while let [line, rest @ ..] = lines {
        let code = |lines: &[&str], indent: usize| {
            let mut text = String::new();
            for line in lines {
                text = text + &line[run(line, b' ').min(indent)..] + "\n";
            }
            element("pre", "", vec![Node::Text(text)])
        };
        let (node, used) = match start(line) {
            Start::Blank => (None, 1),
            Start::Rule => (Some(element("hr", "", Vec::new())), 1),
            Start::Heading(level, text) => {
                let open = text.trim_ascii_end().trim_end_matches('#');
                (Some(heading(level, if open.ends_with(' ') { open } else { text })), 1)
            }
            Start::Fence(fence) => {
                let length = rest.iter().take_while(|it| !it.trim_ascii().starts_with(fence)).count();
                (Some(code(&rest[..length], run(line, b' '))), length + 2)
            }
            Start::Indented => {
                let reach = lines.iter().take_while(|it| is_blank(it) || run(it, b' ') > 3).count();
                let length = lines[..reach].iter().rposition(|it| !is_blank(it)).unwrap_or_default() + 1;
                (Some(code(&lines[..length], 4)), length)
            }
            Start::Quote(_) if depth < MAX_DEPTH => quote(lines, depth),
            Start::Item(number, sign, _) if depth < MAX_DEPTH => list(lines, number, sign, depth),
            _ => (None, paragraph(lines, tight, &mut nodes)),
        };
        nodes.extend(node);
        lines = lines.get(used..).unwrap_or_default();
    }
    nodes
}

fn paragraph(lines: &[&str], tight: bool, nodes: &mut Vec<Node>) -> usize {
    let underline = |line: &str| {
        let rest = line.trim_ascii();
        [b'=', b'-'].iter().position(|&sign| !rest.is_empty() && run(rest, sign) == rest.len())
    };
    let length = 1 + lines[1..].iter().take_while(|it| continues(it) && underline(it).is_none()).count();
    let text = lines[..length].join("\n");
    if let Some(level) = lines.get(length).and_then(|line| underline(line)) {
        nodes.push(heading(level + 1, &text));
        return length + 1;
    }
    let mut content = inline::parse(text.trim_ascii());
    if tight {
        nodes.append(&mut content)
    } else {
        nodes.push(element("p", "", content))
    }
    length
}

/// Whether `line` belongs to the paragraph that `inner` ends with, though it lacks the container's mark.
fn is_lazy(inner: &[&str], line: &str) -> bool {
    let open = |last: &&str| matches!(start(last), Start::Text | Start::Item(..) | Start::Quote(_));
    inner.last().is_some_and(open) && matches!(start(line), Start::Text | Start::Indented)
}

fn quote(lines: &[&str], depth: usize) -> (Option<Node>, usize) {
    let mut inner = Vec::new();
    for line in lines {
        match start(line) {
            Start::Quote(rest) => inner.push(rest),
            _ if is_lazy(&inner, line) => inner.push(line),
            _ => break,
        }
    }
    (Some(element("blockquote", "", blocks(&inner, depth + 1, false))), inner.len())
}

fn list(lines: &[&str], number: &str, sign: u8, depth: usize) -> (Option<Node>, usize) {
    let (mut items, mut indent, mut used, mut tight) = (Vec::<Vec<&str>>::new(), usize::MAX, 0, true);
    for (index, line) in lines.iter().enumerate() {
        match (start(line), items.last_mut()) {
            (Start::Blank, Some(item)) => {
                item.push("");
                continue;
            }
            (_, Some(item)) if run(line, b' ') >= indent => item.push(&line[indent..]),
            (Start::Item(_, own, content), _) if own == sign => {
                indent = content;
                items.push(vec![line.get(content..).unwrap_or_default()]);
            }
            (_, Some(item)) if is_lazy(item, line) => item.push(line),
            _ => break,
        }
        tight &= used == index;
        used = index + 1;
    }
    let items = items.iter().map(|item| element("li", "", blocks(item, depth + 1, tight))).collect();
    (Some(element(if number.is_empty() { "ul" } else { "ol" }, number, items)), used)
}

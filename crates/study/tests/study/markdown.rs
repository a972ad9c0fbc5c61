//! Our Markdown reader against pulldown-cmark.

use affectarium_scenes::Seed;
use affectarium_study::markdown::{Node, parse};
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag};

fn ours(nodes: &[Node]) -> String {
    let write = |node: &Node| match node {
        Node::Text(text) => text.clone(),
        Node::Element(it) => format!("‹{} {}|{}›", it.tag, it.target, ours(&it.children)),
    };
    nodes.iter().map(write).collect()
}

fn theirs(source: &str) -> String {
    let write = |event| match event {
        Event::Start(tag) => {
            let (name, target) = match tag {
                Tag::Paragraph => ("p".into(), String::new()),
                Tag::Heading { level, .. } => (level.to_string(), String::new()),
                Tag::BlockQuote(_) => ("blockquote".into(), String::new()),
                Tag::CodeBlock(CodeBlockKind::Fenced(_) | CodeBlockKind::Indented) => {
                    ("pre".into(), String::new())
                }
                Tag::List(Some(first)) => ("ol".into(), first.to_string()),
                Tag::List(None) => ("ul".into(), String::new()),
                Tag::Item => ("li".into(), String::new()),
                Tag::Emphasis => ("em".into(), String::new()),
                Tag::Strong => ("strong".into(), String::new()),
                Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                    ("a".into(), format!("mailto:{dest_url}"))
                }
                Tag::Link { dest_url, .. } => ("a".into(), dest_url.to_string()),
                Tag::Image { dest_url, .. } => ("img".into(), dest_url.to_string()),
                other => panic!("{other:?}"),
            };
            format!("‹{name} {target}|")
        }
        Event::End(_) => "›".into(),
        Event::Text(text) | Event::InlineHtml(text) => text.to_string(),
        Event::Code(code) => format!("‹code |{code}›"),
        Event::SoftBreak => "\n".into(),
        Event::HardBreak => "‹br |›".into(),
        Event::Rule => "‹hr |›".into(),
        other => panic!("{other:?}"),
    };
    Parser::new(source).map(write).collect()
}

const BLOCKS: [&str; 27] = [
    "Plain text, with 5 * 3 = 15 and snake_case_names.",
    "*One*, **two**, ***both***, _under_ and __lines__; un*believ*able.",
    "**Bold with *emphasis* inside** and *emphasis with **bold** inside*.",
    "*Unclosed, and ** stray ** signs, “*quoted*” and **a.**b",
    "Two\n  lines, a hard  \nbreak and another\\\none.",
    "# Title",
    "### Closed heading ###",
    "#hashtag and C#",
    "Underlined\n---",
    "* * *",
    "- one\n- two\n  lines\n- three\nlazily",
    "+ loose\n\n+ list\n\n  with a second paragraph",
    "3) third\n4) fourth\n   - inner\n   - list\n5) fifth",
    "1. first\n1. again",
    "In the year\n1984. Not a list",
    "Before\n* straight after",
    "> Quoted\nlazily\n>\n> > twice",
    "```text\nfenced *code*\n\n  indented\n```",
    "Lead.\n\n    indented code\n\n    more\n\nEnd.",
    "`code *here*` and `` a`b `` and ` open",
    "[A *link*](https://example.org/a_(b) \"title\") and [no link] (x) and [spaced](a b)",
    "![A [map]](<images/a map.png>) and [![inner](i.png)](https://example.org)",
    "See <https://example.org?a=1>, <lab@example.org>, 1 < 2 > 0 and <b>tags</b>",
    "Escaped \\*stars\\*, \\a, &amp; &lt; &#233; &#x4e2d; &nbsp; & and &nothing;",
    "مرحبا **بالعالم**، و*أهلا*",
    "日本語の**太字**です。",
    "Write to {contact}.\r\nThanks!",
];

#[test]
fn what_people_write_reads_as_in_commonmark_alone_and_together() {
    let same = |source: &str| assert_eq!(ours(&parse(source)), theirs(source), "{source:?}");
    for first in BLOCKS {
        same(first);
        BLOCKS.iter().for_each(|second| same(&format!("{first}\n\n{second}")));
    }
}

fn depth(nodes: &[Node]) -> usize {
    let inner = |node: &Node| if let Node::Element(it) = node { 1 + depth(&it.children) } else { 0 };
    nodes.iter().map(inner).max().unwrap_or_default()
}

#[test]
fn any_text_is_read_without_losing_a_letter_or_nesting_deeply() {
    let signs: Vec<char> = "*_`[]()!<>&#;-+.1\\ \n\n\té中~=".chars().collect();
    let mut random = Seed(1).stream("markdown");
    for _ in 0..20_000 {
        let source: String =
            (0..random.below(24)).map(|_| signs[random.below(signs.len() as u32) as usize]).collect();
        // An info string or a title is not shown, and an autolink's address stands twice.
        if !source.contains(['`', '~', '(', '<']) {
            assert_eq!(
                ours(&parse(&source)).matches('中').count(),
                source.matches('中').count(),
                "{source:?}"
            );
        }
        assert!(depth(&parse(&source)) < 30);
    }
    for (open, close) in [("> ", ""), ("- ", ""), ("*a ", " a*"), ("***", "***"), ("[", "](a)")] {
        assert!(depth(&parse(&format!("{}a{}", open.repeat(3000), close.repeat(3000)))) < 100, "{open}");
    }
}

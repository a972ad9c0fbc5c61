//! Markdown as a tree.

use affectarium_scenes::Seed;
use affectarium_study::markdown::{Node, parse};

fn ours(nodes: &[Node]) -> String {
    let write = |node: &Node| match node {
        Node::Text(text) => text.clone(),
        Node::Element(it) => format!("‹{} {}|{}›", it.tag, it.target, ours(&it.children)),
    };
    nodes.iter().map(write).collect()
}

#[test]
fn what_people_write_reads_as_in_commonmark_and_html_stays_text() {
    let read = [
        (
            "### Title\n\n*One* **two**\r\nthree  \nfour",
            "‹h3 |Title›‹p |‹em |One› ‹strong |two›\nthree‹br |›four›",
        ),
        ("3) third\n   - inner\n\n***", "‹ol 3|‹li |third‹ul |‹li |inner››››‹hr |›"),
        ("> `code`\n\n    block", "‹blockquote |‹p |‹code |code›››‹pre |block›"),
        (
            "[a][b] ![c](<d e.png>) <f@g.org>\n\n[b]: https://h",
            "‹p |‹a https://h|a› ‹img d e.png|c› ‹a mailto:f@g.org|f@g.org››",
        ),
        (
            "<script>alert(1)</script>\n\n<b>bold</b> &eacute;",
            "‹p |<script>alert(1)</script>\n›‹p |<b>bold</b> é›",
        ),
    ];
    for (source, expected) in read {
        assert_eq!(ours(&parse(source)), expected);
    }
    let [Node::Element(paragraph)] = &parse("a_b [ {contact}")[..] else { panic!("not one paragraph") };
    assert_eq!(paragraph.children, [Node::Text("a_b [ {contact}".into())]);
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

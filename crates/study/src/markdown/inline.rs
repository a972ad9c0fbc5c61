//! What stands within a paragraph: emphasis, code, links and images.

use super::{MAX_DEPTH, Node, element, run};

/// A closing sign is looked for within this many bytes, so that no text takes quadratic time.
const REACH: usize = 2000;

const ENTITIES: [(&str, char); 10] = [
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("nbsp", '\u{a0}'),
    ("copy", '©'),
    ("euro", '€'),
    ("ndash", '–'),
    ("mdash", '—'),
    ("hellip", '…'),
];

/// A run of `*` or `_` that may yet open an emphasis. It stands as text at `place` until then.
struct Opener {
    place: usize,
    sign: u8,
    length: usize,
    closes: bool,
}

pub(super) fn parse(text: &str) -> Vec<Node> {
    pieces(text, 0)
}

fn pieces(text: &str, depth: usize) -> Vec<Node> {
    let (mut nodes, mut openers, mut plain, mut at) = (Vec::new(), Vec::new(), String::new(), 0);
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        let near = (0..=REACH.min(rest.len())).rev().find_map(|end| rest.get(..end)).unwrap_or_default();
        let found = match letter {
            '\\' if rest[1..].starts_with('\n') => Some((element("br", "", Vec::new()), 2)),
            '\n' if plain.ends_with("  ") => Some((element("br", "", Vec::new()), 1)),
            '`' => code(near),
            '<' => autolink(near),
            '[' if depth < 2 => link("a", near, depth),
            '!' if depth < 2 => link("img", &near[1..], depth).map(|(image, length)| (image, length + 1)),
            _ => None,
        };
        if letter == '\n' {
            plain.truncate(plain.trim_ascii_end().len());
        }
        if found.is_some() || matches!(letter, '*' | '_') {
            nodes.push(Node::Text(std::mem::take(&mut plain)));
        }
        at += match (found, letter) {
            (Some((node, length)), _) => {
                nodes.push(node);
                length
            }
            (None, '*' | '_') => emphasis(&text[..at], rest, &mut nodes, &mut openers),
            (None, '`') => {
                plain.push_str(&rest[..run(rest, b'`')]);
                run(rest, b'`')
            }
            (None, _) => {
                let (letter, length) = character(near).unwrap_or((letter, letter.len_utf8()));
                plain.push(letter);
                length
            }
        };
        if text[..at].ends_with('\n') {
            at += run(&text[at..], b' ');
        }
    }
    nodes.push(Node::Text(plain));
    nodes
}

/// The character that an escape or an entity stands for, and its length.
fn character(text: &str) -> Option<(char, usize)> {
    if let Some(escaped) = text.strip_prefix('\\') {
        return Some((escaped.chars().next().filter(char::is_ascii_punctuation)?, 2));
    }
    let (name, _) = text.strip_prefix('&')?.split_once(';')?;
    let letter = match name.as_bytes() {
        [b'#', b'x' | b'X', ..] => char::from_u32(u32::from_str_radix(&name[2..], 16).ok()?)?,
        [b'#', ..] => char::from_u32(name[1..].parse().ok()?)?,
        _ => ENTITIES.iter().find(|entity| entity.0 == name)?.1,
    };
    Some((letter, name.len() + 2))
}

fn code(text: &str) -> Option<(Node, usize)> {
    let ticks = run(text, b'`');
    let mut end = ticks;
    loop {
        end += text[end..].find('`')?;
        match run(&text[end..], b'`') {
            closing if closing == ticks => break,
            other => end += other,
        }
    }
    let inner = text[ticks..end].replace('\n', " ");
    let bare = inner.strip_prefix(' ').and_then(|it| it.strip_suffix(' ')).unwrap_or(&inner);
    Some((element("code", "", vec![Node::Text(bare.into())]), end + ticks))
}

fn autolink(text: &str) -> Option<(Node, usize)> {
    let (inner, _) = text[1..].split_once('>').filter(|(it, _)| !it.contains([' ', '\n', '<']))?;
    let scheme = if inner.contains(':') { "" } else { inner.contains('@').then_some("mailto:")? };
    Some((element("a", &[scheme, inner].concat(), vec![Node::Text(inner.into())]), inner.len() + 2))
}

/// Where the bracket that `text` starts with is closed.
fn closing(text: &str, [open, close]: [u8; 2]) -> Option<usize> {
    let (mut level, mut escaped) = (0, false);
    text.strip_prefix(char::from(open))?;
    text.bytes().position(|byte| {
        if !escaped {
            level += i32::from(byte == open) - i32::from(byte == close);
        }
        escaped = !escaped && byte == b'\\';
        level == 0
    })
}

fn link(tag: &'static str, text: &str, depth: usize) -> Option<(Node, usize)> {
    text.find(']')?;
    let label = closing(text, *b"[]")?;
    let end = label + 1 + closing(&text[label + 1..], *b"()")?;
    let inside = text[label + 2..end].trim_ascii();
    let (target, title) = match inside.strip_prefix('<') {
        Some(bracketed) => bracketed.split_once('>')?,
        None => inside.split_once(' ').unwrap_or((inside, "")),
    };
    let title = title.trim_ascii();
    (title.is_empty() || title.starts_with(['"', '\'', '(']))
        .then(|| (element(tag, target, pieces(&text[1..label], depth + 1)), end + 1))
}

/// Takes the run of signs that `rest` starts with, closing what it can. Returns the run's length.
fn emphasis(before: &str, rest: &str, nodes: &mut Vec<Node>, openers: &mut Vec<Opener>) -> usize {
    let sign = rest.as_bytes()[0];
    let length = run(rest, sign);
    // 0 for a space or an end, 1 for punctuation, 2 for a part of a word.
    let weight = |letter: Option<char>| match letter {
        None => 0,
        Some(it) if it.is_whitespace() => 0,
        Some(it) if it.is_ascii_punctuation() || "‘’“”«»–—…¡¿،؛؟。、".contains(it) => {
            1
        }
        Some(_) => 2,
    };
    let (left, right) = (weight(before.chars().next_back()), weight(rest[length..].chars().next()));
    let in_word = sign == b'_' && left == 2 && right == 2;
    let (opens, closes) = (!in_word && right > 0 && right >= left, !in_word && left > 0 && left >= right);
    let mut left_over = length;
    while closes && left_over > 0 {
        // CommonMark's rule of three keeps `*a**b**c*` from closing early.
        let fits = |it: &Opener| {
            let barred =
                (it.closes || opens) && (it.length + length).is_multiple_of(3) && !length.is_multiple_of(3);
            it.sign == sign && !barred
        };
        let Some(index) = openers.iter().rposition(fits) else { break };
        let inner = nodes.split_off(openers[index].place + 1);
        let Some(Node::Text(signs)) = nodes.last_mut() else { break };
        let used = signs.len().min(left_over).min(2);
        signs.truncate(signs.len() - used);
        openers.truncate(index + usize::from(!signs.is_empty()));
        nodes.push(element(if used == 2 { "strong" } else { "em" }, "", inner));
        left_over -= used;
    }
    if opens && left_over > 0 && length <= MAX_DEPTH && openers.len() < MAX_DEPTH {
        openers.push(Opener { place: nodes.len(), sign, length, closes });
    }
    nodes.push(Node::Text(rest[..left_over].into()));
    length
}

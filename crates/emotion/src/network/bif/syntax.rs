//! Cuts BIF into blocks, statements and lists.
//!
//! Writers put nearly anything in a name without quoting it (`<7.5`, `very low`, `(3_5]`), so the text is cut
//! at its punctuation and not into words. Every piece is a slice of the text, which gives its line.

/// A piece of the text, and what is wrong with it.
pub(super) type Fault<'a> = (&'a str, String);

/// The line on which `piece`, a slice of `text`, starts.
pub(super) fn line_of(text: &str, piece: &str) -> usize {
    let offset = (piece.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len());
    text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1
}

/// The start of a piece, for a message.
pub(super) fn excerpt(piece: &str) -> String {
    format!("{:?}", piece.chars().take_while(|&it| it != '\n').take(40).collect::<String>().trim())
}

/// The length of the quoted name that starts `text`. A quotation mark that its line doesn't close is a letter.
fn quoted_length(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('"')?;
    inner.find(['"', '\n']).filter(|&end| inner[end..].starts_with('"')).map(|end| end + 2)
}

/// The characters outside quotation marks, with their offsets.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut resume = 0;
    text.char_indices().filter(move |&(at, _)| {
        if at >= resume
            && let Some(length) = quoted_length(&text[at..])
        {
            resume = at + length;
        }
        at >= resume
    })
}

/// The text with the same lines, ended by line feeds, and without comments.
pub(super) fn without_comments(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut kept, mut rest) = (String::with_capacity(text.len()), text.as_str());
    while let Some(next) = rest.chars().next() {
        // The slashes of an address in a property don't start a comment.
        let comment = match rest.as_bytes() {
            [b'/', b'/', ..] if !kept.ends_with(':') => Some(rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => Some(rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
            _ => None,
        };
        let (piece, after) = rest.split_at(comment.or(quoted_length(rest)).unwrap_or(next.len_utf8()));
        match comment {
            Some(_) => kept.extend(piece.chars().filter(|&it| it == '\n').chain([' '])),
            None => kept.push_str(piece),
        }
        rest = after;
    }
    kept
}

/// The pieces between separators that stand outside quotation marks, trimmed.
pub(super) fn split(text: &str, separates: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = unquoted(text).filter(move |&(_, it)| separates(it)).map(|(at, it)| (at, it.len_utf8()));
    ends.chain([(text.len(), 0)]).map(move |(end, width)| {
        let piece = text[start..end].trim();
        start = end + width;
        piece
    })
}

/// What stands before and after the first `mark` outside quotation marks.
pub(super) fn cut(text: &str, mark: char) -> Option<(&str, &str)> {
    let (at, _) = unquoted(text).find(|&(_, it)| it == mark)?;
    Some((text[..at].trim(), text[at + mark.len_utf8()..].trim()))
}

/// What stands before the first pair of braces, inside it, and after it.
pub(super) fn block(text: &str) -> Result<[&str; 3], Fault<'_>> {
    let (head, rest) =
        cut(text, '{').ok_or_else(|| (text, format!("expected {{ after {}", excerpt(text))))?;
    let mut depth = 1;
    for (at, character) in unquoted(rest) {
        depth += i32::from(character == '{') - i32::from(character == '}');
        if depth == 0 {
            return Ok([head, &rest[..at], rest[at + 1..].trim_start()]);
        }
    }
    Err((text, format!("the block {} has no closing }}; is the file cut short?", excerpt(head))))
}

/// What follows `word`, in any letter case, at the start of `text`.
pub(super) fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric)).then(|| rest.trim_start())
}

/// A name without its quotation marks.
pub(super) fn name(text: &str) -> &str {
    if quoted_length(text) == Some(text.len()) { &text[1..text.len() - 1] } else { text }
}

/// The names in a list that is separated by commas or, if it has none, by spaces.
pub(super) fn names(list: &str) -> impl Iterator<Item = &str> {
    let commas = cut(list, ',').is_some();
    let pieces = split(list, move |it| if commas { it == ',' } else { it.is_whitespace() });
    pieces.filter(|piece| !piece.is_empty()).map(name)
}

/// Exactly `count` numbers, separated by commas or spaces.
pub(super) fn numbers(list: &str, count: usize) -> Result<Vec<f64>, Fault<'_>> {
    let pieces = || list.split(|it: char| it == ',' || it.is_whitespace()).filter(|piece| !piece.is_empty());
    let number = |piece| {
        let finite = str::parse(piece).ok().filter(|number: &f64| number.is_finite());
        finite.ok_or_else(|| (piece, format!("expected a number or a semicolon, not {}", excerpt(piece))))
    };
    let numbers = pieces().take(count + 1).map(number).collect::<Result<Vec<_>, _>>()?;
    if numbers.len() == count {
        return Ok(numbers);
    }
    Err((list, format!("expected {count} numbers with decimal points, but there are {}", pieces().count())))
}

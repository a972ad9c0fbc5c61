//! Keeps text from a file from steering a terminal, or from turning round what stands beside it.

use serde_json::Value;

/// Control characters, and Unicode's embeddings, overrides and isolates of the writing direction.
pub(crate) fn steers(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// One line, with a space for each character that is no text.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    text.replace(steers, " ")
}

/// Indented JSON that loses nothing: those characters are written as escapes.
#[doc(hidden)]
pub fn printable_json(value: &Value) -> String {
    let mut text = String::new();
    for letter in format!("{value:#}").chars() {
        // JSON has already escaped the line breaks that are inside a string.
        match steers(letter) && letter != '\n' {
            true => text += &format!("\\u{:04x}", u32::from(letter)),
            false => text.push(letter),
        }
    }
    text
}

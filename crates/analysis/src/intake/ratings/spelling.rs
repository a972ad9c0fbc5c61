//! When two pieces of text were typed for the same thing.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::printable;

/// A cell without what nobody sees in it.
pub fn tidy(cell: &str) -> String {
    let bare = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    let visible = printable(bare).replace(['\u{200b}', '\u{feff}', '\u{ad}'], "");
    // An accent may be stored with its letter or after it, and both look the same.
    visible.trim().nfc().collect()
}

/// Alike for "Participant ID" and "participant_id".
pub fn header_key(header: &str) -> String {
    header.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Alike for names that differ in letter case, width or spacing. "A+" is not "A-".
pub fn name_key(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Alike for ids that differ in letter case, accents, punctuation or leading zeros, or by the ".0" that a
/// program adds to a whole number. "1-11" is not "11-1".
pub fn id_key(id: &str) -> String {
    let plain = id.nfkd().filter(|&letter| !is_accent(letter)).collect::<String>().to_lowercase();
    let whole = plain.strip_suffix(".0").or(plain.strip_suffix(",0")).unwrap_or(&plain);
    let letters: Vec<char> = whole.chars().collect();
    let mut key = String::new();
    for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend(run.iter().skip_while(|&&digit| digit == '0'));
            key.push('/');
        } else {
            key.extend(run.iter().filter(|&&letter| !letter.is_whitespace() && !"-–_.,'#".contains(letter)));
        }
    }
    key
}

/// In other scripts than Latin and Greek, a combining mark makes another letter.
fn is_accent(letter: char) -> bool {
    is_combining_mark(letter) && letter <= '\u{36f}'
}

//! The id of a run, as it is made and as someone may type it.

/// Crockford's alphabet, which has no letters that look like digits.
const ID_LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// A run's id, such as `k3f9-2m1x-8qpz-7t4c`, from random bytes.
pub fn run_id(random: [u8; 16]) -> String {
    grouped(&random.map(|byte| ID_LETTERS[usize::from(byte % 32)]))
}

/// The id that someone meant, whatever the letter case and dashes; `None` if `text` can't be one.
pub fn read_run_id(text: &str) -> Option<String> {
    let letter = |byte: u8| match byte.to_ascii_lowercase() {
        b'o' => b'0',
        b'i' | b'l' => b'1',
        other => other,
    };
    let letters: Vec<u8> = text.bytes().filter(|byte| !b"- ".contains(byte)).map(letter).collect();
    (letters.len() == 16 && letters.iter().all(|letter| ID_LETTERS.contains(letter)))
        .then(|| grouped(&letters))
}

fn grouped(letters: &[u8]) -> String {
    letters.chunks(4).map(String::from_utf8_lossy).collect::<Vec<_>>().join("-")
}

//! Numbers as people type them. A participant's habits are not known, so either decimal mark is taken, and nothing is
//! guessed where the two would give different numbers.

/// The zero of each script's digits, which Unicode follows with one to nine.
const ZEROS: &str = "0٠۰߀०০੦૦୦௦౦೦൦๐໐༠၀០᠐０";
/// Stands for any mark that can only part thousands.
const GROUPING: char = '_';
/// Stands for a mark that can only be decimal.
const DECIMAL: char = ';';

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Number(f64),
    /// Such as "1,500": one and a half, or this many.
    Either {
        thousands: f64,
    },
    Unreadable,
}

pub fn read(typed: &str) -> Reading {
    let is_direction_mark = |letter: &char| matches!(letter, '\u{200e}' | '\u{200f}' | '\u{61c}');
    let visible: String = typed.chars().filter(|letter| !is_direction_mark(letter)).collect();
    let plain: Option<String> = visible.trim().chars().map(plain).collect();
    plain.and_then(|plain| read_plain(&plain)).unwrap_or(Reading::Unreadable)
}

/// A number as a program writes it, such as "-.5" or "1e-05". JSON's reader is in a participant's page anyway.
pub fn decimal(text: &str) -> Option<f64> {
    let (sign, digits) =
        text.strip_prefix('-').map_or(("", text.strip_prefix('+').unwrap_or(text)), |rest| ("-", rest));
    let bare = Some(digits).filter(|it| it.contains(|it: char| it.is_ascii_digit()))?.trim_start_matches('0');
    let zero = if bare.starts_with(|it: char| it.is_ascii_digit()) { "" } else { "0" };
    serde_json::from_str::<serde_json::Value>(&[sign, zero, bare.strip_suffix('.').unwrap_or(bare)].concat())
        .ok()?
        .as_f64()
}

/// Text that [`read`] takes for `number` and no other.
pub fn write(number: f64) -> String {
    let text = number.to_string();
    if matches!(read(&text), Reading::Either { .. }) { text + "0" } else { text }
}

fn plain(letter: char) -> Option<char> {
    match letter {
        '.' | '．' | '。' => Some('.'),
        ',' | '，' | '،' => Some(','),
        '٫' => Some(DECIMAL),
        '٬' | '\'' | '’' | ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' => Some(GROUPING),
        '-' | '−' | '–' | '－' => Some('-'),
        '+' | '＋' => Some('+'),
        _ => ZEROS.chars().find_map(|zero| char::from_digit(u32::from(letter).checked_sub(zero.into())?, 10)),
    }
}

fn read_plain(text: &str) -> Option<Reading> {
    let (sign, text) = match text.strip_prefix('-') {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    let signed = |digits: String| decimal(&digits).map(|number| sign * number + 0.0);
    let as_whole = ungrouped(text).and_then(signed);
    let as_fraction = text.rfind(['.', ',', DECIMAL]).and_then(|at| {
        let (whole, mark, fraction) = (&text[..at], &text[at..=at], &text[at + 1..]);
        let whole = ungrouped(whole).filter(|_| !whole.contains(mark) && is_digits(fraction))?;
        signed(format!("{whole}.{fraction}"))
    });
    match (as_whole, as_fraction) {
        (Some(thousands), Some(_)) => Some(Reading::Either { thousands }),
        (whole, fraction) => whole.or(fraction).map(Reading::Number),
    }
}

/// The digits of a whole number, if its marks stand where thousands (or lakhs) are parted.
fn ungrouped(text: &str) -> Option<String> {
    let Some(mark) = text.chars().find(|letter| !letter.is_ascii_digit()) else { return Some(text.into()) };
    let groups: Vec<&str> = text.split(mark).collect();
    let [first, between @ .., last] = &groups[..] else { return None };
    let is_even = |length| between.iter().all(|group| group.len() == length);
    let is_grouped = matches!(mark, '.' | ',' | GROUPING)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && (is_even(3) || is_even(2))
        && last.len() == 3;
    Some(groups.concat()).filter(|digits| is_grouped && is_digits(digits))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::{Reading, read, write};

    #[test]
    fn any_habit_gives_the_number_meant() {
        let cases = [
            (30.0, &["30", " 30\n", "+30", "030", "30.", "30,0", "٣٠", "۳۰", "३०", "３０", "\u{200f}30"][..]),
            (25.5, &["25.5", "25,5", "٢٥٫٥", "２５．５", "25,50"]),
            (0.125, &["0.125", "0,125", ".125", ",125"]),
            (-3.0, &["-3", "−3"]),
            (1500.0, &["1 500", "1\u{202f}500", "1'500", "١٬٥٠٠", "1,500.00", "1.500,00"]),
            (1.5, &["1,5000", "١٫٥٠٠"]),
            (1234.567, &["1234,567", "1,234.567", "1.234,567"]),
            (1_200_000.0, &["1,200,000", "1.200.000", "12,00,000"]),
        ];
        for (number, spellings) in cases {
            for typed in spellings {
                assert_eq!(read(typed), Reading::Number(number), "{typed:?}");
            }
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for typed in ["1,500", "1.500"] {
            assert_eq!(read(typed), Reading::Either { thousands: 1500.0 });
        }
        let unreadable = [
            "", ".", "-", "thirty", "30 years", "3 0", "20-30", "1e3", "1,2,3", "1,500,5", "1_500", "½",
            "--3", "inf",
        ];
        for typed in unreadable {
            assert_eq!(read(typed), Reading::Unreadable, "{typed:?}");
        }
    }

    #[test]
    fn what_is_written_reads_back() {
        for number in [0.0, 30.0, -2.5, 1.234, -999.999, 1234.567, 1e15] {
            assert_eq!(read(&write(number)), Reading::Number(number));
        }
    }
}

//! Numbers, written in APA style.

use affectarium_stats::{Effect, FTest, Interval};

/// With a real minus sign, and none on a rounded zero.
pub fn fixed(value: f64, places: usize) -> String {
    let digits = match value.abs() {
        size if size >= 1e12 => format!("{size:.2e}"),
        // Halves go up, as in SPSS and by hand: a mean of 4.125 is 4.13.
        size => format!("{:.places$}", size * (1.0 + 1e-14)),
    };
    if value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit)) {
        format!("−{digits}")
    } else {
        digits
    }
}

pub fn two(value: f64) -> String {
    fixed(value, 2)
}

/// For what can't exceed 1, and so takes no leading zero.
pub fn bounded(value: f64, places: usize) -> String {
    fixed(value, places).replacen("0.", ".", 1)
}

pub fn percent(share: f64) -> String {
    format!("{}%", fixed(share * 100.0, 1))
}

/// Whole where it is whole: degrees of freedom, U.
pub fn short(value: f64) -> String {
    two(value).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// For a table's cell.
pub fn p_value(p: f64) -> String {
    if p < 0.001 {
        "< .001".into()
    } else if p > 0.999 {
        "> .999".into()
    } else {
        bounded(p, 3)
    }
}

pub fn p(p: f64) -> String {
    let value = p_value(p);
    if value.starts_with('.') { format!("p = {value}") } else { format!("p {value}") }
}

pub fn interval(Interval { low, high }: Interval) -> String {
    format!("[{}, {}]", two(low), two(high))
}

pub fn effect(symbol: &str, Effect { size, interval }: Effect) -> String {
    let write = |value| if symbol.starts_with('d') { two(value) } else { bounded(value, 2) };
    let interval = interval.map(|it| format!(", 95% CI [{}, {}]", write(it.low), write(it.high)));
    format!("{symbol} = {}{}", write(size), interval.unwrap_or_default())
}

pub fn bayes_factor(factor: f64) -> String {
    match factor {
        ..0.01 => "BF₁₀ < 0.01".into(),
        ..1000.0 => format!("BF₁₀ = {}", two(factor)),
        _ => "BF₁₀ > 1000".into(),
    }
}

pub fn f(test: FTest) -> String {
    format!("F({}, {}) = {}", short(test.df1), short(test.df2), two(test.f))
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// With its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_and_signed_as_a_journal_wants() {
        assert_eq!([4.125, -0.004, -0.547].map(two), ["4.13", "0.00", "−0.55"]);
        assert_eq!([0.0009, 0.001, 0.5886, 1.0].map(p), ["p < .001", "p = .001", "p = .589", "p > .999"]);
        assert_eq!([100.0, 38.5, 0.0].map(short), ["100", "38.5", "0"]);
        assert_eq!([-0.25, 1.0].map(|r| bounded(r, 2)), ["−.25", "1.00"]);
    }
}

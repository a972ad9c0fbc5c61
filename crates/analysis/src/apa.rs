//! Numbers and tests, written in APA style.

use affectarium_stats::{Effect, FTest, Interval};
use affectarium_study::format::Test;

use crate::results::background::Correlation;
use crate::results::finding::{Finding, Outcome, needs_correction};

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

/// A test's name, and its effect size's symbol and key in JSON.
pub fn naming(test: Test) -> (&'static str, &'static str, &'static str) {
    match test {
        Test::Anova => ("repeated-measures ANOVA", "ηp²", "partial_eta_squared"),
        Test::Friedman => ("Friedman test", "W", "kendall_w"),
        Test::PairedT => ("paired t test", "dz", "dz"),
        Test::Wilcoxon => ("Wilcoxon signed-rank test", "r", "rank_biserial"),
        Test::WelchAnova => ("Welch ANOVA", "η²", "eta_squared"),
        Test::KruskalWallis => ("Kruskal–Wallis test", "ε²", "epsilon_squared"),
        Test::WelchT => ("Welch t test", "d", "d"),
        Test::MannWhitney => ("Mann–Whitney test", "r", "rank_biserial"),
    }
}

fn f(test: FTest) -> String {
    format!("F({}, {}) = {}", short(test.df1), short(test.df2), two(test.f))
}

/// Such as "t(26) = −0.55, p = .589, dz = −0.11, 95% CI [−0.48, 0.27]". `corrected` names a correction and its p.
pub fn statistics(finding: &Finding, corrected: Option<(&str, f64)>) -> String {
    let outcome = match finding.outcome {
        Ok(outcome) => outcome,
        Err(cause) => return format!("not computed: {cause}"),
    };
    let statistic = match (outcome, finding.test) {
        (Outcome::T(test), _) => format!("t({}) = {}", short(test.df), two(test.t)),
        (Outcome::Ranks(test), Test::Wilcoxon) => {
            format!("T = {}, z = {}", short(test.statistic), two(test.z))
        }
        (Outcome::Ranks(test), _) => format!("U = {}, z = {}", short(test.statistic), two(test.z)),
        (Outcome::Anova(anova), _) if needs_correction(&anova) => {
            format!("{} (Greenhouse–Geisser ε = {})", f(anova.corrected), bounded(anova.epsilon, 2))
        }
        (Outcome::Anova(anova), _) => f(anova.test),
        (Outcome::Welch(test), _) => f(test),
        (Outcome::Chi(test), Test::Friedman) => {
            format!("χ²({}, N = {}) = {}", test.df, finding.compared[0].1, two(test.chi2))
        }
        (Outcome::Chi(test), _) => format!("H({}) = {}", test.df, two(test.chi2)),
    };
    let mut parts = vec![statistic, p(outcome.p())];
    parts.extend(finding.exact_p().map(|exact| format!("exact {}", p(exact))));
    parts.extend(corrected.map(|(method, corrected)| format!("{method}-corrected {}", p(corrected))));
    parts.push(effect(naming(finding.test).1, outcome.effect()));
    parts.join(", ")
}

/// The mean difference of a t test.
pub fn difference(finding: &Finding) -> Option<String> {
    let Ok(Outcome::T(test)) = finding.outcome else { return None };
    let (raw, standard) = (interval(test.interval()), effect(naming(finding.test).1, test.effect()));
    Some(format!("{}, 95% CI {raw}; {standard}", two(test.difference)))
}

/// Mauchly's test and both versions of the F test.
pub fn sphericity(finding: &Finding) -> Option<String> {
    let (Ok(Outcome::Anova(anova)), 3..) = (finding.outcome, finding.compared.len()) else { return None };
    let mauchly = match anova.mauchly {
        Ok(it) => format!("W = {}, χ²({}) = {}, {}", bounded(it.w, 3), it.df, two(it.chi2), p(it.p)),
        Err(cause) => format!("not computed: {cause}"),
    };
    Some(format!(
        "Mauchly's test of sphericity: {mauchly}. With sphericity assumed, {}, {}; with Greenhouse–Geisser ε = {}, {}, {}.",
        f(anova.test),
        p(anova.test.p),
        bounded(anova.epsilon, 3),
        f(anova.corrected),
        p(anova.corrected.p)
    ))
}

pub fn correlation(correlation: Correlation) -> String {
    match correlation.kendall {
        Ok(kendall) => format!("{}, {}, n = {}", effect("τb", kendall.tau), p(kendall.p), correlation.n),
        Err(cause) => format!("not computed: {cause}"),
    }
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

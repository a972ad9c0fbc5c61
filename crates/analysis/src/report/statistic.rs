//! Findings and correlations, written in APA style.

use crate::apa;
use crate::results::background::Correlation;
use crate::results::finding::Finding;

/// Such as "t(26) = −0.55, p = .589, dz = −0.11, 95% CI [−0.48, 0.27]". `corrected` names a correction and its p.
pub fn finding(finding: &Finding, corrected: Option<(&str, f64)>) -> String {
    let outcome = match &finding.outcome {
        Ok(outcome) => outcome,
        Err(cause) => return format!("not computed: {cause}"),
    };
    let mut parts = vec![outcome.statistic(), apa::p(outcome.p())];
    parts.extend(outcome.exact_p().map(|exact| format!("exact {}", apa::p(exact))));
    parts.extend(corrected.map(|(method, corrected)| format!("{method}-corrected {}", apa::p(corrected))));
    parts.push(apa::effect(finding.naming().effect_symbol, outcome.effect()));
    parts.extend(outcome.further());
    parts.join(", ")
}

pub fn correlation(correlation: Correlation) -> String {
    match correlation.kendall {
        Ok(kendall) => {
            format!("{}, {}, n = {}", apa::effect("τb", kendall.tau), apa::p(kendall.p), correlation.n)
        }
        Err(cause) => format!("not computed: {cause}"),
    }
}

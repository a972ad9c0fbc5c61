//! The planned tests and exclusions.

use affectarium_study::format::{Correction, PlannedTest, TestKind};

use super::{Writer, either};
use crate::document::Block;
use crate::methods::method;
use crate::report::primary::aim;
use crate::{Rule, Switch, apa};

/// Whom a rule excludes, after "who".
pub(super) fn breach(rule: Rule, switch: Switch) -> Option<String> {
    Some(match (rule, switch) {
        (_, Switch::Off) => return None,
        (Rule::TooFast, Switch::Seconds(limit)) => {
            format!("took less than {limit} s from consent to the last answer")
        }
        (Rule::Hidden, Switch::Seconds(limit)) => format!("had the tab hidden for more than {limit} s"),
        (Rule::Valence, _) => "rated a positive expression as negative, or the reverse".into(),
        (Rule::ScreenedOut, _) => "did not pass the screening".into(),
        _ => rule.label().to_lowercase(),
    })
}

impl Writer<'_> {
    fn test(&self, planned: &PlannedTest) -> String {
        let compared = match &planned.conditions[..] {
            _ if planned.kind().suits_any_design() => format!("for the {}", aim(planned)),
            [] => format!(
                "comparing {}",
                apa::listed(&Vec::from_iter(self.catalogue.condition_ids().map(String::from)))
            ),
            conditions => format!("comparing {}", apa::listed(conditions)),
        };
        format!("{}: {}, {compared}.", planned.item, method(planned.kind()).naming().name)
    }

    pub(super) fn tests(&self) -> Vec<Block> {
        let (plan, were) = (&self.catalogue.plan, self.were());
        if plan.primary.is_empty() {
            return vec![Block::Text(format!(
                "No test was declared beforehand, so all results {were} exploratory."
            ))];
        }
        let correction = match plan.correction {
            _ if plan.primary.len() == 1 => "",
            Correction::None => ", without a correction for their number",
            Correction::Bonferroni => ", with Bonferroni's correction",
            Correction::Holm => ", with Holm's correction",
        };
        let alpha = plan.alpha.to_string().replacen("0.", ".", 1);
        let has = |wanted: fn(TestKind) -> bool| plan.primary.iter().any(|test| wanted(test.kind()));
        let smallest = plan.smallest_effect.filter(|_| has(TestKind::is_pairwise));
        let mut more = Vec::from_iter(smallest.map(|size| {
            format!("Each pair {} tested for equivalence too, by two one-sided t tests with bounds of ±{size} standard deviations.", self.was())
        }));
        if self.bundle().is_some_and(|bundle| bundle.study.design.repeats > 1) {
            more.push(format!("A participant's ratings of one condition {were} averaged first."));
        }
        more.extend(
            has(|kind| kind == TestKind::Factorial).then(|| format!("Sums of squares {were} of type III.")),
        );
        more.push(format!("All other analyses {were} exploratory."));
        vec![
            Block::Text(format!("The declared tests {were} two-sided, at α = {alpha}{correction}:")),
            Block::List(plan.primary.iter().map(|planned| self.test(planned)).collect()),
            Block::Text(more.join(" ")),
        ]
    }

    pub(super) fn planned_exclusions(&self) -> Vec<Block> {
        let possible = Rule::ALL.iter().filter(|rule| rule.can_apply(self.catalogue));
        let rules = Vec::from_iter(
            possible.filter_map(|&rule| breach(rule, rule.planned(&self.catalogue.plan.exclude))),
        );
        let people = match &rules[..] {
            [] => format!("Nobody {} excluded.", self.was()),
            rules => format!("Anyone who {} {} excluded.", either(rules), self.was()),
        };
        let rest = format!(
            "A trial in which a model or a clip failed {} left out. No rating {} removed as an outlier.",
            self.was(),
            self.was()
        );
        vec![Block::Text(format!("{people} {rest}"))]
    }
}

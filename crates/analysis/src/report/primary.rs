//! The section of the planned tests.

use affectarium_stats as stats;
use affectarium_study::format::{Correction, PlannedTest, TestKind};

use super::{Report, statistic};
use crate::document::{Block, Section, lines, plot};
use crate::methods::method;
use crate::results::item::Item;
use crate::results::planned::Primary;
use crate::table::{Aim, Cell};
use crate::{apa, counted};

/// What a factorial ANOVA or a contrast looks for.
pub fn aim(planned: &PlannedTest) -> String {
    let factors: Vec<String> = planned.effect.split(':').map(|name| name.trim().into()).collect();
    let weights = planned.weights.iter().map(|(name, weight)| format!("{name} {}", apa::short(*weight)));
    match (planned.kind(), factors.len()) {
        (TestKind::Contrast, _) => format!("contrast ({})", weights.collect::<Vec<_>>().join(", ")),
        (_, 1) => format!("main effect of {}", factors[0]),
        _ => format!("interaction of {}", apa::listed(&factors)),
    }
}

impl Report {
    pub(super) fn primary_section(&self) -> Option<Section> {
        let plan = &self.sample.catalogue.plan;
        let badge = Some(if self.sample.departures().is_empty() { "planned" } else { "exploratory" });
        let mut section = Section { badge, ..Section::new("Primary tests") };
        let correction =
            self.correction().map(|method| format!(", with {method}'s correction")).unwrap_or_default();
        let (analysed, started) =
            (self.sample.analysed.len(), counted(self.standings().len(), "participant"));
        let (tests, alpha) =
            (counted(self.primary.len(), "test"), plan.alpha.to_string().replacen("0.", ".", 1));
        section.add(Block::Text, format!("The study file declared {tests} at α = {alpha}{correction}. Analysed: {analysed} of {started}."));
        let labelled = self.sample.catalogue.conditions.iter().filter(|(_, label)| !label.is_empty());
        let key: Vec<String> = labelled.map(|(id, label)| format!("{id}: {label}")).collect();
        section.blocks.extend((!key.is_empty()).then(|| Block::Note(key.join(". ") + ".")));
        let head = ["Question", "Conditions", "Effect size", "p", "Corrected p", "Finding"];
        section.table("At a glance", &head, self.primary.iter().map(|primary| self.glance(primary)));
        for of_item in self.primary.chunk_by(|a, b| a.planned.item == b.planned.item) {
            let item = self.items.iter().find(|item| item.id() == of_item[0].planned.item);
            section
                .add(Block::Heading, item.map_or(of_item[0].planned.item.clone(), |it| it.asked.wording()));
            item.into_iter().for_each(|item| self.picture(item, &mut section));
            for primary in of_item {
                section.add(Block::Result, self.sentence(primary));
            }
        }
        (!self.primary.is_empty()).then_some(section)
    }

    fn glance(&self, primary: &Primary) -> Vec<String> {
        let (alpha, finding) = (self.sample.catalogue.plan.alpha, primary.finding.as_ref().ok());
        let compared = finding
            .map(|it| it.effect.as_ref().map_or_else(|| it.key(), |effect| effect.replace(':', " × ")));
        let mut row = vec![primary.planned.item.clone(), compared.unwrap_or_default()];
        let Some((finding, outcome, p)) =
            finding.and_then(|finding| Some((finding, finding.outcome.as_ref().ok()?, primary.p_corrected?)))
        else {
            return [row, ["", "", "", "not computed"].map(String::from).into()].concat();
        };
        let verdict = match (p < alpha, outcome.first_is_higher(), primary.equivalence.map(|it| it.1 < alpha))
        {
            (true, _, Some(true)) => "differ, by less than matters".into(),
            (true, Some(higher), _) => format!("{} is higher", finding.compared[usize::from(!higher)].name),
            (true, None, _) if finding.test.suits_any_design() => "significant".into(),
            (true, None, _) => "differ".into(),
            (false, _, Some(true)) => "equivalent".into(),
            (false, _, Some(false)) => "inconclusive".into(),
            (false, _, None) => "not significant".into(),
        };
        let corrected = self.correction().map(|_| apa::p_value(p)).unwrap_or_default();
        row.extend([
            apa::effect(finding.naming().effect_symbol, outcome.effect()),
            apa::p_value(outcome.p()),
            corrected,
            verdict,
        ]);
        row
    }

    pub(super) fn picture(&self, item: &Item, section: &mut Section) {
        if item.missing > 0 {
            let missing = counted(item.missing, "participant");
            section.add(Block::Note, format!("Left out of this question for a missing rating: {missing}."));
        }
        let empty = item.empty_cells();
        if item.ratings.is_factorial() && !empty.is_empty() {
            let warning = format!(
                "Nobody has a rating in {}, so the factorial ANOVA can't be computed.",
                apa::listed(&empty)
            );
            section.add(Block::Warning, warning);
        }
        let means = if item.ratings.is_factorial() { lines::interaction } else { plot::means };
        let plots = [means, plot::likert].into_iter().filter_map(|plot| plot(item, self.sample.stamp()));
        section.blocks.push(Block::Figures(plots.collect()));
    }

    fn correction(&self) -> Option<&'static str> {
        match self.sample.catalogue.plan.correction {
            Correction::Bonferroni if self.primary.len() > 1 => Some("Bonferroni"),
            Correction::Holm if self.primary.len() > 1 => Some("Holm"),
            _ => None,
        }
    }

    /// A result as it might stand in a paper. It carries the sample's stamp, since it is made to be copied.
    pub(super) fn sentence(&self, primary: &Primary) -> String {
        let stamp = self.sample.stamp().map(|stamp| format!("[{stamp}] ")).unwrap_or_default();
        let test = method(primary.planned.kind()).naming().name;
        let id = &primary.planned.item;
        let finding = match &primary.finding {
            Ok(finding) => finding,
            Err(cause) => return format!("{stamp}The {test} of “{id}” was not computed: {cause}."),
        };
        let (outcome, p) = match &finding.outcome {
            Ok(outcome) => (outcome, primary.p_corrected.unwrap_or(1.0)),
            Err(cause) => {
                return format!("{stamp}The {test} of “{id}” ({}) was not computed: {cause}.", finding.key());
            }
        };
        let tested = primary.data.iter().flat_map(|data| match &data.aim {
            Aim::Effect(term) => data.collapsed(term).cells,
            Aim::Cells | Aim::Contrast(_) => data.cells.clone(),
        });
        let described = |Cell { name, values, .. }: Cell| {
            let both = stats::mean(&values).ok().zip(stats::spread(&values).ok());
            both.map_or(name.clone(), |(mean, it)| {
                format!("{name} (M = {}, SD = {})", apa::two(mean), apa::two(it.sd))
            })
        };
        let conditions: Vec<String> = tested.map(described).collect();
        let claim = match (p < self.sample.catalogue.plan.alpha, outcome.first_is_higher()) {
            (is_significant, _) if finding.test.suits_any_design() => {
                let article = if is_significant { "a" } else { "no" };
                format!(
                    "showed {article} significant {} over {}",
                    aim(&primary.planned),
                    apa::listed(&conditions)
                )
            }
            (true, Some(higher)) => {
                format!(
                    "were {} in {} than in {}",
                    if higher { "higher" } else { "lower" },
                    conditions[0],
                    conditions[1]
                )
            }
            (true, None) => format!("differed between {}", apa::listed(&conditions)),
            (false, _) => format!("did not differ significantly between {}", apa::listed(&conditions)),
        };
        let numbers = statistic::finding(finding, self.correction().map(|method| (method, p)));
        let mut text = format!("{stamp}By a {test}, ratings of “{id}” {claim}, {numbers}.");
        if let Some(means) = &primary.means
            && let Some(t_test) = means.t_test()
        {
            let difference = apa::two(t_test.difference);
            text += &format!(
                " The mean difference was {difference}, 95% CI {}",
                apa::interval(t_test.interval())
            );
            // A planned t test has already given its effect size.
            if outcome.t_test().is_none() {
                text += &format!("; {}", apa::effect(means.naming().effect_symbol, t_test.effect()));
            }
            text.push('.');
        }
        text + &self.equivalence(primary).unwrap_or_default()
    }

    fn equivalence(&self, primary: &Primary) -> Option<String> {
        let (plan, (tost, p), means) =
            (&self.sample.catalogue.plan, primary.equivalence?, primary.means.as_ref()?);
        let test = means.t_test()?;
        let verdict = match (p < plan.alpha, primary.p_corrected? < plan.alpha) {
            (true, _) => "The effect is smaller than the smallest of interest",
            (false, false) => {
                "The result is inconclusive: the data do not rule out the smallest effect of interest"
            }
            (false, true) => {
                "The conditions were not shown to be equivalent within the smallest effect of interest"
            }
        };
        let corrected = self.correction().map(|method| format!(", {method}-corrected {}", apa::p(p)));
        Some(format!(
            " {verdict} ({} = ±{}), TOST t({}) = {}, {}{}.",
            means.naming().effect_symbol,
            plan.smallest_effect?,
            apa::short(test.df),
            apa::two(tost.t),
            apa::p(tost.p),
            corrected.unwrap_or_default()
        ))
    }
}

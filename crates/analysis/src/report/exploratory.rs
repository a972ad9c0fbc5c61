//! The sections that no plan declared.

use affectarium_stats as stats;
use affectarium_study::format::Response;

use super::{Report, statistic};
use crate::catalogue::Asked;
use crate::document::{Block, Section, plot};
use crate::participant::Given;
use crate::results::background::{Correlation, Trait, correlations};
use crate::results::finding::Finding;
use crate::results::item::Item;
use crate::results::{gomes, manipulation};
use crate::table::Cell;
use crate::{apa, counted};

impl Report {
    pub(super) fn result(
        &self,
        section: &mut Section,
        lead: &str,
        finding: &Finding,
        corrected: Option<f64>,
    ) {
        let stamp = self.sample.stamp().map(|stamp| format!("[{stamp}] ")).unwrap_or_default();
        let numbers = statistic::finding(finding, corrected.map(|p| ("Bonferroni", p)));
        let test = apa::capitalised(finding.naming().name);
        section.add(Block::Result, format!("{stamp}{test}{lead}: {numbers}."));
    }

    pub(super) fn item_section(&self, item: &Item) -> Section {
        let mut section = Section::exploratory(format!("All tests of {}", item.id()));
        if self.sample.catalogue.is_from_logs() {
            section.add(Block::Text, item.asked.wording());
        }
        let describe = |cell: &Cell| {
            let (values, dash) = (&cell.values, || "–".to_owned());
            let (spread, shapiro) = (stats::spread(values), stats::shapiro_wilk(values));
            vec![
                cell.name.clone(),
                values.len().to_string(),
                stats::mean(values).map_or(dash(), apa::two),
                spread.map_or(dash(), |it| apa::two(it.sd)),
                spread.map_or(dash(), |it| apa::two(it.se)),
                spread.map_or(dash(), |it| apa::interval(it.interval)),
                stats::median(values).map_or(dash(), apa::two),
                shapiro.map_or_else(|cause| format!("not computed: {cause}"), |it| apa::bounded(it.w, 3)),
                shapiro.map_or(dash(), |it| apa::p_value(it.p)),
            ]
        };
        let head = ["Condition", "n", "M", "SD", "SE", "95% CI", "Median", "Shapiro–Wilk W", "p"];
        section.table(
            "Descriptives, with each participant's repeats averaged",
            &head,
            item.ratings.cells.iter().map(describe),
        );
        if self.primary.iter().all(|primary| primary.planned.item != item.id()) {
            self.picture(item, &mut section);
        }
        self.effects(item, &mut section);
        let size = |finding: &Finding| match item.is_incomplete {
            true => format!(" (n = {})", finding.compared[0].n),
            false => String::new(),
        };
        for finding in item.omnibus() {
            self.result(&mut section, &size(&finding), &finding, None);
            section
                .blocks
                .extend(finding.outcome.ok().and_then(|outcome| outcome.assumptions()).map(Block::Note));
        }
        for finding in item.pairs().iter().flat_map(|pair| [&pair.means, &pair.ranks]) {
            let corrected = finding.p().filter(|_| item.ratings.cells.len() > 2).map(|p| item.bonferroni(p));
            self.result(&mut section, &format!(", {}{}", finding.key(), size(finding)), finding, corrected);
        }
        let order_effects = item.order_effects(&self.sample.analysed);
        if !order_effects.is_empty() {
            section.add(Block::Heading, "Order effects");
            section.add(Block::Note, "Whether a pair's difference depends on which of the two came first.");
        }
        for (pair, finding) in &order_effects {
            self.result(
                &mut section,
                &format!(" of the difference {pair}, {}", sizes(finding)),
                finding,
                None,
            );
        }
        section
    }

    pub(super) fn manipulation_section(&self) -> Section {
        let (mut section, checks) =
            (Section::exploratory("Manipulation check"), manipulation::check(&self.sample));
        if checks.is_empty() {
            return section;
        }
        section.add(
            Block::Text,
            "What was on screen, from the logs. A weighted frequency counts each moment by its emotion's magnitude, from 0 \
             to 1. Agreement is between a participant's time on screen and how often they say that they saw the face.",
        );
        for check in &checks {
            let row = |seen: &manipulation::Seen| {
                let weighted = [Some(seen.weighted), seen.passive, seen.active];
                let weighted = weighted.map(|it| it.map(|share| apa::bounded(share, 3)).unwrap_or_default());
                let reported = [seen.reported.map(apa::two), seen.agreement.map(statistic::correlation)];
                let first = [seen.face.to_string(), apa::percent(seen.time_on_screen)];
                [&first[..], &weighted, &reported.map(Option::unwrap_or_default)].concat()
            };
            let head = ["Face", "Time on screen", "Weighted", "Passive", "Active", "Reported M", "Agreement"];
            section.table(
                &format!("{} (n = {})", check.condition, check.n),
                &head,
                check.seen.iter().map(row),
            );
        }
        section
            .blocks
            .push(Block::Figures(checks.iter().map(|it| plot::timeline(it, self.sample.stamp())).collect()));
        section
    }

    pub(super) fn gomes_section(&self) -> Section {
        let mut section = Section::exploratory("The decision rule of Gomes et al.");
        for claim in gomes::claims(&self.sample, &self.items) {
            let (a, b) = (&claim.first, &claim.second);
            let verdict = claim
                .supported()
                .map_or("can't be decided", |it| if it { "supported" } else { "not supported" });
            let named = |ids: &[String]| if ids.is_empty() { "none".into() } else { ids.join(", ") };
            let extreme = match claim.more_extreme {
                Some(1) => format!("nearer an extreme: {a}"),
                Some(-1) => format!("nearer an extreme: {b}"),
                Some(_) => "no significant difference".into(),
                None => "not asked".into(),
            };
            let recognised = claim.recognition.map_or("no answer could be marked".into(), |it| {
                format!(
                    "{} of {} right, chance {}, one-sided {}",
                    it.right,
                    it.n,
                    apa::percent(it.chance),
                    apa::p(it.p)
                )
            });
            let rows = [
                (format!("{a}'s predictability is not nearer an extreme"), extreme),
                (
                    format!("{b} is higher on no other dimension"),
                    format!("higher in {b}: {}", named(&claim.lower)),
                ),
                (
                    format!("{a} is higher on one, or {b}'s predictability is nearer an extreme"),
                    format!("higher in {a}: {}", named(&claim.higher)),
                ),
                (format!("{a}'s emotions are recognised above chance"), recognised),
            ];
            let met =
                claim.requirements().map(|met| met.map_or("unknown", |met| if met { "yes" } else { "no" }));
            let rows =
                rows.into_iter().zip(met).map(|((rule, evidence), met)| vec![rule, met.into(), evidence]);
            section.table(
                &format!("{a} is more believable than {b}: {verdict}"),
                &["Requirement", "Met", "Evidence"],
                rows,
            );
        }
        if !section.blocks.is_empty() {
            section.add(Block::Note, "Each comparison counts only if it is significant, by an uncorrected rank test or exact binomial test.");
        }
        section
    }

    /// Between the answers about participants themselves; ratings of faces are left out.
    pub(super) fn background_correlations(&self) -> Vec<([&str; 2], Correlation)> {
        let own =
            |it: &&Trait| self.sample.catalogue.asked(&it.id).is_none_or(|it| it.question.measures.is_none());
        correlations(&self.traits.iter().filter(own).filter(|it| !it.id.contains(':')).collect::<Vec<_>>())
    }

    pub(super) fn background_section(&self) -> Section {
        let mut section = Section::exploratory("About the participants");
        let row = |it: &Trait| {
            let summary = match stats::mean(&it.numbers).ok().zip(stats::spread(&it.numbers).ok()) {
                Some((mean, spread)) => {
                    format!("M = {}, SD = {}, n = {}", apa::two(mean), apa::two(spread.sd), it.numbers.len())
                }
                None => it
                    .groups
                    .iter()
                    .map(|(name, size)| format!("{name} ({size})"))
                    .collect::<Vec<_>>()
                    .join("; "),
            };
            vec![it.id.clone(), it.label.clone(), summary]
        };
        section.table("Those analysed", &["Id", "Question", "Answers"], self.traits.iter().map(row));
        let rows = self
            .background_correlations()
            .into_iter()
            .map(|([a, b], it)| vec![a.into(), b.into(), statistic::correlation(it)]);
        section.table("Correlations between them, uncorrected", &["First", "Second", "Kendall's τb"], rows);
        section
    }

    pub(super) fn groups_section(&self) -> Section {
        let Some(by) = self.by.map(|index| &self.traits[index]) else { return Section::default() };
        let mut section = Section { folded: false, ..Section::exploratory(format!("Groups by {}", by.id)) };
        section.add(
            Block::Note,
            format!(
                "{}. No p value here is corrected for the number of tests.",
                by.label.trim_end_matches('.')
            )
            .replace("?.", "?"),
        );
        for item in &self.items {
            section.add(Block::Heading, item.id());
            for cell in &item.ratings.cells {
                for finding in by.compare(cell) {
                    self.result(
                        &mut section,
                        &format!(" in {}, {}", cell.name, sizes(&finding)),
                        &finding,
                        None,
                    );
                }
                let correlation = by.correlate(cell).map(statistic::correlation);
                section
                    .blocks
                    .extend(correlation.map(|it| {
                        Block::Note(format!("Correlation with {} in {}: {it}.", by.id, cell.name))
                    }));
            }
        }
        section
    }

    /// How often each option of a choice inside the repeat was taken, in each of its conditions.
    pub(super) fn choices(&self, asked: &Asked, option: &String) -> Vec<usize> {
        let chosen = |given: &&Given| match &given.value {
            Response::Text(choice) => choice == option,
            Response::Choices(choices) => choices.contains(option),
            Response::Number(_) => false,
        };
        let count = |condition: &String| {
            self.sample
                .analysed
                .iter()
                .flat_map(|it| it.given(&asked.question.id, Some(condition)))
                .filter(chosen)
                .count()
        };
        asked.conditions.iter().map(count).collect()
    }

    pub(super) fn choices_section(&self) -> Section {
        let mut section = Section::exploratory("Choices in each condition");
        for asked in self
            .sample
            .catalogue
            .asked
            .iter()
            .filter(|asked| !asked.conditions.is_empty() && !asked.is_ranking())
        {
            let head: Vec<&str> =
                ["Answer"].into_iter().chain(asked.conditions.iter().map(String::as_str)).collect();
            let row = |option: &String| {
                [option.clone()]
                    .into_iter()
                    .chain(self.choices(asked, option).iter().map(usize::to_string))
                    .collect()
            };
            section.table(&asked.wording(), &head, asked.question.options().iter().map(row));
        }
        section
    }

    /// A text question's answers, each with its participant, by condition.
    pub(super) fn texts<'a>(&'a self, asked: &Asked) -> Vec<(&'a str, &'a Given)> {
        let all = self
            .sample
            .analysed
            .iter()
            .flat_map(|person| person.answers.iter().map(|given| (&*person.id, given)));
        let mut texts: Vec<_> = all.filter(|(_, given)| given.question == asked.question.id).collect();
        texts.sort_by_key(|(_, given)| &given.condition);
        texts
    }

    pub(super) fn text_section(&self) -> Section {
        let mut section = Section { folded: true, ..Section::new("Free-text answers") };
        for asked in self.sample.catalogue.asked.iter().filter(|asked| asked.is_text()) {
            let quote = |(id, given): (&str, &Given)| {
                let source =
                    given.condition.as_ref().map_or(id.to_owned(), |condition| format!("{condition}, {id}"));
                (source, crate::export::spelled(&given.value))
            };
            let quotes: Vec<_> = self.texts(asked).into_iter().map(quote).collect();
            section.add(Block::Heading, format!("{} ({})", asked.wording(), counted(quotes.len(), "answer")));
            section.blocks.extend((!quotes.is_empty()).then_some(Block::Quotes(quotes)));
        }
        section
    }
}

fn sizes(finding: &Finding) -> String {
    let sized = finding.compared.iter().map(|group| format!("{} (n = {})", group.name, group.n));
    sized.collect::<Vec<_>>().join(" vs ")
}

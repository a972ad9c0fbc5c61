//! The method of a study that has been run.

use affectarium_stats as stats;
use affectarium_study::format::Measure;

use super::Writer;
use super::plan::breach;
use crate::document::{Block, Document, Section};
use crate::results::background::Trait;
use crate::{Report, Rule, apa, counted};

/// Each source after the name by which the text cites it.
const REFERENCES: [(&str, &str); 4] = [
    (
        "Gomes",
        "Gomes, P., Martinho, C., Paiva, A., & Jhala, A. (2013). Metrics for character believability in interactive narrative. ICIDS.",
    ),
    (
        "Manavalan",
        "Manavalan, Y., Bulitko, V., & Spetch, M. (2015). A lightweight algorithm for procedural generation of emotionally affected behavior and appearance.",
    ),
    (
        "Ortony",
        "Ortony, A., Clore, G., & Collins, A. (1988). The cognitive structure of emotions. Cambridge University Press.",
    ),
    (
        "Vieira",
        "Vieira, J. A. B. (2021). Using Bayesian networks to support believable expression of emotions in games. Master's thesis, Técnico Lisboa.",
    ),
];

fn background(of: &Trait) -> String {
    let figures = match stats::mean(&of.numbers).ok().zip(stats::spread(&of.numbers).ok()) {
        Some((mean, spread)) => {
            format!("M = {}, SD = {}, n = {}", apa::two(mean), apa::two(spread.sd), of.numbers.len())
        }
        None => Vec::from_iter(of.groups.iter().map(|(name, count)| format!("{name} ({count})"))).join(", "),
    };
    let colon = if of.label.ends_with(['?', ':', '.']) { "" } else { ":" };
    format!("{}{colon} {figures}.", of.label)
}

impl Report {
    /// A paragraph is made to be copied, so one that rests on the data says what data they are.
    fn stamped(&self, text: String) -> Block {
        Block::Text(self.sample.stamp().map(|stamp| format!("({stamp}) ")).unwrap_or_default() + &text)
    }

    fn participants(&self) -> Vec<Block> {
        let sample = &self.sample;
        let (started, analysed) = (counted(sample.standings.len(), "participant"), sample.analysed.len());
        let analysed = format!("{analysed} {} analysed", if analysed == 1 { "was" } else { "were" });
        let mut text = match sample.catalogue.is_from_logs() {
            true => format!(
                "The data hold {started} who consented. Of these, {} finished and {analysed}.",
                sample.count(|it| it.person.has_finished())
            ),
            false => format!("The data hold {started}, of whom {analysed}."),
        };
        text.extend(
            sample
                .catalogue
                .plan
                .participants
                .map(|planned| format!(" The plan was for {planned} to finish.")),
        );
        let days = || {
            sample
                .standings
                .iter()
                .filter(|it| !it.person.simulated)
                .filter_map(|it| it.person.started_at.get(..10))
        };
        text.extend(days().min().zip(days().max()).map(|(first, last)| match first == last {
            true => format!(" They took part on {first}."),
            false => format!(" They took part from {first} to {last}."),
        }));
        text.extend((self.withdrawn > 0).then(|| {
            format!(" Withdrawn and erased, and so not counted: {}.", counted(self.withdrawn, "run"))
        }));
        let described = Vec::from_iter(self.traits.iter().map(background));
        text.extend((!described.is_empty()).then_some(" Those analysed are described by:"));
        let mut blocks = vec![self.stamped(text)];
        blocks.extend((!described.is_empty()).then_some(Block::List(described)));
        blocks
            .push(Block::Gap("how participants were recruited and paid, and who approved the study".into()));
        blocks
    }

    fn duration(&self) -> Option<Block> {
        let minutes = Vec::from_iter(self.sample.analysed.iter().filter_map(|it| Some(it.seconds? / 60.0)));
        let median = stats::median(&minutes).ok()?;
        Some(
            self.stamped(format!(
                "From consent to the last answer, the median time was {median:.1} minutes."
            )),
        )
    }

    fn exclusions(&self) -> Vec<Block> {
        let sample = &self.sample;
        let rule = |&rule: &Rule| {
            Some(format!("{} who {}", self.excluded(Some(rule)), breach(rule, self.rule(rule).1)?))
        };
        let mut counts =
            Vec::from_iter(Rule::ALL.iter().filter(|it| it.can_apply(&sample.catalogue)).filter_map(rule));
        counts.extend((self.excluded(None) > 0).then(|| format!("{} by hand", self.excluded(None))));
        let mut sentences = vec![match &counts[..] {
            [] => "Nobody was excluded.".into(),
            counts => format!(
                "Counting each under the first rule that applied, we excluded {}.",
                apa::listed(counts)
            ),
        }];
        sentences.extend(
            (self.under_way() > 0)
                .then(|| format!("Of the unfinished, {} may still finish.", self.under_way())),
        );
        let failed = sample.failures().count();
        sentences
            .extend((failed > 0).then(|| {
                format!("Left out because a model or a clip failed: {}.", counted(failed, "trial"))
            }));
        let fell_back = sample.count(|it| it.person.fell_back);
        sentences.extend(
            (fell_back > 0).then(|| {
                format!("Assignment fell back to chance for {}.", counted(fell_back, "participant"))
            }),
        );
        let mut blocks = vec![self.stamped(sentences.join(" "))];
        blocks.extend(
            (sample.count(|it| it.by_hand) > 0)
                .then(|| Block::Gap("the reasons for each decision made by hand".into())),
        );
        blocks
    }

    fn conduct(&self) -> Vec<Block> {
        let departures = Some(self.sample.departures()).filter(|all| !all.is_empty());
        let departures = departures.map(|all| {
            format!(
                "The analysis departed from the plan, so every result is exploratory: {}.",
                apa::listed(&all)
            )
        });
        let mut blocks = Vec::from_iter(
            departures.into_iter().chain(self.early_looks_sentence()).map(|it| self.stamped(it)),
        );
        let mut software = format!("Affectarium {} computed the statistics.", env!("CARGO_PKG_VERSION"));
        if let Some(bundle) = &self.sample.catalogue.bundle {
            software += &format!(" The study as it was run has the SHA-256 hash {}.", bundle.hash());
        }
        blocks.extend([
            Block::Text(software),
            Block::Gap("where the study was preregistered, if it was".into()),
        ]);
        blocks
    }

    fn reliability(&self) -> Option<Block> {
        let scales = self.sample.catalogue.scales.iter().filter_map(|scale| {
            let alphas = scale.reliabilities(&self.sample).into_iter();
            let alphas =
                Vec::from_iter(alphas.filter_map(|it| {
                    Some(format!("{} in {}", apa::bounded(it.alpha.ok()?, 2), it.condition))
                }));
            (!alphas.is_empty())
                .then(|| format!("Cronbach's α of {} was {}.", scale.score.id, apa::listed(&alphas)))
        });
        Some(Vec::from_iter(scales).join(" ")).filter(|text| !text.is_empty()).map(|text| self.stamped(text))
    }

    fn references(&self, cited_in: &[Section]) -> Vec<Block> {
        let catalogue = &self.sample.catalogue;
        let credits = catalogue.bundle.iter().flat_map(|bundle| bundle.credits()).collect::<Vec<_>>();
        let text =
            Document { sections: cited_in.into(), ..Document::default() }.to_markdown() + &credits.concat();
        let quotes_gomes =
            catalogue.asked.iter().any(|it| it.question.measures == Some(Measure::Believability));
        let cited =
            REFERENCES.iter().filter(|(name, _)| text.contains(name) || *name == "Gomes" && quotes_gomes);
        let cited = Vec::from_iter(cited.map(|(_, reference)| reference.to_string()));
        let mut blocks = Vec::from_iter((!cited.is_empty()).then_some(Block::List(cited)));
        blocks.extend(credits.into_iter().map(Block::Text));
        blocks.push(Block::Gap("your own sources, and those of the statistical tests".into()));
        blocks
    }

    /// The method section of a paper, with a marked gap for whatever only its author knows.
    pub fn method(&self) -> Document {
        let (sample, catalogue) = (&self.sample, &self.sample.catalogue);
        let writer =
            Writer { catalogue, is_past: true, was_balanced: sample.count(|it| it.person.was_balanced) > 0 };
        let mut parts = vec![
            ("Participants".to_owned(), self.participants()),
            ("Design".into(), writer.design()),
            (
                "Materials".into(),
                [writer.materials(), writer.measures(), Vec::from_iter(self.reliability())].concat(),
            ),
            ("Procedure".into(), [writer.procedure(), Vec::from_iter(self.duration())].concat()),
            ("Exclusions".into(), self.exclusions()),
            ("Analysis".into(), [writer.tests(), self.conduct()].concat()),
        ];
        parts.extend(self.published().map(|paper| {
            let blocks = vec![
                Block::Text("The study as it is shipped with Affectarium departs in these ways:".into()),
                Block::List(paper.departures.iter().map(|&it| it.into()).collect()),
                Block::Gap("anything that you changed in it".into()),
            ];
            (format!("Departures from {}", paper.citation), blocks)
        }));
        let mut sections = Vec::from_iter(
            parts.into_iter().map(|(title, blocks)| Section { blocks, ..Section::new(title) }),
        );
        sections.push(Section { blocks: self.references(&sections), ..Section::new("References") });
        let stamp = sample.stamp().map(|stamp| format!(" ({stamp})")).unwrap_or_default();
        Document { title: format!("Method: {}{stamp}", catalogue.title), notices: self.notices(), sections }
    }

    /// The same as one section of the report.
    pub(crate) fn method_section(&self) -> Section {
        let parts = self.method().sections.into_iter();
        let blocks =
            parts.flat_map(|part| [Block::Heading(part.title)].into_iter().chain(part.blocks)).collect();
        Section { folded: true, blocks, ..Section::new("Method, for your paper") }
    }
}

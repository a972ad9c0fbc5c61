//! The sections on who counts, and on the files.

use affectarium_stats as stats;

use super::Report;
use crate::apa;
use crate::document::{Block, Section};
use crate::table::Factor;
use crate::{Rule, Switch, counted};

/// A design with more orders than this lists only those that were given.
const MAX_ORDERS: usize = 24;

impl Report {
    /// How many are left out under each rule and under no earlier one, and then how many by hand alone.
    pub(crate) fn excluded(&self, rule: Option<Rule>) -> usize {
        self.sample.count(|it| !it.counts && self.sample.first_rule(it) == rule)
    }

    pub(super) fn flow_section(&self) -> Section {
        let (sample, mut section) = (&self.sample, Section::new("Who counts"));
        let row = |label: &str, count: usize| vec![label.to_owned(), count.to_string()];
        let minus =
            |label: String, count: usize| vec![format!("Excluded: {label}"), apa::fixed(-(count as f64), 0)];
        let mut rows = vec![row("Started", sample.standings.len())];
        let (possible, idle): (Vec<Rule>, Vec<Rule>) =
            Rule::ALL.iter().partition(|rule| rule.can_apply(&sample.catalogue));
        for rule in possible {
            rows.extend(match self.rule(rule).1 {
                Switch::Off => None,
                Switch::On => Some(minus(rule.label().to_lowercase(), self.excluded(Some(rule)))),
                Switch::Seconds(limit) => Some(minus(
                    format!("{} ({limit} s)", rule.label().to_lowercase()),
                    self.excluded(Some(rule)),
                )),
            });
        }
        rows.extend((self.excluded(None) > 0).then(|| minus("by hand".into(), self.excluded(None))));
        rows.push(row("Analysed", sample.analysed.len()));
        section.table("Participants at each stage", &["Stage", "Participants"], rows);
        for rule in idle.into_iter().filter(|&rule| {
            rule != Rule::ScreenedOut && sample.catalogue.is_from_logs() && self.rule(rule).1 != Switch::Off
        }) {
            let note = format!(
                "The rule “{}” could not apply, since the study asks no such question.",
                rule.label()
            );
            section.add(Block::Note, note);
        }
        let apart = [
            (sample.simulated_left_out, "simulated run"),
            (sample.pilot_left_out, "pilot run"),
            (self.withdrawn, "withdrawn run"),
        ];
        let apart: Vec<String> =
            apart.iter().filter(|it| it.0 > 0).map(|&(count, noun)| counted(count, noun)).collect();
        if !apart.is_empty() {
            section.add(Block::Note, format!("Not counted at all: {}.", apa::listed(&apart)));
        }
        let minutes: Vec<f64> = sample.analysed.iter().filter_map(|it| Some(it.seconds? / 60.0)).collect();
        if let Ok(median) = stats::median(&minutes) {
            section.add(
                Block::Text,
                format!("From consent to the last answer, the median time was {median:.1} minutes."),
            );
        }
        if !sample.catalogue.is_from_logs() {
            let design = match sample.catalogue.within {
                true => "within subjects, since some participants are in several conditions",
                false => "between subjects, since each participant is in one condition",
            };
            let kind = |it: &Factor| {
                format!("{} {} subjects", it.name, if it.is_within() { "within" } else { "between" })
            };
            let factors: Vec<String> = sample.catalogue.crossed.iter().map(kind).collect();
            let design = if factors.is_empty() { design.into() } else { apa::listed(&factors) };
            section.add(Block::Text, format!("The design is taken to be {design}."));
        }
        let stops = sample.drop_outs().into_iter().map(|(step, count)| row(&step, count));
        section.table("Drop-outs by step", &["Stopped at", "Participants"], stops);
        let mut balance = sample.balance();
        balance.retain(|(_, counts)| counts[0] > 0 || sample.catalogue.orders.len() <= MAX_ORDERS);
        let orders = balance
            .iter()
            .map(|(order, counts)| [vec![order.join(", ")], counts.map(|it| it.to_string()).into()].concat());
        section.table("Order balance", &["Order", "Started", "Finished", "Analysed"], orders);
        let strata = sample
            .strata()
            .into_iter()
            .map(|((answer, order), count)| vec![answer, order, count.to_string()]);
        section.table("Order balance within each stratum", &["Answer", "Order", "Finished"], strata);
        let head: Vec<&str> = ["Stimulus"].into_iter().chain(sample.catalogue.condition_ids()).collect();
        let dealt = sample.stimuli().into_iter().map(|(stimulus, counts)| {
            [stimulus.to_owned()].into_iter().chain(counts.iter().map(usize::to_string)).collect()
        });
        section.table("Stimulus balance: scenes analysed in each condition", &head, dealt);
        let fell_back = sample.count(|it| it.person.fell_back);
        if fell_back > 0 {
            section.add(
                Block::Note,
                format!(
                    "{} got a random order because the balancing failed.",
                    counted(fell_back, "participant")
                ),
            );
        }
        let noted = sample.standings.iter().filter(|it| !it.counts || it.by_hand).map(|standing| {
            let reason =
                if standing.counts { "kept by hand".into() } else { sample.reasons(standing).join("; ") };
            vec![standing.id.clone(), reason]
        });
        section.table("Exclusions and exceptions, with their reasons", &["Participant", "Reason"], noted);
        for of in ["model", "clip"] {
            let failed = sample.failures().filter(|(_, it)| it.of == of).map(|(id, it)| {
                let when = apa::fixed(it.fault.seconds, 1);
                vec![id.into(), it.trial.to_string(), it.condition.clone(), when, it.fault.to_string()]
            });
            let head = ["Participant", "Trial", "Condition", "Seconds into the scene", "Fault"];
            section.table(&format!("Trials excluded because their {of} failed"), &head, failed);
        }
        section
    }

    pub(super) fn files_section(&self) -> Section {
        let mut section = Section { folded: true, ..Section::new("Files") };
        let versions: Vec<String> =
            self.cohorts().iter().map(|it| format!("{} version {}", it.study, it.version)).collect();
        let release = env!("CARGO_PKG_VERSION");
        section.add(Block::Text, format!("Affectarium {release} analysed {}.", apa::listed(&versions)));
        if self.duplicates > 0 {
            section.add(
                Block::Text,
                format!(
                    "Merged {}, keeping each run's latest revision.",
                    counted(self.duplicates, "duplicate")
                ),
            );
        }
        for (caption, remarks) in [("Not used", &self.skipped), ("Assumed in reading", &self.notes)] {
            section.table(
                caption,
                &["File", "Reason"],
                remarks.iter().map(|it| vec![it.file.clone(), it.reason.clone()]),
            );
        }
        section
    }
}

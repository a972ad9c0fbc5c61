//! The experimenter's copy of what the collector has told, and its tables.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use affectarium_stats as stats;

use super::{Glance, Outline, Recruitment, Stage, Update};
use crate::approval::{Approvals, Claim};
use crate::document::{Block, Document, Section};
use crate::{apa, counted};

/// So many of those who are active are listed one by one, and so many orders.
const MAX_LISTED: usize = 24;

/// Every run at one collector, as of its latest [`Update`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Watch {
    cursor: String,
    now: u64,
    runs: BTreeMap<String, Glance>,
    studies: BTreeMap<String, (Outline, Recruitment)>,
}

/// How many are at each [`Stage`].
type Counts = [usize; 4];

fn row(label: String, counts: &Counts, stages: &[Stage]) -> Vec<String> {
    [label].into_iter().chain(stages.iter().map(|&stage| counts[stage as usize].to_string())).collect()
}

fn minutes(seconds: f64) -> String {
    apa::fixed(seconds / 60.0, 1)
}

impl Watch {
    /// What to ask the collector with, to be told only of changes.
    pub fn cursor(&self) -> &str {
        &self.cursor
    }

    /// Takes in the collector's answer.
    pub fn apply(&mut self, update: Update) {
        if update.is_whole {
            self.runs.clear();
        }
        for (id, run) in update.runs {
            match run {
                Some(run) => self.runs.insert(id, run),
                None => self.runs.remove(&id),
            };
        }
        (self.cursor, self.now, self.studies) = (update.cursor, update.now, update.studies);
    }

    /// Each study after its id, that with the most participants first.
    pub fn studies(&self) -> Vec<(&String, &(Outline, Recruitment))> {
        let mut all = Vec::from_iter(&self.studies);
        all.sort_by_cached_key(|(id, _)| Reverse(self.people(id).count()));
        all
    }

    fn people<'a>(&'a self, study: &'a str) -> impl Iterator<Item = (&'a String, &'a Glance)> {
        self.runs.iter().filter(move |(_, run)| run.study == study && run.is_real)
    }

    fn at<'a>(&'a self, study: &'a str, stage: Stage) -> impl Iterator<Item = (&'a String, &'a Glance)> {
        self.people(study).filter(move |(_, run)| run.stage(self.now) == stage)
    }

    /// How many of a study's participants are at a stage.
    pub fn count(&self, study: &str, stage: Stage) -> usize {
        self.at(study, stage).count()
    }

    fn counts_by<'a, K: Ord, I: IntoIterator<Item = K>>(
        &'a self,
        study: &'a str,
        keys: impl Fn(&'a Glance) -> I,
    ) -> BTreeMap<K, Counts> {
        let mut counts = BTreeMap::<K, Counts>::new();
        for (_, run) in self.people(study) {
            keys(run)
                .into_iter()
                .for_each(|key| counts.entry(key).or_default()[run.stage(self.now) as usize] += 1);
        }
        counts
    }

    /// Where a study's participants are.
    pub fn whereabouts(&self, study: &str) -> Document {
        let mut section = Section::new("Where people are");
        let mut active = Vec::from_iter(self.at(study, Stage::Active));
        active.sort_by_key(|(_, run)| Reverse(run.heard));
        let person = |(id, run): &(&String, &Glance)| {
            let name = run.recruiter_id.as_ref().unwrap_or(id).clone();
            vec![name, run.step.0.clone(), minutes(self.now.saturating_sub(run.heard) as f64)]
        };
        section.table(
            "Active now",
            &["Participant", "Step", "Minutes there"],
            active.iter().take(MAX_LISTED).map(person),
        );
        if active.len() > MAX_LISTED {
            section.add(Block::Note, format!("These are the latest {MAX_LISTED} of {}.", active.len()));
        }
        let unfinished = |run: &Glance| (run.stage(self.now) != Stage::Finished).then(|| run.step.clone());
        let mut steps = BTreeMap::<String, (usize, Counts)>::new();
        for ((name, place), counts) in self.counts_by(study, unfinished) {
            let (_, sums) = steps.entry(name).or_insert((place, Counts::default()));
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        let mut steps = Vec::from_iter(steps);
        steps.sort_by_key(|(_, (place, _))| *place);
        let stages = [Stage::Active, Stage::Gone, Stage::ScreenedOut];
        let rows = steps.into_iter().map(|(name, (_, counts))| row(name, &counts, &stages));
        section.table("By step", &["Step", "Active", "Gone", "Screened out"], rows);
        if section.blocks.is_empty() {
            section.add(Block::Text, "Nobody is on the way, and nobody has left.");
        }
        let trials = self.runs.values().filter(|run| run.study == study && !run.is_real).count();
        if trials > 0 {
            section.add(Block::Note, format!("Not counted: {}.", counted(trials, "pilot or simulated run")));
        }
        Document { sections: vec![section], ..Document::default() }
    }

    /// The balance, the time taken and the failed checks.
    pub fn health(&self, study: &str) -> Document {
        let (mut balance, stages) = (Section::new("Balance"), [Stage::Finished, Stage::Active, Stage::Gone]);
        let mut cells = self.counts_by(study, |run| &run.order);
        for condition in self.studies.get(study).into_iter().flat_map(|(outline, _)| &outline.conditions) {
            cells.entry(condition).or_default();
        }
        let rows = cells.iter().map(|(name, counts)| row((*name).clone(), counts, &stages));
        balance.table("By condition", &["Condition", "Finished", "Active", "Gone"], rows);
        let mut orders =
            Vec::from_iter(self.counts_by(study, |run| (run.order.len() > 1).then_some(&run.order)));
        if orders.len() > MAX_LISTED {
            orders.sort_by_key(|(_, counts)| counts[Stage::Finished as usize]);
            balance.add(
                Block::Note,
                format!("Of {} orders given, the {MAX_LISTED} emptiest follow.", orders.len()),
            );
        }
        let rows =
            orders.iter().take(MAX_LISTED).map(|(order, counts)| row(order.join(", "), counts, &stages));
        balance.table("By order given", &["Order", "Finished", "Active", "Gone"], rows);

        let mut quality = Section::new("Time and checks");
        let seconds = Vec::from_iter(self.at(study, Stage::Finished).map(|(_, run)| run.seconds));
        if let Ok(median) = stats::median(&seconds) {
            let [least, most] =
                [f64::min, f64::max].map(|pick| minutes(seconds.iter().copied().fold(median, pick)));
            let median = minutes(median);
            quality.add(Block::Text, format!("From consent to the last answer, finishers took a median of {median} minutes, from {least} to {most}."));
        }
        let failed = self.counts_by(study, |run| &run.failed);
        if failed.is_empty() {
            quality.add(Block::Text, "Nobody has failed a check.");
        }
        let rows = failed.iter().map(|(check, counts)| row((*check).clone(), counts, &stages));
        quality.table("Failed checks", &["Question", "Finished", "Active", "Gone"], rows);
        Document { sections: vec![balance, quality], ..Document::default() }
    }

    /// Whom to pay.
    pub fn approvals(&self, study: &str) -> Approvals {
        let claim = |(id, run): (&String, &Glance)| {
            let step = &run.step.0;
            let doubts = match run.stage(self.now) {
                Stage::Finished => run.doubts.clone(),
                Stage::Active => vec![format!("is still under way, at {step}")],
                Stage::ScreenedOut => vec![format!("was screened out at {step}")],
                Stage::Gone => vec![format!("stopped at {step}")],
            };
            Claim { run: id.clone(), recruiter_id: run.recruiter_id.clone(), doubts }
        };
        Approvals::new(self.people(study).map(claim))
    }
}

//! The experimenter's choices, each kept with the study that it was made for.

use std::collections::{BTreeMap, BTreeSet};

use affectarium_analysis::{Cohort, Error, Intake, Options, Report, Rule, Switch};

/// Something that the experimenter decides.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// Analyse this version of this study.
    Study(Cohort),
    /// Whether pilot runs count, in any study.
    IncludePilot(bool),
    /// Whether simulated runs do.
    IncludeSimulated(bool),
    /// Whether the versions of the study on show are analysed together.
    PoolVersions(bool),
    /// A change to one of its rules.
    Rule(Rule, Switch),
    /// Whether one of its participants counts. With nothing, the rules decide.
    Participant(String, Option<bool>),
    /// What to compare its groups by.
    GroupBy(Option<String>),
    /// Undoes the changes to its rules and participants.
    BackToPlan,
}

#[derive(Clone, Default)]
struct OfStudy {
    pool_versions: bool,
    participants: BTreeMap<String, bool>,
    by: Option<String>,
}

/// A choice that the data doesn't offer just now is passed over, and not forgotten.
#[derive(Clone, Default)]
pub(super) struct Choices {
    chosen: Option<Cohort>,
    include_pilot: bool,
    include_simulated: bool,
    /// By the study's id or the table's name, which outlasts a correction of the file.
    studies: BTreeMap<String, OfStudy>,
    /// By version, since each has a plan of its own.
    rules: BTreeMap<String, BTreeMap<Rule, Switch>>,
}

impl Choices {
    pub fn for_sample() -> Self {
        Self { include_simulated: true, ..Self::default() }
    }

    /// Whether anyone or any rule has been switched by hand.
    pub fn has_exclusions(&self) -> bool {
        self.studies.values().any(|study| !study.participants.is_empty())
            || self.rules.values().any(|rules| !rules.is_empty())
    }

    pub fn make(&mut self, choice: Choice, intake: &Intake) {
        let shown = intake.leading_cohort(&self.selection(intake)).ok();
        match (choice, shown) {
            (Choice::Study(cohort), _) => self.chosen = Some(cohort),
            (Choice::IncludePilot(on), _) => self.include_pilot = on,
            (Choice::IncludeSimulated(on), _) => self.include_simulated = on,
            (Choice::PoolVersions(on), Some(shown)) => self.of(&shown).pool_versions = on,
            (Choice::GroupBy(by), Some(shown)) => self.of(&shown).by = by,
            (Choice::Participant(id, Some(counts)), Some(shown)) => {
                self.of(&shown).participants.insert(id, counts);
            }
            (Choice::Participant(id, None), Some(shown)) => {
                self.of(&shown).participants.remove(&id);
            }
            (Choice::Rule(rule, switch), Some(shown)) => {
                self.rules.entry(shown.version).or_default().insert(rule, switch);
            }
            (Choice::BackToPlan, Some(shown)) => {
                self.of(&shown).participants.clear();
                self.rules.remove(&shown.version);
            }
            (_, None) => {}
        }
    }

    fn of(&mut self, cohort: &Cohort) -> &mut OfStudy {
        self.studies.entry(cohort.study.clone()).or_default()
    }

    /// The options that decide which study is on show.
    fn selection(&self, intake: &Intake) -> Options {
        let cohorts = intake.cohorts();
        let still_there = |chosen: &Cohort| {
            let same_version = cohorts.iter().find(|cohort| cohort.version == chosen.version);
            let same_study = || cohorts.iter().find(|cohort| cohort.study == chosen.study);
            Some(same_version.or_else(same_study)?.version.clone())
        };
        let mut options = Options::default();
        options.study = self.chosen.as_ref().and_then(still_there);
        options.include_pilot = self.include_pilot;
        options.include_simulated = self.include_simulated;
        options
    }

    /// The options of the study on show, and its report.
    pub fn analyse(&self, intake: &Intake) -> (Options, Result<Report, Error>) {
        let mut options = self.selection(intake);
        let report = self.complete(&mut options, intake).and_then(|()| Report::new(intake, &options));
        if report.is_err() && options.by.take().is_some() {
            let ungrouped = Report::new(intake, &options);
            return (options, ungrouped);
        }
        (options, report)
    }

    fn complete(&self, options: &mut Options, intake: &Intake) -> Result<(), Error> {
        let shown = intake.leading_cohort(options)?;
        let OfStudy { pool_versions, mut participants, by } =
            self.studies.get(&shown.study).cloned().unwrap_or_default();
        options.pool_versions = pool_versions;
        options.by = by;
        options.rules = self.rules.get(&shown.version).cloned().unwrap_or_default();
        let admitted: BTreeSet<String> = intake.admitted_ids(options)?.into_iter().collect();
        participants.retain(|id, _| admitted.contains(id));
        options.participants = participants;
        Ok(())
    }
}

//! One analysis, and its wording.

mod anonymous;
mod exploratory;
mod factorial;
mod fieldwork;
mod flow;
mod json;
mod marks;
mod preferences;
pub(crate) mod primary;
mod published;
mod recognition;
mod scales;
mod slips;
mod statistic;
mod stimuli;

use std::collections::BTreeSet;

use affectarium_emotion::Face;

use crate::document::{Block, Document, Section};
use crate::expression::Repertoire;
use crate::participant::slot;
use crate::results::background::{Trait, traits};
use crate::results::item::Item;
use crate::results::planned::{Primary, primaries};
use crate::sample::Sample;
use crate::{Cohort, Error, Intake, Options, Remark, Rule, Standing, Switch, apa, counted, file_name};

/// How many assumptions about a table stand above the results.
const MAX_ASSUMPTIONS: usize = 10;

/// The analysis of one study's runs under some [`Options`].
pub struct Report {
    pub(crate) sample: Sample,
    pub(crate) items: Vec<Item>,
    pub(crate) primary: Vec<Primary>,
    pub(crate) traits: Vec<Trait>,
    /// The index of the trait that groups are compared by.
    by: Option<usize>,
    skipped: Vec<Remark>,
    notes: Vec<Remark>,
    duplicates: usize,
    pub(crate) withdrawn: usize,
    missing_uploads: usize,
}

impl Report {
    /// Decides who counts, and runs the tests.
    pub fn new(intake: &Intake, options: &Options) -> Result<Self, Error> {
        let report = Self::of(Sample::draw(intake, options)?);
        let (sample, traits) = (&report.sample, &report.traits);
        let catalogue = &sample.catalogue;
        let by = match &options.by {
            Some(id) => Some(
                (traits.iter().position(|it| it.id == *id))
                    .ok_or_else(|| Error::unknown("way to group by", id, traits.iter().map(|it| &*it.id)))?,
            ),
            None => traits.iter().position(|it| {
                it.groups.len() > 1 && catalogue.asked(&it.id).is_none() && !it.id.contains(':')
            }),
        };
        // Some things only show when several files are put together.
        let of_sample = sample.assumptions.iter().map(|assumption| &assumption.remark);
        let mut seen = BTreeSet::new();
        let notes =
            intake.notes().iter().chain(of_sample).filter(|note| seen.insert((&note.file, &note.reason)));
        let notes = notes.cloned().collect();
        Ok(Self {
            skipped: intake.skipped().to_vec(),
            notes,
            duplicates: intake.duplicates(),
            withdrawn: intake.withdrawn(),
            missing_uploads: intake.missing_uploads(),
            by,
            ..report
        })
    }

    /// Its tests, with nothing on the files that it came from.
    fn of(sample: Sample) -> Self {
        let catalogue = &sample.catalogue;
        let items: Vec<Item> = catalogue.items().map(|asked| Item::new(asked, &sample)).collect();
        Self {
            primary: primaries(&catalogue.plan, &items),
            traits: traits(catalogue, &sample.analysed),
            by: None,
            skipped: Vec::new(),
            notes: Vec::new(),
            duplicates: 0,
            withdrawn: 0,
            missing_uploads: 0,
            sample,
            items,
        }
    }

    /// The versions that were analysed. The first one's plan applies.
    pub fn cohorts(&self) -> &[Cohort] {
        &self.sample.used
    }

    /// Everyone who started, by id.
    pub fn standings(&self) -> &[Standing] {
        &self.sample.standings
    }

    /// A rule as the study file has it, and as it was applied.
    pub fn rule(&self, rule: Rule) -> (Switch, Switch) {
        self.sample.rules[&rule]
    }

    /// Each value that [`Options::by`] may take, with its label and whether it is in use.
    pub fn groupings(&self) -> impl Iterator<Item = (&str, &str, bool)> {
        self.traits.iter().enumerate().map(|(index, it)| (&*it.id, &*it.label, self.by == Some(index)))
    }

    /// What a reader must know before any number: runs that are not real, and departures from the plan.
    pub fn notices(&self) -> Vec<String> {
        let (sample, mut all) = (&self.sample, Vec::new());
        let of_all = |count| format!("{count} of {}", counted(sample.standings.len(), "run"));
        let [simulated, pilot] = [sample.count(|it| it.person.simulated), sample.count(|it| it.person.pilot)];
        if simulated > 0 {
            let warning = "A program gave the answers, so these results are no evidence about people.";
            all.push(format!("SIMULATED DATA ({}). {warning}", of_all(simulated)));
        }
        all.extend((pilot > 0).then(|| format!("INCLUDES PILOT DATA ({}).", of_all(pilot))));
        let departures = sample.departures();
        if !departures.is_empty() {
            all.push(format!("Every result here is exploratory: {}.", apa::listed(&departures)));
        }
        if !sample.unused.is_empty() {
            let name = |it: &Cohort| {
                format!(
                    "{} version {} ({})",
                    it.study,
                    it.version,
                    counted(it.real + it.simulated + it.pilot, "run")
                )
            };
            let [used, unused] = [&sample.used, &sample.unused]
                .map(|all| apa::listed(&all.iter().map(name).collect::<Vec<_>>()));
            all.push(format!("This is only {used}. Not pooled with it: {unused}."));
        }
        all.extend(self.fieldwork_notices());
        all.extend(self.model_notices());
        all.extend(self.assumption_notices());
        all.extend(self.slip_notices());
        // A mistyped condition, or a between-subjects file with one id used twice, would look like this.
        for item in self.items.iter().filter(|item| item.is_incomplete || item.missing > item.n).take(3) {
            let outcome = match item.is_incomplete {
                true => {
                    "so each condition is described from all its ratings, and each test rests on those who have its conditions"
                }
                false => "and are left out of it",
            };
            let conditions = item.asked.conditions.join(", ");
            all.push(format!(
                "Most participants lack a rating of {} in one of {conditions}, {outcome}.",
                item.id()
            ));
        }
        if self.missing_uploads > 0 {
            let logs = counted(self.missing_uploads, "large log");
            all.push(format!(
                "JATOS holds {logs} as log.json, missing here. Export the results with their files."
            ));
        }
        let without_id = sample.count(|standing| standing.person.lacks_id);
        if without_id > 0 {
            all.push(format!(
                "{} had no recruiter id, and can't be paid or credited by it.",
                counted(without_id, "run")
            ));
        }
        let debriefed = sample.analysed.iter().filter(|person| person.after_withdrawal).count();
        if debriefed > 0 {
            all.push(format!(
                "{} began after a withdrawal in the same browser, which showed the debrief.",
                counted(debriefed, "analysed run")
            ));
        }
        let returning = sample.returning();
        if returning > 0 {
            all.push(format!(
                "{} had the recruiter id of another, and may be the same person again.",
                counted(returning, "analysed run")
            ));
        }
        all.extend(
            (!self.skipped.is_empty())
                .then(|| format!("{} could not be used.", counted(self.skipped.len(), "file"))),
        );
        all
    }

    /// The trials that a model's or a clip's fault has cost, and the code that was not run.
    fn model_notices(&self) -> Vec<String> {
        let (sample, mut all) = (&self.sample, Vec::new());
        for of in ["model", "clip"] {
            let failures = || sample.failures().filter(|(_, failure)| failure.of == of);
            let failed @ 1.. = failures().count() else { continue };
            let in_condition = |id: &str| {
                let count = failures().filter(|(_, failure)| failure.condition == id).count();
                (count > 0).then(|| format!("{count} in {id}"))
            };
            let conditions: Vec<String> = sample.catalogue.condition_ids().filter_map(in_condition).collect();
            all.push(format!(
                "Excluded because the {of} failed: {} ({}). “Who counts” has the causes.",
                counted(failed, "trial"),
                conditions.join(", ")
            ));
        }
        if !sample.catalogue.scripted.is_empty() {
            all.push(format!(
                "A script gave the faces of {}. Code in a log is never run, so these are the faces that were recorded.",
                apa::listed(&sample.catalogue.scripted)
            ));
        }
        all
    }

    fn repertoire(&self) -> Repertoire {
        let mut repertoire = Repertoire::new(&self.sample.catalogue);
        self.sample.analysed.iter().for_each(|person| repertoire.add(person));
        repertoire
    }

    /// What was assumed of a table, and would make results wrong if it is. Files that are alike are named once.
    fn assumption_notices(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let grave = self.sample.assumptions.iter().filter(|assumption| assumption.is_notice);
        let mut distinct =
            grave.map(|assumption| &assumption.remark).filter(|remark| seen.insert(&remark.reason));
        let notice = |remark: &Remark| format!("In {}, {}.", file_name(&remark.file), remark.reason);
        let mut notices: Vec<String> = distinct.by_ref().take(MAX_ASSUMPTIONS).map(notice).collect();
        let more = distinct.count();
        notices.extend(
            (more > 0).then(|| format!("The section Files has {}.", counted(more, "further assumption"))),
        );
        notices
    }

    fn titled(&self, sections: Vec<Section>) -> Document {
        let stamp = self.sample.stamp().map(|stamp| format!(" ({stamp})")).unwrap_or_default();
        Document {
            title: format!("Results: {}{stamp}", self.sample.catalogue.title),
            notices: self.notices(),
            sections,
        }
    }

    /// The whole report, primary tests first.
    pub fn document(&self) -> Document {
        self.titled((0..).map_while(|part| self.sections(part)).flatten().collect())
    }

    /// One part of [`Report::document`], from 0, for a page that must not stand still while all are worked out. The
    /// first has the notices.
    #[doc(hidden)]
    pub fn part(&self, part: usize) -> Option<Document> {
        let sections = self.sections(part)?;
        Some(if part == 0 { self.titled(sections) } else { Document { sections, ..Document::default() } })
    }

    fn sections(&self, part: usize) -> Option<Vec<Section>> {
        type Part = fn(&Report) -> Vec<Section>;
        const FIRST: [Part; 7] = [
            |it| Vec::from_iter(it.primary_section()),
            |it| vec![it.scales_section(), it.preferences_section()],
            |it| vec![it.marks_section()],
            Report::recognition_sections,
            |it| Vec::from_iter(it.repertoire().section(&[])),
            |it| vec![Section { folded: true, ..it.flow_section() }],
            |it| Vec::from_iter(it.published_section()),
        ];
        const LAST: [Part; 6] = [
            |it| vec![it.manipulation_section()],
            |it| vec![it.gomes_section()],
            |it| vec![it.background_section()],
            |it| vec![it.groups_section()],
            |it| vec![it.choices_section(), it.rankings_section(), it.text_section()],
            |it| vec![it.decisions_section(), it.clips_section(), it.method_section(), it.files_section()],
        ];
        let mut sections = match part.checked_sub(FIRST.len()) {
            None => FIRST[part](self),
            Some(item) if item < self.items.len() => {
                vec![Section {
                    folded: item > 0 || !self.primary.is_empty(),
                    ..self.item_section(&self.items[item])
                }]
            }
            Some(later) => LAST.get(later - self.items.len())?(self),
        };
        sections.retain(|section| !section.blocks.is_empty());
        Some(sections)
    }

    /// Only the way from started to analysed.
    pub fn flow(&self) -> Document {
        self.titled(vec![Section { title: "From started to analysed".into(), ..self.flow_section() }])
    }

    /// For one of a participant's trials: what was on screen beside what they reported, and their answers.
    pub fn trial(&self, id: &str, trial: u32) -> Document {
        let mut section = Section::new("What they saw, and what they answered");
        let catalogue = &self.sample.catalogue;
        for person in self.standings().iter().filter(|it| it.id == id).map(|it| &it.person) {
            if let Some(failure) = person.failures.iter().find(|failure| failure.trial == trial) {
                let (seconds, fault, of) = (failure.fault.seconds, &failure.fault, failure.of);
                section.add(
                    Block::Warning,
                    format!("This trial is excluded. Its {of} failed at {seconds:.1} s: {fault}"),
                );
            }
            let answers = || person.answers.iter().filter(|given| given.trial == Some(trial));
            let answer = |given: &crate::participant::Given| {
                let scale = catalogue.asked(&given.question).and_then(|asked| asked.scale());
                let range = scale.map(|scale| match scale.least {
                    0.0 | 1.0 => format!(" of {}", scale.most),
                    least => format!(" (from {least} to {})", scale.most),
                });
                crate::export::spelled(&given.value) + &range.unwrap_or_default()
            };
            for scene in person.scenes.iter().filter(|scene| scene.trial == trial) {
                let row = |&face: &Face| {
                    let question = catalogue.frequency_of(face).map(|asked| &asked.question.id);
                    let reported = answers().find(|given| Some(&given.question) == question).map(answer);
                    let (time, weighted) = (scene.shown[slot(face)], scene.weighted[slot(face)]);
                    let cells = vec![face.to_string(), apa::percent(time), apa::bounded(weighted, 3)];
                    (time > 0.0 || reported.is_some())
                        .then(|| [cells, vec![reported.unwrap_or_default()]].concat())
                };
                let head = ["Face", "Time on screen", "Weighted by magnitude", "Reported frequency"];
                section.table(
                    &format!("Faces in this trial: {}", scene.step),
                    &head,
                    Face::ALL.iter().filter_map(row),
                );
            }
            section.blocks.extend(marks::of_trial(person, trial));
            let rows = answers()
                .filter_map(|given| Some(vec![catalogue.asked(&given.question)?.wording(), answer(given)]));
            section.table("Answers in this trial", &["Question", "Answer"], rows);
        }
        Document {
            sections: Vec::from_iter((!section.blocks.is_empty()).then_some(section)),
            ..Document::default()
        }
    }
}

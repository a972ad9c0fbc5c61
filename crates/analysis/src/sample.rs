//! Who counts: which version, which kinds of run, and which exclusions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use affectarium_study::format::{Exclusions, Measure, Score};

use crate::catalogue::Catalogue;
use crate::intake::{Assumption, Gathered};
use crate::participant::{Failure, Participant};
use crate::table::Table;
use crate::watch::Look;
use crate::{Cohort, Error, Intake, counted};

/// The experimenter's choices. The default is the study file's plan, on the version with the most participants.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// A study's id, or the start of a [`Cohort::version`].
    pub study: Option<String>,
    /// Analyse every version of that study together, or every table that has the same columns.
    pub pool_versions: bool,
    /// Count pilot runs.
    pub include_pilot: bool,
    /// Count simulated runs.
    pub include_simulated: bool,
    /// Changes to the study file's rules.
    pub rules: BTreeMap<Rule, Switch>,
    /// By id: whether a participant counts, whatever the rules say.
    pub participants: BTreeMap<String, bool>,
    /// What to compare groups by: a background question's id, `device`, `reduced_motion`, `language` or `group`.
    pub by: Option<String>,
    /// Further scales, as a table needs them.
    pub scales: Vec<Score>,
    /// The lowest and the highest rating of their items, where the data doesn't say.
    pub scale_range: Option<(f64, f64)>,
}

/// A reason to exclude someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// They did not finish.
    Incomplete,
    /// They failed an attention check.
    Attention,
    /// They rated an expression's valence on the wrong side of the scale's middle.
    Valence,
    /// They finished in fewer seconds than the limit.
    TooFast,
    /// Their tab was hidden for more seconds than the limit.
    Hidden,
    /// The study's screening ended their run.
    ScreenedOut,
}

/// Whether a rule applies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    /// It doesn't.
    Off,
    /// It does. A rule with a limit uses the study file's.
    On,
    /// It does, with this limit.
    Seconds(f64),
}

impl Rule {
    /// Every rule, in the order of a report.
    pub const ALL: &[Self] =
        &[Self::Incomplete, Self::Attention, Self::Valence, Self::TooFast, Self::Hidden, Self::ScreenedOut];

    /// Its name in commands and JSON.
    pub fn name(self) -> &'static str {
        ["incomplete", "attention", "valence", "too_fast", "hidden", "screened_out"][self as usize]
    }

    /// Whom it excludes.
    pub fn label(self) -> &'static str {
        [
            "Did not finish",
            "Failed an attention check",
            "Rated an expression's valence on the wrong side",
            "Finished too fast",
            "Had the tab hidden for too long",
            "Was screened out",
        ][self as usize]
    }

    /// Whether it needs a number of seconds.
    pub fn has_limit(self) -> bool {
        matches!(self, Self::TooFast | Self::Hidden)
    }

    /// Whether the study asks anything that the rule could exclude someone for.
    pub(crate) fn can_apply(self, catalogue: &Catalogue) -> bool {
        let mut questions = catalogue.asked.iter().map(|asked| &asked.question);
        match self {
            Self::Attention => questions.any(|question| question.expect.is_some()),
            Self::Valence => questions.any(|question| question.measures == Some(Measure::Valence)),
            Self::ScreenedOut => catalogue.screens,
            Self::Incomplete | Self::TooFast | Self::Hidden => catalogue.is_from_logs(),
        }
    }

    pub(crate) fn planned(self, plan: &Exclusions) -> Switch {
        let on = |on: bool| if on { Switch::On } else { Switch::Off };
        match self {
            Self::Incomplete => on(plan.incomplete),
            Self::ScreenedOut => Switch::On,
            Self::Attention => on(plan.attention),
            Self::Valence => on(plan.valence),
            Self::TooFast => plan.faster_than_seconds.map_or(Switch::Off, Switch::Seconds),
            Self::Hidden => plan.hidden_longer_than_seconds.map_or(Switch::Off, Switch::Seconds),
        }
    }

    fn switched(self, planned: Switch, wanted: Option<&Switch>) -> Result<Switch, Error> {
        let unfit = |fault| Err(Error::Unfit(format!("the rule {} {fault}", self.name())));
        match (wanted.copied(), self.has_limit()) {
            (Some(Switch::On), true) if planned == Switch::Off => unfit("needs a number of seconds"),
            (None, _) | (Some(Switch::On), true) => Ok(planned),
            (Some(Switch::Seconds(_)), false) => unfit("takes no number of seconds"),
            (Some(Switch::Seconds(limit)), _) if !(0.0..1e9).contains(&limit) => {
                unfit("needs 0 or more seconds")
            }
            (Some(switch), _) => Ok(switch),
        }
    }

    /// How someone breaks the rule, whether or not it is on.
    fn breach(self, switch: Switch, person: &Participant, catalogue: &Catalogue) -> Option<String> {
        match (self, switch) {
            (Self::ScreenedOut, _) => {
                person.screened_at.as_ref().map(|step| format!("was screened out at {step}"))
            }
            _ if person.screened_at.is_some() => None,
            (Self::Incomplete, _) => {
                let how = if person.is_under_way { "is still under way," } else { "stopped" };
                person.stopped_at.as_ref().map(|(_, step)| format!("{how} at {step}"))
            }
            (Self::Attention, _) => {
                person.failed_check.as_ref().map(|id| format!("failed the attention check {id}"))
            }
            (Self::Valence, _) => wrong_valence(person, catalogue),
            (Self::TooFast, Switch::Seconds(limit)) => (person.seconds)
                .filter(|&seconds| person.stopped_at.is_none() && seconds < limit)
                .map(|seconds| format!("took {seconds:.1} s, less than {limit} s")),
            (Self::Hidden, Switch::Seconds(limit)) => (person.hidden_seconds > limit).then(|| {
                format!("had the tab hidden for {:.1} s, more than {limit} s", person.hidden_seconds)
            }),
            _ => None,
        }
    }
}

/// Someone's first rating of an expression that is on the wrong side of its scale's middle.
fn wrong_valence(person: &Participant, catalogue: &Catalogue) -> Option<String> {
    let of_valence = catalogue.asked.iter().filter(|asked| asked.question.measures == Some(Measure::Valence));
    let of_valence: Vec<_> = of_valence.collect();
    person.answers.iter().find_map(|given| {
        let asked = of_valence.iter().find(|asked| asked.question.id == given.question)?;
        let face = asked.question.show.as_ref()?.expression;
        let wrong = f64::from(face.valence()) * (given.value.number()? - asked.middle()?) < 0.0;
        wrong.then(|| format!("rated {face} as {}", if face.valence() > 0 { "negative" } else { "positive" }))
    })
}

/// Whether one participant counts, and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The run's id.
    pub id: String,
    /// The name of the piece that it was read from.
    pub source: String,
    /// The condition of each trial.
    pub order: Vec<String>,
    /// Every rule that it breaks, on or off, and how.
    pub breaches: Vec<(Rule, String)>,
    /// Whether it is analysed.
    pub counts: bool,
    /// Whether that was decided by hand, against the rules.
    pub by_hand: bool,
    pub(crate) version: String,
    pub(crate) person: Arc<Participant>,
}

/// The runs of one analysis.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub catalogue: Catalogue,
    pub used: Vec<Cohort>,
    pub unused: Vec<Cohort>,
    /// Each rule as planned, and as applied.
    pub rules: BTreeMap<Rule, (Switch, Switch)>,
    pub standings: Vec<Standing>,
    pub analysed: Vec<Arc<Participant>>,
    /// Their ratings. A participant's number there is their index in `analysed`.
    pub table: Table,
    /// What was assumed in reading their tables.
    pub assumptions: Vec<Assumption>,
    pub simulated_left_out: usize,
    pub pilot_left_out: usize,
    /// Each time that the study's results were fetched from its collector.
    pub looks: Vec<Look>,
}

impl Options {
    fn admits(&self, person: &Participant) -> bool {
        (self.include_simulated || !person.simulated)
            && (self.include_pilot || !person.pilot || person.simulated)
    }

    /// The cohorts to analyse, the leading one first, and the others.
    fn cohorts(&self, intake: &Intake) -> Result<(Vec<Cohort>, Vec<Cohort>), Error> {
        let all = intake.cohorts();
        let named = |cohort: &&Cohort| match &self.study {
            Some(name) if all.iter().any(|it| it.study == *name) => cohort.study == *name,
            Some(name) => !name.is_empty() && cohort.version.starts_with(name),
            None => true,
        };
        let size = |it: &Cohort| {
            it.real
                + it.simulated * usize::from(self.include_simulated)
                + it.pilot * usize::from(self.include_pilot)
        };
        let rank = |it: &&Cohort| {
            (Some(&it.version) == self.study.as_ref(), size(it) > 0, intake.provenance(it), size(it))
        };
        let Some(lead) = all.iter().rev().filter(named).max_by_key(rank).cloned() else {
            let names: BTreeSet<&str> = all.iter().flat_map(|it| [&*it.study, &*it.version]).collect();
            let wanted = self.study.as_ref().filter(|_| !all.is_empty());
            return Err(wanted.map_or(Error::NoData, |name| Error::unknown("study or version", name, names)));
        };
        if size(&lead) == 0 {
            let sum = |count: fn(&Cohort) -> usize| all.iter().filter(named).map(count).sum();
            return Err(Error::NoRealRuns { simulated: sum(|it| it.simulated), pilot: sum(|it| it.pilot) });
        }
        let pooled = |it: &Cohort| self.pool_versions && intake.can_pool(&lead, it) && size(it) > 0;
        let (more, unused): (Vec<_>, _) = all.into_iter().filter(|it| *it != lead).partition(pooled);
        Ok(([vec![lead], more].concat(), unused))
    }
}

impl Intake {
    /// The version whose plan a report under these options would follow.
    pub fn leading_cohort(&self, options: &Options) -> Result<Cohort, Error> {
        Ok(options.cohorts(self)?.0.swap_remove(0))
    }

    /// The ids that [`Options::participants`] may name: those who would be in the report, excluded or not.
    pub fn admitted_ids(&self, options: &Options) -> Result<Vec<String>, Error> {
        let runs = self.gather(&options.cohorts(self)?.0)?.runs;
        let admitted = runs.iter().filter(|run| options.admits(&run.participant));
        Ok(admitted.map(|run| run.participant.id.clone()).collect())
    }
}

/// A row for each number that was given in a condition.
fn long_table(catalogue: &Catalogue, people: &[Arc<Participant>]) -> Table {
    let mut table = Table::new(catalogue.factors());
    for (participant, person) in people.iter().enumerate() {
        for given in &person.answers {
            let condition =
                given.condition.as_deref().and_then(|id| catalogue.condition_ids().position(|it| it == id));
            if let Some((condition, value)) = condition.zip(given.value.number()) {
                table.push(participant, condition, &given.question, value);
            }
        }
    }
    table
}

impl Sample {
    pub fn draw(intake: &Intake, options: &Options) -> Result<Self, Error> {
        let (used, unused) = options.cohorts(intake)?;
        let Gathered { mut catalogue, mut runs, assumptions } = intake.gather(&used)?;
        options
            .scales
            .iter()
            .try_for_each(|scale| catalogue.add_scale(scale.clone(), options.scale_range))?;
        for run in &mut runs {
            if run.participant.stopped_at.is_some()
                && intake.fieldwork.under_way.contains(&run.participant.id)
            {
                Arc::make_mut(&mut run.participant).is_under_way = true;
            }
            for scale in &catalogue.scales {
                let scores = scale.scores(&run.participant)?;
                Arc::make_mut(&mut run.participant).answers.extend(scores);
            }
        }
        let switches = |&rule: &Rule| {
            let planned = rule.planned(&catalogue.plan.exclude);
            Ok((rule, (planned, rule.switched(planned, options.rules.get(&rule))?)))
        };
        let rules: BTreeMap<_, _> = Rule::ALL.iter().map(switches).collect::<Result<_, Error>>()?;
        let (admitted, left_out): (Vec<_>, Vec<_>) =
            runs.iter().partition(|run| options.admits(&run.participant));
        let mut standings = Vec::new();
        for run in admitted {
            let person = &run.participant;
            let own = intake.catalogues.get(&run.version).map_or(&catalogue, Arc::as_ref);
            let breach = |(&rule, &(planned, applied)): (&Rule, &(Switch, Switch))| {
                Some((
                    rule,
                    rule.breach(if applied == Switch::Off { planned } else { applied }, person, own)?,
                ))
            };
            let breaches: Vec<_> = rules.iter().filter_map(breach).collect();
            let clear = breaches.iter().all(|(rule, _)| rules[rule].1 == Switch::Off);
            let counts = options.participants.get(&person.id).copied().unwrap_or(clear);
            standings.push(Standing {
                id: person.id.clone(),
                source: run.source.clone(),
                order: person.order.clone(),
                breaches,
                counts,
                by_hand: counts != clear,
                version: run.version.clone(),
                person: person.clone(),
            });
        }
        if let Some(id) = options.participants.keys().find(|id| standings.iter().all(|it| it.id != **id)) {
            return Err(Error::Unfit(format!(
                "there is no participant \"{id}\" among the runs being analysed"
            )));
        }
        let simulated_left_out = left_out.iter().filter(|run| run.participant.simulated).count();
        let counted = standings.iter().filter(|standing| standing.counts);
        let analysed: Vec<_> = counted.map(|standing| standing.person.clone()).collect();
        Ok(Self {
            table: long_table(&catalogue, &analysed),
            analysed,
            looks: intake.fieldwork.looks.get(&catalogue.id).cloned().unwrap_or_default(),
            pilot_left_out: left_out.len() - simulated_left_out,
            catalogue,
            used,
            unused,
            rules,
            standings,
            assumptions,
            simulated_left_out,
        })
    }

    pub fn count(&self, test: impl Fn(&Standing) -> bool) -> usize {
        self.standings.iter().filter(|standing| test(standing)).count()
    }

    /// Why someone is left out; nothing if they count.
    pub fn reasons(&self, standing: &Standing) -> Vec<String> {
        let applied = standing.breaches.iter().filter(|(rule, _)| self.rules[rule].1 != Switch::Off);
        match (standing.counts, standing.by_hand) {
            (true, _) => Vec::new(),
            (false, true) => vec!["excluded by hand".into()],
            (false, false) => applied.map(|(_, how)| how.clone()).collect(),
        }
    }

    /// The first rule that excludes someone, so that the flow's numbers add up.
    pub fn first_rule(&self, standing: &Standing) -> Option<Rule> {
        let applied = |rule: &Rule| !standing.counts && self.rules[rule].1 != Switch::Off;
        standing.breaches.iter().map(|(rule, _)| *rule).find(applied)
    }

    /// How the sample differs from the planned one. Any difference makes every test exploratory.
    pub fn departures(&self) -> Vec<String> {
        let changed = self.rules.iter().filter(|(_, (planned, applied))| planned != applied);
        let mut all: Vec<_> =
            changed.map(|(rule, _)| format!("the rule “{}” was changed", rule.label())).collect();
        let (by_hand, pilots) = (self.count(|it| it.by_hand), self.count(|it| it.person.pilot));
        all.extend((by_hand > 0).then(|| format!("{} switched by hand", counted(by_hand, "participant"))));
        all.extend((pilots > 0).then(|| format!("{} included", counted(pilots, "pilot run"))));
        all.extend(
            (self.used.len() > 1).then(|| format!("{} versions of the study were pooled", self.used.len())),
        );
        all
    }

    /// The short label that every plot and file carries when its runs are not all real.
    pub fn stamp(&self) -> Option<&'static str> {
        match (self.count(|it| it.person.simulated) > 0, self.count(|it| it.person.pilot) > 0) {
            (true, true) => Some("SIMULATED AND PILOT DATA"),
            (true, false) => Some("SIMULATED DATA"),
            (false, true) => Some("INCLUDES PILOT DATA"),
            (false, false) => None,
        }
    }

    /// How many stopped at each step, in the study's order.
    pub fn drop_outs(&self) -> Vec<(String, usize)> {
        let mut steps = BTreeMap::new();
        let gone = self.standings.iter().map(|it| &it.person).filter(|person| !person.is_under_way);
        for stop in gone.filter_map(|person| person.stopped_at.as_ref()) {
            *steps.entry(stop).or_insert(0) += 1;
        }
        steps.into_iter().map(|((_, name), count)| (name.clone(), count)).collect()
    }

    /// For each order: how many started, finished and are analysed.
    pub fn balance(&self) -> Vec<(&[String], [usize; 3])> {
        let mut counts: BTreeMap<&[String], [usize; 3]> = BTreeMap::new();
        for standing in &self.standings {
            let reached = [true, standing.person.stopped_at.is_none(), standing.counts];
            let row = counts.entry(&standing.order).or_default();
            row.iter_mut().zip(reached).for_each(|(count, reached)| *count += usize::from(reached));
        }
        let orders = self.catalogue.orders.iter().map(Vec::as_slice);
        orders.map(|order| (order, counts.get(order).copied().unwrap_or_default())).collect()
    }

    /// How many finished, by their answer to the question that stratifies and by their order.
    pub fn strata(&self) -> BTreeMap<(String, String), usize> {
        let mut counts = BTreeMap::new();
        let finished = self
            .standings
            .iter()
            .map(|it| &it.person)
            .filter(|it| it.stopped_at.is_none() && !it.order.is_empty());
        for (person, question) in
            finished.filter_map(|person| Some((person, self.catalogue.stratum.as_ref()?)))
        {
            let answer = person
                .given(question, None)
                .next()
                .map_or("(none)".into(), |it| crate::export::spelled(&it.value));
            *counts.entry((answer, person.order.join(", "))).or_default() += 1;
        }
        counts
    }

    /// For each stimulus, how many analysed scenes it has in each condition.
    pub fn stimuli(&self) -> Vec<(&str, Vec<usize>)> {
        let mut counts: BTreeMap<(&str, &str), usize> = BTreeMap::new();
        for scene in self.analysed.iter().flat_map(|person| &person.scenes) {
            if let Some(stimulus) = &scene.stimulus {
                *counts.entry((stimulus, &scene.condition)).or_default() += 1;
            }
        }
        let row = |stimulus| {
            let count = |condition| counts.get(&(stimulus, condition)).copied().unwrap_or(0);
            (stimulus, self.catalogue.condition_ids().map(count).collect())
        };
        self.catalogue.stimuli.iter().map(String::as_str).map(row).collect()
    }

    /// Each trial that is excluded because its model failed, after its run's id.
    pub fn failures(&self) -> impl Iterator<Item = (&str, &Failure)> {
        self.standings
            .iter()
            .flat_map(|it| it.person.failures.iter().map(|failure| (it.id.as_str(), failure)))
    }

    /// How many analysed runs share their recruiter id with an earlier one, and so may be the same person.
    pub fn returning(&self) -> usize {
        let mut seen = BTreeSet::new();
        let ids =
            self.analysed.iter().filter_map(|it| it.recruiter.get(self.catalogue.recruiter_id.as_ref()?));
        ids.filter(|id| !seen.insert(*id)).count()
    }
}
